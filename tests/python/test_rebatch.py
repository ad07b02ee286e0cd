"""Each way to bake a batch size in. The oracle is the original, run piece by piece."""

import numpy as np
import pytest
from editing import normal, run, with_outputs
from onnx.helper import make_node
from oracles import assert_close

import sard
from onnx import helper

BATCH = 6


def heads(n):
    """Sequence first, with the batch merged into the rows and then into the heads."""
    nodes = [
        make_node("Transpose", ["x"], ["t"], perm=[1, 0, 2]),
        make_node("Reshape", ["t", "rows"], ["r"]),
        make_node("MatMul", ["r", "w"], ["p"]),
        make_node("Reshape", ["p", "split"], ["s"]),
        make_node("Transpose", ["s"], ["h"], perm=[1, 0, 2]),
        make_node("Add", ["h", "mask"], ["m"]),
        make_node("Softmax", ["m"], ["a"], axis=2),
        make_node("Reshape", ["a", "joined"], ["y"]),
    ]
    sizes = {"rows": [3 * n, 4], "split": [3, 2 * n, 2], "joined": [n, -1]}
    return nodes, (3, 4), sizes | {"w": normal(4, 4), "mask": np.tile(normal(2, 3, 2), (n, 1, 1))}


def class_token(n):
    nodes = [
        make_node("Tile", ["token", "repeats"], ["tokens"]),
        make_node("Concat", ["tokens", "x"], ["c"], axis=1),
        make_node("Slice", ["c", "starts", "ends"], ["s"]),
        make_node("Expand", ["s", "wide"], ["y"]),
    ]
    sizes = {"repeats": [n, 1, 1], "starts": [0, 0, 0], "ends": [n, 3, 1], "wide": [n, 3, 2]}
    return nodes, (3, 4), sizes | {"token": normal(1, 1, 4)}


def resized(n):
    nodes = [
        make_node("Resize", ["x", "none", "none", "sizes"], ["r"]),
        make_node("GlobalMaxPool", ["r"], ["p"]),
        make_node("Squeeze", ["p"], ["s"]),
        make_node("Reshape", ["s", "flat"], ["y"]),
    ]
    return nodes, (3, 2, 2), {"none": normal(0), "sizes": [n, 3, 4, 4], "flat": [n, 3]}


def looked_up(n):
    """x[arange(n), 2], with the indices folded."""
    nodes = [make_node("GatherND", ["x", "where"], ["y"])]
    return nodes, (3, 4), {"where": [[example, 2] for example in range(n)]}


def assigned(n):
    """zeros[:, 1] = x"""
    nodes = [make_node("ScatterND", ["zeros", "where", "x"], ["y"])]
    where = [[[example, 1]] for example in range(n)]
    return nodes, (1, 4), {"zeros": np.zeros((n, 3, 4), np.float32), "where": where}


def assert_rebatches(model, n, x, batch):
    expected = np.concatenate([run(model, {"x": x[i : i + n]}) for i in range(0, BATCH, n)])
    edited = sard.rebatch(model, batch)
    assert edited.inputs[0].shape[0] == batch
    assert [p.name for p in edited.parameters] == [p.name for p in sard.load(model).parameters]
    assert_close(run(edited, {"x": x}), expected)
    return edited


@pytest.mark.parametrize("batch", ["n", BATCH])
@pytest.mark.parametrize("n", [1, 2])
@pytest.mark.parametrize("case", [heads, class_token, resized, looked_up, assigned])
def test_examples_give_what_they_gave(case, n, batch):
    nodes, shape, constants = case(n)
    x = normal(BATCH, *shape)
    edited = assert_rebatches(with_outputs(nodes, {"x": x[:n]}, constants, opset=11), n, x, batch)
    assert edited.opsets == {"": 11}
    assert edited.outputs[0].shape[0] == batch


def test_a_slice_whose_bounds_are_attributes():
    nodes = [make_node("Slice", ["x"], ["y"], starts=[0, 1], ends=[1, 3])]
    x = normal(BATCH, 4)
    assert_rebatches(with_outputs(nodes, {"x": x[:1]}, opset=9), 1, x, "n")


