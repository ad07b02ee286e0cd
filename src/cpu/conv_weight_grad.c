/* A convolution's weight gradient: the product of the windows, transposed, with dy. A row of A is
 * one tap and input channel, read across the points of a staged band.
 *
 * A task sums a block of the gradient, held in L2, over a slice of the bands. A small gradient has
 * too few blocks to share out, so it gets several slices, which are added up afterwards. */
#include "cpu/bands.h"
#include "cpu/pack.h"
#include "cpu/winograd.h"

#include <string.h>

enum {
    WIDEST_BLOCK = 128,
    MOST_BAND_POINTS = 512,
    NARROW_DY = 64, /* such rows are as close together as packed ones */

    LEAST_TASK_FLOPS = 1 << 18,
    TASKS_PER_THREAD = 2
};

typedef struct WeightGrad {
    Sliding sliding;
    Bands bands;
    Stage stage;
    int64_t channels, filters; /* of one group */
    int64_t block_channels, block_filters, channel_blocks, filter_blocks;
    int64_t slices, slice_bands;
    int64_t sums_stride;
    bool reads_dy_in_place;
    const int64_t *segments;                       /* one for each row of points in a full band */
    int64_t dy_offset, sums_offset, tables_offset; /* in a thread's scratch */
} WeightGrad;

static int64_t weight_count(const WeightGrad *g) {
    return g->sliding.target_channels * g->channels * g->sliding.taps;
}

/* The weights' sums, and behind them the bias's. */
static int64_t slice_floats(const WeightGrad *g) {
    return weight_count(g) + g->sliding.target_channels;
}

static int64_t blocks_of(const WeightGrad *g) {
    return g->sliding.groups * g->channel_blocks * g->filter_blocks;
}

static void choose_blocks(WeightGrad *g, int threads) {
    const Sliding *s = &g->sliding;
    int64_t budget = l2_floats(0.25), few_rows = MAX(g->channels * s->taps, 1);
    g->block_filters =
        even_size(g->filters, MAX(MIN(budget / few_rows, 4L * WIDEST_BLOCK), WIDEST_BLOCK),
                  simd()->panel_width);
    g->block_filters = MAX(MIN(g->block_filters, g->filters), 1);
    g->block_channels = even_size(
        g->channels, MIN(budget / g->block_filters / s->taps, 2L * WIDEST_BLOCK), FLOATS_PER_LINE);
    g->block_channels = MAX(MIN(g->block_channels, g->channels), 1);
    g->filter_blocks = divide_up(g->filters, g->block_filters);
    g->channel_blocks = divide_up(g->channels, g->block_channels);

    int64_t per_point = packed_floats(1, g->block_filters) +
                        g->block_channels * s->down.source_stride * s->across.source_stride;
    double flops =
        2.0 * (double)weight_count(g) * (double)(s->images * s->down.points * s->across.points);
    int64_t sharers = (int64_t)MAX(MIN(flops / LEAST_TASK_FLOPS, threads), 1),
            blocks = MAX(blocks_of(g), 1), slices = 1;
    while (sharers > 1 && slices * blocks < 4 * sharers &&
           (slices * blocks % sharers != 0 || slices * blocks < TASKS_PER_THREAD * sharers))
        slices++;
    g->bands = choose_bands(s, MIN(l2_floats(0.3) / per_point, MOST_BAND_POINTS), slices);
    g->slice_bands = MAX(divide_up(g->bands.count, slices), 1);
    g->slices = MAX(divide_up(g->bands.count, g->slice_bands), 1);
}

/* A is read one cache line a point. At an odd number of lines apart, those use every cache set. */
static int64_t uncrowded(int64_t floats) {
    return floats % (2 * (int64_t)FLOATS_PER_LINE) == 0 ? floats + FLOATS_PER_LINE : floats;
}

static bool describe_bands(const void *parameters, Banded *banded);

