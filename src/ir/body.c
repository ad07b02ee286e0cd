#include "ir/body.h"

#include "ir/prints.h"
#include <string.h>

Builder body_builder(Builder *outer) {
    Graph *graph = graph_new(outer->graph->arena, outer->graph->symbols);
    builder_check_memory(outer, graph != NULL);
    Builder body = builder_on(graph ? graph : outer->graph, outer->error);
    body.status = outer->status;
    body.origin = outer->origin;
    body.outer = outer;
    return body;
}

static const Declaration *declare(Builder *body, const Facts *facts) {
    Declaration declared = {.name = "body", .facts = facts_without_contents(facts)};
    return arena_copy(body->graph->arena, &declared, sizeof declared);
}

Value *body_input(Builder *body, const Facts *like) {
    Facts facts;
    builder_check_memory(body, facts_loosened(like, body->graph->symbols, &facts));
    Value *input = build_source(body, &facts);
    const Declaration *declared = declare(body, &facts);
    if (body->status == SARD_OK) {
        input->name = "input";
        builder_check_memory(body, declared && graph_add_input(body->graph, input, declared));
    }
    return input;
}

Value *body_input_row(Builder *body, const Value *whole) {
    Facts row = {.dtype = whole->facts.dtype, .rank = UNKNOWN_RANK};
    if (whole->facts.rank > 0) {
        row.rank = whole->facts.rank - 1;
        row.dims = whole->facts.dims + 1;
    }
    return body_input(body, &row);
}

static bool is_own(const Graph *graph, const Value *value) {
    return value->id < graph->values.count && graph->values.items[value->id] == value;
}

static bool add_capture(Graph *graph, Value *stand_in, Value *outer) {
    return LIST_PUSH(graph->arena, &graph->captures, stand_in) &&
           LIST_PUSH(graph->arena, &graph->captured, outer);
}

Value *body_capture(Builder *body, Value *value) {
    if (!value || !body->outer || body->status != SARD_OK || is_own(body->graph, value))
        return value;
    Value *stand_in = map_get(&body->stand_ins, &value, sizeof(Value *));
    if (stand_in)
        return stand_in;
    Arena *arena = body->graph->arena;
    const void *key = arena_copy(arena, &value, sizeof(Value *));
    stand_in = build_source(body, &value->facts);
    builder_check_memory(body,
                         key && add_capture(body->graph, stand_in, value) &&
                             map_put(&body->stand_ins, arena, key, sizeof(Value *), stand_in));
    return stand_in;
}

void body_output(Builder *body, Value *value) {
    const Declaration *declared = declare(body, &value->facts);
    value = body_capture(body, value);
    if (body->status == SARD_OK)
        builder_check_memory(body, declared && graph_add_output(body->graph, value, declared));
}

static bool *find_read_values(const Graph *graph) {
    bool *is_read = NEW_ARRAY(graph->arena, bool, graph->values.count);
    for (size_t i = 0; is_read && i < graph->nodes.count; i++)
        for (int j = 0; j < node_read_count(graph->nodes.items[i]); j++)
            if (graph->nodes.items[i]->inputs[j])
                is_read[graph->nodes.items[i]->inputs[j]->id] = true;
    for (size_t i = 0; is_read && i < graph->outputs.count; i++)
        is_read[graph->outputs.items[i].value->id] = true;
    return is_read;
}

/* Keeps the captures that are read. The body's constants move out and are captured too, so that
 * it has no other sources. */
static Status settle_captures(Builder *body) {
    Graph *graph = body->graph;
    bool *is_open = find_read_values(graph);
    TRY_MEMORY(is_open, body->error);
    ValueList stand_ins = graph->captures, outer = graph->captured;
    graph->captures = graph->captured = (ValueList){0};
    for (size_t i = 0; i < stand_ins.count; i++) {
        TRY_MEMORY(!is_open[stand_ins.items[i]->id] ||
                       add_capture(graph, stand_ins.items[i], outer.items[i]),
                   body->error);
        is_open[stand_ins.items[i]->id] = false;
    }
    for (size_t i = 0; i < graph->inputs.count; i++)
        is_open[graph->inputs.items[i].value->id] = false;
    for (size_t id = 0; id < graph->values.count; id++) {
        Value *value = graph->values.items[id];
        if (!is_open[id] || value->producer)
            continue;
        if (!value->facts.data)
            builder_fail(body, SARD_UNSUPPORTED,
                         "its body needs a sequence or an optional as it was in an earlier run");
        TRY(body->status);
        TRY_MEMORY(add_capture(graph, value, build_constant(body->outer, value->facts.data)),
                   body->error);
    }
    return SARD_OK;
}

