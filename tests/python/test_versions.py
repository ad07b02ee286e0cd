"""Every version of an operator, with every type that its schema allows."""

import re

import numpy as np
import pytest
from oracles import (
    assert_close,
    assert_finite_differences,
    assert_matches_onnxruntime,
    make_model,
    one_node,
)

import onnx
import sard
from onnx import TensorProto, defs, helper, numpy_helper

SCHEMAS = [schema for schema in defs.get_all_schemas_with_history() if not schema.deprecated]
RNG = np.random.default_rng(0)
IMAGE, MATRIX, VECTOR = (RNG.uniform(1, 4, shape) for shape in [(2, 3, 4, 3), (3, 3), 3])
INDICES = np.int64([[2, 0, 1]])


ANY_VALUE = {
    "INT": 1,
    "INTS": [1],
    "FLOAT": 1.0,
    "FLOATS": [1.0],
    "STRING": "",
    "STRINGS": [""],
    "TENSOR": numpy_helper.from_array(VECTOR),
    "GRAPH": helper.make_graph([], "body", [], []),
}


def bare_model(schema):
    """One node that satisfies the schema. Its inputs are untyped, so few operators look at it."""
    inputs = [f"x{i}" for i in range(schema.min_input)]
    outputs = [f"y{i}" for i in range(max(schema.min_output, 1))]
    required = {name: ANY_VALUE[a.type.name] for name, a in schema.attributes.items() if a.required}
    node = helper.make_node(schema.name, inputs, outputs, domain=schema.domain, **required)
    ports = [list(map(helper.make_empty_tensor_value_info, names)) for names in (inputs, outputs)]
    opsets = {"": 1, schema.domain: schema.since_version}
    return helper.make_model(
        helper.make_graph([node], "test", *ports),
        opset_imports=[helper.make_opsetid(*opset) for opset in opsets.items()],
    )


def test_every_version_of_every_operator_is_known():
    refused = set()
    for schema in SCHEMAS:
        problems = " ".join(map(str, sard.diagnose(bare_model(schema))))
        assert not re.search("is required|takes at|has no (outputs|such)", problems), problems
        if re.search("sard (lacks|has) th", problems):
            refused.add(f"{schema.name}-{schema.since_version}")
    assert refused == {"ImageDecoder-20"}


def run(op_type, arrays, opset, output_count=1, **attributes):
    feeds = {f"x{i}": array for i, array in enumerate(arrays)}
    outputs = [f"y{i}" for i in range(output_count)]
    node = helper.make_node(op_type, feeds, outputs, **attributes)
    model = make_model([node], feeds, outputs=outputs, opset=opset)
    return sard.Session(model, threads=1).run(feeds)["y0"]


def each(names, *inputs, **attributes):
    return dict.fromkeys(names.split(), (inputs, attributes))


# Inputs and attributes that suit an operator's newest version. Float64 stands for the tried type.
EXAMPLES = (
    each("Abs Neg Relu Sign Sqrt Exp Log Floor Ceil Round Erf Tanh Sigmoid Reciprocal", MATRIX)
    | each("Expm1 Log1p Softplus Softsign Elu Selu Celu LeakyRelu HardSigmoid Gelu Mish", MATRIX)
    | each("Shrink Softmax LogSoftmax Hardmax ArgMax ArgMin Det EyeLike LogCumSumExp", MATRIX)
    | each("ReduceSum ReduceMean ReduceMax ReduceMin ReduceL1 ReduceSumSquare ReduceL2", MATRIX)
    | each("ReduceProd ReduceLogSum ReduceLogSumExp Unique", VECTOR)
    | each("Transpose Trilu Flatten Identity NonZero Shape Size IsNaN IsInf", MATRIX)
    | each(
        "Add Sub Mul Div Pow Min Max Sum Mean Equal Less Greater PRelu MatMul", MATRIX + 1, VECTOR
    )
    | each("Mod", MATRIX, VECTOR, fmod=1)
    | each("Gemm", MATRIX, MATRIX, VECTOR)
    | each("Einsum", MATRIX, VECTOR, equation="ij,j")
    | each("Clip", MATRIX, np.array(2.0), np.array(2.0))
    | each("Range", np.array(1.0), np.array(9.0), np.array(2.0))
    | each("CumSum CumProd", MATRIX, np.array(1))
    | each("Gather GatherElements GatherND", MATRIX[..., None].repeat(3, 2), INDICES[None] % 2)
    | each("ScatterElements", MATRIX, INDICES, VECTOR[None])
    | each("ScatterND", MATRIX, INDICES[:, :1], VECTOR[None])
    | each("ReverseSequence", MATRIX, INDICES[0])
    | each("Concat", MATRIX, MATRIX, axis=0)
    | each("Tile Expand", VECTOR[None], np.int64([2, 3]))
    | each("Pad", VECTOR, np.int64([1, 2]), mode="edge")
    | each("Slice", MATRIX, np.int64([1]), np.int64([2]))
    | each("Compress", VECTOR, INDICES[0] > 0)
    | each("Where", INDICES > 0, MATRIX, VECTOR)
    | each("Resize", VECTOR, np.float32([]), np.float32([2]))
    | each("MaxPool AveragePool", IMAGE, kernel_shape=[2, 2])
    | each("MeanVarianceNormalization GlobalAveragePool GlobalMaxPool", IMAGE)
    | each("Conv", IMAGE, IMAGE)
)
WHOLE_BYTES = "float16 bfloat16 float int8 int16 int32 int64 uint8 uint16 uint32 uint64 complex64"


