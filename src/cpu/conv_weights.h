/* Packing a convolution's weights as the right-hand factor of its product.
 *
 * Each group has a matrix with a column for each target channel, and a row for each tap and source
 * channel. Backwards the taps are reversed and grouped by their remainders under the strides, so
 * that each phase reads one run of rows. */
#ifndef SARD_CPU_CONV_WEIGHTS_H
#define SARD_CPU_CONV_WEIGHTS_H

#include "cpu/sliding.h"

typedef struct WeightPacking {
    Direction direction;
    int64_t groups, taps, sources, targets; /* channels of one group */
    /* Forwards: the offset in a panel for each of a filter's weights. Backwards: for each tap. */
    const int64_t *offsets;
} WeightPacking;

/* The layout depends only on the weight's shape and the node's strides, dilations and groups. */
bool weight_packing_init(WeightPacking *packing, const Node *node, const Tensor *weight,
                         Direction direction, Arena *arena);
int64_t packed_weight_floats(const WeightPacking *packing);
void pack_weights(const WeightPacking *packing, const float *weights, float *packed, Pool *pool);

/* The row at which the kernel's tap, counted in row-major order, starts. */
int64_t packed_row(const WeightPacking *packing, int64_t kernel_tap);

#endif
