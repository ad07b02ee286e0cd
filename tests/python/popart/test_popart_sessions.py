"""PopART's sessions: data flow, weights, replicas and options."""

import json

import numpy as np
import pytest
from popart_scripts import (
    DEVICE,
    dot_product,
    inference,
    options,
    parallel,
    randoms,
    read,
    refused,
    step,
    training,
)

import onnx
from onnx import numpy_helper
from sard import popart

W, X = randoms(3), randoms(3, seed=1)
SGD = popart.ConstSGD(1)
Art = popart.AnchorReturnType


def assert_close(actual, expected):
    assert np.shape(actual) == np.shape(expected)
    np.testing.assert_allclose(actual, expected, rtol=1e-5, atol=1e-5)


@pytest.mark.parametrize(("accumulation", "replicas"), [(1, 1), (3, 1), (1, 2), (3, 2)])
@pytest.mark.parametrize(
    ("kind", "select"),
    [
        (Art("ALL"), lambda x: x),
        (Art("EveryN", 2), lambda x: x[1::2]),
        (Art("everyn", returnPeriod=4), lambda x: x[3:]),
        (Art("Final"), lambda x: x[-1, -1]),
        (Art("Sum"), lambda x: x.sum((0, 1))),
    ],
)
def test_anchor_types(kind, select, accumulation, replicas):
    builder, loss = dot_product({"w": W})
    anchors, chosen = {"Gradient___w": kind}, parallel(accumulation, replicas)
    session = training(builder, loss, SGD, anchors, 4, userOptions=chosen)
    x = randoms(4, accumulation, replicas, 3)
    for _ in range(2):
        assert_close(step(session, {"x_w": x.ravel()})["Gradient___w"], select(x).squeeze())


def test_data_flow():
    flow = popart.DataFlow(
        batchesPerStep=4, anchorIds=["b", "a"], anchorReturnType=Art("EveryN", 2)
    )
    assert (flow.anchors(), flow.nAnchors(), flow.batchesPerStep()) == (["a", "b"], 2, 4)
    assert (flow.art("a").id(), flow.art("a").rp()) == (popart.AnchorReturnTypeId.EveryN, 2)
    for call, message in [
        (lambda: popart.DataFlow(0, {}), "at least 1"),
        (lambda: flow.setBatchesPerStep(3), "does not divide"),
        (lambda: flow.art("c"), "not an anchor"),
        (lambda: Art("Some"), "is not All"),
        (lambda: Art("EveryN"), "needs a return period"),
        (lambda: Art("All", 2), "no other takes one"),
        (lambda: Art("EveryN", 0), "positive"),
    ]:
        with refused(message):
            call()


def test_an_anchored_weight_is_the_updated_one():
    builder, loss = dot_product({"w": W})
    session = training(builder, loss, SGD, ["w", "UpdatedVar___w", loss, "Gradient___x_w"], 2)
    seen = step(session, {"x_w": [X, X]})
    assert_close(seen["w"], [W - X, W - 2 * X])
    assert_close(seen["UpdatedVar___w"], seen["w"])
    assert_close(seen["Gradient___x_w"], [W, W - X])
    assert_close(seen[loss], [W @ X, (W - X) @ X])


