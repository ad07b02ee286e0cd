/* Convolution with one filter for each channel, and its two gradients. There is too little
 * arithmetic to pay for staging, so these read the image where it lies. */
#include "cpu/bands.h"
#include "cpu/filter_rows.h"

#include <string.h>

typedef struct Depthwise {
    Sliding sliding;
    const float *packed;
    int64_t rows, rows_per_task, tasks;
    bool has_row_filters;
} Depthwise;

static bool has_filter_per_channel(const Node *node, const Facts *weight) {
    int64_t groups = node_int(node, "group", 1);
    return has_planar_windows(node) && groups > 1 && dim_is(weight->dims[0], groups) &&
           dim_is(weight->dims[1], 1);
}

static bool accepts(const Node *node) {
    return has_filter_per_channel(node, &node->inputs[WEIGHT_INPUT]->facts);
}

static bool accepts_weight_grad(const Node *node) {
    return has_filter_per_channel(node, &node->outputs[0]->facts);
}

static int64_t weight_count(const Sliding *s) {
    return s->taps * s->target_channels;
}

static Status bind_as(Setup *setup, const Tensor *x, const Tensor *y, const Tensor *w,
                      Direction direction, Depthwise *d) {
    Sliding *s = &d->sliding;
    TRY(sliding_init(s, setup, x, y, w->shape + 2, direction));
    d->packed = setup->lowered->packed;
    setup->stores_once = true;
    d->rows = s->images * s->down.target_size;
    d->rows_per_task =
        items_per_task(d->rows, s->across.target_size * weight_count(s) / 4, setup->threads);
    d->tasks = divide_up(d->rows, d->rows_per_task);
    setup->thread_scratch_bytes = row_walk_bytes(s);
    reserve_floats(&setup->scratch_bytes, weight_count(s));
    return SARD_OK;
}

static void transpose(const float *source, int64_t rows, int64_t columns, float *target) {
    simd()->transpose(&(Block){rows, columns, source, columns, target, rows});
}

static const float *pack(const Lowered *lowered, const Tensor *weight, Pool *pool, Arena *arena) {
    (void)lowered, (void)pool;
    float *packed = arena_buffer(arena, tensor_bytes(weight));
    if (packed)
        transpose(weight->data, weight->shape[0], tensor_span(weight, 1, weight->rank), packed);
    return packed;
}

static void gather_rows(const Job *job, Range rows, int thread) {
    const Depthwise *d = job->parameters;
    const Sliding *s = &d->sliding;
    float *weights = d->packed ? (float *)d->packed : job->call->scratch;
    RowWalk walk = {s,
                    simd()->depthwise,
                    {.image = job_input(job, 0),
                     .grid = job->output,
                     .weights = weights,
                     .finish = job_finish(job)},
                    job_scratch(job, thread)};
    for (int64_t row = rows.first; row < rows.first + rows.count; row++) {
        if (d->has_row_filters)
            filter_row(job, s, &walk.run, NULL, row);
        else
            walk_row(&walk, row);
        if (!walk.run.finish)
            finish_rows(job, row * s->across.target_size, s->across.target_size, 0,
                        s->target_channels);
    }
}

static void gather_task(void *context, int64_t task, int thread) {
    const Job *job = context;
    const Depthwise *d = job->parameters;
    gather_rows(job, piece(d->rows, d->rows_per_task, task), thread);
}

static void prepare(const Job *job) {
    const Depthwise *d = job->parameters;
    if (!d->packed)
        transpose(job_input(job, WEIGHT_INPUT), d->sliding.target_channels, d->sliding.taps,
                  job->call->scratch);
}

static void run(const Job *job) {
    prepare(job);
    job_run(job, ((const Depthwise *)job->parameters)->tasks, gather_task);
}

static void gather_band(const Job *job, Band band, int thread, float *sums) {
    (void)sums;
    gather_rows(job, target_rows(&((const Depthwise *)job->parameters)->sliding, band), thread);
}

static bool describe_gathering(const void *parameters, Banded *banded) {
    const Sliding *s = &((const Depthwise *)parameters)->sliding;
    *banded = (Banded){s, .windowed_inputs = 1, .resident_floats = weight_count(s),
                       .prepare = prepare, .run = gather_band};
    return true;
}

static Status bind_gathering(Setup *setup, const Tensor *x, const Tensor *y, Direction direction) {
    Depthwise d;
    TRY(bind_as(setup, x, y, setup->inputs[WEIGHT_INPUT], direction, &d));
    d.has_row_filters = has_row_filters(&d.sliding, false);
    setup->describe_bands = describe_gathering;
    return setup_keep(setup, &d, sizeof d);
}

