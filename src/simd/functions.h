/* Transcendental functions on vectors. exp, log, softplus and sigmoid are within 3e-7 of the true
 * value relative to it; erf, tanh and the normal distribution within 5e-7 absolutely, and erf and
 * tanh within 2e-6 relatively. NaN goes through, and infinities give the limits, except where GELU
 * or its slope multiplies one by zero. */
#ifndef SARD_SIMD_FUNCTIONS_H
#define SARD_SIMD_FUNCTIONS_H

#include "simd/lanes.h"

#include <math.h>

/* Highest power first. */
INLINED Vec horner(Vec x, const float *coefficients, int count) {
    Vec sum = vec_splat(coefficients[0]);
    UNROLLED for (int i = 1; i < count; i++) sum = vec_fma(sum, x, vec_splat(coefficients[i]));
    return sum;
}

#define POLYNOMIAL(x, ...)                                                                         \
    horner(x, (const float[]){__VA_ARGS__}, (int)COUNT_OF(((float[]){__VA_ARGS__})))

INLINED Vec times(Vec x, float factor) {
    return vec_mul(x, vec_splat(factor));
}
INLINED Vec one_over(Vec x) {
    return vec_div(vec_splat(1), x);
}
INLINED Vec one_minus(Vec x) {
    return vec_sub(vec_splat(1), x);
}
INLINED Vec with_sign_of(Vec size, Vec x) {
    return vec_select(vec_less(x, vec_zero()), times(size, -1), size);
}

INLINED Vec truth(Mask mask) {
    return vec_select(mask, vec_splat(1), vec_zero());
}

INLINED Vec larger_or_nan(Vec a, Vec b) {
    return vec_select(vec_is_nan(a), a, vec_max(a, b));
}

INLINED Vec vec_floor(Vec x) {
    Vec nearest = vec_round(x);
    return vec_sub(nearest, truth(vec_less(x, nearest)));
}

INLINED Vec vec_sign(Vec x) {
    Vec sign = vec_sub(truth(vec_less(vec_zero(), x)), truth(vec_less(x, vec_zero())));
    return vec_select(vec_is_nan(x), x, sign);
}

/* e^x = 2^n e^r with |r| <= ln(2) / 2. ln(2) comes in two parts, so that n times the first is
 * exact. */
INLINED Vec vec_exp(Vec x) {
    x = vec_min(vec_splat(89), vec_max(vec_splat(-105), x));
    Vec n = vec_round(times(x, 1.44269504F));
    Vec r = vec_fma(n, vec_splat(2.12194440e-4F), vec_fma(n, vec_splat(-0.693359375F), x));
    return vec_scale(
        POLYNOMIAL(r, 1.0F / 5040, 1.0F / 720, 1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1, 1), n);
}

INLINED Vec vec_sigmoid(Vec x) {
    return one_over(vec_add(vec_splat(1), vec_exp(times(x, -1))));
}

/* A positive number as mantissa * 2^exponent, with the mantissa within a factor sqrt(2) of 1. */
typedef struct Binade {
    Vec mantissa, exponent;
} Binade;

INLINED Binade binade_of(Vec x) {
    Vec exponent = vec_exponent(x), mantissa = vec_scale(x, times(exponent, -1));
    Mask is_high = vec_less(vec_splat(1.41421356F), mantissa);
    return (Binade){vec_select(is_high, times(mantissa, 0.5F), mantissa),
                    vec_add(exponent, truth(is_high))};
}

/* log(1 + f) = 2 atanh(s) with s = f / (2 + f), for f from -1/2 to 1. The series starts with 2 s,
 * which is f - s f; spelled so, the rounding of s touches only the smaller part. */
INLINED Vec log_of_one_plus(Vec f) {
    Vec s = vec_div(f, vec_add(f, vec_splat(2))), square = vec_mul(s, s);
    Vec rest =
        POLYNOMIAL(square, 2.0F / 15, 2.0F / 13, 2.0F / 11, 2.0F / 9, 2.0F / 7, 0.4F, 2.0F / 3);
    return vec_fma(s, vec_fma(square, rest, times(f, -1)), f);
}

