"""The five models' inputs, shared by the benchmarks and the tests. Imports no framework."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Batch = dict[str, NDArray[Any]]

VOCABULARY = 30522


@dataclass(frozen=True)
class Workload:
    shape: tuple[int, ...]  # of one example: an image, or a sequence of tokens
    classes: int
    training_batch: int
    library: str  # the module that defines the model for PyTorch

    @property
    def is_text(self) -> bool:
        return len(self.shape) == 1

    def inputs(self, size: int, seed: int = 0) -> Batch:
        random = np.random.default_rng(seed)
        if self.is_text:
            tokens = random.integers(1, VOCABULARY, (size, *self.shape))
            return {"input_ids": tokens, "attention_mask": np.ones_like(tokens)}
        return {"x": random.standard_normal((size, *self.shape), np.float32)}

    def labels(self, size: int, seed: int = 0) -> NDArray[np.int64]:
        return np.random.default_rng(seed).integers(self.classes, size=size)


WORKLOADS = {
    "mlp": Workload((1, 28, 28), 10, 128, "torch.nn"),
    "cnn": Workload((1, 28, 28), 10, 128, "torch.nn"),
    "resnet18": Workload((3, 224, 224), 1000, 16, "timm"),
    "mobilenetv2": Workload((3, 224, 224), 1000, 16, "torchvision"),
    "minilm": Workload((128,), 77, 16, "transformers.models.bert.modeling_bert"),
}
