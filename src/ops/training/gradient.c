/* Gradient names values of the graph around it, so importing a model replaces it: see
 * runtime/gradient_nodes.c. */
#include "ir/infer.h"

static Status infer(Infer *in) {
    const Attr *xs = node_attr(in->node, "xs"), *zs = node_attr(in->node, "zs");
    if (xs->count + (zs ? zs->count : 0) != (size_t)in->input_count ||
        xs->count < (size_t)in->output_count)
        return INFER_FAIL(in, "it needs an input for each name in xs and zs, and at most an output "
                              "for each in xs");
    for (int i = 0; i < in->output_count; i++)
        TRY(infer_output_like(in, i, in->inputs[i]));
    return SARD_OK;
}

/* Only one in a subgraph gets this far. */
static Status compute(const Compute *c) {
    return FAIL(c->error, SARD_UNSUPPORTED, "sard runs it only in the main graph");
}

OPERATORS(gradient) = {
    {.name = "ai.onnx.preview.training.Gradient",
     .oldest = 1,
     .infer = infer,
     .compute = compute,
     .no_grad = "it is replaced by other operators, which have their own"},
    END_OF_OPERATORS,
};
