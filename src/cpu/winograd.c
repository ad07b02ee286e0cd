/* A task transforms a block of tiles, and then has one plain product for each of the 36 points. */
#include "cpu/winograd.h"

#include "cpu/conv_weights.h"
#include "cpu/pack.h"
#include "cpu/winograd_tiles.h"

#include <stdlib.h>
#include <string.h>

enum {
    FEWEST_CHANNELS = 16,
    /* The transformed weights are four times the plain ones, and every block goes through them. */
    FEWEST_TILES = 96,
    FEWEST_WIDE_TILES = 32,
    FEWEST_FROZEN_TILES = 16,
    LARGEST_WEIGHTS = 256 * 256,
    FEWEST_BLOCK_TILES = 8 * TILE_ROWS,
};

typedef struct Winograd {
    Sliding sliding;
    WeightPacking packing;
    const float *packed, *transformed; /* of a frozen weight */
    int64_t tiles, block_tiles, blocks, slices, task_columns;
    /* A tile's row of the source; then each point's matrix of the source, target and weights. */
    int64_t source_row, source_stride, target_stride, weight_stride;
    int64_t sources, targets, sums, filters; /* in a thread's scratch, behind the spare */
    bool streams_weights;
    int64_t plain_weights; /* in the step's */
} Winograd;

static bool fits_axis(const Axis *axis) {
    return axis->window.kernel == WINOGRAD_TAPS && axis->window.stride == 1;
}

static bool fits(const Sliding *s) {
    int64_t pixels = s->images * s->down.target_size * s->across.target_size;
    return fits_axis(&s->down) && fits_axis(&s->across) && s->groups == 1 &&
           2 * pixels > count_tiles(s) * WINOGRAD_TILE * WINOGRAD_TILE &&
           MIN(s->source_channels, s->target_channels) >= FEWEST_CHANNELS;
}

static bool is_wide(const Sliding *s) {
    int64_t weights = s->source_channels * s->target_channels;
    return weights > LARGEST_WEIGHTS ||
           (weights == LARGEST_WEIGHTS && count_tiles(s) < FEWEST_TILES);
}

bool winograd_pays(const Sliding *s) {
    return fits(s) && count_tiles(s) >= (is_wide(s) ? FEWEST_WIDE_TILES : FEWEST_TILES);
}

static bool has_winograd_window(const Node *node, const Tensor *weight) {
    bool fits = weight->rank == 4 && node_int(node, "group", 1) == 1;
    for (int axis = 0; fits && axis < 2; axis++)
        fits =
            weight->shape[2 + axis] == WINOGRAD_TAPS && window_attr(node, "strides", axis, 1) == 1;
    return fits;
}

/* Where the weights are large, they take longer to fetch four times over than to multiply by. */
bool winograd_pays_when_frozen(const Node *node, const Tensor *weight) {
    if (!has_winograd_window(node, weight) ||
        MIN(weight->shape[0], weight->shape[1]) < FEWEST_CHANNELS)
        return false;
    const Facts *y = &node->outputs[0]->facts;
    int64_t down = window_attr(node, "dilations", 0, 1),
            across = window_attr(node, "dilations", 1, 1);
    if (!dim_is_fixed(y->dims[2]) || !dim_is_fixed(y->dims[3]))
        return weight->shape[0] * weight->shape[1] <= LARGEST_WEIGHTS && MAX(down, across) <= 2;
    double height = (double)y->dims[2].constant, width = (double)y->dims[3].constant;
    double tiles = (double)tiles_along(y->dims[2].constant, down) *
                   (double)tiles_along(y->dims[3].constant, across);
    return tiles >= FEWEST_FROZEN_TILES &&
           2 * height * width > tiles * WINOGRAD_TILE * WINOGRAD_TILE;
}

static int64_t weight_stride_of(const WeightPacking *packing) {
    return odd_lines(packed_floats(packing->sources, packing->targets));
}

/* Blocks are cut so that each of `sharers` threads gets the same number. */
static Winograd describe(Setup *setup, const Sliding *s, int64_t most_block_tiles,
                         int64_t sharers) {
    Winograd w = {*s, .tiles = count_tiles(s)};
    w.block_tiles =
        MAX(divide_up(w.tiles, round_up(divide_up(MAX(w.tiles, 1), most_block_tiles), sharers)), 1);
    if (w.tiles > sharers * w.block_tiles)
        w.block_tiles = round_up(w.block_tiles, TILE_ROWS);
    w.blocks = divide_up(w.tiles, w.block_tiles);
    w.streams_weights = w.blocks <= 2 * sharers ||
                        POINTS * s->source_channels * s->target_channels > l2_floats(0.5);
    w.source_row = odd_lines(s->source_channels);
    w.source_stride = odd_lines(w.block_tiles * w.source_row);
    w.target_stride = odd_lines(packed_floats(w.block_tiles, s->target_channels));
    w.weight_stride = odd_lines(packed_floats(s->source_channels, s->target_channels));
    reserve_floats(&setup->thread_scratch_bytes, spare_floats(s));
    return w;
}

