"""The five models in PyTorch, and their exports, which are cached under build/.

Exporters fold BatchNorm into the convolutions. Here that is done in PyTorch first, so that a
module and its file compute the same function of the same parameters. There is no dropout.
"""

# Each model imports only its own library, since a benchmark measures the process's memory.
# ruff: noqa: PLC0415

import warnings
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
import workloads
from model_cache import cached
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval
from workloads import WORKLOADS, Workload

SOURCES = (__file__, workloads.__file__)
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
EXPORTERS = ("dynamo", "torchscript")


class SentenceClassifier(nn.Module):
    """A linear layer on the mean of an encoder's outputs, padding left out."""

    def __init__(self, bert: Any, classes: int) -> None:
        super().__init__()
        self.bert = bert
        self.head = nn.Linear(bert.config.hidden_size, classes)

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        tokens = self.bert(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state
        mask = attention_mask.unsqueeze(-1).to(tokens.dtype)
        logits: Tensor = self.head((tokens * mask).sum(1) / mask.sum(1))
        return logits


def fold_batchnorm(model: nn.Module) -> nn.Module:
    for parent in list(model.eval().modules()):
        for (conv_name, conv), (norm_name, norm) in pairwise(list(parent.named_children())):
            if isinstance(conv, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d):
                setattr(parent, conv_name, fuse_conv_bn_eval(conv, norm))
                setattr(parent, norm_name, nn.Identity())
    return model.requires_grad_()  # the biases that folding makes start frozen


def mlp() -> nn.Module:
    return nn.Sequential(
        nn.Flatten(),
        *(nn.Linear(784, 512), nn.ReLU()),
        *(nn.Linear(512, 256), nn.ReLU()),
        nn.Linear(256, 10),
    )


def cnn() -> nn.Module:
    return nn.Sequential(
        *(nn.Conv2d(1, 32, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Conv2d(32, 64, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)),
        nn.Flatten(),
        *(nn.Linear(64 * 7 * 7, 128), nn.ReLU()),
        nn.Linear(128, 10),
    )


def resnet18_unfolded() -> nn.Module:
    import timm

    return timm.create_model("resnet18.a1_in1k", pretrained=True)


def resnet18() -> nn.Module:
    return fold_batchnorm(resnet18_unfolded())


def mobilenetv2() -> nn.Module:
    """Random weights. Under BatchNorm's initial statistics the activations would vanish."""
    from torchvision.models import mobilenet_v2

    model: nn.Module = mobilenet_v2(dropout=0.0)
    for layer in model.modules():
        if isinstance(layer, nn.BatchNorm2d):
            layer.momentum = 1.0
        if isinstance(layer, nn.Linear):
            layer.reset_parameters()  # an exporter drops a bias of zeros
    with torch.no_grad():
        model.train()(torch.randn(8, *WORKLOADS["mobilenetv2"].shape))
    return fold_batchnorm(model)


def minilm() -> nn.Module:
    from transformers import BertModel

    bert = BertModel.from_pretrained(MINILM, attn_implementation="sdpa")
    bert.pooler = None
    return SentenceClassifier(bert, WORKLOADS["minilm"].classes)


BUILDERS: dict[str, Callable[[], nn.Module]] = {
    builder.__name__: builder for builder in (mlp, cnn, resnet18, mobilenetv2, minilm)
}


def export(model: nn.Module, workload: Workload, exporter: str, path: Path) -> Path:
    """Write the model in its current mode, for any batch size and any length of text."""
    inputs = workload.inputs(2)
    axes = {0: "batch", 1: "length"} if workload.is_text else {0: "batch"}
    options: dict[str, Any] = {"dynamic_shapes": [axes for _ in inputs]}
    if exporter == "torchscript":
        modes = torch.onnx.TrainingMode
        options = {
            "dynamo": False,
            "dynamic_axes": {**dict.fromkeys(inputs, axes), "logits": {0: "batch"}},
            "training": modes.TRAINING if model.training else modes.EVAL,
            "do_constant_folding": not model.training,
        }
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # tracing has much to say, and tests check the result
        torch.onnx.export(
            model,
            tuple(map(torch.from_numpy, inputs.values())),
            path,
            input_names=list(inputs),
            output_names=["logits"],
            verbose=False,
            **options,
        )
    return path


def torch_file(name: str) -> Path:
    """The module, pickled once: calibration rounds differently on different numbers of threads."""

    def write(path: Path) -> None:
        torch.manual_seed(0)
        torch.save(BUILDERS[name]().eval(), path)

    return cached(f"{name}-torch/model.pt", SOURCES, write)


def build(name: str) -> nn.Module:
    """A fresh copy. It is in evaluation mode, which turns dropout off and still trains."""
    return torch.load(torch_file(name), weights_only=False)


def onnx_file(name: str, exporter: str = "dynamo") -> Path:
    return cached(
        f"{name}-{exporter}/model.onnx",
        SOURCES,
        lambda path: export(build(name), WORKLOADS[name], exporter, path),
    )
