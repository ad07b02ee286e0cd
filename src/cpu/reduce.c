/* Sums, means and maxima over any axes, as a series of passes that each fold the middle axis of
 * [outer, length, inner] in chunks. Chunks share the work out and keep rounding errors small.
 * A lowered sum or mean has a third input, by which the first pass multiplies. */
#include "cpu/kernel.h"

#include "ir/builder.h"
#include "rewrite/match.h"

enum { CHUNK_FLOATS = 16384, LEAST_CHUNK_ROWS = 32, FACTOR_INPUT = 2 };

typedef struct Pass {
    int64_t outer, length, inner;
    int64_t chunk_rows, chunks, items_per_task;
    int64_t target; /* an offset in the scratch, except for the last pass */
} Pass;

typedef struct Reduce {
    LIST(Pass) passes;
    float scale;
    bool is_maximum;
} Reduce;

static bool accepts(const Node *node) {
    uint32_t axes;
    return match_reduced_axes(node, &axes);
}

static Status add_passes(Setup *setup, Reduce *reduce, Pass pass) {
    do {
        pass.chunk_rows =
            even_size(pass.length, MAX(CHUNK_FLOATS / MAX(pass.inner, 1), LEAST_CHUNK_ROWS), 1);
        pass.chunks = MAX(divide_up(pass.length, pass.chunk_rows), 1);
        pass.items_per_task =
            items_per_task(pass.outer * pass.chunks, pass.chunk_rows * pass.inner, setup->threads);
        TRY_MEMORY(LIST_PUSH(setup->arena, &reduce->passes, pass), setup->error);
        pass.length = pass.chunks;
    } while (pass.length > 1);
    return SARD_OK;
}

static Status bind_axes(Setup *setup, uint32_t axes, bool is_mean) {
    Tensor shape = *setup->inputs[0];
    Reduce reduce = {.scale = is_mean ? (float)((double)tensor_count(setup->output) /
                                                (double)tensor_count(&shape))
                                      : 1,
                     .is_maximum = node_is(setup->node, "ReduceMax")};
    for (int end = shape.rank, first; end > 0; end = first == end ? end - 1 : first) {
        for (first = end; first > 0 && (axes >> (first - 1) & 1 || shape.shape[first - 1] == 1);)
            first--;
        Pass pass = {tensor_span(&shape, 0, first), tensor_span(&shape, first, end),
                     tensor_span(&shape, end, shape.rank)};
        if (pass.length != 1)
            TRY(add_passes(setup, &reduce, pass));
        for (int axis = first; axis < end; axis++)
            shape.shape[axis] = 1;
    }
    if (!reduce.passes.count)
        TRY(add_passes(setup, &reduce, (Pass){1, 1, tensor_count(&shape)}));
    for (Pass *pass = reduce.passes.items; pass + 1 < reduce.passes.items + reduce.passes.count;
         pass++)
        pass->target =
            reserve_floats(&setup->scratch_bytes, pass->outer * pass->chunks * pass->inner);
    return setup_keep(setup, &reduce, sizeof reduce);
}

static Status bind_reduction(Setup *setup) {
    uint32_t axes = 0;
    match_reduced_axes(setup->node, &axes);
    return bind_axes(setup, axes, node_is(setup->node, "ReduceMean"));
}

static Status bind_unbroadcast(Setup *setup) {
    const Tensor *x = setup->inputs[0], *y = setup->output;
    int extra = x->rank - y->rank;
    uint32_t axes = axis_range(0, extra);
    for (int axis = 0; axis < y->rank; axis++) {
        if (extra < 0 || (y->shape[axis] != 1 && y->shape[axis] != x->shape[extra + axis]))
            return FAIL(setup->error, SARD_INVALID_DATA, "%s does not broadcast to %s",
                        tensor_shape_text(y).text, tensor_shape_text(x).text);
        axes |= (uint32_t)(y->shape[axis] == 1) << (extra + axis);
    }
    return bind_axes(setup, axes, false);
}

typedef struct PassJob {
    const Pass *pass;
    const float *source, *factors;
    float *target, scale;
    bool is_maximum;
} PassJob;

static void fold_chunks(void *context, int64_t task, int thread) {
    (void)thread;
    const PassJob *job = context;
    const Pass *pass = job->pass;
    Range items = piece(pass->outer * pass->chunks, pass->items_per_task, task);
    for (int64_t item = items.first; item < items.first + items.count; item++) {
        Range rows = piece(pass->length, pass->chunk_rows, item % pass->chunks);
        int64_t first = (item / pass->chunks * pass->length + rows.first) * pass->inner;
        const float *source = job->source + first;
        float *target = job->target + item * pass->inner;
        if (job->is_maximum)
            simd()->max_rows(rows.count, pass->inner, source, target);
        else if (job->factors)
            simd()->sum_products(rows.count, pass->inner, source, job->factors + first, job->scale,
                                 target);
        else
            simd()->sum_rows(rows.count, pass->inner, source, job->scale, target);
    }
}

static void run(const Job *job) {
    const Reduce *reduce = job->parameters;
    const float *source = job_input(job, 0), *factors = job_input(job, FACTOR_INPUT);
    for (size_t i = 0; i < reduce->passes.count; i++) {
        const Pass *pass = &reduce->passes.items[i];
        bool is_last = i + 1 == reduce->passes.count;
        PassJob work = {pass,
                        source,
                        i == 0 ? factors : NULL,
                        is_last ? job->output : (float *)job->call->scratch + pass->target,
                        is_last ? reduce->scale : 1,
                        reduce->is_maximum};
        pool_run(job->call->pool, divide_up(pass->outer * pass->chunks, pass->items_per_task),
                 fold_chunks, &work);
        source = work.target;
    }
}

const Kernel REDUCE_SUM = {"ReduceSum", accepts, bind_reduction, run};
const Kernel REDUCE_MEAN = {"ReduceMean", accepts, bind_reduction, run};
const Kernel REDUCE_MAX = {"ReduceMax", accepts, bind_reduction, run};
const Kernel UNBROADCAST = {"ai.sard.Unbroadcast", NULL, bind_unbroadcast, run};
