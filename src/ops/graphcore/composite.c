#include "ops/graphcore/composite.h"

#include <string.h>

Status infer_by_expanding(Infer *in) {
    Graph *sketch = graph_new(in->arena, in->symbols);
    TRY_MEMORY(sketch, in->error);
    Builder b = builder_on(sketch, in->error);
    Node node = *in->node;
    Value **results = build_value_array(&b, (size_t)in->output_count);
    node.inputs = build_value_array(&b, (size_t)node_read_count(&node));
    for (int i = 0; node.inputs && i < node_read_count(&node); i++)
        node.inputs[i] = in->inputs[i] ? build_source(&b, in->inputs[i]) : NULL;
    TRY(b.status);
    node.op->expand(&b, &node, results);
    if (b.status == SARD_UNSUPPORTED)
        return SARD_OK;
    TRY(b.status);
    for (int i = 0; i < in->output_count; i++)
        in->outputs[i] = facts_without_contents(&results[i]->facts);
    return SARD_OK;
}

static const Attr *setting(const Node *node, const char *name) {
    const Attr *given = node_attr(node, name);
    return given ? given : schema_attr(node->op->schema, name)->fallback;
}

int64_t int_setting(const Node *node, const char *name) {
    return setting(node, name)->integer;
}

double float_setting(const Node *node, const char *name) {
    return setting(node, name)->real;
}

const char *string_setting(const Node *node, const char *name) {
    return setting(node, name)->string;
}

bool require(Builder *b, bool holds, const char *format, ...) {
    if (!holds && b->status == SARD_OK) {
        Error cause;
        va_list arguments;
        va_start(arguments, format);
        error_set_va(&cause, SARD_INVALID_MODEL, format, arguments);
        va_end(arguments);
        builder_fail(b, SARD_INVALID_MODEL, "%s", cause.message);
    }
    return holds && b->status == SARD_OK;
}

static const char *input_name(const Node *node, int input) {
    const Schema *schema = node->op->schema;
    return schema->inputs[MIN(input, schema->input_count - 1)].name;
}

bool require_rank(Builder *b, const Node *node, int input, int rank) {
    return require(b, node->inputs[input]->facts.rank == rank, "its input %s must have rank %d",
                   input_name(node, input), rank);
}

bool require_shape(Builder *b, const Node *node, int input, int rank, const Dim *dims) {
    const Value *value = node_input(node, input);
    bool fits = !value || value->facts.rank == rank;
    for (int axis = 0; value && fits && axis < rank; axis++)
        fits = !dim_differ(value->facts.dims[axis], dims[axis]);
    return require(b, fits, "its input %s must have the shape %s", input_name(node, input),
                   dims_text(dims, rank).text);
}

bool require_axis(Builder *b, int64_t axis, int rank, int *normalised) {
    return b->status == SARD_OK &&
           builder_check(b, infer_axis(&(Infer){.error = b->error}, axis, rank, normalised));
}

bool require_axes(Builder *b, const Attr *attr, int rank, uint32_t *mask) {
    *mask = 0;
    for (size_t i = 0; attr && i < attr->count; i++) {
        int axis;
        if (!require_axis(b, attr->ints[i], rank, &axis) ||
            !require(b, !(*mask >> axis & 1), "its %s name axis %d twice", attr->name, axis))
            return false;
        *mask |= 1U << axis;
    }
    return b->status == SARD_OK;
}

bool require_choice(Builder *b, const Node *node, const char *name, const char *const *choices,
                    int *choice) {
    const char *given = string_setting(node, name);
    Phrase known = {""};
    for (*choice = 0; choices[*choice] && strcmp(choices[*choice], given) != 0; ++*choice)
        phrase_append(&known, "%s%s", *choice ? ", " : "", choices[*choice]);
    return require(b, choices[*choice] != NULL, "its %s must be one of %s, not '%s'", name,
                   known.text, given);
}

Value *build_count(Builder *b, Value *count) {
    return OP(b, "Range", build_int(b, 0), count->facts.rank ? OP(b, "Squeeze", count) : count,
              build_int(b, 1));
}

Value *build_between(Builder *b, Value *x, int axis, Value *first, Value *end) {
    return OP(b, "Slice", x, first, end, INTS(b, axis));
}

Value *build_gather(Builder *b, Value *x, int axis, Value *indices) {
    return OP_WITH(b, "Gather", ATTRS(attr_int("axis", axis)), x,
                   build_cast(b, indices, SARD_INT64));
}

Value *build_joined(Builder *b, Value *const *vectors, int count) {
    return build_concat(b, 0, vectors, count);
}
