"""sard beside itself: on two threads and on one, and at a batch and at ten times that batch."""

from collections.abc import Sequence
from dataclasses import replace

import jobs
import numpy as np
from tables import Printer, Row, at_least, at_most
from turns import Job, compare
from workloads import WORKLOADS

THREADS_RATIO, TENFOLD_RATIO = 1.8, 11
# Ten times the whole training batch would take seconds a step, and a batch of 1 would flatter.
BATCH_DIVISOR = 4


def label(model: str, job: Job) -> str:
    return f"{model}, {job.task}, batch {len(next(iter(job.feeds.values())))}"


def report_threads(printer: Printer, models: Sequence[str], rounds: int) -> None:
    large = [model for model in models if model in jobs.LARGE_MODELS]
    cases = [(model, jobs.inference(model)) for model in large]
    cases += [(model, jobs.training(model)) for model in large if model in WORKLOADS]
    rows: list[Row] = []
    for model, job in cases:
        runs = compare([replace(job, threads=1), replace(job, threads=2)], rounds)
        one, two = (run.milliseconds for run in runs)
        rows.append([label(model, job), one, two, *at_least(one / two, THREADS_RATIO)])
    printer.table("Two threads against one, ms", ["work", "one", "two", "ratio", "target"], rows)


def tenfold(job: Job) -> Job:
    """The same examples ten times over, so that the results can be compared."""
    return replace(job, feeds={name: np.concatenate([x] * 10) for name, x in job.feeds.items()})


def report_batch(printer: Printer, models: Sequence[str], rounds: int) -> None:
    rows: list[Row] = []
    for make_job in jobs.inference, jobs.training:
        for model in models:
            job = make_job(model, WORKLOADS[model].training_batch // BATCH_DIVISOR)
            small, large = (run.milliseconds for run in compare([job, tenfold(job)], rounds))
            rows.append([label(model, job), small, large, *at_most(large / small, TENFOLD_RATIO)])
    printer.table("Ten times the batch, ms", ["work", "once", "ten times", "ratio", "target"], rows)
