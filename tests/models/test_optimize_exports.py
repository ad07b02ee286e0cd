"""sard.optimize on real exports: the same outputs, from no more nodes than onnxslim leaves."""

import warnings

import catalog
import numpy as np
import onnxslim
import pytest
import torch
import transformers
import zoo
from optimizing import count_nodes
from oracles import assert_close
from reference import make_inputs
from stages import assert_stages_match, kokoro_steps, open_onnxruntime

import onnx
import sard


def assert_optimizes(file, *feeds, skip=None):
    optimized = sard.optimize(file, skip=skip)
    onnx.checker.check_model(optimized.to_bytes())
    assert optimized.opsets == sard.load(file).opsets
    slimmed = count_nodes(onnxslim.slim(onnx.load(file)).graph)
    assert count_nodes(optimized.to_onnx().graph) <= slimmed
    run_original, run = open_onnxruntime(file), open_onnxruntime(optimized.to_bytes())
    for given in feeds:
        actual = run(given)
        for name, expected in run_original(given).items():
            assert_close(actual[name], expected, 1e-4, name)


def test_the_five_models(name, exporter):
    assert_optimizes(zoo.onnx_file(name, exporter), make_inputs(name, 1), make_inputs(name, 3))


@pytest.mark.parametrize("model", [name for name in catalog.ENTRIES if name != "kokoro"])
def test_the_catalog(model):
    entry = catalog.ENTRIES[model]
    assert_optimizes(entry.path(), *entry.feeds())


def open_optimized(model):
    return open_onnxruntime(sard.optimize(model).to_bytes())


def test_kokoro_without_a_fused_gelu():
    entry = catalog.ENTRIES["kokoro"]
    assert_optimizes(entry.path(), *entry.feeds(), skip=["fuse-gelu"])


def test_kokoro_by_stages():
    """A fused Gelu differs in the last bit, which this graph turns into other phases."""
    entry = catalog.ENTRIES["kokoro"]
    assert_optimizes(entry.path())
    graph = onnx.load(entry.path())
    run_original, run = open_onnxruntime(entry.path()), open_optimized(entry.path())
    tolerances = dict.fromkeys(kokoro_steps(graph), 1e-4)
    for feeds in entry.feeds():
        assert run(feeds)["waveform"].shape == run_original(feeds)["waveform"].shape
        assert_stages_match(graph, feeds, tolerances, 1e-4, open_optimized)


class CachedDecoder(torch.nn.Module):
    def __init__(self):
        super().__init__()
        config = transformers.GPT2Config(
            vocab_size=50, n_embd=32, n_layer=1, n_head=4, n_positions=64
        )
        self.model = transformers.GPT2LMHeadModel(config)

    def forward(self, tokens, keys, values):
        cache = transformers.DynamicCache()
        cache.update(keys, values, 0)
        result = self.model(input_ids=tokens, past_key_values=cache, use_cache=True)
        return result.logits, cache.layers[0].keys, cache.layers[0].values


def decoder_feeds(batch, length, past):
    rng = np.random.default_rng(0)
    keys, values = rng.standard_normal((2, batch, 4, past, 8), np.float32)
    return {"tokens": rng.integers(0, 50, (batch, length)), "keys": keys, "values": values}


@pytest.mark.parametrize("dynamo", [False, True])
def test_a_decoder_with_a_cache_that_may_be_empty(dynamo, tmp_path):
    torch.manual_seed(0)
    feeds, cached = decoder_feeds(2, 5, 3), {0: "batch", 2: "past"}
    axes = {"tokens": {0: "batch", 1: "length"}, "keys": cached, "values": cached}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # tracing has much to say
        torch.onnx.export(
            CachedDecoder().eval(),
            tuple(map(torch.from_numpy, feeds.values())),
            tmp_path / "decoder.onnx",
            input_names=list(feeds),
            dynamo=dynamo,
            **{"dynamic_shapes" if dynamo else "dynamic_axes": axes},
        )
    assert_optimizes(tmp_path / "decoder.onnx", decoder_feeds(3, 4, 0), decoder_feeds(1, 1, 7))
