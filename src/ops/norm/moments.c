#include "ops/norm/moments.h"

Value *build_inverse_deviation(Builder *b, const Node *node, Value *variance) {
    Value *epsilon = build_scalar_like(b, variance, node_float(node, "epsilon", 1e-5F));
    return OP(b, "Reciprocal", OP(b, "Sqrt", OP(b, "Add", variance, epsilon)));
}

Moments build_moments_about_zero(Builder *b, const Node *node, Value *x, uint32_t axes) {
    Moments m = {.centred = build_widened(b, x)};
    m.variance = build_reduce(b, "ReduceMean", OP(b, "Mul", m.centred, m.centred), axes, true);
    m.inverse_deviation = build_inverse_deviation(b, node, m.variance);
    m.standardised = OP(b, "Mul", m.centred, m.inverse_deviation);
    return m;
}

Moments build_moments(Builder *b, const Node *node, Value *x, uint32_t axes) {
    Value *wide = build_widened(b, x), *mean = build_reduce(b, "ReduceMean", wide, axes, true);
    Moments m = build_moments_about_zero(b, node, OP(b, "Sub", wide, mean), axes);
    m.mean = mean;
    return m;
}

Value *build_affine(Builder *b, Value *x, Value *scale, Value *bias) {
    Value *scaled = OP(b, "Mul", x, build_cast(b, scale, x->facts.dtype));
    return bias ? OP(b, "Add", scaled, build_cast(b, bias, x->facts.dtype)) : scaled;
}

Value *build_per_channel(Builder *b, Value *vector, int rank) {
    return rank <= 2 ? vector : OP(b, "Unsqueeze", vector, build_axes(b, axis_range(1, rank - 1)));
}
