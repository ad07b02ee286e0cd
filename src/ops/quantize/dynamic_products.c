/* Products of a float input, quantized as it arrives, and an 8-bit weight.
 *
 * DynamicMatMul and DynamicConv take (x, w, w's scale, w's zero point). The last two are optional,
 * and the scale broadcasts to the result. A float w has neither, and is quantized as x is. The
 * gradients are those of the float product of the dequantized operands. */
#include "ops/quantize/counterpart.h"
#include "ops/quantize/types.h"

enum { INPUT, WEIGHT, SCALE, ZERO, BIAS };
enum { LEVELS, LEVELS_SCALE, LEVELS_ZERO, PARTS };

typedef struct Product {
    const char *on_floats, *on_integers;
} Product;

static Status infer(Infer *in) {
    const Product *product = in->node->op->details;
    return infer_as_counterpart(in, product->on_floats, in->inputs, 2, SARD_FLOAT32);
}

static void quantize(Builder *b, Value *x, Value **parts) {
    build_node(b, "DynamicQuantizeLinear", NO_ATTRS, &x, 1, parts, PARTS);
}

static bool is_float(const Value *value) {
    return dtype_is(value->facts.dtype, TYPES_FLOAT);
}

static void expand(Builder *b, const Node *node, Value **results) {
    const Product *product = node->op->details;
    Value *x[PARTS], *w[] = {node->inputs[WEIGHT], node_input(node, SCALE), node_input(node, ZERO)};
    quantize(b, node->inputs[INPUT], x);
    if (is_float(node->inputs[WEIGHT]))
        quantize(b, node->inputs[WEIGHT], w);
    Value *sums = OP_WITH(b, product->on_integers, node->attrs, x[LEVELS], w[LEVELS],
                          x[LEVELS_ZERO], w[LEVELS_ZERO]);
    Value *scale =
        w[LEVELS_SCALE] ? OP(b, "Mul", x[LEVELS_SCALE], w[LEVELS_SCALE]) : x[LEVELS_SCALE];
    results[0] = OP(b, "Mul", build_cast(b, sums, SARD_FLOAT32), scale);
}

/* The weight as floats, but for its scale. */
static Value *unscaled_weight(Builder *b, const Node *node) {
    Value *w = node->inputs[WEIGHT], *zero = node_input(node, ZERO);
    if (is_float(w))
        return OP(b, "ai.sard.FakeQuantize", w);
    if (!zero)
        return build_cast(b, w, SARD_FLOAT32);
    if (zero->facts.rank == 1 && node_is(node, "ai.sard.DynamicConv"))
        zero = OP(b, "Unsqueeze", zero, build_axes(b, axis_range(1, w->facts.rank)));
    return OP(b, "Sub", build_cast(b, w, SARD_FLOAT32), build_cast(b, zero, SARD_FLOAT32));
}

static void grad(const Grad *g) {
    Builder *b = g->builder;
    const Node *node = g->node;
    const Product *product = node->op->details;
    Value *x = node->inputs[INPUT], *scale = node_input(node, SCALE), *dy = g->dy[0];
    Value *operands[] = {OP(b, "ai.sard.FakeQuantize", x), unscaled_weight(b, node)};
    if (scale && g->needs[SCALE]) {
        Value *unscaled = OP_WITH(b, node->op->name, node->attrs, x, node->inputs[WEIGHT], NULL,
                                  node_input(node, ZERO));
        g->dx[SCALE] = build_unbroadcast(b, OP(b, "Mul", dy, unscaled), scale);
    }
    dy = scale ? OP(b, "Mul", dy, scale) : dy;
    if (b->status == SARD_OK)
        grad_as_counterpart(g, product->on_floats, operands, dy);
}

static Value *with_bias(Builder *b, Value *y, Value *bias) {
    return bias ? OP(b, "Add", y, bias) : y;
}

