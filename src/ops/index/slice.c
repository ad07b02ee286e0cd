#include "ir/downgrade.h"
#include "ir/eval.h"
#include "ops/index/positions.h"

enum { BOUNDS_AS_INPUTS = 10 };
enum { STARTS = 1, ENDS, AXES, STEPS, GRAD_SHAPE };

/* More than the size of any tensor, yet small enough that sums do not overflow. */
static const int64_t BEYOND = INT64_MAX / 4;

/* The elements taken along one axis. The start means nothing if the count is zero. */
typedef struct Span {
    Dim start, count;
    int64_t step;
} Span;

static bool is_negative(Symbols *symbols, Dim bound) {
    return dim_is_nonnegative(dim_subtract(symbols, dim_of(-1), bound));
}

/* A negative bound counts from the end, and stops at `lowest`. */
static Dim position_of(Symbols *symbols, Dim bound, Dim size, int64_t lowest) {
    if (dim_is_nonnegative(bound))
        return bound;
    if (dim_is(bound, -BEYOND))
        return dim_of(lowest);
    return dim_max(symbols, dim_add(symbols, size, bound), dim_of(lowest));
}

static Dim at_most(Symbols *symbols, Dim position, Dim highest) {
    return dim_is(position, BEYOND) ? highest : dim_min(symbols, position, highest);
}

static Dim limited(Dim bound) {
    return dim_is_fixed(bound) ? dim_of(MIN(MAX(bound.constant, -BEYOND), BEYOND)) : bound;
}

/* The special cases give equal lengths one spelling, and spare a maximum with zero. */
static Span span_upwards(Symbols *symbols, Dim size, Dim start, Dim end) {
    Dim first = position_of(symbols, start, size, 0);
    Dim stop =
        dim_is_nonnegative(end) ? at_most(symbols, end, size) : position_of(symbols, end, size, 0);
    if (dim_is(first, 0))
        return (Span){first, stop, 1};
    if (dim_equal(stop, size) && !dim_is_nonnegative(start))
        return (Span){first, dim_min(symbols, size, dim_subtract(symbols, dim_of(0), start)), 1};
    return (Span){first, dim_max(symbols, dim_subtract(symbols, stop, first), dim_of(0)), 1};
}

static Span span_downwards(Symbols *symbols, Dim size, Dim start, Dim end) {
    Dim first =
        at_most(symbols, position_of(symbols, start, size, 0), dim_add(symbols, size, dim_of(-1)));
    Dim length = dim_subtract(symbols, first, position_of(symbols, end, size, -1));
    return (Span){first, dim_max(symbols, length, dim_of(0)), -1};
}

/* `symbols` may be NULL if the sizes are fixed, and those of a tensor. */
static Span span_of(Symbols *symbols, Dim size, Dim start, Dim end, int64_t step) {
    start = limited(start);
    end = limited(end);
    if (!(dim_is_nonnegative(start) || is_negative(symbols, start)) ||
        !(dim_is_nonnegative(end) || is_negative(symbols, end)))
        return (Span){dim_unknown(symbols), dim_unknown(symbols), step};
    Span span = step > 0 ? span_upwards(symbols, size, start, end)
                         : span_downwards(symbols, size, start, end);
    int64_t stride = limited(dim_of(step)).constant * span.step;
    span.count = dim_ceil_divide(symbols, span.count, dim_of(stride));
    /* An unused step may be too large to multiply by a stride. */
    span.step *= dim_is(span.count, 0) || dim_is(span.count, 1) ? 1 : stride;
    return span;
}

/* Reads starts or ends, whose count is UNKNOWN_RANK if even that is not known. */
static Status infer_bounds(const Infer *in, const char *name, int index, DimList *bounds,
                           bool *is_known) {
    IntList fixed;
    ListState state;
    TRY(infer_list(in, name, BOUNDS_AS_INPUTS, index, &fixed, &state));
    bounds->count = fixed.count;
    for (int i = 0; state == LIST_KNOWN && i < fixed.count; i++)
        bounds->at[i] = dim_of(fixed.at[i]);
    if (state == LIST_UNKNOWN && !facts_contents(in->inputs[index], bounds))
        *is_known = false;
    return SARD_OK;
}

static Status infer_sliced_contents(Infer *in, Span span) {
    DimList whole, part = {0};
    if (!dim_is_fixed(span.start) || !dim_is_fixed(span.count) ||
        !facts_contents(in->inputs[0], &whole))
        return SARD_OK;
    for (; part.count < span.count.constant; part.count++)
        part.at[part.count] = whole.at[span.start.constant + part.count * span.step];
    return infer_contents(in, 0, &part);
}

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0];
    DimList starts, ends, shape = facts_shape(x);
    IntList axes, steps;
    ListState axes_state, steps_state;
    bool is_known = true;
    TRY(infer_bounds(in, "starts", STARTS, &starts, &is_known));
    TRY(infer_bounds(in, "ends", ENDS, &ends, &is_known));
    TRY(infer_list(in, "axes", BOUNDS_AS_INPUTS, AXES, &axes, &axes_state));
    TRY(infer_list(in, "steps", BOUNDS_AS_INPUTS, STEPS, &steps, &steps_state));
    if (axes_state == LIST_UNKNOWN || MIN(starts.count, MIN(ends.count, steps.count)) < 0)
        return infer_output_unsized(in, 0, x->dtype, x->rank);
    for (; axes_state == LIST_ABSENT && axes.count < starts.count; axes.count++)
        axes.at[axes.count] = axes.count;
    for (; steps_state == LIST_ABSENT && steps.count < starts.count; steps.count++)
        steps.at[steps.count] = 1;
    if (ends.count != starts.count || axes.count != starts.count || steps.count != starts.count)
        return INFER_FAIL(in, "its starts, ends, axes and steps differ in length");
    uint32_t sliced;
    TRY(infer_axes(in, &axes, x->rank, &sliced));
    Span span = {0};
    is_known &= steps_state != LIST_UNKNOWN;
    for (int i = 0; i < axes.count; i++) {
        Dim *size = &shape.at[normalised_axis(axes.at[i], x->rank)];
        if (is_known && steps.at[i] == 0)
            return INFER_FAIL(in, "a step is zero");
        if (is_known)
            span = span_of(in->symbols, *size, starts.at[i], ends.at[i], steps.at[i]);
        *size = is_known ? span.count : dim_unknown(in->symbols);
    }
    TRY(infer_output(in, 0, x->dtype, shape.count, shape.at));
    return is_known && x->rank == 1 && sliced ? infer_sliced_contents(in, span) : SARD_OK;
}

