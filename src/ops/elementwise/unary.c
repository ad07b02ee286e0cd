/* Functions of one element. */
#include "ir/downgrade.h"
#include "ir/eval.h"

#include <math.h>

enum { BLOCK = 256, WITHOUT_HINTS = 6 };

typedef struct Unary {
    double (*real)(double x);
    int64_t (*integer)(int64_t x, bool is_signed); /* NULL to go through `real` */
    /* The derivative times dy, from the input x or the output y. */
    Value *(*backward)(Builder *b, Value *dy, Value *x, Value *y);
    bool gives_bool;
} Unary;

static Status infer(Infer *in) {
    const Unary *unary = in->node->op->details;
    const Facts *x = in->inputs[0];
    return infer_output(in, 0, unary->gives_bool ? SARD_BOOL : x->dtype, x->rank, x->dims);
}

/* Drops the hint `consumed_inputs`. */
static void upgrade(Builder *b, const Node *node, Value **results) {
    results[0] = OP(b, node->op->name, node->inputs[0]);
}

static Status eval(const Eval *e) {
    const Unary *unary = e->node->op->details;
    const Tensor *x = e->inputs[0], *y = e->outputs[0];
    for (int64_t start = 0, total = tensor_count(x); start < total; start += BLOCK) {
        int64_t count = MIN(total - start, BLOCK), ints[BLOCK];
        double reals[BLOCK];
        if (unary->integer && dtype_is(x->dtype, TYPES_INTEGER)) {
            widen_to_ints(x->dtype, tensor_element(x, start), count, ints);
            for (int64_t i = 0; i < count; i++)
                ints[i] = unary->integer(ints[i], dtype_is(x->dtype, TYPES_SIGNED));
            narrow_from_ints(y->dtype, ints, count, tensor_element(y, start));
        } else {
            widen_to_reals(x->dtype, tensor_element(x, start), count, reals);
            for (int64_t i = 0; i < count; i++)
                reals[i] = unary->real(reals[i]);
            narrow_from_reals(y->dtype, reals, count, tensor_element(y, start));
        }
    }
    return SARD_OK;
}

static void grad(const Grad *g) {
    const Unary *unary = g->node->op->details;
    if (unary->backward)
        g->dx[0] = unary->backward(g->builder, g->dy[0], g->node->inputs[0], g->node->outputs[0]);
}

static double negate(double x) {
    return -x;
}
static double reciprocal(double x) {
    return 1 / x;
}
static double relu(double x) {
    return x < 0 ? 0 : x;
}
static double sigmoid(double x) {
    return 1 / (1 + exp(-x));
}
static double softplus(double x) {
    return relu(x) + log1p(exp(-fabs(x)));
}
static double sign(double x) {
    return isnan(x) ? x : (x > 0) - (x < 0);
}
static double is_nan(double x) {
    return isnan(x) != 0;
}
static double logical_not(double x) {
    return x == 0;
}

static int64_t negate_int(int64_t x, bool is_signed) {
    (void)is_signed;
    return (int64_t)(0 - (uint64_t)x);
}

static int64_t abs_int(int64_t x, bool is_signed) {
    return is_signed && x < 0 ? negate_int(x, true) : x;
}
static int64_t relu_int(int64_t x, bool is_signed) {
    return is_signed && x < 0 ? 0 : x;
}

#define BACKWARD(name, formula)                                                                    \
    static Value *name(Builder *b, Value *dy, Value *x, Value *y) {                                \
        (void)x, (void)y;                                                                          \
        return formula;                                                                            \
    }
#define NUMBER(value) build_scalar_like(b, x, value)
#define TIMES(left, right) OP(b, "Mul", left, right)
#define ONE_PLUS_SQUARE OP(b, "Add", NUMBER(1), TIMES(x, x))
/* As a product, which keeps its precision where x is near 1. */
#define ONE_MINUS_SQUARE TIMES(OP(b, "Sub", NUMBER(1), x), OP(b, "Add", NUMBER(1), x))

BACKWARD(neg_backward, OP(b, "Neg", dy))
BACKWARD(abs_backward, TIMES(dy, OP(b, "Sign", x)))
BACKWARD(relu_backward, OP(b, "ai.sard.Gate", dy, y, NUMBER(0)))
BACKWARD(sqrt_backward, OP(b, "Div", dy, OP(b, "Add", y, y)))
BACKWARD(reciprocal_backward, OP(b, "Neg", TIMES(TIMES(dy, y), y)))
BACKWARD(exp_backward, TIMES(dy, y))
BACKWARD(log_backward, OP(b, "Div", dy, x))
BACKWARD(expm1_backward, TIMES(dy, OP(b, "Exp", x)))
BACKWARD(log1p_backward, OP(b, "Div", dy, OP(b, "Add", NUMBER(1), x)))
BACKWARD(tanh_backward, TIMES(dy, OP(b, "Sub", NUMBER(1), TIMES(y, y))))
BACKWARD(sigmoid_backward, TIMES(TIMES(dy, y), OP(b, "Sub", NUMBER(1), y)))
BACKWARD(softplus_backward, TIMES(dy, OP(b, "Sigmoid", x)))
BACKWARD(erf_backward,
         TIMES(TIMES(dy, NUMBER(M_2_SQRTPI)), OP(b, "Exp", OP(b, "Neg", TIMES(x, x)))))