def allowed_types(schema, indices):
    shared = set.intersection(
        *(set(schema.inputs[min(i, len(schema.inputs) - 1)].types) for i in indices)
    )
    allowed = {text[len("tensor(") : -1] for text in shared}
    names = [name.upper() for name in WHOLE_BYTES.split() if name in allowed]
    return [helper.tensor_dtype_to_np_dtype(getattr(TensorProto, name)) for name in names]


def run_example(op_type, opset, dtype):
    """On small whole numbers, which every type holds."""
    inputs, attributes = EXAMPLES[op_type]
    arrays = [np.array(np.floor(x), dtype) if x.dtype == np.float64 else x for x in inputs]
    return run(op_type, arrays, opset, **attributes)


@pytest.mark.parametrize("op_type", EXAMPLES)
def test_every_version_and_type_gives_what_the_newest_does_in_float64(op_type):
    """Other tests check float64 itself, and the versions whose inputs are others."""
    inputs, _ = EXAMPLES[op_type]
    tried = [i for i, x in enumerate(inputs) if x.dtype == np.float64]
    expected = run_example(op_type, defs.onnx_opset_version(), np.float64)
    versions = [
        s for s in SCHEMAS if s.name == op_type and s.min_input <= len(inputs) <= s.max_input
    ]
    for schema in versions:
        for dtype in allowed_types(schema, tried):
            actual = run_example(op_type, schema.since_version, dtype)
            assert actual.dtype == (dtype if expected.dtype == np.float64 else expected.dtype)
            rounded = expected.astype(np.int64) if dtype.kind in "iu" else expected
            wanted = rounded.astype(actual.dtype).astype(complex)
            case = f"{dtype} at opset {schema.since_version}"
            np.testing.assert_allclose(actual.astype(complex), wanted, 2**-7, 1e-6, err_msg=case)


