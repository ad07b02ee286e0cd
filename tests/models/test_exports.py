"""The five models, as each of PyTorch's exporters writes them."""

import numpy as np
import pytest
import reference
import torch
import zoo
from oracles import assert_close, assert_matches_onnxruntime, run_onnxruntime
from reference import LOSS, make_batch, make_inputs

import onnx
import sard

# Rates at which the loss on one batch falls steadily, so that rounding errors do not grow.
SGD_RATES = {"mlp": 1e-2, "cnn": 1e-3, "resnet18": 1e-6, "mobilenetv2": 5e-5, "minilm": 1e-2}
ADAM_RATES = {"mlp": 1e-4, "cnn": 1e-4, "resnet18": 1e-6, "mobilenetv2": 2e-5, "minilm": 2e-5}


def test_outputs_match_onnxruntime(name, exporter):
    file = zoo.onnx_file(name, exporter)
    session, original, module = sard.Session(file), onnx.load(file), zoo.build(name)
    for size in (1, 3):
        inputs = make_inputs(name, size)
        expected = run_onnxruntime(original, inputs)["logits"]
        in_torch = reference.logits(module, inputs).detach().numpy()
        assert_close(expected, in_torch, 1e-4, "the export itself is wrong")
        assert_close(session.run(inputs)["logits"], expected, 1e-4)


def test_gradients_match_torch(name, exporter):
    trainer = sard.Trainer(zoo.onnx_file(name, exporter), LOSS)
    reference.assert_gradients_match(trainer, zoo.build(name), make_batch(name, 2))


@pytest.mark.parametrize("optimizer", ["SGD", "Adam", "AdamW"])
def test_losses_follow_torch(name, optimizer):
    rate = (SGD_RATES if optimizer == "SGD" else ADAM_RATES)[name]
    settings = {
        "SGD": {"lr": rate, "momentum": 0.9},
        "Adam": {"lr": rate},
        "AdamW": {"lr": rate, "weight_decay": 1e-3 / rate},  # enough to show within a few steps
    }[optimizer]
    module, batch = zoo.build(name), make_batch(name, 2)
    theirs = getattr(torch.optim, optimizer)(module.parameters(), **settings)
    trainer = sard.Trainer(zoo.onnx_file(name), LOSS, getattr(sard, optimizer)(**settings))
    actual, expected = [], []
    for _ in range(5):
        actual.append(trainer.step(batch))
        theirs.zero_grad()
        loss = reference.loss(module, batch)
        loss.backward()
        theirs.step()
        expected.append(loss.item())
    assert expected[-1] < 0.95 * expected[0]
    np.testing.assert_allclose(actual, expected, rtol=1e-3)


def test_tuned_file_runs_in_onnxruntime(name, exporter, tmp_path):
    trainer = sard.Trainer(zoo.onnx_file(name, exporter), LOSS, sard.AdamW(ADAM_RATES[name]))
    inputs = make_inputs(name, 2)
    before = trainer.run(inputs)["logits"]
    trainer.step(make_batch(name, 2))
    trainer.model().save(tmp_path / "tuned.onnx")

    tuned = onnx.load(tmp_path / "tuned.onnx")
    onnx.checker.check_model(tuned)
    after = run_onnxruntime(tuned, inputs)["logits"]
    assert_close(trainer.run(inputs)["logits"], after, 1e-4)
    assert np.abs(after - before).max() > 1e-3 * np.abs(before).max()
    assert_matches_onnxruntime(tuned, inputs, 1e-4)


def test_saving_changes_nothing(name, exporter, tmp_path):
    reference.assert_saved_unchanged(zoo.onnx_file(name, exporter), tmp_path / "copy.onnx")
