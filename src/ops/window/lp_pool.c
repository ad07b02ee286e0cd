/* LpPool and GlobalLpPool. Each has the shapes of the average pool that its details name. */
#include "ops/window/pool_versions.h"
#include "ops/window/sliding.h"

/* A float in the first version, and an integer since. */
static double exponent_of(const Node *node) {
    return node->opset == 1 ? node_float(node, "p", 2) : (double)node_int(node, "p", 2);
}

static Status infer(Infer *in) {
    if (!(exponent_of(in->node) > 0))
        return INFER_FAIL(in, "its p must be positive");
    return op_find(in->node->op->details)->infer(in);
}

static Value *powers_of_input(Builder *b, const Node *node) {
    Value *x = build_widened(b, node->inputs[0]);
    double p = exponent_of(node);
    if (p == 2)
        return OP(b, "Mul", x, x);
    return p == 1 ? OP(b, "Abs", x) : OP(b, "Pow", OP(b, "Abs", x), build_scalar_like(b, x, p));
}

/* The root is infinitely steep at zero, so zeros go around it, and have no gradient. */
static Value *root_of(Builder *b, const Node *node, Value *sum) {
    double p = exponent_of(node);
    if (p != 1) {
        Value *zero = build_scalar_like(b, sum, 0), *is_zero = OP(b, "Equal", sum, zero);
        Value *safe = OP(b, "Where", is_zero, build_scalar_like(b, sum, 1), sum);
        sum =
            OP(b, "Where", is_zero, zero,
               p == 2 ? OP(b, "Sqrt", safe) : OP(b, "Pow", safe, build_scalar_like(b, sum, 1 / p)));
    }
    return build_cast(b, sum, node->inputs[0]->facts.dtype);
}

/* The mean over each whole window, with zeros wherever it leaves the input. */
static Value *window_means(Builder *b, const Node *node, const Settings *settings, Value *x) {
    int rank = settings->rank;
    bool is_same = window_auto_pad(node) >= PAD_SAME_UPPER;
    bool rounds_up = node_int(node, "ceil_mode", 0) && window_auto_pad(node) == PAD_EXPLICIT;
    enum { UNPADDED_ATTRS = 3 };
    Attr attrs[] = {*node_attr(node, "kernel_shape"),
                    attr_ints("strides", rank, settings->strides),
                    attr_ints("dilations", rank, settings->dilations),
                    attr_int("count_include_pad", 1),
                    attr_int("ceil_mode", rounds_up),
                    is_same ? *node_attr(node, "auto_pad")
                            : attr_ints("pads", 2 * rank, settings->pads)};
    Value *means = OP_WITH(b, "AveragePool", ((Attrs){attrs, COUNT_OF(attrs)}), x);
    if (!rounds_up)
        return means;
    /* A window that reaches past the padding had a smaller divisor, so only the shape is of use. */
    Extents extents = {.kernel = build_attr_ints(b, node, "kernel_shape"),
                       .output = build_spatial_sizes(b, means)};
    Value *framed =
        build_framed(b, x, build_ints(b, rank, settings->pads), build_span(b, settings, extents));
    return build_reshape_like(
        b, OP_WITH(b, "AveragePool", ((Attrs){attrs, UNPADDED_ATTRS}), framed), means);
}

static void expand(Builder *b, const Node *node, Value **results) {
    Settings settings = settings_of(node, node->inputs[0]->facts.rank - 2);
    double taps = 1;
    for (int i = 0; i < settings.rank; i++)
        taps *= (double)window_attr(node, "kernel_shape", i, 1);
    Value *means = window_means(b, node, &settings, powers_of_input(b, node));
    results[0] = root_of(b, node, OP(b, "Mul", means, build_scalar_like(b, means, taps)));
}

static void expand_global(Builder *b, const Node *node, Value **results) {
    uint32_t axes = axis_range(2, node->inputs[0]->facts.rank);
    results[0] =
        root_of(b, node, build_reduce(b, "ReduceSum", powers_of_input(b, node), axes, true));
}

OPERATORS(lp_pool) = {
    {.name = "LpPool",
     .oldest = 1,
     .infer = infer,
     POOL_VERSIONS,
     .expand = expand,
     .details = "AveragePool"},
    {.name = "GlobalLpPool",
     .oldest = 1,
     .infer = infer,
     .expand = expand_global,
     .details = "GlobalAveragePool"},
    END_OF_OPERATORS,
};
