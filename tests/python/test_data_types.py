"""Every data type, dense and sparse, from NumPy into a model and back."""

import numpy as np
import pytest
from oracles import assert_close, assert_matches_onnxruntime, make_model, one_node, run_onnxruntime

import onnx
import sard
from onnx import TensorProto, helper, numpy_helper

CODES = [code for code in TensorProto.DataType.values() if code != TensorProto.UNDEFINED]
every_type = pytest.mark.parametrize("code", CODES, ids=TensorProto.DataType.Name)
NEWEST = onnx.defs.onnx_opset_version()


def sample(code, shape=(3, 5)):
    """An odd count, so that the last byte of a packed type is part empty."""
    numbers = np.random.default_rng(code).integers(-6, 7, shape)
    if code == TensorProto.STRING:
        words = ["\0é" * abs(n) for n in numbers.flat]
        return np.array(words, object).reshape(shape)
    return numbers.astype(helper.tensor_dtype_to_np_dtype(code))


def assert_identical(actual, expected):
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    if expected.dtype == object:
        assert actual.tolist() == expected.tolist()
    else:
        np.testing.assert_array_equal(actual.astype(complex), expected.astype(complex))


def holding(*, dense=(), sparse=()):
    model = make_model([], {}, outputs=["w"], opset=NEWEST)
    model.graph.initializer.extend(dense)
    model.graph.sparse_initializer.extend(sparse)
    return model


def sparse_tensor(values, indices, shape):
    parts = numpy_helper.from_array(values, "w"), numpy_helper.from_array(np.array(indices))
    return helper.make_sparse_tensor(*parts, shape)


@every_type
@pytest.mark.parametrize("shape", [(3, 5), (), (0, 2)])
def test_built_constants_are_what_onnx_reads(code, shape):
    array, b = sample(code, shape), sard.Builder(NEWEST)
    b.output(b.constant("w", array))
    b.output(b.op("Constant", value=array))
    model = b.model()
    graph = model.to_onnx().graph
    for tensor in graph.initializer[0], graph.node[0].attribute[0].t:
        assert tensor.data_type == code
        assert_identical(numpy_helper.to_array(tensor), array)
    assert_identical(model.constant("w"), array)
    assert_identical(sard.load(model.to_bytes()).constant(graph.node[0].output[0]), array)
    assert model.initializers == [sard.ValueInfo("w", array.dtype, shape)]


@every_type
def test_what_onnx_writes_is_read_and_kept(code):
    array = sample(code)
    typed = helper.make_tensor("w", code, array.shape, array.ravel())
    for tensor in typed, numpy_helper.from_array(array, "w"):
        proto = holding(dense=[tensor])
        assert_identical(sard.load(proto).constant("w"), numpy_helper.to_array(tensor))
        assert_identical(sard.Session(proto).run()["w"], numpy_helper.to_array(tensor))
        assert sard.load(proto).to_onnx() == proto


@pytest.mark.parametrize(
    "data", [["a", "ü"], np.array(["a", "ü"]), [b"a", "ü".encode()], np.array(["a", "ü"], "T")]
)
def test_strings_in_any_spelling(data):
    b = sard.Builder()
    b.output(b.constant("w", data))
    assert b.model().to_onnx().graph.initializer[0].string_data == [b"a", "ü".encode()]


def test_strings_that_are_not_text_survive():
    proto = holding(dense=[helper.make_tensor("w", TensorProto.STRING, [1], [b"\xff"])])
    b = sard.Builder()
    b.output(b.constant("w", sard.load(proto).constant("w")))
    assert b.model().to_onnx().graph.initializer[0].string_data == [b"\xff"]


def test_a_half_precision_overflow_is_infinite():
    b = sard.Builder()
    x = b.input("x", "float16", [2])
    b.output(b.onnx.IsInf(b.output(x * x, "square")), "overflows")
    result = sard.Session(b.model()).run({"x": [1, 300]})
    assert result["overflows"].tolist() == np.isinf(result["square"]).tolist() == [False, True]


