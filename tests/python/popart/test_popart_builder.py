"""PopART's Builder: its names, calls, annotations and errors."""

import numpy as np
import onnxruntime
import pytest
from popart_scripts import infer, randoms, refused

import onnx
import sard
from onnx import numpy_helper
from sard import popart

X = randoms(2, 3)


def started(**keywords):
    builder = popart.Builder(**keywords)
    return builder, builder.addInputTensor(popart.TensorInfo("FLOAT", [2, 3]))


def written(builder):
    return onnx.load_from_string(builder.getModelProto())


def attributes(node):
    return {a.name: onnx.helper.get_attribute_value(a) for a in node.attribute}


def in_onnxruntime(builder, id, feeds):
    builder.addOutputTensor(id)
    onnx.checker.check_model(written(builder), full_check=True)
    return onnxruntime.InferenceSession(builder.getModelProto()).run([id], feeds)[0]


def test_names_of_tensors_and_nodes():
    b, x = started()
    w = b.addInitializedInputTensor(X)
    first, second = b.aiOnnx.add([x, w]), b.aiOnnx.add([x, w], "sum")
    with b.nameScope("enc"):
        b.pushNameScope("deep")
        assert b.getNameScope("a") == "enc/deep/a"
        b.popNameScope()
        inner = [b.aiOnnx.add([x, w]), b.aiOnnx.add([x, w]), b.addInputTensor("INT32", [1], "i")]
    assert [x, w, first, second] == ["input", "init_input", "Add:0", "Add:0/1"]
    assert inner == ["enc/Add:0", "enc/Add:0/1", "enc/i"]
    assert b.aiOnnx.split([x], 3, 1) == ["Split:0", "Split:1", "Split:2"]
    model = written(b)
    assert [node.name for node in model.graph.node] == ["", "sum", "enc/Add", "enc/Add/1", ""]
    assert [node.output[0] for node in model.graph.node[:2]] == [first, second]
    assert [value.name for value in model.graph.input] == b.getInputTensorIds() == [x, w, "enc/i"]
    assert (model.ir_version, list(model.graph.output)) == (4, [])
    assert model.graph.name.startswith("BuilderGraph_")
    with refused("no name scope"):
        b.popNameScope()
    b.setGraphName("net")
    assert written(b).graph.name == "net"
    b.setGraphName("")
    assert written(b).graph.name.startswith("_")


def test_looking_at_tensors():
    b, x = started()
    w = b.addInitializedInputTensor(np.ones((3, 40), np.float32), debugContext="w")
    y = b.aiOnnx.cast([b.aiOnnx.matmul([x, w])], "FLOAT16")
    b.addOutputTensor(y)
    assert b"MatMul" in b.getModelProto(humanReadable=True)
    b.addOutputTensor("unknown")
    assert (b.getTensorShape(y), b.getTensorDtypeString(y)) == ([2, 40], "float16")
    assert b.getTensorDataType(x) == popart.DataType.FLOAT
    assert (b.getOutputTensorIds(), b.getTrainableTensorIds()) == ([y, "unknown"], [w])
    assert b.getValueTensorIds() == ["MatMul:0", y]
    assert b.isInitializer(w) and not b.isInitializer(x)
    assert b.hasValueInfo(y) and not b.hasValueInfo("unknown")
    assert b.getTensorShape(b.aiOnnx.nonzero([x])) == [2, 0]
    with refused("no tensor 'unknown'"):
        b.getTensorShape("unknown")


def test_opsets():
    b, x = started()
    b.aiOnnxOpset11.round([x])
    assert [(o.domain, o.version) for o in written(b).opset_import] == [("", 11)]
    assert b.aiOnnx.version == popart.Builder(b.getModelProto()).aiOnnx.version == 11
    with pytest.raises(RuntimeError, match="at version 11 already"):
        b.aiOnnxOpset9.relu([x])
    with pytest.raises(ValueError, match="no version 12"):
        popart.Builder(opsets={"ai.onnx": 12})
    b, x = started(opsets={"ai.onnx": 7, "ai.onnx.ml": 1, "ai.graphcore": 1})
    assert not hasattr(b.aiOnnx, "erf")
    y = b.aiOnnxMl.binarizer([b.reshape_const(b.aiOnnx, [x], [6])], threshold=0)
    np.testing.assert_array_equal(in_onnxruntime(b, y, {x: X}), X.ravel() > 0)
    modern = sard.Builder(opset=13)
    modern.output(modern.input("x", "float32", [1]))
    with refused("no version 13"):
        popart.Builder(modern.model().to_bytes())


