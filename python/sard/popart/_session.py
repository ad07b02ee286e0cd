"""InferenceSession, and all that it shares with TrainingSession."""

import copy
import math
import secrets
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np

from sard import Error, TensorType
from sard._arrays import Array
from sard.popart._analysis import carried_initializers, check_placement, needed_ids
from sard.popart._dataflow import (
    Anchor,
    DataFlow,
    IStepIO,
    PyWeightsIO,
    Sink,
    synthetic_data,
    to_fill,
)
from sard.popart._device import DeviceInfo
from sard.popart._dumps import as_json, write_drawings
from sard.popart._enums import AnchorReturnTypeId, ReplicatedStreamMode, SyntheticDataMode
from sard.popart._errors import UnsupportedError
from sard.popart._external import FilePath, move_external, reporting, update_external, write_whole
from sard.popart._file import model_bytes, read_model
from sard.popart._graph import Model, Source
from sard.popart._info import InputShapeInfo, TensorInfo, data_type, numpy_type
from sard.popart._options import Patterns, SessionOptions
from sard.popart._replay import Replay
from sard.popart._reserved import STATE_PREFIXES, check_not_reserved, split_prefix
from sard.popart._runner import Runner
from sard.popart._settings import InputSettings, VariableSettings
from sard.popart._weights import Weights, computed_type

Tensors = dict[str, Array]


def _with_static_inputs(model: Model, shapes: InputShapeInfo) -> Model:
    """Without any optimizer state that was saved with it."""
    graph = model.graph.copy()
    for id in model.graph.initializers:
        if split_prefix(id)[0] in STATE_PREFIXES:
            del graph.initializers[id]
            graph.inputs.pop(id, None)
    check_not_reserved([*graph.inputs, *graph.outputs])
    for id, given in graph.inputs.items():
        if id in graph.initializers:
            continue
        if shapes.has(id):
            graph.inputs[id] = TensorType(
                numpy_type(shapes.get(id).dataType()), shapes.get(id).shape()
            )
        elif not given or given.shape is None or not all(isinstance(n, int) for n in given.shape):
            raise Error(f"the model leaves the shape of '{id}' open: give it in an InputShapeInfo")
    return replace(model, graph=graph)


