"""PrintTensor: its text against PopART's and NumPy's, and that it runs exactly once."""

import sys

import numpy as np
import pytest
from oracles import assert_matches_onnxruntime, make_model, run_onnxruntime
from program import examples, save_classifier
from program import sard as run_program

import sard
from onnx import helper


def squeezed(text):
    return "".join(text.split())


def print_node(source, target, **attributes):
    return helper.make_node("PrintTensor", [source], [target], domain="ai.graphcore", **attributes)


def with_graphcore(model):
    model.opset_import.append(helper.make_opsetid("ai.graphcore", 1))
    return model


@pytest.fixture
def printed(capsys):
    return lambda: capsys.readouterr().err


@pytest.fixture
def text_of(printed):
    def run(array, **attributes):
        b = sard.Builder()
        x = b.input("x", array.dtype, array.shape)
        b.output(b.graphcore.PrintTensor(x, **attributes), "y")
        result = sard.Session(b.model(), threads=1).run({"x": array})["y"]
        assert (result.shape, str(result)) == (array.shape, str(array))
        return printed().removeprefix("x: ").removesuffix("\n")

    return run


def test_popart_integers(printed):
    feeds = {"a": np.int32([1, 2, 3]), "b": np.int32([4, 5, 6])}
    nodes = [
        helper.make_node("Add", ["a", "b"], ["Add:0"]),
        print_node("Add:0", "first"),
        helper.make_node("Add", ["first", "a"], ["Add:0/1"]),
        print_node("Add:0/1", "y"),
    ]
    sard.Session(with_graphcore(make_model(nodes, feeds))).run(feeds)
    assert printed() == "Add:0: [5 7 9]\nAdd:0/1: [ 6  9 12]\n"


def train_convolution(first, second):
    feeds = {"data": np.float32([[[[1, 2], [3, 4]]]])}
    nodes = [
        print_node("filter", "shown", **first),
        helper.make_node("Conv", ["data", "shown"], ["Conv:0"], pads=[1] * 4, strides=[2, 2]),
        print_node("Conv:0", "result", **second),
        helper.make_node("ReduceL1", ["result"], ["norm"], keepdims=0),
        helper.make_node("Mul", ["norm", "lambda"], ["y"]),
    ]
    constants = {"filter": np.float32([[[[1, 2], [1, 2]]]]), "lambda": np.float32(0.1)}
    model = with_graphcore(make_model(nodes, feeds, constants))
    sard.Trainer(model, "y", sard.SGD(lr=0.1)).step(feeds)


FILTER = "[[[[1.0000000 2.0000000] [1.0000000 2.0000000]]]]"
RESULT = "[[[[2.0000000 2.0000000] [6.0000000 4.0000000]]]]"
FILTER_GRADIENT = "[[[[0.4000000 0.3000000] [0.2000000 0.1000000]]]]"


def test_popart_training(printed):
    train_convolution({}, {"print_gradient": 0})
    expected = f"filter: {FILTER} Conv:0: {RESULT} Gradient___filter: {FILTER_GRADIENT}"
    assert squeezed(printed()) == squeezed(expected)


def test_popart_titles(printed):
    train_convolution({"title": "foo"}, {"title": "bar"})
    assert squeezed(printed()) == squeezed(
        f"foo: {FILTER} bar: {RESULT}"
        "bar_gradient: [[[[0.1000000 0.1000000] [0.1000000 0.1000000]]]]"
        f"foo_gradient: {FILTER_GRADIENT}"
    )


def test_layout_is_numpys(text_of):
    random = np.random.default_rng(0)
    for _ in range(200):
        shape = random.integers(1, [40, 12, 6, 5][rank := random.integers(4)], rank + 1)
        threshold, edge = int(random.choice([0, 5, 100])), int(random.integers(1, 4))
        width, separator = int(random.choice([0, 8, 30, 75])), str(random.choice([" ", ","]))
        integers = random.integers(-(10 ** random.integers(5)), 1000, shape)
        array = [integers, integers > 0, random.uniform(1, 9, shape)][random.integers(3)]
        expected = np.array2string(
            array,
            max_line_width=width or sys.maxsize,
            threshold=threshold or sys.maxsize,
            edgeitems=edge,
            separator=separator,
            precision=7,
            floatmode="fixed",
        )
        options = {"summariseThreshold": threshold, "edgeItems": edge, "maxLineWidth": width}
        assert text_of(array, separator=separator, **options) == expected


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_auto_turns_scientific_where_numpy_does(text_of, dtype):
    random = np.random.default_rng(1)
    for _ in range(40):
        exponents = random.uniform(-6, 2.5 if dtype == np.float16 else 9) + random.uniform(-2, 2, 4)
        array = (10**exponents).astype(dtype)
        assert ("e" in text_of(array)) == ("e" in np.array2string(array)), array


