"""Quantized operators against ONNX Runtime, and their gradients against NumPy formulas."""

import ml_dtypes
import numpy as np
import pytest
from onnx.helper import make_node
from onnx.reference import ReferenceEvaluator
from oracles import assert_close, assert_matches_onnxruntime, make_model, one_node, run_onnxruntime

import sard
from onnx import helper

SCALE, BYTE_ZERO = np.float32(0.05), np.uint8(120)
# The shape of the scale for data of [3, 7, 50], and the attributes that go with it.
GRANULARITIES = [
    ((), {}),
    ((7,), {}),
    ((50,), {"axis": -1}),
    ((3, 2, 50), {"axis": 1, "block_size": 4}),
    ((3, 7, 4), {"axis": 2, "block_size": 16}),
]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def levels(rng, shape, dtype=np.uint8):
    limits = ml_dtypes.iinfo(dtype)
    return np.asarray(rng.integers(limits.min, limits.max + 1, shape)).astype(dtype)


def scales(rng, shape):
    return np.asarray(rng.uniform(0.01, 0.03, shape), np.float32)


def floats(rng, shape):
    return rng.standard_normal(shape, np.float32)


def microsoft(name, feeds, constants, **attributes):
    """A constant that is None stands for an omitted input."""
    inputs = [*feeds, *("" if value is None else key for key, value in constants.items())]
    node = make_node(name, inputs, ["y"], domain="com.microsoft", **attributes)
    model = make_model([node], feeds, {k: v for k, v in constants.items() if v is not None})
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    return model


def assert_same_levels(model, feeds):
    """Float rounding may tip a few results over to the next level."""
    actual, expected = sard.Session(model).run(feeds)["y"], run_onnxruntime(model, feeds)["y"]
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    difference = abs(actual.astype(int) - expected)
    assert difference.max() <= 1
    assert difference.mean() < 0.02
    assert len(np.unique(expected)) > 3


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, ml_dtypes.int4, ml_dtypes.uint2])
@pytest.mark.parametrize(("shape", "attributes"), GRANULARITIES)
def test_quantize_and_dequantize(rng, shape, attributes, dtype):
    feeds = {"x": floats(rng, (3, 7, 50)) / 8}
    constants = {"scale": scales(rng, shape), "zero": levels(rng, shape, dtype)}
    nodes = [
        make_node("QuantizeLinear", ["x", *constants], ["q"], **attributes),
        make_node("DequantizeLinear", ["q", *constants], ["y"], **attributes),
    ]
    model = make_model(nodes, feeds, constants, ["q", "y"], opset=25, symbolic=[0])
    expected = ReferenceEvaluator(model).run(None, feeds)
    for actual, wanted in zip(sard.Session(model).run(feeds).values(), expected, strict=True):
        np.testing.assert_array_equal(actual, wanted, strict=True)


@pytest.mark.parametrize("x", [np.zeros(3), np.linspace(-3, 1, 1001), np.arange(1, 12)])
def test_dynamic_quantize(x):
    feeds = {"x": x.astype(np.float32)}
    node = make_node("DynamicQuantizeLinear", ["x"], ["y", "scale", "zero"])
    assert_matches_onnxruntime(make_model([node], feeds, outputs=node.output), feeds, 0)


@pytest.mark.parametrize("types", [(np.uint8, np.int8), (np.int8, np.int8), (np.uint8, np.uint8)])
@pytest.mark.parametrize(
    "shapes",
    [
        ((2, 5, 301), (301, 37), (), (37,)),
        ((2, 1, 3, 9), (4, 9, 5), (2, 1, 3, 1), (4, 1, 5)),
        ((9,), (2, 9, 5), (), ()),
        ((3, 9), (9,), (3,), ()),
        ((3, 0), (0, 2), (), ()),
    ],
)
def test_integer_matmul_is_exact(rng, shapes, types):
    feeds = {k: levels(rng, s, t) for k, s, t in zip("abcd", shapes, types * 2, strict=True)}
    a, b, a_zero, b_zero = (array.astype(np.int32) for array in feeds.values())
    expected = (a - (a_zero[:, None] if a_zero.ndim == 1 else a_zero)) @ (b - b_zero)
    assert_close(sard.Session(one_node("MatMulInteger", feeds)).run(feeds)["y"], expected)


