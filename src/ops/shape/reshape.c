/* Operators that give the same elements another shape. They cost nothing at run time. */
#include "ir/downgrade.h"
#include "ir/eval.h"

enum { SHAPE_AS_INPUT = 5, AXES_AS_INPUT = 13 };

static Status set_view(Infer *in, const DimList *shape) {
    TRY(infer_output(in, 0, in->inputs[0]->dtype, shape->count, shape->at));
    return infer_same_contents(in);
}

/* Cancelling equal sizes first gives a simpler quotient than polynomial division could. */
static Dim remaining_size(Symbols *symbols, DimList from, DimList to) {
    for (int i = 0; i < from.count; i++) {
        for (int j = 0; j < to.count; j++) {
            if (!dim_is_fixed(from.at[i]) && dim_equal(from.at[i], to.at[j]))
                from.at[i] = to.at[j] = dim_of(1);
        }
    }
    return dim_floor_divide(symbols, dim_product(symbols, from.at, from.count),
                            dim_product(symbols, to.at, to.count));
}

static Status resolve_sizes(Infer *in, DimList *shape, int *inferred_axis) {
    const Facts *x = in->inputs[0];
    bool copies_zeros = !node_int(in->node, "allowzero", 0);
    for (int axis = 0; axis < shape->count; axis++) {
        Dim *size = &shape->at[axis];
        if (dim_is(*size, 0) && copies_zeros && axis >= x->rank)
            return INFER_FAIL(in, "the new shape copies axis %d, which the input lacks", axis);
        if (dim_is(*size, -1) && *inferred_axis >= 0)
            return INFER_FAIL(in, "the new shape has -1 twice");
        if (dim_is(*size, -1))
            *inferred_axis = axis;
        if (dim_is(*size, -1))
            *size = dim_of(1);
        else if (copies_zeros && axis < x->rank)
            *size = dim_nonzero_or(in->symbols, *size, x->dims[axis]);
    }
    return SARD_OK;
}

static Status reshape_to(Infer *in, DimList given) {
    const Facts *x = in->inputs[0];
    DimList shape = given;
    int inferred_axis = -1;
    TRY(resolve_sizes(in, &shape, &inferred_axis));
    Dim count = dim_product(in->symbols, x->dims, x->rank),
        known = dim_product(in->symbols, shape.at, shape.count);
    if (inferred_axis >= 0 && dim_is(known, 0))
        return INFER_FAIL(in, "the new shape %s leaves -1 open",
                          dims_text(given.at, given.count).text);
    if (inferred_axis >= 0)
        shape.at[inferred_axis] = remaining_size(in->symbols, facts_shape(x), shape);
    Dim new_count = dim_product(in->symbols, shape.at, shape.count);
    if (dim_is_fixed(count) && dim_differ(count, new_count))
        return INFER_FAIL(in, "%s elements do not fill the shape %s", dim_text(count).text,
                          dims_text(given.at, given.count).text);
    return set_view(in, &shape);
}

static Status infer_listed_shape(Infer *in) {
    IntList listed;
    ListState state;
    DimList given = {0};
    TRY(infer_list(in, "shape", SHAPE_AS_INPUT, 1, &listed, &state));
    if (state == LIST_ABSENT)
        return INFER_FAIL(in, "it needs a shape");
    for (; given.count < listed.count; given.count++)
        given.at[given.count] = dim_of(listed.at[given.count]);
    return reshape_to(in, given);
}

static Status infer_reshape(Infer *in) {
    DimList given;
    int rank;
    if (in->node->opset < SHAPE_AS_INPUT)
        return infer_listed_shape(in);
    TRY(infer_vector_length(in, in->inputs[1], &rank));
    return facts_contents(in->inputs[1], &given)
               ? reshape_to(in, given)
               : infer_output_unsized(in, 0, in->inputs[0]->dtype, rank);
}

static void upgrade_reshape(Builder *b, const Node *node, Value **results) {
    results[0] = OP(b, "Reshape", node->inputs[0], build_attr_ints(b, node, "shape"));
}

static Status infer_flatten(Infer *in) {
    const Facts *x = in->inputs[0];
    int axis = x->rank;
    if (node_int(in->node, "axis", 1) != x->rank)
        TRY(infer_axis(in, node_int(in->node, "axis", 1), x->rank, &axis));
    return set_view(in, &(DimList){2,
                                   {dim_product(in->symbols, x->dims, axis),
                                    dim_product(in->symbols, x->dims + axis, x->rank - axis)}});
}

