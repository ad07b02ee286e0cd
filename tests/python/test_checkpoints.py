"""Checkpoints, and the options of a fit that last beyond it."""

import csv
import zlib
from pathlib import Path

import numpy as np
import pytest
from networks import examples, mlp

import onnx
import sard
from onnx import numpy_helper

CLASSIFY = sard.CrossEntropy("logits", "labels")
DATA, HELD_OUT = examples(50), examples(20, seed=5)
PATH = Path("run.ckpt")


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def with_dropout():
    b = sard.Builder.from_model(mlp())
    b.output(b.op("Dropout", ["logits", np.float32(0.3), np.bool_(True)]), "y")
    return b.model()


def new_trainer(seed=3):
    loss, schedule = sard.CrossEntropy("y", "labels"), sard.CosineSchedule(warmup=3)
    return sard.Trainer(with_dropout(), loss, sard.AdamW(0.3), seed=seed, schedule=schedule)


def bits(trainer):
    return {name: array.tobytes() for name, array in trainer.weights().items()}


def figures(history):
    return [{**record, "seconds": 0} for record in history]


def interrupt_at(monkeypatch, trainer, steps):
    def report(_self, _user, _progress):
        if trainer.steps == steps:
            monkeypatch.setattr(sard._progress.Progress, "report", original)
            raise KeyboardInterrupt

    original = sard._progress.Progress.report
    monkeypatch.setattr(sard._progress.Progress, "report", report)