static Status bind_forward(Setup *setup) {
    return bind_gathering(setup, setup->inputs[0], setup->output, FORWARDS);
}

static Status bind_input_grad(Setup *setup) {
    return bind_gathering(setup, setup->output, setup->inputs[0], BACKWARDS);
}

/* The weights' sums, and behind them the bias's. */
static int64_t sum_count(const Sliding *s) {
    return weight_count(s) + s->target_channels;
}

static float *task_sums(const Job *job, int64_t task) {
    return (float *)job->call->scratch +
           (1 + task) * sum_count(&((const Depthwise *)job->parameters)->sliding);
}

static void correlate_rows(const Job *job, Range rows, int thread, float *sums) {
    const Depthwise *d = job->parameters;
    const Sliding *s = &d->sliding;
    Run tensors = {.image = job_input(job, 1), .grid = (float *)job_input(job, 0), .weights = sums};
    RowWalk walk = {s, simd()->depthwise_weight_grad, tensors, job_scratch(job, thread)};
    int64_t width = s->across.target_size, channels = s->target_channels;
    for (int64_t row = rows.first; row < rows.first + rows.count; row++) {
        if (d->has_row_filters) {
            filter_row(job, s, &tensors, sums + weight_count(s), row);
            continue;
        }
        walk_row(&walk, row);
        simd()->add_rows(
            &(Region){tensors.grid + row * width * channels, width, channels, channels},
            sums + weight_count(s));
    }
}

static void correlate_task(void *context, int64_t task, int thread) {
    const Job *job = context;
    const Depthwise *d = job->parameters;
    memset(task_sums(job, task), 0, (size_t)sum_count(&d->sliding) * sizeof(float));
    correlate_rows(job, piece(d->rows, d->rows_per_task, task), thread, task_sums(job, task));
}

static void store_sums(const Job *job, float *sums) {
    const Sliding *s = &((const Depthwise *)job->parameters)->sliding;
    float *bias = job_bias_gradient(job);
    transpose(sums, s->taps, s->target_channels, job->output);
    if (bias)
        memcpy(bias, sums + weight_count(s), (size_t)s->target_channels * sizeof *bias);
}

static void run_weight_grad(const Job *job) {
    const Depthwise *d = job->parameters;
    job_run(job, d->tasks, correlate_task);
    simd()->sum_rows(d->tasks, sum_count(&d->sliding), task_sums(job, 0), 1, job->call->scratch);
    store_sums(job, job->call->scratch);
}

static void correlate_band(const Job *job, Band band, int thread, float *sums) {
    const Sliding *s = &((const Depthwise *)job->parameters)->sliding;
    correlate_rows(job, target_rows(s, band), thread, sums);
}

static bool describe_correlating(const void *parameters, Banded *banded) {
    *banded = weight_grad_bands(&((const Depthwise *)parameters)->sliding);
    banded->sum_floats = sum_count(banded->sliding);
    banded->run = correlate_band;
    banded->store_sums = store_sums;
    return true;
}

/* Each task sums into weights of its own, so that the result does not depend on who ran it. */
static Status bind_weight_grad(Setup *setup) {
    Depthwise d;
    TRY(bind_as(setup, setup->inputs[1], setup->inputs[0], setup->output, FORWARDS, &d));
    reserve_floats(&setup->scratch_bytes, (1 + d.tasks) * sum_count(&d.sliding));
    d.has_row_filters = has_row_filters(&d.sliding, true);
    setup->describe_bands = describe_correlating;
    return setup_keep(setup, &d, sizeof d);
}

const Kernel DEPTHWISE = {"Conv",
                          accepts,
                          bind_forward,
                          run,
                          pack,
                          {LAYOUT_CHANNELS_LAST},
                          LAYOUT_CHANNELS_LAST,
                          .takes_epilogue = true};
const Kernel DEPTHWISE_INPUT_GRAD = {"ai.sard.ConvInputGrad",
                                     accepts,
                                     bind_input_grad,
                                     run,
                                     pack,
                                     {LAYOUT_CHANNELS_LAST},
                                     LAYOUT_CHANNELS_LAST,
                                     .takes_epilogue = true};
const Kernel DEPTHWISE_WEIGHT_GRAD = {"ai.sard.ConvWeightGrad",
                                      accepts_weight_grad,
                                      bind_weight_grad,
                                      run_weight_grad,
                                      NULL,
                                      {LAYOUT_CHANNELS_LAST, LAYOUT_CHANNELS_LAST},
                                      .gives_bias_gradient = true};
