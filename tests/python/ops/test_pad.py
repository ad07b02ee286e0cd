import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, one_node

import sard

MODES = ["constant", "reflect", "edge", "wrap"]


def random_pad(rng):
    x = rng.standard_normal(rng.integers(4, 6, rng.integers(1, 4)))
    count = rng.integers(1, x.ndim + 1)
    axes = rng.permutation(x.ndim)[:count] - rng.integers(0, 2, count) * x.ndim
    return {"x": x, "pads": rng.integers(-1, 3, 2 * count), "value": np.array(1.5), "axes": axes}


def pad_with_numpy(feeds, mode):
    x, pads = feeds["x"], np.zeros((feeds["x"].ndim, 2), int)
    pads[feeds["axes"]] = feeds["pads"].reshape(2, -1).T
    kept = (slice(max(-a, 0), n + min(b, 0)) for n, (a, b) in zip(x.shape, pads, strict=True))
    options = {"constant_values": feeds["value"]} if mode == "constant" else {}
    return np.pad(x[tuple(kept)], np.maximum(pads, 0), mode, **options)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("mode", MODES)
def test_random_pads_match_numpy(mode, seed):
    feeds = random_pad(np.random.default_rng(seed))
    feeds["pads"] = np.where(feeds["pads"] > 0, feeds["pads"] * (1 + seed % 5), feeds["pads"])
    y = sard.Session(one_node("Pad", feeds, mode=mode)).run(feeds)["y"]
    np.testing.assert_array_equal(y, pad_with_numpy(feeds, mode))


@pytest.mark.parametrize("mode", MODES[:3])
def test_pads_as_attributes(mode):
    feeds = {"x": np.arange(12, dtype=np.float32).reshape(3, 4)}
    model = one_node("Pad", feeds, opset=10, mode=mode, pads=[1, 2, 0, -1], value=2.5, symbolic=[0])
    assert_matches_onnxruntime(model, feeds)


@pytest.mark.parametrize(("size", "pads"), [(0, [1, 2]), (2, [-3, 4]), (2, [4, -3])])
def test_nothing_of_the_input_is_left(size, pads):
    feeds = {"x": np.ones(size, np.int8)}
    assert sard.Session(one_node("Pad", feeds, {"pads": pads})).run(feeds)["y"].tolist() == [0] * 3


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("mode", MODES)
def test_gradient(mode, seed):
    feeds = random_pad(np.random.default_rng(seed))
    assert_gradients(lambda inputs: one_node("Pad", inputs, mode=mode), feeds)
    x = {"x": feeds["x"]}
    pads = {"pads": [1, 0, 2][: x["x"].ndim] + [-1] * x["x"].ndim}
    assert_gradients(lambda inputs: one_node("Pad", inputs, pads, mode=mode, symbolic=[0]), x)


@pytest.mark.parametrize(
    ("mode", "pads", "message"),
    [
        ("mirror", [1, 1], "the mode 'mirror' is not"),
        ("edge", [-2, 1], "cannot pad an empty axis"),
        ("constant", [1], "needs 2 pads, not 1"),
        ("constant", [-2, -1], r"shape \[-1\]"),
        ("constant", [2**63 - 1, 1], "a pad is too large"),
    ],
)
def test_bad_pads_are_refused(mode, pads, message):
    feeds = {"x": np.zeros(2)}
    with pytest.raises(sard.Error, match=message):
        sard.Session(one_node("Pad", feeds, {"pads": pads}, mode=mode, symbolic=[0])).run(feeds)
