/* What the formulas of the losses share. */
#ifndef SARD_TRAIN_LOSS_PARTS_H
#define SARD_TRAIN_LOSS_PARTS_H

#include "train/loss.h"

/* `output` has a known rank, and is float32 or float64. The weight may be of any type. */
typedef LossTerm LossFormula(Import *import, const Loss *loss, Value *output);

LossFormula loss_of_value, loss_mean_squared_error, loss_l1, loss_huber, loss_cosine;
LossFormula loss_cross_entropy, loss_binary_cross_entropy, loss_kl_divergence, loss_ctc;

/* One of the loss's inputs, as the model or the data has it. Where there is neither, it is declared
 * with `dtype` and `shape`. */
Value *find_loss_input(Import *import, const LossInput *input, DType dtype, const DimList *shape);
/* The target as it comes; declared, if it has to be, with the output's type and shape. */
Value *find_target_like(Import *import, const Loss *loss, Value *output);
/* `given`, which is that input, with the sizes in `shape`: only axes of size 1 may differ. */
Value *match_loss_input(Builder *b, const Loss *loss, int which, Value *given, Value *shape);
/* The target, with the type and shape of the output. */
Value *build_target_like(Import *import, const Loss *loss, Value *output);

/* x with the loss's axis moved to the end. */
Value *build_axis_last(Builder *b, const Loss *loss, Value *x);
Value *build_sum_of_all(Builder *b, Value *x);
Value *build_sum_of_last(Builder *b, Value *x);
/* The term whose value is the mean of x. */
LossTerm mean_term(Builder *b, Value *x);

#endif
