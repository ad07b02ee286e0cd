#include "ir/dtype.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *name;
    int bits;
    TypeClass type_class;
} TYPES[] = {
    [SARD_UNDEFINED] = {"undefined", 0, TYPES_NONE},
    [SARD_FLOAT32] = {"float32", 32, TYPES_FLOAT},
    [SARD_UINT8] = {"uint8", 8, TYPES_UNSIGNED},
    [SARD_INT8] = {"int8", 8, TYPES_SIGNED},
    [SARD_UINT16] = {"uint16", 16, TYPES_UNSIGNED},
    [SARD_INT16] = {"int16", 16, TYPES_SIGNED},
    [SARD_INT32] = {"int32", 32, TYPES_SIGNED},
    [SARD_INT64] = {"int64", 64, TYPES_SIGNED},
    [SARD_STRING] = {"string", 0, TYPES_NONE},
    [SARD_BOOL] = {"bool", 8, TYPES_BOOL},
    [SARD_FLOAT16] = {"float16", 16, TYPES_FLOAT},
    [SARD_FLOAT64] = {"float64", 64, TYPES_FLOAT},
    [SARD_UINT32] = {"uint32", 32, TYPES_UNSIGNED},
    [SARD_UINT64] = {"uint64", 64, TYPES_UNSIGNED},
    [SARD_COMPLEX64] = {"complex64", 64, TYPES_NONE},
    [SARD_COMPLEX128] = {"complex128", 128, TYPES_NONE},
    [SARD_BFLOAT16] = {"bfloat16", 16, TYPES_FLOAT},
    [SARD_FLOAT8_E4M3FN] = {"float8_e4m3fn", 8, TYPES_NONE},
    [SARD_FLOAT8_E4M3FNUZ] = {"float8_e4m3fnuz", 8, TYPES_NONE},
    [SARD_FLOAT8_E5M2] = {"float8_e5m2", 8, TYPES_NONE},
    [SARD_FLOAT8_E5M2FNUZ] = {"float8_e5m2fnuz", 8, TYPES_NONE},
    [SARD_UINT4] = {"uint4", 4, TYPES_NONE},
    [SARD_INT4] = {"int4", 4, TYPES_NONE},
    [SARD_FLOAT4_E2M1FN] = {"float4_e2m1fn", 4, TYPES_NONE},
    [SARD_FLOAT8_E8M0FNU] = {"float8_e8m0fnu", 8, TYPES_NONE},
    [SARD_UINT2] = {"uint2", 2, TYPES_NONE},
    [SARD_INT2] = {"int2", 2, TYPES_NONE},
    [SARD_FLOAT6_E2M3FN] = {"float6_e2m3fn", 6, TYPES_NONE},
    [SARD_FLOAT6_E3M2FN] = {"float6_e3m2fn", 6, TYPES_NONE},
};

static size_t row_of(DType dtype) {
    return (size_t)dtype < COUNT_OF(TYPES) ? (size_t)dtype : SARD_UNDEFINED;
}

int dtype_bits(DType dtype) {
    return TYPES[row_of(dtype)].bits;
}

size_t dtype_width(DType dtype) {
    return (size_t)dtype_bits(dtype) / 8;
}

const char *dtype_name(DType dtype) {
    return TYPES[row_of(dtype)].name;
}

DType dtype_from_name(const char *name) {
    for (size_t i = 0; i < COUNT_OF(TYPES); i++)
        if (!strcmp(name, TYPES[i].name))
            return (DType)i;
    return SARD_UNDEFINED;
}

bool dtype_is(DType dtype, TypeClass classes) {
    return (TYPES[row_of(dtype)].type_class & classes) != 0;
}

uint64_t packed_get(const uint8_t *data, size_t index, int bits) {
    uint64_t element = 0;
    size_t position = index * (size_t)bits;
    for (int bit = 0; bit < bits; bit++, position++)
        element |= (uint64_t)(data[position / 8] >> position % 8 & 1) << bit;
    return element;
}

void packed_set(uint8_t *data, size_t index, int bits, uint64_t element) {
    size_t position = index * (size_t)bits;
    if (bits % 8 == 0) {
        memcpy(data + position / 8, &element, (size_t)bits / 8);
        return;
    }
    for (int bit = 0; bit < bits; bit++, position++)
        data[position / 8] |= (uint8_t)((element >> bit & 1) << position % 8);
}

/* The two 16-bit floats differ only in how they divide their bits. */
enum { FLOAT16_FRACTION = 10, BFLOAT16_FRACTION = 7, HALF_SIGN = 0x8000 };

static double decode_half(uint16_t bits, int fraction_bits) {
    int top = (HALF_SIGN >> fraction_bits) - 1, bias = top / 2;
    int exponent = (bits >> fraction_bits) & top, fraction = bits & ((1 << fraction_bits) - 1);
    double size = ldexp(exponent ? fraction + (1 << fraction_bits) : fraction,
                        MAX(exponent, 1) - bias - fraction_bits);
    if (exponent == top)
        size = fraction ? NAN : INFINITY;
    return bits & HALF_SIGN ? -size : size;
}

