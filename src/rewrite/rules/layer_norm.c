/* (x - mean) / sqrt(variance + epsilon) * scale + bias, as exporters write it before opset 17;
 * and the same with no mean and no bias, which is RMSNorm. */
#include "rewrite/match.h"
#include "rewrite/stages.h"

/* The input of a mean over the last axis alone. */
static Value *match_row_mean(const Value *value) {
    const Node *mean = produced_by(value, "ReduceMean");
    uint32_t axes;
    if (!match_reduced_axes(mean, &axes) || !node_int(mean, "keepdims", 1))
        return NULL;
    return axes && axes == 1U << (value->facts.rank - 1) ? mean->inputs[0] : NULL;
}

static bool is_square_of(const Value *square, const Value *x) {
    return (match_input(square, "Pow", 0) == x && match_number(match_input(square, "Pow", 1), 2)) ||
           (match_input(square, "Mul", 0) == x && match_input(square, "Mul", 1) == x);
}

/* The y of 1 / y. */
static Value *match_inverse(const Value *value) {
    if (match_number(match_input(value, "Div", 0), 1) &&
        match_input(value, "Div", 1)->facts.rank == value->facts.rank)
        return match_input(value, "Div", 1);
    return match_input(value, "Reciprocal", 0);
}

static bool is_root_mean_square(const Value *root, const Value *x, double *epsilon) {
    Value *spread = match_input(root, "Sqrt", 0);
    return x && is_square_of(match_row_mean(match_with_scalar(spread, "Add", epsilon)), x);
}

/* The x of x / sqrt(mean(x * x) + epsilon). */
static Value *match_normalised(const Value *value, double *epsilon) {
    for (int side = 0; side < 2; side++) {
        Value *x = match_input(value, "Mul", side);
        if (is_root_mean_square(match_inverse(match_input(value, "Mul", 1 - side)), x, epsilon))
            return x;
    }
    Value *x = match_input(value, "Div", 0);
    return is_root_mean_square(match_input(value, "Div", 1), x, epsilon) ? x : NULL;
}

static Value *match_standardised(const Value *value, double *epsilon) {
    Value *centred = match_normalised(value, epsilon), *x = match_input(centred, "Sub", 0);
    return match_row_mean(match_input(centred, "Sub", 1)) == x ? x : NULL;
}

static bool is_row_of(const Value *row, const Value *x) {
    return row->facts.rank == 1 && dim_equal(row->facts.dims[0], facts_dim(&x->facts, -1));
}

typedef Value *(*Matcher)(const Value *value, double *epsilon);

static Refusal fuse_scaled(Builder *b, const Node *node, Matcher match, const char *name,
                           Value **results) {
    for (int side = 0; side < 2; side++) {
        double epsilon = 0;
        Value *x = match(node->inputs[side], &epsilon), *scale = node->inputs[1 - side];
        if (x && facts_same_shape(&x->facts, &node->outputs[0]->facts) && is_row_of(scale, x) &&
            x->facts.dtype == SARD_FLOAT32) {
            results[0] = OP_WITH(b, name, ATTRS(attr_float("epsilon", epsilon)), x, scale);
            return APPLIED;
        }
    }
    return "it does not scale a float32 row that was normalised";
}

static Refusal fuse_layer_norm(Builder *b, const Node *node, Value **results) {
    return fuse_scaled(b, node, match_standardised, "LayerNormalization", results);
}

static Refusal fuse_rms_norm(Builder *b, const Node *node, Value **results) {
    return fuse_scaled(b, node, match_normalised, "ai.sard.RmsNorm", results);
}

static Refusal fuse_standard_rms_norm(Builder *b, const Node *node, Value **results) {
    return fuse_scaled(b, node, match_normalised, "RMSNormalization", results);
}

static Refusal fuse_bias(Builder *b, const Node *node, Value **results) {
    for (int side = 0; side < 2; side++) {
        const Node *norm = produced_by(node->inputs[side], "LayerNormalization");
        Value *bias = node->inputs[1 - side];
        if (norm && norm->input_count == 2 && norm->output_count == 1 &&
            facts_are_known(&norm->outputs[0]->facts) && is_row_of(bias, norm->inputs[0]) &&
            facts_same_shape(&bias->facts, &norm->inputs[1]->facts)) {
            results[0] = OP_WITH(b, "LayerNormalization", norm->attrs, norm->inputs[0],
                                 norm->inputs[1], bias);
            return APPLIED;
        }
    }
    return "it does not add a row to a LayerNormalization without a bias";
}

const Rule FUSE_LAYER_NORM = {"fuse-layer-norm", "Mul", fuse_layer_norm,
                              "Recognises LayerNormalization; in a file, from opset 17."};
const Rule FUSE_LAYER_NORM_BIAS = {"fuse-layer-norm-bias", "Add", fuse_bias,
                                   "Moves a bias into the LayerNormalization before it."};
const Rule FUSE_RMS_NORM = {"fuse-rms-norm", "Mul", fuse_rms_norm, "Recognises RMS normalisation."};
const Rule FUSE_STANDARD_RMS_NORM = {"fuse-rms-norm", "Mul", fuse_standard_rms_norm,
                                     "Recognises RMSNormalization, from opset 23."};
