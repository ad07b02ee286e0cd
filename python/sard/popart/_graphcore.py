"""The methods of `builder.aiGraphcore`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from sard import Error
from sard._arrays import dtype_code
from sard.popart._enums import ReductionType, ScatterReduction
from sard.popart._errors import UnsupportedError
from sard.popart._graph import GRAPHCORE
from sard.popart._info import numpy_type
from sard.popart._operators import DEBUG, REQUIRED, bind
from sard.popart._settings import CommGroup

if TYPE_CHECKING:
    from sard.popart._builder import Builder


@dataclass(frozen=True)
class _Method:
    op_type: str
    parameters: dict[str, Any] = field(default_factory=dict)  # in order, with their defaults
    outputs: int = 1


def _required(names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), REQUIRED)


_LOSS = {"reduction": ReductionType.Mean}
_CTC = {**_LOSS, "blank": 0, "outDataType": "UNDEFINED", "zeroInfinity": 0}
_COLLECTIVE = {"collectiveOperator": None, "commGroup": None}
_WINDOW = _required("axes sizes")
_SCATTER = {"axis_size": REQUIRED, "axis": -1, "reduction": ScatterReduction.Sum}
_PRINT = {
    "print_gradient": 1,
    DEBUG: "",
    "title": "",
    "summariseThreshold": 1000,
    "edgeItems": 3,
    "maxLineWidth": 75,
    "digits": 8,
    "floatFormat": 0,
    "separator": " ",
    "openBracket": "[",
    "closeBracket": "]",
}
_PER_CONV = ["dilations", "inDilations", "pads", "outPads", "strides"]
_CONV_HINTS = """availableMemoryProportions partialsTypes planType perConvReservedTiles
    cycleBackOff enableConvDithering"""
_WITHOUT_ATTRIBUTES = """Atan2 BitwiseAnd BitwiseNot BitwiseOr BitwiseXnor BitwiseXor CopyVarUpdate
    Detach Expm1 Fmod Gelu GeluErf Log1p NearbyInt Nop Remainder Round SplineWeighting Swish"""

_NAMED_AS_OPERATOR = [
    *map(_Method, _WITHOUT_ATTRIBUTES.split()),
    _Method("Abort", {"args": ()}, outputs=0),
    _Method("BatchNormalization", {"num_outputs": REQUIRED, "epsilon": 1e-5, "momentum": 0.9}),
    _Method("Bucketize", {"right": 0}),
    _Method("Call", _required("num_outputs callee")),
    _Method("CtcBeamSearchDecoder", {"blank": 0, "beam_width": 100, "top_paths": 1}, outputs=3),
    _Method("DepthToSpace", {"blocksize": REQUIRED, "mode": "DCR"}),
    _Method("DynamicAdd", _WINDOW),
    _Method("DynamicSlice", {**_WINDOW, "noOverlap": 0}),
    _Method("DynamicUpdate", {**_WINDOW, "noOverlap": 0}),
    _Method("DynamicZero", _WINDOW),
    _Method("GroupedGather", {"axis": 0, "group_size": 1}),
    _Method("GroupNormalization", {"num_groups": REQUIRED, "epsilon": 1e-5}, outputs=3),
    _Method("IdentityLoss", _LOSS),
    _Method("IncrementMod", _required("increment modulus")),
    _Method("Init", {**_required("shape data_type init_type"), "batch_axis": -1}),
    _Method("LSTM", {"outputFullSequence": 1}, outputs=2),
    _Method("MultiConv", dict.fromkeys(_PER_CONV + _CONV_HINTS.split())),
    _Method("PrintTensor", _PRINT),
    _Method("ReduceMedian", {"axes": None, "keepdims": 1}, outputs=2),
    _Method("ReplicatedAllReduce", _COLLECTIVE),
    _Method("ReplicatedReduceScatter", _COLLECTIVE),
    _Method("Reshape", _required("shape")),
    _Method("Reverse", _required("dimensions")),
    _Method("Scale", _required("scale")),
    _Method("ScaledAdd", {"scale0": 1.0, "scale1": 1.0}),
    _Method("ScatterReduce", {**_SCATTER, "enable_index_broadcast": 1}),
    _Method("SequenceSlice", {"zeroUnused": 0}),
    _Method("ShapedDropout", {"shape": REQUIRED, "ratio": 0.5}),
    _Method("Slice", {**_required("ends starts"), "axes": None}),
    _Method("Sort", {"axis": -1, "descending": 0, "stable": 0}, outputs=2),
    _Method("SplineBasis", {"degree": 1}, outputs=2),
    _Method("Subsample", _required("strides")),
    _Method("TensorRemap", {"remap_type": 0}),
]
_METHODS = {method.op_type.lower(): method for method in _NAMED_AS_OPERATOR} | {
    "_ctcloss": _Method("Ctc", _CTC, outputs=2),
    "ctcloss": _Method("Ctc", _CTC, outputs=2),
    "groupedscatterreduce": _Method(
        "ScatterReduce", {**_SCATTER, "group_size": 1, "enable_index_broadcast": 1}
    ),
    "l1loss": _Method("L1", {"lambda": REQUIRED, **_LOSS}),
    "nllloss": _Method("Nll", {**_LOSS, "ignoreIndex": None, "inputIsLogProbability": 0}),
    "normalize_image": _Method("NormalizeImage", {"scale": 1.0}),
    "packedDataBlock": _Method(
        "PackedDataBlock", _required("maxSequenceLengths resultSize callbackBatchSize callback")
    ),
}


def _reduction(value: ReductionType | ScatterReduction) -> str:
    if not isinstance(value, ReductionType | ScatterReduction):
        raise Error(f"the reduction must be a ReductionType or a ScatterReduction, not {value!r}")
    name = "None" if value.name == "NoReduction" else value.name
    return name.lower() if isinstance(value, ScatterReduction) else name


def _character(value: str | int) -> int:
    return ord(value) if isinstance(value, str) else value


_FLOATS = "cycleBackOff epsilon increment lambda modulus momentum ratio scale scale0 scale1"
_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(_FLOATS.split(), float),
    **dict.fromkeys(["separator", "openBracket", "closeBracket"], _character),
    "availableMemoryProportions": lambda values: [float(value) for value in values],
    "commGroup": lambda group: (
        [group.type, group.replicaGroupSize] if isinstance(group, CommGroup) else list(group)
    ),
    "outDataType": lambda name: 0 if name == "UNDEFINED" else dtype_code(numpy_type(name)),
    "reduction": _reduction,
}
_ATTRIBUTE_NAMES = {
    "availableMemoryProportions": "__available_memory",
    "collectiveOperator": "__collectiveOperator",
    "commGroup": "__collectiveCommGroup",
    "enableConvDithering": "__enable_conv_dithering",
    "outputFullSequence": "output_full_sequence",
    "partialsTypes": "__partials_type",
}


def _join_convolutions(convolutions: list[list[str]], given: dict[str, Any]) -> list[str]:
    """MultiConv's inputs. Its lists in `given`, which have an entry for each, are joined too."""
    if not convolutions or any(len(inputs) not in {2, 3} for inputs in convolutions):
        raise Error("multiconv takes a list for each convolution: its data, weights and any bias")
    for name, entries in given.items():
        if isinstance(entries, list | tuple):
            if len(entries) not in {0, len(convolutions)}:
                raise Error(f"multiconv has {len(convolutions)} convolutions, but '{name}' has not")
            joined = [x for entry in entries for x in entry] if name in _PER_CONV else entries
            given[name] = joined or None
    given["numConvs"] = len(convolutions)
    return [id for inputs in convolutions for id in [*inputs, ""][:3]]


