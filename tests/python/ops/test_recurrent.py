import numpy as np
import pytest
from onnx.reference import ReferenceEvaluator
from oracles import assert_close, assert_gradients, assert_matches_onnxruntime, make_model

import sard
from onnx import helper

GATES = {"RNN": 1, "GRU": 3, "LSTM": 4}
ACTIVATION_COUNTS = {"RNN": 1, "GRU": 2, "LSTM": 3}
INPUTS = ["X", "W", "R", "B", "lengths", "h0", "c0", "P"]
ACTIVATIONS = {"Relu": 0, "Tanh": 0, "Sigmoid": 0, "Softsign": 0, "Elu": 1, "LeakyRelu": 1}
ACTIVATIONS |= {"HardSigmoid": 2, "Affine": 2, "ScaledTanh": 2}


def draw_feeds(rng, op_type, directions, sizes, dtype=np.float32):
    steps, batch, inputs, hidden = sizes
    width = GATES[op_type] * hidden
    shapes = {
        "X": (steps, batch, inputs),
        "W": (directions, width, inputs),
        "R": (directions, width, hidden),
        "B": (directions, 2 * width),
        "h0": (directions, batch, hidden),
    }
    if op_type == "LSTM":
        shapes |= {"c0": (directions, batch, hidden), "P": (directions, 3 * hidden)}
    feeds = {name: rng.normal(0, 0.5, shape).astype(dtype) for name, shape in shapes.items()}
    return feeds | {"lengths": rng.integers(1, steps + 1, batch).astype(np.int32)}


def layer(op_type, feeds, *, opset=21, symbolic=(), **attributes):
    names = [name if name in feeds else "" for name in INPUTS[: 8 if op_type == "LSTM" else 6]]
    outputs = ["y", "h", "c"][: 3 if op_type == "LSTM" else 2]
    attributes.setdefault("hidden_size", feeds["R"].shape[2])
    node = helper.make_node(op_type, names, outputs, **attributes)
    return make_model([node], feeds, outputs=outputs, opset=opset, symbolic=symbolic)


def draw_attributes(rng, op_type, directions):
    attributes = {"clip": 0.7} if rng.random() < 0.3 else {}
    if op_type != "RNN":
        flag = "linear_before_reset" if op_type == "GRU" else "input_forget"
        attributes[flag] = int(rng.integers(2))
    if rng.random() < 0.5 and op_type != "RNN":
        names = list(rng.choice(list(ACTIVATIONS), directions * ACTIVATION_COUNTS[op_type]))
        attributes["activations"] = names
        for level, key in enumerate(["activation_alpha", "activation_beta"]):
            if settings := [rng.uniform(0.2, 0.8) for name in names if ACTIVATIONS[name] > level]:
                attributes[key] = settings
    return attributes


@pytest.mark.parametrize("op_type", GATES)
def test_random_layers_match_onnxruntime(op_type):
    rng = np.random.default_rng(0)
    for _ in range(25):
        direction = str(rng.choice(["forward", "reverse", "bidirectional"]))
        directions = 2 if direction == "bidirectional" else 1
        feeds = draw_feeds(rng, op_type, directions, rng.integers(1, 6, 4))
        feeds = {k: a for k, a in feeds.items() if k in "XWR" or rng.random() < 0.6}
        attributes = draw_attributes(rng, op_type, directions)
        opset, symbolic = int(rng.choice([7, 14, 22])), (0, 1) if rng.random() < 0.5 else ()
        model = layer(
            op_type, feeds, opset=opset, symbolic=symbolic, direction=direction, **attributes
        )
        assert_matches_onnxruntime(model, feeds, 1e-4)


@pytest.mark.parametrize("op_type", GATES)
def test_batch_first_matches_the_reference(op_type):
    feeds = draw_feeds(np.random.default_rng(1), op_type, 1, (3, 2, 4, 5))
    feeds = {name: feeds[name] for name in "XWRB"}
    model = layer(op_type, feeds, layout=1)
    model.graph.output.pop() if op_type == "LSTM" else None
    expected = ReferenceEvaluator(model).run(["y", "h"], feeds)
    for actual, wanted in zip(sard.Session(model).run(feeds).values(), expected, strict=True):
        assert_close(actual, wanted.astype(np.float32))


@pytest.mark.parametrize(
    ("op_type", "of", "attributes"),
    [
        ("RNN", "y", {}),
        ("GRU", "y", {}),
        ("GRU", "y", {"linear_before_reset": 1}),
        ("GRU", "h", {"linear_before_reset": 1}),
        ("GRU", "y", {"clip": 0.7}),
        ("LSTM", "y", {}),
        ("LSTM", "c", {}),
    ],
)
def test_gradients(op_type, of, attributes):
    feeds = draw_feeds(np.random.default_rng(2), op_type, 2, (3, 2, 2, 2), np.float64)
    feeds["lengths"][:] = 3, 2
    feeds.pop("P", None)
    assert_gradients(
        lambda feeds: layer(op_type, feeds, direction="bidirectional", **attributes), feeds, of
    )


