/* Powers, sines and cosines. Float32 is too short for their intermediate results, so those are
 * doubles, in loops over the lanes that compilers turn into vector instructions. Each function is
 * within 7e-8 of the true value relative to it, so exact where that is a float, and treats zeros,
 * infinities and NaN as C's own does. */
#ifndef SARD_SIMD_WIDE_FUNCTIONS_H
#define SARD_SIMD_WIDE_FUNCTIONS_H

#include "simd/functions.h"

typedef struct Lanes {
    float at[LANES];
} Lanes;

INLINED Lanes lanes_of(Vec x) {
    Lanes lanes;
    vec_store(lanes.at, x);
    return lanes;
}

INLINED double wide_horner(double x, const double *coefficients, int count) {
    double sum = coefficients[0];
    UNROLLED for (int i = 1; i < count; i++) sum = sum * x + coefficients[i];
    return sum;
}

#define WIDE_POLYNOMIAL(x, ...)                                                                    \
    wide_horner(x, (const double[]){__VA_ARGS__}, (int)COUNT_OF(((double[]){__VA_ARGS__})))

INLINED Mask is_whole(Vec x) {
    return vec_equal(x, vec_round(x));
}

/* -1 for an odd number, and 1 for any other. */
INLINED Vec parity_sign(Vec n) {
    Vec of_whole = vec_select(is_whole(times(n, 0.5F)), vec_splat(1), vec_splat(-1));
    return vec_select(is_whole(n), of_whole, vec_splat(1));
}

/* x^y / 2^n, for a positive x and an n that makes it about 1. */
INLINED Vec scaled_power(Vec x, Vec y, Vec n) {
    Binade binade = binade_of(x);
    Lanes m = lanes_of(binade.mantissa), e = lanes_of(binade.exponent), power = lanes_of(y),
          taken = lanes_of(n), result;
    for (int i = 0; i < LANES; i++) {
        double s = (m.at[i] - 1.0) / (m.at[i] + 1.0);
        double logarithm = e.at[i] * M_LN2 + s * WIDE_POLYNOMIAL(s * s, 2.0 / 13, 2.0 / 11, 2.0 / 9,
                                                                 2.0 / 7, 2.0 / 5, 2.0 / 3, 2);
        double r = power.at[i] * logarithm - taken.at[i] * M_LN2;
        result.at[i] = (float)WIDE_POLYNOMIAL(r, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120,
                                              1.0 / 24, 1.0 / 6, 0.5, 1, 1);
    }
    return vec_load(result.at);
}

INLINED Vec power_of_size(Vec size, Vec y) {
    Vec estimate = vec_mul(y, vec_log(size)), one = vec_splat(1);
    Mask is_in_range = vec_less(vec_abs(estimate), vec_splat(100));
    Vec n = vec_select(is_in_range, vec_round(times(estimate, 1.44269504F)), vec_zero());
    Vec beyond = vec_mul(vec_max(vec_zero(), estimate), vec_splat(0x1p127F)); /* 0, inf or NaN */
    Vec power = vec_select(is_in_range, vec_scale(scaled_power(size, y, n), n), beyond);
    return vec_select(vec_equal(size, one), one, vec_select(vec_equal(y, vec_zero()), one, power));
}

INLINED Vec vec_pow(Vec x, Vec y) {
    Vec size = vec_abs(x), power = power_of_size(size, y);
    /* Of the negative numbers, only zero and infinity have fractional powers. */
    Vec fractional = vec_select(vec_equal(size, vec_zero()), power, vec_splat(NAN));
    fractional = vec_select(vec_equal(size, vec_splat(INFINITY)), power, fractional);
    Vec of_negative = vec_select(is_whole(y), vec_mul(power, parity_sign(y)), fractional);
    Vec sided = vec_select(vec_equal(x, vec_zero()), one_over(x), x);
    return vec_select(vec_less(sided, vec_zero()), of_negative, power);
}

/* sin(x - n pi). Pi comes in two parts, so that n times the first is exact. */
INLINED Vec sine_past(Vec x, Vec n) {
    Lanes angle = lanes_of(x), halves = lanes_of(n), result;
    for (int i = 0; i < LANES; i++) {
        double r =
            angle.at[i] - halves.at[i] * 0x1.921fb544p1 - halves.at[i] * 0x1.0b4611a626331p-33;
        result.at[i] =
            (float)(r * WIDE_POLYNOMIAL(r * r, 1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880,
                                        -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1));
    }
    return vec_load(result.at);
}

/* Past this size a float32 no longer counts half turns closely enough, and libm takes over. */
INLINED bool has_huge_angle(Vec x) {
    return vec_sum(truth(vec_less(vec_splat(0x1p19F), vec_abs(x)))) > 0;
}

static Vec lane_by_lane(double (*function)(double), Vec x) {
    Lanes lanes = lanes_of(x);
    for (int i = 0; i < LANES; i++)
        lanes.at[i] = (float)function(lanes.at[i]);
    return vec_load(lanes.at);
}

INLINED Vec vec_sin(Vec x) {
    if (has_huge_angle(x))
        return lane_by_lane(sin, x);
    Vec n = vec_round(times(x, 0.318309886F));
    return vec_select(vec_equal(x, vec_zero()), x, vec_mul(sine_past(x, n), parity_sign(n)));
}

INLINED Vec vec_cos(Vec x) {
    if (has_huge_angle(x))
        return lane_by_lane(cos, x);
    Vec n = vec_round(vec_fma(x, vec_splat(0.318309886F), vec_splat(0.5F)));
    return vec_mul(sine_past(x, vec_sub(n, vec_splat(0.5F))), parity_sign(n));
}

#endif
