"""Random graphs, where fusion, views, layouts and the reuse of memory meet."""

from itertools import product

import numpy as np
import pytest
from oracles import assert_close, run_onnxruntime

import sard

SIZES = [(3, 5), (1, 1), (2, 18)]
FUNCTIONS = ["Tanh", "Sigmoid", "Neg", "Sin", "Gelu", "Identity", "Softmax", "Erf"]
OPERATIONS = ["Add", "Sub", "Mul", "Mean"]


class RandomGraph:
    """Every value has rank 3; a size is "n", "m" or a number. All of its functions are smooth."""

    def __init__(self, seed, dtype):
        self.rng, self.b, self.dtype = np.random.default_rng(seed), sard.Builder(), dtype
        self.values = [
            self.b.input("x", dtype, ["n", "m", 4]),
            self.b.input("z", dtype, ["n", 1, 4]),
        ]
        self.values.append(self.values[0] * self.weight(4))
        steps = [self.function, self.operation, self.operation, self.product, self.rearrangement]
        for _ in range(16):
            self.values.append(self.pick([*steps, self.reduction])(self.pick(self.values[-3:])))
        outputs = [self.values[2], self.pick(self.values[2:]), *self.values[-2:]]
        for output in outputs:
            self.b.output(output)
        means = [self.b.op("ReduceMean", [y * y], keepdims=0) for y in outputs]
        self.b.output(self.b.op("Sum", means), "loss")

    def pick(self, choices):
        return choices[self.rng.integers(len(choices))]

    def weight(self, *shape):
        return self.b.parameter("w", self.rng.standard_normal(shape, np.float32) / 2, self.dtype)

    def function(self, x):
        return self.b.op(self.pick(FUNCTIONS), [x])

    def operation(self, x):
        fitting = [
            y
            for y in self.values
            if all(a == b or 1 in (a, b) for a, b in zip(x.shape, y.shape, strict=True))
        ]
        sizes = [self.pick([size, 1]) if isinstance(size, int) else 1 for size in x.shape]
        other = self.pick(fitting) if self.rng.random() < 0.7 else self.weight(*sizes)
        return self.b.op(self.pick(OPERATIONS), self.pick([[x, other], [other, x]]))

    def product(self, x):
        if isinstance(x.shape[2], int) and self.rng.random() < 0.7:
            return x @ self.weight(x.shape[2], self.pick([1, 4, 17]))
        return self.b.op("Tanh", [x @ self.b.op("Transpose", [x], perm=[0, 2, 1]) * 0.1])

    def rearrangement(self, x):
        if self.rng.random() < 0.7:
            return self.b.op("Transpose", [x], perm=self.rng.permutation(3).tolist())
        flat = self.b.op("Flatten", [x], axis=self.pick([0, 1, 2]))
        return self.b.op("Reshape", [self.function(flat), self.b.op("Shape", [x])])

    def reduction(self, x):
        return self.b.op(self.pick(["ReduceMean", "ReduceLogSumExp"]), [x, [self.pick([0, 1, 2])]])


def draw_feeds(n, m):
    rng = np.random.default_rng(0)
    return {
        "x": rng.standard_normal((n, m, 4), np.float32),
        "z": rng.standard_normal((n, 1, 4), np.float32),
    }


@pytest.mark.parametrize("seed", range(60))
def test_outputs_match_onnxruntime_with_all_rules_and_with_none(seed):
    model = RandomGraph(seed, "float32").b.model()
    sessions = [sard.Session(model), sard.Session(model, skip_rules="*")]
    for feeds in [draw_feeds(*sizes) for sizes in SIZES]:
        results = [session.run(feeds) for session in sessions]
        for actual, (name, expected) in product(results, run_onnxruntime(model, feeds).items()):
            assert (actual[name].dtype, actual[name].shape) == (expected.dtype, expected.shape)
            np.testing.assert_allclose(actual[name], expected, 1e-4, 1e-5, err_msg=name)


def flattened(arrays):
    return np.concatenate([array.ravel() for array in arrays.values()])


@pytest.mark.parametrize("seed", range(60))
def test_a_step_follows_the_slope_of_the_loss(seed):
    """A float32 step against the float64 gradient, and that against a finite difference."""
    model = RandomGraph(seed, "float32").b.model()
    trainers = [sard.Trainer(model, "loss", sard.SGD(1), skip_rules=rules) for rules in (None, "*")]
    exact = sard.Trainer(RandomGraph(seed, "float64").b.model(), "loss")
    start, rng = exact.weights(), np.random.default_rng(seed)
    direction = {name: 1e-6 * rng.standard_normal(array.shape) for name, array in start.items()}
    for narrow in [draw_feeds(*sizes) for sizes in SIZES]:
        feeds, losses = {name: array.astype(float) for name, array in narrow.items()}, []
        for sign in (1, -1, 0):
            exact.set_weights({name: start[name] + sign * direction[name] for name in start})
            losses.append(exact.run(feeds, "loss")["loss"])
        gradient = flattened(exact.gradients(feeds))
        assert gradient @ flattened(direction) == pytest.approx((losses[0] - losses[1]) / 2, 1e-5)
        for trainer in trainers:
            trainer.set_weights(start)
            trainer.step(narrow)
            moved = flattened(trainer.weights())
            assert_close(moved, (flattened(start) - gradient).astype("f"), 1e-4)
