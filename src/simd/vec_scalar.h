/* Vec as one float: runs anywhere, and states what each vec_*.h must provide. */
#ifndef SARD_SIMD_VEC_H
#define SARD_SIMD_VEC_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef float Vec;
typedef bool Mask;
/* A product's tile is TILE_ROWS by TILE_VECS registers. */
enum { LANES = 1, TILE_VECS = 4 };

static inline Vec vec_splat(float x) {
    return x;
}
static inline Vec vec_load(const float *p) {
    Vec x;
    memcpy(&x, p, sizeof x);
    return x;
}
static inline void vec_store(float *p, Vec x) {
    *p = x;
}
/* Past the caches, to an aligned address. Other threads see it after the next atomic update. */
static inline void vec_stream(float *p, Vec x) {
    vec_store(p, x);
}
/* The first `count` lanes, from none to all; the rest load as zeros and are not touched. */
static inline Mask mask_first(int count) {
    return count > 0;
}
static inline Vec vec_load_masked(const float *p, Mask m) {
    return m ? vec_load(p) : 0;
}
static inline void vec_store_masked(float *p, Mask m, Vec x) {
    if (m)
        *p = x;
}

/* Whole numbers that fit in 16 bits. */
static inline Vec vec_load_shorts(const uint16_t *p) {
    return *p;
}
static inline void vec_store_shorts(uint16_t *p, Vec x) {
    *p = (uint16_t)x;
}

static inline Vec vec_add(Vec a, Vec b) {
    return a + b;
}
static inline Vec vec_sub(Vec a, Vec b) {
    return a - b;
}
static inline Vec vec_mul(Vec a, Vec b) {
    return a * b;
}
static inline Vec vec_div(Vec a, Vec b) {
    return a / b;
}
static inline Vec vec_fma(Vec a, Vec b, Vec c) {
    return a * b + c;
}
/* vec_fma into the register that holds `sum`. Left to choose, GCC spills sums. */
static inline Vec vec_accumulate(Vec a, Vec b, Vec sum) {
    return vec_fma(a, b, sum);
}
static inline Vec vec_sqrt(Vec x) {
    return sqrtf(x);
}
static inline Vec vec_abs(Vec x) {
    return fabsf(x);
}
/* These give b if either is NaN. */
static inline Vec vec_min(Vec a, Vec b) {
    return a < b ? a : b;
}
static inline Vec vec_max(Vec a, Vec b) {
    return a > b ? a : b;
}
static inline Vec vec_round(Vec x) {
    return rintf(x);
}
/* x * 2^n, for a whole n of at most 250 either way. */
static inline Vec vec_scale(Vec x, Vec n) {
    return isnan(n) ? n : ldexpf(x, (int)n);
}
/* The exponent as it is stored: -127 for zero, and 128 for infinities and NaN. */
static inline Vec vec_exponent(Vec x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return (float)(bits >> 23 & 0xff) - 127;
}

static inline Mask vec_less(Vec a, Vec b) {
    return a < b;
}
static inline Mask vec_less_or_equal(Vec a, Vec b) {
    return a <= b;
}
static inline Mask vec_equal(Vec a, Vec b) {
    return a == b;
}
static inline Mask vec_is_nan(Vec x) {
    return isnan(x);
}
static inline Vec vec_select(Mask m, Vec a, Vec b) {
    return m ? a : b;
}

/* Lane i gets lane i ^ flip. */
static inline Vec vec_swap_lanes(Vec x, int flip) {
    (void)flip;
    return x;
}
static inline float vec_sum(Vec x) {
    return x;
}
static inline float vec_largest(Vec x) {
    return x;
}
static inline void vec_transpose(const Vec square[LANES]) {
    (void)square;
}

#endif
