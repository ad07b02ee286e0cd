"""The hub's dynamically quantized MiniLM."""

import catalog
import numpy as np
import pytest
from stages import open_onnxruntime

import sard

OUTPUT = "last_hidden_state"
IDS = np.random.default_rng(0).integers(1000, 9000, (2, 16))
FEEDS = {"input_ids": IDS, "attention_mask": np.ones_like(IDS), "token_type_ids": IDS % 2}


@pytest.fixture
def quantized_file():
    return catalog.ENTRIES["minilm_quantized"].path()


def cosine(a, b):
    return np.vdot(a, b) / np.linalg.norm(a) / np.linalg.norm(b)


def test_uncut_it_is_as_near_the_float_model_as_onnxruntime_is(quantized_file, hub_file):
    """The runtimes part where a value tips over to the next level; test_catalog.py cuts there."""
    ours = sard.Session(quantized_file).run(FEEDS)[OUTPUT]
    theirs, exact = (open_onnxruntime(path)(FEEDS)[OUTPUT] for path in (quantized_file, hub_file))
    assert cosine(ours, theirs) > 0.995
    assert np.linalg.norm(ours - exact) < 1.1 * np.linalg.norm(theirs - exact)


def test_its_gradient_follows_the_float_models(quantized_file, hub_file):
    seed = np.random.default_rng(1).standard_normal((*IDS.shape, 384), np.float32)
    name = "embeddings.LayerNorm.weight"
    quantized, exact = (
        sard.Session(sard.grad(sard.load(path), OUTPUT, [name])).run(
            {**FEEDS, f"Gradient___{OUTPUT}": seed}
        )[f"Gradient___{name}"]
        for path in (quantized_file, hub_file)
    )
    assert cosine(quantized, exact) > 0.9


def test_the_weights_scales_are_not_parameters(quantized_file):
    names = [parameter.name for parameter in sard.load(quantized_file).select("*")]
    assert "embeddings.LayerNorm.weight" in names
    assert not [name for name in names if name.endswith("_scale")]
