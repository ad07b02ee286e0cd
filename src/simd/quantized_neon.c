#include "simd/quantized.h"

#ifdef __aarch64__
#include "simd/vec_neon.h"

#include "simd/quantized_kernels.h"

const QuantizedKernels QUANTIZED_NEON = QUANTIZED_KERNELS("neon");
#endif
