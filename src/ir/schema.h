/* ONNX's schemas: the inputs, types and attributes of every version of every operator. A node is
 * checked against its schema before its operator sees it, so operators check only shapes and the
 * values of attributes. */
#ifndef SARD_IR_SCHEMA_H
#define SARD_IR_SCHEMA_H

#include "ir/graph.h"

typedef struct SchemaInput {
    const char *name;
    uint64_t dtypes;  /* one bit for each allowed type */
    int same_type_as; /* the first input under the same type variable; -1 if types may vary */
    bool is_optional;
} SchemaInput;

typedef struct SchemaOutput {
    uint64_t dtypes;  /* one bit for each type that it may have as a tensor */
    int same_type_as; /* the first input under the same type variable, or -1 */
    ValueKind kind;   /* VALUE_TENSOR unless it can be only one other */
} SchemaOutput;

typedef struct SchemaAttr {
    const char *name;
    int kind;
    bool is_required;
    const Attr *fallback; /* the default; NULL if the schema gives none */
} SchemaAttr;

typedef struct Schema {
    const char *name;
    int since;
    bool is_deprecated;
    int min_inputs, max_inputs, min_outputs, max_outputs;
    int input_count; /* the last one repeats in a variadic operator */
    const SchemaInput *inputs;
    int attr_count;
    const SchemaAttr *attrs;
    int output_count; /* the last one repeats */
    const SchemaOutput *outputs;
} Schema;

/* For Op.schema. `least` is how many inputs or outputs a node must list.
 *
 *     .schema = SCHEMA(SCHEMA_INPUTS(1, {"X", SCHEMA_FLOATS, -1}, {"bias", SCHEMA_FLOATS, 0,
 * true}), SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS, 0}), SCHEMA_ATTRS({"alpha", ATTR_FLOAT}))
 */
#define SCHEMA(...) (&(const Schema){.since = 1, __VA_ARGS__})
#define SCHEMA_ROWS(Row, ...) ((const Row[]){__VA_ARGS__})
#define SCHEMA_ROW_COUNT(Row, ...) (int)(sizeof SCHEMA_ROWS(Row, __VA_ARGS__) / sizeof(Row))
#define SCHEMA_INPUTS(least, ...)                                                                  \
    .min_inputs = (least), .max_inputs = SCHEMA_ROW_COUNT(SchemaInput, __VA_ARGS__),               \
    .input_count = SCHEMA_ROW_COUNT(SchemaInput, __VA_ARGS__),                                     \
    .inputs = SCHEMA_ROWS(SchemaInput, __VA_ARGS__)
#define SCHEMA_OUTPUTS(least, ...)                                                                 \
    .min_outputs = (least), .max_outputs = SCHEMA_ROW_COUNT(SchemaOutput, __VA_ARGS__),            \
    .output_count = SCHEMA_ROW_COUNT(SchemaOutput, __VA_ARGS__),                                   \
    .outputs = SCHEMA_ROWS(SchemaOutput, __VA_ARGS__)
#define SCHEMA_ATTRS(...)                                                                          \
    .attr_count = SCHEMA_ROW_COUNT(SchemaAttr, __VA_ARGS__),                                       \
    .attrs = SCHEMA_ROWS(SchemaAttr, __VA_ARGS__)
#define SCHEMA_TYPE(dtype) (UINT64_C(1) << (dtype))
#define SCHEMA_FLOATS                                                                              \
    (SCHEMA_TYPE(SARD_FLOAT16) | SCHEMA_TYPE(SARD_BFLOAT16) | SCHEMA_TYPE(SARD_FLOAT32) |          \
     SCHEMA_TYPE(SARD_FLOAT64))

extern const int NEWEST_OPSET;
/* By name, then by version. */
extern const Schema SCHEMAS[];
extern const size_t SCHEMA_COUNT;

/* Part of setting up the operator registry. */
bool schema_index_init(Arena *arena);
/* ONNX's version in force at `opset`, or NULL. */
const Schema *schema_find(const char *name, int opset);
/* The same, or else the one that the operator carries. */
const Schema *op_schema(const struct Op *op, int opset);
/* ONNX's in its own domain. In another, as op_schema. */
const Schema *schema_find_in(const char *domain, const char *type, int opset);
/* That of its operator or its function, or NULL. */
const Schema *node_schema(const Node *node);
const SchemaAttr *schema_attr(const Schema *schema, const char *name);
Status schema_check(const Schema *schema, const Node *node, Error *error);

#endif