static Status infer_squeeze(Infer *in) {
    const Facts *x = in->inputs[0];
    IntList axes;
    ListState state;
    uint32_t removed;
    TRY(infer_list(in, "axes", AXES_AS_INPUT, 1, &axes, &state));
    if (state == LIST_UNKNOWN)
        return infer_output_unsized(in, 0, x->dtype,
                                    axes.count < 0 ? UNKNOWN_RANK : MAX(x->rank - axes.count, 0));
    if (!axes.count && !facts_shape_is_fixed(x))
        return infer_output_unsized(in, 0, x->dtype, UNKNOWN_RANK);
    TRY(infer_axes(in, &axes, x->rank, &removed));
    DimList shape = {0};
    for (int axis = 0; axis < x->rank; axis++) {
        if (axes.count ? !(removed >> axis & 1) : !dim_is(x->dims[axis], 1))
            shape.at[shape.count++] = x->dims[axis];
        else if (dim_differ(x->dims[axis], dim_of(1)))
            return INFER_FAIL(in, "axis %d does not have size 1", axis);
    }
    return set_view(in, &shape);
}

static Status infer_unsqueeze(Infer *in) {
    const Facts *x = in->inputs[0];
    IntList axes;
    ListState state;
    uint32_t added;
    TRY(infer_list(in, "axes", AXES_AS_INPUT, 1, &axes, &state));
    if (state == LIST_UNKNOWN)
        return infer_output_unsized(in, 0, x->dtype,
                                    axes.count < 0 ? UNKNOWN_RANK : x->rank + axes.count);
    DimList shape = {.count = x->rank + axes.count};
    TRY(infer_axes(in, &axes, shape.count, &added));
    for (int axis = 0, kept = 0; axis < shape.count; axis++)
        shape.at[axis] = added >> axis & 1 ? dim_of(1) : x->dims[kept++];
    return set_view(in, &shape);
}

static void upgrade_axes(Builder *b, const Node *node, Value **results) {
    results[0] = OP(b, node->op->name, node->inputs[0], build_attr_ints(b, node, "axes"));
}

static bool is_empty(const Value *value) {
    bool has_zero = false;
    for (int axis = 0; axis < value->facts.rank; axis++)
        has_zero |= dim_is(value->facts.dims[axis], 0);
    return has_zero;
}

/* Without allowzero, a size of zero copies the input's. That differs only for an empty tensor, so
 * one that is not known to be empty is taken not to be. */
static void downgrade_reshape(Builder *b, const Node *node, int opset, Value **results) {
    Value *x = node->inputs[0], *shape = node->inputs[1];
    if (!node_int(node, "allowzero", 0) || !(is_empty(x) || is_empty(node->outputs[0]))) {
        build_respelled(b, node, opset, ATTRS(attr_omitted("allowzero")), node->inputs, 2, results);
        return;
    }
    Value *is_open = OP(b, "Less", shape, build_int(b, 0));
    shape = OP(b, "Add", shape, build_cast(b, is_open, SARD_INT64));
    results[0] = OP(b, "Expand", build_scalar_like(b, x, 0), shape);
}

static void downgrade_axes(Builder *b, const Node *node, int opset, Value **results) {
    build_respelled(b, node, opset, ATTRS(attr_from_ints(b, "axes", node_input(node, 1))),
                    node->inputs, 1, results);
}

static void grad(const Grad *g) {
    g->dx[0] = build_reshape_like(g->builder, g->dy[0], g->node->inputs[0]);
}

#define VIEW_WITH(more_traits)                                                                     \
    .traits = OP_VIEW | OP_REARRANGES | OP_MOVES_DATA | (more_traits), .eval = eval_copy,          \
    .grad = grad
#define VIEW VIEW_WITH(0)
#define WITH_AXES                                                                                  \
    .newest_since = AXES_AS_INPUT, .upgrade = upgrade_axes, .downgrade = downgrade_axes

OPERATORS(reshape) = {
    {.name = "Reshape",
     .oldest = 1,
     .newest_since = SHAPE_AS_INPUT,
     .infer = infer_reshape,
     .upgrade = upgrade_reshape,
     .downgrade = downgrade_reshape,
     VIEW},
    {.name = "Flatten", .oldest = 1, .infer = infer_flatten, VIEW},
    {.name = "Squeeze", .oldest = 1, .infer = infer_squeeze, VIEW, WITH_AXES},
    {.name = "Unsqueeze",
     .oldest = 1,
     .infer = infer_unsqueeze,
     VIEW_WITH(OP_AXES_OF_OUTPUT),
     WITH_AXES},
    END_OF_OPERATORS,
};
