"""Twenty steps of real models follow PyTorch's losses, and MiniLM keeps to a memory budget."""

import budget
import catalog
import numpy as np
import pretrained
import pytest
import torch
import transformers
import zoo
from model_cache import cached
from oracles import assert_close, run_onnxruntime
from reference import LOSS
from torch import nn
from torch.nn.utils import parametrize
from workloads import Workload

import sard

pytestmark = pytest.mark.filterwarnings("error:accumulate")

STEPS, IGNORED = 20, -100


def assert_follows(trainer, optimizer, logits_of, batches, shift=0):
    """Goes through the batches in turn. The loss must fall, or the match would say little."""
    ours, theirs = [], []
    for step in range(STEPS):
        batch = batches[step % len(batches)]
        ours.append(trainer.step(batch))
        tensors = {name: torch.from_numpy(array) for name, array in batch.items()}
        labels = tensors.pop("labels")
        logits = logits_of(*tensors.values())
        if shift:
            labels, logits = labels[:, shift:], logits[:, :-shift]
        loss = nn.functional.cross_entropy(logits.flatten(0, -2), labels.flatten())
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        theirs.append(loss.item())
    assert theirs[-len(batches)] < 0.9 * theirs[0]
    assert_close(np.array(ours), np.array(theirs), 1e-3)


def two(draw):
    return [draw(np.random.default_rng(seed)) for seed in range(2)]


def export_once(name, module, feeds, axes, *, dynamo):
    def write(path):
        pretrained.export(module, feeds, axes, ["logits"], path, dynamo=dynamo)

    return cached(f"{name}/model.onnx", [__file__], write)


def without_labels(batch):
    return {name: array for name, array in batch.items() if name != "labels"}


def test_resnet18_with_live_batchnorm(exporter, tmp_path):
    """At a higher rate, even PyTorch's float32 and float64 part ways within ten steps."""
    workload, file = Workload((3, 64, 64), 1000, 8, "timm"), tmp_path / "model.onnx"
    batches = [{**workload.inputs(8, seed), "labels": workload.labels(8, seed)} for seed in (0, 1)]
    x, rate = torch.from_numpy(workload.inputs(2, 2)["x"]), 3e-5
    if exporter == "torchscript":
        zoo.export(zoo.resnet18_unfolded().train(), workload, exporter, file)
        trainer = sard.Trainer(file, LOSS, sard.SGD(rate))
    else:
        names = {"input_names": ["x"], "output_names": ["logits"], "dynamic_shapes": [{0: "batch"}]}
        torch.onnx.export(zoo.resnet18_unfolded().eval(), (x,), file, optimize=False, **names)
        trainer = sard.Trainer(file, LOSS, sard.SGD(rate), batchnorm=True)
    module, loaded = zoo.resnet18_unfolded().train(), sard.load(file)
    statistics = {name: buffer for name, buffer in module.named_buffers() if "running" in name}
    for name, statistic in statistics.items():  # tracing in training mode has moved the file's
        statistic.copy_(torch.from_numpy(loaded.constant(name)))
    assert len(trainer.parameters) == len(list(module.parameters()))
    assert_follows(trainer, torch.optim.SGD(module.parameters(), rate), module, batches)

    saved = trainer.model()
    for name, statistic in statistics.items():
        assert_close(saved.constant(name), statistic.numpy(), 1e-3, name)
    expected = module.eval()(x).detach().numpy()
    assert_close(run_onnxruntime(saved, {"x": x.numpy()})["logits"], expected, 1e-3)


def test_vit():
    module = transformers.ViTForImageClassification.from_pretrained("google/vit-base-patch16-224")
    batches = two(lambda random: {**catalog.images(random, 1), "labels": random.integers(0, 9, 1)})
    trainer = sard.Trainer(catalog.ENTRIES["vit"].path(), LOSS, sard.SGD(1e-4))
    optimizer = torch.optim.SGD(module.parameters(), 1e-4)
    assert_follows(trainer, optimizer, lambda pixels: module(pixels).logits, batches)


