/* NonZero and Compress, whose sizes depend on data. */
#include "ir/builder.h"
#include "ir/eval.h"
#include "ops/index/order.h"

/* A string counts unless it is empty. */
static bool is_nonzero(const Tensor *x, int64_t index) {
    if (x->dtype == SARD_STRING)
        return ((const String *)x->data)[index].size > 0;
    if (!is_complex(x->dtype))
        return tensor_real_at(x, index) != 0;
    Tensor parts = complex_parts(x);
    return tensor_real_at(&parts, 2 * index) != 0 || tensor_real_at(&parts, 2 * index + 1) != 0;
}

static Status infer_nonzero(Infer *in) {
    const Facts *x = in->inputs[0];
    Dim found = x->data ? dim_of(0) : dim_unknown(in->symbols);
    for (int64_t i = 0, total = x->data ? tensor_count(x->data) : 0; i < total; i++)
        found.constant += is_nonzero(x->data, i);
    return infer_output(in, 0, SARD_INT64, 2, (Dim[]){dim_of(x->rank), found});
}

static Status eval_nonzero(const Eval *e) {
    const Tensor *x = e->inputs[0], *y = e->outputs[0];
    int64_t index[MAX_RANK] = {0};
    for (int64_t i = 0, found = 0; found < y->shape[1]; i++, next_index(x->rank, x->shape, index)) {
        if (!is_nonzero(x, i))
            continue;
        for (int axis = 0; axis < x->rank; axis++)
            narrow_from_ints(y->dtype, &index[axis], 1,
                             tensor_element(y, axis * y->shape[1] + found));
        found++;
    }
    return SARD_OK;
}

static Status infer_compress(Infer *in) {
    const Facts *x = in->inputs[0];
    if (in->inputs[1]->rank != 1)
        return INFER_FAIL(in, "its condition must have rank 1");
    if (!node_attr(in->node, "axis"))
        return infer_output_unsized(in, 0, x->dtype, 1);
    DimList shape = facts_shape(x);
    int axis;
    TRY(infer_axis(in, node_int(in->node, "axis", 0), x->rank, &axis));
    shape.at[axis] = dim_unknown(in->symbols);
    return infer_output(in, 0, x->dtype, shape.count, shape.at);
}

static void expand_compress(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0];
    Value *kept = OP(b, "Squeeze", OP(b, "NonZero", node->inputs[1]), INTS(b, 0));
    if (!node_attr(node, "axis"))
        x = OP(b, "Reshape", x, INTS(b, -1));
    results[0] = OP_WITH(b, "Gather", ATTRS(attr_int("axis", node_int(node, "axis", 0))), x, kept);
}

OPERATORS(nonzero) = {
    {.name = "NonZero",
     .oldest = 9,
     .traits = OP_FLAT | OP_ANY_TYPE,
     .infer = infer_nonzero,
     .eval = eval_nonzero},
    {.name = "Compress", .oldest = 9, .infer = infer_compress, .expand = expand_compress},
    END_OF_OPERATORS,
};
