/* A task transforms a block of tiles, and then has one plain product for each of the 36 points. */
#include "cpu/winograd.h"

#include "cpu/conv_weights.h"
#include "cpu/pack.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    POINTS = WINOGRAD_SPAN * WINOGRAD_SPAN,
    TAPS = WINOGRAD_TAPS * WINOGRAD_TAPS,
    FEWEST_CHANNELS = 32,
    /* The transformed weights are four times the plain ones, and every block goes through them. */
    FEWEST_TILES = 96,
    FEWEST_FROZEN_TILES = 16,
    LARGEST_WEIGHTS = 256 * 256,
    FEWEST_BLOCK_TILES = 8 * TILE_ROWS,
    CHANNELS_AT_ONCE = FLOATS_PER_LINE,
};

typedef struct Winograd {
    Sliding sliding;
    WeightPacking packing;
    const float *packed, *transformed; /* of a frozen weight */
    int64_t tiles_down, tiles_across, tiles, block_tiles, blocks, slices, task_columns;
    /* A tile's row of the source; then each point's matrix of the source, target and weights. */
    int64_t source_row, source_stride, target_stride, weight_stride;
    int64_t targets, zeros, discarded, sums, filters; /* in a thread's scratch */
    int64_t plain_weights;                            /* in the step's */
} Winograd;

static int64_t tiles_along(const Axis *axis) {
    return divide_up(axis->target_size, WINOGRAD_TILE);
}

static bool fits_axis(const Axis *axis) {
    return axis->window.kernel == WINOGRAD_TAPS && axis->window.stride == 1 &&
           axis->window.dilation == 1;
}

bool winograd_pays(const Sliding *s) {
    int64_t per_image = tiles_along(&s->down) * tiles_along(&s->across);
    bool fills_tiles =
        2 * s->down.target_size * s->across.target_size > per_image * WINOGRAD_TILE * WINOGRAD_TILE;
    return fits_axis(&s->down) && fits_axis(&s->across) && s->groups == 1 && fills_tiles &&
           s->images * per_image >= FEWEST_TILES &&
           MIN(s->source_channels, s->target_channels) >= FEWEST_CHANNELS &&
           s->source_channels * s->target_channels <= LARGEST_WEIGHTS;
}

static bool has_winograd_window(const Node *node, const Tensor *weight) {
    bool fits = weight->rank == 4 && node_int(node, "group", 1) == 1;
    for (int axis = 0; fits && axis < 2; axis++)
        fits = weight->shape[2 + axis] == WINOGRAD_TAPS &&
               window_attr(node, "strides", axis, 1) == 1 &&
               window_attr(node, "dilations", axis, 1) == 1;
    return fits;
}

/* Where the weights are large, they take longer to fetch four times over than to multiply by. */
bool winograd_pays_when_frozen(const Node *node, const Tensor *weight) {
    if (!has_winograd_window(node, weight) ||
        MIN(weight->shape[0], weight->shape[1]) < FEWEST_CHANNELS)
        return false;
    const Facts *y = &node->outputs[0]->facts;
    if (!dim_is_fixed(y->dims[2]) || !dim_is_fixed(y->dims[3]))
        return weight->shape[0] * weight->shape[1] <= LARGEST_WEIGHTS;
    double height = (double)y->dims[2].constant, width = (double)y->dims[3].constant;
    double tiles = ceil(height / WINOGRAD_TILE) * ceil(width / WINOGRAD_TILE);
    return tiles >= FEWEST_FROZEN_TILES &&
           2 * height * width > tiles * WINOGRAD_TILE * WINOGRAD_TILE;
}

/* An odd number of cache lines, so that rows this far apart do not crowd one cache set. */
static int64_t odd_lines(int64_t floats) {
    return (divide_up(floats, FLOATS_PER_LINE) | 1) * FLOATS_PER_LINE;
}

static int64_t weight_stride_of(const WeightPacking *packing) {
    return odd_lines(packed_floats(packing->sources, packing->targets));
}

/* Blocks are cut so that each of `sharers` threads gets the same number. */
static Winograd describe(Setup *setup, const Sliding *s, int64_t most_block_tiles,
                         int64_t sharers) {
    Winograd w = {*s, .tiles_down = tiles_along(&s->down), .tiles_across = tiles_along(&s->across)};
    w.tiles = s->images * w.tiles_down * w.tiles_across;
    w.block_tiles =
        MAX(divide_up(w.tiles, round_up(divide_up(MAX(w.tiles, 1), most_block_tiles), sharers)), 1);
    if (w.tiles > sharers * w.block_tiles)
        w.block_tiles = round_up(w.block_tiles, TILE_ROWS);
    w.blocks = divide_up(w.tiles, w.block_tiles);
    w.source_row = odd_lines(s->source_channels);
    w.source_stride = odd_lines(w.block_tiles * w.source_row);
    w.target_stride = odd_lines(packed_floats(w.block_tiles, s->target_channels));
    w.weight_stride = odd_lines(packed_floats(s->source_channels, s->target_channels));
    size_t *bytes = &setup->thread_scratch_bytes;
    reserve_floats(bytes, POINTS * w.source_stride);
    w.targets = reserve_floats(bytes, POINTS * w.target_stride);
    w.zeros = reserve_floats(bytes, MAX(s->source_channels, s->target_channels));
    w.discarded = reserve_floats(bytes, s->target_channels);
    return w;
}

