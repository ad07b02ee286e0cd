"""Profiles, differences between models, and drawings, in Python and in the program."""

import json
import shutil
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import program
import pytest
from oracles import make_model, run_onnxruntime
from program import CLASSES, FEATURES, HIDDEN, examples, sard_json, save_classifier

import onnx
import sard
from onnx import helper, numpy_helper

ODD_NAME = 'a"];\\N &lt;<b>\u00e9'
X = {"x": examples(5)["x"]}
needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")


@pytest.fixture(autouse=True)
def model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.savez("in.npz", **examples(5))
    return save_classifier()


def nudged(model, index, amount):
    other = onnx.load_from_string(model.SerializeToString())
    stored = other.graph.initializer[index]
    stored.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(stored) + amount, stored.name))
    return other


def test_a_profile_counts_flops_and_its_trace_keeps_names(model):
    model.graph.node[0].name = ODD_NAME
    profile = sard.Profile()
    session = sard.Session(model, profile=profile)
    session.run(X)
    profile.clear()
    for _ in range(3):
        session.run(X)
    by_node = {row.node: (row.calls, row.flops) for row in profile.nodes}
    assert by_node[ODD_NAME] == (3, 3 * 2 * 5 * FEATURES * HIDDEN)
    assert sum(row.flops for row in profile.kernels) == 3 * 2 * 5 * HIDDEN * (FEATURES + CLASSES)
    assert "GFLOP/s" in str(profile)
    profile.save("trace.json")
    events = json.loads(Path("trace.json").read_text(encoding="utf-8"))["traceEvents"]
    assert len(events) == sum(row.calls for row in profile.kernels)
    assert (events[0]["ph"], events[0]["args"]["node"]) == ("X", ODD_NAME)
    assert all(a["ts"] + a["dur"] <= b["ts"] + 1e-6 for a, b in pairwise(events))


@pytest.mark.parametrize(
    ("command", "phases"),
    [("run", 1), ("bench --runs 2", 1), ("train -o tuned.onnx --check-finite", 3)],
)
def test_the_program_profiles(command, phases):
    name, *options = command.split()
    report = sard_json(name, "--profile", "t.json", "model.onnx", "--data", "in.npz", *options)
    events = json.loads(Path("t.json").read_text(encoding="utf-8"))["traceEvents"]
    assert len({event["cat"] for event in events}) == phases
    assert {event["name"] for event in events} == {row["name"] for row in report["kernels"]}


@pytest.mark.parametrize("command", ["run", "train"])
def test_the_program_checks_for_nan(command):
    np.savez("in.npz", x=np.full((1, FEATURES), np.nan, np.float32), labels=[0])
    arguments = command, "model.onnx", "--data", "in.npz", "--check-finite"
    program.assert_fails_cleanly(*arguments, says=["the input 'x' has NaN"])


@pytest.mark.parametrize("memory", [None, 1])
def test_diff_finds_the_first_value(model, memory):
    assert sard.diff(model, sard.optimize(model), X, memory=memory) is None
    assert sard.diff(model, nudged(model, 3, 0.5), X, memory=memory).value == "y"
    found = sard.diff(model, nudged(model, 1, 0.5), X, memory=memory)
    assert (found.value, found.differing, found.outputs_agree) == ("linear", 5 * HIDDEN, False)
    assert found.largest == pytest.approx(0.5, rel=1e-5)
    assert "'fc1.bias' differs" in str(found)


def test_diff_takes_tolerances_and_other_names(model):
    other = nudged(model, 3, 0.01)
    assert sard.diff(model, other, X, atol=0.02) is None
    assert sard.diff(model, nudged(model, 1, 1), X, outputs_only=True).value == "y"
    other.graph.input[0].name = other.graph.node[0].input[0] = "input"
    other.graph.output[0].name = other.graph.node[2].output[0] = "output"
    assert sard.diff(model, other, X).value == "y"
    with pytest.raises(sard.Error, match="neither model has an input named 'z'"):
        sard.diff(model, other, {"z": X["x"]})


def test_the_program_diffs(model):
    onnx.save(nudged(model, 1, 0.5), "other.onnx")
    assert sard_json("diff", "model.onnx", "model.onnx")["agree"]
    result = program.sard(
        "diff", "model.onnx", "other.onnx", "--data", "in.npz", "--json", status=1
    )
    assert json.loads(result.stdout)["value"] == "linear"
    assert "two models" in program.sard("diff", "model.onnx", status=2).stderr


