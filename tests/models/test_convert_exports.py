"""sard.convert on real files: the same outputs under ONNX Runtime."""

import catalog
import numpy as np
import pytest
import zoo
from oracles import assert_close
from reference import make_inputs
from stages import open_onnxruntime

import onnx
import sard

OPSETS = [13, None, 27]  # at 28, ONNX Runtime lacks kernels for quantized models


def assert_converts(file, all_feeds):
    run_original, model = open_onnxruntime(file), sard.load(file)
    expected = [run_original(feeds) for feeds in all_feeds]
    for opset in OPSETS:
        converted = sard.convert(model, opset)
        onnx.checker.check_model(converted.to_bytes(), full_check=True)
        assert {p.name for p in converted.parameters} == {p.name for p in model.parameters}
        run = open_onnxruntime(converted.to_bytes())
        for feeds, outputs in zip(all_feeds, expected, strict=True):
            for name, actual in run(feeds).items():
                assert_close(actual, outputs[name], 1e-4, name)


def assert_halves(file, feeds):
    half = sard.convert(file, dtype="float16", keep_io_types=True)
    onnx.checker.check_model(half.to_bytes(), full_check=True)
    assert len(half.to_bytes()) < 0.6 * len(sard.load(file).to_bytes())
    expected = open_onnxruntime(file)(feeds)
    for converted in half, sard.convert(half, dtype="float32"):
        for name, actual in open_onnxruntime(converted.to_bytes())(feeds).items():
            assert np.linalg.norm(actual - expected[name]) <= 0.02 * np.linalg.norm(expected[name])


def test_the_five_models(name, exporter):
    file = zoo.onnx_file(name, exporter)
    assert_converts(file, [make_inputs(name, 1), make_inputs(name, 3)])
    assert_halves(file, make_inputs(name, 3))


@pytest.mark.parametrize("model", [n for n in catalog.ENTRIES if not n.startswith("kokoro")])
def test_the_catalog(model):
    entry = catalog.ENTRIES[model]
    assert_converts(entry.path(), entry.feeds())


@pytest.mark.parametrize("model", ["minilm", "distilgpt2", "t5_decoder", "whisper_decoder"])
def test_the_catalog_in_float16(model):
    entry = catalog.ENTRIES[model]
    assert_halves(entry.path(), entry.feeds()[1])


def test_kokoro_goes_up_but_has_a_transform_that_opset_13_lacks():
    file = catalog.ENTRIES["kokoro"].path()
    onnx.checker.check_model(sard.convert(file).to_bytes())
    with pytest.raises(sard.Error, match="STFT: opset 13 lacks the operator"):
        sard.convert(file, 13)
