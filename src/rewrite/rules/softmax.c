/* Softmax and LogSoftmax, spelled out as TensorFlow and JAX write them. Spelled out, the logarithm
 * rounds a probability near 1 to nothing. */
#include "rewrite/match.h"
#include "rewrite/stages.h"

/* What is reduced, if `value` reduces one axis with the operator `name` and keeps it. */
static Value *match_row_reduction(const Value *value, const char *name, uint32_t *axis) {
    const Node *node = produced_by(value, name);
    uint32_t axes;
    if (!node || !node_int(node, "keepdims", 1) || !match_reduced_axes(node, &axes) || !axes ||
        (axes & (axes - 1)) || (*axis && axes != *axis))
        return NULL;
    *axis = axes;
    return node->inputs[0];
}

/* x, if `shifted` is x less its maximum, and `sum` is the sum of that one's exponentials. */
static Value *match_logits(const Value *shifted, const Value *sum, uint32_t *axis) {
    Value *x = match_input(shifted, "Sub", 0);
    bool matches = x &&
                   match_input(match_row_reduction(sum, "ReduceSum", axis), "Exp", 0) == shifted &&
                   match_row_reduction(match_input(shifted, "Sub", 1), "ReduceMax", axis) == x;
    return matches ? x : NULL;
}

static Refusal replace(Builder *b, const char *name, const Value *shifted, const Value *sum,
                       Value **results) {
    uint32_t axis = 0;
    Value *x = match_logits(shifted, sum, &axis);
    if (!x)
        return "it does not normalise the exponentials of a row less its maximum";
    results[0] = OP_WITH(b, name, ATTRS(attr_int("axis", __builtin_ctz(axis))), x);
    return APPLIED;
}

static Refusal fuse_softmax(Builder *b, const Node *node, Value **results) {
    return replace(b, "Softmax", match_input(node->inputs[0], "Exp", 0), node->inputs[1], results);
}

static Refusal fuse_log_softmax(Builder *b, const Node *node, Value **results) {
    return replace(b, "LogSoftmax", node->inputs[0], match_input(node->inputs[1], "Log", 0),
                   results);
}

const Rule FUSE_SOFTMAX = {"fuse-softmax", "Div", fuse_softmax, "Recognises Softmax."};
const Rule FUSE_LOG_SOFTMAX = {"fuse-log-softmax", "Sub", fuse_log_softmax,
                               "Recognises LogSoftmax."};
