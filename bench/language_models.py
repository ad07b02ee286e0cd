"""The files of the decoding and int8 benchmarks, made from those of the tests' catalog."""

import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from catalog_files import catalog
from model_cache import cached

import onnx

BLOCK_SIZE = 32
FLOAT_COMPUTE, INT8_COMPUTE = 0, 4  # values of MatMulNBits' accuracy_level


def from_catalog(name: str) -> Path:
    return Path(catalog().ENTRIES[name].path())


def expose_weights(graph: onnx.GraphProto) -> None:
    """Spells GPT-2's products as MatMuls of initializers, which are all that the quantizer sees."""
    weights, nodes = {tensor.name: tensor for tensor in graph.initializer}, []
    for node in graph.node:
        if node.op_type == "Gemm":
            product = f"{node.output[0]}/product"
            nodes.append(onnx.helper.make_node("MatMul", node.input[:2], [product], product))
            nodes.append(onnx.helper.make_node("Add", [product, node.input[2]], node.output))
        elif node.op_type == "Transpose" and node.input[0] in weights:
            weight = onnx.numpy_helper.to_array(weights[node.input[0]])
            graph.initializer.append(onnx.numpy_helper.from_array(weight.T, node.output[0]))
        else:
            nodes.append(node)
    graph.ClearField("node")
    graph.node.extend(nodes)


def in_four_bits(accuracy_level: int) -> Path:
    def write(path: Path) -> None:
        tools: Any = importlib.import_module("onnxruntime.quantization.matmul_nbits_quantizer")
        model = onnx.load(from_catalog("distilgpt2"))
        expose_weights(model.graph)
        quantizer = tools.MatMulNBitsQuantizer(
            model, block_size=BLOCK_SIZE, is_symmetric=True, accuracy_level=accuracy_level
        )
        quantizer.process()
        onnx.save(quantizer.model.model, path)

    return cached(f"distilgpt2_4bit_level{accuracy_level}/model.onnx", [__file__], write)


# What makes each file, and whether ONNX Runtime rounds its activations to bytes.
DECODERS: dict[str, tuple[Callable[[], Path], bool]] = {
    "float32": (lambda: from_catalog("distilgpt2"), False),
    "4-bit": (lambda: in_four_bits(FLOAT_COMPUTE), False),
    "4-bit, accuracy 4": (lambda: in_four_bits(INT8_COMPUTE), True),
}
