"""Adapters beside each kind of layer, held against NumPy and ONNX Runtime."""

import itertools

import numpy as np
import pytest
from editing import normal, run, saved, with_outputs
from networks import examples, mlp
from onnx.helper import make_node
from oracles import assert_close, declare, make_model

import sard
from onnx import TensorProto, helper

INPUTS, OUTPUTS = 16, 6
# Multiples of 1/255 from 0 to 1, which dynamic quantization keeps exactly.
X = (np.arange(3 * INPUTS).reshape(3, INPUTS) * 85 % 256 / 255).astype(np.float32)
CODES = np.random.default_rng(0).integers(0, 256, (INPUTS, OUTPUTS), np.uint8)
QUANTIZED = {"fc.weight": CODES, "scale": np.float32(0.01), "zero": np.uint8(128)}
LAYERS = {
    "matmul": ([make_node("MatMul", ["x", "fc.weight"], ["y"])], {"fc.weight": normal(16, 6)}),
    "gemm": (
        [make_node("Gemm", ["x", "fc.weight", "fc.bias"], ["y"], transB=1, alpha=0.5)],
        {"fc.weight": normal(6, 16), "fc.bias": normal(6)},
    ),
    "transposed": (
        [make_node("Transpose", ["fc.weight"], ["w"]), make_node("MatMul", ["x", "w"], ["y"])],
        {"fc.weight": normal(6, 16)},
    ),
    "dequantized": (
        [
            make_node("DequantizeLinear", ["fc.weight", "scale", "zero"], ["w"]),
            make_node("MatMul", ["x", "w"], ["y"]),
        ],
        QUANTIZED,
    ),
    "dynamic": (
        [
            make_node("DynamicQuantizeLinear", ["x"], ["q", "q_scale", "q_zero"]),
            make_node("MatMulInteger", ["q", "fc.weight", "q_zero", "zero"], ["sums"]),
            make_node("Cast", ["sums"], ["reals"], to=TensorProto.FLOAT),
            make_node("Mul", ["q_scale", "scale"], ["scales"]),
            make_node("Mul", ["reals", "scales"], ["y"]),
        ],
        QUANTIZED,
    ),
    "four bits": (
        [
            make_node(
                "MatMulNBits",
                ["x", "fc.weight", "scales", "", "", "fc.bias"],
                ["y"],
                domain="com.microsoft",
                K=INPUTS,
                N=OUTPUTS,
                bits=4,
                block_size=16,
            )
        ],
        {"fc.weight": CODES[:8].T.reshape(6, 1, 8), "scales": normal(6), "fc.bias": normal(6) + 1},
    ),
}


def layer(kind):
    nodes, constants = LAYERS[kind]
    model = make_model(nodes, {"x": X}, constants)
    model.graph.output[0].CopyFrom(declare("y", normal(len(X), OUTPUTS)))
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    return model


def as_if_trained(adapted):
    proto = adapted.to_onnx()
    for tensor in proto.graph.initializer:
        if "lora_B" in tensor.name:
            tensor.raw_data = normal(*tensor.dims).tobytes()
    return sard.load(proto)


@pytest.mark.parametrize("kind", LAYERS)
def test_an_adapter_adds_its_product_and_merges(kind):
    model, feeds = layer(kind), {"x": X}
    adapted = saved(sard.add_lora(model, rank=2, alpha=3, targets="fc"))
    assert [p.name for p in adapted.parameters] == ["fc.lora_A", "fc.lora_B"]
    assert_close(run(adapted, feeds), run(model, feeds))

    trained = as_if_trained(adapted)
    update = X @ trained.constant("fc.lora_A") @ trained.constant("fc.lora_B")
    expected = run(model, feeds) + 1.5 * update
    assert_close(run(trained, feeds), expected)
    merged = sard.merge_lora(trained)
    assert_close(run(merged, feeds), expected)
    assert {node.op_type for node in merged.nodes} <= {"MatMul", "Gemm", "Add"}
    assert merged.parameters
    assert not any("lora" in p.name for p in merged.parameters)


