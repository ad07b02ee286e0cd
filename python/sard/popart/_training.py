"""TrainingSession: accumulates gradients over micro-batches and replicas, and then updates."""

from functools import reduce
from typing import Any

import numpy as np

from sard import Error
from sard._arrays import Array
from sard.popart._analysis import carried_initializers, mark_recomputation, trained_initializers
from sard.popart._arithmetic import add
from sard.popart._dataflow import DataFlow
from sard.popart._device import DeviceInfo
from sard.popart._enums import ReductionType
from sard.popart._info import InputShapeInfo, TensorInfo, is_float, numpy_type
from sard.popart._optimizers import Optimizer
from sard.popart._options import Patterns, SessionOptions
from sard.popart._reserved import ACCUM, FINAL_LOSS_SCALE, GRADIENT, UPDATED, split_prefix
from sard.popart._session import Session, Tensors
from sard.popart._updater import LossScaler, Updater


class TrainingSession(Session):
    def __init__(  # noqa: PLR0913, PLR0917
        self,
        fnModel: Any,
        dataFlow: DataFlow,
        loss: str,
        optimizer: Optimizer,
        deviceInfo: DeviceInfo,
        inputShapeInfo: InputShapeInfo | None = None,
        patterns: Patterns | None = None,
        userOptions: SessionOptions | None = None,
        name: str = "training",
    ) -> None:
        super().__init__(fnModel, dataFlow, deviceInfo, inputShapeInfo, userOptions)
        graph = self._model.graph
        self._check_loss(loss)
        if self._options.accumulationAndReplicationReductionType == ReductionType.NoReduction:
            raise Error("accumulationAndReplicationReductionType must be Sum or Mean")
        mark_recomputation(graph, self._options.autoRecomputation)
        carried = carried_initializers(graph, is_training=True)
        reached = trained_initializers(graph, loss, lambda id: self._values[id].dtype)
        self._trained = [id for id in reached if id not in carried]
        first = {id: self._weights.replicas[0][id] for id in self._trained}
        self._updater = Updater(optimizer, first)
        self._add_state()
        self._sums: list[Tensors] = []
        self._used_scale = 1.0
        self._scaler: LossScaler | None = None
        tracked = self._track_gradients()
        self._plan(self._trained, [GRADIENT + id for id in self._trained] + tracked, loss)

    def _check_loss(self, loss: str) -> None:
        if not isinstance(loss, str) or loss not in self._values:
            raise Error(f"the loss {loss!r} is not the id of a tensor of the main graph")
        value = self._values[loss]
        has_several = any(isinstance(size, int) and size != 1 for size in value.shape or ())
        if has_several or (value.dtype is not None and not is_float(value.dtype)):
            raise Error(f"the loss must be a floating-point scalar, unlike {value!r}")

    def _add_state(self) -> None:
        """As it starts, or as the model has saved it."""
        for id, first in self._updater.first_state.items():
            self._weights.declare(
                id, TensorInfo(first), self._weights.settings[split_prefix(id)[1]]
            )
            self._weights.put(id, [first] * self.replicationFactor)
        stored = self._file.graph.initializers
        for id in self._updater.first_state.keys() & stored.keys():
            data = stored[id].astype(self._updater.first_state[id].dtype)
            self._check_stored({id: data})
            self._store(id, self._weights.from_host(id, data))
            # It is saved again as the type that it came as, which its place in a file may need.
            shape = self._weights.infos[id].shape()
            self._weights.infos[id] = TensorInfo(TensorInfo(stored[id]).dataType(), shape)

    def _track_gradients(self) -> list[str]:
        settings = self._options.automaticLossScalingSettings
        if not settings.enabled:
            return []
        tracked = [GRADIENT + id for id in settings.toTrackTensors or self._trained]
        types = {id: numpy_type(self.getInfo(id).dataType()) for id in tracked}
        self._scaler = LossScaler(settings, types)
        return tracked

    def updateOptimizerFromHost(self, optimizer: Optimizer) -> None:
        self._updater.replace(optimizer)

    # The tensors that training adds.

    def _subject(self, id: str) -> str:
        """The tensor whose type and shape it has."""
        prefix, subject = split_prefix(id)
        is_added = prefix == GRADIENT or (prefix in {ACCUM, UPDATED} and subject in self._trained)
        return subject if is_added else id

    def _is_scale(self, id: str) -> bool:
        return id == FINAL_LOSS_SCALE and id not in self._values

    def hasInfo(self, id: str) -> bool:
        return self._is_scale(id) or super().hasInfo(self._subject(id))

    def getInfo(self, id: str) -> TensorInfo:
        return TensorInfo("FLOAT", []) if self._is_scale(id) else super().getInfo(self._subject(id))

    def _is_held(self, id: str) -> bool:
        return id in self._weights or self._is_scale(id) or split_prefix(id)[0] in {ACCUM, UPDATED}

    def _held(self, id: str, replica: int) -> Array:
        if self._is_scale(id):
            return np.array(self._used_scale, np.float32)
        prefix, subject = split_prefix(id)
        tensors = self._weights.replicas[replica]
        if id in self._updater.first_state:
            return self._updater.converted(id, tensors[id], tensors[subject], to_saved=True)
        return self._sums[replica][subject] if prefix == ACCUM else tensors[subject]

    def _store(self, id: str, arrays: list[Array]) -> None:
        if id in self._updater.first_state:
            weights = [tensors[split_prefix(id)[1]] for tensors in self._weights.replicas]
            pairs = zip(arrays, weights, strict=True)
            arrays = [self._updater.converted(id, *pair, to_saved=False) for pair in pairs]
        super()._store(id, arrays)

    # A step.

    def _loss_scale(self) -> float:
        factor = self._scaler.factor if self._scaler else 1
        return self._updater.optimizer.getLossScalingVal() * factor

    def _micro_batch(self, index: int, data: list[Tensors]) -> list[Tensors]:
        """As in PopART, an anchored weight is the updated one, unless gradients accumulate."""
        self._used_scale = self._loss_scale()
        results = self._compute(data, self._used_scale)
        gradients = [{id: result[GRADIENT + id] for id in self._trained} for result in results]
        if index % self.accumulationFactor:
            pairs = zip(self._sums, gradients, strict=True)
            gradients = [{id: add(sums[id], new[id]) for id in new} for sums, new in pairs]
        self._sums = gradients
        if self._scaler:
            self._scaler.watch(results)
        if self.accumulationFactor == 1:
            self._update()
        self._add_held_anchors(results)
        if self.accumulationFactor > 1 and (index + 1) % self.accumulationFactor == 0:
            self._update()
        return results

    def _update(self) -> None:
        """Replicas that share all their weights take one update between them."""
        groups = {id: self._weights.groups(id) for id in self._trained}
        is_mean = self._options.accumulationAndReplicationReductionType == ReductionType.Mean
        updates: dict[tuple[int, ...], Tensors] = {}
        for replica, held in enumerate(self._weights.replicas):
            peers = {id: next(g for g in groups[id] if replica in g) for id in groups}
            key = tuple(group[0] for group in peers.values())
            if key not in updates:
                sums = {id: reduce(add, (self._sums[r][id] for r in peers[id])) for id in peers}
                counts = {
                    id: self.accumulationFactor * len(peers[id]) if is_mean else 1 for id in peers
                }
                factors = {id: 1 / (count * self._loss_scale()) for id, count in counts.items()}
                updates[key] = self._updater.update(held, sums, factors)
            held.update(updates[key])
        if self._scaler:
            self._scaler.after_update(self._updater.optimizer.getLossScalingVal())
