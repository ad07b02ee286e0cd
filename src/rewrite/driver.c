#include "rewrite/rewrite.h"

#include <string.h>

/* How deep replacements of replacements may go; beyond it, nodes stay as they are. */
enum { DEEPEST_REWRITE = 32, MOST_MERGE_CANDIDATES = 16 };

typedef struct Pass {
    const Rule *const *rules;
    const void *context;
    int depth;
    Map by_inputs; /* a node's inputs -> Seen */
} Pass;

typedef struct Seen {
    const Node *node;
    const struct Seen *next;
} Seen;

const void *rule_context(const Builder *b) {
    return ((const Pass *)b->interceptor)->context;
}

static bool apply_rules(Builder *b, Pass *pass, const Node *node, Value **results) {
    const Node *origin = b->origin;
    Phase phase = b->phase;
    b->origin = node;
    b->phase = node->phase;
    pass->depth++;
    const Rule *const *rule = pass->rules;
    for (; *rule && b->status == SARD_OK; rule++)
        if ((!(*rule)->root || node_is(node, (*rule)->root)) &&
            (*rule)->apply(b, node, results) == APPLIED)
            break;
    pass->depth--;
    b->origin = origin;
    b->phase = phase;
    return *rule != NULL || b->status != SARD_OK;
}

static bool is_same_work(const Node *a, const Node *b) {
    return a->op == b->op && a->payload == b->payload && a->output_count == b->output_count &&
           a->opset == b->opset && attrs_equal(a->attrs, b->attrs);
}

static bool merge_with_twin(Builder *b, Pass *pass, const Node *node, Value **results) {
    size_t size = (size_t)node_read_count(node) * sizeof(Value *);
    if (node->op->effect != EFFECT_NONE || size == 0)
        return false;
    const Seen *first = map_get(&pass->by_inputs, node->inputs, size), *seen = first;
    for (int tried = 0; seen && tried < MOST_MERGE_CANDIDATES; seen = seen->next, tried++) {
        if (is_same_work(seen->node, node)) {
            memcpy(results, seen->node->outputs, (size_t)node->output_count * sizeof(Value *));
            return true;
        }
    }
    Arena *arena = b->graph->arena;
    seen = arena_copy(arena, &(Seen){node, first}, sizeof(Seen));
    return !builder_check_memory(b, seen &&
                                        map_put(&pass->by_inputs, arena, node->inputs, size, seen));
}

static bool intercept(Builder *b, Node *node, Value **results) {
    Pass *pass = b->interceptor;
    return (pass->depth < DEEPEST_REWRITE && apply_rules(b, pass, node, results)) ||
           merge_with_twin(b, pass, node, results);
}

Status rewrite(Graph **graph, const Rule *const *rules, const void *context, Error *error) {
    const Graph *source = *graph;
    Graph *target = graph_new(source->arena, source->symbols);
    TRY_MEMORY(target, error);
    Pass pass = {.rules = rules, .context = context};
    Builder b = builder_on(target, error);
    b.intercept = intercept;
    b.interceptor = &pass;

    Copier copier;
    TRY(copier_init(&copier, &b, source));
    copy_inputs(&copier, source);
    for (size_t i = 0; i < source->nodes.count && b.status == SARD_OK; i++)
        copy_node(&copier, source->nodes.items[i]);
    TRY(copy_outputs(&copier, source));
    *graph = target;
    return SARD_OK;
}
