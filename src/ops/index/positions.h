/* The gradient of any operator that only moves elements: move their positions the same way, and
 * add each element of the gradient at the position that it came from. */
#ifndef SARD_OPS_INDEX_POSITIONS_H
#define SARD_OPS_INDEX_POSITIONS_H

#include "ir/builder.h"

/* 0 to count - 1, where `count` is a scalar. */
Value *build_counting(Builder *b, Value *count);
/* A tensor of the given shape whose elements are their own offsets. */
Value *build_positions(Builder *b, Value *shape);
/* A tensor of the given shape, in which each of `values` is added at its position. */
Value *build_sum_at_positions(Builder *b, Value *values, Value *positions, Value *shape);

#endif
