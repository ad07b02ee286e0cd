"""Replays a graph on a sard.Builder, which checks its nodes and infers their shapes."""

from collections import ChainMap
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from sard import Builder, Error, TensorType, Value
from sard.popart._graph import Graph, Model, Node, Source
from sard.popart._respell import Inputs, add_node, add_respelled, add_widened
from sard.popart._schemas import schemas

# PopART lets any attribute ride on a node, where sard lets only annotations.
FOREIGN_ATTRIBUTE = "__foreign_"
# Values that have no id are named in this scope, where they cannot take an id's place.
_SCOPE = "sard"


class Replay:
    """One graph's builder, and its value for each id.

    With `widens`, float16 is computed as float32, for which sard has its fast kernels.
    """

    def __init__(
        self, builder: Builder, outer: Mapping[str, Value] | None = None, *, widens: bool = False
    ) -> None:
        self.builder, self._widens = builder, widens
        self.values: ChainMap[str, Value] = ChainMap({}, outer or {})  # type: ignore[arg-type]
        self.node_names: dict[str, str] = {}  # by the name of the node's first output

    @classmethod
    def of(cls, model: Model, sources: Mapping[str, Source], *, widens: bool = False) -> "Replay":
        replay = cls(Builder(model.opset), widens=widens)
        for domain, version in model.opsets.items():
            replay.builder.import_domain(domain, version)
        replay.add_graph(model.graph, sources)
        return replay

    def child(self) -> "Replay":
        child = Replay(self.builder.subgraph(), widens=self._widens)
        child.values, child.node_names = self.values.new_child(), self.node_names
        return child

    def find(self, id: str) -> Value:
        if id not in self.values:
            raise Error(f"there is no tensor '{id}' in this graph or those around it")
        return self.values[id]

    def add_graph(self, graph: Graph, sources: Mapping[str, Source]) -> None:
        self.builder.set_graph_name(graph.name or "graph")
        for id, source in sources.items():
            self.add_source(id, source)
        for node in graph.nodes:
            self.add(node)

    def add_source(self, id: str, source: Source) -> None:
        dtype = None if source is None else source.dtype
        dtype = np.float32 if self._widens and dtype == np.float16 else dtype
        if isinstance(source, np.ndarray):
            self.values[id] = self.builder.constant(id, source.astype(dtype, copy=False))
        else:
            given = (
                replace(source, dtype=dtype) if isinstance(source, TensorType) and dtype else None
            )
            self.values[id] = self.builder.input(id, given)

    def add(self, node: Node) -> None:
        inputs = [self.find(id) if id else None for id in node.inputs]
        attributes = self._attributes(node)
        with self.builder.scope(_SCOPE):
            made = self._add_values(node, inputs, attributes)
            if self._widens:
                made = [self._widened(value) for value in made]
        for id, value in zip(node.outputs, made, strict=False):
            if id:
                self.values[id] = value.named(id)
        if node.name and made:
            self.node_names[made[0].name] = node.name

    def _widened(self, value: Value) -> Value:
        is_half = value.dtype == np.float16
        return self.builder.op("Cast", [value], to=np.float32) if is_half else value

    def _add_values(self, node: Node, inputs: Inputs, attributes: dict[str, Any]) -> list[Value]:
        if node.domain:
            return add_node(self.builder, node, inputs, attributes)
        try:
            return add_respelled(self.builder, node, inputs, attributes)
        except Error:
            with suppress(Error):  # the node as it was written gives the clearer message
                return add_widened(self.builder, node, inputs, attributes)
            raise

    def _attributes(self, node: Node) -> dict[str, Any]:
        schema = None if node.domain else schemas("", self.builder.opset()).get(node.op_type)
        given = {}
        for name, value in node.attributes.items():
            is_foreign = schema and name not in schema.attributes and not name.startswith("__")
            key = FOREIGN_ATTRIBUTE + name if is_foreign else name
            given[key] = self._body(node, value) if isinstance(value, Graph) else value
        return given

    def _add_counter(self, id: str, declared: TensorType | None) -> None:
        """ONNX counts a Loop's trips in INT64, where PopART lets the body ask for any integer."""
        if declared is None or declared.dtype == np.int64:
            self.add_source(id, declared)
            return
        with self.builder.scope(_SCOPE):
            counter = self.builder.input(f"{id}/wide", replace(declared, dtype=np.int64))
            self.values[id] = self.builder.op("Cast", [counter], to=declared.dtype)

    def _body(self, node: Node, graph: Graph) -> Builder:
        """PopART lists the outer tensors that a body reads as inputs, after those it is passed."""
        listed = [id for id in graph.inputs if id not in graph.initializers]
        passed = 0 if node.op_type == "If" else len(node.inputs)
        own = listed[:passed] + [id for id in listed[passed:] if id not in self.values]
        child = self.child()
        if node.op_type == "Loop" and own:
            counter = own.pop(0)
            child._add_counter(counter, graph.inputs[counter])
        child.add_graph(graph, {**{id: graph.inputs[id] for id in own}, **graph.initializers})
        for id in graph.outputs:
            child.builder.output(child.find(id))
        return child.builder
