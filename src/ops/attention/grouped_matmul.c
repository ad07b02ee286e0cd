/* Multiplies each row by the matrices of the groups that it selects. */
#include "ops/attention/forms.h"

enum { ROWS, WEIGHTS, SELECTED, BIAS };

static Status infer(Infer *in) {
    const Facts *const *x = in->inputs, *bias = infer_input(in, BIAS);
    bool is_turned = node_int(in->node, "transB", 0) != 0;
    TRY(infer_rank(in, x[ROWS], "input", 2));
    TRY(infer_rank(in, x[WEIGHTS], "weights", 3));
    TRY(infer_rank(in, x[SELECTED], "group_indices", 2));
    Dim rows = x[ROWS]->dims[0], columns = x[WEIGHTS]->dims[is_turned ? 1 : 2];
    TRY(infer_same_shape(in, x[ROWS], 2, (Dim[]){rows, x[WEIGHTS]->dims[is_turned ? 2 : 1]}));
    TRY(infer_same_shape(in, x[SELECTED], 2, (Dim[]){rows, x[SELECTED]->dims[1]}));
    if (bias)
        TRY(infer_same_shape(in, bias, 2, (Dim[]){x[WEIGHTS]->dims[0], columns}));
    return infer_output(in, 0, x[ROWS]->dtype, 3, (Dim[]){rows, x[SELECTED]->dims[1], columns});
}

/* Every row meets every group, and the selected products are picked out. That is more arithmetic
 * than needed, but gathering a matrix for each selection would take far more memory. */
static void expand(Builder *b, const Node *node, Value **results) {
    Value *const *x = node->inputs, *bias = node_input(node, BIAS);
    Value *weights = build_widened(b, x[WEIGHTS]);
    if (node_int(node, "transB", 0))
        weights = build_swap_last_axes(b, weights);
    Value *products = OP(b, "MatMul", build_widened(b, x[ROWS]), weights);
    if (bias)
        products = OP(b, "Add", products, build_with_axis(b, build_widened(b, bias), 1));
    Value *groups = build_checked_indices(b, x[SELECTED], build_size_of(b, x[WEIGHTS], 0));
    Value *rows = build_size_of(b, x[ROWS], 0);
    Value *picked = OP(b, "Add", OP(b, "Mul", groups, rows), build_counting_along(b, rows, 0, 2));
    Value *listed = OP_WITH(b, "Flatten", ATTRS(attr_int("axis", 2)), products);
    results[0] = build_cast(b, OP(b, "Gather", listed, picked), x[ROWS]->facts.dtype);
}

OPERATORS(grouped_matmul) = {
    {.name = "GroupedMatMul",
     .oldest = 29,
     .roles = {[WEIGHTS] = ROLE_WEIGHT, [BIAS] = ROLE_WEIGHT},
     .infer = infer,
     .expand = expand},
    END_OF_OPERATORS,
};
