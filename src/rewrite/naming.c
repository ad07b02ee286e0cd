/* The end of a model pass: copies what is left into graphs in which every name is unambiguous.
 * It goes from the outside in, since a subgraph refers to outer values by their final names. */
#include "rewrite/scope.h"

#include <string.h>

typedef struct Namer {
    Model *model;
    Error *error;
    Map wanted; /* by any value or node of any graph */
    size_t fresh_names;
} Namer;

typedef struct Level {
    Namer *namer;
    const struct Level *outer;
    const Unnamed *unnamed;
    Graph *graph;
    Value **copies; /* by the unnamed graph's ids */
    Map node_names;
    Map unhinted; /* names that may not mean what they did in the source */
} Level;

const void ***own_bodies(Node *node, Arena *arena) {
    size_t count = 0;
    for (Subgraphs walk = {node}; next_subgraph(&walk);)
        count++;
    const void ***bodies = NEW_ARRAY(arena, const void **, count + 1), ***next = bodies;
    Attr *attrs = attrs_copy(arena, node->attrs, 0);
    if (!bodies || !attrs)
        return NULL;
    node->attrs.items = attrs;
    for (Attr *attr = attrs; attr < attrs + node->attrs.count; attr++) {
        size_t graphs = attr_count_of(attr, ATTR_GRAPH);
        const void **places = &attr->object;
        if (graphs && attr_kind_is_list(attr->kind))
            attr->objects = places = arena_copy(arena, attr->objects, graphs * sizeof *places);
        if (!places)
            return NULL;
        for (size_t i = 0; i < graphs; i++)
            *next++ = &places[i];
    }
    return bodies;
}

static bool want(Namer *namer, const char *name) {
    return !name || map_put_name(&namer->wanted, &namer->model->arena, name, name);
}

static bool collect_wanted(Namer *namer, const Graph *graph) {
    bool ok = true;
    for (size_t id = 0; ok && id < graph->values.count; id++)
        ok = want(namer, graph->values.items[id]->name);
    for (size_t i = 0; ok && i < graph->nodes.count; i++) {
        ok = want(namer, graph->nodes.items[i]->name);
        for (Subgraphs walk = {graph->nodes.items[i]}; ok && next_subgraph(&walk);)
            ok = collect_wanted(namer, walk.graph);
    }
    return ok;
}

/* NULL when memory runs out. */
static const char *fresh_name(Namer *namer, const char *stem) {
    const char *name;
    do
        name = arena_format(&namer->model->arena, "%s_%zu", stem, ++namer->fresh_names);
    while (name && map_get_name(&namer->wanted, name));
    return name;
}

static bool is_visible(const Level *level, const char *name) {
    while (level && !graph_find(level->graph, name))
        level = level->outer;
    return level != NULL;
}

static bool add_value(Level *level, const Value *value, const char *name) {
    Value *copy = graph_new_value(level->graph);
    if (!copy)
        return false;
    copy->facts = value->facts;
    level->copies[value->id] = copy;
    return graph_name_value(level->graph, copy, name);
}

/* Gives the value the name that it wants, if that is free. */
static bool claim(Level *level, const Value *value) {
    if (!value || level->copies[value->id])
        return true;
    const char *name = value->name;
    if (name && *name && !is_visible(level, name))
        return add_value(level, value, name);
    const char *stem = name && *name ? name : value->producer ? value->producer->type : "constant";
    const char *fresh = fresh_name(level->namer, stem);
    Arena *arena = level->graph->arena;
    return fresh && map_put_name(&level->unhinted, arena, stem, stem) &&
           map_put_name(&level->unhinted, arena, fresh, fresh) && add_value(level, value, fresh);
}

static bool copy_ports(Level *level, const PortList *ports, PortList *copies) {
    Arena *arena = level->graph->arena;
    for (size_t i = 0; i < ports->count; i++) {
        if (!claim(level, ports->items[i].value))
            return false;
        Port port = {level->copies[ports->items[i].value->id], ports->items[i].declared};
        Declaration renamed = *port.declared;
        renamed.name = port.value->name;
        renamed.encoded = (Bytes){0};
        if (!port.declared->name || strcmp(port.declared->name, renamed.name) != 0)
            port.declared = arena_copy(arena, &renamed, sizeof renamed);
        if (!port.declared || !LIST_PUSH(arena, copies, port))
            return false;
    }
    return true;
}

static bool copy_initializer(Level *level, const Value *value) {
    Model *model = level->namer->model;
    /* Inputs are the first values of a graph under rewriting. */
    if (value->id >= level->graph->inputs.count)
        model->ir_version = MAX(model->ir_version, IR_WITH_PLAIN_INITIALIZERS);
    if (!claim(level, value))
        return false;
    Value *copy = level->copies[value->id];
    copy->initializer = value->initializer;
    copy->facts.data = &value->initializer->tensor;
    return LIST_PUSH(&model->arena, &level->graph->initializers, copy);
}

/* An omitted output stays so, unless it has gained a reader. */
static bool claim_computed(Level *level) {
    const NodeList *nodes = &level->unnamed->graph.nodes;
    bool ok = true;
    for (size_t i = 0; ok && i < nodes->count; i++)
        for (int j = 0; ok && j < node_read_count(nodes->items[i]); j++)
            ok = claim(level, nodes->items[i]->inputs[j]);
    for (size_t i = 0; ok && i < nodes->count; i++) {
        for (int j = 0; ok && j < nodes->items[i]->output_count; j++) {
            const Value *value = nodes->items[i]->outputs[j];
            bool is_omitted = value->name && !*value->name && !level->copies[value->id];
            ok = is_omitted ? add_value(level, value, "") : claim(level, value);
        }
    }
    return ok;
}

