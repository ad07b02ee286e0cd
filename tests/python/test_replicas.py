"""Collective operators between replicas in one process, and data-parallel training."""

import signal
import threading

import numpy as np
import pytest
from nodes import drawing
from oracles import assert_close

import sard

normal = drawing(np.float64)
MEAN, LOCAL = 1, 8
REDUCTIONS = [
    lambda x: x.sum(0),
    lambda x: x.mean(0),
    lambda x: x.prod(0),
    lambda x: x.min(0),
    lambda x: x.max(0),
    lambda x: x.all(0).astype(x.dtype),
    lambda x: x.any(0).astype(x.dtype),
    lambda x: (x * x).sum(0),
]
GROUPS = {
    (0, 0): [[0, 1, 2, 3]],
    (1, 2): [[0, 1], [2, 3]],
    (2, 2): [[0, 2], [1, 3]],
    (3, 0): [[0], [1], [2], [3]],
}


def collective(op_type, dtype="float64", **attributes):
    b = sard.Builder()
    x = b.input("x", dtype, ["n", "m"])
    b.output(getattr(b.graphcore, f"Replicated{op_type}")(x, **attributes), "y")
    return b.model()


def sessions_of(model, count):
    replicas = sard.Replicas(count)
    return replicas, [sard.Session(model, threads=1, replica=replica) for replica in replicas]


def run_all(model, output="y", **stacked):
    replicas, sessions = sessions_of(model, len(stacked["x"]))
    results = replicas.run(lambda i: sessions[i].run({k: x[i] for k, x in stacked.items()}))
    return np.stack([result[output] for result in results])


def scattered(reduced, members):
    return np.pad(reduced.ravel(), (0, -reduced.size % members)).reshape(members, -1)


def assert_collective(model, reference, x, groups):
    """`reference` maps one group's stacked inputs to its outputs. Checks the gradient too."""

    def whole(x):
        by_replica = {r: y for g in groups for r, y in zip(g, reference(x[g]), strict=True)}
        return np.stack([by_replica[r] for r in range(len(x))])

    assert_close(run_all(model, x=x), whole(x), 1e-12)
    seed, step = normal(*whole(x).shape), normal(*x.shape) * 1e-6 * (x != 0)
    found = run_all(sard.grad(model, "y", ["x"]), "Gradient___x", x=x, Gradient___y=seed)
    expected = np.sum(seed * (whole(x + step) - whole(x - step))) / 2
    assert np.sum(found * step) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("operator", range(len(REDUCTIONS)))
def test_reductions(operator):
    x, reduce = normal(3, 2, 400), REDUCTIONS[operator]
    x[0, 0, :2] = x[1, 0, 1] = 0
    everywhere = collective("AllReduce", collectiveOperator=operator)
    assert_collective(everywhere, lambda x: [reduce(x)] * 3, x, [[0, 1, 2]])
    in_parts = collective("ReduceScatter", collectiveOperator=operator)
    assert_collective(in_parts, lambda x: scattered(reduce(x), 3), x, [[0, 1, 2]])
    if operator != MEAN:
        whole = (x * 1e5).astype(np.int64)
        model = collective("AllReduce", "int64", collectiveOperator=operator)
        assert_close(run_all(model, x=whole)[2], reduce(whole))


@pytest.mark.parametrize("group", GROUPS)
def test_groups(group):
    size = len(GROUPS[group][0])
    for op_type, attributes, reference in [
        ("AllReduce", {}, lambda x: [x.sum(0)] * size),
        ("ReduceScatter", {}, lambda x: scattered(x.sum(0), size)),
        ("AllGather", {}, lambda x: [x.ravel()] * size),
        ("Broadcast", {"root": size - 1}, lambda x: [x[-1]] * size),
    ]:
        model = collective(op_type, collectiveCommGroup=group, **attributes)
        assert_collective(model, reference, normal(4, 1, 3), GROUPS[group])


def test_local_shards_without_reducing():
    x = normal(2, 1, 4)
    found = run_all(collective("ReduceScatter", collectiveOperator=LOCAL), x=x)
    assert_close(found, np.stack([x[0, 0, :2], x[1, 0, 2:]]))


