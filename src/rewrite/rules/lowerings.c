/* PopART's lowerings: operators in terms of those that it had kernels for, some of them from
 * ai.graphcore. sard's own kernels are faster and more accurate, so these run only on request. */
#include "ir/body.h"
#include "ir/prints.h"
#include "rewrite/model_rules.h"

#include <string.h>

#define GRAPHCORE(type) GRAPHCORE_DOMAIN "." type
#define QUARTER_TURN 1.57079632679489661923

static Refusal with_domain_imported(Builder *b) {
    Model *model = rule_model(b);
    if (!model_opset(model, GRAPHCORE_DOMAIN))
        builder_check_memory(
            b, LIST_PUSH(&model->arena, &model->opsets, ((OpsetImport){GRAPHCORE_DOMAIN, 1})));
    return APPLIED;
}

static Refusal lower_conv_bias(Builder *b, const Node *node, Value **results) {
    if (!(node_is(node, "Conv") || node_is(node, "ConvTranspose")) || !node_input(node, 2))
        return "it is no convolution with a bias";
    results[0] = OP(b, GRAPHCORE("AddBias"), build_variant(b, node, node->attrs, node->inputs, 2),
                    node->inputs[2]);
    return with_domain_imported(b);
}

static Refusal lower_multi_conv_bias(Builder *b, const Node *node, Value **results) {
    int count = node->output_count;
    Value **operands = build_value_array(b, 2 * (size_t)count);
    if (!operands || node->input_count <= 2 * count)
        return "it has no slots for biases";
    for (int i = 0; i < 2 * count; i++)
        operands[i] = node_input(node, i / 2 * 3 + i % 2);
    build_node(b, node->op->name, node->attrs, operands, 2 * count, results, count);
    for (int i = 0; i < count; i++)
        if (node_input(node, 3 * i + 2))
            results[i] = OP(b, GRAPHCORE("AddBias"), results[i], node_input(node, 3 * i + 2));
    return APPLIED;
}

/* `value` operation x */
static Value *with_scalar(Builder *b, double value, const char *operation, Value *x) {
    return OP_WITH(b, GRAPHCORE("BinaryConstScalar"),
                   ATTRS(attr_string("op", operation), attr_float("value", value),
                         attr_int("scalar_in_index", 0)),
                   x);
}

static Refusal lower_tan(Builder *b, const Node *node, Value **results) {
    Value *sine = OP(b, "Sin", node->inputs[0]);
    results[0] = OP(b, "Div", sine, OP(b, "Cos", node->inputs[0]));
    return APPLIED;
}

static Refusal lower_area(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0];
    Value *square = with_scalar(b, node_is(node, "Asinh") ? 1 : -1, "Add", OP(b, "Mul", x, x));
    results[0] = OP(b, "Log", OP(b, "Add", x, OP(b, "Sqrt", square)));
    return with_domain_imported(b);
}

static Refusal lower_atanh(Builder *b, const Node *node, Value **results) {
    Value *above = with_scalar(b, 1, "Add", node->inputs[0]);
    Value *ratio = OP(b, "Div", above, with_scalar(b, 1, "Sub", node->inputs[0]));
    results[0] = with_scalar(b, 0.5, "Mul", OP(b, "Log", ratio));
    return with_domain_imported(b);
}

static Refusal lower_acos(Builder *b, const Node *node, Value **results) {
    results[0] = with_scalar(b, QUARTER_TURN, "Sub", OP(b, "Asin", node->inputs[0]));
    return with_domain_imported(b);
}

/* Without signs the two remainders are the same, and the sum could wrap. */
static Refusal lower_remainder(Builder *b, const Node *node, Value **results) {
    Value *divisor = node->inputs[1];
    results[0] = OP(b, GRAPHCORE("Fmod"), node->inputs[0], divisor);
    if (!node_int(node, "fmod", 0) && !dtype_is(divisor->facts.dtype, TYPES_UNSIGNED))
        results[0] = OP(b, GRAPHCORE("Fmod"), OP(b, "Add", divisor, results[0]), divisor);
    return with_domain_imported(b);
}

