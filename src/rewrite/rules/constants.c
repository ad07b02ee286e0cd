/* What a model can know before it runs, within a budget for the size of its file. */
#include "rewrite/model_rules.h"

/* Growth of no more than this is not counted: the node that goes takes about as much. */
enum { FREE_BYTES = 256, GROWTH_INSIDE_EXPANSIONS = 4 };

static Refusal lift_constant(Builder *b, const Node *node, Value **results) {
    const Tensor *data = node->outputs[0]->facts.data;
    if (!data || node_attr(node, "sparse_value"))
        return "it is not a dense tensor";
    const Attr *value = node_attr(node, "value");
    const StoredTensor *stored =
        value ? value->tensor
              : arena_copy(b->graph->arena, &(StoredTensor){.tensor = *data}, sizeof *stored);
    results[0] = build_stored(b, stored, STANDING_CONSTANT);
    return APPLIED;
}

static Refusal fold_or_expand(Builder *b, const Node *node, Value **results) {
    if (node->op->eval || !node->op->expand)
        return fold_node(b, node, *(const int64_t *)rule_context(b), results);
    return expand_node(b, node, results);
}

/* Operators compute only in their newest spelling, and some only through their expansion. So the
 * node is rewritten by itself, as the runtime would, until only constants are left. */
static Status fold_alone(const Node *node, int64_t elements, Arena *scratch, Graph **graph,
                         Error *error) {
    static const Rule FOLD_OR_EXPAND = {"fold-or-expand", NULL, fold_or_expand};
    Value **inputs = NEW_ARRAY(scratch, Value *, node->input_count + node->output_count);
    *graph = graph_new(scratch, symbols_new(scratch));
    TRY_MEMORY(inputs && *graph, error);
    Builder b = builder_on(*graph, error);
    for (int i = 0; i < node->input_count; i++)
        inputs[i] = node->inputs[i] ? build_constant(&b, node->inputs[i]->facts.data) : NULL;
    rebuild_with(&b, node, inputs, inputs + node->input_count);
    for (int i = 0; i < node->output_count; i++)
        builder_check_memory(&b, graph_add_output(*graph, inputs[node->input_count + i], NULL));
    TRY(b.status);
    return rewrite(graph, (RuleList){&UPGRADE, &FOLD_OR_EXPAND, NULL}, &elements, error);
}

/* The largest input of floats: a result is a weight if that is. */
static const Value *heaviest_input(const Node *node) {
    const Value *heaviest = NULL;
    for (int i = 0; i < node->input_count; i++) {
        const Value *input = node->inputs[i];
        if (input && dtype_is(input->facts.dtype, TYPES_FLOAT) &&
            (!heaviest || tensor_count(input->facts.data) > tensor_count(heaviest->facts.data)))
            heaviest = input;
    }
    return heaviest;
}

static Refusal keep_results(Builder *b, const Node *node, const Graph *folded, Value **results) {
    const Value *first = node_input(node, 0);
    for (int i = 0; i < node->output_count; i++) {
        const Tensor *tensor = folded->outputs.items[i].value->facts.data;
        if (!tensor)
            return "sard cannot compute it ahead";
        if (!first || tensor->data != first->facts.data->data)
            tensor = tensor_clone(b->graph->arena, tensor);
        if (builder_check_memory(b, tensor != NULL))
            results[i] = build_derived(
                b, tensor, dtype_is(tensor->dtype, TYPES_FLOAT) ? heaviest_input(node) : NULL);
    }
    return APPLIED;
}

/* An input goes with its last reader. */
static double bytes_freed(Builder *b, const Value *input) {
    if (!input || (input->initializer && input->initializer->sparse) || rule_readers(b, input) > 1)
        return 0;
    return (double)tensor_bytes(input->facts.data);
}

static Refusal measure_fold(Builder *b, const Node *node, double *growth, int64_t *elements) {
    for (int i = 0; i < node->input_count; i++) {
        if (node->inputs[i] && !node->inputs[i]->facts.data)
            return "an input is not constant";
        *growth -= bytes_freed(b, node->inputs[i]);
    }
    for (int i = 0; i < node->output_count; i++) {
        const Facts *facts = &node->outputs[i]->facts;
        int64_t count = facts_fixed_count(facts);
        if (count < 0 || count > INT64_MAX / GROWTH_INSIDE_EXPANSIONS)
            return "the size of a result is not known";
        int bits = facts->dtype == SARD_STRING ? 8 * (int)sizeof(String) : dtype_bits(facts->dtype);
        *growth += (double)count * bits / 8;
        *elements = MAX(*elements, GROWTH_INSIDE_EXPANSIONS * count);
    }
    return APPLIED;
}

static Refusal fold_constants(Builder *b, const Node *node, Value **results) {
    if (node->op->effect != EFFECT_NONE || next_subgraph(&(Subgraphs){node}))
        return "the operator is not pure";
    /* Runtimes recognise quantised layers by it. */
    if (node_is(node, "Constant") || node_is(node, "DequantizeLinear"))
        return "the node is how its result is stored";
    if (fold_inferred(b, node, results) == APPLIED)
        return APPLIED;
    double growth = 0;
    int64_t elements = 0, *bytes_left = ((const FoldBudget *)rule_context(b))->bytes_left;
    Refusal refusal = measure_fold(b, node, &growth, &elements);
    if (refusal || growth > (double)MAX(*bytes_left, FREE_BYTES))
        return refusal ? refusal : "the file would grow too much";
    Arena scratch = {0};
    Graph *folded;
    if (builder_check(b, fold_alone(node, elements, &scratch, &folded, b->error)))
        refusal = keep_results(b, node, folded, results);
    arena_free(&scratch);
    if (!refusal && b->status == SARD_OK && (growth > FREE_BYTES || growth < 0))
        *bytes_left -= (int64_t)growth;
    return refusal;
}

static Refusal inline_branch(Builder *b, const Node *node, Value **results) {
    IntList condition;
    if (!facts_ints(&node->inputs[0]->facts, &condition) || condition.count != 1)
        return "the condition is not known";
    const Graph *taken = node_attr(node, condition.at[0] ? "then_branch" : "else_branch")->graph;
    Value *const *captured = node->inputs + node->input_count;
    for (Subgraphs walk = {node}; next_subgraph(&walk) && walk.graph != taken;)
        captured += walk.graph->captures.count;
    Value **copies = NEW_ARRAY(b->graph->arena, Value *, taken->values.count);
    if (!builder_check_memory(b, copies != NULL))
        return APPLIED;
    for (size_t i = 0; i < taken->captures.count; i++)
        copies[taken->captures.items[i]->id] = captured[i];
    build_graph(b, taken, copies, results);
    return APPLIED;
}

const Rule LIFT_CONSTANTS = {"lift-constants", "Constant", lift_constant,
                             "Makes an initializer of a Constant."};
const Rule FOLD_CONSTANTS = {"fold-constants", NULL, fold_constants,
                             "Computes what depends only on constants and fixed sizes."};
const Rule INLINE_BRANCHES = {"inline-branches", "If", inline_branch,
                              "Replaces an If whose condition is known with its branch."};
