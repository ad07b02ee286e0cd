import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, one_node

import sard


def random_case(op_type, seed):
    rng = np.random.default_rng(seed)
    rank = 1 + seed % 3
    kernel = rng.integers(1, 4 if rank < 3 else 3, rank)
    attributes = {"kernel_shape": kernel.tolist()}
    dilations = np.ones(rank, int)
    if seed % 5 < 2:
        attributes["auto_pad"] = ["SAME_UPPER", "SAME_LOWER"][seed % 5]
        attributes["strides"] = rng.integers(1, kernel + 1).tolist()
    else:
        dilations = rng.integers(1, 3, rank)
        attributes["dilations"] = dilations.tolist()
        attributes["strides"] = rng.integers(1, 4, rank).tolist()
        attributes["pads"] = rng.integers(0, np.tile(kernel, 2)).tolist()
        attributes["ceil_mode"] = int(rng.integers(2))
    flag = "storage_order" if op_type == "MaxPool" else "count_include_pad"
    attributes[flag] = int(rng.integers(2))
    sizes = (kernel - 1) * dilations + rng.integers(1, 5, rank)
    attributes["symbolic"] = range(rank + 2) if seed % 2 else ()
    return rng.standard_normal((2, 2, *sizes)), attributes


@pytest.mark.parametrize("op_type", ["MaxPool", "AveragePool"])
@pytest.mark.parametrize("seed", range(30))
def test_gradients(op_type, seed):
    x, attributes = random_case(op_type, seed)
    assert_gradients(lambda inputs: one_node(op_type, inputs, opset=22, **attributes), {"x": x})


@pytest.mark.parametrize("op_type", ["GlobalMaxPool", "GlobalAveragePool"])
def test_global_pools(op_type):
    x = np.random.default_rng(0).standard_normal((2, 3, 4, 2))
    feeds = {"x": x.astype(np.float32)}
    assert_matches_onnxruntime(one_node(op_type, feeds, opset=7, symbolic=[0, 2]), feeds)
    assert_gradients(lambda inputs: one_node(op_type, inputs, symbolic=[0, 2]), {"x": x})


def run(op_type, x, **attributes):
    feeds = {"x": np.asarray(x, np.float32)}
    return sard.Session(one_node(op_type, feeds, **attributes)).run(feeds)["y"]


def test_nan_is_the_maximum():
    y = run("MaxPool", [[[1, np.nan, np.nan, 1, 2, 3]]], kernel_shape=[2], strides=[2])
    np.testing.assert_array_equal(y, [[[np.nan, np.nan, 3]]])


def test_the_first_of_equal_maxima_takes_the_gradient():
    feeds = {"x": np.ones((1, 1, 2, 2), np.float32)}
    model = sard.grad(one_node("MaxPool", feeds, kernel_shape=[2, 2]), "y", ["x"])
    found = sard.Session(model).run({**feeds, "Gradient___y": np.ones((1, 1, 1, 1), np.float32)})
    np.testing.assert_array_equal(found["Gradient___x"].ravel(), [1, 0, 0, 0])


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ({"kernel_shape": [2]}, "kernel_shape must be 2 numbers"),
        ({"kernel_shape": [5, 1]}, "does not fit"),
        ({"kernel_shape": [2**24] * 2, "auto_pad": "SAME_UPPER"}, "too large"),
    ],
)
def test_bad_windows_are_refused(attributes, message):
    with pytest.raises(sard.Error, match=f"MaxPool.*{message}"):
        run("MaxPool", np.ones((1, 1, 4, 4)), **attributes)
