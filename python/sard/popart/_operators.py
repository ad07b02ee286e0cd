"""The methods of `builder.aiOnnx` and `builder.aiOnnxMl`, in PopART's order of arguments."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from sard._arrays import dtype_code
from sard.popart._enums import DataType
from sard.popart._errors import ArgumentError, UnsupportedError
from sard.popart._graph import own_copy
from sard.popart._info import numpy_type
from sard.popart._schemas import Schema, schemas

if TYPE_CHECKING:
    from sard.popart._builder import Builder

REQUIRED: Any = inspect.Parameter.empty
DEBUG = "debugContext"
# What the debug name has been called, in one release or one method.
_DEBUG_ALIASES = {"debugPrefix", "debugName", "debug_context", "name"}
_PYTHON_KEYWORDS = {"and", "if", "not", "or", "xor"}
_OUTPUT_COUNTS = {
    "DynamicQuantizeLinear": 3,
    "LinearClassifier": 2,
    "SVMClassifier": 2,
    "TopK": 2,
    "TreeEnsembleClassifier": 2,
}


def bind(
    method: str, defaults: Mapping[str, Any], arguments: Sequence[Any], keywords: Mapping[str, Any]
) -> dict[str, Any]:
    """The value of each parameter. The debug name comes last, unless `defaults` places it."""
    defaults = {**defaults, DEBUG: ""}
    given = dict(zip(defaults, arguments, strict=False))
    named = {DEBUG if key in _DEBUG_ALIASES else key: value for key, value in keywords.items()}
    bound = {**defaults, **given, **named}
    problems = ["too many arguments"] * (len(arguments) > len(defaults))
    problems += [f"there is no '{key}'" for key in named if key not in defaults]
    problems += [f"'{key}' is given twice" for key in named if key in given]
    problems += [f"'{key}' is missing" for key, value in bound.items() if value is REQUIRED]
    if problems:
        raise ArgumentError(f"{method}({', '.join(defaults)}): {problems[0]}")
    return bound


def _converted(schema: Schema, name: str, value: Any) -> Any:
    """None leaves the attribute off the node."""
    kind = str(schema.attributes[name].annotation)
    if value is None:
        return None
    if name == "value" and not kind.startswith("float"):
        return own_copy(value)
    if name == "to" and isinstance(value, str | DataType):
        return dtype_code(numpy_type(value))
    if kind.startswith(("float", "Floats")):
        value = np.asarray(value, np.float64).tolist()
    is_kept_empty = name == "axes" and schema.op_type.startswith("Reduce")
    return None if np.shape(value) == (0,) and not is_kept_empty else value


@cache
def _parameters(domain: str, version: int) -> dict[str, tuple[Schema, dict[str, Any]]]:
    """By method: required attributes come before optional ones, and each group is sorted."""
    methods = {}
    for op_type, schema in schemas(domain, version).items():
        defaults = {"args": REQUIRED} if schema.has_inputs else {}
        defaults |= {"num_outputs": REQUIRED} if schema.outputs_vary else {}
        attributes = [p for p in schema.attributes.values() if p.name != "auto_pad"]
        for p in sorted(attributes, key=lambda p: (p.default is not REQUIRED, p.name)):
            defaults[p.name] = p.default
        if op_type == "Constant":
            defaults = {"value": REQUIRED} | ({"is_value_sparse": False} if version >= 11 else {})
        name = op_type.lower()
        methods[f"logical_{name}" if name in _PYTHON_KEYWORDS else name] = schema, defaults
    return methods


class OnnxOperators:
    """`relu([x])` gives an id; an operator that can have several outputs gives a list of them."""

    def __init__(self, builder: "Builder", domain: str, version: int) -> None:
        self._builder, self._domain, self.version = builder, domain, version

    def __dir__(self) -> list[str]:
        return list(_parameters(self._domain, self.version))

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_") or name not in _parameters(self._domain, self.version):
            raise UnsupportedError(f"an operator '{name}' in this opset")
        return partial(self._add, name)

    def _add(self, method: str, /, *arguments: Any, **keywords: Any) -> str | list[str]:
        schema, defaults = _parameters(self._domain, self.version)[method]
        given = bind(method, defaults, arguments, keywords)
        inputs, debug_name = given.pop("args", []), given.pop(DEBUG)
        count = given.pop("num_outputs", _OUTPUT_COUNTS.get(schema.op_type, 1))
        if isinstance(is_sparse := given.pop("is_value_sparse", False), str):
            debug_name = is_sparse  # in its place of the earlier opsets
        elif is_sparse:
            raise UnsupportedError("sparse constants, nor did PopART")
        attributes = {name: _converted(schema, name, value) for name, value in given.items()}
        operator = (self._domain, schema.op_type, self.version)
        ids = self._builder._add_node(operator, inputs, count, attributes, debug_name)
        return ids if schema.outputs_vary or count > 1 else ids[0]
