"""Reshape and the other operators that change or read only a shape."""

import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, make_model, one_node

import sard
from onnx import helper, numpy_helper

X = np.random.default_rng(0).standard_normal((2, 1, 3))
LISTED = [
    ("Reshape", [3, 2]),
    ("Reshape", [0, -1]),
    ("Reshape", [-1]),
    ("Squeeze", [-2]),
    ("Unsqueeze", [-1, 0]),
    ("Expand", [2, 1, 4, 1]),
    ("Expand", [1]),
]


@pytest.mark.parametrize("symbolic", [(), (0, 1)])
@pytest.mark.parametrize(("op_type", "listed"), LISTED)
def test_with_a_list(op_type, listed, symbolic):
    constants = {"list": np.int64(listed)}

    def build(inputs):
        return one_node(op_type, inputs, constants, symbolic=symbolic)

    assert_matches_onnxruntime(build({"x": X}), {"x": X})
    assert_gradients(build, {"x": X})


@pytest.mark.parametrize(("op_type", "listed"), LISTED)
def test_with_the_list_fed(op_type, listed):
    feeds = {"x": X, "list": np.int64(listed)}
    assert_matches_onnxruntime(one_node(op_type, feeds), feeds)
    assert_gradients(lambda inputs: one_node(op_type, inputs), feeds)


@pytest.mark.parametrize(
    ("op_type", "attributes"),
    [
        ("Flatten", {"axis": 0}),
        ("Flatten", {"axis": -1}),
        ("Flatten", {"axis": 3}),
        ("Squeeze", {}),
        ("Squeeze", {"opset": 11, "axes": [1]}),
        ("Unsqueeze", {"opset": 11, "axes": [3]}),
        ("Identity", {}),
        ("Size", {}),
        ("Shape", {}),
        ("Shape", {"start": -2, "end": 100}),
        ("Shape", {"start": 2, "end": 1}),
    ],
)
def test_with_attributes(op_type, attributes):
    for symbolic in [(), (0, 1)]:
        model = one_node(op_type, {"x": X}, symbolic=symbolic, **attributes)
        assert_matches_onnxruntime(model, {"x": X})


def test_allowzero_takes_a_zero_as_it_is():
    feeds = {"x": np.zeros((3, 0), np.float32)}
    model = one_node("Reshape", feeds, {"shape": np.int64([0, 7])}, allowzero=1)
    assert_matches_onnxruntime(model, feeds)


def test_a_size_that_turns_out_to_be_zero_copies_the_input_s():
    feeds = {"x": np.ones((2, 3), np.float32), "like": np.zeros((0, 3), np.float32)}
    nodes = [helper.make_node("Shape", ["like"], ["s"]), helper.make_node("Reshape", "xs", ["y"])]
    assert_matches_onnxruntime(make_model(nodes, feeds, symbolic=[0]), feeds)


@pytest.mark.parametrize("value", [None, np.int32([7]), np.array([True])])
@pytest.mark.parametrize("shape", [[2, 3], [0], []])
def test_constant_of_shape(value, shape):
    feeds = {"shape": np.int64(shape)}
    filler = None if value is None else numpy_helper.from_array(value)
    assert_matches_onnxruntime(one_node("ConstantOfShape", feeds, value=filler), feeds)
    assert_matches_onnxruntime(one_node("ConstantOfShape", {}, feeds, value=filler), {})


@pytest.mark.parametrize(
    "attribute",
    [{"value_int": 3}, {"value_ints": [1, 2]}, {"value_float": 0.5}, {"value_floats": [0.5, 2.0]}],
)
def test_constant(attribute):
    assert_matches_onnxruntime(one_node("Constant", {}, **attribute), {})


@pytest.mark.parametrize("is_fed", [False, True])
@pytest.mark.parametrize(
    ("op_type", "listed", "message"),
    [
        ("Reshape", [7], "1000 elements do not fill"),
        ("Reshape", [], "1000 elements do not fill"),
        ("Reshape", [-1, -1], "-1 twice"),
        ("Reshape", [-10, -100], "would have the shape"),
        ("Reshape", [0, 0], "copies axis 1"),
        ("Squeeze", [0], "axis 0 does not have size 1"),
        ("Unsqueeze", [2], "axis 2 is out of range"),
        ("Unsqueeze", [0, -3], "named twice"),
        ("Expand", [7], "do not broadcast"),
        ("Expand", [2**40, 2**40, 1], "too large"),
    ],
)
def test_a_bad_list_is_refused(op_type, listed, message, is_fed):
    x, named = {"x": np.zeros(1000, np.float32)}, {"list": np.int64(listed)}
    feeds = {**x, **named} if is_fed else x
    with pytest.raises(sard.Error, match=f"{op_type} node.*{message}"):
        sard.Session(one_node(op_type, feeds, None if is_fed else named)).run(feeds)
