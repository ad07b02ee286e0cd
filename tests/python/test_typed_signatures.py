"""Every version of every operator, called from Python and from C with all that it takes.

The calls and the expected nodes come from ONNX's schemas, not from the generator. The inputs have
no known type, so that only the signature is on trial.
"""

import functools
import json
import shutil
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pytest
from compiling import STRICT, build_program, output_of, run
from onnx.defs import OpSchema

import onnx
import sard
from onnx import helper, numpy_helper

ML, OLDEST = "ai.onnx.ml", 6
SOURCES = 10  # values of unknown type, as many as any operator takes
VARIADIC = OpSchema.FormalParameterOption.Variadic
TENSOR = np.float32([3])
SAMPLES = {"INT": 1, "FLOAT": 0.5, "STRING": "s", "INTS": [1, 2], "FLOATS": [1.5], "STRINGS": ["s"]}
C_OBJECTS = {
    "SPARSE_TENSOR": "&sparse",
    "TENSOR": "tensor",
    "TYPE_PROTO": "SARD_TENSOR_TYPE(SARD_FLOAT32, SARD_SHAPE(3))",
}
DTYPE_ENDINGS = ("dtype", "datatype", "output_type", "stash_type", "precision")

C_PRELUDE = """
#include <complex.h>
#include <sard/sard.h>
#include <stdio.h>
#include <stdlib.h>

static sard_value *x[SOURCES], *y[5];
static sard_tensor *tensor, *place;
static sard_sparse_tensor sparse;

static sard_builder *start(int opset) {
    sard_builder *b = sard_builder_new(opset);
    sard_op_outputs(b, "test", "Source", (sard_values){0}, SARD_NO_ATTRIBUTES, x, SOURCES);
    sard_output(b, x[0], NULL);
    return b;
}

static sard_builder *body(sard_builder *b, int inputs, int outputs) {
    sard_builder *inner = sard_builder_subgraph(b);
    while (inputs--)
        sard_typed_input(inner, "in", NULL);
    while (outputs--)
        sard_output(inner, sard_op(inner, "Neg", SARD_VALUES(x[0]), SARD_NO_ATTRIBUTES), NULL);
    return inner;
}

static void save(sard_builder *b, const char *path) {
    sard_model *model;
    sard_error *error;
    if (sard_builder_finish(b, &model, &error) || sard_model_save(model, path, &error)) {
        fputs(sard_error_message(error), stderr);
        exit(1);
    }
    sard_model_free(model);
    sard_builder_free(b);
}
"""
C_MAIN = """
int main(void) {
    sard_tensor_borrow(SARD_FLOAT32, 1, (int64_t[]){1}, (float[]){3}, &tensor, NULL);
    sard_tensor_borrow(SARD_INT64, 1, (int64_t[]){1}, (int64_t[]){0}, &place, NULL);
    sparse = (sard_sparse_tensor){tensor, place, 1, (int64_t[]){2}};
"""


@dataclass
class Call:
    schema: OpSchema
    attributes: list

    @property
    def input_count(self):
        """A variadic input gets two values."""
        return sum(1 + (formal.option == VARIADIC) for formal in self.schema.inputs)

    @property
    def output_count(self):
        return sum(1 + (formal.option == VARIADIC) for formal in self.schema.outputs)

    @property
    def body_ports(self):
        inputs = {"If": 0, "Scan": 2}.get(self.schema.name, self.input_count)
        return inputs, self.output_count + (self.schema.name == "Loop")


def calls_of(schema):
    attributes = list(schema.attributes.values())
    if schema.name == "Constant":  # its attributes exclude each other
        return [Call(schema, [attribute]) for attribute in attributes]
    return [Call(schema, attributes)]


def schemas_by_opset():
    """Each version at the first opset that has it."""
    found = defaultdict(list)
    for schema in onnx.defs.get_all_schemas_with_history():
        opset = schema.since_version if schema.domain else max(schema.since_version, OLDEST)
        if schema.domain in {"", ML}:
            in_force = onnx.defs.get_schema(schema.name, opset, schema.domain)
            if in_force.since_version == schema.since_version:
                found[schema.domain, opset].append(schema)
    return {key: sorted(found[key], key=lambda schema: schema.name) for key in sorted(found)}


SCHEMAS = schemas_by_opset()
CALLS = {
    key: [call for schema in schemas if not schema.deprecated for call in calls_of(schema)]
    for key, schemas in SCHEMAS.items()
}
DEPRECATED = [(*key, s.name) for key, schemas in SCHEMAS.items() for s in schemas if s.deprecated]


def sample(attribute):
    """Strings must be among the operator's choices, so they keep their defaults."""
    if attribute.type.name == "STRING" and attribute.default_value.s:
        return attribute.default_value.s.decode()
    if attribute.name.startswith(
        ("scan_", "directions")
    ):  # one item for the one scanned input or output
        return [1]
    return SAMPLES[attribute.type.name]


def stem(domain, opset):
    return f"{'ml_' if domain else ''}opset{opset}"


def c_attribute(call, attribute):
    kind = attribute.type.name
    if kind == "GRAPH":
        return "body(b, {}, {})".format(*call.body_ports)
    if kind in C_OBJECTS:
        return C_OBJECTS[kind]
    if attribute.name == "to" or attribute.name.endswith(DTYPE_ENDINGS):
        return "SARD_FLOAT32"
    literal = json.dumps(sample(attribute))
    return literal if kind == "STRING" else f"SARD_{kind}({literal.strip('[]')})"


