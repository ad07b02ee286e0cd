import numpy as np
import pytest
from oracles import assert_close, assert_gradients, assert_matches_onnxruntime, one_node

import sard


def random_window(rng, rank):
    kernel = rng.integers(2, 4, rank).tolist()
    padding = [
        {"pads": rng.integers(0, 2, 2 * rank).tolist(), "ceil_mode": 1},
        {"dilations": rng.integers(1, 3, rank).tolist(), "ceil_mode": int(rng.integers(2))},
        {"pads": rng.integers(0, 2, 2 * rank).tolist()},
        {"auto_pad": rng.choice(["SAME_UPPER", "SAME_LOWER", "VALID"])},
    ][rng.integers(4)]
    return {"kernel_shape": kernel, "strides": rng.integers(1, 3, rank).tolist(), **padding}


@pytest.mark.parametrize("seed", range(30))
def test_random_pools_match_onnxruntime(seed):
    rng = np.random.default_rng(seed)
    rank, p = rng.integers(1, 4), int(rng.integers(1, 4))
    feeds = {"x": rng.standard_normal((2, 3, *rng.integers(5, 9, rank)), np.float32)}
    model = one_node("LpPool", feeds, symbolic=[0, 2], p=p, **random_window(rng, rank))
    assert_matches_onnxruntime(model, feeds)
    assert_matches_onnxruntime(one_node("GlobalLpPool", feeds, p=p), feeds)


@pytest.mark.parametrize("seed", range(6))
def test_gradient(seed):
    rng = np.random.default_rng(seed)
    feeds, window = {"x": rng.standard_normal((1, 2, 5, 6))}, random_window(rng, 2)
    assert_gradients(lambda inputs: one_node("LpPool", inputs, p=1 + seed % 3, **window), feeds)


def test_zeros_have_a_zero_gradient():
    feeds = {"x": np.array([[[0.0, 0], [3, -4]]])}
    assert_gradients(lambda inputs: one_node("GlobalLpPool", inputs), feeds)


def test_the_first_version_takes_a_fractional_p():
    feeds = {"x": np.array([[[1.0, -4, 9]]])}
    model = one_node("LpPool", feeds, opset=1, p=0.5, kernel_shape=[2])
    assert_close(sard.Session(model).run(feeds)["y"], np.array([[[9.0, 25]]]))


def test_p_must_be_positive():
    feeds = {"x": np.ones((1, 1, 2), np.float32)}
    with pytest.raises(sard.Error, match=r"GlobalLpPool.*p must be positive"):
        sard.Session(one_node("GlobalLpPool", feeds, p=0)).run(feeds)
