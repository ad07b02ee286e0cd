"""One-node models of ai.onnx.ml and the string operators, whose values need not be tensors."""

import numpy as np
from oracles import assert_close, declare, run_onnxruntime

import onnx
import sard
from onnx import helper

ML = "ai.onnx.ml"
TWO_OUTPUTS = ("Classifier", "StringSplit")


def strings(values):
    return np.array(values, object)


def node_model(op_type, inputs, domain=ML, version=3, **attributes):
    """An input is an array, whose first size is left open, or a TypeProto."""
    outputs = ["y", "z"] if op_type.endswith(TWO_OUTPUTS) else ["y"]
    declared = [
        helper.make_value_info(name, x) if isinstance(x, onnx.TypeProto) else declare(name, x, [0])
        for name, x in inputs.items()
    ]
    graph = helper.make_graph(
        [helper.make_node(op_type, inputs, outputs, domain=domain, **attributes)],
        "test",
        declared,
        [helper.make_empty_tensor_value_info(name) for name in outputs],
    )
    versions = {"": 21, "com.microsoft": 1, ML: version}
    imports = [helper.make_opsetid(name, versions[name]) for name in sorted({"", domain})]
    return helper.make_model(graph, opset_imports=imports, ir_version=10)


def assert_same(actual, expected, tolerance=1e-5):
    """Arrays of numbers or strings, or ZipMap's lists of dicts."""
    if isinstance(expected, list):
        assert [sorted(row) for row in actual] == [sorted(row) for row in expected]
        values = (
            np.array([[row[key] for key in sorted(row)] for row in rows], np.float32)
            for rows in (actual, expected)
        )
        assert_close(*values, tolerance)
    elif expected.dtype == object:
        assert (actual.shape, actual.tolist()) == (expected.shape, expected.tolist())
    else:
        assert_close(actual, expected, tolerance)


def assert_runs_alike(model, feeds, tolerance=1e-5):
    actual = sard.Session(model, threads=1).run(feeds)
    for name, expected in run_onnxruntime(model, feeds).items():
        assert_same(actual[name], expected, tolerance)


def check_node(op_type, x, *args, **attributes):
    assert_runs_alike(node_model(op_type, {"x": x}, *args, **attributes), {"x": x})


def run_node(op_type, x, *args, **attributes):
    model = node_model(op_type, {"x": x}, *args, **attributes)
    return sard.Session(model, threads=1).run({"x": x})["y"]
