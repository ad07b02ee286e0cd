/* The public builder: scopes, unique names, and finding the values of outer graphs. */
#include "api/builder.h"

#include <string.h>

const char *sard_builder_scope(const sard_builder *builder) {
    const NameList *prefixes = builder ? &builder->draft->prefixes : NULL;
    return prefixes && prefixes->count ? prefixes->items[prefixes->count - 1] : "";
}

static Status push_scope(sard_builder *builder, const char *name) {
    Arena *arena = builder->graph->arena;
    const char *prefix = arena_format(arena, "%s%s%s", sard_builder_scope(builder),
                                      name ? name : "", name && *name ? "/" : "");
    BUILD_MEMORY(builder, prefix && LIST_PUSH(arena, &builder->draft->prefixes, prefix));
    return SARD_OK;
}

void sard_builder_push_scope(sard_builder *builder, const char *name) {
    BUILD_STEP(builder, push_scope(builder, name));
}

static Status pop_scope(sard_builder *builder) {
    if (!builder->draft->prefixes.count)
        return BUILD_FAIL(builder, "there is no scope to pop");
    builder->draft->prefixes.count--;
    return SARD_OK;
}

void sard_builder_pop_scope(sard_builder *builder) {
    BUILD_STEP(builder, pop_scope(builder));
}

static bool names_a_value(const Names *names, const char *name) {
    return graph_find(names->outermost, name) || map_get_name(&names->inner, name);
}

static bool is_taken(const Names *names, const char *name) {
    return names_a_value(names, name) || map_get_name(&names->loaded_nodes, name);
}

/* Every node passes through here, and printf would take a third of its time. */
static size_t write_number(char *text, size_t number) {
    char digits[3 * sizeof number];
    int count = 0;
    for (; number; number /= 10)
        digits[count++] = (char)('0' + number % 10);
    size_t length = (size_t)count + 1;
    *text++ = '_';
    while (count)
        *text++ = digits[--count];
    *text = '\0';
    return length;
}

const char *builder_scoped_name(sard_builder *builder, const char *name) {
    enum { LONGEST_NUMBER = 3 * sizeof(size_t) };
    Names *names = builder->names;
    Arena *arena = builder->graph->arena;
    const char *prefix = sard_builder_scope(builder);
    size_t length = strlen(prefix) + strlen(name);
    char *unique = NEW_ARRAY(arena, char, length + LONGEST_NUMBER);
    if (!unique)
        return NULL;
    stpcpy(stpcpy(unique, prefix), name);
    size_t *count = map_get(&names->counts, unique, length);
    if (!count && !is_taken(names, unique))
        return unique;
    if (!count) {
        count = NEW(arena, size_t);
        if (!count || !map_put(&names->counts, arena, unique, length, count))
            return NULL;
    }
    do
        write_number(unique + length, ++*count);
    while (is_taken(names, unique));
    /* In a large model the table of names outgrows the caches, but the next name is known. */
    map_prefetch(&names->outermost->by_name, unique,
                 length + write_number(unique + length, *count + 1));
    write_number(unique + length, *count);
    return unique;
}

static Status free_lent_name(sard_builder *builder, const char *name) {
    Value *holder = graph_find(builder->graph, name);
    if (!holder || map_get_name(&builder->names->lent, name) != holder ||
        ports_find(&builder->graph->outputs, holder))
        return SARD_OK;
    const char *other = builder_scoped_name(builder, name);
    BUILD_MEMORY(builder, other);
    return builder_rename(builder, holder, other);
}

Status builder_port_name(sard_builder *builder, const char *name, const char **kept) {
    if (!name || !*name)
        return BUILD_FAIL(builder, "an input or output needs a name");
    if (builder_is_main(builder))
        TRY(free_lent_name(builder, name));
    if (builder_is_main(builder) && names_a_value(builder->names, name))
        return BUILD_FAIL(builder, "the model has a value named '%s' already", name);
    *kept = builder_is_main(builder) ? builder_keep_text(builder, name)
                                     : builder_scoped_name(builder, name);
    BUILD_MEMORY(builder, *kept);
    return SARD_OK;
}

bool builder_name_value(sard_builder *builder, Value *value, const char *name) {
    return graph_name_value(builder->graph, value, name) &&
           (!builder->parent ||
            map_put_name(&builder->names->inner, builder->graph->arena, name, value));
}

static bool reserve_names(Names *names, const Graph *graph) {
    Arena *arena = names->outermost->arena;
    bool ok = true;
    for (size_t i = 0; ok && graph != names->outermost && i < graph->values.count; i++) {
        const Value *value = graph->values.items[i];
        ok = !value->name || map_put_name(&names->inner, arena, value->name, value);
    }
    for (size_t i = 0; ok && i < graph->nodes.count; i++) {
        const Node *node = graph->nodes.items[i];
        ok = !node->name || map_put_name(&names->loaded_nodes, arena, node->name, node);
        for (Subgraphs walk = {node}; ok && next_subgraph(&walk);)
            ok = reserve_names(names, walk.graph);
    }
    return ok;
}

Names *names_new(const Graph *outermost) {
    Names *names = arena_copy(outermost->arena, &(Names){.outermost = outermost}, sizeof *names);
    return names && reserve_names(names, outermost) ? names : NULL;
}

bool builder_owns(const sard_builder *builder, const Value *value) {
    const ValueList *values = &builder->graph->values;
    return value->id < values->count && values->items[value->id] == value;
}

static Status capture(sard_builder *builder, const Value *outer, Value **stand_in) {
    Graph *graph = builder->graph;
    *stand_in = graph_find(graph, outer->name);
    if (!*stand_in) {
        *stand_in = graph_new_value(graph);
        BUILD_MEMORY(builder,
                     *stand_in && graph_name_value(graph, *stand_in, outer->name) &&
                         LIST_PUSH(graph->arena, &graph->captures, *stand_in) &&
                         map_put_name(&builder->names->captured, graph->arena, outer->name, outer));
    }
    (*stand_in)->facts = outer->facts;
    return SARD_OK;
}

Status builder_local(sard_builder *builder, Value *value, Value **local) {
    *local = value;
    if (!value || builder_owns(builder, value))
        return SARD_OK;
    for (const sard_builder *outer = builder->parent; outer; outer = outer->parent)
        if (builder_owns(outer, value))
            return capture(builder, value, local);
    bool is_inner = map_get_name(&builder->names->inner, value->name) == value;
    return BUILD_FAIL(builder, "'%s' belongs to %s", value->name,
                      is_inner ? "another graph, whose values this one does not see"
                               : "another builder or model");
}

Status builder_find(sard_builder *builder, const char *name, Value **value) {
    REQUIRE(name, builder_error(builder));
    const sard_builder *outermost = builder;
    *value = NULL;
    /* The outermost value of that name, since those further in only stand for it. */
    for (const sard_builder *outer = builder; outer; outer = outer->parent) {
        Value *found = graph_find(outer->graph, name);
        *value = found ? found : *value;
        outermost = outer;
    }
    return *value ? SARD_OK : graph_require(outermost->graph, name, value, builder_error(builder));
}

sard_value *sard_builder_value(sard_builder *builder, const char *name) {
    Value *value = NULL;
    return BUILD_RESULT(builder, builder_find(builder, name, &value), value);
}