def test_gradients_with_peepholes():
    feeds = draw_feeds(np.random.default_rng(2), "LSTM", 2, (3, 2, 2, 2), np.float64)
    assert_gradients(lambda feeds: layer("LSTM", feeds, direction="bidirectional"), feeds)


@pytest.mark.parametrize(
    ("op_type", "attributes"),
    [("RNN", {}), ("GRU", {}), ("GRU", {"linear_before_reset": 1}), ("LSTM", {})],
)
def test_a_gradient_node_is_differentiated_again(op_type, attributes):
    feeds = draw_feeds(np.random.default_rng(4), op_type, 1, (3, 2, 2, 2), np.float64)
    feeds = {name: feeds[name] for name in "XWRB"}
    training = "ai.onnx.preview.training"
    nodes = [
        helper.make_node(op_type, feeds, ["states"], hidden_size=2, **attributes),
        helper.make_node("ReduceSumSquare", ["states"], ["sum"], keepdims=0),
        helper.make_node("Gradient", feeds, ["dx", "dw", "y", "db"], domain=training),
    ]
    nodes[-1].attribute.extend(
        [helper.make_attribute("xs", list(feeds)), helper.make_attribute("y", "sum")]
    )

    def build(feeds):
        model = make_model(nodes, feeds)
        model.opset_import.append(helper.make_opsetid(training, 1))
        return model

    assert_gradients(build, feeds)


@pytest.mark.parametrize("op_type", GATES)
@pytest.mark.parametrize("sizes", [(0, 2, 3, 4), (2, 0, 3, 4)], ids=["no steps", "no examples"])
def test_an_empty_input_leaves_the_state(op_type, sizes):
    feeds = draw_feeds(np.random.default_rng(5), op_type, 2, (2, sizes[1], *sizes[2:]))
    feeds = {name: feeds[name] for name in ["W", "R", "h0"]} | {"X": feeds["X"][: sizes[0]]}
    results = sard.Session(layer(op_type, feeds, direction="bidirectional")).run(feeds)
    assert results["y"].shape == (sizes[0], 2, sizes[1], 4)
    np.testing.assert_array_equal(results["h"], feeds["h0"])


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ({"hidden_size": 2**62}, "hidden_size is out of range"),
        ({"direction": "sideways"}, "'sideways' names no direction"),
        ({"activations": ["Tanh"]}, "needs 2 activations, but names 1"),
        ({"activations": ["Tanh", "Gelu"]}, "'Gelu' names no activation"),
        ({"direction": "bidirectional"}, r"must have \[2, 6, 2\]"),
    ],
)
def test_mistakes_are_named(attributes, message):
    feeds = draw_feeds(np.random.default_rng(3), "GRU", 1, (3, 2, 2, 2))
    with pytest.raises(sard.Error, match=message):
        sard.Session(layer("GRU", feeds, **attributes)).run(feeds)


def quantized_lstm(dtype, directions, per_gate):
    """The feeds of a DynamicQuantizeLSTM, in the order of its inputs."""
    rng = np.random.default_rng(3)
    feeds = draw_feeds(rng, "LSTM", directions, (4, 2, 3, 5))
    feeds = {name: feeds[name] for name in INPUTS} | {"lengths": np.full(2, 4, np.int32)}
    shape, middle = (directions, 20) if per_gate else (directions,), 64 * (dtype == np.uint8)
    for name in "WR":
        feeds[name] = (rng.integers(-60, 60, feeds[name].swapaxes(1, 2).shape) + middle).astype(
            dtype
        )
        feeds[f"{name}_scale"] = rng.uniform(0.005, 0.02, shape).astype(np.float32)
        feeds[f"{name}_zero"] = np.full(shape, middle, dtype)
    return feeds


def quantized_layer(feeds, direction):
    node = helper.make_node(
        "DynamicQuantizeLSTM",
        feeds,
        "yhc",
        domain="com.microsoft",
        hidden_size=5,
        direction=direction,
    )
    model = make_model([node], feeds, outputs="yhc")
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    return model


@pytest.mark.parametrize("dtype", [np.int8, np.uint8])
@pytest.mark.parametrize("direction", ["forward", "reverse", "bidirectional"])
@pytest.mark.parametrize("per_gate", [False, True])
def test_quantized_lstm_matches_onnxruntime(dtype, direction, per_gate):
    feeds = quantized_lstm(dtype, 2 if direction == "bidirectional" else 1, per_gate)
    assert_matches_onnxruntime(quantized_layer(feeds, direction), feeds)


@pytest.mark.parametrize("name", ["W", "R_scale", "W_zero"])
def test_quantized_lstm_checks_its_weights(name):
    feeds = quantized_lstm(np.int8, 1, per_gate=True)
    feeds[name] = feeds[name][..., 1:]
    with pytest.raises(sard.Error, match=r"DynamicQuantizeLSTM.*19"):
        sard.Session(quantized_layer(feeds, "forward")).run(feeds)
