/* LayerNormalization, RmsNorm and their gradients, which work out the mean and variance again. */
#include "cpu/rows.h"

#include "ir/infer.h"
#include <string.h>

typedef struct LayerNorm {
    Rows rows;
    float epsilon;
    bool has_no_mean;
} LayerNorm;

static int first_axis(const Node *node, int rank) {
    return normalised_axis(node_int(node, "axis", -1), rank);
}

/* Whether the scale or bias is absent, or has exactly the shape of a row of x. */
static bool is_whole_row(const Node *node, const Value *x, const Value *weight) {
    int axis = first_axis(node, x->facts.rank);
    return !weight || facts_same_shape(&weight->facts, &(Facts){.rank = x->facts.rank - axis,
                                                                .dims = x->facts.dims + axis});
}

static bool accepts(const Node *node) {
    return node->output_count == 1 && is_whole_row(node, node->inputs[0], node->inputs[1]) &&
           is_whole_row(node, node->inputs[0], node_input(node, 2));
}

static bool accepts_grad(const Node *node) {
    return node->output_count == 3 && is_whole_row(node, node->inputs[1], node->inputs[2]);
}

static LayerNorm describe(const Setup *setup) {
    return (LayerNorm){
        rows_of(setup->output, first_axis(setup->node, setup->output->rank), setup->threads),
        (float)node_float(setup->node, "epsilon", 1e-5),
        node_is(setup->node, "ai.sard.RmsNorm") || node_is(setup->node, "ai.sard.RmsNormGrad")};
}

static Status bind(Setup *setup) {
    LayerNorm norm = describe(setup);
    return setup_keep(setup, &norm, sizeof norm);
}

/* Each task sums the scale's and the bias's gradient into rows of its own. */
static Status bind_grad(Setup *setup) {
    LayerNorm norm = describe(setup);
    reserve_floats(&setup->scratch_bytes, 2 * norm.rows.tasks * norm.rows.length);
    return setup_keep(setup, &norm, sizeof norm);
}

static void normalise_rows(void *context, int64_t task, int thread) {
    (void)thread;
    const Job *job = context;
    const LayerNorm *norm = job->parameters;
    Range rows = task_rows(&norm->rows, task);
    int64_t start = rows.first * norm->rows.length;
    simd()->layer_norm(&(NormRows){
        rows.count, norm->rows.length, norm->epsilon, job_input(job, 0) + start, job_input(job, 1),
        job_input(job, 2), .result = job->output + start, .has_no_mean = norm->has_no_mean});
}

static float *task_sums(const Job *job, int which, int64_t task) {
    const Rows *rows = &((const LayerNorm *)job->parameters)->rows;
    return (float *)job->call->scratch + (which * rows->tasks + task) * rows->length;
}

static void differentiate_rows(void *context, int64_t task, int thread) {
    (void)thread;
    const Job *job = context;
    const LayerNorm *norm = job->parameters;
    Range rows = task_rows(&norm->rows, task);
    int64_t start = rows.first * norm->rows.length;
    for (int which = 0; which < 2; which++)
        memset(task_sums(job, which, task), 0, (size_t)norm->rows.length * sizeof(float));
    simd()->layer_norm_grad(
        &(NormRows){rows.count, norm->rows.length, norm->epsilon, job_input(job, 1) + start,
                    job_input(job, 2), .dy = job_input(job, 0) + start,
                    .result = job->output + start, .dscale = task_sums(job, 0, task),
                    .dbias = task_sums(job, 1, task), .has_no_mean = norm->has_no_mean});
}

static void run(const Job *job) {
    job_run(job, ((const LayerNorm *)job->parameters)->rows.tasks, normalise_rows);
}

static void run_grad(const Job *job) {
    const Rows *rows = &((const LayerNorm *)job->parameters)->rows;
    job_run(job, rows->tasks, differentiate_rows);
    for (int which = 0; which < 2; which++)
        simd()->sum_rows(rows->tasks, rows->length, task_sums(job, which, 0), 1,
                         job_output(job, 1 + which));
}

const Kernel LAYER_NORM = {"LayerNormalization", accepts, bind, run, .may_reuse = 1};
const Kernel LAYER_NORM_GRAD = {"ai.sard.LayerNormGrad", accepts_grad, bind_grad, run_grad,
                                .may_reuse = 3};
const Kernel RMS_NORM = {"ai.sard.RmsNorm", accepts, bind, run, .may_reuse = 1};
const Kernel RMS_NORM_GRAD = {"ai.sard.RmsNormGrad", accepts_grad, bind_grad, run_grad,
                              .may_reuse = 3};
