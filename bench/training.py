"""A training step's time and memory, beside PyTorch both eager and compiled."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import geometric_mean

import jobs
import machine
import peak
import zoo
from tables import Printer, Row, at_least, at_most
from turns import Figures, Job, compare
from workloads import WORKLOADS

LEAST_RATIO, MEAN_RATIO, MEMORY_RATIO = 1.3, 2.5, 0.5
BFLOAT16_TOLERANCE = 2e-2


def memory_cells(runs: list[Figures]) -> Row:
    """The ratio is to the leaner of PyTorch's two, whichever of them is faster."""
    peaks, growths = ([run.memory_mib(kind) for run in runs] for kind in ("peak", "growth"))
    return [*peaks, *at_most(peaks[0] / min(peaks[1:]), MEMORY_RATIO), *growths]


def rivals_of(job: Job, model: str) -> list[Job]:
    rival = replace(job, file=zoo.torch_file(model), modules=[WORKLOADS[model].library])
    return [replace(rival, framework=name) for name in ("torch", "torch.compile")]


def report(printer: Printer, models: Sequence[str], rounds: int) -> None:
    if not models:
        return
    time_rows: list[Row] = []
    memory_rows: list[Row] = []
    ratios = []
    for model in models:
        job, workload = jobs.training(model), WORKLOADS[model]
        runs = compare([job, *rivals_of(job, model)], rounds)
        ours, eager, compiled = times = [run.milliseconds for run in runs]
        best, winner = min((eager, "eager"), (compiled, "compiled"))
        ratios.append(best / ours)
        label, shares = f"{model}, batch {workload.training_batch}", peak.shares(job, ours, best)
        time_rows.append([label, *times, winner, *at_least(best / ours, LEAST_RATIO), *shares])
        memory_rows.append([label, *memory_cells(runs)])
    time_rows.append(["geometric mean", *[""] * 4, *at_least(geometric_mean(ratios), MEAN_RATIO)])

    sides = ["sard", "eager", "compiled"]
    header = ["model", *sides, "best", "best / sard", "target", "sard of peak", "best of peak"]
    printer.table("A step with cross-entropy and AdamW, beside PyTorch, ms", header, time_rows)
    header = ["model", *sides, "sard / least", "target", *(f"{side} grew" for side in sides)]
    printer.table("Those processes' peak memory, and growth after import, MiB", header, memory_rows)


def report_bfloat16(printer: Printer, models: Sequence[str], rounds: int) -> None:
    """Both keep float32 weights. PyTorch's autocast rounds convolutions and activations too."""
    if not machine.has_bfloat16():
        print("bfloat16 is left out: this instruction set has no instruction for it.")
        return
    rows: list[Row] = []
    for model in models:
        plain = replace(jobs.training(model), tolerance=BFLOAT16_TOLERANCE)
        job = replace(plain, task="bfloat16 training")
        times = [run.milliseconds for run in compare([plain, job, *rivals_of(job, model)], rounds)]
        rows.append([model, *times, times[0] / times[1], min(times[2:]) / times[1]])
    header = ["model", "sard in float32", "sard", "eager", "compiled", "gain", "best / sard"]
    printer.table("The same step in bfloat16, beside PyTorch's autocast, ms", header, rows)
