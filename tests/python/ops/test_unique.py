import numpy as np
import pytest
from oracles import assert_close, assert_gradients, assert_matches_onnxruntime, make_model, one_node

import sard
from onnx import helper

OUTPUTS = ["y", "firsts", "inverse", "counts"]


def unique(feeds, **attributes):
    node = helper.make_node("Unique", ["x"], OUTPUTS, **attributes)
    return make_model([node], feeds, outputs=OUTPUTS, symbolic=[0])


@pytest.mark.parametrize("is_sorted", [0, 1])
@pytest.mark.parametrize("axis", [None, 0, -2])
@pytest.mark.parametrize(
    "elements", [np.float32([-1, 2]), np.int64([2**60 + 1, 2**60]), np.array(["ab", "a"], object)]
)
def test_matches_onnxruntime(elements, axis, is_sorted):
    feeds = {"x": np.random.default_rng(0).choice(elements, (9, 2, 1) if axis == 0 else (2, 9, 1))}
    assert_matches_onnxruntime(unique(feeds, axis=axis, sorted=is_sorted), feeds)


@pytest.mark.parametrize(
    "x",
    [
        np.array([np.nan, 1, np.nan, -np.inf, 0]),
        np.zeros((0, 3)),
        np.array(4.0),
        np.array([2j, 1, 1j, 2j]),
    ],
)
def test_corners_are_numpy_s(x):
    results = sard.Session(unique({"x": x})).run({"x": x})
    for actual, expected in zip(
        results.values(), np.unique(x.ravel(), True, True, True), strict=True
    ):
        assert_close(actual, expected)


@pytest.mark.parametrize("axis", [None, 0, 1])
def test_gradient(axis):
    feeds = {"x": np.random.default_rng(0).standard_normal((3, 2))}
    assert_gradients(lambda inputs: one_node("Unique", inputs, axis=axis), feeds)


def test_equal_elements_share_their_gradient():
    feeds = {"x": np.float32([5, 1, 5])}
    gradient = sard.Session(sard.grad(one_node("Unique", feeds), "y", ["x"]))
    results = gradient.run({**feeds, "Gradient___y": np.float32([3, 4])})
    assert results["Gradient___x"].tolist() == [2, 3, 2]
