/* Inference gives a Constant's data, so it always folds away and needs no kernel. */
#include "ir/downgrade.h"
#include "ir/infer.h"

#include <string.h>

/* NULL when memory runs out. */
static sard_string_view *views_of(const char *const *strings, size_t count, Arena *arena) {
    sard_string_view *views = NEW_ARRAY(arena, sard_string_view, count);
    for (size_t i = 0; views && i < count; i++)
        views[i] = (sard_string_view){strings[i], strlen(strings[i])};
    return views;
}

static bool tensor_of_attr(const Attr *attr, Arena *arena, Tensor *tensor) {
    switch (attr->kind) {
    case ATTR_TENSOR:
    case ATTR_SPARSE_TENSOR:
        *tensor = attr->tensor->tensor;
        return true;
    case ATTR_FLOAT:
        *tensor = (Tensor){SARD_FLOAT32, .data = (void *)&attr->real};
        return true;
    case ATTR_INT:
        *tensor = (Tensor){SARD_INT64, .data = (void *)&attr->integer};
        return true;
    case ATTR_FLOATS:
        *tensor = (Tensor){SARD_FLOAT32, 1, {(int64_t)attr->count}, (void *)attr->reals};
        return true;
    case ATTR_INTS:
        *tensor = (Tensor){SARD_INT64, 1, {(int64_t)attr->count}, (void *)attr->ints};
        return true;
    case ATTR_STRING:
        *tensor = (Tensor){SARD_STRING, .data = views_of(&attr->string, 1, arena)};
        return true;
    case ATTR_STRINGS:
        *tensor = (Tensor){
            SARD_STRING, 1, {(int64_t)attr->count}, views_of(attr->strings, attr->count, arena)};
        return true;
    default:
        return false;
    }
}

static Status infer(Infer *in) {
    const Attr *value = NULL;
    int count = 0;
    for (size_t i = 0; i < in->node->attrs.count; i++) {
        if (!attr_is_annotation(&in->node->attrs.items[i])) {
            value = &in->node->attrs.items[i];
            count++;
        }
    }
    if (count != 1)
        return INFER_FAIL(in, "it must have one value, but has %d", count);
    Tensor *tensor = NEW(in->arena, Tensor);
    TRY_MEMORY(tensor, in->error);
    if (!tensor_of_attr(value, in->arena, tensor))
        return FAIL(in->error, SARD_UNSUPPORTED, "sard cannot read its attribute '%s'",
                    value->name);
    TRY_MEMORY(tensor->dtype != SARD_STRING || tensor->data || !tensor_count(tensor), in->error);
    TRY_MEMORY(facts_of_shape(&in->outputs[0], tensor, in->arena), in->error);
    in->outputs[0].data = tensor;
    return SARD_OK;
}

/* An initializer may be of any type, in any opset. */
static void downgrade(Builder *b, const Node *node, int opset, Value **results) {
    const Tensor *data = node->outputs[0]->facts.data;
    results[0] = data ? build_constant(b, data)
                      : builder_fail(b, SARD_UNSUPPORTED, "opset %d cannot hold its value", opset);
}

OPERATORS(constant) = {{.name = "Constant", .oldest = 1, .infer = infer, .downgrade = downgrade},
                       END_OF_OPERATORS};
