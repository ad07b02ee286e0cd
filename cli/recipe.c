#include "recipe.h"

#include <string.h>

Recipe default_recipe(void) {
    return (Recipe){.loss = *sard_cross_entropy(NULL, "labels"), .optimizer = *sard_adamw()};
}

void store_loss(const Option *option, const char *text) {
    sard_loss_kind *kind = option->target;
    if (!strcmp(text, "cross-entropy"))
        *kind = SARD_LOSS_CROSS_ENTROPY;
    else if (!strcmp(text, "mse") || !strcmp(text, "mean-squared-error"))
        *kind = SARD_LOSS_MEAN_SQUARED_ERROR;
    else
        fail_option(option, text, "cross-entropy or mse");
}

void store_optimizer(const Option *option, const char *text) {
    sard_optimizer_kind *kind = option->target;
    if (!strcmp(text, "sgd"))
        *kind = SARD_OPTIMIZER_SGD;
    else if (!strcmp(text, "adam"))
        *kind = SARD_OPTIMIZER_ADAM;
    else if (!strcmp(text, "adamw"))
        *kind = SARD_OPTIMIZER_ADAMW;
    else
        fail_option(option, text, "sgd, adam or adamw");
}

static void release_trainer(void *trainer) {
    sard_trainer_free(trainer);
}

sard_trainer *open_trainer(const sard_model *model, const Recipe *recipe,
                           const sard_compute_options *compute) {
    if (SARD_IS_SET(recipe->optimizer.momentum) && recipe->optimizer.kind != SARD_OPTIMIZER_SGD)
        fail_usage("--momentum goes with --optimizer sgd");
    sard_train_options options =
        SARD_TRAIN_OPTIONS(.loss = &recipe->loss, .optimizer = &recipe->optimizer,
                           .train = words_as_names(recipe->train),
                           .freeze = words_as_names(recipe->freeze), .seed = recipe->seed,
                           .compute = compute);
    sard_trainer *trainer;
    CHECK(sard_trainer_new, model, &options, &trainer);
    defer(release_trainer, trainer);
    for (size_t i = 0; sard_trainer_notice(trainer, i); i++)
        notice("%s", sard_trainer_notice(trainer, i));
    return trainer;
}
