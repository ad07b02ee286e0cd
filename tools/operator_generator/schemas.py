"""What the writers need to know of ONNX's schemas."""

import numpy as np
from onnx.defs import OpSchema

import onnx

NOTICE = f"Written by tools/generate_operators.py from onnx {onnx.__version__}. Do not edit."
UNBOUNDED = 2**31 - 1

Default = int | float | str | list[int] | list[str] | None


def qualified_name(schema: OpSchema) -> str:
    return f"{schema.domain}.{schema.name}" if schema.domain else schema.name


def all_schemas() -> list[OpSchema]:
    """By name, then by version."""
    return sorted(
        onnx.defs.get_all_schemas_with_history(),
        key=lambda schema: (qualified_name(schema), schema.since_version),
    )


def is_optional(formal: OpSchema.FormalParameter) -> bool:
    return bool(formal.option == OpSchema.FormalParameterOption.Optional)


def is_variadic(formal: OpSchema.FormalParameter) -> bool:
    return bool(formal.option == OpSchema.FormalParameterOption.Variadic)


def default_of(attribute: OpSchema.Attribute) -> Default:
    """A float comes with the fewest digits that give the same float32."""
    default = attribute.default_value
    match onnx.AttributeProto.AttributeType.Name(default.type):
        case "UNDEFINED":
            return None
        case "INT":
            return int(default.i)
        case "FLOAT":
            return float(str(np.float32(default.f)))
        case "STRING":
            return str(default.s.decode())
        case "INTS":
            return list(default.ints)
        case "STRINGS":
            return [item.decode() for item in default.strings]
        case kind:
            raise NotImplementedError(f"the attribute {attribute.name} has a default of {kind}")