static Value **copies_of(const Level *level, Value *const *values, int count) {
    Value **copies = NEW_ARRAY(level->graph->arena, Value *, count);
    for (int i = 0; copies && i < count; i++)
        copies[i] = values[i] ? level->copies[values[i]->id] : NULL;
    return copies;
}

/* ONNX Runtime refuses two nodes of one name, and replacements take that of their origin. */
static bool name_node(Level *level, Node *node) {
    if (!node->name || !*node->name)
        return true;
    if (map_get_name(&level->node_names, node->name))
        node->name = fresh_name(level->namer, node->name);
    return node->name && map_put_name(&level->node_names, level->graph->arena, node->name, node);
}

static Status name_graph(Level *level, Value *const *captured);

static Status name_bodies(Level *level, Node *node) {
    Graph *graph = level->graph;
    Value *const *captured = node->inputs + node->input_count;
    const void ***bodies = own_bodies(node, graph->arena);
    TRY_MEMORY(bodies, level->namer->error);
    for (; *bodies; bodies++) {
        Level inner = {level->namer, level, **bodies, graph_new(graph->arena, graph->symbols)};
        TRY_MEMORY(inner.graph, level->namer->error);
        TRY(name_graph(&inner, captured));
        captured += inner.graph->captures.count;
        **bodies = inner.graph;
    }
    return SARD_OK;
}

static Status copy_named_node(Level *level, const Node *unnamed) {
    Graph *graph = level->graph;
    Node *node = arena_copy(graph->arena, unnamed, sizeof *node);
    TRY_MEMORY(node, level->namer->error);
    node->op = node->function ? NULL : op_find_public(node->domain, node->type);
    node->inputs = copies_of(level, unnamed->inputs, node_read_count(unnamed));
    node->outputs = copies_of(level, unnamed->outputs, unnamed->output_count);
    TRY_MEMORY(node->inputs && node->outputs && name_node(level, node) &&
                   LIST_PUSH(graph->arena, &graph->nodes, node),
               level->namer->error);
    for (int i = 0; i < unnamed->output_count; i++)
        level->copies[unnamed->outputs[i]->id]->producer = node;
    return next_subgraph(&(Subgraphs){node}) ? name_bodies(level, node) : SARD_OK;
}

/* The source's, for the values that are left; and new ones where nothing else could tell what an
 * operator that sard lacks gives. */
static bool copy_hints(Level *level) {
    Graph *graph = level->graph;
    const Graph *source = level->unnamed->source;
    Map hinted = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < source->hints.count; i++) {
        const Declaration *hint = source->hints.items[i];
        if (graph_find(graph, hint->name) && !map_get_name(&level->unhinted, hint->name))
            ok = LIST_PUSH(graph->arena, &graph->hints, hint) &&
                 map_put_name(&hinted, graph->arena, hint->name, hint);
    }
    for (size_t id = 0; ok && id < graph->values.count; id++) {
        const Value *value = graph->values.items[id];
        if (!value->producer || value->producer->op || value->producer->function || !*value->name ||
            !facts_are_known(&value->facts) || map_get_name(&hinted, value->name) ||
            ports_find(&graph->outputs, value))
            continue;
        Declaration known = {.name = value->name, .facts = value->facts};
        const Declaration *hint = arena_copy(graph->arena, &known, sizeof known);
        ok = hint && LIST_PUSH(graph->arena, &graph->hints, hint);
    }
    return ok;
}

/* Inputs and outputs choose first, so those of the main graph always keep their names. */
static Status name_graph(Level *level, Value *const *captured) {
    const Graph *unnamed = &level->unnamed->graph;
    Graph *graph = level->graph;
    Error *error = level->namer->error;
    graph->name = level->unnamed->source->name ? level->unnamed->source->name : "graph";
    graph->unknown = level->unnamed->source->unknown;
    level->copies = NEW_ARRAY(graph->arena, Value *, unnamed->values.count);
    TRY_MEMORY(level->copies, error);
    for (size_t i = 0; captured && i < unnamed->captures.count; i++) {
        const Value *value = unnamed->captures.items[i];
        TRY_MEMORY(add_value(level, value, captured[i]->name) &&
                       LIST_PUSH(graph->arena, &graph->captures, level->copies[value->id]),
                   error);
    }
    TRY_MEMORY(copy_ports(level, &unnamed->inputs, &graph->inputs) &&
                   copy_ports(level, &unnamed->outputs, &graph->outputs),
               error);
    for (size_t i = 0; i < unnamed->initializers.count; i++)
        TRY_MEMORY(copy_initializer(level, unnamed->initializers.items[i]), error);
    TRY_MEMORY(claim_computed(level), error);
    for (size_t i = 0; i < unnamed->nodes.count; i++)
        TRY(copy_named_node(level, unnamed->nodes.items[i]));
    TRY_MEMORY(copy_hints(level), error);
    return SARD_OK;
}

Status name_model(Model *model, const Unnamed *main, Error *error) {
    Namer namer = {model, error};
    TRY_MEMORY(collect_wanted(&namer, &main->graph), error);
    return name_graph(&(Level){&namer, NULL, main, model->graph}, NULL);
}
