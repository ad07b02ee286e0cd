"""scikit-learn pipelines, as skl2onnx writes them, against ONNX Runtime."""

import numpy as np
import pytest
from classical import assert_runs_alike, strings
from skl2onnx import convert_sklearn
from skl2onnx.common.data_types import FloatTensorType, StringTensorType
from sklearn import ensemble, linear_model, naive_bayes, neighbors, preprocessing, svm
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline

ROWS, TRAINING_ROWS, NUMBERS = 300, 200, 4
OPSETS = {"": 18, "ai.onnx.ml": 3}

CLASSIFIERS = {
    "forest": lambda: ensemble.RandomForestClassifier(21, min_samples_leaf=2, random_state=0),
    "boosting": lambda: ensemble.GradientBoostingClassifier(n_estimators=20, random_state=0),
    "logistic": linear_model.LogisticRegression,
    "svc": svm.SVC,
    "svc_probabilities": lambda: svm.SVC(probability=True, random_state=0),
    "neighbours": neighbors.KNeighborsClassifier,
    "bayes": naive_bayes.GaussianNB,
}
REGRESSORS = {
    "forest": lambda: ensemble.ExtraTreesRegressor(20, random_state=0),
    "boosting": lambda: ensemble.GradientBoostingRegressor(n_estimators=20, random_state=0),
    "ridge": linear_model.Ridge,
    "svr": svm.SVR,
    "neighbours": neighbors.KNeighborsRegressor,
}


def check_on_table(estimator, targets_of):
    """Numbers with gaps, and a column of strings with one that training never sees."""
    rng = np.random.default_rng(0)
    numbers = rng.normal(3, 2, (ROWS, NUMBERS)).astype(np.float32)
    colours = rng.choice(strings(["red", "grün", "blue"]), (ROWS, 1))
    targets = targets_of(
        numbers[:, 0] - numbers[:, 1] + (colours[:, 0] == "red") + rng.random(ROWS)
    )
    numbers[rng.random(numbers.shape) < 0.05] = np.nan
    colours[-1] = "unseen"
    columns = ColumnTransformer(
        [
            (
                "numbers",
                make_pipeline(SimpleImputer(), preprocessing.StandardScaler()),
                list(range(NUMBERS)),
            ),
            ("colours", preprocessing.OneHotEncoder(handle_unknown="ignore"), [NUMBERS]),
        ]
    )
    pipeline = make_pipeline(columns, estimator)
    pipeline.fit(np.hstack([numbers, colours])[:TRAINING_ROWS], targets[:TRAINING_ROWS])
    types = [
        ("numbers", FloatTensorType([None, NUMBERS])),
        ("colours", StringTensorType([None, 1])),
    ]
    model = convert_sklearn(pipeline, initial_types=types, target_opset=OPSETS)
    assert_runs_alike(model, {"numbers": numbers, "colours": colours})


@pytest.mark.parametrize("estimator", CLASSIFIERS)
@pytest.mark.parametrize("labels", [[3, 8], ["low", "mid", "high"]], ids=["two", "three"])
def test_classifiers(estimator, labels):
    edges = [0, 2][: len(labels) - 1]
    check_on_table(CLASSIFIERS[estimator](), lambda y: np.array(labels)[np.digitize(y, edges)])


@pytest.mark.parametrize("estimator", REGRESSORS)
def test_regressors(estimator):
    check_on_table(REGRESSORS[estimator](), lambda y: y)


@pytest.mark.parametrize(
    "settings", [{}, {"ngram_range": (1, 2), "sublinear_tf": True}, {"analyzer": "char"}], ids=str
)
def test_text(settings):
    rng = np.random.default_rng(0)
    words = ["The", "cat", "sat", "on", "MATS,", "dogs", "bark!", "at", "Night", "café", "42"]
    texts = strings([" ".join(rng.choice(words, rng.integers(1, 12))) for _ in range(ROWS)])
    pipeline = make_pipeline(TfidfVectorizer(**settings), linear_model.LogisticRegression())
    pipeline.fit(texts, ["cat" if "cat" in text else "other" for text in texts])
    model = convert_sklearn(
        pipeline,
        initial_types=[("text", StringTensorType([None, 1]))],
        options={TfidfVectorizer: {"locale": "C.UTF-8"}},
        target_opset=OPSETS,
    )
    assert_runs_alike(model, {"text": strings([*texts[:20], "", "Never seen"])[:, None]})
