import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, one_node

import sard

OPERATORS = ["ScatterElements", "ScatterND"]
REDUCTIONS = ["none", "add", "mul", "max", "min"]


def random_scatter(op_type, reduction, rng):
    """Feeds and attributes. Indices repeat only under a reduction, where that is defined."""
    x = rng.standard_normal(rng.integers(2, 5, rng.integers(1, 4))) * 5
    repeats = reduction != "none"
    if op_type == "ScatterND":
        sizes = x.shape[: rng.integers(1, x.ndim + 1)]
        flat = rng.choice(np.prod(sizes), (2, 3) if repeats else 2, replace=repeats)
        indices = np.stack(np.unravel_index(flat, sizes), -1)
        indices -= rng.integers(0, 2, indices.shape) * sizes
        shape, attributes = flat.shape + x.shape[len(sizes) :], {}
    else:
        axis = int(rng.integers(-x.ndim, x.ndim))
        shape = rng.integers(1, np.array(x.shape) + 1)
        size = x.shape[axis]
        indices = rng.integers(-size, size, shape) if repeats else rng.random(shape).argsort(axis)
        attributes = {"axis": axis}
    feeds = {"x": x, "i": indices, "u": rng.standard_normal(shape) * 5}
    return feeds, {"reduction": reduction, **attributes}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("reduction", REDUCTIONS)
@pytest.mark.parametrize("op_type", OPERATORS)
def test_random_updates_match_onnxruntime(op_type, reduction, seed):
    feeds, attributes = random_scatter(op_type, reduction, np.random.default_rng(seed))
    for name in "xu":
        feeds[name] = feeds[name].astype(["float32", "int32", "float64"][seed % 3])
    assert_matches_onnxruntime(one_node(op_type, feeds, symbolic=[0], **attributes), feeds)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("reduction", REDUCTIONS)
@pytest.mark.parametrize("op_type", OPERATORS)
def test_gradient(op_type, reduction, seed):
    feeds, attributes = random_scatter(op_type, reduction, np.random.default_rng(seed))
    assert_gradients(lambda x: one_node(op_type, x, symbolic=[0][: seed % 2], **attributes), feeds)


def test_gradient_of_a_product_with_zeros():
    feeds = {"x": np.array([2.0, 3]), "i": np.array([0, 0, 1, 1]), "u": np.array([0.0, 5, 0, 0])}
    assert_gradients(lambda x: one_node("ScatterElements", x, reduction="mul"), feeds)


def test_the_older_name():
    feeds = {"x": np.zeros((1, 4)), "i": np.array([[3, 1]]), "u": np.array([[1.0, 2.0]])}
    assert_matches_onnxruntime(one_node("Scatter", feeds, opset=9, axis=1), feeds)


@pytest.mark.parametrize(
    ("index", "updates", "reduction", "message"),
    [
        (3, (1, 2), "none", "index 3 is out of range"),
        (0, (1, 3), "none", r"updates must have the shape \[1, 2\]"),
        (0, (1, 2), "median", "'median' is not a reduction"),
    ],
)
def test_bad_updates_are_refused(index, updates, reduction, message):
    feeds = {"x": np.zeros((3, 2)), "i": np.array([[index]]), "u": np.zeros(updates)}
    with pytest.raises(sard.Error, match=message):
        sard.Session(one_node("ScatterND", feeds, reduction=reduction)).run(feeds)


@pytest.mark.parametrize("dtype", ["int8", "int64", "uint64"])
def test_an_integer_mean_rounds_down_and_never_overflows(dtype):
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    x, updates = np.array([high, low, 7], dtype), np.array([high, low + 1, high - 1], dtype)
    feeds = {"x": x, "i": np.array([0, 1, 0]), "u": updates}
    y = sard.Session(one_node("ScatterElements", feeds, opset=29, reduction="mean")).run(feeds)["y"]
    assert y.tolist() == [high - 1, low, 7]


def test_gradient_of_a_mean():
    feeds = {"x": np.ones(3), "i": np.array([0, 1, 0]), "u": np.ones(3)}
    model = sard.grad(
        one_node("ScatterElements", feeds, opset=29, reduction="mean"), "y", ["x", "u"]
    )
    gradients = sard.Session(model).run({**feeds, "Gradient___y": np.array([6.0, 8, 5])})
    assert gradients["Gradient___x"].tolist() == [2, 4, 5]
    assert gradients["Gradient___u"].tolist() == [2, 4, 2]
