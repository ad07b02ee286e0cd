/* A user's shape inference and kernel. */
#include "api/custom.h"

#include "ir/eval.h"

_Static_assert((int)SARD_MAX_RANK == (int)MAX_RANK, "the public limit is the real one");

typedef struct InferCall {
    sard_infer_call shown; /* first, so that what the user hands back leads here */
    Infer *in;
} InferCall;

static Dim dim_of_size(sard_size size) {
    return (Dim){size.value, size.symbolic};
}

static sard_size size_of_dim(Dim dim) {
    return (sard_size){dim.constant, dim.symbolic};
}

sard_size sard_size_unknown(const sard_infer_call *call) {
    return size_of_dim(dim_unknown(((const InferCall *)call)->in->symbols));
}

sard_size sard_size_combine(const sard_infer_call *call, sard_size a, sard_size_operation operation,
                            sard_size b) {
    static Dim (*const FUNCTIONS[])(Symbols *, Dim, Dim) = {
        [SARD_SIZE_ADD] = dim_add,           [SARD_SIZE_SUBTRACT] = dim_subtract,
        [SARD_SIZE_MULTIPLY] = dim_multiply, [SARD_SIZE_FLOOR_DIVIDE] = dim_floor_divide,
        [SARD_SIZE_MIN] = dim_min,           [SARD_SIZE_MAX] = dim_max};
    if (operation < SARD_SIZE_ADD || operation > SARD_SIZE_MAX)
        return sard_size_unknown(call);
    Symbols *symbols = ((const InferCall *)call)->in->symbols;
    return size_of_dim(FUNCTIONS[operation](symbols, dim_of_size(a), dim_of_size(b)));
}

bool sard_sizes_differ(sard_size a, sard_size b) {
    return dim_differ(dim_of_size(a), dim_of_size(b));
}

static sard_facts show_facts(const Facts *facts) {
    sard_facts shown = {SARD_UNDEFINED};
    if (facts)
        shown = (sard_facts){facts->dtype, facts->rank, .data = facts->data};
    for (int axis = 0; axis < shown.rank; axis++)
        shown.sizes[axis] = size_of_dim(facts->dims[axis]);
    return shown;
}

static Status adopt_facts(Infer *in, int index, const sard_facts *given) {
    if (given->dtype != SARD_STRING && !dtype_bits(given->dtype))
        return INFER_FAIL(in, "its shape inference gave output %d no element type", index);
    if (given->rank < 0 || given->rank > MAX_RANK)
        return INFER_FAIL(in, "its shape inference gave output %d the rank %d", index, given->rank);
    if (given->dtype == SARD_STRING && in->node->op->eval)
        return FAIL(in->error, SARD_UNSUPPORTED, "a custom kernel cannot give strings");
    Dim dims[MAX_RANK];
    for (int axis = 0; axis < given->rank; axis++)
        dims[axis] = dim_of_size(given->sizes[axis]);
    return infer_output(in, index, given->dtype, given->rank, dims);
}

static Status infer_in(Arena *scratch, Infer *in) {
    const sard_operator *definition = definition_of(in->node);
    /* There is a first input to be like, even if the node has none. */
    sard_facts *inputs = NEW_ARRAY(scratch, sard_facts, in->input_count + 1);
    sard_facts *outputs = NEW_ARRAY(scratch, sard_facts, in->output_count);
    TRY_MEMORY(inputs && outputs, in->error);
    for (int i = 0; i < in->input_count; i++)
        inputs[i] = show_facts(in->inputs[i]);
    for (int i = 0; i < in->output_count; i++)
        outputs[i] = inputs[0];
    InferCall call = {{in->node, inputs, (size_t)in->input_count, outputs, (size_t)in->output_count,
                       definition->user},
                      in};
    const char *reason = definition->infer ? definition->infer(&call.shown) : NULL;
    if (reason)
        return INFER_FAIL(in, "%s", reason);
    for (int i = 0; i < in->output_count; i++)
        TRY(adopt_facts(in, i, &outputs[i]));
    return SARD_OK;
}

Status custom_infer(Infer *in) {
    Arena scratch = {0};
    Status status = infer_in(&scratch, in);
    arena_free(&scratch);
    return status;
}

/* Weights that are folded are read in place, and most of those in a file are not aligned. */
Status custom_eval(const Eval *e) {
    const sard_operator *definition = definition_of(e->node);
    const Tensor **inputs = NEW_ARRAY(e->scratch, const Tensor *, e->input_count);
    TRY_MEMORY(inputs, e->error);
    for (int i = 0; i < e->input_count; i++) {
        const Tensor *input = e->inputs[i];
        inputs[i] = !input || tensor_is_aligned(input) ? input : tensor_clone(e->scratch, input);
        TRY_MEMORY(inputs[i] || !input, e->error);
    }
    const char *reason =
        definition->kernel(&(sard_kernel_call){e->node, inputs, (size_t)e->input_count, e->outputs,
                                               (size_t)e->output_count, definition->user});
    return reason ? EVAL_FAIL(e, "%s", reason) : SARD_OK;
}
