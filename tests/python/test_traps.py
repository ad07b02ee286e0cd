"""Cases that other ONNX tools have got wrong. Each answer follows from the specification."""

import numpy as np
from onnx.helper import make_empty_tensor_value_info, make_graph, make_node
from oracles import assert_close, declare, make_model, one_node

import sard


def run(op_type, x, constants=None, **options):
    feeds = {"x": np.asarray(x, np.float32)}
    return sard.Session(one_node(op_type, feeds, constants, **options)).run(feeds)["y"]


def gradients_of_sum(node, feeds, constants, wrt, symbolic=()):
    nodes = [node, make_node("ReduceSum", node.output, ["sum"], keepdims=0)]
    model = make_model(nodes, feeds, constants, ["sum"], symbolic=symbolic)
    results = sard.Session(sard.grad(model, "sum", wrt)).run(feeds)
    return [results[f"Gradient___{name}"] for name in wrt]


def test_ceil_mode_adds_no_window_that_starts_in_the_padding():
    feeds = {"x": np.ones((1, 2, 3, 6, 5), np.float32)}
    window = {"kernel_shape": [3] * 3, "strides": [3] * 3, "pads": [1] * 6, "ceil_mode": 1}
    model = one_node("MaxPool", feeds, opset=22, **window)
    assert sard.Session(model).run(feeds)["y"].shape == (1, 2, 2, 3, 2)
    model.graph.output[0].CopyFrom(declare("y", np.ones((1, 2, 2, 3, 3), np.float32)))
    assert sard.Session(model).run(feeds)["y"].shape == (1, 2, 2, 3, 2), "an old file's shape"


def test_a_pool_s_divisor_stops_at_the_end_of_the_padding():
    window = {"kernel_shape": [3, 3], "strides": [2, 2], "pads": [1] * 4, "ceil_mode": 1}
    x = np.arange(1, 17).reshape(1, 1, 4, 4)
    y = run("AveragePool", x, opset=18, count_include_pad=1, **window)
    np.testing.assert_allclose(y.ravel(), [14 / 9, 10 / 3, 2, 19 / 3, 11, 6, 4.5, 7.5, 4], 1e-6)


def test_conv_transpose_with_same_upper_keeps_the_size():
    x, w = np.arange(2, 6).reshape(1, 1, 2, 2), np.arange(2, 11, dtype="f4").reshape(1, 1, 3, 3)
    y = run("ConvTranspose", x, {"w": w}, opset=11, auto_pad="SAME_UPPER")
    assert y.tolist() == [[[[49, 63], [91, 105]]]]


def test_resize_repeats_the_edges():
    rest = {"roi": np.float32([]), "scales": np.float32([1, 1, 1, 2])}
    y = run("Resize", [[[[0, 1, 2, 3]]]], rest, opset=13, nearest_mode="floor")
    assert y.ravel().tolist() == [0, 0, 0, 1, 1, 2, 2, 3]


def test_a_negative_step_reaches_the_first_element():
    bounds = {"starts": [-1], "ends": [-(2**63 - 1)], "axes": [0], "steps": [-1]}
    assert run("Slice", [1, 2, 3, 4], bounds, opset=13).tolist() == [4, 3, 2, 1]


def test_softmax_changed_its_meaning_in_opset_13():
    np.testing.assert_allclose(run("Softmax", np.zeros((2, 3, 4)), opset=11), 1 / 12, 1e-6)
    np.testing.assert_allclose(run("Softmax", np.zeros((2, 3, 4)), opset=13), 1 / 4, 1e-6)


def test_the_last_of_uneven_parts_is_the_short_one():
    feeds = {"x": np.arange(10, dtype=np.float32)}
    node = make_node("Split", "x", "abc", num_outputs=3)
    parts = sard.Session(make_model([node], feeds, outputs="abc", opset=18)).run(feeds)
    assert [part.tolist() for part in parts.values()] == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9]]


def test_clip_skips_an_omitted_bound():
    feeds = {"x": np.float32([-9, 3, 9])}
    node = make_node("Clip", ["x", "", "high"], ["y"])
    model = make_model([node], feeds, {"high": np.float32(6)}, opset=11)
    assert sard.Session(model).run(feeds)["y"].tolist() == [-9, 3, 6]


