"""Optimizers beside SGD and Adam; groups, clipping and schedules; the step as a model."""

import numpy as np
import pytest
from networks import examples, mlp
from oracles import assert_close, run_onnxruntime

import onnx
import sard

CLASSIFY = sard.CrossEntropy("logits", "labels")
START = np.random.default_rng(0).standard_normal(37)
SLOPES = np.random.default_rng(1).standard_normal((6, 37))


def linear(dtype="float64"):
    """The gradient of both weights is the input."""
    b = sard.Builder()
    both = b.parameter("a/w", START, dtype) + b.parameter("b/w", START, dtype)
    b.output(b.op("ReduceSum", [both * b.input("g", dtype, [37])]), "loss")
    return b.model()


def stepped(optimizer, dtype="float64", slopes=SLOPES, **options):
    trainer = sard.Trainer(linear(dtype), "loss", optimizer, **options)
    for slope in slopes:
        trainer.step({"g": slope})
    return trainer.weights()


def amsgrad(w, g, t, s):
    s[0], s[1] = 0.9 * s[0] + 0.1 * g, 0.5 * s[1] + 0.5 * g * g
    s[2] = np.maximum(s[2], s[1])
    return w - 0.1 * s[0] / (1 - 0.9**t) / (np.sqrt(s[2] / (1 - 0.5**t)) + 1e-8)


def adamax(w, g, t, s):
    g = g + 0.1 * w
    s[0], s[1] = 0.9 * s[0] + 0.1 * g, np.maximum(0.999 * s[1], abs(g) + 1e-8)
    return w - 2e-3 / (1 - 0.9**t) * s[0] / s[1]


def lamb(w, g, t, s):
    s[0], s[1] = 0.9 * s[0] + 0.1 * g, 0.999 * s[1] + 0.001 * g * g
    move = s[0] / (1 - 0.9**t) / (np.sqrt(s[1] / (1 - 0.999**t)) + 1e-6) + 0.01 * w
    return w - 0.1 * move * np.linalg.norm(w) / np.linalg.norm(move)


def rmsprop(w, g, _t, s):
    s[0], s[1] = 0.99 * s[0] + 0.01 * g * g, 0.99 * s[1] + 0.01 * g
    s[2] = 0.5 * s[2] + g / (np.sqrt(s[0] - s[1] ** 2) + 1e-8)
    return w - 0.01 * s[2]


def adagrad(w, g, t, s):
    s[0] += g * g
    return w - 0.01 / (1 + (t - 1) * 0.3) * g / (np.sqrt(s[0] + 2) + 1e-10)


def adadelta(w, g, _t, s):
    s[0] = 0.9 * s[0] + 0.1 * g * g
    move = g * np.sqrt((s[1] + 1e-6) / (s[0] + 1e-6))
    s[1] = 0.9 * s[1] + 0.1 * move * move
    return w - move


def lagging(w, g, t, s):
    """Each next value reads another's old one, which an update in place would spoil."""
    s[0], s[1], after = g * 2, w, w - 0.1 / t * s[0] + abs(s[1]) * 0.01
    return after


def lagging_rule(b, u):
    last, before = u.state["last"], u.state["before"]
    u.state = {"last": u.gradient * 2, "before": u.weight}
    u.weight = u.weight - u.lr / u.step * last + b.onnx.Abs(before) * 0.01


LAGGING = sard.CustomOptimizer(0.1, update=lagging_rule, state=["last", "before"])
CASES = [
    (sard.Adam(0.1, (0.9, 0.5), amsgrad=True), amsgrad),
    (sard.Adamax(weight_decay=0.1), adamax),
    (sard.Lamb(0.1), lamb),
    (sard.RMSprop(momentum=0.5, centered=True), rmsprop),
    (sard.Adagrad(lr_decay=0.3, initial_accumulator_value=2), adagrad),
    (sard.Adadelta(), adadelta),
    (LAGGING, lagging),
]


@pytest.mark.parametrize(("dtype", "tolerance"), [("float32", 1e-6), ("float64", 1e-12)])
@pytest.mark.parametrize(("optimizer", "formula"), CASES)
def test_optimizers_follow_their_formulas(optimizer, formula, dtype, tolerance):
    expected, state = START, [0, 0, 0]
    for step, slope in enumerate(SLOPES, 1):
        expected = formula(expected, slope, step, state)
    assert_close(stepped(optimizer, dtype)["a/w"], expected.astype(dtype), tolerance)


def test_groups_change_settings_in_order_or_the_whole_optimizer():
    groups = {"w": {"weight_decay": 0.5, "lr": 0.3}, "b": {"lr": 0.2}}
    weights = stepped(sard.AdamW(0.1), groups=groups)
    for name, lr in [("a/w", 0.3), ("b/w", 0.2)]:
        assert_close(weights[name], stepped(sard.AdamW(lr, weight_decay=0.5))[name], 1e-12)
    weights = stepped(sard.AdamW(0.1), groups={"a": sard.SGD(0.5)})
    assert_close(weights["a/w"], START - 0.5 * SLOPES.sum(0), 1e-12)
    assert_close(weights["b/w"], stepped(sard.AdamW(0.1))["b/w"], 0)


