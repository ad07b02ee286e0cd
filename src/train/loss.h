/* Losses, as nodes added behind a model's values. */
#ifndef SARD_TRAIN_LOSS_H
#define SARD_TRAIN_LOSS_H

#include "runtime/import.h"
#include <sard/train.h>

/* One term of a sum of losses, checked against the model. */
typedef struct Loss {
    sard_loss_kind kind;
    Value *output;
    Value *target;           /* a value of the model, or NULL */
    const char *target_name; /* of the input that it adds, if `target` is NULL */
    double scale;
    int64_t axis, ignore_index;
} Loss;

typedef LIST(Loss) LossList;

/* `terms` are whole structs; their `plus` is not followed. */
Status resolve_losses(const Model *model, const sard_loss *terms, size_t count, Arena *arena,
                      LossList *losses, Error *error);

/* A term is a sum and a weight, and its value their quotient, so that batches add up exactly. */
typedef struct LossTerm {
    Value *sum, *weight;
    Value *correct; /* how many labels the largest score names; NULL unless it is a cross-entropy */
} LossTerm;

/* Imports what the losses and `roots` need, and builds each term. */
Status build_losses(Import *import, const LossList *losses, ValueList roots, LossTerm *terms);
/* Builds each term, from values that the copier has already. */
Status build_loss_terms(Import *import, const LossList *losses, LossTerm *terms);
/* The scaled sum of the terms' values, in the first one's type. */
Value *build_total_loss(Builder *b, const LossList *losses, const LossTerm *terms);

#endif
