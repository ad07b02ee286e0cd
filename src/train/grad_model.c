#include "train/grad_model.h"

#include "edit/convert.h"
#include "edit/export.h"
#include "edit/parameters.h"
#include "edit/stored.h"
#include "rewrite/reverse.h"
#include "rewrite/stages.h"
#include "runtime/session.h"
#include "train/portable_random.h"

/* Until the walk is done, the graph's outputs are the model's, then the objective, then `wrt`. */
typedef struct GradMaker {
    const Model *model;
    Arena *arena;
    ParameterList parameters;
    LossList losses;
    ValueList wrt;
    Error *error;
} GradMaker;

Status find_differentiable(const Model *model, const char *name, Value **value, Error *error) {
    TRY(graph_require(model->graph, name, value, error));
    if (!dtype_is((*value)->facts.dtype, TYPES_FLOAT))
        return FAIL(error, SARD_INVALID_ARGUMENT, "'%s' is %s, so it has no gradient", name,
                    dtype_name((*value)->facts.dtype));
    return SARD_OK;
}

static Status add_wrt(GradMaker *maker, const Value *value) {
    for (size_t i = 0; i < maker->wrt.count; i++)
        if (maker->wrt.items[i] == value)
            return SARD_OK;
    TRY_MEMORY(LIST_PUSH(maker->arena, &maker->wrt, (Value *)value), maker->error);
    return SARD_OK;
}

static Status resolve_wrt(GradMaker *maker, const char *name) {
    Value *value = graph_find(maker->model->graph, name);
    if (value) {
        TRY(find_differentiable(maker->model, name, &value, maker->error));
        return add_wrt(maker, value);
    }
    bool *matches = NEW_ARRAY(maker->arena, bool, maker->parameters.count);
    TRY_MEMORY(matches, maker->error);
    TRY(select_parameters(&maker->parameters, name, true, matches, maker->error));
    for (size_t i = 0; i < maker->parameters.count; i++)
        if (matches[i])
            TRY(add_wrt(maker, maker->parameters.items[i].value));
    return SARD_OK;
}

static void keep_by_name(Override *overrides, const Value *value) {
    if (stored_tensor(value))
        overrides[value->id] = (Override){&stored_tensor(value)->tensor, true};
    else
        overrides[value->id].is_tapped = value->producer != NULL;
}

/* Parameters, and initializers that a caller may feed, must not fold into other constants. */
static Override *make_overrides(const GradMaker *maker) {
    const Graph *graph = maker->model->graph;
    Override *overrides = NEW_ARRAY(maker->arena, Override, graph->values.count);
    for (size_t i = 0; overrides && i < maker->parameters.count; i++)
        keep_by_name(overrides, maker->parameters.items[i].value);
    for (size_t i = 0; overrides && i < maker->wrt.count; i++)
        keep_by_name(overrides, maker->wrt.items[i]);
    for (size_t i = 0; overrides && i < graph->inputs.count; i++)
        if (dtype_is(graph->inputs.items[i].value->facts.dtype, TYPES_FLOAT))
            keep_by_name(overrides, graph->inputs.items[i].value);
    return overrides;
}

static bool is_one_value(const GradMaker *maker) {
    const Loss *first = &maker->losses.items[0];
    return maker->losses.count == 1 && first->kind == SARD_LOSS_VALUE && first->scale == 1;
}

static const Declaration *declare(Builder *b, const char *name, const Facts *facts) {
    Declaration declared = {.name = name, .facts = facts_without_contents(facts)};
    const Declaration *kept = name ? arena_copy(b->graph->arena, &declared, sizeof declared) : NULL;
    builder_check_memory(b, kept != NULL);
    return kept;
}

static void add_output(Builder *b, Value *value, const char *name) {
    builder_check_memory(b, graph_add_output(b->graph, value, declare(b, name, &value->facts)));
}

