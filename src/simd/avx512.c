#include "simd/kernels.h"

#ifdef __x86_64__
#include "simd/vec_avx512.h"

#include "simd/all_kernels.h"

const Kernels AVX512_KERNELS = ALL_KERNELS("avx512");
#endif
