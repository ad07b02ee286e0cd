"""Files in which PopART breaks ONNX's rules become valid by conversion alone."""

import numpy as np
import onnxruntime
import pytest

import onnx
import sard

HEADER = '<ir_version: 4, opset_import: ["": 10, "ai.graphcore": 1]>'
X = np.float32([[1, 5], [4, 3]])
FEEDS = {"x": X, "u": np.uint32([1, 1]), "l": np.int32([1, 1]), "c": np.array(True)}
INPUTS = "g (float[2, 2] x, uint32[2] u, int32[2] l, bool c) => (y)"
BRANCHES = "then_branch = t (x) => (a) { a = Neg(x) }, else_branch = e (x) => (b) { b = Abs(x) }"
BODY = (
    "body = t (int64 i, bool d, float[2, 2] p, x) => (bool e, a) { e = Identity(d) a = Add(p, x) }"
)
CASES = {
    "y = ai.graphcore.Scale <scale = 2.0, __debug_info_id = 3> (x)": 2 * X,
    "y = Gather(x, u)": X[[1, 1]],
    "s = Constant <value = int32[1] {4}> () y = Reshape(x, s)": X.ravel(),
    "a = ArgMax <axis = 1, keepdims = 0> (x) y = Equal(a, l)": np.array([True, False]),
    "a = ArgMax <axis = 1, keepdims = 0> (x) y = Add(l, a)": np.int32([2, 1]),
    f"y = If(c) <{BRANCHES}>": -X,
    f"n = Constant <value = int32 {{3}}> () y = Loop(n, c, x) <{BODY}>": 4 * X,
}


@pytest.mark.parametrize("nodes", CASES)
def test_a_converted_file_runs_in_onnx_runtime(nodes):
    file = onnx.parser.parse_model(f"{HEADER} {INPUTS} {{ {nodes} }}").SerializeToString()
    converted = sard.convert(file, expand_extensions=True).to_bytes()
    (y,) = onnxruntime.InferenceSession(converted).run(None, FEEDS)
    np.testing.assert_array_equal(y, CASES[nodes], strict=True)
