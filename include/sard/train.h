/* Differentiating and training a model. */
#ifndef SARD_TRAIN_H
#define SARD_TRAIN_H

#include <sard/model.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Losses. A target is never broadcast: [N] against [N, 1] is reshaped, and other mismatches are
 * errors. */

typedef enum sard_loss_kind {
    SARD_LOSS_VALUE = 1, /* `output` is the loss itself, a value of one element */
    SARD_LOSS_CROSS_ENTROPY = 2,
    SARD_LOSS_MEAN_SQUARED_ERROR = 3
} sard_loss_kind;

typedef struct sard_loss {
    size_t struct_size;
    sard_loss_kind kind;
    const char *output;             /* any value of the model; NULL for its first output */
    const char *target;             /* a new input, unless the model has a value of that name */
    sard_optional_float scale;      /* default 1 */
    sard_optional_int axis;         /* of the classes; default -1 */
    sard_optional_int ignore_index; /* a label that counts for nothing; default -100 */
    const struct sard_loss *plus;   /* a further loss, added to this one */
} sard_loss;

/* sard_cross_entropy("logits", "labels", .axis = SARD_INT(1)) */
#define SARD_LOSS_(which, ...)                                                                     \
    (&(const sard_loss){.struct_size = sizeof(sard_loss), .kind = (which), __VA_ARGS__})
#define sard_value_loss(...) SARD_LOSS_(SARD_LOSS_VALUE, .output = __VA_ARGS__)
#define sard_cross_entropy(...) SARD_LOSS_(SARD_LOSS_CROSS_ENTROPY, .output = __VA_ARGS__)
#define sard_mean_squared_error(...) SARD_LOSS_(SARD_LOSS_MEAN_SQUARED_ERROR, .output = __VA_ARGS__)

/* Optimizers, with PyTorch's formulas and defaults. */

typedef enum sard_optimizer_kind {
    SARD_OPTIMIZER_SGD = 1,
    SARD_OPTIMIZER_ADAM = 2,
    SARD_OPTIMIZER_ADAMW = 3
} sard_optimizer_kind;

typedef struct sard_optimizer {
    size_t struct_size;
    sard_optimizer_kind kind;
    sard_optional_float lr;                  /* default 1e-3 */
    sard_optional_float weight_decay;        /* default 0; for AdamW, 0.01 */
    sard_optional_float momentum, dampening; /* SGD; default 0 */
    bool nesterov;                           /* SGD */
    sard_optional_float beta1, beta2, eps;   /* Adam and AdamW; default 0.9, 0.999, 1e-8 */
} sard_optimizer;

/* sard_adamw(.lr = SARD_FLOAT(1e-3)) */
#define SARD_OPTIMIZER_(which, ...)                                                                \
    (&(const sard_optimizer){.struct_size = sizeof(sard_optimizer), .kind = (which), __VA_ARGS__})
#define sard_sgd(...) SARD_OPTIMIZER_(SARD_OPTIMIZER_SGD, __VA_ARGS__)
#define sard_adam(...) SARD_OPTIMIZER_(SARD_OPTIMIZER_ADAM, __VA_ARGS__)
#define sard_adamw(...) SARD_OPTIMIZER_(SARD_OPTIMIZER_ADAMW, __VA_ARGS__)

/* A model of standard ONNX with the extra outputs "Gradient___" + name, for the inputs and
 * parameters that `wrt` names or matches; for SARD_NO_NAMES, all parameters. Where `of` is one
 * value and not a scalar, the model also has the input "Gradient___" + its name, of the same shape.
 * Any other loss becomes the output "loss". */
SARD_API sard_status sard_grad(const sard_model *model, const sard_loss *of, sard_names wrt,
                               sard_model **gradient, sard_error **error);

/* A trainer holds its own copy of the weights that it trains. Use it from one thread at a time. */
typedef struct sard_trainer sard_trainer;

typedef struct sard_train_options {
    size_t struct_size;
    const sard_loss *loss;
    const sard_optimizer *optimizer; /* default: AdamW */
    sard_names train;                /* globs; default: every parameter */
    sard_names freeze;               /* globs; they win over `train` */
    sard_feeds fixed;                /* inputs that are the same in every step */
    uint64_t seed;                   /* of shuffling and dropout */
    const sard_compute_options *compute;
} sard_train_options;

#define SARD_TRAIN_OPTIONS(...)                                                                    \
    ((sard_train_options){.struct_size = sizeof(sard_train_options), __VA_ARGS__})

