"""Each rule fires on the spellings that it is for, on no others, and changes no result."""

import numpy as np
import pytest
from oracles import assert_matches_onnxruntime

import sard
from sard._core import Arguments, create, ffi, lib, text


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

    def kernels(self, *outputs):
        """The operators that run, once the outputs have been checked against ONNX Runtime's."""
        for output in outputs:
            self.builder.output(output)
        model, seen, arguments = self.builder.model(), [], Arguments()
        assert_matches_onnxruntime(model, self.feeds)

        @ffi.callback("void(void *, sard_kernel_time *)")
        def record(_user, time):
            seen.extend(text(time.kernel).removesuffix(" (reference)").split("+"))

        session = sard.Session(model)
        options = arguments.options("sard_compute_options", on_kernel=record)
        session._handle = create("session", lib.sard_session_new, model._handle, options)
        session.run(self.feeds)
        return seen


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
