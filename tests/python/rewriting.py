"""Small models from text, and the check that a rewrite has changed no result."""

import re

import numpy as np
from oracles import assert_close, run_onnxruntime

import onnx
import sard
from onnx import helper, numpy_helper

SIZES = [{"n": 3, "m": 2}, {"n": 1, "m": 5}]


def parse(text, opset=21, outputs=("y",)):
    """From "INPUTS | NODES" in ONNX's syntax. `$0.5` and `${1,2}` are initializers, and so is a
    name that ends in a shape, such as `w_3x4`, which is random."""
    rng, constants = np.random.default_rng(0), {}

    def literal(match):
        name = f"k{len(constants)}"
        vector = match[1] and np.array([int(size) for size in match[1].split(",")])
        constants[name] = vector if match[1] else np.array(match[2], np.float32)
        return name

    inputs, nodes = re.sub(r"\$(?:\{(.*?)\}|([-\d.e]+))", literal, text).split("|")
    for name, shape in dict(re.findall(r"\b([a-z]+_([\dx]+))\b", nodes)).items():
        data = rng.standard_normal([int(size) for size in shape.split("x")], np.float32)
        constants[name] = np.abs(data) if name.startswith("positive") else data
    graph = onnx.parser.parse_graph(f"test ({inputs}) => () {{ {nodes} }}")
    graph.output.extend(map(helper.make_empty_tensor_value_info, outputs))
    graph.initializer.extend(numpy_helper.from_array(a, name) for name, a in constants.items())
    versions = {"": opset} | {node.domain: 1 for node in graph.node if node.domain}
    imports = [helper.make_opsetid(*item) for item in versions.items()]
    model = helper.make_model(graph, opset_imports=imports, ir_version=10)
    return onnx.shape_inference.infer_shapes(model)


def operators(model):
    return [node.op_type for node in model.nodes]


def random_feeds(model, sizes, seed):
    rng = np.random.default_rng(seed)
    return {
        value.name: np.asarray(
            rng.standard_normal([sizes.get(size, size) for size in value.shape]) * 3
            if value.dtype != bool
            else seed % 2
        ).astype(value.dtype)
        for value in sard.load(model).inputs
    }


def assert_equivalent(model, rewritten, feeds=None):
    """The rewritten model is valid, and has the same outputs under ONNX Runtime."""
    proto = rewritten.to_onnx()
    for output in proto.graph.output:
        output.type.tensor_type.shape.SetInParent()  # the checker wants one, right or wrong
    onnx.checker.check_model(proto)
    for given in [feeds] if feeds else [random_feeds(model, s, i) for i, s in enumerate(SIZES)]:
        actual, expected = run_onnxruntime(rewritten, given), run_onnxruntime(model, given)
        assert list(actual) == list(expected)
        for name, array in expected.items():
            assert_close(actual[name], array, 1e-5, name)
