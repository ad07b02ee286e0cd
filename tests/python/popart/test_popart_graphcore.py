"""The methods of aiGraphcore, and the annotations that change how a model runs."""

import re

import numpy as np
import pytest
from popart_scripts import (
    infer,
    inference,
    options,
    parallel,
    randoms,
    read,
    refused,
    step,
    training,
)

import onnx
import sard
from sard import popart

X = randoms(2, 4)
NONE, SUM = popart.ReductionType.NoReduction, popart.ReductionType.Sum


def constant(b, values, dtype="uint32"):
    return b.aiOnnx.constant(np.array(values, dtype))


def window(b, op, x, *update):
    return op([x, constant(b, [1]), *update], axes=[1], sizes=[2])


def started():
    b = popart.Builder()
    return b, b.addInputTensor("FLOAT", [2, 4], "x")


INSIDE = np.array([0, 1, 1, 0])
CALLS = [
    (lambda b, op, x: op.scale([x], 2), 2 * X),
    (lambda b, op, x: op.scaledadd([x, x], scale1=3), 4 * X),
    (lambda b, op, x: op.swish([x], "name"), X / (1 + np.exp(-X))),
    (lambda b, op, x: op.incrementmod([x], 1, 2), np.fmod(X + 1, 2)),
    (lambda b, op, x: op.reshape(x, [-1]), X.ravel()),
    (lambda b, op, x: op.slice([x], [3], [1], [1]), X[:, 1:3]),
    (lambda b, op, x: op.reverse([x], [1]), X[:, ::-1]),
    (lambda b, op, x: op.subsample([x], [1, 2]), X[:, ::2]),
    (lambda b, op, x: op.init([2], popart.DataType.INT32, popart.InitType.Zero, "i"), [0, 0]),
    (lambda b, op, x: window(b, op.dynamicslice, x), X[:, 1:3]),
    (lambda b, op, x: window(b, op.dynamiczero, x), X * (1 - INSIDE)),
    (lambda b, op, x: window(b, op.dynamicadd, x, window(b, op.dynamicslice, x)), X + X * INSIDE),
    (lambda b, op, x: op.sort([x], descending=True)[0], -np.sort(-X)),
    (lambda b, op, x: op.reducemedian([x], [1], 0)[0], np.sort(X)[:, 1]),
    (lambda b, op, x: op.bucketize([x, constant(b, [0], "f")], True), X >= 0),
    (lambda b, op, x: op.groupedgather([x, constant(b, [3])], axis=1), X[:, 3:]),
    (lambda b, op, x: op.l1loss([x], 0.5), abs(X).mean() / 2),
    (lambda b, op, x: op.identityloss([x], reduction=SUM), X.sum()),
    (lambda b, op, x: op.nllloss([x, constant(b, [1, 3])], NONE, 3, True), [-X[0, 1], 0]),
    (lambda b, op, x: op.tensorremap([x], popart.TensorRemapType.Fwd), X),
    (lambda b, op, x: op.shapeddropout([x], [4]), X),
    (
        lambda b, op, x: op.scatterreduce(
            [x, constant(b, [[0] * 4] * 2)], 1, reduction=popart.ScatterReduction.Max
        ),
        X.max(1, keepdims=True),
    ),
    (
        lambda b, op, x: op.groupnormalization([x, *[constant(b, [1] * 4, "f")] * 2], 1)[1],
        X.mean(1),
    ),
]


@pytest.mark.parametrize(("call", "expected"), CALLS)
def test_methods(call, expected):
    b, x = started()
    y = call(b, b.aiGraphcore, x)
    np.testing.assert_allclose(infer(b, y, {x: X}), expected, rtol=1e-5, atol=1e-6)


