import numpy as np
import pytest
from oracles import assert_gradients, assert_matches_onnxruntime, one_node

import sard

CASES = [("DepthToSpace", "DCR"), ("DepthToSpace", "CRD"), ("SpaceToDepth", None)]


@pytest.mark.parametrize("symbolic", [[], [0, 1, 2, 3]])
@pytest.mark.parametrize(("op_type", "mode"), CASES)
def test_matches_onnxruntime(op_type, mode, symbolic):
    feeds = {"x": np.random.default_rng(0).standard_normal((2, 18, 3, 6), np.float32)}
    model = one_node(op_type, feeds, blocksize=3, mode=mode, symbolic=symbolic)
    assert_matches_onnxruntime(model, feeds)


@pytest.mark.parametrize(("op_type", "mode"), CASES)
def test_gradient(op_type, mode):
    feeds = {"x": np.random.default_rng(0).standard_normal((1, 8, 2, 4))}
    assert_gradients(lambda x: one_node(op_type, x, blocksize=2, mode=mode, symbolic=[2]), feeds)


@pytest.mark.parametrize(
    ("blocksize", "message"), [(2, "axis 1 is not a multiple of 4"), (0, "blocksize of 0")]
)
def test_a_bad_block_is_refused(blocksize, message):
    feeds = {"x": np.zeros((1, 6, 2, 2))}
    with pytest.raises(sard.Error, match=message):
        sard.Session(one_node("DepthToSpace", feeds, blocksize=blocksize)).run(feeds)
