#include "simd/quantized.h"

#include "simd/vec_scalar.h"

#include "simd/quantized_kernels.h"

const QuantizedKernels QUANTIZED_SCALAR = QUANTIZED_KERNELS("scalar");
