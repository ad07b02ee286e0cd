"""The example trains, saves, resumes, and is converted for ONNX Runtime."""

import re

import popart_mnist

import onnx


def test_the_example_learns(tmp_path, capsys):
    popart_mnist.main(tmp_path)
    *losses, accuracy = map(float, re.findall(r"\d\.\d+", capsys.readouterr().out))
    assert losses[4] < losses[0] / 2  # the first after resuming
    assert accuracy > 0.95
    onnx.checker.check_model(tmp_path / "portable.onnx", full_check=True)
    saved = {x.name: x for x in onnx.load(tmp_path / "checkpoint.onnx").graph.initializer}
    assert onnx.numpy_helper.to_array(saved["Step___fc/w"]) == 7 * popart_mnist.BATCHES_PER_STEP
