import numpy as np
import pytest
from oracles import assert_close, assert_gradients, one_node

import sard

CASES = [
    ("ij,jk->ik", [(2, 3), (3, 4)]),
    ("bhqd, bhkd -> bhqk", [(2, 2, 3, 2), (2, 2, 4, 2)]),
    ("bhwc,hkc->bhwk", [(2, 3, 2, 2), (3, 4, 2)]),
    ("i,j", [(2,), (3,)]),
    ("i,i", [(3,), (3,)]),
    ("aB", [(2, 3)]),
    ("ij->", [(2, 3)]),
    (",i->i", [(), (3,)]),
    ("...ii->...i", [(2, 3, 3)]),
    ("ijii,k->kj", [(2, 3, 2, 2), (2,)]),
    ("...ij,...jk", [(2, 1, 2, 3), (3, 3, 2)]),
    ("i...j,j->...i", [(2, 3, 2, 2), (2,)]),
    ("ij,ij->", [(1, 3), (3, 1)]),
    ("ij,jk,kl,j->li", [(2, 3), (3, 2), (2, 4), (3,)]),
    ("ij,jk->ik", [(2, 0), (0, 4)]),
]


def operands(shapes):
    rng = np.random.default_rng(0)
    return {f"x{i}": rng.standard_normal(shape) for i, shape in enumerate(shapes)}


@pytest.mark.parametrize("dtype", ["float32", "int8"])
@pytest.mark.parametrize("symbolic", [[], [0, 1, 2, 3]])
@pytest.mark.parametrize(("equation", "shapes"), CASES)
def test_matches_numpy(equation, shapes, symbolic, dtype):
    feeds = {name: np.array(x * 20, dtype) for name, x in operands(shapes).items()}
    model = one_node("Einsum", feeds, equation=equation, symbolic=symbolic)
    expected = np.asarray(np.einsum(equation, *feeds.values()))
    assert_close(sard.Session(model).run(feeds)["y"], expected)


@pytest.mark.parametrize(("equation", "shapes"), CASES[:-1])
def test_gradient(equation, shapes):
    feeds = operands(shapes)
    assert_gradients(lambda x: one_node("Einsum", x, equation=equation, symbolic=[0]), feeds)


@pytest.mark.parametrize(
    ("equation", "message"),
    [
        ("ij", "does not match input 1"),
        ("ijk,jk", "does not match input 0"),
        ("i" * 200 + ",jk", "does not match input 0"),
        ("ij,jk->il", "bad ending, '->il'"),
        ("ij,jk->ii", "bad ending"),
        ("ij,jk,kl", "bad ending, ',kl'"),
        ("ij,ik", "axis 0 of input 1 differs in size"),
        ("ii,jk", "axis 1 of input 0 differs in size"),
    ],
)
def test_a_bad_equation_is_refused(equation, message):
    feeds = operands([(2, 3), (3, 4)])
    with pytest.raises(sard.Error, match=message):
        sard.Session(one_node("Einsum", feeds, equation=equation)).run(feeds)
