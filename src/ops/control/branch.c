/* If: its types and shapes. */
#include "ops/control/bodies.h"

/* A branch may be wrong for shapes with which it is never taken, so its mistakes are let be. */
static Status infer_branch(const Infer *in, const char *name, Facts **outputs) {
    const Graph *body;
    TRY(find_body(in, name, 0, in->output_count, &body));
    return infer_subgraph(in, body, NULL, false, outputs);
}

static Status infer(Infer *in) {
    int64_t count = facts_fixed_count(in->inputs[0]);
    if (count != -1 && count != 1)
        return INFER_FAIL(in, "its condition must have one element");
    Facts *when_true, *when_false;
    TRY(infer_branch(in, "then_branch", &when_true));
    TRY(infer_branch(in, "else_branch", &when_false));
    for (int i = 0; i < in->output_count; i++)
        TRY(join_facts(in, &when_true[i], &when_false[i], &in->outputs[i]));
    return SARD_OK;
}

OPERATORS(branch) = {
    {.name = "If", .oldest = 1, .traits = OP_INFERS_FROM_LESS | OP_SHAPES_ONLY, .infer = infer},
    END_OF_OPERATORS,
};
