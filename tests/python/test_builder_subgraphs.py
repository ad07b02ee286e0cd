"""If, Loop and Scan, built here and run by ONNX Runtime."""

import numpy as np
import onnxruntime
import pytest

import onnx
import sard


def run_checked(model, **feeds):
    onnx.checker.check_model(model.to_onnx(), full_check=True)
    return onnxruntime.InferenceSession(model.to_bytes()).run(None, feeds)


def test_branches_see_outer_values():
    b = sard.Builder()
    x, flag = b.input("x", "float32", ["n", 2]), b.input("flag", "bool", [])
    then, otherwise = b.subgraph(), b.subgraph()
    then.output(then.op("Relu", [x]) + x)
    otherwise.output(x)
    inner = b.subgraph()
    inner.output(inner.op("If", [flag], then_branch=then, else_branch=otherwise))
    y = b.op("If", [flag], then_branch=inner, else_branch=otherwise)
    b.output(y, "y")
    data = np.float32([[1, -1]])
    session = onnxruntime.InferenceSession(b.model().to_bytes())
    assert session.run(None, {"x": data, "flag": np.array(True)})[0].tolist() == [[2, -1]]
    assert session.run(None, {"x": data, "flag": np.array(False)})[0].tolist() == [[1, -1]]


def test_inner_values_stay_inside():
    b = sard.Builder()
    body = b.subgraph()
    inner = body.op("Relu", [b.input("x", "float32", [2])])
    with pytest.raises(sard.Error, match=r"subgraphs.py:\d+: 'Relu' belongs to another graph"):
        b.op("Neg", [inner])
    assert b.op("Relu", ["x"]).name == "Relu_1"
