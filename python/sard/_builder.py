"""Building a model, or building on to one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from numbers import Integral, Real
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import DTypeLike

from sard._arrays import borrow, dtype_code, numpy_dtype, to_array
from sard._core import Arguments, CData, Error, call, converting, create, encode, ffi, lib, text
from sard._model import Model, ModelSource, Shape, describe, load, shape_of


def _operator(op_type: str, *, reflected: bool = False) -> Any:
    def method(self: "Value", other: object) -> "Value":
        return self._builder.op(op_type, [other, self] if reflected else [self, other])

    return method


class Value:
    """A value of a graph being built. Its type and shape are known at once."""

    __array_ufunc__ = None  # so that `array + value` comes here

    def __init__(self, builder: "Builder", handle: CData) -> None:
        self._builder = builder
        self._handle = handle

    @property
    def name(self) -> str:
        return text(lib.sard_value_name(self._handle))

    @property
    def dtype(self) -> np.dtype[Any] | None:
        return numpy_dtype(lib.sard_value_dtype(self._handle))

    @property
    def shape(self) -> Shape | None:
        return shape_of(self._handle)

    def __repr__(self) -> str:
        return f"<sard.Value {self.name!r}: {describe(self.dtype, self.shape)}>"

    def __neg__(self) -> "Value":
        return self._builder.op("Neg", [self])

    __add__, __radd__ = _operator("Add"), _operator("Add", reflected=True)
    __sub__, __rsub__ = _operator("Sub"), _operator("Sub", reflected=True)
    __mul__, __rmul__ = _operator("Mul"), _operator("Mul", reflected=True)
    __truediv__, __rtruediv__ = _operator("Div"), _operator("Div", reflected=True)
    __pow__, __rpow__ = _operator("Pow"), _operator("Pow", reflected=True)
    __matmul__, __rmatmul__ = _operator("MatMul"), _operator("MatMul", reflected=True)


def _attribute(arguments: Arguments, name: str, value: object) -> tuple[object, ...]:
    if isinstance(value, np.dtype | type):
        value = dtype_code(value)
    is_list = isinstance(value, list | tuple | range)
    items: list[Any] = list(value) if isinstance(value, list | tuple | range) else [value]
    if isinstance(value, np.ndarray):
        kind, c_type, items = (
            "TENSOR",
            "sard_tensor *",
            [borrow(arguments, name, to_array(name, value))],
        )
    elif all(isinstance(item, Integral | np.bool_) for item in items):
        kind, c_type, items = "INT", "int64_t", [int(item) for item in items]
    elif all(isinstance(item, Real) for item in items):
        kind, c_type = "FLOAT", "double"
    elif all(isinstance(item, str) for item in items):
        kind, c_type, items = "STRING", "char *", [arguments.string(item) for item in items]
    else:
        raise Error(f"the attribute '{name}' cannot be {value!r}")
    code = getattr(lib, f"SARD_ATTRIBUTE_{kind}{'S' if is_list else ''}")
    with converting(f"the attribute '{name}'"):
        return arguments.string(name), code, *arguments.array(c_type, items)


class Builder:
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

    def input(self, name: str, dtype: DTypeLike, shape: Sequence[int | str | None]) -> Value:
        """A size is a number, a name, or None for one that is not named."""
        if isinstance(shape, str):
            raise Error(f"the shape of '{name}' must be a list of sizes, not {shape!r}")
        arguments = Arguments()
        with converting(f"the shape of '{name}'"):
            dims = [
                (-1, arguments.string(size)) if isinstance(size, str | None) else (size, ffi.NULL)
                for size in shape
            ]
            sizes = arguments.array("sard_dim", dims)
        return self._wrap(lib.sard_input(self._handle, encode(name), dtype_code(dtype), sizes))

    def _stored(self, add: Any, name: str | None, data: object, dtype: DTypeLike | None) -> Value:
        arguments = Arguments()
        label = name or "constant"
        array = to_array(label, data)
        if dtype is not None:
            array = array.astype(numpy_dtype(dtype_code(dtype)))
        elif array.dtype == np.float64 and not isinstance(data, np.ndarray | np.generic):
            array = array.astype(np.float32)
        return self._wrap(
            add(self._handle, arguments.string(name), borrow(arguments, label, array))
        )

    def parameter(self, name: str, data: object, dtype: DTypeLike | None = None) -> Value:
        """A constant that training changes. Python floats become float32."""
        return self._stored(lib.sard_parameter, name, data, dtype)

    def constant(self, name: object, data: object = None, dtype: DTypeLike | None = None) -> Value:
        """A constant that is never trained: `constant(name, data)`, or just `constant(data)`."""
        if data is None:
            return self._stored(lib.sard_constant, None, name, dtype)
        if not isinstance(name, str):
            raise Error("give constant(name, data), or just constant(data)")
        return self._stored(lib.sard_constant, name, data, dtype)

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
    def op(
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
        given = [_attribute(arguments, k, v) for k, v in attributes.items() if v is not None]
        names = encode(domain), encode(op_type)
        with converting("outputs must be a count"):
            results = ffi.new(
                "sard_value *[]", outputs or lib.sard_op_fewest_outputs(self._handle, *names)
            )
        attrs = arguments.array("sard_attribute", given)
        lib.sard_op_outputs(self._handle, *names, values, attrs, results, len(results))
        made = tuple(self._wrap(handle) for handle in results)
        return made[0] if len(made) == 1 else made

    def output(self, value: Value | str, name: str | None = None) -> Value:
        """Make the value an output, under `name` or its own."""
        arguments = Arguments()
        return self._wrap(
            lib.sard_output(self._handle, self._operand(value, None), arguments.string(name))
        )

    def model(self) -> Model:
        """The model as built so far. The builder stays usable."""
        return Model(create("model", lib.sard_builder_finish, self._handle))
