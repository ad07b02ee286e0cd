/* For kernels that treat each row of a tensor by itself. */
#ifndef SARD_CPU_ROWS_H
#define SARD_CPU_ROWS_H

#include "cpu/kernel.h"

typedef struct Rows {
    int64_t count, length, per_task, tasks;
} Rows;

/* A row is the axes of `x` from `first_axis` on. Each element costs a few passes. */
static inline Rows rows_of(const Tensor *x, int first_axis, int threads) {
    Rows rows = {tensor_span(x, 0, first_axis), tensor_span(x, first_axis, x->rank)};
    rows.per_task = items_per_task(rows.count, 3 * rows.length, threads);
    rows.tasks = divide_up(rows.count, rows.per_task);
    return rows;
}

static inline Range task_rows(const Rows *rows, int64_t task) {
    return piece(rows->count, rows->per_task, task);
}

#endif