def test_a_reshape_is_read_in_the_way_that_later_nodes_need():
    """[4, batch, 6] to [4, 2, 3]: here the batch goes with the 4, not with the 2."""
    nodes = [
        make_node("Transpose", ["x"], ["t"], perm=[1, 0, 2]),
        make_node("Reshape", ["t", "split"], ["s"]),
        make_node("ReduceMax", ["s"], ["m"], axes=[1], keepdims=0),
        make_node("Reshape", ["m", "back"], ["b"]),
        make_node("Transpose", ["b"], ["y"], perm=[1, 0, 2]),
    ]
    x, sizes = normal(BATCH, 4, 6), {"split": [4, 2, 3], "back": [4, 1, 3]}
    assert_rebatches(with_outputs(nodes, {"x": x[:1]}, sizes, opset=13), 1, x, "n")


def test_subgraphs_no_longer_declare_the_old_size():
    def branch(op_type):
        output = helper.make_tensor_value_info(op_type, helper.TensorProto.FLOAT, [1, 4])
        return helper.make_graph([make_node(op_type, ["x"], [op_type])], op_type, [], [output])

    node = make_node("If", ["flag"], ["y"], then_branch=branch("Neg"), else_branch=branch("Abs"))
    x = normal(BATCH, 4)
    model = with_outputs([node], {"x": x[:1]}, {"flag": np.array(True)})
    assert_close(run(sard.rebatch(model, verify=False), {"x": x}), -x)


def test_other_sizes_may_be_open():
    nodes = [make_node("Reshape", ["x", "shape"], ["y"])]
    x = normal(BATCH, 5, 4)
    model = with_outputs(nodes, {"x": x[:1]}, {"shape": [1, -1, 2, 2]}, symbolic=[1])
    assert_rebatches(model, 1, x, "n")


def test_a_batch_that_is_only_declared_open_is_opened():
    nodes = [make_node("Reshape", ["x", "shape"], ["y"])]
    x = normal(BATCH, 5, 4)
    assert_rebatches(with_outputs(nodes, {"x": x[:1]}, {"shape": [1, 20]}, symbolic=[0]), 1, x, "n")


def test_a_size_inside_a_function():
    body = [
        make_node("Constant", [], ["shape"], value_ints=[1, 12]),
        make_node("Reshape", ["a", "shape"], ["b"]),
    ]
    x = normal(BATCH, 3, 4)
    model = with_outputs([make_node("Flatten", ["x"], ["y"])], {"x": x[:1]})
    model.graph.node[0].CopyFrom(make_node("Flat", ["x"], ["y"], domain="local"))
    model.functions.append(
        helper.make_function("local", "Flat", ["a"], ["b"], body, model.opset_import)
    )
    model.opset_import.append(helper.make_opsetid("local", 1))
    assert_rebatches(model, 1, x, "n")


def test_the_batch_on_another_axis():
    feeds = {"x": normal(1, 4), "state": normal(2, 1, 4), "gain": normal(1)}
    nodes = [make_node("Add", ["x", "state"], ["s"]), make_node("Mul", ["s", "gain"], ["y"])]
    edited = sard.rebatch(with_outputs(nodes, feeds), axes={"state": 1, "gain": None})
    assert [i.shape for i in edited.inputs] == [("batch", 4), (2, "batch", 4), (1,)]
    assert edited.outputs[0].shape == (2, "batch", 4)


@pytest.mark.parametrize(
    "culprit",
    [
        make_node("ReduceMax", ["h"], ["m"], "culprit", axes=[0]),
        make_node("CumSum", ["h", "zero"], ["m"], "culprit"),
        make_node("Add", ["h", "by_place"], ["m"], "culprit"),
    ],
    ids=lambda node: node.op_type,
)
def test_the_node_that_resists_is_named(culprit):
    nodes = [make_node("Neg", ["x"], ["h"]), culprit, make_node("Neg", ["m"], ["y"])]
    constants = {"zero": np.array(0), "by_place": normal(2, 4)}
    with pytest.raises(sard.Error, match="node 'culprit'"):
        sard.rebatch(with_outputs(nodes, {"x": normal(2, 4)}, constants, opset=13))


@pytest.mark.parametrize("batch", [0, -1, "", 1.5])
def test_a_bad_size_is_refused(batch):
    with pytest.raises(sard.Error, match="batch"):
        sard.rebatch(with_outputs([make_node("Neg", ["x"], ["y"])], {"x": normal(1, 4)}), batch)
