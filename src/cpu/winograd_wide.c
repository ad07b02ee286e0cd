/* Winograd for many channels and few tiles. The transformed weights would be the largest operand by
 * far, so they never leave the cache: the tiles are transformed first, for all tasks, and a task
 * owns some filters, whose weights it transforms a few channels at a time as it needs them. */
#include "cpu/pack.h"
#include "cpu/winograd.h"
#include "cpu/winograd_tiles.h"

#include <string.h>

enum { BLOCK_CHANNELS = 32, MOST_TASK_FILTERS = 64, MOST_TILES = 96 };

typedef struct Wide {
    Sliding sliding;
    WeightPacking packing;
    const float *packed;
    int64_t tiles, block_tiles, channel_blocks, task_filters;
    int64_t input_stride, filter_stride, sum_stride; /* from one point's matrix to the next */
    int64_t filters, plain, sums;                    /* in a thread's scratch, behind the spare */
    int64_t tap_rows[BLOCK_CHANNELS * TAPS];         /* where a filter's elements go in `plain` */
} Wide;

/* A job on one block of tiles. */
typedef struct Round {
    const Job *job;
    const Wide *w;
    Range tiles;
    const float *source;
} Round;

static Wide describe(Setup *setup, const Sliding *s, int64_t most_tiles) {
    Wide w = {*s, .tiles = count_tiles(s)};
    int64_t panel = simd()->panel_width;
    w.block_tiles = even_size(w.tiles, most_tiles, 1);
    w.channel_blocks = divide_up(s->source_channels, BLOCK_CHANNELS);
    int64_t fitting = l2_floats(0.75) / POINTS / (w.block_tiles + BLOCK_CHANNELS);
    w.task_filters = MAX(MIN(fitting, MOST_TASK_FILTERS) / panel, 1) * panel;
    w.input_stride = odd_lines(w.block_tiles * BLOCK_CHANNELS);
    w.filter_stride = odd_lines(BLOCK_CHANNELS * w.task_filters);
    w.sum_stride = odd_lines(w.block_tiles * w.task_filters);
    size_t *bytes = &setup->thread_scratch_bytes;
    reserve_floats(bytes, spare_floats(s));
    w.filters = reserve_floats(bytes, POINTS * w.filter_stride);
    w.plain = reserve_floats(bytes, (int64_t)TAPS * BLOCK_CHANNELS * w.task_filters);
    w.sums = reserve_floats(bytes, POINTS * w.sum_stride);
    reserve_floats(&setup->scratch_bytes, w.channel_blocks * POINTS * w.input_stride);
    return w;
}

static Range channels_of(const Wide *w, int64_t block) {
    return piece(w->sliding.source_channels, BLOCK_CHANNELS, block);
}

/* Each block of channels has its points to itself, so that a task reads them as one stream. */
static float *inputs_of(const Round *r, int64_t block) {
    return (float *)r->job->call->scratch + block * POINTS * r->w->input_stride;
}

static void transform_channels(void *context, int64_t block, int thread) {
    const Round *r = context;
    transform_inputs(&r->w->sliding, r->source, r->tiles, channels_of(r->w, block),
                     (Points){inputs_of(r, block), BLOCK_CHANNELS, r->w->input_stride},
                     job_scratch(r->job, thread));
}

static void run_rounds(const Job *job, const float *source, Task task) {
    const Wide *w = job->parameters;
    for (int64_t block = 0; block * w->block_tiles < w->tiles; block++) {
        Round round = {job, w, piece(w->tiles, w->block_tiles, block), source};
        pool_run(job->call->pool, w->channel_blocks, transform_channels, &round);
        pool_run(job->call->pool, divide_up(w->sliding.target_channels, w->task_filters), task,
                 &round);
    }
}

/* The weights of one panel of targets and one block of sources, as the file has them. */
static Region stored_weights(const Round *r, Range sources, Range targets) {
    const WeightPacking *p = &r->w->packing;
    const float *weights = job_input(r->job, WEIGHT_INPUT);
    Range rows = p->direction == FORWARDS ? targets : sources;
    Range columns = p->direction == FORWARDS ? sources : targets;
    int64_t stride = (p->direction == FORWARDS ? p->sources : p->targets) * TAPS;
    return (Region){weights + rows.first * stride + columns.first * TAPS, rows.count,
                    columns.count * TAPS, stride};
}

/* Lays them out by tap, source and target. */
static void pack_block(const Round *r, Range sources, Range targets, float *plain) {
    const Wide *w = r->w;
    Region stored = stored_weights(r, sources, targets);
    int64_t panel = simd()->panel_width;
    Block block = {
        targets.count, stored.columns, stored.data, stored.row_stride,
        plain,         panel,          w->tap_rows, round_up(targets.count, simd()->lanes)};
    if (w->packing.direction == FORWARDS) {
        simd()->transpose(&block);
        return;
    }
    block.columns = block.source_stride = TAPS;
    for (int64_t i = 0; i < sources.count; i++) {
        simd()->transpose(&block);
        block.source += stored.row_stride;
        block.target += panel;
    }
}

