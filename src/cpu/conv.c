/* Convolution and its input's gradient, as an indirect product: a row of A is one point's window,
 * read through a table of offsets into the staged band. No im2col buffer is ever written. */
#include "cpu/bands.h"
#include "cpu/conv_weights.h"
#include "cpu/pack.h"
#include "cpu/winograd.h"

enum {
    MOST_BAND_POINTS = 2048,
    LEAST_BAND_POINTS = 96,
    STRIP_POINTS = 16 * TILE_ROWS,
    DEEPEST_BLOCK = 1536,
    /* Rounding error grows with the length of a running sum. */
    LONGEST_CAREFUL_SUM = 96,
    LEAST_TASK_FLOPS = 1 << 18
};

/* The gather for one pair of phases. A segment is a run of floats that a window reads in one piece.
 */
typedef struct Gather {
    int64_t phase_down, phase_across;
    int64_t first_weight_row, segment_count, depth;
    const int64_t *segments;
} Gather;

typedef struct Conv {
    Sliding sliding;
    WeightPacking packing;
    const float *packed;
    bool is_careful;
    bool streams_weights; /* a task finds them out of its cache */
    Bands bands;
    Stage stage;
    int64_t gather_count;
    const Gather *gathers;
    int64_t block_depth, block_columns; /* of the weights that stay in L2 */
    int64_t task_columns, column_tasks;
    int64_t tables_offset; /* in a thread's scratch */
} Conv;

static int64_t band_points(const Conv *c) {
    return c->bands.images * c->bands.rows * c->sliding.across.points;
}

static bool gather_init(const Conv *c, Gather *gather, Arena *arena) {
    const Sliding *s = &c->sliding;
    const AxisPhase *down = &s->down.phases[gather->phase_down],
                    *across = &s->across.phases[gather->phase_across];
    if (!down->tap_count || !across->tap_count)
        return true;
    bool is_run = c->stage.pixel == c->packing.sources &&
                  across->taps[across->tap_count - 1].offset - across->taps[0].offset ==
                      across->tap_count - 1;
    int64_t per_row = is_run ? 1 : across->tap_count;
    gather->segment_count = down->tap_count * per_row;
    gather->depth = c->packing.sources * across->tap_count / per_row;
    gather->first_weight_row = packed_row(
        &c->packing, down->taps[0].index * s->across.window.kernel + across->taps[0].index);
    int64_t *segments = NEW_ARRAY(arena, int64_t, gather->segment_count);
    for (int64_t i = 0; segments && i < gather->segment_count; i++)
        segments[i] = tap_offset(s, &c->stage, down->taps[i / per_row], across->taps[i % per_row]);
    gather->segments = segments;
    return segments != NULL;
}

static Status list_gathers(Setup *setup, Conv *c) {
    int64_t across = c->sliding.across.phase_count;
    c->gather_count = c->sliding.down.phase_count * across;
    Gather *gathers = NEW_ARRAY(setup->arena, Gather, c->gather_count);
    TRY_MEMORY(gathers, setup->error);
    for (int64_t i = 0; i < c->gather_count; i++) {
        gathers[i] = (Gather){i / across, i % across};
        TRY_MEMORY(gather_init(c, &gathers[i], setup->arena), setup->error);
    }
    c->gathers = gathers;
    return SARD_OK;
}

/* Threads share the points, which then stay in their caches from layer to layer; or, if the weights
 * are by far the larger operand, their columns. */
