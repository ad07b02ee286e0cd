import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, one_node

NAMES = ["Tan", "Asin", "Acos", "Atan", "Sinh", "Cosh", "Asinh", "Acosh", "Atanh"]


@pytest.mark.parametrize("op_type", NAMES)
def test_values_and_gradient(op_type):
    x = np.random.default_rng(0).uniform(-0.9, 0.9, (3, 4)) + 2 * (op_type == "Acosh")
    feeds = {"x": x.astype(np.float32)}
    assert_matches_onnxruntime(one_node(op_type, feeds, opset=9), feeds)
    assert_gradients(lambda inputs: one_node(op_type, inputs), {"x": x})
