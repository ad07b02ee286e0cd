"""ONNX's types and sparse tensors, for inputs and attributes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from sard._arrays import Array, borrow, dtype_code, numpy_dtype, to_array
from sard._core import Arguments, CData, Error, converting, ffi, lib, text

Sizes = Sequence[int | str | None]
ANY_RANK = int(ffi.cast("size_t", -1))


@dataclass(frozen=True)
class TensorType:
    """A size is a number, a name, or None for one that is not named. No shape means any rank."""

    dtype: DTypeLike
    shape: Sizes | None = None
    sparse: bool = False


@dataclass(frozen=True)
class SequenceType:
    element: "ValueType"


@dataclass(frozen=True)
class OptionalType:
    element: "ValueType"


@dataclass(frozen=True)
class MapType:
    key: DTypeLike
    element: "ValueType"


ValueType = TensorType | SequenceType | OptionalType | MapType


@dataclass(frozen=True)
class SparseTensor:
    """N values at N ascending indices into `shape`: flat ones, or rows of coordinates."""

    values: ArrayLike
    indices: ArrayLike
    shape: Sequence[int]


def _shape_argument(arguments: Arguments, shape: Sizes | None) -> tuple[CData, int]:
    if shape is None:
        return ffi.NULL, ANY_RANK
    if isinstance(shape, str):
        raise Error(f"a shape must be a list of sizes, not {shape!r}")
    with converting(f"{shape!r} is not a shape"):
        dims = [
            (-1, arguments.string(size)) if isinstance(size, str | None) else (size, ffi.NULL)
            for size in shape
        ]
        return arguments.array("sard_dim", dims)


def type_argument(arguments: Arguments, given: ValueType) -> CData:
    made = arguments.keep(ffi.new("sard_type *"))
    if isinstance(given, TensorType):
        made.kind = lib.SARD_TYPE_SPARSE_TENSOR if given.sparse else lib.SARD_TYPE_TENSOR
        made.dtype, made.shape = dtype_code(given.dtype), _shape_argument(arguments, given.shape)
        return made
    if isinstance(given, MapType):
        made.kind, made.dtype = lib.SARD_TYPE_MAP, dtype_code(given.key)
    elif isinstance(given, SequenceType):
        made.kind = lib.SARD_TYPE_SEQUENCE
    elif isinstance(given, OptionalType):
        made.kind = lib.SARD_TYPE_OPTIONAL
    else:
        raise Error(f"{given!r} is not a type, such as sard.TensorType('float32', [3])")
    made.element = type_argument(arguments, given.element)
    return made


def whole_type_argument(
    arguments: Arguments, name: str, dtype: DTypeLike | ValueType, shape: Sizes | None
) -> CData:
    try:
        whole = dtype if isinstance(dtype, ValueType) else TensorType(dtype, shape)
        return type_argument(arguments, whole)
    except Error as error:
        raise Error(f"the type or the shape of '{name}': {error}") from None


def read_type(given: CData) -> ValueType:
    if given == ffi.NULL or not given.kind:
        raise Error("the type is incomplete, or of a kind that sard does not know")
    if given.kind == lib.SARD_TYPE_SEQUENCE:
        return SequenceType(read_type(given.element))
    if given.kind == lib.SARD_TYPE_OPTIONAL:
        return OptionalType(read_type(given.element))
    dtype: Any = numpy_dtype(given.dtype)
    if given.kind == lib.SARD_TYPE_MAP:
        return MapType(dtype, read_type(given.element))
    shape = None
    if given.shape.count != ANY_RANK:
        dims = (given.shape.items[axis] for axis in range(given.shape.count))
        shape = [text(d.name) if d.name else d.size if d.size >= 0 else None for d in dims]
    return TensorType(dtype, shape, given.kind == lib.SARD_TYPE_SPARSE_TENSOR)


def sparse_argument(arguments: Arguments, name: str, given: SparseTensor) -> CData:
    values = borrow(arguments, name, to_constant(name, given.values))
    with converting(f"'{name}' is not a sparse tensor"):
        indices = borrow(arguments, name, to_array(name, given.indices, np.dtype(np.int64)))
        shape, rank = arguments.array("int64_t", list(given.shape))
    return arguments.keep(ffi.new("sard_sparse_tensor *", (values, indices, rank, shape)))


def to_constant(name: str, data: object) -> Array:
    """Python's own floats become float32."""
    array = to_array(name, data)
    is_plain = array.dtype == np.float64 and not isinstance(data, np.ndarray | np.generic)
    return array.astype(np.float32) if is_plain else array
