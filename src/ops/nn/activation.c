/* Activations that are formulas of simpler elementwise operators, with which they then fuse. At a
 * kink, each formula's derivative is the one that PyTorch gives. */
#include "ir/downgrade.h"
#include "ir/infer.h"
#include "ops/norm/moments.h"

#include <math.h>

enum { PRECISE_SELU = 6, SLOPE_BROADCASTS = 7 };

typedef struct Activation {
    Value *(*formula)(Builder *b, const Node *node, Value *x);
} Activation;

#define NUMBER(value) build_scalar_like(b, x, value)
#define SETTING(name, fallback) NUMBER(node_float(node, name, fallback))

static Value *if_positive(Builder *b, Value *x, Value *positive, Value *otherwise) {
    return OP(b, "Where", OP(b, "Greater", x, NUMBER(0)), positive, otherwise);
}

static Value *ramp(Builder *b, Value *x, Value *slope, Value *offset) {
    return OP(b, "Clip", OP(b, "Add", OP(b, "Mul", x, slope), offset), NUMBER(0), NUMBER(1));
}

static Value *hard_sigmoid(Builder *b, const Node *node, Value *x) {
    return ramp(b, x, SETTING("alpha", 0.2F), SETTING("beta", 0.5));
}

static Value *hard_swish(Builder *b, const Node *node, Value *x) {
    (void)node;
    return OP(b, "Mul", x, ramp(b, x, NUMBER(1.0 / 6), NUMBER(0.5)));
}

static Value *leaky_relu(Builder *b, const Node *node, Value *x) {
    return if_positive(b, x, x, OP(b, "Mul", x, SETTING("alpha", 0.01F)));
}

/* Old opsets give a slope to each channel, as a vector. */
static bool has_channel_slopes(const Node *node, const Facts *x, const Facts *slope) {
    return node->opset < SLOPE_BROADCASTS && slope->rank == 1 && x->rank > 2 &&
           !dim_differ(slope->dims[0], x->dims[1]);
}

static Value *parametric_relu(Builder *b, const Node *node, Value *x) {
    Value *slope = build_cast(b, node->inputs[1], x->facts.dtype);
    if (has_channel_slopes(node, &x->facts, &slope->facts))
        slope = build_per_channel(b, slope, x->facts.rank);
    return if_positive(b, x, x, OP(b, "Mul", x, slope));
}

/* The branch that is not taken must stay finite, since its gradient is multiplied by zero. */
static Value *exponential_unit(Builder *b, Value *x, Value *alpha, Value *exponent) {
    Value *power = OP(b, "Exp", if_positive(b, x, NUMBER(0), exponent));
    return if_positive(b, x, x, OP(b, "Mul", OP(b, "Sub", power, NUMBER(1)), alpha));
}

static Value *elu(Builder *b, const Node *node, Value *x) {
    return exponential_unit(b, x, SETTING("alpha", 1), x);
}

static Value *selu(Builder *b, const Node *node, Value *x) {
    bool is_precise = node->opset >= PRECISE_SELU;
    return OP(b, "Mul",
              exponential_unit(b, x, SETTING("alpha", is_precise ? 1.67326319F : 1.6732F), x),
              SETTING("gamma", is_precise ? 1.05070102F : 1.0507F));
}

static Value *celu(Builder *b, const Node *node, Value *x) {
    Value *alpha = SETTING("alpha", 1);
    return exponential_unit(b, x, alpha, OP(b, "Div", x, alpha));
}

static Value *thresholded_relu(Builder *b, const Node *node, Value *x) {
    return OP(b, "Where", OP(b, "Greater", x, SETTING("alpha", 1)), x, NUMBER(0));
}

/* Integers meet the threshold as reals, and stay exact unless the bias has a fraction. */
static Value *shrink(Builder *b, const Node *node, Value *x) {
    double bias = node_float(node, "bias", 0), threshold = node_float(node, "lambd", 0.5);
    Value *real = dtype_is(x->facts.dtype, TYPES_FLOAT) ? x : build_cast(b, x, SARD_FLOAT64);
    x = bias == trunc(bias) ? x : real;
    Value *above = OP(b, "Where", OP(b, "Greater", real, build_scalar_like(b, real, threshold)),
                      OP(b, "Sub", x, NUMBER(bias)), NUMBER(0));
    return OP(b, "Where", OP(b, "Less", real, build_scalar_like(b, real, -threshold)),
              OP(b, "Add", x, NUMBER(bias)), above);
}

static Value *softsign(Builder *b, const Node *node, Value *x) {
    (void)node;
    return OP(b, "Div", x, OP(b, "Add", OP(b, "Abs", x), NUMBER(1)));
}

/* tanh(softplus(x)) is n / (n + 2), where n = e^x (e^x + 2). Beyond 20 it is 1 even in float64. */
static Value *mish(Builder *b, const Node *node, Value *x) {
    (void)node;
    Value *power = OP(b, "Exp", OP(b, "Clip", x, NULL, NUMBER(20)));
    Value *n = OP(b, "Mul", power, OP(b, "Add", power, NUMBER(2)));
    return OP(b, "Mul", x, OP(b, "Div", n, OP(b, "Add", n, NUMBER(2))));
}

static Value *swish(Builder *b, const Node *node, Value *x) {
    return OP(b, "Mul", x, OP(b, "Sigmoid", OP(b, "Mul", x, SETTING("alpha", 1))));
}

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0], *slope = infer_input(in, 1);
    if (slope && !has_channel_slopes(in->node, x, slope))
        TRY(infer_broadcasts_to(in, slope, x->rank, x->dims));
    return infer_like_input(in);
}

static void expand(Builder *b, const Node *node, Value **results) {
    const Activation *activation = node->op->details;
    Value *x = node->inputs[0];
    results[0] = build_cast(b, activation->formula(b, node, build_widened(b, x)), x->facts.dtype);
}

#define ACTIVATION(op_name, since, function)                                                       \
    .name = (op_name), .oldest = (since), .traits = OP_ELEMENTWISE, .infer = infer,                \
    .expand = expand, .details = &(const Activation) {                                             \
        function                                                                                   \
    }

static bool selu_differs_at(const Node *node, int opset) {
    return node_crosses(node, opset, PRECISE_SELU);
}

static bool slope_differs_at(const Node *node, int opset) {
    return node_crosses(node, opset, SLOPE_BROADCASTS);
}

OPERATORS(activation) = {
    {ACTIVATION("HardSigmoid", 1, hard_sigmoid)},
    {ACTIVATION("HardSwish", 14, hard_swish)},
    {ACTIVATION("LeakyRelu", 1, leaky_relu)},
    {ACTIVATION("PRelu", 1, parametric_relu), .differs_at = slope_differs_at,
     .roles = {[1] = ROLE_WEIGHT}},
    {ACTIVATION("Elu", 1, elu)},
    {ACTIVATION("Selu", 1, selu), .differs_at = selu_differs_at},
    {ACTIVATION("Celu", 12, celu)},
    {ACTIVATION("ThresholdedRelu", 10, thresholded_relu)},
    {ACTIVATION("Shrink", 9, shrink)},
    {ACTIVATION("Softsign", 1, softsign)},
    {ACTIVATION("Mish", 18, mish)},
    {ACTIVATION("Swish", 24, swish)},
    END_OF_OPERATORS,
};