CONVOLUTIONS = [
    ((2, 4, 9, 8), (6, 2, 3, 2), {"group": 2, "pads": [1, 0, 2, 1], "strides": [1, 2]}),
    ((1, 5, 70), (5, 1, 3), {"group": 5, "dilations": [2]}),
    ((1, 3, 6, 6), (7, 3, 3, 3), {"auto_pad": "SAME_UPPER"}),
]


@pytest.mark.parametrize(("x", "w", "attributes"), CONVOLUTIONS)
def test_convolutions(rng, x, w, attributes):
    feeds, weight = {"x": levels(rng, x)}, levels(rng, w)
    constants = {"w": weight, "x_zero": BYTE_ZERO, "w_zero": np.uint8(131)}
    assert_matches_onnxruntime(one_node("ConvInteger", feeds, constants, **attributes), feeds)
    constants = {"xs": SCALE, "xz": BYTE_ZERO, "w": weight, "ws": scales(rng, w[0])}
    constants |= {"wz": np.full(w[0], 131, np.uint8), "ys": np.float32(0.4), "yz": BYTE_ZERO}
    constants["bias"] = rng.integers(-9999, 9999, w[0], np.int32)
    assert_same_levels(one_node("QLinearConv", feeds, constants, **attributes), feeds)


def test_static_products(rng):
    feeds = {"a": levels(rng, (9, 20))}
    factors = {"as": SCALE, "az": BYTE_ZERO, "b": levels(rng, (20, 20)), "bs": scales(rng, 20)}
    factors["bz"] = levels(rng, 20)
    result = {"ys": np.float32(0.9), "yz": BYTE_ZERO}
    assert_same_levels(one_node("QLinearMatMul", feeds, factors | result), feeds)
    factors["c"] = rng.integers(-9999, 9999, 20, np.int32)
    assert_same_levels(microsoft("QGemm", feeds, factors | result, transB=1, alpha=0.5), feeds)
    assert_matches_onnxruntime(microsoft("QGemm", feeds, factors), feeds)


@pytest.mark.parametrize("dtype", [np.uint8, np.int8])
@pytest.mark.parametrize(
    ("name", "scale", "attributes"),
    [
        ("Add", 0.07, {}),
        ("Mul", 0.3, {}),
        ("Sigmoid", 1 / 256, {}),
        ("LeakyRelu", 0.047, {"alpha": 0.3}),
        ("Softmax", 1 / 256, {"axis": 1, "opset": 13}),
        ("Softmax", 1 / 256, {"axis": 2, "opset": 11}),
        ("GlobalAveragePool", 0.047, {"channels_last": 1}),
        ("AveragePool", 0.047, {"kernel_shape": [3, 2], "pads": [1, 0, 1, 0]}),
        ("AveragePool", 0.047, {"kernel_shape": [3, 2], "channels_last": 1}),
    ],
)
def test_qlinear(rng, name, scale, attributes, dtype):
    feeds = {"x": levels(rng, (2, 6, 5, 4), dtype)}
    constants = {"xs": SCALE, "xz": dtype(3)}
    if name in {"Add", "Mul"}:
        constants |= {"b": levels(rng, (5, 1), dtype), "bs": np.float32(0.0213), "bz": dtype(9)}
    constants |= {"ys": np.float32(scale), "yz": dtype(np.iinfo(dtype).min)}
    assert_same_levels(microsoft(f"QLinear{name}", feeds, constants, **attributes), feeds)


