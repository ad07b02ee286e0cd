/* LayerNormalization. LayerNormGrad(dy, x, scale) gives dx, and the gradients of a scale and a bias
 * of the normalised shape, x.shape[axis:]. RmsNorm and RmsNormGrad are the same with the mean taken
 * to be zero. */
#include "ir/schema.h"
#include "ops/norm/moments.h"

enum { X, SCALE, BIAS };
enum { Y, MEAN, INVERSE_DEVIATION };

static int axis_of(const Node *node, const Value *x) {
    return normalised_axis(node_int(node, "axis", -1), x->facts.rank);
}

static uint32_t axes_of(const Node *node, const Value *x) {
    return axis_range(axis_of(node, x), x->facts.rank);
}

static bool is_centred(const Node *node) {
    return !node_is(node, "ai.sard.RmsNorm") && !node_is(node, "ai.sard.RmsNormGrad");
}

static Moments moments_of(Builder *b, const Node *node, Value *x) {
    return (is_centred(node) ? build_moments : build_moments_about_zero)(b, node, x,
                                                                         axes_of(node, x));
}

static Status infer(Infer *in) {
    const Facts *x = in->inputs[X];
    int64_t stash = node_int(in->node, "stash_type", SARD_FLOAT32);
    int axis;
    TRY(infer_axis(in, node_int(in->node, "axis", -1), x->rank, &axis));
    if (stash < 0 || stash > INT16_MAX || !dtype_is((DType)stash, TYPES_FLOAT))
        return INFER_FAIL(in, "its stash_type must be a floating-point type");
    for (int i = SCALE; i < in->input_count; i++)
        if (in->inputs[i])
            TRY(infer_broadcasts_to(in, in->inputs[i], x->rank, x->dims));
    DimList reduced = facts_shape(x);
    for (; axis < x->rank; axis++)
        reduced.at[axis] = dim_of(1);
    for (int i = MEAN; i <= INVERSE_DEVIATION; i++)
        TRY(infer_output(in, i, (DType)stash, reduced.count, reduced.at));
    return infer_like_input(in);
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[X];
    Moments m = moments_of(b, node, x);
    Value *wide[] = {build_affine(b, m.standardised, node->inputs[SCALE], node_input(node, BIAS)),
                     m.mean, m.inverse_deviation};
    for (int i = 0; i < MIN(node->output_count, INVERSE_DEVIATION + 1); i++)
        results[i] = build_cast(b, wide[i], node->outputs[i]->facts.dtype);
}

/* Widened gradients. Those of the scale and the bias are not yet summed: they have x's shape. */
static void build_gradients(Builder *b, const Node *node, Value *dy, Value *x, Value *scale,
                            Value **gradients) {
    uint32_t axes = axes_of(node, x);
    Moments m = moments_of(b, node, x);
    gradients[BIAS] = build_widened(b, dy);
    gradients[SCALE] = OP(b, "Mul", gradients[BIAS], m.standardised);
    Value *scaled = build_affine(b, gradients[BIAS], scale, NULL);
    Value *shift = is_centred(node) ? build_reduce(b, "ReduceMean", scaled, axes, true) : NULL;
    Value *slope = build_reduce(b, "ReduceMean", OP(b, "Mul", scaled, m.standardised), axes, true);
    gradients[X] = OP(b, "Mul", OP(b, "Sub", scaled, build_affine(b, m.standardised, slope, shift)),
                      m.inverse_deviation);
}

static bool varies_between_rows(const Node *node, const Value *weight) {
    const Value *x = node->inputs[X];
    int row_rank = x->facts.rank - axis_of(node, x);
    for (int axis = 0; weight && axis < weight->facts.rank - row_rank; axis++)
        if (!dim_is(weight->facts.dims[axis], 1))
            return true;
    return false;
}

static void output_grad(const Grad *g) {
    Builder *b = g->builder;
    const Node *node = g->node;
    Value *const *x = node->inputs, *gradients[BIAS + 1];
    if (varies_between_rows(node, x[SCALE]) || varies_between_rows(node, node_input(node, BIAS)))
        build_gradients(b, node, g->dy[Y], x[X], x[SCALE], gradients);
    else
        build_node(b, is_centred(node) ? "ai.sard.LayerNormGrad" : "ai.sard.RmsNormGrad",
                   ATTRS(attr_int("axis", node_int(node, "axis", -1)),
                         attr_float("epsilon", node_float(node, "epsilon", 1e-5))),
                   VALUES(g->dy[Y], x[X], x[SCALE]), gradients, BIAS + 1);
    g->dx[X] = build_cast(b, gradients[X], x[X]->facts.dtype);
    for (int i = SCALE; i < MIN(node->input_count, BIAS + 1); i++) {
        if (!g->needs[i])
            continue;
        int missing = x[i]->facts.rank - gradients[i]->facts.rank;
        if (missing > 0 && b->status == SARD_OK)
            gradients[i] = OP(b, "Unsqueeze", gradients[i], build_axes(b, axis_range(0, missing)));
        g->dx[i] = build_cast(b, build_unbroadcast(b, gradients[i], x[i]), x[i]->facts.dtype);
    }
}

