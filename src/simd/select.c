#include "simd/kernels.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

extern const Kernels SCALAR_KERNELS, AVX2_KERNELS, AVX512_KERNELS, NEON_KERNELS;

const Kernels *kernels_available(int index) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") && index-- == 0)
        return &AVX512_KERNELS;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && index-- == 0)
        return &AVX2_KERNELS;
#elif defined(__aarch64__)
    if (index-- == 0) /* every such processor has it */
        return &NEON_KERNELS;
#endif
    return index == 0 ? &SCALAR_KERNELS : NULL;
}

static const Kernels *chosen;

static void choose(void) {
    const char *wanted = getenv("SARD_ISA");
    for (int index = 0; (chosen = kernels_available(index)); index++)
        if (!wanted || !*wanted || !strcmp(wanted, chosen->name))
            return;
}

const Kernels *kernels_chosen(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose);
    return chosen;
}
