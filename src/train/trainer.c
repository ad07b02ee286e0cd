/* Setting a trainer up, and its step. */
#include "train/trainer.h"

#include "base/random.h"
#include "edit/parameters.h"
#include "edit/stored.h"
#include "train/modes.h"
#include <stdlib.h>
#include <string.h>

static Status add_notice(Trainer *trainer, const char *notice, Error *error) {
    TRY_MEMORY(notice && LIST_PUSH(&trainer->arena, &trainer->notices, notice), error);
    return SARD_OK;
}

static Status adopt_model(Trainer *trainer, const Model *model, Error *error) {
    Model *untied;
    size_t added;
    TRY(untie_parameters(model, &untied, &added, error));
    trainer->original = untied;
    TRY(prepare_model(untied, &trainer->arena, &trainer->model, error));
    trainer->overrides = NEW_ARRAY(&trainer->arena, Override, trainer->model->graph->values.count);
    TRY_MEMORY(trainer->overrides, error);
    if (!added)
        return SARD_OK;
    return add_notice(trainer,
                      arena_format(&trainer->arena,
                                   "the exporter had merged equal tensors of different layers; "
                                   "%zu got their own copy back",
                                   added),
                      error);
}

static Status adopt_losses(Trainer *trainer, const sard_loss *terms, size_t count, Error *error) {
    TRY(resolve_losses(trainer->model, terms, count, &trainer->arena, &trainer->losses, error));
    for (size_t i = 0; i < count; i++) {
        const Loss *loss = &trainer->losses.items[i];
        if (loss->target_name && !loss->target)
            TRY_MEMORY(LIST_PUSH(&trainer->arena, &trainer->targets, loss->target_name), error);
        const Node *softmax = produced_by(loss->output, "Softmax");
        if (softmax && node_input(softmax, 0) && loss->kind == SARD_LOSS_CROSS_ENTROPY)
            TRY(add_notice(
                trainer,
                arena_format(&trainer->arena,
                             "cross-entropy takes logits, but '%s' comes from a Softmax; "
                             "its input, '%s', would train better",
                             loss->output->name, softmax->inputs[0]->name),
                error));
    }
    return SARD_OK;
}

static Status adopt_fixed_input(Trainer *trainer, sard_feed fixed, Error *error) {
    Value *input;
    Tensor prepared;
    TRY(graph_require(trainer->model->graph, fixed.name, &input, error));
    if (!ports_find(&trainer->model->graph->inputs, input))
        return FAIL(error, SARD_INVALID_ARGUMENT, "'%s' cannot be fixed: it is not an input",
                    fixed.name);
    TRY(check_feed_shape(fixed.name, fixed.tensor, &input->facts, error));
    TRY(feed_prepare(fixed.name, fixed.tensor, input->facts.dtype, &trainer->arena, &prepared,
                     error));
    trainer->overrides[input->id].tensor = tensor_clone(&trainer->arena, &prepared);
    TRY_MEMORY(trainer->overrides[input->id].tensor, error);
    return SARD_OK;
}

static Status make_variable(Trainer *trainer, Trained trained, int moments, TrainedList *list,
                            Error *error) {
    const Tensor *stored = &stored_tensor(trained.value)->tensor;
    if (stored->dtype != SARD_FLOAT32 && stored->dtype != SARD_FLOAT64)
        return FAIL(error, SARD_UNSUPPORTED,
                    "'%s' is %s, and sard trains only float32 and float64 weights",
                    trained.value->name, dtype_name(stored->dtype));
    trained.tensor = tensor_clone(&trainer->arena, stored);
    for (int i = 0; i < moments; i++) {
        trained.moments[i] = tensor_new_like(&trainer->arena, stored);
        TRY_MEMORY(trained.moments[i], error);
        memset(trained.moments[i]->data, 0, tensor_bytes(stored));
    }
    TRY_MEMORY(trained.tensor && LIST_PUSH(&trainer->arena, list, trained), error);
    trainer->overrides[trained.value->id] = (Override){trained.tensor, true};
    return SARD_OK;
}

