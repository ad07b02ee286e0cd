import numpy as np
import pytest
from oracles import assert_matches_onnxruntime, one_node


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize("negative", [0, 1])
@pytest.mark.parametrize("positive", [0, 1])
def test_matches_onnxruntime(positive, negative, dtype):
    feeds = {"x": np.array([0, np.inf, np.nan, -np.inf, np.finfo(dtype).max], dtype)}
    model = one_node("IsInf", feeds, detect_positive=positive, detect_negative=negative)
    assert_matches_onnxruntime(model, feeds)
