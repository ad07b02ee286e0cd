/* A task transforms a block of tiles, and then has one plain product for each of the 36 points. */
#include "cpu/winograd.h"

#include "cpu/conv_weights.h"
#include "cpu/pack.h"
#include <string.h>

enum {
    POINTS = WINOGRAD_SPAN * WINOGRAD_SPAN,
    TAPS = WINOGRAD_TAPS * WINOGRAD_TAPS,
    FEWEST_CHANNELS = 32,
    /* The transformed weights are four times the plain ones, and every block goes through them. */
    FEWEST_TILES = 96,
    LARGEST_WEIGHTS = 256 * 256,
    FEWEST_BLOCK_TILES = 8 * TILE_ROWS,
    CHANNELS_AT_ONCE = FLOATS_PER_LINE,
};

typedef struct Winograd {
    Sliding sliding;
    WeightPacking packing;
    const float *packed;
    int64_t tiles_down, tiles_across, tiles, block_tiles, blocks, slices;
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

/* An odd number of cache lines, so that rows this far apart do not crowd one cache set. */
static int64_t odd_lines(int64_t floats) {
    return (divide_up(floats, FLOATS_PER_LINE) | 1) * FLOATS_PER_LINE;
}

/* Blocks are cut so that each thread gets the same number. */
static Winograd describe(Setup *setup, const Sliding *s, int64_t most_block_tiles) {
    Winograd w = {*s, .tiles_down = tiles_along(&s->down), .tiles_across = tiles_along(&s->across)};
    w.tiles = s->images * w.tiles_down * w.tiles_across;
    w.block_tiles =
        round_up(divide_up(w.tiles, round_up(divide_up(w.tiles, most_block_tiles), setup->threads)),
                 TILE_ROWS);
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

/* The next point's matrix, or nothing after the last. */
static Region after(const float *matrix, int64_t stride, int point) {
    return point + 1 < POINTS ? (Region){matrix + stride, 1, stride} : (Region){0};
}

static void transform_filters(void *context, int64_t task, int thread) {
    (void)thread;
    const Job *job = context;
    const Winograd *w = job->parameters;
    int64_t panel_floats = w->sliding.source_channels * simd()->panel_width;
    float *transformed = job->call->scratch,
          *plain = w->packed ? (float *)w->packed : transformed + w->plain_weights;
    Squares squares = {.length = panel_floats};
    list_points(plain + task * TAPS * panel_floats, panel_floats, TAPS, squares.sources);
    list_points(transformed + task * panel_floats, w->weight_stride, POINTS, squares.targets);
    simd()->winograd(TRANSFORM_FILTER, &squares);
}

/* Finishes the pixels of `count` tiles that lie side by side and end with the one at `last`. */
static void finish_tiles(const Job *job, Corner last, int64_t count) {
    const Sliding *s = &((const Winograd *)job->parameters)->sliding;
    int64_t left = last.x - (count - 1) * WINOGRAD_TILE, width = s->across.target_size;
    for (int64_t y = last.y; y < MIN(last.y + WINOGRAD_TILE, s->down.target_size); y++)
        finish_rows(job, (last.image * s->down.target_size + y) * width + left,
                    MIN(last.x + WINOGRAD_TILE, width) - left, 0, s->target_channels);
}

static void transform_target(const Job *job, Range tiles, float *scratch) {
    const Winograd *w = job->parameters;
    Image image = target_image(&w->sliding, job->output, scratch + w->discarded);
    Squares squares = {.length = image.channels};
    for (int64_t i = 0, finished = 0; i < tiles.count; i++) {
        Corner corner = corner_of(w, tiles.first + i);
        list_points(scratch + w->targets + i * image.channels, w->target_stride, POINTS,
                    squares.sources);
        list_pixels(&image, corner, WINOGRAD_TILE, squares.targets);
        simd()->winograd(TRANSFORM_OUTPUT, &squares);
        if (i + 1 == tiles.count || corner.x + WINOGRAD_TILE >= image.width) {
            finish_tiles(job, corner, i + 1 - finished);
            finished = i + 1;
        }
    }
}

static void correlate_block(void *context, int64_t task, int thread) {
    const Job *job = context;
    const Winograd *w = job->parameters;
    const Sliding *s = &w->sliding;
    float *scratch = job_scratch(job, thread);
    Range tiles = piece(w->tiles, w->block_tiles, task);
    transform_source(w, job_input(job, 0), tiles, scratch);
    for (int point = 0; point < POINTS; point++) {
        const float *weights = (const float *)job->call->scratch + point * w->weight_stride;
        Product product =
            plain_product(tiles.count, s->source_channels, s->target_channels, weights);
        product.a = scratch + point * w->source_stride;
        product.a_row_stride = w->source_row;
        product.c = scratch + w->targets + point * w->target_stride;
        product.c_row_stride = s->target_channels;
        product.is_c_cached = true;
        product.ahead[0] = after(weights, w->weight_stride, point);
        simd()->multiply(&product);
    }
    transform_target(job, tiles, scratch);
}

static void run_input_grad(const Job *job) {
    const Winograd *w = job->parameters;
    if (!w->packed)
        pack_weights(&w->packing, job_input(job, WEIGHT_INPUT),
                     (float *)job->call->scratch + w->plain_weights, job->call->pool);
    job_run(job, divide_up(w->sliding.target_channels, simd()->panel_width), transform_filters);
    job_run(job, w->blocks, correlate_block);
}

Status bind_winograd_input_grad(Setup *setup, const Sliding *s) {
    Winograd w = describe(setup, s, MAX(FEWEST_BLOCK_TILES, s->source_channels / 3));
    w.packed = setup->lowered->packed;
    TRY_MEMORY(weight_packing_init(&w.packing, setup->node, setup->inputs[WEIGHT_INPUT], BACKWARDS,
                                   setup->arena),
               setup->error);
    reserve_floats(&setup->scratch_bytes, POINTS * w.weight_stride);
    w.plain_weights =
        reserve_floats(&setup->scratch_bytes, w.packed ? 0 : packed_weight_floats(&w.packing));
    setup->run = run_input_grad;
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
    Winograd w = describe(setup, s, MAX(FEWEST_BLOCK_TILES, s->source_channels * 3 / 4));
    w.slices = MIN(w.blocks, setup->threads);
    w.sums = reserve_floats(&setup->thread_scratch_bytes, POINTS * w.weight_stride);
    w.filters =
        reserve_floats(&setup->thread_scratch_bytes, s->target_channels * CHANNELS_AT_ONCE * TAPS);
    reserve_floats(&setup->scratch_bytes, w.slices * weight_count(s));
    setup->run = run_weight_grad;
    return setup_keep(setup, &w, sizeof w);
}
