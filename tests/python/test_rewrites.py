"""Each rule fires on the spellings that it is for, on no others, and changes no result."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import program
import pytest
from oracles import assert_close, assert_matches_onnxruntime

import sard


class Sketch:
    """A builder whose inputs come with data, and whose operators are methods."""

    def __init__(self, opset=21):
        self.builder, self.feeds = sard.Builder(opset), {}
        self._rng = np.random.default_rng(0)

    def __getattr__(self, op_type):
        return lambda *inputs, **attributes: self.builder.op(op_type, inputs, **attributes)

    def input(self, *shape):
        """The first size is symbolic, unless it is 1."""
        name = f"x{len(self.feeds)}"
        self.feeds[name] = self._rng.standard_normal(shape, np.float32)
        return self.builder.input(
            name, "float32", [f"n{shape[0]}" if shape[0] > 1 else 1, *shape[1:]]
        )

    def finish(self, *outputs):
        for output in outputs:
            self.builder.output(output)
        return self.builder.model()

    def kernels(self, *outputs):
        """The operators that run, once the outputs have been checked against ONNX Runtime's."""
        model = self.finish(*outputs)
        assert_matches_onnxruntime(model, self.feeds)
        return [name for kernel in traced(model, self.feeds)[0] for name in kernel.split("+")]


def traced(model, feeds, **options):
    """The kernels that run, in order, and the outputs."""
    profile = sard.Profile()
    outputs = sard.Session(model, profile=profile, **options).run(feeds)
    with TemporaryDirectory() as folder:
        profile.save(Path(folder, "trace.json"))
        events = json.loads(Path(folder, "trace.json").read_text())["traceEvents"]
    return [event["name"].removesuffix(" (reference)") for event in events], outputs


def test_constants_fold_and_idle_nodes_go():
    s = Sketch()
    x = s.Cast(s.Identity(s.input(2, 3)), to=np.float32) * 1
    assert s.kernels(s.Expand(x, [1, 3]) + s.Sqrt(s.Exp([1.0, 2.0, 3.0]))) == ["Add"]


def test_a_factor_of_one_that_broadcasts_stays():
    s = Sketch()
    x = s.input(2, 3)
    assert s.kernels(x * np.ones((1, 1, 1), "f"), x * np.ones((2, 1, 1), "f")) == ["Mul", "Mul"]


def test_arithmetic_on_shapes_never_runs():
    s = Sketch()
    x = s.input(2, 3, 4)
    rows = s.Gather(s.Shape(s.Exp(x)), [0]) * 3
    assert s.kernels(-s.Reshape(x, s.Concat(rows, [-1], axis=0))) == ["Neg"]


def test_equal_nodes_run_once():
    s = Sketch()
    x = s.input(2, 3)
    kernels = s.kernels(s.Sin(x), s.Sin(x), s.ArgMax(x, axis=0), s.ArgMax(x, axis=1))
    assert kernels == ["Sin", "ArgMax", "ArgMax"]


@pytest.mark.parametrize(("second", "left"), [([2, 0, 1], 0), ([1, 2, 0], 1), ([0, 2, 1], 1)])
def test_transposes_merge(second, left):
    s = Sketch()
    y = s.Transpose(s.Transpose(s.input(2, 3, 4), perm=[1, 2, 0]), perm=second)
    assert s.kernels(y) == ["Transpose"] * left


@pytest.mark.parametrize(
    ("merged", "split", "left"),
    [
        ([-1, 4, 5], [-1, 3, 5, 4], 0),
        ([-1, 5, 4], [-1, 3, 5, 4], 2),
        ([-1, 4, 5], [3, -1, 5, 4], 2),
    ],
)
def test_a_transpose_comes_out_from_between_reshapes(merged, split, left):
    s = Sketch()
    swapped = s.Reshape(s.Transpose(s.Reshape(s.input(2, 3, 4, 5), merged), perm=[0, 2, 1]), split)
    assert s.kernels(s.Transpose(swapped, perm=[0, 1, 3, 2])) == ["Transpose"] * left


