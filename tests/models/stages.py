"""Comparing a model with ONNX Runtime stage by stage.

Where a graph rounds or takes an angle, a difference in the last bit becomes a visible step, and the
later layers spread it. ONNX Runtime differs from itself that way when its optimiser is turned on.
So the graph is cut at those values, and each of sard's stages starts from ONNX Runtime's.
"""

import onnxruntime
from oracles import assert_close, declare

import onnx
import sard


def open_onnxruntime(model):
    """A session on a path or on bytes, with the optimiser off."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    # Without VNNI instructions, its 8-bit products would saturate.
    options.add_session_config_entry("session.x64quantprecision", "1")
    session = onnxruntime.InferenceSession(model, options)
    names = [output.name for output in session.get_outputs()]
    return lambda feeds: dict(zip(names, session.run(names, feeds), strict=True))


def inputs_of(model, *op_types):
    return [node.input[0] for node in model.graph.node if node.op_type in op_types]


def outputs_of(model, *op_types):
    return [node.output[0] for node in model.graph.node if node.op_type in op_types]


def kokoro_steps(model):
    """Kokoro rounds its durations, takes sines of thousands of radians, and takes the angles of
    Fourier coefficients that are zero but for rounding."""
    phases = [name for name in inputs_of(model, "Sin") if "l_sin_gen" in name]
    return [*inputs_of(model, "Round"), *phases, *outputs_of(model, "STFT")]


def with_outputs(model, names):
    copy = onnx.ModelProto()
    copy.CopyFrom(model)
    copy.graph.output.extend(map(onnx.helper.make_empty_tensor_value_info, names))
    return copy


def _given(name):
    return f"{name}/given"


def _cut(model, arrays):
    """Each of these values is still computed, but its readers read a new input."""
    model = with_outputs(model, arrays)
    for node in model.graph.node:
        node.input[:] = [_given(name) if name in arrays else name for name in node.input]
    model.graph.input.extend(declare(_given(name), array) for name, array in arrays.items())
    return model


def open_sard(model):
    return sard.Session(model).run


def assert_stages_match(model, feeds, tolerances, output_tolerance, open_model=open_sard):
    """`tolerances` has the values to cut at, and how near each must be."""
    expected = open_onnxruntime(with_outputs(model, tolerances).SerializeToString())(feeds)
    run = open_model(_cut(model, {name: expected[name] for name in tolerances}))
    actual = run(feeds | {_given(name): expected[name] for name in tolerances})
    for name, array in expected.items():
        assert_close(actual[name], array, tolerances.get(name, output_tolerance), name)
