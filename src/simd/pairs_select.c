#include "simd/pairs.h"

#include <string.h>

extern const PairKernels AVX512_PAIR_KERNELS;

const PairKernels *pair_kernels(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bf16") && !strcmp(kernels_chosen()->name, "avx512"))
        return &AVX512_PAIR_KERNELS;
#endif
    return NULL;
}
