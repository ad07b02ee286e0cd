"""ONNX's backend tests, run by ONNX's own runner, and the shapes that sard infers in them."""

import functools
import re
import warnings

import numpy as np
import pytest
from onnx.backend.test import BackendTest
from onnx_cases import node_cases, shipped_files

import onnx
import sard
import sard.backend
from onnx import helper, numpy_helper

# A test that is listed here and passes fails the run.
EXCEPTIONS = {
    r"test_image_decoder_": "sard decodes no images",
    r"test_bernoulli": "it demands NumPy's random stream",
    r"test_training_dropout(_default)?(_mask)?_cpu": "it demands NumPy's random stream",
    r"test_dft_inverse(_opset19)?_cpu": "it demands the rounding errors of NumPy's float32 FFT: "
    "1.9e-7 where the exact result is 0, within 1e-7. The test below holds it against float64",
}
# Their sizes follow from the elements of an input, however large that is.
SIZED_BY_DATA = {"Compress", "NonMaxSuppression", "NonZero", "StringNormalizer", "StringSplit"}
SIZED_BY_DATA |= {"Loop", "Unique"}
LARGEST_SETTING = 32


class Runner(BackendTest):
    @classmethod
    def assert_similar_outputs(cls, ref_outputs, outputs, rtol, atol, model_dir=None):
        """ONNX's own compares a sequence's items row by row, and so fails on scalars."""
        for expected, actual in zip(ref_outputs, outputs, strict=True):
            if isinstance(expected, list):
                assert isinstance(actual, list)
                cls.assert_similar_outputs(expected, actual, rtol, atol)
            else:
                super().assert_similar_outputs([expected], [actual], rtol, atol)


@functools.cache
def backend_tests():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the cases overflow on purpose
        return Runner(sard.backend, __name__).test_cases


def outcome_of(tests, name):
    reason = next((why for pattern, why in EXCEPTIONS.items() if re.match(pattern, name)), None)
    try:
        getattr(tests(name), name)()
    except (sard.Error, AssertionError) as error:
        return None if reason else f"{name}: {error}"
    return f"{name} passes, though it is excused because {reason}" if reason else None


@pytest.mark.parametrize(("kind", "least"), [("Node", 2228), ("Simple", 23), ("Real", 9)])
def test_backend(kind, least, tmp_path, monkeypatch):
    monkeypatch.setenv("ONNX_HOME", str(tmp_path))
    tests = backend_tests()[f"OnnxBackend{kind}ModelTest"]
    names = [name for name in dir(tests) if name.endswith("_cpu")]
    assert len(names) >= least
    failures = list(filter(None, (outcome_of(tests, name) for name in names)))
    assert not failures, "\n".join(failures)


def test_inverse_dft_is_exact():
    cases = [case for case in node_cases() if case.name.startswith("test_dft_inverse")]
    assert len(cases) == 2
    for case in cases:
        inputs, _ = case.data_sets[0]
        (actual,) = sard.backend.run_model(case.model, inputs)
        exact = np.fft.ifft(inputs[0].astype(float) @ [1, 1j], axis=1)
        np.testing.assert_allclose(actual @ [1, 1j], exact, rtol=1e-6, atol=1e-12)


def as_array(data):
    return numpy_helper.to_array(data) if isinstance(data, onnx.TensorProto) else data


def without_hints(model):
    bare = onnx.ModelProto()
    bare.CopyFrom(model)
    bare.graph.ClearField("value_info")
    for output in bare.graph.output:
        output.ClearField("type")
    for attribute in (a for node in bare.graph.node for a in node.attribute if a.HasField("g")):
        for output in attribute.g.output:
            output.ClearField("type")
    return bare


def with_settings_known(model, inputs):
    """Small inputs, such as axes, sizes and scales, as initializers."""
    fixed = without_hints(model)
    for value, data in zip(model.graph.input, map(as_array, inputs), strict=False):
        if value.type.HasField("tensor_type") and data.size <= LARGEST_SETTING:
            fixed.graph.initializer.append(numpy_helper.from_array(np.asarray(data), value.name))
    return fixed


def all_cases():
    """Each one's name, model and inputs."""
    for case in node_cases():
        if not case.name.startswith("test_image_decoder"):
            yield case.name, case.model, [as_array(data) for data in case.data_sets[0][0]]
    for path in shipped_files():
        files = sorted(path.parent.glob("test_data_set_0/input_*.pb"))
        if path.name == "model.onnx":
            yield path.parent.name, onnx.load(path), [as_array(onnx.load_tensor(f)) for f in files]


def onnx_shapes(model):
    inferred = onnx.shape_inference.infer_shapes(without_hints(model), data_prop=True)
    return {
        value.name: [d.HasField("dim_value") for d in value.type.tensor_type.shape.dim]
        for value in inferred.graph.output
    }


def shape_failures(name, model, inputs):
    """As the model stands, sard must know each size that ONNX does. Once its small inputs are
    known, it must know them all, unless an operator's sizes follow from its data."""
    plain, informed = sard.load(without_hints(model)), sard.load(with_settings_known(model, inputs))
    results = sard.backend.run_model(plain, inputs)
    is_sized_by_data = any(node.op_type in SIZED_BY_DATA for node in model.graph.node)
    is_symbolic = any(isinstance(n, str) for v in informed.inputs for n in v.shape or ["?"])
    known_to_onnx = onnx_shapes(model)
    for first, second, result in zip(plain.outputs, informed.outputs, results, strict=True):
        if first.collections or isinstance(result, list):
            if not first.collections:
                yield f"{name}: inferred {first}, computed a sequence"
            continue
        must_know = known_to_onnx[first.name]
        all_known = must_know if is_sized_by_data or is_symbolic else [True] * result.ndim
        for value, required in ((first, must_know), (second, all_known)):
            shape = ("?",) * result.ndim if value.shape is None else value.shape
            agrees = len(shape) == result.ndim and all(
                size == actual or (isinstance(size, str) and not any(required[axis : axis + 1]))
                for axis, (size, actual) in enumerate(zip(shape, result.shape, strict=True))
            )
            if not agrees or value.dtype != result.dtype:
                yield f"{name}: inferred {value}, computed {result.dtype}{result.shape}"


def test_inferred_shapes_agree_with_computed_ones():
    failures = [failure for case in all_cases() for failure in shape_failures(*case)]
    assert not failures, "\n".join(failures)


def test_run_node_and_named_results():
    x = np.arange(6, dtype=np.float32).reshape(2, 3)
    node = helper.make_node("Split", ["x"], ["a", "b"], num_outputs=2)
    assert sard.backend.run_node(node, [x])["b"].tolist() == [[3, 4, 5]]
    old = helper.make_node("Squeeze", ["x"], ["y"], axes=[0])
    assert sard.backend.run_node(old, [x[:1]], opset_version=11).y.shape == (3,)
    with pytest.raises(sard.Error, match="takes 1 inputs, but got 2"):
        sard.backend.run_node(node, [x, x])
    clip = helper.make_node("Clip", ["x", "", "high"], ["y"])
    assert sard.backend.run_node(clip, [x, None, np.float32(2)]).y.max() == 2
    assert sard.backend.run_node(helper.make_node("Neg", ["x"], ["y"]), x).y.shape == x.shape
    assert not sard.backend.supports_device("CUDA")
