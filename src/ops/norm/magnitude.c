/* Normalisations that divide by a magnitude, and subtract no mean. */
#include "ops/norm/moments.h"

static int axis_of(const Node *node) {
    return normalised_axis(node_int(node, "axis", -1), node->inputs[0]->facts.rank);
}

static Status check_axis(const Infer *in) {
    int axis;
    return infer_axis(in, node_int(in->node, "axis", -1), in->inputs[0]->rank, &axis);
}

static Status infer_rms(Infer *in) {
    const Facts *x = in->inputs[0], *scale = in->inputs[1];
    TRY(check_axis(in));
    TRY(infer_broadcasts_to(in, scale, x->rank, x->dims));
    return infer_output(in, 0, scale->dtype, x->rank, x->dims);
}

static void expand_rms(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0], *scale = node->inputs[1];
    uint32_t axes = axis_range(axis_of(node), x->facts.rank);
    Value *normalised = build_moments_about_zero(b, node, x, axes).standardised;
    results[0] = build_cast(b, build_affine(b, normalised, scale, NULL), scale->facts.dtype);
}

static Status infer_lp(Infer *in) {
    int64_t p = node_int(in->node, "p", 2);
    if (p != 1 && p != 2)
        return INFER_FAIL(in, "its p must be 1 or 2");
    TRY(check_axis(in));
    return infer_like_input(in);
}

/* A row of zeros is divided by one. */
static void expand_lp(Builder *b, const Node *node, Value **results) {
    Value *x = build_widened(b, node->inputs[0]);
    bool is_euclidean = node_int(node, "p", 2) == 2;
    Value *sum = build_reduce(b, "ReduceSum", is_euclidean ? OP(b, "Mul", x, x) : OP(b, "Abs", x),
                              1U << axis_of(node), true);
    Value *divisor = OP(b, "Where", OP(b, "Equal", sum, build_scalar_like(b, x, 0)),
                        build_scalar_like(b, x, 1), sum);
    Value *y = OP(b, "Div", x, is_euclidean ? OP(b, "Sqrt", divisor) : divisor);
    results[0] = build_cast(b, y, node->inputs[0]->facts.dtype);
}

static Status infer_local(Infer *in) {
    if (in->inputs[0]->rank < 2)
        return INFER_FAIL(in, "its input needs a batch axis and a channel axis");
    if (node_int(in->node, "size", 0) < 1)
        return INFER_FAIL(in, "its size must be positive");
    return infer_like_input(in);
}

/* Pools each sample's squares as an image of one channel, [channels, positions]. */
static void expand_local(Builder *b, const Node *node, Value **results) {
    Value *x = build_widened(b, node->inputs[0]);
    int64_t size = node_int(node, "size", 0), kernel[] = {size, 1},
            pads[] = {(size - 1) / 2, 0, size / 2, 0};
    Value *positions = build_sizes(b, OP_WITH(b, "Flatten", ATTRS(attr_int("axis", 2)), x), 1, 2);
    Value *shape = build_concat(
        b, 0, VALUES(build_sizes(b, x, 0, 1), INTS(b, 1), build_sizes(b, x, 1, 2), positions));
    Value *mean_square =
        OP_WITH(b, "AveragePool",
                ATTRS(attr_ints("kernel_shape", 2, kernel), attr_ints("pads", 4, pads),
                      attr_int("count_include_pad", 1)),
                build_reshape(b, OP(b, "Mul", x, x), shape));
    Value *base = build_affine(b, build_reshape_like(b, mean_square, x),
                               build_scalar_like(b, x, node_float(node, "alpha", 1e-4F)),
                               build_scalar_like(b, x, node_float(node, "bias", 1)));
    Value *factor = OP(b, "Pow", base, build_scalar_like(b, x, -node_float(node, "beta", 0.75)));
    results[0] = build_cast(b, OP(b, "Mul", x, factor), node->inputs[0]->facts.dtype);
}

OPERATORS(magnitude) = {
    {.name = "RMSNormalization",
     .oldest = 23,
     .roles = {[1] = ROLE_WEIGHT},
     .infer = infer_rms,
     .expand = expand_rms},
    {.name = "LpNormalization", .oldest = 1, .infer = infer_lp, .expand = expand_lp},
    {.name = "LRN", .oldest = 1, .infer = infer_local, .expand = expand_local},
    END_OF_OPERATORS,
};
