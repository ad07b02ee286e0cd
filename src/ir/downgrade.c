#include "ir/downgrade.h"

#include "ir/infer.h"
#include <string.h>

enum { OPTIONALS_PASS_SINCE = 16 };

bool node_handles(const Node *node, ValueKind kind) {
    bool handles = false;
    for (int i = 0; i < node->input_count; i++)
        handles |= node->inputs[i] && node->inputs[i]->facts.kind == kind;
    for (int i = 0; i < node->output_count; i++)
        handles |= node->outputs[i]->facts.kind == kind;
    return handles;
}

bool passes_later_collections(const Node *node, int opset, int sequences_since) {
    return (opset < sequences_since && node_handles(node, VALUE_SEQUENCE)) ||
           (opset < OPTIONALS_PASS_SINCE && node_handles(node, VALUE_OPTIONAL));
}

bool attr_is_needless(const Attr *attr, const Schema *from, const Schema *to) {
    const SchemaAttr *formal = schema_attr(from, attr->name);
    return formal && formal->fallback && !schema_attr(to, attr->name) &&
           attrs_equal((Attrs){attr, 1}, (Attrs){formal->fallback, 1});
}

Status check_attrs_exist(Attrs attrs, const Schema *schema, Error *error) {
    for (const Attr *attr = attrs.items; attr && attr < attrs.items + attrs.count; attr++)
        if (!attr_is_annotation(attr) && !schema_attr(schema, attr->name))
            return FAIL(error, SARD_UNSUPPORTED, "its attribute '%s' cannot be left out",
                        attr->name);
    return SARD_OK;
}

static Attrs changed_attrs(Builder *b, const Node *node, const Schema *to, Attrs changes) {
    Attr *attrs = attrs_copy(b->graph->arena, changes, node->attrs.count);
    if (!builder_check_memory(b, attrs != NULL))
        return NO_ATTRS;
    size_t count = 0;
    for (size_t i = 0; i < changes.count; i++)
        if (attrs[i].kind != ATTR_UNDEFINED)
            attrs[count++] = attrs[i];
    for (size_t i = 0; i < node->attrs.count; i++) {
        const Attr *attr = &node->attrs.items[i];
        if (!attrs_find(changes, attr->name) && !attr_is_needless(attr, node_schema(node), to))
            attrs[count++] = *attr;
    }
    builder_check(b, check_attrs_exist((Attrs){attrs, count}, to, b->error));
    return (Attrs){attrs, count};
}

void build_respelled(Builder *b, const Node *node, int opset, Attrs changes, Value *const *inputs,
                     int input_count, Value **results) {
    const Schema *schema = schema_find(node->type, opset);
    Node like = *node;
    while (input_count > 0 && !inputs[input_count - 1])
        input_count--;
    like.opset = opset;
    like.inputs = (Value **)inputs;
    like.input_count = input_count;
    if (schema)
        like.attrs = changed_attrs(b, node, schema, changes);
    else
        builder_fail(b, SARD_UNSUPPORTED, "opset %d lacks the operator", opset);
    build_like(b, &like, results);
}

static Attr refuse_computed(Builder *b, const char *name) {
    builder_fail(b, SARD_UNSUPPORTED, "its '%s' must be a constant", name);
    return attr_omitted(name);
}

Attr attr_from_ints(Builder *b, const char *name, const Value *input) {
    if (!input || facts_fixed_count(&input->facts) == 0)
        return attr_omitted(name);
    IntList list;
    const Tensor *data = input->facts.data; /* which may be longer than a list */
    if (!data && !facts_ints(&input->facts, &list))
        return refuse_computed(b, name);
    int count = data ? (int)MIN(tensor_count(data), INT32_MAX) : list.count;
    int64_t *ints = NEW_ARRAY(b->graph->arena, int64_t, count);
    if (!builder_check_memory(b, ints != NULL))
        return attr_omitted(name);
    for (int i = 0; i < count; i++)
        ints[i] = data ? tensor_int_at(data, i) : list.at[i];
    return attr_ints(name, count, ints);
}

Attr attr_from_int(Builder *b, const char *name, const Value *input) {
    Attr list = attr_from_ints(b, name, input);
    return list.count ? attr_int(name, list.ints[0]) : list;
}

Attr attr_from_float(Builder *b, const char *name, const Value *input) {
    double number;
    if (!input || facts_fixed_count(&input->facts) == 0)
        return attr_omitted(name);
    return facts_scalar(&input->facts, &number) ? attr_float(name, number)
                                                : refuse_computed(b, name);
}

static Value *gathered_constant(Builder *b, const Tensor *first, const Tensor *second, int count,
                                const int64_t *places) {
    int64_t elements[MAX_CONTENTS], split = tensor_count(first);
    size_t width = dtype_width(first->dtype);
    for (int i = 0; i < count; i++)
        memcpy((char *)elements + (size_t)i * width,
               places[i] < split ? tensor_element(first, places[i])
                                 : tensor_element(second, places[i] - split),
               width);
    return build_constant(b, &(Tensor){first->dtype, 1, {count}, elements});
}

Value *build_for_all_axes(Builder *b, const Value *x, const Attr *axes, Value *given, Value *fill,
                          int parts) {
    int rank = x->facts.rank, listed = (int)axes->count;
    /* Where any input's rank is unknown, `infer` has not checked the axes. */
    bool are_in_range = listed <= rank;
    for (int i = 0; i < listed; i++)
        are_in_range &= axes->ints[i] >= -rank && axes->ints[i] < rank;
    if (!are_in_range || b->status != SARD_OK)
        return builder_fail(b, SARD_UNSUPPORTED, "its axes are not known to be within the rank");
    int given_count = parts * listed;
    int64_t places[MAX_CONTENTS];
    for (int i = 0; i < parts * rank; i++)
        places[i] = given_count + (facts_fixed_count(&fill->facts) == 1 ? 0 : i);
    for (int i = 0; i < given_count; i++)
        places[i / listed * rank + normalised_axis(axes->ints[i % listed], rank)] = i;
    if (given->facts.data && fill->facts.data && tensor_count(given->facts.data) == given_count)
        return gathered_constant(b, given->facts.data, fill->facts.data, parts * rank, places);
    return OP(b, "Gather", build_concat(b, 0, VALUES(given, fill)),
              build_ints(b, parts * rank, places));
}
