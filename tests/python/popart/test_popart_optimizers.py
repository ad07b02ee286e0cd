"""PopART's optimizers, against their formulas in float64 NumPy."""

from collections import defaultdict

import numpy as np
import pytest
from popart_scripts import dot_product, options, parallel, randoms, read, refused, step, training

import onnx
from onnx import numpy_helper
from sard import popart

W, GRADIENTS = randoms(2, 3), randoms(4, 2, 3, seed=1)
L2 = popart.WeightDecayMode.L2Regularization
SEPARATE = popart.SGDAccumulatorAndMomentum.Separate


def sgd(w, g, s, *, lr=0.1, wd=0, mu=0, d=0, nesterov=False):  # noqa: PLR0913
    g = g + wd * w
    s[1] = mu * s[1] + (1 - d) * g
    return w - lr * (g + mu * s[1] if nesterov else s[1])


def adam(w, g, s, *, mode="Adam", wd=0, l2=False, most=10):  # noqa: PLR0913
    g = g + wd * w if l2 else g
    s["t"] += 1
    s[1] = 0.9 * s[1] + 0.1 * g
    s[2] = np.maximum(0.999 * s[2], abs(g)) if mode == "AdaMax" else 0.999 * s[2] + 0.001 * g * g
    first, second = (1, 1) if "NoBias" in mode else (1 - 0.9 ** s["t"], 1 - 0.999 ** s["t"])
    x = s[1] / first / ((s[2] if mode == "AdaMax" else np.sqrt(s[2] / second)) + 1e-6)
    x = x if l2 else x + wd * w
    ratio = min(np.linalg.norm(w), most) / np.linalg.norm(x) if "Lamb" in mode else 1
    return w - 0.1 * (ratio or 1) * x


def adaptive(w, g, s, *, mode="RMSProp", wd=0, l2=False, mu=0, tf=False):  # noqa: PLR0913
    g = g + wd * w if l2 else g
    old = s.get(1, float(tf))
    s[1] = old + g * g if mode == "AdaGrad" else 0.99 * old + 0.01 * g * g
    if mode == "AdaDelta":
        x = g * np.sqrt(s[2] + 1e-6) / np.sqrt(s[1] + 1e-6)
        s[2] = 0.99 * s[2] + 0.01 * x * x
    else:
        s[2] = 0.99 * s[2] + 0.01 * g if mode == "CenteredRMSProp" else 0
        x = g / (np.sqrt(s[1] - s[2] ** 2 + 1e-6) if tf else np.sqrt(s[1] - s[2] ** 2) + 1e-6)
    decay = 0 if l2 else wd * w
    s[3] = mu * s[3] + (0.01 * x if tf and mu else x)
    return w - (s[3] + decay if tf and mu else 0.01 * (s[3] + decay))


SGD_KEYS = {"wd": "defaultWeightDecay", "mu": "defaultMomentum", "d": "defaultDampening"}
KEYS = {**SGD_KEYS, "nesterov": "nesterov", "most": "defaultMaxWeightNorm"}
CASES = [
    (sgd, {}),
    (sgd, {"wd": 0.1, "d": 0.3}),
    (sgd, {"wd": 0.1, "mu": 0.8, "d": 0.3}),
    (sgd, {"wd": 0.1, "mu": 0.8, "nesterov": True}),
    *((adam, {"mode": mode.name, "wd": 0.1}) for mode in popart.AdamMode),
    (adam, {"wd": 0.1, "l2": True}),
    (adam, {"mode": "Lamb", "most": 0.5}),
    (adam, {"mode": "Lamb", "most": 0}),
    *((adaptive, {"mode": mode.name, "wd": 0.1}) for mode in popart.AdaptiveMode),
    (adaptive, {"wd": 0.1, "l2": True, "mu": 0.5}),
    (adaptive, {"wd": 0.1, "tf": True}),
    (adaptive, {"mode": "CenteredRMSProp", "wd": 0.1, "tf": True, "mu": 0.5}),
]


