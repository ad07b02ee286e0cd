/* Convolution in groups of 2, 4, 8 or 16 channels, and its two gradients, where a vector holds a
 * whole number of groups. Windows are read in place, through a list of their pixels. */
#include "cpu/bands.h"

#include <string.h>

typedef struct Weights {
    int64_t channels, size, taps; /* the size is a group's */
    Direction direction;
} Weights;

typedef struct Narrow {
    Sliding sliding;
    Weights weights;
    const float *packed;
    int64_t rows, rows_per_task, tasks;
    int64_t lists_offset; /* in a thread's scratch, behind a pixel of zeros */
} Narrow;

static bool has_narrow_groups(const Node *node, const Facts *weight) {
    int64_t groups = node_int(node, "group", 1), size = weight->dims[1].constant;
    return has_planar_windows(node) && facts_shape_is_fixed(weight) && groups > 1 && size > 1 &&
           simd()->lanes % size == 0 && weight->dims[0].constant / size == groups &&
           weight->dims[0].constant % size == 0;
}

static bool accepts(const Node *node) {
    return has_narrow_groups(node, &node->inputs[WEIGHT_INPUT]->facts);
}

static bool accepts_weight_grad(const Node *node) {
    return has_narrow_groups(node, &node->outputs[0]->facts);
}

static Weights weights_of(const Tensor *weight, Direction direction) {
    return (Weights){weight->shape[0], weight->shape[1], tensor_span(weight, 2, weight->rank),
                     direction};
}

static int64_t packed_count(const Weights *w) {
    return round_up(w->channels, simd()->lanes) * w->size * w->taps;
}

/* Copies weights between the file's layout and that of GroupWindows. */
typedef struct Reordering {
    Weights weights;
    char *stored; /* may be unaligned */
    float *packed;
    bool unpacks;
} Reordering;

static void reorder_vector(void *context, int64_t vector, int thread) {
    (void)thread;
    const Reordering *r = context;
    const Weights w = r->weights;
    int64_t lanes = simd()->lanes, tap_step = w.size * lanes;
    float *all = r->packed + vector * w.taps * tap_step;
    Range sources = piece(w.channels, lanes, vector);
    if (sources.count < lanes)
        memset(all, 0, r->unpacks ? 0 : (size_t)(w.taps * tap_step) * sizeof *all);
    for (int64_t source = sources.first; source < sources.first + sources.count; source++) {
        for (int64_t flip = 0; flip < w.size; flip++) {
            int64_t filter = w.direction == FORWARDS ? source ^ flip : source;
            char *stored = r->stored +
                           (size_t)((filter * w.size + ((filter ^ flip) & (w.size - 1))) * w.taps) *
                               sizeof *all;
            float *packed = all + flip * lanes + source - sources.first;
            for (int64_t tap = 0; tap < w.taps; tap++, stored += sizeof *all, packed += tap_step) {
                if (r->unpacks)
                    memcpy(stored, packed, sizeof *all);
                else
                    memcpy(packed, stored, sizeof *all);
            }
        }
    }
}

static void reorder(Reordering r, Pool *pool) {
    pool_run(pool, divide_up(r.weights.channels, simd()->lanes), reorder_vector, &r);
}

static const float *pack(const Lowered *lowered, const Tensor *weight, Pool *pool, Arena *arena) {
    Weights w = weights_of(weight, node_is(lowered->source, "Conv") ? FORWARDS : BACKWARDS);
    float *packed = arena_buffer(arena, (size_t)packed_count(&w) * sizeof(float));
    if (packed)
        reorder((Reordering){w, weight->data, packed}, pool);
    return packed;
}

/* The points of one pair of phases, listed for the kernel and handed to it whenever they fill up.
 */
typedef struct Listing {
    const Sliding *sliding;
    const AxisPhase *down, *across;
    const float *source, *zeros, **pixels;
    float *target, *grid[GROUP_POINTS];
    GroupWindows windows;
    void (*kernel)(const GroupWindows *windows);
} Listing;

static void start_listing(Listing *l, const Job *job, int64_t phases, int thread) {
    const Narrow *n = job->parameters;
    const Sliding *s = l->sliding = &n->sliding;
    float *scratch = job_scratch(job, thread);
    int64_t *taps = (int64_t *)(scratch + n->lists_offset), count = 0;
    l->down = &s->down.phases[phases / s->across.phase_count];
    l->across = &s->across.phases[phases % s->across.phase_count];
    l->zeros = memset(scratch, 0, (size_t)s->source_channels * sizeof *scratch);
    l->pixels = (const float **)(taps + s->taps);
    for (int64_t i = 0; i < l->down->tap_count; i++)
        for (int64_t j = 0; j < l->across->tap_count; j++)
            taps[count++] =
                l->down->taps[i].index * s->across.window.kernel + l->across->taps[j].index;
    int64_t ahead = 2L * TILE_ROWS * s->source_channels;
    l->windows = (GroupWindows){0,
                                s->source_channels,
                                n->weights.size,
                                count,
                                s->taps,
                                taps,
                                l->pixels,
                                l->grid,
                                .pixels_ahead = ahead * s->across.source_stride,
                                .grid_ahead = ahead * s->across.target_stride};
}

