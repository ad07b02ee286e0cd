"""PopART's Builder: tensors are ids, and are named as PopART names them."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from sard import Error, TensorType, Value, diagnose
from sard._core import located
from sard.popart._annotations import RECOMPUTE, Annotations, Ids, attribute_value, id_list
from sard.popart._enums import DataType, RecomputeType
from sard.popart._errors import ArgumentError, OpsetError, UnsupportedError
from sard.popart._external import FilePath, save_externally, write_whole
from sard.popart._file import inline_model, model_bytes, read_model
from sard.popart._graph import GRAPHCORE, Graph, Model, Node, own_copy
from sard.popart._graphcore import GraphcoreOperators
from sard.popart._info import TensorInfo, data_type, numpy_type
from sard.popart._operators import OnnxOperators
from sard.popart._replay import Replay
from sard.popart._schemas import ML
from sard.popart._settings import REPLICATION_FACTOR, InputSettings, VariableSettings

_VERSIONS = {"": range(6, 12), ML: range(1, 2), GRAPHCORE: range(1, 2)}
_graph_numbers = itertools.count()


def _check_version(domain: str, version: int) -> None:
    if version not in _VERSIONS.get(domain, [version]):
        known = ", ".join(map(str, _VERSIONS[domain]))
        raise OpsetError(f"PopART has no version {version} of {domain or 'ai.onnx'}, but {known}")


def _check_valid(model: Model) -> None:
    problems = [p.message for p in diagnose(inline_model(model)) if p.kind == "invalid"]
    if problems:
        raise Error(f"the model is not valid: {problems[0]}")


def _onnx_opset(version: int) -> property:
    return property(lambda builder: builder._onnx_operators("", version))


class Builder(Annotations):
    """Builds a new model, or on to one that is given as bytes or a path."""

    def __init__(
        self, modelProtoOrFilename: Any = None, opsets: Mapping[str, int] | None = None
    ) -> None:
        if modelProtoOrFilename is None:
            model = Model(Graph(f"BuilderGraph_{next(_graph_numbers)}"))
        else:
            model = read_model(modelProtoOrFilename)
            _check_version("", model.opset)
        self._adopt(model, model.graph, None)
        for name, version in (opsets or {}).items():
            domain = "" if name == "ai.onnx" else name
            self._check_opset(domain, version)
            if not domain:
                model.opsets[domain] = version
        self._replay()

    def _adopt(self, model: Model, graph: Graph, parent: "Builder | None") -> None:
        super().__init__()
        self._model, self._graph, self._parent = model, graph, parent
        self._children: list[Builder] = []
        self._scopes: list[str] = []
        self._ids = graph.ids()
        # Also those of the graphs inside this one.
        self._taken = self._ids.union(*(node.reads() + node.outputs for node in graph.all_nodes()))
        self._suffixes: dict[str, int] = {}
        self._replayed: Replay | None = None
        self._producers = {id: node for node in graph.nodes for id in node.outputs if id}

    def __getattr__(self, name: str) -> Any:
        raise UnsupportedError(f"Builder.{name}")

    def _lineage(self) -> list["Builder"]:
        """This builder, and then those around it."""
        lineage = [self]
        while (parent := lineage[-1]._parent) is not None:
            lineage.append(parent)
        return lineage

    def _replay(self) -> Replay:
        """The graph so far on a sard.Builder. It is kept up to date, or else made again."""
        if self._replayed is None and self._parent is None:
            self._replayed = Replay.of(self._model, self._model.outlines())
        elif self._replayed is None and self._parent is not None:
            replay = self._parent._replay().child()
            own = {id: given for id, given in self._graph.inputs.items() if id in self._ids}
            replay.add_graph(self._graph, {**own, **self._graph.initializers})
            self._replayed = replay
        assert self._replayed is not None
        return self._replayed

    def _changed(self) -> None:
        pending = [self._lineage()[-1]]
        for builder in pending:
            builder._replayed = None
            pending += builder._children

    # Opsets and nodes.

    def _check_opset(self, domain: str, version: int) -> None:
        _check_version(domain, version)
        if (chosen := self._model.opsets.get(domain, version)) != version:
            name = domain or "ai.onnx"
            raise OpsetError(f"the model has {name} at version {chosen} already, not {version}")

    def _choose_opset(self, domain: str, version: int) -> None:
        self._check_opset(domain, version)
        if domain not in self._model.opsets:
            self._model.opsets[domain] = version
            self._changed()

    def _onnx_operators(self, domain: str, version: int) -> OnnxOperators:
        self._check_opset(domain, version)
        return OnnxOperators(self, domain, version)

    def aiOnnxOpsetVersion(self, version: int) -> None:
        self._choose_opset("", version)

    @property
    def aiOnnx(self) -> OnnxOperators:
        return OnnxOperators(self, "", self._model.opset)

    aiOnnxOpset6, aiOnnxOpset7, aiOnnxOpset8 = _onnx_opset(6), _onnx_opset(7), _onnx_opset(8)
    aiOnnxOpset9, aiOnnxOpset10, aiOnnxOpset11 = _onnx_opset(9), _onnx_opset(10), _onnx_opset(11)

    @property
    def aiOnnxMl(self) -> OnnxOperators:
        return self._onnx_operators(ML, 1)

    @property
    def aiGraphcore(self) -> GraphcoreOperators:
        return GraphcoreOperators(self)

    aiOnnxMlOpset1, aiGraphcoreOpset1 = aiOnnxMl, aiGraphcore

    def _free_id(self, stem: str) -> str:
        base, around = self.getNameScope(stem), self._lineage()[1:]
        while True:
            suffix = self._suffixes.setdefault(base, 0)
            id = f"{base}/{suffix}" if suffix else base
            if id not in self._taken and not any(id in outer._ids for outer in around):
                return id
            self._suffixes[base] += 1

    def _register(self, id: str) -> str:
        self._ids.add(id)
        for builder in self._lineage():
            builder._taken.add(id)
        return id

    @located
    def _add_node(
        self,
        operator: tuple[str, str, int],
        inputs: Ids,
        outputs: int | Iterable[str],
        attributes: Mapping[str, Any],
        debug_name: str,
    ) -> list[str]:
        """`operator` is its domain, type and version. `outputs` is a count, or the ids."""
        domain, op_type, version = operator
        self._choose_opset(domain, version)
        if isinstance(outputs, Iterable):
            ids = id_list(outputs)
        else:
            ids = [self._free_id(f"{op_type}:{index}") for index in range(outputs)]
        given = {k: self._node_attribute(k, v) for k, v in attributes.items() if v is not None}
        given |= {name: value for name, value in self._ambient.items() if name not in given}
        name = self.getNameScope(debug_name or op_type) if debug_name or self._scopes else ""
        node = Node(op_type, domain, id_list(inputs), ids, given, name)
        self._replay().add(node)
        self._graph.nodes.append(node)
        self._producers.update({self._register(id): node for id in ids})
        return list(ids)

    def _node_attribute(self, name: str, value: Any) -> Any:
        if isinstance(value, Builder):
            return value._graph.copy()
        is_list = isinstance(value, np.ndarray) and name != "value" and value.ndim <= 1
        return attribute_value(value.tolist() if is_list else value)

    def customOp(  # noqa: PLR0913, PLR0917
        self,
        opName: str,
        opVersion: int,
        domain: str,
        inputs: Ids,
        attributes: Mapping[str, Any],
        numOutputs: int | Iterable[str] = 1,
        name: str = "",
    ) -> list[str]:
        domain = "" if domain == "ai.onnx" else domain
        version = self._model.opsets.get(domain, opVersion) if domain else self._model.opset
        return self._add_node((domain, opName, version), inputs, numOutputs, attributes, name)

    def reshape_const(
        self,
        aiOnnx: OnnxOperators,
        args: Ids,
        shape: Iterable[int],
        debugContext: str = "",
        *,
        debugPrefix: str = "",
    ) -> str:
        name = debugContext or debugPrefix
        sizes = np.array(list(shape), np.int64)
        target = aiOnnx.constant(sizes, debugContext=f"{name}_const")
        return str(aiOnnx.reshape([id_list(args)[0], target], name))

    def checkpointOutput(self, nodeOutputNames: Ids) -> list[str]:
        kept = [self.aiOnnx.identity([id]) for id in id_list(nodeOutputNames)]
        for id in kept:
            self._node(id).attributes[RECOMPUTE] = int(RecomputeType.Checkpoint)
            self.excludePatterns(id, ["PreUniRepl", "PostNRepl"])
        return kept

    # Inputs and outputs.

    def _add_input(
        self, stem: str, source: TensorType | np.ndarray[Any, Any] | None, settings: Any
    ) -> str:
        id, replay = self._free_id(stem), self._replay()
        if settings is not None and self._parent is None:
            self._model.metadata.update(settings._metadata(id))
        if isinstance(source, np.ndarray):
            replay.add_source(id, source if self._parent else self._model.outline(id, source))
            self._graph.initializers[id], self._graph.inputs[id] = source, None
        else:
            replay.add_source(id, source)
            self._graph.inputs[id] = source
        return self._register(id)

    def addInputTensor(self, *arguments: Any, **keywords: Any) -> str:
        """(tensorInfo) or (dataType, shape), then any InputSettings, then any debug name."""
        names = ("tensorInfo", "dataType", "shape", "settings", "debugContext", "debugPrefix")
        given = [*arguments, *(keywords.pop(name) for name in names if name in keywords)]
        if given[1:] and not isinstance(given[0], TensorInfo):
            given[:2] = [TensorInfo(*given[:2])]
        info, *rest = given or [None]
        settings = rest.pop(0) if rest and isinstance(rest[0], InputSettings) else InputSettings()
        if keywords or not isinstance(info, TensorInfo) or rest[1:]:
            raise ArgumentError(
                "addInputTensor takes a TensorInfo, or a type and a shape, and a name"
            )
        shape = [size if size >= 0 else None for size in info.shape()]
        source = TensorType(numpy_type(info.dataType()), shape)
        return self._add_input("".join(rest) or "input", source, settings)

    def addUntypedInputTensor(self, debugContext: str = "", *, debugPrefix: str = "") -> str:
        if self._parent is None:
            raise Error("only a subgraph can have an input without a type")
        return self._add_input(debugContext or debugPrefix or "input", None, None)

    def addInputTensorFromParentGraph(self, tensorId: str) -> None:
        if not any(tensorId in outer._ids for outer in self._lineage()[1:]):
            raise Error(f"no graph around this one has a tensor '{tensorId}'")
        self._graph.inputs[tensorId] = None

    def addInitializedInputTensor(
        self,
        initVal: Any,
        variableSettings: VariableSettings | str | None = None,
        debugContext: str = "",
        *,
        debugPrefix: str = "",
    ) -> str:
        given = variableSettings
        name, settings = (given, None) if isinstance(given, str) else (debugContext, given)
        data, name = own_copy(initVal), name or debugPrefix or "init_input"
        if data.dtype.kind not in "biu" and data.dtype not in (np.float32, np.float16):
            raise Error(f"the initializer '{name}' is {data.dtype}, which PopART does not take")
        return self._add_input(name, data, settings or VariableSettings())

    def addOutputTensor(self, outputName: str) -> None:
        self._graph.outputs += id_list([outputName])

    def embedReplicationFactor(self, replicationFactor: int) -> None:
        self._model.metadata[REPLICATION_FACTOR] = str(replicationFactor)
        self._changed()

    # Names and subgraphs.

    def pushNameScope(self, name: str) -> None:
        self._scopes.append(name)

    def popNameScope(self) -> None:
        if not self._scopes:
            raise Error("there is no name scope to pop")
        self._scopes.pop()

    @contextmanager
    def nameScope(self, name: str) -> Iterator[None]:
        self.pushNameScope(name)
        try:
            yield
        finally:
            self.popNameScope()

    def getNameScope(self, name: str = "") -> str:
        return "/".join([*self._scopes, name])

    def setGraphName(self, name: str) -> None:
        self._graph.name = name or f"_{next(_graph_numbers)}"

    def createSubgraphBuilder(self) -> "Builder":
        child = Builder()
        child.setParent(self)
        return child

    def setParent(self, parent: "Builder") -> None:
        if self._parent is not None or self._taken or self in parent._lineage():
            raise Error("only a new builder can be given a parent")
        self._adopt(parent._model, self._graph, parent)
        parent._children.append(self)

    def getParent(self) -> "Builder | None":
        return self._parent

    def hasParent(self) -> bool:
        return self._parent is not None

    # Looking at the graph.

    def getInputTensorIds(self) -> list[str]:
        return list(self._graph.inputs)

    def getOutputTensorIds(self) -> list[str]:
        return list(self._graph.outputs)

    def getValueTensorIds(self) -> list[str]:
        return [id for id in self._producers if self.hasValueInfo(id)]

    def getTrainableTensorIds(self) -> list[str]:
        return list(self._graph.initializers)

    def isInitializer(self, id: str) -> bool:
        return id in self._graph.initializers

    def hasValueInfo(self, id: str) -> bool:
        return id in self._replay().values and self._value(id).dtype is not None

    def _value(self, id: str) -> Value:
        return self._replay().find(id)

    def getTensorShape(self, id: str) -> list[int]:
        shape = self._value(id).shape
        if shape is None and self.isInitializer(id):  # its groups are not known yet
            shape = self._graph.initializers[id].shape
        return [size if isinstance(size, int) else 0 for size in shape or ()]

    def getTensorDataType(self, id: str) -> DataType:
        return data_type(self._value(id).dtype)

    def getTensorDtypeString(self, id: str) -> str:
        if (dtype := self._value(id).dtype) is None:
            raise Error(f"the type of '{id}' is not known")
        return dtype.name

    # Saving.

    def _whole_model(self) -> Model:
        if self._parent is not None:
            raise Error(
                "a subgraph is no model: pass its builder to call, logical_if, loop or scan"
            )
        return self._model

    def getModelProto(self, humanReadable: bool = False) -> bytes:
        model = self._whole_model()
        return inline_model(model).to_text().encode() if humanReadable else model_bytes(model)

    def saveModelProto(self, filename: FilePath) -> None:
        _check_valid(self._whole_model())
        write_whole(filename, self.getModelProto())

    def saveInitializersExternally(self, ids: Ids, filename: FilePath) -> None:
        save_externally(self._whole_model(), id_list(ids), filename)
