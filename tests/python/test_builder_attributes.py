"""Attributes, annotations, names, declared types and the log."""

import numpy as np
import pytest
from building import run_checked

import onnx
import sard

SPARSE = sard.SparseTensor(np.float32([5]), [3], (2, 2))
TYPE = sard.MapType("int64", sard.SequenceType(sard.TensorType("float32", [2, "n", None])))


@pytest.fixture
def b():
    builder = sard.Builder()
    builder.input("x", "float32", [2, 3, 4])
    return builder


def test_every_kind_is_written_and_read_back(b):
    body = b.subgraph()
    body.output(body.onnx.Neg("x"))
    one = {"i": 0, "f": 0.5, "s": "", "t": np.arange(2), "g": body, "sp": SPARSE, "tp": TYPE}
    lists = {f"{name}s": [value, value] for name, value in one.items()}
    b.output(b.op("Custom", [], domain="com.example", **one, **lists))
    proto = b.model().to_onnx()
    kinds = [attribute.type for attribute in proto.graph.node[0].attribute]
    assert sorted(kinds) == sorted(onnx.AttributeProto.AttributeType.values())[1:]
    written = {a.name: onnx.helper.get_attribute_value(a) for a in proto.graph.node[0].attribute}
    element = onnx.helper.make_tensor_type_proto(onnx.TensorProto.FLOAT, [2, "n", None])
    sequence = onnx.helper.make_sequence_type_proto(element)
    assert written["tp"] == onnx.helper.make_map_type_proto(onnx.TensorProto.INT64, sequence)
    assert list(written["sp"].dims) == [2, 2]

    loaded = sard.load(proto)
    assert loaded.to_onnx() == proto
    read = loaded.nodes[0].attributes
    assert list(read) == [*one, *lists]
    assert [read[name] for name in ("i", "f", "s", "is", "fs", "ss")] == [
        *(0, 0.5, ""),
        *([0, 0], [0.5, 0.5], ["", ""]),
    ]
    assert read["t"].tolist() == read["ts"][1].tolist() == [0, 1]
    assert read["g"].nodes[0].op_type == read["gs"][1].nodes[0].op_type == "Neg"
    assert (read["sps"][1].indices.tolist(), read["sp"].shape) == ([3], (2, 2))
    assert read["tp"].element.element.shape == [2, "n", None]


def test_unset_differs_from_zero_and_from_empty(b):
    default = b.onnx.Softmax("x").attributes
    assert ("axis" in default, default["axis"], len(default)) == (False, -1, 0)
    assert dict(b.onnx.Softmax("x", axis=0).attributes) == {"axis": 0}
    assert b.onnx.Transpose("x").attributes.get("perm") is None
    assert b.op("Custom", domain="com.example", items=[]).attributes["items"] == []
    with pytest.raises(sard.Error, match=r"Softmax node.*no attribute 'axes'; nearest: 'axis'"):
        default["axes"]


def test_attributes_print_in_the_text_syntax(b):
    pooled = b.onnx.MaxPool("x", kernel_shape=[2], auto_pad="VALID")
    assert str(pooled.attributes) == 'kernel_shape = [2], auto_pad = "VALID"'
    assert str(b.onnx.Relu("x").attributes) == ""


def test_a_change_is_inferred_again_or_refused_whole(b):
    flat = b.onnx.Flatten("x")
    later = b.onnx.Relu(flat)
    flat.attributes["axis"] = 2
    assert later.shape == (6, 4)
    later @ np.ones((4, 1), np.float32)
    with pytest.raises(sard.Error, match="MatMul node"):
        del flat.attributes["axis"]
    with pytest.raises(sard.Error, match=r"Flatten node.*no attribute 'axs'; nearest: 'axis'"):
        flat.attributes["axs"] = 1
    with pytest.raises(sard.Error, match="'axis' must be an integer, but is a string"):
        flat.attributes["axis"] = "one"
    assert (dict(flat.attributes), later.shape) == ({"axis": 2}, (6, 4))
    flat.attributes["__note"] = "kept"
    del flat.attributes["__note"]
    with pytest.raises(sard.Error, match="no attribute '__note'"):
        del flat.attributes["__note"]


def test_a_with_block_stamps_annotations(b):
    with b.attributes(recompute=True, stage=0):
        with b.attributes(stage=1):
            inner = b.onnx.Softmax("x", axis=1)
            assert dict(b.current_attributes) == {"__stage": 1, "__recompute": 1}
        outer = -inner
    after = b.output(abs(outer))
    assert dict(inner.attributes) == {"axis": 1, "__stage": 1, "__recompute": 1}
    assert (dict(outer.attributes), len(after.attributes)) == ({"__recompute": 1, "__stage": 0}, 0)
    x = np.zeros((2, 3, 4), np.float32)
    np.testing.assert_allclose(sard.Session(b.model()).run({"x": x})["Abs"], 1 / 3, rtol=1e-6)


def test_names_metadata_and_listing(b):
    with b.scope("block"):
        assert b.current_scope == "block/"
        first, second = (b.onnx.Relu("x").named("h") for _ in range(2))
    assert (first.name, second.name, b.value("block/h_1").shape) == (
        "block/h",
        "block/h_1",
        (2, 3, 4),
    )
    b.subgraph().onnx.Neg(first)
    with pytest.raises(sard.Error, match="cannot be renamed"):
        first.named("other")
    b.output(first + second, "y")
    b.set_metadata("author", "me")
    b.set_graph_name("net")
    model = b.model()
    assert [node.name for node in b.graph.nodes] == ["block/h", "block/h_1", "Add", "y"]
    assert (model.metadata, model.to_onnx().graph.name) == ({"author": "me"}, "net")
    again = sard.Builder.from_model(model)
    again.output(again.value("y") + again.value("x"))
    assert [node.name for node in again.graph.nodes][-1] == "Add_1"


def test_a_domain_has_one_version(b):
    b.import_domain("com.example", 3)
    assert (b.opset("com.example"), b.opset("other"), b.opset()) == (3, 0, 21)
    with pytest.raises(sard.Error, match="at version 3, and so cannot at 4"):
        b.import_domain("com.example", 4)


def test_the_schema_types_what_sard_lacks_and_declaring_does_the_rest():
    b = sard.Builder()
    events = []
    b.set_log(lambda event, message: events.append((event, message)))
    image = b.onnx.ImageDecoder(b.input("x", "uint8", ["n"]))
    positive = image > 0
    assert (image.dtype, image.shape, positive.dtype) == (np.uint8, None, np.bool_)
    assert events[0] == ("node added", "ImageDecoder node 'ImageDecoder' gives uint8 [...]")
    assert events[1][0] == "shape unknown" and "'ImageDecoder'" in events[1][1]
    with pytest.raises(sard.Error, match="cannot be declared int64"):
        image.declare("int64", ["h", "w", 3])
    image.declare("uint8", ["h", "w", 3])
    assert b.output(positive).shape == ("h", "w", 3)
    assert sard.load(b.model().to_bytes()).outputs[0].shape == ("h", "w", 3)
    onnx.checker.check_model(b.model().to_onnx(), full_check=True)


def test_sequences_go_in_and_out():
    b = sard.Builder()
    vectors = sard.SequenceType(sard.TensorType("float32", [2]))
    longer = b.onnx.SequenceInsert(b.input("s", vectors), np.float32([3, 4]))
    b.output(longer.declare(vectors), "longer")
    b.output(b.onnx.SequenceLength(longer).declare("int64", []))
    items, length = run_checked(b.model(), s=[np.float32([1, 2])])
    assert (items[1].tolist(), length) == ([3, 4], 2)
