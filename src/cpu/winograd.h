/* Both gradients of a 3x3 convolution of stride 1, by Winograd's F(4x4, 3x3): a quarter of the
 * multiplications, for a rounding error about ten times as large. Gradients are linear, so that is
 * harmless there. The forward pass stays direct, where it would put activations across a Relu. */
#ifndef SARD_CPU_WINOGRAD_H
#define SARD_CPU_WINOGRAD_H

#include "cpu/sliding.h"

/* Whether the shape is Winograd's, and large enough to pay for its transforms. */
bool winograd_pays(const Sliding *s);

/* These set setup->run. */
Status bind_winograd_input_grad(Setup *setup, const Sliding *s);
Status bind_winograd_weight_grad(Setup *setup, const Sliding *s);

#endif