static void upgrade(Builder *b, const Node *node, Value **results) {
    results[0] = OP(b, "Slice", node->inputs[0], build_attr_ints(b, node, "starts"),
                    build_attr_ints(b, node, "ends"), build_attr_ints(b, node, "axes"));
}

/* Gives the first element of a slice of `whole` that is not empty, and the slice's strides. */
static void *locate_slice(const Eval *e, const Tensor *whole, int64_t *strides) {
    const Tensor *axes = eval_input(e, AXES), *steps = eval_input(e, STEPS);
    int64_t offset = 0;
    tensor_strides(whole, strides);
    for (int64_t i = 0; i < tensor_count(e->inputs[STARTS]); i++) {
        int axis = normalised_axis(axes ? tensor_int_at(axes, i) : i, whole->rank);
        Span span =
            span_of(NULL, dim_of(whole->shape[axis]), dim_of(tensor_int_at(e->inputs[STARTS], i)),
                    dim_of(tensor_int_at(e->inputs[ENDS], i)), steps ? tensor_int_at(steps, i) : 1);
        offset += span.start.constant * strides[axis];
        strides[axis] *= span.step;
    }
    return tensor_element(whole, offset);
}

static Status eval(const Eval *e) {
    int64_t strides[MAX_RANK];
    const void *first = locate_slice(e, e->inputs[0], strides);
    gather_strided(e->pool, first, strides, e->outputs[0]);
    return SARD_OK;
}

#define BOUNDS_OF(node)                                                                            \
    node_input(node, STARTS), node_input(node, ENDS), node_input(node, AXES),                      \
        node_input(node, STEPS)

static void grad(const Grad *g) {
    Builder *b = g->builder;
    g->dx[0] = OP(b, "ai.sard.SliceGrad", g->dy[0], BOUNDS_OF(g->node),
                  build_shape(b, g->node->inputs[0]));
}

/* SliceGrad(dy, starts, ends, axes, steps, shape) is zeros of that shape, with dy as its slice. */
static Status infer_slice_grad(Infer *in) {
    return infer_output_shaped_by(in, 0, in->inputs[0]->dtype, in->inputs[GRAD_SHAPE]);
}

static Status eval_slice_grad(const Eval *e) {
    const Tensor *dy = e->inputs[0], *dx = e->outputs[0];
    int64_t dense[MAX_RANK], strides[MAX_RANK];
    clear_tensor(e->pool, dx);
    if (tensor_count(dy) == 0)
        return SARD_OK;
    void *first = locate_slice(e, dx, strides);
    tensor_strides(dy, dense);
    copy_strided(e->pool, dtype_width(dy->dtype), dy->rank, dy->shape, dy->data, dense, first,
                 strides);
    return SARD_OK;
}

static void expand_slice_grad(Builder *b, const Node *node, Value **results) {
    Value *shape = node->inputs[GRAD_SHAPE];
    Value *positions = OP(b, "Slice", build_positions(b, shape), BOUNDS_OF(node));
    results[0] = build_sum_at_positions(b, node->inputs[0], positions, shape);
}

static void grad_slice_grad(const Grad *g) {
    g->dx[0] = OP(g->builder, "Slice", g->dy[0], BOUNDS_OF(g->node));
}

static void downgrade(Builder *b, const Node *node, int opset, Value **results) {
    if (opset >= BOUNDS_AS_INPUTS) {
        build_respelled(b, node, opset, NO_ATTRS, node->inputs, node->input_count, results);
        return;
    }
    Attr steps = attr_from_ints(b, "steps", node_input(node, STEPS));
    for (size_t i = 0; i < steps.count; i++)
        if (steps.ints[i] != 1)
            builder_fail(b, SARD_UNSUPPORTED, "opset %d has no steps", opset);
    Attrs bounds = ATTRS(attr_from_ints(b, "starts", node->inputs[STARTS]),
                         attr_from_ints(b, "ends", node->inputs[ENDS]),
                         attr_from_ints(b, "axes", node_input(node, AXES)));
    build_respelled(b, node, opset, bounds, node->inputs, 1, results);
}

OPERATORS(slice) = {
    {.name = "Slice",
     .oldest = 1,
     .newest_since = BOUNDS_AS_INPUTS,
     .traits = OP_REARRANGES | OP_MOVES_DATA,
     .infer = infer,
     .upgrade = upgrade,
     .downgrade = downgrade,
     .eval = eval,
     .grad = grad},
    {.name = "ai.sard.SliceGrad",
     .infer = infer_slice_grad,
     .eval = eval_slice_grad,
     .expand = expand_slice_grad,
     .grad = grad_slice_grad},
    END_OF_OPERATORS,
};