def test_no_replica_is_left_waiting():
    replicas, sessions = sessions_of(collective("AllReduce"), 3)
    good = {"x": np.ones((1, 2))}

    def with_last(task):
        return replicas.run(lambda i: task() if i == 2 else sessions[i].run(good))

    with pytest.raises(sard.Error, match=r"replica 2: .*'x'.*missing"):
        with_last(sessions[2].run)
    with pytest.raises(sard.Error, match="waits for replica 2, which has finished"):
        with_last(lambda: None)
    with pytest.raises(sard.Error, match=r"all-reduce of [23] float64.* met the all-reduce of"):
        with_last(lambda: sessions[2].run({"x": np.ones((1, 3))}))
    with pytest.raises(ZeroDivisionError):
        with_last(lambda: 1 / 0)
    with pytest.raises(sard.Error, match="running already"):
        with_last(lambda: replicas.run(print))
    with pytest.raises(sard.Error, match="only within its task"):
        sessions[0].run(good)
    assert with_last(lambda: sessions[2].run(good))[0]["y"].tolist() == [[3, 3]]


def test_groups_that_wait_for_each_other():
    replicas = sard.Replicas(4)
    models = [collective("AllReduce", collectiveCommGroup=[kind, 2]) for kind in (1, 2, 2, 1)]
    sessions = [
        sard.Session(m, threads=1, replica=r) for m, r in zip(models, replicas, strict=True)
    ]
    with pytest.raises(sard.Error, match="waits in another group"):
        replicas.run(lambda i: sessions[i].run({"x": np.ones((1, 1))}))


def test_an_interrupt_ends_a_wait():
    replicas, sessions = sessions_of(collective("AllReduce"), 2)
    has_ended = threading.Event()

    def task(index):
        if index:
            has_ended.wait()
            return
        try:
            threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
            sessions[0].run({"x": np.ones((1, 1))})
        finally:
            has_ended.set()

    with pytest.raises(KeyboardInterrupt):
        replicas.run(task)


def classifier():
    b, draw = sard.Builder(), drawing()
    hidden = b.onnx.Tanh(b.input("x", "float32", ["n", 4]) @ b.parameter("w1", draw(4, 5)))
    b.output(b.onnx.Dropout(hidden) @ b.parameter("w2", draw(5, 3)), "logits")
    return b.model()


def trainer_of(optimizer=None, **options):
    loss = sard.CrossEntropy("logits", "labels")
    return sard.Trainer(classifier(), loss, optimizer, threads=1, **options)


def batch_of(size):
    return {"x": normal(size, 4), "labels": np.arange(size) % 3}


def assert_same_weights(trainer, expected):
    for name, weight in expected.weights().items():
        assert_close(trainer.weights()[name], weight)


@pytest.mark.parametrize("options", [{"replicas": 2}, {"replicas": 3, "accumulate": 2}])
def test_replicas_take_the_step_of_the_whole_batch(options):
    alone, shared = trainer_of(dropout=0.3), trainer_of(dropout=0.3, **options)
    for size in (8, 7, 2, 1):
        batch = batch_of(size)
        batch["labels"][1:3] = -100
        assert shared.step(batch) == pytest.approx(alone.step(batch), rel=1e-5)
    with pytest.raises(sard.Error, match=r"replica 1: .*label"):
        shared.step(batch_of(2) | {"labels": np.array([0, 9])})
    assert_same_weights(shared, alone)


def test_an_optimizer_all_reduces_its_gradient():
    def update(b, u):
        mean = b.graphcore.ReplicatedAllReduce(u.gradient, collectiveOperator=MEAN)
        u.weight = u.weight - u.lr * mean

    replicas, alone = sard.Replicas(2), trainer_of(sard.SGD(lr=0.5))
    trainers = [
        trainer_of(sard.CustomOptimizer(lr=0.5, update=update), replica=r) for r in replicas
    ]
    for batch in (batch_of(6), batch_of(4)):
        alone.step(batch)
        replicas.run(lambda i, b=batch: trainers[i].step({k: x[i::2] for k, x in b.items()}))
    for trainer in trainers:
        assert_same_weights(trainer, alone)
