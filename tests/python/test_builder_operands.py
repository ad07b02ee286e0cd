"""The types that the builder gives to Python's numbers, and to outputs that are collections."""

import numpy as np
import pytest
from oracles import run_onnxruntime

import onnx
import sard


@pytest.mark.parametrize(
    ("op_type", "operands", "expected"),
    [
        ("Gather", lambda x: [x, 0], lambda x: x[0]),
        ("Gather", lambda x: [x, [1, 0]], lambda x: x[[1, 0]]),
        ("Add", lambda x: [x, [1, 2, 3]], lambda x: x + np.arange(1, 4)),
        ("Trilu", lambda x: [x, 1], lambda x: np.triu(x, 1)),
        ("Where", lambda x: [x > 2, 0, 0.5], lambda x: np.where(x > 2, 0, 0.5).astype("f4")),
        ("ScatterND", lambda x: [x, [[0, 0]], [7]], lambda x: np.where(x == 0, 7, x)),
    ],
)
def test_plain_numbers_follow_the_schema(op_type, operands, expected):
    b, x = sard.Builder(), np.arange(6.0).reshape(2, 3)
    b.output(b.op(op_type, operands(b.input("x", "float64", [2, 3]))), "y")
    np.testing.assert_array_equal(
        run_onnxruntime(b.model(), {"x": x})["y"], expected(x), strict=True
    )


@pytest.mark.parametrize(("kind", "labels"), [("strings", ["a", "b"]), ("int64s", [4, 7])])
def test_a_sequence_of_maps_as_a_named_output(kind, labels):
    b = sard.Builder()
    x = b.input("x", "float32", ["n", 2])
    b.output(b.op("ZipMap", [x], domain="ai.onnx.ml", **{f"classlabels_{kind}": labels}), "scores")
    onnx.checker.check_model(b.model().to_bytes(), full_check=True)
    found = run_onnxruntime(b.model(), {"x": np.array([[1, 2]], np.float32)})
    assert found == {"scores": [dict(zip(labels, [1, 2], strict=True))]}


@pytest.mark.parametrize("opset", [13, 21])
def test_a_sequence_as_a_named_output(opset):
    b = sard.Builder(opset=opset)
    b.output(b.op("SequenceConstruct", [b.input("x", "int32", [2])]), "items")
    onnx.checker.check_model(b.model().to_bytes(), full_check=True)
    (output,) = b.model().to_onnx().graph.output
    assert output.name == "items"
    assert output.type.sequence_type.elem_type.tensor_type.elem_type == onnx.TensorProto.INT32
