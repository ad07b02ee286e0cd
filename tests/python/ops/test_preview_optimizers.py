import numpy as np
import pytest
from onnx.reference import ReferenceEvaluator
from oracles import assert_close, assert_finite_differences, make_model

import sard
from onnx import helper

DOMAIN = "ai.onnx.preview.training"
MOMENTUM = {"alpha": 0.9, "beta": 0.3, "norm_coefficient": 0.1}


def one_step(op_type, input_count, output_count, step=0, **attributes):
    rng = np.random.default_rng(0)
    feeds = {"rate": np.array(0.1), "step": np.array(step)}
    feeds |= {f"x{i}": rng.uniform(0.5, 2, 2 + i % 2) for i in range(input_count)}
    outputs = [f"y{i}" for i in range(output_count)]
    node = helper.make_node(op_type, feeds, outputs, domain=DOMAIN, **attributes)
    model = make_model([node], feeds, outputs=outputs)
    model.opset_import.append(helper.make_opsetid(DOMAIN, 1))
    return model, feeds


def run(model, feeds):
    return sard.Session(model).run(feeds).values()


@pytest.mark.parametrize("step", [0, 3])
@pytest.mark.parametrize(
    ("op_type", "states", "attributes"),
    [
        ("Adagrad", 1, {"decay_factor": 0.5, "norm_coefficient": 0.1}),
        ("Adam", 2, {"norm_coefficient": 0.1, "norm_coefficient_post": 0.2}),
        ("Momentum", 1, {"mode": "standard", **MOMENTUM}),
        ("Momentum", 1, {"mode": "nesterov", **MOMENTUM}),
    ],
)
def test_two_weights_match_the_reference(op_type, states, attributes, step):
    model, feeds = one_step(op_type, 2 * (2 + states), 2 * (1 + states), step, **attributes)
    results = run(model, feeds)
    for actual, expected in zip(results, ReferenceEvaluator(model).run(None, feeds), strict=True):
        assert_close(actual, expected.astype(np.float64), 1e-4)
    assert_finite_differences(model, feeds, "y1")


def test_mistakes_are_named():
    with pytest.raises(sard.Error, match="4 inputs and 3 outputs for each weight"):
        run(*one_step("Adam", 6, 4))
    with pytest.raises(sard.Error, match="'standard' or 'nesterov'"):
        run(*one_step("Momentum", 6, 4, mode="heavy", **MOMENTUM))
