#include "runtime/nested.h"

#include "ir/body.h"
#include "rewrite/stages.h"
#include "runtime/engine.h"
#include "runtime/finite_checks.h"

/* An input of a body, or a value that it captures. */
typedef struct Source {
    const char *name; /* NULL for a constant, which the nested plan folds and packs */
    Facts facts;
} Source;

typedef struct Nested {
    const Graph *body;
    Source *sources;
    int first_capture;
    Engine *engine;
    struct Nested *next; /* of the same node */
} Nested;

static Status make_graph(void *owner, const Request *request, Import *import, Graph **graph) {
    const Nested *nested = owner;
    const Graph *body = nested->body;
    Builder *b = import->builder;
    b->graph->symbols->skipped_rules = request->watch->hooks->skip_rules;
    Value **sources = build_value_array(b, (size_t)body_source_count(body));
    Value **results = build_value_array(b, body->outputs.count);
    TRY(b->status);
    const sard_feed *feed = request->feeds.items;
    for (int i = 0; i < body_source_count(body); i++) {
        const Source *source = &nested->sources[i];
        sources[i] = source->name ? import_feed(import, *feed++, &source->facts)
                                  : build_constant(b, source->facts.data);
    }
    inline_body(b, body, sources, results);
    for (size_t i = 0; i < body->outputs.count; i++)
        builder_check_memory(b, graph_add_output(b->graph, results[i], NULL));
    TRY(b->status);

    /* Only a user's subgraph has names. sard's own may work with infinities on purpose. */
    if (request->watch->hooks->check_finite && body->by_name.count)
        TRY(add_body_checks(graph, b->error));
    TRY(normalise(graph, b->error));
    return fuse(graph, b->error);
}

static void free_engine(void *engine) {
    engine_free(engine);
}

static Status nest_body(Plan *plan, const Node *node, const Graph *body, const Facts *inputs,
                        Error *error) {
    Arena *arena = plan->graph->arena;
    Nested *nested = NEW(arena, Nested), **first = &plan->bodies[node->outputs[0]->id];
    Source *sources = NEW_ARRAY(arena, Source, body_source_count(body));
    TRY_MEMORY(nested && sources, error);
    *nested = (Nested){body, sources, body_first_capture(node, body), NULL, *first};
    *first = nested;
    for (int i = 0; i < body_source_count(body); i++) {
        int capture = i - (int)body->inputs.count;
        sources[i].facts =
            capture < 0 ? inputs[i] : node->inputs[nested->first_capture + capture]->facts;
        if (capture >= 0 && sources[i].facts.data)
            continue;
        sources[i].name = arena_format(arena, "%d", i);
        TRY_MEMORY(sources[i].name, error);
    }
    TRY(engine_new_nested(plan->backend, plan->pool, make_graph, nested, &nested->engine, error));
    TRY_MEMORY(arena_on_free(arena, free_engine, nested->engine), error);
    return SARD_OK;
}

Status nest_bodies(Plan *plan, Graph *graph, Error *error) {
    for (size_t position = 0; position < graph->nodes.count; position++) {
        const Node *node = graph->nodes.items[position];
        if (!next_subgraph(&(Subgraphs){node}))
            continue;
        const Facts *inputs;
        plan->bodies =
            plan->bodies ? plan->bodies : NEW_ARRAY(graph->arena, Nested *, graph->values.count);
        TRY_MEMORY(plan->bodies, error);
        TRY(body_input_facts(node, graph, &inputs, error));
        for (Subgraphs walk = {node}; next_subgraph(&walk);)
            TRY(nest_body(plan, node, walk.graph, inputs, error));
    }
    return SARD_OK;
}

typedef struct Results {
    Arena *arena;
    Tensor *tensors;
} Results;

static Status keep_results(void *context, const Tensor *outputs, size_t count, Error *error) {
    const Results *results = context;
    for (size_t i = 0; i < count; i++) {
        const Tensor *kept = tensor_clone(results->arena, &outputs[i]);
        TRY_MEMORY(kept, error);
        results->tensors[i] = *kept;
    }
    return SARD_OK;
}

Status run_nested(const Plan *plan, Watch *watch, const Compute *c, const Graph *body,
                  const Tensor *inputs, Arena *arena, Tensor *outputs) {
    const Nested *nested = plan->bodies[c->node->outputs[0]->id];
    while (nested->body != body)
        nested = nested->next;
    sard_feed *feeds = NEW_ARRAY(arena, sard_feed, body_source_count(body));
    TRY_MEMORY(feeds, c->error);
    Request request = {.feeds = {feeds, 0}, .watch = watch};
    for (int i = 0; i < body_source_count(body); i++) {
        int capture = i - (int)body->inputs.count;
        const Tensor *tensor =
            capture < 0 ? &inputs[i] : c->inputs[nested->first_capture + capture];
        if (nested->sources[i].name)
            feeds[request.feeds.count++] = (sard_feed){nested->sources[i].name, tensor};
    }
    return engine_run(nested->engine, &request, keep_results, &(Results){arena, outputs}, c->error);
}
