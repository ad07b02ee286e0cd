"""From Python's values to the attributes of nodes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from numbers import Integral, Real
from typing import Any

import numpy as np

from sard._arrays import borrow, dtype_code, to_array
from sard._core import Arguments, CData, Error, encode, ffi, lib
from sard._types import SparseTensor, ValueType, sparse_argument, type_argument


class GraphSource:
    """What may be given as a graph attribute: a builder."""

    _handle: CData


@dataclass(frozen=True)
class Reference:
    """In a function's body: the value that the call gives to one of the function's attributes."""

    name: str


@dataclass(frozen=True)
class Kind:
    name: str
    python_type: Any
    c_type: str
    convert: Callable[[Arguments, str, Any], Any]

    def code(self, *, is_list: bool) -> int:
        return int(getattr(lib, f"SARD_ATTRIBUTE_{self.name}{'S' if is_list else ''}", 0))


# The first that fits all of an attribute's items is its kind.
KINDS = (
    Kind("INT", (Integral, np.bool_), "int64_t[]", lambda _, __, item: int(item)),
    Kind("FLOAT", Real, "double[]", lambda _, __, item: item),
    Kind("STRING", str, "char *[]", lambda arguments, _, item: arguments.string(item)),
    Kind("TENSOR", np.ndarray, "void *[]", lambda a, name, x: borrow(a, name, to_array(name, x))),
    Kind("GRAPH", GraphSource, "void *[]", lambda _, __, item: item._handle),
    Kind("SPARSE_TENSOR", SparseTensor, "void *[]", sparse_argument),
    Kind("TYPE_PROTO", ValueType, "void *[]", lambda a, _, item: type_argument(a, item)),
    Kind("REFERENCE", Reference, "char *[]", lambda a, _, item: a.string(item.name)),
)
NO_ATTRIBUTES = (ffi.NULL, 0)


@cache
def kind_of(item_types: frozenset[type], is_list: bool) -> tuple[Kind, int] | None:
    for kind in KINDS:
        if all(issubclass(item_type, kind.python_type) for item_type in item_types):
            return kind, kind.code(is_list=is_list)
    return None


@lru_cache(maxsize=1024)
def _c_name(name: str) -> CData:
    return ffi.new("char[]", encode(name))


def attribute_argument(arguments: Arguments, name: str, value: Any) -> tuple[object, ...]:
    if isinstance(value, (np.dtype, type)):
        value = dtype_code(value)
    is_list = isinstance(value, (list, tuple, range))
    items = value if is_list else (value,)
    found = kind_of(frozenset(map(type, items)), is_list)
    if not found:
        raise Error(f"the attribute '{name}' cannot be {value!r}")
    kind, code = found
    try:
        values = ffi.new(kind.c_type, [kind.convert(arguments, name, item) for item in items])
    except (TypeError, OverflowError) as error:
        raise Error(f"the attribute '{name}': {error}") from error
    return arguments.keep(_c_name(name)), code, arguments.keep(values), len(items)


def attribute_list(arguments: Arguments, given: Mapping[str, object]) -> tuple[CData, int]:
    """Those that are None stay unset."""
    items = [attribute_argument(arguments, k, v) for k, v in given.items() if v is not None]
    return (
        (arguments.keep(ffi.new("sard_attribute[]", items)), len(items)) if items else NO_ATTRIBUTES
    )


def formal_argument(arguments: Arguments, name: str, default: Any) -> tuple[object, ...]:
    """An attribute of a function: its default, or a type such as `float` or `list[int]`."""
    is_list = getattr(default, "__origin__", None) is list
    item_type = default.__args__[0] if is_list else default
    if not isinstance(item_type, type) or issubclass(item_type, np.generic):
        return attribute_argument(arguments, name, default)
    found = kind_of(frozenset([item_type]), is_list)
    if not found:
        raise Error(f"the attribute '{name}' cannot be of the type {default!r}")
    return arguments.string(name), found[1], ffi.NULL, 0
