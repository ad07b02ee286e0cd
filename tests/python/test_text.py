"""print(model), held against ONNX's parser."""

import numpy as np
import pytest
from onnx_cases import all_models
from oracles import make_model, one_node
from test_data_types import every_type, holding, sample, sparse_layer

import onnx
import sard
from onnx import TensorProto, helper, numpy_helper, parser

X = {"x": np.ones(2, np.float32)}
# The syntax has no place for these, but for those of a model or function.
UNSPELLED = {"doc_string", "metadata_props", "denotation"}


def essence(message):
    """A message as plain data, without what two spellings of one model may differ in."""
    if isinstance(message, TensorProto):
        array = numpy_helper.to_array(message)
        data = array.tolist() if array.dtype == object else array.tobytes()
        return message.name, message.data_type, array.shape, data
    keeps_all = isinstance(message, onnx.ModelProto)
    fields = {}
    for field, value in message.ListFields():
        if value in ("", 0, b"") or (field.name in UNSPELLED and not keeps_all):
            continue
        items = value if field.is_repeated else [value]
        fields[field.name] = [essence(x) if field.message_type else repr(x) for x in items]
    if isinstance(message, onnx.AttributeProto):
        for graph in fields.get("g", []):
            graph.pop("name", None)
    if fields.get("type") == [{}]:
        del fields["type"]
    return fields


def parses_back(proto):
    return essence(parser.parse_model(sard.load(proto).to_text(None))) == essence(proto)


def test_a_small_model_reads_well():
    model = one_node(
        "Gemm",
        {"x": np.ones((1, 2), "f")},
        {"fc/w": np.float32([[0.1], [-2]])},
        name="fc",
        alpha=2.0,
        symbolic=[0],
    )
    assert str(sard.load(model)).splitlines() == [
        "<",
        "   ir_version: 10,",
        '   opset_import: ["": 21]',
        ">",
        "test (float[x_0, 2] x) => (y) <",
        '   float[2, 1] "fc/w" = {0.1, -2.0}',
        "> {",
        '   [fc] y = Gemm (x, "fc/w") <alpha = 2.0>',
        "}",
    ]


def test_every_model_of_onnx_s_tests_parses_back():
    assert [name for name, proto in all_models() if not parses_back(proto)] == []


@every_type
def test_every_data_type_parses_back(code):
    assert parses_back(holding(dense=[numpy_helper.from_array(sample(code), "w")]))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_floats_keep_every_bit(dtype):
    limits = np.finfo(dtype)
    edges = [np.inf, -np.inf, np.nan, -0.0, limits.max, limits.smallest_subnormal, 1e10]
    numbers = np.concatenate([edges, np.random.default_rng(0).standard_normal(200)]).astype(dtype)
    assert parses_back(holding(dense=[numpy_helper.from_array(numbers, "w")]))


@pytest.mark.parametrize(
    "name", ["a/b.0", "1st", "float", "seq", "nan_count", 'a") }\n# b\\', "größe", "%s%n", ".a..b."]
)
def test_any_name_stays_a_name(name):
    node = helper.make_node(name, ["", name], ["y", ""], name, domain=name, **{name: [name]})
    node.overload = name
    model = make_model([node], {name: X["x"]}, {name + "w": X["x"]}, symbolic=[0])
    model.graph.name = model.doc_string = name
    model.metadata_props.add(key=name, value=name)
    assert parses_back(model)


def test_functions_and_every_kind_of_type():
    model = parser.parse_model("""
        <ir_version: 10, opset_import: ["": 21, "my.own": 1], producer_name: "me", model_version: 3>
        main (seq(float[n, ?]) a, map(int64, optional(bool)) b, sparse_tensor(int8[]) c,
              opaque(some.where, thing) d) => (y) {
            y = my.own.F:fast (a) <kind = seq(float[2]), none: ints = [], scale = 1e-30>
        }
        <domain: "my.own", overload: "fast", opset_import: ["": 21]>
        F <kind, scale = 2.0> (x) => (z) <float[3] z> {
            z = If (x) <then_branch = yes () => (t) <float k = {1}> {
                t = Elu (x) <alpha: float = @scale>
            }>
        }""")
    assert parses_back(model)


def test_large_tensors_are_elided_and_the_text_still_parses():
    big = np.ones((30, 40), np.float32)
    nodes = [helper.make_node("Constant", [], ["y"], value=numpy_helper.from_array(big))]
    model = sard.load(make_model(nodes, {}, {"w": big, "small": big[0]}))
    assert str(model).count('["elided": "1200 elements"]') == 2
    graph = parser.parse_model(str(model)).graph
    assert [(t.dims, len(t.float_data)) for t in graph.initializer] == [([30, 40], 0), ([40], 40)]
    assert "elided" not in model.to_text(1200)
    with pytest.raises(sard.Error, match="most_elements must be a count"):
        model.to_text(-1)


def test_a_sparse_initializer_is_printed_dense():
    assert "float[2, 3] w = {0.0, 5.0, 0.0, 0.0, 0.0, 7.0}" in str(sard.load(sparse_layer()[0]))
