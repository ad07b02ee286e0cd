"""What a step returns, and how its data comes and goes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import cycle
from typing import Any

import numpy as np

from sard import Error
from sard._arrays import Array
from sard.popart._arithmetic import add
from sard.popart._enums import AnchorReturnTypeId, ExchangeStrategy, SyntheticDataMode, TileSet
from sard.popart._info import TensorInfo, is_float, numpy_type

Sink = Callable[[Array], None]


class AnchorReturnType:
    """One of "All", "Final" and "Sum", or "EveryN" with a period."""

    def __init__(
        self, anchorReturnTypeString: str = "All", *arguments: Any, **keywords: Any
    ) -> None:
        known = {kind.name.lower(): kind for kind in AnchorReturnTypeId}
        if anchorReturnTypeString.lower() not in known:
            raise Error(f"{anchorReturnTypeString!r} is not All, EveryN, Final or Sum")
        self._id = known[anchorReturnTypeString.lower()]
        has_period = "returnPeriod" in keywords or not all(
            isinstance(x, TileSet) for x in arguments[:1]
        )
        if has_period != (self._id == AnchorReturnTypeId.EveryN):
            raise Error("the anchor type EveryN needs a return period, and no other takes one")
        given: tuple[Any, ...] = arguments if has_period else (1, *arguments)
        self._configure(*given, **keywords)

    def _configure(
        self,
        returnPeriod: int,
        tileSet: TileSet = TileSet.Compute,
        exchangeStrategy: ExchangeStrategy = ExchangeStrategy.JustInTime,
    ) -> None:
        if returnPeriod < 1:
            raise Error(f"a return period must be positive, not {returnPeriod}")
        self._period, self._tiles, self._strategy = returnPeriod, tileSet, exchangeStrategy

    def id(self) -> AnchorReturnTypeId:
        return self._id

    def rp(self) -> int:
        if self._id != AnchorReturnTypeId.EveryN:
            raise Error("only the anchor type EveryN has a return period")
        return self._period

    def tileSet(self) -> TileSet:
        return self._tiles

    def exchangeStrategy(self) -> ExchangeStrategy:
        return self._strategy


class DataFlow:
    """How many batches a step takes, and which tensors it returns: a dict, or a list of ids."""

    def __init__(
        self,
        batchesPerStep: int,
        anchorTensors: Mapping[str, AnchorReturnType] | Iterable[str] = (),
        anchorReturnType: AnchorReturnType | None = None,
        *,
        anchorIds: Iterable[str] = (),
    ) -> None:
        anchors = anchorTensors or anchorIds
        if not isinstance(anchors, Mapping):
            anchors = dict.fromkeys(anchors, anchorReturnType or AnchorReturnType())
        if not all(isinstance(kind, AnchorReturnType) for kind in anchors.values()):
            raise Error("the anchors are a list of ids, or a dict from ids to AnchorReturnType")
        self._anchors: dict[str, AnchorReturnType] = dict(sorted(anchors.items()))
        self.setBatchesPerStep(batchesPerStep)

    def setBatchesPerStep(self, batchesPerStep: int) -> None:
        if batchesPerStep < 1:
            raise Error(f"batchesPerStep must be at least 1, not {batchesPerStep}")
        for id, kind in self._anchors.items():
            if batchesPerStep % kind._period:
                raise Error(f"the period of '{id}' does not divide {batchesPerStep} batches")
        self._batches = batchesPerStep

    def batchesPerStep(self) -> int:
        return self._batches

    def anchors(self) -> list[str]:
        return list(self._anchors)

    def nAnchors(self) -> int:
        return len(self._anchors)

    def isAnchored(self, id: str) -> bool:
        return id in self._anchors

    def art(self, id: str) -> AnchorReturnType:
        if id not in self._anchors:
            raise Error(f"'{id}' is not an anchor")
        return self._anchors[id]


def _check_size(id: str, array: Array, info: TensorInfo, count: int) -> None:
    if array.size != count * info.nelms():
        raise Error(
            f"the array for '{id}' has {array.size} elements, in the shape {list(array.shape)}, "
            f"but needs {count * info.nelms()}: {count} times {info}"
        )


def _check_kind(id: str, array: Array, info: TensorInfo) -> None:
    dtype = numpy_type(info.dataType())
    are_alike = (is_float(dtype) and is_float(array.dtype)) or (
        dtype.kind in "iu" and array.dtype.kind in "iu"
    )
    if array.dtype != dtype and not are_alike:
        raise Error(f"the array for '{id}' is {array.dtype}, but the tensor is {dtype}")


def taken_in(id: str, data: object, info: TensorInfo, count: int) -> Array:
    """`count` tensors, one after another. Only the number of elements has to fit."""
    given = np.asarray(data)
    _check_size(id, given, info, count)
    _check_kind(id, given, info)
    array = given.astype(numpy_type(info.dataType()), copy=False)
    if array is not given and given.dtype.kind in "iu" and not np.array_equal(array, given):
        raise Error(f"the array for '{id}' has numbers that {array.dtype} cannot hold")
    return array.reshape(count, *info.shape())


def to_fill(id: str, array: object, info: TensorInfo, count: int) -> Array:
    """A view of the caller's array as `count` tensors."""
    if (
        not isinstance(array, np.ndarray)
        or not array.flags.c_contiguous
        or not array.flags.writeable
    ):
        raise Error(f"the array that is to take '{id}' must be contiguous and writable")
    _check_size(id, array, info, count)
    _check_kind(id, array, info)
    return array.reshape(count, *info.shape())


