import numpy as np
import pytest
from onnx.reference import ReferenceEvaluator
from onnx.reference.ops.op_dequantize_packed import GGUF_BLOCK_SIZES, GGUF_FORMATS
from oracles import one_node

import sard
from onnx import TensorProto

WITH_CODEBOOKS = ("gguf:iq1", "gguf:iq2", "gguf:iq3")


def run_like_reference(name, feeds, **attributes):
    model = one_node(name, feeds, opset=29, **attributes)
    with np.errstate(all="ignore"):
        (expected,) = ReferenceEvaluator(model).run(None, feeds)
    y = sard.Session(model).run(feeds)["y"]
    np.testing.assert_array_equal(y, expected, strict=True)
    return y


@pytest.mark.parametrize("dtype", [np.int8, np.uint16, np.int64, np.uint64])
def test_logic_and_shifts(dtype):
    rng = np.random.default_rng(0)
    x = rng.integers(-(2**62), 2**62, (5, 1)).astype(dtype) * dtype(2)
    feeds = {"x": x, "places": np.arange(-2, 70).astype(dtype)}
    for name in ["BitwiseAnd", "BitwiseOr", "BitwiseXor"]:
        run_like_reference(name, feeds)
    for direction in ["LEFT", "RIGHT"]:
        run_like_reference("BitShift", feeds, direction=direction)
    run_like_reference("BitwiseNot", {"x": x})


@pytest.mark.parametrize("word", [TensorProto.UINT8, TensorProto.UINT32])
@pytest.mark.parametrize(
    "packing",
    [{"bits": 3}, {"bits": 8}, {"radix": 3, "group_size": 5}, {"radix": 7, "group_size": 22}],
)
def test_packing_round_trip(packing, word):
    radix = packing.get("radix") or 2 ** packing["bits"]
    x = np.random.default_rng(0).integers(0, radix, (2, 47, 3), np.uint8)
    words = run_like_reference("Pack", {"x": x}, axis=1, output_type=word, **packing)
    codes = run_like_reference("Unpack", {"x": words, "count": np.array(47)}, axis=1, **packing)
    np.testing.assert_array_equal(codes, x)


@pytest.mark.parametrize("name", GGUF_FORMATS)
def test_gguf_formats(name):
    elements, size = GGUF_BLOCK_SIZES[GGUF_FORMATS[name]]
    feeds = {"x": np.random.default_rng(0).integers(0, 256, 6 * size, np.uint8)}
    if name.startswith(WITH_CODEBOOKS):
        with pytest.raises(sard.Error, match=f"lacks the codebook of '{name}'"):
            run_like_reference("DequantizePacked", feeds, format=name, shape=[3, 2 * elements])
    else:
        run_like_reference("DequantizePacked", feeds, format=name, shape=[3, 2 * elements])


@pytest.mark.parametrize(
    ("name", "constants", "attributes", "message"),
    [
        ("Pack", {}, {"bits": 2}, "the code 9 is not below 4"),
        ("Pack", {}, {"radix": 3, "group_size": 2**40}, "fit an int64"),
        ("Unpack", {"count": 99}, {"bits": 2}, "99 codes are not packed in 3 words"),
        ("Unpack", {"count": 2**62}, {"bits": 8}, "codes are not packed in 3 words"),
        ("BitCast", {}, {"to": TensorProto.FLOAT}, "not a data type of 8 bits"),
        ("DequantizePacked", {}, {"format": "gguf:q4_0", "shape": [32]}, "vector of 18 bytes"),
    ],
)
def test_errors(name, constants, attributes, message):
    feeds = {"x": np.uint8([1, 9, 2])}
    with pytest.raises(sard.Error, match=message):
        sard.Session(one_node(name, feeds, constants, opset=29, **attributes)).run(feeds)
