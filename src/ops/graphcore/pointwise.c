/* The elementwise operators of ai.graphcore. */
#include "ops/graphcore/composite.h"
#include "ops/norm/moments.h"

#include <math.h>

#define HALF_TURN 3.14159265358979323846

static Value *number(Builder *b, const Value *like, double value) {
    return build_scalar_like(b, like, value);
}

static Value *is_negative(Builder *b, Value *x) {
    return OP(b, "Less", x, number(b, x, 0));
}

/* Gives y in the type of the node's first input. */
static Value *narrowed(Builder *b, const Node *node, Value *y) {
    return build_cast(b, y, node->inputs[0]->facts.dtype);
}

/* The standard operator that `details` names. */
static void expand_renamed(Builder *b, const Node *node, Value **results) {
    results[0] = build_value(b, node->op->details, NO_ATTRS, node->inputs, node->input_count);
}

static void expand_xnor(Builder *b, const Node *node, Value **results) {
    results[0] = OP(b, "BitwiseNot", OP(b, "BitwiseXor", node->inputs[0], node->inputs[1]));
}

static void expand_gelu(Builder *b, const Node *node, Value **results) {
    results[0] = OP_WITH(b, "Gelu", ATTRS(attr_string("approximate", "tanh")), node->inputs[0]);
}

static void expand_swish(Builder *b, const Node *node, Value **results) {
    results[0] = OP(b, "Mul", node->inputs[0], OP(b, "Sigmoid", node->inputs[0]));
}

static Value *is_near_zero(Builder *b, Value *x) {
    return OP(b, "Less", OP(b, "Abs", x), number(b, x, 0.5));
}

/* Near zero it is 2t / (1 - t), with t = tanh(x / 2), in which nothing cancels. */
static void expand_expm1(Builder *b, const Node *node, Value **results) {
    Value *x = build_widened(b, node->inputs[0]), *one = number(b, x, 1);
    Value *is_near = is_near_zero(b, x), *near = OP(b, "Where", is_near, x, number(b, x, 0));
    Value *t = OP(b, "Tanh", OP(b, "Mul", near, number(b, x, 0.5)));
    results[0] =
        narrowed(b, node,
                 OP(b, "Where", is_near, OP(b, "Div", OP(b, "Add", t, t), OP(b, "Sub", one, t)),
                    OP(b, "Sub", OP(b, "Exp", x), one)));
}

/* Near zero, what rounding took from 1 + x is put back to first order. */
static void expand_log1p(Builder *b, const Node *node, Value **results) {
    Value *x = build_widened(b, node->inputs[0]), *one = number(b, x, 1);
    Value *near = OP(b, "Where", is_near_zero(b, x), x, number(b, x, 0));
    Value *rounded = OP(b, "Add", near, one),
          *lost = OP(b, "Sub", near, OP(b, "Sub", rounded, one));
    results[0] = narrowed(
        b, node, OP(b, "Add", OP(b, "Log", OP(b, "Add", x, one)), OP(b, "Div", lost, rounded)));
}

/* 1 or -1, as the sign bit says: also of a zero. */
static Value *direction(Builder *b, Value *x) {
    Value *is_back = OP(b, "Or", is_negative(b, x), is_negative(b, OP(b, "Reciprocal", x)));
    return OP(b, "Where", is_back, number(b, x, -1), number(b, x, 1));
}

/* The smaller coordinate is divided by the larger, so that the gradient is finite on both axes. */
static void expand_atan2(Builder *b, const Node *node, Value **results) {
    Value *y = build_widened(b, node->inputs[0]), *x = build_widened(b, node->inputs[1]);
    Value *up = direction(b, y), *right = direction(b, x), *infinity = number(b, x, INFINITY);
    Value *is_far = OP(b, "And", OP(b, "Equal", OP(b, "Abs", x), infinity),
                       OP(b, "Equal", OP(b, "Abs", y), infinity));
    y = OP(b, "Where", is_far, up, y);
    x = OP(b, "Where", is_far, right, x);
    Value *is_steep = OP(b, "Greater", OP(b, "Abs", y), OP(b, "Abs", x));
    Value *larger = OP(b, "Where", is_steep, y, x);
    larger = OP(b, "Where", OP(b, "Equal", larger, number(b, x, 0)), right, larger);
    Value *angle = OP(b, "Atan", OP(b, "Div", OP(b, "Where", is_steep, x, y), larger));
    Value *steep = OP(b, "Sub", OP(b, "Mul", up, number(b, x, HALF_TURN / 2)), angle);
    Value *behind = OP(b, "Add", OP(b, "Mul", up, number(b, x, HALF_TURN)), angle);
    results[0] = narrowed(
        b, node,
        OP(b, "Where", is_steep, steep, OP(b, "Where", is_negative(b, right), behind, angle)));
}

static Value *truncated_rest(Builder *b, Value *dividend, Value *divisor) {
    return OP_WITH(b, "Mod", ATTRS(attr_int("fmod", 1)), dividend, divisor);
}

static void expand_fmod(Builder *b, const Node *node, Value **results) {
    results[0] = truncated_rest(b, node->inputs[0], node->inputs[1]);
}