@pytest.mark.parametrize("version", range(6, 12))
def test_every_operator_of_an_opset_has_a_method(version):
    b = popart.Builder()
    b.aiOnnxOpsetVersion(version)
    schemas = onnx.defs.get_all_schemas_with_history()
    names = {s.name.lower() for s in schemas if not s.domain and s.since_version <= version}
    assert {name.removeprefix("logical_") for name in dir(b.aiOnnx)} == names


def test_order_of_arguments():
    b = popart.Builder()
    x = b.addInputTensor("FLOAT", [1, 2, 6, 6])
    w = b.addInitializedInputTensor(randoms(4, 1, 3, 3))
    y = b.aiOnnx.conv([x, w], [1, 1], 2, [], [1, 1, 1, 1], [2, 2], "conv")
    (pooled,) = b.aiOnnx.maxpool([y], 1, [2, 2], strides=np.array([1, 1]), debugPrefix="pool")
    values, _ = b.aiOnnx.topk([pooled, b.aiOnnx.constant(np.array([1]), "k")], axis=1)
    noise = b.aiOnnx.randomuniform([3], high=2)
    zeros = b.aiOnnx.constantofshape([b.aiOnnx.shape([values])], np.zeros(1, np.int32))
    assert [b.getTensorShape(id) for id in (y, noise, zeros)] == [[1, 4, 3, 3], [3], [1, 1, 2, 2]]
    expected = {"dilations": [1, 1], "group": 2, "pads": [1] * 4, "strides": [2, 2]}
    assert attributes(written(b).graph.node[0]) == expected
    assert b.getFloatNodeAttribute("high", noise) == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda b, x: b.aiOnnx.add([x]), "Add"),
        (lambda b, x: b.aiOnnx.relu(["nothing"]), "no tensor 'nothing'"),
        (lambda b, x: b.aiOnnx.dropout([x], 3), "Dropout"),
        (lambda b, x: b.aiOnnx.dropout([x]), "'num_outputs' is missing"),
        (lambda b, x: b.aiOnnx.relu([x], alpha=1), "there is no 'alpha'"),
        (lambda b, x: b.aiOnnx.relu([X]), "ids"),
        (lambda b, x: b.aiOnnx.conv([x, x], strides=[1]), "strides"),
        (lambda b, x: b.aiOnnx.conv([x, x], pads=[1, 1]), "pads"),
        (lambda b, x: b.aiOnnx.conv([x, x], dilations=[1]), "dilations"),
        (lambda b, x: b.aiOnnx.conv([x, x], kernel_shape=[2, 2]), "kernel"),
        (lambda b, x: b.aiOnnx.averagepool([x], [9, 9]), "AveragePool"),
        (lambda b, x: b.aiOnnx.pad([x], [1, 1]), "pads"),
        (lambda b, x: b.aiOnnx.cast([x], "HALF"), "not a data type"),
        (lambda b, x: b.addUntypedInputTensor(), "only a subgraph"),
        (lambda b, x: b.addInputTensor("FLOAT"), "TensorInfo"),
        (lambda b, x: b.addInputTensorFromParentGraph(x), "no graph around"),
        (lambda b, x: b.addInitializedInputTensor(np.ones(2)), "float64"),
        (lambda b, x: b.addInitializedInputTensor(np.array(["a"])), "does not take"),
        (lambda b, x: b.createSubgraphBuilder().getModelProto(), "a subgraph is no model"),
        (lambda b, x: b.fly(), "does not offer Builder.fly"),
        (lambda b, x: popart.Ir, "does not offer 'Ir'"),
        (lambda b, x: popart.Builder(b"\x0a\xff"), "not an ONNX model"),
        (lambda b, x: popart.Builder("missing.onnx"), "missing.onnx"),
    ],
)
def test_mistakes_are_refused_and_building_goes_on(call, message):
    b = popart.Builder()
    x = b.addInputTensor("FLOAT", [1, 1, 3, 3])
    with refused(message):
        call(b, x)
    assert b.aiOnnx.relu([x]) == "Relu:0"
    assert len(written(b).graph.node) == 1


