#include "simd/quantized.h"

#include <pthread.h>
#include <string.h>

extern const QuantizedKernels QUANTIZED_SCALAR, QUANTIZED_AVX2, QUANTIZED_AVX512, QUANTIZED_VNNI,
    QUANTIZED_NEON;

static bool is_available(const QuantizedKernels *kernels) {
#ifdef __x86_64__
    if (kernels == &QUANTIZED_VNNI && !__builtin_cpu_supports("avx512vnni"))
        return false;
#endif
    for (int index = 0; kernels_available(index); index++)
        if (!strcmp(kernels_available(index)->name, kernels->name))
            return true;
    return false;
}

const QuantizedKernels *quantized_kernels_available(int index) {
    static const QuantizedKernels *const COMPILED[] = {
#ifdef __x86_64__
        &QUANTIZED_VNNI, &QUANTIZED_AVX512, &QUANTIZED_AVX2,
#elif defined(__aarch64__)
        &QUANTIZED_NEON,
#endif
        &QUANTIZED_SCALAR};
    for (size_t i = 0; i < COUNT_OF(COMPILED); i++)
        if (is_available(COMPILED[i]) && index-- == 0)
            return COMPILED[i];
    return NULL;
}

static const QuantizedKernels *chosen;

static void choose(void) {
    for (int index = 0; (chosen = quantized_kernels_available(index)); index++)
        if (!strcmp(chosen->name, kernels_chosen()->name))
            return;
}

const QuantizedKernels *quantized_kernels_chosen(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose);
    return chosen;
}