static void transform_block(const Round *r, Range sources, Range targets, float *scratch) {
    const Wide *w = r->w;
    int64_t panel = simd()->panel_width, all_sources = w->packing.sources;
    for (int64_t done = 0; done < targets.count; done += panel) {
        Range own = {targets.first + done, MIN(targets.count - done, panel)};
        Square square = {sources.count * panel, scratch + w->filters + done * sources.count,
                         w->filter_stride};
        if (w->packed) {
            list_taps((float *)w->packed + own.first * TAPS * all_sources + sources.first * panel,
                      all_sources * panel, &square);
        } else {
            pack_block(r, sources, own, scratch + w->plain);
            list_taps(scratch + w->plain, BLOCK_CHANNELS * panel, &square);
        }
        simd()->winograd(TRANSFORM_FILTER, &square);
    }
}

/* One point's share of the rows of a region, for its product to fetch. */
static Region share_of(Region whole, int point) {
    Range rows = piece(whole.rows, divide_up(whole.rows, POINTS), point);
    return rows.count ? (Region){whole.data + rows.first * whole.row_stride, rows.count,
                                 whole.columns, whole.row_stride}
                      : (Region){0};
}

static void correlate_filters(void *context, int64_t task, int thread) {
    const Round *r = context;
    const Wide *w = r->w;
    float *scratch = job_scratch(r->job, thread);
    Range targets = piece(w->sliding.target_channels, w->task_filters, task);
    for (int64_t block = 0; block < w->channel_blocks; block++) {
        Range sources = channels_of(w, block);
        bool has_next = !w->packed && block + 1 < w->channel_blocks;
        Region next =
            has_next ? stored_weights(r, channels_of(w, block + 1), targets) : (Region){0};
        transform_block(r, sources, targets, scratch);
        for (int point = 0; point < POINTS; point++) {
            Product product = plain_product(r->tiles.count, sources.count, targets.count,
                                            scratch + w->filters + point * w->filter_stride);
            product.a = inputs_of(r, block) + point * w->input_stride;
            product.a_row_stride = BLOCK_CHANNELS;
            product.c = scratch + w->sums + point * w->sum_stride;
            product.c_row_stride = w->task_filters;
            product.accumulates = block > 0;
            product.is_c_cached = true;
            product.ahead[0] = share_of(next, point);
            simd()->multiply(&product);
        }
    }
    transform_outputs(r->job, &w->sliding, r->tiles, targets,
                      (Points){scratch + w->sums, w->task_filters, w->sum_stride});
}

static void run_correlation(const Job *job) {
    run_rounds(job, job_input(job, 0), correlate_filters);
}

/* The input's gradient meets the taps in the opposite order. */
Status bind_wide_winograd(Setup *setup, const Sliding *s, Direction direction) {
    Wide w = describe(setup, s, MOST_TILES);
    w.packed = setup->lowered->packed;
    w.packing = (WeightPacking){direction, 1, TAPS, s->source_channels, s->target_channels};
    for (int64_t i = 0; i < (int64_t)COUNT_OF(w.tap_rows); i++) {
        int64_t tap = direction == FORWARDS ? i % TAPS : TAPS - 1 - i % TAPS;
        w.tap_rows[i] = (tap * BLOCK_CHANNELS + i / TAPS) * simd()->panel_width;
    }
    setup->run = run_correlation;
    return setup_keep(setup, &w, sizeof w);
}

/* Here `sums` holds the filters' part of dy, and `filters` the sums. */
static void sum_filters(void *context, int64_t task, int thread) {
    const Round *r = context;
    const Wide *w = r->w;
    const Sliding *s = &w->sliding;
    float *scratch = job_scratch(r->job, thread);
    Range filters = piece(s->target_channels, w->task_filters, task);
    int64_t panel = simd()->panel_width;
    Points dy = {scratch + w->sums, panel, w->sum_stride, r->tiles.count * panel};
    transform_output_gradients(s, job_input(r->job, 0), r->tiles, filters, dy, scratch);
    float *bias = job_bias_gradient(r->job);
    if (bias) {
        memset(bias + filters.first, 0, (size_t)filters.count * sizeof *bias);
        add_bias_gradient(dy, r->tiles.count, filters.count, bias + filters.first);
    }
    for (int64_t block = 0; block < w->channel_blocks; block++) {
        Range channels = channels_of(w, block);
        for (int point = 0; point < POINTS; point++) {
            Product product = plain_product(channels.count, r->tiles.count, filters.count,
                                            scratch + w->sums + point * w->sum_stride);
            product.a = inputs_of(r, block) + point * w->input_stride;
            product.a_row_stride = 1;
            product.a_step = BLOCK_CHANNELS;
            product.c = scratch + w->filters + point * w->filter_stride;
            product.c_row_stride = w->task_filters;
            product.is_c_cached = true;
            product.ahead[0] = (Region){product.a + w->input_stride, 1, w->input_stride};
            simd()->multiply(&product);
        }
        float *gradient =
            r->job->output + (filters.first * s->source_channels + channels.first) * TAPS;
        store_filters(s, (Points){scratch + w->filters, w->task_filters, w->filter_stride},
                      channels.count, filters.count, scratch + w->plain, gradient);
    }
}

static void run_weight_grad(const Job *job) {
    run_rounds(job, job_input(job, 1), sum_filters);
}

Status bind_wide_winograd_weight_grad(Setup *setup, const Sliding *s) {
    Wide w = describe(setup, s, count_tiles(s)); /* one round, since each sum is stored once */
    setup->run = run_weight_grad;
    return setup_keep(setup, &w, sizeof w);
}