def standardised(s, x, *, axis=-1, square=lambda d: d**2, epsilon=1e-3):
    centred = x - s.ReduceMean(x, axes=[axis])
    return centred / s.Sqrt(s.ReduceMean(square(centred), axes=[axis]) + epsilon)


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        (lambda s, x, g, b: standardised(s, x) * g + b, []),
        (lambda s, x, g, b: b + g * standardised(s, x, axis=2, square=lambda d: d * d), []),
        (lambda s, x, g, b: standardised(s, x) * g, []),
        (lambda s, x, g, b: standardised(s, x) * g + x, ["Add"]),
    ],
)
def test_layer_norm_is_recognised(spelling, expected):
    s = Sketch(opset=11)
    x, (gain, bias) = s.input(2, 4, 4), np.float32([[1, 2, 3, 4], [5, 6, 7, 8]])
    assert s.kernels(spelling(s, x, gain, bias)) == ["LayerNormalization", *expected]


@pytest.mark.parametrize(
    "normalised",
    [
        lambda s, x, root: x / root,
        lambda s, x, root: x * (1 / root),
        lambda s, x, root: s.Reciprocal(root) * x,
    ],
)
def test_rms_norm_is_recognised(normalised):
    s = Sketch(opset=11)
    x = s.input(2, 4, 4)
    root = s.Sqrt(s.ReduceMean(x**2, axes=[-1]) + 1e-3)
    assert s.kernels(np.float32([1, 2, 3, 4]) * normalised(s, x, root)) == ["RmsNorm"]


@pytest.mark.parametrize(
    "options",
    [
        {"axis": 1},
        {"square": lambda d: d**4},
        {"square": lambda d: d ** np.full((1, 1, 1, 1), 2, "f"), "axis": -1},
        {"epsilon": np.float32([1, 2, 3, 4])},
    ],
)
def test_what_only_resembles_layer_norm_is_left(options):
    s = Sketch(opset=11)
    y = standardised(s, s.input(2, 4, 4), **options) * np.float32([1, 2, 3, 4])
    assert "LayerNormalization" not in s.kernels(y)


def test_a_value_inside_a_pattern_can_be_an_output():
    s = Sketch(opset=11)
    inner = standardised(s, s.input(2, 4))
    assert "Sqrt" in s.kernels(inner, inner * np.float32([1, 2, 3, 4]))


@pytest.mark.parametrize(
    ("spelling", "is_gelu"),
    [
        (lambda s, x: x * (s.Erf(x / 2**0.5) + 1) * 0.5, True),
        (lambda s, x: x * 0.5 * (1 + s.Erf(x * 0.5**0.5)), True),
        (lambda s, x: x * (0.5 * (1 + s.Erf(x / 2**0.5))), True),
        (lambda s, x: x * (s.Erf(x / 1.4) + 1) * 0.5, False),
        (lambda s, x: x * (s.Erf(x / 2**0.5) + 2) * 0.5, False),
        (lambda s, x: x * (s.Erf(x / 2**0.5) + 1) * 0.6, False),
        (lambda s, x: -x * (s.Erf(x / 2**0.5) + 1) * 0.5, False),
    ],
)
def test_gelu(spelling, is_gelu):
    s = Sketch(opset=14)
    assert (s.kernels(spelling(s, s.input(2, 30))) == ["Gelu"]) == is_gelu


def guarded(s, weights, filler=0):
    return s.Where(s.IsNaN(weights), filler, weights)


ROW_MASKED = np.float32([[0, 0, 0, 0], [-np.inf] * 4, [0, -np.inf, 0, 0], [0, 0, 0, 0]])


