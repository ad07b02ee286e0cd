"""Softmax, and the losses and the attention that are built on it."""

import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, make_model, one_node

import sard
from onnx import helper

LOSSES = ["NegativeLogLikelihoodLoss", "SoftmaxCrossEntropyLoss"]


@pytest.mark.parametrize("op_type", ["Softmax", "LogSoftmax"])
@pytest.mark.parametrize("opset", [11, 13])
@pytest.mark.parametrize("axis", [None, 0, -2, 2])
def test_values_and_gradients(op_type, opset, axis):
    x = np.random.default_rng(0).standard_normal((2, 3, 4))

    def build(inputs):
        return one_node(op_type, inputs, opset=opset, axis=axis, symbolic=[0])

    large = {"x": 100 * x.astype(np.float32)}
    assert_matches_onnxruntime(build(large), large)
    assert_gradients(build, {"x": x})


def test_a_bad_axis_is_refused():
    feeds = {"x": np.zeros((2, 3), np.float32)}
    with pytest.raises(sard.Error, match=r"Softmax.*axis 2 is out of range"):
        sard.Session(one_node("Softmax", feeds, axis=2)).run(feeds)


@pytest.mark.parametrize("op_type", LOSSES)
@pytest.mark.parametrize("seed", range(12))
def test_losses(op_type, seed):
    rng = np.random.default_rng(seed)
    positions = [(), (2, 3)][seed % 2]
    ignored = [None, -100, 2, None][seed // 3]
    labels = rng.integers(0, 4, (5, *positions))
    labels[0] = ignored or 0
    feeds = {"x": rng.standard_normal((5, 4, *positions)), "labels": labels}
    if seed % 4 > 1:
        feeds["weights"] = rng.uniform(0.5, 2, 4)
    attributes = {"reduction": ["none", "sum", "mean"][seed % 3], "ignore_index": ignored}

    def build(inputs):
        return one_node(op_type, inputs, opset=13, symbolic=[0], **attributes)

    narrow = {k: a if k == "labels" else a.astype(np.float32) for k, a in feeds.items()}
    assert_matches_onnxruntime(build(narrow), narrow)
    assert_gradients(build, feeds)


@pytest.mark.parametrize("op_type", LOSSES)
@pytest.mark.parametrize("label", [-1, 3])
def test_a_label_that_is_no_class_is_refused(op_type, label):
    feeds = {"x": np.zeros((2, 3), np.float32), "digits": np.array([0, label], np.int32)}
    with pytest.raises(sard.Error, match=f"'digits' holds the label {label}"):
        sard.Session(one_node(op_type, feeds)).run(feeds)


def attention(feeds, guarded=False):
    dtype = feeds["q"].dtype
    nodes = [
        helper.make_node("Transpose", ["k"], ["keys"], perm=[0, 1, 3, 2]),
        helper.make_node("MatMul", ["q", "keys"], ["product"]),
        helper.make_node("Mul", ["product", "scale"], ["scaled"]),
        helper.make_node("Sum", ["scaled", *feeds.keys() & {"mask"}], ["scores"]),
        helper.make_node("Softmax", ["scores"], ["p"]),
        helper.make_node("IsNaN", ["p"], ["is_nan"]),
        helper.make_node("Where", ["is_nan", "zero", "p"], ["guarded"]),
        helper.make_node("MatMul", ["guarded" if guarded else "p", "v"], ["y"]),
    ]
    return make_model(nodes, feeds, {"scale": dtype.type(0.5), "zero": dtype.type(0)})


def attention_feeds(mask_shape):
    rng = np.random.default_rng(0)
    shapes = {"q": (2, 2, 3, 4), "k": (2, 2, 5, 4), "v": (2, 2, 5, 2), "mask": mask_shape}
    return {name: rng.standard_normal(shape) for name, shape in shapes.items() if shape}


@pytest.mark.parametrize("mask_shape", [None, (3, 5), (2, 1, 1, 5), (2, 2, 3, 5)])
def test_attention_gradients(mask_shape):
    assert_gradients(attention, attention_feeds(mask_shape))


def test_attention_gives_zeros_for_a_wholly_masked_row():
    feeds = {name: array.astype(np.float32) for name, array in attention_feeds((3, 5)).items()}
    feeds["mask"][1] = -np.inf
    model = attention(feeds, guarded=True)
    assert_matches_onnxruntime(model, feeds)
    assert not sard.Session(model).run(feeds)["y"][:, :, 1].any()


@pytest.mark.parametrize("opset", [11, 13])
@pytest.mark.parametrize("axis", [None, 0, -2])
def test_hardmax(opset, axis):
    rng = np.random.default_rng(0)

    def build(inputs):
        return one_node("Hardmax", inputs, opset=opset, axis=axis, symbolic=[0])

    ties = {"x": rng.integers(0, 3, (2, 3, 4)).astype(np.float32)}
    assert_matches_onnxruntime(build(ties), ties)
    assert_gradients(build, {"x": rng.standard_normal((2, 3, 2))})
