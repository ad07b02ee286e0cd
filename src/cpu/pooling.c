/* MaxPool, AveragePool and their gradients. */
#include "cpu/sliding.h"
#include "ir/window.h"

#include <string.h>

typedef struct Pooling {
    Sliding sliding;
    RowWalk walk;                  /* its visitor and divisor */
    int64_t items, items_per_task; /* rows; for a gradient, images */
} Pooling;

static Status bind_as(Setup *setup, void (*visit)(const Run *), bool is_average, bool is_gradient) {
    const Tensor *x = is_gradient ? setup->output : setup->inputs[0],
                 *y = is_gradient ? setup->inputs[0] : setup->output;
    Pooling p = {.walk.visit = visit};
    Sliding *s = &p.sliding;
    TRY(sliding_init(s, setup, x, y, node_attr(setup->node, "kernel_shape")->ints, FORWARDS));
    if (is_average)
        p.walk.divisor =
            node_int(setup->node, "count_include_pad", 0) ? DIVIDE_BY_PADDED : DIVIDE_BY_INSIDE;
    if (is_average && window_counts_overhang(setup->node))
        p.walk.divisor = DIVIDE_BY_WINDOW;
    p.items = s->images * (is_gradient ? 1 : s->down.target_size);
    p.items_per_task = items_per_task(p.items, tensor_count(x) / MAX(p.items, 1), setup->threads);
    setup->thread_scratch_bytes = row_walk_bytes(s);
    return setup_keep(setup, &p, sizeof p);
}

static Status bind_max(Setup *setup) {
    return bind_as(setup, simd()->max_pool, false, false);
}
static Status bind_max_grad(Setup *setup) {
    return bind_as(setup, simd()->max_pool_grad, false, true);
}
static Status bind_average(Setup *setup) {
    return bind_as(setup, simd()->average_pool, true, false);
}
static Status bind_average_grad(Setup *setup) {
    return bind_as(setup, simd()->average_pool_grad, true, true);
}

static RowWalk start_walk(const Job *job, int thread, Run tensors) {
    const Pooling *p = job->parameters;
    return (RowWalk){&p->sliding, p->walk.visit, tensors, job_scratch(job, thread),
                     p->walk.divisor};
}

static void pool_rows(void *context, int64_t task, int thread) {
    const Job *job = context;
    const Pooling *p = job->parameters;
    RowWalk walk = start_walk(job, thread, (Run){.image = job_input(job, 0), .grid = job->output});
    Range rows = piece(p->items, p->items_per_task, task);
    for (int64_t row = rows.first; row < rows.first + rows.count; row++)
        walk_row(&walk, row);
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

/* AveragePoolGrad's second input is a shape, which its kernel does not read. */
static void scatter_images(void *context, int64_t task, int thread) {
    const Job *job = context;
    const Pooling *p = job->parameters;
    Run tensors = {.image = job_input(job, 1),
                   .image_gradient = job->output,
                   .grid = (float *)job_input(job, 0)};
    RowWalk walk = start_walk(job, thread, tensors);
    Range images = piece(p->items, p->items_per_task, task);
    for (int64_t image = images.first; image < images.first + images.count; image++)
        scatter_image(job, &walk, image);
}

static void run(const Job *job) {
    const Pooling *p = job->parameters;
    job_run(job, divide_up(p->items, p->items_per_task), pool_rows);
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
const Kernel MAX_POOL_GRAD = {"ai.sard.MaxPoolGrad",
                              has_planar_windows,
                              bind_max_grad,
                              run_grad,
                              NULL,
                              {LAYOUT_CHANNELS_LAST, LAYOUT_CHANNELS_LAST},
                              LAYOUT_CHANNELS_LAST,
                              .takes_epilogue = true};
const Kernel AVERAGE_POOL_GRAD = {
    "ai.sard.AveragePoolGrad", has_planar_windows,   bind_average_grad,     run_grad, NULL,
    {LAYOUT_CHANNELS_LAST},    LAYOUT_CHANNELS_LAST, .takes_epilogue = true};
