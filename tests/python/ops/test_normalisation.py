import numpy as np
import pytest
from oracles import (
    assert_close,
    assert_gradients,
    assert_matches_onnxruntime,
    make_model,
    one_node,
    run_onnxruntime,
)

import sard
from onnx import helper

X = (2, 4, 3, 2)
CHANNELS = {"scale": (4,), "bias": (4,)}
STATISTICS = {**CHANNELS, "mean": (4,), "variance": (4,)}


def random_feeds(weights, dtype=np.float64):
    rng = np.random.default_rng(0)
    feeds = {"x": 1 + rng.standard_normal(X)}
    feeds |= {name: rng.uniform(0.5, 2, shape) for name, shape in weights.items()}
    return {name: array.astype(dtype) for name, array in feeds.items()}


@pytest.mark.parametrize("symbolic", [(), (0, 2)])
@pytest.mark.parametrize(
    ("op_type", "weights", "attributes"),
    [
        ("LayerNormalization", {"scale": (2,)}, {}),
        ("LayerNormalization", {"scale": (3, 2), "bias": (3, 2)}, {"axis": 2, "epsilon": 0.1}),
        ("LayerNormalization", {"scale": X, "bias": X}, {"axis": 0}),
        ("LayerNormalization", {"scale": (2,), "bias": (1, 1, 3, 1)}, {"axis": -2}),
        ("LayerNormalization", {"scale": (4, 1, 2), "bias": (2, 1, 1, 2)}, {"epsilon": 0.1}),
        ("BatchNormalization", STATISTICS, {"opset": 7}),
        ("BatchNormalization", STATISTICS, {"epsilon": 0.1}),
        ("BatchNormalization", dict.fromkeys(STATISTICS, X[1:]), {"opset": 7, "spatial": 0}),
        ("InstanceNormalization", CHANNELS, {"epsilon": 0.1}),
        ("GroupNormalization", CHANNELS, {"num_groups": 2}),
        ("RMSNormalization", {"scale": (3, 2)}, {"opset": 23, "axis": 2}),
        ("LpNormalization", {}, {"axis": 1}),
        ("LpNormalization", {}, {"p": 1}),
        ("LRN", {}, {"size": 3, "alpha": 0.5, "beta": 0.6, "bias": 2.0}),
    ],
)
def test_values_and_gradients(op_type, weights, attributes, symbolic):
    def build(inputs):
        return one_node(op_type, inputs, symbolic=symbolic, **attributes)

    feeds = random_feeds(weights, np.float32)
    assert_matches_onnxruntime(build(feeds), feeds)
    assert_gradients(build, random_feeds(weights))


def test_layer_statistics_and_their_gradients():
    feeds = random_feeds({"scale": (3, 2)}, np.float32)
    outputs = ["y", "mean", "inverse"]
    node = helper.make_node("LayerNormalization", list(feeds), outputs, axis=2)
    model = make_model([node], feeds, outputs=outputs, symbolic=[0])
    assert_matches_onnxruntime(model, feeds)

    centred = feeds["x"] - feeds["x"].mean((2, 3), keepdims=True)
    inverse = ((centred**2).mean((2, 3), keepdims=True) + 1e-5) ** -0.5
    seed = np.ones_like(inverse)
    for of, expected in {"mean": np.ones_like(centred), "inverse": -(inverse**3) * centred}.items():
        gradient = sard.grad(model, of, ["x", "scale"])
        found = run_onnxruntime(gradient, {**feeds, f"Gradient___{of}": seed})
        assert_close(found["Gradient___x"], expected / 6)
        assert not found["Gradient___scale"].any()


def test_float16_squares_do_not_overflow():
    feeds = {"x": np.array([[-1000, 1000]], np.float16), "scale": np.ones(2, np.float16)}
    y = sard.Session(one_node("LayerNormalization", feeds)).run(feeds)["y"]
    np.testing.assert_array_equal(y, [[-1, 1]])


def training_batch_norm(inputs, constants=None, opset=15):
    outputs = ["y", "next_mean", "next_variance"]
    mode = {"training_mode": 1} if opset >= 14 else {}
    saved = [] if opset >= 14 else ["saved_mean", "saved_variance"]
    node = helper.make_node(
        "BatchNormalization", ["x", *STATISTICS], outputs + saved, momentum=0.75, **mode
    )
    return make_model([node], inputs, constants, ["y"] if constants else outputs, opset=opset)