static void choose_blocks(Conv *c, int threads) {
    const Sliding *s = &c->sliding;
    const WeightPacking *p = &c->packing;
    int64_t panel = simd()->panel_width, depth = MAX(p->taps * p->sources, 1),
            panels = MAX(divide_up(p->targets, panel), 1);
    c->block_depth = MIN(DEEPEST_BLOCK, l2_floats(0.32) / 64);
    c->block_columns = even_size(p->targets, l2_floats(0.32) / MIN(depth, c->block_depth), panel);
    if (c->is_careful)
        c->block_depth = MIN(c->block_depth, LONGEST_CAREFUL_SUM);

    int64_t points = s->images * s->down.points * s->across.points;
    double flops = 2.0 * (double)points * (double)depth * (double)s->target_channels;
    int64_t sharers = (int64_t)MAX(MIN(flops / LEAST_TASK_FLOPS, threads), 1);
    int64_t read = p->sources * s->down.source_stride * s->across.source_stride;
    int64_t written =
        MIN(p->targets, c->block_columns) * s->down.target_stride * s->across.target_stride;
    int64_t fitting =
        MAX(MIN(l2_floats(0.36) / MAX(read + written, 1), MOST_BAND_POINTS), LEAST_BAND_POINTS);
    /* Where the panels do not share out evenly, the rows of points may. */
    int64_t most_columns = MIN(divide_up(panels, sharers) * panel, p->targets),
            rows = s->images * s->down.points;
    bool is_fair = (double)most_columns * (double)rows <=
                   1.1 * (double)divide_up(rows, sharers) * (double)p->targets;
    bool shares_columns =
        panels >= sharers && is_fair && points < 2 * fitting * sharers &&
        2 * (double)points * (double)(read + p->targets) < (double)depth * (double)p->targets;
    c->task_columns = divide_up(panels, shares_columns ? sharers : 1) * panel;
    c->column_tasks = divide_up(p->targets, c->task_columns);
    c->bands = choose_bands(s, fitting, shares_columns ? 1 : divide_up(sharers, s->groups));
    c->streams_weights = c->bands.count <= sharers || depth * p->targets > l2_floats(0.32);
}

static bool packs_for_winograd(const Lowered *lowered, const Tensor *weight) {
    return node_is(lowered->source, "Conv") && !lowered->is_careful &&
           winograd_pays_when_frozen(lowered->source, weight);
}

static bool describe_bands(const void *parameters, Banded *banded);

/* Bands are whole rows, so a signal that must be cut to share it out or to fit L2 stands upright.
 */
static bool stand_upright(Sliding *s, int rank, int threads) {
    bool shares_out = s->images % threads == 0 || s->images >= 4L * threads;
    if (rank != 3 || (shares_out && s->across.points <= MOST_BAND_POINTS))
        return false;
    Axis signal = s->across;
    s->across = s->down;
    s->down = signal;
    return true;
}

static Status bind_as(Setup *setup, const Tensor *x, const Tensor *y, Direction direction) {
    const Tensor *weight = setup->inputs[WEIGHT_INPUT];
    Conv c = {.packed = setup->lowered->packed};
    TRY(sliding_init(&c.sliding, setup, x, y, weight->shape + 2, direction));
    c.is_careful = setup->lowered->is_careful && setup->node->phase == PHASE_FORWARD;
    if (c.packed && packs_for_winograd(setup->lowered, weight))
        return bind_winograd(setup, &c.sliding, direction, true);
    if (!c.is_careful && winograd_pays(&c.sliding))
        return bind_winograd(setup, &c.sliding, direction, false);
    TRY_MEMORY(weight_packing_init(&c.packing, setup->node, weight, direction, setup->arena),
               setup->error);
    setup->describe_bands =
        stand_upright(&c.sliding, x->rank, setup->threads) ? NULL : describe_bands;
    choose_blocks(&c, setup->threads);
    c.stage = needs_padding(&c.sliding) ? stage_in_scratch(&c.sliding, &c.bands, c.packing.sources)
                                        : stage_in_place(&c.sliding);
    TRY(list_gathers(setup, &c));

    /* A group may start anywhere in a cache line. */
    setup->stores_once =
        c.packing.groups == 1 && c.packing.taps * c.packing.sources <= c.block_depth;
    reserve_floats(&setup->scratch_bytes, c.packed ? 0 : packed_weight_floats(&c.packing));
    reserve_floats(&setup->thread_scratch_bytes, c.stage.floats);
    c.tables_offset = reserve_floats(&setup->thread_scratch_bytes, 0);
    setup->thread_scratch_bytes += 2 * (size_t)band_points(&c) * sizeof(int64_t);
    return setup_keep(setup, &c, sizeof c);
}

static Status bind_forward(Setup *setup) {
    return bind_as(setup, setup->inputs[0], setup->output, FORWARDS);
}

static Status bind_input_grad(Setup *setup) {
    return bind_as(setup, setup->output, setup->inputs[0], BACKWARDS);
}

/* One task: a band, a group, and some of that group's target channels. */
typedef struct Work {
    const Job *job;
    const Conv *conv;
    Band band;
    int64_t first_channel; /* of the group, in the target */
    const float *staged, *weights;
    int64_t end_column;
    int64_t *a_rows, *c_rows, points; /* of the gather in hand */
} Work;

