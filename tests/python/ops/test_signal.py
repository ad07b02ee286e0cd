import numpy as np
import pytest
from oracles import (
    assert_close,
    assert_gradients,
    assert_matches_onnxruntime,
    finite_differences,
    make_model,
    one_node,
)

import sard
from onnx import helper


def run(model, feeds):
    return sard.Session(model, threads=1).run(feeds)["y"]


def as_complex(parts):
    return parts[..., 0] + 1j * parts[..., 1] if parts.shape[-1] == 2 else parts[..., 0]


def as_parts(numbers):
    return np.stack([numbers.real, numbers.imag], -1)


def with_optional_inputs(op_type, feeds, inputs, symbolic=(), **attributes):
    """`inputs` lists all the node's inputs: None if omitted, and otherwise constant unless fed."""
    names = [name if value is not None else "" for name, value in inputs.items()]
    constants = {k: v for k, v in inputs.items() if v is not None and k not in feeds}
    node = helper.make_node(op_type, names, ["y"], **attributes)
    return make_model([node], feeds, constants, symbolic=symbolic)


def dft(feeds, length, axis, **attributes):
    inputs = {"x": feeds["x"], "length": length, "axis": axis}
    return with_optional_inputs("DFT", feeds, inputs, **attributes)


@pytest.mark.parametrize("parts", [1, 2])
def test_every_kind_of_length_matches_numpy(parts):
    rng = np.random.default_rng(0)
    session = sard.Session(dft({"x": np.zeros((2, 1, parts))}, None, None, symbolic=[1]))
    for length in [*range(1, 70), 400, 882, 1024, 2 * 1009, 65537]:
        x = rng.standard_normal((2, length, parts))
        assert_close(session.run({"x": x})["y"], as_parts(np.fft.fft(as_complex(x))), 1e-13)


@pytest.mark.parametrize("seed", range(40))
def test_random_transforms_match_numpy(seed):
    rng = np.random.default_rng(seed)
    inverse, onesided = seed % 2, seed // 2 % 2
    parts = 1 if onesided and not inverse else rng.integers(1, 3)
    x = rng.standard_normal((*rng.integers(2, 12, 3), parts))
    axis, length = int(rng.integers(3)), int(rng.integers(1, 15)) if seed % 3 else None
    transform = [[np.fft.fft, np.fft.rfft], [np.fft.ifft, np.fft.irfft]][inverse][onesided]
    expected = transform(as_complex(x), length, axis)
    expected = expected[..., None] if inverse and onesided else as_parts(expected)
    attributes = {"inverse": inverse, "onesided": onesided, "symbolic": [1]}
    feeds = {"x": x, "axis": np.array(axis - 4)} if seed % 5 == 0 else {"x": x}
    assert_close(run(dft(feeds, length, axis, **attributes), feeds), expected, 1e-12)
    constants = {"length": np.int32(length)} if length else {}
    old = one_node("DFT", {"x": x}, constants, opset=17, axis=axis, **attributes)
    assert_close(run(old, {"x": x}), expected, 1e-12)


@pytest.mark.parametrize("length", [None, 3, 8])
@pytest.mark.parametrize(
    ("parts", "inverse", "onesided"), [(1, 0, 0), (2, 0, 0), (1, 0, 1), (2, 1, 0), (2, 1, 1)]
)
def test_dft_gradient(parts, inverse, onesided, length):
    feeds = {"x": np.random.default_rng(0).standard_normal((2, 4, 2, parts))}
    attributes = {"inverse": inverse, "onesided": onesided, "symbolic": [0, 1]}
    assert_gradients(lambda inputs: dft(inputs, length, 1, **attributes), feeds)


def test_dft_gradient_along_a_fed_axis():
    feeds = {"x": np.random.default_rng(0).standard_normal((2, 4, 3, 2)), "axis": np.array(-3)}
    assert_gradients(lambda inputs: dft(inputs, 5, -3, inverse=1, onesided=1), feeds)


def stft(feeds, step, length, **attributes):
    inputs = {"x": feeds["x"], "step": step, "window": feeds.get("window"), "length": length}
    return with_optional_inputs("STFT", feeds, inputs, symbolic=[1], **attributes)


