/* Drops a node whose output is its input. */
#include "rewrite/match.h"
#include "rewrite/stages.h"

static bool may_be_overwritten(const Value *value) {
    while (node_has_trait(value->producer, OP_VIEW))
        value = value->producer->inputs[0];
    return value->variable != NULL;
}

static Value *unchanged_input(const Node *node) {
    const Value *output = node->outputs[0];
    if (node->output_count != 1 || !node_input(node, 0))
        return NULL;
    Value *input = node->inputs[0];
    DimList sizes;
    if (node_is(node, "Expand") && !facts_contents(&node->inputs[1]->facts, &sizes))
        return NULL; /* the shape may yet turn out wrong */
    if (node_has_trait(node, OP_VIEW) || node_is(node, "Cast"))
        return input;
    if (node_is(node, "ai.sard.Snapshot"))
        return may_be_overwritten(input) ? NULL : input;
    double factor;
    input = match_with_scalar(output, "Mul", &factor);
    return input && factor == 1 ? input : NULL;
}

static Refusal drop_idle(Builder *b, const Node *node, Value **results) {
    (void)b;
    const Facts *output = &node->outputs[0]->facts;
    Value *input = node->op->effect == EFFECT_NONE ? unchanged_input(node) : NULL;
    if (!input || input->facts.dtype != output->dtype || !facts_same_shape(&input->facts, output))
        return "the node may change its input";
    results[0] = input;
    return APPLIED;
}

const Rule DROP_IDLE = {"drop-idle", NULL, drop_idle,
                        "Drops an Identity, Cast, Reshape or Expand that changes nothing."};
