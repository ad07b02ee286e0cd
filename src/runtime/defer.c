#include "ir/body.h"
#include "ir/prints.h"
#include "rewrite/rewrite.h"
#include "runtime/nested.h"

/* A deferred part may defer the rest of itself again, so this also bounds the nesting. */
enum { MOST_NODES_DEFERRED = 256 };

static bool may_defer(const Node *node) {
    return node->phase != PHASE_UPDATE && !node_has_trait(node, OP_OVERWRITES);
}

static bool must_wait(const Node *node) {
    return node_reads_unranked(node) && may_defer(node);
}

/* The deferred node keeps what was known of the values that it now computes. */
static Status add_deferred(Copier *copier, Attr body, const ValueList *escaping, Phase phase) {
    Builder *b = copier->builder;
    Facts *facts = NEW_ARRAY(b->graph->arena, Facts, escaping->count);
    Value **results = build_value_array(b, escaping->count);
    const Attr *attrs = attrs_copy(b->graph->arena, ATTRS(body), 0);
    if (!builder_check_memory(b, facts && attrs) || !escaping->count)
        return b->status;
    for (size_t i = 0; i < escaping->count; i++)
        facts[i] = facts_without_contents(&escaping->items[i]->facts);
    Node like = {.op = op_find("ai.sard.Deferred"),
                 .type = "Deferred",
                 .phase = phase,
                 .inputs = body.graph->captured.items,
                 .capture_count = (int)body.graph->captured.count,
                 .output_count = (int)escaping->count,
                 .attrs = {attrs, 1},
                 .payload = facts};
    build_like(b, &like, results);
    for (size_t i = 0; i < escaping->count; i++)
        copier->copies[escaping->items[i]->id] = results[i];
    return b->status;
}

/* Copies nodes first to end - 1 as one node. */
static Status defer_nodes(Copier *copier, const Graph *source, size_t first, size_t end,
                          const size_t *last_reader) {
    Builder *b = copier->builder, body = body_builder(b);
    Copier inner = {&body, copier->copies};
    ValueList escaping = {0};
    for (size_t position = first; position < end; position++) {
        const Node *node = source->nodes.items[position];
        for (int i = 0; i < node_read_count(node); i++)
            copy_of(copier, node->inputs[i]);
        copy_node(&inner, node);
        for (int i = 0; i < node->output_count && body.status == SARD_OK; i++) {
            if (last_reader[node->outputs[i]->id] < end && !node_prints(node))
                continue;
            TRY_MEMORY(LIST_PUSH(b->graph->arena, &escaping, node->outputs[i]), b->error);
            body_output(&body, copy_of(&inner, node->outputs[i]));
        }
    }
    return add_deferred(copier, attr_body("body", &body), &escaping,
                        source->nodes.items[first]->phase);
}

Status defer_unranked(Graph **graph, Error *error) {
    const Graph *source = *graph;
    size_t count = source->nodes.count, position = 0;
    while (position < count && !must_wait(source->nodes.items[position]))
        position++;
    if (position == count)
        return SARD_OK;
    Graph *target = graph_new(source->arena, source->symbols);
    const size_t *last_reader = find_last_readers(source);
    TRY_MEMORY(target && last_reader, error);
    Builder b = builder_on(target, error);
    Copier copier;
    TRY(copier_init(&copier, &b, source));
    copy_inputs(&copier, source);
    for (position = 0; position < count && b.status == SARD_OK;) {
        size_t first = position++;
        if (!must_wait(source->nodes.items[first])) {
            copy_node(&copier, source->nodes.items[first]);
            continue;
        }
        while (position < MIN(first + MOST_NODES_DEFERRED, count) &&
               may_defer(source->nodes.items[position]))
            position++;
        TRY(defer_nodes(&copier, source, first, position, last_reader));
    }
    *graph = target;
    return copy_outputs(&copier, source);
}
