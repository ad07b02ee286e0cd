"""Col2Im and MaxUnpool, which put the elements of windows back into an image."""

import numpy as np
import pytest
from onnx.reference import ReferenceEvaluator
from oracles import assert_close, assert_gradients, assert_matches_onnxruntime, one_node

import sard


def random_columns(rng, rank):
    block, strides, dilations = rng.integers(1, 3, (3, rank))
    pads, image = rng.integers(0, 3, 2 * rank), rng.integers(3, 6, rank)
    blocks = (image + pads[:rank] + pads[rank:] - (block - 1) * dilations - 1) // strides + 1
    x = rng.standard_normal((2, 2 * block.prod(), blocks.prod()))
    lists = {"strides": strides.tolist(), "dilations": dilations.tolist(), "pads": pads.tolist()}
    return x, {"image": image, "block": block}, lists


@pytest.mark.parametrize("seed", range(15))
def test_col2im_matches_both_oracles(seed):
    x, shapes, attributes = random_columns(np.random.default_rng(seed), 1 + seed % 3)
    feeds = {"x": x.astype(np.float32), **shapes}
    model = one_node("Col2Im", feeds, **attributes)
    assert_close(sard.Session(model).run(feeds)["y"], ReferenceEvaluator(model).run(None, feeds)[0])
    # At other ranks ONNX Runtime misplaces dilated blocks.
    if len(shapes["image"]) == 2:
        assert_matches_onnxruntime(model, feeds)


def test_col2im_adds_integers_exactly():
    feeds = {"x": np.array([[[1, 2**60], [1, 5]]]), "image": np.array([3]), "block": np.array([2])}
    y = sard.Session(one_node("Col2Im", feeds)).run(feeds)["y"]
    assert_close(y, np.array([[[1, 2**60 + 1, 5]]]))


@pytest.mark.parametrize("seed", range(4))
def test_col2im_gradient(seed):
    x, shapes, attributes = random_columns(np.random.default_rng(seed), 1 + seed // 2)
    fed, constants = (shapes, {}) if seed % 2 else ({}, shapes)
    assert_gradients(
        lambda inputs: one_node("Col2Im", inputs, constants, **attributes), {"x": x, **fed}
    )


@pytest.mark.parametrize("stated", [{}, {"shape": np.array([2, 2, 5, 6])}])
def test_max_unpool(stated):
    rng = np.random.default_rng(0)
    x = rng.standard_normal((2, 2, 2, 3))
    indices = rng.permutation(64)[: x.size].reshape(x.shape)

    def build(inputs):
        window = {"kernel_shape": [2, 2], "strides": [2, 2], "pads": [0, 1, 0, 1]}
        return one_node("MaxUnpool", inputs, stated, symbolic=[0, 2], **window)

    feeds = {"x": x.astype(np.float32), "indices": indices}
    assert_matches_onnxruntime(build(feeds), feeds)
    assert_gradients(build, {"x": x, "indices": indices})


@pytest.mark.parametrize(
    ("op_type", "others", "message"),
    [
        ("Col2Im", [[4], [2]], "the image has 3 blocks, but the input has 2"),
        ("Col2Im", [[3], [2]], "rows are not whole blocks of 2"),
        ("Col2Im", [[3], [0]], "empty or too large"),
        ("MaxUnpool", [[[[0, 3]]]], "index 3 is outside an output of 3"),
        ("MaxUnpool", [[[[0, -1]]]], "index -1 is outside"),
    ],
)
def test_bad_inputs_are_refused(op_type, others, message):
    feeds = {"x": np.ones((1, 1, 2), np.float32)}
    feeds |= {f"other{i}": np.array(other) for i, other in enumerate(others)}
    attributes = {"kernel_shape": [2]} if op_type == "MaxUnpool" else {}
    with pytest.raises(sard.Error, match=f"{op_type}.*{message}"):
        sard.Session(one_node(op_type, feeds, **attributes)).run(feeds)
