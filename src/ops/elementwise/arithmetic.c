/* Arithmetic on broadcast inputs. Integers wrap, and an integer divided by zero is zero. */
#include "ir/downgrade.h"
#include "ops/elementwise/binary.h"

#include <math.h>

enum { VARIADIC_BROADCASTING = 8 };

static double add(double a, double b) {
    return a + b;
}
static double subtract(double a, double b) {
    return a - b;
}
static double multiply(double a, double b) {
    return a * b;
}
static double divide(double a, double b) {
    return a / b;
}
static double minimum(double a, double b) {
    return a < b || isnan(a) ? a : b;
}
static double maximum(double a, double b) {
    return a > b || isnan(a) ? a : b;
}

#define WRAPPING(name, operator)                                                                   \
    static int64_t name(int64_t a, int64_t b, bool is_signed) {                                    \
        (void)is_signed;                                                                           \
        return (int64_t)((uint64_t)a operator(uint64_t) b);                                        \
    }

WRAPPING(add_ints, +)
WRAPPING(subtract_ints, -)
WRAPPING(multiply_ints, *)

static int64_t divide_ints(int64_t a, int64_t b, bool is_signed) {
    if (b == 0 || (is_signed && b == -1))
        return multiply_ints(a, b, is_signed);
    return is_signed ? a / b : (int64_t)((uint64_t)a / (uint64_t)b);
}

static int64_t power_ints(int64_t base, int64_t exponent, bool is_signed) {
    if (is_signed && exponent < 0 && base != 1 && base != -1)
        return 0;
    int64_t result = 1;
    for (uint64_t bits = (uint64_t)exponent; bits; bits >>= 1) {
        result = bits & 1 ? multiply_ints(result, base, is_signed) : result;
        base = multiply_ints(base, base, is_signed);
    }
    return result;
}

static int64_t min_ints(int64_t a, int64_t b, bool is_signed) {
    return (is_signed ? a < b : (uint64_t)a < (uint64_t)b) ? a : b;
}

static int64_t max_ints(int64_t a, int64_t b, bool is_signed) {
    return min_ints(a, b, is_signed) == a ? b : a;
}

#define ON_SIZES(name, function)                                                                   \
    static bool name(Symbols *symbols, Dim a, Dim b, Dim *result) {                                \
        *result = function(symbols, a, b);                                                         \
        return true;                                                                               \
    }

ON_SIZES(add_sizes, dim_add)
ON_SIZES(subtract_sizes, dim_subtract)
ON_SIZES(multiply_sizes, dim_multiply)
ON_SIZES(min_sizes, dim_min)
ON_SIZES(max_sizes, dim_max)

/* ONNX's division truncates, which is the floor only without negative operands. */
static bool divide_sizes(Symbols *symbols, Dim a, Dim b, Dim *result) {
    *result = dim_floor_divide(symbols, a, b);
    return dim_is_nonnegative(a) && dim_is_nonnegative(b);
}

static void set_gradient(const Grad *g, int input, Value *full) {
    g->dx[input] = build_unbroadcast(g->builder, full, g->node->inputs[input]);
}

static void add_grad(const Grad *g) {
    for (int i = 0; i < g->node->input_count; i++)
        if (g->needs[i])
            set_gradient(g, i, g->dy[0]);
}

static void subtract_grad(const Grad *g) {
    add_grad(g);
    if (g->needs[1])
        g->dx[1] = OP(g->builder, "Neg", g->dx[1]);
}

static void multiply_grad(const Grad *g) {
    for (int i = 0; i < 2; i++)
        if (g->needs[i])
            set_gradient(g, i, OP(g->builder, "Mul", g->dy[0], g->node->inputs[1 - i]));
}

static void divide_grad(const Grad *g) {
    Builder *b = g->builder;
    Value *share = OP(b, "Div", g->dy[0], g->node->inputs[1]);
    set_gradient(g, 0, share);
    if (g->needs[1])
        set_gradient(g, 1, OP(b, "Neg", OP(b, "Mul", share, g->node->outputs[0])));
}

/* Both partial derivatives are taken as zero where their formulas give 0 times infinity. */
static void power_grad(const Grad *g) {
    Builder *b = g->builder;
    Value *base = g->node->inputs[0],
          *exponent = build_cast(b, g->node->inputs[1], base->facts.dtype);
    Value *zero = build_scalar_like(b, base, 0), *one = build_scalar_like(b, base, 1);
    if (g->needs[0]) {
        Value *lowered =
            OP(b, "Where", OP(b, "Equal", exponent, zero), one, OP(b, "Sub", exponent, one));
        set_gradient(g, 0,
                     OP(b, "Mul", g->dy[0], OP(b, "Mul", exponent, OP(b, "Pow", base, lowered))));
    }
    if (g->needs[1]) {
        Value *logarithm = OP(b, "Log", OP(b, "Where", OP(b, "Equal", base, zero), one, base));
        Value *full = OP(b, "Mul", OP(b, "Mul", g->dy[0], g->node->outputs[0]), logarithm);
        set_gradient(g, 1, build_cast(b, full, g->node->inputs[1]->facts.dtype));
    }
}

