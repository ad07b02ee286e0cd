import itertools

import numpy as np
import pytest
from onnx.reference import ReferenceEvaluator
from oracles import (
    assert_close,
    assert_gradients,
    assert_matches_onnxruntime,
    one_node,
    run_onnxruntime,
)

import sard
from onnx import helper

MODES = ["nearest", "linear", "cubic"]
PADDINGS = ["zeros", "border", "reflection"]


def run(model, feeds):
    return sard.Session(model, threads=1).run(feeds)["y"]


def narrowed(feeds):
    return {k: a.astype(np.float32) if a.dtype == np.float64 else a for k, a in feeds.items()}


def assert_matches_reference(model, feeds):
    assert_close(run(model, feeds), ReferenceEvaluator(model).run(None, feeds)[0])


def grid_feeds(rng, image, points, channels=2):
    return {
        "x": rng.standard_normal((2, channels, *image)),
        "grid": rng.uniform(-1.3, 1.3, (2, *points, len(image))) ** 3,
    }


@pytest.mark.parametrize(
    ("mode", "padding", "aligns"), [*itertools.product(MODES, PADDINGS, [0, 1])]
)
def test_grid_sample(mode, padding, aligns):
    rng = np.random.default_rng(aligns)
    attributes = {"padding_mode": padding, "align_corners": aligns, "symbolic": [0, 2]}
    feeds = narrowed(grid_feeds(rng, (5, 7), (17, 19), channels=9))
    old_mode = mode if mode == "nearest" else f"bi{mode}"
    model = one_node("GridSample", feeds, opset=16, mode=old_mode, **attributes)
    assert_matches_onnxruntime(model, feeds)
    if mode != "cubic":
        feeds = narrowed(grid_feeds(rng, (3, 2, 4), (4, 5, 3)))
        assert_matches_onnxruntime(one_node("GridSample", feeds, mode=mode, **attributes), feeds)
    feeds = grid_feeds(rng, (3, 4), (2, 3))
    assert_gradients(lambda inputs: one_node("GridSample", inputs, mode=mode, **attributes), feeds)


@pytest.mark.parametrize("rank", [1, 3, 4])
def test_grid_sample_of_any_rank(rank):
    feeds = narrowed(grid_feeds(np.random.default_rng(0), (3,) * rank, (2,) * rank))
    model = one_node("GridSample", feeds, mode="cubic", padding_mode="reflection")
    assert_matches_reference(model, feeds)


@pytest.mark.parametrize(("padding", "far"), [("zeros", [0, 0]), ("border", [1, 3])])
def test_grid_sample_at_coordinates_that_are_not_finite(padding, far):
    feeds = {"x": np.array([[[1.0, 2, 3]]]), "grid": np.array([[[-np.inf], [1e300], [np.nan]]])}
    y = run(one_node("GridSample", feeds, padding_mode=padding), feeds)
    np.testing.assert_array_equal(y[0, 0], [*far, np.nan])


@pytest.mark.parametrize("sizes", [(3, 5), (2, 4, 3)])
@pytest.mark.parametrize("aligns", [0, 1])
def test_affine_grid(sizes, aligns):
    theta = np.random.default_rng(0).standard_normal((2, len(sizes), len(sizes) + 1))
    size = {"size": np.array([2, 3, *sizes])}
    feeds = narrowed({"theta": theta, **size})
    assert_matches_onnxruntime(one_node("AffineGrid", feeds, align_corners=aligns), feeds)
    assert_gradients(
        lambda inputs: one_node("AffineGrid", inputs, size, align_corners=aligns), {"theta": theta}
    )


def region_feeds(rng, count, image, channels=2):
    starts = rng.uniform(-4, 2 * min(image), (count, 2))
    return {
        "x": rng.standard_normal((2, channels, *image)),
        "rois": np.hstack([starts, starts + rng.uniform(0, 3, (count, 2)) ** 2.5]),
        "images": rng.integers(0, 2, count),
    }


@pytest.mark.parametrize("mode", ["avg", "max"])
@pytest.mark.parametrize("ratio", [0, 2])
@pytest.mark.parametrize("opset", [10, 16])
def test_roi_align(mode, ratio, opset):
    rng = np.random.default_rng(ratio)

    def build(inputs):
        sizes = {"output_height": 2, "output_width": 3, "spatial_scale": 0.5}
        return one_node(
            "RoiAlign", inputs, opset=opset, symbolic=[0], mode=mode, sampling_ratio=ratio, **sizes
        )

    feeds = narrowed(region_feeds(rng, 40, (9, 12), channels=5))
    assert_matches_onnxruntime(build(feeds), feeds)
    assert_gradients(build, region_feeds(rng, 6, (4, 5)))


