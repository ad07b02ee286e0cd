"""b.onnx and b.ml: their arguments, their results and their errors."""

import inspect
import re
import sys

import numpy as np
import pytest
from compiling import output_of
from oracles import run_onnxruntime

import onnx
import sard

X = np.arange(-12, 12, dtype=np.float32).reshape(4, 6)


@pytest.fixture
def b():
    return sard.Builder(21)


@pytest.fixture
def x(b):
    return b.input("x", "float32", X.shape)


def computed(b, *values):
    """What ONNX Runtime gets for the values, once ONNX's checker has passed the model."""
    names = [b.output(value).name for value in values]
    onnx.checker.check_model(b.model().to_onnx(), full_check=True)
    results = run_onnxruntime(b.model(), {"x": X})
    return [results[name] for name in names]


def assert_computes(b, expected):
    for result, array in zip(computed(b, *expected), expected.values(), strict=True):
        np.testing.assert_array_equal(result, array, strict=True)


def test_python_numbers_take_the_type_that_their_input_needs(b, x):
    op, half = b.onnx, X.astype(np.float16)
    assert_computes(
        b,
        {
            op.Gather(x, 1): X[1],
            op.Reshape(x, [3, -1]): X.reshape(3, -1),
            op.Clip("x", None, 6): X.clip(max=6),
            op.Pad(x, [0, 1, 0, 0], 7): np.pad(X, [(0, 0), (1, 0)], constant_values=7),
            op.Where(x > 0, 1, 0.5): np.where(X > 0, 1, 0.5).astype(np.float32),
            op.Mul(op.Cast(x, to="float16"), [2] * 6): half * 2,
            op.Resize(x, scales=[1, 2]): X.repeat(2, axis=1),
            op.Range(0, 1, 0.25): np.arange(0, 1, 0.25, dtype=np.float32),
        },
    )


def test_attributes_take_numpy_values(b, x):
    op = b.onnx
    assert_computes(
        b,
        {
            op.Transpose(x, perm=np.array([1, 0])): X.T,
            op.Cast(x, to=np.int32): X.astype(np.int32),
            op.Cast(x, to=onnx.TensorProto.INT8): X.astype(np.int8),
            op.ConstantOfShape([2], value=[1.5]): np.float32([1.5, 1.5]),
        },
    )


def test_constants_of_strings_and_sparse_tensors(b):
    b.output(b.onnx.Constant(value_string="é"), "one")
    b.output(b.onnx.Constant(value_strings=["a", ""]), "two")
    b.output(b.onnx.Constant(sparse_value=sard.SparseTensor([5.0], [1], [3])), "sparse")
    results = sard.Session(sard.load(b.model().to_bytes())).run({})
    assert [result.tolist() for result in results.values()] == ["é", ["a", ""], [0, 5, 0]]


def test_variadic_inputs_come_one_by_one_or_as_a_list(b, x):
    op = b.onnx
    assert_computes(
        b,
        {
            op.Concat(x, x, axis=0): np.vstack([X, X]),
            op.Concat([x, -x], axis=1): np.hstack([X, -X]),
            op.Concat([[7], op.Shape(x)], axis=0): np.array([7, 4, 6]),
            op.Concat([7, 8], axis=0): np.array([7, 8]),
            op.Max(x, 0, -x): np.abs(X),
        },
    )


@pytest.mark.parametrize(
    ("opset", "keywords", "rows"),
    [
        (21, {"num_outputs": 2}, [2, 2]),
        (21, {"num_outputs": 1}, [4]),
        (21, {"split": [1, 2, 1]}, [1, 2, 1]),
        (13, {"outputs": 4}, [1, 1, 1, 1]),
        (11, {"split": [3, 1]}, [3, 1]),
    ],
)
def test_split_counts_its_parts(opset, keywords, rows):
    b = sard.Builder(opset)
    parts = b.onnx.Split(b.input("x", "float32", X.shape), **keywords)
    assert [part.shape for part in parts] == [(count, 6) for count in rows]
    assert [len(part) for part in computed(b, *parts)] == rows


def test_optional_outputs_come_when_asked_for(b, x):
    scale = [1] * 6
    assert b.onnx.LayerNormalization(x, scale).shape == (4, 6)
    assert [y.shape for y in b.onnx.LayerNormalization(x, scale, outputs=2)] == [(4, 6), (4, 1)]
    assert [y.dtype for y in b.onnx.TopK(x, [2])] == [np.float32, np.int64]
    b.output(b.onnx.BatchNormalization(x, scale, scale, scale, scale, training_mode=1))
    onnx.checker.check_model(b.model().to_onnx(), full_check=True)


