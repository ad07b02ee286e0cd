"""Measures sard beside PyTorch, ONNX Runtime (ORT), OpenVINO and the FMA peak, on two threads.

Each figure is a median over rounds in which the two sides take turns, and is printed beside its
target. The first run exports the models and compiles PyTorch's steps, and keeps both.
"""

import argparse
import os
from collections.abc import Callable
from pathlib import Path

import budget
import building
import distributed
import inference
import jobs
import language
import machine
import model_cache
import optimizing
import peak
import scaling
import training
import zoo
from tables import Printer
from workloads import WORKLOADS

MOST_SLOW_ROUNDS = 3  # for the parts of which one round takes many seconds


def report_optimizing(printer: Printer, options: argparse.Namespace) -> None:
    """One round, since onnxslim takes seconds for each file."""
    files = {file.name: file for file in options.files or ()} or {
        f"{model}, {exporter}": zoo.onnx_file(model, exporter)
        for model in options.models
        if model in WORKLOADS
        for exporter in zoo.EXPORTERS
    }
    if not options.files and options.models == jobs.MODELS:
        files |= optimizing.catalog_files()
    with printer.verbatim():
        optimizing.report(files, rounds=1)


def report_budget(printer: Printer, rounds: int) -> None:
    with printer.verbatim():
        budget.report(rounds)


def parts(options: argparse.Namespace) -> dict[str, Callable[[], None]]:
    printer, models, rounds = Printer(options.markdown), options.models, options.rounds
    trained, few = [model for model in models if model in WORKLOADS], min(rounds, MOST_SLOW_ROUNDS)
    return {
        "gemm": lambda: peak.report(printer),
        "training": lambda: training.report(printer, trained, rounds),
        "bfloat16": lambda: training.report_bfloat16(printer, trained, rounds),
        "inference": lambda: inference.report_steady(printer, models, rounds),
        "decoding": lambda: language.report_decoding(printer, rounds),
        "long-decoding": lambda: language.report_long_decoding(printer, rounds),
        "int8": lambda: language.report_int8(printer, rounds),
        "start": lambda: inference.report_start(printer, models, rounds),
        "lengths": lambda: inference.report_lengths(printer, rounds),
        "threads": lambda: scaling.report_threads(printer, models, rounds),
        "batch": lambda: scaling.report_batch(printer, trained, few),
        "distributed": lambda: distributed.report(printer, rounds),
        "building": lambda: building.report(printer, peak.program("building"), few),
        "budget": lambda: report_budget(printer, few),
        "optimize": lambda: report_optimizing(printer, options),
    }


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", nargs="+", choices=jobs.MODELS, default=jobs.MODELS)
    parser.add_argument("--rounds", type=int, default=5, help="turns that each side takes")
    parser.add_argument("--isa", choices=["avx2"], help="in place of the processor's best")
    parser.add_argument("--markdown", action="store_true", help="print tables for the docs")
    parser.add_argument("--files", nargs="+", type=Path, help="to optimize, in place of the models")
    names = list(parts(parser.parse_args([])))
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    return options


def main() -> None:
    options = parse_options()
    # Inductor would reuse the loops that it tiled for another instruction set, with wrong results.
    compiled = f"inductor-{options.isa}" if options.isa else "inductor"
    os.environ["TORCHINDUCTOR_CACHE_DIR"] = str(model_cache.ROOT.resolve() / compiled)
    if options.isa:
        machine.hold_to_avx2()
        print(machine.AVX2_NOTE)
    print(machine.describe(), flush=True)
    for name, report in parts(options).items():
        if name in options.only:
            report()


if __name__ == "__main__":
    main()