static void flush(Listing *l) {
    GroupWindows *w = &l->windows;
    for (int64_t tap = 0; tap < w->tap_count; tap++)
        for (int64_t i = w->points; i % TILE_ROWS != 0; i++)
            l->pixels[tap * GROUP_POINTS + i] = l->zeros;
    if (w->points)
        l->kernel(w);
    w->points = 0;
}

static void list_windows(Listing *l, int64_t row, Range points) {
    const Sliding *s = l->sliding;
    int64_t image = row / s->down.target_size, channels = s->source_channels;
    int64_t top = row % s->down.target_size / s->down.target_stride * s->down.source_stride;
    const float **pixels = l->pixels + l->windows.points;
    for (int64_t i = 0; i < l->down->tap_count; i++) {
        int64_t y = top + l->down->taps[i].offset;
        int64_t first = (image * s->down.source_size + y) * s->across.source_size;
        uint64_t width = y >= 0 && y < s->down.source_size ? (uint64_t)s->across.source_size : 0;
        for (int64_t j = 0; j < l->across->tap_count; j++, pixels += GROUP_POINTS) {
            int64_t x = points.first * s->across.source_stride + l->across->taps[j].offset;
            for (int64_t k = 0; k < points.count; k++, x += s->across.source_stride)
                pixels[k] = (uint64_t)x < width ? l->source + (first + x) * channels : l->zeros;
        }
    }
    int64_t first = row * s->across.target_size + (l->across - s->across.phases);
    for (int64_t k = points.first; k < points.first + points.count; k++)
        l->grid[l->windows.points++] = l->target + (first + k * s->across.target_stride) * channels;
}

static void run_listing(Listing *l, Range rows) {
    const Axis *down = &l->sliding->down;
    for (int64_t row = rows.first; row < rows.first + rows.count; row++) {
        if (&down->phases[row % down->target_size % down->target_stride] != l->down)
            continue;
        for (Range points = {0}; points.first < l->across->points; points.first += points.count) {
            points.count = MIN(l->across->points - points.first, GROUP_POINTS - l->windows.points);
            list_windows(l, row, points);
            if (l->windows.points == GROUP_POINTS)
                flush(l);
            if (gives_up(l->windows.tap_count * l->windows.channels))
                return;
        }
    }
    flush(l);
}

static void gather_rows(const Job *job, Range rows, int thread) {
    const Narrow *n = job->parameters;
    const Sliding *s = &n->sliding;
    Listing l = {
        .source = job_input(job, 0), .target = job->output, .kernel = simd()->weigh_groups};
    for (int64_t phases = 0; phases < s->down.phase_count * s->across.phase_count; phases++) {
        start_listing(&l, job, phases, thread);
        l.windows.weights = n->packed ? (float *)n->packed : job->call->scratch;
        l.windows.finish = job_finish(job);
        run_listing(&l, rows);
    }
    if (!job_finish(job))
        finish_rows(job, rows.first * s->across.target_size, rows.count * s->across.target_size, 0,
                    s->target_channels);
}

static void gather_task(void *context, int64_t task, int thread) {
    const Job *job = context;
    const Narrow *n = job->parameters;
    gather_rows(job, piece(n->rows, n->rows_per_task, task), thread);
}

static void prepare(const Job *job) {
    const Narrow *n = job->parameters;
    if (!n->packed)
        reorder((Reordering){n->weights, (char *)job_input(job, WEIGHT_INPUT), job->call->scratch},
                job->call->pool);
}

static void run(const Job *job) {
    prepare(job);
    job_run(job, ((const Narrow *)job->parameters)->tasks, gather_task);
}

static void gather_band(const Job *job, Band band, int thread, float *sums) {
    (void)sums;
    gather_rows(job, target_rows(&((const Narrow *)job->parameters)->sliding, band), thread);
}

static bool describe_gathering(const void *parameters, Banded *banded) {
    const Narrow *n = parameters;
    *banded =
        (Banded){&n->sliding, .windowed_inputs = 1, .resident_floats = packed_count(&n->weights),
                 .prepare = prepare, .run = gather_band};
    return true;
}

static Status describe(Setup *setup, const Tensor *x, const Tensor *y, const Tensor *w,
                       Direction direction, Narrow *n) {
    *n = (Narrow){.weights = weights_of(w, direction), .packed = setup->lowered->packed};
    const Sliding *s = &n->sliding;
    TRY(sliding_init(&n->sliding, setup, x, y, w->shape + 2, direction));
    n->rows = s->images * s->down.target_size;
    reserve_floats(&setup->thread_scratch_bytes, s->source_channels);
    n->lists_offset = reserve_floats(&setup->thread_scratch_bytes, 0);
    setup->thread_scratch_bytes +=
        (size_t)s->taps * (sizeof(int64_t) + GROUP_POINTS * sizeof(float *));
    return SARD_OK;
}

