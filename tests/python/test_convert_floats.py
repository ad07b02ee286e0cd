"""sard.convert to float16 and back."""

import numpy as np
import pytest
from onnx.reference import ReferenceEvaluator
from oracles import assert_close, run_onnxruntime
from test_convert import BLOCK, X, operators, parse

import onnx
import sard

HALF_ROUNDING = 4e-3


def cast(feeds, dtype):
    return {k: a.astype(dtype) if a.dtype.kind == "f" else a for k, a in feeds.items()}


def stored_types(model):
    return {t.name: onnx.numpy_helper.to_array(t).dtype for t in model.to_onnx().graph.initializer}


def assert_halves(model, feeds, **options):
    """There and back again, each under ONNX Runtime."""
    half = sard.convert(model, dtype="float16", **options)
    back = sard.convert(half, dtype="float32")
    io_type = np.float32 if options.get("keep_io_types") else np.float16
    expected = run_onnxruntime(model, feeds)
    for converted, dtype in (half, io_type), (back, np.float32):
        onnx.checker.check_model(converted.to_onnx(), full_check=True)
        assert converted.opsets == sard.load(model).opsets
        for name, actual in run_onnxruntime(converted, cast(feeds, dtype)).items():
            assert actual.dtype == dtype
            assert_close(actual.astype(np.float32), expected[name], HALF_ROUNDING, name)
    assert np.float16 not in stored_types(back).values()
    return half


@pytest.mark.parametrize("keeps", [False, True])
def test_weights_keep_their_names_and_marks(keeps):
    model = sard.load(parse(BLOCK, 20))
    model.set_parameters(remove=["shift"])
    half = assert_halves(model, {"x": X}, keep_io_types=keeps)
    assert stored_types(half) == {"scale": np.float16, "shift": np.float16, "last": np.int64}
    assert [p.name for p in half.parameters] == ["scale"]
    assert operators(half).count("Cast") == 2 * keeps


@pytest.mark.parametrize("opset", [9, 21])
@pytest.mark.parametrize(
    "masking",
    [
        "m = Cast<to = 1>(mask) bias = Mul(m, lowest) scores = Add(x, bias)",
        "m = Cast<to = 9>(mask) scores = Where(m, lowest, x)",
    ],
)
def test_a_mask_stays_finite(masking, opset):
    model = parse(
        f"""g (float[2, 4] x, int64[2, 4] mask) => (float[2, 4] y) <float lowest = {{-3.4e38}}> {{
            {masking} y = Softmax(scores)
        }}""",
        opset,
    )
    half = assert_halves(model, {"x": X[:, 0], "mask": np.array([[0, 0, 1, 1], [1, 0, 0, 0]])})
    # Unlike the runtimes, ONNX's reference rounds to float16 after every node.
    all_masked = {"x": X[:, 0].astype(np.float16), "mask": np.ones((2, 4), np.int64)}
    (y,) = ReferenceEvaluator(half.to_onnx()).run(None, all_masked)
    np.testing.assert_array_equal(y, 0.25)


def test_squares_sizes_and_scales_are_worked_out_in_float32():
    model = parse(
        """g (float[1, 1, n] x) => (float[1, 1, m] y)
        <float two = {2}, float tiny = {1e-12}, float[3] wanted = {1, 1, 4101}> {
            squares = Pow(x, two) mean = ReduceMean(squares) safe = Add(mean, tiny)
            root = Sqrt(safe) normal = Div(x, root)
            shape = Shape(x) sizes = Cast<to = 1>(shape) scales = Div(wanted, sizes)
            y = Resize(normal, , scales)
        }""",
        13,
    )
    for scale in 0, 1000:
        assert_halves(model, {"x": X[:1, :1] * scale})


def test_casts_constants_and_bodies():
    model = parse(
        """g (float[2, 3, 4] x, int64 count) => (float[2, 3, 4] y, float[k, 4] rows)
        <float[4] w = {1, 2, 3, 4}> {
            same = Cast<to = 1>(x)
            half = Constant<value_float = 0.5>()
            y, rows = Loop(count, , same)<body = b (int64 i, bool go, float[2, 3, 4] h)
                => (bool on, float[2, 3, 4] next, float[4] row) {
                on = Identity(go) scaled = Mul(h, half) next = Add(scaled, w)
                step = Cast<to = 1>(i) row = Mul(w, step)
            }>
        }""",
        21,
    )
    assert_halves(model, {"x": X, "count": np.array(3)})


def test_sequences_unknown_operators_and_kept_nodes_keep_their_types():
    model = parse(
        """g (float[2, 3, 4] x) => (float[2, 3, 4] y) {
            parts = SplitToSequence(x) whole = ConcatFromSequence<axis = 0>(parts)
            h = Add(whole, x) [kept] e = Exp(h) y = Sub(e, x)
        }""",
        21,
    )
    half = assert_halves(model, {"x": X}, keep_nodes=["kept"])
    types = [half.value(name).dtype for name in ("whole", "h", "e")]
    assert types == [np.float32, np.float16, np.float32]
    model.graph.node[-1].domain = "mine"
    model.opset_import.add(domain="mine", version=1)
    half = sard.convert(model, dtype="float16", keep_io_types=True)
    assert [half.value(name).dtype for name in half.to_onnx().graph.node[-1].input] == ["f4"] * 2


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"dtype": "int8"}, "float16 or float32, not int8"),
        ({"keep_io_types": True}, "need a dtype"),
        ({"dtype": "float16", "keep_nodes": ["Conv"]}, "'Conv' matches no node"),
    ],
)
def test_bad_options(options, says):
    with pytest.raises(sard.Error, match=says):
        sard.convert(parse(BLOCK, 20), **options)
