/* From a device-independent graph to a plan. */
#include "runtime/plan.h"

#include "rewrite/stages.h"
#include "runtime/lowering.h"
#include "runtime/mirrors.h"
#include "runtime/nested.h"

static Refusal expand_declined(Builder *b, const Node *node, Value **results) {
    const Backend *backend = rule_context(b);
    if (node->op->eval || node->op->compute || backend->takes(node))
        return "a kernel runs it";
    return expand_node(b, node, results);
}

/* A result that follows from the inputs' sizes is cut from its node, and worked out at binding.
 * So shape arithmetic never runs, and asking for a tensor's shape does not keep the tensor. */
static Refusal detach_sizes(Builder *b, const Node *node, Value **results) {
    const Facts *facts = &node->outputs[0]->facts;
    DimList contents;
    if (node->output_count != 1 || node->op->effect != EFFECT_NONE ||
        !facts_contents(facts, &contents))
        return "the result is not made of sizes";
    for (int i = 0; i < contents.count; i++)
        if (!dim_is_determined(contents.at[i]))
            return "a size depends on data";
    results[0] = build_source(b, facts);
    return APPLIED;
}

static const Rule EXPAND_DECLINED = {"expand-declined", NULL, expand_declined};
const Rule DETACH_SIZES = {"detach-sizes", NULL, detach_sizes};

/* Tuned kernels read through typed pointers, and most weights in a file are not aligned. */
static bool align_constant(Value *value, Arena *arena) {
    if (!value || !value->facts.data || tensor_is_aligned(value->facts.data))
        return true;
    value->facts.data = tensor_clone(arena, value->facts.data);
    return value->facts.data != NULL;
}

/* An embedding table stays in its file, so only the rows that are read are ever loaded. */
static int first_aligned_input(const Node *node, const Backend *backend) {
    return node_is(node, "Gather") && !backend->takes(node) ? 1 : 0;
}

const size_t *find_last_readers(const Graph *graph) {
    size_t *last_reader = NEW_ARRAY(graph->arena, size_t, graph->values.count);
    for (size_t position = 0; last_reader && position < graph->nodes.count; position++) {
        const Node *node = graph->nodes.items[position];
        for (int i = 0; i < node_read_count(node); i++)
            if (node->inputs[i])
                last_reader[node->inputs[i]->id] = position;
    }
    for (size_t i = 0; last_reader && i < graph->outputs.count; i++)
        last_reader[graph->outputs.items[i].value->id] = graph->nodes.count;
    return last_reader;
}

static bool list_constants(Plan *plan) {
    const Graph *graph = plan->graph;
    plan->constants = residents_new(plan->backend->device, graph->arena);
    for (size_t id = 0; plan->constants && id < graph->values.count; id++) {
        const Facts *facts = &graph->values.items[id]->facts;
        if (facts->kind == VALUE_TENSOR && facts->data &&
            !residents_add(plan->constants, facts->data))
            return false;
    }
    return plan->constants != NULL;
}

Status plan_init(Plan *plan, Graph *graph, const Backend *backend, Pool *pool, Error *error) {
    static RuleList RULES = {&UPGRADE, TIDYING_RULES, &DETACH_SIZES, &EXPAND_DECLINED, NULL};
    TRY(defer_unranked(&graph, error));
    TRY(rewrite(&graph, RULES, backend, error));
    TRY(backend->lower(backend, &graph, pool, error));
    TRY(order_by_priority(graph, error));
    TRY(schedule(graph, error));
    for (size_t position = 0; position < graph->nodes.count; position++) {
        const Node *node = graph->nodes.items[position];
        for (int i = first_aligned_input(node, backend); i < node->input_count; i++)
            TRY_MEMORY(align_constant(node->inputs[i], graph->arena), error);
    }
    *plan = (Plan){graph, backend, pool, find_last_readers(graph)};
    TRY_MEMORY(plan->last_reader && (!backend->device || list_constants(plan)), error);
    return nest_bodies(plan, graph, error);
}
