"""A small network and its data, for the tests of files, sessions and training."""

import numpy as np

import sard


def mlp(dtype="float32"):
    """x [batch, 4] -> hidden [batch, 5] -> logits [batch, 3]"""
    rng = np.random.default_rng(0)
    b = sard.Builder()

    def layer(name, x, size):
        with b.scope(name):
            weight = b.parameter("weight", rng.standard_normal((x.shape[-1], size)) / 2, dtype)
            return x @ weight + b.parameter("bias", rng.standard_normal(size) / 2, dtype)

    x = b.input("x", dtype, ["batch", 4])
    hidden = b.op("Tanh", [layer("fc1", x, 5)])
    b.output(layer("fc2", hidden, 3), "logits")
    return b.model()


def examples(count=8, seed=1):
    """The label is the position of the largest of the first three features."""
    x = np.random.default_rng(seed).standard_normal((count, 4)).astype(np.float32)
    return {"x": x, "labels": x[:, :3].argmax(1)}
