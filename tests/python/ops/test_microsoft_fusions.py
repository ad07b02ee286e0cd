"""ONNX Runtime's fused normalisations, activations and products."""

import numpy as np
import pytest
from nodes import (
    assert_node_gradients,
    assert_node_matches_onnxruntime,
    drawing,
    node_model,
    run_sard,
)
from oracles import assert_close, assert_matches_onnxruntime, one_node, run_onnxruntime

import sard

SKIP = [(2, 3, 4), (1, 3, 4), (4,), (4,)]
STATISTICS = ("y", "mean", "inverse", "sum")
CASES = [
    ("com.microsoft.Gelu", [(2, 3)], {}),
    ("com.microsoft.FastGelu", [(2, 3)], {}),
    ("com.microsoft.FastGelu", [(2, 3), (3,)], {}),
    ("com.microsoft.BiasGelu", [(2, 3), (3,)], {}),
    ("com.microsoft.QuickGelu", [(2, 3)], {}),
    ("com.microsoft.QuickGelu", [()], {"alpha": 1.0}),
    ("com.microsoft.SkipLayerNormalization", SKIP[:3], {}),
    (
        "com.microsoft.SkipLayerNormalization",
        [*SKIP, (4,)],
        {"outputs": STATISTICS, "epsilon": 0.1},
    ),
    ("com.microsoft.SkipSimplifiedLayerNormalization", SKIP, {"outputs": ("y", "", "", "sum")}),
    ("com.microsoft.SkipSimplifiedLayerNormalization", SKIP[:3], {"outputs": STATISTICS}),
    ("SimplifiedLayerNormalization", [(2, 3, 4), (3, 4)], {"outputs": ("y", "inverse"), "axis": 1}),
    ("LayerNormalization", [(2, 4), (4,), (4,)], {"outputs": STATISTICS[:3], "opset": 14}),
    ("com.microsoft.FusedMatMul", [(2, 4, 3), (5, 4)], {"transA": 1, "transB": 1, "alpha": 0.5}),
    ("com.microsoft.FusedMatMul", [(3,), (2, 3, 2)], {"transA": 1}),
    (
        "com.microsoft.FusedMatMul",
        [(3, 2, 1, 4), (5, 2, 1, 4)],
        {"transBatchA": 1, "transBatchB": 1, "transB": 1},
    ),
    (
        "com.microsoft.FusedGemm",
        [(2, 3), (4, 3), (4,)],
        {"transB": 1, "beta": 2.0, "activation": "Tanh"},
    ),
    (
        "com.microsoft.FusedGemm",
        [(2, 3), (3, 4)],
        {"activation": "LeakyRelu", "activation_alpha": 0.3},
    ),
]


def drawn(shapes, dtype=np.float32):
    draw = drawing(dtype)
    return {f"x{i}": draw(*shape) for i, shape in enumerate(shapes)}


@pytest.mark.parametrize(("op_type", "shapes", "settings"), CASES)
def test_results_and_gradients(op_type, shapes, settings):
    assert_node_matches_onnxruntime(op_type, drawn(shapes), **settings)
    assert_node_gradients(op_type, drawn(shapes, np.float64), **settings)


@pytest.mark.parametrize("is_full", [False, True])
def test_embedding(is_full):
    op_type, draw = "com.microsoft.EmbedLayerNormalization", drawing()
    mask = np.array([[1, 1, 1], [1, 1, 0]], np.int32)
    inputs = {
        "words": np.array([[4, 0, 2], [1, 1, 3]], np.int32),
        "segments": mask if is_full else None,
    }
    inputs |= {
        "word_table": draw(5, 4),
        "position_table": draw(6, 4),
        "segment_table": draw(2, 4) if is_full else None,
    }
    inputs |= {"gamma": draw(4), "beta": draw(4)}
    if is_full:
        inputs |= {"mask": mask, "positions": np.array([[5, 2, 0]], np.int32)}
    assert_node_matches_onnxruntime(op_type, inputs, ("y", "lengths", "sum"))
    wide = {
        k: a.astype(np.float64) for k, a in inputs.items() if a is not None and a.dtype.kind == "f"
    }
    assert_node_gradients(op_type, inputs | wide)


def in_onnxruntime(op_type, x, *others, **attributes):
    inputs = {f"x{i}": np.ascontiguousarray(array) for i, array in enumerate((x, *others))}
    return run_onnxruntime(node_model(op_type, inputs, **attributes), inputs)["y"]


def in_sard(name, inputs, **attributes):
    return run_sard(
        node_model(f"com.microsoft.{name}", inputs, symbolic=[0], **attributes), inputs
    )["y"]


def test_the_operators_of_diffusion_models_equal_their_parts():
    """ONNX Runtime has these only on GPUs."""
    x, bias, skip = drawn([(2, 3, 4), (4,), (2, 3, 4)]).values()
    assert_close(in_sard("BiasAdd", {"x": x, "b": bias, "skip": skip}), x + bias + skip)
    linear, gate = np.split(x + bias, 2, axis=-1)
    assert_close(
        in_sard("BiasSplitGelu", {"x": x, "b": bias}), linear * in_onnxruntime("Gelu", gate)
    )

    inputs = drawn([(2, 6, 3, 2), (6,), (6,)])
    plain = in_onnxruntime("GroupNormalization", *inputs.values(), num_groups=2)
    assert_close(in_sard("GroupNorm", inputs, groups=2, activation=0, channels_last=0), plain)
    inputs["x0"] = np.moveaxis(inputs["x0"], 1, 3).copy()
    assert_close(
        in_sard("GroupNorm", inputs, groups=2, activation=1),
        np.moveaxis(plain / (1 + np.exp(-plain)), 1, 3),
    )


@pytest.mark.parametrize(
    ("name", "shapes", "attributes", "message"),
    [
        ("BiasGelu", [(2, 3), (2,)], {}, r"must have \[3\]"),
        ("BiasSplitGelu", [(2, 3), (3,)], {}, "3 does not divide into 2"),
        ("SkipLayerNormalization", [(), (), ()], {}, "rank 2 or more"),
        ("FusedGemm", [(2, 3), (3, 4)], {"activation": "Exp"}, "its activation 'Exp'"),
        ("GroupNorm", [(1, 2, 2, 4), (4,), (4,)], {"groups": 2}, "'activation' is required"),
    ],
)
def test_malformed_nodes_are_refused(name, shapes, attributes, message):
    with pytest.raises(sard.Error, match=message):
        in_sard(name, drawn(shapes), **attributes)


def test_the_builder_does_not_write_layer_norm_before_its_opset():
    b = sard.Builder(opset=14)
    with pytest.raises(sard.Error, match="opset 14 has no operator 'LayerNormalization'"):
        b.op("LayerNormalization", [b.input("x", "float32", [2, 4]), np.ones(4, np.float32)])


def test_the_domain_need_not_be_imported():
    feeds = {"x": np.linspace(-2, 2, 5, dtype=np.float32)}
    assert_matches_onnxruntime(one_node("Gelu", feeds, domain="com.microsoft"), feeds)
