/* alpha * A B + beta * C. A back end reads transposed factors in place and fuses the rest. */
#include "ir/builder.h"
#include "ir/infer.h"

static Status infer(Infer *in) {
    const Facts *a = in->inputs[0], *b = in->inputs[1], *c = infer_input(in, 2);
    if (a->rank != 2 || b->rank != 2)
        return INFER_FAIL(in, "both factors must have rank 2");
    int turn_a = node_int(in->node, "transA", 0) != 0,
        turn_b = node_int(in->node, "transB", 0) != 0;
    if (dim_differ(a->dims[!turn_a], b->dims[turn_b]))
        return INFER_FAIL(in, "the inner sizes, %s and %s, differ", dim_text(a->dims[!turn_a]).text,
                          dim_text(b->dims[turn_b]).text);
    Dim dims[] = {a->dims[turn_a], b->dims[!turn_b]};
    if (c)
        TRY(infer_broadcasts_to(in, c, 2, dims));
    return infer_output(in, 0, a->dtype, 2, dims);
}

static Value *factor(Builder *b, const Node *node, int index, const char *flag) {
    return node_int(node, flag, 0) ? build_swap_last_axes(b, node->inputs[index])
                                   : node->inputs[index];
}

static Value *scaled(Builder *b, Value *x, double scale) {
    return scale == 1 ? x : OP(b, "Mul", x, build_scalar_like(b, x, scale));
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *left = factor(b, node, 0, "transA"), *right = factor(b, node, 1, "transB"),
          *c = node_input(node, 2);
    double beta = node_float(node, "beta", 1);
    results[0] = scaled(b, OP(b, "MatMul", left, right), node_float(node, "alpha", 1));
    if (c && beta != 0)
        results[0] = OP(b, "Add", results[0], scaled(b, c, beta));
}

OPERATORS(gemm) = {
    {.name = "Gemm",
     .oldest = 7,
     .roles = {ROLE_WEIGHT, ROLE_WEIGHT, ROLE_WEIGHT},
     .infer = infer,
     .expand = expand},
    END_OF_OPERATORS,
};
