import itertools

import numpy as np
import pytest
from oracles import assert_close, assert_gradients, assert_matches_onnxruntime, one_node

import sard

KINDS = ["Sum", "Mean", "Prod", "Max", "Min", "L1", "L2", "SumSquare", "LogSum", "LogSumExp"]
REDUCTIONS = [f"Reduce{kind}" for kind in KINDS]


def positives(shape, dtype=np.float64):
    return np.random.default_rng(0).uniform(0.5, 1.5, shape).astype(dtype)


def axes_input(axes):
    return {} if axes is None else {"axes": np.int64(axes)}


@pytest.mark.parametrize("op_type", REDUCTIONS)
def test_matches_onnxruntime(op_type):
    feeds = {"x": positives((3, 4, 19), np.float32)}
    for axes, keep in itertools.product([None, [0], [-1], [1], [2, 0]], [0, 1]):
        newest = one_node(op_type, feeds, axes_input(axes), keepdims=keep, symbolic=[0])
        assert_matches_onnxruntime(newest, feeds)
        oldest = one_node(op_type, feeds, opset=11, axes=axes, keepdims=keep)
        assert_matches_onnxruntime(oldest, feeds)


@pytest.mark.parametrize("op_type", REDUCTIONS)
@pytest.mark.parametrize(("axes", "keep"), [(None, 0), ([1], 1), ([-1, 0], 0)])
def test_gradient(op_type, axes, keep):
    assert_gradients(
        lambda inputs: one_node(op_type, inputs, axes_input(axes), keepdims=keep, symbolic=[0]),
        {"x": positives((2, 3, 2))},
    )


@pytest.mark.parametrize("zeros", [[0], [0, 2]])
def test_the_gradient_of_a_product_with_zeros(zeros):
    x = positives(4)
    x[zeros] = 0
    assert_gradients(lambda inputs: one_node("ReduceProd", inputs, keepdims=0), {"x": x})


@pytest.mark.parametrize(
    ("op_type", "x", "expected"),
    [("ReduceMax", [3, 1, 3], [0.5, 0, 0.5]), ("ReduceL2", [0, 0, 0], [0, 0, 0])],
)
def test_gradients_at_corners_are_pytorch_s(op_type, x, expected):
    feeds = {"x": np.float32(x)}
    gradient = sard.grad(one_node(op_type, feeds, keepdims=0), "y", "x")
    assert sard.Session(gradient).run(feeds)["Gradient___x"].tolist() == expected


@pytest.mark.parametrize("op_type", ["ReduceSum", "ReduceMax", "ReduceMin", "ReduceProd"])
def test_integers(op_type):
    feeds = {"x": np.int64([[3, -1, 2], [-5, 4, 1]]), "axes": np.int64([1])}
    assert_matches_onnxruntime(one_node(op_type, feeds), feeds)


def test_float16_does_not_overflow_on_the_way():
    feeds = {"x": np.full(4, 300, np.float16)}
    assert sard.Session(one_node("ReduceL2", feeds)).run(feeds)["y"].tolist() == [600]
    feeds = {"x": np.ones(2**16, np.float16)}
    gradient = sard.grad(one_node("ReduceMean", feeds, keepdims=0), "y", "x")
    assert np.all(sard.Session(gradient).run(feeds)["Gradient___x"] == 2.0**-16)


@pytest.mark.parametrize(
    ("op_type", "identity"), [("ReduceSum", 0), ("ReduceProd", 1), ("ReduceMax", -np.inf)]
)
def test_reducing_nothing_gives_the_identity(op_type, identity):
    feeds = {"x": np.zeros(0, np.float32)}
    model = one_node(op_type, feeds, opset=13, keepdims=1)
    assert_close(sard.Session(model).run(feeds)["y"], np.float32([identity]), 0)


@pytest.mark.parametrize("keep", [0, 1])
@pytest.mark.parametrize("axis", [1, -(10**6)])
def test_a_fed_axis_is_checked(axis, keep):
    feeds = {"x": np.ones(3, np.float32), "axes": np.int64([axis])}
    with pytest.raises(sard.Error, match=f"ReduceSum node.*axis {axis} is out of range"):
        sard.Session(one_node("ReduceSum", feeds, keepdims=keep)).run(feeds)


@pytest.mark.parametrize("op_type", ["ArgMax", "ArgMin"])
def test_nan_is_the_extreme_as_in_numpy(op_type):
    feeds = {"x": np.float32([1, np.nan, 3, np.nan, -2])}
    assert sard.Session(one_node(op_type, feeds)).run(feeds)["y"].tolist() == [1]


def test_argmax_tells_large_integers_apart():
    feeds = {"x": np.int64([2**60, 2**60 + 1, 2**60])}
    assert sard.Session(one_node("ArgMax", feeds)).run(feeds)["y"].tolist() == [1]
