"""Accumulation, recomputation and memory budgets, each against the plain step."""

import functools
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from oracles import assert_close

import sard

pytestmark = pytest.mark.filterwarnings("error")

EXAMPLES, LENGTH, WIDTH, CLASSES = 7, 5, 6, 4
TAGGING = sard.CrossEntropy("logits", "labels")


def weight(b, name, *shape):
    values = np.random.default_rng(list(name.encode())).standard_normal(shape)
    return b.parameter(name, values / np.sqrt(shape[0]), "float32")


def drop(b, x):
    return b.op("Dropout", [x, np.float32(0.3), np.bool_(True)])


def tagger(middle=lambda _, h: h, ending=None, size="batch"):
    b = sard.Builder()
    hidden = b.onnx.Tanh(b.input("x", "float32", [size, LENGTH, WIDTH]) @ weight(b, "in", 6, 6))
    logits = middle(b, hidden) @ weight(b, "out", WIDTH, CLASSES)
    b.output(logits, "logits")
    if ending:
        b.output(ending(b, logits, b.input("labels", "int64", [size, LENGTH])), "loss")
    return b.model()


def tagged(count=EXAMPLES):
    """The first three examples have no label that counts, and the next has one."""
    rng = np.random.default_rng(1)
    labels = rng.integers(0, CLASSES, (count, LENGTH))
    labels[:3] = labels[3, 1:] = -100
    return {"x": rng.standard_normal((count, LENGTH, WIDTH)).astype(np.float32), "labels": labels}


def assert_trains_alike(plain, other, batch):
    for _ in range(3):
        assert other.step(batch) == pytest.approx(plain.step(batch), rel=1e-5)
    for name, expected in plain.weights().items():
        assert_close(other.weights()[name], expected)


def assert_accumulates(model, loss, batch, pieces=3, **options):
    optimizer = sard.SGD(lr=0.1, momentum=0.9)
    plain = sard.Trainer(model, loss, optimizer, **options)
    cut = sard.Trainer(model, loss, optimizer, accumulate=pieces, **options)
    assert_trains_alike(plain, cut, batch)
    assert cut.evaluate(batch) == pytest.approx(plain.evaluate(batch), rel=1e-5, nan_ok=True)


@pytest.mark.parametrize("pieces", [2, 3, EXAMPLES, 100])
def test_pieces_give_the_whole_batchs_update_with_dropout_and_ignored_labels(pieces):
    assert_accumulates(tagger(drop), TAGGING, tagged(), pieces, clip_norm=0.2)


def test_each_of_several_losses_keeps_its_own_weight():
    losses = [
        sard.CrossEntropy("logits", "labels", weight=[1, 2, 0.5, 3], label_smoothing=0.1, shift=1),
        sard.MeanSquaredError("logits", "target", scale=0.3),
    ]
    assert_accumulates(tagger(), losses, {**tagged(), "target": tagged()["x"][..., :CLASSES]})


def onnx_loss(reduction):
    def ending(b, logits, labels):
        scores = b.onnx.Transpose(logits, perm=[0, 2, 1])
        settings = {"ignore_index": -100, "reduction": reduction}
        return b.op("SoftmaxCrossEntropyLoss", [scores, labels], **settings)

    return ending


def mean(b, x):
    return b.onnx.ReduceMean(x, keepdims=0)


def with_penalty(b, logits, _):
    return mean(b, logits * logits) + 0.1 * mean(b, b.onnx.Abs(b.value("out")))


@pytest.mark.parametrize("ending", [onnx_loss("mean"), onnx_loss("sum"), with_penalty])
def test_a_loss_in_the_graph_is_shared_out_by_its_form(ending):
    assert_accumulates(tagger(ending=ending), "loss", tagged())


def time_major_rows(b, h):
    rows = b.onnx.Reshape(b.onnx.Transpose(h, perm=[1, 0, 2]), np.array([-1, WIDTH]))
    back = b.onnx.Reshape(b.onnx.Softmax(rows), np.array([LENGTH, -1, WIDTH]))
    return b.onnx.Transpose(back, perm=[1, 0, 2])


def recurrent(b, h, perm=(1, 0, 2)):
    inputs = [b.onnx.Transpose(h, perm=perm), weight(b, "w", 1, 24, 6), weight(b, "r", 1, 24, 6)]
    states = b.onnx.LSTM(*inputs, hidden_size=WIDTH)
    return b.onnx.Transpose(b.onnx.Squeeze(states, np.array([1])), perm=perm)


@pytest.mark.parametrize("middle", [time_major_rows, recurrent])
def test_the_examples_are_followed_onto_other_axes(middle):
    assert_accumulates(tagger(middle), TAGGING, tagged())


def shuffled_by_reshaping(b, h):
    other = b.onnx.Reshape(h, np.array([LENGTH, -1, WIDTH]))
    return b.onnx.Transpose(other, perm=[1, 0, 2])


def contrastive(b, logits, _):
    rows = b.onnx.Flatten(logits)
    return mean(b, b.onnx.LogSoftmax(rows @ b.onnx.Transpose(rows)))