static Status bind(Setup *setup) {
    WeightGrad g = {.channels = setup->output->shape[1]};
    const Sliding *s = &g.sliding;
    TRY(sliding_init(&g.sliding, setup, setup->inputs[1], setup->inputs[0],
                     setup->output->shape + 2, FORWARDS));
    if (winograd_pays(s))
        return bind_winograd_weight_grad(setup, s);
    g.filters = s->target_channels / s->groups;
    choose_blocks(&g, setup->threads);
    g.stage = stage_in_scratch(s, &g.bands, uncrowded(g.block_channels));

    int64_t rows = g.bands.images * g.bands.rows, block_rows = g.block_channels * s->taps;
    int64_t *segments = NEW_ARRAY(setup->arena, int64_t, rows);
    TRY_MEMORY(segments, setup->error);
    for (int64_t i = 0; i < rows; i++)
        segments[i] = i / g.bands.rows * g.stage.image +
                      i % g.bands.rows * s->down.source_stride * g.stage.row;
    g.segments = segments;

    size_t *bytes = &setup->thread_scratch_bytes;
    reserve_floats(bytes, g.stage.floats);
    g.reads_dy_in_place =
        s->groups == 1 && g.filters <= NARROW_DY && g.filters % simd()->lanes == 0;
    g.sums_stride = uncrowded(round_up(g.block_filters, FLOATS_PER_LINE));
    g.dy_offset = reserve_floats(
        bytes, g.reads_dy_in_place ? 0 : packed_floats(rows * s->across.points, g.block_filters));
    g.sums_offset = reserve_floats(bytes, block_rows * g.sums_stride);
    g.tables_offset = reserve_floats(bytes, 0);
    *bytes += 2 * (size_t)block_rows * sizeof(int64_t);
    reserve_floats(&setup->scratch_bytes, g.slices > 1 ? g.slices * slice_floats(&g) : 0);
    setup->describe_bands = describe_bands;
    return setup_keep(setup, &g, sizeof g);
}

/* Rows go channel by channel through A, to share its cache lines, but land in the weights' order.
 */
static void list_rows(const WeightGrad *g, int64_t channels, int64_t *a_rows, int64_t *c_rows) {
    const Sliding *s = &g->sliding;
    for (int64_t tap = 0, width = s->across.window.kernel; tap < s->taps; tap++) {
        int64_t offset = tap_offset(s, &g->stage, s->down.phases->taps[tap / width],
                                    s->across.phases->taps[tap % width]);
        for (int64_t channel = 0; channel < channels; channel++) {
            *a_rows++ = offset + channel;
            *c_rows++ = (channel * s->taps + tap) * g->sums_stride;
        }
    }
}

static Region dy_under(const Job *job, Band band, Range filters) {
    const Sliding *s = &((const WeightGrad *)job->parameters)->sliding;
    int64_t first_point = (band.images.first * s->down.points + band.rows.first) * s->across.points;
    return (Region){job_input(job, 0) + first_point * s->target_channels + filters.first,
                    band.images.count * band.rows.count * s->across.points, filters.count,
                    s->target_channels};
}

/* A block of the gradient, while it is summed. */
typedef struct Summing {
    const Job *job;
    Range channels, filters; /* counted through all groups */
    float *scratch;
    float *bias; /* all of its sums, or NULL */
    Product product;
} Summing;

static Summing start_summing(const Job *job, Range channels, Range filters, int thread) {
    const WeightGrad *g = job->parameters;
    const Sliding *s = &g->sliding;
    float *scratch = job_scratch(job, thread);
    int64_t rows = channels.count * s->taps, *a_rows = (int64_t *)(scratch + g->tables_offset);
    list_rows(g, channels.count, a_rows, a_rows + rows);
    return (Summing){job, channels, filters, scratch,
                     .product = {.rows = rows,
                                 .columns = filters.count,
                                 .depth = s->across.points,
                                 .segments = g->segments,
                                 .a_rows = a_rows,
                                 .a_step = s->across.source_stride * g->stage.pixel,
                                 .c = scratch + g->sums_offset,
                                 .c_rows = a_rows + rows,
                                 .is_c_cached = true}};
}

static void add_band(Summing *summing, Band band) {
    const Job *job = summing->job;
    const WeightGrad *g = job->parameters;
    Product *product = &summing->product;
    Region dy = dy_under(job, band, summing->filters);
    float *packed = summing->scratch + g->dy_offset;
    if (!g->reads_dy_in_place)
        pack_panels((Matrix){dy.data, dy.row_stride, 1}, dy.rows, dy.columns, packed);
    product->b = g->reads_dy_in_place ? dy.data : packed;
    product->b_step = g->reads_dy_in_place ? dy.row_stride : 0;
    product->panel_stride = (g->reads_dy_in_place ? 1 : dy.rows) * simd()->panel_width;
    product->segment_count = band.images.count * band.rows.count;
    product->a = stage_band(&g->sliding, &g->stage, band, summing->channels, job_input(job, 1),
                            summing->scratch);
    if (summing->bias)
        simd()->add_rows(&dy, summing->bias + summing->filters.first);
    simd()->multiply(product);
    product->accumulates = true;
}

