"""Losses, and their gradients as models."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from sard._core import Arguments, CData, Error, Names, create, ffi, lib, optional
from sard._model import Model, ModelSource, load


@dataclass(frozen=True)
class Loss:
    """Compares a value of the model with a target: a new input, unless the model has that name."""

    output: str
    target: str
    scale: float = field(default=1.0, kw_only=True)

    _KIND: ClassVar[int] = 0

    def _fields(self) -> dict[str, object]:
        return {"kind": self._KIND, "scale": optional(self.scale)}


@dataclass(frozen=True)
class CrossEntropy(Loss):
    """The mean negative log-likelihood of integer labels under the softmax of logits."""

    axis: int = field(default=-1, kw_only=True)
    ignore_index: int = field(default=-100, kw_only=True)

    _KIND = lib.SARD_LOSS_CROSS_ENTROPY

    def _fields(self) -> dict[str, object]:
        own = {"axis": optional(self.axis), "ignore_index": optional(self.ignore_index)}
        return {**super()._fields(), **own}


@dataclass(frozen=True)
class MeanSquaredError(Loss):
    """The mean over all elements. [N] against [N, 1] is reshaped; a target is never broadcast."""

    _KIND = lib.SARD_LOSS_MEAN_SQUARED_ERROR


LossSpec = Loss | str | Sequence[Loss | str]


def loss_chain(arguments: Arguments, loss: LossSpec) -> CData:
    chain = ffi.NULL
    for term in reversed(loss if isinstance(loss, list | tuple) else [loss]):
        if isinstance(term, str):
            fields = {"kind": lib.SARD_LOSS_VALUE, "output": arguments.string(term)}
        elif isinstance(term, Loss):
            output, target = arguments.string(term.output), arguments.string(term.target)
            fields = {"output": output, "target": target, **term._fields()}
        else:
            raise Error(f"a loss is a sard.Loss, a value's name or a list of those, not {term!r}")
        chain = arguments.options("sard_loss", plus=chain, **fields)
    return chain


def grad(model: ModelSource, of: LossSpec, wrt: Names = None) -> Model:
    """A model of standard ONNX with the extra outputs "Gradient___" + name.

    `wrt` names inputs and parameters, or matches parameters by glob; the default is all
    parameters. Where `of` names a value that is not a scalar, the model also has the input
    "Gradient___" + of, of the same shape. A Loss becomes the output "loss".
    """
    arguments = Arguments()
    source = load(model)
    chain = loss_chain(arguments, of)
    return Model(create("model", lib.sard_grad, source._handle, chain, arguments.names(wrt)))