def test_the_sum_of_an_empty_tensor_is_zero():
    assert run("ReduceSum", [], opset=13, keepdims=1).tolist() == [0]


def test_zero_padding_is_not_taken_for_a_pool_s_own():
    nodes = [make_node("Pad", "xp", "z"), make_node("MaxPool", "z", "y", kernel_shape=[2, 2])]
    feeds = {"x": np.full((1, 1, 2, 2), -1, np.float32)}
    model = make_model(nodes, feeds, {"p": np.int64([0, 0, 1, 1] * 2)})
    assert sard.Session(model).run(feeds)["y"].ravel().tolist() == [0, 0, 0, 0, -1, 0, 0, 0, 0]


def test_an_initializer_that_is_an_input_folds_only_while_it_is_not_fed():
    x, w = np.float32([1]), np.float32([2])
    nodes = [make_node("Mul", "ww", "s"), make_node("Add", "xs", "y")]
    session = sard.Session(make_model(nodes, {"x": x, "w": w}, {"w": w}))
    assert [value.name for value in session.model.inputs] == ["x"]
    for feeds, expected in [({}, 5), ({"w": [5]}, 26), ({}, 5), ({"w": [3]}, 10)]:
        assert session.run({"x": x, **feeds})["y"].tolist() == [expected]


def test_a_branch_reads_an_initializer_that_the_outer_graph_never_uses():
    def branch(op_type):
        nodes = [make_node(op_type, "w", [op_type])]
        return make_graph(nodes, op_type, [], [make_empty_tensor_value_info(op_type)])

    node = make_node("If", "c", "y", then_branch=branch("Identity"), else_branch=branch("Neg"))
    model = make_model([node], {"c": np.array(True)}, {"w": np.float32([7])})
    for variant in (model, sard.Builder.from_model(model).model().to_bytes()):
        session = sard.Session(variant)
        assert session.run({"c": np.array(True)})["y"].tolist() == [7]
        assert session.run({"c": np.array(False)})["y"].tolist() == [-7]


def test_nodes_may_be_stored_in_any_order():
    nodes = [
        make_node("Mul", "ab", "y"),
        make_node("Neg", "a", "b"),
        make_node("Identity", "x", "a"),
    ]
    feeds = {"x": np.array(3, np.float32)}
    assert sard.Session(make_model(nodes, feeds)).run(feeds)["y"] == -9


def test_the_gradients_of_repeated_and_negative_indices_add_up():
    feeds = {"x": np.zeros((3, 2), np.float32)}
    (dx,) = gradients_of_sum(make_node("Gather", "xi", "y"), feeds, {"i": [0, -1, 0]}, ["x"])
    assert dx.tolist() == [[2, 2], [0, 0], [1, 1]]


def test_a_weight_s_gradient_sums_over_a_symbolic_batch():
    feeds, weights = {"x": np.ones((2, 3, 4), np.float32)}, {"w": np.ones((4, 5), np.float32)}
    dw, dx = gradients_of_sum(make_node("MatMul", "xw", "y"), feeds, weights, ["w", "x"], [0])
    assert_close(dw, np.full((4, 5), 6, np.float32))
    assert_close(dx, np.full((2, 3, 4), 5, np.float32))


def test_layer_norm_has_gradients_without_its_optional_outputs():
    weights = {"s": np.float32([1, 1]), "b": np.float32([0, 0])}
    node = make_node("LayerNormalization", "xsb", "y")
    dscale, dbias = gradients_of_sum(node, {"x": np.float32([[1, 3]])}, weights, ["s", "b"])
    assert_close(dscale, np.float32([-1, 1]))
    assert dbias.tolist() == [1, 1]


def test_the_optimizer_never_changes_batch_norm_s_statistics():
    feeds = {"x": np.float32([[1, 2], [3, 5]])}
    weights = {name: np.float32([0.5, 1.5]) for name in "sbmv"}
    nodes = [
        make_node("BatchNormalization", "xsbmv", "z"),
        make_node("ReduceSum", "z", "y", keepdims=0),
    ]
    trainer = sard.Trainer(make_model(nodes, feeds, weights), "y")
    trainer.step(feeds)
    trained = trainer.model()
    changed = {name for name in weights if trained.constant(name).tolist() != [0.5, 1.5]}
    assert changed == {"s", "b"}
