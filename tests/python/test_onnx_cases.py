"""ONNX's own node cases. A case is excused only where sard says clearly what it lacks."""

import re
from collections import Counter

import numpy as np
from onnx.reference import ReferenceEvaluator
from onnx_cases import node_cases
from oracles import run_onnxruntime

import onnx
import sard
from onnx import helper, numpy_helper

FEWEST_PASSING = 1390
NARROW_TYPE = r"(string|float[468]_\w+|u?int[24])\b"
EXCUSES = {
    "missing operator": r"operators? that sard lacks",
    "type": rf"cannot run it on {NARROW_TYPE}",
}


def as_array(data):
    return numpy_helper.to_array(data) if isinstance(data, onnx.TensorProto) else data


def draws_random_numbers(case):
    """The expected output is that of NumPy's generator, which no runtime need share."""
    inputs, _ = case.data_sets[0]
    is_dropout = case.model.graph.node[0].op_type == "Dropout"
    return is_dropout and len(inputs) == 3 and inputs[1] > 0 and inputs[2]


def expected_outputs(case, feeds, stored):
    # This case divides by taps beyond the padding, which ONNX Runtime and PyTorch do not count.
    if case.name == "test_averagepool_3d_dilations_large_count_include_pad_is_1_ceil_mode_is_True":
        return run_onnxruntime(case.model, feeds).values()
    # Spelled out, LogSoftmax rounds 1 + tiny to 1 in any runtime, and misses the stored values.
    if re.match(r"test_logsoftmax_small_log_probability.*_expanded", case.name):
        return ReferenceEvaluator(case.model).run(None, feeds)
    # The stored values' own rounding takes nine tenths of the tolerance, so use the exact ones.
    if case.name == "test_attention_4d_causal_fp16_expanded":
        exact = ReferenceEvaluator(helper.make_node("Attention", list(feeds), ["y"], is_causal=1))
        return [exact.run(None, {k: a.astype(float) for k, a in feeds.items()})[0].astype("f2")]
    return [np.asarray(as_array(output)) for output in stored]


def assert_same(actual, expected, case):
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    if expected.dtype.kind in "biu":
        np.testing.assert_array_equal(actual, expected)
        return
    rtol = max(case.rtol, 2**-6) if expected.dtype.name == "bfloat16" else case.rtol  # as ONNX does
    np.testing.assert_allclose(actual.astype(float), expected.astype(float), rtol, case.atol)


def run_case(case):
    session = sard.Session(case.model, threads=1)
    if any(not value.type.HasField("tensor_type") for value in case.model.graph.input):
        return "sequence or optional"
    if draws_random_numbers(case):
        return "random stream"
    for inputs, outputs in case.data_sets:
        feeds = {v.name: as_array(a) for v, a in zip(case.model.graph.input, inputs, strict=True)}
        results = session.run(feeds).values()
        for actual, expected in zip(results, expected_outputs(case, feeds, outputs), strict=True):
            assert_same(actual, expected, case)
    return "passed"


def outcome_of(case):
    try:
        return run_case(case)
    except (sard.Error, AssertionError) as error:
        excuses = EXCUSES.items() if isinstance(error, sard.Error) else ()
        reasons = (reason for reason, pattern in excuses if re.search(pattern, str(error)))
        return next(reasons, f"FAILED {case.name}: {error}")


def test_node_cases():
    outcomes = Counter(map(outcome_of, node_cases()))
    failures = [outcome for outcome in outcomes if outcome.startswith("FAILED")]
    assert not failures, "\n".join(failures)
    assert outcomes["passed"] >= FEWEST_PASSING, outcomes
