"""Small computations on arrays, which sard runs."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from sard import Builder, Session, Value
from sard._arrays import Array
from sard.popart._info import DType


def evaluate(formula: Callable[..., Value], *arrays: Array) -> Array:
    """Run `formula(builder, *values)` once."""
    b = Builder()
    feeds = {str(index): array for index, array in enumerate(arrays)}
    b.output(formula(b, *(b.input(name, x.dtype, x.shape) for name, x in feeds.items())), "result")
    result: Array = Session(b.model()).run(feeds)["result"]
    return result


@lru_cache(maxsize=256)
def _adder(dtype: DType, shape: tuple[int, ...]) -> Session:
    """One for each shape, since a shared session would plan again for nearly every sum."""
    b = Builder()
    terms = [b.input(name, dtype, shape) for name in "xy"]
    b.output(b.op("Or" if dtype == np.bool_ else "Add", terms), "sum")
    return Session(b.model(), 1)


def add(x: Array, y: Array) -> Array:
    """The sum of two arrays of one type and shape."""
    total: Array = _adder(x.dtype, x.shape).run({"x": x, "y": y})["sum"]
    return total