@pytest.mark.parametrize(
    ("array", "attributes", "expected"),
    [
        ([-100.0, 2.5], {"digits": 5, "floatFormat": 1}, "[-100.00  2.5000]"),
        ([9.9999, 123456.0], {"digits": 3, "floatFormat": 1}, "[  10.0 123456]"),
        ([-1.123e10, 2.0], {"digits": 4, "floatFormat": 2}, "[-1.123e+10  2.000e+00]"),
        ([0.5, 1e10], {"floatFormat": 3}, "[  0.5 1e+10]"),
        ([0.5, 1e10, 100.0], {"digits": 0, "floatFormat": 1}, "[0.5 1e+10 100]"),
        ([1, 1000], {"digits": 0}, "[1 1000]"),
        ([1, 123456], {"digits": 2}, "[     1 123456]"),
        ([np.nan, -np.inf, 1.0], {"digits": 2}, "[ nan -inf  1.0]"),
        ([[1, 2]], {"separator": ";", "openBracket": "{", "closeBracket": 125}, "{{1;2}}"),
        ([1, 2, 3], {"summariseThreshold": 1, "edgeItems": 0}, "[... 3]"),
        (np.uint64([2**64 - 1]), {}, "[18446744073709551615]"),
        (np.array(["it's", "a\nb"], object), {}, r"['it\'s' 'a\x0ab']"),
        (np.zeros((2, 0)), {}, "[]"),
        (1.5, {}, "1.5000000"),
    ],
)
def test_formats(text_of, array, attributes, expected):
    assert text_of(np.asarray(array), **attributes) == expected


@pytest.mark.parametrize("attribute", ["digits", "floatFormat", "edgeItems", "separator"])
def test_bad_attributes(text_of, attribute):
    with pytest.raises(sard.Error, match=f"PrintTensor.*'{attribute}' must be at least"):
        text_of(np.zeros(1), **{attribute: -1})


def test_is_never_folded_merged_or_pruned(printed):
    b = sard.Builder()
    x, unfed = b.input("x", "int32", [1]), b.input("unfed", "int32", [1])
    b.graphcore.PrintTensor(b.constant("c", np.int32([7])))
    b.graphcore.PrintTensor(x)
    b.graphcore.PrintTensor(x)
    b.graphcore.PrintTensor(unfed)
    b.graphcore.PrintTensor(b.onnx.Shape(x), title="shape")
    b.output(x + x, "y")
    caller = sard.Builder()
    inputs = {name: caller.input(name, "int32", [1]) for name in ("x", "unfed")}
    caller.output(caller.call(b.model(), inputs), "y")
    kept = sard.optimize(b.model(), skip="drop-prints")
    for model in (b.model(), b.model().to_bytes(), caller.model(), kept):
        session = sard.Session(model)
        for _ in range(2):
            session.run({"x": np.int32([1])})
            assert printed() == "c: [7]\nx: [1]\nx: [1]\nshape: [1]\n"


def test_value_of_unknown_rank(printed):
    b = sard.Builder()
    x, shape = b.input("x", "int32", [2]), b.input("shape", "int64", ["rank"])
    b.graphcore.PrintTensor(b.onnx.Reshape(x, shape), title="t")
    b.output(x + x, "y")
    sard.Session(b.model()).run({"x": np.int32([1, 2]), "shape": [1, 2]})
    assert printed() == "t: [[1 2]]\n"


def test_branch_whose_result_is_unread(printed):
    b = sard.Builder()
    x, condition = b.input("x", "int32", []), b.input("condition", "bool", [])
    branches = {"then_branch": b.subgraph(), "else_branch": b.subgraph()}
    branches["then_branch"].graphcore.PrintTensor(x)
    for branch in branches.values():
        branch.output(x)
    b.op("If", [condition], **branches)
    b.output(x + x, "y")
    session = sard.Session(b.model())
    for taken, expected in ((True, "x: 3\n"), (False, "")):
        session.run({"x": 3, "condition": taken})
        assert printed() == expected


def test_loop_prints_once_forwards_and_once_backwards(printed):
    b = sard.Builder()
    x, w = b.input("x", "float32", []), b.parameter("w", np.float32(2))
    body = b.subgraph()
    _, going = body.input("i", "int64", []), body.input("going", "bool", [])
    state = body.input("state", "float32", [])
    body.output(going)
    body.output(body.graphcore.PrintTensor(state * w, title="h", digits=0))
    b.output(b.op("Loop", [np.int64(3), None, x], body=body), "y")
    expected = "h: 2\nh: 4\nh: 8\nh_gradient: 1\nh_gradient: 2\nh_gradient: 4\n"
    assert sard.Trainer(b.model(), "y").gradients({"x": 1.0})["w"] == 12
    assert printed() == expected
    exported = run_onnxruntime(sard.grad(b.model(), "y"), {"x": np.array(1, np.float32)})
    assert exported["Gradient___w"] == 12


