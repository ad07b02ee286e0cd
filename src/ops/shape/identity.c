#include "ir/downgrade.h"
#include "ir/eval.h"

enum { SEQUENCES_SINCE = 14 };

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

static bool differs_at(const Node *node, int opset) {
    return passes_later_collections(node, opset, SEQUENCES_SINCE);
}

OPERATORS(identity) = {
    {.name = "Identity",
     .oldest = 1,
     .traits = OP_VIEW | OP_REARRANGES | OP_MOVES_DATA | OP_INFERS_FROM_LESS,
     .infer = infer,
     .differs_at = differs_at,
     .eval = eval_copy,
     .grad = grad},
    END_OF_OPERATORS,
};
