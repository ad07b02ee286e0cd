import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, make_model, one_node

import sard
from onnx import helper


@pytest.mark.parametrize("dtype", ["bool", "float32", "int64"])
def test_one_session_follows_the_data(dtype):
    rng = np.random.default_rng(0)
    session = sard.Session(one_node("NonZero", {"x": np.zeros((3, 2, 4), dtype)}))
    for density in (0.5, 0, 1, 0.2):
        x = (rng.random((3, 2, 4)) < density).astype(dtype)
        np.testing.assert_array_equal(session.run({"x": x})["y"], np.nonzero(x), strict=False)


def test_a_scalar_has_no_coordinates():
    feeds = {"x": np.array(2.0)}
    assert sard.Session(one_node("NonZero", feeds)).run(feeds)["y"].shape == (0, 1)


def test_gradient_of_masked_selection():
    nodes = [
        helper.make_node("Relu", ["x"], ["positive"]),
        helper.make_node("NonZero", ["positive"], ["found"]),
        helper.make_node("Transpose", ["found"], ["places"]),
        helper.make_node("GatherND", ["x", "places"], ["picked"]),
        helper.make_node("Mul", ["picked", "picked"], ["y"]),
    ]
    feeds = {"x": np.random.default_rng(0).standard_normal((3, 4))}
    assert_gradients(lambda x: make_model(nodes, x, symbolic=[0]), feeds)


@pytest.mark.parametrize("axis", [None, 0, -1])
@pytest.mark.parametrize("condition", [[True, False, True], [False, True], [False]])
def test_compress(condition, axis):
    feeds = {"x": np.random.default_rng(0).standard_normal((3, 4)), "keep": np.array(condition)}
    assert_matches_onnxruntime(one_node("Compress", feeds, axis=axis, symbolic=[0]), feeds)
    assert_gradients(lambda inputs: one_node("Compress", inputs, axis=axis), feeds)


def test_compress_refuses_to_keep_what_is_not_there():
    feeds = {"x": np.zeros(1), "keep": np.array([True, True])}
    with pytest.raises(sard.Error, match="index 1 is out of range"):
        sard.Session(one_node("Compress", feeds)).run(feeds)
