#include "ir/downgrade.h"
#include "ir/eval.h"

static int clamped_axis(int64_t axis, int rank) {
    return (int)MIN(MAX(axis < 0 ? axis + rank : axis, 0), rank);
}

static int first_axis(const Node *node, int rank) {
    return clamped_axis(node_int(node, "start", 0), rank);
}

static Status infer_shape(Infer *in) {
    const Facts *x = in->inputs[0];
    DimList sizes = {0};
    for (int axis = first_axis(in->node, x->rank);
         axis < clamped_axis(node_int(in->node, "end", x->rank), x->rank); axis++)
        sizes.at[sizes.count++] = x->dims[axis];
    TRY(infer_output(in, 0, SARD_INT64, 1, (Dim[]){dim_of(sizes.count)}));
    return infer_contents(in, 0, &sizes);
}

static Status eval_shape(const Eval *e) {
    return eval_store_ints(e, 0, e->inputs[0]->shape + first_axis(e->node, e->inputs[0]->rank));
}

static void downgrade_shape(Builder *b, const Node *node, int opset, Value **results) {
    if (!node_attr(node, "start") && !node_attr(node, "end")) {
        build_respelled(b, node, opset, NO_ATTRS, node->inputs, 1, results);
        return;
    }
    results[0] = OP(b, "Slice", OP(b, "Shape", node->inputs[0]),
                    INTS(b, node_int(node, "start", 0)), INTS(b, node_int(node, "end", INT64_MAX)));
}

static Status infer_size(Infer *in) {
    TRY(infer_output(in, 0, SARD_INT64, 0, NULL));
    return infer_contents(
        in, 0, &(DimList){1, {dim_product(in->symbols, in->inputs[0]->dims, in->inputs[0]->rank)}});
}

static Status eval_size(const Eval *e) {
    return eval_store_ints(e, 0, &(int64_t){tensor_count(e->inputs[0])});
}

OPERATORS(shape) = {
    {.name = "Shape",
     .oldest = 1,
     .traits = OP_MOVES_DATA,
     .infer = infer_shape,
     .downgrade = downgrade_shape,
     .eval = eval_shape},
    {.name = "Size", .oldest = 1, .traits = OP_MOVES_DATA, .infer = infer_size, .eval = eval_size},
    END_OF_OPERATORS,
};
