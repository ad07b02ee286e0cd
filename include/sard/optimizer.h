/* Optimizers, with PyTorch's formulas and defaults, and schedules for their rate. */
#ifndef SARD_OPTIMIZER_H
#define SARD_OPTIMIZER_H

#include <sard/model.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum sard_optimizer_kind {
    SARD_OPTIMIZER_INHERITED = 0, /* only in a group */
    SARD_OPTIMIZER_SGD = 1,
    SARD_OPTIMIZER_ADAM = 2,
    SARD_OPTIMIZER_ADAMW = 3,
    SARD_OPTIMIZER_ADAMAX = 4,
    SARD_OPTIMIZER_LAMB = 5,
    SARD_OPTIMIZER_RMSPROP = 6,
    SARD_OPTIMIZER_ADAGRAD = 7,
    SARD_OPTIMIZER_ADADELTA = 8,
    SARD_OPTIMIZER_CUSTOM = 9
} sard_optimizer_kind;

enum { SARD_MAX_OPTIMIZER_STATE = 8 };

/* One weight's update, as values of a builder. All have the weight's type. */
typedef struct sard_update {
    const char *name; /* of the weight */
    sard_value *weight, *gradient;
    sard_value *lr, *step; /* scalars; the first step is 1 */
    /* One for each name in the optimizer's `state`, shaped as the weight, and zeros at first. */
    sard_value *state[SARD_MAX_OPTIMIZER_STATE];
} sard_update;

struct sard_builder;

/* Replaces `weight` and `state` with their next values. sard_trainer_new calls it once for each
 * weight, and reports the builder's error if there is one. */
typedef void (*sard_update_rule)(void *user, struct sard_builder *builder, sard_update *update);

/* Keeps a rule's builder and its values after the rule returns, until sard_builder_free. */
SARD_API struct sard_builder *sard_builder_retain(struct sard_builder *builder);

/* A setting that the kind of optimizer does not have is an error. */
typedef struct sard_optimizer {
    size_t struct_size;
    sard_optimizer_kind kind;
    sard_optional_float lr; /* default 1e-3; Adamax 2e-3; RMSprop and Adagrad 0.01; Adadelta 1 */
    sard_optional_float weight_decay; /* default 0; AdamW and Lamb 0.01 */
    sard_optional_float momentum;     /* SGD and RMSprop; default 0 */
    sard_optional_float dampening;    /* SGD; default 0 */
    bool nesterov;                    /* SGD */
    sard_optional_float beta1, beta2; /* Adam, AdamW, Adamax and Lamb; default 0.9 and 0.999 */
    sard_optional_float eps;          /* default 1e-8; Lamb and Adadelta 1e-6; Adagrad 1e-10 */
    bool amsgrad;                     /* Adam and AdamW */
    sard_optional_float alpha;        /* RMSprop; default 0.99 */
    bool centered;                    /* RMSprop */
    sard_optional_float lr_decay, initial_accumulator_value; /* Adagrad; default 0 */
    sard_optional_float rho;                                 /* Adadelta; default 0.9 */

    /* A custom one. Its `weight_decay` is added to the gradient before the rule sees that. */
    const char *name; /* which checkpoints record */
    sard_update_rule update;
    sard_names state;
    void *user;
} sard_optimizer;

/* sard_adamw(.lr = SARD_FLOAT(1e-3)) */
#define SARD_OPTIMIZER_(which, ...)                                                                \
    (&(const sard_optimizer){                                                                      \
        .struct_size = sizeof(sard_optimizer), .kind = SARD_OPTIMIZER_##which, __VA_ARGS__})
#define sard_sgd(...) SARD_OPTIMIZER_(SGD, __VA_ARGS__)
#define sard_adam(...) SARD_OPTIMIZER_(ADAM, __VA_ARGS__)
#define sard_adamw(...) SARD_OPTIMIZER_(ADAMW, __VA_ARGS__)
#define sard_adamax(...) SARD_OPTIMIZER_(ADAMAX, __VA_ARGS__)
#define sard_lamb(...) SARD_OPTIMIZER_(LAMB, __VA_ARGS__)
#define sard_rmsprop(...) SARD_OPTIMIZER_(RMSPROP, __VA_ARGS__)
#define sard_adagrad(...) SARD_OPTIMIZER_(ADAGRAD, __VA_ARGS__)
#define sard_adadelta(...) SARD_OPTIMIZER_(ADADELTA, __VA_ARGS__)
#define sard_custom_optimizer(...) SARD_OPTIMIZER_(CUSTOM, __VA_ARGS__)
/* For a group: only these settings change. */
#define sard_optimizer_settings(...) SARD_OPTIMIZER_(INHERITED, __VA_ARGS__)

/* Other settings, or another optimizer, for the parameters that a glob matches. Groups apply in
 * order. A group's rate keeps its proportion to the trainer's when that changes. */
typedef struct sard_group {
    const char *glob;
    const sard_optimizer *optimizer;
} sard_group;

typedef struct sard_groups {
    const sard_group *items;
    size_t count;
} sard_groups;

#define SARD_GROUPS(...) SARD_LIST_OF(sard_groups, sard_group, __VA_ARGS__)

/* What the rate does after the warm-up. */
typedef enum sard_schedule_kind {
    SARD_SCHEDULE_CONSTANT = 0,
    SARD_SCHEDULE_LINEAR = 1,
    SARD_SCHEDULE_COSINE = 2,
    SARD_SCHEDULE_STEP = 3
} sard_schedule_kind;

/* A factor on the rate, by the number of steps taken. */
typedef struct sard_schedule {
    size_t struct_size;
    sard_schedule_kind kind;
    int64_t warmup; /* the first steps take 1 / warmup of the rate, then 2 / warmup, and so on */
    /* Linear and cosine: the factor is `final` after `steps`, which count the warm-up and by
     * default end with the fit. */
    int64_t steps;
    double final;
    /* Step: the rate is multiplied by `gamma`, by default 0.1, every `step_size` steps. */
    int64_t step_size;
    sard_optional_float gamma;
} sard_schedule;

/* sard_cosine_schedule(.warmup = 100) */
#define SARD_SCHEDULE_(which, ...)                                                                 \
    (&(const sard_schedule){                                                                       \
        .struct_size = sizeof(sard_schedule), .kind = SARD_SCHEDULE_##which, __VA_ARGS__})
#define sard_constant_schedule(...) SARD_SCHEDULE_(CONSTANT, __VA_ARGS__)
#define sard_linear_schedule(...) SARD_SCHEDULE_(LINEAR, __VA_ARGS__)
#define sard_cosine_schedule(...) SARD_SCHEDULE_(COSINE, __VA_ARGS__)
#define sard_step_schedule(...) SARD_SCHEDULE_(STEP, __VA_ARGS__)

#ifdef __cplusplus
}
#endif
#endif
