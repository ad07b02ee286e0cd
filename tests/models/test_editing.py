"""Edits of real exports, held against PyTorch and ONNX Runtime, and the examples that make them."""

import re
import sys

import banking77
import fixed_batch
import numpy as np
import pytest
import timm
import torch
import transformers
from compiling import ROOT, output_of
from editing import run
from huggingface_hub import hf_hub_download
from oracles import assert_close
from reference import make_inputs

import sard


@pytest.mark.parametrize("dynamo", [False, True], ids=["old", "new"])
@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("network", fixed_batch.NETWORKS)
def test_a_fixed_batch_export_takes_any_batch(network, size, dynamo, tmp_path):
    module, draw = fixed_batch.export(network, size, dynamo, tmp_path / "model.onnx")
    inputs = draw(5)
    with torch.no_grad():
        expected = module(*inputs.values()).numpy()
    feeds = {name: tensor.numpy() for name, tensor in inputs.items()}
    model = sard.rebatch(tmp_path / "model.onnx")
    assert_close(run(model, feeds), expected, 1e-4)
    assert_close(run(sard.merge_lora(sard.add_lora(model)), feeds), expected, 1e-4)
    assert run(sard.replace_head(model, 11), feeds).shape == (*expected.shape[:-1], 11)


def test_adapters_on_the_hubs_quantized_file():
    model = sard.load(hf_hub_download(banking77.REPOSITORY, "onnx/model_quantized.onnx"))
    feeds = make_inputs("minilm", 2)
    feeds["token_type_ids"] = np.zeros_like(feeds["input_ids"])
    adapted = sard.add_lora(model, rank=4, targets=["query", "value"])
    assert len(adapted.parameters) == 6 * 2 * 2
    assert_close(run(adapted, feeds), run(model, feeds))
    types = [node.op_type for node in sard.merge_lora(adapted).nodes]
    assert types.count("MatMulInteger") == 6 * 4


def example(name, *arguments):
    assert len((ROOT / "examples" / name).read_text().splitlines()) < 60
    return output_of(sys.executable, ROOT / "examples" / name, *arguments)


def figures(name, log):
    return [float(figure) for figure in re.findall(rf"{name} ([\d.]+)", log)]


@pytest.fixture(scope="module")
def classifier(tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "resnet18.onnx"
    network = timm.create_model("resnet18.a1_in1k", pretrained=True).eval()
    torch.onnx.export(network, (torch.zeros(1, 3, 64, 64),), path, input_names=["x"], verbose=False)
    return path


def test_new_classes(classifier, tmp_path):
    assert figures("accuracy", example("new_classes.py", classifier, tmp_path / "a.onnx"))[0] > 0.9
    pictures = np.zeros((5, 64, 64, 3), np.uint8)
    assert run(sard.load(tmp_path / "a.onnx"), {"x": pictures}).shape == (5, 4)


def test_optimising_an_input(classifier, tmp_path):
    example("optimise_input.py", classifier, "340", tmp_path / "zebra.npy")
    assert run(sard.load(classifier), {"x": np.load(tmp_path / "zebra.npy")}).argmax() == 340


def test_lora_on_distilgpt2(tmp_path):
    network = transformers.AutoModelForCausalLM.from_pretrained("distilbert/distilgpt2")
    torch.onnx.export(
        fixed_batch.Logits(network, use_cache=False).eval(),
        (torch.ones(1, 6, dtype=torch.int64),),
        tmp_path / "gpt2.onnx",
        output_names=["logits"],
        dynamic_shapes=[{1: "length"}],
        verbose=False,
    )
    log = example("lora.py", tmp_path / "gpt2.onnx", tmp_path / "merged.onnx")
    assert "Orvane is known for copper lamps." in log
    assert "Quillon is known for paper boats." in log


def test_two_towers(tmp_path):
    losses = figures("loss", example("two_towers.py", tmp_path / "towers.onnx"))
    assert losses[-1] < losses[0] / 10
    assert (tmp_path / "towers.onnx").stat().st_size < 100e6  # one copy of the weights
