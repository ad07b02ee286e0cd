#include "simd/quantized.h"

#ifdef __x86_64__
#define SARD_SIMD_AVX512
#include "simd/vec_avx512.h"

#include "simd/quantized_kernels.h"

const QuantizedKernels QUANTIZED_AVX512 = QUANTIZED_KERNELS("avx512");
#endif
