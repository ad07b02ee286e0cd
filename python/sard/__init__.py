"""sard builds, rewrites, runs and trains ONNX models."""

from sard import opsets
from sard._builder import Builder, FunctionBuilder, Value
from sard._core import Error, instruction_set, version
from sard._edit import (
    add_lora,
    extract,
    merge_lora,
    preprocess,
    rebatch,
    rename,
    replace_head,
    tie,
    untie,
)
from sard._inspect import Attributes, Graph, Node, ValueInfo
from sard._losses import CrossEntropy, Loss, MeanSquaredError, grad
from sard._model import Model, Parameter, Problem, diagnose, load
from sard._optimizers import SGD, Adam, AdamW, Optimizer
from sard._session import Session
from sard._trainer import Trainer
from sard._types import MapType, OptionalType, SequenceType, SparseTensor, TensorType

__version__ = version()

__all__ = [
    "SGD",
    "Adam",
    "AdamW",
    "Attributes",
    "Builder",
    "CrossEntropy",
    "Error",
    "FunctionBuilder",
    "Graph",
    "Loss",
    "MapType",
    "MeanSquaredError",
    "Model",
    "Node",
    "Optimizer",
    "OptionalType",
    "Parameter",
    "Problem",
    "SequenceType",
    "Session",
    "SparseTensor",
    "TensorType",
    "Trainer",
    "Value",
    "ValueInfo",
    "add_lora",
    "diagnose",
    "extract",
    "grad",
    "instruction_set",
    "load",
    "merge_lora",
    "opsets",
    "preprocess",
    "rebatch",
    "rename",
    "replace_head",
    "tie",
    "untie",
]
