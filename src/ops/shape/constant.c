/* Inference gives a Constant's data, so it always folds away and needs no kernel. */
#include "ir/infer.h"

static bool tensor_of_attr(const Attr *attr, Tensor *tensor) {
    switch (attr->kind) {
    case ATTR_TENSOR:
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
    if (!tensor_of_attr(value, tensor))
        return FAIL(in->error, SARD_UNSUPPORTED, "sard cannot read its attribute '%s'",
                    value->name);
    TRY_MEMORY(facts_of_shape(&in->outputs[0], tensor, in->arena), in->error);
    in->outputs[0].data = tensor;
    return SARD_OK;
}

OPERATORS(constant) = {{.name = "Constant", .oldest = 1, .infer = infer}, END_OF_OPERATORS};