def test_qlinear_concat_and_microsofts_quantizers(rng):
    constants = {"ys": SCALE, "yz": BYTE_ZERO}
    for name in "ab":
        constants |= {name: levels(rng, (3, 9)), f"{name}s": scales(rng, ()), f"{name}z": BYTE_ZERO}
    assert_same_levels(microsoft("QLinearConcat", {}, constants, axis=1), {})
    constants = {"scale": scales(rng, 4), "zero": levels(rng, 4)}
    for name, x in [("Quantize", floats(rng, (4, 5))), ("Dequantize", levels(rng, (4, 5)))]:
        assert_matches_onnxruntime(
            microsoft(f"{name}Linear", {"x": x}, constants, axis=0), {"x": x}
        )


def assert_gradient(model, feeds, expected):
    """`expected` maps the seed to each input's gradient. Both runtimes must give it."""
    y = sard.Session(model).run(feeds)["y"]
    seed = floats(np.random.default_rng(1), y.shape)
    wanted = expected(seed)
    exported, seeded = sard.grad(model, "y", list(wanted)), {**feeds, "Gradient___y": seed}
    for results in (sard.Session(exported).run(seeded), run_onnxruntime(exported, seeded)):
        for name, gradient in wanted.items():
            assert_close(results[f"Gradient___{name}"], np.asarray(gradient, np.float32), 1e-4)


