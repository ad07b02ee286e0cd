from statistics import NormalDist

import numpy as np
import pytest
from oracles import assert_close, make_model, one_node, run_onnxruntime

import sard
from onnx import TensorProto, helper

WEIGHTS = np.arange(8, dtype=np.float32)
COUNT = 40_001
# Five standard errors of the mean of COUNT draws with a deviation of 1.
MARGIN = 5 / np.sqrt(COUNT)


def draw(op_type, x=None, **attributes):
    feeds = {} if x is None else {"x": x}
    return sard.Session(one_node(op_type, feeds, opset=22, **attributes)).run(feeds)["y"]


def largest_gap(sample, distribution):
    """Kolmogorov and Smirnov's statistic."""
    return abs(distribution(np.sort(sample)) - np.arange(len(sample)) / len(sample)).max()


def test_uniform():
    y = draw("RandomUniform", shape=[COUNT], low=-1.0, high=3.0, seed=1.0)
    assert y.dtype == np.float32
    assert largest_gap(y, lambda x: (x + 1) / 4) < MARGIN / 2


def test_rounding_never_reaches_the_upper_bound():
    y = draw("RandomUniformLike", np.zeros(COUNT, np.float16), seed=1.0)
    assert y.dtype == np.float16
    assert 0 <= y.min() < 0.01 and 0.99 < y.max() < 1


def test_normal():
    like = np.zeros(COUNT, np.int8)
    y = draw("RandomNormalLike", like, dtype=TensorProto.DOUBLE, mean=2.0, scale=3.0, seed=1.0)
    standard = (y - 2) / 3
    assert largest_gap(standard, np.vectorize(NormalDist().cdf)) < MARGIN / 2
    assert abs(np.mean(standard[1:] * standard[:-1])) < MARGIN


def test_bernoulli():
    chances = np.float32([0, 0.25, 0.9, 1])
    y = draw("Bernoulli", np.tile(chances, (COUNT, 1)), dtype=TensorProto.BOOL, seed=1.0)
    np.testing.assert_allclose(y.mean(0), chances, atol=MARGIN / 2)
    assert not y[:, 0].any() and y[:, 3].all()


def test_multinomial():
    chances = np.array([[0, 0.2, 0.8, 0], [0.5, 0.25, 0, 0.25]])
    with np.errstate(divide="ignore"):
        y = draw("Multinomial", np.log(chances) + 1000, sample_size=COUNT, seed=1.0)
    shares = np.array([np.bincount(row, minlength=4) / COUNT for row in y])
    assert y.dtype == np.int32
    np.testing.assert_allclose(shares, chances, atol=MARGIN / 2)
    assert not shares[chances == 0].any()


def test_a_seed_repeats_and_without_one_every_node_and_run_differs():
    seeds = {"a": None, "b": None, "c": 1.0, "d": 2.0}
    nodes = [
        helper.make_node("RandomNormal", [], name, shape=[4], seed=seed)
        for name, seed in seeds.items()
    ]
    session = sard.Session(make_model(nodes, {}, outputs=seeds))
    first, second = session.run({}), session.run({})
    assert len({array.tobytes() for array in (*first.values(), *second.values())}) == 6
    assert (
        first["c"].tolist()
        == second["c"].tolist()
        == draw("RandomNormal", shape=[4], seed=1.0).tolist()
    )


def noisy_sum(source):
    nodes = [
        source,
        helper.make_node("MatMul", "wn", "y"),
    ]
    return make_model(nodes, {"x": np.ones(8, np.float32)}, {"w": WEIGHTS}, "yn")


def test_a_gradient_sees_the_noise_that_the_value_saw():
    gradient = sard.grad(noisy_sum(helper.make_node("RandomNormalLike", "w", "n")), "y", ["w"])
    feeds = {"x": np.ones(8, np.float32)}
    for results in (sard.Session(gradient).run(feeds), run_onnxruntime(gradient, feeds)):
        assert_close(np.array(results["Gradient___w"] @ WEIGHTS), results["y"])


@pytest.mark.parametrize(
    "source",
    [
        helper.make_node("RandomNormalLike", "x", "n"),
        helper.make_node("RandomUniform", [], "n", shape=[8], seed=1.0),
    ],
)
def test_training_draws_anew_at_each_step_and_follows_the_trainer_s_seed(source):
    def losses(seed):
        trainer = sard.Trainer(noisy_sum(source), "y", sard.SGD(lr=0), seed=seed)
        return [trainer.step({"x": np.ones(8, np.float32)}) for _ in range(3)]

    assert losses(1) == losses(1)
    assert len({*losses(1), *losses(2)}) == 6


@pytest.mark.parametrize(
    ("op_type", "x", "attributes", "message"),
    [
        ("RandomNormalLike", np.zeros(2, np.int32), {}, "output cannot be int32"),
        ("RandomUniform", None, {"shape": [2], "dtype": 99}, "99 is not a data type"),
        ("RandomUniform", None, {"shape": [-1]}, r"shape \[-1\]"),
        ("RandomUniform", None, {"shape": [1] * 17}, "rank of 17"),
        ("Bernoulli", np.float32([1.5]), {}, "1.5 is not a probability"),
        ("Multinomial", np.float32([[0, np.nan]]), {}, "row 0 has a NaN"),
        ("Multinomial", np.float32([[-np.inf]]), {}, "no finite maximum"),
        ("Multinomial", np.float32([[]]), {}, "at least one class"),
    ],
)
def test_mistakes_are_named(op_type, x, attributes, message):
    with pytest.raises(sard.Error, match=message):
        draw(op_type, x, **attributes)
