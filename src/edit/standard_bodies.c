#include "edit/standard_bodies.h"

#include "ir/body.h"
#include "rewrite/stages.h"

static void copy_standard(Copier *copier, const Node *node);

static Status standardise_silently(Graph **graph, Error *error) {
    TRY(rewrite(graph, (RuleList){&DROP_PRINTS, NULL}, NULL, error));
    return standardise(graph, error);
}

/* Copies a graph into a body, on the body's values. */
static Status copy_into_body(Builder *body, const Graph *graph, Value *const *sources) {
    Copier copier;
    TRY(copier_init(&copier, body, graph));
    for (size_t i = 0; i < graph->inputs.count; i++)
        copier.copies[graph->inputs.items[i].value->id] = sources[i];
    for (size_t i = 0; i < graph->nodes.count; i++)
        copy_standard(&copier, graph->nodes.items[i]);
    for (size_t i = 0; i < graph->outputs.count; i++) {
        Value *output = body_capture(body, copy_of(&copier, graph->outputs.items[i].value));
        bool needs_node = !output->producer || ports_find(&body->graph->outputs, output);
        body_output(body, needs_node ? OP(body, "Identity", output) : output);
    }
    return body->status;
}

static Status fill_body(Builder *body, const Node *node, const Graph *source) {
    const Facts *facts;
    Graph *graph;
    Value **inputs = build_value_array(body, source->inputs.count);
    TRY(body->status);
    TRY(body_input_facts(node, body->graph, &facts, body->error));
    for (size_t i = 0; i < source->inputs.count; i++)
        inputs[i] = body_input(body, &facts[i]);
    Value **sources = body_sources(body, node, source, inputs);
    TRY(body->status);
    TRY(normalised_body(source, sources, body->graph, &graph, body->error));
    TRY(standardise_silently(&graph, body->error));
    return copy_into_body(body, graph, sources);
}

static bool is_standard(const Node *node) {
    return !op_is_internal(node->op) &&
           (node->opset >= node->op->newest_since || !node->op->upgrade);
}

static void copy_standard(Copier *copier, const Node *node) {
    if (!is_standard(node))
        builder_fail(copier->builder, SARD_UNSUPPORTED,
                     "the %s cannot be exported, since the rank of an input depends on data",
                     node_text(node).text);
    if (!next_subgraph(&(Subgraphs){node})) {
        copy_node(copier, node);
        return;
    }
    Builder *b = copier->builder;
    Node given = *node;
    given.inputs = build_value_array(b, (size_t)node_read_count(node));
    Value **results = build_value_array(b, (size_t)node->output_count);
    Attr *attrs = attrs_copy(b->graph->arena, node->attrs, 0);
    builder_check_memory(b, attrs != NULL);
    if (!attrs || !given.inputs || !results)
        return;
    for (int i = 0; i < node_read_count(node); i++)
        given.inputs[i] = copy_of(copier, node->inputs[i]);
    for (size_t i = 0; i < node->attrs.count; i++) {
        if (attrs[i].kind != ATTR_GRAPH)
            continue;
        Builder body = body_builder(b);
        builder_check(&body, fill_body(&body, &given, attrs[i].graph));
        attrs[i] = attr_body(attrs[i].name, &body);
    }
    build_node(b, node->op->name, (Attrs){attrs, node->attrs.count}, given.inputs,
               node->input_count, results, node->output_count);
    for (int i = 0; i < node->output_count; i++) {
        results[i]->name = node->outputs[i]->name;
        copier->copies[node->outputs[i]->id] = results[i];
    }
}

Status standardise_with_bodies(Graph **graph, Error *error) {
    TRY(standardise_silently(graph, error));
    const Graph *source = *graph;
    *graph = graph_new(source->arena, source->symbols);
    TRY_MEMORY(*graph, error);
    Builder b = builder_on(*graph, error);
    Copier copier;
    TRY(copier_init(&copier, &b, source));
    copy_inputs(&copier, source);
    for (size_t i = 0; i < source->nodes.count; i++)
        copy_standard(&copier, source->nodes.items[i]);
    return copy_outputs(&copier, source);
}
