/* ScatterElements, its older name Scatter, and ScatterND. */
#include "ir/downgrade.h"
#include "ops/index/rows.h"

#include <string.h>

enum { EXTREMA_SINCE = 18, MEANS_SINCE = 29 };

typedef struct Scatter {
    Status (*infer_selected)(const Infer *in, DimList *shape);
    RowFinder find;
    const char *gather; /* the operator that reads what this one writes */
} Scatter;

static const char *const REDUCTIONS[] = {
    [REDUCE_NONE] = "none", [REDUCE_ADD] = "add", [REDUCE_MUL] = "mul",
    [REDUCE_MAX] = "max",   [REDUCE_MIN] = "min", [REDUCE_MEAN] = "mean"};

static const Scatter *scatter_of(const Node *node) {
    return node->op->details;
}

/* Gives `none` for a name that `infer` refuses. */
static Reduction reduction_of(const Node *node) {
    for (size_t i = 0; i < COUNT_OF(REDUCTIONS); i++)
        if (!strcmp(node_string(node, "reduction", "none"), REDUCTIONS[i]))
            return (Reduction)i;
    return REDUCE_NONE;
}

static Status infer(Infer *in) {
    const Facts *data = in->inputs[0], *updates = in->inputs[2];
    const char *name = node_string(in->node, "reduction", "none");
    Reduction reduction = reduction_of(in->node);
    if (strcmp(name, REDUCTIONS[reduction]) != 0)
        return INFER_FAIL(in, "'%s' is not a reduction", name);
    if (reduction != REDUCE_NONE && !dtype_is(data->dtype, TYPES_ANY))
        return FAIL(in->error, SARD_UNSUPPORTED, "sard cannot compute with %s",
                    dtype_name(data->dtype));
    if (reduction == REDUCE_MEAN && data->dtype == SARD_BOOL)
        return INFER_FAIL(in, "booleans have no mean");
    DimList shape;
    TRY(scatter_of(in->node)->infer_selected(in, &shape));
    bool fits = shape.count == UNKNOWN_RANK || shape.count == updates->rank;
    for (int axis = 0; fits && axis < shape.count; axis++)
        fits = !dim_differ(shape.at[axis], updates->dims[axis]);
    if (!fits)
        return INFER_FAIL(in, "the updates must have the shape %s",
                          dims_text(shape.at, shape.count).text);
    return infer_like_input(in);
}

/* Terms are divided before they are added, so that a mean cannot overflow. */
typedef struct Mean {
    int64_t count, remainder;
    uint64_t quotient;
    double real;
} Mean;

static void add_term(Mean *mean, const Tensor *terms, int64_t index) {
    int64_t term = tensor_int_at(terms, index), count = mean->count;
    if (dtype_is(terms->dtype, TYPES_FLOAT)) {
        mean->real += tensor_real_at(terms, index) / (double)count;
    } else if (dtype_is(terms->dtype, TYPES_UNSIGNED) || term >= 0) {
        mean->quotient += (uint64_t)term / (uint64_t)count;
        mean->remainder += (int64_t)((uint64_t)term % (uint64_t)count);
    } else {
        mean->quotient += (uint64_t)(term / count) - 1;
        mean->remainder += term % count + count;
    }
}

static void store_mean(const Mean *mean, const Tensor *y, int64_t index) {
    int64_t whole = (int64_t)(mean->quotient + (uint64_t)(mean->remainder / mean->count));
    if (dtype_is(y->dtype, TYPES_FLOAT))
        narrow_from_reals(y->dtype, &mean->real, 1, tensor_element(y, index));
    else
        narrow_from_ints(y->dtype, &whole, 1, tensor_element(y, index));
}

static Status scatter_mean(const Eval *e, const Rows *rows) {
    const Tensor *y = e->outputs[0];
    int64_t total = tensor_count(y), updates = rows->count * rows->length;
    Mean *means = NEW_ARRAY(e->scratch, Mean, total);
    TRY_MEMORY(means, e->error);
    for (int64_t i = 0; i < updates; i++)
        means[rows->offsets[i / rows->length] + i % rows->length].count++;
    for (int64_t i = 0; i < total; i++) {
        means[i].count++;
        add_term(&means[i], e->inputs[0], i);
    }
    for (int64_t i = 0; i < updates; i++)
        add_term(&means[rows->offsets[i / rows->length] + i % rows->length], e->inputs[2], i);
    for (int64_t i = 0; i < total; i++)
        store_mean(&means[i], y, i);
    return SARD_OK;
}

static Status eval(const Eval *e) {
    Rows rows;
    TRY(scatter_of(e->node)->find(e, e->inputs[0], &rows));
    if (reduction_of(e->node) == REDUCE_MEAN)
        return scatter_mean(e, &rows);
    tensor_copy_data(e->inputs[0], e->outputs[0]);
    rows_scatter(&rows, reduction_of(e->node), e->inputs[2], e->outputs[0]);
    return SARD_OK;
}

