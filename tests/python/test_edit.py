"""Cutting, renaming, tying, preprocessing and new heads, held against ONNX Runtime and NumPy."""

import numpy as np
import pytest
from editing import normal, run, saved, with_outputs
from onnx.helper import make_node
from oracles import assert_close, declare, make_model
from program import sard as program
from program import sard_json, save_classifier

import onnx
import sard
from onnx import TensorProto, helper, numpy_helper


def branch(name, nodes, shape):
    output = helper.make_tensor_value_info(nodes[-1].output[0], TensorProto.FLOAT, shape)
    return helper.make_graph(nodes, name, [], [output])


def branching():
    """The branches read `h` and `w` from outside, and one has a value called `inner`."""
    first = [make_node("MatMul", ["h", "w"], ["inner"]), make_node("Add", ["inner", "h"], ["a"])]
    nodes = [
        make_node("Relu", ["x"], ["h"]),
        make_node(
            "If",
            ["flag"],
            ["y"],
            then_branch=branch("then", first, [2, 3]),
            else_branch=branch("else", [make_node("Neg", ["h"], ["b"])], [2, 3]),
        ),
    ]
    feeds = {"x": normal(2, 3), "flag": np.array(True)}
    return with_outputs(nodes, feeds, {"w": normal(3, 3)}), feeds


def test_a_weight_that_only_a_subgraph_reads_is_a_parameter():
    assert [p.name for p in sard.load(branching()[0]).parameters] == ["w"]


def test_renaming_follows_into_subgraphs_and_moves_what_is_in_the_way():
    model, feeds = branching()
    model.graph.input[0].doc_string = "pixels"
    renamed = sard.rename(model, {"h": "inner", "x": "y", "y": "x"})
    assert_close(run(renamed, {"y": feeds["x"], "flag": feeds["flag"]}), run(model, feeds))
    assert renamed.to_onnx().graph.input[0].doc_string == "pixels"
    assert [output.name for output in renamed.outputs] == ["x"]


@pytest.mark.parametrize(
    ("names", "words"),
    [({"h": "w"}, "another value"), ({"hh": "z"}, "nearest: 'h'"), ({"h": ""}, "empty")],
)
def test_bad_renamings_are_refused(names, words):
    with pytest.raises(sard.Error, match=words):
        sard.rename(branching()[0], names)


def test_extracted_parts_compose_to_the_whole():
    model, feeds = branching()
    front, back = sard.extract(model, outputs="h"), sard.extract(model, ["h", "flag"])
    assert [value.name for value in front.inputs + front.initializers] == ["x"]
    middle = {"h": run(front, {"x": feeds["x"]}), "flag": feeds["flag"]}
    assert_close(run(back, middle), run(model, feeds))
    with pytest.raises(sard.Error, match="also depend on 'flag'"):
        sard.extract(model, ["h"])


def test_one_output_of_a_split_becomes_an_input():
    nodes = [
        make_node("Split", ["x"], ["a", "b"], num_outputs=2),
        make_node("Sub", ["a", "b"], ["y"]),
    ]
    x, a = normal(4), normal(2)
    part = sard.extract(with_outputs(nodes, {"x": x}), ["x", "a"])
    assert_close(run(part, {"x": x, "a": a}), a - x[2:])


@pytest.mark.parametrize("names", [["table", "head"], None])
def test_a_transposed_copy_is_tied(names):
    table, feeds = normal(5, 3), {"ids": np.array([1, 4])}
    nodes = [
        make_node("Gather", ["table", "ids"], ["h"]),
        make_node("MatMul", ["h", "head"], ["y"]),
    ]
    model = with_outputs(nodes, feeds, {"table": table, "head": table.T})
    tied = sard.untie(saved(sard.tie(model, names)))
    assert [p.name for p in tied.parameters] == ["table"]
    assert_close(run(tied, feeds), run(model, feeds))
    other = with_outputs(nodes, feeds, {"table": table, "head": table.T + 1})
    with pytest.raises(sard.Error, match="do not hold the same numbers"):
        sard.tie(other, ["table", "head"])


def test_a_merged_bias_is_untied():
    nodes = [make_node("Gemm", ["x", "v", "b"], ["h"]), make_node("Gemm", ["h", "w", "b"], ["y"])]
    feeds = {"x": normal(2, 3)}
    weights = {"v": normal(3, 3), "w": normal(3, 3) + 1, "b": np.ones(3, np.float32)}
    model = with_outputs(nodes, feeds, weights)
    assert len(sard.untie(model).parameters) == 4
    assert_close(run(sard.untie(model), feeds), run(model, feeds))


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
@pytest.mark.parametrize("is_channels_last", [False, True])
def test_preprocessing_matches_numpy(dtype, is_channels_last):
    pixels = np.random.default_rng(0).integers(0, 256, (2, 5, 6, 3), np.uint8)
    mean, std = [0.4, 0.5, 0.6], [0.2, 0.3, 0.25]
    x = ((pixels / 255 - mean) / std).astype(dtype)
    x = x if is_channels_last else x.transpose(0, 3, 1, 2)
    model = with_outputs([make_node("Neg", ["x"], ["y"])], {"x": x}, opset=11)
    edited = sard.preprocess(
        model, "x", dtype="uint8", layout="NHWC", scale=1 / 255, mean=mean, std=std
    )
    assert_close(run(edited, {"x": pixels}), -x, 4 * np.finfo(dtype).eps)
    assert (edited.opsets, edited.parameters) == ({"": 11}, [])


