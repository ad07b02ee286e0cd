/* Gelu is x times a smooth step; GeluGrad(dy, x) is dy times its derivative. */
#include "ir/builder.h"
#include "ir/infer.h"

#include <math.h>
#include <string.h>

static const double CUBIC = 0.044715, SQRT_2_OVER_PI = M_2_SQRTPI * M_SQRT1_2;

static bool uses_tanh(const Node *node) {
    return !strcmp(node_string(node, "approximate", "none"), "tanh");
}

static Status infer(Infer *in) {
    const char *approximate = node_string(in->node, "approximate", "none");
    if (!uses_tanh(in->node) && strcmp(approximate, "none") != 0)
        return INFER_FAIL(in, "approximate must be 'none' or 'tanh', not '%s'", approximate);
    return infer_like_input(in);
}

static Value *times(Builder *b, Value *x, double factor) {
    return OP(b, "Mul", x, build_scalar_like(b, x, factor));
}

static Value *plus(Builder *b, Value *x, double term) {
    return OP(b, "Add", x, build_scalar_like(b, x, term));
}

/* From -1 to 1. */
static Value *signed_step(Builder *b, const Node *node, Value *x) {
    if (!uses_tanh(node))
        return OP(b, "Erf", times(b, x, M_SQRT1_2));
    Value *polynomial = OP(b, "Mul", x, plus(b, times(b, OP(b, "Mul", x, x), CUBIC), 1));
    return OP(b, "Tanh", times(b, polynomial, SQRT_2_OVER_PI));
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0];
    results[0] = OP(b, "Mul", times(b, x, 0.5), plus(b, signed_step(b, node, x), 1));
}

static void grad(const Grad *g) {
    g->dx[0] =
        OP_WITH(g->builder, "ai.sard.GeluGrad", g->node->attrs, g->dy[0], g->node->inputs[0]);
}

static void expand_grad(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[1], *square = OP(b, "Mul", x, x), *step = signed_step(b, node, x);
    Value *slope = uses_tanh(node)
                       ? OP(b, "Mul", plus(b, times(b, OP(b, "Mul", step, step), -1), 1),
                            plus(b, times(b, square, 3 * CUBIC), 1))
                       : OP(b, "Exp", times(b, square, -0.5));
    Value *twice = OP(b, "Add", plus(b, step, 1), OP(b, "Mul", x, times(b, slope, SQRT_2_OVER_PI)));
    results[0] = OP(b, "Mul", node->inputs[0], times(b, twice, 0.5));
}

OPERATORS(gelu) = {
    {.name = "Gelu",
     .oldest = 20,
     .traits = OP_ELEMENTWISE,
     .infer = infer,
     .expand = expand,
     .grad = grad},
    {.name = "ai.sard.GeluGrad", .traits = OP_ELEMENTWISE, .infer = infer, .expand = expand_grad},
    END_OF_OPERATORS,
};
