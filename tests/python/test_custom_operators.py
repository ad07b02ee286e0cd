"""Operators registered from Python, and from the example plug-in."""

import os
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from compiling import ROOT, STRICT, output_of
from oracles import assert_close, assert_finite_differences, assert_matches_onnxruntime
from program import sard as run_program

import onnx
import sard

RANDOM = np.random.default_rng(0)
X = RANDOM.standard_normal((3, 4))


def model_of(operator, *arrays, **attributes):
    """The inputs are "a", "b" and so on, with a symbolic first size."""
    b = sard.Builder()
    values = [b.input(n, x.dtype, ["n", *x.shape[1:]]) for n, x in zip("abc", arrays, strict=False)]
    b.output(operator(*values, **attributes), "y")
    return b.model()


def run(operator, *arrays, **attributes):
    feeds = dict(zip("abc", arrays, strict=False))
    return sard.Session(model_of(operator, *arrays, **attributes)).run(feeds)["y"]


def power(x, *, exponent: int, scale=1.0):
    return scale * x**exponent


def power_grad(b, dy, x, *, exponent, scale):
    return dy * Power(x, exponent=exponent - 1, scale=scale * exponent)


Power = sard.register_operator("test.Power", power, grad=power_grad)


def test_kernel_and_attributes():
    assert_close(run(Power, X, exponent=3), X**3)
    assert_close(run(Power, X.astype(np.float32), exponent=2, scale=2), np.float32(2 * X**2))
    assert_close(run(sard.register_operator("test.Hypot", np.hypot), X, X), np.hypot(X, X))
    assert "test.Power" in sard.custom_operators()
    with pytest.raises(sard.Error, match="'exponent' is required"):
        run(Power, X)
    with pytest.raises(sard.Error, match="no attribute 'scal'; nearest: 'scale'"):
        run(Power, X, exponent=1, scal=1.0)
    with pytest.raises(sard.Error, match="2 inputs, but takes at most 1"):
        run(Power, X, X, exponent=1)


def test_gradients_of_gradients_survive_saving():
    model = model_of(Power, X, exponent=3, scale=0.5)
    assert_finite_differences(model, {"a": X})
    first = sard.grad(model, "y", ["a"])
    onnx.checker.check_model(first.to_onnx())
    second = sard.grad(first.to_bytes(), "Gradient___a", ["a"])
    ones = np.ones_like(X)
    found = sard.Session(second).run({value.name: ones for value in second.inputs} | {"a": X})
    assert_close(list(found.values())[-1], 3 * X)


