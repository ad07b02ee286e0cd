/* Every quantized kernel, for the file that has included a vec_*.h. */
#ifndef SARD_SIMD_QUANTIZED_KERNELS_H
#define SARD_SIMD_QUANTIZED_KERNELS_H

#include "simd/quantized_block_kernels.h"
#include "simd/quantized_byte_kernels.h"

#define QUANTIZED_KERNELS(isa)                                                                     \
    {                                                                                              \
        .name = (isa), .panel_width = PANEL_WORDS, .staged_words = STEPS,                          \
        .find_extremes = find_extremes, .to_bytes = to_bytes, .from_bytes = from_bytes,            \
        .flip_bytes = flip_bytes, .stage_bytes = stage_bytes, .multiply_bytes = multiply_bytes,    \
        .weigh_bytes = weigh_bytes, .multiply_few = multiply_few, .dequantize = dequantize         \
    }

#endif