def in_both_branches(model, stores_inside):
    """As a merged decoder has its layers: under the same names in each branch of an If."""
    graph = model.graph
    stored = list(graph.initializer) if stores_inside else []
    branch = helper.make_graph(graph.node, "branch", [], graph.output, stored)
    choice = make_node("If", ["flag"], ["chosen"], then_branch=branch, else_branch=branch)
    graph.CopyFrom(
        helper.make_graph(
            [choice],
            "merged",
            [*graph.input, declare("flag", np.array(True))],
            [declare("chosen", normal(len(X), OUTPUTS))],
            [] if stores_inside else graph.initializer,
        )
    )
    return model


@pytest.mark.parametrize("stores_inside", [False, True])
@pytest.mark.parametrize("kind", LAYERS)
def test_an_adapter_trained_in_one_branch_serves_the_other(kind, stores_inside):
    adapted = saved(sard.add_lora(in_both_branches(layer(kind), stores_inside), 2, 3, "fc"))
    loss = sard.MeanSquaredError("chosen", "target")
    trainer = sard.Trainer(adapted, loss, sard.Adam(0.1), fixed={"flag": False})
    trainer.step({"x": X, "target": normal(len(X), OUTPUTS)})
    down, up = trainer.weights().values()
    assert up.all()
    expected = run(layer(kind), {"x": X}) + 1.5 * X @ down @ up
    merged = sard.merge_lora(trainer.model())
    assert b"lora_A" not in merged.to_bytes()
    for model, flag in itertools.product((trainer.model(), merged), (False, True)):
        assert_close(run(model, {"x": X, "flag": np.array(flag)}), expected)


def test_a_new_head_is_not_frozen_until_it_has_been_trained():
    def trained_with_adapters(model):
        return [p.name for p in sard.add_lora(model).parameters]

    headed, adapter = saved(sard.replace_head(mlp(), 3)), ["fc1.lora_A", "fc1.lora_B"]
    assert trained_with_adapters(headed) == ["fc2.weight", "fc2.bias", *adapter]
    trainer = sard.Trainer(headed, sard.CrossEntropy("logits", "labels"))
    trainer.step(examples())
    assert trained_with_adapters(trainer.model()) == [*adapter, "fc2.lora_A", "fc2.lora_B"]


def test_merging_into_a_tied_head_leaves_the_embedding():
    feeds = {"ids": np.array([1, 4])}
    nodes = [
        make_node("Gather", ["table", "ids"], ["h"]),
        make_node("Gemm", ["h", "table"], ["y"], "/head/Gemm", transB=1),
    ]
    model = with_outputs(nodes, feeds, {"table": normal(5, 3)})
    trained = as_if_trained(sard.add_lora(model, 2, targets="head"))
    merged = sard.merge_lora(trained)
    assert_close(run(merged, feeds), run(trained, feeds))
    assert_close(merged.constant("table"), normal(5, 3))


def test_a_convolution_and_a_layer_that_is_applied_twice():
    feeds = {"x": normal(1, 3, 7, 7)}
    nodes = [
        make_node("Conv", ["x", "conv.weight"], ["h"], pads=[1, 1, 1, 1], strides=[2, 2]),
        make_node("Conv", ["h", "conv.weight"], ["y"]),
    ]
    model = with_outputs(nodes, feeds, {"conv.weight": normal(3, 3, 3, 3)}, opset=11)
    trained = as_if_trained(sard.add_lora(model, 2, targets="conv"))
    assert len(trained.parameters) == 2
    merged = sard.merge_lora(trained)
    assert [p.name for p in merged.parameters] == ["conv.weight"]
    assert_close(run(merged, feeds), run(trained, feeds))


def test_training_changes_only_the_adapters():
    adapted = sard.add_lora(layer("gemm"), rank=3)
    trainer = sard.Trainer(adapted, sard.MeanSquaredError("y", "t"), sard.Adam(lr=0.05))
    losses = [trainer.step({"x": X, "t": normal(3, OUTPUTS)}) for _ in range(60)]
    assert losses[-1] < losses[0] / 4
    assert_close(trainer.model().constant("fc.weight"), normal(6, 16), 0)
    assert_close(run(sard.merge_lora(trainer.model()), {"x": X}), trainer.run({"x": X})["y"])


def test_mistakes_are_refused():
    model = layer("gemm")
    with pytest.raises(sard.Error, match=r"nearest: 'fc\.weight'"):
        sard.add_lora(model, targets="query")
    with pytest.raises(sard.Error, match="no adapters"):
        sard.merge_lora(model)
    with pytest.raises(sard.Error, match="merge them first"):
        sard.add_lora(sard.add_lora(model))
