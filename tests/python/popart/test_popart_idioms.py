"""Spellings and habits that scripts for PopART rely on."""

import numpy as np
import pytest
from popart_scripts import dot_product, infer, inference, options, refused, step, training

import onnx
from sard import popart

X = np.float32([1, 2, 3])


@pytest.mark.parametrize("dtype", [np.float16, np.dtype("float16"), "FLOAT16"])
def test_a_tensor_info_takes_numpy_s_types(dtype):
    assert popart.TensorInfo(dtype, (2,)) == popart.TensorInfo(np.zeros(2, np.float16))


@pytest.mark.parametrize("value", [7, 7.0])
def test_a_pad_s_value_is_a_float(value):
    b = popart.Builder()
    y = b.aiOnnx.pad([b.addInputTensor("FLOAT", [3], "x")], [1, 0], "constant", value)
    assert infer(b, y, {"x": X}).tolist() == [7, 1, 2, 3]


def test_logic_on_numbers():
    b = popart.Builder()
    x = b.addInputTensor("FLOAT", [3])
    y = b.aiOnnx.logical_not([b.aiOnnx.logical_and([x, x])])
    assert infer(b, y, {x: X - 2}).tolist() == [False, True, False]


def test_a_loop_may_count_in_int32():
    b = popart.Builder()
    x, body = b.addInputTensor("INT32", []), b.createSubgraphBuilder()
    count, go = body.addInputTensor("INT32", []), body.addInputTensor("BOOL", [])
    body.addOutputTensor(go)
    body.addOutputTensor(body.aiOnnx.add([body.addUntypedInputTensor(debugPrefix="sum"), count]))
    trips, always = b.aiOnnx.constant(np.int32(5)), b.aiOnnx.constant(np.array(True))
    (y,) = b.aiOnnx.loop([trips, always, x], 1, body)
    assert infer(b, y, {x: np.int32(100)}) == 100 + sum(range(5))


def test_wrong_arguments_are_type_errors():
    b = popart.Builder()
    for call in (b.aiOnnx.conv, lambda: b.aiOnnx.add(0, 0), b.addInputTensor):
        with pytest.raises(TypeError):
            call()


def test_a_collective_s_group_may_be_a_list():
    b = popart.Builder()
    x = b.addInputTensor("FLOAT", [3])
    add = b.aiGraphcore.replicatedallreduce
    for y in (add([x], [1, 2], "sum"), add([x], commGroup=[1, 2])):
        assert b.getInt64VectorNodeAttribute("__collectiveCommGroup", {y}) == [1, 2]


def test_a_saved_weight_stays_in_its_field(tmp_path):
    def trained(model):
        session = training(model, loss, popart.ConstSGD(1))
        step(session, {"x_w": X})
        session.modelToHost(tmp_path / "model.onnx")
        return onnx.load(tmp_path / "model.onnx").graph.initializer[0]

    builder, loss = dot_product({"w": 3 * X})
    assert list(trained(builder).float_data) == list(2 * X)
    model = onnx.load_from_string(builder.getModelProto())
    model.graph.initializer[0].CopyFrom(onnx.numpy_helper.from_array(3 * X, "w"))
    assert trained(model.SerializeToString()).raw_data == (2 * X).tobytes()


def test_the_automatic_loss_scale_is_an_anchor_of_training():
    builder, loss = dot_product({"w": X})
    automatic = options(automaticLossScalingSettings=popart.AutomaticLossScalingSettings(True))
    optimizer = popart.SGD({"lossScaling": popart.OptimizerValue((4, False))})
    session = training(builder, loss, optimizer, ["finalLossScale"], 3, userOptions=automatic)
    assert step(session, {"x_w": [X] * 3})["finalLossScale"].tolist() == [4, 8, 16]
    with refused("only for training"):
        inference(builder, [loss], userOptions=automatic)


def test_dot_checks_may_be_enums(tmp_path):
    builder, loss = dot_product({"w": X})
    drawn = options(dotChecks={popart.DotCheck.Final}, logDir=str(tmp_path))
    inference(builder, [loss], userOptions=drawn)
    assert [path.name for path in tmp_path.iterdir()] == ["Final_r.dot"]


def test_handlers_for_a_full_device_let_other_errors_through():
    handled = popart.session.OutOfMemoryException, popart.session.PrepareDeviceException
    with refused("no tensor") as caught:
        inference(popart.Builder(), ["absent"])
    assert not isinstance(caught.value, handled)