class Adapter(nn.Module):
    def __init__(self, down, up, scale):
        super().__init__()
        self.down, self.up = (nn.Parameter(torch.from_numpy(factor)) for factor in (down, up))
        self.scale = scale

    def forward(self, weight):
        return weight + self.scale * self.down @ self.up


def test_distilgpt2_with_lora_in_pieces():
    def draw(random):
        feeds = catalog.text_and_cache(random, 3, 12, 0)
        return {**feeds, "labels": np.where(feeds["attention_mask"], feeds["input_ids"], IGNORED)}

    def logits_of(ids, mask, positions, *_):
        return module(ids, attention_mask=mask, position_ids=positions).logits

    model = sard.add_lora(catalog.ENTRIES["distilgpt2"].path(), rank=4, alpha=8, targets=["c_attn"])
    loss = sard.CrossEntropy("logits", "labels", shift=1)
    trainer = sard.Trainer(model, loss, sard.AdamW(2e-3), accumulate=2)
    module = transformers.GPT2LMHeadModel.from_pretrained("distilbert/distilgpt2")
    module.requires_grad_(False)
    weights = trainer.weights()
    for layer, block in enumerate(module.transformer.h):
        own = [weights[p.name] for p in trainer.parameters if f".h.{layer}." in p.path]
        adapter = Adapter(*sorted(own, key=len, reverse=True), scale=2)
        parametrize.register_parametrization(block.attn.c_attn, "weight", adapter)
    optimizer = torch.optim.AdamW([p for p in module.parameters() if p.requires_grad], 2e-3)
    assert_follows(trainer, optimizer, logits_of, two(draw), shift=1)


def test_whisper_tiny():
    """Encoder and decoder in one file, on two seconds of sound."""
    positions = 100

    def draw(random):
        mel = 0.5 * random.standard_normal((2, 80, 2 * positions), "f")
        ids = catalog.tokens(random, 2, 6)["input_ids"]
        return {"mel": mel, "ids": ids, "labels": np.where(catalog.padding(2, 6), ids, IGNORED)}

    def transcribe(model, mel, ids):
        return model(mel, decoder_input_ids=ids, use_cache=False).logits

    model = transformers.WhisperForConditionalGeneration.from_pretrained("openai/whisper-tiny")
    encoder = model.model.encoder
    table = encoder.embed_positions.weight[:positions].detach().clone()
    encoder.embed_positions = nn.Embedding.from_pretrained(table)
    model.config.max_source_positions = positions
    module, batches = pretrained.Call(model, transcribe), two(draw)
    axes = [{0: "batch"}, pretrained.TEXT]
    file = export_once("whisper", module, without_labels(batches[0]), axes, dynamo=True)
    loss = sard.CrossEntropy("logits", "labels", shift=1)
    trainer = sard.Trainer(file, loss, sard.SGD(1e-4), freeze="encoder.embed_positions")
    optimizer = torch.optim.SGD(module.parameters(), 1e-4)
    assert_follows(trainer, optimizer, module, batches, shift=1)


class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.embedding = nn.Embedding(100, 16)
        self.lstm = nn.LSTM(16, 24, num_layers=2, batch_first=True, bidirectional=True)
        self.head = nn.Linear(48, 7)

    def forward(self, ids):
        return self.head(self.lstm(self.embedding(ids))[0])


@pytest.mark.parametrize("accumulate", [1, 3])
def test_lstm_tagger(accumulate):
    def draw(random):
        ids = random.integers(0, 100, (5, 9))
        return {"ids": ids, "labels": np.where(catalog.padding(5, 9), ids % 7, IGNORED)}

    torch.manual_seed(0)
    module, batches = Tagger(), two(draw)
    wrapped = pretrained.Call(module, Tagger.forward)
    file = export_once(
        "tagger", wrapped, without_labels(batches[0]), [pretrained.TEXT], dynamo=False
    )
    trainer = sard.Trainer(file, LOSS, sard.Adam(1e-2), accumulate=accumulate)
    assert_follows(trainer, torch.optim.Adam(module.parameters(), 1e-2), module, batches)


def test_minilm_trains_within_its_budget():
    free, bound = budget.measure(rounds=1)
    assert bound.peak <= 600 < free.peak
    assert bound.losses == pytest.approx(free.losses, rel=1e-5)
