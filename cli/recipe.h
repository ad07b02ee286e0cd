/* What to train and how, for `train` and `bench --train`. */
#ifndef CLI_RECIPE_H
#define CLI_RECIPE_H

#include "options.h"

typedef struct Recipe {
    sard_loss loss;
    sard_optimizer optimizer;
    Words train, freeze;
    uint64_t seed;
} Recipe;

/* Cross-entropy of the first output against "labels", with AdamW. */
Recipe default_recipe(void);

void store_loss(const Option *option, const char *text);      /* sard_loss_kind */
void store_optimizer(const Option *option, const char *text); /* sard_optimizer_kind */

/* clang-format off */
#define LOSS_OPTIONS(recipe)                                                                       \
    {"loss", "NAME", store_loss, &(recipe)->loss.kind, "cross-entropy (default) or mse"},          \
    {"labels", "NAME", store_text, &(recipe)->loss.target,                                         \
     "the array that holds the targets (default labels)"},                                         \
    {"output-value", "NAME", store_text, &(recipe)->loss.output,                                   \
     "the value to compare with them (default: the first output)"}

#define OPTIMIZER_OPTIONS(recipe)                                                                  \
    {"optimizer", "NAME", store_optimizer, &(recipe)->optimizer.kind,                              \
     "sgd, adam or adamw (default)"},                                                              \
    {"lr", "X", store_amount, &(recipe)->optimizer.lr, "the learning rate (default 1e-3)"},        \
    {"momentum", "X", store_amount, &(recipe)->optimizer.momentum, "for sgd (default 0)"},         \
    {"weight-decay", "X", store_amount, &(recipe)->optimizer.weight_decay,                         \
     "default 0; for adamw, 0.01"}
/* clang-format on */

#define FREEZE_OPTION(recipe)                                                                      \
    {                                                                                              \
        "freeze", "GLOB", store_word, &(recipe)->freeze,                                           \
            "leave these parameters as they are; repeatable"                                       \
    }

/* Shows the trainer's notices. */
sard_trainer *open_trainer(const sard_model *model, const Recipe *recipe,
                           const sard_compute_options *compute);

#endif
