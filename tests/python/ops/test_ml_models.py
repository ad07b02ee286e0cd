"""Linear models and support vector machines."""

import numpy as np
import pytest
from classical import check_node, node_model, run_node
from oracles import assert_close, run_onnxruntime

import sard

TRANSFORMS = ["NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO"]
KERNELS = ["LINEAR", "POLY", "RBF", "SIGMOID"]
X = np.random.default_rng(0).standard_normal((30, 4)).astype(np.float32)


def normal(count):
    return np.random.default_rng(count).standard_normal(count).tolist()


@pytest.mark.parametrize("transform", TRANSFORMS)
@pytest.mark.parametrize("scores", [1, 2, 3])
@pytest.mark.parametrize("x", [X, X[0], (3 * X).astype(np.int64)], ids=["rows", "row", "ints"])
def test_linear_classifier(transform, scores, x):
    settings = {"coefficients": normal(4 * scores), "intercepts": normal(scores)}
    labels = ["a", "b", "c"][: max(scores, 2)]
    check_node(
        "LinearClassifier", x, classlabels_strings=labels, post_transform=transform, **settings
    )


@pytest.mark.parametrize("transform", [*TRANSFORMS, "PROBIT"])
@pytest.mark.parametrize("targets", [1, 3])
def test_linear_regressor(transform, targets):
    weights = [0.03 * w for w in normal(4 * targets)]
    settings = {"coefficients": weights, "intercepts": [0.25] * targets, "targets": targets}
    check_node("LinearRegressor", X, post_transform=transform, **settings)


def machine(kernel, vectors):
    return {
        "kernel_type": kernel,
        "kernel_params": [0.3, 0.5, 3.0],
        "support_vectors": normal(4 * vectors) or None,
    }


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("vectors", "one_class"), [(0, 0), (6, 0), (6, 1)])
def test_svm_regressor(kernel, vectors, one_class):
    settings = {"coefficients": normal(vectors or 4), "rho": [0.2], "one_class": one_class}
    check_node("SVMRegressor", X, n_supports=vectors, **settings, **machine(kernel, vectors))


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("classes", [2, 3, 4])
@pytest.mark.parametrize("gives_probabilities", [False, True])
@pytest.mark.parametrize("transform", ["NONE", "LOGISTIC"])
def test_svm_classifier(kernel, classes, gives_probabilities, transform):
    counts, pairs = [2, 3, 1, 2][:classes], classes * (classes - 1) // 2
    check_node(
        "SVMClassifier",
        X,
        classlabels_ints=[5, 8, 1, 0][:classes],
        vectors_per_class=counts,
        coefficients=normal((classes - 1) * sum(counts)),
        rho=normal(pairs),
        prob_a=[-0.4] * pairs if gives_probabilities else None,
        prob_b=normal(pairs) if gives_probabilities else None,
        post_transform=transform,
        **machine(kernel, sum(counts)),
    )


@pytest.mark.parametrize("labels", [["a", "b"], ["a", "b", "c"]])
def test_svm_classifier_without_support_vectors(labels):
    settings = {"coefficients": normal(4 * len(labels)), "rho": [0.1], **machine("LINEAR", 0)}
    check_node("SVMClassifier", X, classlabels_strings=labels, **settings)


@pytest.mark.parametrize(
    ("op_type", "settings"),
    [
        ("Scaler", {"offset": normal(4), "scale": normal(4)}),
        ("Normalizer", {"norm": "L2"}),
        ("LinearRegressor", {"coefficients": normal(8), "targets": 2, "post_transform": "SOFTMAX"}),
        (
            "SVMRegressor",
            {"coefficients": normal(3), "rho": [0.0], "n_supports": 3, **machine("RBF", 3)},
        ),
    ],
)
def test_gradient_follows_onnxruntimes_differences(op_type, settings):
    """These operators compute in float32 only, so the step is wide."""
    model, step = node_model(op_type, {"x": X}, **settings), np.float32(1e-2)
    seed = np.random.default_rng(1).standard_normal(
        run_node(op_type, X, **settings).shape, np.float32
    )
    moved = np.array(
        [
            [run_onnxruntime(model, {"x": X + move})["y"] for move in (unit, -unit)]
            for unit in step * np.eye(4, dtype=np.float32)
        ]
    )
    expected = np.sum((moved[:, 0] - moved[:, 1]) * seed, axis=2).T / (2 * step)
    gradients = sard.Session(sard.grad(model, "y", ["x"])).run({"x": X, "Gradient___y": seed})
    assert_close(gradients["Gradient___x"], expected, 1e-3)


@pytest.mark.parametrize(
    ("op_type", "settings", "message"),
    [
        ("LinearRegressor", {"coefficients": normal(5)}, "it takes 5 features a row"),
        ("LinearRegressor", {"coefficients": normal(5), "targets": 2}, "do not make 2 rows"),
        ("LinearRegressor", {"coefficients": normal(4), "post_transform": "EXP"}, "not 'EXP'"),
        ("LinearClassifier", {"coefficients": normal(4)}, "no class labels"),
        ("SVMRegressor", {"coefficients": normal(4)}, "no rho"),
        (
            "SVMClassifier",
            {"classlabels_ints": [0, 1], "vectors_per_class": [2, 1]},
            "does not fit",
        ),
    ],
)
def test_bad_settings_are_refused(op_type, settings, message):
    with pytest.raises(sard.Error, match=message):
        run_node(op_type, X, **settings)
