/* Vec on 64-bit Arm. vec_scalar.h says what each function does. */
#ifndef SARD_SIMD_VEC_H
#define SARD_SIMD_VEC_H

#include <arm_neon.h>

typedef float32x4_t Vec;
typedef uint32x4_t Mask;
/* Of the 32 registers, a tile's sums take 24 and a row of B 4. */
enum { LANES = 4, TILE_VECS = 4 };

static inline Vec vec_splat(float x) {
    return vdupq_n_f32(x);
}
static inline Vec vec_load(const float *p) {
    return vld1q_f32(p);
}
static inline void vec_store(float *p, Vec x) {
    vst1q_f32(p, x);
}
static inline void vec_stream(float *p, Vec x) {
    vec_store(p, x);
}
static inline Mask mask_first(int count) {
    return vcltq_s32((int32x4_t){0, 1, 2, 3}, vdupq_n_s32(count));
}

/* NEON has no masked access, and a whole vector might reach into an unmapped page. */
static inline Vec vec_load_masked(const float *p, Mask m) {
    typedef float __attribute__((aligned(1))) Loose;
    const Loose *q = p;
    return (Vec){m[0] ? q[0] : 0, m[1] ? q[1] : 0, m[2] ? q[2] : 0, m[3] ? q[3] : 0};
}
static inline void vec_store_masked(float *p, Mask m, Vec x) {
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i++)
        if (m[i])
            p[i] = x[i];
}

static inline Mask vec_less(Vec a, Vec b) {
    return vcltq_f32(a, b);
}
static inline Mask vec_less_or_equal(Vec a, Vec b) {
    return vcleq_f32(a, b);
}
static inline Mask vec_equal(Vec a, Vec b) {
    return vceqq_f32(a, b);
}
static inline Mask vec_is_nan(Vec x) {
    return vmvnq_u32(vceqq_f32(x, x));
}
static inline Vec vec_select(Mask m, Vec a, Vec b) {
    return vbslq_f32(m, a, b);
}

static inline Vec vec_load_shorts(const uint16_t *p) {
    return vcvtq_f32_u32(vmovl_u16(vld1_u16(p)));
}
static inline void vec_store_shorts(uint16_t *p, Vec x) {
    vst1_u16(p, vmovn_u32(vcvtq_u32_f32(x)));
}

static inline Vec vec_add(Vec a, Vec b) {
    return vaddq_f32(a, b);
}
static inline Vec vec_sub(Vec a, Vec b) {
    return vsubq_f32(a, b);
}
static inline Vec vec_mul(Vec a, Vec b) {
    return vmulq_f32(a, b);
}
static inline Vec vec_div(Vec a, Vec b) {
    return vdivq_f32(a, b);
}
static inline Vec vec_fma(Vec a, Vec b, Vec c) {
    return vfmaq_f32(c, a, b);
}
static inline Vec vec_accumulate(Vec a, Vec b, Vec sum) {
    return vec_fma(a, b, sum);
}
static inline Vec vec_sqrt(Vec x) {
    return vsqrtq_f32(x);
}
static inline Vec vec_abs(Vec x) {
    return vabsq_f32(x);
}
/* Neither FMIN nor FMINNM will do: both treat a NaN in `a` as they treat one in `b`. */
static inline Vec vec_min(Vec a, Vec b) {
    return vec_select(vec_less(a, b), a, b);
}
static inline Vec vec_max(Vec a, Vec b) {
    return vec_select(vec_less(b, a), a, b);
}
static inline Vec vec_round(Vec x) {
    return vrndnq_f32(x);
}

static inline Vec power_of_two(int32x4_t n) {
    return vreinterpretq_f32_s32(vshlq_n_s32(vaddq_s32(n, vdupq_n_s32(127)), 23));
}

/* In two halves, since 2^n itself may not be a normal float. */
static inline Vec vec_scale(Vec x, Vec n) {
    int32x4_t whole = vcvtq_s32_f32(n), half = vshrq_n_s32(whole, 1);
    return vec_mul(vec_mul(x, power_of_two(half)), power_of_two(vsubq_s32(whole, half)));
}

static inline Vec vec_exponent(Vec x) {
    int32x4_t biased = vshrq_n_s32(vreinterpretq_s32_f32(vec_abs(x)), 23);
    return vcvtq_f32_s32(vsubq_s32(biased, vdupq_n_s32(127)));
}

static inline Vec vec_swap_lanes(Vec x, int flip) {
    const uint8x16_t bytes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    uint8x16_t sources = veorq_u8(bytes, vdupq_n_u8((uint8_t)(4 * flip)));
    return vreinterpretq_f32_u8(vqtbl1q_u8(vreinterpretq_u8_f32(x), sources));
}
static inline float vec_sum(Vec x) {
    return vaddvq_f32(x);
}
static inline float vec_largest(Vec x) {
    return vmaxvq_f32(x);
}

/* Interleaving rows two apart, twice over, transposes four. */
static inline __attribute__((always_inline)) void vec_transpose(Vec square[LANES]) {
    float32x4x2_t even = vzipq_f32(square[0], square[2]), odd = vzipq_f32(square[1], square[3]);
    square[0] = vzip1q_f32(even.val[0], odd.val[0]);
    square[1] = vzip2q_f32(even.val[0], odd.val[0]);
    square[2] = vzip1q_f32(even.val[1], odd.val[1]);
    square[3] = vzip2q_f32(even.val[1], odd.val[1]);
}

#endif