def test_step_io():
    builder, loss = dot_product({"w": W})
    unused, count = builder.addInputTensor("FLOAT", [1]), builder.addInputTensor("INT32", [])
    session = inference(builder, [loss, count], 2)
    x, anchors = np.zeros((2, 3), np.float32), session.initAnchorArrays()
    inputs = {"x_w": x, unused: x, count: np.array([1, 2])}
    stepio = popart.PyStepIO(inputs=inputs, outputs=anchors)
    x[1] = X
    session.run(stepio)
    assert_close(anchors[loss], [0, W @ X])
    stepio = popart.PyStepIO({**inputs, "x_w": X}, anchors)
    stepio.enableRuntimeAsserts(False)
    session.run(stepio)
    assert_close(anchors[loss], [W @ X] * 2)
    for given, taken, message in [
        ({**inputs, "x_w": X}, anchors, "has 3 elements.*needs 6"),
        ({**inputs, "x_w": x.astype(int)}, anchors, "is int64"),
        ({**inputs, count: np.array([1, 2**40])}, anchors, "cannot hold"),
        ({**inputs, "y": x}, anchors, r"data for \['y'\]"),
        ({"x_w": x}, anchors, f"no array for '{count}'"),
        (inputs, {loss: anchors[loss]}, "no array"),
        (inputs, {**anchors, loss: x[:, 0]}, "contiguous"),
    ]:
        with refused(message):
            session.run(popart.PyStepIO(given, taken))


def test_callbacks_move_one_micro_batch_each():
    builder, loss = dot_product({"w": W})
    buffer, result, events = np.zeros(3, np.float32), np.zeros((), np.float32), []

    def supply(id, prefetch):
        buffer[:] = X * (len(events) + 1)
        return buffer

    stepio = popart.PyStepIOCallback(
        supply, events.append, lambda id: result, lambda id: events.append(float(result))
    )
    inference(builder, [loss], 2).run(stepio)
    assert events == ["x_w", pytest.approx(W @ X), "x_w", pytest.approx(3 * W @ X)]


def test_open_shapes_need_input_shape_info():
    builder = popart.Builder()
    y = builder.aiOnnx.relu([builder.addInputTensor("FLOAT", [-1, 3], "x")])
    with refused("InputShapeInfo"):
        inference(builder, [y])
    shapes = popart.InputShapeInfo()
    shapes.add("x", popart.TensorInfo("FLOAT", [5, 3]))
    session = inference(builder, [y], inputShapeInfo=shapes)
    info = session.getInfo(y)
    assert (info.shape(), info.data_type(), info.data_type_lcase()) == ([5, 3], "FLOAT", "float32")
    assert (info.rank(), info.nelms(), info.nbytes()) == (2, 15, 60)
    assert session.hasInfo(y) and not session.hasInfo("z")
    assert session.getAllTensorIds() == {"x", y}
    assert json.loads(session.serializeIr())["maingraph"][0]["type"] == "Relu"


def test_sessions_that_cannot_be_made():
    builder, loss = dot_product({"w": W})
    whole = builder.aiOnnx.cast([builder.addInitializedInputTensor(np.array(1, np.int32))], "FLOAT")
    unprepared = popart.InferenceSession(
        builder.getModelProto(), popart.DataFlow(1, [loss]), DEVICE
    )
    distributed = options(enableDistributedReplicatedGraphs=True)
    for call, message in [
        (lambda: inference(builder, []), "at least one anchor"),
        (lambda: inference(builder, ["nothing"]), "no tensor 'nothing'"),
        (lambda: inference(builder, ["Gradient___w"]), "no tensor"),
        (lambda: inference(builder, [loss], userOptions=parallel(2)), "only for training"),
        (lambda: inference(builder, [loss], userOptions=distributed), "does not offer"),
        (lambda: training(builder, "nothing", SGD), "not the id of a tensor"),
        (lambda: training(builder, "Mul:0", SGD), "scalar"),
        (lambda: training(builder, whole, SGD), "not floats"),
        (lambda: training(builder, loss, "sgd"), "must be an SGD"),
        (lambda: step(unprepared, {"x_w": X}), "prepareDevice"),
        (lambda: unprepared.copyToRemoteBuffer, "does not offer"),
        (lambda: options(enableTypo=True), "does not offer the session option 'enableTypo'"),
    ]:
        with refused(message):
            call()
    builder.addInputTensor("FLOAT", [1], "my/Accl2___w")
    with refused("'Accl2___', which is reserved"):
        inference(builder, [loss])


