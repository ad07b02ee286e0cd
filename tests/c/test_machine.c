/* Flushing denormals, which each architecture spells in its own way. */
#include "base/machine.h"
#include "check.h"
#include <float.h>

/* Volatile, so that the product is worked out here and now. */
static float product(float a, float b) {
    volatile float result = a;
    result = result * b;
    return result;
}

static void check_denormals(bool are_flushed) {
    CHECK((product(product(FLT_MIN, 0.5F), 2) == 0) == are_flushed);
    CHECK((product(FLT_TRUE_MIN, FLT_MAX) == 0) == are_flushed);
}

int main(void) {
    check_denormals(false);
    uint64_t outer = machine_flush_denormals(), inner = machine_flush_denormals();
    machine_restore_denormals(inner);
#if defined(__x86_64__) || defined(__aarch64__)
    check_denormals(true);
#endif
    machine_restore_denormals(outer);
    check_denormals(false);
    return 0;
}
