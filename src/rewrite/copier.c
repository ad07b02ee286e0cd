#include "rewrite/rewrite.h"

Status copier_init(Copier *copier, Builder *builder, const Graph *source) {
    *copier = (Copier){builder, NEW_ARRAY(builder->graph->arena, Value *, source->values.count)};
    TRY_MEMORY(copier->copies, builder->error);
    return SARD_OK;
}

static Value *copy_source(Builder *b, const Value *value) {
    const Tensor *data = value->facts.data;
    Value *copy = data ? build_constant(b, data) : build_source(b, &value->facts);
    if (!copy->name)
        copy->name = value->name;
    copy->variable = value->variable;
    return copy;
}

Value *copy_of(Copier *copier, const Value *value) {
    if (value && !copier->copies[value->id])
        copier->copies[value->id] = copy_source(copier->builder, value);
    return value ? copier->copies[value->id] : NULL;
}

void rebuild_with(Builder *b, const Node *node, Value *const *inputs, Value **results) {
    Node like = *node;
    like.inputs = (Value **)inputs;
    build_like(b, &like, results);
}

void copy_node(Copier *copier, const Node *node) {
    Builder *b = copier->builder;
    Value **inputs =
        NEW_ARRAY(b->graph->arena, Value *, node_read_count(node) + node->output_count);
    if (!builder_check_memory(b, inputs != NULL))
        return;
    Value **results = inputs + node_read_count(node);
    for (int i = 0; i < node_read_count(node); i++)
        inputs[i] = copy_of(copier, node->inputs[i]);
    rebuild_with(b, node, inputs, results);
    for (int i = 0; i < node->output_count; i++)
        if (!copier->copies[node->outputs[i]->id])
            copier->copies[node->outputs[i]->id] = results[i];
}

void copy_inputs(Copier *copier, const Graph *source) {
    for (size_t i = 0; i < source->inputs.count; i++) {
        Port port = source->inputs.items[i];
        builder_check_memory(
            copier->builder,
            graph_add_input(copier->builder->graph, copy_of(copier, port.value), port.declared));
    }
}

Status start_copy(Copier *copier, Builder *builder, Graph **graph, Error *error) {
    const Graph *source = *graph;
    Graph *target = graph_new(source->arena, source->symbols);
    TRY_MEMORY(target, error);
    *builder = builder_on(target, error);
    TRY(copier_init(copier, builder, source));
    copy_inputs(copier, source);
    *graph = target;
    return SARD_OK;
}

Status copy_outputs(Copier *copier, const Graph *source) {
    Builder *b = copier->builder;
    for (size_t i = 0; i < source->outputs.count; i++) {
        Port port = source->outputs.items[i];
        builder_check_memory(
            b, graph_add_output(b->graph, copy_of(copier, port.value), port.declared));
    }
    TRY(b->status);
    return graph_prune(b->graph, b->error);
}

Attrs attrs_with(Builder *b, const Node *node, Attr attr) {
    Attr *items = attrs_copy(b->graph->arena, node->attrs, 1);
    if (!builder_check_memory(b, items != NULL))
        return NO_ATTRS;
    const Attr *old = node_attr(node, attr.name);
    items[old ? (size_t)(old - node->attrs.items) : node->attrs.count] = attr;
    return (Attrs){items, node->attrs.count + !old};
}
