"""The other forms in which hubs offer a model, made from MiniLM by ONNX Runtime's own tools."""

import catalog
import pytest
import stages
from onnxruntime import quantization
from onnxruntime.quantization.matmul_bnb4_quantizer import MatMulBnb4Quantizer
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from onnxruntime.transformers import optimizer
from onnxruntime.transformers.onnx_model import OnnxModel
from oracles import assert_matches_onnxruntime

import onnx

MINILM = catalog.ENTRIES["minilm"]


def processed(quantizer):
    quantizer.process()
    return quantizer.model.model


def q4(model):
    return processed(MatMulNBitsQuantizer(model, block_size=32, is_symmetric=True))


def bnb4(model):
    return processed(MatMulBnb4Quantizer(model, MatMulBnb4Quantizer.NF4, block_size=64))


def fp16(model):
    converted = OnnxModel(model)
    converted.convert_float_to_float16(use_symbolic_shape_infer=False, keep_io_types=True)
    converted.topological_sort()
    return converted.model


def q4f16(model):
    return fp16(q4(model))


def fused(model):
    result = optimizer.optimize_by_fusion(model, "bert", num_heads=12, hidden_size=384)
    result.topological_sort()
    return result.model


# ONNX Runtime computes many float16 nodes in float32, without rounding between them.
@pytest.mark.parametrize(
    ("convert", "mark", "tolerance"),
    [
        (q4, "MatMulNBits", 1e-4),
        (bnb4, "MatMulBnb4", 1e-4),
        (fused, "Attention", 1e-4),
        (fp16, "Cast", 1e-2),
        (q4f16, "MatMulNBits", 1e-2),
    ],
)
def test_outputs_match_onnxruntime(convert, mark, tolerance):
    model = convert(onnx.load(MINILM.path()))
    assert stages.outputs_of(model, mark)
    for feeds in MINILM.feeds():
        assert_matches_onnxruntime(model, feeds, tolerance)


@pytest.mark.parametrize("weight_type", ["QInt8", "QUInt8"])
def test_each_stage_of_a_dynamically_quantized_file_matches(weight_type, tmp_path):
    path = tmp_path / "model.onnx"
    quantization.quantize_dynamic(
        onnx.load(MINILM.path()), path, weight_type=quantization.QuantType[weight_type]
    )
    model = onnx.load(path)
    tolerances = dict.fromkeys(stages.inputs_of(model, "DynamicQuantizeLinear"), 1e-4)
    stages.assert_stages_match(model, MINILM.feeds()[1], tolerances, 1e-4)
