"""ONNX's node cases in other opsets: each is valid and gives the stored outputs, or is refused."""

import re

import numpy as np
import pytest
from onnx_cases import node_cases
from oracles import run_onnxruntime
from test_backend import EXCEPTIONS, LARGEST_SETTING, Runner, as_array

import onnx
import sard
from onnx import numpy_helper

NEWEST = onnx.defs.onnx_opset_version()
REFUSAL = r"\d+ nodes? cannot be converted to opset \d+:\n  \w+: .+ \('.*'.*\)"
# ONNX's checker fails on MeanVarianceNormalization's default axes, and on Pad's int32 ones.
UNCHECKABLE = {"test_mvn", "test_negative_pad_axes"}


def with_constant_settings(case):
    """The cases feed axes and sizes that real models hold as constants, and old opsets must."""
    model = onnx.ModelProto()
    model.CopyFrom(case.model)
    model.graph.ClearField("input")
    feeds = {}
    inputs = zip(case.model.graph.input, map(as_array, case.data_sets[0][0]), strict=True)
    for position, (value, data) in enumerate(inputs):
        if position and value.type.HasField("tensor_type") and data.size <= LARGEST_SETTING:
            model.graph.initializer.append(numpy_helper.from_array(np.asarray(data), value.name))
        else:
            model.graph.input.append(value)
            feeds[value.name] = np.asarray(data) if np.isscalar(data) else data
    return model, feeds


def assert_stored_outputs(case, results):
    expected = [as_array(data) for data in case.data_sets[0][1]]
    Runner.assert_similar_outputs(expected, list(results.values()), case.rtol, case.atol)


def passes_onnxruntime(case, model, feeds):
    """None if it has no kernel for a node."""
    try:
        assert_stored_outputs(case, run_onnxruntime(model, feeds))
    except Exception as error:
        return None if "NOT_IMPLEMENTED" in str(error) else False
    return True


def converts(case, opset, *, asks_onnxruntime):
    model, feeds = with_constant_settings(case)
    try:
        converted = sard.convert(model, opset)
    except sard.Error as error:
        assert re.match(REFUSAL, str(error))
        return False
    assert converted.opsets[""] == opset
    onnx.checker.check_model(converted.to_onnx(), full_check=case.name not in UNCHECKABLE)
    assert_stored_outputs(case, sard.Session(converted.to_bytes(), threads=1).run(feeds))
    # An old opset's kernels may lack a type, and some of ONNX Runtime's miss the stored outputs.
    if asks_onnxruntime and passes_onnxruntime(case, converted, feeds) is False:
        assert not passes_onnxruntime(case, model, feeds), "ONNX Runtime disagrees"
    return True


@pytest.mark.parametrize(
    ("opset", "step", "least"),
    [(NEWEST, 3, 730), (13, 1, 1800), (11, 1, 1740), (9, 3, 360), (7, 3, 270)],
)
def test_node_cases(opset, step, least):
    cases = [c for c in node_cases() if not any(re.match(p, c.name + "_cpu") for p in EXCEPTIONS)]
    count, failures = 0, []
    for position, case in enumerate(cases[::step]):
        try:
            count += converts(case, opset, asks_onnxruntime=opset < NEWEST and position % 4 == 0)
        except Exception as error:
            failures.append(f"{case.name}: {error}")
    assert not failures, "\n".join(failures)
    assert count >= least
