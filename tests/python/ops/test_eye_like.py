import numpy as np
import pytest
from oracles import assert_close, one_node

import sard
from onnx import TensorProto


@pytest.mark.parametrize("k", [0, 2, -1, 2**63 - 1, -(2**63)])
def test_matches_numpy_for_any_size(k):
    model = one_node(
        "EyeLike", {"x": np.zeros((1, 1))}, symbolic=[0, 1], k=k, dtype=TensorProto.INT8
    )
    session = sard.Session(model)
    for shape in [(3, 4), (4, 1), (0, 2)]:
        expected = np.eye(*shape, np.clip(k, -9, 9), np.int8)
        assert_close(session.run({"x": np.zeros(shape)})["y"], expected)
