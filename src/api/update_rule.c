#include "api/update_rule.h"

#include "api/builder.h"

sard_builder *sard_builder_retain(sard_builder *builder) {
    if (builder && builder_is_main(builder))
        model_retain(builder->draft->model);
    return builder;
}

static Value *input_like(sard_builder *builder, const char *name, const Tensor *like) {
    sard_dim dims[MAX_RANK] = {0};
    for (int axis = 0; axis < like->rank; axis++)
        dims[axis].size = like->shape[axis];
    return sard_input(builder, name, like->dtype, (sard_shape){dims, (size_t)like->rank});
}

static Status add_result(sard_builder *builder, Value *old, Value *next, const char *name) {
    if (!next)
        return BUILD_FAIL(builder, "the rule gives no next '%s'", old->name);
    if (next->facts.dtype != old->facts.dtype || !facts_same_shape(&next->facts, &old->facts))
        return BUILD_FAIL(builder, "the next '%s' must be %s, not %s", old->name,
                          facts_text(&old->facts).text, facts_text(&next->facts).text);
    return builder_add_output(builder, next, name, &next);
}

static void trace(sard_builder *builder, const sard_optimizer *custom, const char *name,
                  const Tensor *weight) {
    const Tensor scalar = {.dtype = weight->dtype};
    sard_update old = {name};
    old.weight = input_like(builder, "weight", weight);
    old.gradient = input_like(builder, "gradient", weight);
    old.lr = input_like(builder, "lr", &scalar);
    old.step = input_like(builder, "step", &scalar);
    for (size_t i = 0; i < custom->state.count; i++) {
        Phrase label = {""};
        phrase_append(&label, "state/%s", custom->state.items[i]);
        old.state[i] = input_like(builder, label.text, weight);
    }
    size_t input_count = builder->graph->inputs.count;
    sard_update next = old;
    if (builder_is_usable(builder))
        custom->update(custom->user, builder, &next);
    if (builder->graph->inputs.count != input_count || builder->graph->outputs.count)
        BUILD_STEP(builder, BUILD_FAIL(builder, "a rule cannot add inputs or outputs"));
    BUILD_STEP(builder, add_result(builder, old.weight, next.weight, "next weight"));
    for (size_t i = 0; i < custom->state.count; i++) {
        Phrase label = {""};
        phrase_append(&label, "next state %zu", i);
        BUILD_STEP(builder, add_result(builder, old.state[i], next.state[i], label.text));
    }
}

Status trace_update_rule(const sard_optimizer *custom, const char *name, const Tensor *weight,
                         Model **rule, Error *error) {
    sard_builder *builder = sard_builder_new(0);
    TRY_MEMORY(builder, error);
    trace(builder, custom, name, weight);
    sard_model *model;
    sard_error *failure = NULL;
    Status status = sard_builder_model(builder, &model, &failure);
    if (status == SARD_OK) {
        *rule = model_retain(model->model);
        sard_model_free(model);
    } else {
        error_set(error, status, "%s", failure->message);
    }
    sard_error_free(failure);
    sard_builder_free(builder);
    return status;
}
