#include "ir/dtype.h"

#include "ir/minifloat.h"

/* A multiple of 8, so that each block of packed elements starts on a byte. */
enum { BLOCK = 256 };
/* float8_e8m0fnu has only an exponent. */
enum { EXPONENT_BIAS = 127, EXPONENT_NAN = 255 };

static const struct {
    const char *name;
    int bits;
    TypeClass type_class;
    Minifloat format;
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
    [SARD_FLOAT16] = {"float16", 16, TYPES_FLOAT, {16, 10, 15, SPECIALS_IEEE}},
    [SARD_FLOAT64] = {"float64", 64, TYPES_FLOAT},
    [SARD_UINT32] = {"uint32", 32, TYPES_UNSIGNED},
    [SARD_UINT64] = {"uint64", 64, TYPES_UNSIGNED},
    [SARD_COMPLEX64] = {"complex64", 64, TYPES_NONE},
    [SARD_COMPLEX128] = {"complex128", 128, TYPES_NONE},
    [SARD_BFLOAT16] = {"bfloat16", 16, TYPES_FLOAT, {16, 7, 127, SPECIALS_IEEE}},
    [SARD_FLOAT8_E4M3FN] = {"float8_e4m3fn", 8, TYPES_NARROW_FLOAT, {8, 3, 7, SPECIALS_TOP_CODE}},
    [SARD_FLOAT8_E4M3FNUZ] = {"float8_e4m3fnuz",
                              8,
                              TYPES_NARROW_FLOAT,
                              {8, 3, 8, SPECIALS_NEGATIVE_ZERO}},
    [SARD_FLOAT8_E5M2] = {"float8_e5m2", 8, TYPES_NARROW_FLOAT, {8, 2, 15, SPECIALS_IEEE}},
    [SARD_FLOAT8_E5M2FNUZ] = {"float8_e5m2fnuz",
                              8,
                              TYPES_NARROW_FLOAT,
                              {8, 2, 16, SPECIALS_NEGATIVE_ZERO}},
    [SARD_UINT4] = {"uint4", 4, TYPES_NARROW_UNSIGNED},
    [SARD_INT4] = {"int4", 4, TYPES_NARROW_SIGNED},
    [SARD_FLOAT4_E2M1FN] = {"float4_e2m1fn", 4, TYPES_NARROW_FLOAT, {4, 1, 1, SPECIALS_NONE}},
    [SARD_FLOAT8_E8M0FNU] = {"float8_e8m0fnu", 8, TYPES_NARROW_FLOAT},
    [SARD_UINT2] = {"uint2", 2, TYPES_NARROW_UNSIGNED},
    [SARD_INT2] = {"int2", 2, TYPES_NARROW_SIGNED},
    [SARD_FLOAT6_E2M3FN] = {"float6_e2m3fn", 6, TYPES_NARROW_FLOAT, {6, 3, 1, SPECIALS_NONE}},
    [SARD_FLOAT6_E3M2FN] = {"float6_e3m2fn", 6, TYPES_NARROW_FLOAT, {6, 2, 3, SPECIALS_NONE}},
};

static size_t row_of(DType dtype) {
    return (size_t)dtype < COUNT_OF(TYPES) ? (size_t)dtype : SARD_UNDEFINED;
}

int dtype_bits(DType dtype) {
    return TYPES[row_of(dtype)].bits;
}

