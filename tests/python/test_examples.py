"""The examples that make their own data learn, and write files that other tools accept."""

import re
import sys

import numpy as np
from compiling import ROOT, build_program, output_of
from oracles import assert_matches_onnxruntime

import onnx
import sard


def figures(name, log):
    return [float(figure) for figure in re.findall(rf"{name} ([\d.]+)", log)]


def assert_portable(path, feeds):
    onnx.checker.check_model(path, full_check=True)
    assert_matches_onnxruntime(sard.load(path), feeds, 1e-4)


def test_resnet_in_c(tmp_path):
    program = build_program(ROOT / "examples/resnet.c", tmp_path / "resnet")
    log = output_of(program, tmp_path / "resnet.onnx")
    assert figures("loss", log)[-1] < figures("loss", log)[0] / 2
    assert figures("accuracy", log)[-1] > 0.9
    images = np.random.default_rng(0).standard_normal((3, 1, 16, 16), np.float32)
    assert_portable(tmp_path / "resnet.onnx", {"images": images})


def test_gpt_in_python(tmp_path):
    log = output_of(sys.executable, ROOT / "examples/gpt.py", tmp_path / "gpt.onnx")
    assert figures("loss", log)[-1] < figures("loss", log)[0] / 10
    assert "three plus one is four" in log
    tokens = np.random.default_rng(0).integers(0, 10, (3, 11))
    assert_portable(tmp_path / "gpt.onnx", {"tokens": tokens})
