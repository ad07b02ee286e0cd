"""Training what the bodies of If, Loop and Scan hold."""

import numpy as np
import pytest
from editing import normal, run
from oracles import assert_close

import onnx
import sard

X = normal(5, 64)
SQUARES = sard.MeanSquaredError("y", "target")
BATCH = {"x": X, "target": np.zeros_like(X)}


def by_rows(kind, layer):
    """y = layer(x), inside a body; a Loop or a Scan takes one row at a time."""
    b = sard.Builder()
    x = b.input("x", "float32", X.shape)
    w = b.parameter("w", np.ones(64, np.float32))
    body = b.subgraph()
    if kind == "If":
        body.output(layer(body, x * w))
        other = b.subgraph()
        other.output(other.onnx.Neg(x))
        y = b.onnx.If(b.onnx.ReduceMax(x) > 0, then_branch=body, else_branch=other)
    elif kind == "Loop":
        step = body.input("i", "int64", [])
        body.output(body.input("go_on", "bool", []))
        body.output(layer(body, body.onnx.Gather(x, step) * w))
        y = b.onnx.Loop(len(X), np.array(True), body=body)
    else:
        body.output(layer(body, body.input("row", "float32", [64]) * w))
        y = b.onnx.Scan(x, body=body, num_scan_inputs=1)
    b.output(y, "y")
    return b.model()


def dropping(body, h):
    return body.op("Dropout", [h, np.float32(0.5), np.bool_(True)])


@pytest.mark.parametrize("kind", ["If", "Loop", "Scan"])
def test_dropout_draws_afresh_and_its_gradient_has_the_same_mask(kind):
    model, masks = by_rows(kind, dropping), set()
    trainer = sard.Trainer(model, SQUARES, sard.SGD(0.0))
    for _ in range(2):
        _, fetched = trainer.step(BATCH, ["y", "Gradient___w"])
        y = fetched["y"]
        assert_close(y, 2 * X * (y != 0))
        assert_close(fetched["Gradient___w"], (2 * y * y).sum(0) / y.size)
        masks |= {row.tobytes() for row in y != 0}
    assert len(masks) == 2 * len(X)
    assert_close(trainer.run({"x": X})["y"], X)
    assert_close(run(trainer.model(), {"x": X}), X)
    assert sard.Trainer(model, SQUARES, dropout=False).step(BATCH) == pytest.approx((X * X).mean())


def test_a_weight_that_a_body_stores_is_trained():
    model = onnx.parser.parse_model("""
        <ir_version: 10, opset_import: ["": 21]>
        main (float[5, 2] x) => (float[5, 2] y) {
            y = Scan <num_scan_inputs = 1, body = step (float[2] row) => (float[2] out)
                <float[2, 2] weight = {1, 2, 3, 4}> {
                bias = Constant <value = float[2] {5, 6}> ()
                product = MatMul(row, weight)
                out = Add(product, bias)
            }> (x)
        }""")
    x, weight, bias = X[:, :2], np.float32([[1, 2], [3, 4]]), np.float32([5, 6])
    with pytest.warns(UserWarning, match="2 parameters were moved"):
        trainer = sard.Trainer(model, SQUARES, sard.SGD(0.1))
    trainer.step({"x": x, "target": 0 * x})
    slope = 2 * (x @ weight + bias) / x.size
    expected = x @ (weight - 0.1 * x.T @ slope) + bias - 0.1 * slope.sum(0)
    assert_close(run(trainer.model(), {"x": x}), expected)
    gradients = sard.Session(sard.grad(model, SQUARES)).run({"x": x, "target": 0 * x})
    assert_close(gradients["Gradient___weight"], x.T @ slope)
