import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, one_node

import sard


@pytest.mark.parametrize("batch_axis", [0, 1])
def test_values_and_gradient(batch_axis):
    x = np.random.default_rng(0).standard_normal((4, 5, 2)).swapaxes(0, batch_axis).copy()
    feeds = {"x": x, "lengths": np.int64([5, 1, 3, 2])}

    def build(inputs):
        return one_node(
            "ReverseSequence", inputs, symbolic=[0], batch_axis=batch_axis, time_axis=1 - batch_axis
        )

    assert_matches_onnxruntime(build(feeds), feeds)
    assert_gradients(build, feeds)


@pytest.mark.parametrize(
    ("lengths", "attributes", "message"),
    [
        ([1, 4], {}, "length of 4 is out of range for 3 steps"),
        ([1, -1], {}, "length of -1 is out of range"),
        ([1], {}, r"must have \[2\]"),
        ([1, 1], {"batch_axis": 0}, "one must be 0 and the other 1"),
    ],
)
def test_mistakes_are_named(lengths, attributes, message):
    feeds = {"x": np.zeros((3, 2)), "lengths": np.int64(lengths)}
    with pytest.raises(sard.Error, match=message):
        sard.Session(one_node("ReverseSequence", feeds, **attributes)).run(feeds)
