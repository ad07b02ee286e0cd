"""Trains the hub's MiniLM at batch 64, length 128, with and without a memory budget.

Each has a process of its own, and they take turns. Run as a script, this is that process.
"""

import json
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from workloads import WORKLOADS

import sard

BATCH_SIZE, BUDGET, THREADS = 64, "600MiB", 2
WORKLOAD = WORKLOADS["minilm"]


@dataclass
class Run:
    losses: list[float]
    seconds: float  # of processor time for a step, the first left out
    peak: float  # MiB


def serve(file: str, memory: str) -> None:
    """Take a step for each line of input."""
    batch = {**WORKLOAD.inputs(BATCH_SIZE), "labels": WORKLOAD.labels(BATCH_SIZE)}
    batch["token_type_ids"] = np.zeros_like(batch["input_ids"])
    loss = sard.CrossEntropy("logits", "labels")
    trainer = sard.Trainer(file, loss, sard.AdamW(1e-4), threads=THREADS, memory=memory or None)
    for _ in sys.stdin:
        start = time.process_time()
        value = trainer.step(batch)
        seconds = time.process_time() - start
        peak = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
        print(json.dumps([value, seconds, int(peak) / 1024]), flush=True)


def write_classifier(path: Path) -> None:
    sys.path.append(str(Path(__file__).resolve().parents[1] / "examples"))
    import banking77  # noqa: PLC0415 - these would count towards the measured processes' memory
    from huggingface_hub import hf_hub_download  # noqa: PLC0415

    shape = banking77.WIDTH, WORKLOAD.classes
    weight = 0.05 * np.random.default_rng(0).standard_normal(shape, np.float32)
    encoder = hf_hub_download(banking77.REPOSITORY, "onnx/model.onnx")
    banking77.add_head(encoder, weight, weight[0]).save(path)


def take_step(process: Any) -> Any:
    print(file=process.stdin, flush=True)
    return json.loads(process.stdout.readline() or sys.exit("a step of MiniLM failed"))


def measure(rounds: int) -> list[Run]:
    """Without the budget, and with it."""
    with ExitStack() as stack:
        file = Path(stack.enter_context(TemporaryDirectory()), "classifier.onnx")
        write_classifier(file)
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        processes = [
            stack.enter_context(subprocess.Popen([sys.executable, __file__, file, memory], **pipes))
            for memory in ("", BUDGET)
        ]
        turns = [[take_step(process) for process in processes] for _ in range(1 + rounds)]
    columns = (zip(*steps, strict=True) for steps in zip(*turns, strict=True))
    return [Run(list(losses), median(times[1:]), peaks[-1]) for losses, times, peaks in columns]


def report(rounds: int) -> None:
    runs = measure(rounds)
    print(f"\nMiniLM's step at batch {BATCH_SIZE}\n{'memory':<22}{'peak, MiB':>10}", end="")
    print(f"{'CPU seconds':>14}{'ratio':>8}{'last loss':>14}")
    for label, run in zip(("none", BUDGET), runs, strict=True):
        figures = f"{run.peak:>10.0f}{run.seconds:>14.2f}{run.seconds / runs[0].seconds:>8.2f}"
        print(f"{label:<22}{figures}{run.losses[-1]:>14.5f}", flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
