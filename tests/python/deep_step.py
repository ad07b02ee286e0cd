"""Takes two steps of a network whose activations hold 96 MiB, and prints what they took."""

import json
import re
import sys
from pathlib import Path

import numpy as np

import sard

LAYERS, EXAMPLES, ROWS, WIDTH = 48, 16, 1024, 32


def network(is_marked, mixes):
    rng = np.random.default_rng(0)
    b = sard.Builder()
    h = b.input("x", "float32", ["batch", ROWS, WIDTH])
    for i in range(LAYERS):
        rotation = np.linalg.qr(rng.standard_normal((WIDTH, WIDTH)))[0]
        with b.attributes(recompute=is_marked):
            h = b.onnx.Tanh(h @ b.parameter(f"w{i}", rotation, "float32"))
    b.output(h - b.onnx.ReduceMean(h, np.array([0])) if mixes else h, "y")
    return b.model()


def measure(is_marked=False, mixes=False, memory=None, checkpoint=None, ballast=0):
    """Loads the checkpoint if it exists, and saves it. `ballast` is in MiB."""
    _held = np.ones(ballast << 20, np.uint8)
    x = np.random.default_rng(1).standard_normal((EXAMPLES, ROWS, WIDTH), np.float32)
    loss = sard.MeanSquaredError("y", "target")
    trainer = sard.Trainer(network(is_marked, mixes), loss, sard.SGD(0.1), threads=1, memory=memory)
    if checkpoint and Path(checkpoint).exists():
        trainer.load_checkpoint(checkpoint)
    try:
        losses = [trainer.step({"x": x, "target": x}) for _ in range(2)]
    except sard.Error as error:
        return {"least": int(re.search(r"the least is (\d+)MiB", str(error))[1])}
    if checkpoint:
        trainer.save_checkpoint(checkpoint)
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    return {"losses": losses, "peak": int(peak) / 1024}


if __name__ == "__main__":
    print(json.dumps(measure(**json.loads(sys.argv[1]))))
