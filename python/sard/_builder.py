"""Building a model, or building on to one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, cast, overload

import numpy as np
from numpy.typing import DTypeLike

from sard._arrays import borrow, dtype_code, numpy_dtype, to_array
from sard._attributes import GraphSource, attribute_list
from sard._core import (
    Arguments,
    CData,
    Error,
    call,
    converting,
    create,
    encode,
    ffi,
    lib,
    located,
    text,
)
from sard._model import Model, ModelSource, load
from sard._operators import operators_of
from sard._types import (
    Sizes,
    SparseTensor,
    TensorType,
    ValueType,
    sparse_argument,
    to_constant,
    type_argument,
)
from sard._value import Value

if TYPE_CHECKING:
    from sard.generated import MlOpset5, Opset21

__all__ = ["Builder", "Value"]


def _type(
    arguments: Arguments, name: str, dtype: DTypeLike | ValueType, shape: Sizes | None
) -> CData:
    try:
        whole = dtype if isinstance(dtype, ValueType) else TensorType(dtype, shape)
        return type_argument(arguments, whole)
    except Error as error:
        raise Error(f"the type or the shape of '{name}': {error}") from None


class Builder(GraphSource):
    """Builds a model node by node. A mistake is raised at the call that made it."""

    def __init__(self, opset: int | None = None) -> None:
        with converting("opset must be an integer"):
            self._adopt(lib.sard_builder_new(opset or 0))

    @classmethod
    def from_model(cls, model: ModelSource) -> "Builder":
        """Go on building on a model, at its own opset. The model itself does not change."""
        builder = cls.__new__(cls)
        source = load(model)
        builder._adopt(lib.sard_builder_from_model(source._handle))
        return builder

    def _adopt(self, handle: CData) -> None:
        self._handle = ffi.gc(handle, lib.sard_builder_free)
        self._parent: Builder | None = None
        self._depth = 0
        self._check()

    def _child(self, handle: CData) -> "Builder":
        self._check()
        child = type(self).__new__(type(self))
        child._handle, child._parent, child._depth = handle, self, self._depth + 1
        return child

    @located
    def subgraph(self) -> "Builder":
        """A builder for the body of an If, Loop or Scan, which sees this one's values."""
        return self._child(lib.sard_builder_subgraph(self._handle))

    @property
    def onnx(self) -> "Opset21":
        """ONNX's operators at the builder's opset. Type checkers see those of the default one."""
        return cast("Opset21", operators_of(self, ""))

    @property
    def ml(self) -> "MlOpset5":
        """The operators of ai.onnx.ml."""
        return cast("MlOpset5", operators_of(self, "ai.onnx.ml"))

    def opset(self, domain: str = "") -> int:
        """The version at which the model imports a domain, or 0."""
        return int(lib.sard_builder_opset(self._handle, encode(domain)))

    @located
    def import_domain(self, domain: str, version: int) -> None:
        """Choose a domain's version, before its first node."""
        with converting("a version must be an integer"):
            lib.sard_builder_import(self._handle, encode(domain), version)
        self._check()

    @located
    def set_metadata(self, key: str, value: str) -> None:
        lib.sard_builder_set_metadata(self._handle, encode(key), encode(value))
        self._check()

    @located
    def set_graph_name(self, name: str) -> None:
        lib.sard_builder_set_graph_name(self._handle, encode(name))
        self._check()

    def _check(self) -> None:
        call(lib.sard_builder_take_error, self._handle)

    def _wrap(self, handle: CData) -> Value:
        self._check()
        return Value(self, handle)

    @contextmanager
    def scope(self, name: str) -> Iterator[None]:
        """Names made inside start with `name` and a slash."""
        lib.sard_builder_push_scope(self._handle, encode(name))
        try:
            yield
        finally:
            lib.sard_builder_pop_scope(self._handle)

    @property
    def current_scope(self) -> str:
        """The open scopes, as in "encoder/layer0/"."""
        return text(lib.sard_builder_scope(self._handle))

    @contextmanager
    def attributes(self, **annotations: object) -> Iterator[None]:
        """Nodes made inside get these attributes, with "__" in front of each name."""
        self._push_attributes(annotations)
        try:
            yield
        finally:
            lib.sard_builder_pop_attributes(self._handle)

    @located
    def _push_attributes(self, annotations: dict[str, object]) -> None:
        arguments = Arguments()
        lib.sard_builder_push_attributes(self._handle, attribute_list(arguments, annotations))
        self._check()

    @located
    def input(
        self, name: str, dtype: DTypeLike | ValueType | None = None, shape: Sizes | None = None
    ) -> Value:
        """A size is a number, a name, or None for one that is not named.

        `dtype` may be a whole type, such as a sard.SequenceType. A subgraph's input needs none.
        """
        arguments = Arguments()
        given = ffi.NULL if dtype is None else _type(arguments, name, dtype, shape)
        return self._wrap(lib.sard_typed_input(self._handle, encode(name), given))

    @located
    def _stored(self, add: Any, name: str | None, data: object, dtype: DTypeLike | None) -> Value:
        arguments = Arguments()
        label = name or "constant"
        if isinstance(data, SparseTensor):
            if add != lib.sard_constant or dtype is not None:
                raise Error(f"the sparse '{label}' must be a constant, of its values' own type")
            sparse = sparse_argument(arguments, label, data)
            return self._wrap(
                lib.sard_sparse_constant(self._handle, arguments.string(name), sparse)
            )
        if dtype is None:
            array = to_constant(label, data)
        else:
            array = to_array(label, data).astype(numpy_dtype(dtype_code(dtype)))
        return self._wrap(
            add(self._handle, arguments.string(name), borrow(arguments, label, array))
        )

    def parameter(self, name: str, data: object, dtype: DTypeLike | None = None) -> Value:
        """A constant that training changes. Python floats become float32."""
        return self._stored(lib.sard_parameter, name, data, dtype)

    @located
    def constant(self, name: object, data: object = None, dtype: DTypeLike | None = None) -> Value:
        """A constant that is never trained: `constant(name, data)`, or just `constant(data)`."""
        if data is None:
            return self._stored(lib.sard_constant, None, name, dtype)
        if not isinstance(name, str):
            raise Error("give constant(name, data), or just constant(data)")
        return self._stored(lib.sard_constant, name, data, dtype)

    @located
    def value(self, name: str) -> Value:
        return self._wrap(lib.sard_builder_value(self._handle, encode(name)))

    def _operand(self, operand: object, peer: np.dtype[Any] | None) -> CData:
        """A bare Python number takes the type of the node's last value, unless that truncates."""
        if operand is None:
            return ffi.NULL
        if isinstance(operand, str):
            return self.value(operand)._handle
        if isinstance(operand, Value):
            return operand._handle
        is_bare = isinstance(operand, int | float) and peer is not None and peer != np.bool_
        return self.constant(to_array("constant", operand, peer) if is_bare else operand)._handle

    @overload
    def op(  # type: ignore[overload-overlap]  # one output comes bare
        self,
        op_type: str,
        inputs: Sequence[object] = (),
        *,
        domain: str = "",
        outputs: Literal[1] | None = None,
        **attributes: object,
    ) -> Value: ...

    @overload
    def op(
        self,
        op_type: str,
        inputs: Sequence[object] = (),
        *,
        domain: str = "",
        outputs: int,
        **attributes: object,
    ) -> tuple[Value, ...]: ...

    @located
    def op(
        self,
        op_type: str,
        inputs: Sequence[object] = (),
        *,
        domain: str = "",
        outputs: int | None = None,
        **attributes: object,
    ) -> Value | tuple[Value, ...]:
        """Add a node, with ONNX's own operator and attribute names.

        An input is a Value, its name, None to omit it, or data for a constant. `outputs` is how
        many the node has, by default the fewest it may; more than one come as a tuple.
        """
        arguments = Arguments()
        with converting("inputs must be a list"):
            operands = [inputs] if isinstance(inputs, Value | str) else list(inputs)
        peer = next((x.dtype for x in reversed(operands) if isinstance(x, Value)), None)
        values = arguments.array("sard_value *", [self._operand(x, peer) for x in operands])
        names = encode(domain), encode(op_type)
        with converting("outputs must be a count"):
            results = ffi.new(
                "sard_value *[]", outputs or lib.sard_op_fewest_outputs(self._handle, *names)
            )
        attrs = attribute_list(arguments, attributes)
        lib.sard_op_outputs(self._handle, *names, values, attrs, results, len(results))
        made = tuple(self._wrap(handle) for handle in results)
        return made[0] if len(made) == 1 else made

    @located
    def output(self, value: Value | str, name: str | None = None) -> Value:
        """Make the value an output, under `name` or its own."""
        arguments = Arguments()
        return self._wrap(
            lib.sard_output(self._handle, self._operand(value, None), arguments.string(name))
        )

    def model(self) -> Model:
        """The model as built so far. The builder stays usable."""
        return Model(create("model", lib.sard_builder_finish, self._handle))
