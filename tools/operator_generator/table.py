"""The table of schemas that the library checks nodes against."""

import json

from onnx.defs import OpSchema

import onnx
from operator_generator import graphcore
from operator_generator.schemas import (
    DTYPES,
    NOTICE,
    UNBOUNDED,
    all_schemas,
    default_of,
    is_optional,
    is_variadic,
    qualified_name,
    type_of,
)

KINDS = {"seq": "SEQUENCE", "optional": "OPTIONAL", "map": "MAP"}


class SharedArrays:
    """Names each distinct array once: most versions of an operator have the same lists."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, str], str] = {}

    def name(self, item_type: str, rows: list[str]) -> str:
        if not rows:
            return "NULL"
        return self._names.setdefault((item_type, ", ".join(rows)), f"L{len(self._names)}")

    def definitions(self) -> str:
        return "".join(
            f"static const {item_type} {name}[] = {{{rows}}};\n"
            for (item_type, rows), name in self._names.items()
        )


def dtype_mask(types: set[str]) -> int:
    """One bit for each element type that is allowed as a plain tensor."""
    names = (text[len("tensor(") : -1] for text in types if text.startswith("tensor("))
    return sum(1 << DTYPES[name] for name in set(names))


def input_rows(schema: OpSchema) -> list[str]:
    rows = []
    for index, formal in enumerate(schema.inputs):
        first_alike = [other.type_str for other in schema.inputs].index(formal.type_str)
        if not formal.is_homogeneous:
            first_alike = -1 if is_variadic(formal) else index
        has_gaps = qualified_name(schema) == f"{graphcore.DOMAIN}.MultiConv"  # for its biases
        mask, optional = dtype_mask(formal.types), json.dumps(is_optional(formal) or has_gaps)
        rows.append(f'{{"{formal.name}", {mask:#x}, {first_alike}, {optional}}}')
    return rows


def output_rows(schema: OpSchema) -> list[str]:
    variables = [formal.type_str if formal.is_homogeneous else None for formal in schema.inputs]
    rows = []
    for formal in schema.outputs:
        is_bound = formal.is_homogeneous and formal.type_str in variables
        alike = variables.index(formal.type_str) if is_bound else -1
        kinds = {KINDS.get(text.partition("(")[0], "TENSOR") for text in formal.types}
        kind = kinds.pop() if len(kinds) == 1 else "TENSOR"
        rows.append(f"{{{dtype_mask(formal.types):#x}, {alike}, VALUE_{kind}}}")
    return rows


def default_rows(attribute: OpSchema.Attribute, arrays: SharedArrays) -> list[str]:
    default, kind = default_of(attribute), type_of(attribute)
    if default is None:
        return []
    if isinstance(default, list):
        item_type = "int64_t" if kind == "INTS" else "char *const"
        items = arrays.name(item_type, [json.dumps(item) for item in default])
        value = f".count = {len(default)}, .{kind.lower()} = {items}"
    elif isinstance(default, float):
        value = f".real = {default}F"
    else:
        value = f".{'integer' if kind == 'INT' else 'string'} = {json.dumps(default)}"
    return [f'{{.name = "{attribute.name}", .kind = ATTR_{kind}, {value}}}']


def attribute_rows(schema: OpSchema, arrays: SharedArrays) -> list[str]:
    rows = []
    for name, attribute in sorted(schema.attributes.items()):
        kind = onnx.AttributeProto.AttributeType.Value(type_of(attribute))
        fallback = arrays.name("Attr", default_rows(attribute, arrays))
        rows.append(f'{{"{name}", {kind}, {json.dumps(attribute.required)}, {fallback}}}')
    return rows


def schema_row(schema: OpSchema, arrays: SharedArrays) -> str:
    limits = (schema.min_input, schema.max_input, schema.min_output, schema.max_output)
    counts = ", ".join("INT_MAX" if limit == UNBOUNDED else str(limit) for limit in limits)
    inputs = arrays.name("SchemaInput", input_rows(schema))
    attributes = arrays.name("SchemaAttr", attribute_rows(schema, arrays))
    return (
        f'{{"{qualified_name(schema)}", {schema.since_version}, '
        f"{json.dumps(schema.deprecated)}, {counts}, "
        f"{len(schema.inputs)}, {inputs}, {len(schema.attributes)}, {attributes}, "
        f"{len(schema.outputs)}, {arrays.name('SchemaOutput', output_rows(schema))}}}"
    )


def graphcore_files() -> dict[str, str]:
    """An object for each, to be its operator's Op.schema."""
    arrays = SharedArrays()
    rows = {f"GRAPHCORE_{item.name}": schema_row(item, arrays) for item in graphcore.schemas()}
    stem, guard = "ops/graphcore/generated/schemas", "SARD_OPS_GRAPHCORE_GENERATED_SCHEMAS_H"
    return {
        f"src/{stem}.h": (
            f'/* {NOTICE} */\n#ifndef {guard}\n#define {guard}\n\n#include "ir/schema.h"\n\n'
            + "".join(f"extern const Schema {name};\n" for name in rows)
            + "\n#endif\n"
        ),
        f"src/{stem}.c": (
            f'/* {NOTICE} */\n#include "{stem}.h"\n\n#include <limits.h>\n\n'
            + f"{arrays.definitions()}\n"
            + "".join(f"const Schema {name} = {row};\n" for name, row in rows.items())
        ),
    }


def files() -> dict[str, str]:
    arrays = SharedArrays()
    rows = "".join(f"    {schema_row(schema, arrays)},\n" for schema in all_schemas())
    return graphcore_files() | {
        "src/ir/generated/schemas.c": (
            f"/* {NOTICE} */\n"
            '#include "ir/schema.h"\n\n#include <limits.h>\n\n'
            f"const int NEWEST_OPSET = {onnx.defs.onnx_opset_version()};\n\n"
            f"{arrays.definitions()}\n"
            f"const Schema SCHEMAS[] = {{\n{rows}}};\n\n"
            "const size_t SCHEMA_COUNT = COUNT_OF(SCHEMAS);\n"
        )
    }