def optimizer_for(formula, settings, is_const):
    values = {KEYS[key]: (x, is_const) for key, x in settings.items() if key in KEYS}
    values["lossScaling"] = (8, is_const)
    decay = {"weight_decay_mode": L2} if settings.get("l2") else {}
    if formula is sgd:
        return popart.SGD(values | {"defaultVelocityScaling": (4, is_const)})
    if formula is adam:
        mode = popart.AdamMode[settings.get("mode", "Adam")]
        return popart.Adam(values, mode, scaled_optimizer_state=is_const, **decay)
    mode = popart.AdaptiveMode[settings.get("mode", "RMSProp")]
    return popart.Adaptive(values, mode, rmsprop_tf_variant=settings.get("tf", False), **decay)


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=2e-5, atol=2e-5)


@pytest.mark.parametrize("is_const", [True, False])
@pytest.mark.parametrize(("formula", "settings"), CASES)
def test_formulas_hold_across_saving_and_resuming(formula, settings, is_const, tmp_path):
    builder, loss = dot_product({"w": W})
    optimizer, path = optimizer_for(formula, settings, is_const), str(tmp_path / "m.onnx")
    session = training(builder, loss, optimizer)
    w, state = W.astype(np.float64), defaultdict(float)
    for index, g in enumerate(GRADIENTS):
        if index == 2:
            session.modelToHost(path)
            session = training(path, loss, optimizer)
        step(session, {"x_w": g})
        w = formula(w, g.astype(np.float64), state, **settings)
        assert_close(read(session, "w"), w)


def saved_after_a_step(optimizer, path, **keywords):
    builder, loss = dot_product({"w": W})
    session = training(builder, loss, optimizer, **keywords)
    step(session, {"x_w": GRADIENTS[0]})
    session.modelToHost(str(path))
    return {x.name: numpy_helper.to_array(x) for x in onnx.load(path).graph.initializer}


def test_saved_state(tmp_path):
    path, g = tmp_path / "m.onnx", GRADIENTS[0]
    values = {SGD_KEYS[key]: (x, True) for key, x in {"wd": 0.1, "mu": 0.8, "d": 0.3}.items()}
    v = 0.7 * (g + 0.1 * W)
    saved = saved_after_a_step(popart.SGD(values), path)
    assert_close(saved["Accl___w"], 0.8 * v + 0.7 * 0.1 * saved["w"])
    saved = saved_after_a_step(popart.SGD(values, accumulatorAndMomentum=SEPARATE), path)
    assert_close(saved["Accl1___w"], v)
    saved = saved_after_a_step(popart.Adam({}), path)
    assert_close([saved["Accl1___w"], saved["Accl2___w"]], [0.1 * g, 0.001 * g * g])
    assert saved["Step___w"] == np.float32(1)
    centered = popart.Adaptive(
        {"defaultMomentum": (0.5, True)}, popart.AdaptiveMode.CenteredRMSProp
    )
    for optimizer, count in (centered, 3), (popart.Adam({}, popart.AdamMode.LambNoBias), 2):
        names = [f"Accl{index + 1}___w" for index in range(count)]
        assert list(saved_after_a_step(optimizer, path)) == ["w", *names]
    quiet = options(disableOptimizerStateTensorStreams=True)
    assert list(saved_after_a_step(popart.Adam({}), path, userOptions=quiet)) == ["w"]


def test_specific_values_and_new_values():
    def optimizer(rate):
        made = popart.SGD({"defaultLearningRate": (rate, False), "defaultWeightDecay": (0.5, True)})
        made.insertSpecific("b", {"learningRate": (2 * rate, False)})
        return made

    builder, loss = dot_product({"a": W, "b": W})
    session, a, b = training(builder, loss, optimizer(0.1)), W, W
    for rate, g in zip((0.1, 0.3), GRADIENTS, strict=False):
        session.updateOptimizerFromHost(optimizer(rate))
        step(session, {"x_a": g, "x_b": g})
        a, b = a - rate * (g + 0.5 * a), b - 2 * rate * (g + 0.5 * b)
    assert_close([read(session, "a"), read(session, "b")], [a, b])
    assert optimizer(0.25).learningRates().getDefault().val() == 0.25
    clipping = [popart.ClipNormSettings.clipAllWeights(1)]
    for other, message in [
        (popart.Adam({}), "cannot be replaced"),
        (popart.SGD({}), "weightDecay is constant"),
        (popart.SGD({}, clipping), "clip_norm_settings"),
        (popart.SGD({}, [], SEPARATE), "accumulatorAndMomentum"),
    ]:
        with refused(message):
            session.updateOptimizerFromHost(other)
    with refused("mode cannot change"):
        training(builder, loss, popart.Adam({})).updateOptimizerFromHost(
            popart.Adam({}, popart.AdamMode.Lamb)
        )


