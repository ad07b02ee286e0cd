/* Inlining the calls of model-local functions. */
#include "ir/deep.h"
#include "ir/function.h"
#include "ir/infer.h"
#include <string.h>

static Status place_nodes(Graph *graph, const Node *call, Error *error);
static Status expand_call(Graph *graph, const Node *call, Error *error);

/* A name under that of the node's first output, which is unique. */
static const char *inner_name(Graph *graph, const Node *node, const char *name) {
    if (!*name)
        return name;
    const char *wanted = arena_format(graph->arena, "%s/%s", node->outputs[0]->name, name);
    return graph_unused_name(graph, graph->arena, wanted);
}

/* A function's names may be the caller's too, so those in its subgraphs must change as well. */
static bool rename_values(Graph *subgraph, const Node *node, Value *const *captured) {
    const char **outer_names = NEW_ARRAY(subgraph->arena, const char *, subgraph->values.count);
    for (size_t i = 0; outer_names && i < subgraph->captures.count; i++)
        outer_names[subgraph->captures.items[i]->id] = captured[i] ? captured[i]->name : NULL;
    subgraph->by_name = (Map){0};
    subgraph->hints.count = 0;
    for (size_t id = 0; outer_names && id < subgraph->values.count; id++) {
        Value *value = subgraph->values.items[id];
        if (!graph_name_value(subgraph, value,
                              outer_names[id] ? outer_names[id]
                                              : inner_name(subgraph, node, value->name)))
            return false;
    }
    return outer_names != NULL;
}

/* An input that the call omits is omitted in the subgraphs that name it too. */
static void drop_omitted_captures(Graph *subgraph, Node *node, Value **captured) {
    for (size_t i = subgraph->captures.count; i-- > 0;) {
        Value **stand_in = &subgraph->captures.items[i];
        if (captured[i])
            continue;
        for (size_t position = 0; position < subgraph->nodes.count; position++) {
            Node *reader = subgraph->nodes.items[position];
            for (int j = 0; j < node_read_count(reader); j++)
                reader->inputs[j] = reader->inputs[j] == *stand_in ? NULL : reader->inputs[j];
        }
        node->capture_count--;
        memmove(stand_in, stand_in + 1, (--subgraph->captures.count - i) * sizeof(Value *));
        memmove(captured + i, captured + i + 1,
                (size_t)(node->inputs + node_read_count(node) - (captured + i)) * sizeof(Value *));
    }
}

/* `*captured` moves past the node's inputs that these subgraphs capture. */
static Status inline_subgraphs(Graph *graph, Node *node, Attr *attr, Value ***captured,
                               const Node *call, Error *error) {
    size_t count = attr_count_of(attr, ATTR_GRAPH);
    if (!count)
        return SARD_OK;
    const void **copies = NEW_ARRAY(graph->arena, const void *, count);
    TRY_MEMORY(copies, error);
    for (size_t i = 0; i < count; i++) {
        Graph *copy = graph_new(graph->arena, graph->symbols);
        TRY_MEMORY(copy && graph_copy(attr_object(attr, i), copy), error);
        TRY_MEMORY(!call || rename_values(copy, node, *captured), error);
        if (call)
            drop_omitted_captures(copy, node, *captured);
        *captured += copy->captures.count;
        TRY(place_nodes(copy, call, error));
        copies[i] = copy;
    }
    attr->object = attr_kind_is_list(attr->kind) ? copies : copies[0];
    return SARD_OK;
}

/* Gives the attribute the value that it refers to, or no name if the call supplies none. */
static Status resolve_reference(Attr *attr, const Node *call, Error *error) {
    const SchemaAttr *formal = schema_attr(&call->function->schema, attr->reference);
    const Attr *given = node_attr(call, attr->reference);
    given = given || !formal ? given : formal->fallback;
    if (given && attr_item_kind(given->kind) == ATTR_GRAPH)
        return FAIL(error, SARD_UNSUPPORTED, "the function '%s' takes a graph as an attribute",
                    call->function->name);
    const char *name = given ? attr->name : NULL;
    *attr = given ? *given : *attr;
    attr->name = name;
    attr->encoded = (Bytes){0};
    return SARD_OK;
}

/* `call` is the one whose body the node is from, or NULL. The node inherits its annotations. */
static Status bind_attrs(Graph *graph, Node *node, const Node *call, Error *error) {
    Attrs inherited = call ? call->attrs : NO_ATTRS;
    if (!node->attrs.count && !inherited.count)
        return SARD_OK;
    Attr *items = NEW_ARRAY(graph->arena, Attr, node->attrs.count + inherited.count);
    TRY_MEMORY(items, error);
    Value **captured = node->inputs + node->input_count;
    size_t count = 0;
    for (size_t i = 0; i < node->attrs.count; i++) {
        Attr *attr = memcpy(&items[count], &node->attrs.items[i], sizeof *attr);
        TRY(attr->reference && call ? resolve_reference(attr, call, error)
                                    : inline_subgraphs(graph, node, attr, &captured, call, error));
        count += attr->name != NULL;
    }
    for (size_t i = 0; i < inherited.count; i++)
        if (attr_is_annotation(&inherited.items[i]) && !node_attr(node, inherited.items[i].name))
            items[count++] = inherited.items[i];
    node->attrs = (Attrs){items, count};
    return SARD_OK;
}