def test_recomputation_prints_nothing_again(printed):
    b = sard.Builder()
    x, w = b.input("x", "float32", [1]), b.parameter("w", np.float32([2]))
    with b.attributes(recompute=True):
        h, branch = b.graphcore.PrintTensor(x * w, title="h", print_gradient=False), b.subgraph()
        branch.output(branch.graphcore.PrintTensor(h, title="inner", print_gradient=False))
        chosen = b.op("If", [b.input("c", "bool", [])], then_branch=branch, else_branch=branch)
        square = chosen * chosen
    b.output(b.onnx.ReduceSum(square * w, keepdims=0), "y")
    assert sard.Trainer(b.model(), "y").step({"x": [1.0], "c": True}) == 8
    assert printed() == "h: [2.0000000]\ninner: [2.0000000]\n"


def test_exports_for_other_runtimes_have_no_prints(printed):
    b = sard.Builder()
    x, w = b.input("x", "float32", [2]), b.parameter("w", np.float32([1, 2]))
    b.graphcore.PrintTensor(x + x)
    b.output(b.onnx.ReduceSum(b.graphcore.PrintTensor(x * w), keepdims=0), "y")
    trainer, feeds = sard.Trainer(b.model(), "y"), {"x": np.float32([3, 4])}
    stripped = sard.optimize(trainer.model(), only="drop-prints")
    assert stripped.hits["drop-prints"] == 2
    for model in (stripped, sard.grad(b.model(), "y"), trainer.step_model()):
        assert not any(node.domain for node in model.nodes)
        assert_matches_onnxruntime(model, feeds)
        assert next(iter(run_onnxruntime(model, feeds).values())) == 11
    assert not printed()


def test_edits_keep_the_unread_prints_of_what_they_keep(printed):
    b = sard.Builder()
    h = b.onnx.Neg(b.input("x", "float32", [1, 2]))
    b.graphcore.PrintTensor(b.onnx.Reshape(h * 2, [1, 2, 1]), title="early", digits=0)
    y = b.onnx.Abs(h)
    b.graphcore.PrintTensor(y, title="late", digits=0)
    b.output(y)

    def titles(model, feeds):
        printed()
        sard.Session(model).run(feeds)
        return [line.split(":")[0] for line in printed().splitlines() if ":" in line]

    assert titles(sard.extract(b.model(), outputs=[h.name]), {"x": [[1, 2.0]]}) == ["early"]
    assert titles(sard.extract(b.model(), [h.name]), {h.name: [[1, 2.0]]}) == ["early", "late"]
    assert titles(sard.rebatch(b.model()), {"x": np.ones((3, 2))}) == ["early", "late"]


def test_printing_by_name(printed):
    b = sard.Builder()
    x, w = b.input("x", "float32", [1]), b.parameter("w", np.float32([2]))
    b.output(x * w, "y")
    sard.Session(b.model(), print=["y", "x"]).run({"x": [3.0]})
    assert printed() == "x: [3.0000000]\ny: [6.0000000]\n"
    trainer = sard.Trainer(b.model(), sard.L1("y", "target"), sard.SGD(lr=0.5), print=["w", "y"])
    trainer.step({"x": [3.0], "target": [0.0]})
    assert printed().splitlines() == [
        "w: [2.0000000]",
        "y: [6.0000000]",
        "Gradient___y: [1.0000000]",
        "Gradient___w: [3.0000000]",
    ]
    assert trainer.weights()["w"] == 0.5
    assert "PrintTensor" not in str(trainer.model())
    with pytest.raises(sard.Error, match="'z'"):
        sard.Session(b.model(), print="z")


def test_program(tmp_path):
    model, data = tmp_path / "model.onnx", tmp_path / "data.npz"
    save_classifier(model)
    np.savez(data, **examples(2))
    hidden = sard.Session(model).run({"x": examples(2)["x"]}, "hidden")["hidden"]
    result = run_program("run", model, "--data", data, "--print", "hidden")
    numbers = result.stderr.split("hidden: ")[1].replace("[", " ").replace("]", " ").split()
    np.testing.assert_allclose(np.float32(numbers), hidden.ravel(), atol=1e-6)
    assert "hidden" not in result.stdout
