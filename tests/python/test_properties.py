"""Random nodes against both oracles: ONNX Runtime without its optimiser, and ONNX's reference.

sard must agree with each oracle that runs the node, unless the draw says how that oracle departs
from the specification's text. SARD_DRAWS sets the number of draws for each family.
"""

import os
import warnings
from collections import Counter

import numpy as np
import pytest
from drawn_nodes import FAMILIES, ORT, REFERENCE
from onnx.reference import ReferenceEvaluator
from oracles import assert_close, make_model, run_onnxruntime

import sard
from onnx import helper

DRAWS = int(os.environ.get("SARD_DRAWS", "40"))


def model_of(draw, rng):
    """Each input after the first is fed or constant, and the first's sizes are open or fixed."""
    names = [f"x{i}" * (x is not None) for i, x in enumerate(draw.inputs)]
    arrays = {name: x for name, x in zip(names, draw.inputs, strict=True) if name}
    feeds = {name: x for name, x in arrays.items() if name == "x0" or rng.integers(2)}
    constants = {name: x for name, x in arrays.items() if name not in feeds}
    outputs = [f"y{i}" for i in range(draw.output_count)]
    while not names[-1]:
        names.pop()
    node = helper.make_node(draw.op_type, names, outputs, **draw.attributes)
    model = make_model([node], feeds, constants, outputs, opset=draw.opset)
    for axis, dim in enumerate(model.graph.input[0].type.tensor_type.shape.dim):
        if rng.random() < 0.3:
            dim.dim_param = f"size{axis}"
    return model, feeds


def answer_of(oracle, model, feeds):
    """None if the oracle cannot run the node."""
    try:
        if oracle == ORT:
            return list(run_onnxruntime(model, feeds).values())
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return [np.asarray(y) for y in ReferenceEvaluator(model).run(None, feeds)]
    except Exception:
        return None


def check_draw(draw, rng):
    """Gives the oracles that confirm sard's result."""
    model, feeds = model_of(draw, rng)
    session = sard.Session(model, threads=1)
    results = session.run(feeds)
    for name, y in results.items():
        for inferred, size in zip(session.model.value(name).shape or y.shape, y.shape, strict=True):
            assert not isinstance(inferred, int) or inferred == size
    trusted = [oracle for oracle in (ORT, REFERENCE) if oracle not in draw.overruled]
    answers = {oracle: answer for oracle in trusted if (answer := answer_of(oracle, model, feeds))}
    for oracle, answer in answers.items():
        for actual, expected in zip(results.values(), answer, strict=True):
            assert_close(actual, expected, 1e-4, oracle)
    return answers


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
def test_random_nodes_agree_with_both_oracles(family):
    confirmed = Counter()
    for seed in range(DRAWS):
        rng = np.random.default_rng(seed)
        draw = family(rng)
        try:
            oracles = check_draw(draw, rng)
        except (AssertionError, sard.Error) as error:
            raise AssertionError(f"seed {seed}: {draw}") from error
        confirmed.update([*oracles, "either"] if oracles else [])
    assert confirmed["either"] >= 0.75 * DRAWS, confirmed
    assert min(confirmed[ORT], confirmed[REFERENCE]) >= 0.2 * DRAWS, confirmed
