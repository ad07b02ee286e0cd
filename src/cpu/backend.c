/* The CPU back end's side of the contract: which kernel takes a node, and binding it. */
#include "cpu/bound.h"
#include "cpu/cpu.h"
#include "cpu/lower.h"
#include "cpu/pipeline.h"

#include <stdlib.h>
#include <string.h>

extern const Kernel QUANTIZE, DEQUANTIZE, DYNAMIC_QUANTIZE;
extern const Kernel MATMUL, DEPTHWISE, DEPTHWISE_INPUT_GRAD, DEPTHWISE_WEIGHT_GRAD, CONV,
    CONV_INPUT_GRAD, CONV_WEIGHT_GRAD, MAX_POOL, MAX_POOL_CHOICES, MAX_POOL_GRAD, AVERAGE_POOL,
    AVERAGE_POOL_GRAD, ATTENTION, ATTENTION_GRAD, SOFTMAX, SOFTMAX_GRAD, CROSS_ENTROPY,
    CROSS_ENTROPY_GRAD, LAYER_NORM, LAYER_NORM_GRAD, RMS_NORM, RMS_NORM_GRAD, REDUCE_SUM,
    REDUCE_MEAN, UNBROADCAST, TRANSPOSE;
extern const Kernel REDUCE_MAX, PAD, PAD_GRAD, RESIZE, RESIZE_GRAD, DROPOUT, CAST_HALVES,
    SPARSE_ROWS, POINTWISE_WEIGHT_GRAD, RECURRENCE, RECURRENCE_GRAD, NARROW_GROUPS,
    NARROW_GROUPS_INPUT_GRAD, NARROW_GROUPS_WEIGHT_GRAD;

/* Of two kernels for one operator, the more particular comes first. */
static const Kernel *const KERNELS[] = {
    &MATMUL,
    &QUANTIZE,
    &DEQUANTIZE,
    &DYNAMIC_QUANTIZE,
    &DEPTHWISE,
    &DEPTHWISE_INPUT_GRAD,
    &DEPTHWISE_WEIGHT_GRAD,
    &NARROW_GROUPS,
    &NARROW_GROUPS_INPUT_GRAD,
    &NARROW_GROUPS_WEIGHT_GRAD,
    &CONV,
    &CONV_INPUT_GRAD,
    &POINTWISE_WEIGHT_GRAD,
    &CONV_WEIGHT_GRAD,
    &MAX_POOL,
    &MAX_POOL_CHOICES,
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

static Status bind(const Bind *bind, Step *step) {
    const Fused *fused = bind->node->op == &FUSED_OP ? bind->node->payload : NULL;
    const Node *node = fused ? fused->anchor : bind->node;
    const Kernel *kernel = node ? kernel_of(node) : NULL;
    if (!kernel && !fused) {
        step->run = only_copies(bind->node->op) ? run_copy : NULL;
        return SARD_OK;
    }
    return bind_step(bind, kernel, node, fused, step);
}

Status cpu_backend(Precision precision, const Backend **backend, Error *error) {
    static const Backend CPU = {"cpu", PRECISION_FLOAT32,     takes, cpu_lower,
                                bind,  .join = form_pipelines},
                         ROUNDING = {"cpu", PRECISION_BFLOAT16,    takes, cpu_lower,
                                     bind,  .join = form_pipelines};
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
