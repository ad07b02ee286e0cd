"""The benchmarks' models as jobs for sard: the five of zoo.py, and two that are only run."""

from pathlib import Path

import numpy as np
import zoo
from catalog_files import catalog
from model_cache import cached
from turns import Job
from workloads import WORKLOADS

MODELS = (*WORKLOADS, "resnet50", "distilgpt2")
LARGE_MODELS = ("resnet18", "mobilenetv2", "minilm", "resnet50", "distilgpt2")
IMAGENET = WORKLOADS["resnet18"]
PROMPT_LENGTH = 128
LOSS_TOLERANCE = 1e-3


def inference(model: str, size: int = 1) -> Job:
    if model == "distilgpt2":  # reads a prompt, with an empty cache
        entry = catalog().ENTRIES[model]
        feeds = entry.draw(np.random.default_rng(0), size, PROMPT_LENGTH, 0)
        return Job("sard", "inference", entry.path(), feeds)
    if model == "resnet50":
        return Job("sard", "inference", resnet50_file(), IMAGENET.inputs(size))
    return Job("sard", "inference", zoo.onnx_file(model), WORKLOADS[model].inputs(size))


def training(model: str, size: int | None = None) -> Job:
    workload = WORKLOADS[model]
    size = size or workload.training_batch
    batch = {**workload.inputs(size), "labels": workload.labels(size)}
    return Job("sard", "training", zoo.onnx_file(model), batch, tolerance=LOSS_TOLERANCE)


def resnet50_file() -> Path:
    def write(path: Path) -> None:
        import timm  # noqa: PLC0415 - slow to import

        model = timm.create_model("resnet50.a1_in1k", pretrained=True)
        zoo.export(zoo.fold_batchnorm(model), IMAGENET, "dynamo", path)

    return cached("resnet50/model.onnx", [*zoo.SOURCES, __file__], write)
