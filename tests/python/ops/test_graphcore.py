"""The operators of ai.graphcore. test_registry.py checks their gradients on the same examples."""

import numpy as np
import pytest
from graphcore_cases import DOMAIN, EXAMPLES, EXPANDED, ctc_losses, ints, spellings
from nodes import drawing, node_model, run_sard
from oracles import assert_close, declare, run_onnxruntime

import onnx
import sard

normal = drawing()


def narrowed(x):
    return x.astype(np.float32) if x.dtype == np.float64 else x


def model_of(op_type, inputs, count=1, **settings):
    feeds = {f"x{i}": x for i, x in enumerate(inputs)}
    return node_model(DOMAIN + op_type, feeds, [f"y{i}" for i in range(count)], **settings), feeds


def run(op_type, *inputs, count=1, **settings):
    results = list(run_sard(*model_of(op_type, inputs, count, **settings)).values())
    return results if count > 1 else results[0]


def assert_expected(results, case, convert=np.asarray):
    for actual, expected in zip(results.values(), case.expected, strict=True):
        assert_close(actual, convert(expected))


@pytest.mark.parametrize("case", EXAMPLES, ids=lambda case: case.op_type)
def test_matches_numpy(case):
    for symbolic in (range(5), ()):
        settings = {"opset": 11, "symbolic": symbolic} | case.attributes
        if "callback" in settings:
            settings["opset"] = 21
        model, feeds = model_of(case.op_type, case.inputs, len(case.expected), **settings)
        assert_expected(run_sard(model, feeds), case)
    if not case.op_type.startswith("Replicated"):
        inferred = [(y.dtype, y.shape) for y in sard.load(model).outputs]
        assert inferred == [(y.dtype, y.shape) for y in case.expected]


@pytest.mark.parametrize("case", EXPANDED, ids=lambda case: case.op_type)
def test_converted_model_runs_in_onnxruntime(case):
    inputs = list(map(narrowed, case.inputs))
    model, feeds = model_of(case.op_type, inputs, len(case.expected), **case.attributes)
    for output, y in zip(model.graph.output, case.expected, strict=True):
        output.CopyFrom(declare(output.name, narrowed(y)))
    converted = sard.convert(model, opset=21, expand_extensions=True)
    onnx.checker.check_model(converted.to_bytes(), full_check=True)
    assert list(converted.opsets) == [""]
    assert_expected(run_onnxruntime(converted, feeds), case, narrowed)


def test_conversion_leaves_an_old_opset_only_if_it_must():
    for op_type, opset in {"Swish": 10, "Round": 21}.items():
        model, _ = model_of(op_type, [normal(2)], opset=10)
        assert sard.convert(model, expand_extensions=True).opsets == {"": opset}


def test_edges_of_the_elementwise_operators():
    tiny = np.float32([1e-30, -1e-10, 1e-5, -0.49, 0.51, 60, np.inf, np.nan])
    np.testing.assert_allclose(run("Expm1", tiny), np.expm1(tiny), rtol=1e-6)
    np.testing.assert_allclose(run("Log1p", tiny), np.log1p(tiny), rtol=1e-6)
    axes = np.float32([0, -0.0, 1, -2, np.inf, -np.inf, np.nan])
    np.testing.assert_allclose(
        run("Atan2", axes[:, None], axes), np.arctan2(axes[:, None], axes), rtol=1e-6
    )
    ties = np.float32([-2.5, -0.5, 0.49999997, 0.5, 1.5, 2.5])
    assert run("Round", ties).tolist() == [-3, -1, 0, 1, 2, 3]
    assert run("NearbyInt", ties).tolist() == [-2, 0, 0, 0, 2, 2]
    assert run("Nll", np.float32([[0, 1]]), ints([0])) == pytest.approx(-np.log(1e-7))


