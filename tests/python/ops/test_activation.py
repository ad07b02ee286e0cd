import numpy as np
import pytest
from oracles import assert_close, assert_gradients, assert_matches_onnxruntime, one_node

import sard

CASES = [
    ("HardSigmoid", 6, {}),
    ("HardSigmoid", 22, {"alpha": 0.3, "beta": 0.4}),
    ("HardSwish", 14, {}),
    ("LeakyRelu", 6, {}),
    ("LeakyRelu", 16, {"alpha": 1.5}),
    ("Elu", 6, {"alpha": 0.7}),
    ("Selu", 6, {}),
    ("Selu", 22, {"alpha": 2.0, "gamma": 3.0}),
    ("Celu", 12, {"alpha": 2.0}),
    ("ThresholdedRelu", 10, {"alpha": 0.5}),
    ("Shrink", 9, {"bias": 0.25, "lambd": 1.5}),
    ("Softsign", 7, {}),
    ("Mish", 18, {}),
    ("Swish", 24, {"alpha": 1.5}),
]


@pytest.mark.parametrize(("op_type", "opset", "attributes"), CASES)
def test_values_and_gradients(op_type, opset, attributes):
    def build(inputs):
        return one_node(op_type, inputs, opset=max(opset, 7), symbolic=[0], **attributes)

    x = 3 * np.random.default_rng(0).standard_normal((4, 9))
    for scale in (1, 100):
        feeds = {"x": scale * x.astype(np.float32)}
        assert_matches_onnxruntime(build(feeds), feeds)
    if op_type != "Celu":  # which takes no float64 before opset 28
        assert_gradients(build, {"x": x})


@pytest.mark.parametrize(
    ("op_type", "attributes", "x", "slopes"),
    [
        ("HardSigmoid", {"alpha": 0.25}, [-2, 0, 2], [0, 0.25, 0]),
        ("HardSwish", {}, [-3, 0, 3], [0, 0.5, 1]),
        ("LeakyRelu", {"alpha": 0.25}, [0], [0.25]),
        ("Elu", {"alpha": 0.5}, [-1000, 0, 1000], [0, 0.5, 1]),
        ("Celu", {"alpha": 2.0}, [-2, 0, 1000], [np.exp(-1), 1, 1]),
        ("ThresholdedRelu", {}, [1, 2], [0, 1]),
        ("Softsign", {}, [0], [1]),
        ("Mish", {}, [-1000, 0, 1000], [0, 0.6, 1]),
    ],
)
def test_slopes_at_kinks_and_extremes(op_type, attributes, x, slopes):
    feeds = {"x": np.array(x, np.float32)}
    model = sard.grad(one_node(op_type, feeds, **attributes), "y", ["x"])
    found = sard.Session(model).run({**feeds, "Gradient___y": np.ones_like(feeds["x"])})
    assert_close(found["Gradient___x"], np.array(slopes, np.float32))


@pytest.mark.parametrize("shape", [(), (4,), (3, 1)])
def test_prelu(shape):
    rng = np.random.default_rng(0)
    feeds = {"x": rng.standard_normal((2, 3, 4)), "slope": rng.standard_normal(shape)}
    narrow = {name: array.astype(np.float32) for name, array in feeds.items()}
    assert_matches_onnxruntime(one_node("PRelu", narrow), narrow)
    assert_gradients(lambda inputs: one_node("PRelu", inputs), feeds)


def test_float16_does_not_overflow_midway():
    feeds = {"x": np.array([10, 100], np.float16)}
    assert_close(sard.Session(one_node("Mish", feeds)).run(feeds)["y"], feeds["x"])


def test_shrink_keeps_large_integers_exact():
    feeds = {"x": np.int64([2**60 + 3, -(2**60) - 3, 1, -2])}
    y = sard.Session(one_node("Shrink", feeds, bias=2.0, lambd=1.5)).run(feeds)["y"]
    assert y.tolist() == [2**60 + 1, -(2**60) - 1, 0, 0]
