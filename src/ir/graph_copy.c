#include "ir/graph.h"

/* The value with the same id in the copy. */
static Value *counterpart(const Graph *copy, const Value *value) {
    return value ? copy->values.items[value->id] : NULL;
}

static const void *named_counterpart(const void *value, const void *copy) {
    return counterpart(copy, value);
}

static Value **counterparts(Graph *copy, Value *const *values, int count) {
    Value **mapped = NEW_ARRAY(copy->arena, Value *, count);
    for (int i = 0; mapped && i < count; i++)
        mapped[i] = counterpart(copy, values[i]);
    return mapped;
}

static bool copy_node(Graph *copy, const Node *source) {
    Node *node = arena_copy(copy->arena, source, sizeof *source);
    if (!node)
        return false;
    node->inputs = counterparts(copy, source->inputs, node_read_count(source));
    node->outputs = counterparts(copy, source->outputs, source->output_count);
    for (int i = 0; node->outputs && i < node->output_count; i++)
        node->outputs[i]->producer = node;
    return node->inputs && node->outputs && LIST_PUSH(copy->arena, &copy->nodes, node);
}

static bool copy_ports(Graph *copy, const PortList *source, PortList *ports) {
    for (size_t i = 0; i < source->count; i++) {
        Port port = {counterpart(copy, source->items[i].value), source->items[i].declared};
        if (!LIST_PUSH(copy->arena, ports, port))
            return false;
    }
    return true;
}

static bool copy_values(Graph *copy, const ValueList *source, ValueList *values) {
    for (size_t i = 0; i < source->count; i++)
        if (!LIST_PUSH(copy->arena, values, counterpart(copy, source->items[i])))
            return false;
    return true;
}

bool graph_copy(const Graph *source, Graph *copy) {
    copy->name = source->name;
    copy->unknown = source->unknown;
    copy->hints = source->hints;
    copy->hints.capacity = copy->hints.count; /* so that a push reallocates */
    for (size_t i = 0; i < source->values.count; i++) {
        const Value *old = source->values.items[i];
        Value *value = graph_new_value(copy);
        if (!value)
            return false;
        value->name = old->name;
        value->initializer = old->initializer;
    }
    for (size_t i = 0; i < source->nodes.count; i++)
        if (!copy_node(copy, source->nodes.items[i]))
            return false;
    return map_copy(&source->by_name, copy->arena, named_counterpart, copy, &copy->by_name) &&
           copy_values(copy, &source->initializers, &copy->initializers) &&
           copy_values(copy, &source->captures, &copy->captures) &&
           copy_ports(copy, &source->inputs, &copy->inputs) &&
           copy_ports(copy, &source->outputs, &copy->outputs);
}
