"""Optimizers, with PyTorch's names, formulas and defaults."""

from dataclasses import dataclass
from typing import ClassVar

from sard._core import converting, lib, optional


@dataclass(frozen=True)
class Optimizer:
    """The settings of an optimizer. Its state belongs to the trainer."""

    lr: float = 1e-3

    _KIND: ClassVar[int] = 0

    def _fields(self) -> dict[str, object]:
        return {"kind": self._KIND, "lr": optional(self.lr)}


@dataclass(frozen=True)
class SGD(Optimizer):
    momentum: float = 0.0
    dampening: float = 0.0
    weight_decay: float = 0.0
    nesterov: bool = False

    _KIND = lib.SARD_OPTIMIZER_SGD

    def _fields(self) -> dict[str, object]:
        return {
            **super()._fields(),
            "momentum": optional(self.momentum),
            "dampening": optional(self.dampening),
            "weight_decay": optional(self.weight_decay),
            "nesterov": bool(self.nesterov),
        }


@dataclass(frozen=True)
class Adam(Optimizer):
    betas: tuple[float, float] = (0.9, 0.999)
    eps: float = 1e-8
    weight_decay: float = 0.0

    _KIND = lib.SARD_OPTIMIZER_ADAM

    def _fields(self) -> dict[str, object]:
        with converting("betas must be two numbers"):
            beta1, beta2 = self.betas
        return {
            **super()._fields(),
            "beta1": optional(beta1),
            "beta2": optional(beta2),
            "eps": optional(self.eps),
            "weight_decay": optional(self.weight_decay),
        }


@dataclass(frozen=True)
class AdamW(Adam):
    """Adam with weight decay applied to the weights, not to the gradients."""

    weight_decay: float = 1e-2

    _KIND = lib.SARD_OPTIMIZER_ADAMW