def test_roi_align_of_no_regions():
    feeds = narrowed(region_feeds(np.random.default_rng(0), 0, (4, 5)))
    model = one_node("RoiAlign", feeds, symbolic=[0])
    seed = {"Gradient___y": np.zeros((0, 2, 1, 1), np.float32)}
    results = sard.Session(sard.grad(model, "y", ["x"])).run({**feeds, **seed})
    assert_close(results["Gradient___x"], np.zeros_like(feeds["x"]))


def roi_pool_feeds(rng, count, image):
    feeds = region_feeds(rng, count, image)
    return {"x": feeds["x"], "rois": np.column_stack([feeds["images"], feeds["rois"]])}


@pytest.mark.parametrize("bins", [(1, 1), (2, 3), (7, 7)])
def test_max_roi_pool(bins):
    rng = np.random.default_rng(0)
    attributes = {"pooled_shape": bins, "spatial_scale": 0.5}
    feeds = narrowed(roi_pool_feeds(rng, 60, (9, 12)))
    assert_matches_onnxruntime(one_node("MaxRoiPool", feeds, symbolic=[0], **attributes), feeds)
    feeds = roi_pool_feeds(rng, 5, (4, 5))

    def build(inputs):
        regions = {"rois": feeds["rois"].astype(inputs["x"].dtype)}
        return one_node("MaxRoiPool", inputs, regions, **attributes)

    assert_gradients(build, {"x": feeds["x"]})


