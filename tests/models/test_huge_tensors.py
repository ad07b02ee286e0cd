"""Tensors of more than 2^31 elements, whose offsets overflow 32 bits."""

import numpy as np
import pytest
from oracles import one_node

import sard

ROWS, COLUMNS = 3, 2**31 // 3 + 1001


@pytest.fixture(scope="module")
def x():
    """Zeros, but for marks before and beyond element 2^31."""
    x = np.zeros((ROWS, COLUMNS), np.uint8)
    x[0, 5], x[2, -3] = 3, 7
    return x


def run(op_type, x, constants=None, **attributes):
    return sard.Session(one_node(op_type, {"x": x}, constants, **attributes)).run({"x": x})["y"]


def assert_marks(y, shape, marks):
    assert y.shape == shape
    assert np.count_nonzero(y) == len(marks)
    assert {index: y[index] for index in marks} == marks


def test_elementwise(x):
    y = run("Mul", x, {"factors": np.uint8([[2], [1], [3]])})
    assert_marks(y, x.shape, {(0, 5): 6, (2, -3): 21})


def test_cast(x):
    assert_marks(run("Cast", x, to=3), x.shape, {(0, 5): 3, (2, -3): 7})


def test_reduce(x):
    assert run("ReduceMax", x, {"axes": [1]}, keepdims=0).tolist() == [3, 0, 7]
    assert_marks(run("ReduceMax", x, {"axes": [0]}, keepdims=0), (COLUMNS,), {5: 3, -3: 7})


def test_argmax(x):
    assert run("ArgMax", x.ravel()).tolist() == [x.size - 3]


def test_gather(x):
    assert_marks(run("Gather", x, {"rows": [2, 1, 0]}), x.shape, {(2, 5): 3, (0, -3): 7})
    assert run("Gather", x.ravel(), {"indices": [x.size - 3, 5]}).tolist() == [7, 3]


def test_slice(x):
    bounds = {"starts": [-1], "ends": [0], "axes": [0], "steps": [-1]}
    assert_marks(run("Slice", x.ravel(), bounds), (x.size - 1,), {2: 7, -5: 3})


def test_concat(x):
    y = run("Concat", x.ravel(), {"tail": np.uint8([9])}, axis=0)
    assert_marks(y, (x.size + 1,), {5: 3, -4: 7, -1: 9})


def test_transpose(x):
    y = run("Transpose", x.reshape(COLUMNS, ROWS))
    assert_marks(y, x.shape, {(2, 1): 3, (0, -1): 7})
