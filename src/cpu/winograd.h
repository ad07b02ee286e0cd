/* A 3x3 convolution of stride 1 and its gradients, by Winograd's F(4x4, 3x3): a quarter of the
 * multiplications, for a rounding error about ten times as large. */
#ifndef SARD_CPU_WINOGRAD_H
#define SARD_CPU_WINOGRAD_H

#include "cpu/conv_weights.h"
#include "cpu/sliding.h"

/* Whether the shape is Winograd's, and large enough to pay for transforming the weights each time.
 */
bool winograd_pays(const Sliding *s);
/* The same for a Conv whose weights are transformed once, and whose sizes may not be known yet. */
bool winograd_pays_when_frozen(const Node *node, const Tensor *weight);
/* NULL when memory runs out. */
const float *pack_for_winograd(const WeightPacking *packing, const float *weights, Pool *pool,
                               Arena *arena);

/* These set setup->run. `is_transformed` says that pack_for_winograd packed the weights. */
Status bind_winograd(Setup *setup, const Sliding *s, Direction direction, bool is_transformed);
Status bind_winograd_weight_grad(Setup *setup, const Sliding *s);

/* The same two for weights whose transform would not fit in cache. */
Status bind_wide_winograd(Setup *setup, const Sliding *s, Direction direction);
Status bind_wide_winograd_weight_grad(Setup *setup, const Sliding *s);

#endif