def test_writing_weights(tmp_path):
    builder, loss = dot_product({"w": W})
    with refused("constantWeights"):
        inference(builder, [loss]).writeWeights(popart.PyWeightsIO({"w": X}))
    with refused("constantWeights"):
        inference(builder, [loss]).resetHostWeights(builder.getModelProto())
    free = options(constantWeights=False)
    for session in (
        inference(builder, [loss], userOptions=free),
        training(builder, loss, SGD, [loss]),
    ):
        session.writeWeights(popart.PyWeightsIO({"w": X}))
        assert_close(step(session, {"x_w": X})[loss], X @ X)
        larger = dot_product({"w": 2 * W, "extra": W})[0].getModelProto()
        with refused("no weights"):
            session.resetHostWeights(larger)
        session.resetHostWeights(larger, ignoreWeightsInModelWithoutCorrespondingHostWeight=True)
        assert_close(read(session, "w"), 2 * W)
        for other in W[:2], W.astype(np.float16):
            with refused("in the session"):
                session.resetHostWeights(dot_product({"w": other})[0].getModelProto())
        with refused("needs 3"):
            read(session, "w", [4])


def test_external_weights_are_updated_in_their_file(tmp_path):
    builder, loss = dot_product({"a": W, "b": W})
    first, second, saved = (tmp_path / name for name in ("first", "second", "m.onnx"))
    builder.saveInitializersExternally(["b", "a"], str(first))
    session = training(builder, loss, SGD)
    step(session, {"x_a": X, "x_b": 2 * X})
    session.modelToHost(str(saved))
    assert_close(np.fromfile(first, np.float32), np.concatenate([W - 2 * X, W - X]))
    for source, target, message in [
        (first, saved, "exists already"),
        (tmp_path / "none", second, "does not exist"),
        (saved, second, "no initializer"),
    ]:
        with refused(message):
            session.updateExternallySavedTensorLocations(str(source), str(target))
    session.updateExternallySavedTensorLocations(str(first), str(second))
    first.unlink()
    step(session, {"x_a": X, "x_b": X})
    session.modelToHost(str(saved))
    assert_close(read(training(str(saved), loss, SGD), "b"), W - 3 * X)


def test_only_weights_that_a_gradient_reaches_are_trained(tmp_path):
    b = popart.Builder()
    x = b.addInputTensor("FLOAT", [4, 3, 1, 1])
    ids = [b.addInitializedInputTensor(np.ones(3, np.float32)) for _ in range(5)]
    y = b.aiOnnx.batchnormalization([x, *ids[:4]], 5)[0]
    loss = b.aiOnnx.reducesum([y], keepdims=0)
    session, data = training(b, loss, popart.ConstSGD(1, 0.5), batches=2), randoms(2, 4, 3, 1, 1)
    step(session, {x: data})
    session.modelToHost(str(tmp_path / "m.onnx"))
    saved = [numpy_helper.to_array(x) for x in onnx.load(tmp_path / "m.onnx").graph.initializer]
    means = data.mean((1, 3, 4))
    assert_close(saved[2], 0.81 + 0.09 * means[0] + 0.1 * means[1])
    assert_close([saved[0], saved[1], saved[4]], np.repeat([[0.25], [-5.75], [1]], 3, 1))


def test_float16_is_trained_in_float32():
    builder, loss = dot_product({"w": np.ones(2, np.float16)})
    session = training(builder, loss, popart.ConstSGD(2**-13), [loss], 8)
    assert step(session, {"x_w": np.ones((8, 2), np.float16)})[loss].dtype == np.float16
    assert read(session, "w").tolist() == [1 - 2**-10] * 2


