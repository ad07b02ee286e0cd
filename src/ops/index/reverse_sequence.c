#include "ops/index/rows.h"

#include <inttypes.h>

static int batch_axis_of(const Node *node) {
    return (int)node_int(node, "batch_axis", 1);
}

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0];
    int64_t batch = node_int(in->node, "batch_axis", 1), time = node_int(in->node, "time_axis", 0);
    if (x->rank < 2)
        return INFER_FAIL(in, "its input needs at least 2 axes");
    if (!(batch == 0 && time == 1) && !(batch == 1 && time == 0))
        return INFER_FAIL(in, "of its batch_axis and time_axis, one must be 0 and the other 1");
    TRY(infer_same_shape(in, in->inputs[1], 1, &x->dims[batch]));
    return infer_like_input(in);
}

static Status eval(const Eval *e) {
    const Tensor *x = e->inputs[0];
    int batch_axis = batch_axis_of(e->node), time_axis = 1 - batch_axis;
    int64_t steps = x->shape[time_axis], count = tensor_span(x, 0, 2);
    const int64_t strides[] = {x->shape[1], 1};
    Rows rows = {NEW_ARRAY(e->scratch, int64_t, count), count, tensor_span(x, 2, x->rank)};
    TRY_MEMORY(rows.offsets, e->error);
    for (int64_t sequence = 0; sequence < x->shape[batch_axis]; sequence++) {
        int64_t length = tensor_int_at(e->inputs[1], sequence),
                first = sequence * strides[batch_axis];
        if (length < 0 || length > steps)
            return EVAL_FAIL(e, "a length of %" PRId64 " is out of range for %" PRId64 " steps",
                             length, steps);
        for (int64_t step = 0; step < steps; step++) {
            int64_t source = step < length ? length - 1 - step : step;
            rows.offsets[first + step * strides[time_axis]] =
                (first + source * strides[time_axis]) * rows.length;
        }
    }
    rows_gather(e->pool, &rows, x, e->outputs[0]);
    return SARD_OK;
}

static void grad(const Grad *g) {
    g->dx[0] = OP_WITH(g->builder, "ReverseSequence", g->node->attrs, g->dy[0], g->node->inputs[1]);
}

OPERATORS(reverse_sequence) = {
    {.name = "ReverseSequence",
     .oldest = 10,
     .traits = OP_MOVES_DATA,
     .infer = infer,
     .eval = eval,
     .grad = grad},
    END_OF_OPERATORS,
};
