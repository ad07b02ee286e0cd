/* The operators of ai.graphcore that call, stop or remember. */
#include "ir/eval.h"
#include "ops/control/bodies.h"
#include "ops/graphcore/composite.h"

#include <string.h>

static Status infer_call(Infer *in) {
    const Graph *callee;
    Facts *arguments = NEW_ARRAY(in->arena, Facts, in->input_count), *results;
    TRY_MEMORY(arguments, in->error);
    TRY(find_body(in, "callee", in->input_count, in->output_count, &callee));
    if (node_int(in->node, "num_outputs", in->output_count) != in->output_count)
        return INFER_FAIL(in, "its num_outputs must be %d", in->output_count);
    for (int i = 0; i < in->input_count; i++)
        arguments[i] = *in->inputs[i];
    TRY(infer_subgraph(in, callee, arguments, true, &results));
    for (int i = 0; i < in->output_count; i++)
        in->outputs[i] = facts_without_contents(&results[i]);
    return SARD_OK;
}

static void expand_call(Builder *b, const Node *node, Value **results) {
    const Graph *callee = node_attr(node, "callee")->graph;
    inline_body(b, callee, body_sources(b, node, callee, node->inputs), results);
}

static void expand_detach(Builder *b, const Node *node, Value **results) {
    results[0] = OP(b, "ai.sard.StopGradient", node->inputs[0]);
}

static void expand_to_input(Builder *b, const Node *node, Value **results) {
    (void)b;
    results[0] = node->inputs[0];
}

static Status infer_abort(Infer *in) {
    TRY(check_one_element(in, 0, "condition"));
    return infer_output(in, 0, SARD_BOOL, 0, NULL);
}

static Status eval_abort(const Eval *e) {
    const Tensor *condition = eval_input(e, 0);
    if (!condition || tensor_real_at(condition, 0) != 0)
        return EVAL_FAIL(e, "it aborted the run");
    return eval_store_ints(e, 0, &(int64_t){1});
}

static Status infer_update(Infer *in) {
    TRY(infer_same_shape(in, in->inputs[1], in->inputs[0]->rank, in->inputs[0]->dims));
    return infer_like_input(in);
}

/* The session or trainer has made a variable of the initializer. */
static Status compute_update(const Compute *c) {
    const Tensor *variable = c->node->inputs[0]->variable;
    if (!variable)
        return FAIL(c->error, SARD_INVALID_MODEL,
                    "it and its variable, an initializer, must be in the main graph");
    if (tensor_bytes(variable))
        memmove(variable->data, c->inputs[1]->data, tensor_bytes(variable));
    c->outputs[0] = *variable;
    return SARD_OK;
}

OPERATORS(graphcore_control) = {
    {GRAPHCORE(Call), .infer = infer_call, .expand = expand_call},
    {COMPOSITE(Detach, expand_detach), .roles = {ROLE_OPERAND},
     .no_grad = "it stops gradients, without an error"},
    {.name = "ai.sard.StopGradient",
     .traits = OP_FLAT | OP_MOVES_DATA, /* as a view, it would be dropped as idle */
     .infer = infer_like_input,
     .eval = eval_copy,
     .expand = expand_to_input},
    {GRAPHCORE(Abort), .effect = EFFECT_ORDERED, .traits = OP_ALWAYS_RUNS, .infer = infer_abort,
     .eval = eval_abort},
    {GRAPHCORE(CopyVarUpdate), .effect = EFFECT_ORDERED, .traits = OP_ALWAYS_RUNS,
     .roles = {ROLE_STATISTIC}, .infer = infer_update, .compute = compute_update,
     .no_grad = "it overwrites an initializer"},
    END_OF_OPERATORS,
};
