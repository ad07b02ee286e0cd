/* MaxPool, AveragePool and their gradients. */
#include "cpu/bands.h"
#include "ir/window.h"

#include <string.h>

typedef struct Pooling {
    Sliding sliding;
    RowWalk walk; /* its visitor and divisor */
    bool writes_choices, reads_choices;
    int64_t items, items_per_task; /* rows; for AveragePool's gradient, images */
} Pooling;

static RowWalk start_walk(const Job *job, int thread, Run tensors) {
    const Pooling *p = job->parameters;
    return (RowWalk){&p->sliding, p->walk.visit, tensors, job_scratch(job, thread),
                     p->walk.divisor};
}

static void gather_rows(const Job *job, Range rows, int thread) {
    const Pooling *p = job->parameters;
    Run tensors = {.image = job_input(job, 0),
                   .grid = job->output,
                   .grid_choices = p->writes_choices ? (uint16_t *)job->output : NULL,
                   .image_choices = p->reads_choices ? (const uint16_t *)job_input(job, 1) : NULL};
    RowWalk walk = start_walk(job, thread, tensors);
    int64_t width = p->sliding.across.target_size;
    for (int64_t row = rows.first; row < rows.first + rows.count; row++) {
        walk_row(&walk, row);
        finish_rows(job, row * width, width, 0, p->sliding.target_channels);
    }
}

static void gather_task(void *context, int64_t task, int thread) {
    const Job *job = context;
    const Pooling *p = job->parameters;
    gather_rows(job, piece(p->items, p->items_per_task, task), thread);
}

static void gather_band(const Job *job, Band band, int thread, float *sums) {
    (void)sums;
    gather_rows(job, target_rows(&((const Pooling *)job->parameters)->sliding, band), thread);
}

static bool describe_bands(const void *parameters, Banded *banded) {
    const Pooling *p = parameters;
    *banded =
        (Banded){&p->sliding, .windowed_inputs = p->reads_choices ? 3 : 1, .run = gather_band};
    return true;
}

/* `x` has the shape of the pool's input, and `y` that of its output. */
static Status bind_as(Setup *setup, const Tensor *x, const Tensor *y, Pooling p) {
    Sliding *s = &p.sliding;
    bool scatters = p.walk.visit == simd()->average_pool_grad;
    TRY(sliding_init(s, setup, x, y, node_attr(setup->node, "kernel_shape")->ints,
                     p.reads_choices ? BACKWARDS : FORWARDS));
    p.items = s->images * (scatters ? 1 : s->down.target_size);
    p.items_per_task = items_per_task(p.items, tensor_count(x) / MAX(p.items, 1), setup->threads);
    setup->thread_scratch_bytes = row_walk_bytes(s);
    setup->describe_bands = scatters ? NULL : describe_bands;
    return setup_keep(setup, &p, sizeof p);
}

static Status bind_max(Setup *setup) {
    return bind_as(setup, setup->inputs[0], setup->output,
                   (Pooling){.walk.visit = simd()->max_pool});
}

static Status bind_choices(Setup *setup) {
    return bind_as(setup, setup->inputs[0], setup->output,
                   (Pooling){.walk.visit = simd()->max_pool_choices, .writes_choices = true});
}

/* Its inputs are as cpu/pool_choices.c leaves them. */
static Status bind_max_grad(Setup *setup) {
    return bind_as(setup, setup->output, setup->inputs[0],
                   (Pooling){.walk.visit = simd()->max_pool_grad, .reads_choices = true});
}

static bool has_countable_taps(const Node *node) {
    double taps = 1;
    for (int axis = 0; axis < 2; axis++)
        taps *= (double)window_attr(node, "kernel_shape", axis, 1);
    return has_planar_windows(node) && taps <= UINT16_MAX;
}