/* The elements of x at the node's indices. */
static Value *read_at(const Grad *g, Value *x) {
    const Attr *axis = node_attr(g->node, "axis");
    Attrs attrs = {axis, axis != NULL};
    return OP_WITH(g->builder, scatter_of(g->node)->gather, attrs, x, g->node->inputs[1]);
}

/* x with `updates` written at the node's indices. */
static Value *write_at(const Grad *g, Reduction reduction, Value *x, Value *updates) {
    const Attr *axis = node_attr(g->node, "axis");
    Attr attrs[] = {attr_string("reduction", REDUCTIONS[reduction]), axis ? *axis : (Attr){0}};
    return OP_WITH(g->builder, g->node->op->name, ((Attrs){attrs, axis ? 2 : 1}), x,
                   g->node->inputs[1], updates);
}

/* For each update, the product of the other factors of its element, without dividing by zero. */
static Value *other_factors(const Grad *g) {
    Builder *b = g->builder;
    Value *data = g->node->inputs[0], *updates = g->node->inputs[2];
    Value *zero = build_scalar_like(b, data, 0);
    Value *is_zero = build_cast(b, OP(b, "Equal", updates, zero), data->facts.dtype);
    Value *nonzero = OP(b, "Add", updates, is_zero);
    Value *product = read_at(g, write_at(g, REDUCE_MUL, data, nonzero));
    Value *zeros = read_at(g, write_at(g, REDUCE_ADD, build_filled_like(b, data, 0), is_zero));
    return OP(b, "Where", OP(b, "Equal", zeros, is_zero), OP(b, "Div", product, nonzero), zero);
}

/* Elements that tie for the maximum or minimum share its gradient evenly. */
static void grad_extremum(const Grad *g) {
    Builder *b = g->builder;
    Value *data = g->node->inputs[0], *updates = g->node->inputs[2], *y = g->node->outputs[0];
    Value *data_wins = build_cast(b, OP(b, "Equal", data, y), y->facts.dtype);
    Value *update_wins = build_cast(b, OP(b, "Equal", updates, read_at(g, y)), y->facts.dtype);
    Value *share = OP(b, "Div", g->dy[0], write_at(g, REDUCE_ADD, data_wins, update_wins));
    if (g->needs[0])
        g->dx[0] = OP(b, "Mul", share, data_wins);
    if (g->needs[2])
        g->dx[2] = OP(b, "Mul", read_at(g, share), update_wins);
}

static void grad_mean(const Grad *g) {
    Builder *b = g->builder;
    Value *counts = write_at(g, REDUCE_ADD, build_filled_like(b, g->node->inputs[0], 1),
                             build_filled_like(b, g->node->inputs[2], 1));
    g->dx[0] = OP(b, "Div", g->dy[0], counts);
    if (g->needs[2])
        g->dx[2] = read_at(g, g->dx[0]);
}

static void grad_linear_or_product(const Grad *g) {
    Builder *b = g->builder;
    Value *dy = g->dy[0], *updates = g->node->inputs[2];
    Reduction reduction = reduction_of(g->node);
    if (g->needs[0] && reduction == REDUCE_ADD)
        g->dx[0] = dy;
    else if (g->needs[0])
        g->dx[0] = write_at(g, reduction, dy,
                            reduction == REDUCE_MUL ? updates : build_filled_like(b, updates, 0));
    if (g->needs[2])
        g->dx[2] = reduction == REDUCE_MUL ? OP(b, "Mul", read_at(g, dy), other_factors(g))
                                           : read_at(g, dy);
}

static void grad(const Grad *g) {
    Reduction reduction = reduction_of(g->node);
    if (reduction == REDUCE_MAX || reduction == REDUCE_MIN)
        grad_extremum(g);
    else if (reduction == REDUCE_MEAN)
        grad_mean(g);
    else
        grad_linear_or_product(g);
}

static void expand_scatter(Builder *b, const Node *node, Value **results) {
    results[0] =
        build_value(b, "ScatterElements", ATTRS(attr_int("axis", node_int(node, "axis", 0))),
                    node->inputs, node->input_count);
}

static const Scatter ELEMENTS = {infer_selected_elements, find_elements, "GatherElements"};
static const Scatter TUPLES = {infer_selected_tuples, find_tuples, "GatherND"};

static bool differs_at(const Node *node, int opset) {
    const char *reduction = node_string(node, "reduction", "none");
    bool is_extremum = !strcmp(reduction, "max") || !strcmp(reduction, "min");
    return (opset < EXTREMA_SINCE && is_extremum) ||
           (opset < MEANS_SINCE && !strcmp(reduction, "mean"));
}

#define SCATTER                                                                                    \
    .oldest = 11, .traits = OP_MOVES_DATA, .infer = infer, .differs_at = differs_at, .eval = eval, \
    .grad = grad

OPERATORS(scatter) = {
    {.name = "ScatterElements", SCATTER, .details = &ELEMENTS},
    {.name = "ScatterND", SCATTER, .details = &TUPLES},
    {.name = "Scatter",
     .oldest = 9,
     .infer = infer,
     .expand = expand_scatter,
     .details = &ELEMENTS},
    END_OF_OPERATORS,
};
