"""MatMul and Gemm."""

import numpy as np
import pytest
from oracles import assert_close, assert_gradients, assert_matches_onnxruntime, one_node

import sard

SHAPES = [
    ((3,), (3,)),
    ((3,), (2, 3, 2)),
    ((2, 2, 3), (3,)),
    ((2, 3), (3, 4)),
    ((2, 2, 3), (3, 2)),
    ((2, 3), (2, 3, 2)),
    ((2, 1, 2, 3), (2, 3, 1)),
]


def draw(shapes, dtype=np.float64):
    rng = np.random.default_rng(0)
    named = zip("abc", shapes, strict=False)
    return {name: np.asarray(4 * rng.standard_normal(shape), dtype) for name, shape in named}


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int64])
def test_matmul_is_numpy_s(dtype):
    for shapes in [*SHAPES, ((0, 3), (3, 2)), ((2, 0), (0, 3)), ((3, 37, 70), (70, 45))]:
        feeds = draw(shapes, dtype)
        expected, a = np.asarray(feeds["a"] @ feeds["b"]), {"a": feeds["a"]}
        assert_close(sard.Session(one_node("MatMul", feeds)).run(feeds)["y"], expected)
        with_weight = one_node("MatMul", a, {"b": feeds["b"]}, symbolic=[0])
        assert_close(sard.Session(with_weight).run(a)["y"], expected)


@pytest.mark.parametrize("symbolic", [(), (0, 1)])
@pytest.mark.parametrize("shapes", SHAPES)
def test_matmul_gradient(shapes, symbolic):
    assert_gradients(lambda inputs: one_node("MatMul", inputs, symbolic=symbolic), draw(shapes))


@pytest.mark.parametrize(("turn_a", "turn_b"), [(0, 0), (0, 1), (1, 0), (1, 1)])
@pytest.mark.parametrize("bias", [[], [(4,)], [(2, 1)]])
def test_gemm(turn_a, turn_b, bias):
    def build(inputs):
        return one_node("Gemm", inputs, transA=turn_a, transB=turn_b, alpha=0.5, beta=-2.0)

    shapes = [(3, 2) if turn_a else (2, 3), (4, 3) if turn_b else (3, 4), *bias]
    feeds = draw(shapes, np.float32)
    assert_matches_onnxruntime(build(feeds), feeds)
    assert_gradients(build, draw(shapes))


def test_gemm_scales_integers_by_a_fraction():
    feeds = draw([(2, 3), (3, 4), (4,)], np.int32)
    expected = (0.5 * (feeds["a"] @ feeds["b"]) + 1.5 * feeds["c"]).astype(np.int32)
    model = one_node("Gemm", feeds, alpha=0.5, beta=1.5)
    assert_close(sard.Session(model).run(feeds)["y"], expected)


@pytest.mark.parametrize(
    ("op_type", "shapes", "message"),
    [
        ("MatMul", [(2, 3), (4, 2)], "inner sizes, 3 and 4, differ"),
        ("MatMul", [(2, 2, 3), (3, 3, 2)], "do not broadcast"),
        ("MatMul", [(), (3,)], "scalar"),
        ("Gemm", [(2, 3), (4, 2)], "inner sizes, 3 and 4, differ"),
        ("Gemm", [(2, 2, 3), (3, 2)], "rank 2"),
        ("Gemm", [(1, 3), (3, 2), (5, 2)], r"\[5, 2\] does not broadcast to \[1, 2\]"),
    ],
)
def test_factors_that_do_not_fit_are_refused(op_type, shapes, message):
    feeds = draw(shapes, np.float32)
    with pytest.raises(sard.Error, match=f"{op_type} node.*{message}"):
        sard.Session(one_node(op_type, feeds, symbolic=[0, 1])).run(feeds)