/* A task's rows stay in L2 from phase to phase, and until its epilogue. */
static Status bind_gathering(Setup *setup, const Tensor *x, const Tensor *y, Direction direction) {
    Narrow n;
    TRY(describe(setup, x, y, setup->inputs[WEIGHT_INPUT], direction, &n));
    int64_t row = MAX(n.sliding.across.target_size * n.weights.channels, 1);
    n.rows_per_task =
        MIN(items_per_task(n.rows, row, setup->threads), divide_up(l2_floats(0.2), row));
    n.tasks = divide_up(n.rows, n.rows_per_task);
    reserve_floats(&setup->scratch_bytes, n.packed ? 0 : packed_count(&n.weights));
    setup->stores_once = true;
    setup->describe_bands = describe_gathering;
    return setup_keep(setup, &n, sizeof n);
}

static Status bind_forward(Setup *setup) {
    return bind_gathering(setup, setup->inputs[0], setup->output, FORWARDS);
}

static Status bind_input_grad(Setup *setup) {
    return bind_gathering(setup, setup->output, setup->inputs[0], BACKWARDS);
}

/* The weights' sums, and behind them the bias's. */
static int64_t sum_count(const Narrow *n) {
    return packed_count(&n->weights) + round_up(n->weights.channels, FLOATS_PER_LINE);
}

static void correlate_rows(const Job *job, Range rows, int thread, float *sums) {
    const Narrow *n = job->parameters;
    Listing l = {.source = job_input(job, 1),
                 .target = (float *)job_input(job, 0),
                 .kernel = simd()->correlate_groups};
    start_listing(&l, job, 0, thread);
    l.windows.weights = sums;
    l.windows.grid_sums = sums + packed_count(&n->weights);
    l.windows.pixels_ahead *= GROUP_POINTS / TILE_ROWS / 2;
    l.windows.grid_ahead *= GROUP_POINTS / TILE_ROWS / 2;
    run_listing(&l, rows);
}

static void correlate_task(void *context, int64_t task, int thread) {
    const Job *job = context;
    const Narrow *n = job->parameters;
    float *sums = (float *)job->call->scratch + task * sum_count(n);
    memset(sums, 0, (size_t)sum_count(n) * sizeof *sums);
    correlate_rows(job, piece(n->rows, n->rows_per_task, task), thread, sums);
}

static void store_sums(const Job *job, float *sums) {
    const Weights *w = &((const Narrow *)job->parameters)->weights;
    reorder((Reordering){*w, (char *)job->output, sums, true}, job->call->pool);
    if (job_bias_gradient(job))
        memcpy(job_bias_gradient(job), sums + packed_count(w), (size_t)w->channels * sizeof *sums);
}

static void run_weight_grad(const Job *job) {
    const Narrow *n = job->parameters;
    float *sums = job->call->scratch;
    job_run(job, n->tasks, correlate_task);
    simd()->add_rows(&(Region){sums + sum_count(n), n->tasks - 1, sum_count(n), sum_count(n)},
                     sums);
    store_sums(job, sums);
}

static void correlate_band(const Job *job, Band band, int thread, float *sums) {
    correlate_rows(job, target_rows(&((const Narrow *)job->parameters)->sliding, band), thread,
                   sums);
}

static bool describe_correlating(const void *parameters, Banded *banded) {
    const Narrow *n = parameters;
    *banded = weight_grad_bands(&n->sliding);
    banded->sum_floats = sum_count(n);
    banded->run = correlate_band;
    banded->store_sums = store_sums;
    return true;
}

/* Each task sums into weights of its own, so that the result does not depend on who ran it. */
static Status bind_weight_grad(Setup *setup) {
    Narrow n;
    TRY(describe(setup, setup->inputs[1], setup->inputs[0], setup->output, FORWARDS, &n));
    n.rows_per_task = MAX(divide_up(n.rows, setup->threads), 1);
    n.tasks = MAX(divide_up(n.rows, n.rows_per_task), 1);
    reserve_floats(&setup->scratch_bytes, n.tasks * sum_count(&n));
    setup->describe_bands = describe_correlating;
    return setup_keep(setup, &n, sizeof n);
}

const Kernel NARROW_GROUPS = {"Conv",
                              accepts,
                              bind_forward,
                              run,
                              pack,
                              {LAYOUT_CHANNELS_LAST},
                              LAYOUT_CHANNELS_LAST,
                              .takes_epilogue = true};
const Kernel NARROW_GROUPS_INPUT_GRAD = {"ai.sard.ConvInputGrad",
                                         accepts,
                                         bind_input_grad,
                                         run,
                                         pack,
                                         {LAYOUT_CHANNELS_LAST},
                                         LAYOUT_CHANNELS_LAST,
                                         .takes_epilogue = true};
const Kernel NARROW_GROUPS_WEIGHT_GRAD = {"ai.sard.ConvWeightGrad",
                                          accepts_weight_grad,
                                          bind_weight_grad,
                                          run_weight_grad,
                                          NULL,
                                          {LAYOUT_CHANNELS_LAST, LAYOUT_CHANNELS_LAST},
                                          .gives_bias_gradient = true};
