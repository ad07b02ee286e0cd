/* The trainer: the weights being trained, the optimizer's state, and the graphs that use them. */
#ifndef SARD_TRAIN_TRAINER_H
#define SARD_TRAIN_TRAINER_H

#include "runtime/engine.h"
#include "train/loss.h"
#include "train/optimizer.h"

/* A constant of the model that training changes. All of the trainer's plans use this one copy. */
typedef struct Trained {
    const Value *value;
    const Tensor *tensor;
    const Tensor *moments[MAX_MOMENTS];
    const Value *next; /* of a running statistic: the model's value that replaces it */
} Trained;

typedef LIST(Trained) TrainedList;

typedef struct sard_trainer {
    Arena arena;
    const Model *original; /* with merged parameters untied */
    const Model *model;    /* that with its functions inlined; values keep their ids */
    Engine *engine;
    LossList losses;
    Optimizer optimizer;
    TrainedList weights, statistics;
    Override *overrides; /* by value id */
    NameList targets, notices;
    uint64_t seed, epochs_done;

    /* What the graphs read as scalars. */
    double step; /* the number of the next one */
    uint64_t random_key;
    Tensor lr_tensor, step_tensor, random_key_tensor;
} Trainer;

/* Which graph a request is for, and what its outputs are. */
typedef enum Purpose {
    FOR_STEP,       /* the loss, then the overwritten variables */
    FOR_GRADIENTS,  /* one for each fetch, or for each weight */
    FOR_INFERENCE,  /* the fetches */
    FOR_EVALUATION, /* for each loss term: its sum, its weight, and the labels that it got right */
} Purpose;

enum { OUTPUTS_PER_LOSS_TERM = 3 };

/* The structs that `options` points to are whole, and `terms` stands for options->loss. */
Status trainer_new(const Model *model, const Backend *backend, const sard_train_options *options,
                   const sard_loss *terms, size_t term_count, Trainer **trainer, Error *error);
void trainer_free(Trainer *trainer);

/* The engine's Recipe. */
Status make_training_graph(void *owner, const Request *request, Import *import, Graph **graph);

Status trainer_step(Trainer *trainer, sard_feeds batch, double *loss, Error *error);
const Trained *trainer_find_weight(const Trainer *trainer, const char *name);
Status trainer_set_weights(Trainer *trainer, sard_feeds weights, Error *error);
/* With `borrows`, the model points at the trainer's own weights: release it before the next step.
 */
Status trainer_model(const Trainer *trainer, bool borrows, Model **model, Error *error);

Status trainer_evaluate(Trainer *trainer, sard_feeds data, int64_t batch_size,
                        sard_metrics *metrics, Error *error);
Status trainer_fit(Trainer *trainer, sard_feeds data, const sard_fit_options *options,
                   Error *error);

#endif
