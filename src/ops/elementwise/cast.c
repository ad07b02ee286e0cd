#include "ir/builder.h"
#include "ir/eval.h"

#include <inttypes.h>

static Status infer(Infer *in) {
    int64_t to = node_int(in->node, "to", 0);
    if (to <= 0 || to > INT16_MAX || (to != SARD_STRING && !dtype_bits((DType)to)))
        return INFER_FAIL(in, "%" PRId64 " is not a data type", to);
    TRY(infer_output(in, 0, (DType)to, in->inputs[0]->rank, in->inputs[0]->dims));
    return to == SARD_BOOL && in->inputs[0]->dtype != SARD_BOOL ? SARD_OK : infer_same_contents(in);
}

static Status eval(const Eval *e) {
    tensor_convert(e->inputs[0], e->outputs[0]);
    return SARD_OK;
}

static void grad(const Grad *g) {
    g->dx[0] = build_cast(g->builder, g->dy[0], g->node->inputs[0]->facts.dtype);
}

static Status infer_like(Infer *in) {
    return infer_output(in, 0, in->inputs[1]->dtype, in->inputs[0]->rank, in->inputs[0]->dims);
}

static void expand_like(Builder *b, const Node *node, Value **results) {
    results[0] = build_cast(b, node->inputs[0], node->inputs[1]->facts.dtype);
}

OPERATORS(cast) = {
    {.name = "Cast",
     .oldest = 6,
     .traits = OP_ELEMENTWISE | OP_REARRANGES,
     .infer = infer,
     .eval = eval,
     .grad = grad},
    {.name = "CastLike",
     .oldest = 15,
     .traits = OP_REARRANGES,
     .infer = infer_like,
     .expand = expand_like},
    END_OF_OPERATORS,
};