BACKWARD(sin_backward, TIMES(dy, OP(b, "Cos", x)))
BACKWARD(cos_backward, OP(b, "Neg", TIMES(dy, OP(b, "Sin", x))))
BACKWARD(tan_backward, TIMES(dy, OP(b, "Add", NUMBER(1), TIMES(y, y))))
BACKWARD(asin_backward, OP(b, "Div", dy, OP(b, "Sqrt", ONE_MINUS_SQUARE)))
BACKWARD(acos_backward, OP(b, "Neg", asin_backward(b, dy, x, y)))
BACKWARD(atan_backward, OP(b, "Div", dy, ONE_PLUS_SQUARE))
BACKWARD(sinh_backward, TIMES(dy, OP(b, "Cosh", x)))
BACKWARD(cosh_backward, TIMES(dy, OP(b, "Sinh", x)))
BACKWARD(asinh_backward, OP(b, "Div", dy, OP(b, "Sqrt", ONE_PLUS_SQUARE)))
BACKWARD(acosh_backward, OP(b, "Div", dy, OP(b, "Sqrt", OP(b, "Neg", ONE_MINUS_SQUARE))))
BACKWARD(atanh_backward, OP(b, "Div", dy, ONE_MINUS_SQUARE))

/* The product is exp(x) - 1, without the cancellation near zero. */
static void downgrade_expm1(Builder *b, const Node *node, int opset, Value **results) {
    Value *x = build_widened(b, node->inputs[0]);
    Value *y = OP(b, "Mul", OP(b, "Tanh", OP(b, "Mul", x, build_scalar_like(b, x, 0.5))),
                  OP(b, "Add", OP(b, "Exp", x), build_scalar_like(b, x, 1)));
    (void)opset;
    results[0] = build_cast(b, y, node->inputs[0]->facts.dtype);
}

/* The quotient makes up for the rounding of 1 + x. */
static void downgrade_log1p(Builder *b, const Node *node, int opset, Value **results) {
    Value *x = build_widened(b, node->inputs[0]), *one = build_scalar_like(b, x, 1);
    Value *sum = OP(b, "Add", x, one), *rounded = OP(b, "Sub", sum, one);
    Value *quotient = OP(b, "Where", OP(b, "Equal", rounded, x), one, OP(b, "Div", x, rounded));
    Value *y =
        OP(b, "Where", OP(b, "Equal", sum, one), x, OP(b, "Mul", OP(b, "Log", sum), quotient));
    (void)opset;
    results[0] = build_cast(b, y, node->inputs[0]->facts.dtype);
}

#define UNARY(op_name, since, more_traits, ...)                                                    \
    DOWNGRADED(op_name, since, more_traits, NULL, __VA_ARGS__)
#define DOWNGRADED(op_name, since, more_traits, downgrade_function, ...)                           \
    {                                                                                              \
        .name = (op_name), .oldest = (since), .traits = OP_ELEMENTWISE | (more_traits),            \
        .newest_since = WITHOUT_HINTS, .infer = infer, .upgrade = upgrade, .eval = eval,           \
        .downgrade = (downgrade_function), .grad = grad, .details = &(const Unary) {               \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

OPERATORS(unary) = {
    UNARY("Neg", 1, 0, negate, negate_int, neg_backward),
    UNARY("Abs", 1, 0, fabs, abs_int, abs_backward),
    UNARY("Relu", 1, 0, relu, relu_int, relu_backward),
    UNARY("Sqrt", 1, 0, sqrt, NULL, sqrt_backward),
    UNARY("Reciprocal", 1, 0, reciprocal, NULL, reciprocal_backward),
    UNARY("Exp", 1, 0, exp, NULL, exp_backward),
    UNARY("Log", 1, 0, log, NULL, log_backward),
    DOWNGRADED("Expm1", 29, 0, downgrade_expm1, expm1, NULL, expm1_backward),
    DOWNGRADED("Log1p", 29, 0, downgrade_log1p, log1p, NULL, log1p_backward),
    UNARY("Tanh", 1, 0, tanh, NULL, tanh_backward),
    UNARY("Sigmoid", 1, 0, sigmoid, NULL, sigmoid_backward),
    UNARY("Softplus", 1, 0, softplus, NULL, softplus_backward),
    UNARY("Erf", 9, 0, erf, NULL, erf_backward),
    UNARY("Sin", 7, 0, sin, NULL, sin_backward),
    UNARY("Cos", 7, 0, cos, NULL, cos_backward),
    UNARY("Tan", 7, 0, tan, NULL, tan_backward),
    UNARY("Asin", 7, 0, asin, NULL, asin_backward),
    UNARY("Acos", 7, 0, acos, NULL, acos_backward),
    UNARY("Atan", 7, 0, atan, NULL, atan_backward),
    UNARY("Sinh", 9, 0, sinh, NULL, sinh_backward),
    UNARY("Cosh", 9, 0, cosh, NULL, cosh_backward),
    UNARY("Asinh", 9, 0, asinh, NULL, asinh_backward),
    UNARY("Acosh", 9, 0, acosh, NULL, acosh_backward),
    UNARY("Atanh", 9, 0, atanh, NULL, atanh_backward),
    UNARY("Floor", 1, OP_FLAT, floor),
    UNARY("Ceil", 1, OP_FLAT, ceil),
    UNARY("Round", 11, OP_FLAT, nearbyint),
    UNARY("Sign", 9, OP_FLAT, sign),
    UNARY("IsNaN", 9, OP_FLAT, is_nan, .gives_bool = true),
    UNARY("Not", 1, OP_FLAT, logical_not),
    END_OF_OPERATORS,
};
