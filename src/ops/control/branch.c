/* If. */
#include "ir/gradients.h"
#include "ops/control/unwind.h"

static const char *const BRANCHES[] = {"else_branch", "then_branch"};

/* A branch may be wrong for shapes with which it is never taken, so its mistakes are let be. */
static Status infer_branch(const Infer *in, bool is_true, Facts **outputs) {
    const Graph *body;
    TRY(find_body(in, BRANCHES[is_true], 0, in->output_count, &body));
    return infer_subgraph(in, body, NULL, false, outputs);
}

static Status infer(Infer *in) {
    TRY(check_one_element(in, 0, "condition"));
    Facts *results[2];
    IntList known;
    TRY(infer_branch(in, false, &results[0]));
    TRY(infer_branch(in, true, &results[1]));
    for (int i = 0; i < in->output_count; i++) {
        TRY(join_facts(in, &results[1][i], &results[0][i], &in->outputs[i]));
        const Facts *taken =
            facts_ints(in->inputs[0], &known) ? &results[known.at[0] != 0][i] : NULL;
        if (taken && facts_are_known(taken) && in->outputs[i].kind == VALUE_TENSOR)
            in->outputs[i] = *taken;
    }
    return SARD_OK;
}

static Status compute(const Compute *c) {
    const Graph *body = node_attr(c->node, BRANCHES[tensor_int_at(c->inputs[0], 0) != 0])->graph;
    TRY(c->run_body(c, body, NULL, c->arena, c->outputs));
    return wrap_optionals(c);
}

/* Both branches may capture one value, which then gets the sum of two gradients, one of them zero.
 */
static Attr build_backward_branch(const Grad *g, bool is_true) {
    const Node *node = g->node;
    const Graph *forward = node_attr(node, BRANCHES[is_true])->graph;
    int first = body_first_capture(node, forward);
    Builder body = body_builder(g->builder);
    Value **dx = build_value_array(&body, (size_t)node_read_count(node));
    if (dx)
        g->through_body(&body, forward, node->inputs + first, g->dy, g->needs + first, dx + first);
    for (int i = node->input_count; dx && i < node_read_count(node); i++)
        if (g->needs[i])
            body_output(&body, dx[i] ? dx[i] : build_zero_gradient(&body, node->inputs[i]));
    return attr_body(BRANCHES[is_true], &body);
}

static void grad(const Grad *g) {
    Attr when_true = build_backward_branch(g, true), when_false = build_backward_branch(g, false);
    Value **results = build_many(g->builder, "If", ATTRS(when_true, when_false),
                                 &(ValueList){g->node->inputs, 1}, when_true.graph->outputs.count);
    for (int i = g->node->input_count; results && i < node_read_count(g->node); i++)
        g->dx[i] = g->needs[i] ? *results++ : NULL;
}

OPERATORS(branch) = {
    {.name = "If",
     .oldest = 1,
     .traits = OP_INFERS_FROM_LESS,
     .infer = infer,
     .differs_at = control_differs_at,
     .compute = compute,
     .grad = grad},
    END_OF_OPERATORS,
};