static Value *is_chosen(const Grad *g, int input) {
    Value *y = g->node->outputs[0];
    return build_cast(g->builder, OP(g->builder, "Equal", g->node->inputs[input], y),
                      y->facts.dtype);
}

/* Inputs that tie share the gradient equally, as in PyTorch. */
static void extremum_grad(const Grad *g) {
    Builder *b = g->builder;
    Value *ties = is_chosen(g, 0);
    for (int i = 1; i < g->node->input_count; i++)
        ties = OP(b, "Add", ties, is_chosen(g, i));
    Value *share = OP(b, "Div", g->dy[0], ties);
    for (int i = 0; i < g->node->input_count; i++)
        if (g->needs[i])
            set_gradient(g, i, OP(b, "Mul", share, is_chosen(g, i)));
}

static void expand_sum(Builder *b, const Node *node, Value **results) {
    results[0] = node->inputs[0];
    for (int i = 1; i < node->input_count; i++)
        results[0] = OP(b, "Add", results[0], node->inputs[i]);
}

static void expand_mean(Builder *b, const Node *node, Value **results) {
    expand_sum(b, node, results);
    results[0] = OP(b, "Div", results[0], build_scalar_like(b, results[0], node->input_count));
}

#define OPERANDS .roles = {ROLE_OPERAND, ROLE_OPERAND}

/* Before opset 12 the exponent has the base's type, which is a float. */
static void downgrade_power(Builder *b, const Node *node, int opset, Value **results) {
    DType dtype = node->inputs[0]->facts.dtype;
    DType working = dtype_is(dtype, TYPES_FLOAT) ? dtype : SARD_FLOAT64;
    Value *base = build_cast(b, node->inputs[0], working);
    build_respelled(b, node, opset, NO_ATTRS, VALUES(base, build_cast(b, node->inputs[1], working)),
                    results);
    results[0] = build_cast(b, results[0], dtype);
}

/* Before opset 12 they take no integers. */
static void downgrade_extremum(Builder *b, const Node *node, int opset, Value **results) {
    const char *beats = node_is(node, "Max") ? "Greater" : "Less";
    results[0] = node->inputs[0];
    if (!dtype_is(results[0]->facts.dtype, TYPES_INTEGER))
        builder_fail(b, SARD_UNSUPPORTED, "opset %d does not take these inputs", opset);
    for (int i = 1; i < node->input_count; i++)
        results[0] =
            OP(b, "Where", OP(b, beats, node->inputs[i], results[0]), node->inputs[i], results[0]);
}

static bool broadcasts_too_early(const Node *node, int opset) {
    bool broadcasts = false;
    for (int i = 1; i < node->input_count; i++)
        broadcasts |= !facts_same_shape(&node->inputs[0]->facts, &node->inputs[i]->facts);
    return broadcasts && opset < VARIADIC_BROADCASTING && node->opset >= VARIADIC_BROADCASTING;
}

#define EXTREMUM .differs_at = broadcasts_too_early, .downgrade = downgrade_extremum

OPERATORS(arithmetic) = {
    BINARY("Add", 1, add_grad, OPERANDS, BINARY_DETAILS(add, add_ints, add_sizes)),
    BINARY("Sub", 1, subtract_grad, OPERANDS,
           BINARY_DETAILS(subtract, subtract_ints, subtract_sizes)),
    BINARY("Mul", 1, multiply_grad, OPERANDS,
           BINARY_DETAILS(multiply, multiply_ints, multiply_sizes)),
    BINARY("Div", 1, divide_grad, BINARY_DETAILS(divide, divide_ints, divide_sizes)),
    {.name = "Pow",
     .oldest = 1,
     .newest_since = NUMPY_BROADCASTING,
     .traits = OP_ELEMENTWISE | OP_OUTGROWS_FLOAT16,
     .infer = binary_infer,
     .upgrade = binary_upgrade,
     .downgrade = downgrade_power,
     .eval = binary_eval,
     .grad = power_grad,
     BINARY_DETAILS(pow, power_ints)},
    BINARY("Min", 1, extremum_grad, EXTREMUM, BINARY_DETAILS(minimum, min_ints, min_sizes)),
    BINARY("Max", 1, extremum_grad, EXTREMUM, BINARY_DETAILS(maximum, max_ints, max_sizes)),
    {.name = "Sum",
     .oldest = 1,
     .infer = binary_infer,
     .differs_at = broadcasts_too_early,
     .expand = expand_sum,
     OPERANDS,
     BINARY_DETAILS(NULL)},
    {.name = "Mean",
     .oldest = 1,
     .infer = binary_infer,
     .differs_at = broadcasts_too_early,
     .expand = expand_mean,
     BINARY_DETAILS(NULL)},
    END_OF_OPERATORS,
};
