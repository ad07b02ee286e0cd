/* Products of bfloat16 factors, summed in float32. Two of them, from different depths, share the
 * 32 bits of a float, so a Product describes such a product too, at half the depth. */
#ifndef SARD_SIMD_PAIRS_H
#define SARD_SIMD_PAIRS_H

#include "simd/kernels.h"

typedef struct PairKernels {
    void (*multiply)(const Product *product);
    /* Rounds rows of floats to bfloat16. In each group of twice `run`, element i shares the bits of
     * one float of the target with element i + run. Zeros fill the last group. `run` is a multiple
     * of 16. */
    void (*pair_up)(const Block *block, int64_t run);
} PairKernels;

/* NULL unless the processor has instructions for them, in the chosen instruction set. */
const PairKernels *pair_kernels(void);

#endif