@pytest.mark.parametrize("groups", [None, [["a"], ["b"]], [["b"]]])
def test_clipping(groups):
    clip = popart.ClipNormSettings
    settings = (
        [clip.clipWeights(ids, 0.5) for ids in groups] if groups else [clip.clipAllWeights(0.5)]
    )
    builder, loss = dot_product({"a": W, "b": W})
    session = training(builder, loss, popart.ConstSGD(1, 0, 4, settings))
    g = {"a": GRADIENTS[0] / 100, "b": GRADIENTS[1]}
    step(session, {f"x_{id}": x for id, x in g.items()})
    for ids in groups or [["a", "b"]]:
        factor = 0.5 / max(0.5, np.linalg.norm([g[id] for id in ids]))
        g.update({id: g[id] * factor for id in ids})
    assert_close([read(session, "a"), read(session, "b")], [W - g["a"], W - g["b"]])


def test_adam_clips_after_the_l2_term():
    builder, loss = dot_product({"w": W})
    clipping = [popart.ClipNormSettings(["w"], 0.5)]
    values = {"defaultWeightDecay": (2, True), "lossScaling": (16, True)}
    session = training(
        builder, loss, popart.Adam(values, weight_decay_mode=L2, clip_norm_settings=clipping)
    )
    step(session, {"x_w": GRADIENTS[0]})
    g = GRADIENTS[0] + 2 * W
    assert_close(read(session, "Accl1___w"), 0.1 * g * 0.5 / np.linalg.norm(g))


@pytest.mark.parametrize(("reduction", "divisor"), [("Sum", 1), ("Mean", 4)])
def test_accumulation_and_replication_add_gradients(reduction, divisor):
    builder, loss = dot_product({"w": W})
    chosen = parallel(2, 2, accumulationAndReplicationReductionType=popart.ReductionType[reduction])
    anchors = ["w", "Gradient___w", "Accum___w"]
    session = training(builder, loss, popart.ConstSGD(0.5, 0, 8), anchors, userOptions=chosen)
    seen, g = step(session, {"x_w": GRADIENTS}), GRADIENTS.reshape(2, 2, 2, 3)
    assert_close(read(session, "w"), W - 0.5 * GRADIENTS.sum(0) / divisor)
    assert_close(seen["Gradient___w"], 8 * g)
    assert_close(seen["Accum___w"], 8 * g.cumsum(0))
    assert_close(seen["w"], np.broadcast_to(W, g.shape))


def test_automatic_loss_scaling_follows_the_range_of_float16():
    builder, loss = dot_product({"w": np.zeros(4, np.float16)})
    chosen = options(automaticLossScalingSettings=popart.AutomaticLossScalingSettings(True))
    optimizer = popart.SGD({"defaultLearningRate": (0.5, True), "lossScaling": (2048, False)})
    session = training(builder, loss, optimizer, ["Gradient___w"], 6, userOptions=chosen)
    seen = step(session, {"x_w": np.ones((6, 4), np.float16)})
    # The edge is an eighth of 65504, which 8192 exceeds.
    assert seen["Gradient___w"][:, 0].tolist() == [2048, 4096, 8192, 4096, 8192, 4096]
    assert read(session, "w").tolist() == [-3] * 4


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: popart.SGD({"learningRate": (1, True)}), "has no"),
        (lambda: popart.SGD({"defaultMomentum": 0.9}), "a pair"),
        (lambda: popart.SGD({"defaultMomentum": (-1, True)}), "negative"),
        (lambda: popart.ConstSGD(0), "cannot be 0"),
        (lambda: popart.Adam({"defaultEps": (0, True)}), "positive"),
        (lambda: popart.SGD({"defaultVelocityScaling": (0, False)}), "positive"),
        (lambda: popart.SGD({"nesterov": (1, True), "defaultDampening": (1, True)}), "Nesterov"),
        (lambda: popart.Adam({}).insertSpecific("w", {"momentum": (1, True)}), "has no"),
        (lambda: popart.Adaptive({}, popart.AdaptiveMode.AdaGrad, rmsprop_tf_variant=True), "only"),
        (lambda: popart.SGD({}, [popart.ClipNormSettings.clipAllWeights(1)] * 2), "combined"),
    ],
)
def test_bad_settings(make, message):
    with refused(message):
        make()
