import numpy as np
import pytest
from oracles import (
    assert_close,
    assert_finite_differences,
    assert_gradients,
    assert_matches_onnxruntime,
    one_node,
)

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


@pytest.mark.parametrize("flags", FLAGS)
def test_products_and_their_gradient_with_zeros(flags):
    x = np.random.default_rng(0).standard_normal((4, 5))
    x[1, 2] = x[2, 0] = x[3, 1] = x[3, 3] = 0
    feeds = {"x": x}

    def build(inputs):
        return one_node("CumProd", inputs, {"axis": -1}, opset=26, symbolic=[1], **flags)

    assert_matches_onnxruntime(build(feeds), feeds)
    assert_gradients(build, feeds)


@pytest.mark.parametrize("axis", [0, -1])
@pytest.mark.parametrize("spread", [1, 500])
def test_log_sum_exps_and_their_gradient(axis, spread):
    feeds = {"x": spread * np.random.default_rng(0).standard_normal((4, 5))}
    feeds["x"][2, 2] = -np.inf
    model = one_node("LogCumSumExp", feeds, opset=29, axis=axis, symbolic=[0])
    assert_close(sard.Session(model).run(feeds)["y"], np.logaddexp.accumulate(feeds["x"], axis))
    assert_finite_differences(model, feeds)