/* A tile's top left corner in the target. */
typedef struct Corner {
    int64_t image, y, x;
} Corner;

static Corner corner_of(const Winograd *w, int64_t tile) {
    int64_t row = tile / w->tiles_across;
    return (Corner){row / w->tiles_down, row % w->tiles_down * WINOGRAD_TILE,
                    tile % w->tiles_across * WINOGRAD_TILE};
}

typedef struct Image {
    float *data, *outside; /* what stands in for a pixel past the edge */
    int64_t height, width, channels;
} Image;

static void list_pixels(const Image *image, Corner corner, int side, float **pixels) {
    for (int64_t y = corner.y; y < corner.y + side; y++) {
        for (int64_t x = corner.x; x < corner.x + side; x++) {
            bool is_inside = y >= 0 && y < image->height && x >= 0 && x < image->width;
            *pixels++ =
                is_inside ? image->data + ((corner.image * image->height + y) * image->width + x) *
                                              image->channels
                          : image->outside;
        }
    }
}

static void list_points(float *first, int64_t stride, int count, float **points) {
    for (int i = 0; i < count; i++)
        points[i] = first + i * stride;
}

static Image target_image(const Sliding *s, const float *data, float *outside) {
    return (Image){(float *)data, outside, s->down.target_size, s->across.target_size,
                   s->target_channels};
}