def test_symbolic_sizes():
    def infer(*parts, times):
        if any(part.shape[1] != parts[0].shape[1] for part in parts):
            raise ValueError("the widths differ")
        rows = sum(part.shape[0] for part in parts)
        return parts[0].dtype, (times * rows + 1, parts[0].shape[1] // 2)

    def kernel(*parts, times=2):
        return np.concatenate([*parts * times, parts[0][:1]])[:, ::2]

    stack = sard.register_operator("test.Stack", kernel, infer=infer)
    assert model_of(stack, X, X).value("y").shape == ("4*n + 1", 2)
    assert_close(run(stack, X, X, times=1), kernel(X, X, times=1))
    with pytest.raises(sard.Error, match=r"Stack node.*ValueError: the widths differ"):
        model_of(stack, X, X[:, :2])


def test_size_that_depends_on_data():
    def infer(x):
        return x.dtype, [None if x.data is None else np.sum(x.data > 0)]

    positives = sard.register_operator("test.Positives", lambda x: x[x > 0], infer=infer)
    session = sard.Session(model_of(lambda x: positives(x) * 2, X))
    for x in (X, -X, -abs(X)):
        assert_close(session.run({"a": x})["y"], 2 * x[x > 0])


def test_optional_input_and_unread_output():
    def kernel(x, shift=None):
        return np.exp(x), np.sin(x if shift is None else x + shift)

    def grad(b, dy, x, shift, *, outputs):
        angle = dy[1] * b.onnx.Cos(x if shift is None else x + shift)
        return dy[0] * outputs[0] + angle, angle

    both = sard.register_operator("test.Both", kernel, grad=grad, outputs=2)
    assert_finite_differences(model_of(lambda x: both(x)[0], X), {"a": X})
    assert_finite_differences(model_of(lambda *x: both(*x)[1], X, X), {"a": X, "b": X / 2})


def test_expansion_is_inferred_differentiated_and_exported():
    def expand(b, x, *, axis=1):
        return b.onnx.ReduceSum(b.onnx.Softplus(x) * 2, [axis], keepdims=0)

    total = sard.register_operator("test.Total", expand=expand)
    model = model_of(total, X)
    assert (model.value("y").shape, model.nodes[0].op_type) == (("n",), "Total")
    assert_close(run(total, X, axis=0), 2 * np.logaddexp(X, 0).sum(0))
    assert_finite_differences(model, {"a": X})
    narrow = X.astype(np.float32)
    feeds = {"a": narrow, "Gradient___y": narrow[:, 0]}
    assert_matches_onnxruntime(sard.grad(model_of(total, narrow), "y", ["a"]), feeds)


def test_expansion_with_its_own_gradient():
    rounded = sard.register_operator(
        "test.StraightThrough", expand=lambda b, x: b.onnx.Round(x), grad=lambda b, dy, x: dy
    )
    x = X.astype(np.float32)
    assert_close(run(rounded, x), np.round(x))
    exported, feeds = sard.grad(model_of(rounded, x), "y", ["a"]), {"a": x, "Gradient___y": -x}
    assert_close(sard.Session(exported).run(feeds)["Gradient___a"], -x)
    assert_matches_onnxruntime(exported, feeds)


def test_model_loaded_before_registration():
    b = sard.Builder()
    b.import_domain("test", 1000)
    x, body = b.input("x", "float64", [3, 4]), b.subgraph()
    body.output(body.op("Late", [x], domain="test"))
    chosen = b.op("If", [b.input("c", "bool", [])], then_branch=body, else_branch=body)
    b.output(b.op("Late", [chosen], domain="test"), "y")
    model, feeds = sard.load(b.model().to_bytes()), {"x": X, "c": True}
    with pytest.raises(sard.Error, match=r"lacks: test\.Late"):
        sard.Session(model)
    sard.register_operator("test.Late", lambda x: x + 1)
    earlier = sard.Session(model)
    assert {problem.kind for problem in sard.diagnose(model)} == {"no gradient"}
    sard.register_operator("test.Late", lambda x: x + 2)
    assert_close(sard.Session(model).run(feeds)["y"], X + 4)
    assert_close(earlier.run(feeds)["y"], X + 2)


@pytest.mark.parametrize(("impure", "expected"), [(False, 1), (True, 2)])
def test_only_pure_nodes_are_merged(impure, expected):
    calls = []
    count = sard.register_operator("test.Count", lambda x: calls.append(x) or x, impure=impure)
    run(lambda x: count(x) + count(x), X)
    assert len(calls) == expected


def test_exception_names_the_node_and_changes_no_weight():
    failing = sard.register_operator("test.Failing", lambda x: {}["missing"])
    with pytest.raises(sard.Error, match=r"Failing node 'Failing'.*KeyError: 'missing'") as caught:
        run(failing, X)
    assert isinstance(caught.value.__cause__, KeyError)

    same = sard.register_operator("test.Same", lambda x: x, grad=lambda b, dy, x: failing(dy))
    b = sard.Builder()
    h = same(b.input("x", "float32", [2]) * b.parameter("first", [1.0, 2.0]))
    b.output(b.onnx.ReduceSum(h * b.parameter("last", [3.0, 4.0]), keepdims=0), "loss")
    trainer = sard.Trainer(b.model(), "loss")
    with pytest.raises(sard.Error, match="'Same/Failing'"):
        trainer.step({"x": [1.0, 1.0]})
    assert trainer.weights()["last"].tolist() == [3, 4]


def test_interrupt_passes_through():
    def interrupted(x):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(sard.register_operator("test.Interrupted", interrupted), X)


def identity(x):
    return x


@pytest.mark.parametrize(
    ("definition", "message"),
    [
        ({"kernel": lambda x: x[0]}, r"returned float64\[4\], but its shape inference says"),
        ({"kernel": lambda x: None}, "kernel's result"),
        ({"kernel": identity, "infer": lambda x: x.shape[1]}, r"must return \(dtype, shape\)"),
        ({"kernel": identity, "infer": lambda x: (x.dtype, [int(x.shape[0])])}, "is symbolic"),
        ({"kernel": identity, "infer": lambda x: (x.dtype, [1] * 17)}, "the rank 17"),
        ({"kernel": identity, "dtypes": ["float32"]}, "input 0 cannot be float64"),
        ({"kernel": identity}, "no gradient"),
        ({"kernel": identity, "grad": lambda b, dy, x: None}, "no gradient for its input 0"),
        ({"kernel": identity, "grad": lambda b, dy, x: dy[0]}, "gradient for input 0 is float64"),
        ({"expand": lambda b, x: b.op("Bad", [x], domain="test")}, "keep expanding"),
        ({"expand": lambda b, x: b.op("Absent", [x], domain="test")}, "that sard lacks"),
        ({"expand": lambda b, x: x * b.parameter("w", X[0])}, "may not add"),
        ({"expand": lambda b, x: X}, "values of its builder"),
    ],
)
def test_mistakes_in_callbacks(definition, message):
    bad = sard.register_operator("test.Bad", **definition)
    with pytest.raises(sard.Error, match=f"Bad node.*{message}"):
        run(bad, X), sard.grad(model_of(bad, X), "y", ["a"])


@pytest.mark.parametrize(
    ("name", "definition", "message"),
    [
        ("Relu", {"kernel": identity}, "a domain of its own"),
        ("ai.sard.Gate", {"kernel": identity}, "a domain of its own"),
        ("ai.graphcore.PrintTensor", {"kernel": identity}, "sard's own"),
        ("test.Two", {"kernel": identity, "expand": identity}, "either a kernel or an expansion"),
        ("test.Untyped", {"kernel": lambda x, *, size: x}, "'size' needs a default or a type"),
    ],
)
def test_refused_definitions(name, definition, message):
    with pytest.raises(sard.Error, match=message):
        sard.register_operator(name, **definition)


def test_what_outlives_a_callback_is_refused():
    kept = []
    model_of(sard.register_operator("test.Kept", expand=lambda b, x: kept.append(x) or x), X)
    with pytest.raises(sard.Error, match="last only until it returns"):
        kept[0] + kept[0]


def test_threads_register_and_run_at_once():
    def work(index):
        return run(sard.register_operator(f"test.Add{index}", lambda x: x + index), X)

    with ThreadPoolExecutor(4) as pool:
        for index, result in enumerate(pool.map(work, range(32))):
            assert_close(result, X + index)


def compile_plugin(source, library):
    output_of(os.environ.get("CC", "cc"), *STRICT, "-shared", "-fPIC", source, "-o", library, "-lm")
    return library


def test_plugin_trains(tmp_path):
    plugin = compile_plugin(ROOT / "examples/plugins/snake.c", tmp_path / "snake.so")
    b = sard.Builder()
    inputs = [b.input("x", "float32", ["batch", 2]), b.parameter("a", [1.0, 1.0])]
    b.output(b.op("Snake", inputs, domain="com.example"), "y")
    model, data, tuned = (tmp_path / name for name in ("model.onnx", "data.npz", "tuned.onnx"))
    b.model().save(model)
    x, a = RANDOM.uniform(-1, 1, (64, 2)).astype(np.float32), np.float32([0.6, 1.5])
    np.savez(data, x=x, target=x + np.sin(a * x) ** 2 / a)

    assert "sard lacks the operator com.example.Snake" in run_program("check", model).stdout
    report = run_program("check", model, "--plugin", plugin).stdout
    assert "custom operator: com.example.Snake\n" in report
    assert re.search(r"is valid$", report)
    recipe = ["--loss", "mse", "--labels", "target", "--optimizer", "adam", "--lr", "0.02"]
    run_program(
        "train", model, "--plugin", plugin, "--data", data, *recipe, "--epochs", 200, "-o", tuned
    )

    sard.load_plugin(plugin)
    trainer = sard.Trainer(tuned, sard.MeanSquaredError("y", "target"))
    assert_close(trainer.weights()["a"], a, 1e-2)
    ones = {"x": x, "Gradient___y": np.ones_like(x)}
    gradient = sard.Session(sard.grad(model, "y", ["x"])).run(ones)["Gradient___x"]
    assert_close(gradient, 1 + np.sin(2 * x))


def test_bad_plugins(tmp_path):
    source = tmp_path / "empty.c"
    source.write_text("int unrelated;\n")
    with pytest.raises(sard.Error, match=r"empty\.so.*no function sard_plugin_init"):
        sard.load_plugin(compile_plugin(source, tmp_path / "empty.so"))
    with pytest.raises(sard.Error, match=r"the plug-in '.*empty\.c'"):
        sard.load_plugin(source)
    assert "absent.so" in run_program("info", "m.onnx", "--plugin", "absent.so", status=1).stderr
