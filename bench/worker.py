"""One framework doing one task on one model, in a process of its own; run.py drives it.

Usage: worker.py FRAMEWORK TASK MODEL FILE THREADS. It prints its first results as a line of JSON.
Then for each line of input, a number of seconds, it works for that long and prints its timings.
"""

# A worker imports only its own framework, since the process's memory is measured.
# ruff: noqa: PLC0415

import functools
import importlib
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import language_tasks
import numpy as np
from workloads import WORKLOADS, Workload

Call = Callable[[], Any]

LEARNING_RATE = 1e-5
FIRST_CALLS = 3  # they warm up, and their results are compared between frameworks
FEWEST_CALLS = 2


def sard_run(file: str, threads: int) -> language_tasks.Run:
    import sard

    session = sard.Session(file, threads=threads)
    return lambda inputs: list(session.run(inputs).values())


def onnxruntime_session(file: str, threads: int) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    return onnxruntime.InferenceSession(file, options)


def onnxruntime_run(file: str, threads: int) -> language_tasks.Run:
    return functools.partial(onnxruntime_session(file, threads).run, None)


def sard_inference(workload: Workload, file: str, threads: int) -> Call:
    import sard

    session, inputs = sard.Session(file, threads=threads), workload.inputs(1)
    return lambda: session.run(inputs)["logits"]


def onnxruntime_inference(workload: Workload, file: str, threads: int) -> Call:
    session, inputs = onnxruntime_session(file, threads), workload.inputs(1)
    return lambda: session.run(None, inputs)[0]


def sard_training(workload: Workload, file: str, threads: int) -> Call:
    import sard

    loss, optimizer = sard.CrossEntropy("logits", "labels"), sard.AdamW(LEARNING_RATE)
    trainer = sard.Trainer(file, loss, optimizer, threads=threads)
    size = workload.training_batch
    batch = {**workload.inputs(size), "labels": workload.labels(size)}
    return lambda: trainer.step(batch)


def torch_training(workload: Workload, file: str, threads: int) -> Call:
    """Eager PyTorch at its best: fused AdamW, channels last, and denormals flushed as in sard."""
    import torch

    torch.set_flush_denormal(True)
    torch.set_num_threads(threads)
    model = torch.load(file, weights_only=False)
    inputs = [torch.from_numpy(a) for a in workload.inputs(workload.training_batch).values()]
    labels = torch.from_numpy(workload.labels(workload.training_batch))
    if any(isinstance(layer, torch.nn.Conv2d) for layer in model.modules()):
        model = model.to(memory_format=torch.channels_last)
        inputs = [images.to(memory_format=torch.channels_last) for images in inputs]
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE, fused=True)

    def step() -> float:
        optimizer.zero_grad()
        loss: Any = torch.nn.functional.cross_entropy(model(*inputs), labels)
        loss.backward()
        optimizer.step()
        return float(loss.detach())

    return step


TASKS = {
    ("sard", "inference"): sard_inference,
    ("onnxruntime", "inference"): onnxruntime_inference,
    ("sard", "training"): sard_training,
    ("torch", "training"): torch_training,
}
RUNTIMES = {"sard": sard_run, "onnxruntime": onnxruntime_run}


def prepare(framework: str, task: str, name: str, file: str, threads: int) -> Call:
    if task in language_tasks.TASKS:
        return language_tasks.TASKS[task](RUNTIMES[framework](file, threads), name)
    return TASKS[framework, task](WORKLOADS[name], file, threads)


def memory_mib(field: str) -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{field}:")) / 1024


def time_calls(call: Call, seconds: float) -> list[float]:
    timings: list[float] = []
    end = time.perf_counter() + seconds
    while (start := time.perf_counter()) < end or len(timings) < FEWEST_CALLS:
        call()
        timings.append(time.perf_counter() - start)
    return timings


def reply(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


def main() -> None:
    framework, task, name, file, threads = sys.argv[1:]
    # PyTorch's optimizers import torch._dynamo on first use, which is no part of a step's memory.
    modules = ["torch._dynamo", WORKLOADS[name].library] if framework == "torch" else [framework]
    for module in modules:
        importlib.import_module(module)
    after_import = memory_mib("VmRSS")
    call = prepare(framework, task, name, file, int(threads))
    reply(results=np.ravel([call() for _ in range(FIRST_CALLS)]).tolist())
    for line in sys.stdin:
        timings = time_calls(call, float(line))
        peak = memory_mib("VmHWM")
        reply(timings=timings, peak=peak, growth=peak - after_import)


if __name__ == "__main__":
    main()
