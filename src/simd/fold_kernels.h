/* Kernels that make one row of several: weighted sums, sums of products, and maxima. */
#ifndef SARD_SIMD_FOLD_KERNELS_H
#define SARD_SIMD_FOLD_KERNELS_H

#include "simd/functions.h"

INLINED Vec blended(const float *source, const Term *term, const Term *end, Part part) {
    if (term == end)
        return vec_zero();
    Vec sum = times(load(source + term->offset, part), term->weight);
    while (++term < end)
        sum = vec_fma(load(source + term->offset, part), vec_splat(term->weight), sum);
    return sum;
}

static float blended_element(const float *source, const Term *term, const Term *end) {
    float sum = term == end ? 0 : -0.0F;
    for (; term < end; term++)
        sum += source[term->offset] * term->weight;
    return sum;
}

static void blend(const Blend *given) {
    const Blend b = *given;
    for (int64_t row = 0; row < b.rows; row++) {
        const Term *first = b.terms + b.starts[row], *end = b.terms + b.starts[row + 1];
        float *target = b.target + row * b.columns;
        if (b.columns == 1)
            *target = blended_element(b.source, first, end);
        else
            FOR_PARTS(part, b.columns, store(target, part, blended(b.source, first, end, part)));
    }
}

/* Four sums, so that no multiply-add waits for the one before. */
static float dot_product(const float *x, const float *y, int64_t count) {
    enum { SUMS = 4, STEP = SUMS * LANES };
    Vec sums[SUMS] = {vec_zero(), vec_zero(), vec_zero(), vec_zero()};
    for (; count >= STEP; count -= STEP, x += STEP, y += STEP) {
        UNROLLED for (int64_t i = 0; i < SUMS; i++) sums[i] =
            vec_fma(vec_load(x + i * LANES), vec_load(y + i * LANES), sums[i]);
    }
    FOR_PARTS(part, count, sums[0] = vec_fma(load(x, part), load(y, part), sums[0]));
    return vec_sum(vec_add(vec_add(sums[0], sums[1]), vec_add(sums[2], sums[3])));
}

INLINED Vec products_down(const float *x, const float *y, int rows, int64_t columns, Part part) {
    Vec sum = vec_zero();
    UNROLLED for (int i = 0; i < rows; i++) sum =
        vec_fma(load(x + i * columns, part), load(y + i * columns, part), sum);
    return sum;
}

static void sum_products(int64_t rows, int64_t columns, const float *x, const float *y, float scale,
                         float *sums) {
    enum { ROWS_AT_ONCE = 4 };
    if (columns == 1) {
        *sums = scale * dot_product(x, y, rows);
        return;
    }
    FOR_PARTS(part, columns, store(sums, part, vec_zero()));
    int64_t at = 0, end = rows * columns, step = ROWS_AT_ONCE * columns;
    for (; at < end && at + step <= end; at += step)
        FOR_PARTS(part, columns,
                  add_to(sums, part, products_down(x + at, y + at, ROWS_AT_ONCE, columns, part)));
    for (; at < end; at += columns)
        FOR_PARTS(part, columns, add_to(sums, part, products_down(x + at, y + at, 1, 0, part)));
    FOR_PARTS(part, columns, store(sums, part, times(load(sums, part), scale)));
}

static float largest_element(const float *x, int64_t count) {
    Vec largest = vec_splat(-INFINITY);
    FOR_PARTS(part, count,
              largest = larger_or_nan(largest, within(part, load(x, part), -INFINITY)));
    return vec_sum(truth(vec_is_nan(largest))) > 0 ? NAN : vec_largest(largest);
}

static void max_rows(int64_t rows, int64_t columns, const float *x, float *maxima) {
    if (columns == 1) {
        *maxima = largest_element(x, rows);
        return;
    }
    FOR_PARTS(part, columns, store(maxima, part, vec_splat(-INFINITY)));
    for (; rows > 0; rows--, x += columns)
        FOR_PARTS(part, columns,
                  store(maxima, part, larger_or_nan(load(maxima, part), load(x, part))));
}

#endif
