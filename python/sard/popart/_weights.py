"""The tensors that a session keeps between runs: for each replica, its weights and their state."""

from collections.abc import Iterable

import numpy as np

from sard import Error
from sard._arrays import Array
from sard.popart._dataflow import taken_in
from sard.popart._info import DType, TensorInfo, data_type
from sard.popart._settings import VariableSettings


def computed_type(dtype: DType) -> DType:
    return np.dtype(np.float32) if dtype == np.float16 else dtype


class Weights:
    """Replicas of one group share an array, which is replaced and never changed in place."""

    def __init__(self, replicas: int) -> None:
        self.replicas: list[dict[str, Array]] = [{} for _ in range(replicas)]
        self.infos: dict[str, TensorInfo] = {}  # on one replica, with the type that files have
        self.settings: dict[str, VariableSettings] = {}

    def __contains__(self, id: str) -> bool:
        return id in self.infos

    def groups(self, id: str) -> list[list[int]]:
        return self.settings[id].groups(len(self.replicas))

    def declare(self, id: str, info: TensorInfo, settings: VariableSettings) -> None:
        self.infos[id], self.settings[id] = info, settings

    def add(self, id: str, stored: Array, settings: VariableSettings) -> None:
        shape = settings.shapeOnReplica(stored.shape, len(self.replicas), id)
        self.declare(id, TensorInfo(data_type(stored.dtype), shape), settings)
        self.put(id, self.from_host(id, stored))

    def stored_info(self, id: str) -> TensorInfo:
        """As a file holds it: once for each group."""
        count, info = len(self.groups(id)), self.infos[id]
        return TensorInfo(info.dataType(), [count] * (count > 1) + info.shape())

    def check_known(self, ids: Iterable[str]) -> None:
        if unknown := [id for id in ids if id not in self]:
            raise Error(f"the session has no weights {unknown}")

    def from_host(self, id: str, data: object) -> list[Array]:
        """Each replica's array, from data for each group, or for each replica if that is read."""
        groups, info = self.groups(id), self.infos[id]
        returned = self.settings[id].numReplicasReturningVariable(len(self.replicas))
        if returned > len(groups) and np.size(np.asarray(data)) == returned * info.nelms():
            groups = [[replica] for replica in range(returned)]
        given = taken_in(id, data, info, len(groups))
        copies = given.astype(computed_type(given.dtype))
        by_replica = {r: copies[index, ...] for index, group in enumerate(groups) for r in group}
        return [by_replica[replica] for replica in range(len(self.replicas))]

    def put(self, id: str, arrays: list[Array]) -> None:
        for tensors, array in zip(self.replicas, arrays, strict=True):
            tensors[id] = array

    def speakers(self, id: str, *, is_for_file: bool) -> list[int]:
        """The replicas whose values the host sees."""
        returned = self.settings[id].numReplicasReturningVariable(len(self.replicas))
        if returned == len(self.replicas) and not is_for_file:
            return list(range(returned))
        return [group[0] for group in self.groups(id)]
