"""A model of 3 GB, which is past what one protobuf message holds."""

import json
import shutil
import subprocess
import sys

import numpy as np
import onnxruntime
import pytest
from oracles import assert_close
from program import PROGRAM

import onnx
import sard

WIDTH, LAYERS = 8192, 12
WEIGHT_BYTES = LAYERS * WIDTH * WIDTH * 4
X = {"x": np.random.default_rng(0).standard_normal((1, WIDTH), np.float32)}
# From a small parent, since a child starts with its parent's peak.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)"""


def weight(layer):
    """Rotates its input by `layer + 1` places."""
    matrix = np.zeros((WIDTH, WIDTH), np.float32)
    matrix[np.arange(WIDTH), np.roll(np.arange(WIDTH), -layer - 1)] = 1
    return matrix


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    b = sard.Builder()
    hidden = b.input("x", "float32", ["batch", WIDTH])
    for layer in range(LAYERS):
        hidden = hidden @ b.parameter(f"layer{layer}.weight", weight(layer))
    b.output(hidden, "y")
    b.model().save(folder / "large.onnx")
    del b, hidden
    yield folder / "large.onnx"
    shutil.rmtree(folder)


def test_saving_switches_to_external_data(path):
    assert path.stat().st_size < 10_000
    assert path.with_suffix(".onnx.data").stat().st_size == WEIGHT_BYTES > 3e9
    onnx.checker.check_model(path)
    with pytest.raises(sard.Error, match="holds 2 GiB"):
        sard.load(path).to_bytes()
    assert str(sard.load(path)).count("elided") == LAYERS


@pytest.mark.parametrize(
    ("command", "key", "expected"), [("info", "flops", WEIGHT_BYTES / 2), ("check", "problems", [])]
)
def test_inspecting_takes_little_memory(path, command, key, expected):
    arguments = [sys.executable, "-c", MEASURE, PROGRAM, command, path, "--json"]
    report, peak = subprocess.check_output(arguments, text=True).splitlines()
    assert json.loads(report)[key] == expected
    assert int(peak) < 100e6


def test_it_is_edited_and_saved_over_itself(path):
    b = sard.Builder.from_model(path)
    b.output(b.value("y") * 2, "doubled")
    b.model().save(path)
    assert_close(sard.load(path).constant("layer11.weight"), weight(11), 0)

    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.disable_prepacking", "1")
    (doubled,) = onnxruntime.InferenceSession(path, options).run(["doubled"], X)
    assert_close(doubled, 2 * np.roll(X["x"], sum(range(LAYERS + 1))), 0)
