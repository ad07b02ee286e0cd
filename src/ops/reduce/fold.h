/* The reference kernel of the reductions. It works in blocks, and so needs no scratch memory. */
#ifndef SARD_OPS_REDUCE_FOLD_H
#define SARD_OPS_REDUCE_FOLD_H

#include "ir/tensor.h"

typedef enum Combine {
    COMBINE_SUM,
    COMBINE_MEAN,
    COMBINE_PRODUCT,
    COMBINE_MAX,
    COMBINE_MIN
} Combine;

/* Reduces x over the axes whose bits are set, into y, which has elements. */
void fold_axes(Combine combine, const Tensor *x, uint32_t axes, const Tensor *y);

#endif