/* Appends a node that is the graph's own to change, or else the nodes that it stands for. */
static Status place_node(Graph *graph, Node *node, const Node *call, Error *error) {
    TRY(bind_attrs(graph, node, call, error));
    if (node->function)
        return expand_call(graph, node, error);
    for (int i = 0; i < node->output_count; i++)
        node->outputs[i]->producer = node;
    TRY_MEMORY(LIST_PUSH(graph->arena, &graph->nodes, node), error);
    return SARD_OK;
}

static Status place_nodes(Graph *graph, const Node *call, Error *error) {
    NodeList nodes = graph->nodes;
    graph->nodes = (NodeList){0};
    for (size_t i = 0; i < nodes.count; i++)
        TRY(place_node(graph, nodes.items[i], call, error));
    return SARD_OK;
}

static Value **mapped(Arena *arena, Value *const *map, Value *const *values, int count) {
    Value **result = NEW_ARRAY(arena, Value *, count);
    for (int i = 0; result && i < count; i++)
        result[i] = values[i] ? map[values[i]->id] : NULL;
    return result;
}

/* Fills `map`, by the ids of the body's values, with the graph's values that stand for them. */
static bool map_values(Graph *graph, const Node *call, Value **map) {
    const Graph *body = call->function->body;
    for (int i = 0; i < call->input_count; i++)
        map[body->inputs.items[i].value->id] = call->inputs[i];
    for (int i = 0; i < call->output_count; i++) {
        const Value *result = body->outputs.items[i].value;
        if (result->producer && *call->outputs[i]->name)
            map[result->id] = call->outputs[i];
    }
    for (size_t id = 0; id < body->values.count; id++) {
        const Value *value = body->values.items[id];
        if (map[id] || !value->producer)
            continue;
        map[id] = graph_new_value(graph);
        if (!map[id] || !graph_name_value(graph, map[id], inner_name(graph, call, value->name)))
            return false;
    }
    return true;
}

static Status place_copy(Graph *graph, const Node *like, Value *const *map, const Node *call,
                         Error *error) {
    Node *node = arena_copy(graph->arena, like, sizeof *like);
    TRY_MEMORY(node, error);
    node->inputs = mapped(graph->arena, map, like->inputs, node_read_count(like));
    node->outputs = mapped(graph->arena, map, like->outputs, like->output_count);
    TRY_MEMORY(node->inputs && node->outputs, error);
    node->name = node->outputs[0]->name;
    node->is_inlined = true;
    return place_node(graph, node, call, error);
}

/* For an output that is one of the function's inputs, or that it gives twice. */
static Status place_identity(Graph *graph, Value **input, Value **output, const Node *call,
                             Error *error) {
    Node identity = {.op = op_find("Identity"),
                     .type = "Identity",
                     .opset = NEWEST_OPSET,
                     .inputs = input,
                     .input_count = 1,
                     .outputs = output,
                     .output_count = 1};
    Node *node = arena_copy(graph->arena, &identity, sizeof identity);
    TRY_MEMORY(node, error);
    return place_node(graph, node, call, error);
}

static Status expand_call(Graph *graph, const Node *call, Error *error) {
    const Graph *body = call->function->body;
    if (call->function->ill_defined)
        return FAIL(error, SARD_INVALID_MODEL,
                    "the function '%s': '%s' must be either an input or the output of a node",
                    call->function->name, call->function->ill_defined);
    if ((size_t)call->input_count > body->inputs.count ||
        (size_t)call->output_count > body->outputs.count)
        return FAIL(error, SARD_INVALID_MODEL,
                    "the %s has more inputs or outputs than its function, which has %zu and %zu",
                    node_text(call).text, body->inputs.count, body->outputs.count);
    Value **map = NEW_ARRAY(graph->arena, Value *, body->values.count);
    TRY_MEMORY(map && map_values(graph, call, map), error);
    for (size_t i = 0; i < body->nodes.count; i++)
        TRY(place_copy(graph, body->nodes.items[i], map, call, error));
    for (int i = 0; i < call->output_count; i++) {
        Value **result = &map[body->outputs.items[i].value->id];
        if (!*call->outputs[i]->name)
            call->outputs[i]->producer = NULL;
        else if (*result != call->outputs[i])
            TRY(place_identity(graph, result, &call->outputs[i], call, error));
    }
    return SARD_OK;
}

Status graph_inline_calls(Graph *graph, Error *error) {
    return place_nodes(graph, NULL, error);
}

Status model_inline(const Model *model, Arena *arena, const Model **inlined, Error *error) {
    *inlined = model;
    if (!model->functions.count) {
        TRY_MEMORY(model_hold(model, arena), error);
        return SARD_OK;
    }
    Model *copy;
    TRY(model_copy_held(model, arena, &copy, error));
    *inlined = copy;
    copy->functions.count = 0;
    TRY(graph_inline_calls(copy->graph, error));
    return model_analyse(copy, error);
}
