/* Optimizers, as elementwise nodes behind the gradients. A back end fuses each update into one
 * pass. */
#ifndef SARD_TRAIN_OPTIMIZER_H
#define SARD_TRAIN_OPTIMIZER_H

#include "ir/builder.h"
#include <sard/train.h>

enum { MAX_MOMENTS = 2 };

typedef struct Optimizer {
    sard_optimizer_kind kind;
    double lr, weight_decay, momentum, dampening, beta1, beta2, eps;
    bool nesterov;
} Optimizer;

/* Fills in the defaults, and checks the ranges. */
Status resolve_optimizer(const sard_optimizer *given, Optimizer *optimizer, Error *error);
Status check_learning_rate(double lr, Error *error);
/* How many tensors of state it keeps for each weight. They start as zeros. */
int optimizer_moments(const Optimizer *optimizer);

/* The rate and the step count are tensors, so that changing them costs no new plan. */
typedef struct Update {
    Value *lr, *step; /* float64 scalars; the first step is 1 */
    Value *weight, *gradient;
    Value *moments[MAX_MOMENTS];
} Update;

/* Replaces `weight` and `moments` with their next values. */
void build_update(Builder *b, const Optimizer *optimizer, Update *update);

#endif