# An epoch has 7 steps.
@pytest.mark.parametrize("steps", [3, 7, 20])
@pytest.mark.parametrize("is_cut", [False, True])
def test_resuming_after_ctrl_c_is_bit_identical(monkeypatch, steps, is_cut):
    data = [examples(5, seed) for seed in range(7)] if is_cut else DATA
    options = {"epochs": 4, "batch_size": 8, "eval": HELD_OUT, "keep_best": True}
    straight, first, second = new_trainer(), new_trainer(), new_trainer(seed=9)
    history = straight.fit(data, **options)
    interrupt_at(monkeypatch, first, steps)
    with pytest.raises(KeyboardInterrupt):
        first.fit(data, checkpoint=PATH, log="log.csv", **options)
    assert first.steps == steps
    rest = second.fit(data, checkpoint=PATH, log="log.csv", resume=True, **options)
    assert bits(second) == bits(straight)
    assert figures(rest) == figures(history[steps // 7 :])
    rows = list(csv.DictReader(Path("log.csv").read_text().splitlines()))
    assert [row["step"] for row in rows] == ["7", "14", "21", "28"]
    for key in ("epoch", "loss", "lr", "eval_loss", "eval_accuracy"):
        assert [float(row[key]) for row in rows] == pytest.approx([r[key] for r in history])


def test_resuming_is_bit_identical_with_every_feature_at_once(monkeypatch):
    b = sard.Builder.from_model(with_dropout())
    ones, zeros = np.ones(3, np.float32), np.zeros(3, np.float32)
    statistics = b.constant("mean", zeros), b.constant("variance", ones)
    weights = b.parameter("scale", ones), b.parameter("shift", zeros)
    b.output(b.op("BatchNormalization", ["y", *weights, *statistics]), "z")
    half = sard.convert(b.model(), dtype="float16")
    data = {**DATA, "x": DATA["x"].astype(np.float16)}

    def busy_trainer():
        with pytest.warns(UserWarning, match="statistics from the batch"):
            return sard.Trainer(
                half,
                sard.CrossEntropy("z", "labels"),
                schedule=sard.LinearSchedule(warmup=2),
                accumulate=2,
                batchnorm=True,
                clip_norm=0.5,
                memory="1TiB",
            )

    straight, first, second = busy_trainer(), busy_trainer(), busy_trainer()
    straight.fit(data, 2, 9)
    interrupt_at(monkeypatch, first, 8)
    with pytest.raises(KeyboardInterrupt):
        first.fit(data, 2, 9, checkpoint=PATH)
    second.fit(data, 2, 9, checkpoint=PATH, resume=True)
    assert bits(second) == bits(straight)
    assert second.model().to_bytes() == straight.model().to_bytes()


def test_an_epoch_resumes_only_with_its_own_batches():
    trainer = new_trainer()
    with pytest.raises(sard.Error, match="batch 5"):
        labels = np.where(np.arange(50) == 35, 9, DATA["labels"])
        trainer.fit(
            {**DATA, "labels": labels}, 1, 8, shuffle=False, checkpoint=PATH, checkpoint_steps=3
        )
    with pytest.raises(sard.Error, match="50 examples in ordered batches of 8"):
        trainer.fit(DATA, checkpoint=PATH, resume=True)
    assert trainer.steps == 3


def test_keep_best_ends_with_the_lowest_held_out_loss():
    trainer, opposite = sard.Trainer(mlp(), CLASSIFY, sard.Adam(0.05)), {**DATA, "x": -DATA["x"]}
    history = trainer.fit(DATA, 3, 8, [opposite], keep_best=True, drop_last=True)
    assert trainer.evaluate([opposite])["loss"] == history[0]["eval_loss"] < history[2]["eval_loss"]
    assert trainer.steps == 18


def test_a_mapped_file_larger_than_memory_is_read_batch_by_batch(monkeypatch):
    x = np.lib.format.open_memmap("x.npy", "w+", np.float64, (2**32, 4))
    labels = np.lib.format.open_memmap("labels.npy", "w+", np.uint8, (2**32,))
    trainer = sard.Trainer(mlp(), CLASSIFY)
    interrupt_at(monkeypatch, trainer, 2)
    with pytest.raises(KeyboardInterrupt):
        trainer.fit({"x": x, "labels": labels}, shuffle=False)
    for name in ("x.npy", "labels.npy"):
        Path(name).unlink()


def saved(**options):
    trainer = sard.Trainer(mlp(), CLASSIFY, **options)
    trainer.step(examples())
    trainer.save_checkpoint(PATH)
    return trainer


def test_the_file_is_as_documented():
    trainer, file = saved(freeze="fc1"), onnx.load(PATH)
    onnx.checker.check_model(file)
    metadata = {item.key: item.value for item in file.metadata_props}
    arrays = {t.name: numpy_helper.to_array(t) for t in file.graph.initializer}
    assert {k: a.tobytes() for k, a in arrays.items() if not k.startswith("sard/")} == bits(trainer)
    assert (metadata["sard.checkpoint"], metadata["sard.optimizer"]) == ("1", "AdamW")
    assert (arrays["sard/steps"], arrays["sard/state/exp_avg/fc2/bias"].shape) == (1, (3,))
    checksum = metadata.pop("sard.checksum")
    stream = "".join(f"{key}\0{value}\0" for key, value in metadata.items()).encode()
    for t in file.graph.initializer:
        stream += f"{t.name}\0".encode() + np.int64([t.data_type, len(t.dims), *t.dims]).tobytes()
        stream += arrays[t.name].tobytes()
    assert checksum == f"{zlib.crc32(stream):08x}"


def test_the_rate_comes_back_unless_the_trainer_was_given_another():
    trainer = saved()
    trainer.lr = 0.25
    trainer.save_checkpoint(PATH)
    for optimizer, expected in [(sard.AdamW(), 0.25), (sard.AdamW(0.5), 0.5)]:
        resumed = sard.Trainer(mlp(), CLASSIFY, optimizer)
        resumed.load_checkpoint(PATH)
        assert resumed.lr == expected


def test_damage_is_refused_or_harmless():
    good, data = bits(saved()), PATH.read_bytes()
    trainer = sard.Trainer(mlp(), CLASSIFY)
    expected, refused = bits(trainer), 0
    flips = [data[:i] + bytes([data[i] ^ 4]) + data[i + 1 :] for i in range(0, len(data), 7)]
    for damaged in [data[:-1], data[:100], b"", mlp().to_bytes(), *flips]:
        PATH.write_bytes(damaged)
        try:
            trainer.load_checkpoint(PATH)
            expected = good
        except sard.Error:
            refused += 1
        assert bits(trainer) == expected
    assert refused > 0.95 * len(flips)


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        (mlp, {"freeze": None}, "it has no 'fc1/weight'"),
        (mlp, {"train": "fc2/weight"}, "it has 'fc2/bias'"),
        (mlp, {"optimizer": sard.Adam()}, "from the optimizer AdamW, not Adam"),
        (mlp, {"optimizer": sard.AdamW(amsgrad=True)}, "max_exp_avg_sq"),
        (lambda: mlp("float64"), {}, r"'fc2/weight' is float32 \[5, 3\], not float64"),
        (lambda: saved().model(), {}, "the frozen 'fc1/weight' differs"),
        (with_dropout, {}, "other operators"),
    ],
)
def test_another_model_or_optimizer_is_refused_by_name(model, options, message):
    trainer = sard.Trainer(model(), CLASSIFY, **{"freeze": "fc1", **options})
    saved(freeze="fc1")
    with pytest.raises(sard.Error, match=f"run.ckpt.*{message}"):
        trainer.load_checkpoint(PATH)


@pytest.mark.parametrize("option", ["log", "checkpoint"])
def test_an_unwritable_file_is_reported_before_training(option):
    trainer = new_trainer()
    with pytest.raises(sard.Error, match="cannot write 'absent/file'"):
        trainer.fit(DATA, **{option: "absent/file"})
    assert trainer.steps == 0


def test_a_fit_after_a_failed_one_takes_all_its_batches():
    trainer = sard.Trainer(mlp(), CLASSIFY)
    with pytest.raises(sard.Error, match="not int"):
        trainer.fit([DATA, DATA, 1])
    trainer.fit(iter([DATA] * 3))
    assert trainer.steps == 5