static Status adopt_weights(Trainer *trainer, sard_names train, sard_names freeze, Error *error) {
    ParameterList parameters;
    TRY(find_parameters(trainer->model, &trainer->arena, &parameters, error));
    bool *is_trained = NEW_ARRAY(&trainer->arena, bool, parameters.count);
    TRY_MEMORY(is_trained, error);
    if (!parameters.count)
        return FAIL(error, SARD_INVALID_MODEL, "the model has no parameters to train");
    for (size_t i = 0; i < MAX(train.count, 1); i++)
        TRY(select_parameters(&parameters, train.count ? train.items[i] : "*", true, is_trained,
                              error));
    for (size_t i = 0; i < freeze.count; i++)
        TRY(select_parameters(&parameters, freeze.items[i], false, is_trained, error));
    for (size_t i = 0; i < parameters.count; i++)
        if (is_trained[i] && !trainer->overrides[parameters.items[i].value->id].tensor)
            TRY(make_variable(trainer, (Trained){.value = parameters.items[i].value},
                              optimizer_moments(&trainer->optimizer), &trainer->weights, error));
    if (!trainer->weights.count)
        return FAIL(error, SARD_INVALID_ARGUMENT, "every parameter is frozen");
    return SARD_OK;
}

static Status adopt_statistics(Trainer *trainer, Error *error) {
    const NodeList *nodes = &trainer->model->graph->nodes;
    for (size_t position = 0; position < nodes->count; position++) {
        const Node *node = nodes->items[position];
        for (int i = 0; i < node->input_count; i++) {
            Trained statistic = {.value = node->inputs[i], .next = updated_statistic(node, i)};
            if (statistic.next && statistic.value && stored_tensor(statistic.value) &&
                !trainer->overrides[statistic.value->id].tensor)
                TRY(make_variable(trainer, statistic, 0, &trainer->statistics, error));
        }
    }
    return SARD_OK;
}

static Status trainer_init(Trainer *trainer, const Model *model, const sard_train_options *options,
                           const sard_loss *terms, size_t term_count, Error *error) {
    trainer->seed = options->seed;
    trainer->step = 1;
    trainer->random_key = random_bits(trainer->seed, 1);
    trainer->lr_tensor = (Tensor){.dtype = SARD_FLOAT64, .data = &trainer->optimizer.lr};
    trainer->step_tensor = (Tensor){.dtype = SARD_FLOAT64, .data = &trainer->step};
    trainer->random_key_tensor = (Tensor){.dtype = SARD_UINT64, .data = &trainer->random_key};
    TRY(resolve_optimizer(options->optimizer, &trainer->optimizer, error));
    TRY(adopt_model(trainer, model, error));
    TRY(adopt_losses(trainer, terms, term_count, error));
    for (size_t i = 0; i < options->fixed.count; i++)
        TRY(adopt_fixed_input(trainer, options->fixed.items[i], error));
    TRY(adopt_weights(trainer, options->train, options->freeze, error));
    return adopt_statistics(trainer, error);
}

Status trainer_new(const Model *model, const Backend *backend, const sard_train_options *options,
                   const sard_loss *terms, size_t term_count, Trainer **trainer, Error *error) {
    Trainer *created = calloc(1, sizeof *created);
    TRY_MEMORY(created, error);
    Status status = trainer_init(created, model, options, terms, term_count, error);
    if (status == SARD_OK)
        status = engine_new(backend, options->compute, make_training_graph, created,
                            &created->engine, error);
    if (status == SARD_OK)
        *trainer = created;
    else
        trainer_free(created);
    return status;
}

void trainer_free(Trainer *trainer) {
    if (trainer) {
        engine_free(trainer->engine);
        model_release(trainer->original);
        arena_free(&trainer->arena);
    }
    free(trainer);
}

static Status read_loss(void *loss, const Tensor *outputs, size_t count, Error *error) {
    (void)count, (void)error;
    *(double *)loss = tensor_real_at(&outputs[0], 0);
    return SARD_OK;
}

Status trainer_step(Trainer *trainer, sard_feeds batch, double *loss, Error *error) {
    TRY(engine_run(trainer->engine, &(Request){FOR_STEP, batch}, read_loss, loss, error));
    trainer->step++;
    trainer->random_key = random_bits(trainer->seed, (uint64_t)trainer->step);
    return SARD_OK;
}