def constant(b, values, dtype):
    return b.aiOnnx.constant(np.array(values, dtype))


@pytest.mark.parametrize(
    ("version", "build", "expected"),
    [
        (10, lambda b, x: b.aiOnnx.gather([x, constant(b, [1], "uint32")]), X[1:]),
        (10, lambda b, x: b.aiOnnx.reshape([x, constant(b, [6], "int32")]), X.ravel()),
        (10, lambda b, x: b.aiOnnx.equal([x, b.aiOnnx.abs([x])]), X >= 0),
        (10, lambda b, x: b.aiOnnx.reducesumsquare([x], axes=[]), X * X),
        (10, lambda b, x: b.aiOnnx.reducemax([x], keepdims=0), X.max()),
        (10, lambda b, x: b.aiOnnx.upsample([x, constant(b, [1, 2], "f")]), X.repeat(2, 1)),
        (11, lambda b, x: b.aiOnnx.upsample([x, constant(b, [2, 1], "f")]), X.repeat(2, 0)),
        (
            11,
            lambda b, x: b.aiOnnx.resize([x, "", "", constant(b, [2, 6], "int64")]),
            X.repeat(2, 1),
        ),
        (
            10,
            lambda b, x: b.aiOnnx.equal([b.aiOnnx.argmax([x], 1, 0), constant(b, [2, 0], "i")]),
            X.argmax(1) == [2, 0],
        ),
        (
            10,
            lambda b, x: b.aiOnnx.max([b.aiOnnx.cast([x], "INT32"), constant(b, [1], "i")]),
            np.maximum(X.astype("i"), 1),
        ),
    ],
)
def test_what_only_popart_accepts_is_written_as_valid_onnx(version, build, expected):
    b, x = started(opsets={"ai.onnx": version})
    y = build(b, x)
    np.testing.assert_allclose(infer(b, y, {x: X}), expected, rtol=1e-6, strict=True)
    np.testing.assert_allclose(in_onnxruntime(b, y, {x: X}), expected, rtol=1e-6, strict=True)


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("Int64", 7),
        ("Int64Vector", [1, 2]),
        ("Float", 0.5),
        ("FloatVector", [0.5, 2.0]),
        ("String", "a"),
        ("StringVector", ["a", "b"]),
        ("Bool", True),
    ],
)
def test_node_attributes_survive_saving(kind, value):
    b, x = started()
    outputs = set(b.aiOnnx.split([x], 2, 0))
    b.addNodeAttribute("mine", value, outputs)
    with refused("already"):
        b.addNodeAttribute("mine", value, outputs)
    with refused("outputs are exactly"):
        b.nodeHasAttribute("mine", {"Split:0"})
    np.testing.assert_array_equal(infer(b, "Split:1", {x: X}), X[1:])
    b = popart.Builder(b.getModelProto())
    assert getattr(b, f"get{kind}NodeAttribute")("mine", outputs) == value
    assert b.getAllNodeAttributeNames(outputs) == ["axis", "mine"]
    with refused("'mine' is not"):
        (b.getFloatNodeAttribute if kind == "String" else b.getStringNodeAttribute)("mine", outputs)
    b.removeNodeAttribute("mine", outputs)
    assert not b.nodeHasAttribute("mine", outputs)
    for call in b.removeNodeAttribute, b.getInt64NodeAttribute:
        with refused("no attribute 'mine'"):
            call("mine", outputs)
    assert b.aiOnnx.split([x], 2, 0) == ["Split:0/1", "Split:1/1"]