static void list_points(Work *w, const Gather *gather) {
    const Sliding *s = &w->conv->sliding;
    const Stage *stage = &w->conv->stage;
    int64_t rows =
        MIN(w->band.rows.count, s->down.phases[gather->phase_down].points - w->band.rows.first);
    int64_t columns = s->across.phases[gather->phase_across].points;
    int64_t a_step = s->across.source_stride * stage->pixel,
            c_step = s->across.target_stride * s->target_channels;
    w->points = 0;
    for (int64_t image = 0; image < w->band.images.count; image++) {
        for (int64_t i = 0; i < rows; i++, w->points += columns) {
            int64_t y = (w->band.rows.first + i) * s->down.target_stride + gather->phase_down;
            int64_t row = (w->band.images.first + image) * s->down.target_size + y;
            int64_t a = image * stage->image + i * s->down.source_stride * stage->row;
            int64_t c = (row * s->across.target_size + gather->phase_across) * s->target_channels;
            int64_t *restrict a_rows = w->a_rows + w->points, *restrict c_rows =
                                                                  w->c_rows + w->points;
            for (int64_t j = 0; j < columns; j++) {
                a_rows[j] = a + j * a_step;
                c_rows[j] = c + j * c_step;
            }
        }
    }
}

/* A source that is read in place has not been brought into cache by staging. */
static Region next_strip(const Work *w, int64_t point) {
    const Conv *c = w->conv;
    if (c->stage.floats || w->job->is_source_cached || point >= w->points || c->sliding.groups > 1)
        return (Region){0};
    int64_t last = MIN(point + STRIP_POINTS, w->points) - 1;
    return (Region){w->staged + w->a_rows[point], 1,
                    w->a_rows[last] - w->a_rows[point] + c->stage.pixel};
}

/* With one gather the points are the target's pixels in order, so each strip is finished at once.
 */
static void multiply_points(const Work *w, Product product, int64_t channel, bool is_last_block) {
    product.finish = is_last_block ? job_finish(w->job) : NULL;
    product.first_column = channel;
    for (int64_t point = 0; point < w->points; point += STRIP_POINTS) {
        product.rows = MIN(w->points - point, STRIP_POINTS);
        product.a_rows = w->a_rows + point;
        product.c_rows = w->c_rows + point;
        product.ahead[0] = next_strip(w, point + STRIP_POINTS);
        product.is_b_cold &= point == 0;
        if (is_last_block)
            prefetch_for_epilogue(w->job, &product);
        simd()->multiply(&product);
        if (is_last_block && !product.finish && w->conv->gather_count == 1)
            finish_rows(w->job, w->c_rows[point] / w->conv->sliding.target_channels, product.rows,
                        channel, product.columns);
    }
}

static const float *next_columns(const Work *w, Range columns) {
    const WeightPacking *p = &w->conv->packing;
    int64_t next = columns.first + columns.count;
    return next < w->end_column ? w->weights + next * p->taps * p->sources : NULL;
}

/* Goes through the depth in blocks: several whole segments, or a part of one. */
static void multiply_block_column(const Work *w, const Gather *gather, Range columns) {
    const Conv *c = w->conv;
    int64_t panel = simd()->panel_width, all_rows = c->packing.taps * c->packing.sources;
    int64_t depth = even_size(gather->depth, c->block_depth, 1);
    int64_t segments =
        depth < gather->depth ? 1 : even_size(gather->segment_count, c->block_depth / depth, 1);
    int64_t channel = w->first_channel + columns.first;
    Product product = {.columns = columns.count,
                       .a_step = 1,
                       .panel_stride = all_rows * panel,
                       .c = w->job->output + channel,
                       .is_b_cold = c->streams_weights,
                       .is_c_cached = w->job->is_output_cached};
    for (int64_t segment = 0; segment < MAX(gather->segment_count, 1); segment += segments) {
        for (int64_t k = 0; k < MAX(gather->depth, 1); k += depth, product.accumulates = true) {
            product.segment_count = MIN(gather->segment_count - segment, segments);
            product.segments = segment ? gather->segments + segment : gather->segments;
            product.depth = MIN(gather->depth - k, depth);
            product.a = w->staged + k;
            product.b = w->weights + columns.first * all_rows +
                        (gather->first_weight_row + segment * gather->depth + k) * panel;
            bool is_last =
                segment + segments >= gather->segment_count && k + depth >= gather->depth;
            product.b_after = is_last ? next_columns(w, columns)
                                      : product.b + product.segment_count * product.depth * panel;
            multiply_points(w, product, channel, is_last);
            if (gives_up(w->points))
                return;
        }
    }
}

