#include "simd/quantized.h"

#ifdef __x86_64__
#define SARD_SIMD_AVX2
#include "simd/vec_avx2.h"

#include "simd/quantized_kernels.h"

const QuantizedKernels QUANTIZED_AVX2 = QUANTIZED_KERNELS("avx2");
#endif
