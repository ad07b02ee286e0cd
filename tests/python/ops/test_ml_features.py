"""The operators of ai.onnx.ml that scale, select and encode features, and those on maps."""

import numpy as np
import pytest
from classical import ML, assert_runs_alike, check_node, node_model, run_node, strings

import sard
from onnx import TensorProto, helper, numpy_helper

X = np.array([[1, -2, 0], [0, 0, 0], [-4, -1, -3], [2, 7, 1]])
WORDS = strings([["b", "é"], ["", "unseen"]])


@pytest.mark.parametrize("dtype", ["float32", "float64", "int32", "int64"])
@pytest.mark.parametrize("x", [X, X[0]], ids=["rows", "row"])
@pytest.mark.parametrize(
    ("op_type", "settings"),
    [
        ("Scaler", {"offset": [0.5, 1.0, -2.0], "scale": [2.0, 0.1, 3.0]}),
        ("Scaler", {"offset": [0.5], "scale": [2.0]}),
        *(("Normalizer", {"norm": norm}) for norm in ("MAX", "L1", "L2")),
    ],
)
def test_scaling(dtype, x, op_type, settings):
    check_node(op_type, x.astype(dtype), **settings)


def test_binarizer():
    check_node("Binarizer", X.astype(np.float32), threshold=1.0)


@pytest.mark.parametrize("values", [[9], [7, 8, 9]])
def test_imputer(values):
    check_node("Imputer", X, imputed_value_int64s=values, replaced_value_int64=1)
    for missing in (0.0, np.nan):
        x = np.where(X == 0, missing, X).astype(np.float32)
        floats = [float(value) for value in values]
        check_node("Imputer", x, imputed_value_floats=floats, replaced_value_float=missing)


@pytest.mark.parametrize("x", [X, X[0], X.reshape(2, 2, 3), WORDS], ids=range(4))
def test_array_feature_extractor(x):
    feeds = {"x": x, "indices": np.array([[1, 0], [1, 1]])}
    assert_runs_alike(node_model("ArrayFeatureExtractor", feeds), feeds)


def test_feature_vectorizer_cuts_and_pads():
    feeds = {"a": X, "b": X + 1, "c": X.reshape(4, 3, 1)}
    assert_runs_alike(node_model("FeatureVectorizer", feeds, inputdimensions=[2, 5, 3]), feeds)


LISTS = {"strings": ["é", "", "b"], "int64s": [7, 0, -2], "floats": [7.0, 0.0, -2.0]}
INPUTS = {"strings": WORDS, "int64s": X, "floats": X.astype(np.float32)}


@pytest.mark.parametrize("keys", LISTS)
@pytest.mark.parametrize("values", LISTS)
@pytest.mark.parametrize("version", [2, 4])
def test_label_encoder(keys, values, version):
    lists = {f"keys_{keys}": LISTS[keys], f"values_{values}": LISTS[values]}
    check_node("LabelEncoder", INPUTS[keys], ML, version, **lists)


def test_label_encoder_finds_any_nan_and_the_last_of_equal_keys():
    tensors = {
        "keys": [np.nan, 0, 1, 1],
        "values": np.int16([1, 2, 3, 4]),
        "default": np.int16([9]),
    }
    lists = {f"{name}_tensor": numpy_helper.from_array(np.array(a)) for name, a in tensors.items()}
    y = run_node("LabelEncoder", np.array([-np.nan, -0.0, 1, 5]), ML, 4, **lists)
    assert (y.dtype, y.tolist()) == (np.int16, [1, 2, 4, 9])


@pytest.mark.parametrize("x", [WORDS, X], ids=["strings", "ints"])
def test_two_way_encoders(x):
    check_node("CategoryMapper", x, cats_strings=LISTS["strings"], cats_int64s=LISTS["int64s"])
    check_node("LabelEncoder", x, ML, 1, classes_strings=LISTS["strings"], default_int64=5)


@pytest.mark.parametrize("kind", INPUTS)
def test_one_hot_encoder(kind):
    name = "strings" if kind == "strings" else "int64s"
    categories = {f"cats_{name}": LISTS[name]}
    check_node("OneHotEncoder", INPUTS[kind], **categories)
    with pytest.raises(sard.Error, match=r"('unseen'|1) is not one of its categories"):
        run_node("OneHotEncoder", INPUTS[kind], zeros=0, **categories)


@pytest.mark.parametrize("labels", ["strings", "int64s"])
@pytest.mark.parametrize("x", [X, X[0]], ids=["rows", "row"])
def test_zip_map(labels, x):
    check_node("ZipMap", x.astype(np.float32), **{f"classlabels_{labels}": LISTS[labels]})


def map_type(keys, values):
    return helper.make_map_type_proto(keys, helper.make_tensor_type_proto(values, []))


@pytest.mark.parametrize(
    ("keys", "x", "vocabulary"),
    [
        (
            TensorProto.STRING,
            {"b": 1.5, "c": 2.0, "é": 3.0},
            {"string_vocabulary": LISTS["strings"]},
        ),
        (TensorProto.INT64, {-2: 1.5, 4: 2.0, 7: 3.0}, {"int64_vocabulary": LISTS["int64s"]}),
    ],
)
def test_dict_vectorizer(keys, x, vocabulary):
    model = node_model("DictVectorizer", {"x": map_type(keys, TensorProto.FLOAT)}, **vocabulary)
    assert_runs_alike(model, {"x": x})


@pytest.mark.parametrize("form", ["DENSE", "SPARSE"])
@pytest.mark.parametrize("to", ["TO_FLOAT", "TO_INT64", "TO_STRING"])
def test_cast_map(form, to):
    inputs = {"x": map_type(TensorProto.INT64, TensorProto.FLOAT)}
    model = node_model("CastMap", inputs, cast_to=to, map_form=form, max_map=4)
    assert_runs_alike(model, {"x": {3: 1.5, 0: -2.25, 9: 4.0}})


def test_cast_map_reads_numbers_from_strings():
    session = sard.Session(
        node_model("CastMap", {"x": map_type(TensorProto.INT64, TensorProto.STRING)})
    )
    assert session.run({"x": {3: "1.5", 0: "-2e1"}})["y"].tolist() == [[-20, 1.5]]
    with pytest.raises(sard.Error, match="pear"):
        session.run({"x": {0: "pear"}})


@pytest.mark.parametrize(
    ("op_type", "settings", "message"),
    [
        ("Scaler", {"scale": [1.0, 2.0]}, "scale must have 3 elements"),
        ("Imputer", {"imputed_value_int64s": [1]}, "needs imputed_value_floats"),
        ("LabelEncoder", {"keys_floats": [1.0], "values_int64s": [1, 2]}, "1 keys and 2 values"),
        ("LabelEncoder", {"keys_int64s": [1], "values_int64s": [1]}, "its keys are int64"),
        ("ZipMap", {"classlabels_int64s": [1]}, "it takes 1 features a row"),
    ],
)
def test_bad_settings_are_refused(op_type, settings, message):
    with pytest.raises(sard.Error, match=message):
        run_node(op_type, INPUTS["floats"], **settings)
