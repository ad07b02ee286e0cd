import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, make_model, one_node

import sard
from onnx import helper


def random_parts(rng, count):
    """Arrays, some of them empty, and the axis along which they can be joined."""
    shape = rng.integers(1, 4, rng.integers(1, 4))
    axis = int(rng.integers(-len(shape), len(shape)))
    parts = {}
    for i in range(count):
        shape[axis] = rng.integers(i == count - 1, 3)
        parts[f"x{i}"] = rng.standard_normal(shape)
    return parts, axis


def split_model(feeds, count, constants=None, *, opset=21, **attributes):
    outputs = [f"y{i}" for i in range(count)]
    node = helper.make_node("Split", [*feeds, *(constants or {})], outputs, **attributes)
    return make_model([node], feeds, constants, outputs, opset=opset, symbolic=[0])


@pytest.mark.parametrize("seed", range(16))
def test_concat_matches_onnxruntime(seed):
    feeds, axis = random_parts(np.random.default_rng(seed), 1 + seed % 4)
    assert_matches_onnxruntime(one_node("Concat", feeds, axis=axis, symbolic=[0]), feeds)


@pytest.mark.parametrize("symbolic", [[], [0, 1, 2]])
@pytest.mark.parametrize("count", [1, 2, 3, 40])
def test_concat_gradient(count, symbolic):
    feeds, axis = random_parts(np.random.default_rng(count), count)
    assert_gradients(lambda x: one_node("Concat", x, axis=axis, symbolic=symbolic), feeds)


@pytest.mark.parametrize("seed", range(16))
def test_split_matches_onnxruntime(seed):
    parts, axis = random_parts(np.random.default_rng(seed), [1, 2, 3, 40][seed % 4])
    feeds = {"x": np.concatenate(list(parts.values()), axis)}
    lengths = np.array([part.shape[axis] for part in parts.values()])
    models = [
        split_model(feeds, len(parts), opset=11, axis=axis, split=lengths.tolist()),
        split_model(feeds, len(parts), {"lengths": lengths}, opset=13, axis=axis),
    ]
    for model in models:
        assert_matches_onnxruntime(model, feeds)
    feeds["lengths"] = lengths
    assert_matches_onnxruntime(split_model(feeds, len(parts), axis=axis), feeds)


@pytest.mark.parametrize("opset", [7, 13])
def test_equal_parts(opset):
    feeds = {"x": np.arange(12, dtype=np.float32).reshape(6, 2)}
    assert_matches_onnxruntime(split_model(feeds, 3, opset=opset), feeds)


@pytest.mark.parametrize("symbolic", [[], [0]])
def test_split_gradient_with_an_unused_part(symbolic):
    nodes = [
        helper.make_node("Split", ["x"], ["a", "unused", "b"], num_outputs=3),
        helper.make_node("Mul", ["a", "b"], ["y"]),
    ]
    feeds = {"x": np.random.default_rng(0).standard_normal((5, 2))}
    assert_gradients(lambda x: make_model(nodes, x, symbolic=symbolic), feeds)


def test_parts_that_do_not_line_up_are_refused():
    feeds = {"a": np.zeros((2, 3)), "b": np.zeros((3, 3))}
    with pytest.raises(sard.Error, match="input 1 has size 3 along axis 0, not 2"):
        sard.Session(one_node("Concat", feeds, axis=1, symbolic=[0])).run(feeds)


@pytest.mark.parametrize(
    ("lengths", "message"),
    [
        ([2, 2], "do not add up to 5"),
        ([2**63 - 1, 2**63 - 1], "do not add up"),
        ([6, -1], r"shape \[-1\]"),
        ([5], "1 lengths for 2 outputs"),
    ],
)
def test_bad_lengths_are_refused(lengths, message):
    feeds = {"x": np.zeros(5)}
    with pytest.raises(sard.Error, match=message):
        sard.Session(split_model(feeds, 2, {"n": lengths}, opset=13)).run(feeds)


def test_too_many_parts_are_refused():
    feeds = {"x": np.zeros(5)}
    with pytest.raises(sard.Error, match="5 does not split into 4 parts"):
        sard.Session(split_model(feeds, 4, num_outputs=4)).run(feeds)