@pytest.mark.parametrize(
    ("options", "words"),
    [({"mean": [1, 2]}, "each channel"), ({"std": 0}, "not zero"), ({"layout": "NHW"}, "letter")],
)
def test_bad_preprocessing_is_refused(options, words):
    model = with_outputs([make_node("Neg", ["x"], ["y"])], {"x": normal(1, 3, 5, 6)})
    with pytest.raises(sard.Error, match=words):
        sard.preprocess(model, "x", **options)


HEADS = {
    "gemm": ((2, 4), [make_node("Gemm", ["x", "wt", "b"], ["z"], transB=1)]),
    "no bias": ((2, 4), [make_node("MatMul", ["x", "w"], ["z"])]),
    "constant nodes": (
        (2, 4),
        [
            make_node("Constant", [], ["fc.w_0"], value=numpy_helper.from_array(normal(4, 7))),
            make_node("MatMul", ["x", "fc.w_0"], ["p"]),
            make_node("Add", ["b", "p"], ["z"]),
        ],
    ),
    "convolution": (
        (2, 4, 1, 1),
        [make_node("Conv", ["x", "k"], ["p"]), make_node("Reshape", ["p", "shape"], ["z"])],
    ),
}


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
@pytest.mark.parametrize("kind", HEADS)
def test_a_new_head_has_a_bias_and_keeps_what_follows(kind, dtype):
    shape, nodes = HEADS[kind]
    dtype = np.float32 if kind == "constant nodes" else dtype
    shapes = {"w": (4, 7), "wt": (7, 4), "b": (7,), "k": (7, 4, 1, 1)}
    constants = {name: normal(*s).astype(dtype) for name, s in shapes.items()}
    constants["shape"] = np.array([-1, 7])
    constants = {name: a for name, a in constants.items() if any(name in n.input for n in nodes)}
    x = normal(*shape).astype(dtype)
    model = with_outputs(
        [*nodes, make_node("Softmax", ["z"], ["y"])], {"x": x}, constants, opset=11
    )
    edited = sard.replace_head(model, classes=3, seed=1)
    weight, bias = (edited.constant(p.name) for p in edited.parameters)
    scores = np.exp(
        x.reshape(2, 4) @ (weight.reshape(3, 4).T if weight.ndim > 2 else weight) + bias
    )
    assert_close(run(edited, {"x": x}), scores / scores.sum(1)[:, None], 8 * np.finfo(dtype).eps)
    assert edited.to_bytes() == sard.replace_head(model, classes=3, seed=1).to_bytes()
    assert edited.to_bytes() != sard.replace_head(model, classes=3, seed=2).to_bytes()


def test_a_new_head_behind_an_operator_that_sard_lacks():
    nodes = [make_node("Odd", ["x"], ["h"], domain="own"), make_node("MatMul", ["h", "w"], ["y"])]
    model = make_model(nodes, {"x": normal(2, 4)}, {"w": normal(4, 7)})
    model.opset_import.append(helper.make_opsetid("own", 1))
    model.graph.output[0].CopyFrom(declare("y", normal(2, 7)))
    assert saved(sard.replace_head(model, 3)).outputs[0].shape == (2, 3)


def test_a_model_without_a_head_is_refused():
    with pytest.raises(sard.Error, match="ended at the If node"):
        sard.replace_head(branching()[0], 3)


def test_the_program_applies_several_edits(tmp_path):
    source, out = tmp_path / "in.onnx", tmp_path / "out.onnx"
    save_classifier(source)
    sizes, adapters = ("--batch", 5, "--classes", 6), ("--lora", 2, "--targets", "fc1")
    result = sard_json("edit", source, *sizes, *adapters, "--rename", 'y=a"b', "-o", out)
    assert result == {"inputs": {"x": "float32[5, 4]"}, "outputs": {'a"b': "float32[5, 6]"}}
    edited = sard.load(out)
    names = ["fc1.lora_A", "fc1.lora_B", "fc2.weight", "fc2.bias"]
    assert [p.name for p in edited.parameters] == names
    assert run(edited, {"x": normal(5, 4)}).shape == (5, 6)
    program("edit", source, "--outputs", "hidden,y", "-o", out)
    assert [output.name for output in onnx.load(out).graph.output] == ["hidden", "y"]
    assert "no edit" in program("edit", source, "-o", out, status=2).stderr
