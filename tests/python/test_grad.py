import numpy as np
import pytest
from networks import examples, mlp
from onnx.helper import make_node
from oracles import assert_close, assert_gradients, make_model, one_node, run_onnxruntime

import onnx
import sard

X = {"x": np.float32([0.5, -1, 2])}


def run_everywhere(model, feeds):
    """The results of a gradient model, once it has passed the checks and ONNX Runtime agrees."""
    model.check()
    onnx.checker.check_model(model.to_onnx(), full_check=True)
    results = sard.Session(model).run(feeds)
    for name, expected in run_onnxruntime(model, feeds).items():
        assert_close(results[name], expected, name=name)
    return results


def test_a_value_that_is_not_a_scalar_takes_a_seed():
    gradient = sard.grad(one_node("Sin", X, symbolic=[0]), "y", "x")
    assert [(v.name, v.shape) for v in gradient.inputs] == [
        ("x", ("x_0",)),
        ("Gradient___y", ("x_0",)),
    ]
    seed = np.float32([1, 2, 3])
    results = run_everywhere(gradient, {**X, "Gradient___y": seed})
    assert list(results) == ["y", "Gradient___x"]
    assert_close(results["Gradient___x"], seed * np.cos(X["x"]))


@pytest.mark.parametrize(
    ("wrt", "expected"),
    [
        (None, ["fc1/weight", "fc1/bias", "fc2/weight", "fc2/bias"]),
        (["bias", "x", "fc1/bias"], ["fc1/bias", "fc2/bias", "x"]),
        ("fc2/*", ["fc2/weight", "fc2/bias"]),
    ],
)
def test_a_loss_and_globs(wrt, expected):
    loss, batch = sard.CrossEntropy("logits", "labels"), examples()
    results = run_everywhere(sard.grad(mlp(), loss, wrt), batch)
    assert list(results) == ["logits", "loss", *(f"Gradient___{name}" for name in expected)]
    for name, gradient in sard.Trainer(mlp(), loss).gradients(batch, wrt).items():
        assert_close(results[f"Gradient___{name}"], gradient)


def test_the_gradient_model_keeps_the_parameters():
    gradient = sard.grad(mlp(), sard.MeanSquaredError("logits", "target"), "x")
    for model in [
        gradient,
        sard.load(gradient.to_bytes()),
        sard.Builder.from_model(gradient).model(),
    ]:
        assert {p.name for p in model.parameters} == {p.name for p in mlp().parameters}
        run_everywhere(model, {"x": examples()["x"], "target": np.ones((8, 3), np.float32)})


def test_the_gradient_of_a_gradient():
    b = sard.Builder()
    x = b.input("x", "float32", ["n"])
    b.output(b.op("ReduceSum", [b.op("Sin", [x]) * x + b.op("Relu", [x]) ** 3], keepdims=0), "y")
    second = sard.grad(sard.grad(b.model(), "y", "x"), "Gradient___x", "x")
    results = run_everywhere(second, {**X, "Gradient___Gradient___x": np.ones(3, np.float32)})
    x = X["x"]
    assert_close([*results.values()][-1], 2 * np.cos(x) - x * np.sin(x) + 6 * np.maximum(x, 0))


def test_a_value_with_many_readers():
    nodes = [
        make_node("Mul", "xx", "a"),
        make_node("Identity", "a", "b"),
        make_node("Sum", "abx", "c"),
        make_node("Div", "cx", "y"),
    ]
    assert_gradients(lambda inputs: make_model(nodes, inputs), {"x": np.array([0.5, -1, 2])})


def test_what_the_value_does_not_depend_on_gets_zeros():
    feeds = {**X, "other": np.ones((2, 2), np.float32)}
    model = make_model([make_node("ReduceSum", "x", "y", keepdims=0)], feeds, symbolic=[0])
    results = run_everywhere(sard.grad(model, "y", ["other", "x"]), feeds)
    assert_close(results["Gradient___other"], np.zeros((2, 2), np.float32))


def test_an_empty_batch_has_zero_gradients():
    feeds = {"x": np.zeros((0, 4), np.float32), "Gradient___logits": np.zeros((0, 3), np.float32)}
    results = sard.Session(sard.grad(mlp(), "logits")).run(feeds)
    assert_close(results["Gradient___fc1/weight"], np.zeros((4, 5), np.float32), 0)
    assert_close(results["Gradient___fc2/bias"], np.zeros(3, np.float32), 0)


def test_an_initializer_that_is_an_input_can_still_be_fed():
    w = {"w": np.float32([1, 1, 1])}
    nodes = [make_node("Mul", "xw", "p"), make_node("ReduceSum", "p", "y", keepdims=0)]
    gradient = sard.grad(make_model(nodes, {**X, **w}, w), "y", "x")
    assert run_everywhere(gradient, X)["Gradient___x"].tolist() == [1, 1, 1]
    fed = {**X, "w": np.float32([4, 5, 6])}
    assert run_everywhere(gradient, fed)["Gradient___x"].tolist() == [4, 5, 6]


def test_a_path_that_cannot_be_differentiated_names_its_node():
    model = one_node("Squeeze", X, symbolic=[0], name="culprit")
    with pytest.raises(sard.Error, match=r"Squeeze node 'culprit'.*rank depends on data"):
        sard.grad(model, "y", "x")


@pytest.mark.parametrize(
    ("of", "wrt", "message"),
    [
        ("logit", None, "no value named 'logit'; nearest: 'logits'"),
        ("logits", "fc3/*", r"'fc3/\*' matches no parameter; nearest: 'fc"),
        (["logits", "logits"], None, "must have one element"),
        ([], None, "a loss is required"),
        (3, None, "a loss is a sard.Loss"),
    ],
)
def test_mistakes_are_named(of, wrt, message):
    with pytest.raises(sard.Error, match=message):
        sard.grad(mlp(), of, wrt)
