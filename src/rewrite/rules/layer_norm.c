/* (x - mean) / sqrt(variance + epsilon) * scale + bias, as exporters write it before opset 17. */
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

static Value *match_standardised(const Value *value, double *epsilon) {
    Value *centred = match_input(value, "Div", 0), *x = match_input(centred, "Sub", 0);
    Value *spread = match_input(match_input(value, "Div", 1), "Sqrt", 0);
    Value *square = match_row_mean(match_with_scalar(spread, "Add", epsilon));
    return x && match_row_mean(match_input(centred, "Sub", 1)) == x && is_square_of(square, centred)
               ? x
               : NULL;
}

static bool is_row_of(const Value *row, const Value *x) {
    return row->facts.rank == 1 && dim_equal(row->facts.dims[0], facts_dim(&x->facts, -1));
}

static Refusal fuse_layer_norm(Builder *b, const Node *node, Value **results) {
    for (int side = 0; side < 2; side++) {
        double epsilon;
        Value *x = match_standardised(node->inputs[side], &epsilon),
              *scale = node->inputs[1 - side];
        if (x && facts_same_shape(&x->facts, &node->outputs[0]->facts) && is_row_of(scale, x) &&
            x->facts.dtype == SARD_FLOAT32) {
            results[0] =
                OP_WITH(b, "LayerNormalization", ATTRS(attr_float("epsilon", epsilon)), x, scale);
            return APPLIED;
        }
    }
    return "it does not scale a float32 row that was standardised";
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

const Rule FUSE_LAYER_NORM = {"fuse-layer-norm", "Mul", fuse_layer_norm};
const Rule FUSE_LAYER_NORM_BIAS = {"fuse-layer-norm-bias", "Add", fuse_bias};
