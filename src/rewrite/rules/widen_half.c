/* Computes float16 and bfloat16 nodes in float32, where the tuned kernels are. A result is rounded
 * only where the model casts it, tests it for equality or gives it out, not between two such nodes.
 */
#include "ir/body.h"
#include "rewrite/match.h"
#include "rewrite/stages.h"

static bool is_half(const Value *value) {
    return value && value->facts.kind == VALUE_TENSOR &&
           (value->facts.dtype == SARD_FLOAT16 || value->facts.dtype == SARD_BFLOAT16);
}

static Value *widened(Builder *b, Value *value) {
    Value *wide = match_input(value, "ai.sard.Narrow", 0);
    return wide ? wide : build_cast(b, value, SARD_FLOAT32);
}

static Refusal look_through_narrow(Builder *b, const Node *node, Value **results) {
    DType to = node->outputs[0]->facts.dtype;
    if (!produced_by(node->inputs[0], "ai.sard.Narrow") ||
        (to != SARD_FLOAT32 && to != SARD_FLOAT64))
        return "it does not widen a result that was computed wide";
    results[0] = build_cast(b, widened(b, node->inputs[0]), to);
    return APPLIED;
}

/* Moving elements is as cheap in half precision, unless they are wide already. */
static bool gains_by_widening(const Node *node) {
    bool only_moves = node_has_trait(node, OP_MOVES_DATA) || node_has_trait(node, OP_VIEW);
    for (int i = 0; i < node->input_count; i++)
        if (is_half(node->inputs[i]) &&
            (!only_moves || produced_by(node->inputs[i], "ai.sard.Narrow")))
            return true;
    return false;
}

static Refusal widen_half(Builder *b, const Node *node, Value **results) {
    if (node_is(node, "Cast"))
        return look_through_narrow(b, node, results);
    if (node_is(node, "Equal"))
        return "it compares rounded results, which also lets IsInf see an overflow";
    if (node->op->compute || node->op->effect != EFFECT_NONE ||
        node_has_trait(node, OP_ANY_TYPE | OP_QUANTIZES) || node_reads_unranked(node) ||
        !gains_by_widening(node))
        return "it does not compute in half precision";
    Value **inputs = build_value_array(b, (size_t)node_read_count(node));
    if (!inputs)
        return APPLIED;
    for (int i = 0; i < node_read_count(node); i++)
        inputs[i] = is_half(node->inputs[i]) ? widened(b, node->inputs[i]) : node->inputs[i];
    rebuild_with(b, node, inputs, results);
    for (int i = 0; i < node->output_count; i++) {
        DType dtype = node->outputs[i]->facts.dtype;
        if (results[i]->facts.dtype != dtype)
            results[i] = OP_WITH(b, "ai.sard.Narrow", ATTRS(attr_int("to", dtype)), results[i]);
    }
    return APPLIED;
}

const Rule WIDEN_HALF = {"widen-half", NULL, widen_half,
                         "Computes float16 and bfloat16 nodes in float32."};