/* With n elements in a row, the mean's derivative is 1 / n, and the inverse deviation r's is
 * -r * r * standardised / n. */
static Value *statistics_grad(const Grad *g, Value *dmean, Value *dinverse) {
    Builder *b = g->builder;
    Value *x = g->node->inputs[X];
    Moments m = build_moments(b, g->node, x, axes_of(g->node, x));
    DType wide = m.mean->facts.dtype;
    Value *zero = build_scalar(b, wide, 0);
    Value *square = OP(b, "Mul", m.inverse_deviation, m.inverse_deviation);
    Value *slope = dinverse ? OP(b, "Neg", build_affine(b, square, dinverse, NULL)) : zero;
    Value *count = OP(b, "ReduceProd", build_sizes(b, x, axis_of(g->node, x), x->facts.rank));
    Value *dx =
        OP(b, "Div", build_affine(b, m.standardised, slope, dmean), build_cast(b, count, wide));
    return build_cast(b, dx, x->facts.dtype);
}

static void grad(const Grad *g) {
    Builder *b = g->builder;
    const Node *node = g->node;
    Value *dmean = node->output_count > MEAN ? g->dy[MEAN] : NULL;
    Value *dinverse = node->output_count > INVERSE_DEVIATION ? g->dy[INVERSE_DEVIATION] : NULL;
    if (g->dy[Y])
        output_grad(g);
    for (int i = 0; !g->dy[Y] && i < node->input_count; i++)
        if (g->needs[i])
            g->dx[i] = build_filled_like(b, node->inputs[i], 0);
    if (g->needs[X] && (dmean || dinverse))
        g->dx[X] = OP(b, "Add", g->dx[X], statistics_grad(g, dmean, dinverse));
}

static Status infer_grad(Infer *in) {
    const Facts *x = in->inputs[1];
    int axis;
    TRY(infer_axis(in, node_int(in->node, "axis", -1), x->rank, &axis));
    TRY(infer_same_shape(in, in->inputs[0], x->rank, x->dims));
    TRY(infer_broadcasts_to(in, in->inputs[2], x->rank, x->dims));
    for (int i = SCALE; i <= BIAS; i++)
        TRY(infer_output(in, i, x->dtype, x->rank - axis, x->dims + axis));
    return infer_output_like(in, X, x);
}

static void expand_grad(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[1], *gradients[BIAS + 1];
    build_gradients(b, node, node->inputs[0], x, node->inputs[2], gradients);
    for (int i = 0; i < MIN(node->output_count, BIAS + 1); i++) {
        uint32_t summed = i == X ? 0 : axis_range(0, axis_of(node, x));
        results[i] = build_cast(b, build_reduce(b, "ReduceSum", gradients[i], summed, false),
                                x->facts.dtype);
    }
}

/* ONNX Runtime has had the operator in ONNX's domain since before ONNX did, and its optimizer
 * writes it into files of older opsets. */
static void upgrade(Builder *b, const Node *node, Value **results) {
    build_node(b, "LayerNormalization", node->attrs, node->inputs, node->input_count, results,
               node->output_count);
}

OPERATORS(layer_norm) = {
    {.name = "LayerNormalization",
     .oldest = 1,
     .newest_since = 17,
     .schema = SCHEMA(
         SCHEMA_INPUTS(2, {"X", SCHEMA_FLOATS}, {"Scale", SCHEMA_FLOATS},
                       {"B", SCHEMA_FLOATS, X, true}),
         SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS, X}, {SCHEMA_FLOATS, -1}, {SCHEMA_FLOATS, -1}),
         SCHEMA_ATTRS({"axis", ATTR_INT}, {"epsilon", ATTR_FLOAT}, {"stash_type", ATTR_INT})),
     .roles = {[SCALE] = ROLE_WEIGHT, ROLE_WEIGHT},
     .infer = infer,
     .upgrade = upgrade,
     .expand = expand,
     .grad = grad},
    {.name = "ai.sard.LayerNormGrad", .infer = infer_grad, .expand = expand_grad},
    {.name = "ai.sard.RmsNorm", .infer = infer, .expand = expand, .grad = grad},
    {.name = "ai.sard.RmsNormGrad", .infer = infer_grad, .expand = expand_grad},
    END_OF_OPERATORS,
};
