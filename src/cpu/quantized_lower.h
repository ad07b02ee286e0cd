/* What the rules that lower quantized products share. */
#ifndef SARD_CPU_QUANTIZED_LOWER_H
#define SARD_CPU_QUANTIZED_LOWER_H

#include "cpu/quantized.h"

/* Whether it is NULL, or follows from constants in a few steps. */
bool is_frozen(const Value *value);
bool is_frozen_matrix(const Value *value);
/* Unlike folding the value, this leaves nothing in the graph's arena. */
Status evaluate_frozen(const Value *value, Arena *scratch, Error *error, const Tensor **result);
Status read_levels(const Value *matrix, int depth_axis, Arena *scratch, Error *error,
                   Levels *levels);
/* Stands for a weight that has been packed. */
Value *build_shape_only(Builder *b, const Value *weight);

/* The part of lower_quantized for MatMulInteger and ConvInteger. */
Status lower_integers(Graph **graph, Pool *pool, Error *error);

#endif
