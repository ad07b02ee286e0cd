"""Settings of inputs and weights, and how replicas are grouped."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sard import Error
from sard.popart._enums import (
    CommGroupType,
    ExchangeStrategy,
    ReplicatedStreamMode,
    ReplicatedTensorSharding,
    TensorStorage,
    TileSet,
    VariableRetrievalMode,
)
from sard.popart._errors import UnsupportedError

REPLICATION_FACTOR = "__replicationFactor"


def _choose(kind: type, given: Sequence[object], default: Any) -> Any:
    """PopART overloads its constructors by the arguments' types."""
    return next((item for item in given if isinstance(item, kind)), default)


def _read_setting(metadata: Mapping[str, str], key: str, kind: Any, default: int) -> Any:
    try:
        return kind(int(metadata.get(key, default)))
    except ValueError:
        raise Error(f"the metadata '{key}' cannot be {metadata[key]!r}") from None


@dataclass
class CommGroup:
    type: CommGroupType = CommGroupType.All
    replicaGroupSize: int = 0

    def toReplicaGrouping(self, numReplicas: int) -> "ReplicaGrouping":
        if self.type == CommGroupType.All:
            return ReplicaGrouping(numReplicas)
        size = 1 if self.type == CommGroupType.Ungrouped else self.replicaGroupSize
        is_orthogonal = self.type == CommGroupType.Orthogonal and size > 0
        return ReplicaGrouping(numReplicas, numReplicas // size if is_orthogonal else 1, size)


class ReplicaGrouping:
    """Groups of `groupSize` replicas, whose members lie `stride` apart."""

    def __init__(self, numReplicas: int, stride: int = 1, groupSize: int | None = None) -> None:
        size = numReplicas if groupSize is None else groupSize
        if min(numReplicas, stride, size) < 1 or numReplicas % (stride * size):
            raise Error(
                f"{numReplicas} replicas do not form groups of {size} with a stride of {stride}"
            )
        self._replicas, self._stride, self._size = numReplicas, stride if size > 1 else 1, size

    def getNumReplicas(self) -> int:
        return self._replicas

    def getStride(self) -> int:
        return self._stride

    def getGroupSize(self) -> int:
        return self._size

    def getNumGroups(self) -> int:
        return self._replicas // self._size

    def getGroupAt(self, replica: int) -> int:
        if not 0 <= replica < self._replicas:
            raise Error(f"there is no replica {replica} among {self._replicas}")
        return replica % self._stride + self._stride * (replica // (self._stride * self._size))

    def getReplicasAt(self, group: int) -> list[int]:
        if not 0 <= group < self.getNumGroups():
            raise Error(f"there is no group {group} among {self.getNumGroups()}")
        return [r for r in range(self._replicas) if self.getGroupAt(r) == group]

    def getReplicaAt(self, group: int, index: int = 0) -> int:
        return self.getReplicasAt(group)[index]

    def getIndexInGroupAt(self, replica: int) -> int:
        return self.getReplicasAt(self.getGroupAt(replica)).index(replica)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ReplicaGrouping) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self._replicas, self._stride, self._size))


class VariableSettings:
    """Which replicas share a weight's value, and whose values are read back."""

    def __init__(self, *arguments: object, **keywords: object) -> None:
        given = [*arguments, *keywords.values()]
        if not all(isinstance(item, CommGroup | VariableRetrievalMode) for item in given):
            raise Error("VariableSettings takes a CommGroup, a VariableRetrievalMode or both")
        self._group: CommGroup = _choose(CommGroup, given, CommGroup())
        self._mode: VariableRetrievalMode = _choose(
            VariableRetrievalMode, given, VariableRetrievalMode.OnePerGroup
        )
        self.verify()

    @classmethod
    def _read(cls, metadata: Mapping[str, str], id: str) -> "VariableSettings":
        group = CommGroup(
            _read_setting(metadata, f"__comm_group_type/{id}", CommGroupType, 0),
            _read_setting(metadata, f"__comm_group_size/{id}", int, 0),
        )
        key = f"__variable_settings/{id}"
        return cls(group, _read_setting(metadata, key, VariableRetrievalMode, 0))

    def _metadata(self, id: str) -> dict[str, str]:
        return {
            f"__comm_group_type/{id}": str(int(self._group.type)),
            f"__comm_group_size/{id}": str(self._group.replicaGroupSize),
            f"__variable_settings/{id}": str(int(self._mode)),
        }

    def verify(self) -> None:
        is_sized = self._group.type in {CommGroupType.Consecutive, CommGroupType.Orthogonal}
        if self._group.replicaGroupSize < is_sized:
            raise Error(f"{self._group} needs a replicaGroupSize of at least 1")
        if self._mode == VariableRetrievalMode.AllReduceReplicas:
            raise UnsupportedError("VariableRetrievalMode.AllReduceReplicas, nor did PopART")

    def getSharedVariableDomain(self) -> CommGroup:
        return self._group

    def getRetrievalMode(self) -> VariableRetrievalMode:
        return self._mode

    def getReplicaGrouping(self, numReplicas: int) -> ReplicaGrouping:
        return self._group.toReplicaGrouping(numReplicas)

    def getGroupCount(self, replicaCount: int) -> int:
        return self.getReplicaGrouping(replicaCount).getNumGroups()

    groupCount = getGroupCount

    def getRealGroupSize(self, replicaCount: int) -> int:
        return self.getReplicaGrouping(replicaCount).getGroupSize()

    def getGroupRepresentative(self, group: int) -> int:
        is_consecutive = self._group.type == CommGroupType.Consecutive
        return group * self._group.replicaGroupSize if is_consecutive else group

    def groups(self, replicaCount: int) -> list[list[int]]:
        grouping = self.getReplicaGrouping(replicaCount)
        return [grouping.getReplicasAt(group) for group in range(grouping.getNumGroups())]

    def numReplicasReturningVariable(self, replicaCount: int) -> int:
        returns_all = self._mode == VariableRetrievalMode.AllReplicas
        return replicaCount if returns_all else self.getGroupCount(replicaCount)

    def shapeOnReplica(self, full_shape: Sequence[int], replicaCount: int, name: str) -> list[int]:
        count = self.getGroupCount(replicaCount)
        if count > 1 and list(full_shape[:1]) != [count]:
            raise Error(
                f"'{name}' has the shape {list(full_shape)}, but its {count} groups of replicas "
                f"need a leading size of {count}"
            )
        return list(full_shape[count > 1 :])

    def shapeOnHost(self, replica_shape: Sequence[int], replicaCount: int) -> list[int]:
        count = self.numReplicasReturningVariable(replicaCount)
        return [count] * (count > 1) + list(replica_shape)


