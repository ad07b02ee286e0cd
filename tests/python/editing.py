"""What the tests of edits share."""

import numpy as np
from oracles import make_model, run_onnxruntime

import onnx
import sard


def normal(*shape):
    return np.random.default_rng(shape).standard_normal(shape, np.float32)


def with_outputs(nodes, feeds, constants=None, **options):
    """A model with its output's type, and the value_info that an edit may make stale."""
    return onnx.shape_inference.infer_shapes(
        make_model(nodes, feeds, constants, **options), data_prop=True
    )


def saved(model):
    return sard.load(model.to_bytes())


def run(model, feeds):
    """The first output from ONNX Runtime. What sard made must pass ONNX's full check too."""
    if isinstance(model, sard.Model):
        onnx.checker.check_model(model.to_onnx(), full_check=True)
    return next(iter(run_onnxruntime(model, feeds).values()))
