"""sard.rewrite, with patterns and callbacks of the user's own."""

import gc
import sys

import numpy as np
import pytest
from compiling import ROOT, output_of
from rewriting import assert_equivalent, operators, parse

import onnx
import sard
from onnx import helper

SPELLED_OUT = "float[n,3] x | a = Abs(x) d = Add(%s) y = Div(x, d)"
SOFTSIGN = sard.Pattern(lambda b, x: x / (abs(x) + 1), lambda b, x: b.onnx.Softsign(x), "softsign")


@pytest.mark.parametrize("opset", [11, 21])
@pytest.mark.parametrize("operands", ["a, $1.0", "$1.0, a"])
def test_a_pattern_matches_operands_in_either_order(operands, opset):
    model = parse(SPELLED_OUT % operands, opset)
    fused = sard.rewrite(model, [SOFTSIGN])
    assert (operators(fused), fused.hits, fused.opsets) == (
        ["Softsign"],
        {"softsign": 1},
        {"": opset},
    )
    assert not fused.to_onnx().graph.initializer
    assert_equivalent(model, fused)


def test_an_order_that_fails_deep_down_is_taken_back():
    model = parse("float[n,3] x, float[n,3] z | a = Mul(z, x) b = Mul(z, w_3) y = Add(a, b)")
    factor = sard.Pattern(lambda b, k, p, q: p * k + q * k, lambda b, k, p, q: (p + q) * k)
    factored = sard.rewrite(model, factor)
    assert operators(factored) == ["Add", "Mul"]
    assert_equivalent(model, factored)


@pytest.mark.parametrize(
    ("text", "outputs", "reason"),
    [
        (SPELLED_OUT % "a, $2.0", "y", "'k0' is not the pattern's constant"),
        (SPELLED_OUT % "a, $1.0", "ya", "'a' is also read outside the pattern"),
        (SPELLED_OUT % "a, $1.0" + " z = Exp(d)", "yz", "'d' is also read outside the pattern"),
        (
            "float[n,3] x | e = Exp(x) a = Abs(e) d = Add(a, $1.0) y = Div(x, d)",
            "y",
            "'x' and 'e' are one value in the pattern",
        ),
        ("float[n,3] x | d = Exp(x) y = Div(x, d)", "y", "'d' does not come from a Add"),
    ],
)
def test_a_miss_says_why(text, outputs, reason):
    model = parse(text, outputs=outputs)
    result = sard.rewrite(model, [SOFTSIGN])
    assert result.misses == {"softsign": [f"Div node that computes 'y': {reason}"]}
    assert result.to_onnx() == model


def test_attributes_must_agree_unless_they_are_left_open():
    model = parse(
        "float[n,3] x | a = Softmax <axis=0> (x) b = Log(a) c = Softmax <axis=-1> (b) y = Log(c)"
    )

    def replace(b, x, nodes):
        return b.onnx.LogSoftmax(x, axis=nodes[0].attributes["axis"])

    def any_axis(b, x):
        with b.attributes(any_attributes="axis"):
            return b.onnx.Log(b.onnx.Softmax(x))

    strict = sard.rewrite(model, sard.Pattern(lambda b, x: b.onnx.Log(b.onnx.Softmax(x)), replace))
    assert operators(strict) == ["Softmax", "Log", "LogSoftmax"]
    assert "the attribute 'axis'" in strict.misses["replace"][0]
    loose = sard.rewrite(model, sard.Pattern(any_axis, replace))
    assert operators(loose) == ["LogSoftmax"] * 2
    assert_equivalent(model, loose)


def test_a_replacement_sees_shapes_and_data_and_may_decline():
    model = parse("float[n,3] x | a = Div(x, w_3) y = Div(a, x)")

    def by_inverse(b, x, divisor):
        assert x.shape == ("n", 3)
        if divisor.data is None:
            return "the divisor varies"
        return x * b.parameter("inverse", 1 / divisor.data)

    result = sard.rewrite(model, [sard.Pattern("Div", by_inverse)])
    assert operators(result) == ["Mul", "Div"]
    assert [p.name for p in result.parameters] == ["inverse"]
    assert result.misses["by_inverse"] == ["Div node that computes 'y': the divisor varies"]
    assert_equivalent(model, result)


def test_patterns_reach_into_subgraphs_and_replacements_may_have_their_own():
    model = parse("""float[n,3] x, bool c | one = Constant <value_float=1.0> () y = If(c) <
        then_branch = t () => (float[n,3] p) { a = Abs(x) d = Add(a, one) p = Div(x, d) },
        else_branch = e () => (float[n,3] q) { q = Where(c, x, w_3) }>""")

    def lazily(b, condition, *choices):
        bodies = [b.subgraph() for _ in choices]
        for body, choice in zip(bodies, choices, strict=True):
            body.output(body.op("Expand", [choice, body.op("Shape", [choices[0]])]))
        return b.op("If", [condition], then_branch=bodies[0], else_branch=bodies[1])

    result = sard.rewrite(model, [SOFTSIGN, sard.Pattern("Where", lazily)])
    assert operators(result) == ["If"]
    assert [operators(body) for body in result.nodes[0].attributes.values()] == [
        ["Softsign"],
        ["If"],
    ]
    assert_equivalent(model, result)