@pytest.mark.parametrize(
    ("bits", "zeros", "has_groups"),
    [
        (4, None, False),
        (2, "packed", False),
        (8, "packed", False),
        (4, "float", False),
        (4, None, True),  # with g_idx, ONNX Runtime ignores packed zero points
        (4, "packed", False),
    ],
)
def test_matmul_n_bits(rng, bits, zeros, has_groups):
    depth, columns, blocks = 48 if has_groups else 40, 6, 3
    feeds = {"x": floats(rng, (2, 3, depth))}
    constants = {"w": levels(rng, (columns, blocks, 2 * bits)), "s": scales(rng, (columns, blocks))}
    constants["z"] = {
        "packed": levels(rng, (columns, -(-blocks * bits // 8))),
        "float": floats(rng, (columns, blocks)) + 8,
    }.get(zeros)
    constants["g"] = rng.integers(0, blocks, depth, np.int32) if has_groups else None
    constants["bias"] = floats(rng, columns)
    attributes = {"K": depth, "N": columns, "bits": bits, "block_size": 16}
    model = microsoft("MatMulNBits", feeds, constants, **attributes)
    assert_matches_onnxruntime(model, feeds)

    identity = {"x": np.eye(depth, dtype=np.float32)}
    unbiased = microsoft("MatMulNBits", identity, constants | {"bias": None}, **attributes)
    weight = run_onnxruntime(unbiased, identity)["y"]
    block = constants["g"] if has_groups else np.arange(depth) // 16

    def gradients(seed):
        terms = np.einsum("abk,abn,kn->nk", feeds["x"], seed, weight)
        by_scale = terms @ np.eye(blocks)[block] / constants["s"]
        return {"x": seed @ weight.T, "s": by_scale, "bias": seed.sum((0, 1))}

    assert_gradient(model, feeds, gradients)


@pytest.mark.parametrize("quant_type", [0, 1])
@pytest.mark.parametrize(("depth", "columns"), [(32, 4), (21, 5)])
def test_matmul_bnb4(rng, quant_type, depth, columns):
    count = depth * columns
    constants = {"w": levels(rng, -(-count // 2)), "s": scales(rng, -(-count // 16))}
    attributes = {"K": depth, "N": columns, "block_size": 16, "quant_type": quant_type}
    feeds = {"x": np.eye(depth, dtype=np.float32)}
    model = microsoft("MatMulBnb4", feeds, constants, **attributes)
    assert_matches_onnxruntime(model, feeds, 1e-6)
    weight = run_onnxruntime(model, feeds)["y"]

    def gradients(seed):
        by_weight = (seed * weight).T.ravel()
        by_scale = np.add.reduceat(by_weight, range(0, count, 16)) / constants["s"]
        return {"x": seed @ weight.T, "s": by_scale}

    assert_gradient(model, feeds, gradients)

    with pytest.raises(sard.Error, match=r"'absmax' must have \d+ elements"):
        short = microsoft("MatMulBnb4", feeds, constants | {"s": constants["s"][1:]}, **attributes)
        sard.Session(short).run(feeds)

    feeds = {"x": floats(rng, (2, 3, columns))}
    untransposed = microsoft("MatMulBnb4", feeds, constants, transB=0, **attributes)
    assert_close(sard.Session(untransposed).run(feeds)["y"], feeds["x"] @ weight.T)


@pytest.mark.parametrize("has_zeros", [False, True])
@pytest.mark.parametrize(
    ("dtype", "bits", "axis"),
    [(ml_dtypes.int4, 4, 0), (ml_dtypes.uint4, 4, 1), (np.uint8, 4, 0), (np.uint8, 8, 0)],
)
def test_gather_block_quantized(rng, dtype, bits, axis, has_zeros):
    per_element = 8 // bits if dtype is np.uint8 else 1
    constants = {"table": levels(rng, (5, 64 // per_element), dtype), "at": [[4, 0], [-1, 2]]}
    constants["s"] = scales(rng, (5, 4))
    constants["z"] = levels(rng, (5, 4 // per_element), dtype) if has_zeros else None
    attributes = {"bits": bits, "block_size": 16, "gather_axis": axis}
    assert_matches_onnxruntime(microsoft("GatherBlockQuantized", {}, constants, **attributes), {})


@pytest.mark.parametrize(("shape", "attributes"), GRANULARITIES)
def test_straight_through(rng, shape, attributes):
    x, scale = floats(rng, (3, 7, 50)) * 2, scales(rng, shape)
    feeds, zero = {"x": x, "scale": scale}, levels(rng, shape)
    axis, block = attributes.get("axis", 1) % 3, attributes.get("block_size")
    owner = np.arange(scale.size).reshape(shape)
    if block:
        owner = owner.take(np.arange(x.shape[axis]) // block, axis)
    elif shape:
        owner = owner.reshape(-1, *[1] * (2 - axis))
    owner = np.broadcast_to(owner, x.shape)
    ratio, offset = x / scale.ravel()[owner], zero.ravel()[owner]
    q = np.clip(np.rint(ratio) + offset, 0, 255)
    passes = q == np.rint(ratio) + offset
    assert 0 < passes.mean() < 1

    def by_scale(terms):
        return np.bincount(owner.ravel(), terms.ravel()).reshape(shape)

    quantize = make_node("QuantizeLinear", ["x", "scale", "zero"], ["q"], **attributes)
    dequantize = make_node("DequantizeLinear", ["q", "scale", "zero"], ["y"], **attributes)
    assert_gradient(
        make_model([quantize, dequantize], feeds, {"zero": zero}),
        feeds,
        lambda seed: {"x": seed * passes, "scale": by_scale(seed * (q - offset - ratio * passes))},
    )
    feeds = {"q": q.astype(np.uint8), "scale": scale}
    model = make_model([dequantize], feeds, {"zero": zero})
    assert_gradient(model, feeds, lambda seed: {"scale": by_scale(seed * (q - offset))})


def dynamic_product(name, **attributes):
    return [
        make_node("DynamicQuantizeLinear", ["x"], ["q", "xs", "xz"]),
        make_node(name, ["q", "w", "xz", "wz"], ["sums"], **attributes),
        make_node("Cast", ["sums"], ["reals"], to=1),
        make_node("Mul", ["xs", "ws"], ["scales"]),
        make_node("Mul", ["reals", "scales"], ["y"]),
    ]


@pytest.mark.parametrize("form", ["nodes", "DynamicQuantizeMatMul", "MatMulIntegerToFloat"])
def test_dynamic_matmul(rng, form):
    feeds = {"x": floats(rng, (2, 3, 10))}
    constants = {"w": levels(rng, (10, 4)), "ws": scales(rng, 4), "wz": levels(rng, 4)}
    nodes = dynamic_product("MatMulInteger")
    if form == "DynamicQuantizeMatMul":
        nodes = [make_node(form, ["x", *constants], ["y"], domain="com.microsoft")]
    elif form == "MatMulIntegerToFloat":
        inputs = ["q", "w", "xs", "ws", "xz", "wz"]
        nodes[1:] = [make_node(form, inputs, ["y"], domain="com.microsoft")]
    model = make_model(nodes, feeds, constants, symbolic=[0])
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    assert_matches_onnxruntime(model, feeds)
    y = run_onnxruntime(model, feeds)["y"]
    weight = (constants["w"].astype(int) - constants["wz"]) * constants["ws"]
    assert_gradient(
        model,
        feeds,
        lambda seed: {"x": seed @ weight.T, "ws": (seed * y).sum((0, 1)) / constants["ws"]},
    )


def test_both_factors_quantized_dynamically(rng):
    feeds = {"x": floats(rng, (3, 10)), "v": floats(rng, (10, 4))}
    nodes = [
        make_node("DynamicQuantizeLinear", ["v"], ["w", "ws", "wz"]),
        *dynamic_product("MatMulInteger"),
    ]
    parts = run_onnxruntime(
        make_model(nodes, feeds, outputs=["q", "xs", "xz", "w", "ws", "wz"]), feeds
    )
    x = (parts["q"].astype(int) - parts["xz"]) * parts["xs"]
    v = (parts["w"].astype(int) - parts["wz"]) * parts["ws"]
    assert_gradient(
        make_model(nodes, feeds), feeds, lambda seed: {"x": seed @ v.T, "v": x.T @ seed}
    )


def test_dynamic_convolution(rng):
    feeds = {"x": floats(rng, (2, 3, 5, 5))}
    constants = {"w": levels(rng, (4, 3, 3, 3)), "ws": SCALE, "wz": BYTE_ZERO}
    model = make_model(dynamic_product("ConvInteger", pads=[1] * 4), feeds, constants)
    assert_matches_onnxruntime(model, feeds)
    weight = {"w": (constants["w"].astype(np.float32) - BYTE_ZERO) * SCALE}

    def transposed(seed):
        spread = one_node("ConvTranspose", {"dy": seed}, weight, pads=[1] * 4)
        return {"x": run_onnxruntime(spread, {"dy": seed})["y"]}

    assert_gradient(model, feeds, transposed)


@pytest.mark.parametrize(
    "first",
    [
        make_node("QuantizeLinear", ["x", "scale"], ["q"], name="culprit"),
        make_node("Cast", ["x"], ["q"], to=17, name="culprit"),
    ],
)
def test_another_quantized_path_is_an_error_not_a_zero(first):
    nodes = [
        first,
        make_node("Transpose", ["q"], ["moved"]),
        make_node("DequantizeLinear", ["moved", "scale"], ["back"]),
        make_node("Add", ["back", "x"], ["y"]),
    ]
    model = make_model(nodes, {"x": np.ones((2, 2), np.float32)}, {"scale": SCALE})
    with pytest.raises(sard.Error, match=r"'culprit'.*no gradient through"):
        sard.grad(model, "y", ["x"])


@pytest.mark.parametrize(
    ("shape", "attributes", "message"),
    [
        ((3,), {}, "one for each of the 5 positions on axis 1"),
        ((2, 2), {"block_size": 2}, r"need a scale of the shape \[2, 3\]"),
        ((5,), {"axis": 2}, "axis"),
        ((), {"output_dtype": 1}, "output_dtype cannot be 1"),
    ],
)
def test_errors(rng, shape, attributes, message):
    feeds = {"x": floats(rng, (2, 5)), "scale": scales(rng, shape)}
    with pytest.raises(sard.Error, match=message):
        sard.Session(one_node("QuantizeLinear", feeds, **attributes)).run(feeds)