def test_methods_with_several_inputs_or_results():
    b = popart.Builder()
    op, image = b.aiGraphcore, b.addInputTensor("FLOAT", [1, 2, 4, 4])
    w, bias = (b.addInitializedInputTensor(randoms(*shape)) for shape in ([2, 2, 3, 3], [2]))
    steps = b.addInputTensor("FLOAT", [5, 2, 3])
    lengths = constant(b, [2, 2])
    ids = [
        *op.multiconv([[image, w], [image, w, bias]], pads=[[0] * 4, [1] * 4], planType="serial"),
        *op.batchnormalization([image, *[bias] * 4], 1),
        *op.lstm([steps, b.addInitializedInputTensor(randoms(4, 5, 2))], outputFullSequence=0),
        op.ctcloss([steps, constant(b, [[1, 2]] * 2), lengths, lengths], NONE),
        *op.ctcbeamsearchdecoder([steps, lengths], top_paths=2)[1:],
    ]
    shapes = [[1, 2, 2, 2], [1, 2, 4, 4], [1, 2, 4, 4], [2, 2], [2, 2], [2], [2, 2], [2, 2, 5]]
    reloaded = popart.Builder(b.getModelProto())
    assert [reloaded.getTensorShape(id) for id in ids] == shapes
    with refused("'pads' has not"):
        op.multiconv([[image, w]] * 2, pads=[[0] * 4])


def test_call_is_trained_through():
    b, x = started()
    w = b.addInitializedInputTensor(np.ones(4, np.float32), "w")
    callee = b.createSubgraphBuilder()
    callee.addInputTensorFromParentGraph(w)
    callee.addOutputTensor(callee.aiOnnx.mul([w, callee.addUntypedInputTensor()]))
    (y,) = b.aiGraphcore.call([w, x], 1, callee)
    (y,) = b.aiGraphcore.call([w, y], num_outputs=1, callee=callee)
    hidden = b.addInitializedInputTensor(np.zeros(4, np.float32), "hidden")
    loss = b.aiGraphcore.identityloss([b.aiOnnx.add([y, b.aiGraphcore.detach([hidden])])], SUM)
    session = training(b, loss, popart.ConstSGD(1))
    step(session, {x: X})
    np.testing.assert_allclose(read(session, w), 1 - 2 * X.sum(0), rtol=1e-5)
    assert not read(session, hidden).any()
    with refused("Call"):
        b.aiGraphcore.call([w], 1, callee)


def test_printing(capfd):
    b = popart.Builder()
    x = b.addInputTensor("FLOAT", [1, 1, 2, 2])
    w = b.addInitializedInputTensor(np.float32([[[[1, 2], [1, 2]]]]), "filter")
    y = b.aiOnnx.conv([x, b.aiGraphcore.printtensor([w])], pads=[1] * 4, strides=[2, 2])
    loss = b.aiGraphcore.l1loss([b.aiGraphcore.printtensor([y], print_gradient=0)], 0.1, SUM)
    step(training(b, loss, popart.ConstSGD(1)), {x: np.float32([1, 2, 3, 4])})
    assert "".join(capfd.readouterr().err.split()) == (
        "filter:[[[[1.00000002.0000000][1.00000002.0000000]]]]"
        "Conv:0:[[[[2.00000002.0000000][6.00000004.0000000]]]]"
        "Gradient___filter:[[[[0.40000000.3000000][0.20000000.1000000]]]]"
    )


def test_variables_persist_and_abort_stops():
    b = popart.Builder()
    total = b.addInitializedInputTensor(np.zeros(1, np.float32))
    added = b.aiOnnx.add([total, b.addInputTensor("FLOAT", [1], "x")])
    stored = b.aiGraphcore.copyvarupdate([total, added])
    assert b.aiGraphcore.abort([b.aiOnnx.greater([stored, constant(b, [5], "f")])]) is None
    session = inference(b, [stored], 2, userOptions=options(constantWeights=False))
    assert step(session, {"x": np.float32([1, 2])})[stored].tolist() == [[1], [3]]
    assert read(session, total) == 3
    with refused("abort"):
        step(session, {"x": np.float32([1, 2])})