def test_mistakes_are_named():
    with pytest.raises(sard.Error, match="'w' must hold numbers, or else only strings"):
        sard.Builder().constant("w", ["a", 1])
    with pytest.raises(sard.Error, match="'y' is not a constant"):
        sard.load(one_node("Neg", {"x": np.ones(1)})).constant("y")
    short = TensorProto(name="w", data_type=TensorProto.STRING, dims=[2], string_data=[b"a"])
    with pytest.raises(sard.Error, match=r"tensor 'w'.*needs 2 strings, but it has 1"):
        sard.load(holding(dense=[short]))


@every_type
@pytest.mark.parametrize("indices", [[1, 2, 5], [[0, 1], [0, 2], [1, 2]]], ids=["flat", "rows"])
def test_sparse_initializers_read_dense_and_save_sparse(code, indices):
    values = sample(code, (3,))
    expected = np.full(6, "", object) if values.dtype == object else np.zeros(6, values.dtype)
    expected[[1, 2, 5]] = values
    proto = holding(sparse=[sparse_tensor(values, indices, [2, 3])])
    assert_identical(sard.load(proto).constant("w"), expected.reshape(2, 3))
    assert sard.load(proto).to_onnx() == proto


def sparse_layer():
    feeds = {"x": np.float32([[1, 2], [3, 4]])}
    proto = make_model([helper.make_node("MatMul", ["x", "w"], ["y"])], feeds)
    proto.graph.sparse_initializer.append(sparse_tensor(np.float32([5, 7]), [1, 5], [2, 3]))
    return proto, feeds


def test_a_session_runs_a_sparse_initializer():
    assert_matches_onnxruntime(*sparse_layer())


def test_building_a_sparse_initializer():
    expected, feeds = sparse_layer()
    b = sard.Builder()
    w = b.constant("w", sard.SparseTensor([5.0, 7.0], [[0, 1], [1, 2]], [2, 3]))
    b.output(b.input("x", "float32", [2, 2]) @ w, "y")
    built = b.model().to_onnx()
    onnx.checker.check_model(built)
    assert (len(built.graph.sparse_initializer), len(built.graph.initializer)) == (1, 0)
    assert_close(run_onnxruntime(built, feeds)["y"], run_onnxruntime(expected, feeds)["y"], 0)
    with pytest.raises(sard.Error, match=r"'bad'.*outside the shape"):
        b.constant("bad", sard.SparseTensor([1.0], [9], [3]))
    with pytest.raises(sard.Error, match="must be a constant"):
        b.parameter("p", sard.SparseTensor([1.0], [0], [3]))


@pytest.mark.parametrize(
    ("attribute", "expected"),
    [
        ({"value_string": "é"}, "é"),
        ({"value_strings": ["a", ""]}, ["a", ""]),
        ({"sparse_value": sparse_tensor(np.int32([4]), [1], [3])}, [0, 4, 0]),
    ],
)
def test_a_constant_node_in_any_spelling(attribute, expected):
    assert sard.load(one_node("Constant", {}, **attribute)).constant("y").tolist() == expected


def test_a_sparse_weight_keeps_its_mark_and_is_dense_once_trained():
    proto, feeds = sparse_layer()
    frozen = sard.load(proto)
    frozen.set_parameters(remove="w")
    assert frozen.to_onnx().graph.sparse_initializer
    assert not sard.load(frozen.to_bytes()).parameters

    trainer = sard.Trainer(proto, sard.MeanSquaredError("y", "t"), sard.SGD(lr=0.1))
    trainer.step({**feeds, "t": np.ones((2, 3), np.float32)})
    graph = trainer.model().to_onnx().graph
    assert not graph.sparse_initializer
    assert_close(numpy_helper.to_array(graph.initializer[0]), trainer.weights()["w"], 0)


@pytest.mark.parametrize(
    ("indices", "message"),
    [
        ([0, 6], r"value 1 is outside the shape \[2, 3\]"),
        ([-1, 0], "value 0 is outside"),
        ([[0, 3], [1, 1]], "value 0 is outside"),
        ([2, 2], "must ascend"),
        ([1], r"must be int64 \[2\] or \[2, 2\], but are int64 \[1\]"),
        ([0.0, 1.0], "but are float64"),
    ],
)
def test_bad_sparse_indices_are_named(indices, message):
    with pytest.raises(sard.Error, match=f"sparse tensor 'w'.*{message}"):
        sard.load(holding(sparse=[sparse_tensor(np.ones(2), indices, [2, 3])]))
