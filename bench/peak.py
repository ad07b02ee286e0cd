"""Speeds as shares of the processor's FMA peak, which gemm.c measures."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import frameworks
from tables import Printer
from turns import Job

import sard


def program(name: str) -> Path:
    path = Path(os.environ.get("SARD_BUILD", "build/release"), "bench", name)
    if not path.exists():
        sys.exit(f"{path} is missing: set SARD_BUILD to the CMake build folder")
    return path


def run_gemm(*arguments: str) -> list[Any]:
    command = [str(program("gemm")), *arguments]
    lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return list(map(json.loads, lines.splitlines()))


def count_flops(job: Job) -> float:
    """In products and convolutions, as their definitions have them: Winograd does fewer."""
    profile = sard.Profile()
    prepare = frameworks.sard_training if job.task == "training" else frameworks.sard_inference
    prepare(str(job.file), job.feeds, job.threads, profile)()
    return sum(row.flops for row in profile.kernels)


def shares(job: Job, *milliseconds: float) -> list[str]:
    """Of the peak as it is now, so call this straight after taking the times."""
    peak = 1e9 * run_gemm("--peak")[0]["peak_gflops"]
    least_milliseconds = 1000 * count_flops(job) / peak
    return [f"{least_milliseconds / taken:.0%}" for taken in milliseconds]


def report(printer: Printer) -> None:
    rows = []
    for row in run_gemm():
        speed, peak = row["gflops"], row["peak_gflops"]
        rows.append(["{m} x {k} x {n}".format(**row), speed, peak, f"{speed / peak:.0%}"])
    printer.table("Matrix products, GFLOP/s", ["m x k x n", "sard", "FMA peak", "share"], rows)
