from collections import defaultdict

import numpy as np
import pytest
from classical import ML, check_node, node_model, run_node
from oracles import assert_close, run_onnxruntime

import sard
from onnx import numpy_helper

MODES = ["BRANCH_LEQ", "BRANCH_LT", "BRANCH_GTE", "BRANCH_GT", "BRANCH_EQ", "BRANCH_NEQ"]
TRANSFORMS = ["NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO"]
FEATURES = 4


def rows(rng, count=300):
    """Small integers, so that they often equal a threshold, and some missing values."""
    x = rng.integers(-3, 4, (count, FEATURES)).astype(np.float32)
    return np.where(rng.random(x.shape) < 0.1, np.float32("nan"), x)


def random_forest(rng, prefix, targets, low=-1.0):
    """Five trees in the older encoding; each leaf votes for all of `targets`."""
    lists = defaultdict(list)
    for tree in range(5):
        branches = int(rng.integers(0, 12))
        for node in range(2 * branches + 1):
            is_leaf = node >= branches
            fields = {
                "treeids": 3 * tree,
                "nodeids": node,
                "modes": "LEAF" if is_leaf else str(rng.choice(MODES)),
                "featureids": int(rng.integers(FEATURES)),
                "values": float(rng.integers(-2, 3)),
                "truenodeids": 0 if is_leaf else 2 * node + 1,
                "falsenodeids": 0 if is_leaf else 2 * node + 2,
                "missing_value_tracks_true": int(rng.integers(2)),
            }
            for name, value in fields.items():
                lists[f"nodes_{name}"].append(value)
            for target in targets if is_leaf else ():
                vote = {"treeids": 3 * tree, "nodeids": node, "ids": target}
                for name, value in {**vote, "weights": rng.uniform(low, 0.2)}.items():
                    lists[f"{prefix}_{name}"].append(value)
    return dict(lists)


@pytest.mark.parametrize("aggregate", ["SUM", "AVERAGE", "MIN", "MAX"])
@pytest.mark.parametrize("transform", TRANSFORMS)
@pytest.mark.parametrize("targets", [1, 3])
def test_regressor(aggregate, transform, targets):
    rng = np.random.default_rng(targets)
    forest = random_forest(rng, "target", range(targets))
    settings = {"aggregate_function": aggregate, "post_transform": transform, "n_targets": targets}
    base = rng.random(targets).tolist()
    check_node("TreeEnsembleRegressor", rows(rng), base_values=base, **settings, **forest)


@pytest.mark.parametrize("transform", TRANSFORMS)
@pytest.mark.parametrize("low", [0.0, -0.2])
@pytest.mark.parametrize("bases", [0, 1, 2])
@pytest.mark.parametrize("voted", [[0], [1], [0, 1]], ids=str)
def test_two_classes(transform, low, bases, voted):
    rng = np.random.default_rng(bases)
    forest = random_forest(rng, "class", voted, low)
    base = [0.03, -0.05][:bases] or None
    settings = {"classlabels_strings": ["no", "yes"], "post_transform": transform}
    check_node("TreeEnsembleClassifier", rows(rng), base_values=base, **settings, **forest)


@pytest.mark.parametrize("transform", [*TRANSFORMS, "PROBIT"])
@pytest.mark.parametrize("dtype", ["float32", "float64", "int64"])
def test_many_classes(transform, dtype):
    rng = np.random.default_rng(0)
    # Sums stay off one half, where ONNX Runtime's probit loses its digits.
    forest = random_forest(rng, "class", range(3), 0.13)
    x = np.nan_to_num(rows(rng)).astype(dtype)
    settings = {"classlabels_int64s": [7, 3, 9], "post_transform": transform}
    check_node("TreeEnsembleClassifier", x, ML, 1, **settings, **forest)


def indexed_forest(**changes):
    return {
        "n_targets": 2,
        "tree_roots": [0, 2],
        "nodes_modes": numpy_helper.from_array(np.uint8([0, 6, 6])),
        "nodes_featureids": [0, 1, 3],
        "nodes_splits": numpy_helper.from_array(np.float32([0, 0, 0])),
        "membership_values": numpy_helper.from_array(np.float32([1, -2, np.nan, 3, np.nan])),
        "nodes_truenodeids": [1, 0, 3],
        "nodes_trueleafs": [0, 1, 1],
        "nodes_falsenodeids": [2, 1, 0],
        "nodes_falseleafs": [1, 1, 1],
        "leaf_targetids": [0, 1, 0, 1],
        "leaf_weights": numpy_helper.from_array(np.float32([1, 20, 300, 4000])),
        **changes,
    }


@pytest.mark.parametrize("aggregate", range(4))
def test_membership(aggregate):
    forest = indexed_forest(aggregate_function=aggregate)
    check_node("TreeEnsemble", rows(np.random.default_rng(0)), ML, 5, **forest)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"nodes_truenodeids": [0, 0, 3]}, "a tree has a cycle"),
        ({"nodes_truenodeids": [3, 0, 3]}, "node 3 is not in the range 0 to 2"),
        ({"nodes_falsenodeids": [2, 1, -1]}, "leaf -1 is not in the range"),
        ({"tree_roots": [5]}, "root 5"),
        ({"leaf_targetids": [0, 1, 2, 1]}, "target 2"),
        ({"nodes_featureids": [0, 1, 4]}, "read feature 4"),
        ({"nodes_featureids": [0, 1]}, "nodes_featureids must have 3 elements"),
        ({"membership_values": None}, "too few sets"),
    ],
)
def test_malformed_trees_are_refused(changes, message):
    x = rows(np.random.default_rng(0))
    with pytest.raises(sard.Error, match=message):
        run_node("TreeEnsemble", x, ML, 5, **indexed_forest(**changes))


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("nodes_truenodeids", 0, "a tree has a cycle"),
        ("nodes_falsenodeids", 99, "tree 0 has no node 99"),
        ("nodes_nodeids", 1, "tree 0 has node 1 twice"),
        ("nodes_modes", "BRANCH", "'BRANCH' is not a mode"),
        ("target_nodeids", 99, "tree 0 has no node 99"),
        ("target_ids", 1, "target 1 is not in the range"),
    ],
)
def test_malformed_older_trees_are_refused(name, value, message):
    rng = np.random.default_rng(0)
    forest = random_forest(rng, "target", [0])
    forest[name][0] = value
    with pytest.raises(sard.Error, match=message):
        run_node("TreeEnsembleRegressor", rows(rng), n_targets=1, **forest)


def test_a_gradient_model_keeps_its_trees_and_their_opset():
    rng = np.random.default_rng(0)
    x = np.nan_to_num(rows(rng))
    model = node_model(
        "TreeEnsembleRegressor", {"x": x}, n_targets=1, **random_forest(rng, "target", [0])
    )
    b = sard.Builder.from_model(model)
    b.output(b.onnx.ReduceSum(b.value("y") * b.value("x"), keepdims=0), "sum")
    results = run_onnxruntime(sard.grad(b.model(), "sum", ["x"]), {"x": x})
    assert_close(
        results["Gradient___x"], np.broadcast_to(run_onnxruntime(model, {"x": x})["y"], x.shape)
    )
