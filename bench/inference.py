"""Inference beside ONNX Runtime and OpenVINO: the steady state, the start, and new shapes."""

import time
from collections.abc import Sequence
from statistics import geometric_mean, median
from typing import Any

import jobs
import numpy as np
import onnxruntime
import peak
from tables import Printer, Row, at_least, at_most
from turns import THREADS, Job, beside, check, compare
from workloads import Batch

import sard

LEAST_RATIO, MEAN_RATIO, START_RATIO, NEW_LENGTH_RATIO = 0.95, 1.25, 3, 1.05
LENGTHS = range(9, 129)
LENGTHS_IN_A_TURN = 8


def report_steady(printer: Printer, models: Sequence[str], rounds: int) -> None:
    rows: list[Row] = []
    ratios = []
    for model in models:
        job = jobs.inference(model)
        runs = compare(beside(job, "onnxruntime", "openvino"), rounds)
        ours, ort, openvino = times = [run.milliseconds for run in runs]
        ratios.append((ort / ours, openvino / ours))
        verdict = at_least(ort / ours, LEAST_RATIO)
        shares = peak.shares(job, ours, ort)
        rows.append([model, *times, *verdict, f"{openvino / ours:.2f}", *shares])
    mean, openvino_mean = map(geometric_mean, zip(*ratios, strict=True))
    rows.append(["geometric mean", "", "", "", *at_least(mean, MEAN_RATIO), f"{openvino_mean:.2f}"])
    header = ["model", "sard", "ORT", "OpenVINO", "ORT / sard", "target", "OpenVINO / sard"]
    printer.table("Inference at batch 1, ms", [*header, "sard of peak", "ORT of peak"], rows)


def report_start(printer: Printer, models: Sequence[str], rounds: int) -> None:
    """Each round has fresh processes. One more goes first, to warm the page cache."""
    rows: list[Row] = []
    for model in (model for model in ("resnet50", "distilgpt2") if model in models):
        both = beside(jobs.inference(model), "onnxruntime")
        starts = [compare(both, rounds=0) for _ in range(1 + rounds)][1:]
        ours, theirs = (1000 * median(s[i].seconds_to_first for s in starts) for i in range(2))
        rows.append([model, ours, theirs, *at_least(theirs / ours, START_RATIO)])
    header = ["model", "sard", "ORT", "ORT / sard", "target"]
    printer.table("From path to first result, after imports, ms", header, rows)


def shortened(feeds: Batch, length: int) -> Batch:
    return {name: array[:, :length].copy() for name, array in feeds.items()}


def time_lengths(job: Job, expected: dict[int, Any], seed: int) -> list[float]:
    """The mean milliseconds at new lengths, and at the same again. They take short turns."""
    session, seconds = sard.Session(job.file, threads=THREADS), [0.0, 0.0]
    session.run(shortened(job.feeds, LENGTHS.start - 1))  # makes the plan
    lengths = np.random.default_rng(seed).permutation(LENGTHS)
    for turn in lengths.reshape(-1, LENGTHS_IN_A_TURN):
        batches = [shortened(job.feeds, length) for length in turn]
        for visit in range(2):
            start = time.perf_counter()
            results = [session.run(feeds)["logits"] for feeds in batches]
            seconds[visit] += time.perf_counter() - start
            wanted = np.array([expected[length] for length in turn])
            check(f"{job} and onnxruntime's", np.array(results), wanted, job.tolerance)
    return [1000 * total / len(LENGTHS) for total in seconds]


def report_lengths(printer: Printer, rounds: int) -> None:
    job = jobs.inference("minilm")
    rival = onnxruntime.InferenceSession(job.file)
    expected = {length: rival.run(None, shortened(job.feeds, length))[0] for length in LENGTHS}
    runs = [time_lengths(job, expected, seed) for seed in range(rounds)]
    new, warm = map(median, zip(*runs, strict=True))
    verdict = at_most(median(a / b for a, b in runs), NEW_LENGTH_RATIO)
    row: Row = [f"minilm, {LENGTHS[0]} to {LENGTHS[-1]} tokens", new, warm, *verdict]
    header = ["model", "new", "warm", "new / warm", "target"]
    printer.table("A new length on every call, ms", header, [row])