@pytest.mark.parametrize(
    ("weights", "is_attention"),
    [
        (lambda s, q, k: s.Softmax(q @ k), True),
        (lambda s, q, k: s.Softmax(q @ k / 8**0.5 + s.input(2, 1, 1, 4)), True),
        (lambda s, q, k: s.Softmax(s.input(1, 3, 4, 4) + (q * 0.6) @ (k * 0.6), axis=3), True),
        (lambda s, q, k: s.Softmax(q @ k * -0.5), True),
        (lambda s, q, k: guarded(s, s.Softmax(q @ k + ROW_MASKED)), True),
        (lambda s, q, k: guarded(s, s.Softmax(q @ k + ROW_MASKED), 1), False),
        (lambda s, q, k: s.Softmax(q @ k, axis=2), False),
        (lambda s, q, k: s.Softmax(s.Tanh(q @ k)), False),
        (lambda s, q, k: s.Softmax(q @ s.input(2, 1, 8, 4)), False),
        (lambda s, q, k: s.Softmax(s.input(2, 3, 1, 8) @ k + ROW_MASKED[[0, 2]]), False),
    ],
)
def test_attention(weights, is_attention):
    s = Sketch()
    queries, keys, values = s.input(2, 3, 4, 8), s.input(2, 3, 8, 4), s.input(2, 3, 4, 8)
    assert ("Attention" in s.kernels(weights(s, queries, keys) @ values)) == is_attention


def test_a_node_opts_out_of_a_fusion():
    s = Sketch()
    x = s.input(2, 3)
    with s.builder.attributes(skip_rules="fuse-gelu"):
        erf = s.Erf(x / 2**0.5)
    assert "Erf" in s.kernels(x * (erf + 1) * 0.5)


def exponentials(s, x, axis=-1, summed=-1):
    shifted = x - s.ReduceMax(x, [axis])
    return shifted, s.Exp(shifted), s.ReduceSum(s.Exp(shifted), [summed])


def softmax(s, x, **axes):
    _, numerator, total = exponentials(s, x, **axes)
    return numerator / total


def log_softmax(s, x, **axes):
    shifted, _, total = exponentials(s, x, **axes)
    return shifted - s.Log(total)


def branch(s, x, condition):
    body = s.builder.subgraph()
    body.output(body.op("Neg", [x]))
    return s.If(condition, then_branch=body, else_branch=body)


def swapped_under_reshapes(s, x, merged):
    return s.Reshape(s.Transpose(s.Reshape(x, merged), perm=[0, 2, 1]), [-1, 3, 4, 4])


def rms_norm(s, x, axis):
    return x / s.Sqrt(s.ReduceMean(x**2, [axis]) + 1e-3) * GAIN


def layer_norm(s, x, axis):
    return rms_norm(s, x - s.ReduceMean(x, [axis]), axis)


def is_positive(s, x):
    return s.ReduceMax(x, keepdims=0) > 0


def erased(s, x):
    return s.SequenceErase(s.SequenceConstruct(x, -x))


def optional_of(s, x):
    body = s.builder.subgraph()
    body.output(body.op("Optional", [x]))
    return s.If(is_positive(s, x), then_branch=body, else_branch=body)


