/* Casts between float32 and the two 16-bit floats. */
#include "cpu/kernel.h"

static bool is_half(DType dtype) {
    return dtype == SARD_FLOAT16 || dtype == SARD_BFLOAT16;
}

static bool accepts(const Node *node) {
    const Facts *x = &node->inputs[0]->facts, *y = &node->outputs[0]->facts;
    return facts_are_known(x) && ((x->dtype == SARD_FLOAT32 && is_half(y->dtype)) ||
                                  (y->dtype == SARD_FLOAT32 && is_half(x->dtype)));
}

static Status bind(Setup *setup) {
    (void)setup;
    return SARD_OK;
}

static void convert_part(const void *context, int64_t first, int64_t end) {
    const Eval *io = context;
    const Tensor *x = io->inputs[0], *y = io->outputs[0];
    if (y->dtype == SARD_FLOAT32)
        simd()->widen_halves(x->dtype == SARD_BFLOAT16, end - first, tensor_element(x, first),
                             tensor_element(y, first));
    else
        simd()->narrow_to_halves(y->dtype == SARD_BFLOAT16, end - first, tensor_element(x, first),
                                 tensor_element(y, first));
}

static void run(const Job *job) {
    const Tensor *y = job->call->io.outputs[0];
    run_in_parts(job->call->pool, tensor_count(y), tensor_bytes(y), convert_part, &job->call->io);
}

const Kernel CAST_HALVES = {"Cast", accepts, bind, run, .checks_types = true};
