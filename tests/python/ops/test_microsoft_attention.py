"""ONNX Runtime's attention operators, against ONNX Runtime."""

import numpy as np
import pytest
from nodes import (
    assert_node_gradients,
    assert_node_matches_onnxruntime,
    drawing,
    node_model,
    present,
    run_sard,
)
from oracles import assert_close, make_model, run_onnxruntime

import sard
from onnx import TensorProto, helper

ATTENTION, MULTI_HEAD, GROUPED = (
    f"com.microsoft.{kind}Attention" for kind in ("", "MultiHead", "GroupQuery")
)
WITH_PRESENT = ("y", "keys", "values")


def ints(values):
    return np.array(values, np.int32)


MASKS = {
    "none": None,
    "lengths": ints([5, 3]),
    "bounds": ints([5, 4, 1, 2]),
    "keys": ints([[1, 1, 1, 1, 1], [0, 1, 1, 0, 1]]),
    "pairs": ints(np.arange(30).reshape(2, 3, 5) % 4),
}


@pytest.mark.parametrize("unidirectional", [0, 1])
@pytest.mark.parametrize("mask", MASKS)
def test_attention_with_a_past(mask, unidirectional):
    draw = drawing()
    inputs = {"x": draw(2, 3, 6), "w": draw(6, 24), "b": draw(24), "mask": MASKS[mask]}
    inputs["past"] = draw(2, 2, 2, 2, 4)
    assert_node_matches_onnxruntime(
        ATTENTION, inputs, ("y", "present"), num_heads=2, unidirectional=unidirectional
    )


def test_attention_with_uneven_widths_and_a_bias():
    draw = drawing()
    inputs = {"x": draw(2, 5, 6), "w": draw(6, 22), "b": draw(22), "mask": MASKS["keys"]}
    inputs |= {"past": None, "bias": draw(1, 2, 5, 5)}
    assert_node_matches_onnxruntime(
        ATTENTION,
        inputs,
        num_heads=2,
        qkv_hidden_sizes=[8, 8, 6],
        scale=0.3,
        mask_filter_value=-2.0,
    )


def test_attention_rotates_as_rotary_embedding_does():
    """ONNX Runtime has do_rotary only on GPUs, so its GroupQueryAttention stands in."""
    draw = drawing()
    inputs = {"x": draw(1, 3, 6), "w": draw(6, 192)}
    model = node_model(
        ATTENTION, inputs, num_heads=2, unidirectional=1, do_rotary=1, rotary_embedding_dim=16
    )
    angles = np.outer(np.arange(3), 10000 ** -(np.arange(8) / 8)).astype(np.float32)
    grouped = {"q": inputs["x"] @ inputs["w"], **dict.fromkeys(["k", "v", "past_k", "past_v"])}
    grouped |= {"last": ints([2]), "total": ints(3), "cos": np.cos(angles), "sin": np.sin(angles)}
    oracle = node_model(GROUPED, grouped, WITH_PRESENT, num_heads=2, kv_num_heads=2, do_rotary=1)
    assert_close(run_sard(model, inputs)["y"], run_onnxruntime(oracle, present(grouped))["y"])


@pytest.mark.parametrize("columns", [(), (24,)])
def test_quantized_attention(columns):
    rng, draw = np.random.default_rng(0), drawing()
    inputs = {
        "x": rng.integers(0, 256, (2, 3, 6), np.uint8),
        "w": rng.integers(0, 256, (6, 24), np.uint8),
        "b": draw(24),
        "x_scale": np.array(0.01, np.float32),
        "w_scale": np.array(rng.uniform(0.005, 0.01, columns), np.float32),
        "mask": MASKS["lengths"],
        "x_zero": np.array(120, np.uint8),
        "w_zero": np.array(rng.integers(120, 136, columns), np.uint8),
        "past": draw(2, 2, 2, 2, 4),
    }
    assert_node_matches_onnxruntime(
        "com.microsoft.QAttention", inputs, ("y", "present"), num_heads=2, unidirectional=1
    )


@pytest.mark.parametrize("unidirectional", [0, 1])
@pytest.mark.parametrize("mask", ["none", "lengths", "keys", "pairs"])
def test_multi_head_attention_with_a_past(mask, unidirectional):
    draw = drawing()
    inputs = {"q": draw(2, 3, 8), "k": draw(2, 3, 8), "v": draw(2, 3, 8), "b": draw(24)}
    inputs |= {"mask": MASKS[mask], "bias": draw(2, 1, 3, 5)}
    inputs |= {"past_k": draw(2, 2, 2, 4), "past_v": draw(2, 2, 2, 4)}
    assert_node_matches_onnxruntime(
        MULTI_HEAD, inputs, WITH_PRESENT, num_heads=2, unidirectional=unidirectional
    )


@pytest.mark.parametrize("queries", [1, 3])
@pytest.mark.parametrize(("keys", "values"), [((2, 5, 8), (2, 5, 8)), ((2, 2, 5, 4),) * 2])
def test_multi_head_cross_attention(queries, keys, values):
    draw = drawing()
    inputs = {"q": draw(2, queries, 8), "k": draw(*keys), "v": draw(*values), "b": draw(24)}
    assert_node_matches_onnxruntime(MULTI_HEAD, inputs, num_heads=2, unidirectional=1)


