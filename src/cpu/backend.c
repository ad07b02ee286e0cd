/* The CPU back end's side of the contract: which kernel takes a node, and binding it. */
#include "cpu/cpu.h"
#include "cpu/elementwise.h"
#include "cpu/lower.h"

#include <stdlib.h>
#include <string.h>

extern const Kernel QUANTIZE, DEQUANTIZE, DYNAMIC_QUANTIZE;
extern const Kernel MATMUL, DEPTHWISE, DEPTHWISE_INPUT_GRAD, DEPTHWISE_WEIGHT_GRAD, CONV,
    CONV_INPUT_GRAD, CONV_WEIGHT_GRAD, MAX_POOL, MAX_POOL_GRAD, AVERAGE_POOL, AVERAGE_POOL_GRAD,
    ATTENTION, ATTENTION_GRAD, SOFTMAX, SOFTMAX_GRAD, CROSS_ENTROPY, CROSS_ENTROPY_GRAD, LAYER_NORM,
    LAYER_NORM_GRAD, RMS_NORM, RMS_NORM_GRAD, REDUCE_SUM, REDUCE_MEAN, UNBROADCAST, TRANSPOSE;
extern const Kernel REDUCE_MAX, PAD, PAD_GRAD, RESIZE, RESIZE_GRAD, DROPOUT, CAST_HALVES,
    SPARSE_ROWS, POINTWISE_WEIGHT_GRAD, RECURRENCE, RECURRENCE_GRAD;

/* Of two kernels for one operator, the more particular comes first. */
static const Kernel *const KERNELS[] = {
    &MATMUL,
    &QUANTIZE,
    &DEQUANTIZE,
    &DYNAMIC_QUANTIZE,
    &DEPTHWISE,
    &DEPTHWISE_INPUT_GRAD,
    &DEPTHWISE_WEIGHT_GRAD,
    &CONV,
    &CONV_INPUT_GRAD,
    &POINTWISE_WEIGHT_GRAD,
    &CONV_WEIGHT_GRAD,
    &MAX_POOL,
    &MAX_POOL_GRAD,
    &AVERAGE_POOL,
    &AVERAGE_POOL_GRAD,
    &ATTENTION,
    &ATTENTION_GRAD,
    &SOFTMAX,
    &SOFTMAX_GRAD,
    &CROSS_ENTROPY,
    &CROSS_ENTROPY_GRAD,
    &LAYER_NORM,
    &LAYER_NORM_GRAD,
    &RMS_NORM,
    &RMS_NORM_GRAD,
    &REDUCE_SUM,
    &REDUCE_MEAN,
    &UNBROADCAST,
    &TRANSPOSE,
    &REDUCE_MAX,
    &PAD,
    &PAD_GRAD,
    &RESIZE,
    &RESIZE_GRAD,
    &DROPOUT,
    &CAST_HALVES,
    &SPARSE_ROWS,
    &RECURRENCE,
    &RECURRENCE_GRAD,
};

/* These only copy, which their `eval` does as fast as a kernel would, once it has the threads. */
static const char *const COPIES[] = {"Concat",
                                     "Split",
                                     "Slice",
                                     "ai.sard.SliceGrad",
                                     "Expand",
                                     "Gather",
                                     "ai.sard.GatherGrad",
                                     "Pad",
                                     "ai.sard.Append"};

static bool only_copies(const Op *op) {
    for (size_t i = 0; i < COUNT_OF(COPIES); i++)
        if (!strcmp(op->name, COPIES[i]))
            return true;
    return false;
}

static Status run_copy(const Call *call) {
    Eval threaded = call->io;
    threaded.pool = call->pool;
    return node_eval(&threaded);
}

/* ConvTranspose is the gradient of a convolution's input, with a spelling of its own. */
static bool serves(const Kernel *kernel, const Op *op) {
    return !strcmp(kernel->op,
                   strcmp(op->name, "ConvTranspose") ? op->name : "ai.sard.ConvInputGrad");
}

static bool is_known_float32(const Node *node, const Kernel *kernel) {
    for (int i = 0; i < node->input_count; i++) {
        const Facts *input = node->inputs[i] ? &node->inputs[i]->facts : NULL;
        if (input && (!facts_are_known(input) ||
                      (dtype_is(input->dtype, TYPES_FLOAT) && input->dtype != SARD_FLOAT32)))
            return false;
    }
    return facts_are_known(&node->outputs[0]->facts) &&
           (node->outputs[0]->facts.dtype == SARD_FLOAT32 || kernel->gives_integers);
}