@pytest.mark.parametrize("seed", range(18))
def test_random_stfts_match_numpy(seed):
    rng = np.random.default_rng(seed)
    parts = [(), (1,), (2,)][seed % 3]
    length, step, onesided = int(rng.integers(1, 30)), int(rng.integers(1, 9)), seed % 3 != 2
    feeds = {"x": rng.standard_normal((2, 50, *parts))}
    if seed % 2:
        feeds["window"] = rng.random(length)
    signal = as_complex(feeds["x"].reshape(2, 50, -1))
    frames = np.lib.stride_tricks.sliding_window_view(signal, length, 1)[:, ::step]
    expected = (np.fft.rfft if onesided else np.fft.fft)(frames * feeds.get("window", 1))
    model = stft(feeds, step, None if seed % 4 == 1 else length, onesided=onesided)
    assert_close(run(model, feeds), as_parts(expected), 1e-12)


@pytest.mark.parametrize(("parts", "onesided"), [(1, 1), (1, 0), (2, 0)])
@pytest.mark.parametrize("has_window", [False, True])
def test_stft_gradient(parts, onesided, has_window):
    rng = np.random.default_rng(0)
    feeds = {"x": rng.standard_normal((2, 11, parts))}
    if has_window:
        feeds["window"] = rng.random(4)
    assert_gradients(lambda inputs: stft(inputs, 3, 4, onesided=onesided), feeds)


def test_stft_gradient_of_a_signal_without_a_last_axis():
    rng = np.random.default_rng(0)
    feeds, seed = {"x": rng.standard_normal((2, 11))}, rng.standard_normal((2, 3, 3, 2))
    model = stft(feeds, 3, 4)
    results = sard.Session(sard.grad(model, "y", ["x"])).run({**feeds, "Gradient___y": seed})
    expected = finite_differences(sard.Session(model), feeds, "x", "y", seed)
    assert_close(results["Gradient___x"], expected)


@pytest.mark.parametrize("op_type", ["HannWindow", "HammingWindow", "BlackmanWindow"])
@pytest.mark.parametrize("periodic", [0, 1])
def test_windows_match_onnxruntime(op_type, periodic):
    feeds = {"size": np.array(400, np.int32)}
    assert_matches_onnxruntime(one_node(op_type, feeds, periodic=periodic), feeds)
    assert sard.load(one_node(op_type, {}, feeds).SerializeToString()).value("y").shape == (400,)


def mel_feeds(bands, length, rate, low, high):
    integers = {"bands": np.array(bands), "length": np.array(length), "rate": np.array(rate)}
    return {**integers, "low": np.array(low, np.float32), "high": np.array(high, np.float32)}


@pytest.mark.parametrize(
    "settings", [(80, 400, 16000, 0, 8000), (40, 1024, 22050, 125, 7600), (12, 15, 8000, 20, 3000)]
)
def test_mel_weights_match_onnxruntime(settings):
    feeds = mel_feeds(*settings)
    assert_matches_onnxruntime(one_node("MelWeightMatrix", feeds), feeds)


SIGNAL = np.zeros((1, 8, 1), np.float32)


@pytest.mark.parametrize(
    ("op_type", "feeds", "message"),
    [
        ("DFT", {"x": np.zeros((4, 3), np.float32)}, "last axis must have the size 1"),
        ("DFT", {"x": SIGNAL, "length": np.array(0)}, "dft_length must be at least 1"),
        ("DFT", {"x": SIGNAL, "length": np.array(4), "axis": np.array(-1)}, "cannot be the last"),
        ("STFT", {"x": SIGNAL, "step": np.array(0)}, "frame_step must be at least 1"),
        ("STFT", {"x": SIGNAL, "step": np.array(1), "w": np.ones(9, np.float32)}, "shorter than"),
        ("MelWeightMatrix", mel_feeds(8, 16, 8000, 0, 9000), "edges must rise"),
        ("MelWeightMatrix", mel_feeds(8, 16, 0, 0, 4000), "edges must rise"),
    ],
)
def test_bad_inputs_are_refused(op_type, feeds, message):
    with pytest.raises(sard.Error, match=f"{op_type}.*{message}"):
        run(one_node(op_type, feeds), feeds)
