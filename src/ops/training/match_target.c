/* MatchTarget(target, shape) is a Reshape that only adds or drops axes of size 1. Broadcasting a
 * loss's target instead would train on a wrong loss without a word. */
#include "ir/builder.h"
#include "ir/eval.h"

static DimList without_ones(const Facts *facts) {
    DimList sizes = {0};
    for (int axis = 0; axis < facts->rank; axis++)
        if (!dim_is(facts->dims[axis], 1))
            sizes.at[sizes.count++] = facts->dims[axis];
    return sizes;
}

static Status infer(Infer *in) {
    const Facts *target = in->inputs[0], *wanted = &in->outputs[0];
    TRY(infer_output_shaped_by(in, 0, target->dtype, in->inputs[1]));
    if (!facts_shape_is_fixed(target) || !facts_shape_is_fixed(wanted))
        return SARD_OK;
    DimList given = without_ones(target), needed = without_ones(wanted);
    if (facts_same_shape(&(Facts){.rank = given.count, .dims = given.at},
                         &(Facts){.rank = needed.count, .dims = needed.at}))
        return SARD_OK;
    return FAIL(in->error, SARD_INVALID_DATA, "'%s' has shape %s, but the loss on '%s' needs %s",
                node_string(in->node, "target", ""), facts_shape_text(target).text,
                node_string(in->node, "output", ""), facts_shape_text(wanted).text);
}

static void expand(Builder *b, const Node *node, Value **results) {
    results[0] = build_reshape(b, node->inputs[0], node->inputs[1]);
}

static void grad(const Grad *g) {
    g->dx[0] = build_reshape_like(g->builder, g->dy[0], g->node->inputs[0]);
}

OPERATORS(match_target) = {
    {.name = "ai.sard.MatchTarget",
     .traits = OP_VIEW,
     .infer = infer,
     .eval = eval_copy,
     .expand = expand,
     .grad = grad},
    END_OF_OPERATORS,
};