static Status import_forward(GradMaker *maker, Builder *b) {
    Import import = {.model = maker->model, .builder = b, .overrides = make_overrides(maker)};
    LossTerm *terms = NEW_ARRAY(maker->arena, LossTerm, maker->losses.count);
    ValueList roots;
    TRY(find_fetches(maker->model, SARD_NO_NAMES, maker->arena, &roots, maker->error));
    Value *objective = maker->losses.items[0].output;
    TRY_MEMORY(import.overrides && terms && LIST_PUSH(maker->arena, &roots, objective),
               maker->error);
    for (size_t i = 0; i < maker->wrt.count; i++)
        TRY_MEMORY(LIST_PUSH(maker->arena, &roots, maker->wrt.items[i]), maker->error);
    TRY(is_one_value(maker) ? import_model(&import, &roots)
                            : build_losses(&import, &maker->losses, roots, terms));

    const PortList *outputs = &maker->model->graph->outputs;
    for (size_t i = 0; i < outputs->count; i++)
        add_output(b, copy_of(&import.copier, outputs->items[i].value),
                   outputs->items[i].value->name);
    if (is_one_value(maker))
        add_output(b, copy_of(&import.copier, objective), objective->name);
    else
        add_output(b, build_total_loss(b, &maker->losses, terms),
                   graph_unused_name(maker->model->graph, maker->arena, "loss"));
    for (size_t i = 0; i < maker->wrt.count; i++)
        add_output(b, copy_of(&import.copier, maker->wrt.items[i]), maker->wrt.items[i]->name);
    return b->status;
}

/* Differentiating a gradient model again meets the first round's names. */
static const char *gradient_name(const GradMaker *maker, const char *of) {
    const char *name = arena_format(maker->arena, GRADIENT_PREFIX "%s", of);
    return graph_unused_name(maker->model->graph, maker->arena, name);
}

static Value *build_seed(const GradMaker *maker, Builder *b, Port objective) {
    if (objective.value->facts.rank == 0)
        return build_scalar_like(b, objective.value, 1);
    const Declaration *declared =
        declare(b, gradient_name(maker, objective.declared->name), &objective.value->facts);
    if (!declared)
        return &b->placeholder;
    Value *seed = build_source(b, &declared->facts);
    seed->name = declared->name;
    builder_check_memory(b, graph_add_input(b->graph, seed, declared));
    return seed;
}

static Status add_backward(const GradMaker *maker, Graph *graph) {
    Builder b = builder_on(graph, maker->error);
    size_t kept = maker->model->graph->outputs.count;
    Port objective = graph->outputs.items[kept];
    ValueList wrt = {NEW_ARRAY(maker->arena, Value *, maker->wrt.count), maker->wrt.count};
    Value **gradients = NEW_ARRAY(maker->arena, Value *, wrt.count);
    TRY_MEMORY(wrt.items && gradients, maker->error);
    for (size_t i = 0; i < wrt.count; i++)
        wrt.items[i] = graph->outputs.items[kept + 1 + i].value;
    graph->outputs.count = kept + !is_one_value(maker);

    TRY(differentiate(&b, objective.value, build_seed(maker, &b, objective), &wrt, gradients));
    for (size_t i = 0; i < wrt.count; i++) {
        Value *gradient = gradients[i] ? gradients[i] : build_filled_like(&b, wrt.items[i], 0);
        const Declaration *declared =
            declare(&b, gradient_name(maker, maker->wrt.items[i]->name), &wrt.items[i]->facts);
        builder_check_memory(&b, graph_add_output(graph, gradient, declared));
    }
    return b.status;
}

static Status make_gradient(GradMaker *maker, const sard_loss *terms, size_t term_count,
                            sard_names wrt, Model *result) {
    Error *error = maker->error;
    Model *lifted;
    TRY(lift_parameters(maker->model, &lifted, &(size_t){0}, error));
    Status status = prepare_model(lifted, maker->arena, &maker->model, error);
    model_release(lifted);
    TRY(status);
    TRY(find_parameters(maker->model, maker->arena, &maker->parameters, error));
    TRY(resolve_losses(maker->model, terms, term_count, maker->arena, &maker->losses, error));
    if (!wrt.count && !maker->parameters.count)
        return FAIL(error, SARD_INVALID_ARGUMENT,
                    "the model has no parameters: name the inputs to differentiate by");
    for (size_t i = 0; i < MAX(wrt.count, 1); i++)
        TRY(resolve_wrt(maker, wrt.count ? wrt.items[i] : "*"));

    /* Another runtime checks no assumptions. */
    Graph *graph = result->graph;
    graph->symbols->optimism = ASSUME_NOTHING;
    Builder b = builder_on(graph, error);
    TRY(import_forward(maker, &b));
    TRY(normalise(&graph, error));
    TRY(draw_dropout_masks(&graph, error));
    TRY(fuse_quantized(&graph, error));
    TRY(add_backward(maker, graph));
    return export_graph(graph, maker->model, result, error);
}

Status grad_model(const Model *model, const sard_loss *terms, size_t term_count, sard_names wrt,
                  Model **result, Error *error) {
    TRY(model_new(result, error));
    GradMaker maker = {.model = model, .arena = &(*result)->arena, .error = error};
    TRY(model_keep_if(make_gradient(&maker, terms, term_count, wrt, *result), result));
    return convert_export(result, error);
}
