/* Counter-based random numbers: a draw depends on its key and its index alone, so not on threads
 * or on how often it is recomputed. */
#ifndef SARD_BASE_RANDOM_H
#define SARD_BASE_RANDOM_H

#include <stdint.h>

#define RANDOM_FIRST_FACTOR 0xbf58476d1ce4e5b9U
#define RANDOM_SECOND_FACTOR 0x94d049bb133111ebU
#define RANDOM_STRIDE 0x9e3779b97f4a7c15U

/* SplitMix64's finaliser: a bijection in which every input bit affects every output bit. */
static inline uint64_t mix_bits(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * RANDOM_FIRST_FACTOR;
    bits = (bits ^ (bits >> 27)) * RANDOM_SECOND_FACTOR;
    return bits ^ (bits >> 31);
}

static inline uint64_t random_bits(uint64_t key, uint64_t index) {
    return mix_bits(mix_bits(key) + (index + 1) * RANDOM_STRIDE);
}

/* Uniform on [0, 1). */
static inline double random_uniform(uint64_t key, uint64_t index) {
    return (double)(random_bits(key, index) >> 11) * 0x1p-53;
}

#endif