def test_a_changed_attribute_changes_shapes():
    b, x = started()
    y = b.aiOnnx.reducesum([x], [1])
    b.addNodeAttribute("keepdims", 0, y)
    b.addNodeAttribute("__count", 2, y)
    assert b.getTensorShape(y) == [2]
    with refused("not a bool"):
        b.getBoolNodeAttribute("__count", y)


def test_annotation_blocks():
    b, x = started()
    location = popart.TensorLocation(popart.TensorStorage.OffChip)
    with b.virtualGraph(1), b.pipelineStage(2), b.executionPhase(3), b.schedulePriority(4):
        with (
            b.virtualGraph(value=5),
            b.outlineAttributes({"a": 1}),
            b.outlineAttributes({"b": 2}),
            b.recomputeOutput(popart.RecomputeType.Recompute),
            b.commGroup(1, 2),
            b.outputTensorLocation(location),
        ):
            y = b.aiOnnx.relu([x])
        assert (b.getVirtualGraph(), b.getPipelineStage(), b.getExecutionPhase()) == (1, 2, 3)
        assert b.hasVirtualGraph() and b.hasPipelineStage() and b.hasExecutionPhase()
        assert not b.createSubgraphBuilder().hasVirtualGraph()
    assert not b.hasVirtualGraph()
    with refused("no attribute"):
        b.getPipelineStage()
    assert (b.getVirtualGraph(y), b.getExecutionPhase({y})) == (5, 3)
    assert attributes(written(popart.Builder(b.getModelProto())).graph.node[0]) == {
        "__ipu_number": 5,
        "__pipeline_stage": 2,
        "__execution_phase": 3,
        "__schedule_priority": 4.0,
        "__outline": [b"a", b"1", b"b", b"2"],
        "__recompute_output_in_backward_pass": 2,
        "__collectiveCommGroup": [1, 2],
        "__output_tensor_location": [1, 0, 0, 0, 0, 0],
    }
    b.setAttribute("__tile_set", 1)
    b.setAttribute("__tile_set", 0)
    assert b.getInt64NodeAttribute("__tile_set", b.aiOnnx.relu([x])) == 1
    b.clearAttribute("__tile_set")
    assert not b.hasAttribute("__tile_set")


def test_annotations_of_one_node():
    b, x = started()
    y = b.aiOnnx.matmul([x, b.addInitializedInputTensor(randoms(3, 4))])
    assert b.getPartialsType(y) == "FLOAT"
    b.setPartialsType(y, "HALF")
    b.setAvailableMemoryProportion(y, 0.25)
    b.setAvailableMemoryProportion({y}, 0.5)
    b.setInplacePreferences(y, {"B": 1, "A": 2})
    b.setSerializeMatMul({y}, "none")
    b.setSerializeMatMul({y}, "output_channels", 2, keep_precision=True)
    b.recomputeOutputInBackwardPass(y)
    b.virtualGraph(y, 1)
    (kept,) = b.checkpointOutput([y])
    assert b.getRecomputeOutputInBackwardPass(y) and not b.getRecomputeOutputInBackwardPass(kept)
    product, identity = map(attributes, written(b).graph.node)
    assert product == {
        "__partials_type": b"HALF",
        "__available_memory": 0.5,
        "__inplace_op_names": [b"A", b"B"],
        "__inplace_op_priorities": [2.0, 1.0],
        "__serialize_matmul_mode": b"output_channels",
        "__serialize_matmul_factor": 2,
        "__serialize_matmul_precision": 1,
        "__recompute_output_in_backward_pass": 2,
        "__ipu_number": 1,
    }
    assert identity["__exclude_patterns"] == [b"PreUniRepl", b"PostNRepl"]
    image = b.addInputTensor("FLOAT", [1, 1, 2, 2])
    conv = b.aiOnnx.conv([image, image])
    for call, message in [
        (lambda: b.setPartialsType(kept, "HALF"), "not a Conv or MatMul"),
        (lambda: b.setAvailableMemoryProportion(y, 0), r"\(0, 1\]"),
        (lambda: b.setEnableConvDithering(y, 1), "not a Conv"),
        (lambda: b.setEnableConvDithering(conv, 2), "0 or 1"),
        (lambda: b.setSerializeMatMul({y}, "rows", 2), "not 'rows'"),
    ]:
        with refused(message):
            call()
    b.setEnableConvDithering(conv, True)
    assert b.getBoolNodeAttribute("__enable_conv_dithering", conv)


