/* Vec on AVX2 with FMA. vec_scalar.h says what each function does. */
#ifndef SARD_SIMD_VEC_H
#define SARD_SIMD_VEC_H

#include <immintrin.h>

typedef __m256 Vec;
typedef __m256 Mask;
enum { LANES = 8, TILE_VECS = 2 };

static inline Vec vec_splat(float x) {
    return _mm256_set1_ps(x);
}
static inline Vec vec_load(const float *p) {
    return _mm256_loadu_ps(p);
}
static inline void vec_store(float *p, Vec x) {
    _mm256_storeu_ps(p, x);
}
static inline void vec_stream(float *p, Vec x) {
    _mm256_stream_ps(p, x);
}
static inline Mask mask_first(int count) {
    return _mm256_castsi256_ps(
        _mm256_cmpgt_epi32(_mm256_set1_epi32(count), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)));
}
static inline Vec vec_load_masked(const float *p, Mask m) {
    return _mm256_maskload_ps(p, _mm256_castps_si256(m));
}
static inline void vec_store_masked(float *p, Mask m, Vec x) {
    _mm256_maskstore_ps(p, _mm256_castps_si256(m), x);
}

static inline Vec vec_load_shorts(const uint16_t *p) {
    return _mm256_cvtepi32_ps(_mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)p)));
}
static inline void vec_store_shorts(uint16_t *p, Vec x) {
    __m256i ints = _mm256_cvttps_epi32(x);
    _mm_storeu_si128((__m128i *)p, _mm_packus_epi32(_mm256_castsi256_si128(ints),
                                                    _mm256_extracti128_si256(ints, 1)));
}

static inline Vec vec_add(Vec a, Vec b) {
    return _mm256_add_ps(a, b);
}
static inline Vec vec_sub(Vec a, Vec b) {
    return _mm256_sub_ps(a, b);
}
static inline Vec vec_mul(Vec a, Vec b) {
    return _mm256_mul_ps(a, b);
}
static inline Vec vec_div(Vec a, Vec b) {
    return _mm256_div_ps(a, b);
}
static inline Vec vec_fma(Vec a, Vec b, Vec c) {
    return _mm256_fmadd_ps(a, b, c);
}
static inline Vec vec_accumulate(Vec a, Vec b, Vec sum) {
    __asm__("vfmadd231ps %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
    return sum;
}
static inline Vec vec_sqrt(Vec x) {
    return _mm256_sqrt_ps(x);
}
static inline Vec vec_abs(Vec x) {
    return _mm256_andnot_ps(vec_splat(-0.0F), x);
}
static inline Vec vec_min(Vec a, Vec b) {
    return _mm256_min_ps(a, b);
}
static inline Vec vec_max(Vec a, Vec b) {
    return _mm256_max_ps(a, b);
}
static inline Vec vec_round(Vec x) {
    return _mm256_round_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

static inline Vec power_of_two(__m256i n) {
    return _mm256_castsi256_ps(_mm256_slli_epi32(_mm256_add_epi32(n, _mm256_set1_epi32(127)), 23));
}

/* In two halves, since 2^n itself may not be a normal float. */
static inline Vec vec_scale(Vec x, Vec n) {
    __m256i whole = _mm256_cvtps_epi32(n), half = _mm256_srai_epi32(whole, 1);
    return vec_mul(vec_mul(x, power_of_two(half)), power_of_two(_mm256_sub_epi32(whole, half)));
}

static inline Vec vec_exponent(Vec x) {
    __m256i biased = _mm256_srli_epi32(_mm256_castps_si256(vec_abs(x)), 23);
    return _mm256_cvtepi32_ps(_mm256_sub_epi32(biased, _mm256_set1_epi32(127)));
}

static inline Mask vec_less(Vec a, Vec b) {
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}
static inline Mask vec_less_or_equal(Vec a, Vec b) {
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}
static inline Mask vec_equal(Vec a, Vec b) {
    return _mm256_cmp_ps(a, b, _CMP_EQ_OQ);
}
static inline Mask vec_is_nan(Vec x) {
    return _mm256_cmp_ps(x, x, _CMP_UNORD_Q);
}
static inline Vec vec_select(Mask m, Vec a, Vec b) {
    return _mm256_blendv_ps(b, a, m);
}

static inline float fold_lanes(Vec x, Vec (*combine)(Vec, Vec)) {
    x = combine(x, _mm256_permute2f128_ps(x, x, 1));
    x = combine(x, _mm256_permute_ps(x, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm256_cvtss_f32(combine(x, _mm256_permute_ps(x, _MM_SHUFFLE(2, 3, 0, 1))));
}

static inline Vec vec_swap_lanes(Vec x, int flip) {
    __m256i lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    return _mm256_permutevar8x32_ps(x, _mm256_xor_si256(lanes, _mm256_set1_epi32(flip)));
}
static inline float vec_sum(Vec x) {
    return fold_lanes(x, vec_add);
}
static inline float vec_largest(Vec x) {
    return fold_lanes(x, vec_max);
}

/* Transposes 4 by 4 within each half, and then swaps the halves off the diagonal. */
static inline __attribute__((always_inline)) void vec_transpose(Vec square[LANES]) {
    Vec quads[LANES];
#pragma GCC unroll 2
    for (int i = 0; i < LANES; i += 4) {
        Vec low01 = _mm256_unpacklo_ps(square[i], square[i + 1]),
            high01 = _mm256_unpackhi_ps(square[i], square[i + 1]);
        Vec low23 = _mm256_unpacklo_ps(square[i + 2], square[i + 3]),
            high23 = _mm256_unpackhi_ps(square[i + 2], square[i + 3]);
        quads[i] = _mm256_shuffle_ps(low01, low23, 0x44);
        quads[i + 1] = _mm256_shuffle_ps(low01, low23, 0xee);
        quads[i + 2] = _mm256_shuffle_ps(high01, high23, 0x44);
        quads[i + 3] = _mm256_shuffle_ps(high01, high23, 0xee);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        square[i] = _mm256_permute2f128_ps(quads[i], quads[i + 4], 0x20);
        square[i + 4] = _mm256_permute2f128_ps(quads[i], quads[i + 4], 0x31);
    }
}

#endif
