/* One order for every numeric type, for the operators that sort or select. */
#ifndef SARD_OPS_INDEX_ORDER_H
#define SARD_OPS_INDEX_ORDER_H

#include "ir/tensor.h"

/* The key of any NaN, which is above that of any other float. */
#define NAN_KEY UINT64_MAX

static inline bool is_complex(DType dtype) {
    return dtype == SARD_COMPLEX64 || dtype == SARD_COMPLEX128;
}

/* Complex numbers as a vector of their parts, by which they are compared. */
static inline Tensor complex_parts(const Tensor *x) {
    return (Tensor){x->dtype == SARD_COMPLEX64 ? SARD_FLOAT32 : SARD_FLOAT64,
                    1,
                    {2 * tensor_count(x)},
                    x->data};
}

/* Maps `count` elements from `first` on to unsigned integers, keeping order and equality. */
void ordered_keys(const Tensor *x, int64_t first, int64_t count, uint64_t *keys);

#endif