/* Not the operators' expansions, which old opsets cannot spell. A size of 0 copies the batch's. */
static Refusal move_blocks(Builder *b, const Node *node, bool is_to_space, Value **results) {
    static const int64_t PERMS[2][2][6] = {{{0, 3, 5, 1, 2, 4}, {0, 1, 3, 5, 2, 4}},
                                           {{0, 3, 4, 1, 5, 2}, {0, 1, 4, 2, 5, 3}}};
    const Facts *x = &node->inputs[0]->facts, *y = &node->outputs[0]->facts;
    for (int axis = 1; axis < 4; axis++)
        if (x->rank != 4 || y->rank != 4 || !dim_is_fixed(x->dims[axis]) ||
            !x->dims[axis].constant || !dim_is_fixed(y->dims[axis]))
            return "the size of its images is not fixed";
    int64_t block = node_int(node, "blocksize", 1), c = (is_to_space ? y : x)->dims[1].constant;
    int64_t h = x->dims[2].constant, w = x->dims[3].constant;
    bool is_crd = !strcmp(node_string(node, "mode", "DCR"), "CRD");
    Value *split = !is_to_space ? INTS(b, 0, c, h / block, block, w / block, block)
                   : is_crd     ? INTS(b, 0, c, block, block, h, w)
                                : INTS(b, 0, block, block, c, h, w);
    Value *moved =
        build_transpose(b, OP(b, "Reshape", node->inputs[0], split), PERMS[is_to_space][is_crd]);
    results[0] = OP(b, "Reshape", moved,
                    INTS(b, 0, y->dims[1].constant, y->dims[2].constant, y->dims[3].constant));
    return APPLIED;
}

static Refusal lower_depth_to_space(Builder *b, const Node *node, Value **results) {
    if (!node_is(node, "DepthToSpace") && !node_is(node, GRAPHCORE("DepthToSpace")))
        return "it is no DepthToSpace";
    return move_blocks(b, node, true, results);
}

static Refusal lower_space_to_depth(Builder *b, const Node *node, Value **results) {
    return move_blocks(b, node, false, results);
}

static Value *scaled_by(Builder *b, const Node *node, const char *name, Value *x) {
    return OP_WITH(b, GRAPHCORE("Scale"), ATTRS(attr_float("scale", node_float(node, name, 1))), x);
}

static Refusal lower_gemm(Builder *b, const Node *node, Value **results) {
    Value *factors[2];
    for (int i = 0; i < 2; i++) {
        bool is_flagged = node_int(node, i ? "transB" : "transA", 0);
        factors[i] = is_flagged ? build_swap_last_axes(b, node->inputs[i]) : node->inputs[i];
    }
    results[0] = scaled_by(b, node, "alpha", OP(b, "MatMul", factors[0], factors[1]));
    if (node_input(node, 2) && node_float(node, "beta", 1) != 0)
        results[0] = OP(b, "Add", results[0], scaled_by(b, node, "beta", node->inputs[2]));
    return with_domain_imported(b);
}

const Rule LOWERINGS[] = {
    {"lower-conv-bias", NULL, lower_conv_bias, "Moves a convolution's bias into an AddBias."},
    {"lower-multi-conv-bias", GRAPHCORE("MultiConv"), lower_multi_conv_bias,
     "Moves a MultiConv's biases into AddBias nodes."},
    {"lower-tan", "Tan", lower_tan, "Makes Sin / Cos of a Tan."},
    {"lower-asinh", "Asinh", lower_area, "Makes a logarithm of an Asinh."},
    {"lower-acosh", "Acosh", lower_area, "Makes a logarithm of an Acosh."},
    {"lower-atanh", "Atanh", lower_atanh, "Makes a logarithm of an Atanh."},
    {"lower-acos", "Acos", lower_acos, "Makes a quarter turn less Asin of an Acos."},
    {"lower-remainder", GRAPHCORE("Remainder"), lower_remainder, "Makes two Fmods of a Remainder."},
    {"lower-mod", "Mod", lower_remainder, "Makes one or two Fmods of a Mod."},
    {"lower-depth-to-space", NULL, lower_depth_to_space,
     "Makes Reshapes and a Transpose of a DepthToSpace."},
    {"lower-space-to-depth", "SpaceToDepth", lower_space_to_depth,
     "Makes Reshapes and a Transpose of a SpaceToDepth."},
    {"lower-gemm", "Gemm", lower_gemm, "Makes Transposes, a MatMul, Scales and an Add of a Gemm."},
};
