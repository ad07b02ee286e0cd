/* Comparing two values within a tolerance. */
#ifndef SARD_IR_COMPARE_H
#define SARD_IR_COMPARE_H

#include "ir/tensor.h"

typedef struct Tolerance {
    double relative, absolute;
} Tolerance;

typedef struct Mismatch {
    int64_t count;  /* of elements; 0 where the shapes or types differ */
    double largest; /* infinite unless it is between finite numbers */
    Phrase text;
} Mismatch;

/* Numbers of any two types compare by value: with the tolerance, unless both are integers. NaN
 * equals NaN. Collections compare item by item. Sets `mismatch` only if they disagree. */
bool values_agree(const Tensor *a, const Tensor *b, Tolerance tolerance, Mismatch *mismatch);

#endif
