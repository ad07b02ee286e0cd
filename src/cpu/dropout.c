/* KeyedDropout, which is also its own gradient. It keeps the elements that its reference keeps. */
#include "cpu/kernel.h"

#include "ir/dropping.h"

#include <math.h>

enum { COST_OF_A_DRAW = 4 };

/* Any other ratio is left to the reference, which can report it. */
static bool accepts(const Node *node) {
    double ratio;
    return facts_scalar(&node->inputs[DROPOUT_RATIO]->facts, &ratio) && ratio >= 0 && ratio < 1;
}

static Status bind(Setup *setup) {
    int64_t per_task =
        round_up(items_per_task(tensor_count(setup->output), COST_OF_A_DRAW, setup->threads),
                 FLOATS_PER_LINE);
    return setup_keep(setup, &per_task, sizeof per_task);
}

static void drop_piece(void *context, int64_t task, int thread) {
    (void)thread;
    const Job *job = context;
    const Eval *io = &job->call->io;
    Range elements = piece(tensor_count(io->outputs[0]), *(const int64_t *)job->parameters, task);
    Draws draws = dropout_draws(io);
    simd()->drop_out(&(Dropping){
        .count = elements.count,
        .x = job_input(job, 0) + elements.first,
        .y = job->output + elements.first,
        .kept = io->output_count > 1 ? tensor_element(io->outputs[1], elements.first) : NULL,
        .key = draws.key,
        .first = draws.first + elements.first,
        .threshold = (int64_t)ceil(ldexp(draws.ratio, 53)),
        .scale = (float)(1 / (1 - draws.ratio)),
    });
}

static void run(const Job *job) {
    int64_t count = tensor_count(job->call->io.outputs[0]);
    job_run(job, divide_up(count, *(const int64_t *)job->parameters), drop_piece);
}

const Kernel DROPOUT = {"ai.sard.KeyedDropout", accepts, bind, run, .may_reuse = 1};
