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

extern const int NEWEST_OPSET;
/* By name, then by version. */
extern const Schema SCHEMAS[];
extern const size_t SCHEMA_COUNT;

/* Part of setting up the operator registry. */
bool schema_index_init(Arena *arena);
/* The version in force at `opset`, or NULL. */
const Schema *schema_find(const char *name, int opset);
const Schema *schema_find_in(const char *domain, const char *type, int opset);
/* That of its operator or its function, or NULL. */
const Schema *node_schema(const Node *node);
const SchemaAttr *schema_attr(const Schema *schema, const char *name);
Status schema_check(const Schema *schema, const Node *node, Error *error);

#endif
