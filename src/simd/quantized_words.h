/* Vectors of LANES words. The compiler's own vector types serve every instruction set; only what
 * they cannot say is spelled out for each. Arithmetic on Words wraps. */
#ifndef SARD_SIMD_QUANTIZED_WORDS_H
#define SARD_SIMD_QUANTIZED_WORDS_H

#include "simd/lanes.h"
#include "simd/quantized.h"

#include <string.h>

enum { PANEL_WORDS = TILE_VECS * LANES, HALF_WORD_BITS = 16 };

typedef uint32_t Words __attribute__((vector_size(LANES * sizeof(uint32_t))));
typedef int32_t SignedWords __attribute__((vector_size(sizeof(Words))));
typedef uint16_t Halves __attribute__((vector_size(sizeof(Words))));
typedef int16_t SignedHalves __attribute__((vector_size(sizeof(Words))));
typedef float Floats __attribute__((vector_size(sizeof(Words))));
typedef uint8_t LaneBytes __attribute__((vector_size(LANES)));

typedef union SameBits {
    Words words;
    Floats floats;
    Vec vec;
} SameBits;

INLINED Words words_load(const uint32_t *p) {
    Words words;
    memcpy(&words, p, sizeof words);
    return words;
}

INLINED Words words_splat(uint32_t word) {
    return (Words){0} + word;
}

INLINED Vec vec_of_signed(SignedWords x) {
    return (SameBits){.floats = __builtin_convertvector(x, Floats)}.vec;
}

INLINED Vec vec_of_bytes(const uint8_t *p) {
    LaneBytes bytes;
    memcpy(&bytes, p, sizeof bytes);
#if defined(SARD_SIMD_AVX512)
    return vec_of_signed((SignedWords)_mm512_cvtepu8_epi32((__m128i)bytes));
#elif defined(SARD_SIMD_AVX2)
    return vec_of_signed((SignedWords)_mm256_cvtepu8_epi32(_mm_cvtsi64_si128((int64_t)bytes)));
#else
    return vec_of_signed(__builtin_convertvector(bytes, SignedWords));
#endif
}

/* For these two, x is whole, and in range. */

INLINED SignedWords signed_of_vec(Vec x) {
    return __builtin_convertvector((SameBits){.vec = x}.floats, SignedWords);
}

INLINED LaneBytes bytes_of_vec(Vec x) {
    SignedWords whole = signed_of_vec(x);
#if defined(SARD_SIMD_AVX2)
    __m128i halves = _mm_packs_epi32(_mm256_castsi256_si128((__m256i)whole),
                                     _mm256_extracti128_si256((__m256i)whole, 1));
    return (LaneBytes)_mm_cvtsi128_si64(_mm_packus_epi16(halves, halves));
#elif defined(SARD_SIMD_AVX512)
    return (LaneBytes)_mm512_cvtepi32_epi8((__m512i)whole);
#else
    return __builtin_convertvector(whole, LaneBytes);
#endif
}

/* The signed field number `index` of each word. */
INLINED SignedWords field_of(Words words, int bits, int index) {
    return (SignedWords)(words << (WORD_BITS - bits * (index + 1))) >> (WORD_BITS - bits);
}

INLINED Vec level_of(Words words, int bits, int index) {
#if defined(SARD_SIMD_AVX512)
    /* The look-up reads only the lowest four bits of each word. */
    if (bits == NIBBLE_BITS)
        return _mm512_permutexvar_ps(
            (__m512i)(words >> (bits * index)),
            _mm512_setr_ps(0, 1, 2, 3, 4, 5, 6, 7, -8, -7, -6, -5, -4, -3, -2, -1));
#endif
    return vec_of_signed(field_of(words, bits, index));
}

/* A word of A times a word of B takes one step, where the processor multiplies bytes exactly.
 * Elsewhere it takes two: the even bytes and then the odd ones, each widened to 16 bits. x86's
 * older product of bytes saturates, so it serves only for small levels.
 *
 * The instructions are written out because GCC, given intrinsics, spills a tile's sums. */
#if defined(SARD_SIMD_AVX512) && defined(__AVX512VNNI__)
enum { STEPS = 1, STEPS_IF_SMALL = 1 };

INLINED Words add_products(Words sums, Words a, Words b, int steps) {
    (void)steps;
    __asm__("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(a), "v"(b));
    return sums;
}
#elif defined(SARD_SIMD_AVX512) || defined(SARD_SIMD_AVX2)
enum { STEPS = 2, STEPS_IF_SMALL = 1 };

INLINED Words add_products(Words sums, Words a, Words b, int steps) {
    static const int16_t ONES[32] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
                                     1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    Words pairs;
    if (steps == STEPS)
        __asm__("vpmaddwd %3, %2, %1; vpaddd %1, %0, %0"
                : "+v"(sums), "=&v"(pairs)
                : "v"(a), "v"(b));
    else
        __asm__("vpmaddubsw %3, %2, %1; vpmaddwd %4, %1, %1; vpaddd %1, %0, %0"
                : "+v"(sums), "=&v"(pairs)
                : "v"(a), "v"(b), "m"(ONES));
    return sums;
}
#else
enum { STEPS = 2, STEPS_IF_SMALL = 2 };

/* A byte times a signed byte fits in 16 bits. */
INLINED Words add_products(Words sums, Words a, Words b, int steps) {
    (void)steps;
    Words products = (Words)((SignedHalves)a * (SignedHalves)b);
    return sums +
           (Words)(field_of(products, HALF_WORD_BITS, 0) + field_of(products, HALF_WORD_BITS, 1));
}
#endif

/* What add_products takes in this step, of a word of A and of words of B. */

INLINED uint32_t staged_word(uint32_t a, int step, int steps) {
    return steps == 1 ? a : a >> (BYTE_BITS * step) & 0x00ff00ffU;
}

INLINED Words factor_of(Words b, int step, int steps) {
    return steps == 1 ? b
                      : (Words)((SignedHalves)((Halves)b << (step ? 0 : BYTE_BITS)) >> BYTE_BITS);
}

#endif