static Pooling averaging(const Node *node, void (*visit)(const Run *)) {
    Pooling p = {.walk.visit = visit};
    p.walk.divisor = window_counts_overhang(node)             ? DIVIDE_BY_WINDOW
                     : node_int(node, "count_include_pad", 0) ? DIVIDE_BY_PADDED
                                                              : DIVIDE_BY_INSIDE;
    return p;
}

static Status bind_average(Setup *setup) {
    return bind_as(setup, setup->inputs[0], setup->output,
                   averaging(setup->node, simd()->average_pool));
}

static Status bind_average_grad(Setup *setup) {
    return bind_as(setup, setup->output, setup->inputs[0],
                   averaging(setup->node, simd()->average_pool_grad));
}

/* Windows overlap, so one task has a whole image. Its rows are zeroed just before the first window
 * adds to them and finished just after the last, while they are in cache. */
static void scatter_image(const Job *job, const RowWalk *walk, int64_t image) {
    const Axis *down = &walk->sliding->down;
    int64_t width = walk->sliding->across.source_size, channels = walk->sliding->source_channels;
    int64_t top = image * down->source_size, zeroed = 0, finished = 0;
    for (int64_t y = 0; y < down->target_size; y++) {
        bool is_last = y == down->target_size - 1;
        int64_t complete =
            MAX(MIN((y + 1) * down->source_stride + down->lowest, down->source_size), 0);
        int64_t reached =
            MAX(MIN(y * down->source_stride + down->highest + 1, down->source_size), complete);
        if (is_last)
            complete = reached = down->source_size;
        memset(job->output + (top + zeroed) * width * channels, 0,
               (size_t)((reached - zeroed) * width * channels) * sizeof(float));
        walk_row(walk, image * down->target_size + y);
        finish_rows(job, (top + finished) * width, (complete - finished) * width, 0, channels);
        zeroed = reached;
        finished = complete;
    }
}

static void scatter_images(void *context, int64_t task, int thread) {
    const Job *job = context;
    const Pooling *p = job->parameters;
    Run tensors = {.image_gradient = job->output, .grid = (float *)job_input(job, 0)};
    RowWalk walk = start_walk(job, thread, tensors);
    Range images = piece(p->items, p->items_per_task, task);
    for (int64_t image = images.first; image < images.first + images.count; image++)
        scatter_image(job, &walk, image);
}

static void run(const Job *job) {
    const Pooling *p = job->parameters;
    job_run(job, divide_up(p->items, p->items_per_task), gather_task);
}

static void run_grad(const Job *job) {
    const Pooling *p = job->parameters;
    job_run(job, divide_up(p->items, p->items_per_task), scatter_images);
}

const Kernel MAX_POOL = {
    "MaxPool",           has_planar_windows, bind_max, run, NULL, {LAYOUT_CHANNELS_LAST},
    LAYOUT_CHANNELS_LAST};
const Kernel AVERAGE_POOL = {"AveragePool", has_planar_windows,     bind_average,        run,
                             NULL,          {LAYOUT_CHANNELS_LAST}, LAYOUT_CHANNELS_LAST};
const Kernel MAX_POOL_CHOICES = {"ai.sard.MaxPoolChoices",
                                 NULL,
                                 bind_choices,
                                 run,
                                 NULL,
                                 {LAYOUT_CHANNELS_LAST},
                                 LAYOUT_CHANNELS_LAST,
                                 .gives_integers = true};
const Kernel MAX_POOL_GRAD = {"ai.sard.MaxPoolGrad",
                              has_countable_taps,
                              bind_max_grad,
                              run,
                              NULL,
                              {LAYOUT_CHANNELS_LAST, LAYOUT_CHANNELS_LAST},
                              LAYOUT_CHANNELS_LAST,
                              .takes_epilogue = true};
const Kernel AVERAGE_POOL_GRAD = {
    "ai.sard.AveragePoolGrad", has_planar_windows,   bind_average_grad,     run_grad, NULL,
    {LAYOUT_CHANNELS_LAST},    LAYOUT_CHANNELS_LAST, .takes_epilogue = true};
