"""Losses and optimizers against PyTorch's own."""

import numpy as np
import pytest
import torch
from torch.nn import functional

import sard

RANDOM = np.random.default_rng(0)
X, REALS = RANDOM.standard_normal((2, 5, 12, 7), np.float32)
CHANCES = RANDOM.dirichlet(np.ones(7), (5, 12)).astype("f")
LABELS = np.where(RANDOM.random((5, 12)) < 0.3, -100, RANDOM.integers(7, size=(5, 12)))
WEIGHT = RANDOM.random(7, np.float32)
LENGTHS = {"frames": np.array([5, 4, 0, 2] * 3), "counts": np.array([2, 3, 0, 1] * 3)}
WORDS = RANDOM.integers(1, 4, (12, 3))


def cross_entropy(x, t, **settings):
    t = t.movedim(-1, 1) if t.is_floating_point() else t
    return functional.cross_entropy(x.movedim(-1, 1), t, torch.tensor(WEIGHT), **settings)


def ctc(x, t):
    lengths = map(torch.tensor, LENGTHS.values())
    return functional.ctc_loss(x.log_softmax(-1), t, *lengths, zero_infinity=True)


def divergence(x, t):
    return functional.kl_div(
        x.log_softmax(-1).flatten(0, 1), t.flatten(0, 1), reduction="batchmean"
    )


def cosine(x, t):
    return functional.cosine_embedding_loss(x.flatten(0, 1), t.flatten(0, 1), torch.ones(60))


SMOOTH = {"label_smoothing": 0.1}
NAMED = {"input_lengths": "frames", "target_lengths": "counts"}


@pytest.mark.parametrize(
    ("kind", "settings", "target", "reference"),
    [
        (
            sard.CrossEntropy,
            {"weight": WEIGHT, **SMOOTH},
            LABELS,
            lambda x, t: cross_entropy(x, t, **SMOOTH),
        ),
        (
            sard.CrossEntropy,
            {"weight": WEIGHT, **SMOOTH},
            CHANCES,
            lambda x, t: cross_entropy(x, t, **SMOOTH),
        ),
        (
            sard.CrossEntropy,
            {"weight": WEIGHT, "shift": 1},
            LABELS,
            lambda x, t: cross_entropy(x[:, :-1], t[:, 1:]),
        ),
        (
            sard.BinaryCrossEntropy,
            {"pos_weight": WEIGHT},
            CHANCES,
            torch.nn.BCEWithLogitsLoss(pos_weight=torch.tensor(WEIGHT)),
        ),
        (sard.MeanSquaredError, {}, REALS, functional.mse_loss),
        (sard.L1, {}, np.where(REALS > 1, X, REALS), functional.l1_loss),
        (sard.Huber, {"delta": 0.5}, np.where(REALS > 1, X, REALS), torch.nn.HuberLoss(delta=0.5)),
        (sard.KLDivergence, {}, CHANCES, divergence),
        (sard.Cosine, {}, REALS, cosine),
        (sard.CTC, {**NAMED, "time_major": True, "zero_infinity": True}, WORDS, ctc),
    ],
)
def test_losses_and_their_gradients(kind, settings, target, reference):
    b = sard.Builder()
    b.output(b.parameter("x", X) * 1, "y")
    trainer = sard.Trainer(b.model(), kind("y", "t", **settings))
    batch = {"t": target, **(LENGTHS if kind is sard.CTC else {})}
    x = torch.tensor(X, requires_grad=True)
    expected = reference(x, torch.tensor(target))
    expected.backward()
    np.testing.assert_allclose(trainer.gradients(batch)["x"], x.grad, rtol=1e-4, atol=1e-7)
    assert trainer.step(batch) == pytest.approx(expected.item(), 1e-5)


@pytest.mark.parametrize("is_tuned", [False, True])
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("SGD", {"momentum": 0.9, "nesterov": True}),
        ("Adam", {"betas": (0.8, 0.9), "amsgrad": True}),
        ("AdamW", {"eps": 1e-3}),
        ("Adamax", {"betas": (0.8, 0.9)}),
        ("RMSprop", {"alpha": 0.9, "momentum": 0.5, "centered": True}),
        ("Adagrad", {"lr_decay": 0.1, "initial_accumulator_value": 0.01}),
        ("Adadelta", {"rho": 0.5}),
    ],
)
def test_optimizers_follow_pytorch_for_20_steps(name, settings, is_tuned):
    """With its defaults, or else with other settings, a schedule and clipping."""
    settings = {**settings, "lr": 0.05, "weight_decay": 0.1} if is_tuned else {}
    extras = {"clip_norm": 0.4, "schedule": sard.CosineSchedule(20)} if is_tuned else {}
    b = sard.Builder()
    b.output(b.input("x", "float32", [5, 12]) @ b.parameter("w", X[0]), "y")
    optimizer = getattr(sard, name)(**settings)
    trainer = sard.Trainer(b.model(), sard.CrossEntropy("y", "t"), optimizer, **extras)
    w, random = torch.tensor(X[0], requires_grad=True), np.random.default_rng(1)
    reference = getattr(torch.optim, name)([w], **settings)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(reference, 20)
    for _ in range(20):
        x, t = random.standard_normal((5, 12), np.float32), random.integers(7, size=5)
        reference.zero_grad()
        loss = functional.cross_entropy(torch.tensor(x) @ w, torch.tensor(t))
        loss.backward()
        torch.nn.utils.clip_grad_norm_([w], extras.get("clip_norm", np.inf))
        reference.step()
        if is_tuned:
            schedule.step()
        assert trainer.step({"x": x, "t": t}) == pytest.approx(loss.item(), 1e-5)
    np.testing.assert_allclose(trainer.weights()["w"], w.detach(), atol=5e-6)
