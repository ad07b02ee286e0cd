#include "ir/deep.h"

static bool subgraphs_hold(const Node *node, NodeTest test) {
    for (Subgraphs walk = {node}; next_subgraph(&walk);)
        if (graph_holds(walk.graph, test))
            return true;
    return false;
}

bool node_holds(const Node *node, NodeTest test) {
    return test(node) || subgraphs_hold(node, test);
}

bool graph_holds(const Graph *graph, NodeTest test) {
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (node_holds(graph->nodes.items[i], test))
            return true;
    return false;
}

static bool edit_nodes(Graph *graph, const NodeEdit *edit) {
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (!node_edit_deep(graph->nodes.items[i], edit, graph->arena))
            return false;
    return true;
}

const Graph *graph_edited(const Graph *graph, const NodeEdit *edit, Arena *arena) {
    if (!graph_holds(graph, edit->applies))
        return graph;
    Graph *copy = graph_new(arena, graph->symbols);
    if (!copy || !graph_copy(graph, copy))
        return NULL;
    for (size_t id = 0; id < graph->values.count; id++)
        copy->values.items[id]->facts = graph->values.items[id]->facts;
    return edit_nodes(copy, edit) ? copy : NULL;
}

static bool edit_attr(Attr *attr, const NodeEdit *edit, Arena *arena) {
    size_t count = attr_count_of(attr, ATTR_GRAPH);
    if (!count || attr->reference)
        return true;
    const void **graphs = NEW_ARRAY(arena, const void *, count);
    for (size_t i = 0; i < count; i++) {
        const Graph *edited = graph_edited(attr_object(attr, i), edit, arena);
        if (!graphs || !edited)
            return false;
        graphs[i] = edited;
    }
    attr->object = attr_kind_is_list(attr->kind) ? (const void *)graphs : graphs[0];
    return true;
}

bool node_edit_deep(Node *node, const NodeEdit *edit, Arena *arena) {
    if (subgraphs_hold(node, edit->applies)) {
        Attr *attrs = attrs_copy(arena, node->attrs, 0);
        for (size_t i = 0; i < node->attrs.count; i++)
            if (!attrs || !edit_attr(&attrs[i], edit, arena))
                return false;
        node->attrs.items = attrs;
    }
    return !edit->applies(node) || edit->apply(node, arena);
}

Status model_copy_held(const Model *model, Arena *arena, Model **copy, Error *error) {
    TRY(model_copy(model, copy, error));
    bool is_held = model_hold(*copy, arena);
    model_release(*copy);
    TRY_MEMORY(is_held, error);
    return SARD_OK;
}

Status model_edit_deep(const Model **model, const NodeEdit *edit, Arena *arena, Error *error) {
    if (!graph_holds((*model)->graph, edit->applies))
        return SARD_OK;
    Model *copy;
    TRY(model_copy_held(*model, arena, &copy, error));
    TRY_MEMORY(edit_nodes(copy->graph, edit), error);
    *model = copy;
    return model_analyse(copy, error);
}
