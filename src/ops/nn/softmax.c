/* Softmax, LogSoftmax and Hardmax. SoftmaxGrad(dy, y) is the first one's gradient. */
#include "ir/downgrade.h"
#include "ir/eval.h"

#include <math.h>

/* Before this opset they work on all the axes from `axis` on, as one. */
enum { ONE_AXIS_SINCE = 13 };

static int64_t stated_axis(const Node *node) {
    return node_int(node, "axis", node->opset < ONE_AXIS_SINCE ? 1 : -1);
}

static int axis_of(const Node *node) {
    return normalised_axis(stated_axis(node), node->inputs[0]->facts.rank);
}

static Status infer(Infer *in) {
    int axis;
    TRY(infer_axis(in, stated_axis(in->node), in->inputs[0]->rank, &axis));
    return infer_like_input(in);
}

static void upgrade(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0];
    int64_t axis = stated_axis(node);
    bool is_last = axis == -1 || (x->facts.rank >= 0 && axis == x->facts.rank - 1);
    Value *rows = is_last ? x : OP_WITH(b, "Flatten", ATTRS(attr_int("axis", axis)), x);
    Value *y = OP(b, node->op->name, rows);
    if (!is_last)
        y = x->facts.rank < 0 ? build_reshape(b, y, build_shape(b, x))
                              : build_reshape_like(b, y, x);
    results[0] = y;
}

/* The last axis is the only one that older opsets take alone. */
static void downgrade(Builder *b, const Node *node, int opset, Value **results) {
    Value *x = node->inputs[0];
    int last = x->facts.rank - 1, axis = axis_of(node);
    if (stated_axis(node) == -1 || (last >= 0 && axis == last)) {
        build_respelled(b, node, opset, ATTRS(attr_int("axis", MAX(last, -1))), &x, 1, results);
        return;
    }
    int64_t perm[MAX_RANK] = {0};
    for (int i = 0; i <= last; i++)
        perm[i] = i == axis ? last : i == last ? axis : i;
    results[0] = build_transpose(b, OP(b, node->op->name, build_transpose(b, x, perm)), perm);
}

static int64_t first_maximum(const double *row, int64_t length, int64_t stride) {
    int64_t top = 0;
    for (int64_t i = 1; i < length; i++)
        top = row[i * stride] > row[top * stride] ? i : top;
    return top;
}

static void harden_row(double *row, int64_t length, int64_t stride) {
    int64_t top = first_maximum(row, length, stride);
    for (int64_t i = 0; i < length; i++)
        row[i * stride] = i == top;
}

/* The largest element's term, 1, is kept out of the sum, where it would swallow tiny ones. */
static void normalise_row(double *row, int64_t length, int64_t stride, bool takes_log) {
    int64_t top = first_maximum(row, length, stride);
    double largest = row[top * stride], others = 0;
    for (int64_t i = 0; i < length; i++)
        others += (i == top ? expm1 : exp)(row[i * stride] - largest);
    double log_sum = log1p(others);
    for (int64_t i = 0; i < length; i++) {
        double shifted = row[i * stride] - largest;
        row[i * stride] = takes_log ? shifted - log_sum : exp(shifted) / (1 + others);
    }
}

static Status eval(const Eval *e) {
    const Tensor *x = e->inputs[0];
    int axis = normalised_axis(stated_axis(e->node), x->rank);
    int64_t outer = tensor_span(x, 0, axis), length = x->shape[axis],
            inner = tensor_span(x, axis + 1, x->rank);
    bool takes_log = node_is(e->node, "LogSoftmax"), is_hard = node_is(e->node, "Hardmax");
    double *y = eval_reals(e, x);
    TRY_MEMORY(y, e->error);
    for (int64_t i = 0; i < outer * inner; i++) {
        double *row = y + i / inner * length * inner + i % inner;
        if (is_hard)
            harden_row(row, length, inner);
        else
            normalise_row(row, length, inner, takes_log);
    }
    return eval_store_reals(e, 0, y);
}

static void grad(const Grad *g) {
    g->dx[0] =
        OP_WITH(g->builder, "ai.sard.SoftmaxGrad", ATTRS(attr_int("axis", stated_axis(g->node))),
                g->dy[0], g->node->outputs[0]);
}

static void log_grad(const Grad *g) {
    Builder *b = g->builder;
    Value *total = build_reduce(b, "ReduceSum", g->dy[0], 1U << axis_of(g->node), true);
    g->dx[0] = OP(b, "Sub", g->dy[0], OP(b, "Mul", OP(b, "Exp", g->node->outputs[0]), total));
}

static Status infer_grad(Infer *in) {
    TRY(infer_same_shape(in, in->inputs[0], in->inputs[1]->rank, in->inputs[1]->dims));
    TRY(infer(in));
    return infer_output_like(in, 0, in->inputs[1]);
}

static void expand_grad(Builder *b, const Node *node, Value **results) {
    Value *dy = node->inputs[0], *y = node->inputs[1];
    Value *expected = build_reduce(b, "ReduceSum", OP(b, "Mul", dy, y), 1U << axis_of(node), true);
    results[0] = OP(b, "Mul", y, OP(b, "Sub", dy, expected));
}

#define SOFTMAX                                                                                    \
    .oldest = 1, .newest_since = ONE_AXIS_SINCE, .infer = infer, .upgrade = upgrade,               \
    .downgrade = downgrade, .eval = eval

OPERATORS(softmax) = {
    {.name = "Softmax", SOFTMAX, .grad = grad},
    {.name = "LogSoftmax", SOFTMAX, .grad = log_grad},
    {.name = "Hardmax", SOFTMAX, .traits = OP_FLAT},
    {.name = "ai.sard.SoftmaxGrad", .infer = infer_grad, .expand = expand_grad},
    END_OF_OPERATORS,
};
