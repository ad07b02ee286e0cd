#include "ops/norm/moments.h"

static Status reduced_axes(const Node *node, int rank, uint32_t *mask, Error *error) {
    Infer in = {.node = node, .error = error};
    IntList axes;
    ListState state;
    TRY(infer_list(&in, "axes", INT32_MAX, 0, &axes, &state));
    TRY(infer_axes(&in, state == LIST_ABSENT ? &(IntList){3, {0, 2, 3}} : &axes, rank, mask));
    *mask = *mask ? *mask : axis_range(0, rank);
    return SARD_OK;
}

static Status infer(Infer *in) {
    uint32_t axes;
    TRY(reduced_axes(in->node, in->inputs[0]->rank, &axes, in->error));
    return infer_like_input(in);
}

/* Unlike the other normalisations, it adds its epsilon after the root. The Where keeps the root's
 * infinite slope at zero out of the gradient. */
static void expand(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0];
    uint32_t axes = 0;
    if (!builder_check(b, reduced_axes(node, x->facts.rank, &axes, b->error)))
        return;
    Moments m = build_moments(b, node, x, axes);
    Value *zero = build_scalar_like(b, m.variance, 0);
    Value *deviation =
        OP(b, "Sqrt", OP(b, "Where", OP(b, "Equal", m.variance, zero), zero, m.variance));
    Value *epsilon = build_scalar_like(b, deviation, node_float(node, "epsilon", 1e-9F));
    results[0] =
        build_cast(b, OP(b, "Div", m.centred, OP(b, "Add", deviation, epsilon)), x->facts.dtype);
}

OPERATORS(mean_variance) = {
    {.name = "MeanVarianceNormalization", .oldest = 9, .infer = infer, .expand = expand},
    END_OF_OPERATORS,
};
