#include "ir/downgrade.h"
#include "ir/eval.h"
#include "ops/index/positions.h"

#include <string.h>

static Status infer(Infer *in) {
    const Facts *diagonal = infer_input(in, 1);
    if (in->inputs[0]->rank < 2)
        return INFER_FAIL(in, "its input needs at least 2 axes");
    if (diagonal && facts_shape_is_fixed(diagonal) && facts_fixed_count(diagonal) != 1)
        return INFER_FAIL(in, "its diagonal must be a scalar");
    return infer_like_input(in);
}

static Status eval(const Eval *e) {
    const Tensor *y = e->outputs[0];
    int64_t rows = y->shape[y->rank - 2], columns = y->shape[y->rank - 1];
    int64_t diagonal = eval_input(e, 1) ? tensor_int_at(e->inputs[1], 0) : 0;
    bool is_upper = node_int(e->node, "upper", 1) != 0;
    diagonal = MIN(MAX(diagonal, -rows), columns);
    tensor_copy_data(e->inputs[0], y);
    for (int64_t row = 0, total = tensor_count(y) / columns; row < total; row++) {
        int64_t edge = MIN(MAX(row % rows + diagonal + !is_upper, 0), columns);
        int64_t first = is_upper ? 0 : edge, end = is_upper ? edge : columns;
        memset(tensor_element(y, row * columns + first), 0,
               (size_t)(end - first) * dtype_width(y->dtype));
    }
    return SARD_OK;
}

static void grad(const Grad *g) {
    g->dx[0] = OP_WITH(g->builder, "Trilu", g->node->attrs, g->dy[0], node_input(g->node, 1));
}

static void downgrade(Builder *b, const Node *node, int opset, Value **results) {
    Value *x = node->inputs[0], *diagonal = node_input(node, 1), *shape = build_shape(b, x);
    Value *rows = build_counting(b, OP(b, "Gather", shape, build_int(b, -2)));
    Value *columns = build_counting(b, OP(b, "Gather", shape, build_int(b, -1)));
    Value *offsets = OP(b, "Sub", columns, OP(b, "Unsqueeze", rows, INTS(b, 1)));
    Value *is_cleared = OP(b, node_int(node, "upper", 1) ? "Less" : "Greater", offsets,
                           diagonal ? diagonal : build_int(b, 0));
    (void)opset;
    /* ONNX Runtime has no Where on booleans. */
    results[0] = x->facts.dtype == SARD_BOOL
                     ? OP(b, "And", x, OP(b, "Not", is_cleared))
                     : OP(b, "Where", is_cleared, build_scalar_like(b, x, 0), x);
}

OPERATORS(trilu) = {
    {.name = "Trilu",
     .oldest = 14,
     .traits = OP_MOVES_DATA,
     .infer = infer,
     .downgrade = downgrade,
     .eval = eval,
     .grad = grad},
    END_OF_OPERATORS,
};
