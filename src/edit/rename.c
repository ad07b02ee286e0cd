/* Renaming values. A subgraph names what it captures, so it has to follow. */
#include "edit/editor.h"
#include "edit/edits.h"

typedef struct Renaming {
    const Map *names; /* old -> new */
    Map outermost;    /* the main graph's values, by their old names */
    Map arrivals;     /* the names that they get */
} Renaming;

static const Declaration *renamed(Editor *e, const Declaration *declared, const char *name) {
    Declaration *copy = declared ? arena_copy(e->graph->arena, declared, sizeof *copy) : NULL;
    builder_check_memory(&e->b, copy || !declared);
    if (!copy)
        return declared;
    copy->name = name;
    return copy;
}

/* The values have their new names, and the index still has the old ones. */
static void update_references(Editor *e, Graph *graph) {
    const Declaration **hints = NEW_ARRAY(graph->arena, const Declaration *, graph->hints.count);
    if (!builder_check_memory(&e->b, hints != NULL))
        return;
    size_t kept = 0;
    for (size_t i = 0; i < graph->hints.count; i++) {
        const Value *value = graph_find(graph, graph->hints.items[i]->name);
        if (value)
            hints[kept++] = renamed(e, graph->hints.items[i], value->name);
    }
    graph->hints.items = hints;
    graph->hints.count = graph->hints.capacity = kept;
    for (size_t i = 0; i < graph->inputs.count + graph->outputs.count; i++) {
        Port *port = i < graph->inputs.count ? &graph->inputs.items[i]
                                             : &graph->outputs.items[i - graph->inputs.count];
        port->declared = renamed(e, port->declared, port->value->name);
    }
    graph->by_name = (Map){0};
    for (size_t id = 0; id < graph->values.count; id++) {
        Value *value = graph->values.items[id];
        builder_check_memory(&e->b, !value->name || graph_name_value(graph, value, value->name));
    }
}

static const char *new_name(Editor *e, const Renaming *renaming, const char *name, bool is_inner) {
    const char *wanted = map_get_name(renaming->names, name);
    /* An inner value that hides an outer one is not the one that was meant. */
    if (wanted && !(is_inner && map_get_name(&renaming->outermost, name)))
        return wanted;
    return is_inner && map_get_name(&renaming->arrivals, name) ? edit_unused_name(e, name) : name;
}

static void rename_graph(Editor *e, Graph *graph, Value *const *captured, const void *renaming) {
    for (size_t id = 0; id < graph->values.count; id++) {
        Value *value = graph->values.items[id];
        if (value->name)
            value->name = new_name(e, renaming, value->name, graph != e->graph);
    }
    for (size_t i = 0; captured && i < graph->captures.count; i++)
        graph->captures.items[i]->name = captured[i]->name;
    update_references(e, graph);
    for (size_t i = 0; i < graph->nodes.count; i++)
        edit_subgraphs(e, graph->nodes.items[i], rename_graph, renaming);
}

void edit_rename(Editor *e, const Map *names) {
    Renaming renaming = {names, e->graph->by_name};
    for (size_t id = 0; id < e->graph->values.count; id++) {
        const char *old = e->graph->values.items[id]->name;
        const char *name = old ? map_get_name(names, old) : NULL;
        builder_check_memory(&e->b,
                             !name || map_put_name(&renaming.arrivals, &e->scratch, name, name));
    }
    rename_graph(e, e->graph, NULL, &renaming);
}

static bool has_value(const Graph *graph, const char *name) {
    bool is_found = graph_find(graph, name);
    for (size_t i = 0; !is_found && i < graph->nodes.count; i++)
        for (Subgraphs walk = {graph->nodes.items[i]}; !is_found && next_subgraph(&walk);)
            is_found = has_value(walk.graph, name);
    return is_found;
}

static Status add_pair(Editor *e, Map *names, const char *from, const char *to) {
    Value *value;
    if (!*from || !*to)
        return FAIL(e->error, SARD_INVALID_ARGUMENT, "a value's name cannot be empty");
    if (!has_value(e->graph, from))
        return graph_require(e->graph, from, &value, e->error);
    if (map_get_name(names, from))
        return FAIL(e->error, SARD_INVALID_ARGUMENT, "'%s' is renamed twice", from);
    const char *kept = arena_format(e->graph->arena, "%s", to);
    TRY_MEMORY(kept && map_put_name(names, &e->scratch, from, kept) &&
                   map_put_name(&e->taken, &e->scratch, kept, kept),
               e->error);
    return SARD_OK;
}

static Status rename_pairs(Editor *e, const void *request) {
    const sard_names *from = request, *to = from + 1;
    Map names = {0}, given = {0};
    for (size_t i = 0; i < from->count; i++)
        TRY(add_pair(e, &names, from->items[i], to->items[i]));
    for (size_t i = 0; i < from->count; i++) {
        const char *name = to->items[i];
        bool is_held = graph_find(e->graph, from->items[i]) ? graph_find(e->graph, name) != NULL
                                                            : has_value(e->graph, name);
        if (map_get_name(&given, name) || (is_held && !map_get_name(&names, name)))
            return FAIL(e->error, SARD_INVALID_ARGUMENT,
                        "'%s' cannot be called '%s': another value has that name", from->items[i],
                        name);
        TRY_MEMORY(map_put_name(&given, &e->scratch, name, name), e->error);
    }
    edit_rename(e, &names);
    return SARD_OK;
}

Status rename_in_model(const Model *model, sard_names from, sard_names to, Model **edited,
                       Error *error) {
    if (from.count != to.count)
        return FAIL(error, SARD_INVALID_ARGUMENT, "%zu old names need as many new ones, not %zu",
                    from.count, to.count);
    return edit_model(model, rename_pairs, (sard_names[]){from, to}, edited, error);
}
