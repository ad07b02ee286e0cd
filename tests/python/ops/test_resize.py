import numpy as np
import pytest
from onnx.reference import ReferenceEvaluator
from oracles import assert_close, assert_gradients, assert_matches_onnxruntime, make_model, one_node

import sard
from onnx import helper

MODES = ["nearest", "linear", "cubic"]
ROUNDINGS = ["round_prefer_floor", "round_prefer_ceil", "floor", "ceil"]
MAPPINGS = [
    "half_pixel",
    "half_pixel_symmetric",
    "pytorch_half_pixel",
    "align_corners",
    "asymmetric",
    "tf_crop_and_resize",
]


def resize(feeds, constants=None, *, opset=19, symbolic=(), **attributes):
    given = feeds | (constants or {})
    names = [name if name in given else "" for name in ("x", "roi", "scales", "sizes")]
    node = helper.make_node("Resize", names, ["y"], **attributes)
    return make_model([node], feeds, constants, opset=opset, symbolic=symbolic)


def random_resize(mode, mapping, seed):
    """An image, the other inputs, and attributes."""
    rng = np.random.default_rng(seed)
    x = rng.standard_normal((2, 1, *rng.integers(3, 7, 2)))
    if seed % 2:
        rest = {"sizes": np.array([2, 1, *rng.integers(1, 10, 2)])}
    else:
        rest = {"scales": np.array([1, 1, *rng.choice([0.5, 0.75, 1.5, 2, 2.375], 2)], np.float32)}
    if mapping == "tf_crop_and_resize":
        rest["roi"] = np.array([0, 0, 0.125, -0.25, 1, 1, 0.75, 1.125], np.float32)
    attributes = {
        "mode": mode,
        "coordinate_transformation_mode": mapping,
        "nearest_mode": ROUNDINGS[seed // 2 % 4],
        "antialias": int(mode != "nearest" and seed % 3 == 1),
        "exclude_outside": int(mode == "cubic" and seed % 4 > 1),
        "cubic_coeff_a": rng.choice([-0.5, -0.75]),
        "extrapolation_value": 7.0,
    }
    return {"x": x}, rest, attributes


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("mapping", MAPPINGS)
@pytest.mark.parametrize("mode", MODES)
def test_gradient(mode, mapping, seed):
    feeds, rest, attributes = random_resize(mode, mapping, seed)
    assert_gradients(lambda x: resize(x, rest, symbolic=[0, 2][:seed], **attributes), feeds)


@pytest.mark.parametrize("scale", [0.7, 1.1, 3.3])
@pytest.mark.parametrize("mapping", ["asymmetric", "tf_half_pixel_for_nn"])
def test_inexact_scales_pick_as_onnxruntime_does(scale, mapping):
    feeds = {"x": np.arange(30, dtype=np.int32)[None]}
    rest = {"roi": np.float32([]), "scales": np.float32([1, scale])}
    attributes = {"coordinate_transformation_mode": mapping, "nearest_mode": "floor"}
    assert_matches_onnxruntime(resize(feeds, rest, opset=11, symbolic=[1], **attributes), feeds)


@pytest.mark.parametrize("policy", ["not_larger", "not_smaller"])
def test_a_kept_aspect_ratio(policy):
    feeds = {"x": np.random.default_rng(0).standard_normal((1, 1, 4, 7), np.float32)}
    attributes = {"mode": "linear", "axes": [3, 2], "keep_aspect_ratio_policy": policy}
    assert_matches_onnxruntime(resize(feeds, {"sizes": [9, 9]}, symbolic=[2], **attributes), feeds)
    wide = {"x": feeds["x"].astype(np.float64)}
    assert_gradients(lambda x: resize(x, {"sizes": [9, 9]}, symbolic=[2], **attributes), wide)


def test_a_symmetric_coordinate_that_is_a_whole_number_stays_one():
    feeds = {"x": np.float32([0, 1, 2])}
    attributes = {"coordinate_transformation_mode": "half_pixel_symmetric", "nearest_mode": "floor"}
    model = resize(feeds, {"scales": np.float32([1.5])}, **attributes)
    assert sard.Session(model).run(feeds)["y"].tolist() == [0, 0, 1, 2]  # of 0, 2/3, 4/3 and 2


def test_integers_round_and_saturate():
    feeds = {"x": np.array([[0, 0, 255, 255]], np.uint8)}
    model = resize(feeds, {"sizes": [1, 9]}, mode="cubic")
    assert_close(sard.Session(model).run(feeds)["y"], ReferenceEvaluator(model).run(None, feeds)[0])


@pytest.mark.parametrize("mode", MODES[:2])
def test_older_spellings(mode):
    feeds = {"x": np.random.default_rng(0).standard_normal((1, 2, 5, 4), np.float32)}
    larger, mixed = np.float32([1, 1, 2, 1.5]), np.float32([1, 1, 0.6, 2])
    models = [
        one_node("Upsample", feeds, opset=7, mode=mode, scales=larger.tolist()),
        one_node("Upsample", feeds, {"scales": larger}, opset=9, mode=mode, symbolic=[2]),
        one_node("Resize", feeds, {"scales": larger}, opset=10, mode=mode),
        one_node("Resize", feeds, {"scales": mixed}, opset=10, mode=mode),
    ]
    for model in models:
        assert_matches_onnxruntime(model, feeds)


@pytest.mark.parametrize(
    ("rest", "attributes", "message"),
    [
        ({}, {}, "either scales or sizes"),
        ({"sizes": [4]}, {}, "sizes must have 2 elements"),
        ({"sizes": [4, 4]}, {}, "empty axis cannot be enlarged"),
        ({"sizes": [0, 4]}, {"mode": "area"}, "there is no mode 'area'"),
        ({"sizes": [0, 4]}, {"axes": [0, -2]}, "axis 0 is named twice"),
        ({"sizes": [0, 4]}, {"coordinate_transformation_mode": MAPPINGS[-1]}, "roi must have 4"),
        ({"scales": np.float32([1, np.nan])}, {}, "scale of nan is out of range"),
    ],
)
def test_bad_requests_are_refused(rest, attributes, message):
    feeds = {"x": np.zeros((0, 2), np.float32)}
    with pytest.raises(sard.Error, match=message):
        sard.Session(resize(feeds, rest, symbolic=[0], **attributes)).run(feeds)
