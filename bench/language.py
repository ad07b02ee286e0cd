"""Decoding with distilgpt2, and MiniLM in int8, beside ONNX Runtime."""

from collections.abc import Iterator
from dataclasses import replace

import language_models
import numpy as np
from language_tasks import LONG_CONTEXT, PROMPT, TOKENS
from tables import Printer, Row, at_least
from turns import Job, beside, compare
from workloads import WORKLOADS

# Where activations are rounded to bytes, two runtimes round some of them differently.
BYTE_TOLERANCE = 5e-2
INT8_BATCHES = (1, 16)
HEADER = ["sard", "ORT", "ORT / sard", "target"]


def decoding_jobs(framework: str, task: str) -> Iterator[tuple[str, Job]]:
    for label, (make, rounds_to_bytes) in language_models.DECODERS.items():
        job = Job(framework, task, make(), {"input_ids": np.array([PROMPT])})
        if rounds_to_bytes:  # the texts may part, so only the first token counts
            job = replace(job, tolerance=BYTE_TOLERANCE, compared=1)
        yield label, job


def report_decoding(printer: Printer, rounds: int) -> None:
    rows: list[Row] = []
    for label, job in decoding_jobs("sard", "decoding"):
        runs = compare(beside(job, "onnxruntime"), rounds)
        ours, theirs = (run.milliseconds / TOKENS for run in runs)
        peaks = (run.memory_mib("peak") for run in runs)
        rows.append([label, ours, theirs, *at_least(theirs / ours, 1), *peaks])
    header = ["weights", *HEADER, "sard's peak MiB", "ORT's peak MiB"]
    printer.table("distilgpt2's greedy decoding with a cache, ms a token", header, rows)


def report_long_decoding(printer: Printer, rounds: int) -> None:
    rows: list[Row] = []
    for label, job in decoding_jobs("sard.Stream", "long decoding"):
        runs = compare(beside(job, "sard", "onnxruntime"), rounds)
        stream, session, theirs = (run.milliseconds / TOKENS for run in runs)
        rows.append([label, session, stream, theirs, *at_least(theirs / stream, 1)])
    header = ["weights", "sard.Session", "sard.Stream", "ORT", "ORT / Stream", "target"]
    printer.table(
        f"distilgpt2's decoding at a context of {LONG_CONTEXT} tokens, ms a token", header, rows
    )


def report_int8(printer: Printer, rounds: int) -> None:
    file = language_models.from_catalog("minilm_quantized")
    rows: list[Row] = []
    for size in INT8_BATCHES:
        feeds = WORKLOADS["minilm"].inputs(size)
        feeds["token_type_ids"] = np.zeros_like(feeds["input_ids"])
        job = Job("sard", "embedding", file, feeds, tolerance=BYTE_TOLERANCE)
        ours, theirs = (run.milliseconds for run in compare(beside(job, "onnxruntime"), rounds))
        rows.append([str(size), ours, theirs, *at_least(theirs / ours, 1)])
    printer.table("MiniLM in int8 at length 128, ms", ["batch", *HEADER], rows)