def deformation(rng, rank, channels):
    kernel, strides, dilations = rng.integers(1, 3, (3, rank))
    pads, image = rng.integers(0, 2, 2 * rank), rng.integers(3, 5, rank)
    output = (image + pads[:rank] + pads[rank:] - (kernel - 1) * dilations - 1) // strides + 1
    group, offset_group = rng.integers(1, 3, 2).tolist()
    taps = offset_group * kernel.prod()
    shapes = {
        "x": (2, channels, *image),
        "w": (2, channels // group, *kernel),
        "offset": (2, taps * rank, *output),
        "bias": (2,),
        "mask": (2, taps, *output),
    }
    lists = {"strides": strides.tolist(), "dilations": dilations.tolist(), "pads": pads.tolist()}
    feeds = {name: rng.standard_normal(shape) for name, shape in shapes.items()}
    return feeds, {"group": group, "offset_group": offset_group, **lists}


@pytest.mark.parametrize("seed", range(12))
def test_deform_conv_matches_onnxruntime(seed):
    feeds, attributes = deformation(np.random.default_rng(seed), 2, 4)
    feeds = dict(list(narrowed(feeds).items())[: 3 + seed % 3])
    model = one_node("DeformConv", feeds, symbolic=[2] if seed % 2 else [], **attributes)
    assert_matches_onnxruntime(model, feeds)


@pytest.mark.parametrize("rank", [1, 3])
def test_deform_conv_without_offsets_is_conv(rank):
    feeds, attributes = deformation(np.random.default_rng(0), rank, 4)
    feeds = narrowed({"x": feeds["x"], "w": feeds["w"], "offset": 0 * feeds["offset"]})
    y = run(one_node("DeformConv", feeds, **attributes), feeds)
    del feeds["offset"], attributes["offset_group"]
    assert_close(y, run_onnxruntime(one_node("Conv", feeds, **attributes), feeds)["y"])


@pytest.mark.parametrize(("seed", "rank"), [(0, 1), (1, 2), (2, 2)])
def test_deform_conv_gradient(seed, rank):
    feeds, attributes = deformation(np.random.default_rng(seed), rank, 2)
    assert_gradients(lambda inputs: one_node("DeformConv", inputs, **attributes), feeds)


@pytest.mark.parametrize("seed", range(8))
def test_center_crop_pad(seed):
    rng = np.random.default_rng(seed)
    axes = [None, [-1, 0]][seed % 2]
    x = {"x": rng.standard_normal(rng.integers(1, 6, 3))}
    shape = {"shape": rng.integers(1, 8, 2 if axes else 3).astype(np.int32)}
    assert_matches_reference(one_node("CenterCropPad", x | shape, axes=axes), x | shape)
    assert_gradients(
        lambda inputs: one_node("CenterCropPad", inputs, shape, symbolic=[0], axes=axes), x
    )


@pytest.mark.parametrize("seed", range(16))
def test_non_max_suppression_matches_onnxruntime(seed):
    rng = np.random.default_rng(seed)
    count, is_centred = [0, 1, 50, 2000][seed % 4], seed // 4 % 2
    corners, sizes = rng.uniform(0, 50, (2, count, 2)), rng.uniform(-2, 12, (2, count, 2))
    feeds = {
        "boxes": np.concatenate([corners, sizes if is_centred else corners + sizes], -1),
        "scores": rng.random((2, 3, count)).round(2),
        "most": np.array([rng.choice([7, 2**63 - 1])]),
        "overlap": np.array(rng.random() * 0.7),
        "least": np.array(0.25),
    }
    feeds = dict(list(narrowed(feeds).items())[: 5 - seed % 3])
    model = one_node("NonMaxSuppression", feeds, center_point_box=is_centred)
    assert_matches_onnxruntime(model, feeds)


def microsoft_node(op_type, feeds, **attributes):
    model = one_node(op_type, feeds, domain="com.microsoft", **attributes)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    return model


def test_microsoft_grid_sample():
    feeds = narrowed(grid_feeds(np.random.default_rng(0), (5, 7), (3, 4)))
    model = microsoft_node("GridSample", feeds, mode="bicubic", padding_mode="reflection")
    assert_matches_onnxruntime(model, feeds)


@pytest.mark.parametrize("input_count", [2, 4])
@pytest.mark.parametrize(
    ("activation", "parameters"),
    [("Relu", None), ("LeakyRelu", [0.2]), ("Clip", [-1.0, 2.0]), ("HardSigmoid", [0.3, 0.4])],
)
def test_fused_conv(activation, parameters, input_count):
    rng = np.random.default_rng(0)
    shapes = [("x", (2, 4, 5, 5)), ("w", (6, 2, 3, 3)), ("bias", (6,)), ("z", (2, 6, 5, 3))]
    feeds = {name: rng.standard_normal(shape, np.float32) for name, shape in shapes[:input_count]}
    window = {"group": 2, "pads": [1] * 4, "strides": [1, 2]}
    model = microsoft_node(
        "FusedConv", feeds, activation=activation, activation_params=parameters, **window
    )
    assert_matches_onnxruntime(model, feeds)


def zeros(**shapes):
    return {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}


IMAGE = zeros(x=(1, 2, 4, 4))


def region(corners, image):
    return IMAGE | {"rois": np.array([corners], np.float32), "images": np.array([image])}


@pytest.mark.parametrize(
    ("op_type", "feeds", "attributes", "message"),
    [
        ("GridSample", IMAGE | zeros(grid=(1, 2, 2, 3)), {}, "end in a size of 2"),
        ("GridSample", IMAGE | zeros(grid=(1, 2, 2, 2)), {"mode": "area"}, "'area' is not"),
        ("GridSample", zeros(x=(1, 1, 0), grid=(1, 2, 1)), {}, "no pixels"),
        ("AffineGrid", zeros(theta=(1, 2, 3)) | {"size": np.ones(5, int)}, {}, r"\[1, 3, 4\]"),
        ("RoiAlign", region([0, 0, 2, 2], 1), {}, "region 0 is in image 1"),
        ("RoiAlign", region([0, 0, np.nan, 2], 0), {}, "region 0 is not finite"),
        ("RoiAlign", region([0, 0, 1e30, 2], 0), {}, "too large to sample"),
        ("MaxRoiPool", IMAGE | zeros(rois=(1, 4)), {"pooled_shape": [1, 1]}, r"\[regions, 5\]"),
        ("DeformConv", IMAGE | zeros(w=(1, 2, 2, 2), offset=(1, 4, 3, 3)), {}, r"\[1, 8, 3, 3\]"),
        ("CenterCropPad", IMAGE | {"shape": np.array([2, 2])}, {}, r"must have \[4\]"),
        ("NonMaxSuppression", zeros(boxes=(1, 3, 4), scores=(1, 1, 2)), {}, "it needs boxes"),
    ],
)
def test_bad_inputs_are_refused(op_type, feeds, attributes, message):
    with pytest.raises(sard.Error, match=f"{op_type}.*{message}"):
        run(one_node(op_type, feeds, **attributes), feeds)
