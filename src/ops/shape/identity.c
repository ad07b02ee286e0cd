#include "ir/eval.h"

static Status infer(Infer *in) {
    if (in->inputs[0]->kind != VALUE_TENSOR) {
        in->outputs[0] = facts_without_contents(in->inputs[0]);
        in->outputs[0].items = in->inputs[0]->items;
        return SARD_OK;
    }
    TRY(infer_like_input(in));
    return infer_same_contents(in);
}

static void grad(const Grad *g) {
    g->dx[0] = g->dy[0];
}

OPERATORS(identity) = {
    {.name = "Identity",
     .oldest = 1,
     .traits = OP_VIEW | OP_REARRANGES | OP_MOVES_DATA | OP_INFERS_FROM_LESS,
     .infer = infer,
     .eval = eval_copy,
     .grad = grad},
    END_OF_OPERATORS,
};