def test_ctc_gives_its_slope():
    logp, rest = drawing(np.float64)(4, 2, 3), (ints([[1, 2], [2, 0]]), ints([4, 3]), ints([2, 1]))
    _, slope = run("Ctc", logp, *rest, count=2)
    step = drawing(np.float64)(*logp.shape)[::-1] * 1e-6
    above, below = (np.mean(ctc_losses(logp + s, *rest) / rest[2]) for s in (step, -step))
    assert np.sum(slope * step) == pytest.approx((above - below) / 2, rel=1e-5)


def test_beam_search_finds_the_likeliest_spellings():
    logp, frames = drawing(np.float64)(5, 2, 3), ints([5, 3], np.uint32)
    scores, lengths, labels = run(
        "CtcBeamSearchDecoder", logp, frames, count=3, blank=1, top_paths=4
    )
    for n in range(2):
        best = sorted(spellings(logp[: frames[n], n], 1).items(), key=lambda item: -item[1])[:4]
        assert [tuple(labels[n, p, : lengths[n, p]]) for p in range(4)] == [s for s, _ in best]
        assert np.exp(scores[n]) == pytest.approx([p for _, p in best])
    narrow = run("CtcBeamSearchDecoder", logp, frames, count=3, blank=1, beam_width=1)[0]
    assert np.all(narrow[:, 0] <= scores[:, 0])


def test_detach_stops_the_gradient():
    b = sard.Builder()
    x = b.input("x", "float32", [3])
    b.output(b.graphcore.L1(x * b.graphcore.Detach(x), lambda_=1.0, reduction="Sum"), "loss")
    feeds = {"x": normal(3)}
    assert_close(
        run_onnxruntime(sard.grad(b.model(), "loss", ["x"]), feeds)["Gradient___x"], feeds["x"]
    )


def test_abort_runs_without_outputs():
    model, _ = model_of("Nop", [ints(0)])
    model.graph.node.add(op_type="Abort", domain=DOMAIN[:-1], input=["x0"], name="guard")
    session = sard.Session(sard.optimize(sard.load(model).to_bytes()))
    assert session.run({"x0": ints(0)})["y0"] == 0
    with pytest.raises(sard.Error, match=r"'guard'.*aborted"):
        session.run({"x0": ints(2)})


def test_a_stored_variable_lasts_for_its_session():
    b = sard.Builder()
    total, x = b.constant(np.float32([1, 2])), b.input("x", "float32", [2])
    b.output(total * 10, "before")
    b.graphcore.CopyVarUpdate(total, total + x)
    model = b.model()
    for session in (sard.Session(model), sard.Session(sard.optimize(model))):
        seen = [session.run({"x": np.float32([1, 1])})["before"][0] for _ in range(4)]
        assert seen == [10, 20, 30, 40]


def test_a_trainer_stores_once_a_step():
    b = sard.Builder()
    count = b.constant(np.float32(0))
    b.output(
        b.parameter("w", np.float32(1))
        * b.graphcore.Detach(b.graphcore.CopyVarUpdate(count, count + 1)),
        "loss",
    )
    trainer = sard.Trainer(b.model(), "loss", sard.SGD(lr=0))
    assert [trainer.step({}) for _ in range(3)] == [1, 2, 3]
    with pytest.raises(sard.Error, match="in pieces"):
        sard.Trainer(b.model(), "loss", accumulate=2)


def test_shaped_dropout_drops_in_a_training_step():
    b = sard.Builder()
    w = b.parameter("w", np.ones((3, 400), np.float32))
    dropped = b.graphcore.ShapedDropout(w, shape=[400], ratio=0.25)
    b.output(b.graphcore.IdentityLoss(dropped, reduction="Sum"), "loss")
    mask = sard.Trainer(b.model(), "loss").gradients({})["w"]
    assert np.all(mask == mask[0])
    assert np.unique(mask) == pytest.approx([0, 4 / 3])
    assert np.mean(mask == 0) == pytest.approx(0.25, abs=0.08)
    assert np.all(sard.Trainer(b.model(), "loss", dropout=False).gradients({})["w"] == 1)


