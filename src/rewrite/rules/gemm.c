/* A product of two matrices, with what is added to it and the transposition of its factors. */
#include "rewrite/model_rules.h"

enum { ADDEND = 2 };

/* Runtimes have Gemm for floats alone, and recognise a quantised MatMul as it is. */
static bool is_plain_product(const Node *node) {
    return node_is(node, "MatMul") && node->inputs[0]->facts.rank == 2 &&
           node->inputs[1]->facts.rank == 2 &&
           dtype_is(node->outputs[0]->facts.dtype, TYPES_FLOAT) &&
           !produced_by(node->inputs[1], "DequantizeLinear");
}

static Refusal fuse_addend(Builder *b, const Node *node, Value **results) {
    for (int side = 0; side < 2; side++) {
        const Value *product = node->inputs[side];
        const Node *gemm = only_feeds(b, product, "Gemm"),
                   *matmul = only_feeds(b, product, "MatMul");
        bool is_open = gemm ? !node_input(gemm, ADDEND) && node_float(gemm, "beta", 1) == 1
                            : is_plain_product(matmul);
        if (!is_open || !facts_same_shape(&product->facts, &node->outputs[0]->facts))
            continue;
        Value *const *factors = product->producer->inputs;
        results[0] = OP_WITH(b, "Gemm", product->producer->attrs, factors[0], factors[1],
                             node->inputs[1 - side]);
        return APPLIED;
    }
    return "it is not the only reader of a product of two matrices";
}

static Refusal fuse_gemm(Builder *b, const Node *node, Value **results) {
    if (node_is(node, "Add"))
        return fuse_addend(b, node, results);
    for (int side = 0; (node_is(node, "Gemm") || is_plain_product(node)) && side < 2; side++) {
        const char *flag = side ? "transB" : "transA";
        IntList perm;
        Value *inputs[] = {node->inputs[0], node->inputs[1], node_input(node, ADDEND)};
        inputs[side] = match_transpose(inputs[side], &perm);
        if (!inputs[side] || perm_is_identity(&perm))
            continue;
        results[0] = build_value(
            b, "Gemm", attrs_with(b, node, attr_int(flag, !node_int(node, flag, 0))), inputs, 3);
        return APPLIED;
    }
    return "it is not a product with a transposed matrix";
}

const Rule FUSE_GEMM = {"fuse-gemm", NULL, fuse_gemm,
                        "Makes a Gemm of a product of matrices with its Add and Transposes."};
