"""Write the table of ONNX's operator schemas that the library checks nodes against.

The output is committed, so that building sard needs no Python. `--check` fails if it is stale.
"""

import argparse
import sys
from pathlib import Path

from onnx.defs import OpSchema

import onnx

TARGET = Path(__file__).resolve().parents[1] / "src/ir/generated/schemas.c"
UNBOUNDED = 2**31 - 1
DTYPES = {name.lower(): number for name, number in onnx.TensorProto.DataType.items()}


def qualified_name(schema: OpSchema) -> str:
    return f"{schema.domain}.{schema.name}" if schema.domain else schema.name


def dtype_mask(types: set[str]) -> int:
    """One bit for each element type that is allowed as a plain tensor."""
    names = (text[len("tensor(") : -1] for text in types if text.startswith("tensor("))
    return sum(1 << DTYPES[name] for name in set(names))


def input_rows(schema: OpSchema) -> list[str]:
    rows = []
    for index, formal in enumerate(schema.inputs):
        is_variadic = formal.option == OpSchema.FormalParameterOption.Variadic
        is_optional = formal.option == OpSchema.FormalParameterOption.Optional
        first_alike = [other.type_str for other in schema.inputs].index(formal.type_str)
        if is_variadic and not formal.is_homogeneous:
            first_alike = -1
        elif not formal.is_homogeneous:
            first_alike = index
        mask = dtype_mask(formal.types)
        rows.append(f'{{"{formal.name}", {mask:#x}, {first_alike}, {str(is_optional).lower()}}}')
    return rows


def attribute_rows(schema: OpSchema) -> list[str]:
    return [
        f'{{"{name}", {int(attribute.type)}, {str(attribute.required).lower()}}}'
        for name, attribute in sorted(schema.attributes.items())
    ]


def c_array(item_type: str, rows: list[str]) -> str:
    return f"{len(rows)}, (const {item_type}[]){{{', '.join(rows)}}}" if rows else "0, NULL"


def schema_row(schema: OpSchema) -> str:
    limits = (schema.min_input, schema.max_input, schema.min_output, schema.max_output)
    counts = ", ".join("INT_MAX" if limit == UNBOUNDED else str(limit) for limit in limits)
    return (
        f'    {{"{qualified_name(schema)}", {schema.since_version}, '
        f"{str(schema.deprecated).lower()}, {counts},\n"
        f"     {c_array('SchemaInput', input_rows(schema))},\n"
        f"     {c_array('SchemaAttr', attribute_rows(schema))}}},\n"
    )


def render() -> str:
    schemas = sorted(
        onnx.defs.get_all_schemas_with_history(),
        key=lambda schema: (qualified_name(schema), schema.since_version),
    )
    return (
        f"/* Written by tools/generate_schemas.py from onnx {onnx.__version__}. Do not edit. */\n"
        '#include "ir/schema.h"\n\n#include <limits.h>\n\n'
        f"const int NEWEST_OPSET = {onnx.defs.onnx_opset_version()};\n\n"
        f"const Schema SCHEMAS[] = {{\n{''.join(map(schema_row, schemas))}}};\n\n"
        "const size_t SCHEMA_COUNT = COUNT_OF(SCHEMAS);\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare instead of writing")
    if not parser.parse_args().check:
        TARGET.write_text(render(), encoding="utf-8")
    elif TARGET.read_text(encoding="utf-8") != render():
        sys.exit(f"{TARGET} is stale: run tools/generate_schemas.py")


if __name__ == "__main__":
    main()