GAIN = np.float32([1, 2, 3, 4])
# For each rule, a graph in which it fires if `yes`, and a similar one in which it must not.
CASES = {
    "merge-duplicates": lambda s, x, yes: s.Softmax(x, axis=1) + s.Softmax(x, axis=1 if yes else 2),
    "drop-idle": lambda s, x, yes: x * (1 if yes else 2),
    "inline-branches": lambda s, x, yes: s.Exp(
        branch(s, x, np.True_ if yes else is_positive(s, x))
    ),
    "take-known-item": lambda s, x, yes: s.SequenceAt(
        s.SequenceConstruct(x, -x), np.int64(1) if yes else s.Cast(is_positive(s, x), to=np.int64)
    ),
    "join-known-items": lambda s, x, yes: s.ConcatFromSequence(
        s.SequenceConstruct(x, -x) if yes else erased(s, x), axis=0
    ),
    "unwrap-optional": lambda s, x, yes: s.OptionalGetElement(
        s.Optional(x) if yes else optional_of(s, x)
    ),
    "merge-transposes": lambda s, x, yes: s.Transpose(s.Transpose(x) if yes else x),
    "transpose-through-reshapes": lambda s, x, yes: s.Transpose(
        swapped_under_reshapes(s, x, [-1, 4, 4] if yes else [-1, 2, 8]), perm=[0, 1, 3, 2]
    ),
    "widen-half": lambda s, x, yes: s.Cast(
        (s.Softmax if yes else s.Transpose)(s.Cast(x, to=np.float16)), to=np.float32
    ),
    "fuse-softmax": lambda s, x, yes: softmax(s, x, summed=-1 if yes else 2),
    "fuse-log-softmax": lambda s, x, yes: log_softmax(s, x, summed=-1 if yes else 2),
    "fuse-layer-norm": lambda s, x, yes: layer_norm(s, x, -1 if yes else 2),
    "fuse-layer-norm-bias": lambda s, x, yes: s.LayerNormalization(x, GAIN) + (GAIN if yes else x),
    "fuse-rms-norm": lambda s, x, yes: rms_norm(s, x, -1 if yes else 2),
    "fuse-gelu": lambda s, x, yes: x * (s.Erf(x / 2**0.5) + 1) * (0.5 if yes else 0.6),
    "fuse-attention": lambda s, x, yes: s.Softmax(x @ -x, axis=-1 if yes else 2) @ x,
    "fuse-elementwise": lambda s, x, yes: s.Exp(-x if yes else s.Softmax(x)),
}


@pytest.mark.parametrize("fires", [True, False])
@pytest.mark.parametrize("rule", sard.session_rules())
def test_skipping_a_rule_changes_the_kernels_where_it_fires_and_never_the_result(rule, fires):
    s = Sketch()
    model = s.finish(CASES[rule](s, s.input(2, 3, 4, 4), fires))
    (kernels, outputs), (plain_kernels, plain) = (
        traced(model, s.feeds, skip_rules=skipped) for skipped in (None, rule)
    )
    assert (kernels != plain_kernels) == fires
    for name, expected in plain.items():
        assert_close(outputs[name], expected, 1e-3 if rule == "widen-half" else 1e-5)


def test_an_identity_of_a_sequence_goes_even_with_all_rules_off():
    s = Sketch()
    x = s.input(2, 3)
    model = s.finish(s.SequenceAt(s.Identity(s.SequenceConstruct(x, x[0])), np.int64(1)))
    (y,) = sard.Session(model, skip_rules="*").run(s.feeds).values()
    np.testing.assert_array_equal(y, s.feeds[x.name][0])


def test_rules_are_skipped_inside_subgraphs_and_by_the_program(tmp_path):
    s = Sketch()
    x, body = s.input(2, 3), s.builder.subgraph()
    body.output(body.op("Exp", [body.op("Neg", [x])]))
    model = s.finish(s.If(is_positive(s, x), then_branch=body, else_branch=body))
    assert "Neg+Exp" in traced(model, s.feeds)[0]
    model.save(tmp_path / "model.onnx")
    np.savez(tmp_path / "in.npz", **s.feeds)
    command = "run", tmp_path / "model.onnx", "--data", tmp_path / "in.npz", "--profile"
    report = program.sard_json(*command, "--skip-rules", "fuse-*")
    assert {"Neg", "Exp"} <= {row["name"] for row in report["kernels"]}
    assert program.sard("run", "--list-rules").stdout.count("\n") == len(sard.session_rules())
    with pytest.raises(sard.Error, match="'fuse-gleu' matches no rule; nearest: 'fuse-gelu'"):
        sard.Session(model, skip_rules="fuse-gleu")