@pytest.mark.parametrize(
    ("kind", "size", "groups"),
    [
        ("Consecutive", 2, [[0, 1], [2, 3]]),
        ("Orthogonal", 2, [[0, 2], [1, 3]]),
        ("Ungrouped", 0, [[0], [1], [2], [3]]),
    ],
)
@pytest.mark.parametrize("retrieval", ["OnePerGroup", "AllReplicas"])
def test_replica_groups(kind, size, groups, retrieval, tmp_path):
    group = popart.CommGroup(popart.CommGroupType[kind], size)
    settings = popart.VariableSettings(group, popart.VariableRetrievalMode[retrieval])
    w, x = randoms(len(groups), 3), randoms(4, 3, seed=1)
    builder, loss = dot_product({"w": w}, settings)
    optimizer = popart.SGD({"defaultLearningRate": (1, True), "defaultMomentum": (0.5, True)})
    session = training(builder, loss, optimizer, [loss], userOptions=parallel(replicas=4))
    of_replica = [next(g for g, members in enumerate(groups) if r in members) for r in range(4)]
    assert_close(step(session, {"x_w": x})[loss], (w[of_replica] * x).sum(1))
    session.modelToHost(str(tmp_path / "m.onnx"))
    session = training(str(tmp_path / "m.onnx"), loss, optimizer, userOptions=parallel(replicas=4))
    step(session, {"x_w": x})
    expected = w - 2.5 * x[groups].sum(1)
    expected = expected[of_replica] if retrieval == "AllReplicas" else expected
    assert_close(read(session, "w", expected.shape), expected)
    with refused("leading size"):
        inference(builder, [loss], userOptions=parallel(replicas=6))


def test_broadcast_inputs_have_no_axis_of_replicas():
    b = popart.Builder()
    shared = b.addInputTensor(
        "FLOAT", [3], popart.InputSettings(popart.ReplicatedStreamMode.Broadcast)
    )
    own = b.addInputTensor("FLOAT", [3])
    y, x = b.aiOnnx.add([shared, own]), randoms(4, 2, 3)
    session = inference(b, [y], 4, userOptions=parallel(replicas=2))
    assert_close(step(session, {shared: x[:, 0], own: x})[y], x + x[:, :1])


@pytest.mark.parametrize("is_training", [True, False])
def test_seeds(is_training):
    b, ones = popart.Builder(), {"input": np.ones((2, 64), np.float32)}
    x = b.addInputTensor("FLOAT", [64])
    (dropped,) = b.aiOnnx.dropout([x], 1, 0.5)
    y = dropped if is_training else b.aiOnnx.mul([dropped, b.aiOnnx.randomuniformlike([x])])
    loss = b.aiOnnx.reducesum([b.aiOnnx.mul([y, b.addInitializedInputTensor(W[:1])])], keepdims=0)
    chosen = {"anchors": [y, dropped], "userOptions": parallel(replicas=2)}
    session = training(b, loss, SGD, **chosen) if is_training else inference(b, **chosen)
    session.setRandomSeed(7)
    assert session.getRandomSeed() == 7
    first = step(session, ones)
    assert set(first[dropped].ravel()) == ({0, 2} if is_training else {1})
    assert not np.array_equal(*first[y])
    state = session.getRNGState()
    second = step(session, ones)[y]
    assert not np.array_equal(first[y], second)
    session.setRNGState(state)
    np.testing.assert_array_equal(step(session, ones)[y], second)
    session.setRandomSeed(7)
    np.testing.assert_array_equal(step(session, ones)[y], first[y])


def test_a_seed_without_random_operators():
    builder, loss = dot_product({"w": W})
    session = inference(builder, [loss])
    with pytest.warns(UserWarning, match="no random"):
        session.setRandomSeed(1)
    assert session.getRandomSeed() == 0


def staged(placements):
    b = popart.Builder()
    y = b.addInputTensor("FLOAT", [3, 3])
    for index, (stage, device) in enumerate(placements):
        with b.pipelineStage(stage), b.virtualGraph(device):
            w = b.addInitializedInputTensor(randoms(3, 3, seed=index), f"w{index}")
            y = b.aiOnnx.tanh([b.aiOnnx.matmul([y, w])])
            loss = b.aiOnnx.reducesum([y], keepdims=0)
    return b, loss


