/* 0.5 * x * (1 + erf(x / sqrt(2))), with the three factors in any order; and likewise its
 * approximation by tanh. */
#include "rewrite/match.h"
#include "rewrite/stages.h"

#include <math.h>

static bool is_near(double value, double expected) {
    return fabs(value - expected) <= 1e-7 * expected;
}

/* Whether `value` is 1 + erf(x / sqrt(2)). */
static bool is_twice_normal_cdf(const Value *value, const Value *x) {
    double one, factor = 1;
    Value *argument = match_input(match_with_scalar(value, "Add", &one), "Erf", 0);
    return argument && one == 1 && match_scaled(argument, &factor) == x &&
           is_near(factor, M_SQRT1_2);
}

static bool is_cube(const Value *value, const Value *x) {
    double exponent;
    for (int side = 0; side < 2; side++) {
        const Value *square = match_input(value, "Mul", side);
        if (match_input(value, "Mul", 1 - side) == x && match_input(square, "Mul", 0) == x &&
            match_input(square, "Mul", 1) == x)
            return true;
    }
    return match_with_scalar(value, "Pow", &exponent) == x && exponent == 3 &&
           match_input(value, "Pow", 0) == x;
}

/* Whether `value` is 1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x^3)). */
static bool is_tanh_approximation(const Value *value, const Value *x) {
    double one, factor = 1;
    Value *argument = match_input(match_with_scalar(value, "Add", &one), "Tanh", 0);
    const Node *sum = argument ? produced_by(match_scaled(argument, &factor), "Add") : NULL;
    for (int side = 0; sum && side < 2; side++) {
        double cubic = 1;
        if (sum->inputs[side] == x && is_cube(match_scaled(sum->inputs[1 - side], &cubic), x))
            return one == 1 && is_near(factor, M_2_SQRTPI * M_SQRT1_2) && is_near(cubic, 0.044715);
    }
    return false;
}

static Refusal fuse_gelu(Builder *b, const Node *node, Value **results) {
    double outer = 1;
    const Node *product = produced_by(match_scaled(node->outputs[0], &outer), "Mul");
    for (int side = 0; product && side < 2; side++) {
        double factor = outer;
        Value *x = match_scaled(product->inputs[side], &factor);
        Value *cdf = match_scaled(product->inputs[1 - side], &factor);
        if (is_near(factor, 0.5) && is_twice_normal_cdf(cdf, x)) {
            results[0] = OP(b, "Gelu", x);
            return APPLIED;
        }
        if (is_near(factor, 0.5) && is_tanh_approximation(cdf, x)) {
            results[0] = OP_WITH(b, "Gelu", ATTRS(attr_string("approximate", "tanh")), x);
            return APPLIED;
        }
    }
    return "it is not half of x times 1 + erf(x / sqrt(2)), or its approximation by tanh";
}

const Rule FUSE_GELU = {"fuse-gelu", "Mul", fuse_gelu,
                        "Recognises Gelu; in a file, from opset 20."};
