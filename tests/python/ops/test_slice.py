import itertools

import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, make_model, one_node

import sard
from onnx import helper

LARGEST = 2**63 - 1


def random_slice(rng):
    x = rng.standard_normal(rng.integers(2, 6, rng.integers(1, 4)))
    count = rng.integers(1, x.ndim + 1)
    steps = rng.choice([1, 1, 2, -1, -3], count)
    return {"x": x}, {
        "starts": np.where(steps > 0, 1, -1) * rng.choice([-9, 0, 1, 1], count),
        "ends": np.where(steps > 0, 1, -1) * rng.choice([-1, 3, 4, LARGEST], count),
        "axes": rng.permutation(x.ndim)[:count] - rng.integers(0, 2, count) * x.ndim,
        "steps": steps,
    }


@pytest.mark.parametrize("seed", range(20))
def test_random_slices_match_onnxruntime(seed):
    feeds, bounds = random_slice(np.random.default_rng(seed))
    assert_matches_onnxruntime(one_node("Slice", feeds, bounds, symbolic=[0, 1]), feeds)
    assert_matches_onnxruntime(one_node("Slice", feeds | bounds), feeds | bounds)
    old = {name: bounds[name].tolist() for name in ("starts", "ends", "axes")}
    assert_matches_onnxruntime(one_node("Slice", feeds, opset=9, **old), feeds)


@pytest.mark.parametrize("step", [1, 2, -1, -2, LARGEST, -LARGEST - 1])
def test_bounds_clamp_as_in_numpy_for_any_size(step):
    bounds = [-LARGEST - 1, -3, -1, 0, 1, 3, LARGEST]
    for start, end in itertools.product(bounds, bounds):
        constants = {"starts": [start], "ends": [end], "axes": [0], "steps": [step]}
        nodes = [
            helper.make_node("Slice", ["x", *constants], ["y"]),
            helper.make_node("Shape", ["y"], ["shape"]),
        ]
        model = make_model(nodes, {"x": np.arange(1)}, constants, ["y", "shape"], symbolic=[0])
        session = sard.Session(model, threads=1)
        for size in (0, 1, 2, 5):
            # Unlike NumPy, ONNX moves a start that lies before the first element onto it.
            expected = list(range(size))[max(start, -size) : end : step]
            results = session.run({"x": np.arange(size)})
            assert results["y"].tolist() == expected
            assert results["shape"] == len(expected)


@pytest.mark.parametrize("seed", range(12))
def test_gradient(seed):
    feeds, bounds = random_slice(np.random.default_rng(seed))
    assert_gradients(lambda x: one_node("Slice", x, bounds, symbolic=[0, 1][: seed % 3]), feeds)


def test_a_bound_may_be_another_inputs_size():
    nodes = [
        helper.make_node("Shape", ["ids"], ["length"]),
        helper.make_node("Slice", ["x", "zero", "length"], ["y"]),
    ]
    feeds = {"x": np.random.default_rng(0).standard_normal(6), "ids": np.arange(4)}
    assert_gradients(lambda x: make_model(nodes, x, {"zero": [0]}, symbolic=[0]), feeds)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"steps": [0]}, "a step is zero"),
        ({"axes": [2]}, "axis 2 is out of range"),
        ({"ends": [1, 1]}, "differ in length"),
    ],
)
def test_bad_bounds_are_refused(change, message):
    bounds = {"starts": [0], "ends": [1], "axes": [0], "steps": [1]} | change
    feeds = {"x": np.zeros((2, 2))} | {name: np.array(v) for name, v in bounds.items()}
    with pytest.raises(sard.Error, match=message):
        sard.Session(one_node("Slice", feeds)).run(feeds)
