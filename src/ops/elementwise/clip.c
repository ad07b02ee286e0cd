#include "ir/downgrade.h"
#include "ir/infer.h"

enum { BOUNDS_AS_INPUTS = 11 };

static Status infer(Infer *in) {
    for (int i = 1; i < in->input_count; i++)
        if (in->inputs[i] && facts_shape_is_fixed(in->inputs[i]) &&
            facts_fixed_count(in->inputs[i]) != 1)
            return INFER_FAIL(in, "its bounds must be scalars");
    return infer_like_input(in);
}

static Value *bound_from_attr(Builder *b, const Node *node, const char *name) {
    return node_attr(node, name) ? build_scalar_like(b, node->inputs[0], node_float(node, name, 0))
                                 : NULL;
}

static void upgrade(Builder *b, const Node *node, Value **results) {
    results[0] = OP(b, "Clip", node->inputs[0], bound_from_attr(b, node, "min"),
                    bound_from_attr(b, node, "max"));
}

static Value *scalar_bound(Builder *b, const Node *node, int index) {
    Value *bound = node_input(node, index);
    return bound && bound->facts.rank > 0 ? build_reshape(b, bound, build_ints(b, 0, NULL)) : bound;
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *y = node->inputs[0], *low = scalar_bound(b, node, 1), *high = scalar_bound(b, node, 2);
    y = low ? OP(b, "Max", y, low) : y;
    results[0] = high ? OP(b, "Min", y, high) : y;
}

static void downgrade(Builder *b, const Node *node, int opset, Value **results) {
    if (opset >= BOUNDS_AS_INPUTS || node->inputs[0]->facts.dtype == SARD_FLOAT64 ||
        !dtype_is(node->inputs[0]->facts.dtype, TYPES_FLOAT)) {
        expand(b, node, results);
        return;
    }
    Attrs bounds = ATTRS(attr_from_float(b, "min", node_input(node, 1)),
                         attr_from_float(b, "max", node_input(node, 2)));
    const Attr *low = &bounds.items[0], *high = &bounds.items[1];
    if (low->kind && high->kind && low->real > high->real)
        builder_fail(b, SARD_UNSUPPORTED, "at opset %d its bounds must be in order", opset);
    build_respelled(b, node, opset, bounds, node->inputs, 1, results);
}

/* A bound may have more axes than the input. */
static Value *bound_grad(Builder *b, Value *dy, Value *bound) {
    Value *sum = build_reduce(b, "ReduceSum", dy, axis_range(0, dy->facts.rank), false);
    return build_reshape_like(b, sum, bound);
}

/* Gates on the output, so that the input need not be kept for the backward pass. */
static void grad(const Grad *g) {
    Builder *b = g->builder;
    Value *y = g->node->outputs[0], *low = scalar_bound(b, g->node, 1),
          *high = scalar_bound(b, g->node, 2);
    Value *below_high = high ? OP(b, "ai.sard.Gate", g->dy[0], high, y) : g->dy[0];
    g->dx[0] = low ? OP(b, "ai.sard.Gate", below_high, y, low) : below_high;
    if (low && g->needs[1])
        g->dx[1] = bound_grad(b, OP(b, "Sub", below_high, g->dx[0]), g->node->inputs[1]);
    if (high && g->needs[2])
        g->dx[2] = bound_grad(b, OP(b, "Sub", g->dy[0], below_high), g->node->inputs[2]);
}

OPERATORS(clip) = {
    {.name = "Clip",
     .oldest = 1,
     .newest_since = BOUNDS_AS_INPUTS,
     .traits = OP_ELEMENTWISE,
     .infer = infer,
     .upgrade = upgrade,
     .downgrade = downgrade,
     .expand = expand,
     .grad = grad},
    END_OF_OPERATORS,
};
