/* Any Transpose, as a batch of rectangles: transposed if the last axis moves, and copied if not. */
#include "cpu/kernel.h"

#include "ir/eval.h"
#include "rewrite/match.h"

enum { RECTANGLE_ROWS = 64, RECTANGLE_COLUMNS = 512 };

typedef struct Axis {
    int64_t size, source_stride, target_stride;
} Axis;

typedef struct Transpose {
    int rank; /* of the batch; its last two axes count the pieces of `rows` and `columns` */
    int64_t shape[MAX_RANK + 2], source_strides[MAX_RANK + 2], target_strides[MAX_RANK + 2];
    Axis rows, columns; /* as the source has them */
    int64_t items, items_per_task;
} Transpose;

/* In the target's order, without axes of size 1, and with those that stay neighbours merged. */
static int merged_axes(const Setup *setup, Axis *axes) {
    IntList perm;
    int64_t source[MAX_RANK], target[MAX_RANK];
    int count = 0;
    match_transpose(setup->node->outputs[0], &perm);
    tensor_strides(setup->inputs[0], source);
    tensor_strides(setup->output, target);
    for (int i = 0; i < perm.count; i++) {
        Axis axis = {setup->output->shape[i], source[perm.at[i]], target[i]};
        if (count && axes[count - 1].source_stride == axis.size * axis.source_stride)
            axis.size *= axes[--count].size;
        if (axis.size != 1)
            axes[count++] = axis;
    }
    return count;
}

static Axis take_axis(Axis *axes, int *count, int index) {
    if (index < 0)
        return (Axis){1, 1, 1};
    Axis taken = axes[index];
    for ((*count)--; index < *count; index++)
        axes[index] = axes[index + 1];
    return taken;
}

static void add_to_batch(Transpose *t, Axis axis, int64_t step) {
    t->shape[t->rank] = divide_up(axis.size, step);
    t->source_strides[t->rank] = axis.source_stride * step;
    t->target_strides[t->rank] = axis.target_stride * step;
    t->items *= t->shape[t->rank++];
}

static Status bind(Setup *setup) {
    Axis axes[MAX_RANK];
    int count = merged_axes(setup, axes), innermost = count - 1;
    while (innermost > 0 && axes[innermost].source_stride != 1)
        innermost--;
    Transpose t = {.columns = take_axis(axes, &count, innermost), .items = 1};
    t.rows = take_axis(axes, &count, count - 1);
    for (int i = 0; i < count; i++)
        add_to_batch(&t, axes[i], 1);
    add_to_batch(&t, t.rows, RECTANGLE_ROWS);
    add_to_batch(&t, t.columns, RECTANGLE_COLUMNS);
    t.items_per_task =
        items_per_task(t.items, tensor_count(setup->output) / MAX(t.items, 1), setup->threads);
    return setup_keep(setup, &t, sizeof t);
}

static void move_rectangles(void *context, int64_t task, int thread) {
    (void)thread;
    const Job *job = context;
    const Transpose *t = job->parameters;
    Range items = piece(t->items, t->items_per_task, task);
    bool keeps_last_axis = t->columns.target_stride == 1;
    int64_t index[MAX_RANK + 2];
    index_of_offset(t->rank, t->shape, items.first, index);
    for (int64_t item = 0; item < items.count; item++, next_index(t->rank, t->shape, index)) {
        Block block = {
            .rows = piece(t->rows.size, RECTANGLE_ROWS, index[t->rank - 2]).count,
            .columns = piece(t->columns.size, RECTANGLE_COLUMNS, index[t->rank - 1]).count,
            .source = job_input(job, 0) + offset_at(t->rank, index, t->source_strides),
            .source_stride = t->rows.source_stride,
            .target = job->output + offset_at(t->rank, index, t->target_strides),
            .target_stride = keeps_last_axis ? t->rows.target_stride : t->columns.target_stride,
        };
        (keeps_last_axis ? simd()->copy : simd()->transpose)(&block);
    }
}

static void run(const Job *job) {
    const Transpose *t = job->parameters;
    job_run(job, divide_up(t->items, t->items_per_task), move_rectangles);
}

const Kernel TRANSPOSE = {"Transpose", NULL, bind, run};
