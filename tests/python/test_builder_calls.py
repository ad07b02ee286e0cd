"""Calling a whole model, and adding a loss."""

import numpy as np
import pytest
from building import run_checked

import onnx
import sard

RANDOM = np.random.default_rng(0)
W = RANDOM.normal(size=(4, 3)).astype(np.float32)
X, Z = RANDOM.normal(size=(2, 5, 4)).astype(np.float32)


def parse(text, opset):
    return onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": {opset}]> {text}')


def encoder():
    b = sard.Builder()
    h = b.input("x", "float32", ["batch", 4]) @ b.parameter("w", W)
    b.output(b.onnx.Tanh(h * 0.5), "y")
    return b.model()


@pytest.mark.parametrize("as_path", [False, True])
def test_two_calls_share_weights(as_path, tmp_path):
    model = encoder()
    if as_path:
        model.save(tmp_path / "encoder.onnx")
        model = tmp_path / "encoder.onnx"
    b = sard.Builder()
    with b.scope("tower"):
        left, right = (b.call(model, {"x": b.input(name, "float32", ["n", 4])}) for name in "xz")
    assert b.output(left - right, "y").shape == ("n", 3)
    assert [parameter.name for parameter in b.model().parameters] == ["tower/w"]
    expected = np.tanh(X @ W / 2) - np.tanh(Z @ W / 2)
    np.testing.assert_allclose(run_checked(b.model(), x=X, z=Z)[0], expected, atol=1e-5)


def test_an_older_opset_is_upgraded():
    old = parse(
        """old (float[2,3,4] x) => (float[2,3,4] soft, float[2,4] mean, float[2,3,4] clipped) {
            soft = Softmax(x)
            mean = ReduceMean<axes = [1], keepdims = 0>(x)
            clipped = Clip<min = 0.0>(x)
        }""",
        10,
    )
    x = RANDOM.normal(size=(2, 3, 4)).astype(np.float32)
    b = sard.Builder()
    outputs = b.call(old, {"x": b.input("x", "float32", x.shape)})
    assert outputs["mean"] is outputs[1]
    for output in outputs:
        b.output(output)
    for ours, theirs in zip(
        run_checked(b.model(), x=x), run_checked(sard.load(old), x=x), strict=True
    ):
        np.testing.assert_allclose(ours, theirs, rtol=1e-5)


def test_a_call_that_fails_adds_nothing():
    new = parse(
        """new (float[2] x) => (float[3] y) <float[2] w = {1, 2}, int64[2] pads = {0, 1}> {
            h = Mul(x, w)
            y = Pad<mode = "wrap">(h, pads)
        }""",
        19,
    )
    b = sard.Builder(13)
    x = b.input("x", "float32", [2])
    for _ in range(2):
        with pytest.raises(sard.Error, match=r"Pad.* from opset 19 to .* 13: .*'wrap'"):
            b.call(new, {"x": x})
    with pytest.raises(sard.Error, match=r"input 'x' is float32 \[batch, 4\], but 'x' is"):
        b.call(encoder(), {"x": x})
    with pytest.raises(sard.Error, match=r"the input 'x'.* is missing"):
        b.call(encoder())
    with pytest.raises(sard.Error, match="no value named 'xx'"):
        b.call(encoder(), {"xx": x})
    assert b.graph.nodes == b.graph.initializers == []


def test_subgraphs_and_functions_come_along():
    inner = sard.Builder()
    twice = inner.function("Twice")
    twice.output(twice.input("a") * 2)
    x, flag = inner.input("x", "float32", [5, 4]), inner.input("flag", "bool", [])
    then, otherwise = inner.subgraph(), inner.subgraph()
    then.output(twice.define()(then.onnx.Neg(x)) + then.constant(1.0))
    otherwise.output(x)
    inner.output(inner.onnx.If(flag, then_branch=then, else_branch=otherwise))
    model = inner.model()
    b = sard.Builder(22)
    y, flag = b.input("Neg", "float32", [5, 4]), b.input("flag", "bool", [])
    for _ in range(2):
        y = b.call(model, {"x": y, "flag": flag})
    b.output(y)
    result = run_checked(b.model(), Neg=X, flag=np.array(True))[0]
    np.testing.assert_allclose(result, 4 * X - 1, atol=1e-5)


def test_a_loss_is_standard_onnx_and_trains():
    b = sard.Builder.from_model(encoder())
    penalty = sard.MeanSquaredError("w", "target", scale=0.5)
    assert b.output(b.loss([sard.CrossEntropy("y", "labels"), penalty]), "loss").shape == ()
    assert [(v.name, v.shape) for v in b.graph.inputs[1:]] == [
        ("labels", ("batch",)),
        ("target", (4, 3)),
    ]
    assert {node.domain for node in b.graph.nodes} == {""}
    batch = {"x": X, "labels": np.array([0, 2, 1, -100, 1]), "target": np.zeros_like(W)}
    y = np.tanh(X @ W / 2)
    likelihoods = (y - np.log(np.exp(y).sum(1, keepdims=True)))[[0, 1, 2, 4], [0, 2, 1, 1]]
    expected = 0.5 * (W**2).mean() - likelihoods.mean()
    assert run_checked(b.model(), **batch)[1] == pytest.approx(expected, rel=1e-5)
    trainer = sard.Trainer(b.model(), loss="loss", optimizer=sard.SGD(lr=0.1))
    assert trainer.step(batch) == pytest.approx(expected, rel=1e-5)
    assert trainer.step(batch) < expected


def test_a_loss_refuses_a_target_of_another_shape():
    b = sard.Builder()
    b.input("y", "float32", [5, 3])
    b.input("target", "float32", [5, 1])
    with pytest.raises(sard.Error, match="'target'"):
        b.loss(sard.MeanSquaredError("y", "target"))


def test_an_output_may_take_the_name_of_a_called_models():
    b = sard.Builder()
    inner = b.call(encoder(), {"x": b.input("x", "float32", ["n", 4])})
    b.output(-inner, "y")
    assert inner.name == "y_1"
    np.testing.assert_allclose(run_checked(b.model(), x=X)[0], -np.tanh(X @ W / 2), atol=1e-5)
