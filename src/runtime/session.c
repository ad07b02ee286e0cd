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

static Status fix_inputs(Import *import, sard_feeds fixed) {
    const Graph *graph = import->model->graph;
    Builder *b = import->builder;
    Override *overrides = NEW_ARRAY(b->graph->arena, Override, graph->values.count);
    TRY_MEMORY(overrides, b->error);
    for (size_t id = 0; import->overrides && id < graph->values.count; id++)
        overrides[id] = import->overrides[id];
    for (size_t i = 0; i < fixed.count; i++) {
        Value *input;
        TRY(graph_require(graph, fixed.items[i].name, &input, b->error));
        overrides[input->id] = (Override){tensor_clone(b->graph->arena, fixed.items[i].tensor)};
        TRY_MEMORY(overrides[input->id].tensor, b->error);
    }
    import->overrides = overrides;
    return SARD_OK;
}

static Status import_normalised(const Session *session, const Request *request, Import *import,
                                Graph **graph) {
    import->model = session->model;
    import->overrides = session->overrides;
    if (request->purpose == FOR_COSTING)
        TRY(hide_large_constants(import));
    if (request->fixed.count)
        TRY(fix_inputs(import, request->fixed));
    TRY(import_fetches(import, request->fetches));
    return normalise(graph, import->builder->error);
}

/* The model meets the values that grow in its own order of axes, which is what errors then give. */
static Status show_feeds_unstored(Import *import, const Growth *growth) {
    Arena *arena = import->builder->graph->arena;
    size_t count = import->feeds->count;
    sard_feed *feeds = arena_copy(arena, import->feeds->items, count * sizeof *feeds);
    import->feeds = arena_copy(arena, &(sard_feeds){feeds, count}, sizeof(sard_feeds));
    TRY_MEMORY(feeds && import->feeds, import->builder->error);
    for (size_t i = 0; i < growth->count; i++) {
        const Tensor **fed = &feeds[count - growth->count + i].tensor;
        if (growth->axes[i] == DOES_NOT_GROW)
            continue;
        IntList order = growth_order(growth->axes[i], (*fed)->rank, true);
        Tensor shape = shape_in_order(*fed, &order);
        *fed = arena_copy(arena, &shape, sizeof shape);
        TRY_MEMORY(*fed, import->builder->error);
    }
    return SARD_OK;
}

static Status make_graph(void *owner, const Request *request, Import *import, Graph **graph) {
    const Growth *growth = &request->growth;
    Error *error = import->builder->error;
    if (growth->count)
        TRY(show_feeds_unstored(import, growth));
    TRY(import_normalised(owner, request, import, graph));
    if (growth->count)
        TRY(store_for_growth(graph, growth,
                             request->feeds.items + request->feeds.count - growth->count, error));
    return fuse(graph, error);
}

Status session_outline(const Session *session, const Request *request, Arena *arena, Graph **graph,
                       Error *error) {
    *graph = graph_new(arena, symbols_new(arena));
    TRY_MEMORY(*graph, error);
    (*graph)->symbols->optimism = ASSUME_ALL_EQUAL;
    (*graph)->symbols->is_for_a_plan = true;
    Builder builder = builder_on(*graph, error);
    return import_normalised(session, request, &(Import){.builder = &builder}, graph);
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

Session *session_share(Session *session) {
    session->sharers++;
    return session;
}

void session_free(Session *session) {
    if (!session || session->sharers-- > 0)
        return;
    engine_free(session->engine);
    arena_free(&session->arena);
    free(session);
}