static void transform_source(const Winograd *w, const float *source, Range tiles, float *scratch) {
    transform_inputs(&w->sliding, source, tiles, (Range){0, w->sliding.source_channels},
                     (Points){scratch + w->sources, w->source_row, w->source_stride}, scratch);
}

typedef struct Filters {
    const WeightPacking *packing;
    const float *plain;
    float *transformed;
} Filters;

static void transform_panel(void *context, int64_t task, int thread) {
    (void)thread;
    const Filters *f = context;
    int64_t panel_floats = f->packing->sources * simd()->panel_width;
    Square square = {panel_floats, f->transformed + task * panel_floats,
                     weight_stride_of(f->packing)};
    list_taps((float *)f->plain + task * TAPS * panel_floats, panel_floats, &square);
    simd()->winograd(TRANSFORM_FILTER, &square);
}

static void transform_filters(Filters filters, Pool *pool) {
    pool_run(pool, divide_up(filters.packing->targets, simd()->panel_width), transform_panel,
             &filters);
}

const float *pack_for_winograd(const WeightPacking *packing, const float *weights, Pool *pool,
                               Arena *arena) {
    float *plain = heap_buffer((size_t)packed_weight_floats(packing) * sizeof(float));
    float *transformed =
        plain ? arena_buffer(arena, (size_t)(POINTS * weight_stride_of(packing)) * sizeof(float))
              : NULL;
    if (transformed) {
        pack_weights(packing, weights, plain, pool);
        transform_filters((Filters){packing, plain, transformed}, pool);
    }
    free(plain);
    return transformed;
}

static void correlate_block(void *context, int64_t task, int thread) {
    const Job *job = context;
    const Winograd *w = job->parameters;
    const Sliding *s = &w->sliding;
    float *scratch = job_scratch(job, thread);
    Range tiles = piece(w->tiles, w->block_tiles, task % w->blocks);
    Range columns = piece(s->target_channels, w->task_columns, task / w->blocks);
    const float *weights = (w->transformed ? w->transformed : (const float *)job->call->scratch) +
                           columns.first * s->source_channels;
    transform_source(w, job_input(job, 0), tiles, scratch);
    for (int point = 0; point < POINTS; point++, weights += w->weight_stride) {
        Product product = plain_product(tiles.count, s->source_channels, columns.count, weights);
        product.a = scratch + w->sources + point * w->source_stride;
        product.a_row_stride = w->source_row;
        product.c = scratch + w->targets + point * w->target_stride;
        product.c_row_stride = columns.count;
        product.is_c_cached = true;
        product.is_b_cold = w->streams_weights;
        product.b_after = point + 1 < POINTS ? weights + w->weight_stride : NULL;
        simd()->multiply(&product);
    }
    transform_outputs(job, s, tiles, columns,
                      (Points){scratch + w->targets, columns.count, w->target_stride});
}

static void run_correlation(const Job *job) {
    const Winograd *w = job->parameters;
    float *scratch = job->call->scratch;
    if (!w->packed && !w->transformed)
        pack_weights(&w->packing, job_input(job, WEIGHT_INPUT), scratch + w->plain_weights,
                     job->call->pool);
    if (!w->transformed)
        transform_filters(
            (Filters){&w->packing, w->packed ? w->packed : scratch + w->plain_weights, scratch},
            job->call->pool);
    job_run(job, w->blocks * divide_up(w->sliding.target_channels, w->task_columns),
            correlate_block);
}

