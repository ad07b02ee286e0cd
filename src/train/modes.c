#include "train/modes.h"

#include "rewrite/match.h"
#include "rewrite/stages.h"

enum { FIRST_STATISTIC_INPUT = 3, NORMALISATION_INPUTS = 5, TRAINING_MODE_SINCE = 14 };

static bool uses_batch_statistics(const Node *node) {
    return node_is(node, "BatchNormalization") &&
           (node->opset < TRAINING_MODE_SINCE ? node->output_count > 1
                                              : node_int(node, "training_mode", 0) != 0);
}

const Value *updated_statistic(const Node *node, int index) {
    int output = index - FIRST_STATISTIC_INPUT + 1;
    return uses_batch_statistics(node) && output >= 1 && output < node->output_count
               ? node->outputs[output]
               : NULL;
}

/* Gives an active Dropout the trainer's key. The output's id tells one node's stream from
 * another's. */
static Refusal key_dropout(Builder *b, const Node *node, Value **results) {
    if (!node_input(node, 2))
        return "it has no training mode";
    Value *ratio = node->inputs[1] ? node->inputs[1] : build_scalar(b, SARD_FLOAT32, 0.5);
    if (match_number(ratio, 0) || match_number(node->inputs[2], 0))
        return "it never drops anything";
    Value *key = build_variable(b, rule_context(b));
    build_node(b, "ai.sard.KeyedDropout", ATTRS(attr_int("stream", (int64_t)node->outputs[0]->id)),
               VALUES(node->inputs[0], ratio, node->inputs[2], key), results, node->output_count);
    return APPLIED;
}

/* The same for the operators that draw a random tensor. */
static Refusal key_random(Builder *b, const Node *node, Value **results) {
    if (node->op->effect != EFFECT_RANDOM || !node->op->eval)
        return "it draws no random tensor";
    size_t count = node->attrs.count;
    Attr *attrs = attrs_copy(b->graph->arena, node->attrs, 2);
    if (!builder_check_memory(b, attrs != NULL))
        return APPLIED;
    attrs[count++] = attr_string("operator", node->op->name);
    attrs[count++] = attr_int("stream", (int64_t)node->outputs[0]->id);
    Value *key = build_variable(b, rule_context(b)), *x = node_input(node, 0);
    results[0] =
        OP_WITH(b, "ai.sard.KeyedRandom", ((Attrs){attrs, count}), x ? x : key, x ? key : NULL);
    return APPLIED;
}

static Refusal disable_dropout(Builder *b, const Node *node, Value **results) {
    if (!node_input(node, 2))
        return "it has no training mode";
    build_node(b, "Dropout", NO_ATTRS, node->inputs, 1, results, node->output_count);
    return APPLIED;
}

static Refusal use_running_statistics(Builder *b, const Node *node, Value **results) {
    if (!uses_batch_statistics(node))
        return "it is in inference mode";
    results[0] = build_value(b, "BatchNormalization",
                             ATTRS(attr_float("epsilon", node_float(node, "epsilon", 1e-5))),
                             node->inputs, NORMALISATION_INPUTS);
    /* Means and variances alternate: the running ones, then in old opsets the batch's. */
    for (int i = 1; i < node->output_count; i++)
        results[i] = node->inputs[FIRST_STATISTIC_INPUT + (i - 1) % 2];
    return APPLIED;
}

Status enter_training_mode(Graph **graph, const Tensor *key, Error *error) {
    static const Rule KEY_DROPOUT = {"key-dropout", "Dropout", key_dropout};
    static const Rule KEY_RANDOM = {"key-random", NULL, key_random};
    return rewrite(graph, (RuleList){&KEY_DROPOUT, &KEY_RANDOM, NULL}, key, error);
}

Status enter_inference_mode(Graph **graph, Error *error) {
    static const Rule DISABLE_DROPOUT = {"disable-dropout", "Dropout", disable_dropout};
    static const Rule USE_RUNNING_STATISTICS = {"use-running-statistics", NULL,
                                                use_running_statistics};
    return rewrite(graph, (RuleList){&DISABLE_DROPOUT, &USE_RUNNING_STATISTICS, NULL}, NULL, error);
}
