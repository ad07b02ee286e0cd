"""Exports that were not prepared for sard: BatchNorm folded or live, and weights merged."""

import pytest
import reference
import torch
import zoo
from oracles import assert_close, assert_matches_onnxruntime
from reference import LOSS, make_batch, make_inputs
from transformers import BertConfig, BertModel
from workloads import WORKLOADS

import onnx
import sard
from onnx import numpy_helper


def export(module, name, exporter, folder):
    return zoo.export(module, WORKLOADS[name], exporter, folder / "model.onnx")


def test_batchnorm_folded_by_the_exporter(exporter, tmp_path):
    file = export(zoo.resnet18_unfolded().eval(), "resnet18", exporter, tmp_path)
    assert_matches_onnxruntime(onnx.load(file), make_inputs("resnet18", 2), 1e-4)
    shapes = {parameter.path: parameter.shape for parameter in sard.load(file).parameters}
    assert shapes == {k: v.shape for k, v in reference.weights(zoo.build("resnet18")).items()}


def test_live_batchnorm(tmp_path):
    """Only the older exporter: the newer writes inference-mode BatchNorm whatever the mode."""
    module, batch = zoo.resnet18_unfolded().train(), make_batch("resnet18", 2)
    file = export(module, "resnet18", "torchscript", tmp_path)
    trainer = sard.Trainer(file, LOSS, sard.SGD(lr=0))
    reference.assert_gradients_match(trainer, module, batch)

    assert trainer.step(batch) == pytest.approx(reference.loss(module, batch).item(), rel=1e-4)
    saved = {t.name: numpy_helper.to_array(t) for t in trainer.model().to_onnx().graph.initializer}
    for path, layer in module.named_modules():
        if not isinstance(layer, torch.nn.BatchNorm2d):
            continue
        for statistic in ("running_mean", "running_var"):
            expected = getattr(layer, statistic).numpy()
            assert_close(saved[f"{path}.{statistic}"], expected, 1e-4, f"{path}.{statistic}")

    expected = reference.logits(module.eval(), batch).detach().numpy()
    assert_close(trainer.run({"x": batch["x"]})["logits"], expected, 1e-4)


def test_merged_parameters_are_untied(exporter, tmp_path):
    torch.manual_seed(0)
    bert = BertModel(BertConfig.from_pretrained(zoo.MINILM), add_pooling_layer=False)
    module = zoo.SentenceClassifier(bert, WORKLOADS["minilm"].classes).eval()
    file = export(module, "minilm", exporter, tmp_path)
    assert len(sard.load(file).parameters) < len(reference.weights(module))

    with pytest.warns(UserWarning, match="merged"):
        trainer = sard.Trainer(file, LOSS)
    batch = make_batch("minilm", 2)
    reference.assert_gradients_match(trainer, module, batch)
    trainer.step(batch)
    tuned = trainer.model()
    assert len(tuned.parameters) == len(reference.weights(module))
    assert_matches_onnxruntime(tuned, make_inputs("minilm", 2), 1e-4)