class GraphcoreOperators:
    """The operators of ai.graphcore, version 1."""

    version = 1

    def __init__(self, builder: "Builder") -> None:
        self._builder = builder

    def __dir__(self) -> list[str]:
        return list(_METHODS)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in _METHODS:
            raise UnsupportedError(f"an operator '{name}' in {GRAPHCORE}")
        return partial(self._add, name)

    def _add(self, name: str, /, *arguments: Any, **keywords: Any) -> str | list[str] | None:
        method = _METHODS[name]
        first = {} if name == "init" else {"args": REQUIRED}
        given = bind(name, {**first, **method.parameters}, arguments, keywords)
        inputs, debug_name = given.pop("args", []), given.pop(DEBUG)
        count = given.get("num_outputs", method.outputs)
        if name == "multiconv":
            inputs, count = _join_convolutions(inputs, given), len(inputs)
        elif name == "batchnormalization":
            del given["num_outputs"]
        elif isinstance(given.get("collectiveOperator"), list | tuple):  # the older overload
            debug_name = given["commGroup"] or debug_name
            given = {"commGroup": given["collectiveOperator"]}
        elif name == "init":
            given["tensor_type"] = 0
            if isinstance(given["batch_axis"], str):  # the overload without a batch axis
                debug_name, given["batch_axis"] = given["batch_axis"], -1
        attributes = {
            _ATTRIBUTE_NAMES.get(key, key): _CONVERSIONS[key](x) if key in _CONVERSIONS else x
            for key, x in given.items()
            if x is not None
        }
        operator = (GRAPHCORE, method.op_type, self.version)
        ids = self._builder._add_node(operator, inputs, count, attributes, debug_name)
        if name in {"batchnormalization", "call", "multiconv"} or (count > 1 and name != "ctcloss"):
            return ids
        return ids[0] if ids else None
