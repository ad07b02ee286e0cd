import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, one_node

import sard


@pytest.mark.parametrize("dtype", ["int64", "float32"])
@pytest.mark.parametrize("axis", [0, 1, -1])
def test_matches_onnxruntime(axis, dtype):
    indices = {"i": np.arange(-6, 6).reshape(3, 4).astype(dtype)}
    rest = {"depth": np.array([4], dtype), "values": np.array([-1, 3], np.float32)}
    assert_matches_onnxruntime(one_node("OneHot", indices, rest, axis=axis, symbolic=[0]), indices)
    assert_matches_onnxruntime(one_node("OneHot", indices | rest, axis=axis), indices | rest)


def test_negative_indices_are_off_before_opset_11():
    feeds = {"i": np.array([-1, 1])}
    model = one_node("OneHot", feeds, {"depth": 2, "values": [0, 1]}, opset=9)
    assert sard.Session(model).run(feeds)["y"].tolist() == [[0, 0], [0, 1]]


def test_gradient():
    feeds = {"i": np.array([2, 0, 7]), "depth": np.array(3), "values": np.array([0.1, 0.9])}
    assert_gradients(lambda inputs: one_node("OneHot", inputs), feeds)


def test_three_values_are_refused():
    feeds = {"i": np.array([0])}
    with pytest.raises(sard.Error, match="one depth and two values"):
        sard.Session(one_node("OneHot", feeds, {"depth": 2, "values": [0, 1, 2]})).run(feeds)
