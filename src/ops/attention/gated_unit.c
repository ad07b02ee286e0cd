/* SwiGLU and GeGLU: an activation of one input, times the other. */
#include "ops/attention/forms.h"

enum { GATE, LINEAR };

static Status infer(Infer *in) {
    TRY(infer_same_shape(in, in->inputs[LINEAR], in->inputs[GATE]->rank, in->inputs[GATE]->dims));
    return infer_like_input(in);
}

static Status infer_gelu(Infer *in) {
    TRY(op_find("Gelu")->infer(in));
    return infer(in);
}

/* The activation has the same attributes as the node. */
static void expand(Builder *b, const Node *node, Value **results) {
    Value *gate = node->inputs[GATE];
    /* Mul alone would broadcast a symbolic size that turns out to be 1. */
    Value *linear = build_reshape_like(b, build_widened(b, node->inputs[LINEAR]), gate);
    Value *activated = OP_WITH(b, node->op->details, node->attrs, build_widened(b, gate));
    results[0] = build_cast(b, OP(b, "Mul", activated, linear), gate->facts.dtype);
}

OPERATORS(gated_unit) = {
    {.name = "SwiGLU", .oldest = 28, .infer = infer, .expand = expand, .details = "Swish"},
    {.name = "GeGLU", .oldest = 29, .infer = infer_gelu, .expand = expand, .details = "Gelu"},
    END_OF_OPERATORS,
};
