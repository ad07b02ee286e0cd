import numpy as np
import pytest
from oracles import (
    assert_finite_differences,
    assert_gradients,
    assert_matches_onnxruntime,
    one_node,
)

import sard

AUTO_PADS = ["NOTSET", "NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"]


def random_case(op_type, seed):
    """Float64 feeds and attributes, within what ONNX Runtime supports."""
    rng = np.random.default_rng(seed)
    rank, group = 1 + seed % 3, int(rng.integers(1, 3))
    auto_pad = AUTO_PADS[seed % 5]
    is_same = auto_pad.startswith("SAME")
    kernel = rng.integers(1, 4 if rank < 3 else 3, rank)
    strides = rng.integers(1, kernel + 1 if is_same else 4, rank)
    dilations = rng.integers(1, 2 if is_same else 3, rank)
    reach = (kernel - 1) * dilations + 1
    attributes = {"strides": strides.tolist(), "dilations": dilations.tolist(), "group": group}
    if auto_pad == "NOTSET":
        attributes["pads"] = rng.integers(0, 3, 2 * rank).tolist()
    else:
        attributes["auto_pad"] = auto_pad
    depth, filters = rng.integers(1, 3, 2)
    if op_type == "Conv":
        sizes, w_shape = reach + rng.integers(0, 4, rank), (group * filters, depth, *kernel)
    else:
        sizes, w_shape = rng.integers(2, 4, rank), (group * depth, filters, *kernel)
        if not is_same:  # ONNX's checker would add it to the size that SAME specifies
            attributes["output_padding"] = rng.integers(0, strides).tolist()
        if auto_pad == "NOTSET":
            attributes["pads"] = rng.integers(0, np.tile(reach // 2 + 1, 2)).tolist()
    shapes = {"x": (2, group * depth, *sizes), "w": w_shape, "b": (group * filters,)}
    feeds = {name: rng.standard_normal(shapes[name]) for name in ("xwb" if seed % 4 else "xw")}
    return feeds, attributes


def build(op_type, feeds, symbolic, **attributes):
    """Only the input's batch and spatial sizes are symbolic."""
    model = one_node(op_type, feeds, **attributes)
    for axis, dim in enumerate(model.graph.input[0].type.tensor_type.shape.dim):
        if symbolic and axis != 1:
            dim.dim_param = f"size{axis}"
    return model


@pytest.mark.parametrize("op_type", ["Conv", "ConvTranspose"])
@pytest.mark.parametrize("seed", range(30))
def test_gradients(op_type, seed):
    feeds, attributes = random_case(op_type, seed)
    assert_gradients(lambda inputs: build(op_type, inputs, seed % 2, **attributes), feeds)


@pytest.mark.parametrize("symbolic", [False, True])
@pytest.mark.parametrize(
    "attributes",
    [
        {"output_shape": [6, 8]},
        {"output_shape": [8, 7]},
        {"output_shape": [4, 6], "auto_pad": "SAME_UPPER"},
    ],
)
def test_transposed_padding_that_a_conv_cannot_spell(attributes, symbolic):
    rng = np.random.default_rng(0)
    feeds = {"x": rng.standard_normal((1, 2, 3, 3)), "w": rng.standard_normal((2, 1, 3, 3))}

    def make(inputs):
        return build("ConvTranspose", inputs, symbolic, strides=[2, 2], **attributes)

    narrow = {name: array.astype(np.float32) for name, array in feeds.items()}
    assert_matches_onnxruntime(make(narrow), narrow)
    assert_gradients(make, feeds)


def test_output_padding_beyond_the_stride():
    """ONNX Runtime refuses this, so the gradients are held against finite differences alone."""
    rng = np.random.default_rng(0)
    feeds = {"x": rng.standard_normal((1, 2, 3)), "w": rng.standard_normal((2, 1, 3))}
    model = one_node("ConvTranspose", feeds, output_padding=[2], dilations=[3], pads=[1, 1])
    assert_finite_differences(model, feeds)


def test_an_empty_batch_has_zero_gradients():
    feeds = {"x": np.ones((0, 2, 4), np.float32), "w": np.ones((2, 1, 3), np.float32)}
    model = sard.grad(build("Conv", feeds, True, group=2), "y", ["x", "w"])
    found = sard.Session(model).run({**feeds, "Gradient___y": np.ones((0, 2, 2), np.float32)})
    assert found["Gradient___x"].shape == (0, 2, 4)
    np.testing.assert_array_equal(found["Gradient___w"], np.zeros((2, 1, 3)))


@pytest.mark.parametrize(
    ("w_shape", "attributes", "message"),
    [
        ((4, 3, 3), {}, "has 4 channels, but the weight is for 3"),
        ((3, 2, 3), {"group": 2}, "3 filters do not form 2 groups"),
        ((4, 4, 3), {"group": 0}, "do not form 0 groups"),
        ((4, 4, 3, 3), {}, "same rank"),
        ((4, 4, 6), {}, "does not fit"),
        ((4, 4, 3), {"kernel_shape": [2]}, "kernel_shape is not that of its weight"),
        ((4, 4, 3), {"strides": [0]}, "its strides must be"),
        ((4, 4, 3), {"auto_pad": "SAME"}, "not a kind of auto_pad"),
        ((5, 4, 3), {}, r"bias must have the shape \[5\]"),
    ],
)
def test_bad_nodes_are_refused(w_shape, attributes, message):
    shapes = {"x": (1, 4, 5), "w": w_shape, "b": (4,)}
    feeds = {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}
    with pytest.raises(sard.Error, match=f"Conv.*{message}"):
        sard.Session(one_node("Conv", feeds, **attributes)).run(feeds)
