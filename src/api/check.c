/* Checking models and files. */
#include "api/api.h"

#include "base/file.h"
#include "ir/validate.h"
#include "onnx/onnx.h"
#include "train/limits.h"
#include <stdlib.h>

/* What is checked: a model, or else a file, or else bytes. */
typedef struct Subject {
    const sard_model *model;
    const char *path;
    Bytes bytes;
} Subject;

static Status examine(const Model *model, const ParameterList *parameters, Arena *arena,
                      Problems *problems, Error *error) {
    Graph *inferred;
    TRY(validate_model(model, problems, arena, &inferred, error));
    return find_limits(inferred, parameters, problems, error);
}

static Status examine_encoded(Subject subject, Arena *arena, Problems *problems, Error *error) {
    Model *model;
    ParameterList parameters = {0};
    TRY(library_init(error));
    if (subject.path)
        TRY(file_map(subject.path, arena, &subject.bytes, error));
    if (onnx_salvage(subject.bytes, subject.path, problems, &model, error) != SARD_OK) {
        problems_add_error(problems, error, SARD_PROBLEM_CANNOT_RUN, NULL);
        return SARD_OK;
    }
    bool is_held = model_hold(model, arena);
    model_release(model);
    TRY_MEMORY(is_held, error);
    /* These fail on a cycle, which validation reports. */
    Status status = model_analyse(model, error);
    if (status == SARD_OK)
        status = find_parameters(model, arena, &parameters, error);
    TRY_MEMORY(status != SARD_OUT_OF_MEMORY, error);
    return examine(model, &parameters, arena, problems, error);
}

static Status diagnose(Subject subject, sard_problems **problems, Error *error) {
    REQUIRE(problems, error);
    Problems *found = calloc(1, sizeof *found);
    TRY_MEMORY(found, error);
    Arena scratch = {0};
    Status status = subject.model ? examine(subject.model->model, &subject.model->parameters,
                                            &scratch, found, error)
                                  : examine_encoded(subject, &scratch, found, error);
    arena_free(&scratch);
    if (status == SARD_OK)
        status = problems_finish(found, error);
    if (status == SARD_OK)
        *problems = found;
    else
        sard_problems_free(found);
    return status;
}

static Status diagnose_model(const sard_model *model, sard_problems **problems, Error *error) {
    REQUIRE(model, error);
    return diagnose((Subject){.model = model}, problems, error);
}

sard_status sard_diagnose(const sard_model *model, sard_problems **problems, sard_error **error) {
    RETURN_CHECKED(diagnose_model(model, problems, &failure));
}

static Status diagnose_file(const char *path, sard_problems **problems, Error *error) {
    REQUIRE(path, error);
    return diagnose((Subject){.path = path}, problems, error);
}

sard_status sard_diagnose_file(const char *path, sard_problems **problems, sard_error **error) {
    RETURN_CHECKED(diagnose_file(path, problems, &failure));
}

static Status diagnose_bytes(const void *data, size_t size, sard_problems **problems,
                             Error *error) {
    REQUIRE(data, error);
    return diagnose((Subject){.bytes = {data, size}}, problems, error);
}

sard_status sard_diagnose_bytes(const void *data, size_t size, sard_problems **problems,
                                sard_error **error) {
    RETURN_CHECKED(diagnose_bytes(data, size, problems, &failure));
}

static Status check(const sard_model *model, Error *error) {
    Problems *problems;
    TRY(diagnose_model(model, &problems, error));
    Status status = problems_verdict(problems, error);
    sard_problems_free(problems);
    return status;
}

sard_status sard_model_check(const sard_model *model, sard_error **error) {
    RETURN_CHECKED(check(model, &failure));
}

const char *sard_problem(const sard_problems *problems, size_t index, sard_problem_kind *kind) {
    if (!problems || index >= problems->list.count)
        return NULL;
    if (kind)
        *kind = problems->list.items[index]->kind;
    return problems->list.items[index]->message;
}

const char *sard_problem_kind_name(sard_problem_kind kind) {
    return problem_kind_name(kind);
}

void sard_problems_free(sard_problems *problems) {
    if (problems)
        arena_free(&problems->arena);
    free(problems);
}
