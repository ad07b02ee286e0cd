"""Types and shapes of tensors, as PopART spells them."""

import math
from collections.abc import Iterable
from typing import Any

import ml_dtypes
import numpy as np

from sard import Error
from sard.popart._enums import DataType

DType = np.dtype[Any]

_NOT_NUMPY_NAMES: dict[str, Any] = {
    "FLOAT": np.float32,
    "DOUBLE": np.float64,
    "BFLOAT16": ml_dtypes.bfloat16,
    "FLOAT8_143": ml_dtypes.float8_e4m3fnuz,
    "FLOAT8_152": ml_dtypes.float8_e5m2fnuz,
    "STRING": object,
}
_DTYPES: dict[str, DType] = {
    kind.name: np.dtype(_NOT_NUMPY_NAMES.get(kind.name, kind.name.lower()))
    for kind in DataType
    if kind != DataType.UNDEFINED
}


def numpy_type(name: str | DataType | DType | type) -> DType:
    """The type for a name such as "FLOAT16", or for one of NumPy's own spellings."""
    if isinstance(name, np.dtype | type):
        name = data_type(np.dtype(name))
    key = name.name if isinstance(name, DataType) else name
    if key not in _DTYPES:
        raise Error(f"{name!r} is not a data type; those are {', '.join(_DTYPES)}")
    return _DTYPES[key]


def data_type(dtype: DType | None) -> DataType:
    names = (name for name, known in _DTYPES.items() if dtype is not None and known == dtype)
    return DataType[next(names, "UNDEFINED")]


def is_float(dtype: DType | None) -> bool:
    return dtype is not None and (dtype.kind == "f" or dtype == ml_dtypes.bfloat16)


class TensorInfo:
    """`TensorInfo("FLOAT", [2, 3])`, or `TensorInfo(array)` for that of an array."""

    def __init__(self, dataType: Any, shape: Iterable[int] | None = None) -> None:
        if shape is None and not hasattr(dataType, "dtype"):
            raise Error("a TensorInfo takes a data type and a shape, or an array")
        self._dtype: DType = dataType.dtype if shape is None else numpy_type(dataType)
        self._shape = tuple(int(size) for size in (dataType.shape if shape is None else shape))

    def dataType(self) -> DataType:
        return data_type(self._dtype)

    def data_type(self) -> str:
        return self.dataType().name

    def data_type_lcase(self) -> str:
        return self._dtype.name

    def shape(self) -> list[int]:
        return list(self._shape)

    def dim(self, axis: int) -> int:
        return self._shape[axis]

    def rank(self) -> int:
        return len(self._shape)

    def nelms(self) -> int:
        return math.prod(self._shape)

    def nbytes(self) -> int:
        return self.nelms() * self._dtype.itemsize

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TensorInfo) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self._dtype, self._shape))

    def __repr__(self) -> str:
        return f"{self.data_type()} {self.shape()}"


class InputShapeInfo:
    """Types and shapes for the inputs whose sizes the model leaves open."""

    def __init__(self) -> None:
        self._infos: dict[str, TensorInfo] = {}

    def add(self, id: str, info: TensorInfo) -> None:
        self._infos[id] = info

    def has(self, id: str) -> bool:
        return id in self._infos

    def get(self, id: str) -> TensorInfo:
        if id not in self._infos:
            raise Error(f"the InputShapeInfo has nothing for '{id}'")
        return self._infos[id]