def c_call(call):
    arguments = [
        f"SARD_VALUES(x[{i}], x[{i + 1}])" if formal.option == VARIADIC else f"x[{i}]"
        for i, formal in enumerate(call.schema.inputs)
    ]
    arguments += [f".{item.name} = {c_attribute(call, item)}" for item in call.attributes]
    if call.output_count > 1:
        arguments.append(f".outputs = {{y, {call.output_count}}}")
    prefix = "sard_ml_" if call.schema.domain else "sard_"
    return f"    {prefix}{call.schema.name}({', '.join(['b', *arguments])});\n"


def c_source(folder):
    """Each header is included just before its calls, and replaces the macros of the last."""
    source = f"enum {{ SOURCES = {SOURCES} }};{C_PRELUDE}"
    for (domain, opset), calls in CALLS.items():
        name = stem(domain, opset)
        source += f"#include <sard/{name}.h>\nstatic void {name}(void) {{\n"
        source += f"    sard_builder *b = start({0 if domain else 'SARD_OPSET'});\n"
        source += "".join(map(c_call, calls))
        source += f"    save(b, {json.dumps(str(folder / name))});\n}}\n"
    return source + C_MAIN + "".join(f"    {stem(*key)}();\n" for key in CALLS) + "}\n"


def python_attribute(b, call, attribute, outer):
    kind = attribute.type.name
    if kind == "GRAPH":
        body, (inputs, outputs) = b.subgraph(), call.body_ports
        for _ in range(inputs):
            body.input("in")
        for _ in range(outputs):
            body.output(body.onnx.Neg(outer))
        return body
    objects = {
        "SPARSE_TENSOR": sard.SparseTensor(TENSOR, [0], [2]),
        "TENSOR": TENSOR,
        "TYPE_PROTO": sard.TensorType("float32", [3]),
    }
    return objects[kind] if kind in objects else sample(attribute)


@functools.cache
def built_in_python(domain, opset):
    b = sard.Builder(None if domain else opset)
    x = b.op("Source", domain="test", outputs=SOURCES)
    b.output(x[0])
    b.import_domain(domain, opset)
    for call in CALLS[domain, opset]:
        keywords = {item.name: python_attribute(b, call, item, x[0]) for item in call.attributes}
        if call.schema.min_output < call.schema.max_output:
            keywords["outputs"] = call.output_count
        method = getattr(b.ml if domain else b.onnx, call.schema.name)
        method(*x[: call.input_count], **keywords)
    return b.model().to_onnx()


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("signatures")
    (folder / "signatures.c").write_text(c_source(folder))
    return folder / "signatures.c"


@pytest.fixture(scope="module")
def built_in_c(source):
    output_of(build_program(source, source.with_suffix("")))
    return source.parent


def assert_written(stored, attribute):
    assert stored.type == int(attribute.type)
    value = helper.get_attribute_value(stored)
    if attribute.type.name == "TENSOR":
        assert numpy_helper.to_array(value) == TENSOR
    elif attribute.type.name in SAMPLES:
        assert value == helper.get_attribute_value(helper.make_attribute("a", sample(attribute)))


@pytest.mark.parametrize(("domain", "opset"), CALLS)
def test_python_writes_what_the_schema_says(domain, opset):
    model = built_in_python(domain, opset)
    assert (domain, opset) in [(entry.domain, entry.version) for entry in model.opset_import]
    origin, *nodes = model.graph.node
    for node, call in zip(nodes, CALLS[domain, opset], strict=True):
        assert (node.domain, node.op_type) == (domain, call.schema.name)
        assert node.input == origin.output[: call.input_count]
        assert len(node.output) == call.output_count
        stored = {attribute.name: attribute for attribute in node.attribute}
        assert stored.keys() == {attribute.name for attribute in call.attributes}
        for attribute in call.attributes:
            assert_written(stored[attribute.name], attribute)


@pytest.mark.parametrize(("domain", "opset"), CALLS)
def test_c_writes_the_same(built_in_c, domain, opset):
    def outline(model):
        """Names depend on the order in which C evaluates arguments."""
        for node in model.graph.node:
            for attribute in node.attribute:
                graph = attribute.g
                yield (len(graph.input), len(graph.output)) if graph.output else attribute
            yield node.domain, node.op_type, list(node.input), len(node.output)

    model = onnx.load(built_in_c / stem(domain, opset), format="protobuf")
    assert model.opset_import == built_in_python(domain, opset).opset_import
    assert list(outline(model)) == list(outline(built_in_python(domain, opset)))


def require(compiler):
    return shutil.which(compiler) or pytest.skip(f"{compiler} is not installed")


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_the_calls_are_standard_c11(source, compiler):
    output_of(require(compiler), "-std=c11", *STRICT, "-fsyntax-only", source)


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_the_headers_are_standard_cpp(tmp_path, compiler):
    (tmp_path / "all.cpp").write_text("".join(f"#include <sard/{stem(*k)}.h>\n" for k in CALLS))
    output_of(require(compiler), "-std=c++11", *STRICT, "-fsyntax-only", tmp_path / "all.cpp")


@pytest.mark.parametrize(("domain", "opset", "name"), DEPRECATED)
def test_a_deprecated_operator_is_refused(tmp_path, domain, opset, name):
    b = sard.Builder(None if domain else opset)
    b.import_domain(domain, opset)
    with pytest.raises(sard.Error, match=f"opset {opset} removed it"):
        getattr(b.ml if domain else b.onnx, name)

    macro = f"sard_{'ml_' if domain else ''}{name}"
    code = f"#include <sard/{stem(domain, opset)}.h>\nvoid f(void) {{ {macro}(0, 0); }}\n"
    (tmp_path / "old.c").write_text(code)
    result = run(require("cc"), *STRICT, "-fsyntax-only", tmp_path / "old.c")
    assert result.returncode != 0
    assert f"{macro}_is_deprecated_from_opset_{opset}" in result.stderr