/* A MatMul, where the inputs that `scaling` lists do not enlarge the result. */
static Status infer_scaled(Infer *in, DType dtype, const int *scaling, size_t count) {
    TRY(infer_as_counterpart(in, "MatMul", in->inputs, 2, dtype));
    for (size_t i = 0; i < count; i++)
        if (infer_input(in, scaling[i]))
            TRY(infer_broadcasts_to(in, in->inputs[scaling[i]], in->outputs[0].rank,
                                    in->outputs[0].dims));
    return SARD_OK;
}

static Status infer_fused(Infer *in) {
    static const int SCALING[] = {SCALE, BIAS};
    return infer_scaled(in, SARD_FLOAT32, SCALING, COUNT_OF(SCALING));
}

static void expand_fused(Builder *b, const Node *node, Value **results) {
    Value *y = build_value(b, "ai.sard.DynamicMatMul", NO_ATTRS, node->inputs,
                           MIN(node->input_count, BIAS));
    results[0] = with_bias(b, y, node_input(node, BIAS));
}

enum { A, B, A_SCALE, B_SCALE, A_ZERO, B_ZERO, TO_FLOAT_BIAS };

static Status infer_to_float(Infer *in) {
    static const int SCALING[] = {A_SCALE, B_SCALE, TO_FLOAT_BIAS};
    return infer_scaled(in, in->inputs[A_SCALE]->dtype, SCALING, COUNT_OF(SCALING));
}

static void expand_to_float(Builder *b, const Node *node, Value **results) {
    Value *const *x = node->inputs;
    Value *sums =
        OP(b, "MatMulInteger", x[A], x[B], node_input(node, A_ZERO), node_input(node, B_ZERO));
    Value *scale = OP(b, "Mul", build_widened(b, x[A_SCALE]), build_widened(b, x[B_SCALE]));
    Value *y = OP(b, "Mul", build_cast(b, sums, SARD_FLOAT32), scale);
    results[0] =
        with_bias(b, build_cast(b, y, x[A_SCALE]->facts.dtype), node_input(node, TO_FLOAT_BIAS));
}

#define DYNAMIC(...)                                                                               \
    .infer = infer, .expand = expand, .grad = grad, .details = &(const Product) {                  \
        __VA_ARGS__                                                                                \
    }

OPERATORS(dynamic_products) = {
    {.name = "ai.sard.DynamicMatMul", DYNAMIC("MatMul", "MatMulInteger")},
    {.name = "ai.sard.DynamicConv", DYNAMIC("Conv", "ConvInteger")},
    {.name = "com.microsoft.DynamicQuantizeMatMul",
     .oldest = 1,
     .roles = {[BIAS] = ROLE_WEIGHT},
     .schema = SCHEMA(SCHEMA_INPUTS(3, {"A", FLOAT32_TYPE, 0}, {"B", BYTE_TYPES, 1},
                                    {"b_scale", FLOAT32_TYPE, 0},
                                    {"b_zero_point", BYTE_TYPES, 1, true},
                                    {"bias", FLOAT32_TYPE, 0, true}),
                      SCHEMA_OUTPUTS(1, {FLOAT32_TYPE, 0})),
     .infer = infer_fused,
     .expand = expand_fused},
    {.name = "com.microsoft.MatMulIntegerToFloat",
     .oldest = 1,
     .schema = SCHEMA(
         SCHEMA_INPUTS(4, {"A", BYTE_TYPES, 0}, {"B", BYTE_TYPES, 1}, {"a_scale", SCALE_TYPES, 2},
                       {"b_scale", SCALE_TYPES, 2}, {"a_zero_point", BYTE_TYPES, 0, true},
                       {"b_zero_point", BYTE_TYPES, 1, true}, {"bias", SCALE_TYPES, 2, true}),
         SCHEMA_OUTPUTS(1, {SCALE_TYPES, 2})),
     .infer = infer_to_float,
     .expand = expand_to_float},
    END_OF_OPERATORS,
};
