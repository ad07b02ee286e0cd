"""Holds sard.optimize against onnxslim: the nodes that each leaves, and the time that it takes.

Both start from the file. Each is timed up to its simplified model, and then up to that model's
bytes, whose copying takes most of sard's time.
"""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import onnxslim
from catalog_files import catalog

import onnx
import sard


class Turn(NamedTuple):
    nodes: float
    to_model: float  # in milliseconds of processor time
    to_bytes: float


def count_nodes(graph: onnx.GraphProto) -> int:
    bodies = (a.g for node in graph.node for a in node.attribute if a.HasField("g"))
    return len(graph.node) + sum(map(count_nodes, bodies))


def take_turn(file: Path, simplify: Callable[[Path], Any], encode: Callable[[Any], bytes]) -> Turn:
    start = time.process_time()
    model = simplify(file)
    to_model = time.process_time() - start
    encoded = encode(model)
    to_bytes = time.process_time() - start
    return Turn(count_nodes(onnx.load_from_string(encoded).graph), 1000 * to_model, 1000 * to_bytes)


def compare(file: Path, rounds: int) -> list[Turn]:
    """The medians of sard and of onnxslim, which take turns."""
    tools = [
        (sard.optimize, sard.Model.to_bytes),
        (lambda file: onnxslim.slim(onnx.load(file)), onnx.ModelProto.SerializeToString),
    ]
    turns = [[take_turn(file, *tool) for tool in tools] for _ in range(rounds)]
    return [Turn(*map(median, zip(*own, strict=True))) for own in zip(*turns, strict=True)]


def catalog_files() -> dict[str, Path]:
    """The other models of `make test-models`."""
    return {name: entry.path() for name, entry in catalog().ENTRIES.items()}


def report(files: Mapping[str, Path], rounds: int) -> None:
    print(f"\n{'Optimising':<26}{'nodes':>24}{'ms to the model':>28}{'ms to its bytes':>28}")
    print(f"{'':<26}{'before':>7}{'sard':>7}{'onnxslim':>10}", end="")
    print(2 * f"{'sard':>10}{'onnxslim':>10}{'ratio':>8}")
    for label, file in files.items():
        before = count_nodes(onnx.load(file).graph)  # which also warms the page cache
        ours, theirs = compare(file, rounds)
        times = zip(ours[1:], theirs[1:], strict=True)
        print(f"{label:<26}{before:>7}{ours.nodes:>7.0f}{theirs.nodes:>10.0f}", end="")
        print("".join(f"{a:>10.1f}{b:>10.1f}{b / a:>8.1f}" for a, b in times), flush=True)