SARD_API sard_status sard_trainer_new(const sard_model *model, const sard_train_options *options,
                                      sard_trainer **trainer, sard_error **error);
SARD_API void sard_trainer_free(sard_trainer *trainer);

/* What the trainer changed or doubts in the model, for the user to read; NULL past the last. */
SARD_API const char *sard_trainer_notice(const sard_trainer *trainer, size_t index);
/* The model as training began: the one given, with any tensors that its exporter merged untied. */
SARD_API sard_status sard_trainer_source(const sard_trainer *trainer, sard_model **model,
                                         sard_error **error);
/* The trained parameters; NULL past the last. */
SARD_API const char *sard_trainer_parameter(const sard_trainer *trainer, size_t index);

/* One update; stores the loss before it, if `loss` is not NULL. A step that fails, or whose loss is
 * not finite, changes nothing. */
SARD_API sard_status sard_trainer_step(sard_trainer *trainer, sard_feeds batch, double *loss,
                                       sard_error **error);
/* Takes effect from the next step, and costs no new plan. */
SARD_API sard_status sard_trainer_set_lr(sard_trainer *trainer, double lr, sard_error **error);
/* The loss's gradient for each parameter or input in `wrt`; for SARD_NO_NAMES, for each trained
 * parameter. Changes nothing. The caller frees the results. */
SARD_API sard_status sard_trainer_gradients(sard_trainer *trainer, sard_feeds batch, sard_names wrt,
                                            sard_tensor **results, sard_error **error);
/* As sard_session_run, in inference mode, on the current weights. */
SARD_API sard_status sard_trainer_run(sard_trainer *trainer, sard_feeds feeds, sard_names outputs,
                                      sard_tensor **results, sard_error **error);

/* A trained parameter as it is now, shaped as in the file; NULL for any other name. */
SARD_API const sard_tensor *sard_trainer_weight(const sard_trainer *trainer, const char *name);
/* Sets all of them, or none. */
SARD_API sard_status sard_trainer_set_weights(sard_trainer *trainer, sard_feeds weights,
                                              sard_error **error);
/* The graph that came in, with the current weights. Fails if any of those is not finite. */
SARD_API sard_status sard_trainer_model(const sard_trainer *trainer, sard_model **model,
                                        sard_error **error);
SARD_API sard_status sard_trainer_save_model(const sard_trainer *trainer, const char *path,
                                             sard_error **error);

/* A data set is feeds whose first axes all count its examples. */

typedef struct sard_metrics {
    size_t struct_size;
    double loss;
    double accuracy; /* of the first cross-entropy loss; NaN without one */
    double labels;   /* how many labels the accuracy counts */
} sard_metrics;

#define SARD_METRICS() ((sard_metrics){.struct_size = sizeof(sard_metrics)})

/* As a batch size: the data is one batch, as a step would take it, and need not be a data set. */
enum { SARD_WHOLE_BATCH = -1 };

/* In inference mode. A batch size of 0 means 64. */
SARD_API sard_status sard_trainer_evaluate(sard_trainer *trainer, sard_feeds data,
                                           int64_t batch_size, sard_metrics *metrics,
                                           sard_error **error);

typedef struct sard_progress {
    int64_t epoch, epochs;    /* the first is 1 */
    int64_t step, steps;      /* done in this epoch; the report with step == steps is its last */
    double loss;              /* the mean over this epoch so far */
    double seconds;           /* since this epoch began */
    const sard_metrics *eval; /* in an epoch's last report, if there is held-out data; else NULL */
} sard_progress;

typedef struct sard_fit_options {
    size_t struct_size;
    int64_t epochs;     /* default 1 */
    int64_t batch_size; /* default 64; an epoch's last batch may be smaller */
    bool keep_order;    /* do not shuffle */
    sard_feeds eval;    /* held-out data */
    void (*on_progress)(void *user, const sard_progress *progress); /* after each step */
    void *user;
} sard_fit_options;

#define SARD_FIT_OPTIONS(...)                                                                      \
    ((sard_fit_options){.struct_size = sizeof(sard_fit_options), __VA_ARGS__})

/* `options` may be NULL. */
SARD_API sard_status sard_trainer_fit(sard_trainer *trainer, sard_feeds data,
                                      const sard_fit_options *options, sard_error **error);

#ifdef __cplusplus
}
#endif
#endif
