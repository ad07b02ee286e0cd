#include "ir/eval.h"

static Status infer(Infer *in) {
    TRY(infer_like_input(in));
    return infer_same_contents(in);
}

static void grad(const Grad *g) {
    g->dx[0] = g->dy[0];
}

OPERATORS(identity) = {
    {.name = "Identity",
     .oldest = 1,
     .traits = OP_VIEW | OP_REARRANGES | OP_MOVES_DATA,
     .infer = infer,
     .eval = eval_copy,
     .grad = grad},
    END_OF_OPERATORS,
};
