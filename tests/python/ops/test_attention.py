"""ONNX's transformer operators. Its own cases cover each option; these cover their combinations."""

import numpy as np
import pytest
from nodes import (
    assert_matches_reference,
    assert_node_gradients,
    assert_node_matches_onnxruntime,
    drawing,
    node_model,
    run_sard,
)
from onnx.reference import ReferenceEvaluator
from oracles import assert_close, assert_gradients

import sard
from onnx import helper

ALL_OUTPUTS = ("y", "keys", "values", "scores")


@pytest.mark.parametrize("seed", range(30))
def test_random_attention_matches_the_reference(seed):
    rng, draw = np.random.default_rng(seed), drawing()
    batch, queries, keys, key_heads, group = (int(n) for n in rng.integers(1, 4, 5))
    heads, cache = key_heads * group, rng.choice(["none", "past", "counts"])
    past = int(rng.integers(0, 4)) if cache == "past" else 0
    is_causal = int(rng.integers(0, 2))
    # The reference takes the number of queries from the mask when it is causal.
    mask_rows = queries if is_causal else rng.choice([1, queries])
    mask_shape = [rng.choice([1, batch]), rng.choice([1, heads]), mask_rows][rng.integers(0, 3) :]
    mask = draw(*mask_shape, rng.integers(1, keys + past + 1))
    inputs = {
        "q": draw(batch, heads, queries, 4),
        "k": draw(batch, key_heads, keys, 4),
        "v": draw(batch, key_heads, keys, 3),
        "mask": [None, mask, mask > -0.5][seed % 3],
        "past_k": draw(batch, key_heads, past, 4) if cache == "past" else None,
        "past_v": draw(batch, key_heads, past, 3) if cache == "past" else None,
        "counts": rng.integers(0, keys + 1, batch) if cache == "counts" else None,
    }
    model = node_model(
        "Attention",
        inputs,
        ALL_OUTPUTS,
        opset=25,
        symbolic=range(4 * (seed % 2)),
        is_causal=is_causal,
        softcap=float(rng.choice([0, 0, 2])),
        left_window_size=int(rng.integers(-1, 2)),
        qk_matmul_output_mode=3,
    )
    assert_matches_reference(model, inputs)


def test_a_nan_among_the_queries_is_not_hidden_by_a_mask():
    draw = drawing()
    inputs = {"q": draw(1, 1, 2, 4), "k": draw(1, 1, 3, 4), "v": draw(1, 1, 3, 4)}
    inputs["q"][0, 0, 0, 0] = np.nan
    inputs["mask"] = np.array([[True, True, False], [False, False, False]])
    y = run_sard(node_model("Attention", inputs, opset=23), inputs)["y"][0, 0]
    assert np.isnan(y[0]).all()
    assert not y[1].any()


@pytest.mark.parametrize("softcap", [0.0, 2.0])
def test_attention_gradients(softcap):
    draw = drawing(np.float64)
    inputs = {"q": draw(2, 2, 8), "k": draw(2, 2, 4), "v": draw(2, 2, 2), "mask": draw(2, 3)}
    inputs |= {"past_k": draw(2, 2, 1, 2), "past_v": draw(2, 2, 1, 1)}
    assert_node_gradients(
        "Attention",
        inputs,
        opset=24,
        symbolic=[0],
        is_causal=1,
        q_num_heads=4,
        kv_num_heads=2,
        softcap=softcap,
    )


@pytest.mark.parametrize("interleaved", [0, 1])
@pytest.mark.parametrize(("shape", "turned"), [((2, 3, 12), 0), ((2, 2, 3, 6), 4)])
def test_rotary_embedding(shape, turned, interleaved):
    draw, pairs = drawing(), turned // 2 or 3
    inputs = {"x": draw(*shape), "cos": draw(9, pairs), "sin": draw(9, pairs)}
    inputs["positions"] = np.array([[0, 1, 2], [8, 3, 3]])
    assert_node_matches_onnxruntime(
        "RotaryEmbedding",
        inputs,
        opset=23,
        num_heads=2,
        rotary_embedding_dim=turned,
        interleaved=interleaved,
    )


@pytest.mark.parametrize(("mode", "axis"), [("linear", 1), ("circular", -2), ("circular", 3)])
def test_tensor_scatter(mode, axis):
    draw, shape = drawing(np.float64), [2, 3, 3, 3]
    shape[axis] = 2
    inputs = {"cache": draw(2, 3, 3, 3), "update": draw(*shape)}
    inputs["starts"] = np.array([1, 0 if mode == "linear" else 5])
    settings = {"opset": 24, "symbolic": range(4), "mode": mode, "axis": axis}
    assert_matches_reference(node_model("TensorScatter", inputs, **settings), inputs)
    assert_node_gradients("TensorScatter", inputs, **settings)


@pytest.mark.parametrize("start", [-1, 3])
def test_a_write_outside_the_cache_is_refused(start):
    draw = drawing()
    inputs = {"cache": draw(2, 4, 1), "update": draw(2, 2, 1), "starts": np.array([start, 0])}
    with pytest.raises(sard.Error, match="out of range"):
        run_sard(node_model("TensorScatter", inputs, opset=24), inputs)


@pytest.mark.parametrize("length", [0, 1, 6])
def test_causal_convolution_of_any_length(length):
    draw = drawing()
    inputs = {"x": draw(2, 3, length), "w": draw(3, 1, 3), "b": draw(3), "past": draw(2, 3, 4)}
    model = node_model(
        "CausalConvWithState",
        inputs,
        ("y", "state"),
        opset=29,
        symbolic=[0, 2],
        dilation=2,
        activation="silu",
    )
    assert_matches_reference(model, inputs)


