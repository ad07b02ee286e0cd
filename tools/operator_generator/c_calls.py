"""The C headers: for each operator version, a struct of arguments, a function and a macro."""

from onnx.defs import OpSchema

from operator_generator.schemas import (
    NOTICE,
    PREFIXES,
    Opset,
    attributes_of,
    default_note,
    graphcore_opset,
    is_variadic,
    kind_of,
    link,
    list_formals,
    opsets,
    plain_name,
    type_note,
)
from operator_generator.text import INDENT, fill, wrap_list

FIELD_TYPES = {
    "DTYPE": "sard_dtype ",
    "FLOAT": "sard_optional_float ",
    "FLOATS": "sard_floats ",
    "GRAPH": "sard_builder *",
    "INT": "sard_optional_int ",
    "INTS": "sard_ints ",
    "SPARSE_TENSOR": "const sard_sparse_tensor *",
    "STRING": "const char *",
    "STRINGS": "sard_names ",
    "TENSOR": "const sard_tensor *",
    "TYPE_PROTO": "const sard_type *",
}
STANDARD_MACROS = {"I"}  # from <complex.h>


def field_name(formal: OpSchema.FormalParameter) -> str:
    return f"{formal.name}_" if formal.name in STANDARD_MACROS else str(formal.name)


def fields(schema: OpSchema) -> list[str]:
    """The inputs come last, so that one too many is an excess initializer and not an attribute."""
    lines = [
        f"{FIELD_TYPES[kind_of(attribute)]}{plain_name(attribute)}; /* {default_note(attribute)} */"
        for attribute in attributes_of(schema)
    ]
    if schema.max_output > 1:
        lines.append("sard_outputs outputs;")
    lines.append("sard_call_site site;")
    for formal in schema.inputs:
        c_type = "sard_values " if is_variadic(formal) else "sard_value *"
        lines.append(f"{c_type}{field_name(formal)}; /* {type_note(formal)} */")
    return lines


def argument(attribute: OpSchema.Attribute) -> str:
    kind = kind_of(attribute)
    if kind == "DTYPE":
        return f"SARD_DTYPE_ARG_({attribute.name})"
    if plain_name(attribute) != attribute.name:
        field = f"args->{plain_name(attribute)}"
        scalar = f"SARD_IS_SET({field}) ? &{field}.value : NULL, 1"
        values = f"{field}.items, {field}.count" if kind.endswith("S") else scalar
        return f"SARD_ARG_({attribute.name}, {kind}, {values})"
    form = "LIST" if kind.endswith("S") else "SCALAR" if kind in {"INT", "FLOAT"} else "POINTER"
    return f"SARD_{form}_ARG_({attribute.name}, {kind})"


def body(schema: OpSchema) -> str:
    inputs = [f"args->{field_name(item)}" for item in schema.inputs if not is_variadic(item)]
    attributes = attributes_of(schema)
    lines = [f'sard_typed_call call = SARD_CALL_("{schema.name}", {schema.since_version});']
    if schema.domain:
        lines.append(f'call.domain = "{schema.domain}";')
    if schema.max_output > 1:
        lines.append("call.outputs = args->outputs;")
    lines += [f"call.variadic = args->{item.name};" for item in schema.inputs if is_variadic(item)]
    lines += [f"int64_t {a.name} = args->{a.name};" for a in attributes if kind_of(a) == "DTYPE"]
    lists = {"SARD_CALL_INPUTS_(": inputs, "SARD_CALL_ATTRIBUTES_(": [*map(argument, attributes)]}
    return (
        indented(lines)
        + "".join(wrap_list(macro, items, ");", INDENT) for macro, items in lists.items() if items)
        + indented(["return sard_op_typed(b, &call);"])
    )


def indented(lines: list[str]) -> str:
    return "".join(f"{INDENT}{line}\n" for line in lines)


def opset_macro(opset: Opset) -> str:
    return f"SARD_{PREFIXES[opset.domain].upper()}OPSET"


def redefine(macro: str, rest: str, opset: Opset) -> str:
    return ("" if opset.is_first else f"#undef {macro}\n") + f"#define {macro}{rest}\n"


def operator(schema: OpSchema, opset: Opset) -> str:
    macro = f"sard_{PREFIXES[schema.domain]}{schema.name}"
    function = f"{macro}_v{schema.since_version}"
    if schema.deprecated:  # the compiler's complaint about this undeclared name is the message
        return redefine(macro, f"(...) {macro}_is_deprecated_from_opset_{opset.version}", opset)
    parameters = ["sard_builder *b", f"const {function}_args *args"]
    expansion = f"SARD_TYPED_({function}, {opset_macro(opset)}, __VA_ARGS__, )"
    return (
        f"/* {link(schema)}\n"
        + fill(f"Outputs: {list_formals(schema.outputs)} */", " * ", " *     ")
        + f"typedef struct {{\n{indented(fields(schema))}}} {function}_args;\n"
        + wrap_list(f"static inline sard_value *{function}(", parameters, ") {", "")
        + f"{body(schema)}}}\n"
        + redefine(macro, f"(...) {expansion}", opset)
    )


def header(opset: Opset) -> str:
    guard = f"SARD_GENERATED_{opset.file_stem().upper()}_H"
    base = "typed" if opset.is_first else f"generated/{opset.file_stem(back=1)}"
    return "\n".join(
        [
            f"/* {NOTICE}\n"
            f" * {opset.title()}. <sard/typed.h> explains the calls. */\n"
            f"#ifndef {guard}\n#define {guard}\n\n#include <sard/{base}.h>\n",
            redefine(opset_macro(opset), f" {opset.version}", opset),
            *(operator(schema, opset) for schema in opset.changes),
            "#endif\n",
        ]
    )


def files() -> dict[str, str]:
    extension = graphcore_opset()
    written = {f"include/sard/generated/{extension.file_stem()}.h": header(extension)}
    for opset in opsets():
        name = f"{opset.file_stem()}.h"
        written[f"include/sard/generated/{name}"] = header(opset)
        written[f"include/sard/{name}"] = f"#include <sard/generated/{name}>\n"
    return written
