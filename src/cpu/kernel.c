#include "cpu/kernel.h"

#include "base/machine.h"
#include <stdatomic.h>
#include <string.h>

/* A task shorter than this costs more to hand to another core than it saves. */
enum { LEAST_TASK_COST = 8192, TASKS_PER_THREAD = 8 };

Status setup_keep(Setup *setup, const void *parameters, size_t size) {
    setup->parameters = arena_copy(setup->arena, parameters, size);
    TRY_MEMORY(setup->parameters, setup->error);
    return SARD_OK;
}

int64_t reserve_floats(size_t *bytes, int64_t count) {
    int64_t offset = (int64_t)(*bytes / sizeof(float));
    *bytes += (size_t)round_up(count * (int64_t)sizeof(float), CACHE_LINE);
    return offset;
}

static void add_up(Region slices, float *total) {
    memset(total, 0, (size_t)slices.columns * sizeof *total);
    if (slices.rows)
        simd()->add_rows(&slices, total);
}

void add_up_weight_grad(const Job *job, const float *sums, int64_t slices) {
    const Tensor *weight = job->call->io.outputs[0];
    int64_t count = tensor_count(weight), filters = weight->shape[0];
    add_up((Region){sums, slices, count, count + filters}, job->output);
    if (job_bias_gradient(job))
        add_up((Region){slices ? sums + count : NULL, slices, filters, count + filters},
               job_bias_gradient(job));
}

int64_t even_size(int64_t total, int64_t most, int64_t unit) {
    int64_t units = MAX(divide_up(total, unit), 1), pieces = divide_up(units, MAX(most / unit, 1));
    return divide_up(units, pieces) * unit;
}

int64_t items_per_task(int64_t items, int64_t cost, int threads) {
    int64_t tasks =
        MIN(items / divide_up(LEAST_TASK_COST, MAX(cost, 1)), (int64_t)TASKS_PER_THREAD * threads);
    tasks = tasks > threads ? tasks / threads * threads : MAX(tasks, 1);
    return MAX(divide_up(items, tasks), 1);
}

int64_t l2_floats(double fraction) {
    static atomic_size_t bytes; /* asking the processor traps in a virtual machine */
    if (!bytes)
        bytes = machine_l2_cache_bytes();
    return (int64_t)(fraction * (double)bytes / sizeof(float));
}