static uint16_t encode_half(double value, int fraction_bits) {
    int top = (HALF_SIGN >> fraction_bits) - 1, bias = top / 2;
    int infinity = top << fraction_bits, sign = signbit(value) ? HALF_SIGN : 0;
    if (!isfinite(value))
        return (uint16_t)(sign | infinity | (isnan(value) << (fraction_bits - 1)));
    int exponent = value == 0 ? 1 - bias : MAX(ilogb(value), 1 - bias);
    /* A significand that rounds up carries into the exponent, and from there into infinity. */
    int significand = (int)nearbyint(ldexp(fabs(value), fraction_bits - exponent));
    int bits = ((exponent + bias - 1) << fraction_bits) + significand;
    return (uint16_t)(sign | MIN(bits, infinity));
}

static int64_t truncate_signed(double value) {
    if (value >= 0x1p63)
        return INT64_MAX;
    return value > -0x1p63 ? (int64_t)value : (isnan(value) ? 0 : INT64_MIN);
}

static uint64_t truncate_unsigned(double value) {
    if (value >= 0x1p64)
        return UINT64_MAX;
    return value >= 0 ? (uint64_t)value : (uint64_t)truncate_signed(value);
}

#define WIDEN(dtype, Stored, wide, expression)                                                     \
    case dtype:                                                                                    \
        for (int64_t i = 0; i < count; i++) {                                                      \
            Stored x;                                                                              \
            memcpy(&x, (const char *)source + (size_t)i * sizeof x, sizeof x);                     \
            (wide)[i] = (expression);                                                              \
        }                                                                                          \
        break;

#define NARROW(dtype, Stored, expression)                                                          \
    case dtype:                                                                                    \
        for (int64_t i = 0; i < count; i++) {                                                      \
            Stored x = (Stored)(expression);                                                       \
            memcpy((char *)target + (size_t)i * sizeof x, &x, sizeof x);                           \
        }                                                                                          \
        break;

/* The integer types whose every value fits an int64. */
#define PLAIN_INTEGERS(CASE, ...)                                                                  \
    CASE(SARD_INT8, int8_t, __VA_ARGS__)                                                           \
    CASE(SARD_INT16, int16_t, __VA_ARGS__)                                                         \
    CASE(SARD_INT32, int32_t, __VA_ARGS__)                                                         \
    CASE(SARD_INT64, int64_t, __VA_ARGS__)                                                         \
    CASE(SARD_UINT8, uint8_t, __VA_ARGS__)                                                         \
    CASE(SARD_UINT16, uint16_t, __VA_ARGS__)                                                       \
    CASE(SARD_UINT32, uint32_t, __VA_ARGS__)

void widen_to_reals(DType dtype, const void *source, int64_t count, double *reals) {
    switch (dtype) {
        PLAIN_INTEGERS(WIDEN, reals, (double)x)
        WIDEN(SARD_UINT64, uint64_t, reals, (double)x)
        WIDEN(SARD_BOOL, uint8_t, reals, x != 0)
        WIDEN(SARD_FLOAT16, uint16_t, reals, decode_half(x, FLOAT16_FRACTION))
        WIDEN(SARD_BFLOAT16, uint16_t, reals, decode_half(x, BFLOAT16_FRACTION))
        WIDEN(SARD_FLOAT32, float, reals, x)
        WIDEN(SARD_FLOAT64, double, reals, x)
    default:
        memset(reals, 0, (size_t)count * sizeof *reals);
    }
}

void widen_to_ints(DType dtype, const void *source, int64_t count, int64_t *ints) {
    switch (dtype) {
        PLAIN_INTEGERS(WIDEN, ints, (int64_t)x)
        WIDEN(SARD_UINT64, uint64_t, ints, (int64_t)x)
        WIDEN(SARD_BOOL, uint8_t, ints, x != 0)
        WIDEN(SARD_FLOAT16, uint16_t, ints, truncate_signed(decode_half(x, FLOAT16_FRACTION)))
        WIDEN(SARD_BFLOAT16, uint16_t, ints, truncate_signed(decode_half(x, BFLOAT16_FRACTION)))
        WIDEN(SARD_FLOAT32, float, ints, truncate_signed(x))
        WIDEN(SARD_FLOAT64, double, ints, truncate_signed(x))
    default:
        memset(ints, 0, (size_t)count * sizeof *ints);
    }
}

void narrow_from_reals(DType dtype, const double *reals, int64_t count, void *target) {
    switch (dtype) {
        PLAIN_INTEGERS(NARROW, truncate_signed(reals[i]))
        NARROW(SARD_UINT64, uint64_t, truncate_unsigned(reals[i]))
        NARROW(SARD_BOOL, uint8_t, reals[i] != 0)
        NARROW(SARD_FLOAT16, uint16_t, encode_half(reals[i], FLOAT16_FRACTION))
        NARROW(SARD_BFLOAT16, uint16_t, encode_half(reals[i], BFLOAT16_FRACTION))
        NARROW(SARD_FLOAT32, float, reals[i])
        NARROW(SARD_FLOAT64, double, reals[i])
    default:
        break;
    }
}

void narrow_from_ints(DType dtype, const int64_t *ints, int64_t count, void *target) {
    switch (dtype) {
        PLAIN_INTEGERS(NARROW, ints[i])
        NARROW(SARD_UINT64, uint64_t, ints[i])
        NARROW(SARD_BOOL, uint8_t, ints[i] != 0)
        NARROW(SARD_FLOAT16, uint16_t, encode_half((double)ints[i], FLOAT16_FRACTION))
        NARROW(SARD_BFLOAT16, uint16_t, encode_half((double)ints[i], BFLOAT16_FRACTION))
        NARROW(SARD_FLOAT32, float, ints[i])
        NARROW(SARD_FLOAT64, double, ints[i])
    default:
        break;
    }
}