def test_stacked_inputs_equal_separate_ones():
    stacked = drawing()(2, 3, 2, 3, 4)
    q, k, v = (stacked[:, :, :, i].reshape(2, 3, 8) for i in range(3))
    apart = {"q": q, "k": k, "v": v}
    expected = run_onnxruntime(node_model(MULTI_HEAD, apart, num_heads=2), apart)["y"]
    for inputs in ({"q": stacked}, {"q": q, "k": stacked[:, :, :, 1:].copy()}):
        assert_close(run_sard(node_model(MULTI_HEAD, inputs, num_heads=2), inputs)["y"], expected)


def grouped_inputs(draw, length, past, lengths, size=16):
    batch = len(lengths)
    return {
        "q": draw(batch, length, 4 * size),
        "k": draw(batch, length, 2 * size),
        "v": draw(batch, length, 2 * size),
        "past_k": None if past is None else draw(batch, 2, past, size),
        "past_v": None if past is None else draw(batch, 2, past, size),
        "last": ints(lengths) - 1,
        "total": ints(max(lengths)),
        "cos": draw(12, size // 2),
        "sin": draw(12, size // 2),
    }


def assert_grouped_matches(inputs, **attributes):
    assert_node_matches_onnxruntime(
        GROUPED, inputs, WITH_PRESENT, WITH_PRESENT[1:], num_heads=4, kv_num_heads=2, **attributes
    )


@pytest.mark.parametrize(
    "attributes",
    [
        {},
        {"do_rotary": 1, "local_window_size": 2},
        {"do_rotary": 1, "rotary_interleaved": 1, "softcap": 1.5, "scale": 0.2},
        {"smooth_softmax": 1},
        {"causal": 0},
    ],
)
@pytest.mark.parametrize(
    ("length", "past", "lengths"),
    [
        (3, None, [3, 3]),
        (3, 0, [3]),
        (3, 8, [3, 3]),
        (1, 4, [5, 3]),
        (1, 8, [2, 6]),
        (3, 2, [5]),
        (3, 8, [5]),
    ],
)
def test_grouped_attention_with_growing_and_fixed_caches(length, past, lengths, attributes):
    assert_grouped_matches(grouped_inputs(drawing(), length, past, lengths), **attributes)


def test_grouped_attention_with_packed_inputs_and_every_extra():
    draw = drawing()
    inputs = grouped_inputs(draw, 1, 4, [5, 3], size=32)
    inputs |= {"q": draw(2, 1, 256), "k": None, "v": None, "cos": draw(12, 8), "sin": draw(12, 8)}
    inputs |= {"positions": np.array([[7], [2]]), "bias": draw(2, 4, 1, 5), "sinks": draw(4)}
    assert_grouped_matches(inputs, do_rotary=1)


@pytest.mark.parametrize(("past", "lengths", "counts"), [(0, [3, 2], None), (8, [5, 4], [3, 2])])
def test_grouped_attention_on_padded_queries(past, lengths, counts):
    inputs = grouped_inputs(drawing(), 3, past, lengths)
    if counts:
        inputs |= {f"unused{i}": None for i in range(7)} | {"counts": ints(counts)}
    model = node_model(GROUPED, inputs, WITH_PRESENT, num_heads=4, kv_num_heads=2, do_rotary=1)
    actual, expected = run_sard(model, inputs), run_onnxruntime(model, present(inputs))
    assert_close(actual["y"][0], expected["y"][0])
    assert_close(actual["y"][1, :2], expected["y"][1, :2])
    assert_close(actual["keys"][1, :, : lengths[1]], expected["keys"][1, :, : lengths[1]])


def test_decoding_with_lengths_taken_from_a_mask():
    """As files from the hub do. The present's length then follows from the inputs' sizes."""
    draw = drawing()
    inputs = grouped_inputs(draw, 3, 0, [3]) | {"mask": np.ones((1, 3), np.int64)}
    nodes = [
        helper.make_node("ReduceSum", ["mask", "one"], ["count"]),
        helper.make_node("Sub", ["count", "one"], ["wide_last"]),
        helper.make_node("Cast", ["wide_last"], ["last"], to=TensorProto.INT32),
        helper.make_node("Shape", ["mask"], ["shape"]),
        helper.make_node("Gather", ["shape", "one"], ["wide_total"]),
        helper.make_node("Cast", ["wide_total"], ["total"], to=TensorProto.INT32),
        helper.make_node(
            "GroupQueryAttention",
            list(inputs)[:-1],
            WITH_PRESENT,
            domain="com.microsoft",
            num_heads=4,
            kv_num_heads=2,
            do_rotary=1,
        ),
    ]
    del inputs["last"], inputs["total"]
    model = make_model(nodes, inputs, {"one": [1]}, WITH_PRESENT, symbolic=[1, 2])
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    session = sard.Session(model, threads=1)
    for length in range(4, 7):
        actual = session.run(inputs)
        for name, expected in run_onnxruntime(model, inputs).items():
            assert_close(actual[name], expected, name=name)
        inputs |= {"q": draw(1, 1, 64), "k": draw(1, 1, 32), "v": draw(1, 1, 32)}
        inputs |= {"past_k": actual["keys"], "past_v": actual["values"]}
        inputs["mask"] = np.ones((1, length), np.int64)


def test_unused_rows_of_a_cache_do_not_matter():
    inputs = grouped_inputs(drawing(), 1, 8, [3])
    model = node_model(GROUPED, inputs, WITH_PRESENT, num_heads=4, kv_num_heads=2)
    expected = run_onnxruntime(model, inputs)["y"]
    inputs["past_k"][:, :, 2:] = inputs["past_v"][:, :, 2:] = np.nan
    assert_close(run_sard(model, inputs)["y"], expected)


@pytest.mark.parametrize(("last", "total"), [(-1, 3), (3, 3), (5, 6)])
def test_lengths_beyond_the_cache_are_refused(last, total):
    inputs = grouped_inputs(drawing(), 1, 2, [3]) | {"last": ints([last]), "total": ints(total)}
    with pytest.raises(sard.Error, match="out of range"):
        run_sard(node_model(GROUPED, inputs, num_heads=4, kv_num_heads=2), inputs)


@pytest.mark.parametrize("positions", [[2], [[0, 1, 2], [5, 5, 1]]])
@pytest.mark.parametrize(
    ("shape", "pairs", "attributes"),
    [
        ((2, 3, 12), 3, {}),
        ((2, 2, 3, 6), 3, {"interleaved": 1}),
        ((2, 3, 12), 2, {"num_heads": 2, "rotary_embedding_dim": 4}),
    ],
)
def test_rotary_embedding(shape, pairs, attributes, positions):
    draw = drawing()
    inputs = {
        "x": draw(*shape),
        "at": np.array(positions),
        "cos": draw(6, pairs),
        "sin": draw(6, pairs),
    }
    assert_node_matches_onnxruntime("com.microsoft.RotaryEmbedding", inputs, **attributes)


def test_gradients():
    draw = drawing(np.float64)
    inputs = {"x": draw(2, 2, 2), "w": draw(2, 12), "b": draw(12), "mask": ints([3, 2])}
    inputs["past"] = draw(2, 2, 2, 1, 2)
    assert_node_gradients(ATTENTION, inputs, num_heads=2, unidirectional=1, do_rotary=1)
    inputs = {"q": draw(1, 2, 4), "k": draw(1, 3, 4), "v": draw(1, 3, 2), "b": draw(10)}
    assert_node_gradients(MULTI_HEAD, inputs, symbolic=[1], num_heads=2)
    inputs = grouped_inputs(draw, 2, 1, [3], size=2)
    assert_node_gradients(GROUPED, inputs, num_heads=4, kv_num_heads=2, do_rotary=1)


@pytest.mark.parametrize(
    ("op_type", "shapes", "attributes", "message"),
    [
        (ATTENTION, [(1, 2, 4)], {}, "has 1 inputs, but takes at least 2"),
        (ATTENTION, [(1, 2, 4), (4, 12)], {"num_heads": 2.0}, "'num_heads' must be"),
        (ATTENTION, [(1, 2, 4), (4, 12)], {"num_heads": 3}, "4 does not divide into 3"),
        (ATTENTION, [(1, 2, 4), (4, 12)], {"qkv_hidden_sizes": [4, 4]}, "three sizes"),
        (ATTENTION, [(1, 2, 4), (4, 12)], {"past_present_share_buffer": 1}, "share_buffer"),
        (ATTENTION, [(1, 2, 4), (4, 12), (12,), (1, 2)], {}, "mask_index cannot be float32"),
        (MULTI_HEAD, [(1, 2, 4)], {}, "without keys, must have rank 5"),
        (MULTI_HEAD, [(1, 2, 4), None, (1, 2, 4)], {}, "values but no keys"),
        (MULTI_HEAD, [(1, 2, 4)] * 3, {"causal": 1}, "no attribute 'causal'"),
    ],
)
def test_malformed_nodes_are_refused(op_type, shapes, attributes, message):
    inputs = {f"x{i}": shape and np.zeros(shape, np.float32) for i, shape in enumerate(shapes)}
    with pytest.raises(sard.Error, match=message):
        run_sard(node_model(op_type, inputs, **{"num_heads": 2, **attributes}), inputs)


@pytest.mark.parametrize("option", ["sliding_window_cache", "qk_output", "kv_cache_bit_width"])
def test_options_that_sard_lacks_are_named(option):
    inputs = grouped_inputs(drawing(), 1, 2, [3])
    with pytest.raises(sard.Error, match=f"does not support its {option}"):
        run_sard(node_model(GROUPED, inputs, num_heads=4, kv_num_heads=2, **{option: 1}), inputs)