INLINED Vec vec_log(Vec x) {
    Binade binade = binade_of(x);
    Vec small = vec_fma(binade.exponent, vec_splat(-2.12194440e-4F),
                        log_of_one_plus(vec_sub(binade.mantissa, vec_splat(1))));
    Vec y = vec_fma(binade.exponent, vec_splat(0.693359375F), small);
    y = vec_select(vec_less(x, vec_splat(INFINITY)), y, x);
    y = vec_select(vec_less(x, vec_zero()), vec_splat(NAN), y);
    return vec_select(vec_equal(x, vec_zero()), vec_splat(-INFINITY), y);
}

INLINED Vec vec_softplus(Vec x) {
    return vec_add(vec_max(vec_zero(), x), log_of_one_plus(vec_exp(times(vec_abs(x), -1))));
}

/* Near zero the closed forms of tanh and erf cancel, so their series take over. */
INLINED Vec vec_tanh(Vec x) {
    Vec size = vec_abs(x);
    Vec series = POLYNOMIAL(vec_mul(x, x), 62.0F / 2835, -17.0F / 315, 2.0F / 15, -1.0F / 3, 1);
    Vec closed = one_minus(times(vec_sigmoid(times(size, -2)), 2));
    return vec_select(vec_less(size, vec_splat(0.3F)), vec_mul(x, series), with_sign_of(closed, x));
}

/* erfc(size) / exp(-size^2), for size >= 0: formula 7.1.26 of Abramowitz and Stegun. */
INLINED Vec scaled_erfc(Vec size) {
    Vec t = one_over(vec_fma(size, vec_splat(0.3275911F), vec_splat(1)));
    return vec_mul(
        t, POLYNOMIAL(t, 1.061405429F, -1.453152027F, 1.421413741F, -0.284496736F, 0.254829592F));
}

INLINED Vec vec_erf(Vec x) {
    Vec size = vec_abs(x), square = vec_mul(x, x);
    Vec series = POLYNOMIAL(square, -1.0F / 1320, 1.0F / 216, -1.0F / 42, 0.1F, -1.0F / 3, 1);
    Vec closed = one_minus(vec_mul(scaled_erfc(size), vec_exp(times(square, -1))));
    return vec_select(vec_less(size, vec_splat(0.5F)), vec_mul(times(x, 1.12837917F), series),
                      with_sign_of(closed, x));
}

INLINED Vec bell(Vec x) {
    return vec_exp(times(vec_mul(x, x), -0.5F));
}

INLINED Vec normal_cdf(Vec x, Vec bell_of_x) {
    Vec tail = vec_mul(times(scaled_erfc(times(vec_abs(x), 0.707106781F)), 0.5F), bell_of_x);
    return vec_select(vec_less(x, vec_zero()), tail, one_minus(tail));
}

INLINED Vec vec_gelu(Vec x) {
    return vec_mul(x, normal_cdf(x, bell(x)));
}

INLINED Vec vec_gelu_slope(Vec x) {
    Vec height = bell(x);
    return vec_fma(times(x, 0.398942280F), height, normal_cdf(x, height));
}

/* GELU's tanh form is x * sigmoid(LINEAR x + CUBIC x^3). */
static const float GELU_LINEAR = 1.59576912F, GELU_CUBIC = 0.0713548163F;

INLINED Vec gelu_tanh_step(Vec x) {
    return vec_sigmoid(vec_mul(x, POLYNOMIAL(vec_mul(x, x), GELU_CUBIC, GELU_LINEAR)));
}

INLINED Vec vec_gelu_tanh_slope(Vec x) {
    Vec step = gelu_tanh_step(x), inner = POLYNOMIAL(vec_mul(x, x), 3 * GELU_CUBIC, GELU_LINEAR);
    return vec_fma(vec_mul(vec_mul(step, one_minus(step)), x), inner, step);
}

#endif