static void transform_source(const Winograd *w, const float *source, Range tiles, float *scratch) {
    const Sliding *s = &w->sliding;
    Image image = {(float *)source, scratch + w->zeros, s->down.source_size, s->across.source_size,
                   s->source_channels};
    Squares squares = {.length = s->source_channels};
    memset(image.outside, 0, (size_t)MAX(s->source_channels, s->target_channels) * sizeof(float));
    for (int64_t i = 0; i < tiles.count; i++) {
        Corner corner = corner_of(w, tiles.first + i);
        list_pixels(&image,
                    (Corner){corner.image, corner.y + s->down.lowest, corner.x + s->across.lowest},
                    WINOGRAD_SPAN, squares.sources);
        list_points(scratch + i * w->source_row, w->source_stride, POINTS, squares.targets);
        simd()->winograd(TRANSFORM_INPUT, &squares);
    }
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
    Squares squares = {.length = panel_floats};
    list_points((float *)f->plain + task * TAPS * panel_floats, panel_floats, TAPS,
                squares.sources);
    list_points(f->transformed + task * panel_floats, weight_stride_of(f->packing), POINTS,
                squares.targets);
    simd()->winograd(TRANSFORM_FILTER, &squares);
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

/* Finishes the pixels of `count` tiles that lie side by side and end with the one at `last`. */
static void finish_tiles(const Job *job, Corner last, int64_t count, Range columns) {
    const Sliding *s = &((const Winograd *)job->parameters)->sliding;
    int64_t left = last.x - (count - 1) * WINOGRAD_TILE, width = s->across.target_size;
    for (int64_t y = last.y; y < MIN(last.y + WINOGRAD_TILE, s->down.target_size); y++)
        finish_rows(job, (last.image * s->down.target_size + y) * width + left,
                    MIN(last.x + WINOGRAD_TILE, width) - left, columns.first, columns.count);
}

static void transform_target(const Job *job, Range tiles, Range columns, float *scratch) {
    const Winograd *w = job->parameters;
    Image image = target_image(&w->sliding, job->output + columns.first, scratch + w->discarded);
    Squares squares = {.length = columns.count};
    for (int64_t i = 0, finished = 0; i < tiles.count; i++) {
        Corner corner = corner_of(w, tiles.first + i);
        list_points(scratch + w->targets + i * columns.count, w->target_stride, POINTS,
                    squares.sources);
        list_pixels(&image, corner, WINOGRAD_TILE, squares.targets);
        simd()->winograd(TRANSFORM_OUTPUT, &squares);
        if (i + 1 == tiles.count || corner.x + WINOGRAD_TILE >= image.width) {
            finish_tiles(job, corner, i + 1 - finished, columns);
            finished = i + 1;
        }
    }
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
        product.a = scratch + point * w->source_stride;
        product.a_row_stride = w->source_row;
        product.c = scratch + w->targets + point * w->target_stride;
        product.c_row_stride = columns.count;
        product.is_c_cached = true;
        product.is_b_cold = true;
        product.b_after = point + 1 < POINTS ? weights + w->weight_stride : NULL;
        simd()->multiply(&product);
    }
    transform_target(job, tiles, columns, scratch);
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
    int64_t panels = divide_up(s->target_channels, simd()->panel_width);
    int64_t tiles = s->images * tiles_along(&s->down) * tiles_along(&s->across);
    int64_t column_tasks = 2 * tiles <= s->target_channels ? MIN(panels, setup->threads) : 1;
    Winograd w = describe(setup, s, MAX(FEWEST_BLOCK_TILES + TILE_ROWS, s->source_channels / 3),
                          divide_up(setup->threads, column_tasks));
    w.task_columns = divide_up(panels, column_tasks) * simd()->panel_width;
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

/* Straight into panels, since it is the right-hand factor. */
static void transform_dy(const Winograd *w, const float *dy, Range tiles, float *scratch) {
    Image image = target_image(&w->sliding, dy, scratch + w->zeros);
    Squares squares = {.length = image.channels, .panel_stride = tiles.count * simd()->panel_width};
    for (int64_t i = 0; i < tiles.count; i++) {
        list_pixels(&image, corner_of(w, tiles.first + i), WINOGRAD_TILE, squares.sources);
        list_points(scratch + w->targets + i * simd()->panel_width, w->target_stride, POINTS,
                    squares.targets);
        simd()->winograd(TRANSFORM_OUTPUT_GRADIENT, &squares);
    }
}

static void add_block(const Job *job, Range tiles, bool accumulates, float *scratch) {
    const Winograd *w = job->parameters;
    const Sliding *s = &w->sliding;
    transform_source(w, job_input(job, 1), tiles, scratch);
    transform_dy(w, job_input(job, 0), tiles, scratch);
    for (int point = 0; point < POINTS; point++) {
        Product product = plain_product(s->source_channels, tiles.count, s->target_channels,
                                        scratch + w->targets + point * w->target_stride);
        product.a = scratch + point * w->source_stride;
        product.a_row_stride = 1;
        product.a_step = w->source_row;
        product.c = scratch + w->sums + point * w->weight_stride;
        product.c_row_stride = s->target_channels;
        product.accumulates = accumulates;
        simd()->multiply(&product);
    }
}

static void store_filters(const Winograd *w, float *scratch, float *gradient) {
    int64_t channels = w->sliding.source_channels, filters = w->sliding.target_channels;
    Squares squares = {.length = filters};
    for (int64_t first = 0; first < channels; first += CHANNELS_AT_ONCE) {
        int64_t count = MIN(channels - first, CHANNELS_AT_ONCE);
        for (int64_t i = 0; i < count; i++) {
            list_points(scratch + w->sums + (first + i) * filters, w->weight_stride, POINTS,
                        squares.sources);
            list_points(scratch + w->filters + i * TAPS * filters, filters, TAPS, squares.targets);
            simd()->winograd(TRANSFORM_FILTER_GRADIENT, &squares);
        }
        simd()->transpose(&(Block){count * TAPS, filters, scratch + w->filters, filters,
                                   gradient + first * TAPS, channels * TAPS});
    }
}

static int64_t weight_count(const Sliding *s) {
    return s->source_channels * s->target_channels * TAPS;
}

static void sum_slice(void *context, int64_t slice, int thread) {
    const Job *job = context;
    const Winograd *w = job->parameters;
    float *scratch = job_scratch(job, thread);
    int64_t first = slice * w->blocks / w->slices;
    for (int64_t block = first; block < (slice + 1) * w->blocks / w->slices; block++)
        add_block(job, piece(w->tiles, w->block_tiles, block), block > first, scratch);
    store_filters(w, scratch, (float *)job->call->scratch + slice * weight_count(&w->sliding));
}

static void run_weight_grad(const Job *job) {
    const Winograd *w = job->parameters;
    job_run(job, w->slices, sum_slice);
    simd()->sum_rows(w->slices, weight_count(&w->sliding), job->call->scratch, 1, job->output);
}

Status bind_winograd_weight_grad(Setup *setup, const Sliding *s) {
    Winograd w =
        describe(setup, s, MAX(FEWEST_BLOCK_TILES, s->source_channels * 3 / 4), setup->threads);
    w.slices = MIN(w.blocks, setup->threads);
    w.sums = reserve_floats(&setup->thread_scratch_bytes, POINTS * w.weight_stride);
    w.filters =
        reserve_floats(&setup->thread_scratch_bytes, s->target_channels * CHANNELS_AT_ONCE * TAPS);
    reserve_floats(&setup->scratch_bytes, w.slices * weight_count(s));
    setup->run = run_weight_grad;
    return setup_keep(setup, &w, sizeof w);
}
