import numpy as np
import pytest
from networks import examples, mlp
from oracles import assert_close, assert_matches_onnxruntime, one_node

import onnx
import sard


def test_values_know_their_names_types_and_shapes():
    b = sard.Builder()
    x = b.input("x", np.float32, ["batch", np.int64(4), None])
    with b.scope("block"), b.scope("fc"):
        first, second = b.parameter("w", [1.0]), b.parameter("w", [2.0])
    flat = b.op("Flatten", [b.op("Transpose", [x], perm=[2, 0, 1])])
    assert (first.name, second.name, first.dtype) == ("block/fc/w", "block/fc/w_1", np.float32)
    assert flat.shape == ("x[2]", "4*batch")
    assert b.op("Less", [x, 0]).dtype == bool
    assert b.value("block/fc/w").shape == (1,)


@pytest.mark.parametrize("opset", [None, 11, 17])
def test_python_s_operators(opset):
    def formula(x):
        return -(((2 - x) * (x + 1) / 4) ** 2) + 1 / x + np.float32([1, 2, 3, 4]) * x @ w

    b, w = sard.Builder(opset), np.eye(4, dtype=np.float32)[::-1]
    b.output(formula(b.input("x", "float32", ["n", 4])), "y")
    feeds, model = {"x": examples()["x"]}, b.model()
    onnx.checker.check_model(model.to_onnx(), full_check=True)
    assert model.opsets == {"": opset or 21}
    assert_close(sard.Session(model).run(feeds)["y"], formula(feeds["x"]))
    assert_matches_onnxruntime(model, feeds)


def test_attributes_of_every_kind():
    b = sard.Builder()
    x = b.input("x", "float32", [2, 2])
    b.output(b.op("Gemm", [x, x, None], alpha=2, transA=True), "whole_number_for_a_float")
    b.output(b.op("Cast", [x], to=np.int32), "type")
    b.output(b.op("Gelu", [x], approximate="tanh"), "string")
    b.output(b.op("Constant", value_floats=[1, 2.5]), "floats")
    b.output(b.op("ConstantOfShape", [[2, 1]], value=np.int8([3])), "tensor")
    assert_matches_onnxruntime(b.model(), {"x": np.float32([[1, 2], [3, 4]])})


def test_operators_that_sard_lacks_can_be_written():
    b = sard.Builder()
    _, second = b.op("Twin", [b.input("x", "float32", [2])], domain="my", outputs=2, tags=["a"])
    b.output(second)
    assert (second.dtype, second.shape) == (None, None)
    assert b.model().opsets == {"": 21, "my": 1}


def test_only_parameters_are_trainable_also_after_saving():
    b = sard.Builder()
    x = b.input("x", "float32", ["n", 2])
    b.output(x @ b.constant("weight", np.eye(2), "float32") * b.parameter("scale", 2.0), "y")
    model = sard.load(b.model().to_bytes())
    assert [p.name for p in model.parameters] == ["scale"]
    model.set_parameters(add="weight", remove="scale")
    assert [p.name for p in sard.load(model.to_bytes()).parameters] == ["weight"]


def test_building_goes_on_without_changing_earlier_models():
    source = mlp()
    before = source.to_bytes()
    b = sard.Builder.from_model(source)
    b.output(b.op("Tanh", ["logits"]), "squashed")
    first = b.model()
    b.output(b.value("logits") + b.value("fc2/bias"), "shifted")
    assert source.to_bytes() == before
    assert [output.name for output in first.outputs] == ["logits", "squashed"]
    assert_matches_onnxruntime(b.model(), {"x": examples()["x"]})


def test_a_loaded_model_is_built_on_in_its_own_opset():
    feeds = {"x": np.ones((2, 3), np.float32)}
    b = sard.Builder.from_model(one_node("Neg", feeds, opset=11, name="Unsqueeze"))
    b.output(b.op("Unsqueeze", ["y"], axes=[0]), "z")
    assert_matches_onnxruntime(b.model(), feeds)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda b, x: b.op("Rellu", [x]), "no operator 'Rellu'; nearest: 'Relu'"),
        (lambda b, x: b.op("Relu", [x, x]), "2 inputs, but takes at most 1"),
        (lambda b, x: b.op("Add", [None, x]), "input A is required"),
        (lambda b, x: b.op("Relu", 3), "inputs must be a list"),
        (lambda b, x: b.op("Relu", [x], outputs=-1), "outputs must be a count"),
        (lambda b, x: b.op("Cast", [x]), "'to' is required"),
        (lambda b, x: b.op("Flatten", [x], axis=1.5), "'axis' must be an integer"),
        (lambda b, x: b.op("Flatten", [x], axis={}), "'axis' cannot be"),
        (lambda b, x: b.op("Flatten", [x], axis=2**70), "the attribute 'axis'"),
        (lambda b, x: x @ x, "inner sizes, 3 and 2, differ"),
        (lambda b, x: x + sard.Builder().input("x", "float32", []), "another builder"),
        (lambda b, x: b.input("x", "float32", []), "named 'x' already"),
        (lambda b, x: b.input("z", "float33", []), "not a data type"),
        (lambda b, x: b.input("z", "float32", [1.5]), "the shape of 'z'"),
        (lambda b, x: b.input("z", "float32", "batch"), "the shape of 'z'"),
        (lambda b, x: b.parameter("p", [1, 2]), "needs a tensor of floats"),
        (lambda b, x: b.value("ex"), "no value named 'ex'"),
        (lambda b, x: b.model(), "no outputs"),
        (lambda b, x: sard.Builder(1000), "the opset must be from"),
    ],
)
def test_a_mistake_is_raised_at_once_and_building_goes_on(mistake, message):
    b = sard.Builder()
    x = b.input("x", "float32", [2, 3])
    with pytest.raises(sard.Error, match=message):
        mistake(b, x)
    b.output(-x, "y")
    assert_matches_onnxruntime(b.model(), {"x": np.ones((2, 3), np.float32)})