/* With few tiles the weights are the larger operand, so threads share those. */
Status bind_winograd(Setup *setup, const Sliding *s, Direction direction, bool is_transformed) {
    setup->stores_once = true;
    if (!is_transformed && is_wide(s))
        return bind_wide_winograd(setup, s, direction);
    int64_t panels = divide_up(s->target_channels, simd()->panel_width);
    int64_t tiles = count_tiles(s);
    int64_t most_tiles = MAX(FEWEST_BLOCK_TILES + TILE_ROWS, s->source_channels / 3);
    int64_t column_tasks = 2 * tiles <= s->target_channels ? MIN(panels, setup->threads) : 1;
    Winograd w = describe(setup, s, most_tiles, divide_up(setup->threads, column_tasks));
    w.task_columns = divide_up(panels, column_tasks) * simd()->panel_width;
    /* Each point's results take the place of the sources of the point before. */
    w.source_stride = w.target_stride =
        MAX(w.source_stride, odd_lines(w.block_tiles * MIN(w.task_columns, s->target_channels)));
    w.targets = reserve_floats(&setup->thread_scratch_bytes, (POINTS + 1) * w.source_stride);
    w.sources = w.targets + w.source_stride;
    setup->run = run_correlation;
    if (is_transformed) {
        w.transformed = setup->lowered->packed;
        return setup_keep(setup, &w, sizeof w);
    }
    w.packed = setup->lowered->packed;
    TRY_MEMORY(weight_packing_init(&w.packing, setup->node, setup->inputs[WEIGHT_INPUT], direction,
                                   setup->arena),
               setup->error);
    reserve_floats(&setup->scratch_bytes, POINTS * w.weight_stride);
    w.plain_weights =
        reserve_floats(&setup->scratch_bytes, w.packed ? 0 : packed_weight_floats(&w.packing));
    return setup_keep(setup, &w, sizeof w);
}

static void add_block(const Job *job, Range tiles, bool accumulates, float *scratch, float *bias) {
    const Winograd *w = job->parameters;
    const Sliding *s = &w->sliding;
    transform_source(w, job_input(job, 1), tiles, scratch);
    int64_t panel = simd()->panel_width;
    Points dy = {scratch + w->targets, panel, w->target_stride, tiles.count * panel};
    transform_output_gradients(s, job_input(job, 0), tiles, (Range){0, s->target_channels}, dy,
                               scratch);
    add_bias_gradient(dy, tiles.count, s->target_channels, bias);
    for (int point = 0; point < POINTS; point++) {
        Product product = plain_product(s->source_channels, tiles.count, s->target_channels,
                                        scratch + w->targets + point * w->target_stride);
        product.a = scratch + w->sources + point * w->source_stride;
        product.a_row_stride = 1;
        product.a_step = w->source_row;
        product.c = scratch + w->sums + point * w->weight_stride;
        product.c_row_stride = s->target_channels;
        product.accumulates = accumulates;
        simd()->multiply(&product);
    }
}

static int64_t weight_count(const Sliding *s) {
    return s->source_channels * s->target_channels * TAPS;
}

static void sum_slice(void *context, int64_t slice, int thread) {
    const Job *job = context;
    const Winograd *w = job->parameters;
    float *scratch = job_scratch(job, thread);
    const Sliding *s = &w->sliding;
    float *gradient = (float *)job->call->scratch + slice * (weight_count(s) + s->target_channels);
    memset(gradient + weight_count(s), 0, (size_t)s->target_channels * sizeof *gradient);
    int64_t first = slice * w->blocks / w->slices;
    for (int64_t block = first; block < (slice + 1) * w->blocks / w->slices; block++)
        add_block(job, piece(w->tiles, w->block_tiles, block), block > first, scratch,
                  gradient + weight_count(s));
    store_filters(s, (Points){scratch + w->sums, s->target_channels, w->weight_stride},
                  s->source_channels, s->target_channels, scratch + w->filters, gradient);
}

static void run_weight_grad(const Job *job) {
    const Winograd *w = job->parameters;
    job_run(job, w->slices, sum_slice);
    add_up_weight_grad(job, job->call->scratch, w->slices);
}

Status bind_winograd_weight_grad(Setup *setup, const Sliding *s) {
    if (is_wide(s) || (s->source_channels * s->target_channels == LARGEST_WEIGHTS &&
                       count_tiles(s) <= s->source_channels))
        return bind_wide_winograd_weight_grad(setup, s);
    Winograd w =
        describe(setup, s, MAX(FEWEST_BLOCK_TILES, s->source_channels * 3 / 4), setup->threads);
    w.slices = MIN(w.blocks, setup->threads);
    w.sources = reserve_floats(&setup->thread_scratch_bytes, POINTS * w.source_stride);
    w.targets = reserve_floats(&setup->thread_scratch_bytes, POINTS * w.target_stride);
    w.sums = reserve_floats(&setup->thread_scratch_bytes, POINTS * w.weight_stride);
    w.filters =
        reserve_floats(&setup->thread_scratch_bytes, s->target_channels * CHANNELS_AT_ONCE * TAPS);
    reserve_floats(&setup->scratch_bytes, w.slices * (weight_count(s) + s->target_channels));
    setup->run = run_weight_grad;
    return setup_keep(setup, &w, sizeof w);
}
