"""sard builds, rewrites, runs and trains ONNX models."""

from importlib import import_module
from typing import TYPE_CHECKING

from sard._arrays import DeviceArray
from sard._core import Error, available_backends, instruction_set, version
from sard._history import History
from sard._inspect import Attributes, Graph, Node, ValueInfo
from sard._limits import Limits, limits, memory_held
from sard._model import Model, Parameter, Problem, diagnose, load
from sard._profile import Profile, ProfileRow
from sard._replicas import Replica, Replicas, world
from sard._session import Session
from sard._stream import Stream
from sard._types import MapType, OptionalType, SequenceType, SparseTensor, TensorType

# What running a model does not need is imported on first use. These are tried in turn.
_ON_DEMAND = (
    "_losses", "_optimizers", "_edit", "_trainer", "_builder",
    "_summary", "_rewrite", "_debug", "_facts", "_custom",
)  # fmt: skip

if TYPE_CHECKING:
    from sard import opsets
    from sard._builder import Builder, FunctionBuilder, Value
    from sard._custom import CustomOperator, custom_operators, load_plugin, register_operator
    from sard._debug import Difference, Drawing, diff, draw
    from sard._edit import (
        add_lora,
        convert,
        extract,
        merge_lora,
        preprocess,
        rebatch,
        rename,
        replace_head,
        tie,
        untie,
    )
    from sard._facts import Facts, Size
    from sard._losses import (
        CTC,
        L1,
        BinaryCrossEntropy,
        Cosine,
        CrossEntropy,
        Huber,
        KLDivergence,
        Loss,
        MeanSquaredError,
        grad,
    )
    from sard._optimizers import (
        SGD,
        AdaDelta,
        Adadelta,
        AdaGrad,
        Adagrad,
        Adam,
        AdaMax,
        Adamax,
        AdamW,
        CosineSchedule,
        CustomOptimizer,
        Lamb,
        LinearSchedule,
        Optimizer,
        RMSProp,
        RMSprop,
        Schedule,
        StepSchedule,
        Update,
    )
    from sard._rewrite import (
        Pattern,
        RewrittenModel,
        optimize,
        optimize_rules,
        rewrite,
        session_rules,
    )
    from sard._summary import Summary
    from sard._trainer import Trainer
else:

    def __getattr__(name: str) -> object:
        if name == "opsets":
            return import_module("sard.opsets")
        for module in _ON_DEMAND if name in __all__ else ():
            if name in (found := vars(import_module(f"sard.{module}"))):
                return globals().setdefault(name, found[name])
        raise AttributeError(f"module 'sard' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


__version__ = version()

__all__ = [
    "CTC",
    "L1",
    "SGD",
    "AdaDelta",
    "AdaGrad",
    "AdaMax",
    "Adadelta",
    "Adagrad",
    "Adam",
    "AdamW",
    "Adamax",
    "Attributes",
    "BinaryCrossEntropy",
    "Builder",
    "Cosine",
    "CosineSchedule",
    "CrossEntropy",
    "CustomOperator",
    "CustomOptimizer",
    "DeviceArray",
    "Difference",
    "Drawing",
    "Error",
    "Facts",
    "FunctionBuilder",
    "Graph",
    "History",
    "Huber",
    "KLDivergence",
    "Lamb",
    "Limits",
    "LinearSchedule",
    "Loss",
    "MapType",
    "MeanSquaredError",
    "Model",
    "Node",
    "Optimizer",
    "OptionalType",
    "Parameter",
    "Pattern",
    "Problem",
    "Profile",
    "ProfileRow",
    "RMSProp",
    "RMSprop",
    "Replica",
    "Replicas",
    "RewrittenModel",
    "Schedule",
    "SequenceType",
    "Session",
    "Size",
    "SparseTensor",
    "StepSchedule",
    "Stream",
    "Summary",
    "TensorType",
    "Trainer",
    "Update",
    "Value",
    "ValueInfo",
    "add_lora",
    "available_backends",
    "convert",
    "custom_operators",
    "diagnose",
    "diff",
    "draw",
    "extract",
    "grad",
    "instruction_set",
    "limits",
    "load",
    "load_plugin",
    "memory_held",
    "merge_lora",
    "opsets",
    "optimize",
    "optimize_rules",
    "preprocess",
    "rebatch",
    "register_operator",
    "rename",
    "replace_head",
    "rewrite",
    "session_rules",
    "tie",
    "untie",
    "world",
]
