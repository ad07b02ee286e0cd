"""Each loss against its formula in NumPy, and its gradient against finite differences of that."""

import itertools

import numpy as np
import pytest
from oracles import assert_close, run_onnxruntime

import sard

RANDOM = np.random.default_rng(0)
SHAPE = (3, 4, 4)
X, REALS = RANDOM.standard_normal((2, *SHAPE))
CHANCES = RANDOM.dirichlet(np.ones(4), SHAPE[:2]) * (RANDOM.random(SHAPE) > 0.2)
LABELS = np.array([[1, 3, -100, 0], [2, -100, -100, -100], [0, 1, 2, 2]])
WEIGHT = np.array([0.01, 0.2, 0.05, 0.1])
WORDS = np.array([[1, 1], [3, 2], [-100, -100]])


def log_softmax(x):
    return x - np.log(np.exp(x).sum(-1, keepdims=True))


def soft_rows(x, chances, weight=1, smoothing=0):
    return -(weight * (chances * (1 - smoothing) + smoothing / 4) * log_softmax(x)).sum(-1)


def hard(x, labels, weight=1, smoothing=0):
    chosen = np.eye(4)[labels[labels >= 0]]
    return soft_rows(x[labels >= 0], chosen, weight, smoothing).sum() / (chosen * weight).sum()


def binary(chance, pos_weight=1):
    return -(pos_weight * CHANCES * np.log(chance) + (1 - CHANCES) * np.log(1 - chance)).mean()


def divergence(x, chances):
    return (chances * (np.log(np.where(chances, chances, 1)) - log_softmax(x))).sum(-1).mean()


def cosines(x, axis):
    return (x * REALS).sum(axis) / np.sqrt((x * x).sum(axis) * (REALS * REALS).sum(axis))


def ctc(x, words, frames, blank=0):
    """Sums over every path. A word that no path spells counts as zero."""
    total = 0
    for scores, word, count in zip(log_softmax(x), words, frames, strict=True):
        chance = sum(
            np.exp(scores[range(count), path].sum())
            for path in itertools.product(range(4), repeat=count)
            if [k for k, _ in itertools.groupby(path) if k != blank] == word
        )
        total -= np.log(chance or 1) / max(len(word), 1)
    return total / len(x)


def case(kind, target, formula, extra=None, **settings):
    loss = kind("y", "t", **settings)
    return pytest.param(
        loss, {"t": target, **(extra or {})}, formula, id=f"{kind.__name__}{[*settings]}"
    )


CASES = [
    case(sard.CrossEntropy, LABELS, lambda x: hard(x, LABELS, WEIGHT), weight=WEIGHT),
    case(
        sard.CrossEntropy,
        LABELS,
        lambda x: hard(x, LABELS, WEIGHT, 0.2),
        weight=WEIGHT,
        label_smoothing=0.2,
    ),
    case(sard.CrossEntropy, LABELS, lambda x: hard(x[:, :-1], LABELS[:, 1:]), shift=1),
    case(
        sard.CrossEntropy,
        LABELS,
        lambda x: hard(x.swapaxes(1, 2)[:, :-2], LABELS[:, 2:]),
        shift=2,
        axis=1,
    ),
    case(
        sard.CrossEntropy,
        CHANCES,
        lambda x: soft_rows(x, CHANCES, WEIGHT, 0.1).mean(),
        soft=True,
        weight=WEIGHT,
        label_smoothing=0.1,
    ),
    case(
        sard.BinaryCrossEntropy,
        CHANCES,
        lambda x: binary(1 / (1 + np.exp(-x)), WEIGHT),
        pos_weight=WEIGHT,
    ),
    case(sard.L1, REALS, lambda x: 3 * abs(x - REALS).mean(), scale=3),
    case(
        sard.Huber,
        REALS,
        lambda x: np.where((e := abs(x - REALS)) < 0.7, e * e / 2, 0.7 * (e - 0.35)).mean(),
        delta=0.7,
    ),
    case(sard.KLDivergence, CHANCES, lambda x: divergence(x, CHANCES)),
    case(
        sard.KLDivergence,
        REALS,
        lambda x: divergence(x, np.exp(log_softmax(REALS))),
        log_target=True,
    ),
    case(sard.Cosine, REALS, lambda x: 1 - cosines(x, 1).mean(), axis=1),
    case(sard.CTC, WORDS, lambda x: ctc(x, [[1, 1], [3, 2], []], [4, 4, 4])),
    case(
        sard.CTC,
        np.array([[1, 1], [3, 2], [0, 1]]),
        lambda x: ctc(x, [[1, 1], [3], [0, 1]], [2, 3, 3], blank=2),
        {"frames": np.array([2, 3, 3]), "counts": np.array([2, 1, 2])},
        input_lengths="frames",
        target_lengths="counts",
        blank=2,
        zero_infinity=True,
    ),
]