class Session:
    """The host and the device share one copy of the weights, so the calls that copy do nothing."""

    def __init__(
        self,
        source: Any,
        dataFlow: DataFlow,
        deviceInfo: DeviceInfo,
        shapes: InputShapeInfo | None,
        options: SessionOptions | None,
    ) -> None:
        if not isinstance(dataFlow, DataFlow) or not isinstance(deviceInfo, DeviceInfo):
            raise Error("a session needs a DataFlow, and a device from the DeviceManager")
        self.dataFlow, self._options = copy.copy(dataFlow), copy.copy(options or SessionOptions())
        self._options._check_offered()
        self.replicationFactor = self._options.getGlobalReplicationFactor()
        self.accumulationFactor = self._options.getAccumulationFactor()
        if min(self.replicationFactor, self.accumulationFactor) < 1:
            raise Error("replicatedGraphCount and accumulationFactor must be at least 1")
        self._file = read_model(source)
        self._model = _with_static_inputs(self._file, shapes or InputShapeInfo())
        graph, metadata = self._model.graph, self._model.metadata
        self._check_pipeline()
        self._values = Replay.of(self._model, self._model.outlines(self.replicationFactor)).values
        self._inputs = {
            id: InputSettings._read(metadata, id)
            for id in graph.inputs
            if id not in graph.initializers
        }
        self._found: dict[str, TensorInfo] = {}
        self._weights = Weights(self.replicationFactor)
        for id, data in graph.initializers.items():
            self._weights.add(id, data, VariableSettings._read(metadata, id))
        self._is_prepared, self._is_frozen = False, False
        write_drawings(self._model, self._options)

    def __getattr__(self, name: str) -> Any:
        raise UnsupportedError(f"{type(self).__name__}.{name}")

    def _check_pipeline(self) -> None:
        is_accumulated = self._options.enableGradientAccumulation
        depth = self.accumulationFactor if is_accumulated else self.dataFlow.batchesPerStep()
        check_placement(self._model.graph, self._options, depth)
        kinds = {self.dataFlow.art(id).id() for id in self.dataFlow.anchors()}
        if self._options.enablePipelining and AnchorReturnTypeId.EveryN in kinds:
            raise Error("the anchor type EveryN cannot be used with pipelining")

    def _plan(self, trained: Sequence[str], gradients: Sequence[str], loss: str | None) -> None:
        """Settle what a micro-batch is fed, and what it gives."""
        graph, anchors = self._model.graph, self.dataFlow.anchors()
        if unknown := [id for id in anchors if not self.hasInfo(id)]:
            raise Error(f"the session has no tensor '{unknown[0]}' to anchor")
        self._carried = carried_initializers(graph, is_training=loss is not None)
        computed = [id for id in anchors if not self._is_held(id)]
        wanted = [*computed, *gradients, *self._carried.values()]
        needed = needed_ids(graph, [split_prefix(id)[1] for id in wanted] + [loss or ""])
        self._streamed = [id for id in self._inputs if id in needed]
        grouped = [id for id in graph.initializers if len(self._weights.groups(id)) > 1]
        self._fed = [id for id in {*trained, *self._carried, *grouped} if id in needed]
        self._wanted, self._loss = wanted, loss
        self._runner = self._new_runner()
        self._infos = {id: self._fixed_info(id) for id in (*anchors, *self._streamed)}
        self._runner.set_seed(secrets.randbits(63))

    def _fixed_info(self, id: str) -> TensorInfo:
        """A size that depends on the replicas or on a loop's count is found by a run on zeros."""
        with suppress(Error):
            return self.getInfo(id)
        infos = {each: self.getInfo(each) for each in self._streamed}
        zeros = {
            each: np.zeros(info.shape(), computed_type(numpy_type(info.dataType())))
            for each, info in infos.items()
        }
        found = self._runner.run(self._feeds([zeros] * self.replicationFactor), 1.0)[0][id]
        declared = self._values[split_prefix(id)[1]].dtype
        self._found[id] = TensorInfo(
            data_type(found.dtype if declared is None else declared), found.shape
        )
        return self._found[id]

    def _new_runner(self) -> Runner:
        sources: dict[str, Source] = {id: self._model.graph.inputs[id] for id in self._inputs}
        for id in self._model.graph.initializers:
            data = self._weights.replicas[0][id]
            sources[id] = TensorType(data.dtype, data.shape) if id in self._fed else data
        return Runner(
            self._model,
            sources,
            self._wanted,
            self._loss,
            replicas=self.replicationFactor,
            check_finite=self._options.enableFloatingPointChecks,
        )

    # Tensors.

    def _is_held(self, id: str) -> bool:
        """Whether the session has the tensor itself, so that no micro-batch need compute it."""
        return id in self._weights

    def _held(self, id: str, replica: int) -> Array:
        """As the host sees it."""
        return self._weights.replicas[replica][id]

    def hasInfo(self, id: str) -> bool:
        return id in self._weights or id in self._values

    def getInfo(self, id: str) -> TensorInfo:
        if id in self._weights:
            return self._weights.infos[id]
        if id in self._found:
            return self._found[id]
        if id not in self._values:
            raise Error(f"the session has no tensor '{id}'")
        value = self._values[id]
        sizes = [size for size in value.shape or () if isinstance(size, int)]
        if value.dtype is None or value.shape is None or len(sizes) < len(value.shape):
            raise Error(f"the type or the shape of {value!r} is not fixed: anchor it to find them")
        return TensorInfo(data_type(value.dtype), sizes)

    def getAllTensorIds(self) -> set[str]:
        return {*self._values, *self._weights.infos, *self._wanted, *self.dataFlow.anchors()}

    def serializeIr(self, format: object = None) -> str:
        return as_json(self._model.graph, self._values)

    _serializeIr = serializeIr

    # Running.

    def prepareDevice(self, loadEngine: bool = True) -> None:
        self._runner.prepare()
        self._is_prepared = True

    def _anchor(self, id: str) -> Anchor:
        counts = self.dataFlow.batchesPerStep(), self.accumulationFactor, self.replicationFactor
        return Anchor(self.dataFlow.art(id), *counts)

    def initAnchorArrays(self) -> Tensors:
        return {
            id: np.zeros(self._anchor(id).leading_shape + info.shape(), numpy_type(info.dataType()))
            for id, info in self._infos.items()
            if self.dataFlow.isAnchored(id)
        }

    def _source(self, stepio: IStepIO, id: str, micro_batches: int) -> Iterator[Array]:
        """Gives a tensor for each replica in turn."""
        info, mode = self._infos[id], self._options.syntheticDataMode
        dtype = computed_type(numpy_type(info.dataType()))
        is_shared = self._inputs[id].replicatedStreamMode() == ReplicatedStreamMode.Broadcast
        copies = self.replicationFactor if is_shared else 1
        if mode == SyntheticDataMode.Off:
            tensors = stepio._source(id, info, micro_batches * self.replicationFactor // copies)
        else:
            tensors = repeat(synthetic_data(mode, info))
        return (x for tensor in tensors for x in repeat(tensor.astype(dtype, copy=False), copies))

    def _sink(self, stepio: IStepIO, id: str, anchor: Anchor) -> Sink:
        if self._options.syntheticDataMode != SyntheticDataMode.Off:
            return lambda _: None
        return stepio._sink(id, self._infos[id], math.prod(anchor.leading_shape))

    def _feeds(self, data: list[Tensors]) -> list[Tensors]:
        replicas = self._weights.replicas
        return [own | {id: replicas[r][id] for id in self._fed} for r, own in enumerate(data)]

    def _compute(self, data: list[Tensors], scale: float = 1.0) -> list[Tensors]:
        results = self._runner.run(self._feeds(data), scale)
        for id, info in self._found.items():
            if any(list(result[id].shape) != info.shape() for result in results):
                raise Error(f"'{id}' cannot be an anchor, since its shape depends on the data")
        for old, new in self._carried.items():
            self._weights.put(old, [result[new] for result in results])
        return results

    def _add_held_anchors(self, results: list[Tensors]) -> None:
        for id in filter(self._is_held, self.dataFlow.anchors()):
            for replica, result in enumerate(results):
                result[id] = self._held(id, replica)

    def _micro_batch(self, index: int, data: list[Tensors]) -> list[Tensors]:
        """For each replica's data, its anchors."""
        results = self._compute(data)
        self._add_held_anchors(results)
        return results

    def run(self, stepio: IStepIO, debugName: str = "") -> None:
        if not self._is_prepared:
            raise Error("prepareDevice must be called before run")
        if not isinstance(stepio, IStepIO):
            raise Error(f"run takes a PyStepIO or a PyStepIOCallback, not {stepio!r}")
        stepio._check_ids(self._inputs)
        count = self.dataFlow.batchesPerStep() * self.accumulationFactor
        sources = {id: self._source(stepio, id, count) for id in self._streamed}
        anchors = {id: self._anchor(id) for id in self.dataFlow.anchors()}
        sinks = {id: self._sink(stepio, id, anchor) for id, anchor in anchors.items()}
        for index in range(count):
            data = [{id: next(sources[id]) for id in sources} for _ in self._weights.replicas]
            results = self._micro_batch(index, data)
            for id, anchor in anchors.items():
                anchor.offer(index, [result[id] for result in results], sinks[id])

    # Random numbers.

    def setRandomSeed(self, seedValue: int) -> None:
        if not self._runner.is_random:
            warnings.warn("the model has no random operators to seed", stacklevel=2)
        self._runner.set_seed(int(seedValue))

    def getRandomSeed(self) -> int:
        return self._runner.resumable_seed() if self._runner.is_random else 0

    def getRNGState(self) -> list[int]:
        return list(divmod(self._runner.resumable_seed(), 2**32))

    def setRNGState(self, rngValue: Sequence[int]) -> None:
        if len(rngValue) != 2:
            raise Error("the state must be one that getRNGState gave")
        self._runner.set_seed(rngValue[0] * 2**32 + rngValue[1])

    # Weights.

    def weightsFromHost(self) -> None:
        """They are there already."""

    def weightsToHost(self) -> None:
        """They are there already."""

    def _for_host(self, id: str, *, is_for_file: bool) -> Array:
        speakers = self._weights.speakers(id, is_for_file=is_for_file)
        arrays = np.stack([self._held(id, replica) for replica in speakers])
        return arrays.astype(numpy_type(self._weights.infos[id].dataType()))

    def readWeights(self, weightsIo: PyWeightsIO) -> None:
        self._weights.check_known(weightsIo._weights)
        for id, array in weightsIo._weights.items():
            values = self._for_host(id, is_for_file=False)
            to_fill(id, array, self._weights.infos[id], len(values))[...] = values

    def _store(self, id: str, arrays: list[Array]) -> None:
        self._weights.put(id, arrays)

    def _write(self, given: Mapping[str, Any]) -> None:
        """All of them, or none. State comes last, since what it means may depend on its weight."""
        if self._is_frozen:
            raise Error(
                "the weights are constants: set the session option constantWeights to False"
            )
        self._weights.check_known(given)
        checked = {id: self._weights.from_host(id, data) for id, data in given.items()}
        for id in sorted(checked, key=split_prefix):
            self._store(id, checked[id])
        if any(id in self._model.graph.initializers and id not in self._fed for id in checked):
            seed = self._runner.resumable_seed()
            self._runner = self._new_runner()
            self._runner.set_seed(seed)

    def writeWeights(self, weightsIo: PyWeightsIO) -> None:
        self._write(weightsIo._weights)

    def _check_stored(self, stored: Mapping[str, Array]) -> None:
        self._weights.check_known(stored)
        for id, data in stored.items():
            if TensorInfo(data) != (own := self._weights.stored_info(id)):
                raise Error(f"'{id}' is {TensorInfo(data)} in the model, but {own} in the session")

    def resetHostWeights(
        self,
        modelProtoOrFilename: Any,
        ignoreWeightsInModelWithoutCorrespondingHostWeight: bool = False,
    ) -> None:
        stored = read_model(modelProtoOrFilename).graph.initializers
        if ignoreWeightsInModelWithoutCorrespondingHostWeight:
            stored = {id: data for id, data in stored.items() if id in self._weights}
        self._check_stored(stored)
        self._write(stored)

    def modelToHost(self, filename: FilePath) -> None:
        graph = self._file.graph.copy()
        for id in self._weights.infos:
            if id in graph.initializers or not self._options.disableOptimizerStateTensorStreams:
                values = self._for_host(id, is_for_file=True)
                graph.initializers[id] = values.reshape(self._weights.stored_info(id).shape())
        contents = model_bytes(replace(self._file, graph=graph))
        with reporting(filename):
            Path(filename).parent.mkdir(parents=True, exist_ok=True)
        write_whole(filename, contents)
        update_external(self._file.external, graph.initializers)

    def updateExternallySavedTensorLocations(
        self, fromLocation: FilePath, toLocation: FilePath
    ) -> None:
        move_external(self._file, fromLocation, toLocation)

    # What only an IPU needs. There is no executable to keep, and nothing is counted.

    def compileAndExport(self, filename: FilePath) -> None:
        """Writes nothing."""

    saveExecutable = compileAndExport

    def loadExecutable(self, filename: FilePath) -> None:
        """Reads nothing."""

    loadExecutableFromFile = loadExecutable

    def loadEngineAndConnectStreams(self) -> None:
        self.prepareDevice()

    def getCycleCount(self, id: str = "") -> int:
        return 0

    def getSummaryReport(self, resetProfile: bool = True) -> str:
        return ""


class InferenceSession(Session):
    def __init__(  # noqa: PLR0913, PLR0917
        self,
        fnModel: Any,
        dataFlow: DataFlow,
        deviceInfo: DeviceInfo,
        inputShapeInfo: InputShapeInfo | None = None,
        patterns: Patterns | None = None,
        userOptions: SessionOptions | None = None,
        name: str = "inference",
    ) -> None:
        super().__init__(fnModel, dataFlow, deviceInfo, inputShapeInfo, userOptions)
        if not dataFlow.nAnchors():
            raise Error("an InferenceSession needs at least one anchor")
        if self._options.enableGradientAccumulation:
            raise Error("gradient accumulation is only for training")
        if self._options.automaticLossScalingSettings.enabled:
            raise Error("automatic loss scaling is only for training")
        self._is_frozen = bool(self._options.constantWeights)
        self._plan((), (), None)
