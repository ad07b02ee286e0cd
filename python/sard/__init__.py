"""sard builds, rewrites, runs and trains ONNX models."""

from sard import opsets
from sard._builder import Builder, Value
from sard._core import Error, instruction_set, version
from sard._losses import CrossEntropy, Loss, MeanSquaredError, grad
from sard._model import Model, Node, Parameter, Problem, ValueInfo, diagnose, load
from sard._optimizers import SGD, Adam, AdamW, Optimizer
from sard._session import Session
from sard._trainer import Trainer
from sard._types import MapType, OptionalType, SequenceType, SparseTensor, TensorType

__version__ = version()

__all__ = [
    "SGD",
    "Adam",
    "AdamW",
    "Builder",
    "CrossEntropy",
    "Error",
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
    "diagnose",
    "grad",
    "instruction_set",
    "load",
    "opsets",
]
