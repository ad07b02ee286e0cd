import numpy as np
import pytest
from oracles import assert_close, assert_gradients, make_model, one_node

import sard
from onnx import helper


@pytest.mark.parametrize("dtype", ["int8", "int64", "uint64", "float32"])
@pytest.mark.parametrize("fmod", [0, 1])
def test_every_sign_matches_numpy(fmod, dtype):
    a = np.array([-(2**63), *range(-7, 8)]).astype(dtype)
    feeds = {"a": a[:, None], "b": np.arange(-3, 4).astype(dtype)}
    with np.errstate(all="ignore"):
        expected = (np.fmod if fmod else np.mod)(*feeds.values())
    y = sard.Session(one_node("Mod", feeds, opset=28, fmod=fmod)).run(feeds)["y"]
    assert_close(y, expected, 0)


def test_the_padding_up_to_a_multiple_of_a_size():
    nodes = [
        helper.make_node("Shape", ["x"], ["size"]),
        helper.make_node("Sub", ["window", "size"], ["short"]),
        helper.make_node("Mod", ["short", "window"], ["y"]),
    ]
    session = sard.Session(make_model(nodes, {"x": np.zeros(1)}, {"window": [4]}, symbolic=[0]))
    assert [session.run({"x": np.zeros(n)})["y"].item() for n in range(7)] == [0, 3, 2, 1, 0, 3, 2]


def test_gradient():
    rng = np.random.default_rng(0)
    feeds = {"a": rng.standard_normal((3, 4)) * 5, "b": rng.standard_normal(4)}
    assert_gradients(lambda inputs: one_node("Mod", inputs, fmod=1, symbolic=[0]), feeds)
