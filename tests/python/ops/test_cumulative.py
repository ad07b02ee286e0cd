import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, one_node

import sard

FLAGS = [{"exclusive": exclusive, "reverse": reverse} for exclusive in (0, 1) for reverse in (0, 1)]


@pytest.mark.parametrize("dtype", ["float32", "int64"])
@pytest.mark.parametrize("flags", FLAGS)
def test_matches_onnxruntime(flags, dtype):
    x = (np.random.default_rng(0).standard_normal((3, 4, 70)) * 50).astype(dtype)
    for axis in (0, 1, -1):
        feeds = {"x": x, "axis": np.array(axis, np.int32)}
        assert_matches_onnxruntime(one_node("CumSum", feeds, symbolic=[0], **flags), feeds)


@pytest.mark.parametrize("flags", FLAGS)
def test_gradient(flags):
    feeds = {"x": np.random.default_rng(0).standard_normal((4, 3))}
    assert_gradients(lambda x: one_node("CumSum", x, {"axis": 0}, **flags), feeds)


def test_a_bad_axis_in_the_data_is_refused():
    feeds = {"x": np.zeros(3), "axis": np.array(1)}
    with pytest.raises(sard.Error, match="axis 1 is out of range for rank 1"):
        sard.Session(one_node("CumSum", feeds)).run(feeds)