@pytest.mark.parametrize("dtype", [np.int64, np.uint64])
def test_integers_beyond_a_double_stay_exact(dtype):
    x = dtype([[2**53 + 1, 3], [5, np.iinfo(dtype).max - 2]])
    y = dtype([[3, 2**55 + 1], [1, 7]])
    cases = [
        ("MatMul", [x, y], x @ y),
        ("Gemm", [x, y, y], x @ y + y),
        ("Einsum", [x, y], np.einsum("ij,jk", x, y)),
        ("Div", [x, y], x // y),
        ("Mod", [x, y], x % y),
        ("Max", [x, x + 1], x + 1),
        ("Less", [x, x + 1], x < x + 1),
        ("Clip", [x, x[0, 0] - 2, x[1, 1] - 1], np.clip(x, x[0, 0] - 2, x[1, 1] - 1)),
        ("Pow", [np.int64([3, -3]), dtype([39])], np.int64([3**39, -(3**39)])),
        ("CumSum", [x, np.array(0)], x.cumsum(0)),
        ("CumProd", [x, np.array(0)], x.cumprod(0)),
        ("ReduceSum", [x], x.sum(keepdims=True)),
        ("ReduceProd", [x], x.prod(keepdims=True)),
        ("ReduceMax", [x], x.max(keepdims=True)),
        ("ReduceMean", [x[:1]], dtype([[2**52 + 2]])),
        ("ReduceL1", [x[:1]], dtype([[2**53 + 4]])),
        ("ArgMin", [np.stack([x[1] + 1, x[1]])], np.int64([[1, 1]])),
    ]
    for op_type, inputs, expected in cases:
        attributes = {"equation": "ij,jk"} if op_type == "Einsum" else {}
        assert_close(run(op_type, map(np.array, inputs), 26, **attributes), expected, 0, op_type)


HINT = {"consumed_inputs": [0]}
CHANNELS = VECTOR[:, None, None]
STANDARDISED = (IMAGE - IMAGE.mean((2, 3), keepdims=True)) / np.sqrt(
    IMAGE.var((2, 3), keepdims=True) + 1e-5
)
NORMALISED = (IMAGE - CHANNELS) / np.sqrt(CHANNELS + 1e-5) * CHANNELS + CHANNELS
# Neither oracle runs these, so the answers are NumPy's reading of the specification.
OLD_NODES = [
    ("Relu", 1, [IMAGE - 2], HINT, np.maximum(IMAGE - 2, 0)),
    ("Max", 1, [IMAGE, 5 - IMAGE], HINT, np.maximum(IMAGE, 5 - IMAGE)),
    ("Sum", 1, [IMAGE] * 3, HINT, 3 * IMAGE),
    ("Add", 1, [IMAGE, VECTOR], {"broadcast": 1} | HINT, IMAGE + VECTOR),
    ("Sub", 6, [IMAGE, VECTOR], {"broadcast": 1, "axis": 1}, IMAGE - CHANNELS),
    ("Mul", 6, [IMAGE, MATRIX[:2]], {"broadcast": 1, "axis": 0}, IMAGE * MATRIX[:2, :, None, None]),
    ("Div", 6, [IMAGE, MATRIX[:1, :1]], {"broadcast": 1, "axis": 3}, IMAGE / MATRIX[0, 0]),
    ("Pow", 1, [IMAGE, VECTOR], {"broadcast": 1, "axis": -3}, IMAGE**CHANNELS),
    ("Less", 1, [IMAGE, VECTOR], {"broadcast": 1, "axis": 1}, IMAGE < CHANNELS),
    (
        "Equal",
        1,
        [INDICES.T * INDICES, INDICES[0]],
        {"broadcast": 1, "axis": 0},
        INDICES.T * INDICES == INDICES.T,
    ),
    ("Clip", 1, [IMAGE], {"min": 2.0} | HINT, IMAGE.clip(2)),
    ("Selu", 1, [-IMAGE], {}, 1.0507 * 1.6732 * np.expm1(-IMAGE)),
    ("PRelu", 6, [-IMAGE, VECTOR], {}, -IMAGE * CHANNELS),
    ("Gemm", 6, [MATRIX, MATRIX, VECTOR], {"broadcast": 1}, MATRIX @ MATRIX + VECTOR),
    ("Concat", 1, [MATRIX, MATRIX], {}, np.hstack([MATRIX, MATRIX])),
    ("Reshape", 1, [IMAGE], {"shape": [0, -1]} | HINT, IMAGE.reshape(2, -1)),
    ("Pad", 1, [MATRIX], {"paddings": [0, 2, 1, 0]}, np.pad(MATRIX, [(0, 1), (2, 0)])),
    ("Tile", 1, [MATRIX, np.array(2.0), np.array(1.0)], {}, np.tile(MATRIX, 2)),
    ("Split", 1, [MATRIX, np.array([2.0, 1])], {"output_count": 2}, MATRIX[:2]),
    ("Split", 1, [MATRIX], {"output_count": 2, "split": [1, 2], "axis": 1}, MATRIX[:, :1]),
    (
        "Upsample",
        1,
        [IMAGE],
        {"height_scale": 2.0, "width_scale": 3.0},
        IMAGE.repeat(2, 2).repeat(3, 3),
    ),
    (
        "Upsample",
        1,
        [np.array([[[[0.0, 2]]]])],
        {"height_scale": 1.0, "width_scale": 2.0, "mode": "bilinear"},
        np.array([[[[0.0, 1, 2, 2]]]]),
    ),
    ("Dropout", 1, [IMAGE], {"is_test": 1, "output_count": 2} | HINT, IMAGE),
    ("BatchNormalization", 1, [IMAGE, *[VECTOR] * 4], {"is_test": 1} | HINT, NORMALISED),
    ("InstanceNormalization", 1, [IMAGE, VECTOR, VECTOR], HINT, (STANDARDISED + 1) * CHANNELS),
]


@pytest.mark.parametrize("case", OLD_NODES, ids=lambda case: f"{case[0]}-{case[1]}")
def test_old_spellings(case):
    op_type, opset, inputs, attributes, expected = case
    assert_close(run(op_type, inputs, opset, **attributes), expected, 1e-6)


def test_an_old_dropout_drops_unless_it_is_told_to_test():
    assert set(run("Dropout", [np.ones(100)], 6, ratio=0.75)) == {0, 4}


def test_an_old_model_s_gradient_is_valid_onnx():
    feeds = {"x": IMAGE, "b": VECTOR}
    nodes = [
        helper.make_node("Mul", "xb", "z", broadcast=1, axis=1, **HINT),
        helper.make_node("Tanh", "z", "y", **HINT),
    ]
    model = make_model(nodes, feeds, opset=1, symbolic=[0])
    onnx.checker.check_model(sard.grad(model, "y", ["b"]).to_onnx(), full_check=True)
    assert_finite_differences(model, feeds)


def test_group_norm_18_has_a_weight_for_each_group():
    feeds = {
        "x": IMAGE.reshape(2, 6, 6).astype("f4"),
        "s": VECTOR.astype("f4"),
        "b": -VECTOR.astype("f4"),
    }
    assert_matches_onnxruntime(one_node("GroupNormalization", feeds, opset=18, num_groups=3), feeds)


@pytest.mark.parametrize(
    ("op_type", "inputs", "attributes", "message"),
    [
        ("Add", [IMAGE, MATRIX], {"broadcast": 1, "axis": 3}, "does not fit in its first"),
        ("Add", [IMAGE, VECTOR], {"broadcast": 1, "axis": 2}, "do not broadcast"),
        ("Reshape", [IMAGE], {}, "it needs a shape"),
        ("Upsample", [MATRIX], {"height_scale": 2.0, "width_scale": 2.0}, "must have 2 elements"),
    ],
)
def test_bad_old_nodes_are_refused(op_type, inputs, attributes, message):
    with pytest.raises(sard.Error, match=message):
        run(op_type, inputs, 1, **attributes)
