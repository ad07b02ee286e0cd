import numpy as np
import onnx.compose
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, make_model, one_node

import sard
from onnx import helper

DTYPES = ["float32", "int8", "int64", "float16"]


def random_data(rng, dtype="float64"):
    return (rng.standard_normal(rng.integers(1, 5, rng.integers(1, 4))) * 50).astype(dtype)


def random_gather(op_type, rng, dtype):
    """Feeds and attributes, with negative and repeated indices."""
    x = random_data(rng, dtype)
    axis = int(rng.integers(-x.ndim, x.ndim))
    if op_type == "GatherND":
        batch = axis % x.ndim
        sizes = np.array(x.shape[batch : rng.integers(batch, x.ndim) + 1])
        shape = (*x.shape[:batch], *rng.integers(1, 4, rng.integers(0, 3)), len(sizes))
        return {"x": x, "i": rng.integers(-sizes, sizes, shape)}, {"batch_dims": batch}
    if op_type == "Gather":
        shape = rng.integers(1, 4, rng.integers(0, 3))
    else:
        shape = rng.integers(1, np.array(x.shape) + 1)
        shape[axis] = rng.integers(1, 7)
    indices = rng.integers(-x.shape[axis], x.shape[axis], shape, rng.choice(["int32", "int64"]))
    return {"x": x, "i": indices}, {"axis": axis}


def open_axes(op_type, feeds):
    """GatherND's rank depends on the last size of its indices."""
    return [] if op_type == "GatherND" and feeds["i"].ndim == 1 else [0]


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.parametrize("op_type", ["Gather", "GatherElements", "GatherND"])
def test_random_indices_match_onnxruntime(op_type, seed):
    feeds, attributes = random_gather(op_type, np.random.default_rng(seed), DTYPES[seed % 4])
    symbolic = open_axes(op_type, feeds)
    model = one_node(op_type, feeds, opset=12 + seed % 2, symbolic=symbolic, **attributes)
    assert_matches_onnxruntime(model, feeds)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("op_type", ["Gather", "GatherElements", "GatherND"])
def test_gradient(op_type, seed):
    feeds, attributes = random_gather(op_type, np.random.default_rng(seed), "float64")
    symbolic = open_axes(op_type, feeds) if seed % 2 else []
    assert_gradients(lambda x: one_node(op_type, x, symbolic=symbolic, **attributes), feeds)


@pytest.mark.parametrize("width", [2, 37])
def test_repeated_and_negative_indices_add_up(width):
    feeds = {"x": np.zeros((3, width), np.float32)}
    model = sard.grad(one_node("Gather", feeds, {"i": [0, -1, 0]}), "y", ["x"])
    seed = np.ones((3, width), np.float32)
    gradient = sard.Session(model).run({**feeds, "Gradient___y": seed})["Gradient___x"]
    np.testing.assert_array_equal(gradient, seed * [[2], [0], [1]])


@pytest.mark.parametrize("index", [3, -4, 2**62])
@pytest.mark.parametrize("op_type", ["Gather", "GatherElements", "GatherND"])
def test_an_index_out_of_range_is_refused(op_type, index):
    feeds = {"x": np.zeros((3, 2), np.float32), "i": np.array([[index]])}
    with pytest.raises(sard.Error, match=rf"{op_type}.*index {index} is out of range"):
        sard.Session(one_node(op_type, feeds)).run(feeds)


@pytest.mark.parametrize(
    ("op_type", "shape", "message"),
    [
        ("GatherElements", (1,), "rank of the data"),
        ("GatherElements", (1, 3), "larger than the data along axis 1"),
        ("GatherND", (1, 3), "more coordinates than the data has axes"),
    ],
)
def test_indices_of_the_wrong_shape_are_refused(op_type, shape, message):
    feeds = {"x": np.zeros((3, 2), np.float32), "i": np.zeros(shape, np.int64)}
    with pytest.raises(sard.Error, match=message):
        sard.Session(one_node(op_type, feeds)).run(feeds)


@pytest.mark.parametrize(
    ("op_type", "constants"), [("Gather", {"i": [0, 2, 0]}), ("Slice", {"start": [1], "end": [3]})]
)
def test_second_derivative(op_type, constants):
    nodes = [
        helper.make_node(op_type, ["x", *constants], ["taken"]),
        helper.make_node("Exp", ["taken"], ["grown"]),
        helper.make_node("ReduceSum", ["grown"], ["sum"], keepdims=0),
    ]

    def slope(inputs):
        model = sard.grad(make_model(nodes, inputs, constants, ["sum"]), "sum", ["x"]).to_onnx()
        return onnx.compose.add_prefix(model, "first_", rename_inputs=False)

    feeds = {"x": np.random.default_rng(0).standard_normal((3, 4))}
    assert_gradients(slope, feeds, "first_Gradient___x")