def test_settings_become_metadata():
    b = popart.Builder()
    b.embedReplicationFactor(4)
    b.addInputTensor("FLOAT", [1], popart.InputSettings(popart.ReplicatedStreamMode.Broadcast), "x")
    group = popart.CommGroup(popart.CommGroupType.Orthogonal, 2)
    settings = popart.VariableSettings(group, popart.VariableRetrievalMode.AllReplicas)
    w = b.addInitializedInputTensor(X, settings, "w")
    assert b.getTensorShape(w) == [3]
    assert {entry.key: entry.value for entry in written(b).metadata_props} == {
        "__replicationFactor": "4",
        "__tile_set/x": "0",
        "__exchange_strategy/x": "0",
        "__replicated_stream_mode/x": "0",
        "__comm_group_type/w": "2",
        "__comm_group_size/w": "2",
        "__variable_settings/w": "2",
    }
    assert settings.groups(4) == [[0, 2], [1, 3]]
    assert popart.ReplicaGrouping(8, 2, 2).getReplicasAt(3) == [5, 7]
    assert popart.ReplicaGrouping(4, 2, 1).getStride() == 1
    for call, message in [
        (lambda: b.addInitializedInputTensor(randoms(3), settings), "leading size of 2"),
        (lambda: popart.ReplicaGrouping(6, 2, 2), "do not form groups"),
        (lambda: popart.VariableSettings(popart.CommGroup(group.type, 0)), "at least 1"),
        (lambda: popart.VariableSettings(popart.VariableRetrievalMode(1)), "does not offer"),
        (lambda: popart.InputSettings(popart.ExchangeStrategy.OverlapStep), "does not offer"),
    ]:
        with refused(message):
            call()


def test_if_reads_its_parents_tensors():
    b, x = started()
    condition = b.addInputTensor("BOOL", [])
    branches = [b.createSubgraphBuilder() for _ in range(2)]
    for branch, method in zip(branches, ("add", "mul"), strict=True):
        assert branch.hasParent() and branch.getParent() is b
        branch.addInputTensorFromParentGraph(x)
        assert branch.aiOnnx.neg([x]) == "Neg:0"
        branch.addOutputTensor(getattr(branch.aiOnnx, method)([x, x]))
    (y,) = b.aiOnnx.logical_if([condition], 1, *branches)
    branches[0].addOutputTensor("Neg:0")  # too late to matter
    assert b.aiOnnx.neg([x]) == "Neg:0/1"
    for flag, expected in (False, X + X), (True, X * X):
        feeds = {x: X, condition: np.array(flag)}
        np.testing.assert_allclose(infer(b, y, feeds), expected)
    np.testing.assert_allclose(in_onnxruntime(b, y, feeds), X * X)


def test_loop_and_scan():
    b, x = started()
    body = b.createSubgraphBuilder()
    body.addInputTensor("INT64", [])
    body.addOutputTensor(body.addInputTensor("BOOL", []))
    doubled = body.aiOnnx.add([body.addUntypedInputTensor(), x])
    body.addOutputTensor(doubled)
    body.addOutputTensor(doubled)
    trips, go_on = constant(b, 3, "int64"), constant(b, True, "bool")
    last, every = b.aiOnnx.loop([trips, go_on, x], 2, body)
    np.testing.assert_allclose(infer(b, last, {x: X}), 4 * X, rtol=1e-6)
    np.testing.assert_allclose(infer(b, every, {x: X}), [2 * X, 3 * X, 4 * X], rtol=1e-6)
    body = b.createSubgraphBuilder()
    body.addOutputTensor(body.aiOnnx.add([body.addInputTensor("FLOAT", [3]) for _ in range(2)]))
    (total,) = b.aiOnnx.scan([constant(b, [0, 0, 0], "f"), x], 1, body, 1)
    np.testing.assert_allclose(infer(b, total, {x: X}), X.sum(0), rtol=1e-6)


