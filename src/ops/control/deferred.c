/* Nodes that wait to be planned until the ranks of their inputs are known. The runtime makes this
 * operator last of all, so it is never differentiated or exported. Its payload is its outputs'
 * facts. */
#include "ir/op.h"

static Status infer(Infer *in) {
    for (int i = 0; i < in->output_count; i++)
        in->outputs[i] = ((const Facts *)in->node->payload)[i];
    return SARD_OK;
}

static Status compute(const Compute *c) {
    return c->run_body(c, node_attr(c->node, "body")->graph, NULL, c->arena, c->outputs);
}

OPERATORS(deferred) = {
    {.name = "ai.sard.Deferred",
     .traits = OP_INFERS_FROM_LESS,
     .infer = infer,
     .compute = compute,
     .no_grad = "it is made after differentiation"},
    END_OF_OPERATORS,
};
