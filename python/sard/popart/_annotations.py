"""The builder's calls that set and read the attributes of nodes."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from numbers import Integral
from typing import Any

import numpy as np

from sard import Error
from sard.popart._enums import RecomputeType
from sard.popart._errors import ArgumentError
from sard.popart._graph import Node, own_copy
from sard.popart._settings import TensorLocation

Ids = str | Iterable[str]
Block = AbstractContextManager[None]

RECOMPUTE = "__recompute_output_in_backward_pass"
PIPELINE_STAGE, VIRTUAL_GRAPH, PHASE = "__pipeline_stage", "__ipu_number", "__execution_phase"
EXCLUDED_PATTERNS = "__exclude_patterns"
_PARTIALS, _MEMORY, _OUTLINE = "__partials_type", "__available_memory", "__outline"
_SERIALIZE_MODES = ("input_channels", "reducing_dim", "output_channels")


def id_list(ids: Ids) -> list[str]:
    listed = [ids] if isinstance(ids, str) or not isinstance(ids, Iterable) else list(ids)
    if not all(isinstance(id, str) for id in listed):
        raise ArgumentError(f"tensors are given by their ids, which are strings, not as {ids!r}")
    return listed


def attribute_value(value: Any) -> Any:
    """As a file would give it back: int, float, str, a list of those, or an array."""
    if isinstance(value, Integral | np.bool_):
        return int(value)
    if isinstance(value, float | np.floating):
        return float(np.float32(value))
    if isinstance(value, list | tuple | range):
        items = [attribute_value(item) for item in value]
        has_floats = any(isinstance(item, float) for item in items)
        return [float(item) for item in items] if has_floats else items
    return own_copy(value) if isinstance(value, np.ndarray) else value


class Annotations:
    """The base of Builder. A node is addressed by the ids of all its outputs."""

    def __init__(self) -> None:
        self._producers: dict[str, Node] = {}
        self._ambient: dict[str, Any] = {}

    def _changed(self) -> None:
        """An attribute that may bear on shapes has been set or removed."""
        raise NotImplementedError

    def _node(self, outputs: Ids, *op_types: str) -> Node:
        ids = set(id_list(outputs))
        node = self._producers.get(min(ids, default=""))
        if node is None or set(node.outputs) - {""} != ids:
            raise Error(f"there is no node whose outputs are exactly {sorted(ids)}")
        if op_types and node.op_type not in op_types:
            raise Error(f"{sorted(ids)} come from a {node.op_type}, not a {' or '.join(op_types)}")
        return node

    def addNodeAttribute(
        self, attributeName: str, attributeValue: Any, nodeOutputNames: Ids
    ) -> None:
        attributes = self._node(nodeOutputNames).attributes
        if attributeName in attributes:
            raise Error(f"the node has the attribute '{attributeName}' already")
        attributes[attributeName] = attribute_value(attributeValue)
        if not attributeName.startswith("__"):
            self._changed()

    def removeNodeAttribute(self, attributeName: str, nodeOutputNames: Ids) -> None:
        self._attribute(attributeName, nodeOutputNames)
        del self._node(nodeOutputNames).attributes[attributeName]
        if not attributeName.startswith("__"):
            self._changed()

    def nodeHasAttribute(self, attributeName: str, nodeOutputNames: Ids) -> bool:
        return attributeName in self._node(nodeOutputNames).attributes

    def getAllNodeAttributeNames(self, nodeOutputNames: Ids) -> list[str]:
        return list(self._node(nodeOutputNames).attributes)

    def _attribute(self, name: str, outputs: Ids) -> Any:
        if not self.nodeHasAttribute(name, outputs):
            raise Error(f"the node has no attribute '{name}'")
        return self._node(outputs).attributes[name]

    def _scalar(self, kind: type, name: str, outputs: Ids) -> Any:
        value = self._attribute(name, outputs)
        if not isinstance(value, kind):
            raise Error(f"the attribute '{name}' is not of the type {kind.__name__}")
        return value

    def _vector(self, kind: type, name: str, outputs: Ids) -> list[Any]:
        items = self._attribute(name, outputs)
        if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
            raise Error(f"the attribute '{name}' is not a list of {kind.__name__}")
        return list(items)

    def getInt64NodeAttribute(self, attributeName: str, nodeOutputNames: Ids) -> int:
        return int(self._scalar(int, attributeName, nodeOutputNames))

    def getInt64VectorNodeAttribute(self, attributeName: str, nodeOutputNames: Ids) -> list[int]:
        return self._vector(int, attributeName, nodeOutputNames)

    def getFloatNodeAttribute(self, attributeName: str, nodeOutputNames: Ids) -> float:
        return float(self._scalar(float, attributeName, nodeOutputNames))

    def getFloatVectorNodeAttribute(self, attributeName: str, nodeOutputNames: Ids) -> list[float]:
        return self._vector(float, attributeName, nodeOutputNames)

    def getStringNodeAttribute(self, attributeName: str, nodeOutputNames: Ids) -> str:
        return str(self._scalar(str, attributeName, nodeOutputNames))

    def getStringVectorNodeAttribute(self, attributeName: str, nodeOutputNames: Ids) -> list[str]:
        return self._vector(str, attributeName, nodeOutputNames)

    def getBoolNodeAttribute(self, attributeName: str, nodeOutputNames: Ids) -> bool:
        value = self.getInt64NodeAttribute(attributeName, nodeOutputNames)
        if value not in {0, 1}:
            raise Error(f"the attribute '{attributeName}' is {value}, and so not a bool")
        return bool(value)

    # Ambient attributes, which every new node gets.

    def setAttribute(self, attribute: str, value: Any) -> None:
        self._ambient.setdefault(attribute, attribute_value(value))

    def hasAttribute(self, attribute: str) -> bool:
        return attribute in self._ambient

    def getAttribute(self, attribute: str) -> Any:
        if attribute not in self._ambient:
            raise Error(f"the builder has no attribute '{attribute}' set")
        return self._ambient[attribute]

    def clearAttribute(self, attribute: str) -> None:
        self._ambient.pop(attribute, None)

    @contextmanager
    def _block(self, name: str, value: Any) -> Iterator[None]:
        before = self._ambient.get(name)
        self._ambient[name] = attribute_value(value)
        try:
            yield
        finally:
            self.clearAttribute(name)
            if before is not None:
                self._ambient[name] = before

    def _annotate(self, name: str, outputs: Any, value: Any) -> Any:
        """Annotate a node; or, given just a value, give a `with` block that annotates new ones."""
        is_block = not isinstance(outputs, Iterable)
        value = outputs if is_block and outputs is not None else value
        value = value.serialize() if isinstance(value, TensorLocation) else value
        if is_block:
            return self._block(name, value)
        self.addNodeAttribute(name, value, outputs)
        return None

    def virtualGraph(self, nodeOutputNames: Ids | int | None = None, value: int = 0) -> Any:
        return self._annotate(VIRTUAL_GRAPH, nodeOutputNames, value)

    def pipelineStage(self, nodeOutputNames: Ids | int | None = None, value: int = 0) -> Any:
        return self._annotate(PIPELINE_STAGE, nodeOutputNames, value)

    def executionPhase(self, nodeOutputNames: Ids | int | None = None, value: int = 0) -> Any:
        return self._annotate(PHASE, nodeOutputNames, value)

    def recomputeOutput(
        self, nodeOutputNames: Ids | int | None = None, value: int = RecomputeType.Undefined
    ) -> Any:
        return self._annotate(RECOMPUTE, nodeOutputNames, value)

    def outputTensorLocation(
        self,
        nodeOutputNames: Ids | TensorLocation | None = None,
        value: TensorLocation | None = None,
    ) -> Any:
        return self._annotate(
            "__output_tensor_location", nodeOutputNames, value or TensorLocation()
        )

    def schedulePriority(self, value: float) -> Block:
        return self._block("__schedule_priority", float(value))

    def commGroup(self, type: int = 0, groupSize: int = 0) -> Block:
        return self._block("__collectiveCommGroup", [type, groupSize])

    def outlineAttributes(self, attributes: Mapping[str, object]) -> Block:
        outer = self._ambient.get(_OUTLINE, [])
        merged = dict(zip(outer[::2], outer[1::2], strict=True)) | dict(attributes)
        return self._block(_OUTLINE, [str(item) for pair in merged.items() for item in pair])

    def _placement(self, name: str, outputs: Ids | None) -> int:
        if outputs is None:
            return int(self.getAttribute(name))
        return self.getInt64NodeAttribute(name, outputs)

    def getVirtualGraph(self, nodeOutputNames: Ids | None = None) -> int:
        return self._placement(VIRTUAL_GRAPH, nodeOutputNames)

    def getPipelineStage(self, nodeOutputNames: Ids | None = None) -> int:
        return self._placement(PIPELINE_STAGE, nodeOutputNames)

    def getExecutionPhase(self, nodeOutputNames: Ids | None = None) -> int:
        return self._placement(PHASE, nodeOutputNames)

    def hasVirtualGraph(self) -> bool:
        return self.hasAttribute(VIRTUAL_GRAPH)

    def hasPipelineStage(self) -> bool:
        return self.hasAttribute(PIPELINE_STAGE)

    def hasExecutionPhase(self) -> bool:
        return self.hasAttribute(PHASE)

    # Annotations of one node. PopART names the first parameter in the singular or the plural.

    def recomputeOutputInBackwardPass(
        self,
        nodeOutputName: Ids = (),
        value: int = RecomputeType.Recompute,
        *,
        nodeOutputNames: Ids = (),
    ) -> None:
        self.addNodeAttribute(RECOMPUTE, value, nodeOutputName or nodeOutputNames)

    def getRecomputeOutputInBackwardPass(
        self, nodeOutputName: Ids = (), *, nodeOutputNames: Ids = ()
    ) -> bool:
        value = self.getInt64NodeAttribute(RECOMPUTE, nodeOutputName or nodeOutputNames)
        return value >= RecomputeType.Recompute

    def setAvailableMemoryProportion(
        self,
        nodeOutputName: Ids = (),
        availableMemoryProportion: float = 0,
        *,
        nodeOutputNames: Ids = (),
    ) -> None:
        if not 0 < availableMemoryProportion <= 1:
            raise Error(f"a proportion of memory is in (0, 1], unlike {availableMemoryProportion}")
        node = self._node(nodeOutputName or nodeOutputNames)
        node.attributes[_MEMORY] = attribute_value(float(availableMemoryProportion))

    def setPartialsType(self, nodeOutputName: Ids, partialsType: str) -> None:
        self._node(nodeOutputName, "Conv", "MatMul")
        if partialsType.upper() not in {"FLOAT", "HALF"}:
            raise Error(f"the partials type is FLOAT or HALF, not {partialsType!r}")
        self.addNodeAttribute(_PARTIALS, partialsType, nodeOutputName)

    def getPartialsType(self, nodeOutputName: Ids) -> str:
        return str(self._node(nodeOutputName).attributes.get(_PARTIALS, "FLOAT"))

    def setEnableConvDithering(self, nodeOutputName: Ids, enableConvDithering: int) -> None:
        self._node(nodeOutputName, "Conv")
        if enableConvDithering not in {0, 1}:
            raise Error(f"enableConvDithering is 0 or 1, not {enableConvDithering!r}")
        self.addNodeAttribute("__enable_conv_dithering", enableConvDithering, nodeOutputName)

    def setInplacePreferences(self, nodeOutputName: Ids, prefs: Mapping[str, float]) -> None:
        names = sorted(prefs)
        self.addNodeAttribute("__inplace_op_names", names, nodeOutputName)
        priorities = [float(prefs[name]) for name in names]
        self.addNodeAttribute("__inplace_op_priorities", priorities, nodeOutputName)

    def excludePatterns(self, nodeOutputName: Ids, patternNames: Iterable[str]) -> None:
        self.addNodeAttribute(EXCLUDED_PATTERNS, list(patternNames), nodeOutputName)

    def setSerializeMatMul(
        self, nodeOutputName: Ids, mode: str, factor: int = 0, keep_precision: bool = False
    ) -> None:
        if mode == "none":
            return
        if mode not in _SERIALIZE_MODES:
            raise Error(f"a MatMul is serialised by {', '.join(_SERIALIZE_MODES)}, not '{mode}'")
        for name, value in ("mode", mode), ("factor", factor), ("precision", keep_precision):
            self.addNodeAttribute(f"__serialize_matmul_{name}", value, nodeOutputName)
