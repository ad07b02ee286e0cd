#include "ops/generate/chosen_type.h"
#include "ops/index/positions.h"

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0];
    DType dtype;
    if (x->rank != 2)
        return INFER_FAIL(in, "its input must have rank 2");
    TRY(infer_chosen_type(in, x->dtype, &dtype));
    return infer_output(in, 0, dtype, x->rank, x->dims);
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0];
    Value *is_on =
        build_diagonal(b, build_size(b, x, 0), build_size(b, x, 1), node_int(node, "k", 0));
    results[0] = build_cast(b, is_on, node->outputs[0]->facts.dtype);
}

OPERATORS(eye_like) = {
    {.name = "EyeLike", .oldest = 9, .traits = OP_FLAT, .infer = infer, .expand = expand},
    END_OF_OPERATORS,
};