def drawn_texts(drawing):
    root = ElementTree.fromstring(drawing._repr_svg_())
    return {
        kind: [
            text.text
            for group in root.findall(f".//*[@class='{kind}']")
            for text in group.findall(".//{*}text")
        ]
        for kind in ("cluster", "node", "edge")
    }


@needs_dot
def test_a_drawing_has_scopes_shapes_and_names_as_text(model):
    for node, name in zip(
        model.graph.node, ["/a/b/Gemm", f"/a/b/{ODD_NAME}", "/a/c/Gemm"], strict=True
    ):
        node.name = name
    texts = drawn_texts(sard.draw(model))
    assert texts["cluster"] == ["a", "b", "c"]
    assert ODD_NAME in texts["node"]
    model.graph.node[0].name = "/a/b/new\nline\ufffe"
    assert "new\ufffdline\ufffd" in drawn_texts(sard.draw(model))["node"]
    assert f"[batch, {HIDDEN}]" in [text.strip() for text in texts["edge"]]
    folded = drawn_texts(sard.draw(model, most_nodes=2))
    assert folded["cluster"] == ["a"]
    assert "2 nodes" in folded["node"]


def test_subgraphs_are_clusters_joined_to_what_they_capture():
    def branch(operator):
        node = helper.make_node(operator, ["x"], [operator])
        return helper.make_graph(
            [node], operator, [], [helper.make_empty_tensor_value_info(operator)]
        )

    node = helper.make_node(
        "If", ["c"], ["y"], then_branch=branch("Abs"), else_branch=branch("Neg")
    )
    onnx.save(make_model([node], {**X, "c": np.array(True)}), "if.onnx")
    program.sard("draw", "if.onnx", "-o", "if.dot")
    dot = Path("if.dot").read_text(encoding="utf-8")
    assert dot == sard.load("if.onnx").to_dot()
    assert (dot.count("subgraph cluster"), dot.count('tooltip="x"')) == (2, 2)


@pytest.mark.parametrize("dtype", ["<U6", ">U6", "S12"])
def test_the_program_reads_and_writes_strings(dtype):
    words = np.array([["", "caf\u00e9"], ["\U0001f600", "longer"]])
    stored = np.char.encode(words).astype(dtype) if "S" in dtype else words.astype(dtype)
    np.save("x.npy", np.asfortranarray(stored))
    node = helper.make_node("StringConcat", ["x", "x"], ["y"])
    onnx.save(make_model([node], {"x": words.astype(object)}), "text.onnx")
    program.sard("run", "text.onnx", "--data", "x.npy", "-o", "out.npz")
    np.testing.assert_array_equal(np.load("out.npz")["y"], np.char.add(words, words))
    assert "'longerlonger'" in program.sard("run", "text.onnx", "--data", "x.npy").stdout
    assert "string[2, 2]" in program.sard("bench", "text.onnx", "--runs", 1).stdout


def test_the_program_gives_collections_as_arrays():
    keys = ["a", "bb", "c", "d"]
    nodes = [
        helper.make_node("ZipMap", ["x"], ["y"], domain="ai.onnx.ml", classlabels_strings=keys),
        helper.make_node("SplitToSequence", ["x"], ["rows"], keepdims=0),
    ]
    model = make_model(nodes, X, outputs=["y", "rows"])
    model.opset_import.append(helper.make_opsetid("ai.onnx.ml", 1))
    onnx.save(model, "maps.onnx")
    program.sard("run", "maps.onnx", "--data", "in.npz", "-o", "out.npz")
    arrays, expected = np.load("out.npz"), run_onnxruntime(model, X)
    assert [dict(zip(arrays["y/keys"], row, strict=True)) for row in arrays["y"]] == expected["y"]
    np.testing.assert_array_equal([arrays[f"rows/{i}"] for i in range(5)], expected["rows"])
    assert "sequence of map of float32" in program.sard("info", "maps.onnx").stdout
    assert sard_json("diff", "maps.onnx", "maps.onnx")["agree"]
    assert sard_json("bench", "maps.onnx", "--runs", 1)["runs"] == 1