const Kernel *find_kernel(const Node *node) {
    for (size_t i = 0; i < COUNT_OF(KERNELS); i++)
        if (node->op && serves(KERNELS[i], node->op) &&
            (KERNELS[i]->checks_types || is_known_float32(node, KERNELS[i])) &&
            (!KERNELS[i]->accepts || KERNELS[i]->accepts(node)))
            return KERNELS[i];
    return NULL;
}

bool op_has_kernel(const Op *op) {
    for (size_t i = 0; i < COUNT_OF(KERNELS); i++)
        if (serves(KERNELS[i], op))
            return true;
    return only_copies(op);
}

static bool takes(const Node *node) {
    return node_is_programmable(node) || find_kernel(node);
}

/* A kernel, a program, or a kernel and the program that follows it. */
typedef struct Bound {
    const Kernel *kernel;
    void (*run)(const Job *job);
    const void *parameters;
    int input_count; /* the kernel's */
    const BoundProgram *program;
    bool is_epilogue; /* else the program is a pass of its own */
    /* The output that the kernel writes to, for the program to replace; or one of the below. */
    int accumulator;
    size_t accumulator_offset;
    bool stores_once;
} Bound;

enum { IN_SCRATCH = -1, NOWHERE = -2 };

static Status run(const Call *call) {
    const Bound *bound = call->parameters;
    if (call->io.output_count == 1 && tensor_count(call->io.outputs[0]) == 0)
        return SARD_OK;
    Call own = *call;
    own.io.input_count = bound->input_count;
    Job job = {&own, bound->parameters};
    if (bound->kernel && bound->accumulator != NOWHERE)
        job.output = bound->accumulator == IN_SCRATCH
                         ? (void *)((char *)call->scratch + bound->accumulator_offset)
                         : call->io.outputs[bound->accumulator]->data;
    Epilogue epilogue;
    if (bound->program)
        epilogue_init(&epilogue, bound->program, call, job.output, bound->stores_once);
    job.epilogue = bound->is_epilogue ? &epilogue : NULL;
    if (bound->kernel && (!bound->program || tensor_count(call->io.outputs[0]) > 0))
        bound->run(&job);
    if (bound->program && !bound->is_epilogue)
        run_whole_program(&epilogue, call->pool);
    return SARD_OK;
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

static Status bind(const Bind *bind, Step *step) {
    const Fused *fused = bind->node->op == &FUSED_OP ? bind->node->payload : NULL;
    const Node *node = fused ? fused->anchor : bind->node;
    const Kernel *kernel = node ? kernel_of(node) : NULL;
    if (!kernel && !fused) {
        step->run = only_copies(bind->node->op) ? run_copy : NULL;
        return SARD_OK;
    }
    Bound *bound = NEW(bind->arena, Bound);
    uint64_t *may_reuse = NEW_ARRAY(bind->arena, uint64_t, bind->node->output_count);
    TRY_MEMORY(bound && may_reuse, bind->error);
    bound->kernel = kernel;
    if (kernel)
        TRY(bind_kernel(bind, node, bound, step));
    if (fused) {
        TRY(bind_fused(bind, fused, bound, step));
        allow_reuse(bind, fused, bound, may_reuse);
    } else {
        may_reuse[0] = kernel->may_reuse;
    }
    step->run = run;
    step->parameters = bound;
    step->may_reuse = may_reuse;
    return SARD_OK;
}

Status cpu_backend(Precision precision, const Backend **backend, Error *error) {
    static const Backend CPU = {"cpu", PRECISION_FLOAT32, takes, cpu_lower, bind},
                         ROUNDING = {"cpu", PRECISION_BFLOAT16, takes, cpu_lower, bind};
    *backend = precision == PRECISION_BFLOAT16 ? &ROUNDING : &CPU;
    if (simd())
        return SARD_OK;
    Phrase available = {""};
    for (int i = 0; kernels_available(i); i++)
        phrase_append(&available, "%s%s", i ? ", " : "", kernels_available(i)->name);
    return FAIL(error, SARD_UNSUPPORTED, "SARD_ISA is '%s', but this processor has only %s",
                getenv("SARD_ISA"), available.text);
}

const char *cpu_instruction_set(void) {
    return simd() ? simd()->name : "none";
}
