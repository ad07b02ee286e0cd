#include "cpu/filter_rows.h"

static RowFilter filter_for(const Sliding *s, const AxisPhase *down, const AxisPhase *across,
                            bool is_weight_grad) {
    int64_t taps = across->tap_count;
    if (!taps || across->taps[taps - 1].offset - across->taps[0].offset != taps - 1)
        return NULL;
    return simd()->find_row_filter(down->tap_count, taps, s->across.source_stride, is_weight_grad);
}

bool has_row_filters(const Sliding *s, bool is_weight_grad) {
    for (int64_t i = 0; i < s->down.phase_count; i++)
        for (int64_t j = 0; j < s->across.phase_count; j++)
            if (!filter_for(s, &s->down.phases[i], &s->across.phases[j], is_weight_grad))
                return false;
    return true;
}

/* Of the next row's gate and output, the gate: waiting for a store holds nothing up at first. */
static const float *next_grid_row(const Job *job, const Run *tensors, bool is_read, int64_t at) {
    const Finish *finish = tensors->finish;
    if (finish && finish->gate && !job->are_operands_cached)
        return finish->gate + at;
    return (is_read ? job->are_operands_cached : job->is_output_cached) ? NULL : tensors->grid + at;
}

void filter_row(const Job *job, const Sliding *s, const Run *tensors, float *grid_sums,
                int64_t row) {
    int64_t image = row / s->down.target_size, y = row % s->down.target_size;
    int64_t channels = s->target_channels, top = y / s->down.target_stride * s->down.source_stride;
    int64_t source_row = s->across.source_size * channels,
            target_row = s->across.target_size * channels;
    const AxisPhase *down = &s->down.phases[y % s->down.target_stride];
    const float *source = tensors->image + image * s->down.source_size * source_row;
    FilterRow r = {.channels = channels,
                   .width = s->across.source_size,
                   .grid_step = s->across.target_stride * channels,
                   .grid_sums = grid_sums,
                   .finish = tensors->finish};
    for (int64_t i = 0; i < down->tap_count; i++) {
        int64_t at = top + down->taps[i].offset;
        r.rows[i] = at >= 0 && at < s->down.source_size ? source + at * source_row : NULL;
    }
    r.image_ahead =
        job->is_source_cached ? NULL : source + (top + s->down.highest + 1) * source_row;
    r.grid_ahead = next_grid_row(job, tensors, grid_sums != NULL, (row + 1) * target_row);
    for (int64_t number = 0; number < s->across.phase_count; number++) {
        const AxisPhase *across = &s->across.phases[number];
        const Tap *first = across->taps;
        r.pixels = across->points;
        r.first_column = first->offset;
        r.grid = tensors->grid + row * target_row + number * channels;
        r.weight_step = across->tap_count > 1 ? (first[1].index - first->index) * channels : 0;
        for (int64_t i = 0; i < down->tap_count; i++)
            r.weights[i] =
                tensors->weights +
                (down->taps[i].index * s->across.window.kernel + first->index) * channels;
        filter_for(s, down, across, grid_sums != NULL)(&r);
        r.image_ahead = NULL;
        r.grid_ahead = r.grid_ahead ? r.grid_ahead + r.pixels * channels : NULL;
    }
}
