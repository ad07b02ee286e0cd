/* Attention(q [B,S,H,D], k [B,T,H,D], v [B,T,H,E], mask) is softmax(scale * q k' + mask) v, as
 * [B,S,H,E]. The optional mask broadcasts to [B,H,S,T]; zero_nan_rows turns NaN probabilities into
 * zeros. AttentionGrad(dy, q, k, v, mask) gives dq, dk, dv and, if it has a fourth output, dmask.
 * Only in a node that the CPU is lowering, each `group` heads of q may share one of k and v.
 */
#include "ir/builder.h"
#include "ir/infer.h"

enum { QUERY, KEYS, VALUES_INPUT, MASK };
enum { BATCH, POSITION, HEAD, FEATURE, RANK };

/* `first` is the index of the queries among the inputs. */
static Status attended_shape(const Infer *in, int first, Dim *shape) {
    const Facts *const *x = in->inputs + first, *mask = infer_input(in, first + MASK);
    for (int i = QUERY; i <= VALUES_INPUT; i++)
        if (x[i]->rank != RANK)
            return INFER_FAIL(in, "queries, keys and values must have rank %d", RANK);
    const Dim *q = x[QUERY]->dims, *k = x[KEYS]->dims, *v = x[VALUES_INPUT]->dims;
    int64_t group = node_int(in->node, "group", 1);
    Dim heads = group > 1 ? dim_floor_divide(in->symbols, q[HEAD], dim_of(group)) : q[HEAD];
    TRY(infer_same_shape(in, x[KEYS], RANK, (Dim[]){q[BATCH], k[POSITION], heads, q[FEATURE]}));
    TRY(infer_same_shape(in, x[VALUES_INPUT], RANK,
                         (Dim[]){q[BATCH], k[POSITION], heads, v[FEATURE]}));
    if (mask)
        TRY(infer_broadcasts_to(in, mask, RANK,
                                (Dim[]){q[BATCH], q[HEAD], q[POSITION], k[POSITION]}));
    for (int axis = 0; axis < RANK; axis++)
        shape[axis] = axis == FEATURE ? v[axis] : q[axis];
    return SARD_OK;
}

static Status infer(Infer *in) {
    Dim shape[RANK];
    TRY(attended_shape(in, 0, shape));
    return infer_output(in, 0, in->inputs[QUERY]->dtype, RANK, shape);
}

static Status infer_grad(Infer *in) {
    Dim shape[RANK];
    TRY(attended_shape(in, 1, shape));
    TRY(infer_same_shape(in, in->inputs[0], RANK, shape));
    for (int i = 1; i < in->input_count; i++)
        TRY(infer_output_like(in, i - 1, in->inputs[i]));
    return SARD_OK;
}

/* Of one product of the scores with something as wide as `operand`. */
static double product_flops(const Facts *const *x, int operand) {
    return 2 * (double)x[QUERY]->dims[POSITION].constant * (double)facts_fixed_count(x[operand]);
}

static double flops(const Infer *in) {
    return (double)node_int(in->node, "group", 1) *
           (product_flops(in->inputs, KEYS) + product_flops(in->inputs, VALUES_INPUT));
}

/* The scores are computed again. */
static double grad_flops(const Infer *in) {
    return 3 * product_flops(in->inputs + 1, KEYS) +
           2 * product_flops(in->inputs + 1, VALUES_INPUT);
}

static Value *swap_heads(Builder *b, Value *x) {
    return build_transpose(b, x, (const int64_t[]){BATCH, HEAD, POSITION, FEATURE});
}

static Value *features_by_position(Builder *b, Value *x) {
    return build_transpose(b, x, (const int64_t[]){BATCH, HEAD, FEATURE, POSITION});
}

static Value *scaled(Builder *b, const Node *node, Value *x) {
    return OP(b, "Mul", x, build_scalar_like(b, x, node_float(node, "scale", 1)));
}

static Value *probabilities(Builder *b, const Node *node, int first) {
    Value *const *x = node->inputs + first, *mask = node_input(node, first + MASK);
    Value *scores =
        scaled(b, node, OP(b, "MatMul", swap_heads(b, x[QUERY]), features_by_position(b, x[KEYS])));
    Value *p = OP(b, "Softmax", mask ? OP(b, "Add", scores, mask) : scores);
    if (!node_int(node, "zero_nan_rows", 0))
        return p;
    return OP(b, "Where", OP(b, "IsNaN", p), build_scalar_like(b, x[QUERY], 0), p);
}

/* Sums the positions of x with `weights` [B,H,rows,positions], into [B,rows,H,features]. */
static Value *mix(Builder *b, Value *weights, Value *x) {
    return swap_heads(b, OP(b, "MatMul", weights, swap_heads(b, x)));
}

static void expand(Builder *b, const Node *node, Value **results) {
    results[0] = mix(b, probabilities(b, node, 0), node->inputs[VALUES_INPUT]);
}

static void grad(const Grad *g) {
    Value *const *x = g->node->inputs, *mask = node_input(g->node, MASK);
    build_node(g->builder, "ai.sard.AttentionGrad", g->node->attrs,
               VALUES(g->dy[0], x[QUERY], x[KEYS], x[VALUES_INPUT], mask), g->dx,
               MASK + (mask && g->needs[MASK]));
}

static void expand_grad(Builder *b, const Node *node, Value **results) {
    Value *const *x = node->inputs + 1, *dy = node->inputs[0], *p = probabilities(b, node, 1);
    Value *dp = OP(b, "MatMul", swap_heads(b, dy), features_by_position(b, x[VALUES_INPUT]));
    Value *dscores = OP_WITH(b, "ai.sard.SoftmaxGrad", ATTRS(attr_int("axis", -1)), dp, p);
    results[QUERY] = scaled(b, node, mix(b, dscores, x[KEYS]));
    results[KEYS] = scaled(b, node, mix(b, build_swap_last_axes(b, dscores), x[QUERY]));
    results[VALUES_INPUT] = mix(b, build_swap_last_axes(b, p), dy);
    if (node->output_count > MASK)
        results[MASK] = build_unbroadcast(b, dscores, x[MASK]);
}

OPERATORS(attention) = {
    {.name = "ai.sard.Attention", .infer = infer, .expand = expand, .grad = grad, .flops = flops},
    {.name = "ai.sard.AttentionGrad",
     .infer = infer_grad,
     .expand = expand_grad,
     .flops = grad_flops},
    END_OF_OPERATORS,
};
