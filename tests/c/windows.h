/* Convolutions and pools in trials. */
#ifndef SARD_TESTS_WINDOWS_H
#define SARD_TESTS_WINDOWS_H

#include "families.h"

/* The attributes of a convolution or a pool, and an input that they fit. */
typedef struct Windows {
    int rank;
    int64_t kernel[2], strides[2], dilations[2], pads[4];
    Shape input;
} Windows;

static inline sard_value *slide(Trial *t, const char *op, const Windows *w, sard_values inputs,
                                sard_attributes more) {
    sard_attribute all[8] = {
        ints("kernel_shape", w->kernel, w->rank), ints("strides", w->strides, w->rank),
        ints("dilations", w->dilations, w->rank), ints("pads", w->pads, 2 * w->rank)};
    memcpy(all + 4, more.items, more.count * sizeof *all);
    return sard_op(t->b, op, inputs, (sard_attributes){all, 4 + more.count});
}

#endif
