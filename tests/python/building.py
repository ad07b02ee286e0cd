"""What the builder's tests share."""

import onnxruntime

import onnx


def run_checked(model, **feeds):
    """The outputs from ONNX Runtime, of a model that ONNX's checker and sard's accept."""
    onnx.checker.check_model(model.to_onnx(), full_check=True)
    model.check()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model.to_bytes(), options).run(None, feeds)