def passing_on(shape, dtype="float32"):
    b = sard.Builder()
    b.output(b.input("x", dtype, shape) * b.parameter("scale", 1.0, dtype), "y")
    return b


@pytest.mark.parametrize(("loss", "targets", "formula"), CASES)
def test_a_loss_is_its_formula_everywhere(loss, targets, formula):
    floats = {k: a.astype("f") if a.dtype.kind == "f" else a for k, a in targets.items()}
    batch, b = {"x": X.astype("f"), **floats}, passing_on(["n", "length", 4])
    trainer = sard.Trainer(b.model(), loss)
    gradient = trainer.gradients(batch, "x")["x"]
    for move in np.random.default_rng(1).standard_normal((3, *SHAPE)) * 1e-6:
        slope = (formula(X + move) - formula(X - move)) / 2
        assert (gradient * move).sum() == pytest.approx(slope, rel=1e-4, abs=1e-13)
    expected = pytest.approx(formula(X), 1e-5)
    assert trainer.evaluate(batch, batch_size=2)["loss"] == expected
    exported = run_onnxruntime(sard.grad(b.model(), loss, "x"), batch)
    assert exported["loss"] == expected
    assert_close(exported["Gradient___x"], gradient)
    assert trainer.step(batch) == expected
    b.output(b.loss(loss), "loss")
    assert run_onnxruntime(b.model(), batch)["loss"] == expected


def test_a_target_of_floats_is_soft():
    trainer = sard.Trainer(passing_on(SHAPE).model(), sard.CrossEntropy("y", "t"))
    expected = {
        "loss": soft_rows(X, CHANCES).mean(),
        "accuracy": np.mean(X.argmax(-1) == CHANCES.argmax(-1)),
    }
    assert trainer.evaluate({"x": X, "t": CHANCES}) == pytest.approx(expected, 1e-5)


def test_binary_cross_entropy_at_the_extremes():
    model = passing_on([4]).model()
    logits = sard.Trainer(model, sard.BinaryCrossEntropy("y", "t"))
    batch = {"x": [1000, -1000, 1000, 0], "t": [True, False, False, True]}
    assert logits.evaluate(batch) == pytest.approx(
        {"loss": (1000 + np.log(2)) / 4, "accuracy": 0.5}
    )
    assert_close(logits.gradients(batch, "x")["x"], np.float32([0, 0, 0.25, -0.125]))
    chances = sard.Trainer(model, sard.BinaryCrossEntropy("y", "t", from_probabilities=True))
    batch["x"] = [1, 0, 1, 0.5]
    assert np.isfinite(chances.gradients(batch, "x")["x"]).all()
    assert chances.step(batch) == pytest.approx((100 + np.log(2)) / 4)


@pytest.mark.parametrize(
    ("loss", "target", "message"),
    [
        (sard.CrossEntropy("y", "t", weight=[1, 2]), LABELS, r"'weight' has shape \[2\], .* \[4\]"),
        (sard.CrossEntropy("y", "t", weight=[1, 2, 3, -1]), LABELS, "weight must hold"),
        (sard.CrossEntropy("y", "t", label_smoothing=2), LABELS, "from 0 to 1"),
        (sard.CrossEntropy("y", "t", shift=1), LABELS[:, 1:], r"needs \[3, 4\]"),
        (sard.CrossEntropy("y", "t", shift=1), CHANCES, "shift needs class numbers"),
        (sard.Huber("y", "t", delta=0), REALS, "delta must be positive"),
        (sard.Cosine("y", "t"), REALS[0], r"'t' has shape \[4, 4\]"),
        (sard.CTC("y", "t"), LABELS, "'t' holds the label -100"),
        (sard.CTC("y", "t"), WORDS[0], "a padded row for each example"),
        (sard.CTC("y", "t"), np.ones((3, 3), int), "the loss is infinite"),
        (sard.CTC("y", "t", blank=4), WORDS, "the blank, 4"),
    ],
)
def test_mistakes_are_named(loss, target, message):
    with pytest.raises(sard.Error, match=message):
        sard.Trainer(passing_on(SHAPE).model(), loss).step({"x": X, "t": target})


def test_a_trained_model_can_leave_its_loss_behind():
    b = passing_on(SHAPE)
    b.output(b.loss(sard.Huber(b.value("y"), "t")), "loss")
    trainer = sard.Trainer(b.model(), "loss", sard.SGD(1))
    trainer.step({"x": X, "t": REALS})
    model = trainer.model(outputs=["y"])
    assert [[v.name for v in ports] for ports in (model.inputs, model.outputs)] == [["x"], ["y"]]
    assert_close(
        run_onnxruntime(model, {"x": X.astype("f")})["y"],
        X.astype("f") * trainer.weights()["scale"],
    )
