import numpy as np
import pytest
from oracles import assert_close, make_model, one_node, run_onnxruntime

import sard
from onnx import helper

FEEDS = {"x": np.random.default_rng(0).uniform(1, 2, (100, 100)).astype(np.float32)}


def settings(ratio=0.25, is_training=True):
    return {"ratio": np.float32(ratio), "mode": np.bool_(is_training)}


def run_with_mask(constants, opset=21, **attributes):
    node = helper.make_node("Dropout", ["x", *constants], ["y", "mask"], **attributes)
    return sard.Session(make_model([node], FEEDS, constants, ["y", "mask"], opset=opset)).run(FEEDS)


@pytest.mark.parametrize(
    ("opset", "constants"),
    [(7, {}), (10, {}), (13, {}), (13, settings(is_training=False)), (22, settings(ratio=0))],
)
def test_an_idle_dropout_keeps_everything(opset, constants):
    found = run_with_mask(constants, opset)
    np.testing.assert_array_equal(found["y"], FEEDS["x"])
    assert_close(found["mask"], np.ones((100, 100), np.float32 if opset < 10 else bool))
    exported = sard.grad(one_node("Dropout", FEEDS, constants, opset=opset), "y", ["x"])
    assert {node.op_type for node in exported.to_onnx().graph.node} == {"Identity"}


def test_training_mode_drops_by_the_seed_and_rescales():
    found = run_with_mask(settings(), seed=1)
    assert found["mask"].mean() == pytest.approx(0.75, abs=0.02)
    assert_close(found["y"], FEEDS["x"] * found["mask"] / 0.75)
    np.testing.assert_array_equal(run_with_mask(settings(), seed=1)["mask"], found["mask"])
    assert (run_with_mask(settings(), seed=2)["mask"] != found["mask"]).any()


def test_a_trainer_uses_one_mask_for_both_passes_and_a_new_one_each_step():
    nodes = [
        helper.make_node("PRelu", ["x", "slope"], ["same"]),
        helper.make_node("Dropout", ["same", "ratio", "mode"], ["y"]),
        helper.make_node("ReduceSumSquare", ["y"], ["loss"], keepdims=0),
    ]
    constants = {"slope": np.ones(100, np.float32), **settings()}
    trainer = sard.Trainer(make_model(nodes, FEEDS, constants, ["y", "loss"]), "loss")
    first = trainer.gradients(FEEDS, ["x"])["x"]
    kept = first != 0
    assert kept.mean() == pytest.approx(0.75, abs=0.02)
    assert_close(first, 2 * FEEDS["x"] * kept / 0.75**2)
    trainer.step(FEEDS)
    assert ((trainer.gradients(FEEDS, ["x"])["x"] != 0) != kept).any()
    np.testing.assert_array_equal(trainer.run(FEEDS, ["y"])["y"], FEEDS["x"])


@pytest.mark.parametrize("run", [run_onnxruntime, lambda m, feeds: sard.Session(m).run(feeds)])
def test_an_exported_gradient_shares_the_mask_of_its_dropout(run):
    exported = sard.grad(one_node("Dropout", FEEDS, settings()), "y", ["x"]).to_onnx()
    found = run(exported, {**FEEDS, "Gradient___y": 3 * FEEDS["x"]})
    kept = found["y"] != 0
    assert kept.mean() == pytest.approx(0.75, abs=0.02)
    assert_close(found["y"], FEEDS["x"] * kept / 0.75)
    assert_close(found["Gradient___x"], 3 * found["y"])


@pytest.mark.parametrize("ratio", [-0.5, 1, np.nan])
def test_a_bad_ratio_is_refused(ratio):
    with pytest.raises(sard.Error, match="ratio must be at least 0 and less than 1"):
        run_with_mask(settings(ratio))