def test_clipping_takes_the_joint_norm():
    slopes = SLOPES * np.array([1, 0.01, 1, 5, 0.1, 1])[:, None]
    factors = np.minimum(1, 2 / (np.sqrt(2) * np.linalg.norm(slopes, axis=1) + 1e-6))
    weights = stepped(sard.SGD(1), "float32", slopes, clip_norm=2)
    assert_close(weights["b/w"], (START - factors @ slopes).astype("f"))


def test_a_gradient_that_is_not_finite_changes_nothing_under_clipping():
    b = sard.Builder()
    b.output(b.op("Sqrt", [b.parameter("w", 0.0)]) + b.parameter("other", 1.0) * 2, "loss")
    trainer = sard.Trainer(b.model(), "loss", clip_norm=np.inf)
    with pytest.raises(sard.Error, match="the gradients' norm is infinite"):
        trainer.step({})
    assert (trainer.weights(), trainer.steps) == ({"w": 0, "other": 1}, 0)


@pytest.mark.parametrize(
    ("schedule", "factors"),
    [
        (sard.Schedule(warmup=4), [0.25, 0.5, 0.75, 1, 1, 1]),
        (sard.LinearSchedule(warmup=2), [0.5, 1, 1, 0.75, 0.5, 0.25]),
        (sard.LinearSchedule(4, final=0.2), [1, 0.8, 0.6, 0.4, 0.2, 0.2]),
        (sard.CosineSchedule(), (1 + np.cos(np.arange(6) * np.pi / 6)) / 2),
        (sard.StepSchedule(2, 0.5, warmup=1), [1, 1, 1, 0.5, 0.5, 0.25]),
    ],
)
def test_schedules(schedule, factors):
    trainer = sard.Trainer(
        linear(), "loss", sard.SGD(2), schedule=schedule, groups={"b": {"lr": 1}}
    )
    history = trainer.fit([{"g": slope} for slope in SLOPES[:2]], epochs=3)
    assert [record["lr"] / 2 for record in history] == pytest.approx(factors[1::2])
    assert_close(trainer.weights()["b/w"], START - factors @ np.tile(SLOPES[:2], (3, 1)), 1e-12)


@pytest.mark.parametrize(
    "optimizer", [sard.SGD(0.1), sard.SGD(0.1, 0.9, 0.5), sard.AdamW(0.1), *(c[0] for c in CASES)]
)
def test_onnxruntime_steps_the_step_model(optimizer):
    trainer = sard.Trainer(mlp(), CLASSIFY, optimizer, freeze="fc1/bias", clip_norm=0.3)
    assert_onnxruntime_keeps_up(trainer)


def test_the_step_model_has_dropout_and_running_statistics():
    b, ones = sard.Builder.from_model(mlp()), np.ones(3, "f")
    x = b.op("Dropout", ["logits", np.float32(0.3), np.bool_(True)])
    inputs = [
        x,
        b.parameter("scale", ones),
        ones,
        b.constant("mean", ones),
        b.constant("var", ones),
    ]
    x, *_ = b.op("BatchNormalization", inputs, outputs=3, training_mode=1)
    b.output(b.op("Dropout", [x, np.float32(0.5), np.bool_(True)]), "y")
    trainer = sard.Trainer(b.model(), sard.CrossEntropy("y", "labels"), sard.SGD(0.1), seed=7)
    state = assert_onnxruntime_keeps_up(trainer)
    assert_close(state["mean"], trainer.run({}, "mean")["mean"])


def assert_onnxruntime_keeps_up(trainer):
    trainer.step(examples())
    model, state = trainer.step_model(), {}
    onnx.checker.check_model(model.to_onnx(), full_check=True)
    for size in (3, 9, 4):
        outputs = run_onnxruntime(model, {**examples(size, size), **state})
        assert outputs.pop("loss") == pytest.approx(trainer.step(examples(size, size)), 1e-4)
        state = {name.removeprefix("Updated___"): array for name, array in outputs.items()}
    assert state["sard/step"] == 5
    for name, weight in trainer.weights().items():
        assert_close(state[name], weight, 1e-4, name)
    return state


def wrong_shape(b, u):
    u.weight = b.op("ReduceSum", [u.weight])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"groups": {"c": {"lr": 1}}}, "'c' matches no parameter"),
        ({"groups": {"a": {"rho": 0.5}}}, "the group 'a': rho is not a setting of AdamW"),
        ({"groups": {"a": {"decay": 0}}}, "not 'decay'"),
        ({"optimizer": sard.SGD(0), "groups": {"a": {"lr": 1}}}, "freeze the other parameters"),
        ({"schedule": sard.CosineSchedule()}, "needs its number of steps"),
        ({"schedule": sard.StepSchedule(0)}, "positive step size"),
        ({"clip_norm": -1}, "clip_norm must be positive"),
        ({"optimizer": sard.CustomOptimizer(update=wrong_shape)}, r"'a/w': .* float64 \[37\]"),
        ({"optimizer": sard.CustomOptimizer(update=lambda _, u: u.weight)}, "returns nothing"),
        ({"optimizer": sard.CustomOptimizer(update=lambda b, _: b.value("nil"))}, "'nil'"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(sard.Error, match=message):
        stepped(**{"optimizer": None, **options})
