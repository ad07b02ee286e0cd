"""Between Python's values and the attributes of nodes."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

from sard._arrays import borrow, dtype_code, to_array
from sard._core import Arguments, CData, Error, converting, lib
from sard._types import SparseTensor, ValueType, sparse_argument, type_argument


class GraphSource:
    """What may be given as a graph attribute: a builder."""

    _handle: CData


def _convert(arguments: Arguments, name: str, items: list[Any]) -> tuple[str, str, list[Any]]:  # noqa: PLR0911
    """The kind of the items, their C type, and their C values."""

    def all_are(kind: Any) -> bool:
        return all(isinstance(item, kind) for item in items)

    if all_are((int, np.bool_, Integral)):
        return "INT", "int64_t", [int(item) for item in items]
    if all_are((float, Real)):
        return "FLOAT", "double", items
    if all_are(str):
        return "STRING", "char *", [arguments.string(item) for item in items]
    if all_are(np.ndarray):
        return "TENSOR", "void *", [borrow(arguments, name, to_array(name, x)) for x in items]
    if all_are(GraphSource):
        return "GRAPH", "void *", [item._handle for item in items]
    if all_are(SparseTensor):
        return "SPARSE_TENSOR", "void *", [sparse_argument(arguments, name, x) for x in items]
    if all_are(ValueType):
        return "TYPE_PROTO", "void *", [type_argument(arguments, item) for item in items]
    raise Error(f"the attribute '{name}' cannot be {items[0] if len(items) == 1 else items!r}")


def attribute_argument(arguments: Arguments, name: str, value: object) -> tuple[object, ...]:
    if isinstance(value, np.dtype | type):
        value = dtype_code(value)
    is_list = isinstance(value, list | tuple | range)
    items = list(value) if isinstance(value, list | tuple | range) else [value]
    kind, c_type, items = _convert(arguments, name, items)
    code = getattr(lib, f"SARD_ATTRIBUTE_{kind}{'S' if is_list else ''}")
    with converting(f"the attribute '{name}'"):
        return arguments.string(name), code, *arguments.array(c_type, items)


def attribute_list(arguments: Arguments, given: Mapping[str, object]) -> tuple[CData, int]:
    """Those that are None stay unset."""
    items = [attribute_argument(arguments, k, v) for k, v in given.items() if v is not None]
    return arguments.array("sard_attribute", items)
