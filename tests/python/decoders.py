"""Tiny decoders with a cache, and the ordinary way of running one: feeding its outputs back."""

import numpy as np
from oracles import assert_close, run_onnxruntime

from onnx import parser

HEADS, SIZE = 4, 20
CARRY = {"present.key": "past_key_values.key", "present.value": "past_key_values.value"}
KEYS, VALUES = CARRY.values()

SPELLED_OUT = """
    turned = Transpose<perm = [0, 1, 3, 2]>(keys)
    product = MatMul(q, turned)
    scores = Add(product, mask)
    weights = Softmax(scores)
    y = MatMul(weights, values)
"""
# How the attention is written, given q, the new k and v, and the past ones.
STYLES = {
    "plain": """
        keys = Concat<axis = 2>(past_keys, k)
        values = Concat<axis = -2>(past_values, v)
        all_keys = Identity(keys)
        all_values = Identity(values)
    """
    + SPELLED_OUT,
    "grouped": """
        all_keys = Concat<axis = 2>(past_keys, k)
        all_values = Concat<axis = 2>(past_values, v)
        two = Constant<value_ints = [2]>()
        repeats = Constant<value_ints = [1, 1, 2, 1, 1]>()
        merged = Constant<value_ints = [0, 4, -1, 20]>()
        k1 = Unsqueeze(all_keys, two)
        v1 = Unsqueeze(all_values, two)
        k2 = Expand(k1, repeats)
        v2 = Expand(v1, repeats)
        keys = Reshape(k2, merged)
        values = Reshape(v2, merged)
    """
    + SPELLED_OUT,
    "operator": "y, all_keys, all_values = Attention(q, k, v, mask, past_keys, past_values)",
    "time before heads": """
        k1 = Transpose<perm = [0, 2, 1, 3]>(k)
        v1 = Transpose<perm = [0, 2, 1, 3]>(v)
        all_keys = Concat<axis = 1>(past_keys, k1)
        all_values = Concat<axis = 1>(past_values, v1)
        keys = Transpose<perm = [0, 2, 1, 3]>(all_keys)
        values = Transpose<perm = [0, 2, 1, 3]>(all_values)
    """
    + SPELLED_OUT,
    "unfused": """
        all_keys = Concat<axis = 2>(past_keys, k)
        all_values = Concat<axis = 2>(past_values, v)
        turned = Transpose<perm = [0, 1, 3, 2]>(all_keys)
        product = MatMul(q, turned)
        scores = Add(product, mask)
        weights = Sigmoid(scores)
        y = MatMul(weights, all_values)
    """,
}


def parse(graph):
    return parser.parse_model(f'<ir_version: 10, opset_import: ["" : 23]> {graph}')


def key_heads(style):
    return HEADS // 2 if style in {"grouped", "operator"} else HEADS


def decoder(style="plain", dtype="float", *, is_merged=False):
    heads = key_heads(style)
    past = f"batch, past, {heads}" if style == "time before heads" else f"batch, {heads}, past"
    body = f"""
        past_keys = Identity("{KEYS}")
        past_values = Identity("{VALUES}")
        {STYLES[style]}
    """
    results = "y, all_keys, all_values"
    if is_merged:
        first = f"keys = Identity(k) values = Identity(v) {SPELLED_OUT}"
        results = "y2, k2, v2"
        body = f"""{results} = If(use_cache) <
            then_branch = cached () => (y, all_keys, all_values) {{ {body} }},
            else_branch = first () => (y, keys, values) {{ {first} }}>"""
    names = ["result", *CARRY]
    ends = [f'"{a}" = Identity({b})' for a, b in zip(names, results.split(", "), strict=True)]
    new = f"{dtype}[batch, {heads}, length, {SIZE}]"
    return parse(f"""decoder (
        {dtype}[batch, {HEADS}, length, {SIZE}] q, {new} k, {new} v,
        {dtype}[batch, 1, length, total] mask, {"bool[1] use_cache," * is_merged}
        {dtype}[{past}, {SIZE}] "{KEYS}", {dtype}[{past}, {SIZE}] "{VALUES}"
    ) => (result, "present.key", "present.value") {{ {body} {" ".join(ends)} }}""")


def steps(lengths, style="plain", batch=2, dtype=np.float32):
    """The feeds of each run, but for the cache."""
    random, total = np.random.default_rng(0), 0
    for length in lengths:
        total += length
        shapes = {"q": (batch, HEADS, length, SIZE), "mask": (batch, 1, length, total)}
        shapes |= dict.fromkeys("kv", (batch, key_heads(style), length, SIZE))
        yield {name: random.normal(0, 0.5, shape).astype(dtype) for name, shape in shapes.items()}


def empty_cache(style="plain", batch=2, dtype=np.float32):
    middle = (0, HEADS) if style == "time before heads" else (key_heads(style), 0)
    return dict.fromkeys(CARRY.values(), np.zeros((batch, *middle, SIZE), dtype))


def assert_follows_onnxruntime(stream, model, runs, state, tolerance=1e-5):
    """`state` is what ONNX Runtime starts with; the stream has its own. Gives the last one."""
    for feeds in runs:
        actual, expected = stream.run(feeds), run_onnxruntime(model, state | feeds)
        state = {name: expected[output] for output, name in stream.carry.items()}
        assert list(actual) == [o.name for o in model.graph.output if o.name not in stream.carry]
        for name, array in (actual | stream.state()).items():
            assert_close(array, (expected | state)[name], tolerance, name)
    return state
