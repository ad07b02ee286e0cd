/* A depthwise convolution, or a gradient of one, on the kernels for the usual filters. */
#ifndef SARD_CPU_FILTER_ROWS_H
#define SARD_CPU_FILTER_ROWS_H

#include "cpu/sliding.h"

bool has_row_filters(const Sliding *s, bool is_weight_grad);

/* `tensors` has the addresses of whole tensors, and the weights as [taps, channels]. With
 * `grid_sums` it is the weights' gradient, and those get the bias's. `row` is as in walk_row. */
void filter_row(const Job *job, const Sliding *s, const Run *tensors, float *grid_sums,
                int64_t row);

#endif
