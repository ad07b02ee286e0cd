"""GraphTransformer and NumericsReport."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partialmethod
from typing import Any

import numpy as np

from sard import Builder, Error, Value
from sard._arrays import Array, dtype_code
from sard.popart._annotations import Ids, id_list
from sard.popart._arithmetic import evaluate
from sard.popart._external import FilePath, save_externally
from sard.popart._file import model_bytes, read_model
from sard.popart._formulas import norm
from sard.popart._graph import Node
from sard.popart._info import DType, is_float, numpy_type

_BATCH_NORM_OUTPUTS = 5
_TYPE_ATTRIBUTES = ("dtype", "to")


def _converted(id: str, data: Array, dtype: DType, *, clip: bool) -> Array:
    if not is_float(dtype):
        limits = np.iinfo(dtype)
        wide = data.astype(np.int64)
        data = np.asarray(wide.clip(limits.min, limits.max))
        if not clip and not np.array_equal(data, wide):
            raise Error(f"'{id}' has numbers that {dtype} cannot hold; clip=True would clip them")
    with np.errstate(over="ignore"):
        return data.astype(dtype)


class GraphTransformer:
    """Edits a model that is given as bytes or a path."""

    def __init__(self, modelProtoOrFilename: Any) -> None:
        self._model = read_model(modelProtoOrFilename)

    def getModelProto(self) -> bytes:
        return model_bytes(self._model)

    def _convert(self, source: str, target: str, clip: bool = False) -> None:
        graph, old, new = self._model.graph.copy(), numpy_type(source), numpy_type(target)
        if any(node.subgraphs() for node in graph.nodes):
            raise Error("the types of a model with subgraphs cannot be converted")
        for id, given in graph.inputs.items():
            if given and given.dtype == old:
                graph.inputs[id] = replace(given, dtype=new)
        changed = [id for id, data in graph.initializers.items() if data.dtype == old]
        for id in changed:
            graph.initializers[id] = _converted(id, graph.initializers[id], new, clip=clip)
        for node in graph.nodes:
            for name, value in node.attributes.items():
                if isinstance(value, np.ndarray) and value.dtype == old:
                    node.attributes[name] = _converted(node.outputs[0], value, new, clip=clip)
                elif name in _TYPE_ATTRIBUTES and value == dtype_code(old):
                    node.attributes[name] = dtype_code(new)
        self._model.graph = graph
        self._forget_locations(changed)

    def _forget_locations(self, ids: Iterable[str]) -> None:
        for id in ids:
            self._model.external.pop(id, None)

    convertFloatsToHalfs = partialmethod(_convert, "FLOAT", "FLOAT16")
    convertDoublesToFloats = partialmethod(_convert, "DOUBLE", "FLOAT")
    convertDoublesToHalfs = partialmethod(_convert, "DOUBLE", "FLOAT16")
    convertBFloats16ToFloat32 = partialmethod(_convert, "BFLOAT16", "FLOAT")
    convertUINT8ToINT32 = partialmethod(_convert, "UINT8", "INT32")
    convertINT8ToINT32 = partialmethod(_convert, "INT8", "INT32")
    convertUINT16ToINT32 = partialmethod(_convert, "UINT16", "INT32")
    convertINT16ToINT32 = partialmethod(_convert, "INT16", "INT32")
    convertINT64ToINT32 = partialmethod(_convert, "INT64", "INT32")

    def _remove(self, ids: list[str]) -> None:
        for id in ids:
            self._model.graph.inputs.pop(id, None)
            self._model.graph.initializers.pop(id, None)
        self._forget_locations(ids)

    def convertInitializersToConstants(self, ids: Ids) -> None:
        graph, chosen = self._model.graph, list(dict.fromkeys(id_list(ids)))
        if unknown := [id for id in chosen if id not in graph.initializers]:
            raise Error(f"{unknown} are not initializers")
        graph.nodes[:0] = [
            Node("Constant", "", [], [id], {"value": graph.initializers[id]}) for id in chosen
        ]
        self._remove(chosen)

    def convertAllFixedPointInitializersToConstants(self) -> None:
        stored = self._model.graph.initializers
        self.convertInitializersToConstants([id for id in stored if not is_float(stored[id].dtype)])

    def removeUnusedInputs(self) -> None:
        graph = self._model.graph
        used = {id for node in graph.nodes for id in node.reads()}.union(graph.outputs)
        self._remove([id for id in graph.inputs if id not in used])

    def prepareNodesForTraining(self) -> None:
        for node in self._model.graph.nodes:
            if node.op_type == "BatchNormalization":
                added = range(len(node.outputs), _BATCH_NORM_OUTPUTS)
                node.outputs += [f"{node.outputs[0]}/training:{index}" for index in added]

    def saveInitializersExternally(self, ids: Ids, filename: FilePath) -> None:
        save_externally(self._model, id_list(ids), filename)


def _norms_of_changes(b: Builder, a0: Value, a1: Value, b0: Value, b1: Value) -> Value:
    changes = a1 - a0, b1 - b0, (a1 - a0) - (b1 - b0)
    return b.onnx.Concat(*(norm(b, change)[None] for change in changes), axis=0)


class NumericsReport:
    """Compares how two runs, A and B, changed the weights, from the models before and after."""

    def __init__(self, A0: Any, A1: Any, B0: Any, B1: Any) -> None:
        models = [read_model(source).graph.initializers for source in (A0, A1, B0, B1)]
        layouts = [[(id, x.dtype, x.shape) for id, x in model.items()] for model in models]
        if any(layout != layouts[0] for layout in layouts):
            raise Error("the four models' initializers differ in count, order, name, type or shape")
        self._norms: dict[str, list[float]] = {}
        for id, dtype, _ in layouts[0]:
            if dtype == np.float32:
                tensors = [model[id].astype(np.float64) for model in models]
                self._norms[id] = evaluate(_norms_of_changes, *tensors).tolist()
            elif is_float(dtype):
                raise Error(f"'{id}' is {dtype}, and only float32 can be compared")

    def getRelativeErrors(self) -> dict[str, float]:
        return {id: apart**2 / (a * b + 1e-8) for id, (a, b, apart) in self._norms.items()}

    def report(self, id: str) -> str:
        if id not in self._norms:
            raise Error(f"there is no report on '{id}'")
        a, b, _ = self._norms[id]
        error = self.getRelativeErrors()[id]
        return f"|dA - dB|^2 / (|dA||dB| + 1e-8) = {error:g}, where |dA| = {a:g} and |dB| = {b:g}"

    def fullReport(self) -> str:
        return "".join(f"{id}: {self.report(id)}\n" for id in self._norms)
