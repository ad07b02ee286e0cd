import ml_dtypes
import numpy as np
import pytest
from onnx.reference import ReferenceEvaluator
from oracles import assert_matches_onnxruntime, make_model, one_node

import sard
from onnx import TensorProto, helper

SMALL_FLOATS = [
    np.float16,
    ml_dtypes.bfloat16,
    ml_dtypes.float8_e4m3fn,
    ml_dtypes.float8_e4m3fnuz,
    ml_dtypes.float8_e5m2,
    ml_dtypes.float8_e5m2fnuz,
    ml_dtypes.float6_e2m3fn,
    ml_dtypes.float6_e3m2fn,
    ml_dtypes.float4_e2m1fn,
]
PACKED = [ml_dtypes.int4, ml_dtypes.uint4, ml_dtypes.int2, ml_dtypes.uint2]


def cast(x, dtype, **attributes):
    to = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
    model = one_node("Cast", {"x": x}, opset=28, to=to, **attributes)
    return sard.Session(model).run({"x": x})["y"]


@pytest.mark.parametrize("dtype", SMALL_FLOATS)
def test_every_code_and_every_tie(dtype):
    bits = ml_dtypes.finfo(dtype).bits
    codes = np.arange(2**bits, dtype=f"u{np.dtype(dtype).itemsize}").view(dtype)
    values = codes.astype(np.float32)
    with np.errstate(invalid="ignore"):
        np.testing.assert_array_equal(cast(codes, np.float64), values.astype(np.float64))

    # A run flushes float32's denormals.
    grid = np.unique(values[np.isfinite(values) & ((values == 0) | (abs(values) > 1e-30))])
    ties = grid[1:] / 2 + grid[:-1] / 2
    x = np.concatenate([grid, ties, np.nextafter(ties, 1), np.nextafter(ties, -1)])
    x = np.concatenate([x, np.float32([np.inf, -np.inf, 3.4e38, -1e5, 465])])
    with np.errstate(over="ignore"):
        expected = x.astype(dtype).astype(np.float32)
    np.testing.assert_array_equal(cast(x, dtype, saturate=0).astype(np.float32), expected)


@pytest.mark.parametrize(
    ("mode", "expected"), [("up", [1, 2, 2, 4]), ("down", [1, 1, 1, 2]), ("nearest", [1, 1, 2, 2])]
)
def test_rounding_to_an_exponent(mode, expected):
    x = np.float64([1, 1.49, 1.5, 2.1, np.inf, 0])
    y = cast(x, ml_dtypes.float8_e8m0fnu, round_mode=mode)
    assert y.view(np.uint8).tolist() == [*(np.log2(expected) + 127), 254, 0]
    y = cast(x, ml_dtypes.float8_e8m0fnu, round_mode=mode, saturate=0)
    assert y.view(np.uint8)[-2:].tolist() == [255, 255]


@pytest.mark.parametrize("dtype", PACKED)
def test_integers_wrap_into_less_than_a_byte(dtype):
    x = np.arange(-300, 301)
    y = cast(x, dtype)
    np.testing.assert_array_equal(y, x.astype(dtype))
    np.testing.assert_array_equal(cast(y, np.int64), y.astype(np.int64))


@pytest.mark.parametrize(
    "x",
    [
        np.float32([0.1, -2.5, 1e6, 1e-9, np.nan, np.inf, -np.inf]),
        np.int64([0, -(2**63), 2**53 + 1]),
        np.uint64([2**64 - 1]),
    ],
)
def test_to_strings_and_back(x):
    assert_matches_onnxruntime(one_node("Cast", {"x": x}, to=TensorProto.STRING), {"x": x})
    np.testing.assert_array_equal(cast(cast(x, object), x.dtype), x)


def test_parsing():
    texts = np.array(["1E8", " 100.5", "+inf", "nAn"], object)
    np.testing.assert_array_equal(cast(texts, np.float32), [1e8, 100.5, np.inf, np.nan])
    assert cast(texts[:2], np.int32).tolist() == [10**8, 100]
    with pytest.raises(sard.Error, match="'12 apples' is not a number"):
        cast(np.array(["12 apples"], object), np.float32)


def test_the_first_version_names_its_type():
    x = np.float32([1.5, -2.5])
    y = sard.Session(one_node("Cast", {"x": x}, opset=1, to="INT32")).run({"x": x})["y"]
    assert (y.dtype, y.tolist()) == (np.int32, [1, -2])


def moved(dtype):
    x = np.random.default_rng(0).integers(0, 2, (3, 5)) * np.arange(5)
    return x.astype(str).astype(object) if dtype is object else (x % 2).astype(dtype)


ANY_WIDTH = [
    ("Transpose", {}, {}),
    ("Identity", {}, {}),
    ("Reshape", {"shape": [5, 3]}, {}),
    ("Pad", {"pads": [1, 2, 0, 1]}, {"mode": "edge"}),
]
WHOLE_BYTES = [
    ("Gather", {"indices": [2, 0, 2]}, {"axis": 1}),
    ("GatherND", {"indices": [[2, 1]]}, {}),
    ("Slice", {"starts": [1, 1], "ends": [3, 4]}, {}),
    ("Expand", {"shape": [2, 1, 1]}, {}),
    ("Tile", {"repeats": [2, 2]}, {}),
    ("Compress", {"condition": [True, False, True]}, {"axis": 0}),
]


@pytest.mark.parametrize("is_constant", [False, True])
@pytest.mark.parametrize(
    ("dtype", "cases"),
    [(dtype, ANY_WIDTH) for dtype in [*PACKED, ml_dtypes.float4_e2m1fn, ml_dtypes.float8_e5m2]]
    + [(dtype, ANY_WIDTH + WHOLE_BYTES) for dtype in [object, np.complex64, np.complex128]],
)
def test_data_of_any_type_moves(dtype, cases, is_constant):
    x = {"x": moved(dtype)}
    feeds, stored = ({}, x) if is_constant else (x, {})
    for name, constants, attributes in cases:
        model = one_node(name, feeds, stored | constants, opset=25, **attributes)
        (expected,) = ReferenceEvaluator(model).run(None, feeds)
        assert sard.Session(model).run(feeds)["y"].tolist() == expected.tolist(), name


def test_strings_are_joined_chosen_scattered_and_compared():
    feeds = {"x": moved(object)}
    nodes = [
        helper.make_node("Equal", ["x", "zero"], ["is_zero"]),
        helper.make_node("Where", ["is_zero", "word", "x"], ["chosen"]),
        helper.make_node("Concat", ["chosen", "x"], ["joined"], axis=1),
        helper.make_node("ScatterND", ["joined", "at", "word"], ["y"]),
    ]
    texts = {"zero": np.array("0", object), "word": np.array(["none"], object), "at": [[1, 7]]}
    assert_matches_onnxruntime(make_model(nodes, feeds, texts), feeds)


def test_a_packed_constant_of_a_shape():
    value = helper.make_tensor("value", TensorProto.INT4, [1], [-3])
    feeds = {"shape": np.array([3, 3])}
    y = sard.Session(one_node("ConstantOfShape", feeds, value=value)).run(feeds)["y"]
    assert y.tolist() == [[-3] * 3] * 3