Attr attr_body(const char *name, Builder *body) {
    if (body->status == SARD_OK && builder_check(body, graph_prune(body->graph, body->error)))
        builder_check(body, settle_captures(body));
    if (builder_check(body->outer, body->status))
        body->graph->name = name;
    return (Attr){.name = name, .kind = ATTR_GRAPH, .graph = body->graph};
}

int body_first_capture(const Node *node, const Graph *body) {
    int first = node->input_count;
    for (Subgraphs walk = {node}; next_subgraph(&walk) && walk.graph != body;)
        first += (int)walk.graph->captures.count;
    return first;
}

Value **build_value_array(Builder *b, size_t count) {
    Value **values = NEW_ARRAY(b->graph->arena, Value *, count);
    return builder_check_memory(b, values != NULL) ? values : NULL;
}

Value **body_sources(Builder *b, const Node *node, const Graph *body, Value *const *inputs) {
    Value **sources = build_value_array(b, (size_t)body_source_count(body));
    Value *const *captured = node->inputs + body_first_capture(node, body);
    for (size_t i = 0; sources && i < (size_t)body_source_count(body); i++)
        sources[i] = i < body->inputs.count ? inputs[i] : captured[i - body->inputs.count];
    return sources;
}

static Value *inlined(Builder *b, Value **copies, const Value *value) {
    if (value && !copies[value->id]) {
        const Tensor *data = value->initializer ? &value->initializer->tensor : value->facts.data;
        copies[value->id] = data ? build_constant(b, data)
                                 : builder_fail(b, SARD_INVALID_MODEL, "nothing computes '%s'",
                                                value->name ? value->name : "");
    }
    return value ? copies[value->id] : NULL;
}

static void inline_node(Builder *b, const Node *node, Value **copies) {
    Node like = *node;
    like.phase = b->phase;
    like.inputs = build_value_array(b, (size_t)node_read_count(node) + (size_t)node->output_count);
    if (!like.inputs)
        return;
    Value **results = like.inputs + node_read_count(node);
    for (int i = 0; i < node_read_count(node); i++)
        like.inputs[i] = inlined(b, copies, node->inputs[i]);
    build_like(b, &like, results);
    for (int i = 0; i < node->output_count; i++)
        if (!copies[node->outputs[i]->id])
            copies[node->outputs[i]->id] = results[i];
}

static Status inline_nodes(Builder *b, const Graph *body, Value *const *sources, Value **copies) {
    TRY(b->status);
    ValueList roots = {0};
    NodeList sorted;
    for (size_t i = 0; i < body->inputs.count; i++)
        copies[body->inputs.items[i].value->id] = sources[i];
    for (size_t i = 0; i < body->captures.count; i++)
        copies[body->captures.items[i]->id] = sources[body->inputs.count + i];
    for (size_t i = 0; i < body->outputs.count; i++)
        TRY_MEMORY(LIST_PUSH(b->graph->arena, &roots, body->outputs.items[i].value), b->error);
    bool *is_given = NEW_ARRAY(b->graph->arena, bool, body->values.count);
    TRY_MEMORY(is_given, b->error);
    for (size_t id = 0; id < body->values.count; id++)
        is_given[id] = copies[id] != NULL;
    TRY_MEMORY(add_print_roots(body, b->graph->arena, &roots), b->error);
    TRY(graph_sorted_nodes(body, &roots, is_given, b->graph->arena, &sorted, b->error));
    for (size_t i = 0; i < sorted.count; i++)
        inline_node(b, sorted.items[i], copies);
    return b->status;
}

void inline_body(Builder *b, const Graph *body, Value *const *sources, Value **results) {
    Value **copies = build_value_array(b, body->values.count);
    bool is_built = builder_check(b, inline_nodes(b, body, sources, copies));
    for (size_t i = 0; i < body->outputs.count; i++)
        results[i] = is_built ? inlined(b, copies, body->outputs.items[i].value) : &b->placeholder;
}

void replay_body(Builder *b, const Graph *body, Value *const *sources, Value **results) {
    const Graph *silent = graph_edited(body, &SILENCE_PRINTS, b->graph->arena);
    inline_body(b, builder_check_memory(b, silent != NULL) ? silent : body, sources, results);
}

Status body_input_facts(const Node *node, Graph *graph, const Facts **inputs, Error *error) {
    const Facts **given = NEW_ARRAY(graph->arena, const Facts *, node_read_count(node));
    Facts *outputs = NEW_ARRAY(graph->arena, Facts, node->output_count);
    TRY_MEMORY(given && outputs, error);
    for (int i = 0; i < node_read_count(node); i++)
        given[i] = node->inputs[i] ? &node->inputs[i]->facts : NULL;
    Infer in = {node,         given, node->input_count, outputs, node->output_count, graph->symbols,
                graph->arena, error};
    TRY(node->op->infer(&in));
    *inputs = in.body_inputs;
    return SARD_OK;
}
