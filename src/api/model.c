/* Loading, saving, checking and marking models. */
#include "api/api.h"

#include "onnx/onnx.h"
#include <stdlib.h>
#include <string.h>

static Status describe(sard_model *wrapped, Error *error) {
    const PortList *inputs = &wrapped->model->graph->inputs;
    for (size_t i = 0; i < inputs->count; i++)
        if (!inputs->items[i].value->initializer)
            TRY_MEMORY(LIST_PUSH(&wrapped->arena, &wrapped->inputs, inputs->items[i].value), error);
    return find_parameters(wrapped->model, &wrapped->arena, &wrapped->parameters, error);
}

Status wrap_model(const Model *model, sard_model **wrapped, Error *error) {
    sard_model *created = calloc(1, sizeof *created);
    if (!created) {
        model_release(model);
        return FAIL_MEMORY(error);
    }
    created->model = model;
    Status status = describe(created, error);
    if (status == SARD_OK)
        *wrapped = created;
    else
        sard_model_free(created);
    return status;
}

void sard_model_free(sard_model *model) {
    if (model) {
        model_release(model->model);
        arena_free(&model->arena);
    }
    free(model);
}

static Status load(const char *path, sard_model **model, Error *error) {
    Model *loaded;
    REQUIRE(path, error);
    REQUIRE(model, error);
    TRY(library_init(error));
    TRY(onnx_load(path, &loaded, error));
    return wrap_model(loaded, model, error);
}

sard_status sard_model_load(const char *path, sard_model **model, sard_error **error) {
    RETURN_CHECKED(load(path, model, &failure));
}

static Status parse(const void *data, size_t size, sard_model **model, Error *error) {
    Model *parsed;
    REQUIRE(data, error);
    REQUIRE(model, error);
    TRY(library_init(error));
    TRY(onnx_parse((Bytes){data, size}, &parsed, error));
    return wrap_model(parsed, model, error);
}

sard_status sard_model_from_bytes(const void *data, size_t size, sard_model **model,
                                  sard_error **error) {
    RETURN_CHECKED(parse(data, size, model, &failure));
}

static Status save(const sard_model *model, const char *path, const ExternalData *external,
                   Error *error) {
    REQUIRE(model, error);
    REQUIRE(path, error);
    return onnx_save(model->model, path, external, error);
}

sard_status sard_model_save(const sard_model *model, const char *path, sard_error **error) {
    RETURN_CHECKED(save(model, path, NULL, &failure));
}

/* Those that are parameters go by their layer paths too. */
static Status list_initializers(const sard_model *model, Arena *arena, ParameterList *list,
                                Error *error) {
    const Graph *graph = model->model->graph;
    const char **paths = NEW_ARRAY(arena, const char *, graph->values.count);
    TRY_MEMORY(paths, error);
    for (size_t i = 0; i < model->parameters.count; i++)
        paths[model->parameters.items[i].value->id] = model->parameters.items[i].path;
    for (size_t i = 0; i < graph->initializers.count; i++) {
        const Value *value = graph->initializers.items[i];
        Parameter named = {.value = value,
                           .path = paths[value->id] ? paths[value->id] : value->name};
        TRY_MEMORY(LIST_PUSH(arena, list, named), error);
    }
    return SARD_OK;
}

static Status choose_initializers(const sard_model *model, sard_names globs, Arena *arena,
                                  Map *chosen, Error *error) {
    ParameterList list = {0};
    TRY(list_initializers(model, arena, &list, error));
    bool *flags = NEW_ARRAY(arena, bool, list.count);
    TRY_MEMORY(flags, error);
    for (size_t i = 0; i < globs.count; i++)
        TRY(select_parameters(&list, globs.items[i], true, flags, error));
    for (size_t i = 0; i < list.count; i++) {
        const Value *value = list.items[i].value;
        TRY_MEMORY(!flags[i] ||
                       map_put(chosen, arena, &value->initializer, sizeof(StoredTensor *), value),
                   error);
    }
    return SARD_OK;
}

static Status save_external(const sard_model *model, const char *path, sard_names globs,
                            const char *data_file, Error *error) {
    REQUIRE(model, error);
    TRY(check_names(globs, error));
    Arena scratch = {0};
    Map chosen = {0};
    Status status = choose_initializers(model, globs, &scratch, &chosen, error);
    if (status == SARD_OK)
        status = save(model, path, &(ExternalData){data_file, globs.count ? &chosen : NULL}, error);
    arena_free(&scratch);
    return status;
}

sard_status sard_model_save_external(const sard_model *model, const char *path,
                                     sard_names initializers, const char *data_file,
                                     sard_error **error) {
    RETURN_CHECKED(save_external(model, path, initializers, data_file, &failure));
}

static Status select_matching(const sard_model *model, const char *glob, bool *matches,
                              Error *error) {
    REQUIRE(model, error);
    REQUIRE(glob, error);
    REQUIRE(matches, error);
    memset(matches, 0, model->parameters.count * sizeof *matches);
    return select_parameters(&model->parameters, glob, true, matches, error);
}

sard_status sard_model_select(const sard_model *model, const char *glob, bool *matches,
                              sard_error **error) {
    RETURN_CHECKED(select_matching(model, glob, matches, &failure));
}

static Status set_parameters(const sard_model *model, sard_names add, sard_names remove,
                             sard_model **marked, Error *error) {
    Model *edited;
    REQUIRE(model, error);
    REQUIRE(marked, error);
    TRY(check_names(add, error));
    TRY(check_names(remove, error));
    TRY(mark_parameters(model->model, add, remove, &edited, error));
    return wrap_model(edited, marked, error);
}

sard_status sard_model_set_parameters(const sard_model *model, sard_names add, sard_names remove,
                                      sard_model **marked, sard_error **error) {
    RETURN_CHECKED(set_parameters(model, add, remove, marked, &failure));
}