def test_grouped_products_with_open_sizes():
    draw = drawing()
    inputs = {"x": draw(3, 4), "w": draw(5, 2, 4), "groups": np.array([[4, 0], [1, 1], [2, 4]])}
    inputs["b"] = draw(5, 2)
    model = node_model("GroupedMatMul", inputs, opset=29, symbolic=range(3), transB=1)
    assert_matches_reference(model, inputs)
    with pytest.raises(sard.Error, match="out of range"):
        run_sard(model, {**inputs, "groups": -inputs["groups"]})


@pytest.mark.parametrize(
    ("op_type", "shapes", "attributes", "message"),
    [
        ("Attention", [(1, 2, 8)] * 3, {}, "'q_num_heads' must give a positive number"),
        ("Attention", [(1, 3, 2, 4), (1, 2, 2, 4), (1, 2, 2, 4)], {}, "cannot share 2 key heads"),
        ("Attention", [(1, 1, 2, 4)] * 3 + [(2, 3)], {}, "mask covers 3 keys, but there are 2"),
        ("RotaryEmbedding", [(1, 1, 2, 4), (1, 2, 3), (1, 2, 3)], {}, "hold 3 angles"),
        ("TensorScatter", [(1, 2, 3), (1, 3, 3)], {}, "longer than its cache"),
        ("SwiGLU", [(2, 3), (1, 3)], {}, r"must have \[2, 3\]"),
        ("GeGLU", [(2,), (2,)], {"approximate": "fast"}, "not 'fast'"),
    ],
)
@pytest.mark.parametrize("symbolic", [(), range(4)])
def test_malformed_nodes_are_refused(op_type, shapes, attributes, message, symbolic):
    inputs = {f"x{i}": np.zeros(shape, np.float32) for i, shape in enumerate(shapes)}
    with pytest.raises(sard.Error, match=message):
        run_sard(node_model(op_type, inputs, opset=29, symbolic=symbolic, **attributes), inputs)


def linear_inputs(draw, tokens, value_heads=2, query_heads=2):
    inputs = {
        "q": draw(2, tokens, 3 * query_heads),
        "k": draw(2, tokens, 6) / 2,
        "v": draw(2, tokens, 2 * value_heads),
    }
    inputs["past"] = draw(2, value_heads, 3, 2)
    inputs["decay"] = -np.abs(draw(2, tokens, 3 * value_heads))
    inputs["beta"] = draw(2, tokens, 1)
    return inputs


@pytest.mark.parametrize("tokens", [0, 4])
@pytest.mark.parametrize(("query_heads", "value_heads"), [(4, 0), (2, 4)])
def test_linear_attention_with_open_sizes(tokens, query_heads, value_heads):
    inputs = linear_inputs(drawing(), tokens, value_heads or 2, query_heads)
    model = node_model(
        "LinearAttention",
        inputs,
        ("y", "state", "states"),
        opset=29,
        symbolic=range(4),
        q_num_heads=query_heads,
        kv_num_heads=2,
        v_num_heads=value_heads,
    )
    assert_matches_reference(model, inputs)


def test_linear_attention_gradients():
    """It takes no float64, so the differences are of the reference's float32 results."""
    draw, step = drawing(), 1 / 64
    inputs, seed = linear_inputs(draw, 3), draw(2, 3, 4)
    model = node_model(
        "LinearAttention", inputs, ("y", "state"), opset=29, q_num_heads=2, kv_num_heads=2
    )
    gradients = sard.Session(sard.grad(model, "y", list(inputs))).run(
        {**inputs, "Gradient___y": seed}
    )
    reference = ReferenceEvaluator(model)
    for name, array in inputs.items():
        direction = draw(*array.shape) / 4
        ahead, behind = (
            reference.run(["y"], {**inputs, name: array + distance * direction})[0]
            for distance in (step, -step)
        )
        expected = np.sum((ahead - behind) * seed) / (2 * step)
        assert np.sum(gradients[f"Gradient___{name}"] * direction) == pytest.approx(
            expected, rel=1e-2, abs=1e-3
        )


def flex_model(feeds, score_mod="Add"):
    """Its scores are modified by a value of the outer graph."""
    scores, modified = (helper.make_empty_tensor_value_info(name) for name in ("s", "t"))
    body = helper.make_graph(
        [helper.make_node(score_mod, ["s", "bias"], ["t"])], "mod", [scores], [modified]
    )
    model = node_model(
        "ai.onnx.preview.FlexAttention", feeds, opset=25, symbolic=[0], score_mod=body
    )
    del model.graph.node[0].input[3:]
    return model


def test_flex_attention_captures_outer_values():
    draw = drawing(np.float64)
    inputs = {
        "q": draw(1, 2, 3, 2),
        "k": draw(1, 1, 2, 2),
        "v": draw(1, 1, 2, 3),
        "bias": draw(3, 2),
    }
    expected = ReferenceEvaluator(node_model("Attention", inputs, opset=25)).run(None, inputs)[0]
    assert_close(run_sard(flex_model(inputs), inputs)["y"], expected)
    assert_gradients(flex_model, inputs)
    with pytest.raises(sard.Error, match="its score_mod must give float64"):
        run_sard(flex_model(inputs, "Less"), inputs)