def test_bodies_decide_the_outputs(b, x):
    def branch(sign):
        body = b.subgraph()
        body.output(body.onnx.Mul(x, sign))
        return body

    loop = b.subgraph()
    loop.input("turn", "int64", [])
    go_on, total = loop.input("go_on", "bool", []), loop.input("total", "float32", X.shape)
    for value in loop.onnx.Identity(go_on), total + x, -total:
        loop.output(value)
    chosen = b.onnx.If(False, then_branch=branch(1), else_branch=branch(-1))
    final, stacked = b.onnx.Loop(2, True, x, body=loop)
    results = run_onnxruntime(finished(b, chosen, final, stacked), {"x": X})
    for result, array in zip(results.values(), [-X, 3 * X, [-X, -2 * X]], strict=True):
        np.testing.assert_array_equal(result, array)


def finished(b, *values):
    for value in values:
        b.output(value)
    return b.model()


@pytest.mark.parametrize(("opset", "ml_opset"), [(9, 1), (17, 3), (21, 5)])
def test_ml_is_imported_at_the_version_of_its_time(opset, ml_opset):
    b = sard.Builder(opset)
    assert (b.ml.version, b.opset("ai.onnx.ml")) == (ml_opset, 0)
    y = b.ml.Scaler(b.input("x", "float32", X.shape), offset=[1], scale=np.float32([2]))
    assert b.opset("ai.onnx.ml") == ml_opset
    np.testing.assert_array_equal(run_onnxruntime(finished(b, y), {"x": X})[y.name], (X - 1) * 2)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda op, x: op.Conv(x, x, stride=[2]), "Conv: .* 'stride'; nearest: strides"),
        (lambda op, x: op.Concat(x, x), "Concat.*missing .*'axis'"),
        (lambda op, x: op.Relu(x, x), r"Relu\(X\): too many"),
        (lambda op, x: op.Softmax(x, axis="last"), "Softmax.*'axis' must be"),
        (lambda op, x: op.Cast(x, to="float33"), "'float33' is not a data type"),
        (lambda op, x: op.Split(x, outputs=0), "Split: outputs must be a count"),
        (lambda op, x: op.Split(x, num_outputs=2**40), "Split"),
        (lambda op, x: op.Reshape(x, [1.5]), "Reshape.*shape cannot be float"),
        (lambda op, x: op.Add(x, [[1], [2, 3]]), "not an array"),
        (lambda op, x: op.MatMul(x, x), r"MatMul.*\[4, 6\]"),
        (lambda op, x: op.Rellu(x), "no operator 'Rellu'; nearest: Relu"),
        (lambda op, x: op.Attention(x, x, x), "starts at opset 23"),
    ],
)
def test_a_mistake_names_its_line(b, x, mistake, words):
    place = re.escape(f"{__file__}:{mistake.__code__.co_firstlineno}: ")
    with pytest.raises(sard.Error, match=f"^{place}.*{words}"):
        mistake(b.onnx, x)
    assert b.onnx.Relu(x).shape == X.shape


def test_the_opset_chooses_the_methods():
    old, new = sard.Builder(11).onnx, sard.Builder(21).onnx
    assert list(inspect.signature(old.ReduceSum).parameters) == ["data", "axes", "keepdims"]
    assert inspect.signature(old.ReduceSum).parameters["axes"].kind.name == "KEYWORD_ONLY"
    assert inspect.signature(new.ReduceSum).parameters["axes"].kind.name == "POSITIONAL_OR_KEYWORD"
    assert "#reducesum-13" in new.ReduceSum.__doc__
    assert "keepdims (default 1)" in new.ReduceSum.__doc__
    assert (hasattr(old, "Gelu"), hasattr(new, "Gelu")) == (False, True)
    assert not hasattr(sard.Builder(20).onnx, "GroupNormalization")
    assert hasattr(new, "GroupNormalization")


def test_the_annotations_name_the_default_opsets():
    for domain in "onnx", "ml":
        annotation = getattr(sard.Builder, domain).fget.__annotations__["return"]
        assert type(getattr(sard.Builder(), domain)).__name__ == annotation


def test_a_class_takes_only_a_builder_of_its_opset(b, x):
    assert sard.opsets.Opset21(b).Relu(x).shape == X.shape
    with pytest.raises(sard.Error, match="Opset13 cannot add to a builder at opset 21"):
        sard.opsets.Opset13(b)


def test_importing_sard_loads_no_opset():
    assert "generated.opset" not in output_of(
        sys.executable, "-c", "import sard, sys; print(*sys.modules)"
    )
