"""Dropout and BatchNormalization in and out of training mode, and half-precision weights."""

import ml_dtypes
import numpy as np
import pytest
from networks import examples, mlp
from onnx.helper import make_node
from oracles import assert_close, make_model, run_onnxruntime

import onnx
import sard
from onnx import numpy_helper

RNG = np.random.default_rng(0)
X = (3 * RNG.standard_normal((6, 2, 5)) + 1).astype(np.float32)
NORM = {name: RNG.uniform(0.5, 2, 2).astype(np.float32) for name in ("w", "b", "mean", "var")}
STILL = sard.SGD(lr=0.0)
SQUARES = sard.MeanSquaredError("y", "target")
BATCH = {"x": X, "target": np.zeros_like(X)}


def stored(model):
    return {t.name: numpy_helper.to_array(t) for t in model.to_onnx().graph.initializer}


def normalised(x, mean, variance):
    scale = NORM["w"] / np.sqrt(variance + 1e-5)
    return (x - mean[:, None]) * scale[:, None] + NORM["b"][:, None]


def averaged(statistics, x):
    """As PyTorch does it, with the unbiased variance."""
    samples = x.mean((0, 2)), x.var((0, 2), ddof=1)
    return [0.9 * old + 0.1 * new for old, new in zip(statistics, samples, strict=True)]


def batch_norm(opset, is_live):
    extra = ["m", "v"] if opset >= 14 else ["m", "v", "saved_m", "saved_v"]
    mode = {"training_mode": 1} if is_live and opset >= 14 else {}
    node = make_node("BatchNormalization", ["x", *NORM], ["y", *extra * is_live], **mode)
    return make_model([node], {"x": X}, NORM, ["y"], opset=opset)


@pytest.mark.parametrize("opset", [9, 15])
@pytest.mark.parametrize("in_file", [False, True])
@pytest.mark.parametrize("option", [None, False, True])
def test_batchnorm_follows_the_option_and_is_saved_for_inference(opset, in_file, option):
    trainer = sard.Trainer(batch_norm(opset, in_file), SQUARES, STILL, batchnorm=option)
    used = running = NORM["mean"], NORM["var"]
    if in_file if option is None else option:
        used, running = (X.mean((0, 2)), X.var((0, 2))), averaged(running, X)
    assert trainer.step(BATCH) == pytest.approx((normalised(X, *used) ** 2).mean(), rel=1e-5)
    saved = trainer.model()
    saved.check()
    assert_close(stored(saved)["mean"], running[0])
    assert_close(stored(saved)["var"], running[1])
    assert_close(run_onnxruntime(saved.to_onnx(), {"x": X})["y"], normalised(X, *running))
    assert_close(trainer.run({"x": X})["y"], normalised(X, *running))


def test_a_batchnorm_applied_twice_averages_both_batches_in():
    nodes = [make_node("BatchNormalization", [x, *NORM], [y]) for x, y in ("xh", "hy")]
    model = make_model(nodes, {"x": X}, NORM, ["y"], opset=15)
    trainer = sard.Trainer(model, SQUARES, STILL, batchnorm=True)
    trainer.step(BATCH)
    hidden = normalised(X, X.mean((0, 2)), X.var((0, 2)))
    mean, variance = averaged(averaged((NORM["mean"], NORM["var"]), X), hidden)
    assert_close(stored(trainer.model())["mean"], mean)
    assert_close(stored(trainer.model())["var"], variance)


