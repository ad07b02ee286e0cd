"""A model as PopART's calls see it: nodes that name their tensors by id, open to edits.

It holds no shapes. Those come from replaying it on a sard.Builder, in _replay.py.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from sard import TensorType
from sard._arrays import Array
from sard.popart._enums import CommGroupType
from sard.popart._settings import REPLICATION_FACTOR, VariableSettings

GRAPHCORE = "ai.graphcore"
DEFAULT_OPSET = 10
# No tensor of sizes, axes or scales is larger, so shapes never depend on a larger one's elements.
_MOST_SHAPE_ELEMENTS = 64

Source = TensorType | Array | None


@dataclass
class Node:
    op_type: str
    domain: str
    inputs: list[str]
    outputs: list[str]
    attributes: dict[str, Any] = field(default_factory=dict)
    name: str = ""

    def subgraphs(self) -> list["Graph"]:
        return [value for value in self.attributes.values() if isinstance(value, Graph)]

    def reads(self) -> list[str]:
        """Its inputs, and whatever its subgraphs name."""
        inner = [id for graph in self.subgraphs() for id in graph.outputs]
        inner += [id for graph in self.subgraphs() for node in graph.nodes for id in node.reads()]
        return [id for id in self.inputs + inner if id]


@dataclass
class Graph:
    name: str
    # An input without a type is a weight, or belongs to a subgraph.
    inputs: dict[str, TensorType | None] = field(default_factory=dict)
    initializers: dict[str, Array] = field(default_factory=dict)
    nodes: list[Node] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)

    def copy(self) -> "Graph":
        """Arrays and subgraphs are shared, since nothing changes them in place."""
        nodes = [replace(node, attributes=dict(node.attributes)) for node in self.nodes]
        return Graph(self.name, dict(self.inputs), dict(self.initializers), nodes, [*self.outputs])

    def all_nodes(self) -> Iterator[Node]:
        for node in self.nodes:
            yield node
            for graph in node.subgraphs():
                yield from graph.all_nodes()

    def ids(self) -> set[str]:
        """Those that this graph itself defines."""
        made = {id for node in self.nodes for id in node.outputs if id}
        return made | self.inputs.keys() | self.initializers.keys()

    def ancestors(
        self, roots: Iterable[str], reads: Callable[[Node], Iterable[str]] = Node.reads
    ) -> set[str]:
        """The roots, and all that they depend on through `reads`."""
        found = set(roots)
        for node in reversed(self.nodes):
            if not found.isdisjoint(node.outputs):
                found.update(reads(node))
        return found


@dataclass(frozen=True)
class Location:
    """Where an initializer's bytes are: the file as the model names it, and as it was found."""

    name: str
    path: Path
    offset: int


@dataclass
class Model:
    graph: Graph
    opsets: dict[str, int] = field(default_factory=dict)
    metadata: dict[str, str] = field(default_factory=dict)
    external: dict[str, Location] = field(default_factory=dict)
    raw: frozenset[str] = frozenset()  # the initializers that a loaded file has in raw_data
    header: bytes = b""  # a loaded file's other fields, such as its producer

    @property
    def opset(self) -> int:
        return self.opsets.get("", DEFAULT_OPSET)

    def outline(self, id: str, data: Array, replicas: int | None = None) -> Source:
        """As much of an initializer, on one replica, as shape inference can need."""
        settings = VariableSettings._read(self.metadata, id)
        if settings.getSharedVariableDomain().type == CommGroupType.All:
            is_small = data.size <= _MOST_SHAPE_ELEMENTS
            return data if is_small else TensorType(data.dtype, data.shape)
        embedded = self.metadata.get(REPLICATION_FACTOR, "")
        count = replicas or (int(embedded) if embedded.isdecimal() else None)
        shape = settings.shapeOnReplica(data.shape, count, id) if count else None
        return TensorType(data.dtype, shape)

    def outlines(self, replicas: int | None = None) -> dict[str, Source]:
        """The inputs, and the outline of each initializer."""
        stored = self.graph.initializers.items()
        return {**self.graph.inputs, **{id: self.outline(id, x, replicas) for id, x in stored}}


def own_copy(data: object) -> Array:
    array = np.asarray(data)
    return np.array(array, array.dtype.newbyteorder("="), order="C")
