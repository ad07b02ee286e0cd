/* The one codec for floats of 16 bits or fewer that have a sign, an exponent and a fraction. It is
 * inline, so that a loop over one format is compiled for that format. */
#ifndef SARD_IR_MINIFLOAT_H
#define SARD_IR_MINIFLOAT_H

#include "base/error.h"

#include <math.h>
#include <string.h>

/* Which codes are not numbers. */
typedef enum Specials {
    SPECIALS_NONE,
    SPECIALS_IEEE,         /* the top exponent is infinity or NaN */
    SPECIALS_TOP_CODE,     /* the largest magnitude is NaN */
    SPECIALS_NEGATIVE_ZERO /* it is NaN */
} Specials;

typedef struct Minifloat {
    int bits, fraction_bits, bias;
    Specials specials;
} Minifloat;

enum { DOUBLE_FRACTION_BITS = 52, DOUBLE_BIAS = 1023 };

/* For the exponents of normal doubles. Much quicker than ldexp and ilogb. */
static inline double power_of_two(int exponent) {
    uint64_t bits = (uint64_t)(exponent + DOUBLE_BIAS) << DOUBLE_FRACTION_BITS;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline int exponent_of(double size) {
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    return (int)(bits >> DOUBLE_FRACTION_BITS) - DOUBLE_BIAS;
}

/* To the nearest integer, ties to even, for magnitudes below 2^51. */
static inline double round_to_even(double value) {
    return value + 0x1.8p52 - 0x1.8p52;
}

static inline int minifloat_sign(Minifloat format) {
    return 1 << (format.bits - 1);
}

static inline int minifloat_largest_code(Minifloat format) {
    if (format.specials == SPECIALS_IEEE)
        return minifloat_sign(format) - (1 << format.fraction_bits) - 1;
    return minifloat_sign(format) - 1 - (format.specials == SPECIALS_TOP_CODE);
}

static inline double minifloat_decode(Minifloat format, int code) {
    int sign = minifloat_sign(format), magnitude = code & (sign - 1);
    int one = 1 << format.fraction_bits, exponent = magnitude / one, fraction = magnitude % one;
    double size = (exponent ? one + fraction : fraction) *
                  power_of_two(MAX(exponent, 1) - format.bias - format.fraction_bits);
    if (magnitude > minifloat_largest_code(format))
        size = fraction ? NAN : INFINITY;
    if (format.specials == SPECIALS_NEGATIVE_ZERO && code == sign)
        size = NAN;
    return code & sign ? -size : size;
}

/* Rounds to nearest. What is too large becomes infinity, or failing that NaN, or failing that the
 * largest number. */
static inline int minifloat_encode(Minifloat format, double value) {
    int sign = signbit(value) ? minifloat_sign(format) : 0;
    int largest = minifloat_largest_code(format), magnitude = largest + 1;
    int exponent = MAX(exponent_of(fabs(value)), 1 - format.bias);
    /* A significand that rounds up carries into the exponent. */
    if (exponent + format.bias <= largest >> format.fraction_bits)
        magnitude = ((exponent + format.bias - 1) << format.fraction_bits) +
                    (int)round_to_even(fabs(value) * power_of_two(format.fraction_bits - exponent));
    if (magnitude <= largest)
        return magnitude || format.specials != SPECIALS_NEGATIVE_ZERO ? sign | magnitude : 0;
    switch (format.specials) {
    case SPECIALS_IEEE:
        return sign | (largest + 1) | (isnan(value) ? 1 << (format.fraction_bits - 1) : 0);
    case SPECIALS_TOP_CODE:
        return sign | (largest + 1);
    case SPECIALS_NEGATIVE_ZERO:
        return minifloat_sign(format);
    default:
        return isnan(value) ? 0 : sign | largest;
    }
}

#endif
