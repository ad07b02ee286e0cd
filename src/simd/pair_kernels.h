/* The kernels of simd/pairs.h, for a file that has defined MULTIPLY_ADD on pairs, and pair_line. */
#ifndef SARD_SIMD_PAIR_KERNELS_H
#define SARD_SIMD_PAIR_KERNELS_H

#include "simd/pairs.h"
#include "simd/product_kernels.h"

/* The line of a row at `first`; or, if the row ends before that does, a copy with zeros behind. */
INLINED const float *whole_line(const float *row, int64_t length, int64_t first, float *spare) {
    if (first + FLOATS_PER_LINE <= length)
        return row + first;
    for (int i = 0; i < FLOATS_PER_LINE; i++)
        spare[i] = first + i < length ? row[first + i] : 0;
    return spare;
}

static void pair_up(const Block *given, int64_t run) {
    const Block b = *given;
    float low[FLOATS_PER_LINE], high[FLOATS_PER_LINE];
    for (int64_t row = 0; row < b.rows; row++) {
        const float *source = b.source + row * b.source_stride;
        float *pairs = b.target + row * b.target_stride;
        for (int64_t group = 0; group < b.columns; group += 2 * run)
            for (int64_t at = group; at < group + run;
                 at += FLOATS_PER_LINE, pairs += FLOATS_PER_LINE)
                pair_line(whole_line(source, b.columns, at, low),
                          whole_line(source, b.columns, at + run, high), pairs);
    }
}

#endif
