/* The operators that give a training step its effects. Exported, each is just its value. */
#include "ir/eval.h"

#include <math.h>

/* Assign(variable, value) stores the value in the variable. */
static Status eval_assign(const Eval *e) {
    tensor_copy_data(e->inputs[1], e->outputs[0]);
    return SARD_OK;
}

/* RequireFinite(scalar) fails the step before any variable is overwritten. The attribute `what`
 * names the scalar. */
static Status eval_require_finite(const Eval *e) {
    double scalar = tensor_real_at(e->inputs[0], 0);
    if (!isfinite(scalar))
        return FAIL(e->error, SARD_NOT_FINITE,
                    "%s is %s, so no weight was changed: look for NaN or "
                    "infinity in the data, or lower the learning rate",
                    node_string(e->node, "what", "the loss"), isnan(scalar) ? "NaN" : "infinite");
    return eval_copy(e);
}

static void expand_to_last_input(Builder *b, const Node *node, Value **results) {
    (void)b;
    results[0] = node->inputs[node->input_count - 1];
}

OPERATORS(assign) = {
    {.name = "ai.sard.Assign",
     .effect = EFFECT_ORDERED,
     .traits = OP_OVERWRITES,
     .infer = infer_like_input,
     .eval = eval_assign,
     .expand = expand_to_last_input},
    /* Its input as it is now, whatever is overwritten later: a copy, but only of a variable. */
    {.name = "ai.sard.Snapshot",
     .infer = infer_like_input,
     .eval = eval_copy,
     .expand = expand_to_last_input},
    {.name = "ai.sard.RequireFinite",
     .effect = EFFECT_ORDERED,
     .infer = infer_like_input,
     .eval = eval_require_finite,
     .expand = expand_to_last_input},
    END_OF_OPERATORS,
};
