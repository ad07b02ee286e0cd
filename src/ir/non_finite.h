/* Finding NaN and infinities in a tensor of floats. */
#ifndef SARD_IR_NON_FINITE_H
#define SARD_IR_NON_FINITE_H

#include "ir/tensor.h"

enum {
    HAS_NAN = 1,
    HAS_PLUS_INFINITY = 2,
    HAS_MINUS_INFINITY = 4,
    HAS_INFINITY = HAS_PLUS_INFINITY | HAS_MINUS_INFINITY,
    HAS_ANY_KIND = HAS_NAN | HAS_INFINITY,
};

int64_t non_finite_kinds(const Tensor *tensor);
/* "NaN at [0, 2] of [4, 3], the first of 5", for the elements of those kinds. */
Phrase non_finite_text(const Tensor *tensor, int64_t kinds);

/* "[0, 2]", for an element's place in row-major order. */
Phrase tensor_index_text(const Tensor *tensor, int64_t place);

#endif
