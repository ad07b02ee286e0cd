"""GraphTransformer and NumericsReport."""

import ml_dtypes
import numpy as np
import pytest
from popart_scripts import dot_product, infer, randoms, refused

import onnx
from onnx import helper, numpy_helper
from sard import popart

W = randoms(3)


def added_to_input(data):
    code = helper.np_dtype_to_tensor_dtype(data.dtype)
    x, y = (helper.make_tensor_value_info(name, code, [2]) for name in "xy")
    nodes = [
        helper.make_node("Constant", [], ["c"], value=numpy_helper.from_array(data)),
        helper.make_node("Cast", ["x"], ["cast"], to=code),
        helper.make_node("Add", ["cast", "w"], ["sum"]),
        helper.make_node("Add", ["sum", "c"], ["y"]),
    ]
    graph = helper.make_graph(nodes, "g", [x], [y], [numpy_helper.from_array(data, "w")])
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 11)]).SerializeToString()


def graph_of(transformer):
    return onnx.load_from_string(transformer.getModelProto()).graph


@pytest.mark.parametrize(
    ("method", "source", "target"),
    [
        ("convertFloatsToHalfs", np.float32, np.float16),
        ("convertDoublesToFloats", np.float64, np.float32),
        ("convertDoublesToHalfs", np.float64, np.float16),
        ("convertBFloats16ToFloat32", ml_dtypes.bfloat16, np.float32),
        *(
            (f"convert{name.upper()}ToINT32", name, np.int32)
            for name in ("uint8", "int8", "uint16", "int16", "int64")
        ),
    ],
)
def test_type_conversions(method, source, target):
    transformer = popart.GraphTransformer(added_to_input(np.array([100, 2], source)))
    getattr(transformer, method)()
    y = infer(transformer, "y", {"x": np.array([100, 1], target)})
    np.testing.assert_array_equal(y, np.array([300, 5], target), strict=True)


def test_conversions_that_are_refused():
    transformer = popart.GraphTransformer(added_to_input(np.array([2**40, 2])))
    with refused("cannot hold"):
        transformer.convertINT64ToINT32()
    transformer.convertINT64ToINT32(clip=True)
    assert numpy_helper.to_array(graph_of(transformer).initializer[0]).tolist() == [2**31 - 1, 2]
    b = popart.Builder()
    branch, flag = b.createSubgraphBuilder(), b.addInputTensor("BOOL", [])
    branch.addOutputTensor(flag)
    b.aiOnnx.logical_if([flag], 1, branch, branch)
    with refused("subgraphs"):
        popart.GraphTransformer(b.getModelProto()).convertFloatsToHalfs()


def test_freezing_and_pruning(tmp_path):
    b, loss = dot_product({"a": W, "b": W})
    b.aiOnnx.neg([b.addInitializedInputTensor(np.ones(1, np.int32), "whole")])
    b.addInitializedInputTensor(W, "unused")
    transformer = popart.GraphTransformer(b.getModelProto())
    with refused("not initializers"):
        transformer.convertInitializersToConstants(["x_a"])
    transformer.convertInitializersToConstants(["a"])
    transformer.convertAllFixedPointInitializersToConstants()
    transformer.removeUnusedInputs()
    transformer.saveInitializersExternally(["b"], str(tmp_path / "b"))
    graph = graph_of(transformer)
    assert [x.name for x in graph.input] == ["x_a", "b", "x_b"]
    assert [(x.name, x.data_location) for x in graph.initializer] == [("b", 1)]
    assert [node.output[0] for node in graph.node[:2]] == ["whole", "a"]
    assert infer(transformer, loss, {"x_a": W, "x_b": W}) == pytest.approx(2 * W @ W)


def test_preparing_batch_normalization():
    b = popart.Builder()
    x, w = b.addInputTensor("FLOAT", [2, 3, 1, 1]), b.addInitializedInputTensor(W)
    b.aiOnnx.batchnormalization([x, w, w, w, w], 1)
    transformer = popart.GraphTransformer(b.getModelProto())
    transformer.prepareNodesForTraining()
    assert len(set(graph_of(transformer).node[0].output)) == 5


def test_numerics_report():
    def model(w, name="w"):
        b = dot_product({name: w})[0]
        b.addInitializedInputTensor(np.ones(1, np.int32))
        return b.getModelProto()

    a, b = randoms(3, seed=1), randoms(3, seed=2)
    report = popart.NumericsReport(model(W), model(W + a), model(-W), model(b - W))
    expected = np.sum((a - b) ** 2) / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-8)
    assert report.getRelativeErrors() == {"w": pytest.approx(expected, rel=1e-5)}
    assert f"{expected:.3f}"[:4] in report.report("w")
    assert report.report("w") in report.fullReport()
    with refused("no report"):
        report.report("v")
    for other in model(W, "v"), model(W[:2]):
        with refused("differ"):
            popart.NumericsReport(model(W), model(W), model(W), other)
    with refused("only float32"):
        popart.NumericsReport(*[model(W.astype(np.float16))] * 4)