def test_annotations_are_inherited_and_heeded():
    model = parse(SPELLED_OUT % "a, $1.0")
    model.graph.node[0].attribute.append(helper.make_attribute("__stage", 2))
    assert dict(sard.rewrite(model, SOFTSIGN).nodes[0].attributes) == {"__stage": 2}
    model.graph.node[0].attribute.append(helper.make_attribute("__skip_rules", "softsign"))
    assert sard.rewrite(model, SOFTSIGN).misses["softsign"][0].endswith("opts out")


def test_into_an_operator_of_another_domain_and_back():
    model = parse("float[n,3] x | a = Exp(x) y = Neg(a)")
    odd = sard.rewrite(model, sard.Pattern("Exp", lambda b, x: b.op("Odd", [x], domain="my")))
    assert (odd.opsets["my"], odd.value("y").shape) == (1, ("n", 3))
    assert_equivalent(model, sard.rewrite(odd, sard.Pattern("my.Odd", lambda b, x: b.onnx.Exp(x))))


def test_a_node_is_replaced_by_its_input_or_by_several_values():
    model = parse(
        "float[n,4] x | a = Identity(x) y, z = Split <axis=1, num_outputs=2> (a)", outputs="yz"
    )
    patterns = [
        sard.Pattern("Identity", lambda b, x: x),
        sard.Pattern("Split", lambda b, x: (x[:, :2], x[:, 2:])),
    ]
    result = sard.rewrite(model, patterns)
    assert operators(result) == ["Slice", "Slice"]
    assert_equivalent(model, result)


def test_patterns_that_always_fire_come_to_an_end():
    model = parse("float[n,3] x | y = Relu(x)")
    twice = sard.Pattern("Relu", lambda b, x: b.onnx.Relu(b.onnx.Relu(x)))
    assert operators(sard.rewrite(model, [twice])) == ["Relu"] * 2
    assert operators(sard.rewrite(model, [twice] * 3)) == ["Relu"] * 8
    with pytest.raises(sard.Error, match="keep replacing each other's nodes"):
        sard.rewrite(model, [twice] * 30)


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        (
            sard.Pattern("Relu", lambda b, x: b.onnx.Shape(x)),
            r"'Relu' at the Relu node .* gives int64 \[2\] in place of float32",
        ),
        (sard.Pattern("Relu", lambda b, x: (x, -x)), "gives 2 values in place of 1"),
        (sard.Pattern("Relu", lambda b, x: x + b.value("y")), "reads 'y', which is not an input"),
        (
            sard.Pattern("Relu", lambda b, x: b.op("Rulu", [x])),
            r"test_patterns.py:\d+: .* no operator 'Rulu'",
        ),
        (sard.Pattern("Relu", lambda b, x: 3), "must return values"),
        (sard.Pattern(lambda b, x: x, print), "must have 1 to 256 nodes"),
        (sard.Pattern(lambda b, x, z: -x, lambda b, x, z: x), "does not depend on its input 'z'"),
        ("Relu", "must be a list of sard.Pattern"),
    ],
)
def test_mistakes_are_named(pattern, message):
    with pytest.raises(sard.Error, match=message):
        sard.rewrite(parse("float[n,3] x | y = Relu(x)"), [pattern])


def test_an_exception_passes_through_and_what_the_callback_kept_stays_valid():
    kept = []

    def failing(b, x, node):
        kept.extend([x, node])
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sard.rewrite(
            parse("float[n,3] x | a = Elu <alpha=2.0> (x) y = Neg(a)"), sard.Pattern(None, failing)
        )
    gc.collect()
    x, node = kept
    assert (x.shape, node.attributes["alpha"]) == (("n", 3), 2)


def test_the_example(tmp_path):
    model = parse("float[n,3] x | k = Mul(x, $1.7) s = Sigmoid(k) y = Mul(s, x)", 24)
    onnx.save(model, tmp_path / "in.onnx")
    output_of(
        sys.executable, ROOT / "examples/fusion.py", tmp_path / "in.onnx", tmp_path / "out.onnx"
    )
    fused = sard.load(tmp_path / "out.onnx")
    assert (operators(fused), fused.nodes[0].attributes["alpha"]) == (["Swish"], np.float32(1.7))
    assert_equivalent(model, fused)
