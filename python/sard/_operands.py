"""What the typed calls take as inputs and attributes, and how it reaches the generic call."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from sard._arrays import dtype_code, numpy_dtype, to_array
from sard._attributes import GraphSource, Reference
from sard._types import SparseTensor, ValueType, to_constant
from sard._value import Value

if TYPE_CHECKING:
    from sard._builder import Builder

__all__ = ["ArrayLike", "SparseTensor", "Value", "ValueType"]  # for the generated modules

Input = Value | str | ArrayLike | Sequence[Value]
DType = DTypeLike | int
Ints = Sequence[int] | NDArray[np.integer[Any]]
Floats = Sequence[float] | NDArray[np.floating[Any]]
Strings = Sequence[str] | NDArray[np.str_]
Subgraph = GraphSource
_READY = {Value, type(None)}


def as_dtype(dtype: DType | Reference | None) -> int | Reference | None:
    return dtype if isinstance(dtype, int | Reference | None) else dtype_code(dtype)


def as_list(items: object) -> object:
    return items.tolist() if isinstance(items, np.ndarray) else items


def as_tensor(data: object) -> object:
    return data if isinstance(data, Reference | None) else to_constant("a tensor attribute", data)


def spread(inputs: tuple[object, ...]) -> Sequence[object]:
    """Variadic inputs come one by one, or as one list."""
    only = inputs[0] if len(inputs) == 1 else None
    if isinstance(only, list | tuple) and not any(isinstance(x, int | float) for x in only):
        return only
    return inputs


def is_plain(operand: object) -> bool:
    return isinstance(operand, int | float | list | tuple) and not isinstance(operand, np.generic)


def _plain_dtype(peers: list[object], fallback: str) -> np.dtype[Any]:
    """The type for Python's own numbers, among the inputs that must have one type."""
    for peer in peers:
        if isinstance(peer, Value | np.ndarray | np.generic) and peer.dtype is not None:
            return peer.dtype
    if fallback and (dtype := numpy_dtype(dtype_code(fallback))) is not None:
        return dtype
    dtypes = [to_constant("an input", peer).dtype for peer in peers if is_plain(peer)]
    return next((dtype for dtype in dtypes if dtype.kind == "f"), dtypes[0])


def as_values(builder: Builder, inputs: list[Any], types: str) -> list[Value | None]:
    """Makes constants of any data. `types` has "variable=fallback" for each formal input."""
    if set(map(type, inputs)) <= _READY:
        return inputs
    formals = [item.partition("=") for item in types.split(",")]
    formals += formals[-1:] * (len(inputs) - len(formals))
    inputs = [builder.value(x) if isinstance(x, str) else x for x in inputs]

    def convert(data: object, variable: str, fallback: str) -> Value:
        if is_plain(data):
            alike = [x for x, formal in zip(inputs, formals, strict=False) if formal[0] == variable]
            peers = alike if variable else [data]
            data = to_array("an input", data, _plain_dtype(peers, fallback))
        return builder.constant(data)

    return [
        x if x is None or isinstance(x, Value) else convert(x, variable, fallback)
        for x, (variable, _, fallback) in zip(inputs, formals, strict=False)
    ]
