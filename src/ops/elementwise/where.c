#include "ir/builder.h"
#include "ir/eval.h"
#include "ops/elementwise/binary.h"

#include <string.h>

static Status infer(Infer *in) {
    DimList shape, condition, chosen, otherwise;
    TRY(infer_broadcast_inputs(in, &shape));
    TRY(infer_output(in, 0, in->inputs[1]->dtype, shape.count, shape.at));
    int64_t count = facts_fixed_count(&in->outputs[0]);
    if (!broadcast_contents(in->inputs[0], count, &condition) ||
        !broadcast_contents(in->inputs[1], count, &chosen) ||
        !broadcast_contents(in->inputs[2], count, &otherwise))
        return SARD_OK;
    for (int i = 0; i < count; i++) {
        if (!dim_is_fixed(condition.at[i]))
            return SARD_OK;
        chosen.at[i] = condition.at[i].constant ? chosen.at[i] : otherwise.at[i];
    }
    return infer_contents(in, 0, &chosen);
}

static Status eval(const Eval *e) {
    const Tensor *y = e->outputs[0], *condition = eval_broadcast(e, e->inputs[0], y);
    const Tensor *chosen = eval_broadcast(e, e->inputs[1], y),
                 *otherwise = eval_broadcast(e, e->inputs[2], y);
    TRY_MEMORY(condition && chosen && otherwise, e->error);
    for (int64_t i = 0, count = tensor_count(y); i < count; i++) {
        const Tensor *source = ((const uint8_t *)condition->data)[i] ? chosen : otherwise;
        memcpy(tensor_element(y, i), tensor_element(source, i), dtype_width(y->dtype));
    }
    return SARD_OK;
}

static void grad(const Grad *g) {
    Builder *b = g->builder;
    Value *const *x = g->node->inputs, *dy = g->dy[0], *zero = build_scalar_like(b, dy, 0);
    if (g->needs[1])
        g->dx[1] = build_unbroadcast(b, OP(b, "Where", x[0], dy, zero), x[1]);
    if (g->needs[2])
        g->dx[2] = build_unbroadcast(b, OP(b, "Where", x[0], zero, dy), x[2]);
}

/* Gate(x, a, b) is x where a > b, and zero elsewhere: the gradient of Relu and Clip. */
static Status infer_gate(Infer *in) {
    DimList shape;
    TRY(infer_broadcast_inputs(in, &shape));
    return infer_output(in, 0, in->inputs[0]->dtype, shape.count, shape.at);
}

static void expand_gate(Builder *b, const Node *node, Value **results) {
    Value *const *x = node->inputs;
    results[0] = OP(b, "Where", OP(b, "Greater", x[1], x[2]), x[0], build_scalar_like(b, x[0], 0));
}

OPERATORS(where) = {
    {.name = "Where",
     .oldest = 9,
     .traits = OP_ELEMENTWISE | OP_MOVES_DATA,
     .infer = infer,
     .eval = eval,
     .grad = grad},
    {.name = "ai.sard.Gate", .traits = OP_ELEMENTWISE, .infer = infer_gate, .expand = expand_gate},
    END_OF_OPERATORS,
};
