/* Kernels on integers. They are plain loops without branches, which compilers turn into vector
 * instructions, so every instruction set gives the same bits. */
#ifndef SARD_SIMD_BIT_KERNELS_H
#define SARD_SIMD_BIT_KERNELS_H

#include "base/random.h"
#include "simd/lanes.h"

#include <string.h>

INLINED uint32_t bits_of(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

INLINED float float_of(uint32_t bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

INLINED uint32_t bits_if(bool condition, uint32_t bits, uint32_t otherwise) {
    return otherwise ^ ((bits ^ otherwise) & -(uint32_t)condition);
}

/* All 53 bits that random_uniform takes count, so the reference keeps the same elements. */
INLINED bool is_kept(const Dropping *d, int64_t i) {
    return (int64_t)(random_bits(d->key, (uint64_t)(d->first + i)) >> 11) >= d->threshold;
}

static void drop_out(const Dropping *given) {
    enum { BLOCK = 256 };
    const Dropping d = *given;
    float factors[BLOCK]; /* apart, since a loop whose y may be its x would not be vectorised */
    for (int64_t first = 0; first < d.count; first += BLOCK) {
        for (int64_t i = 0; i < BLOCK; i++)
            factors[i] = float_of(bits_if(is_kept(&d, first + i), bits_of(d.scale), 0));
        FOR_PARTS(part, MIN(d.count - first, BLOCK),
                  store(d.y + first, part, vec_mul(load(d.x + first, part), load(factors, part))));
    }
    for (int64_t i = 0; d.kept && i < d.count; i++)
        d.kept[i] = is_kept(&d, i);
}

/* Drops the low bits, rounding half to even. */
INLINED uint32_t shortened(uint32_t bits, int dropped) {
    return (bits + (1U << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
}

/* As the bits of a float32: infinity, float16's least normal number, the least that it rounds to
 * infinity, and the difference between the two types' exponent biases. */
enum {
    FLOAT_INFINITY = 0x7f800000,
    HALF_NORMAL = 0x38800000,
    HALF_OVERFLOW = 0x477ff000,
    HALF_REBIAS = 112 << 23
};

INLINED float from_float16(uint32_t half) {
    int32_t size = (int32_t)(half & 0x7fff);
    uint32_t moved = (uint32_t)size << 13;
    uint32_t bits = bits_if(size < 0x400, bits_of((float)size * 0x1p-24F), moved + HALF_REBIAS);
    return float_of(bits_if(size >= 0x7c00, moved | FLOAT_INFINITY, bits) | (half & 0x8000) << 16);
}

/* Adding 0.5 leaves a denormal float16's bits, rounded, at the end of the sum's. */
INLINED uint16_t to_float16(uint32_t bits) {
    uint32_t size = bits & INT32_MAX;
    uint32_t half = bits_if(size < HALF_NORMAL, bits_of(float_of(size) + 0.5F) - bits_of(0.5F),
                            shortened(size - HALF_REBIAS, 13));
    half = bits_if(size >= HALF_OVERFLOW, bits_if(size > FLOAT_INFINITY, 0x7e00, 0x7c00), half);
    return (uint16_t)(half | (bits >> 16 & 0x8000));
}

INLINED uint16_t to_bfloat16(uint32_t bits) {
    return (uint16_t)bits_if((bits & INT32_MAX) > FLOAT_INFINITY, bits >> 16 | 0x40,
                             shortened(bits, 16));
}

static void widen_halves(bool is_bfloat, int64_t count, const uint16_t *x, float *y) {
    for (int64_t i = 0; is_bfloat && i < count; i++)
        y[i] = float_of((uint32_t)x[i] << 16);
    for (int64_t i = 0; !is_bfloat && i < count; i++)
        y[i] = from_float16(x[i]);
}

static void narrow_to_halves(bool is_bfloat, int64_t count, const float *x, uint16_t *y) {
    for (int64_t i = 0; is_bfloat && i < count; i++)
        y[i] = to_bfloat16(bits_of(x[i]));
    for (int64_t i = 0; !is_bfloat && i < count; i++)
        y[i] = to_float16(bits_of(x[i]));
}

#endif