size_t dtype_width(DType dtype) {
    return dtype == SARD_STRING ? sizeof(String) : (size_t)dtype_bits(dtype) / 8;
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

void unpack_codes(const uint8_t *packed, int64_t count, int bits, uint8_t *codes) {
    unsigned held = 0;
    int held_bits = 0;
    for (int64_t i = 0; i < count; i++, held >>= bits, held_bits -= bits) {
        if (held_bits < bits) {
            held |= (unsigned)*packed++ << held_bits;
            held_bits += 8;
        }
        codes[i] = (uint8_t)(held & ((1U << bits) - 1));
    }
}

void pack_codes(const uint8_t *codes, int64_t count, int bits, uint8_t *packed) {
    unsigned held = 0;
    int held_bits = 0;
    for (int64_t i = 0; i < count; i++) {
        held |= (codes[i] & ((1U << bits) - 1)) << held_bits;
        held_bits += bits;
        if (held_bits >= 8) {
            *packed++ = (uint8_t)held;
            held >>= 8;
            held_bits -= 8;
        }
    }
    if (held_bits)
        *packed = (uint8_t)held;
}

static inline double decode(DType dtype, int code) {
    return minifloat_decode(TYPES[dtype].format, code);
}

static inline int encode(DType dtype, double value) {
    return minifloat_encode(TYPES[dtype].format, value);
}

TypeRange dtype_range(DType dtype) {
    Minifloat format = TYPES[row_of(dtype)].format;
    if (format.bits) {
        double largest = decode(dtype, minifloat_largest_code(format));
        return (TypeRange){-largest, largest};
    }
    double values = power_of_two(dtype_bits(dtype));
    double lowest = dtype_is(dtype, TYPES_SIGNED | TYPES_NARROW_SIGNED) ? -values / 2 : 0;
    return (TypeRange){lowest, lowest + values - 1};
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

static double decode_narrow(DType dtype, int code) {
    int sign = dtype_is(dtype, TYPES_NARROW_SIGNED) ? 1 << (dtype_bits(dtype) - 1) : 0;
    if (dtype == SARD_FLOAT8_E8M0FNU)
        return code == EXPONENT_NAN ? NAN : power_of_two(code - EXPONENT_BIAS);
    return dtype_is(dtype, TYPES_NARROW_FLOAT) ? decode(dtype, code) : (code ^ sign) - sign;
}

static uint8_t encode_exponent(double value) {
    /* From one and a half times a power of two, the next one is nearer. */
    int code = exponent_of(fabs(value) / 0.75) + EXPONENT_BIAS;
    return code < 0 || code > EXPONENT_NAN ? EXPONENT_NAN : (uint8_t)code;
}

static uint8_t encode_narrow(DType dtype, double value) {
    if (dtype == SARD_FLOAT8_E8M0FNU)
        return encode_exponent(value);
    if (dtype_is(dtype, TYPES_NARROW_FLOAT))
        return (uint8_t)encode(dtype, value);
    /* ONNX leaves a real that is out of range undefined, and its tests expect zero. */
    TypeRange range = dtype_range(dtype);
    return value > range.lowest - 1 && value < range.highest + 1 ? (uint8_t)(int)value : 0;
}

/* Into `reals`, or if that is NULL into `ints`. A type that is not a number gives zeros. */
static void widen_codes(DType dtype, const uint8_t *source, int64_t count, double *reals,
                        int64_t *ints) {
    bool is_narrow = dtype_is(dtype, TYPES_NARROW);
    int bits = dtype_bits(dtype);
    uint8_t codes[BLOCK];
    for (int64_t start = 0; start < count; start += BLOCK) {
        int64_t length = MIN(count - start, BLOCK);
        if (is_narrow)
            unpack_codes(source + start / 8 * bits, length, bits, codes);
        for (int64_t i = 0; i < length; i++) {
            double value = is_narrow ? decode_narrow(dtype, codes[i]) : 0;
            if (reals)
                reals[start + i] = value;
            if (ints)
                ints[start + i] = truncate_signed(value);
        }
    }
}

/* From `reals`, or if that is NULL from `ints`. */
static void narrow_codes(DType dtype, const double *reals, const int64_t *ints, int64_t count,
                         uint8_t *target) {
    bool is_float = dtype_is(dtype, TYPES_NARROW_FLOAT);
    int bits = dtype_bits(dtype);
    uint8_t codes[BLOCK];
    for (int64_t start = 0; dtype_is(dtype, TYPES_NARROW) && start < count; start += BLOCK) {
        int64_t length = MIN(count - start, BLOCK);
        for (int64_t i = 0; i < length; i++) {
            if (reals)
                codes[i] = encode_narrow(dtype, reals[start + i]);
            else
                codes[i] = is_float ? encode_narrow(dtype, (double)ints[start + i])
                                    : (uint8_t)ints[start + i];
        }
        pack_codes(codes, length, bits, target + start / 8 * bits);
    }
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
        WIDEN(SARD_FLOAT16, uint16_t, reals, decode(SARD_FLOAT16, x))
        WIDEN(SARD_BFLOAT16, uint16_t, reals, decode(SARD_BFLOAT16, x))
        WIDEN(SARD_FLOAT32, float, reals, x)
        WIDEN(SARD_FLOAT64, double, reals, x)
    default:
        widen_codes(dtype, source, count, reals, NULL);
    }
}

void widen_to_ints(DType dtype, const void *source, int64_t count, int64_t *ints) {
    switch (dtype) {
        PLAIN_INTEGERS(WIDEN, ints, (int64_t)x)
        WIDEN(SARD_UINT64, uint64_t, ints, (int64_t)x)
        WIDEN(SARD_BOOL, uint8_t, ints, x != 0)
        WIDEN(SARD_FLOAT16, uint16_t, ints, truncate_signed(decode(SARD_FLOAT16, x)))
        WIDEN(SARD_BFLOAT16, uint16_t, ints, truncate_signed(decode(SARD_BFLOAT16, x)))
        WIDEN(SARD_FLOAT32, float, ints, truncate_signed(x))
        WIDEN(SARD_FLOAT64, double, ints, truncate_signed(x))
    default:
        widen_codes(dtype, source, count, NULL, ints);
    }
}

void narrow_from_reals(DType dtype, const double *reals, int64_t count, void *target) {
    switch (dtype) {
        PLAIN_INTEGERS(NARROW, truncate_signed(reals[i]))
        NARROW(SARD_UINT64, uint64_t, truncate_unsigned(reals[i]))
        NARROW(SARD_BOOL, uint8_t, reals[i] != 0)
        NARROW(SARD_FLOAT16, uint16_t, encode(SARD_FLOAT16, reals[i]))
        NARROW(SARD_BFLOAT16, uint16_t, encode(SARD_BFLOAT16, reals[i]))
        NARROW(SARD_FLOAT32, float, reals[i])
        NARROW(SARD_FLOAT64, double, reals[i])
    default:
        narrow_codes(dtype, reals, NULL, count, target);
    }
}

void narrow_from_ints(DType dtype, const int64_t *ints, int64_t count, void *target) {
    switch (dtype) {
        PLAIN_INTEGERS(NARROW, ints[i])
        NARROW(SARD_UINT64, uint64_t, ints[i])
        NARROW(SARD_BOOL, uint8_t, ints[i] != 0)
        NARROW(SARD_FLOAT16, uint16_t, encode(SARD_FLOAT16, (double)ints[i]))
        NARROW(SARD_BFLOAT16, uint16_t, encode(SARD_BFLOAT16, (double)ints[i]))
        NARROW(SARD_FLOAT32, float, ints[i])
        NARROW(SARD_FLOAT64, double, ints[i])
    default:
        narrow_codes(dtype, NULL, ints, count, target);
    }
}
