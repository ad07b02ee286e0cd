#include "edit/flatten.h"

#include "edit/stored.h"
#include "ir/analyse.h"
#include "ir/body.h"

/* A body whose values have stand-ins in the main graph. */
typedef struct Body {
    Graph *graph;            /* its owner's own copy */
    size_t first_id, end_id; /* of the stand-ins. Values of outer graphs come before. */
    Value **flat;            /* by the body's ids */
    ValueList roots;         /* its outputs, and what nothing read before the edit */
} Body;

/* A node with bodies. While they are open it has none, and no operator. */
typedef struct Owner {
    Node *node, closed;
    const Facts *input_facts; /* of its bodies; may be NULL */
    LIST(Body) bodies;
    struct Owner **latest, *previous;
} Owner;

static bool has_bodies(const Node *node) {
    return node_is(node, "If") || node_is(node, "Loop") || node_is(node, "Scan");
}

static void open_node(Editor *e, Node *node, Owner **latest);

static Status add_stand_ins(Editor *e, Body *body, Value *const *captured, const Facts *inputs) {
    const Graph *graph = body->graph;
    body->flat = NEW_ARRAY(&e->scratch, Value *, graph->values.count);
    TRY_MEMORY(body->flat, e->error);
    TRY(graph_analyse_sources(body->graph, e->error));
    for (size_t i = 0; i < graph->captures.count; i++)
        body->flat[graph->captures.items[i]->id] = captured[i];
    for (size_t i = 0; inputs && i < graph->inputs.count; i++)
        graph->inputs.items[i].value->facts = inputs[i];
    body->first_id = e->graph->values.count;
    for (size_t id = 0; id < graph->values.count; id++) {
        const Value *own = graph->values.items[id];
        if (body->flat[id])
            continue;
        Value *value = body->flat[id] = build_source(&e->b, &own->facts);
        TRY(e->b.status);
        value->name = own->name;
        if (own->initializer && !ports_find(&graph->inputs, own))
            TRY_MEMORY(add_initializer(e->model, value, own->initializer), e->error);
    }
    body->end_id = e->graph->values.count;
    return SARD_OK;
}

static Status find_roots(Editor *e, Body *body) {
    const Graph *graph = body->graph;
    Uses uses;
    TRY_MEMORY(find_uses(graph, &e->scratch, &uses), e->error);
    for (size_t id = 0; id < graph->values.count; id++) {
        const Value *value = graph->values.items[id];
        bool is_unread = !uses.first[id] && !uses.captured[id];
        if (ports_find(&graph->outputs, value) ||
            (is_unread && (value->producer || value->initializer)))
            TRY_MEMORY(LIST_PUSH(&e->scratch, &body->roots, body->flat[id]), e->error);
    }
    return SARD_OK;
}

static Status lay_out_node(Editor *e, const Body *body, const Node *source, Owner **latest) {
    Arena *arena = e->graph->arena;
    Node *node = arena_copy(arena, source, sizeof *source);
    Value **inputs = NEW_ARRAY(arena, Value *, node_read_count(source));
    Value **outputs = NEW_ARRAY(arena, Value *, source->output_count);
    TRY_MEMORY(node && inputs && outputs && LIST_PUSH(arena, &e->graph->nodes, node), e->error);
    node->inputs = inputs;
    node->outputs = outputs;
    for (int i = 0; i < node_read_count(source); i++)
        inputs[i] = source->inputs[i] ? body->flat[source->inputs[i]->id] : NULL;
    for (int i = 0; i < source->output_count; i++) {
        outputs[i] = body->flat[source->outputs[i]->id];
        outputs[i]->producer = node;
    }
    /* A branch may be wrong for shapes with which it is never taken. */
    if (node_analyse(node, e->graph, e->error) == SARD_OUT_OF_MEMORY)
        return SARD_OUT_OF_MEMORY;
    open_node(e, node, latest);
    return e->b.status;
}

static Status lay_out(Editor *e, Graph *graph, Value *const *captured, Owner *owner) {
    Body body = {graph};
    NodeList sorted;
    TRY(add_stand_ins(e, &body, captured, owner->input_facts));
    TRY(find_roots(e, &body));
    TRY(graph_sorted_nodes(graph, NULL, NULL, &e->scratch, &sorted, e->error));
    for (size_t i = 0; i < sorted.count; i++)
        TRY(lay_out_node(e, &body, sorted.items[i], owner->latest));
    TRY_MEMORY(LIST_PUSH(&e->scratch, &owner->bodies, body), e->error);
    return SARD_OK;
}

static void open_body(Editor *e, Graph *graph, Value *const *captured, const void *owner) {
    if (e->b.status == SARD_OK)
        builder_check(&e->b, lay_out(e, graph, captured, (Owner *)owner));
}

/* Inner owners are listed later, and so are closed first. */
static void open_node(Editor *e, Node *node, Owner **latest) {
    if (!has_bodies(node))
        return;
    Owner *owner = NEW(&e->scratch, Owner);
    if (!builder_check_memory(&e->b, owner != NULL))
        return;
    *owner = (Owner){node, .latest = latest, .previous = *latest};
    *latest = owner;
    if (node_analyse(node, e->graph, e->error) == SARD_OK && !node_reads_unranked(node))
        (void)body_input_facts(node, e->graph, &owner->input_facts, e->error);
    edit_subgraphs(e, node, open_body, owner);
    owner->closed = *node;
    node->op = NULL;
    node->attrs = NO_ATTRS;
    node->capture_count = 0;
}

typedef struct Gatherer {
    Editor *e;
    const Body *body;
    Value **copies;   /* by flat id */
    ValueList *reads; /* of the owner */
} Gatherer;