def test_a_trainer_keeps_running_statistics():
    b, x = sard.Builder(), normal(6, 2)
    affine = [b.parameter(name, normal(2)) for name in ("scale", "bias")]
    statistics = [b.constant(np.float32(start)) for start in ([0, 0], [1, 1])]
    y = b.graphcore.BatchNormalization(
        b.input("x", "float32", [6, 2]), *affine, *statistics, outputs=5
    )
    b.output(b.graphcore.L1(y[0], lambda_=1.0), "loss")
    trainer = sard.Trainer(b.model(), "loss")
    trainer.step({"x": x})
    mean, variance = sard.Session(trainer.model()).run({}, [s.name for s in statistics]).values()
    assert_close(mean, 0.1 * x.mean(0))
    assert_close(variance, 0.9 + 0.1 * x.var(0, ddof=1))


def test_weights_are_found_through_a_call():
    callee = onnx.parser.parse_graph("g (a, b) => (c) { c = MatMul (a, b) }")
    model, _ = model_of("Call", [normal(2, 3), normal(3, 3)], callee=callee)
    model.graph.initializer.append(onnx.numpy_helper.from_array(normal(3, 3), "x1"))
    assert [parameter.name for parameter in sard.load(model).parameters] == ["x1"]


def test_typed_calls_count_their_outputs():
    b = sard.Builder()
    x, w = b.input("x", "float32", ["n", 2, 5]), normal(3, 2, 2)
    assert [y.shape for y in b.graphcore.MultiConv(x, w, None, x, w, None, strides=[1, 2])] == [
        ("n", 3, 4),
        ("n", 3, 2),
    ]
    callee = b.subgraph()
    inner = callee.input("inner")
    callee.output(inner + 1)
    callee.output(callee.graphcore.Swish(inner))
    assert [y.shape for y in b.graphcore.Call(x, callee=callee)] == [x.shape] * 2


X = normal(2, 4)


@pytest.mark.parametrize(
    ("op_type", "inputs", "attributes", "message"),
    [
        ("Reverse", [X], {"dimensions": [-1]}, "cannot be negative"),
        ("Reverse", [X], {"dimensions": [1, 1]}, "axis 1 twice"),
        ("Subsample", [X], {"strides": [1, 0]}, "must be positive"),
        ("Init", [], {"shape": [1], "data_type": 1}, "6, 8, 11 or 12"),
        ("DynamicSlice", [X, ints([3])], {"axes": [1], "sizes": [2]}, "index 4"),
        ("DynamicAdd", [X, ints([0]), X], {"axes": [1], "sizes": [2]}, r"shape \[2, 2\]"),
        ("SequenceSlice", [X, X, ints([2]), ints([0]), ints([1])], {}, "index 2"),
        ("GroupedGather", [X, ints([[0], [0]])], {"group_size": 2}, "that of the groups"),
        ("ScatterReduce", [X, ints([0] * 4)], {"axis_size": 1, "reduction": "mean"}, "sum, max"),
        ("GroupNormalization", [X, X[0], X[0]], {"num_groups": 3}, "must divide"),
        ("ShapedDropout", [X], {"shape": [3]}, "broadcast"),
        ("MultiConv", [X[None], X[None]], {"pads": [1]}, "2 entries"),
        ("Nll", [X, ints([0, 1, 2])], {}, r"labels must have the shape \[2\]"),
        ("L1", [X], {"lambda": 1.0, "reduction": "sum"}, "Sum, Mean, None"),
        ("CopyVarUpdate", [X, X], {}, "not an initializer"),
        ("ReplicatedAllReduce", [X], {"__collectiveCommGroup": [1, 2]}, "do not divide"),
        ("ReplicatedAllReduce", [X], {"__collectiveOperator": "add"}, "from 0 to 8"),
    ],
)
def test_errors(op_type, inputs, attributes, message):
    with pytest.raises(sard.Error, match=f"node.*{message}"):
        run(op_type, *inputs, **attributes)
