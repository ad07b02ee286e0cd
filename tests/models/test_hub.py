"""A file that someone else exported: the hub's MiniLM, and the example that fine-tunes it."""

import csv
import subprocess
import sys

import banking77
import numpy as np
import pytest
import reference
import zoo
from oracles import assert_matches_onnxruntime, run_onnxruntime
from reference import LOSS, make_batch, make_inputs

import onnx
import sard

LAYERS = 6


def with_token_types(batch):
    return {**batch, "token_type_ids": np.zeros_like(batch["input_ids"])}


@pytest.fixture
def classifier(hub_file):
    """The hub's file with the head of the zoo's MiniLM."""
    weights = reference.weights(zoo.build("minilm"))
    return banking77.add_head(hub_file, weights["head.weight"].T, weights["head.bias"])


@pytest.mark.parametrize("size", [1, 3])
def test_outputs_match_onnxruntime(hub_file, size):
    inputs = make_inputs("minilm", size)
    inputs["token_type_ids"] = inputs["input_ids"] % 2
    assert_matches_onnxruntime(onnx.load(hub_file), inputs, 1e-4)


def test_gradients_match_torch(classifier):
    batch = with_token_types(make_batch("minilm", 3))
    reference.assert_gradients_match(sard.Trainer(classifier, LOSS), zoo.build("minilm"), batch)


def test_saving_changes_nothing(hub_file, tmp_path):
    reference.assert_saved_unchanged(hub_file, tmp_path / "copy.onnx")


def test_globs_find_weights_that_lost_their_names(hub_file):
    queries = sard.load(hub_file).select("query")
    assert {parameter.path for parameter in queries} == {
        f"encoder.layer.{layer}.attention.self.query.{part}"
        for layer in range(LAYERS)
        for part in ("weight", "bias")
    }
    assert sum(parameter.name != parameter.path for parameter in queries) == LAYERS


def test_a_glob_that_matches_nothing_lists_near_names(classifier):
    with pytest.raises(sard.Error, match=r"'qeury' matches no parameter.*query"):
        sard.Trainer(classifier, LOSS, train="qeury")


@pytest.mark.parametrize(
    ("globs", "is_trained"),
    [
        ({"freeze": ["embeddings.*"]}, lambda path: not path.startswith("embeddings.")),
        ({"train": ["query", "head"]}, lambda path: ".query." in path or path.startswith("head/")),
        (
            {"train": "layer.5", "freeze": "LayerNorm"},
            lambda path: ".layer.5." in path and "LayerNorm" not in path,
        ),
    ],
)
def test_only_the_chosen_parameters_change(classifier, globs, is_trained):
    trainer = sard.Trainer(classifier, LOSS, sard.AdamW(), **globs)
    trainer.step(with_token_types(make_batch("minilm", 2)))
    before = {tensor.name: tensor for tensor in classifier.to_onnx().graph.initializer}
    changed = {t.name for t in trainer.model().to_onnx().graph.initializer if t != before[t.name]}
    assert changed == {p.name for p in classifier.parameters if is_trained(p.path)}


def test_example_writes_a_model_with_the_accuracy_that_it_prints(tmp_path):
    for split, repeats in ("train", 4), ("test", 1):
        rows = [
            (f'Why, "{intent}"{" again" * ((intent + repeat) % 4)}?', f"intent_{intent}")
            for intent in range(banking77.CLASSES)
            for repeat in range(repeats)
        ]
        with (tmp_path / f"{split}.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("text", "category"), *rows])
    command = [sys.executable, banking77.__file__, tmp_path, "-o", tmp_path / "tuned.onnx"]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout

    batch = banking77.pad(banking77.read_examples(tmp_path / "test.csv"))
    labels = batch.pop("labels")
    logits = run_onnxruntime(onnx.load(tmp_path / "tuned.onnx"), batch)["logits"]
    accuracy = np.mean(logits.argmax(1) == labels)
    assert f"test accuracy {accuracy:.2%}" in printed
    assert accuracy > 10 / banking77.CLASSES
