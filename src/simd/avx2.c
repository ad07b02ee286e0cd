#include "simd/kernels.h"

#ifdef __x86_64__
#include "simd/vec_avx2.h"

#include "simd/all_kernels.h"

const Kernels AVX2_KERNELS = ALL_KERNELS("avx2");
#endif
