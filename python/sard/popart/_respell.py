"""Nodes that PopART accepts and ONNX does not, spelled as valid ONNX."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from sard import Builder, Value
from sard._arrays import dtype_code
from sard._core import encode, ffi, lib
from sard.popart._graph import Node
from sard.popart._info import DType, is_float

Inputs = Sequence[Value | None]
Attributes = dict[str, Any]

_INT64, _FLOAT32, _FLOAT64 = np.dtype(np.int64), np.dtype(np.float32), np.dtype(np.float64)
# The type of their result is not that of their first input, even where the two are equal.
_OWN_RESULT_TYPE = {"ConstantOfShape", "Loop", "NonZero", "OneHot", "Shape", "Size"}
_LOGICAL = {"And", "Not", "Or", "Xor"}


def add_node(b: Builder, node: Node, inputs: Inputs, attributes: Attributes) -> list[Value]:
    made = b.op(
        node.op_type, inputs, domain=node.domain, outputs=len(node.outputs) or 1, **attributes
    )
    return [made] if isinstance(made, Value) else list(made)


def _resize(b: Builder, inputs: Inputs, attributes: Attributes) -> Value | None:
    """Opset 11 wants an empty tensor for a roi or scales that are not used."""
    if b.opset() != 11 or all(x is not None for x in inputs[:3]):
        return None
    empty = b.op("Constant", value=np.zeros(0, np.float32))
    return b.op("Resize", [empty if x is None else x for x in inputs], **attributes)


def _upsample(b: Builder, inputs: Inputs, attributes: Attributes) -> Value | None:
    if b.opset() < 11:
        return b.op("Resize", inputs, **attributes) if b.opset() == 10 else None
    as_upsample = {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
    return _resize(b, [*inputs[:1], None, *inputs[1:]], {**attributes, **as_upsample})


def _scatter(b: Builder, inputs: Inputs, attributes: Attributes) -> Value | None:
    return b.op("ScatterElements", inputs, **attributes) if b.opset() >= 11 else None


def _constant(b: Builder, _inputs: Inputs, attributes: Attributes) -> Value | None:
    """Before opset 9, only an initializer can hold integers."""
    value = attributes.get("value")
    if b.opset() >= 9 or value is None or is_float(value.dtype):
        return None
    return b.op("Identity", [b.constant(value)])


def _equal(b: Builder, inputs: Inputs, _attributes: Attributes) -> Value | None:
    """Before opset 11, Equal takes no floats."""
    if b.opset() not in {9, 10} or not all(x is not None and is_float(x.dtype) for x in inputs):
        return None
    differ = b.op("Or", [b.op("Less", inputs), b.op("Greater", inputs)])
    return b.op("Not", [b.op("Or", [differ, b.op("Or", [b.op("IsNaN", [x]) for x in inputs])])])


_RESPELLINGS: dict[str, Callable[[Builder, Inputs, Attributes], Value | None]] = {
    "Constant": _constant,
    "Equal": _equal,
    "Resize": _resize,
    "Scatter": _scatter,
    "Upsample": _upsample,
}


def add_respelled(b: Builder, node: Node, inputs: Inputs, attributes: Attributes) -> list[Value]:
    """Add the node as it is, unless it is one of those that need another spelling."""
    if node.op_type.startswith("Reduce") and attributes.get("axes") == [] and b.opset() <= 11:
        # No axes means all of them to ONNX, and none to PopART.
        inputs = [b.op("Unsqueeze", inputs, axes=[0])]
        attributes = {**attributes, "axes": [0], "keepdims": 0}
    respell = _RESPELLINGS.get(node.op_type)
    made = respell(b, inputs, attributes) if respell else None
    return add_node(b, node, inputs, attributes) if made is None else [made]


def _takes(b: Builder, op_type: str, index: int, dtype: DType) -> bool:
    code = dtype_code(dtype)
    chosen = lib.sard_op_input_dtype(b._handle, b"", encode(op_type), (ffi.NULL, 0), index, code)
    return bool(chosen == code)


def _widened(b: Builder, op_type: str, index: int, x: Value | None) -> Value | None:
    if x is None or x.dtype is None:
        return x
    choices = [x.dtype, _FLOAT32] if is_float(x.dtype) else [_INT64, x.dtype, _FLOAT64]
    if x.dtype == np.bool_:
        choices.insert(0, x.dtype)
    dtype = next((choice for choice in choices if _takes(b, op_type, index, choice)), x.dtype)
    return x if dtype == x.dtype else b.op("Cast", [x], to=dtype)


def add_widened(b: Builder, node: Node, inputs: Inputs, attributes: Attributes) -> list[Value]:
    """Add the node between Casts.

    PopART ignores ONNX's limits on types, and to it INT64 is INT32. So its programs gather by
    UINT32, reshape by INT32, and compare ArgMax's result with INT32 labels.
    """
    if node.op_type in _LOGICAL:
        truths = [None if x is None else b.op("Cast", [x], to=np.bool_) for x in inputs]
        return add_node(b, node, truths, attributes)
    wide = [_widened(b, node.op_type, index, x) for index, x in enumerate(inputs)]
    if node.subgraphs():  # a body has its own types, so only a count or a length may change
        wide[1:] = inputs[1:]
    made = add_respelled(b, node, wide, attributes)
    first, widened = [*inputs, None][0], [*wide, None][0]
    if first is None or widened is None or widened is first or node.op_type in _OWN_RESULT_TYPE:
        return made
    return [b.op("Cast", [y], to=first.dtype) if y.dtype == widened.dtype else y for y in made]
