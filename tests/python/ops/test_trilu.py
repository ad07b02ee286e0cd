import numpy as np
import pytest
from oracles import assert_gradients, one_node

import sard


@pytest.mark.parametrize("upper", [0, 1])
@pytest.mark.parametrize("shape", [(3, 5), (2, 4, 2), (0, 3)])
def test_every_diagonal_matches_numpy(shape, upper):
    x = np.random.default_rng(0).standard_normal(shape)
    session = sard.Session(one_node("Trilu", {"x": x, "k": np.array(0)}, upper=upper))
    for k in [-(2**63), *range(-5, 6), 2**63 - 1]:
        expected = (np.triu if upper else np.tril)(x, min(max(k, -9), 9))
        np.testing.assert_array_equal(session.run({"x": x, "k": np.array(k)})["y"], expected)


@pytest.mark.parametrize("diagonal", [{}, {"k": 1}])
def test_gradient(diagonal):
    feeds = {"x": np.random.default_rng(0).standard_normal((2, 3, 4))}
    assert_gradients(lambda x: one_node("Trilu", x, diagonal, upper=0, symbolic=[1]), feeds)


def test_a_vector_is_refused():
    with pytest.raises(sard.Error, match="at least 2 axes"):
        sard.Session(one_node("Trilu", {"x": np.zeros(3)})).run({"x": np.zeros(3)})