MIXING = {
    "softmax": {"middle": lambda b, h: b.onnx.Softmax(h, axis=0)},
    "centring": {"middle": lambda b, h: h - b.onnx.ReduceMean(h, np.array([0]))},
    "running sum": {"middle": lambda b, h: b.onnx.CumSum(h, np.array(0))},
    "reversal": {"middle": lambda b, h: b.onnx.Slice(h, *np.array([[-1], [-(2**62)], [0], [-1]]))},
    "reshape": {"middle": shuffled_by_reshaping},
    "recurrence": {"middle": lambda b, h: recurrent(b, h, (0, 1, 2))},
    "contrast": {"ending": contrastive},
    "root": {"ending": lambda b, logits, _: b.onnx.Sqrt(mean(b, logits * logits))},
}


@pytest.mark.parametrize("case", MIXING.values(), ids=MIXING)
def test_cutting_what_mixes_examples_warns_once(case):
    trainer = sard.Trainer(tagger(**case), "loss" if "ending" in case else TAGGING, accumulate=2)
    with pytest.warns(UserWarning, match="another result.*may mix the examples") as caught:
        trainer.fit(tagged(), epochs=2)
    assert len(caught) == 1


def test_batch_statistics_warn_and_are_averaged_over_the_pieces():
    def norm(b, h):
        statistics = [b.constant(n, np.full(LENGTH, x, "f")) for n, x in (("m", 0), ("v", 1))]
        return b.op("BatchNormalization", [h, weight(b, "g", 5), weight(b, "b", 5), *statistics])

    plain = sard.Trainer(tagger(norm), TAGGING, batchnorm=True)
    with pytest.warns(UserWarning, match="statistics from the batch"):
        cut = sard.Trainer(tagger(norm), TAGGING, batchnorm=True, accumulate=2)
    plain.step(tagged())
    cut.step(tagged())
    assert_close(cut.run(tagged(), ["m"])["m"], plain.run(tagged(), ["m"])["m"])
    assert plain.run(tagged(), ["m"])["m"].all()


def test_a_fixed_batch_size_serves_as_the_size_of_a_piece():
    batch = {**tagged(8), "labels": tagged(8)["labels"] % CLASSES}
    fixed = sard.Trainer(tagger(size=4), TAGGING, accumulate=2)
    with pytest.warns(UserWarning, match="batch size is fixed"):
        assert_trains_alike(sard.Trainer(tagger(), TAGGING), fixed, batch)
    with pytest.warns(UserWarning, match="leaves the batch whole"):
        sard.Trainer(tagger(size=8), TAGGING, accumulate=2).step(batch)


@pytest.mark.parametrize("fault", ["x", "labels", "length"])
def test_a_failure_in_the_last_piece_changes_nothing(fault):
    plain, cut = (sard.Trainer(tagger(), TAGGING, accumulate=pieces) for pieces in (1, 2))
    bad = tagged()
    if fault == "length":
        bad = {"x": tagged(8)["x"], "labels": tagged(4)["labels"]}
    else:
        bad[fault][-1, 0] = np.nan if fault == "x" else CLASSES
    with pytest.raises(sard.Error, match="NaN" if fault == "x" else "labels"):
        cut.step(bad)
    assert_trains_alike(plain, cut, tagged())


@pytest.mark.parametrize("accumulate", [1, 2])
def test_recomputing_gives_the_plain_result_with_dropout_on(accumulate):
    def layers(is_marked):
        def middle(b, h):
            for i in range(4):
                with b.attributes(recompute=is_marked):
                    h = h + drop(b, b.onnx.Gelu(h @ weight(b, f"w{i}", WIDTH, WIDTH)))
            return h

        return sard.Trainer(tagger(middle), TAGGING, accumulate=accumulate)

    assert_trains_alike(layers(False), layers(True), tagged())


def test_a_recurrent_layer_can_be_recomputed():
    def marked(b, h):
        with b.attributes(recompute=True):
            return b.onnx.Tanh(recurrent(b, h))

    plain = sard.Trainer(tagger(lambda b, h: b.onnx.Tanh(recurrent(b, h))), TAGGING)
    assert_trains_alike(plain, sard.Trainer(tagger(marked), TAGGING), tagged())


@functools.cache
def in_own_process(**options):
    script = Path(__file__).with_name("deep_step.py")
    command = [sys.executable, script, json.dumps(options)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


needs_own_allocator = pytest.mark.skipif(
    "libasan" in Path("/proc/self/maps").read_text(), reason="the sanitizer holds memory too"
)


@needs_own_allocator
def test_an_annotation_lowers_the_peak():
    assert in_own_process(is_marked=True)["peak"] < in_own_process(mixes=False)["peak"] - 50


@needs_own_allocator
@pytest.mark.parametrize("mixes", [False, True])
def test_the_least_budget_is_kept_and_changes_no_result(mixes):
    plain = in_own_process(mixes=mixes)
    least = in_own_process(mixes=mixes, memory=1)["least"]
    fitted = in_own_process(mixes=mixes, memory=f"{least}MiB")
    assert fitted["peak"] <= least < plain["peak"] - 30
    assert fitted["losses"] == pytest.approx(plain["losses"], rel=1e-5)


@needs_own_allocator
def test_a_resumed_run_cuts_as_before_though_it_has_more_room(tmp_path):
    def pieces(name, ballast):
        in_own_process(memory=memory, checkpoint=str(tmp_path / name), ballast=ballast)
        return sard.load(tmp_path / name).constant("sard/arrangements")[0, 1]

    memory = f"{in_own_process(mixes=False, memory=1)['least'] + 80}MiB"
    assert pieces("fresh", 0) < pieces("resumed", 70) == pieces("resumed", 0)
