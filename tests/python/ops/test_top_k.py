import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, make_model

import sard
from onnx import helper


def top_k(feeds, constants=None, opset=21, **attributes):
    node = helper.make_node("TopK", [*feeds, *(constants or {})], ["y", "i"], **attributes)
    return make_model([node], feeds, constants, ["y", "i"], opset=opset, symbolic=[0])


@pytest.mark.parametrize("seed", range(24))
def test_random_lines_with_ties_match_onnxruntime(seed):
    rng = np.random.default_rng(seed)
    x = rng.integers(-5, 5, rng.integers(1, 12, rng.integers(1, 4)))
    axis = int(rng.integers(-x.ndim, x.ndim))
    k = rng.integers(0, x.shape[axis] + 1, 1)
    feeds = {"x": x.astype(["float32", "int64", "float64"][seed % 3]), "k": k}
    assert_matches_onnxruntime(top_k(feeds, axis=axis, largest=seed % 2), feeds)


def test_k_as_an_attribute():
    feeds = {"x": np.array([[1, 4, 2, 3]], np.float32)}
    assert_matches_onnxruntime(top_k(feeds, opset=9, k=2), feeds)


def test_special_values():
    feeds = {"x": np.array([-0.0, np.inf, 0.0, np.nan, -np.inf])}
    assert sard.Session(top_k(feeds, {"k": [5]})).run(feeds)["i"].tolist() == [3, 1, 0, 2, 4]
    smallest = sard.Session(top_k(feeds, {"k": [5]}, largest=0)).run(feeds)
    assert smallest["i"].tolist() == [4, 0, 2, 1, 3]


def test_gradient():
    feeds = {"x": np.random.default_rng(0).standard_normal((4, 3))}
    assert_gradients(lambda x: top_k(x, {"k": [2]}, axis=0), feeds)


def test_too_large_a_k_is_refused():
    feeds = {"x": np.zeros(3)}
    with pytest.raises(sard.Error, match="cannot take 4 of 3 elements"):
        sard.Session(top_k(feeds, {"k": [4]})).run(feeds)