def pipelined(accumulation=3, **others):
    mode = popart.VirtualGraphMode.Manual
    return parallel(accumulation, **{"enablePipelining": True, "virtualGraphMode": mode, **others})


@pytest.mark.parametrize("mode", popart.RecomputationType)
def test_stages_recomputation_and_hints_change_no_result(mode):
    builder, loss = staged([(0, 0), (1, 1), (2, 0)])
    chosen = pipelined(autoRecomputation=mode, enableStochasticRounding=True)
    chosen.engineOptions["debug.instrument"] = "true"
    chosen.weightTensorLocationSettings.location.storage = popart.TensorStorage.OffChip
    patterns = popart.Patterns(popart.PatternsLevel.All).enableRuntimeAsserts(False)
    plain = training(builder, loss, SGD, userOptions=parallel(3))
    session = training(builder, loss, SGD, userOptions=chosen, patterns=patterns)
    for each in plain, session:
        step(each, {"input": randoms(3, 3, 3)})
    assert_close(read(session, "w0"), read(plain, "w0"))


def test_rules_of_pipelines():
    good, off = [(0, 0), (1, 1), (2, 0)], popart.VirtualGraphMode.Off
    for placements, chosen, anchors, message in [
        (good, pipelined(virtualGraphMode=off), {}, "virtualGraphMode is Off"),
        (good, pipelined(2), {}, "3 stages"),
        (good, pipelined(), {"input": Art("EveryN", 1)}, "EveryN"),
        ([(0, 0), (1, 0)], pipelined(), {}, "two or more"),
        ([(0, 0), (2, 1)], pipelined(), {}, "gap"),
        ([(0, 0), (0, 1)], pipelined(), {}, "more than one virtual graph"),
    ]:
        with refused(message):
            training(*staged(placements), SGD, anchors, userOptions=chosen)
    builder, loss = staged(good)
    builder.recomputeOutputInBackwardPass("Tanh:0")
    with refused("cannot be mixed"):
        automatic = options(autoRecomputation=popart.RecomputationType.Standard)
        training(builder, loss, SGD, userOptions=automatic)
    with refused("has none"):
        training(builder, builder.aiOnnx.neg([loss]), SGD, userOptions=pipelined())


def test_options_with_an_effect(tmp_path):
    b = popart.Builder()
    y = b.aiOnnx.log([b.addInputTensor("FLOAT", [3])])
    checked = options(enableFloatingPointChecks=True, dotChecks={"Final"}, logDir=str(tmp_path))
    with refused("NaN"):
        step(inference(b, [y], userOptions=checked), {"input": -np.ones(3, np.float32)})
    assert "Log" in (tmp_path / "Final_r.dot").read_text()
    builder, loss = dot_product({"w": W})
    synthetic = options(syntheticDataMode=popart.SyntheticDataMode.Zeros)
    session = training(builder, loss, popart.ConstSGD(1, 0.5), [loss], userOptions=synthetic)
    session.run(popart.PyStepIO({}, {}))
    assert_close(read(session, "w"), W / 2)


def test_devices_patterns_and_logging():
    manager = popart.DeviceManager()
    with manager.acquireAvailableDevice(4, connectionType=popart.DeviceConnectionType.Never) as ipu:
        assert (ipu.numIpus, ipu.isAttached) == (4, True)
    assert not ipu.isAttached
    assert manager.createIpuModelDevice({"numIPUs": "2"}).numIpus == 2
    patterns = popart.Patterns()
    assert patterns.InPlace and not patterns.isPatternEnabled("TiedGather")
    assert not patterns.enablePattern("InPlace", False).InPlace
    assert popart.Patterns(["PostNRepl"]).PostNRepl and not popart.Patterns([]).PostNRepl
    popart.getLogger("session").setLevel("DEBUG")
    with refused("not a logging level"):
        popart.getLogger().setLevel("LOUD")
