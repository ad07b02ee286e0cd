/* MatMul with its factors' transpositions and a scale, and Gemm with an activation. */
#include "ir/builder.h"
#include "ir/infer.h"
#include "ir/schema.h"

#include <string.h>

/* transBatch moves axis 0 behind the other batch axes; then trans swaps the last two. */
static void factor_order(const Node *node, int index, int rank, int64_t *perm) {
    bool moves_first = node_int(node, index ? "transBatchB" : "transBatchA", 0) != 0;
    for (int axis = 0; axis < rank; axis++)
        perm[axis] = moves_first && axis < rank - 1 ? (axis + 1) % (rank - 1) : axis;
    if (rank > 1 && node_int(node, index ? "transB" : "transA", 0)) {
        perm[rank - 1] = perm[rank - 2];
        perm[rank - 2] = rank - 1;
    }
}

static Status infer_matmul(Infer *in) {
    Facts factors[2];
    Dim dims[2][MAX_RANK];
    for (int i = 0; i < 2; i++) {
        const Facts *x = in->inputs[i];
        int64_t perm[MAX_RANK];
        factor_order(in->node, i, x->rank, perm);
        for (int axis = 0; axis < x->rank; axis++)
            dims[i][axis] = x->dims[perm[axis]];
        factors[i] = (Facts){.dtype = x->dtype, .rank = x->rank, .dims = dims[i]};
    }
    Infer plain = *in;
    plain.inputs = (const Facts *[]){&factors[0], &factors[1]};
    return op_find("MatMul")->infer(&plain);
}

static Value *factor(Builder *b, const Node *node, int index) {
    int64_t perm[MAX_RANK];
    factor_order(node, index, node->inputs[index]->facts.rank, perm);
    return build_transpose(b, node->inputs[index], perm);
}

static void expand_matmul(Builder *b, const Node *node, Value **results) {
    Value *product = OP(b, "MatMul", factor(b, node, 0), factor(b, node, 1));
    results[0] =
        OP(b, "Mul", product, build_scalar_like(b, node->inputs[0], node_float(node, "alpha", 1)));
}

static const char *const ACTIVATIONS[] = {"Elu",  "HardSigmoid",    "LeakyRelu", "Relu",
                                          "Selu", "Sigmoid",        "Softplus",  "Softsign",
                                          "Tanh", "ThresholdedRelu"};

static Status infer_gemm(Infer *in) {
    const char *activation = node_string(in->node, "activation", NULL);
    bool is_known = !activation;
    for (size_t i = 0; i < COUNT_OF(ACTIVATIONS) && !is_known; i++)
        is_known = !strcmp(activation, ACTIVATIONS[i]);
    if (!is_known)
        return FAIL(in->error, SARD_UNSUPPORTED, "sard does not support its activation '%s'",
                    activation);
    return op_find("Gemm")->infer(in);
}

/* The node's activation_alpha is the activation's alpha, and so on. */
static Value *activated(Builder *b, const Node *node, const char *activation, Value *x) {
    static const char *const SETTINGS[] = {"activation_alpha", "activation_beta",
                                           "activation_gamma"};
    Attr attrs[COUNT_OF(SETTINGS)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++)
        if (node_attr(node, SETTINGS[i]))
            attrs[count++] =
                attr_float(strchr(SETTINGS[i], '_') + 1, node_float(node, SETTINGS[i], 0));
    return OP_WITH(b, activation, ((Attrs){attrs, count}), x);
}

static void expand_gemm(Builder *b, const Node *node, Value **results) {
    const char *activation = node_string(node, "activation", NULL);
    Value *y = build_value(b, "Gemm",
                           ATTRS(attr_float("alpha", node_float(node, "alpha", 1)),
                                 attr_float("beta", node_float(node, "beta", 1)),
                                 attr_int("transA", node_int(node, "transA", 0)),
                                 attr_int("transB", node_int(node, "transB", 0))),
                           node->inputs, node->input_count);
    results[0] = activation ? activated(b, node, activation, y) : y;
}

OPERATORS(fused_products) = {
    {.name = "com.microsoft.FusedMatMul",
     .oldest = 1,
     .roles = {ROLE_WEIGHT, ROLE_WEIGHT},
     .schema = SCHEMA(SCHEMA_INPUTS(2, {"A", SCHEMA_FLOATS}, {"B", SCHEMA_FLOATS}),
                      SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS}),
                      SCHEMA_ATTRS({"alpha", ATTR_FLOAT}, {"transA", ATTR_INT},
                                   {"transB", ATTR_INT}, {"transBatchA", ATTR_INT},
                                   {"transBatchB", ATTR_INT})),
     .infer = infer_matmul,
     .expand = expand_matmul},
    {.name = "com.microsoft.FusedGemm",
     .oldest = 1,
     .roles = {ROLE_WEIGHT, ROLE_WEIGHT, ROLE_WEIGHT},
     .schema = SCHEMA(SCHEMA_INPUTS(2, {"A", SCHEMA_FLOATS}, {"B", SCHEMA_FLOATS},
                                    {"C", SCHEMA_FLOATS, 0, true}),
                      SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS}),
                      SCHEMA_ATTRS({"activation", ATTR_STRING}, {"activation_alpha", ATTR_FLOAT},
                                   {"activation_beta", ATTR_FLOAT},
                                   {"activation_gamma", ATTR_FLOAT}, {"alpha", ATTR_FLOAT},
                                   {"beta", ATTR_FLOAT}, {"transA", ATTR_INT},
                                   {"transB", ATTR_INT})),
     .infer = infer_gemm,
     .expand = expand_gemm},
    END_OF_OPERATORS,
};
