/* Which elements KeyedDropout keeps, which back ends need too: element i, if
 * random_uniform(key, first + i) is at least the ratio. */
#ifndef SARD_IR_DROPPING_H
#define SARD_IR_DROPPING_H

#include "base/random.h"
#include "ir/op.h"

enum { DROPOUT_DATA, DROPOUT_RATIO, DROPOUT_MODE, DROPOUT_KEY, DROPOUT_PIECE };

typedef struct Draws {
    uint64_t key;
    int64_t first;
    double ratio; /* not checked */
} Draws;

static inline Draws dropout_draws(const Eval *e) {
    const Tensor *const *inputs = e->inputs;
    Draws draws = {random_bits((uint64_t)tensor_int_at(inputs[DROPOUT_KEY], 0),
                               (uint64_t)node_int(e->node, "stream", 0))};
    if (tensor_int_at(inputs[DROPOUT_MODE], 0))
        draws.ratio = tensor_real_at(inputs[DROPOUT_RATIO], 0);
    if (e->input_count > DROPOUT_PIECE)
        draws.first =
            divide_up(tensor_count(inputs[DROPOUT_DATA]), tensor_int_at(inputs[DROPOUT_PIECE], 1)) *
            tensor_int_at(inputs[DROPOUT_PIECE], 0);
    return draws;
}

#endif