static void add_bands(Summing *summing, Range bands) {
    const WeightGrad *g = summing->job->parameters;
    const Sliding *s = &g->sliding;
    for (int64_t index = bands.first; index < bands.first + bands.count && !stop_is_due();
         index++) {
        if (index + 1 < g->bands.count) {
            Band next = band_at(s, &g->bands, index + 1);
            summing->product.ahead[0] = dy_under(summing->job, next, summing->filters);
            summing->product.ahead[1] =
                source_under(s, next, summing->channels, job_input(summing->job, 1));
        }
        add_band(summing, band_at(s, &g->bands, index));
    }
}

static void run_task(void *context, int64_t task, int thread) {
    const Job *job = context;
    const WeightGrad *g = job->parameters;
    const Sliding *s = &g->sliding;
    int64_t index[4];
    index_of_offset(4, (int64_t[]){g->slices, s->groups, g->filter_blocks, g->channel_blocks}, task,
                    index);
    int64_t slice = index[0], group = index[1];
    Range filters = piece(g->filters, g->block_filters, index[2]),
          channels = piece(g->channels, g->block_channels, index[3]);
    filters.first += group * g->filters;
    float *target =
        g->slices > 1 ? (float *)job->call->scratch + slice * slice_floats(g) : job->output;

    Summing summing = start_summing(
        job, (Range){group * g->channels + channels.first, channels.count}, filters, thread);
    if (job_bias_gradient(job) && channels.first == 0) {
        summing.bias = g->slices > 1 ? target + weight_count(g) : job_bias_gradient(job);
        memset(summing.bias + filters.first, 0, (size_t)filters.count * sizeof(float));
    }
    add_bands(&summing, piece(g->bands.count, g->slice_bands, slice));
    target += (filters.first * g->channels + channels.first) * s->taps;
    simd()->transpose(&(Block){summing.product.rows, filters.count, summing.product.c,
                               g->sums_stride, target, g->channels * s->taps});
}

static void run(const Job *job) {
    const WeightGrad *g = job->parameters;
    if (g->bands.count == 0) {
        add_up_weight_grad(job, NULL, 0);
        return;
    }
    job_run(job, g->slices * blocks_of(g), run_task);
    if (g->slices > 1)
        add_up_weight_grad(job, job->call->scratch, g->slices);
}

/* In a pipeline the gradient is one block, and the bias's sums are a last row of it. */
static int64_t bias_offset(const WeightGrad *g) {
    return g->channels * g->sliding.taps * g->sums_stride;
}

static void run_band(const Job *job, Band band, int thread, float *sums) {
    const WeightGrad *g = job->parameters;
    Summing summing = start_summing(job, (Range){0, g->channels}, (Range){0, g->filters}, thread);
    summing.bias = job_bias_gradient(job) ? sums + bias_offset(g) : NULL;
    summing.product.c = sums;
    summing.product.accumulates = true;
    add_band(&summing, band);
}

static void store_sums(const Job *job, float *sums) {
    const WeightGrad *g = job->parameters;
    int64_t rows = g->channels * g->sliding.taps;
    simd()->transpose(&(Block){rows, g->filters, sums, g->sums_stride, job->output, rows});
    if (job_bias_gradient(job))
        memcpy(job_bias_gradient(job), sums + bias_offset(g), (size_t)g->filters * sizeof *sums);
}

static bool describe_bands(const void *parameters, Banded *banded) {
    const WeightGrad *g = parameters;
    *banded = weight_grad_bands(&g->sliding);
    banded->largest = g->bands;
    banded->scratch_floats = g->sums_offset / 2;
    banded->sum_floats = bias_offset(g) + g->filters;
    banded->run = run_band;
    banded->store_sums = store_sums;
    return blocks_of(g) == 1;
}

const Kernel CONV_WEIGHT_GRAD = {"ai.sard.ConvWeightGrad",
                                 has_planar_windows,
                                 bind,
                                 run,
                                 NULL,
                                 {LAYOUT_CHANNELS_LAST, LAYOUT_CHANNELS_LAST},
                                 .gives_bias_gradient = true};