static void finish_band(const Work *w, Range columns) {
    const Sliding *s = &w->conv->sliding;
    Range rows = target_rows(s, w->band);
    finish_rows(w->job, rows.first * s->across.target_size, rows.count * s->across.target_size,
                w->first_channel + columns.first, columns.count);
}

static void convolve(const Job *job, Band band, int64_t group, Range columns, int thread) {
    const Conv *c = job->parameters;
    const WeightPacking *p = &c->packing;
    float *scratch = job_scratch(job, thread);
    int64_t *tables = (int64_t *)(scratch + c->tables_offset);
    Work w = {job,
              c,
              band,
              group * p->targets,
              .end_column = columns.first + columns.count,
              .a_rows = tables,
              .c_rows = tables + band_points(c)};
    w.weights = (c->packed ? c->packed : (const float *)job->call->scratch) +
                group * packed_floats(p->taps * p->sources, p->targets);
    w.staged = stage_band(&c->sliding, &c->stage, w.band, (Range){group * p->sources, p->sources},
                          job_input(job, 0), scratch);
    for (int64_t done = 0; done < columns.count; done += c->block_columns) {
        Range block = {columns.first + done, MIN(columns.count - done, c->block_columns)};
        for (const Gather *gather = c->gathers; gather < c->gathers + c->gather_count; gather++) {
            if (done == 0 || c->gather_count > 1)
                list_points(&w, gather);
            multiply_block_column(&w, gather, block);
        }
        if (c->gather_count > 1 && !job_finish(job))
            finish_band(&w, block);
    }
}

static void run_task(void *context, int64_t task, int thread) {
    const Job *job = context;
    const Conv *c = job->parameters;
    const WeightPacking *p = &c->packing;
    convolve(job, band_at(&c->sliding, &c->bands, task / c->column_tasks / p->groups),
             task / c->column_tasks % p->groups,
             piece(p->targets, c->task_columns, task % c->column_tasks), thread);
}

static void prepare(const Job *job) {
    const Conv *c = job->parameters;
    if (!c->packed)
        pack_weights(&c->packing, job_input(job, WEIGHT_INPUT), job->call->scratch,
                     job->call->pool);
}

static void run(const Job *job) {
    const Conv *c = job->parameters;
    prepare(job);
    job_run(job, c->bands.count * c->packing.groups * c->column_tasks, run_task);
}

static void run_band(const Job *job, Band band, int thread, float *sums) {
    (void)sums;
    const WeightPacking *p = &((const Conv *)job->parameters)->packing;
    for (int64_t group = 0; group < p->groups; group++)
        convolve(job, band, group, (Range){0, p->targets}, thread);
}

static bool describe_bands(const void *parameters, Banded *banded) {
    const Conv *c = parameters;
    const WeightPacking *p = &c->packing;
    *banded = (Banded){&c->sliding,
                       .windowed_inputs = 1,
                       .largest = c->bands,
                       .resident_floats = p->groups * p->taps * p->sources * p->targets,
                       .scratch_floats = c->stage.floats / 2,
                       .prepare = prepare,
                       .run = run_band};
    return true;
}

static const float *pack(const Lowered *lowered, const Tensor *weight, Pool *pool, Arena *arena) {
    WeightPacking packing;
    if (!weight_packing_init(&packing, lowered->source, weight,
                             node_is(lowered->source, "Conv") ? FORWARDS : BACKWARDS, arena))
        return NULL;
    if (packs_for_winograd(lowered, weight))
        return pack_for_winograd(&packing, weight->data, pool, arena);
    float *packed = arena_buffer(arena, (size_t)packed_weight_floats(&packing) * sizeof(float));
    if (packed)
        pack_weights(&packing, weight->data, packed, pool);
    return packed;
}

const Kernel CONV = {"Conv", has_planar_windows,     bind_forward,         run,
                     pack,   {LAYOUT_CHANNELS_LAST}, LAYOUT_CHANNELS_LAST, .takes_epilogue = true};
const Kernel CONV_INPUT_GRAD = {
    "ai.sard.ConvInputGrad", has_planar_windows,   bind_input_grad,       run, pack,
    {LAYOUT_CHANNELS_LAST},  LAYOUT_CHANNELS_LAST, .takes_epilogue = true};