/* The main graph's value, if this one has been lifted into it. */
static Value *lifted_as(const Editor *e, const Value *value) {
    Value *named = value->initializer ? graph_find(e->graph, value->name) : NULL;
    return named && named->initializer == value->initializer ? named : NULL;
}

static Value *new_copy(Gatherer *g, const Value *flat) {
    Graph *graph = g->body->graph;
    Value *copy = g->copies[flat->id] = graph_new_value(graph);
    return copy && graph_name_value(graph, copy, flat->name) ? copy : NULL;
}

/* What the body neither takes nor computes, it stores or captures. NULL when memory runs out. */
static Value *gathered(Gatherer *g, Value *flat) {
    Graph *graph = g->body->graph;
    Value *lifted = lifted_as(g->e, flat);
    flat = lifted ? lifted : flat;
    if (g->copies[flat->id])
        return g->copies[flat->id];
    if (!flat->name)
        edit_store_constant(g->e, flat);
    Value *copy = new_copy(g, flat);
    bool is_stored = !lifted && flat->id >= g->body->first_id && flat->id < g->body->end_id;
    bool ok = copy && (is_stored ? add_initializer_to(g->e->model, graph, copy, flat->initializer)
                                 : LIST_PUSH(graph->arena, &graph->captures, copy) &&
                                       LIST_PUSH(graph->arena, g->reads, flat));
    return ok ? copy : NULL;
}

static bool gather_node(Gatherer *g, const Node *flat) {
    Graph *graph = g->body->graph;
    Node *node = graph_new_node(graph, flat);
    bool ok = node && LIST_PUSH(graph->arena, &graph->nodes, node);
    for (int i = 0; ok && i < node_read_count(flat); i++) {
        node->inputs[i] = flat->inputs[i] ? gathered(g, flat->inputs[i]) : NULL;
        ok = node->inputs[i] || !flat->inputs[i];
    }
    for (int i = 0; ok && i < flat->output_count; i++) {
        g->copies[flat->outputs[i]->id] = node->outputs[i];
        ok = graph_name_value(graph, node->outputs[i], flat->outputs[i]->name);
    }
    return ok;
}

static bool gather_graph(Gatherer *g, NodeList nodes) {
    const Body *body = g->body;
    Graph *graph = body->graph, old = *graph;
    *graph = (Graph){old.arena, old.symbols, old.name, .unknown = old.unknown};
    bool ok = true;
    for (size_t i = 0; ok && i < old.inputs.count; i++) {
        Value *input = new_copy(g, body->flat[old.inputs.items[i].value->id]);
        ok = input && graph_add_input(graph, input, old.inputs.items[i].declared);
    }
    for (size_t i = 0; ok && i < nodes.count; i++)
        ok = gather_node(g, nodes.items[i]);
    for (size_t i = 0; ok && i < body->roots.count; i++)
        ok = gathered(g, body->roots.items[i]) != NULL;
    for (size_t i = 0; ok && i < old.outputs.count; i++)
        ok = graph_add_output(graph, gathered(g, body->flat[old.outputs.items[i].value->id]),
                              old.outputs.items[i].declared);
    for (size_t i = 0; ok && i < old.hints.count; i++)
        ok = !graph_find(graph, old.hints.items[i]->name) ||
             LIST_PUSH(graph->arena, &graph->hints, old.hints.items[i]);
    return ok;
}

static Status close_body(Editor *e, const Body *body, ValueList *reads, Arena *work) {
    size_t count = e->graph->values.count;
    Gatherer gatherer = {e, body, NEW_ARRAY(work, Value *, count), reads};
    bool *is_outer = NEW_ARRAY(work, bool, count);
    NodeList nodes;
    TRY_MEMORY(gatherer.copies && is_outer, e->error);
    for (size_t id = 0; id < body->first_id; id++)
        is_outer[id] = true;
    TRY(graph_sorted_nodes(e->graph, &body->roots, is_outer, work, &nodes, e->error));
    TRY_MEMORY(gather_graph(&gatherer, nodes), e->error);
    return e->b.status;
}

static Status close_node(Editor *e, const Owner *owner) {
    Node *node = owner->node;
    ValueList reads = {0};
    for (int i = 0; i < node->input_count; i++)
        TRY_MEMORY(LIST_PUSH(e->graph->arena, &reads, node->inputs[i]), e->error);
    for (size_t i = 0; i < owner->bodies.count; i++) {
        Arena work = {0};
        Status status = close_body(e, &owner->bodies.items[i], &reads, &work);
        arena_free(&work);
        TRY(status);
    }
    node->op = owner->closed.op;
    node->attrs = owner->closed.attrs;
    node->inputs = reads.items;
    node->capture_count = (int)reads.count - node->input_count;
    return SARD_OK;
}

Status edit_flattened(Editor *e, Edit edit, const void *request) {
    Owner *latest = NULL;
    for (size_t i = 0, count = e->graph->nodes.count; i < count; i++)
        open_node(e, e->graph->nodes.items[i], &latest);
    TRY(e->b.status);
    TRY_MEMORY(!latest || find_uses(e->graph, &e->scratch, &e->uses), e->error);
    TRY(edit(e, request));
    TRY(e->b.status);
    for (; latest; latest = latest->previous)
        TRY(close_node(e, latest));
    return SARD_OK;
}

bool is_from_body(const Editor *e, const Value *value) {
    return graph_find(e->graph, value->name) != value;
}

void edit_lift(Editor *e, Value *constant) {
    const Value *named = graph_find(e->graph, constant->name);
    const StoredTensor *stored = stored_tensor(named ? named : constant);
    builder_check_memory(&e->b,
                         (named || graph_name_value(e->graph, constant, constant->name)) &&
                             (!constant->producer || add_initializer(e->model, constant, stored)));
    constant->initializer = stored;
    constant->producer = NULL;
}
