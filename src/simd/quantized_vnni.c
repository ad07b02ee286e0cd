/* AVX-512 with the instruction that multiplies bytes and sums them in fours. */
#include "simd/quantized.h"

#ifdef __x86_64__
#define SARD_SIMD_AVX512
#include "simd/vec_avx512.h"

#include "simd/quantized_kernels.h"

const QuantizedKernels QUANTIZED_VNNI = QUANTIZED_KERNELS("avx512");
#endif
