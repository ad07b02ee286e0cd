"""What the writers need to know of ONNX's schemas."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from onnx.defs import OpSchema

import onnx
from operator_generator import graphcore

NOTICE = f"Written by tools/generate_operators.py from onnx {onnx.__version__}. Do not edit."
UNBOUNDED = 2**31 - 1
DTYPES = {name.lower(): number for name, number in onnx.TensorProto.DataType.items()}
FIRST_OPSETS = {"": 6, "ai.onnx.ml": 1}
PREFIXES = {"": "", "ai.onnx.ml": "ml_", graphcore.DOMAIN: "graphcore_"}
DTYPE_ATTRIBUTES = {
    "dtype",
    "output_datatype",
    "output_dtype",
    "output_type",
    "precision",
    "softmax_precision",
    "stash_type",
    "to",
}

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


@dataclass(frozen=True)
class Opset:
    """One version of a domain, with the operators that it adds, changes or deprecates."""

    domain: str
    version: int
    is_first: bool
    changes: list[OpSchema]

    def file_stem(self, back: int = 0) -> str:
        return f"{PREFIXES[self.domain]}opset{self.version - back}"

    def title(self) -> str:
        return f"{self.domain or 'ONNX'} opset {self.version}"


def opsets() -> Iterator[Opset]:
    """The first of each domain holds every operator in force, however old."""
    for domain, first in FIRST_OPSETS.items():
        schemas = [schema for schema in all_schemas() if schema.domain == domain]
        in_force = {schema.name: schema for schema in schemas if schema.since_version <= first}
        yield Opset(domain, first, True, list(in_force.values()))
        for version in range(first + 1, max(schema.since_version for schema in schemas) + 1):
            changes = [schema for schema in schemas if schema.since_version == version]
            yield Opset(domain, version, False, changes)


def graphcore_opset() -> Opset:
    """Its calls are completed by hand, in <sard/graphcore.h> and sard._graphcore."""
    return Opset(graphcore.DOMAIN, 1, True, graphcore.schemas())


def plain_name(attribute: OpSchema.Attribute) -> str:
    """Without an annotation's underscores, which C reserves and Python mangles."""
    return str(attribute.name).removeprefix("__")


def attributes_of(schema: OpSchema) -> list[OpSchema.Attribute]:
    """The required ones first."""
    return sorted(schema.attributes.values(), key=lambda item: (not item.required, item.name))


def type_of(attribute: OpSchema.Attribute) -> str:
    """As in "INTS"."""
    return str(attribute.type).rpartition(".")[2]


def kind_of(attribute: OpSchema.Attribute) -> str:
    """ONNX's name for the attribute's type, or DTYPE for an integer that names an element type."""
    is_dtype = type_of(attribute) == "INT" and attribute.name in DTYPE_ATTRIBUTES
    return "DTYPE" if is_dtype else type_of(attribute)


def link(schema: OpSchema) -> str:
    """Or a summary, for an operator that has no page."""
    if schema.domain == graphcore.DOMAIN:
        return str(schema.doc)
    page = f"onnx_{schema.domain.replace('.', '')}_{schema.name}"
    anchor = f"{schema.name.lower()}-{schema.since_version}"
    if schema.domain:
        anchor = f"l-onnx-op{schema.domain.replace('.', '-')}-{anchor}"
    return f"https://onnx.ai/onnx/operators/{page}.html#{anchor}"


def type_note(formal: OpSchema.FormalParameter) -> str:
    """The type if only one is allowed, or else its variable; and whether it may be left out."""
    allowed = next(iter(formal.types)) if len(formal.types) == 1 else formal.type_str
    arity = ", optional" if is_optional(formal) else ", variadic" if is_variadic(formal) else ""
    return f"{allowed}{arity}"


def list_formals(formals: Sequence[OpSchema.FormalParameter]) -> str:
    return ", ".join(f"{formal.name} ({type_note(formal)})" for formal in formals) or "none"


def default_note(attribute: OpSchema.Attribute) -> str:
    default = default_of(attribute)
    if default is None:
        return "required" if attribute.required else "optional"
    if kind_of(attribute) == "DTYPE" and isinstance(default, int):
        return f"default {onnx.helper.tensor_dtype_to_np_dtype(default)}" if default else "optional"
    return f"default {json.dumps(default)}"