class InputSettings:
    """Of these, only whether replicas read the same data has an effect."""

    def __init__(self, *arguments: object, **keywords: object) -> None:
        given = [*arguments, *keywords.values()]
        if not all(isinstance(x, TileSet | ExchangeStrategy | ReplicatedStreamMode) for x in given):
            raise Error("InputSettings takes a TileSet, ExchangeStrategy or ReplicatedStreamMode")
        self._tiles: TileSet = _choose(TileSet, given, TileSet.Compute)
        self._strategy: ExchangeStrategy = _choose(
            ExchangeStrategy, given, ExchangeStrategy.JustInTime
        )
        self._mode: ReplicatedStreamMode = _choose(
            ReplicatedStreamMode, given, ReplicatedStreamMode.Replicate
        )
        if self._strategy == ExchangeStrategy.OverlapStep:
            raise UnsupportedError("ExchangeStrategy.OverlapStep, nor did PopART")

    @classmethod
    def _read(cls, metadata: Mapping[str, str], id: str) -> "InputSettings":
        return cls(
            _read_setting(metadata, f"__exchange_strategy/{id}", ExchangeStrategy, 0),
            _read_setting(metadata, f"__replicated_stream_mode/{id}", ReplicatedStreamMode, 1),
        )

    def _metadata(self, id: str) -> dict[str, str]:
        return {
            f"__tile_set/{id}": str(int(self._tiles)),
            f"__exchange_strategy/{id}": str(int(self._strategy)),
            f"__replicated_stream_mode/{id}": str(int(self._mode)),
        }

    def tileSet(self) -> TileSet:
        return self._tiles

    def exchangeStrategy(self) -> ExchangeStrategy:
        return self._strategy

    def replicatedStreamMode(self) -> ReplicatedStreamMode:
        return self._mode

    def setTileSet(self, tileSet: TileSet) -> None:
        self._tiles = tileSet

    def setExchangeStrategy(self, exchangeStrategy: ExchangeStrategy) -> None:
        self._strategy = exchangeStrategy

    def setReplicatedStreamMode(self, streamMode: ReplicatedStreamMode) -> None:
        self._mode = streamMode


class TensorLocation:
    """Where an IPU would keep a tensor. It is saved, and has no effect."""

    def __init__(self, *arguments: object, **keywords: Any) -> None:
        tiles = [item for item in arguments if isinstance(item, TileSet)]
        self.storage = _choose(TensorStorage, arguments, TensorStorage.OnChip)
        self.loadTileSet, self.storageTileSet = [*tiles, TileSet.Compute, TileSet.Compute][:2]
        self.replicatedTensorSharding = _choose(
            ReplicatedTensorSharding, arguments, ReplicatedTensorSharding.Off
        )
        self.shardingDomain = _choose(CommGroup, arguments, CommGroup())
        if unknown := keywords.keys() - vars(self).keys():
            raise Error(f"a TensorLocation has no {sorted(unknown)}")
        vars(self).update(keywords)

    def serialize(self) -> list[int]:
        *choices, group = vars(self).values()
        return [*map(int, choices), int(group.type), group.replicaGroupSize]


@dataclass
class TensorLocationSettings:
    location: TensorLocation | TensorStorage = field(default_factory=TensorLocation)
    minElementsForOffChip: int = 2
    minElementsForReplicatedTensorSharding: int = 8192

    def __post_init__(self) -> None:
        if isinstance(self.location, TensorStorage):
            self.location = TensorLocation(self.location)
