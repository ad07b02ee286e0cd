#include "ir/graph.h"

#include "ir/op.h"
#include <string.h>

Symbols *symbols_new(Arena *arena) {
    return arena_copy(arena, &(Symbols){.arena = arena}, sizeof(Symbols));
}

Graph *graph_new(Arena *arena, Symbols *symbols) {
    Graph graph = {.arena = arena, .symbols = symbols};
    return symbols ? arena_copy(arena, &graph, sizeof graph) : NULL;
}

Value *graph_new_value(Graph *graph) {
    Value *value = NEW(graph->arena, Value);
    if (!value)
        return NULL;
    *value = (Value){.id = graph->values.count, .facts = UNKNOWN_FACTS};
    return LIST_PUSH(graph->arena, &graph->values, value) ? value : NULL;
}

bool graph_name_value(Graph *graph, Value *value, const char *name) {
    value->name = name;
    return name && (!*name || map_put_name(&graph->by_name, graph->arena, name, value));
}

const char *graph_unused_name(const Graph *graph, Arena *arena, const char *wanted) {
    const char *name = wanted;
    /* Counting from the number of names makes the first try almost always free. */
    for (size_t number = graph->by_name.count; name && graph_find(graph, name); number++)
        name = arena_format(arena, "%s_%zu", wanted, number);
    return name;
}

bool graph_add_input(Graph *graph, Value *value, const Declaration *declared) {
    return LIST_PUSH(graph->arena, &graph->inputs, ((Port){value, declared}));
}

bool graph_add_output(Graph *graph, Value *value, const Declaration *declared) {
    return LIST_PUSH(graph->arena, &graph->outputs, ((Port){value, declared}));
}

Node *graph_new_node(Graph *graph, const Node *like) {
    Node *node = arena_copy(graph->arena, like, sizeof *like);
    if (!node)
        return NULL;
    size_t input_bytes = (size_t)node_read_count(like) * sizeof(Value *);
    node->inputs = arena_copy(graph->arena, like->inputs, input_bytes);
    node->outputs = NEW_ARRAY(graph->arena, Value *, like->output_count);
    if (!node->inputs || !node->outputs)
        return NULL;
    for (int i = 0; i < node->output_count; i++) {
        node->outputs[i] = graph_new_value(graph);
        if (!node->outputs[i])
            return NULL;
        node->outputs[i]->producer = node;
    }
    return node;
}

Value *graph_find(const Graph *graph, const char *name) {
    return map_get_name(&graph->by_name, name);
}

Status graph_require(const Graph *graph, const char *name, Value **value, Error *error) {
    *value = graph_find(graph, name);
    if (*value)
        return SARD_OK;
    Arena scratch = {0};
    NameList names = {0};
    for (size_t i = 0; i < graph->values.count; i++) {
        const char *candidate = graph->values.items[i]->name;
        if (candidate && *candidate && !LIST_PUSH(&scratch, &names, candidate))
            break;
    }
    Phrase nearest = nearest_names(name, names.items, names.count);
    arena_free(&scratch);
    return FAIL(error, SARD_INVALID_ARGUMENT, "the model has no value named '%s'; nearest: %s",
                name, nearest.text);
}

const Port *ports_find(const PortList *ports, const Value *value) {
    for (size_t i = 0; i < ports->count; i++)
        if (ports->items[i].value == value)
            return &ports->items[i];
    return NULL;
}

bool node_is(const Node *node, const char *name) {
    return node && node->op && !strcmp(node->op->name, name);
}

const Node *produced_by(const Value *value, const char *name) {
    return value && node_is(value->producer, name) ? value->producer : NULL;
}

Value *node_input(const Node *node, int index) {
    return index < node->input_count ? node->inputs[index] : NULL;
}

int node_read_count(const Node *node) {
    return node->input_count + node->capture_count;
}

bool node_reads_unranked(const Node *node) {
    for (int i = 0; i < node->input_count; i++) {
        const Value *input = node->inputs[i];
        if (input && input->facts.kind == VALUE_TENSOR && !facts_are_known(&input->facts))
            return true;
    }
    return false;
}

Phrase node_text(const Node *node) {
    Phrase phrase = {""};
    phrase_append(&phrase, "%s node", node->type);
    if (node->name && *node->name)
        phrase_append(&phrase, " '%s'", node->name);
    else if (node->output_count && node->outputs[0]->name)
        phrase_append(&phrase, " that computes '%s'", node->outputs[0]->name);
    return phrase;
}

bool next_subgraph(Subgraphs *walk) {
    for (; walk->attr < walk->node->attrs.count; walk->attr++, walk->next_item = 0) {
        const Attr *attr = &walk->node->attrs.items[walk->attr];
        if (walk->next_item < attr_count_of(attr, ATTR_GRAPH)) {
            walk->graph = attr_object(attr, walk->next_item++);
            return true;
        }
    }
    return false;
}

const Attr *node_attr(const Node *node, const char *name) {
    return attrs_find(node->attrs, name);
}

int64_t node_int(const Node *node, const char *name, int64_t fallback) {
    const Attr *attr = node_attr(node, name);
    return attr && attr->kind == ATTR_INT ? attr->integer : fallback;
}

double node_float(const Node *node, const char *name, double fallback) {
    const Attr *attr = node_attr(node, name);
    return attr && attr->kind == ATTR_FLOAT ? attr->real : fallback;
}

const char *node_string(const Node *node, const char *name, const char *fallback) {
    const Attr *attr = node_attr(node, name);
    return attr && attr->kind == ATTR_STRING ? attr->string : fallback;
}
