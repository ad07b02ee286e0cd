"""Python's operators on values, against NumPy."""

import numpy as np
import pytest
from building import run_checked

import sard

INTS = np.arange(-12, 12).reshape(2, 3, 4)
FLOATS = (INTS * 0.75).astype(np.float32)
FORMULAS = [
    "x // 5",
    "x // -5",
    "7 // (abs(x) + 1)",
    "x % 5",
    "x % -5",
    "(x < 3) & (x >= -3) | (x == 9)",
    "(3 > x) ^ ~(x != 0) ^ (x <= -6)",
    "+x.T",
    "x[1]",
    "x[-1, 1:, ::2]",
    "x[..., ::-1]",
    "x[:, None, :-1, ..., 2]",
    "x[:, 2:0:-1]",
    "x[:, [2, 0]]",
    "x[..., -9::-1]",
    "x[..., -4:-9:-2]",
    "x[: 2**70, []]",
    "sum(x)",
]


@pytest.mark.parametrize("opset", [11, 21])
@pytest.mark.parametrize("data", [INTS, FLOATS], ids=["ints", "floats"])
@pytest.mark.parametrize("formula", FORMULAS)
def test_a_formula_means_what_it_does_in_numpy(formula, data, opset):
    b = sard.Builder(opset)
    y = b.output(eval(formula, {"x": b.input("x", data.dtype, data.shape)}), "y")
    expected = eval(formula, {"x": data})
    assert (y.dtype, y.shape) == (expected.dtype, expected.shape)
    np.testing.assert_array_equal(run_checked(b.model(), x=data)[0], expected)
    np.testing.assert_array_equal(sard.Session(b.model()).run({"x": data})["y"], expected)


def test_a_bound_may_be_a_value():
    b = sard.Builder()
    length = b.onnx.Shape(b.input("x", "float32", ["n", 3]))[0]
    table = b.constant(np.arange(9.0))
    b.output(table[:length], "y")
    assert run_checked(b.model(), x=np.zeros((2, 3), np.float32))[0].tolist() == [0, 1]


def test_a_backward_slice_that_starts_before_its_axis_is_empty():
    b = sard.Builder()
    x = b.input("x", "int64", ["n"])
    b.output(x[-3::-2], "fixed")
    b.output(x[b.input("start", "int64", []) : 0 : -1], "fed")
    session = sard.Session(b.model())
    for data in map(np.arange, range(7)):
        result = session.run({"x": data, "start": -4})
        assert result["fixed"].tolist() == data[-3::-2].tolist()
        assert result["fed"].tolist() == data[-4:0:-1].tolist()


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("bool(x > 0)", "not true or false until the model runs"),
        ("x[0, 3]", "3 is out of range for axis 1"),
        ("x[0, 0, 0]", "cannot take the indices"),
        ("x[[0], [1]]", "only one index may be an array"),
        ("x[1.5:]", "cannot have the bound 1.5"),
        ("x[x > 0]", "cannot be bool"),
        ("list(x)", "no fixed length"),
    ],
)
def test_a_mistake_names_its_line(formula, message):
    x = sard.Builder().input("x", "float32", ["n", 3])
    with pytest.raises(sard.Error, match=f"^<string>:1: .*{message}"):
        eval(formula, {"x": x})


def test_nothing_recurses_on_the_depth_of_a_graph():
    b = sard.Builder()
    y = b.input("x", "float32", [1])
    w = b.parameter("w", [1.0])
    depth = 100_000
    for _ in range(depth):
        y = y + w
    b.output(y, "y")
    model = sard.load(b.model().to_bytes())
    outer = sard.Builder()
    outer.output(outer.call(model, {"x": outer.input("x", "float32", [1])}), "y_again")
    results = sard.Session(sard.grad(outer.model(), "y_again")).run(
        {"x": [0.0], "Gradient___y_again": [1.0]}
    )
    assert results["y_again"] == results["Gradient___w"] == depth
