"""Holds sard.optimize against onnxslim: the nodes that each leaves, and the time that it takes.

Each reads the file, simplifies it and gives the serialized result, on one thread.
"""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median

import onnxslim

import onnx
import sard


def with_sard(file: Path) -> bytes:
    return sard.optimize(file).to_bytes()


def with_onnxslim(file: Path) -> bytes:
    return bytes(onnxslim.slim(onnx.load(file)).SerializeToString())


def count_nodes(graph: onnx.GraphProto) -> int:
    bodies = (a.g for node in graph.node for a in node.attribute if a.HasField("g"))
    return len(graph.node) + sum(map(count_nodes, bodies))


def nodes_in(model: bytes) -> int:
    return count_nodes(onnx.load_from_string(model).graph)


def measure(tool: Callable[[Path], bytes], file: Path, rounds: int) -> tuple[int, float]:
    """The nodes left, and the median milliseconds. The first call warms up."""
    nodes, timings = nodes_in(tool(file)), []
    for _ in range(rounds):
        start = time.perf_counter()
        tool(file)
        timings.append(1000 * (time.perf_counter() - start))
    return nodes, median(timings)


def report(files: Mapping[str, Path], rounds: int) -> None:
    print(f"\nOptimising a file\n{'':<26}{'nodes':>8}{'sard':>8}{'onnxslim':>10}", end="")
    print(f"{'sard, ms':>12}{'onnxslim, ms':>14}{'onnxslim / sard':>18}")
    for label, file in files.items():
        before = count_nodes(onnx.load(file, load_external_data=False).graph)
        ours, theirs = measure(with_sard, file, rounds), measure(with_onnxslim, file, rounds)
        print(f"{label:<26}{before:>8}{ours[0]:>8}{theirs[0]:>10}", end="")
        print(f"{ours[1]:>12.1f}{theirs[1]:>14.1f}{theirs[1] / ours[1]:>18.1f}", flush=True)
