"""sard.convert between opsets: what stays, what changes, and how it refuses."""

import numpy as np
import program
import pytest
from oracles import assert_close, run_onnxruntime

import onnx
import sard

NEWEST = onnx.defs.onnx_opset_version()
X = np.random.default_rng(0).standard_normal((2, 3, 4)).astype(np.float32)
BLOCK = """block (float[n, 3, 4] x) => (float[n, 3, 4] y)
    <float[4] scale = {1, 2, 3, 4}, float[4] shift = {4, 3, 2, 1}, int64[1] last = {-1}> {
    normal = LayerNormalization(x, scale, shift)
    active = Gelu(normal)
    shares = Softmax<axis = 1>(active)
    mean = ReduceMean(active, last)
    y = Add(shares, mean)
}"""


def parse(text, opset, imports=""):
    return onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["": {opset}{imports}]>{text}')


def operators(model):
    return [node.op_type for node in model.to_onnx().graph.node]


def assert_converts(model, opset, feeds, **options):
    converted = sard.convert(model, opset, **options)
    onnx.checker.check_model(converted.to_onnx(), full_check=True)
    assert converted.opsets[""] == opset
    actual = run_onnxruntime(converted, feeds)
    for name, expected in run_onnxruntime(model, feeds).items():
        assert_close(actual[name], expected, 1e-5, name)
    return converted


@pytest.mark.parametrize("opset", [9, 11, 13, 17, 21, 28])
def test_a_block_keeps_its_outputs_and_parameters(opset):
    model = parse(BLOCK, 20)
    converted = assert_converts(model, opset, {"x": X})
    assert [p.name for p in converted.parameters] == ["scale", "shift"]
    assert converted.to_onnx().ir_version == onnx.helper.find_min_ir_version_for(
        [onnx.helper.make_opsetid("", opset)]
    )
    assert_converts(converted.to_onnx(), 20, {"x": X})


def test_the_default_is_the_newest_that_onnxruntime_loads_in_full():
    model = parse("g (float[2, 3, 4] x) => (float[2, 3, 4] y) { y = RandomNormalLike(x) }", NEWEST)
    opset = sard.convert(model).opsets[""]
    assert run_onnxruntime(sard.convert(model), {"x": X})["y"].shape == X.shape
    with pytest.raises(Exception, match="NOT_IMPLEMENTED"):
        run_onnxruntime(sard.convert(model, opset + 1), {"x": X})


def test_nodes_keep_their_names_metadata_and_annotations():
    model = parse(BLOCK, 20)
    for node in model.graph.node:
        node.name = f"/{node.op_type}"
        node.attribute.append(onnx.helper.make_attribute("__note", node.op_type))
        node.metadata_props.add(key="source", value=node.op_type)
    newer = sard.convert(model, 22).to_onnx()
    assert list(newer.graph.node) == list(model.graph.node)
    older = {node.name: node for node in sard.convert(model, 13).to_onnx().graph.node}
    assert older["/Add"] == model.graph.node[-1]
    assert {a.name for a in older["/ReduceMean"].attribute} == {"axes", "__note"}
    assert all(
        node.metadata_props and node.attribute[-1].name == "__note" for node in older.values()
    )


@pytest.mark.parametrize(
    ("text", "source", "target"),
    [
        ("y = Softmax(x)", 11, 13),
        ("y = Softmax<axis = 0>(x)", 13, 7),
        ("y = Clip<min = -0.5>(x)", 9, 21),
        ("y = Dropout<ratio = 0.25>(x)", 10, 21),
        ("s = Constant<value = float[3] {1, 2, 2}>() y = Upsample(x, s)", 9, 21),
        ("s = Constant<value = float[3] {1, 2, 2}>() y = Resize(x, s)", 10, 7),
        ("a, y = Split<axis = 1, num_outputs = 2>(x)", 18, 11),
        ("a, y = Split<axis = -1>(x)", 11, 18),
        ("s = Shape<start = 1>(x) h = Cast<to = 1>(s) y = Unsqueeze(h, first)", 15, 9),
        ("y = Trilu<upper = 0>(x)", 14, 11),
    ],
)
def test_respellings_with_open_sizes(text, source, target):
    shape = "[a, b]" if "Shape" in text else "[a, b, c]"
    graph = f"g (float[n, m, k] x) => (float{shape} y) <int64[1] first = {{0}}> {{{text}}}"
    assert_converts(parse(graph, source), target, {"x": X})


def test_old_opsets_go_up():
    model = parse(
        """old (float[2, 3, 4] x) => (float[6, 4] y)
        <float[3] c = {1, 2, 3}, float[4, 4] w = {1,2,3,4, 5,6,7,8, 1,0,1,0, 0,1,0,1},
         float[4] bias = {1, 2, 3, 4}> {
            a = Add<broadcast = 1, axis = 1, consumed_inputs = [0]>(x, c)
            b = BatchNormalization<is_test = 1, consumed_inputs = [0]>(a, c, c, c, c)
            r = Reshape<shape = [6, 4]>(b)
            y = Gemm<broadcast = 1>(r, w, bias)
        }""",
        1,
    )
    converted = sard.convert(model, 13)
    onnx.checker.check_model(converted.to_onnx(), full_check=True)
    assert operators(converted)[-3:] == ["BatchNormalization", "Reshape", "Gemm"]
    c, w, bias = (onnx.numpy_helper.to_array(tensor) for tensor in model.graph.initializer)
    normal = X / np.sqrt(c[:, None] + 1e-5) * c[:, None] + c[:, None]
    assert_close(run_onnxruntime(converted, {"x": X})["y"], normal.reshape(6, 4) @ w + bias)


