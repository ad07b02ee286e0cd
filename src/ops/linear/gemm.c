/* alpha * A B + beta * C. A back end reads transposed factors in place and fuses the rest. */
#include "ir/downgrade.h"
#include "ir/infer.h"

#include <math.h>

enum { ALWAYS_BROADCASTS = 7, LEFT_OF_ANY_RANK = 29 };

static bool is_turned(const Node *node, int index, const Facts *factor) {
    return factor->rank > 1 && node_int(node, index ? "transB" : "transA", 0);
}

static Status infer(Infer *in) {
    const Facts *a = in->inputs[0], *b = in->inputs[1], *c = infer_input(in, 2);
    if (in->node->opset < LEFT_OF_ANY_RANK && (a->rank != 2 || b->rank != 2))
        return INFER_FAIL(in, "both factors must have rank 2");
    if (a->rank == 0 || b->rank != 2)
        return INFER_FAIL(in, "its left factor must have an axis, and its right one two");
    int turn_a = is_turned(in->node, 0, a), turn_b = is_turned(in->node, 1, b);
    Dim depth = facts_dim(a, -1 - turn_a);
    if (dim_differ(depth, b->dims[turn_b]))
        return INFER_FAIL(in, "the inner sizes, %s and %s, differ", dim_text(depth).text,
                          dim_text(b->dims[turn_b]).text);
    DimList shape = facts_shape(a);
    if (turn_a)
        shape.at[a->rank - 2] = facts_dim(a, -1);
    shape.at[a->rank - 1] = b->dims[!turn_b];
    if (c)
        TRY(infer_broadcasts_to(in, c, shape.count, shape.at));
    return infer_output(in, 0, a->dtype, shape.count, shape.at);
}

static Value *factor(Builder *b, const Node *node, int index) {
    Value *x = node->inputs[index];
    return is_turned(node, index, &x->facts) ? build_swap_last_axes(b, x) : x;
}

static Value *scaled(Builder *b, Value *x, double scale, DType dtype) {
    x = build_cast(b, x, dtype);
    return scale == 1 ? x : OP(b, "Mul", x, build_scalar_like(b, x, scale));
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *left = factor(b, node, 0), *right = factor(b, node, 1), *c = node_input(node, 2);
    double alpha = node_float(node, "alpha", 1), beta = node_float(node, "beta", 1);
    /* Integers that are scaled by a fraction are truncated once, at the end. */
    DType dtype = left->facts.dtype;
    bool is_exact = dtype_is(dtype, TYPES_FLOAT) || (alpha == trunc(alpha) && beta == trunc(beta));
    DType working = is_exact ? dtype : SARD_FLOAT64;
    Value *y = scaled(b, OP(b, "MatMul", left, right), alpha, working);
    /* Add alone would let C enlarge a symbolic size that turns out to be 1. */
    if (c && beta != 0)
        y = build_reshape_like(b, OP(b, "Add", y, scaled(b, c, beta, working)), y);
    results[0] = build_cast(b, y, dtype);
}

static bool differs_at(const Node *node, int opset) {
    return node_crosses(node, opset, ALWAYS_BROADCASTS) ||
           (node->opset >= LEFT_OF_ANY_RANK && opset < LEFT_OF_ANY_RANK &&
            node->inputs[0]->facts.rank != 2);
}

static void upgrade(Builder *b, const Node *node, Value **results) {
    build_respelled(b, node, NEWEST_OPSET, ATTRS(attr_omitted("broadcast")), node->inputs,
                    node->input_count, results);
}

static void downgrade(Builder *b, const Node *node, int opset, Value **results) {
    Value *left = node->inputs[0], *c = node_input(node, 2);
    if (differs_at(node, opset))
        builder_fail(b, SARD_UNSUPPORTED, "opset %d multiplies only matrices", opset);
    build_respelled(b, node, opset, NO_ATTRS,
                    VALUES(left, node->inputs[1], c ? c : build_scalar_like(b, left, 0)), results);
}

OPERATORS(gemm) = {
    {.name = "Gemm",
     .oldest = 1,
     .roles = {ROLE_WEIGHT, ROLE_WEIGHT, ROLE_WEIGHT},
     .infer = infer,
     .upgrade = upgrade,
     .differs_at = differs_at,
     .downgrade = downgrade,
     .expand = expand},
    END_OF_OPERATORS,
};
