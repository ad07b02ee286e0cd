/* Undoes an exporter's merging of equal initializers. The older PyTorch exporter writes each copy
 * as Identity(initializer); the newer one feeds one tensor to every layer. A tensor that really is
 * shared, such as a tied embedding, is not uniform and stays tied. */
#include "edit/parameters.h"
#include "edit/stored.h"
#include "rewrite/match.h"

typedef struct Untier {
    Model *model; /* the copy being edited */
    Uses uses;
    size_t added;
} Untier;

static bool is_marked(const Value *value) {
    return metadata_get(&stored_tensor(value)->metadata, TRAINABLE_KEY) != NULL;
}

/* Only the data is the copy's: the metadata describes the original. */
static bool store_copy(Untier *untier, Value *copy, const Value *original) {
    StoredTensor stored = {.tensor = stored_tensor(original)->tensor};
    untier->added++;
    return add_initializer(untier->model, copy,
                           arena_copy(&untier->model->arena, &stored, sizeof stored));
}

static bool is_exporters_copy(const Untier *untier, const Node *node, const bool *is_parameter) {
    const Value *source =
        node_is(node, "Identity") && node->output_count == 1 ? node_input(node, 0) : NULL;
    if (!source || !source->initializer || is_marked(source) || !*node->outputs[0]->name)
        return false;
    return is_parameter[source->id] || find_use_as(&untier->uses, source, ROLE_STATISTIC);
}

static bool replace_identities(Untier *untier, const bool *is_parameter) {
    NodeList *nodes = &untier->model->graph->nodes;
    size_t kept = 0;
    for (size_t i = 0; i < nodes->count; i++) {
        Node *node = nodes->items[i];
        if (!is_exporters_copy(untier, node, is_parameter)) {
            nodes->items[kept++] = node;
            continue;
        }
        node->outputs[0]->producer = NULL;
        if (!store_copy(untier, node->outputs[0], node->inputs[0]))
            return false;
    }
    nodes->count = kept;
    return true;
}

/* The constant factor of a MatMul's output. */
static const Value *match_weight(const Value *value) {
    const Value *weight = match_input(value, "MatMul", 1);
    return weight && stored_tensor(weight) ? weight : NULL;
}

/* A layer that is applied twice has the same other constants both times, and shares them all. */
static bool is_same_layer(const Use *a, const Use *b) {
    const Node *x = a->node, *y = b->node;
    if (x->op != y->op || a->index != b->index || x->input_count != y->input_count)
        return false;
    for (int i = 0; i < x->input_count; i++) {
        const Value *left = x->inputs[i], *right = y->inputs[i];
        if (node_is(x, "Add") && match_weight(left) && match_weight(left) == match_weight(right))
            return true;
        if (left && left == right && stored_tensor(left) &&
            !tensor_is_uniform(&stored_tensor(left)->tensor))
            return true;
    }
    return false;
}

static Value *new_copy(Untier *untier, const Value *original, const Use *use) {
    Graph *graph = untier->model->graph;
    const char *path = path_of_use(use, graph->arena);
    Value *copy = graph_new_value(graph);
    bool ok =
        path && copy &&
        graph_name_value(graph, copy,
                         graph_unused_name(graph, graph->arena, *path ? path : original->name));
    return ok && store_copy(untier, copy, original) ? copy : NULL;
}

static bool split_uses(Untier *untier, Value *value) {
    const Use *first = NULL;
    for (const Use *use = untier->uses.first[value->id]; use; use = use->next) {
        if (use_role(use) == ROLE_SETTING)
            continue;
        first = first ? first : use;
        const Use *twin = first;
        while (twin != use && !is_same_layer(twin, use))
            twin = twin->next;
        Value *own = twin != use ? twin->node->inputs[twin->index] : value;
        if (twin == use && use != first)
            own = new_copy(untier, value, use);
        if (!own)
            return false;
        use->node->inputs[use->index] = own;
    }
    return true;
}

static Status untie_copy(const Model *source, Untier *untier, Error *error) {
    Graph *graph = untier->model->graph;
    size_t count = graph->values.count;
    ParameterList parameters;
    bool *is_parameter = NEW_ARRAY(graph->arena, bool, count);
    TRY_MEMORY(is_parameter && find_uses(graph, graph->arena, &untier->uses), error);
    TRY(find_parameters(source, graph->arena, &parameters, error));
    for (size_t i = 0; i < parameters.count; i++)
        is_parameter[parameters.items[i].value->id] = true;
    TRY_MEMORY(replace_identities(untier, is_parameter), error);
    for (size_t id = 0; id < count; id++) {
        Value *value = graph->values.items[id];
        if (!value->initializer || is_marked(value) || !untier->uses.first[id] ||
            !untier->uses.first[id]->next)
            continue;
        if ((is_parameter[id] || find_use_as(&untier->uses, value, ROLE_STATISTIC)) &&
            tensor_is_uniform(&value->initializer->tensor))
            TRY_MEMORY(split_uses(untier, value), error);
    }
    return model_analyse(untier->model, error);
}

Status untie_parameters(const Model *model, Model **untied, size_t *added, Error *error) {
    TRY(model_copy(model, untied, error));
    Untier untier = {.model = *untied};
    Status status = untie_copy(model, &untier, error);
    *added = untier.added;
    return model_keep_if(status, untied);
}
