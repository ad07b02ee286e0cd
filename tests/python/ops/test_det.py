import numpy as np
import pytest
from oracles import assert_close, assert_finite_differences, assert_gradients, one_node

import sard


@pytest.mark.parametrize("shape", [(1, 1), (2, 3, 3), (2, 1, 20, 20), (2, 0, 0), (0, 2, 2)])
def test_matches_numpy(shape):
    feeds = {"x": np.random.default_rng(0).standard_normal(shape)}
    y = sard.Session(one_node("Det", feeds, symbolic=[0])).run(feeds)["y"]
    assert_close(y, np.array(np.linalg.det(feeds["x"])), 1e-12)


@pytest.mark.parametrize(("side", "rank"), [(1, 1), (1, 0), (4, 4), (4, 3), (3, 1)])
def test_gradient_of_regular_and_singular_matrices(side, rank):
    x = np.random.default_rng(0).standard_normal((2, side, side))
    x[:, :, rank:] = 0
    assert_gradients(lambda inputs: one_node("Det", inputs, symbolic=[0]), {"x": x})


def test_second_derivative():
    feeds = {"x": np.random.default_rng(1).standard_normal((3, 3))}
    first = sard.grad(one_node("Det", feeds), "y", ["x"]).to_onnx()
    first.graph.node[-1].output[0] = first.graph.output[-1].name = "cofactors"
    assert_finite_differences(first, feeds, "cofactors")


def test_a_matrix_that_is_not_square_is_refused():
    feeds = {"x": np.zeros((2, 3))}
    with pytest.raises(sard.Error, match="square matrices"):
        sard.Session(one_node("Det", feeds)).run(feeds)
