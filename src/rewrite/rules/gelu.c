/* 0.5 * x * (1 + erf(x / sqrt(2))), with the three factors in any order. */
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
    }
    return "it is not half of x times 1 + erf(x / sqrt(2))";
}

const Rule FUSE_GELU = {"fuse-gelu", "Mul", fuse_gelu, "Recognises Gelu, from opset 20."};
