#include "edit/export.h"

#include "edit/parameters.h"
#include "edit/standard_bodies.h"
#include "edit/stored.h"
#include "ir/body.h"
#include <string.h>

typedef struct Exporter {
    Model *model;
    const Model *source;
    bool *is_named; /* by the id of a value of the graph being named */
} Exporter;

/* Names are unique over all subgraphs, so the main graph's table holds theirs too for a while. */
static bool claim_name(Exporter *exporter, Value *value, const char *name) {
    exporter->is_named[value->id] = true;
    return graph_name_value(exporter->model->graph, value, name);
}

static bool store(Exporter *exporter, Value *value) {
    Model *model = exporter->model;
    const Value *original =
        value->variable ? graph_find(exporter->source->graph, value->name) : NULL;
    StoredTensor stored =
        original ? *stored_tensor(original) : (StoredTensor){.tensor = *value->facts.data};
    if (!original && dtype_is(stored.tensor.dtype, TYPES_FLOAT) &&
        !metadata_set(&stored.metadata, &model->arena, TRAINABLE_KEY, "0"))
        return false;
    const Port *input = ports_find(&exporter->source->graph->inputs, original);
    return add_initializer(model, value, arena_copy(&model->arena, &stored, sizeof stored)) &&
           (!input || graph_add_input(model->graph, value, input->declared));
}

/* Rewrites leave values without names, and copies with the same one. */
static bool name_anew(Exporter *exporter, Value *value) {
    const char *wanted = value->name && *value->name ? value->name
                         : value->producer           ? value->producer->type
                                                     : "constant";
    return claim_name(exporter, value,
                      graph_unused_name(exporter->model->graph, &exporter->model->arena, wanted));
}

static bool name_value(Exporter *exporter, Value *value) {
    return !value || exporter->is_named[value->id] ||
           (name_anew(exporter, value) && (value->producer || store(exporter, value)));
}

/* A node of another domain, such as ai.onnx.ml, keeps the version that it came with. */
static bool import_domain(Model *model, const Node *node) {
    return model_opset(model, node->domain) ||
           LIST_PUSH(&model->arena, &model->opsets, ((OpsetImport){node->domain, node->opset}));
}

static bool name_nodes(Exporter *exporter, const Graph *graph);

static bool name_body(const Exporter *outer, const Node *node, Graph *body) {
    Exporter exporter = {outer->model, outer->source,
                         NEW_ARRAY(body->arena, bool, body->values.count)};
    bool ok = exporter.is_named != NULL;
    for (size_t i = 0; ok && i < body->captures.count; i++) {
        body->captures.items[i]->name =
            node->inputs[(size_t)body_first_capture(node, body) + i]->name;
        exporter.is_named[body->captures.items[i]->id] = true;
    }
    for (size_t i = 0; ok && i < body->inputs.count; i++)
        ok = name_anew(&exporter, body->inputs.items[i].value);
    ok = ok && name_nodes(&exporter, body);
    for (size_t id = 0; ok && id < body->values.count; id++) {
        Value *value = body->values.items[id];
        ok = graph_name_value(body, value, exporter.is_named[id] ? value->name : "");
    }
    return ok;
}

static bool name_nodes(Exporter *exporter, const Graph *graph) {
    bool ok = true;
    for (size_t position = 0; ok && position < graph->nodes.count; position++) {
        Node *node = graph->nodes.items[position];
        for (int i = 0; ok && i < node_read_count(node); i++)
            ok = name_value(exporter, node->inputs[i]);
        for (int i = 0; ok && i < node->output_count; i++)
            ok = name_value(exporter, node->outputs[i]);
        for (Subgraphs walk = {node}; ok && next_subgraph(&walk);)
            ok = name_body(exporter, node, (Graph *)walk.graph);
        /* ONNX Runtime refuses two nodes of one name, and a value's is unique. */
        node->name = node->outputs[0]->name;
        ok = ok && import_domain(exporter->model, node);
        node->opset = model_opset(exporter->model, node->domain);
    }
    return ok;
}

static bool name_values(Exporter *exporter) {
    Graph *graph = exporter->model->graph;
    bool ok = true;
    for (size_t i = 0; ok && i < graph->inputs.count; i++)
        ok = claim_name(exporter, graph->inputs.items[i].value, graph->inputs.items[i].value->name);
    for (size_t i = 0; ok && i < graph->outputs.count; i++)
        if (graph->outputs.items[i].value->producer)
            ok = claim_name(exporter, graph->outputs.items[i].value,
                            graph->outputs.items[i].declared->name);
    for (size_t id = 0; ok && id < graph->values.count; id++)
        if (graph->values.items[id]->variable)
            ok = name_value(exporter, graph->values.items[id]);
    return ok && name_nodes(exporter, graph);
}

/* Two outputs may have become one value, or a constant; each needs a node of its own to name. */
static Status separate_outputs(Graph *graph, Error *error) {
    Builder b = builder_on(graph, error);
    for (size_t i = 0; i < graph->outputs.count; i++) {
        Port *port = &graph->outputs.items[i];
        const char *name = port->value->name;
        bool is_own_source = !port->value->producer && !port->value->facts.data && name &&
                             !strcmp(name, port->declared->name);
        if (!is_own_source &&
            (!port->value->producer || ports_find(&graph->outputs, port->value) != port))
            port->value = OP(&b, "Identity", port->value);
    }
    return b.status;
}

Status export_graph(Graph *graph, const Model *source, Model *model, Error *error) {
    TRY(standardise_with_bodies(&graph, error));
    TRY(separate_outputs(graph, error));
    graph->name = source->graph->name ? source->graph->name : "graph";
    model->graph = graph;
    model->metadata = source->metadata;
    Exporter exporter = {model, source, NEW_ARRAY(&model->arena, bool, graph->values.count)};
    TRY_MEMORY(exporter.is_named &&
                   model_set_opset(model, MAX(model_opset(source, ""), DEFAULT_OPSET)) &&
                   name_values(&exporter),
               error);
    graph->by_name = (Map){0};
    for (size_t id = 0; id < graph->values.count; id++) {
        Value *value = graph->values.items[id];
        value->name = exporter.is_named[id] ? value->name : NULL;
        TRY_MEMORY(!value->name || graph_name_value(graph, value, value->name), error);
        value->facts.data = value->variable ? value->variable : value->facts.data;
        value->variable = NULL;
    }
    return SARD_OK;
}
