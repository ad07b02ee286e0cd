#include "ir/prints.h"

#include "ir/op.h"
#include "ir/schema.h"
#include <string.h>

static bool is_print(const Node *node) {
    return node_has_trait(node, OP_PRINTS);
}

static bool always_runs(const Node *node) {
    return node_has_trait(node, OP_PRINTS) || node_has_trait(node, OP_ALWAYS_RUNS);
}

bool node_prints(const Node *node) {
    return node_holds(node, always_runs);
}

bool add_print_roots(const Graph *graph, Arena *arena, ValueList *roots) {
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (node_prints(graph->nodes.items[i]) &&
            !LIST_PUSH(arena, roots, graph->nodes.items[i]->outputs[0]))
            return false;
    return true;
}

static bool is_computable(const Node *node, Value *const *given, const bool *is_computed) {
    for (int i = 0; i < node_read_count(node); i++) {
        const Value *input = node->inputs[i];
        if (input && !given[input->id] && !input->initializer && !is_computed[input->id])
            return false;
    }
    return true;
}

Status with_computable_prints(const Graph *graph, Value *const *given, Arena *arena,
                              ValueList *roots, Error *error) {
    if (!graph_holds(graph, always_runs))
        return SARD_OK;
    NodeList sorted;
    bool *is_computed = NEW_ARRAY(arena, bool, graph->values.count);
    TRY_MEMORY(is_computed, error);
    TRY(graph_sorted_nodes(graph, NULL, NULL, arena, &sorted, error));
    roots->capacity = roots->count; /* so that a push reallocates */
    for (size_t position = 0; position < sorted.count; position++) {
        const Node *node = sorted.items[position];
        if (!is_computable(node, given, is_computed))
            continue;
        for (int i = 0; i < node->output_count; i++)
            is_computed[node->outputs[i]->id] = true;
        TRY_MEMORY(!node_prints(node) || LIST_PUSH(arena, roots, node->outputs[0]), error);
    }
    return SARD_OK;
}

static bool silence(Node *node, Arena *arena) {
    (void)arena;
    node->op = op_find("Identity");
    node->type = node->op->name;
    node->domain = NULL;
    node->opset = NEWEST_OPSET;
    node->attrs = NO_ATTRS;
    return true;
}

const NodeEdit SILENCE_PRINTS = {is_print, silence};

static bool lacks_label(const Node *node) {
    return is_print(node) && node_input(node, 0) && node->inputs[0]->name &&
           !node_attr(node, PRINTED_NAME_ANNOTATION);
}

static bool label(Node *node, Arena *arena) {
    Attr *attrs = attrs_copy(arena, node->attrs, 1);
    if (attrs) {
        attrs[node->attrs.count] = attr_string(PRINTED_NAME_ANNOTATION, node->inputs[0]->name);
        node->attrs = (Attrs){attrs, node->attrs.count + 1};
    }
    return attrs != NULL;
}

const NodeEdit LABEL_PRINTS = {lacks_label, label};

/* Gives the place for the new node. A computed value becomes the print's output, so that what finds
 * it by name, such as a loss, passes its gradient through the print. */
static size_t wire_print(Graph *graph, Value *value, Node *print) {
    Value *other = print->outputs[0];
    Node *producer = value->producer;
    size_t place = 0;
    other->name = value->name;
    for (size_t position = 0; position < graph->nodes.count; position++) {
        Node *node = graph->nodes.items[position];
        Value **uses = producer ? node->outputs : node->inputs;
        for (int i = 0; i < (producer ? node->output_count : node_read_count(node)); i++)
            uses[i] = uses[i] == value ? other : uses[i];
        place = node == producer ? position + 1 : place;
    }
    if (producer) {
        other->producer = producer;
        value->producer = print;
        print->inputs[0] = other;
        print->outputs[0] = value;
    }
    return place;
}

static Status add_print(Graph *graph, const char *name, Error *error) {
    Value *value;
    TRY(graph_require(graph, name, &value, error));
    Node like = {.op = op_find(PRINT_OPERATOR),
                 .type = "PrintTensor",
                 .domain = GRAPHCORE_DOMAIN,
                 .name = value->name,
                 .opset = 1,
                 .inputs = &value,
                 .input_count = 1,
                 .output_count = 1};
    Node *print = graph_new_node(graph, &like);
    TRY_MEMORY(print && label(print, graph->arena), error);
    size_t place = wire_print(graph, value, print), moved = graph->nodes.count - place;
    TRY_MEMORY(LIST_PUSH(graph->arena, &graph->nodes, print), error);
    memmove(&graph->nodes.items[place + 1], &graph->nodes.items[place], moved * sizeof(Node *));
    graph->nodes.items[place] = print;
    return SARD_OK;
}

Status model_add_prints(const Model **model, sard_names names, Arena *arena, Error *error) {
    if (!names.count)
        return SARD_OK;
    Model *copy;
    TRY(model_copy_held(*model, arena, &copy, error));
    /* Each goes in front of those that share its place. */
    for (size_t i = names.count; i-- > 0;)
        TRY(add_print(copy->graph, names.items[i], error));
    *model = copy;
    return model_analyse(copy, error);
}
