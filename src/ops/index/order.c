#include "ops/index/order.h"

#include <math.h>
#include <string.h>

enum { BLOCK = 256 };

static const uint64_t SIGN = (uint64_t)1 << 63;

static uint64_t key_of_real(double real) {
    double magnitude = fabs(real);
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    return isnan(real) ? NAN_KEY : real < 0 ? SIGN - bits : SIGN + bits;
}

void ordered_keys(const Tensor *x, int64_t first, int64_t count, uint64_t *keys) {
    if (!dtype_is(x->dtype, TYPES_FLOAT)) {
        uint64_t offset = dtype_is(x->dtype, TYPES_SIGNED) ? SIGN : 0;
        widen_to_ints(x->dtype, tensor_element(x, first), count, (int64_t *)keys);
        for (int64_t i = 0; i < count; i++)
            keys[i] += offset;
        return;
    }
    for (int64_t done = 0; done < count; done += BLOCK) {
        double reals[BLOCK];
        int64_t length = MIN(count - done, BLOCK);
        widen_to_reals(x->dtype, tensor_element(x, first + done), length, reals);
        for (int64_t i = 0; i < length; i++)
            keys[done + i] = key_of_real(reals[i]);
    }
}
