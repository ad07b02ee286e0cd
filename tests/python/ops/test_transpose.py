import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, one_node

import sard


@pytest.mark.parametrize("seed", range(20))
def test_random_orders_match_onnxruntime(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 20, rng.integers(1, 5))
    feeds = {"x": (rng.standard_normal(shape) * 100).astype(["float32", "int8", "int64"][seed % 3])}
    perm = rng.permutation(len(shape)).tolist()
    assert_matches_onnxruntime(one_node("Transpose", feeds, perm=perm, symbolic=[0]), feeds)


@pytest.mark.parametrize("perm", [None, [1, 2, 0]])
def test_gradient(perm):
    feeds = {"x": np.random.default_rng(0).standard_normal((2, 3, 4))}
    assert_gradients(lambda inputs: one_node("Transpose", inputs, perm=perm), feeds)


@pytest.mark.parametrize("perm", [[0, 0], [0, 2], [1, 0, 2]])
def test_a_bad_order_is_refused(perm):
    feeds = {"x": np.zeros((2, 3), np.float32)}
    with pytest.raises(sard.Error, match=r"Transpose.*not an order of 2 axes"):
        sard.Session(one_node("Transpose", feeds, perm=perm)).run(feeds)
