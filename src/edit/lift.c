/* Moves the parameters that the bodies of If, Loop and Scan store to the main graph, where they can
 * be named and trained. Copies of one in several branches become one. */
#include "edit/flatten.h"
#include "edit/parameters.h"
#include "edit/stored.h"
#include "ir/deep.h"

/* Maps each name that stands for different things in different graphs to itself. */
static Status find_ambiguous_names(Editor *e, Map *ambiguous) {
    Map first = {0};
    for (size_t id = 0; id < e->graph->values.count; id++) {
        const Value *value = e->graph->values.items[id];
        if (!value->name)
            continue;
        const Value *other = map_get_name(&first, value->name);
        bool ok = other ? (is_from_body(e, other) && is_same_constant(other, value)) ||
                              map_put_name(ambiguous, &e->scratch, value->name, value->name)
                        : map_put_name(&first, &e->scratch, value->name, value);
        TRY_MEMORY(ok, e->error);
    }
    return SARD_OK;
}

static Status lift_flat(Editor *e, const void *request) {
    size_t *count = *(size_t *const *)request;
    ParameterList parameters;
    Map ambiguous = {0}, lifted = {0};
    TRY(find_ambiguous_names(e, &ambiguous));
    TRY(find_parameters(e->model, &e->scratch, &parameters, e->error));
    for (size_t i = 0; i < parameters.count; i++) {
        Value *value = e->graph->values.items[parameters.items[i].value->id];
        if (!is_from_body(e, value))
            continue;
        if (map_get_name(&ambiguous, value->name))
            value->name = edit_unused_name(e, value->name);
        edit_lift(e, value);
        TRY_MEMORY(map_put_name(&lifted, &e->scratch, value->name, value), e->error);
    }
    /* A copy that is no parameter in its own branch would now hide the lifted one. */
    for (size_t id = 0; id < e->graph->values.count; id++) {
        Value *value = e->graph->values.items[id];
        if (value->name && map_get_name(&lifted, value->name))
            edit_lift(e, value);
    }
    *count = lifted.count;
    return SARD_OK;
}

static Status lift(Editor *e, const void *request) {
    return edit_flattened(e, lift_flat, request);
}

static bool has_stored_floats(const Node *node) {
    for (Subgraphs walk = {node}; next_subgraph(&walk);) {
        for (size_t id = 0; id < walk.graph->values.count; id++) {
            const StoredTensor *stored = stored_tensor(walk.graph->values.items[id]);
            if (stored && dtype_is(stored->tensor.dtype, TYPES_FLOAT))
                return true;
        }
    }
    return false;
}

Status lift_parameters(const Model *model, Model **lifted, size_t *count, Error *error) {
    *count = 0;
    if (graph_holds(model->graph, has_stored_floats)) {
        TRY(edit_model(model, lift, &count, lifted, error));
        if (*count)
            return SARD_OK;
        model_release(*lifted);
    }
    *lifted = model_retain(model);
    return SARD_OK;
}
