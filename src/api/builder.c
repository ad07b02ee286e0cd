/* The public builder: its life, names, inputs, constants and outputs. */
#include "api/builder.h"

#include "edit/stored.h"
#include "ir/schema.h"
#include <stdlib.h>
#include <string.h>

enum { OLDEST_BUILT_OPSET = 7 };

/* Takes over the reference to `model`. */
static sard_builder *builder_around(Model *model) {
    sard_builder *builder = calloc(1, sizeof *builder);
    if (!builder) {
        model_release(model);
        return NULL;
    }
    builder->model = model;
    builder->inner = builder_on(model->graph, &builder->error);
    return builder;
}

sard_builder *sard_builder_new(int opset) {
    Error ignored;
    Model *model;
    if (library_init(&ignored) != SARD_OK || model_new(&model, &ignored) != SARD_OK)
        return NULL;
    sard_builder *builder = builder_around(model);
    if (!builder)
        return NULL;
    model->graph->name = "graph";
    builder_check_memory(&builder->inner, model_set_opset(model, opset ? opset : DEFAULT_OPSET));
    if (opset && (opset < OLDEST_BUILT_OPSET || opset > NEWEST_OPSET))
        builder_fail(&builder->inner, SARD_INVALID_ARGUMENT,
                     "the opset must be from %d to %d, not %d", OLDEST_BUILT_OPSET, NEWEST_OPSET,
                     opset);
    return builder;
}

sard_builder *sard_builder_from_model(const sard_model *model) {
    Error ignored;
    Model *copy;
    sard_builder *builder = NULL;
    if (!model) {
        builder = sard_builder_new(0);
        if (builder)
            builder_fail(&builder->inner, SARD_INVALID_ARGUMENT, "the argument 'model' is NULL");
    } else if (model_copy(model->model, &copy, &ignored) == SARD_OK) {
        builder = builder_around(copy);
        if (builder)
            builder_check(&builder->inner, model_analyse(copy, &builder->error));
    }
    return builder;
}

void sard_builder_free(sard_builder *builder) {
    if (builder)
        model_release(builder->model);
    free(builder);
}

sard_status sard_builder_check(const sard_builder *builder, sard_error **error) {
    if (builder)
        return hand_over(builder->inner.status, &builder->error, error);
    RETURN_CHECKED(FAIL_MEMORY(&failure));
}

sard_status sard_builder_take_error(sard_builder *builder, sard_error **error) {
    Status status = sard_builder_check(builder, error);
    if (builder && status != SARD_OUT_OF_MEMORY)
        builder->inner.status = SARD_OK;
    return status;
}

static Status finish(const sard_builder *builder, sard_model **model, Error *error) {
    Model *copy;
    REQUIRE(model, error);
    if (!builder->model->graph->outputs.count)
        return FAIL(error, SARD_INVALID_MODEL, "the model has no outputs");
    TRY(model_copy(builder->model, &copy, error));
    TRY(model_keep_if(model_analyse(copy, error), &copy));
    return wrap_model(copy, model, error);
}

sard_status sard_builder_finish(const sard_builder *builder, sard_model **model,
                                sard_error **error) {
    TRY(sard_builder_check(builder, error));
    RETURN_CHECKED(finish(builder, model, &failure));
}

static const char *current_prefix(const sard_builder *builder) {
    return builder->prefixes.count ? builder->prefixes.items[builder->prefixes.count - 1] : "";
}

void sard_builder_push_scope(sard_builder *builder, const char *name) {
    if (!builder_is_usable(builder))
        return;
    Arena *arena = &builder->model->arena;
    const char *prefix = arena_format(arena, "%s%s%s", current_prefix(builder), name ? name : "",
                                      name && *name ? "/" : "");
    builder_check_memory(&builder->inner, prefix && LIST_PUSH(arena, &builder->prefixes, prefix));
}

void sard_builder_pop_scope(sard_builder *builder) {
    if (builder_is_usable(builder) && !builder->prefixes.count)
        builder_fail(&builder->inner, SARD_INVALID_ARGUMENT, "there is no scope to pop");
    else if (builder_is_usable(builder))
        builder->prefixes.count--;
}

const char *builder_scoped_name(sard_builder *builder, const char *name) {
    Arena *arena = &builder->model->arena;
    const char *wanted = arena_format(arena, "%s%s", current_prefix(builder), name),
               *unique = wanted;
    if (!wanted || !graph_find(builder->model->graph, wanted))
        return wanted;
    size_t *count = map_get_name(&builder->name_counts, wanted);
    if (!count) {
        count = NEW(arena, size_t);
        if (!count || !map_put_name(&builder->name_counts, arena, wanted, count))
            return NULL;
    }
    while (unique && graph_find(builder->model->graph, unique))
        unique = arena_format(arena, "%s_%zu", wanted, ++*count);
    return unique;
}

bool builder_owns(sard_builder *builder, const Value *value) {
    const ValueList *values = &builder->model->graph->values;
    if (value && (value->id >= values->count || values->items[value->id] != value))
        builder_fail(&builder->inner, SARD_INVALID_ARGUMENT,
                     "'%s' belongs to another builder or model", value->name);
    return builder_is_usable(builder);
}

static Value *if_usable(const sard_builder *builder, Value *value) {
    return builder_is_usable(builder) ? value : NULL;
}

