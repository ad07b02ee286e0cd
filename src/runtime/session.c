#include "runtime/session.h"

#include "ir/prints.h"
#include "rewrite/stages.h"

#include <stdlib.h>

typedef enum Purpose { FOR_RUNNING, FOR_COSTING } Purpose;

/* Anything that a size can depend on is far smaller. */
enum { LARGEST_READ_FOR_COST = 16 * 1024 };

Status find_fetches(const Model *model, sard_names names, Arena *arena, ValueList *values,
                    Error *error) {
    const PortList *outputs = &model->graph->outputs;
    *values = (ValueList){0};
    for (size_t i = 0; i < (names.count ? names.count : outputs->count); i++) {
        Value *value = names.count ? NULL : outputs->items[i].value;
        if (!value)
            TRY(graph_require(model->graph, names.items[i], &value, error));
        TRY_MEMORY(LIST_PUSH(arena, values, value), error);
    }
    return SARD_OK;
}

Status import_fetches(Import *import, sard_names names) {
    Builder *b = import->builder;
    ValueList fetches;
    TRY(find_fetches(import->model, names, b->graph->arena, &fetches, b->error));
    TRY(import_model(import, &fetches));
    for (size_t i = 0; i < fetches.count; i++)
        builder_check_memory(
            b, graph_add_output(b->graph, copy_of(&import->copier, fetches.items[i]), NULL));
    return b->status;
}

/* Planning folds and packs constants, but reads only the shape of a variable. */
static Status hide_large_constants(Import *import) {
    const ValueList *values = &import->model->graph->values;
    Override *overrides = NEW_ARRAY(import->builder->graph->arena, Override, values->count);
    TRY_MEMORY(overrides, import->builder->error);
    for (size_t id = 0; id < values->count; id++) {
        const Value *value = values->items[id];
        if (value->facts.data && tensor_bytes(value->facts.data) > LARGEST_READ_FOR_COST &&
            !(value->name && feeds_find(import->feeds, value->name)))
            overrides[id] = (Override){value->facts.data, true};
    }
    import->overrides = overrides;
    return SARD_OK;
}

static Status make_graph(void *owner, const Request *request, Import *import, Graph **graph) {
    import->model = ((const Session *)owner)->model;
    import->overrides = ((const Session *)owner)->overrides;
    if (request->purpose == FOR_COSTING)
        TRY(hide_large_constants(import));
    TRY(import_fetches(import, request->fetches));

    TRY(normalise(graph, import->builder->error));
    return fuse(graph, import->builder->error);
}

Status session_new(const Model *model, const Backend *backend, const sard_compute_options *options,
                   Session **session, Error *error) {
    Session *created = calloc(1, sizeof *created);
    TRY_MEMORY(created, error);
    Status status = prepare_model(model, &created->arena, &created->model, error);
    if (status == SARD_OK)
        status = model_add_prints(&created->model, options->print, &created->arena, error);
    if (status == SARD_OK)
        status =
            override_stored_variables(created->model, &created->arena, &created->overrides, error);
    if (status == SARD_OK)
        status = engine_new(backend, options, make_graph, created, &created->engine, error);
    if (status == SARD_OK)
        *session = created;
    else
        session_free(created);
    return status;
}

Status session_cost(Session *session, sard_feeds feeds, Cost *cost, Error *error) {
    return engine_cost(session->engine, &(Request){.purpose = FOR_COSTING, .feeds = feeds}, cost,
                       error);
}

void session_free(Session *session) {
    if (session) {
        engine_free(session->engine);
        arena_free(&session->arena);
    }
    free(session);
}
