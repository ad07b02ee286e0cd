"""Measures sard against the FMA peak, ONNX Runtime and PyTorch, side by side on two threads.

The two frameworks of a comparison each have a process, and take turns, so that a change in the
machine's speed falls on both. Their results must agree before they are timed.
"""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

import budget
import building
import language_models
import language_tasks
import numpy as np
import optimizing
import zoo
from workloads import WORKLOADS

import sard

THREADS = 2
PARTS = ("gemm", "inference", "training", "decoding", "int8", "budget", "building", "optimize")
RIVALS = {"inference": "onnxruntime", "training": "torch"}
TOLERANCES = {"inference": 1e-4, "training": 1e-3}  # of the scale of the outputs, or the losses
# Where activations are rounded to bytes, two runtimes round some of them differently.
BYTE_TOLERANCE = 5e-2
INT8_BATCHES = (1, 16)
TURN_SECONDS = 0.4
PAUSE_SECONDS = 0.25  # for the other side's spinning threads to go to sleep

Pairs = dict[str, tuple[float, float]]  # by model: sard's figure, and its rival's


class Worker:
    """A process that runs worker.py, and what it has measured so far."""

    def __init__(self, stack: ExitStack, framework: str, task: str, model: str, file: Path) -> None:
        self._label = f"{framework}'s {task} of {model}"
        script = Path(__file__).with_name("worker.py")
        command = [sys.executable, str(script), framework, task, model, str(file), str(THREADS)]
        self._process: Any = stack.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        )
        self.first_results = np.array(self._receive()["results"])
        self.turns: list[dict[str, Any]] = []

    def _receive(self) -> Any:
        line = self._process.stdout.readline()
        if not line:
            sys.exit(f"{self._label} failed with status {self._process.wait()}")
        return json.loads(line)

    def take_turn(self) -> None:
        time.sleep(PAUSE_SECONDS)
        print(TURN_SECONDS, file=self._process.stdin, flush=True)
        self.turns.append(self._receive())

    @property
    def milliseconds(self) -> float:
        return 1000 * float(median(median(turn["timings"]) for turn in self.turns))


@dataclass(frozen=True)
class Contest:
    task: str
    model: str
    files: dict[str, Path]  # by framework, sard first
    tolerance: float
    compared: int | None = None  # how many of the results, if not all

    def run(self, rounds: int) -> tuple[Worker, Worker]:
        with ExitStack() as stack:
            ours, rival = (
                Worker(stack, framework, self.task, self.model, file)
                for framework, file in self.files.items()
            )
            actual, expected = (worker.first_results[: self.compared] for worker in (ours, rival))
            error = np.abs(actual - expected).max() / np.abs(expected).max()
            if not error <= self.tolerance:
                sys.exit(f"{self.task} of {self.model}: the results differ by {error:.1e} of scale")
            for _ in range(rounds):
                ours.take_turn()
                rival.take_turn()
        return ours, rival


def compare(task: str, model: str, rounds: int) -> tuple[Worker, Worker]:
    rival, file = RIVALS[task], zoo.onnx_file(model)
    files = {"sard": file, rival: zoo.torch_file(model) if rival == "torch" else file}
    return Contest(task, model, files, TOLERANCES[task]).run(rounds)


def in_both_runtimes(file: Path) -> dict[str, Path]:
    return {"sard": file, "onnxruntime": file}


def print_pairs(title: str, rival: str, pairs: Pairs, decimals: int) -> None:
    print(f"\n{title}\n{'':<22}{'sard':>10}{rival:>14}{rival + ' / sard':>22}")
    for label, (ours, theirs) in pairs.items():
        print(f"{label:<22}{ours:>10.{decimals}f}{theirs:>14.{decimals}f}{theirs / ours:>22.2f}")
    mean = geometric_mean(theirs / ours for ours, theirs in pairs.values())
    print(f"{'geometric mean':<46}{mean:>22.2f}", flush=True)


def report_gemm(program: Path) -> None:
    lines = subprocess.run([program], stdout=subprocess.PIPE, text=True, check=True).stdout
    print(f"\nGEMM, GFLOP/s\n{'m x k x n':<22}{'sard':>10}{'FMA peak':>14}{'share':>22}")
    for row in map(json.loads, lines.splitlines()):
        shape, speed, peak = "{m} x {k} x {n}".format(**row), row["gflops"], row["peak_gflops"]
        print(f"{shape:<22}{speed:>10.1f}{peak:>14.1f}{speed / peak:>22.0%}", flush=True)


