/* Rules that hand a node to its own operator's `upgrade` or `expand`. */
#include "rewrite/stages.h"

static bool reads_symbolic_sizes(const Node *node) {
    for (int i = 0; i < node->input_count; i++) {
        const Facts *facts = node->inputs[i] ? &node->inputs[i]->facts : NULL;
        if (facts && (!facts_shape_is_fixed(facts) || (facts->contents && !facts->data)))
            return true;
    }
    return false;
}

/* The replacement may broadcast a size of 1 that the node itself would refuse. */
static void keep_for_binding(Builder *b, const Node *node) {
    Symbols *symbols = b->graph->symbols;
    if (reads_symbolic_sizes(node) && !op_is_internal(node->op))
        builder_check_memory(b, LIST_PUSH(symbols->arena, &symbols->replaced, node));
}

static Refusal replace_with(Replacer replacer, Builder *b, const Node *node, Value **results) {
    if (node_reads_unranked(node))
        return "the rank of an input depends on data";
    keep_for_binding(b, node);
    replacer(b, node, results);
    return APPLIED;
}

Refusal expand_node(Builder *b, const Node *node, Value **results) {
    return node->op->expand ? replace_with(node->op->expand, b, node, results)
                            : "the operator has no expansion";
}

static Refusal upgrade(Builder *b, const Node *node, Value **results) {
    if (node->opset >= node->op->newest_since || !node->op->upgrade)
        return "the node has the newest spelling";
    return replace_with(node->op->upgrade, b, node, results);
}

static Refusal expand_composite(Builder *b, const Node *node, Value **results) {
    if (node->op->grad || op_is_internal(node->op))
        return "a back end may have a kernel for it";
    return expand_node(b, node, results);
}

static Refusal expand_internal(Builder *b, const Node *node, Value **results) {
    if (!op_is_internal(node->op) && !node_has_trait(node, OP_CUSTOM))
        return "the operator is standard";
    return expand_node(b, node, results);
}

const Rule UPGRADE = {"upgrade", NULL, upgrade};
const Rule EXPAND_COMPOSITE = {"expand-composite", NULL, expand_composite};
const Rule EXPAND_INTERNAL = {"expand-internal", NULL, expand_internal};