def synthetic_data(mode: SyntheticDataMode, info: TensorInfo) -> Array:
    random = np.random.default_rng(0)
    if mode == SyntheticDataMode.RandomNormal:
        return random.standard_normal(info.shape())
    return (
        np.zeros(info.shape()) if mode == SyntheticDataMode.Zeros else random.random(info.shape())
    )


class IStepIO:
    """Supplies a step's inputs and takes its anchors, one micro-batch of one replica at a time."""

    def _check_ids(self, inputs: Iterable[str]) -> None:
        """Refuse data for anything but these."""

    def _source(self, id: str, info: TensorInfo, count: int) -> Iterator[Array]:
        raise NotImplementedError

    def _sink(self, id: str, info: TensorInfo, count: int) -> Sink:
        raise NotImplementedError


def _in_turn(tensors: Array) -> Iterator[Array]:
    return cycle(tensors[index, ...] for index in range(len(tensors)))


class PyStepIO(IStepIO):
    """Two dicts of arrays, which are read and written in place by each run."""

    def __init__(self, inputs: Mapping[str, Any], outputs: Mapping[str, Any]) -> None:
        self._inputs, self._outputs, self._is_checked = dict(inputs), dict(outputs), True

    def enableRuntimeAsserts(self, enable: bool) -> None:
        """Without them an array may hold any number of micro-batches, and is gone round."""
        self._is_checked = enable

    def _check_ids(self, inputs: Iterable[str]) -> None:
        if unknown := self._inputs.keys() - inputs:
            raise Error(f"there is data for {sorted(unknown)}, but the inputs are {list(inputs)}")

    def _entry(self, arrays: Mapping[str, Any], id: str, info: TensorInfo, count: int) -> Any:
        if id not in arrays:
            raise Error(f"the PyStepIO has no array for '{id}'")
        held = max(np.size(arrays[id]) // max(info.nelms(), 1), 1)
        return id, arrays[id], info, count if self._is_checked else held

    def _source(self, id: str, info: TensorInfo, count: int) -> Iterator[Array]:
        return _in_turn(taken_in(*self._entry(self._inputs, id, info, count)))

    def _sink(self, id: str, info: TensorInfo, count: int) -> Sink:
        places = _in_turn(to_fill(*self._entry(self._outputs, id, info, count)))
        return lambda tensor: np.copyto(next(places), tensor, casting="unsafe")


class PyStepIOCallback(IStepIO):
    """Asks for each micro-batch when it is needed. Nothing is prefetched."""

    def __init__(
        self,
        input_callback: Callable[[str, bool], Any],
        input_complete_callback: Callable[[str], object],
        output_callback: Callable[[str], Any],
        output_complete_callback: Callable[[str], object],
    ) -> None:
        self._input, self._input_complete = input_callback, input_complete_callback
        self._output, self._output_complete = output_callback, output_complete_callback

    def _source(self, id: str, info: TensorInfo, count: int) -> Iterator[Array]:
        while True:
            tensor = taken_in(id, self._input(id, False), info, 1)[0, ...].copy()
            self._input_complete(id)
            yield tensor

    def _sink(self, id: str, info: TensorInfo, count: int) -> Sink:
        def write(tensor: Array) -> None:
            to_fill(id, self._output(id), info, 1)[0] = tensor
            self._output_complete(id)

        return write


class PyWeightsIO:
    """Arrays by id, for readWeights to fill or writeWeights to read."""

    def __init__(self, weights: Mapping[str, Any]) -> None:
        self._weights = dict(weights)


class Anchor:
    """Passes on those of a step's micro-batches that an anchor's type asks for."""

    def __init__(self, kind: AnchorReturnType, batches: int, accumulation: int, replicas: int):
        self._kind, self._batches, self._accumulation = kind, batches, accumulation
        self._sums: list[Array] = []
        self._is_single = kind.id() in {AnchorReturnTypeId.Final, AnchorReturnTypeId.Sum}
        counts = [batches // kind._period, accumulation, replicas]
        counts = [replicas] if self._is_single else counts
        self.leading_shape = [count for count in counts if count != 1]

    def offer(self, index: int, tensors: list[Array], sink: Sink) -> None:
        """`index` counts the step's micro-batches. There is a tensor for each replica."""
        if self._kind.id() == AnchorReturnTypeId.Sum:
            tensors = self._sums = list(map(add, self._sums, tensors)) if index else tensors
        if self._is_single:
            is_due = index + 1 == self._batches * self._accumulation
        else:
            is_due = (index // self._accumulation + 1) % self._kind._period == 0
        for tensor in tensors if is_due else ():
            sink(tensor)