@pytest.mark.parametrize("flag", [False, True])
def test_subgraphs(flag):
    model = parse(
        """g (float[2, 3, 4] x, bool flag) => (float[2, 3, 4] y) <int64[1] last = {-1}> {
            y = If(flag)<
                then_branch = a () => (float[2, 3, 4] t) { t = HardSwish(x) },
                else_branch = b () => (float[2, 3, 4] e) { m = ReduceMax(x, last) e = Sub(x, m) }>
        }""",
        18,
    )
    assert_converts(model, 11, {"x": X, "flag": np.array(flag)})


def test_functions_stay_if_they_can_and_are_inlined_if_not():
    model = parse(
        """g (float[2, 3, 4] x) => (float[2, 3, 4] y) { y = local.Shares<along = 1>(x) }
        <domain: "local", opset_import: ["": 14]>
        Shares<along>(a) => (b) { r = Relu(a) b = Softmax<axis: int = @along>(r) }""",
        14,
        ', "local": 1',
    )
    for opset in 13, 21:
        (function,) = assert_converts(model, opset, {"x": X}).to_onnx().functions
        assert function.opset_import[0].version == opset
    inlined = assert_converts(model, 11, {"x": X})
    assert inlined.opsets == {"": 11}
    assert not inlined.to_onnx().functions


def test_extensions_are_expanded_on_request_and_unknown_operators_stay():
    text = "g (float[2, 3, 4] x) => (float[2, 3, 4] y) {{ h = com.microsoft.FastGelu(x) y = {} }}"
    model = parse(text.format("Relu(h)"), 17, ', "com.microsoft": 1')
    assert operators(assert_converts(model, 13, {"x": X})) == ["FastGelu", "Relu"]
    assert assert_converts(model, 13, {"x": X}, expand_extensions=True).opsets == {"": 13}
    model = parse(text.format("mine.Thing(h)"), 17, ', "com.microsoft": 1, "mine": 3')
    converted = sard.convert(model, expand_extensions=True)
    assert (converted.opsets, operators(converted)[-1]) == ({"": 17, "mine": 3}, "Thing")


def test_prints_go_with_the_extensions():
    b = sard.Builder()
    b.output(b.onnx.Relu(b.graphcore.PrintTensor(b.input("x", "float32", [2]))), "y")
    assert operators(sard.convert(b.model(), 13))[:2] == ["PrintTensor", "Relu"]
    assert operators(sard.convert(b.model(), 13, expand_extensions=True))[0] == "Relu"


def test_the_error_lists_every_node():
    model = parse(
        """g (int32[4] x, int64[1] axes) => (int32[1] y) {
            [first] a = BitwiseAnd(x, x)
            [second] b = BitwiseAnd(a, x)
            y = ReduceMax(b, axes)
        }""",
        18,
    )
    with pytest.raises(sard.Error) as caught:
        sard.convert(model, 13)
    assert str(caught.value).splitlines() == [
        "3 nodes cannot be converted to opset 13:",
        "  BitwiseAnd: opset 13 lacks the operator ('first', 'second')",
        "  ReduceMax: its 'axes' must be a constant ('y')",
    ]


@pytest.mark.parametrize("opset", [6, NEWEST + 1])
def test_an_opset_out_of_range(opset):
    with pytest.raises(sard.Error, match=f"opsets 7 to {NEWEST}, not {opset}"):
        sard.convert(parse(BLOCK, 20), opset)


@pytest.mark.parametrize(("source", "target"), [(20, 11), (20, 13), (11, 21)])
def test_a_builder_calls_a_model_of_another_opset(source, target):
    called = sard.convert(parse(BLOCK, 20), source)
    b = sard.Builder(target)
    b.output(b.call(called, {"x": b.input("x", "float32", ["n", 3, 4])}), "out")
    onnx.checker.check_model(b.model().to_onnx(), full_check=True)
    assert_close(
        run_onnxruntime(b.model(), {"x": X})["out"], run_onnxruntime(called, {"x": X})["y"]
    )
    assert len(b.model().parameters) == 2


def test_exports_of_the_newest_opset_run_in_onnxruntime():
    text = "g (float[2, 3, 4] x) => (float y) <float[4] w = {{1, 2, 3, 4}}> {{ h = Mul(x, w) {} }}"
    model = sard.load(parse(text.format("e = Expm1(h) y = ReduceSum<keepdims = 0>(e)"), NEWEST))
    model.set_parameters(add=["w"])
    x, w = X / 4, np.arange(1, 5, dtype=np.float32)
    expected = (x * np.exp(x * w)).sum((0, 1))
    gradient = run_onnxruntime(sard.grad(model, "y", ["w"]), {"x": x})["Gradient___w"]
    assert_close(gradient, expected)
    step = sard.Trainer(model, loss="y", optimizer=sard.SGD(lr=0.5)).step_model()
    results = run_onnxruntime(step, {"x": x}).values()
    assert any(r.shape == w.shape and np.allclose(r, w - expected / 2, 1e-4) for r in results)


def test_the_program(tmp_path):
    source, out = tmp_path / "model.onnx", tmp_path / "out.onnx"
    onnx.save(parse(BLOCK, 20), source)
    assert "float16" in program.sard("edit", source, "--opset", 13, "--float16", "-o", out).stdout
    assert sard.load(out).opsets == {"": 13}
    message = program.sard("edit", source, "--opset", 8, "-o", out, status=1).stderr
    assert "Gelu: it needs Erf: opset 8 lacks the operator" in message
    program.sard("edit", source, "--keep-io-types", "-o", out, status=2)