@pytest.mark.parametrize(
    ("opset", "in_file", "option", "rate"),
    [
        (11, False, None, 0),
        (11, False, True, 0.25),
        (13, False, True, 0.25),
        (13, False, 0.6, 0.6),
        (13, True, None, 0.25),
        (13, True, False, 0),
        (13, True, 0, 0),
    ],
)
def test_dropout_follows_the_option_and_is_saved_switched_off(opset, in_file, option, rate):
    feeds = {"x": np.ones((100, 100), np.float32)}
    settings = {"ratio": np.float32(0.25), "mode": np.bool_(in_file)} if opset >= 12 else {}
    nodes = [
        make_node("PRelu", ["x", "slope"], ["same"]),
        make_node("Dropout", ["same", *settings], ["y"], **({} if settings else {"ratio": 0.25})),
    ]
    model = make_model(nodes, feeds, {"slope": np.ones(100, "f"), **settings}, ["y"], opset=opset)
    trainer = sard.Trainer(model, SQUARES, STILL, dropout=option)
    y = trainer.step({**feeds, "target": feeds["x"]}, ["y"])[1]["y"]
    assert (y == 0).mean() == pytest.approx(rate, abs=0.02)
    assert y.max() == pytest.approx(1 / (1 - rate))
    np.testing.assert_array_equal(run_onnxruntime(trainer.model().to_onnx(), feeds)["y"], 1)


@pytest.mark.parametrize(("option", "node"), [("dropout", "Dropout"), ("batchnorm", "BatchNorm")])
def test_switching_on_what_the_file_lacks_is_noticed(option, node):
    with pytest.warns(UserWarning, match=f"has no {node}"):
        sard.Trainer(mlp(), sard.CrossEntropy("logits", "labels"), **{option: True})


@pytest.mark.parametrize(
    "options",
    [{"dropout": 1.0}, {"dropout": "x"}, {"batchnorm": 0.5}, {"accumulate": 0}, {"memory": "2GiG"}],
)
def test_a_bad_setting_is_refused(options):
    with pytest.raises(sard.Error, match=next(iter(options))):
        sard.Trainer(mlp(), sard.CrossEntropy("logits", "labels"), **options)


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16])
@pytest.mark.parametrize("accumulate", [1, 2])
def test_half_precision_trains_on_float32_masters(dtype, accumulate, tmp_path):
    """Each update is far below the spacing of the stored weights."""
    loss, optimizer = sard.CrossEntropy("logits", "labels"), sard.SGD(lr=1e-4)
    model, batch = mlp(np.dtype(dtype).name), examples()
    batch["x"] = batch["x"].astype(dtype)
    half = sard.Trainer(model, loss, optimizer, accumulate=accumulate)
    full = sard.Trainer(mlp(), loss, optimizer)
    full.set_weights(start := half.weights())
    for _ in range(20):
        expected = full.step({**batch, "x": batch["x"].astype(np.float32)})
        assert half.step(batch) == pytest.approx(expected, rel=1e-5)
    half.save_checkpoint(tmp_path / "run.ckpt")
    resumed = sard.Trainer(model, loss, optimizer)
    resumed.load_checkpoint(tmp_path / "run.ckpt")
    saved = stored(half.model())
    for name, weight in half.weights().items():
        assert (weight != start[name]).all()
        assert_close(weight, full.weights()[name])
        np.testing.assert_array_equal(resumed.weights()[name], weight, strict=True)
        np.testing.assert_array_equal(saved[name], weight.astype(dtype), strict=True)
    half.set_weights({name: saved[name] for name in start})
    onnx.checker.check_model(half.step_model().to_onnx(), full_check=True)


def test_a_master_that_float16_cannot_hold_is_not_saved():
    trainer = sard.Trainer(mlp("float16"), sard.CrossEntropy("logits", "labels"))
    trainer.set_weights({"fc2/bias": np.full(3, 1e6, np.float32)})
    with pytest.raises(sard.Error, match="'fc2/bias' has grown too large for float16"):
        trainer.model()


def test_a_live_batchnorm_is_rebatched_and_stays_live():
    node = make_node("BatchNormalization", ["x", *NORM], ["y", "m", "v"], training_mode=1)
    model, x = sard.rebatch(make_model([node], {"x": X}, NORM), "batch"), X[:4]
    expected = normalised(x, x.mean((0, 2)), x.var((0, 2)))
    assert_close(run_onnxruntime(model, {"x": x})["y"], expected)
