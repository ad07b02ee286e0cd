#include "cpu/bound.h"

void ready_job(const Call *call, bool may_stream, ReadyJob *ready) {
    const Bound *bound = call->parameters;
    ready->call = *call;
    ready->call.io.input_count = bound->input_count;
    if (bound->program)
        ready->call.io.output_count = 1;
    Job *job = &ready->job;
    *job = (Job){&ready->call, bound->parameters};
    if (bound->kernel && bound->accumulator != NOWHERE)
        job->output = bound->accumulator == IN_SCRATCH
                          ? (void *)((char *)call->scratch + bound->accumulator_offset)
                          : call->io.outputs[bound->accumulator]->data;
    if (bound->program)
        epilogue_init(&ready->epilogue, bound->program, call, job->output,
                      bound->stores_once && may_stream);
    job->epilogue = bound->is_epilogue ? &ready->epilogue : NULL;
}

static Status run(const Call *call) {
    const Bound *bound = call->parameters;
    if (call->io.output_count == 1 && tensor_count(call->io.outputs[0]) == 0)
        return SARD_OK;
    ReadyJob ready;
    ready_job(call, true, &ready);
    if (bound->kernel && (!bound->program || tensor_count(call->io.outputs[0]) > 0))
        bound->run(&ready.job);
    if (bound->program && !bound->is_epilogue)
        run_whole_program(&ready.epilogue, call->pool);
    return SARD_OK;
}

const Bound *bound_of(const Step *step) {
    return step->run == run ? step->parameters : NULL;
}

static Status bind_kernel(const Bind *bind, const Node *node, Bound *bound, Step *step) {
    const Lowered *lowered = node->op == &LOWERED_OP ? node->payload : NULL;
    const Tensor *inputs[MAX_KERNEL_INPUTS] = {0};
    Tensor logical[MAX_LAID_OUT],
        output = logical_shape(bind->outputs[0], lowered ? lowered->output : LAYOUT_PLAIN);
    for (int i = 0; i < node->input_count; i++) {
        inputs[i] = bind->inputs[i];
        if (lowered && i < MAX_LAID_OUT) {
            logical[i] = logical_shape(inputs[i], lowered->inputs[i]);
            inputs[i] = &logical[i];
        }
    }
    Setup setup = {lowered ? lowered->source : node,
                   lowered,
                   inputs,
                   &output,
                   bind->threads,
                   bind->arena,
                   bind->error};
    TRY(bound->kernel->bind(&setup));
    bound->run = setup.run ? setup.run : bound->kernel->run;
    bound->describe_bands = setup.describe_bands;
    bound->parameters = setup.parameters;
    bound->input_count = node->input_count;
    bound->stores_once = setup.stores_once;
    step->scratch_bytes = setup.scratch_bytes;
    step->thread_scratch_bytes = setup.thread_scratch_bytes;
    return SARD_OK;
}

static int choose_accumulator(const Node *node, const Fused *fused, const Bound *bound) {
    if (fused->keeps_anchored)
        return 0;
    if (bound->kernel->may_skip_output && bound->is_epilogue)
        return NOWHERE;
    for (int result = 0; result < fused->program.result_count; result++)
        if (fused->result_dtypes[result] == SARD_FLOAT32 && !node->outputs[result]->overwrites &&
            program_may_overwrite(&fused->program, result, 0))
            return result;
    return IN_SCRATCH;
}

/* A result may take over an operand that is as large and that the program has finished reading. */
static void allow_reuse(const Bind *bind, const Fused *fused, const Bound *bound,
                        uint64_t *may_reuse) {
    int skipped = bound->input_count - (fused->anchor != NULL);
    bool finishes_in_place = bound->stores_once && program_is_finish(bound->program);
    for (int result = 0; result < fused->program.result_count; result++) {
        for (int input = bound->input_count; input < MIN(bind->node->input_count, 64); input++) {
            const Tensor *operand = bind->inputs[input], *output = bind->outputs[result];
            if ((!fused->anchor || result != bound->accumulator || finishes_in_place) &&
                operand->dtype == output->dtype && tensor_count(operand) == tensor_count(output) &&
                program_may_overwrite(&fused->program, result, input - skipped))
                may_reuse[result] |= (uint64_t)1 << input;
        }
    }
}

static Status bind_fused(const Bind *bind, const Fused *fused, Bound *bound, Step *step) {
    TRY(bind_program(bind, fused, &bound->program));
    if (!fused->anchor)
        return SARD_OK;
    bound->is_epilogue = program_fits_rows(bound->program);
    bound->accumulator = choose_accumulator(bind->node, fused, bound);
    if (bound->accumulator == IN_SCRATCH)
        bound->accumulator_offset =
            sizeof(float) *
            (size_t)reserve_floats(&step->scratch_bytes, tensor_count(bind->outputs[0]));
    return SARD_OK;
}

Status bind_step(const Bind *bind, const Kernel *kernel, const Node *node, const Fused *fused,
                 Step *step) {
    Bound *bound = NEW(bind->arena, Bound);
    uint64_t *may_reuse = NEW_ARRAY(bind->arena, uint64_t, bind->node->output_count);
    TRY_MEMORY(bound && may_reuse, bind->error);
    bound->kernel = kernel;
    if (kernel)
        TRY(bind_kernel(bind, node, bound, step));
    if (fused) {
        TRY(bind_fused(bind, fused, bound, step));
        allow_reuse(bind, fused, bound, may_reuse);
    } else if (kernel) {
        may_reuse[0] = kernel->may_reuse;
    }
    step->run = run;
    step->parameters = bound;
    step->may_reuse = may_reuse;
    return SARD_OK;
}
