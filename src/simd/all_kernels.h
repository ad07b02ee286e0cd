/* Every kernel, for the file that has included a vec_*.h. */
#ifndef SARD_SIMD_ALL_KERNELS_H
#define SARD_SIMD_ALL_KERNELS_H

#include "simd/adam_kernels.h"
#include "simd/bit_kernels.h"
#include "simd/block_kernels.h"
#include "simd/cell_kernels.h"
#include "simd/depthwise_kernels.h"
#include "simd/fold_kernels.h"
#include "simd/group_kernels.h"
#include "simd/key_kernels.h"
#include "simd/product_kernels.h"
#include "simd/program_kernels.h"
#include "simd/row_kernels.h"
#include "simd/window_kernels.h"
#include "simd/winograd_kernels.h"

static double saturate(int64_t rounds) {
    enum { CHAINS = 12 };
    volatile float opaque = 1; /* keeps the compiler from working out or dropping the sums */
    Vec sums[CHAINS], factor = vec_splat(opaque * 0.5F);
    UNROLLED for (int i = 0; i < CHAINS; i++) sums[i] = vec_splat(opaque);
    for (int64_t round = 0; round < rounds; round++) {
        UNROLLED for (int i = 0; i < CHAINS; i++) sums[i] = vec_fma(sums[i], factor, factor);
    }
    UNROLLED for (int i = 0; i < CHAINS; i++) opaque = opaque + vec_sum(sums[i]);
    return 2.0 * CHAINS * LANES * (double)rounds;
}

#define ALL_KERNELS(isa)                                                                           \
    {                                                                                              \
        .name = (isa), .lanes = LANES, .panel_width = PANEL_WIDTH, .multiply = multiply,           \
        .copy = copy_block, .transpose = transpose_block, .winograd = winograd,                    \
        .run_program = run_program, .adam = adam, .add_rows = add_rows, .depthwise = depthwise,    \
        .find_row_filter = find_row_filter, .depthwise_weight_grad = depthwise_weight_grad,        \
        .weigh_groups = weigh_groups, .correlate_groups = correlate_groups, .max_pool = max_pool,  \
        .max_pool_choices = max_pool_choices, .max_pool_grad = max_pool_grad,                      \
        .average_pool = average_pool, .average_pool_grad = average_pool_grad,                      \
        .score_keys = score_keys, .mix_values = mix_values, .softmax = softmax,                    \
        .cross_entropy = cross_entropy, .softmax_grad = softmax_grad, .layer_norm = layer_norm,    \
        .layer_norm_grad = layer_norm_grad, .sum_rows = sum_rows, .sum_products = sum_products,    \
        .max_rows = max_rows, .blend = blend, .drop_out = drop_out, .widen_halves = widen_halves,  \
        .narrow_to_halves = narrow_to_halves, .saturate = saturate, .step_cells = step_cells,      \
        .step_cells_back = step_cells_back                                                         \
    }

#endif