def test_custom_operator():
    b, x = started()
    ids = b.customOp(
        opName="Twin", opVersion=2, domain="acme", inputs=[x], attributes={"a": 0.5}, numOutputs=2
    )
    model = written(b)
    assert (ids, attributes(model.graph.node[0])) == (["Twin:0", "Twin:1"], {"a": 0.5})
    assert ("acme", 2) in [(o.domain, o.version) for o in model.opset_import]
    assert b.getTensorShape(ids[0]) == []


def test_saving(tmp_path):
    b, x = started()
    ids = [b.addInitializedInputTensor(data) for data in (X, 2 * X, np.zeros(0, np.float32))]
    y = b.aiOnnx.sum([x, *ids[:2]])
    b.addOutputTensor(y)
    data = tmp_path / "weights.bin"
    for given, path, message in [
        ([x], data, "not an initializer"),
        (ids[2:], data, "no data"),
        (ids[:1], tmp_path / "no/folder", "cannot use the file"),
    ]:
        with refused(message):
            b.saveInitializersExternally(given, str(path))
    b.saveInitializersExternally(ids[1::-1], str(data))
    with refused("externally already"):
        b.saveInitializersExternally(ids[:1], str(data))
    assert data.read_bytes() == (2 * X).tobytes() + X.tobytes()
    first = written(b).graph.initializer[0]
    entries = {entry.key: entry.value for entry in first.external_data}
    assert (entries, first.raw_data) == (
        {"location": str(data), "length": "24", "offset": "24"},
        b"",
    )
    b.saveModelProto(str(tmp_path / "m.onnx"))
    np.testing.assert_allclose(infer(str(tmp_path / "m.onnx"), y, {x: X}), 4 * X, rtol=1e-6)
    b.addOutputTensor("unknown")
    with refused("unknown"):
        b.saveModelProto(str(tmp_path / "bad.onnx"))


def test_a_model_cannot_name_just_any_file(tmp_path, monkeypatch):
    (tmp_path / "private").write_bytes(X.tobytes())
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    b, _ = started()
    b.addInitializedInputTensor(X)
    model = written(b)
    model.graph.initializer[0].CopyFrom(onnx.numpy_helper.from_array(X, "init_input"))
    onnx.external_data_helper.set_external_data(model.graph.initializer[0], "../private")
    model.graph.initializer[0].ClearField("raw_data")
    with refused("outside the model's folder"):
        popart.Builder(model.SerializeToString())


@pytest.mark.parametrize("dtype", ["float16", "int8", "uint8", "int16", "uint16", "bool", "uint32"])
@pytest.mark.parametrize(
    ("values", "graph_name"), [([3, 1, 100, 1, 255], "g"), ([0, 0, 0, 0, 1], "BuilderGraph_0")]
)
def test_popart_packs_narrow_initializers_into_words(dtype, values, graph_name):
    data = np.array(values).astype(dtype)
    tensor = numpy_helper.from_array(data, "w")
    words = np.zeros(3 if dtype == "float16" else 5, np.uint64 if dtype == "uint32" else np.int32)
    words.view(np.uint8)[: data.nbytes] = data.view(np.uint8)
    tensor.ClearField("raw_data")
    (tensor.uint64_data if dtype == "uint32" else tensor.int32_data).extend(words.tolist())
    output = onnx.helper.make_tensor_value_info("w", tensor.data_type, [5])
    graph = onnx.helper.make_graph([], graph_name, [], [output], [tensor])
    model = sard.load(onnx.helper.make_model(graph))
    np.testing.assert_array_equal(model.constant("w"), data)
    np.testing.assert_array_equal(numpy_helper.to_array(model.to_onnx().graph.initializer[0]), data)