def report_inference(models: list[str], rounds: int) -> None:
    runs = {model: compare("inference", model, rounds) for model in models}
    times = {model: (a.milliseconds, b.milliseconds) for model, (a, b) in runs.items()}
    print_pairs("Inference at batch 1, median ms", RIVALS["inference"], times, 3)


def report_training(models: list[str], rounds: int) -> None:
    runs = {
        f"{model}, batch {WORKLOADS[model].training_batch}": compare("training", model, rounds)
        for model in models
    }
    times = {label: (a.milliseconds, b.milliseconds) for label, (a, b) in runs.items()}
    print_pairs("Training step with cross-entropy and AdamW, median ms", "torch", times, 2)
    for field, title in ("peak", "the whole process"), ("growth", "growth after import"):
        sizes = {label: (a.turns[-1][field], b.turns[-1][field]) for label, (a, b) in runs.items()}
        print_pairs(f"Peak memory in training, {title}, MiB", "torch", sizes, 0)


def report_decoding(rounds: int) -> None:
    times, sizes = {}, {}
    for label, (make, rounds_to_bytes) in language_models.DECODERS.items():
        # The texts may part where ONNX Runtime rounds activations, so then only one token counts.
        check = (BYTE_TOLERANCE, 1) if rounds_to_bytes else (TOLERANCES["inference"], None)
        a, b = Contest("decoding", label, in_both_runtimes(make()), *check).run(rounds)
        times[label] = (
            a.milliseconds / language_tasks.TOKENS,
            b.milliseconds / language_tasks.TOKENS,
        )
        sizes[label] = a.turns[-1]["peak"], b.turns[-1]["peak"]
    print_pairs("distilgpt2 greedy decoding with a cache, ms a token", "onnxruntime", times, 2)
    print_pairs("Peak memory in decoding, the whole process, MiB", "onnxruntime", sizes, 0)


def report_int8(rounds: int) -> None:
    files, times = in_both_runtimes(language_models.from_catalog("minilm_quantized")), {}
    for label in (f"batch {size}" for size in INT8_BATCHES):
        a, b = Contest("int8", label, files, BYTE_TOLERANCE).run(rounds)
        times[label] = a.milliseconds, b.milliseconds
    print_pairs("MiniLM int8 at length 128, median ms", "onnxruntime", times, 2)


def processor() -> str:
    match = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return match[1] if match else platform.machine()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--files", nargs="+", type=Path, help="to optimize, in place of the models")
    parser.add_argument("--rounds", type=int, default=7, help="turns that each framework takes")
    options = parser.parse_args()
    programs = Path(os.environ.get("SARD_BUILD", "build/release")) / "bench"
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    for part in {"gemm", "building"}.intersection(options.only):
        if not (programs / part).exists():
            parser.error(f"{programs / part} is missing: set SARD_BUILD to the CMake build folder")

    print(f"{processor()}, {sard.instruction_set()}, {THREADS} threads")
    rivals = ", ".join(f"{name} {version(name)}" for name in RIVALS.values())
    print(f"sard {sard.__version__}, {rivals}", flush=True)
    if "gemm" in options.only:
        report_gemm(programs / "gemm")
    if "inference" in options.only:
        report_inference(options.models, options.rounds)
    if "training" in options.only:
        report_training(options.models, options.rounds)
    if "decoding" in options.only:
        report_decoding(options.rounds)
    if "int8" in options.only:
        report_int8(options.rounds)
    if "budget" in options.only:
        budget.report(options.rounds)
    if "building" in options.only:
        building.report(programs / "building", options.rounds)
    if "optimize" in options.only:
        files = {file.name: file for file in options.files or ()} or {
            f"{model}, {exporter}": zoo.onnx_file(model, exporter)
            for model in options.models
            for exporter in zoo.EXPORTERS
        }
        if not options.files and options.models == list(WORKLOADS):
            files |= optimizing.catalog_files()
        optimizing.report(files, options.rounds)


if __name__ == "__main__":
    main()
