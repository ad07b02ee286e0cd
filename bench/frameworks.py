"""How each framework is set to a task. Each function gives the call that is to be timed."""

# A worker imports only its own framework, since the process's memory is measured.
# ruff: noqa: PLC0415

import importlib
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import language_tasks
import rank_tasks
from workloads import Batch

Call = Callable[[], Any]

LEARNING_RATE = 1e-5


def sard_inference(file: str, feeds: Batch, threads: int, profile: Any = None) -> Call:
    import sard

    session = sard.Session(file, threads=threads, profile=profile)
    first = session.model.outputs[0].name
    return lambda: session.run(feeds)[first]


def sard_run(file: str, threads: int) -> language_tasks.Run:
    import sard

    session = sard.Session(file, threads=threads)
    return lambda feeds: list(session.run(feeds).values())


def sard_stream_run(file: str, threads: int) -> language_tasks.Run:
    import sard

    stream = sard.Stream(sard.Session(file, threads=threads))
    return lambda feeds: list(stream.run(feeds).values())


def onnxruntime_run(file: str, threads: int) -> language_tasks.Run:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    return partial(onnxruntime.InferenceSession(file, options).run, None)


def onnxruntime_inference(file: str, feeds: Batch, threads: int) -> Call:
    run = onnxruntime_run(file, threads)
    return lambda: run(feeds)[0]


def openvino_inference(file: str, feeds: Batch, threads: int) -> Call:
    """Compiled for these shapes alone. Left to itself it would use bfloat16 where it can."""
    import openvino

    core = openvino.Core()
    model = core.read_model(file)
    model.reshape({name: list(array.shape) for name, array in feeds.items()})
    settings = {
        "INFERENCE_PRECISION_HINT": "f32",
        "INFERENCE_NUM_THREADS": threads,
        "PERFORMANCE_HINT": "LATENCY",
    }
    request = core.compile_model(model, "CPU", settings).create_infer_request()
    return lambda: request.infer(feeds, share_inputs=True, share_outputs=True)[0]


def sard_training(
    file: str, batch: Batch, threads: int, profile: Any = None, precision: str = "float32"
) -> Call:
    import sard

    loss, optimizer = sard.CrossEntropy("logits", "labels"), sard.AdamW(LEARNING_RATE)
    trainer = sard.Trainer(
        file, loss, optimizer, threads=threads, profile=profile, precision=precision
    )
    return lambda: trainer.step(batch)


def torch_training(  # noqa: PLR0913 - the options are keywords
    file: str,
    batch: Batch,
    threads: int,
    *,
    compiled: bool = False,
    autocast: bool = False,
    wrap: Callable[[Any], Any] | None = None,
) -> Call:
    """PyTorch at its best: fused AdamW, channels last, and denormals flushed as in sard."""
    import torch

    torch.set_flush_denormal(True)
    torch.set_num_threads(threads)
    model = torch.load(file, weights_only=False)
    inputs = [torch.from_numpy(array) for name, array in batch.items() if name != "labels"]
    labels = torch.from_numpy(batch["labels"])
    if any(isinstance(layer, torch.nn.Conv2d) for layer in model.modules()):
        model = model.to(memory_format=torch.channels_last)
        inputs = [images.to(memory_format=torch.channels_last) for images in inputs]
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE, fused=True)
    model = wrap(model) if wrap else model

    def eager_loss() -> Any:
        return torch.nn.functional.cross_entropy(model(*inputs), labels)

    compute_loss = torch.autocast("cpu", torch.bfloat16)(eager_loss) if autocast else eager_loss
    compute_loss = torch.compile(compute_loss) if compiled else compute_loss

    def step() -> float:
        optimizer.zero_grad()
        loss = compute_loss()
        loss.backward()
        optimizer.step()
        return float(loss.detach())

    return step


TASKS: dict[tuple[str, str], Callable[[str, Batch, int], Call]] = {
    ("sard", "inference"): sard_inference,
    ("onnxruntime", "inference"): onnxruntime_inference,
    ("openvino", "inference"): openvino_inference,
    ("sard", "training"): sard_training,
    ("sard", "shared training"): lambda *given: rank_tasks.led_by_sard(sard_training(*given)),
    ("torch", "shared training"): partial(rank_tasks.torch_shared, torch_training),
    ("torch", "training"): torch_training,
    ("torch.compile", "training"): partial(torch_training, compiled=True),
    ("sard", "bfloat16 training"): partial(sard_training, precision="bfloat16"),
    ("torch", "bfloat16 training"): partial(torch_training, autocast=True),
    ("torch.compile", "bfloat16 training"): partial(torch_training, autocast=True, compiled=True),
}
RUNTIMES = {"sard": sard_run, "sard.Stream": sard_stream_run, "onnxruntime": onnxruntime_run}


def prepare(framework: str, task: str, file: str, feeds: Batch, threads: int) -> Call:
    if task in language_tasks.TASKS:
        return language_tasks.TASKS[task](RUNTIMES[framework](file, threads), feeds)
    return TASKS[framework, task](file, feeds, threads)


def import_framework(name: str) -> None:
    # OpenVINO's converter reports its use once imported. The runtime does without it.
    modules: dict[str, Any] = sys.modules
    modules["openvino.tools.ovc"] = modules["openvino_telemetry"] = None
    # PyTorch's optimizers import torch._dynamo on first use, which is no part of a step's memory.
    package = name.partition(".")[0]
    importlib.import_module("torch._dynamo" if package == "torch" else package)
