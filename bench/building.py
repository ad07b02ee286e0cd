"""How building scales with the number of nodes, and how it compares with onnx.helper.

Each builds the same chain, MatMul, Add, Relu and Softmax over and over, with every shape inferred.
All of it runs on one thread, so the times are processor time.
"""

import gc
import json
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import chain, pairwise
from pathlib import Path
from statistics import median

import numpy as np
from scaling import TENFOLD_RATIO
from tables import Printer, Row, at_most

import onnx
import sard
from onnx import helper

WIDTH, NODES_PER_BLOCK = 8, 4
SIZES = (10_000, 100_000, 1_000_000)
COMPARED_SIZE = 100_000
SQUARE = np.zeros((WIDTH, WIDTH), np.float32)


def with_sard(nodes: int) -> object:
    b = sard.Builder(21)
    h = x = b.input("x", "float32", ["batch", WIDTH])
    w = b.parameter("w", SQUARE)
    for _ in range(nodes // NODES_PER_BLOCK):
        h = b.onnx.Softmax(b.onnx.Relu(b.onnx.Add(b.onnx.MatMul(h, w), x)), axis=1)
    b.output(h)
    return b.model()


def with_helper(nodes: int) -> object:
    made, h = [], "x"
    for block in range(nodes // NODES_PER_BLOCK):
        product, total, active, result = (f"{letter}{block}" for letter in "ptar")
        made.append(helper.make_node("MatMul", [h, "w"], [product]))
        made.append(helper.make_node("Add", [product, "x"], [total]))
        made.append(helper.make_node("Relu", [total], [active]))
        made.append(helper.make_node("Softmax", [active], [result], axis=1))
        h = result
    x = helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, ["batch", WIDTH])
    y = helper.make_tensor_value_info(h, onnx.TensorProto.FLOAT, None)
    graph = helper.make_graph(made, "graph", [x], [y], [onnx.numpy_helper.from_array(SQUARE, "w")])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)])
    return onnx.shape_inference.infer_shapes(model)


def in_python(build: Callable[[int], object]) -> float:
    gc.collect()
    start = time.process_time()
    model = build(COMPARED_SIZE)
    seconds = time.process_time() - start
    del model  # only now, since C's time leaves the freeing out too
    return seconds


def in_c(program: Path, nodes: int) -> dict[str, float]:
    result = subprocess.run([program, str(nodes)], stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode:
        sys.exit(f"{program} failed with status {result.returncode}")
    stages: dict[str, float] = json.loads(result.stdout)
    return stages


def report_scaling(printer: Printer, program: Path, rounds: int) -> None:
    runs = [[in_c(program, nodes) for nodes in SIZES] for _ in range(rounds)]
    rows: list[Row] = []
    for stage in runs[0][0]:
        times = [1000 * median(run[i][stage] for run in runs) for i in range(len(SIZES))]
        growths = (at_most(b / a, TENFOLD_RATIO) for a, b in pairwise(times))
        rows.append([stage, *times, *chain(*growths)])
    header = ["stage", *(f"{nodes:,}" for nodes in SIZES)]
    header += chain(*([f"growth to {nodes:,}", "target"] for nodes in SIZES[1:]))
    printer.table("Ten times the nodes: a chain in C, ms", header, rows)


def report_comparison(printer: Printer, program: Path, rounds: int) -> None:
    def whole_in_c() -> float:
        stages = in_c(program, COMPARED_SIZE)
        return stages["build"] + stages["finish"]

    runs = [(in_python(with_helper), in_python(with_sard), whole_in_c()) for _ in range(rounds)]
    times = [1000 * median(column) for column in zip(*runs, strict=True)]
    labels = "onnx.helper, infer_shapes", "sard in Python", "sard in C"
    rows: list[Row] = [[label, ms, times[0] / ms] for label, ms in zip(labels, times, strict=True)]
    title = f"Building a model of {COMPARED_SIZE:,} nodes with shapes"
    printer.table(title, ["builder", "ms", "times as fast"], rows)


def report(printer: Printer, program: Path, rounds: int) -> None:
    report_scaling(printer, program, rounds)
    report_comparison(printer, program, rounds)
