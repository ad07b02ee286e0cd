/* Integers carry no gradient, so each stretch from floats through integers back to floats becomes
 * one operator that has a gradient. It expands into the same nodes again. */
#include "rewrite/match.h"
#include "rewrite/stages.h"

#include <string.h>

enum { LEVELS, SCALE, ZERO };

static bool is_same(const Value *a, const Value *b) {
    if (a == b || !a || !b)
        return a == b;
    const Tensor *left = a->facts.data, *right = b->facts.data;
    return left && right && left->dtype == right->dtype && tensor_same_shape(left, right) &&
           (!tensor_bytes(left) || !memcmp(left->data, right->data, tensor_bytes(left)));
}

/* The DynamicQuantizeLinear that gave both of these. */
static const Node *dynamic_quantizer(const Value *levels, const Value *zero) {
    const Node *node = produced_by(levels, "DynamicQuantizeLinear");
    return node && levels == node->outputs[LEVELS] && zero == node->outputs[ZERO] ? node : NULL;
}

static bool undoes(const Node *node, const Node *quantizer) {
    const Value *scale = node->inputs[SCALE], *y = node->outputs[0];
    bool has_same_layout = node_int(node, "axis", 1) == node_int(quantizer, "axis", 1) &&
                           node_int(node, "block_size", 0) == node_int(quantizer, "block_size", 0);
    return is_same(scale, quantizer->inputs[SCALE]) &&
           is_same(node_input(node, ZERO), node_input(quantizer, ZERO)) &&
           (has_same_layout || facts_fixed_count(&scale->facts) == 1) &&
           y->facts.dtype == scale->facts.dtype &&
           y->facts.dtype == quantizer->inputs[0]->facts.dtype;
}

static Refusal fuse_pair(Builder *b, const Node *node, Value **results) {
    const Node *fixed = produced_by(node->inputs[LEVELS], "QuantizeLinear");
    const Node *dynamic = dynamic_quantizer(node->inputs[LEVELS], node_input(node, ZERO));
    bool is_dynamic = dynamic && node->inputs[SCALE] == dynamic->outputs[SCALE] &&
                      node->outputs[0]->facts.dtype == SARD_FLOAT32;
    if (!is_dynamic && !(fixed && undoes(node, fixed)))
        return "it does not undo a quantizer";
    const Node *quantizer = is_dynamic ? dynamic : fixed;
    results[0] = build_value(b, "ai.sard.FakeQuantize", quantizer->attrs, quantizer->inputs,
                             quantizer->input_count);
    return APPLIED;
}

/* Whether `product` is `factor` times `*other`, which is NULL for one. */
static bool has_factor(const Value *product, const Value *factor, Value **other) {
    *other = NULL;
    for (int side = 0; side < 2; side++)
        if (match_input(product, "Mul", side) == factor)
            *other = match_input(product, "Mul", 1 - side);
    return *other || product == factor;
}

/* Cast(product of integers) * (the input's scale * the weight's). */
static Value *dynamic_product(Builder *b, const Value *cast, const Value *scales) {
    const Value *sums = match_input(cast, "Cast", 0);
    const Node *conv = produced_by(sums, "ConvInteger");
    const Node *product = conv ? conv : produced_by(sums, "MatMulInteger");
    const Node *left =
        product ? dynamic_quantizer(product->inputs[0], node_input(product, 2)) : NULL;
    Value *scale;
    if (!left || !has_factor(scales, left->outputs[SCALE], &scale))
        return NULL;
    const char *name = conv ? "ai.sard.DynamicConv" : "ai.sard.DynamicMatMul";
    Value *w = product->inputs[1], *zero = node_input(product, 3);
    const Node *right = dynamic_quantizer(w, zero);
    if (right && scale == right->outputs[SCALE])
        return OP_WITH(b, name, product->attrs, left->inputs[0], right->inputs[0]);
    return OP_WITH(b, name, product->attrs, left->inputs[0], w, scale, zero);
}

static Refusal fuse_product(Builder *b, const Node *node, Value **results) {
    for (int side = 0; side < 2; side++) {
        const Value *cast = node->inputs[side];
        Value *fused = facts_same_shape(&cast->facts, &node->outputs[0]->facts)
                           ? dynamic_product(b, cast, node->inputs[1 - side])
                           : NULL;
        if (fused) {
            results[0] = fused;
            return APPLIED;
        }
    }
    return "it does not scale a product of dynamically quantized integers";
}

const Rule FUSE_FAKE_QUANTIZE = {
    "fuse-fake-quantize", "DequantizeLinear", fuse_pair,
    "Makes one node, which has a gradient, of QuantizeLinear and DequantizeLinear."};
const Rule FUSE_DYNAMIC_PRODUCT = {
    "fuse-dynamic-product", "Mul", fuse_product,
    "Makes one node, which has a gradient, of a dynamically quantized product."};
