"""A training step's time and memory, beside PyTorch both eager and compiled."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import geometric_mean

import jobs
import peak
import zoo
from tables import Printer, Row, at_least, at_most
from turns import Figures, compare
from workloads import WORKLOADS

LEAST_RATIO, MEAN_RATIO, MEMORY_RATIO = 1.3, 2.5, 0.5


def memory_cells(runs: list[Figures]) -> Row:
    """The ratio is to the leaner of PyTorch's two, whichever of them is faster."""
    peaks, growths = ([run.memory_mib(kind) for run in runs] for kind in ("peak", "growth"))
    return [*peaks, *at_most(peaks[0] / min(peaks[1:]), MEMORY_RATIO), *growths]


def report(printer: Printer, models: Sequence[str], rounds: int) -> None:
    if not models:
        return
    time_rows: list[Row] = []
    memory_rows: list[Row] = []
    ratios = []
    for model in models:
        job, workload = jobs.training(model), WORKLOADS[model]
        rival = replace(job, file=zoo.torch_file(model), modules=[workload.library])
        rivals = [replace(rival, framework=name) for name in ("torch", "torch.compile")]
        runs = compare([job, *rivals], rounds)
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