def test_batch_statistics():
    feeds = random_feeds(STATISTICS, np.float32)
    assert_matches_onnxruntime(training_batch_norm(feeds), feeds)
    assert_gradients(training_batch_norm, random_feeds(STATISTICS))


@pytest.mark.parametrize("opset", [9, 15])
def test_steps_update_statistics_and_runs_use_them(opset):
    weights = random_feeds(STATISTICS, np.float32)
    x = weights.pop("x")
    b = sard.Builder.from_model(training_batch_norm({"x": x}, weights, opset))
    loss = b.output(b.op("ReduceMean", [b.value("y") * b.value("y")], keepdims=0))
    trainer = sard.Trainer(b.model(), loss.name)
    assert {parameter.name for parameter in trainer.parameters} == set(CHANNELS)
    trainer.step({"x": x})

    trained = trainer.weights()
    assert not np.array_equal(trained["scale"], weights["scale"])
    expected = {"x": x, "scale": trained["scale"], "bias": trained["bias"]}
    expected["mean"] = 0.75 * weights["mean"] + 0.25 * x.mean((0, 2, 3))
    expected["variance"] = 0.75 * weights["variance"] + 0.25 * x.var((0, 2, 3), ddof=1)
    inferred = run_onnxruntime(one_node("BatchNormalization", expected), expected)
    assert_close(trainer.run({"x": x}, ["y"])["y"], inferred["y"])


@pytest.mark.parametrize(
    ("op_type", "weights", "attributes", "message"),
    [
        ("LayerNormalization", {"scale": (3,)}, {}, "does not broadcast"),
        ("LayerNormalization", {"scale": (2,)}, {"axis": 4}, "out of range"),
        ("BatchNormalization", {**STATISTICS, "mean": (3,)}, {}, r"must have \[4\]"),
        ("GroupNormalization", CHANNELS, {"num_groups": 3}, "do not form 3 groups"),
        ("LpNormalization", {}, {"p": 3}, "must be 1 or 2"),
        ("LRN", {}, {"size": 0}, "must be positive"),
    ],
)
def test_bad_nodes_are_refused(op_type, weights, attributes, message):
    feeds = random_feeds(weights, np.float32)
    with pytest.raises(sard.Error, match=f"{op_type}.*{message}"):
        sard.Session(one_node(op_type, feeds, **attributes)).run(feeds)


@pytest.mark.parametrize("axes", [None, [-1, 0]])
def test_mean_variance_normalisation(axes):
    x = np.random.default_rng(0).standard_normal((2, 3, 2, 2))

    def build(inputs):
        return one_node("MeanVarianceNormalization", inputs, opset=13, axes=axes, symbolic=[0])

    over = tuple(axes or (0, 2, 3))
    expected = (x - x.mean(over, keepdims=True)) / x.std(over, keepdims=True)
    assert_close(sard.Session(build({"x": x})).run({"x": x})["y"], expected)
    assert_gradients(build, {"x": x})


@pytest.mark.parametrize("symbolic", [(), (2, 3)])
def test_groups_as_pytorch_spells_them(symbolic):
    def build(feeds):
        nodes = [
            helper.make_node("Reshape", ["x", "by_group"], ["grouped"]),
            helper.make_node("InstanceNormalization", ["grouped", "scale", "bias"], ["normal"]),
            helper.make_node("Shape", ["x"], ["shape"]),
            helper.make_node("Reshape", ["normal", "shape"], ["y"]),
        ]
        constants = {"by_group": np.array([0, 2, -1])}
        return make_model(nodes, feeds, constants, symbolic=symbolic)

    weights = {"scale": (2,), "bias": (2,)}
    feeds = random_feeds(weights, np.float32)
    assert_matches_onnxruntime(build(feeds), feeds)
    # The usual x is the check's own seed, along which this gradient all but vanishes.
    assert_gradients(build, random_feeds(weights) | {"x": np.random.default_rng(1).random(X)})
