import numpy as np
import pytest
from oracles import (
    assert_close,
    assert_finite_differences,
    assert_gradients,
    assert_matches_onnxruntime,
    one_node,
)

import sard
from onnx import TensorProto

SMOOTH = ["Neg", "Abs", "Relu", "Exp", "Tanh", "Sigmoid", "Softplus", "Erf", "Sin", "Cos", "Gelu"]
OF_POSITIVES = ["Sqrt", "Reciprocal", "Log"]
FLAT = ["Floor", "Ceil", "Round", "Sign"]
ARITHMETIC = ["Add", "Sub", "Mul", "Div", "Pow", "Min", "Max", "Sum", "Mean"]
COMPARISONS = ["Equal", "Less", "LessOrEqual", "Greater", "GreaterOrEqual"]
BROADCASTS = [
    ((2, 3), (2, 3)),
    ((2, 3), ()),
    ((3,), (2, 2, 3)),
    ((2, 1, 3), (4, 1)),
    ((1, 3), (2, 3)),
]


def draw(shape, *, positive=False, seed=0):
    values = np.asarray(np.random.default_rng(seed).standard_normal(shape))
    return np.asarray(np.abs(values) + 0.5) if positive else values


def operands(op_type, shapes):
    a, b = shapes
    return {
        "a": draw(a, positive=op_type == "Pow"),
        "b": draw(b, positive=op_type == "Div", seed=1),
    }


@pytest.mark.parametrize("op_type", SMOOTH + OF_POSITIVES + FLAT)
def test_function_and_its_gradient(op_type):
    feeds = {"x": (3 * draw((7, 45), positive=op_type in OF_POSITIVES)).astype(np.float32)}
    assert_matches_onnxruntime(one_node(op_type, feeds, symbolic=[0]), feeds)
    small = {"x": draw((2, 3), positive=op_type in OF_POSITIVES)}
    assert_gradients(lambda inputs: one_node(op_type, inputs), small)


@pytest.mark.parametrize(
    "op_type", ["Neg", "Abs", "Relu", "Exp", "Tanh", "Erf", "Sqrt", "IsNaN", "Round"]
)
def test_special_values(op_type):
    feeds = {"x": np.float32([np.nan, np.inf, -np.inf, 0, 0.5, 1.5, 2.5, -2.5, 200, -200])}
    assert_matches_onnxruntime(one_node(op_type, feeds), feeds)


def test_gelu_with_tanh():
    feeds = {"x": (3 * draw(50)).astype(np.float32)}
    assert_matches_onnxruntime(one_node("Gelu", feeds, approximate="tanh"), feeds)
    assert_gradients(lambda inputs: one_node("Gelu", inputs, approximate="tanh"), {"x": draw(5)})


@pytest.mark.parametrize("op_type", ARITHMETIC + COMPARISONS)
def test_broadcasting(op_type):
    for shapes in [*BROADCASTS, ((0, 3), (1, 3)), ((33, 1, 70), (5, 70))]:
        feeds = {
            k: np.asarray(a.round(1), np.float32) for k, a in operands(op_type, shapes).items()
        }
        assert_matches_onnxruntime(one_node(op_type, feeds, symbolic=[0]), feeds)


@pytest.mark.parametrize("symbolic", [(), (0, 1)])
@pytest.mark.parametrize("op_type", ARITHMETIC)
def test_gradients_undo_broadcasting(op_type, symbolic):
    for shapes in BROADCASTS[1:]:
        feeds = operands(op_type, shapes)
        assert_gradients(lambda inputs: one_node(op_type, inputs, symbolic=symbolic), feeds)


@pytest.mark.parametrize("op_type", ["Add", "Sub", "Mul", "Div", "Min", "Max", *COMPARISONS])
@pytest.mark.parametrize("dtype", [np.int32, np.int64])
def test_integers_stay_exact(op_type, dtype):
    large = np.iinfo(dtype).max // 8
    feeds = {"a": dtype([[7], [-7], [large], [1 - large]]), "b": dtype([2, -2, 7, -1])}
    assert_matches_onnxruntime(one_node(op_type, feeds), feeds)
    folded = one_node(op_type, {}, feeds)
    assert_matches_onnxruntime(folded, {})