/* Only the newest opsets let Mod floor a float. */
static void expand_remainder(Builder *b, const Node *node, Value **results) {
    Value *divisor = node->inputs[1];
    if (!dtype_is(divisor->facts.dtype, TYPES_FLOAT)) {
        results[0] = OP(b, "Mod", node->inputs[0], divisor);
        return;
    }
    Value *rest = truncated_rest(b, node->inputs[0], divisor);
    Value *is_opposed = is_negative(b, OP(b, "Mul", rest, OP(b, "Sign", divisor)));
    results[0] = OP(b, "Where", is_opposed, OP(b, "Add", rest, divisor), rest);
}

static void expand_increment_mod(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0];
    results[0] = truncated_rest(b, OP(b, "Add", x, number(b, x, float_setting(node, "increment"))),
                                number(b, x, float_setting(node, "modulus")));
}

static void expand_round(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0], *even = OP(b, "Round", x);
    Value *is_tie = OP(b, "Equal", OP(b, "Abs", OP(b, "Sub", x, even)), number(b, x, 0.5));
    Value *away = OP(b, "Mul", OP(b, "Ceil", OP(b, "Abs", x)), OP(b, "Sign", x));
    results[0] = OP(b, "Where", is_tie, away, even);
}

/* Integers are scaled as reals, and truncated afterwards. */
static Value *scaled(Builder *b, Value *x, Value *factor, double fallback) {
    x = dtype_is(x->facts.dtype, TYPES_FLOAT) ? x : build_cast(b, x, SARD_FLOAT64);
    return OP(b, "Mul", x, factor ? build_cast(b, factor, x->facts.dtype) : number(b, x, fallback));
}

static void expand_scale(Builder *b, const Node *node, Value **results) {
    results[0] = narrowed(b, node, scaled(b, node->inputs[0], NULL, float_setting(node, "scale")));
}

static void expand_scaled_add(Builder *b, const Node *node, Value **results) {
    Value *first = scaled(b, node->inputs[0], node_input(node, 2), float_setting(node, "scale0"));
    Value *second = scaled(b, node->inputs[1], node_input(node, 3), float_setting(node, "scale1"));
    results[0] = narrowed(b, node, OP(b, "Add", first, second));
}

static void expand_const_scalar(Builder *b, const Node *node, Value **results) {
    static const char *const OPERATIONS[] = {"Add", "Sub", "Mul", "Div", "Pow", NULL};
    int64_t place = int_setting(node, "scalar_in_index");
    int operation;
    if (!require_choice(b, node, "op", OPERATIONS, &operation) ||
        !require(b, place == 0 || place == 1, "its scalar_in_index must be 0 or 1"))
        return;
    Value *x = node->inputs[0], *value = number(b, x, float_setting(node, "value"));
    results[0] = OP(b, OPERATIONS[operation], place ? x : value, place ? value : x);
}

static void expand_add_bias(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0];
    if (require(b, x->facts.rank >= 2, "its input X needs an axis of channels") &&
        require_shape(b, node, 1, 1, x->facts.dims + 1))
        results[0] = OP(b, "Add", x, build_per_channel(b, node->inputs[1], x->facts.rank));
}

#define POINTWISE(type, expansion)                                                                 \
    {                                                                                              \
        COMPOSITE(type, expansion), .roles = { ROLE_OPERAND, ROLE_OPERAND }                        \
    }
#define RENAMED(type, standard) COMPOSITE(type, expand_renamed), .details = standard

OPERATORS(graphcore_pointwise) = {
    {RENAMED(GeluErf, "Gelu")},
    {RENAMED(NearbyInt, "Round"), .traits = OP_FLAT},
    {RENAMED(BitwiseNot, "BitwiseNot")},
    {RENAMED(BitwiseAnd, "BitwiseAnd")},
    {RENAMED(BitwiseOr, "BitwiseOr")},
    {RENAMED(BitwiseXor, "BitwiseXor")},
    {RENAMED(Nop, "Identity"), .traits = OP_REARRANGES},
    {RENAMED(TensorRemap, "Identity"), .traits = OP_REARRANGES},
    {COMPOSITE(BitwiseXnor, expand_xnor)},
    {COMPOSITE(Round, expand_round), .traits = OP_FLAT},
    {COMPOSITE(IncrementMod, expand_increment_mod)},
    {COMPOSITE(AddBias, expand_add_bias), .roles = {ROLE_OPERAND, ROLE_WEIGHT}},
    POINTWISE(Gelu, expand_gelu),
    POINTWISE(Swish, expand_swish),
    POINTWISE(Expm1, expand_expm1),
    POINTWISE(Log1p, expand_log1p),
    POINTWISE(Atan2, expand_atan2),
    POINTWISE(Fmod, expand_fmod),
    POINTWISE(Remainder, expand_remainder),
    POINTWISE(Scale, expand_scale),
    POINTWISE(ScaledAdd, expand_scaled_add),
    POINTWISE(BinaryConstScalar, expand_const_scalar),
    END_OF_OPERATORS,
};
