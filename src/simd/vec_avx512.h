/* Vec on AVX-512. vec_scalar.h says what each function does. */
#ifndef SARD_SIMD_VEC_H
#define SARD_SIMD_VEC_H

#include <immintrin.h>

typedef __m512 Vec;
typedef __mmask16 Mask;
enum { LANES = 16, TILE_VECS = 4 };

static inline Vec vec_splat(float x) {
    return _mm512_set1_ps(x);
}
static inline Vec vec_load(const float *p) {
    return _mm512_loadu_ps(p);
}
static inline void vec_store(float *p, Vec x) {
    _mm512_storeu_ps(p, x);
}
static inline void vec_stream(float *p, Vec x) {
    _mm512_stream_ps(p, x);
}
static inline Mask mask_first(int count) {
    return (Mask)((1U << count) - 1);
}
static inline Vec vec_load_masked(const float *p, Mask m) {
    return _mm512_maskz_loadu_ps(m, p);
}
static inline void vec_store_masked(float *p, Mask m, Vec x) {
    _mm512_mask_storeu_ps(p, m, x);
}

static inline Vec vec_load_shorts(const uint16_t *p) {
    return _mm512_cvtepi32_ps(_mm512_cvtepu16_epi32(_mm256_loadu_si256((const __m256i *)p)));
}
static inline void vec_store_shorts(uint16_t *p, Vec x) {
    _mm256_storeu_si256((__m256i *)p, _mm512_cvtepi32_epi16(_mm512_cvttps_epi32(x)));
}

static inline Vec vec_add(Vec a, Vec b) {
    return _mm512_add_ps(a, b);
}
static inline Vec vec_sub(Vec a, Vec b) {
    return _mm512_sub_ps(a, b);
}
static inline Vec vec_mul(Vec a, Vec b) {
    return _mm512_mul_ps(a, b);
}
static inline Vec vec_div(Vec a, Vec b) {
    return _mm512_div_ps(a, b);
}
static inline Vec vec_fma(Vec a, Vec b, Vec c) {
    return _mm512_fmadd_ps(a, b, c);
}
static inline Vec vec_accumulate(Vec a, Vec b, Vec sum) {
    __asm__("vfmadd231ps %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
    return sum;
}
static inline Vec vec_sqrt(Vec x) {
    return _mm512_sqrt_ps(x);
}
static inline Vec vec_abs(Vec x) {
    return _mm512_abs_ps(x);
}
static inline Vec vec_min(Vec a, Vec b) {
    return _mm512_min_ps(a, b);
}
static inline Vec vec_max(Vec a, Vec b) {
    return _mm512_max_ps(a, b);
}
static inline Vec vec_round(Vec x) {
    return _mm512_roundscale_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}
static inline Vec vec_scale(Vec x, Vec n) {
    return _mm512_scalef_ps(x, n);
}
static inline Vec vec_exponent(Vec x) {
    __m512i biased = _mm512_srli_epi32(_mm512_castps_si512(vec_abs(x)), 23);
    return _mm512_cvtepi32_ps(_mm512_sub_epi32(biased, _mm512_set1_epi32(127)));
}

static inline Mask vec_less(Vec a, Vec b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}
static inline Mask vec_less_or_equal(Vec a, Vec b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}
static inline Mask vec_equal(Vec a, Vec b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ);
}
static inline Mask vec_is_nan(Vec x) {
    return _mm512_cmp_ps_mask(x, x, _CMP_UNORD_Q);
}
static inline Vec vec_select(Mask m, Vec a, Vec b) {
    return _mm512_mask_blend_ps(m, b, a);
}

static inline Vec vec_swap_lanes(Vec x, int flip) {
    __m512i lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return _mm512_permutexvar_ps(_mm512_xor_si512(lanes, _mm512_set1_epi32(flip)), x);
}
static inline float vec_sum(Vec x) {
    return _mm512_reduce_add_ps(x);
}
static inline float vec_largest(Vec x) {
    return _mm512_reduce_max_ps(x);
}

/* Transposes 4 by 4 within each quarter, and then the 4 by 4 of quarters. */
static inline __attribute__((always_inline)) void vec_transpose(Vec square[LANES]) {
    Vec quads[LANES];
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i += 4) {
        Vec low01 = _mm512_unpacklo_ps(square[i], square[i + 1]),
            high01 = _mm512_unpackhi_ps(square[i], square[i + 1]);
        Vec low23 = _mm512_unpacklo_ps(square[i + 2], square[i + 3]),
            high23 = _mm512_unpackhi_ps(square[i + 2], square[i + 3]);
        quads[i] = _mm512_shuffle_ps(low01, low23, 0x44);
        quads[i + 1] = _mm512_shuffle_ps(low01, low23, 0xee);
        quads[i + 2] = _mm512_shuffle_ps(high01, high23, 0x44);
        quads[i + 3] = _mm512_shuffle_ps(high01, high23, 0xee);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        Vec even01 = _mm512_shuffle_f32x4(quads[i], quads[i + 4], 0x88),
            odd01 = _mm512_shuffle_f32x4(quads[i], quads[i + 4], 0xdd);
        Vec even23 = _mm512_shuffle_f32x4(quads[i + 8], quads[i + 12], 0x88),
            odd23 = _mm512_shuffle_f32x4(quads[i + 8], quads[i + 12], 0xdd);
        square[i] = _mm512_shuffle_f32x4(even01, even23, 0x88);
        square[i + 4] = _mm512_shuffle_f32x4(odd01, odd23, 0x88);
        square[i + 8] = _mm512_shuffle_f32x4(even01, even23, 0xdd);
        square[i + 12] = _mm512_shuffle_f32x4(odd01, odd23, 0xdd);
    }
}

#endif
