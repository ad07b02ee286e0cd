"""Holds sard.optimize against onnxslim: the nodes that each leaves, and the time that it takes.

sard starts from the file and onnxslim from the loaded model. Neither writes its result: for a
model with few nodes, that would take most of either's time.
"""

import time
from collections.abc import Mapping
from pathlib import Path
from statistics import median

import onnxslim

import onnx
import sard


def count_nodes(graph: onnx.GraphProto) -> int:
    bodies = (a.g for node in graph.node for a in node.attribute if a.HasField("g"))
    return len(graph.node) + sum(map(count_nodes, bodies))


def take_turns(file: Path) -> tuple[list[int], list[float]]:
    """The nodes before, after sard and after onnxslim; and the milliseconds of the two."""
    loaded = onnx.load(file)
    before, start = count_nodes(loaded.graph), time.perf_counter()
    ours = sard.optimize(file)
    middle = time.perf_counter()
    theirs = onnxslim.slim(loaded)
    timings = [1000 * (middle - start), 1000 * (time.perf_counter() - middle)]
    return [before, count_nodes(ours.to_onnx().graph), count_nodes(theirs.graph)], timings


def report(files: Mapping[str, Path], rounds: int) -> None:
    print(f"\nOptimising\n{'':<26}{'nodes':>10}{'sard':>10}{'onnxslim':>10}", end="")
    print(f"{'sard, ms':>12}{'onnxslim, ms':>14}{'onnxslim / sard':>18}")
    for label, file in files.items():
        nodes, _ = take_turns(file)  # and warm up
        turns = [take_turns(file)[1] for _ in range(rounds)]
        ours, theirs = map(median, zip(*turns, strict=True))
        counts = "".join(f"{count:>10}" for count in nodes)
        print(f"{label:<26}{counts}{ours:>12.1f}{theirs:>14.1f}{theirs / ours:>18.0f}", flush=True)
