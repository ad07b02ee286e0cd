import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, make_model, one_node

import sard
from onnx import helper


def scalars(values, dtype=None):
    names = ("start", "limit", "delta")
    return {name: np.array(value, dtype) for name, value in zip(names, values, strict=True)}


@pytest.mark.parametrize("dtype", ["float32", "int16", "int32", "int64"])
@pytest.mark.parametrize("values", [(0, 50, 1), (2, 9, 3), (10, -3.5, -2.5), (5, 5, 1), (5, 0, 2)])
def test_matches_onnxruntime(values, dtype):
    feeds = scalars(values, dtype)
    assert_matches_onnxruntime(one_node("Range", feeds), feeds)
    assert_matches_onnxruntime(one_node("Range", {}, feeds), {})


@pytest.mark.parametrize("delta", [1, 3, -2])
def test_the_limit_may_be_a_size(delta):
    nodes = [
        helper.make_node("Size", ["x"], ["limit"]),
        helper.make_node("Range", ["start", "limit", "delta"], ["y"]),
    ]
    model = make_model(nodes, {"x": np.zeros(1)}, {"start": 3, "delta": delta}, symbolic=[0])
    for size in (0, 3, 8):
        assert_matches_onnxruntime(model, {"x": np.zeros(size)})


def test_gradient():
    assert_gradients(lambda inputs: one_node("Range", inputs), scalars((0.5, 3.0, 0.7)))


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ((0, 1, 0), "delta is zero"),
        ((0.0, np.inf, 1.0), "too many steps"),
        ((-(2**63), 2**63 - 1, 1), "too wide"),
        (([0, 1], 1, 1), "must be scalars"),
    ],
)
def test_bad_ranges_are_refused(values, message):
    feeds = scalars(values)
    with pytest.raises(sard.Error, match=message):
        sard.Session(one_node("Range", feeds)).run(feeds)