def test_collectives():
    b, x = started()
    op, data = b.aiGraphcore, randoms(4, 2, 4)
    group = popart.CommGroup(popart.CommGroupType.Orthogonal, 2)
    ids = [
        op.replicatedallreduce([x]),
        op.replicatedallreduce([x], popart.CollectiveOperator.Max, group),
        op.replicatedreducescatter([x], popart.CollectiveOperator.Add),
    ]
    seen = step(inference(b, ids, userOptions=parallel(replicas=4)), {x: data})
    np.testing.assert_allclose(seen[ids[0]], [data.sum(0)] * 4, atol=1e-6)
    np.testing.assert_array_equal(seen[ids[1]], [data[r % 2 :: 2].max(0) for r in range(4)])
    np.testing.assert_allclose(seen[ids[2]], data.sum(0).reshape(4, 2), atol=1e-6)


def test_replicas_that_meet_are_trained():
    b, x = started()
    w = b.addInitializedInputTensor(np.zeros(4, np.float32))
    y = b.aiOnnx.mul([b.aiGraphcore.replicatedallreduce([x]), w])
    loss, data = b.aiGraphcore.identityloss([y], SUM), randoms(2, 2, 4)
    session = training(b, loss, popart.ConstSGD(1, 0, 4), userOptions=parallel(replicas=2))
    step(session, {x: data})
    np.testing.assert_allclose(read(session, w), -2 * data.sum((0, 1)), atol=1e-5)


def test_schedule_priority_orders_nodes(capfd):
    b, x = started()
    for title, priority in ("late", -1), ("plain", 0), ("early", 2), ("earliest", 3):
        with b.schedulePriority(priority):
            b.aiGraphcore.printtensor([x], title=title)
    infer(b, x, {x: X})
    assert re.findall("[a-z]{4,}", capfd.readouterr().err) == ["earliest", "early", "plain", "late"]


def products_in_a_step(b, loss):
    b.addOutputTensor(loss)
    profile = sard.Profile()
    sard.Trainer(b.getModelProto(), loss, profile=profile).step({"x": X})
    return sum(row.calls for row in profile.kernels if row.flops)


def two_layers():
    b, x = started()
    h = b.aiOnnx.matmul([x, b.addInitializedInputTensor(randoms(4, 6), "w")])
    y = b.aiOnnx.matmul([b.aiOnnx.sin([h]), b.addInitializedInputTensor(randoms(6, 2))])
    return b, h, b.aiGraphcore.l1loss([y], 1)


@pytest.mark.parametrize("mode", ["input_channels", "reducing_dim", "output_channels"])
def test_a_serialised_matmul_runs_in_pieces(mode):
    (plain, _, loss), (b, h, _) = two_layers(), two_layers()
    b.setSerializeMatMul({h}, mode, 2, keep_precision=True)
    anchors = [h, "Gradient___w"]
    whole, pieces = (step(training(m, loss, popart.SGD(), anchors), {"x": X}) for m in (plain, b))
    for id in anchors:
        np.testing.assert_allclose(pieces[id], whole[id], atol=1e-5)
    assert products_in_a_step(b, loss) > products_in_a_step(plain, loss)
    plain.setSerializeMatMul({h}, mode, 5)
    with refused("5 equal pieces"):
        infer(plain, h, {"x": X})


@pytest.mark.parametrize("kind", popart.RecomputeType)
def test_only_recompute_recomputes(kind):
    (plain, _, loss), (b, h, _) = two_layers(), two_layers()
    b.recomputeOutputInBackwardPass(h, kind)
    added = products_in_a_step(b, loss) - products_in_a_step(plain, loss)
    assert added == (kind == popart.RecomputeType.Recompute)


def test_excluded_patterns_keep_a_node():
    b, x = started()
    (kept,) = b.checkpointOutput([b.aiOnnx.identity([b.aiOnnx.sin([x])])])
    b.addOutputTensor(b.aiOnnx.cos([kept]))
    optimized = onnx.load_from_string(sard.optimize(b.getModelProto()).to_bytes())
    assert [node.op_type for node in optimized.graph.node] == ["Sin", "Identity", "Cos"]
