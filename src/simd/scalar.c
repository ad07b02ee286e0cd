#include "simd/kernels.h"

#include "simd/vec_scalar.h"

#include "simd/all_kernels.h"

const Kernels SCALAR_KERNELS = ALL_KERNELS("scalar");
