#include "simd/kernels.h"

#ifdef __aarch64__
#include "simd/vec_neon.h"

#include "simd/all_kernels.h"

const Kernels NEON_KERNELS = ALL_KERNELS("neon");
#endif
