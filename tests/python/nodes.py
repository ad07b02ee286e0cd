"""Models of one node with optional inputs and several outputs, from any domain."""

import numpy as np
from onnx.reference import ReferenceEvaluator
from oracles import assert_close, assert_gradients, make_model, run_onnxruntime

import sard
from onnx import helper


def drawing(dtype=np.float32):
    """A seeded function from a shape to normal numbers."""
    rng = np.random.default_rng(0)
    return lambda *shape: rng.standard_normal(shape).astype(dtype)


def present(inputs):
    return {name: array for name, array in inputs.items() if array is not None}


def node_model(op_type, inputs, outputs=("y",), *, opset=21, symbolic=(), **attributes):
    """An input that is None is omitted, and so is an output named "".

    `op_type` has its domain in front, unless that is ONNX's own.
    """
    domain, _, name = op_type.rpartition(".")
    names = ["" if array is None else key for key, array in inputs.items()]
    node = helper.make_node(name, names, outputs, domain=domain, **attributes)
    named = [output for output in outputs if output]
    model = make_model([node], present(inputs), None, named, opset=opset, symbolic=symbolic)
    if domain:
        model.opset_import.append(helper.make_opsetid(domain, 1))
    return model


def run_sard(model, inputs):
    return sard.Session(model, threads=1).run(present(inputs))


def assert_matches_reference(model, inputs):
    expected = ReferenceEvaluator(model).run(None, present(inputs))
    for (name, actual), array in zip(run_sard(model, inputs).items(), expected, strict=True):
        assert_close(actual, array, name=name)


def assert_node_matches_onnxruntime(op_type, inputs, outputs=("y",), unsized=(), **settings):
    """With open sizes, and with fixed ones, where all shapes but the `unsized` must be inferred."""
    fixed = node_model(op_type, inputs, outputs, **settings)
    expected = run_onnxruntime(fixed, present(inputs))
    for model in (fixed, node_model(op_type, inputs, outputs, symbolic=range(5), **settings)):
        for name, actual in run_sard(model, inputs).items():
            assert_close(actual, expected[name], name=name)
    loaded = sard.load(fixed.SerializeToString())
    for name, array in expected.items():
        assert name in unsized or loaded.value(name).shape == array.shape, name


def assert_node_gradients(op_type, inputs, outputs=("y",), **settings):
    def build(feeds):
        return node_model(op_type, {**inputs, **feeds}, outputs, **settings)

    assert_gradients(build, present(inputs))
