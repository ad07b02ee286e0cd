#include "train/fetches.h"

#include "train/grad_model.h"
#include <string.h>

Status resolve_gradients(Import *import, sard_names names, ValueList *wrt) {
    Builder *b = import->builder;
    Arena *arena = b->graph->arena;
    Override *overrides = arena_copy(arena, import->overrides,
                                     import->model->graph->values.count * sizeof *overrides);
    TRY_MEMORY(overrides, b->error);
    for (size_t i = 0; i < names.count; i++) {
        Value *value;
        TRY(find_differentiable(import->model, names.items[i], &value, b->error));
        Override *override = &overrides[value->id];
        if (!override->tensor && value->facts.data && !feeds_find(import->feeds, value->name)) {
            override->tensor = tensor_clone(arena, value->facts.data);
            TRY_MEMORY(override->tensor, b->error);
        }
        override->is_variable = true;
        override->is_tapped = !override->tensor && value->producer;
        TRY_MEMORY(LIST_PUSH(arena, wrt, value), b->error);
    }
    import->overrides = overrides;
    return SARD_OK;
}

/* The name behind the prefix; NULL if there is none, or if a value has the whole name. */
static const char *gradient_subject(const Graph *graph, const char *name) {
    size_t length = strlen(GRADIENT_PREFIX);
    return !strncmp(name, GRADIENT_PREFIX, length) && !graph_find(graph, name) ? name + length
                                                                               : NULL;
}

Status resolve_step_fetches(Import *import, sard_names names, ValueList *kept,
                            StepFetches *fetches) {
    const Graph *graph = import->model->graph;
    Arena *arena = import->builder->graph->arena;
    Error *error = import->builder->error;
    NameList subjects = {0};
    *fetches = (StepFetches){NEW_ARRAY(arena, size_t, names.count), names.count};
    TRY_MEMORY(fetches->places, error);
    for (size_t i = 0; i < names.count; i++) {
        const char *subject = gradient_subject(graph, names.items[i]);
        fetches->places[i] = kept->count + subjects.count;
        TRY_MEMORY(!subject || LIST_PUSH(arena, &subjects, subject), error);
    }
    TRY(resolve_gradients(import, (sard_names){subjects.items, subjects.count}, kept));
    fetches->differentiated = kept->count;
    for (size_t i = 0; i < names.count; i++) {
        Value *value;
        if (gradient_subject(graph, names.items[i]))
            continue;
        TRY(graph_require(graph, names.items[i], &value, error));
        fetches->places[i] = kept->count;
        TRY_MEMORY(LIST_PUSH(arena, kept, value), error);
    }
    return SARD_OK;
}

void add_step_fetches(Builder *b, const StepFetches *fetches, Value *const *kept,
                      Value *const *gradients) {
    for (size_t i = 0; i < fetches->count; i++) {
        size_t place = fetches->places[i];
        Value *value = kept[place];
        if (place < fetches->differentiated)
            value = gradients[place] ? gradients[place] : build_filled_like(b, value, 0);
        if (value->facts.kind == VALUE_TENSOR && dtype_is(value->facts.dtype, TYPES_FLOAT))
            value = OP(b, "ai.sard.Snapshot", value);
        builder_check_memory(b, graph_add_output(b->graph, value, NULL));
    }
}
