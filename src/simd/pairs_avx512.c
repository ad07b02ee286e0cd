/* The one micro-kernel, on AVX-512's instruction that multiplies pairs of bfloat16. */
#include "simd/pairs.h"

#ifdef __x86_64__
#include "simd/vec_avx512.h"

#define MULTIPLY_ADD(a, b, sum) _mm512_dpbf16_ps(sum, (__m512bh)(a), (__m512bh)(b))
static inline void pair_line(const float *low, const float *high, float *pairs) {
    static const uint16_t IN_TURN[] = {0,  16, 1,  17, 2,  18, 3,  19, 4,  20, 5,
                                       21, 6,  22, 7,  23, 8,  24, 9,  25, 10, 26,
                                       11, 27, 12, 28, 13, 29, 14, 30, 15, 31};
    __m512i halves = (__m512i)_mm512_cvtne2ps_pbh(vec_load(high), vec_load(low));
    _mm512_storeu_si512(pairs, _mm512_permutexvar_epi16(_mm512_loadu_si512(IN_TURN), halves));
}

#include "simd/pair_kernels.h"

const PairKernels AVX512_PAIR_KERNELS = {multiply, pair_up};
#endif
