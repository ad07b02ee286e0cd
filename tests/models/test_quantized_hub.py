"""The hub's dynamically quantized MiniLM."""

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from oracles import assert_close, run_onnxruntime

import onnx
import sard

OUTPUT = "last_hidden_state"
IDS = np.random.default_rng(0).integers(1000, 9000, (2, 16))
FEEDS = {"input_ids": IDS, "attention_mask": np.ones_like(IDS), "token_type_ids": IDS % 2}


@pytest.fixture
def quantized_file():
    return hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx")


def cosine(a, b):
    return np.vdot(a, b) / np.linalg.norm(a) / np.linalg.norm(b)


def test_each_product_is_exact_and_the_output_is_near(quantized_file):
    """One level rounded the other way spreads through the later layers, in any two runtimes."""
    model = onnx.load(quantized_file)
    products = [node for node in model.graph.node if node.op_type == "MatMulInteger"]
    names = {name for node in products for name in [*node.input[::2], *node.output]}
    model.graph.output.extend(map(onnx.helper.make_empty_tensor_value_info, sorted(names)))
    results = sard.Session(model).run(FEEDS)
    assert cosine(results[OUTPUT], run_onnxruntime(model, FEEDS)[OUTPUT]) > 0.995

    results |= {t.name: onnx.numpy_helper.to_array(t) for t in model.graph.initializer}
    for node in products:
        a, b, a_zero, b_zero = (results[name].astype(np.float64) for name in node.input)
        assert_close(results[node.output[0]], ((a - a_zero) @ (b - b_zero)).astype(np.int32))


def test_its_gradient_follows_the_float_models(quantized_file, hub_file):
    seed = np.random.default_rng(1).standard_normal((*IDS.shape, 384), np.float32)
    name = "embeddings.LayerNorm.weight"
    quantized, exact = (
        sard.Session(sard.grad(sard.load(path), OUTPUT, [name])).run(
            {**FEEDS, f"Gradient___{OUTPUT}": seed}
        )[f"Gradient___{name}"]
        for path in (quantized_file, hub_file)
    )
    assert cosine(quantized, exact) > 0.9


def test_the_weights_scales_are_not_parameters(quantized_file):
    names = [parameter.name for parameter in sard.load(quantized_file).select("*")]
    assert "embeddings.LayerNorm.weight" in names
    assert not [name for name in names if name.endswith("_scale")]
