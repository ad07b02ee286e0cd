"""fusion.py IN.onnx OUT.onnx makes a Swish (opset 24) of each x * sigmoid(k * x)."""

import sys

import sard


def swish(b: sard.Builder, x: sard.Value, k: sard.Value) -> sard.Value | None:
    return None if k.data is None or k.shape else b.op("Swish", [x], alpha=k.data.item())


fused = sard.rewrite(sys.argv[1], [sard.Pattern(lambda b, x, k: x * b.onnx.Sigmoid(k * x), swish)])
fused.save(sys.argv[2])
print(fused.report, *fused.misses["swish"], sep="\n")
