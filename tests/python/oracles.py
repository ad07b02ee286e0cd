"""Small models, and the checks that hold sard against ONNX Runtime and finite differences."""

import numpy as np
import onnxruntime

import onnx
import sard
from onnx import helper, numpy_helper

onnxruntime.set_default_logger_severity(4)
STEP = 1e-6


def declare(name, array, symbolic=()):
    """`symbolic` lists the axes whose sizes the model leaves open."""
    shape = [f"{name}_{i}" if i in symbolic else size for i, size in enumerate(array.shape)]
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(array.dtype), shape)


def make_model(nodes, inputs, constants=None, outputs=("y",), *, opset=21, symbolic=()):  # noqa: PLR0913
    graph = helper.make_graph(
        nodes,
        "test",
        [declare(name, array, symbolic) for name, array in inputs.items()],
        [helper.make_empty_tensor_value_info(name) for name in outputs],
        [numpy_helper.from_array(np.asarray(a), name) for name, a in (constants or {}).items()],
    )
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=10)


def one_node(op_type, inputs, constants=None, *, opset=21, symbolic=(), **attributes):
    """A node that takes the inputs and then the constants, and computes "y"."""
    node = helper.make_node(op_type, [*inputs, *(constants or {})], ["y"], **attributes)
    return make_model([node], inputs, constants, opset=opset, symbolic=symbolic)


def run_onnxruntime(model, feeds):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    data = model.to_bytes() if isinstance(model, sard.Model) else model.SerializeToString()
    session = onnxruntime.InferenceSession(data, options)
    return dict(zip((o.name for o in session.get_outputs()), session.run(None, feeds), strict=True))


def assert_close(actual, expected, tolerance=1e-5, name=""):
    """Floats agree within `tolerance` of the expected array's scale; anything else exactly."""
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape), name
    if expected.dtype.kind != "f":
        np.testing.assert_array_equal(actual, expected, err_msg=name)
        return
    scale = np.abs(expected[np.isfinite(expected)]).max(initial=1e-3)
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance * scale, err_msg=name)


def assert_matches_onnxruntime(model, feeds, tolerance=1e-5):
    actual, expected = sard.Session(model).run(feeds), run_onnxruntime(model, feeds)
    assert list(actual) == list(expected)
    for name, array in expected.items():
        assert_close(actual[name], array, tolerance, name)


def finite_differences(session, feeds, name, of, seed):
    gradient = np.zeros_like(feeds[name])
    for index in np.ndindex(gradient.shape):
        for sign in (1, -1):
            moved = feeds[name].copy()
            moved[index] += sign * STEP
            result = session.run({**feeds, name: moved}, [of])[of]
            gradient[index] += sign * np.sum(result * seed) / (2 * STEP)
    return gradient


def assert_finite_differences(model, feeds, of="y"):
    """Only sard's float64 gradients, for models that ONNX Runtime cannot run."""
    wrt = [name for name, array in feeds.items() if array.dtype == np.float64]
    session = sard.Session(model, threads=1)
    seed = np.random.default_rng(0).standard_normal(session.run(feeds, [of])[of].shape)
    found = sard.Session(sard.grad(model, of, wrt)).run({**feeds, f"Gradient___{of}": seed})
    for name in wrt:
        expected = finite_differences(session, feeds, name, of, seed)
        assert_close(found[f"Gradient___{name}"], expected, 1e-5, name)


def _as_float32(arrays):
    return {k: a.astype(np.float32) if a.dtype == np.float64 else a for k, a in arrays.items()}


def assert_gradients(build, feeds, of="y"):
    """Check `build(feeds)`'s gradients for its float64 inputs against finite differences.

    In float64 the gradient model runs in sard. In float32 it must pass ONNX's checker and run in
    ONNX Runtime, and a trainer's own fused backward pass must agree too.
    """
    wrt = [name for name, array in feeds.items() if array.dtype == np.float64]
    model = build(feeds)
    session = sard.Session(model, threads=1)
    output = session.run(feeds, [of])[of]
    seed = np.random.default_rng(0).standard_normal(output.shape) if output.ndim else np.array(1.0)
    seeded = {**feeds, f"Gradient___{of}": seed} if output.ndim else feeds

    narrow = build(_as_float32(feeds))
    exported = sard.grad(narrow, of, wrt)
    onnx.checker.check_model(exported.to_onnx(), full_check=True)
    in_sard = sard.Session(sard.grad(model, of, wrt)).run(seeded)
    in_onnxruntime = run_onnxruntime(exported, _as_float32(seeded))
    in_trainer = _trainer_gradients(narrow, _as_float32(feeds), wrt, of, seed.astype(np.float32))
    for name in wrt:
        expected = finite_differences(session, feeds, name, of, seed)
        assert_close(in_sard[f"Gradient___{name}"], expected, 1e-5, name)
        assert_close(in_onnxruntime[f"Gradient___{name}"], expected.astype(np.float32), 1e-3, name)
        assert_close(in_trainer[name], expected.astype(np.float32), 1e-3, name)


def _trainer_gradients(model, feeds, wrt, of, seed):
    b = sard.Builder.from_model(model)
    weighted = b.value(of) * b.parameter("seed", seed)
    loss = b.output(b.op("ReduceSum", [weighted], keepdims=0))
    return sard.Trainer(b.model(), loss.name).gradients(feeds, wrt)