sard_value *sard_builder_value(sard_builder *builder, const char *name) {
    Value *value = NULL;
    if (builder_is_usable(builder))
        builder_check(&builder->inner, graph_require(builder->model->graph, name ? name : "",
                                                     &value, &builder->error));
    return value;
}

/* A copy of a name that no value has yet; NULL if the builder has failed. */
static const char *exact_name(sard_builder *builder, const char *name) {
    if (!name || !*name)
        builder_fail(&builder->inner, SARD_INVALID_ARGUMENT, "an input or output needs a name");
    else if (graph_find(builder->model->graph, name))
        builder_fail(&builder->inner, SARD_INVALID_ARGUMENT,
                     "the model has a value named '%s' already", name);
    const char *copy =
        builder_is_usable(builder) ? arena_format(&builder->model->arena, "%s", name) : NULL;
    return builder_check_memory(&builder->inner, copy != NULL) ? copy : NULL;
}

static Declaration *declare_input(sard_builder *builder, const char *name, DType dtype,
                                  sard_shape shape) {
    Graph *graph = builder->model->graph;
    if ((!dtype_bits(dtype) && dtype != SARD_STRING) || shape.count > MAX_RANK ||
        (shape.count && !shape.items)) {
        builder_fail(&builder->inner, SARD_INVALID_ARGUMENT,
                     "the input '%s' needs a type, and a shape of up to %d sizes", name, MAX_RANK);
        return NULL;
    }
    Dim *dims = NEW_ARRAY(graph->arena, Dim, shape.count);
    for (size_t axis = 0; dims && axis < shape.count; axis++) {
        sard_dim given = shape.items[axis];
        dims[axis] = given.name && *given.name ? dim_named(graph->symbols, given.name)
                     : given.size < 0          ? dim_unknown(graph->symbols)
                                               : dim_of(given.size);
    }
    Declaration declared = {.name = name,
                            .facts = {.dtype = dtype, .rank = (int)shape.count, .dims = dims}};
    return dims ? arena_copy(graph->arena, &declared, sizeof declared) : NULL;
}

sard_value *sard_input(sard_builder *builder, const char *name, sard_dtype dtype,
                       sard_shape shape) {
    name = builder_is_usable(builder) ? exact_name(builder, name) : NULL;
    if (!name)
        return NULL;
    Graph *graph = builder->model->graph;
    const Declaration *declared = declare_input(builder, name, dtype, shape);
    Value *input = declared ? graph_new_value(graph) : NULL;
    builder_check_memory(
        &builder->inner,
        input && input_facts(&declared->facts, name, graph->symbols, &input->facts) &&
            graph_name_value(graph, input, name) && graph_add_input(graph, input, declared));
    return if_usable(builder, input);
}

static Value *add_stored(sard_builder *builder, const char *name, const Tensor *tensor,
                         bool is_trainable) {
    if (builder_is_usable(builder) &&
        (!tensor || (is_trainable && !dtype_is(tensor->dtype, TYPES_FLOAT))))
        builder_fail(&builder->inner, SARD_INVALID_ARGUMENT, "'%s' needs a tensor%s", name,
                     is_trainable ? " of floats" : "");
    if (!tensor || !builder_is_usable(builder))
        return NULL;
    Graph *graph = builder->model->graph;
    const Tensor *copy = tensor_clone(graph->arena, tensor);
    StoredTensor *stored = NEW(graph->arena, StoredTensor);
    Value *value = copy && stored ? graph_new_value(graph) : NULL;
    if (!builder_check_memory(&builder->inner, value != NULL))
        return NULL;
    stored->tensor = *copy;
    builder_check_memory(
        &builder->inner,
        (!dtype_is(copy->dtype, TYPES_FLOAT) ||
         metadata_set(&stored->metadata, graph->arena, TRAINABLE_KEY, is_trainable ? "1" : "0")) &&
            facts_of_shape(&value->facts, copy, graph->arena) &&
            graph_name_value(graph, value, builder_scoped_name(builder, name)) &&
            add_initializer(builder->model, value, stored));
    value->facts.data = &stored->tensor;
    return if_usable(builder, value);
}

sard_value *sard_parameter(sard_builder *builder, const char *name, const sard_tensor *tensor) {
    return add_stored(builder, name && *name ? name : "parameter", tensor, true);
}

sard_value *sard_constant(sard_builder *builder, const char *name, const sard_tensor *tensor) {
    return add_stored(builder, name && *name ? name : "constant", tensor, false);
}

sard_value *sard_output(sard_builder *builder, sard_value *value, const char *name) {
    if (builder_is_usable(builder) && !value)
        builder_fail(&builder->inner, SARD_INVALID_ARGUMENT, "the output '%s' has no value",
                     name ? name : "");
    if (!value || !builder_is_usable(builder) || !builder_owns(builder, value))
        return NULL;
    Graph *graph = builder->model->graph;
    /* The value keeps its own name, which the caller may hold on to. */
    if (name && strcmp(name, value->name) != 0) {
        name = exact_name(builder, name);
        value = name ? builder_add_identity(builder, value, name) : NULL;
    }
    if (value && !ports_find(&graph->outputs, value))
        builder_check_memory(&builder->inner, graph_add_output(graph, value, NULL));
    return if_usable(builder, value);
}
