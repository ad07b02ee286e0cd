/* The gradient of any operator that only moves elements: move their positions the same way, and
 * add each element of the gradient at the position that it came from. */
#ifndef SARD_OPS_INDEX_POSITIONS_H
#define SARD_OPS_INDEX_POSITIONS_H

#include "ir/builder.h"

/* The size of one axis, as a scalar. */
Value *build_size(Builder *b, Value *x, int axis);
/* 0 to count - 1, where `count` is a scalar. */
Value *build_counting(Builder *b, Value *count);
/* A boolean matrix that is true where the column is the row plus `offset`. The sizes are scalars.
 */
Value *build_diagonal(Builder *b, Value *rows, Value *columns, int64_t offset);
/* A tensor of the given shape whose elements are their own offsets. */
Value *build_positions(Builder *b, Value *shape);
/* A tensor of the given shape, in which each of `values` is added at its position. */
Value *build_sum_at_positions(Builder *b, Value *values, Value *positions, Value *shape);

#endif
