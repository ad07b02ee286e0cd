import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, one_node

import sard


@pytest.mark.parametrize("seed", range(12))
def test_random_repeats_match_onnxruntime(seed):
    rng = np.random.default_rng(seed)
    x = {"x": rng.integers(0, 99, rng.integers(1, 4, rng.integers(1, 5)))}
    repeats = {"repeats": rng.integers(seed % 4 > 0, 4, x["x"].ndim)}
    assert_matches_onnxruntime(one_node("Tile", x, repeats, opset=7, symbolic=[0]), x)
    assert_matches_onnxruntime(one_node("Tile", x | repeats, symbolic=[0]), x | repeats)


def test_gradient():
    x = {"x": np.random.default_rng(0).standard_normal((2, 1, 3))}
    repeats = {"repeats": np.array([2, 3, 1])}
    assert_gradients(lambda inputs: one_node("Tile", inputs, repeats, symbolic=[0]), x)
    assert_gradients(lambda inputs: one_node("Tile", inputs), x | repeats)


@pytest.mark.parametrize(("repeats", "message"), [([2], "1 repeats for 2 axes"), ([1, -1], "-1")])
def test_bad_repeats_are_refused(repeats, message):
    feeds = {"x": np.zeros((2, 1)), "repeats": np.array(repeats)}
    with pytest.raises(sard.Error, match=message):
        sard.Session(one_node("Tile", feeds)).run(feeds)