def test_integer_division_never_traps():
    feeds = {"a": np.int64([5, -(2**63)]), "b": np.int64([0, -1])}
    assert sard.Session(one_node("Div", feeds)).run(feeds)["y"].tolist() == [0, -(2**63)]


@pytest.mark.parametrize("op_type", ["And", "Or", "Xor"])
def test_logic(op_type):
    feeds = {"a": np.array([[True], [False]]), "b": np.array([True, False])}
    assert_matches_onnxruntime(one_node(op_type, feeds), feeds)


def test_where():
    feeds = {"c": np.array([[True], [False]]), "a": draw(3), "b": draw((2, 1), seed=1)}
    assert_matches_onnxruntime(one_node("Where", feeds), feeds)
    assert_gradients(lambda inputs: one_node("Where", inputs), feeds)


def test_clip():
    feeds = {"x": draw((4, 5)), "low": np.array(-0.5), "high": np.array(0.4)}
    assert_matches_onnxruntime(one_node("Clip", feeds), feeds)
    assert_gradients(lambda inputs: one_node("Clip", inputs), feeds)
    x = {"x": feeds["x"].astype(np.float32)}
    assert_matches_onnxruntime(one_node("Clip", x, opset=9, max=0.3), x)


@pytest.mark.parametrize("source", ["float16", "float32", "float64", "int8", "int64", "bool"])
def test_casts(source):
    feeds = {"x": np.array([0, 1, 2.75, -3.5, 100.1]).astype(source)}
    for to in ["FLOAT16", "FLOAT", "DOUBLE", "INT8", "INT32", "INT64", "BOOL"]:
        assert_matches_onnxruntime(one_node("Cast", feeds, to=getattr(TensorProto, to)), feeds, 0)


def test_float16_rounds_as_numpy_does():
    halves = np.arange(0x7C00, dtype=np.uint16).view(np.float16).astype(np.float64)
    midpoints = (halves + np.append(halves[1:], 65536)) / 2
    feeds = {"x": np.concatenate([halves, midpoints, np.nextafter(midpoints, 0), -midpoints])}
    actual = sard.Session(one_node("Cast", feeds, to=TensorProto.FLOAT16)).run(feeds)["y"]
    with np.errstate(over="ignore"):
        assert_close(actual, feeds["x"].astype(np.float16), 0)


@pytest.mark.parametrize(
    ("b", "message"),
    [
        (np.zeros(4, np.float32), r"Add node.*\[2, 3\] and \[4\] do not broadcast"),
        (np.zeros(3, np.int32), r"Add node.*one type, but are float32 and int32"),
    ],
)
def test_operands_that_do_not_fit_are_refused(b, message):
    feeds = {"a": np.zeros((2, 3), np.float32), "b": b}
    with pytest.raises(sard.Error, match=message):
        sard.Session(one_node("Add", feeds, symbolic=[0, 1])).run(feeds)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("bounds", [(np.nan, 1), (0, np.nan)])
def test_a_nan_bound_of_clip_gives_nan_as_min_and_max_do(dtype, bounds):
    x, given = (
        {"x": dtype([-2, 0.5, 2])},
        {"low": np.array(bounds[0], dtype), "high": np.array(bounds[1], dtype)},
    )
    assert np.isnan(sard.Session(one_node("Clip", x, given)).run(x)["y"]).all()
    assert np.isnan(sard.Session(one_node("Clip", x | given)).run(x | given)["y"]).all()


@pytest.mark.parametrize(("op_type", "function"), [("Expm1", np.expm1), ("Log1p", np.log1p)])
def test_functions_that_are_precise_near_zero(op_type, function):
    feeds = {"x": np.array([1e-20, -1e-10, -0.5, 3])}
    model = one_node(op_type, feeds, opset=29)
    np.testing.assert_allclose(sard.Session(model).run(feeds)["y"], function(feeds["x"]), 1e-14)
    assert_finite_differences(model, feeds)


def test_gradients_undo_broadcasting_at_a_high_rank():
    rng = np.random.default_rng(0)
    feeds = {"a": rng.standard_normal((2, *[1] * 9, 1)), "b": rng.standard_normal((*[1] * 10, 3))}
    assert_gradients(lambda inputs: one_node("Mul", inputs, symbolic=[0, 5, 10]), feeds)
