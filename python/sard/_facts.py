"""What a custom operator's shape inference works on: types, and sizes that may be symbolic."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NoReturn

import numpy as np

from sard._arrays import Array, copy, dtype_code, numpy_dtype
from sard._core import CData, Error, converting, ffi, lib


def _arithmetic(operation: int, *, reflected: bool = False) -> Callable[[Size, Any], Size | int]:
    def method(self: Size, other: Any) -> Size | int:
        inference = self._inference
        a, b = (other, self) if reflected else (self, other)
        return inference.size_of(
            lib.sard_size_combine(inference.call, inference.raw(a), operation, inference.raw(b))
        )

    return method


class Size:
    """A symbolic size. It mixes with ints in `+ - * //`. `==` is true if two sizes are equal for
    all inputs, and `!=` if they are for none, so either is safe in a check that raises."""

    def __init__(self, inference: Inference, raw: tuple[int, CData]) -> None:
        self._inference, self._raw = inference, raw

    __add__ = __radd__ = _arithmetic(lib.SARD_SIZE_ADD)
    __mul__ = __rmul__ = _arithmetic(lib.SARD_SIZE_MULTIPLY)
    __sub__ = _arithmetic(lib.SARD_SIZE_SUBTRACT)
    __rsub__ = _arithmetic(lib.SARD_SIZE_SUBTRACT, reflected=True)
    __floordiv__ = _arithmetic(lib.SARD_SIZE_FLOOR_DIVIDE)
    __rfloordiv__ = _arithmetic(lib.SARD_SIZE_FLOOR_DIVIDE, reflected=True)
    _min = _arithmetic(lib.SARD_SIZE_MIN)
    _max = _arithmetic(lib.SARD_SIZE_MAX)

    @staticmethod
    def min(a: Size | int, b: Size | int) -> Size | int:
        return a._min(b) if isinstance(a, Size) else b._min(a) if isinstance(b, Size) else min(a, b)

    @staticmethod
    def max(a: Size | int, b: Size | int) -> Size | int:
        return a._max(b) if isinstance(a, Size) else b._max(a) if isinstance(b, Size) else max(a, b)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Size) and self._raw == other._raw

    def __ne__(self, other: object) -> bool:
        return isinstance(other, Size) and bool(lib.sard_sizes_differ(self._raw, other._raw))

    def __hash__(self) -> int:
        return hash(self._raw)

    def _refuse(self, *_: object) -> NoReturn:
        raise Error("a size is symbolic: test it with isinstance(size, int), or use sard.Size.min")

    __index__ = __bool__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse

    def __repr__(self) -> str:
        return "?"


@dataclass(frozen=True)
class Facts:
    """What is known of an input before it is computed."""

    dtype: np.dtype[Any]
    shape: tuple[Size | int, ...]
    _read: Callable[[], Array | None] = field(repr=False, compare=False)

    @cached_property
    def data(self) -> Array | None:
        """A constant's contents; or any input's, when a size that was given as None is due."""
        return self._read()


class Inference:
    """One call of shape inference."""

    def __init__(self, call: CData) -> None:
        self._call = call

    def __enter__(self) -> Inference:
        return self

    def __exit__(self, *_: object) -> None:
        self._call = None

    @property
    def call(self) -> CData:
        if self._call is None:
            raise Error("sizes and facts last only until their shape inference returns")
        return self._call

    def size_of(self, raw: CData) -> Size | int:
        return Size(self, (raw.value, raw.symbolic)) if raw.symbolic else int(raw.value)

    def raw(self, size: Size | int | None) -> CData:
        if size is None:
            return lib.sard_size_unknown(self.call)
        if not isinstance(size, Size):
            return operator.index(size), ffi.NULL
        if size._inference.call != self.call:
            raise Error("a size belongs to another node's shape inference")
        return size._raw

    def _input(self, index: int) -> Facts | None:
        def read() -> Array | None:
            data = self.call.inputs[index].data
            return copy(data) if data else None

        facts = self.call.inputs[index]
        shape = tuple(self.size_of(facts.sizes[axis]) for axis in range(facts.rank))
        dtype = numpy_dtype(facts.dtype)
        return None if dtype is None else Facts(dtype, shape, read)

    def inputs(self) -> list[Facts | None]:
        return [self._input(index) for index in range(self.call.input_count)]

    def set_output(self, index: int, given: Any) -> None:
        output = self.call.outputs[index]
        with converting("its shape inference must return (dtype, shape) for each output"):
            dtype, shape = (given.dtype, given.shape) if isinstance(given, Facts) else given
            output.dtype, output.rank = dtype_code(dtype), len(shape)
            for axis, size in enumerate(shape[: lib.SARD_MAX_RANK]):
                output.sizes[axis] = self.raw(size)
