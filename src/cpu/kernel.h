/* What the CPU back end's tuned kernels share. They compute in float32. */
#ifndef SARD_CPU_KERNEL_H
#define SARD_CPU_KERNEL_H

#include "ir/eval.h"
#include "runtime/backend.h"
#include "runtime/lowering.h"
#include "runtime/program.h"
#include "simd/kernels.h"

typedef struct Kernel Kernel;
struct Job;
struct Banded;

/* Gives whether the kernel can work band by band (cpu/bands.h) with these parameters. */
typedef bool (*DescribeBands)(const void *parameters, struct Banded *banded);

enum { WEIGHT_INPUT = 1 };

/* Binding one kernel. Shapes are in the operator's order of axes, however they are stored. */
typedef struct Setup {
    const Node *node;            /* with the operator's attributes */
    const Lowered *lowered;      /* NULL unless the kernel has layouts */
    const Tensor *const *inputs; /* NULL where omitted */
    const Tensor *output;
    int threads;
    Arena *arena;
    Error *error;
    /* Set by the kernel. */
    const void *parameters;
    size_t scratch_bytes, thread_scratch_bytes;
    void (*run)(const struct Job *job); /* if these sizes call for another than its own */
    DescribeBands describe_bands;       /* or NULL */
    /* It never reads its output, and stores each element once, after its Finish. Where there is
     * one, the output may then take the place of the gate or the addend. */
    bool stores_once;
} Setup;

/* Running one kernel. */
typedef struct Job {
    const Call *call;
    const void *parameters;
    float *output;                   /* its first */
    const struct Epilogue *epilogue; /* or NULL */
    /* In a pipeline: the band of that tensor is in L2 already, so prefetching would only cost. */
    bool is_source_cached, is_output_cached, are_operands_cached;
} Job;

struct Kernel {
    const char *op;
    /* Beyond its data being float32 and of known rank. May be NULL. */
    bool (*accepts)(const Node *node);
    Status (*bind)(Setup *setup);
    /* Not called if the first output is empty, and it is the only one. */
    void (*run)(const Job *job);
    /* Packs a frozen weight, which may be unaligned, once. Gives NULL when memory runs out. May
     * itself be NULL. */
    const float *(*pack)(const Lowered *lowered, const Tensor *weight, Pool *pool, Arena *arena);
    Layout inputs[MAX_LAID_OUT], output;
    /* Whether `run` calls finish_rows on every element of its one output. */
    bool takes_epilogue;
    /* It calls finish_rows_from instead, and so gets a NULL output if only the epilogue reads that.
     */
    bool may_skip_output;
    /* Bits of the inputs that the first output may overwrite. */
    uint64_t may_reuse;
    bool gives_bias_gradient; /* if asked, by a second output */
    bool gives_integers;      /* its first output is not float32 */
    bool checks_types;        /* in `accepts`: its data need not be float32 */
};

/* The kernel that takes this node of a device-independent graph, or NULL. */
const Kernel *find_kernel(const Node *node);

static inline const Kernels *simd(void) {
    return kernels_chosen();
}

static inline const float *job_input(const Job *job, int index) {
    const Eval *io = &job->call->io;
    return index < io->input_count && io->inputs[index] ? io->inputs[index]->data : NULL;
}

static inline float *job_output(const Job *job, int index) {
    return job->call->io.outputs[index]->data;
}

/* NULL unless it is asked for. */
static inline float *job_bias_gradient(const Job *job) {
    return job->call->io.output_count > 1 ? job_output(job, 1) : NULL;
}

/* Each slice holds sums for the weight, and then for its bias. Writes the totals to the outputs. */
void add_up_weight_grad(const Job *job, const float *sums, int64_t slices);

static inline void *job_scratch(const Job *job, int thread) {
    return call_thread_scratch(job->call, thread);
}

/* `task` gets the job as its context. */
static inline void job_run(const Job *job, int64_t count, Task task) {
    pool_run(job->call->pool, count, task, (void *)job);
}

/* Applies the epilogue, if any, to a finished part of the output, seen as rows of its last stored
 * axis. Call it while that part is in cache. */
void finish_rows(const Job *job, int64_t row, int64_t rows, int64_t column, int64_t columns);

/* The same for whole rows, which lie at `data` rather than in the output. */
void finish_rows_from(const Job *job, const float *data, int64_t row, int64_t rows);

/* The epilogue as a Finish, if it is one. A kernel that applies that does not call finish_rows. */
const Finish *job_finish(const Job *job);

/* Has a product prefetch what the epilogue will touch beside its C, a part of the output. */
void prefetch_for_epilogue(const Job *job, Product *product);

/* Copies the kernel's parameters into the binding. */
Status setup_keep(Setup *setup, const void *parameters, size_t size);

/* Lays arrays of floats out one after another, each on a cache line. Gives the array's offset. */
int64_t reserve_floats(size_t *bytes, int64_t count);

/* Cutting work into tasks. */

typedef struct Range {
    int64_t first, count;
} Range;

/* Piece `index` when `total` is cut into pieces of `size`. */
static inline Range piece(int64_t total, int64_t size, int64_t index) {
    return (Range){index * size, MAX(MIN(size, total - index * size), 0)};
}

/* The most even size, a multiple of `unit`, that cuts `total` into pieces of about `most` or less.
 */
int64_t even_size(int64_t total, int64_t most, int64_t unit);
/* How many items make a task, when each takes about as long as touching `cost` floats. */
int64_t items_per_task(int64_t items, int64_t cost, int threads);
/* The floats that fit in this fraction of one core's L2 cache. */
int64_t l2_floats(double fraction);

#endif
