/* One order for every numeric type, for the operators that sort or select. */
#ifndef SARD_OPS_INDEX_ORDER_H
#define SARD_OPS_INDEX_ORDER_H

#include "ir/tensor.h"

/* The key of any NaN, which is above that of any other float. */
#define NAN_KEY UINT64_MAX

/* Maps `count` elements from `first` on to unsigned integers, keeping order and equality. */
void ordered_keys(const Tensor *x, int64_t first, int64_t count, uint64_t *keys);

#endif
