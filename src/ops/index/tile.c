#include "ir/builder.h"
#include "ir/infer.h"

/* Before this opset it repeats along one axis; the count and the axis are inputs, and floats. */
enum { EVERY_AXIS = 6 };

static Status infer_one_axis(Infer *in) {
    const Facts *x = in->inputs[0], *times = in->inputs[1], *given = in->inputs[2];
    if (!times->data || !given->data)
        return infer_output_unsized(in, 0, x->dtype, x->rank);
    if (facts_fixed_count(times) != 1 || facts_fixed_count(given) != 1)
        return INFER_FAIL(in, "its tiles and its axis must be scalars");
    DimList shape = facts_shape(x);
    int axis;
    TRY(infer_axis(in, tensor_int_at(given->data, 0), x->rank, &axis));
    shape.at[axis] =
        dim_multiply(in->symbols, shape.at[axis], dim_of(tensor_int_at(times->data, 0)));
    return infer_output(in, 0, x->dtype, x->rank, shape.at);
}

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0];
    DimList shape;
    int count;
    if (in->node->opset < EVERY_AXIS)
        return infer_one_axis(in);
    TRY(infer_vector_length(in, in->inputs[1], &count));
    if (count != UNKNOWN_RANK && count != x->rank)
        return INFER_FAIL(in, "it has %d repeats for %d axes", count, x->rank);
    if (!facts_contents(in->inputs[1], &shape))
        return infer_output_unsized(in, 0, x->dtype, x->rank);
    for (int axis = 0; axis < x->rank; axis++)
        shape.at[axis] = dim_multiply(in->symbols, shape.at[axis], x->dims[axis]);
    return infer_output(in, 0, x->dtype, x->rank, shape.at);
}

static void upgrade(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0], *one = INTS(b, 1);
    Value *times = build_reshape(b, build_cast(b, node->inputs[1], SARD_INT64), one);
    Value *axis = build_reshape(b, build_cast(b, node->inputs[2], SARD_INT64), one);
    Value *ones = OP(b, "Expand", one, INTS(b, x->facts.rank));
    results[0] = OP(b, "Tile", x, OP(b, "ScatterElements", ones, axis, times));
}

/* Broadcasts along a new axis in front of `axis`, and merges the two. */
static Value *repeat_along(Builder *b, Value *x, int axis, Value *times) {
    int rank = x->facts.rank;
    Value *spread = OP(b, "Expand", OP(b, "Unsqueeze", x, INTS(b, axis)),
                       build_concat(b, 0, VALUES(times, build_sizes(b, x, axis, rank))));
    Value *size = OP(b, "Mul", times, build_sizes(b, x, axis, axis + 1));
    return build_reshape(
        b, spread,
        build_concat(b, 0,
                     VALUES(build_sizes(b, x, 0, axis), size, build_sizes(b, x, axis + 1, rank))));
}

/* The last axis goes first, so that the largest copies have the longest rows. */
static void expand(Builder *b, const Node *node, Value **results) {
    int rank = node->inputs[0]->facts.rank;
    Value *repeats = build_reshape(b, node->inputs[1], INTS(b, rank));
    DimList known;
    bool is_known = facts_contents(&node->inputs[1]->facts, &known);
    results[0] = node->inputs[0];
    for (int axis = rank - 1; axis >= 0; axis--)
        if (!is_known || !dim_is(known.at[axis], 1))
            results[0] = repeat_along(b, results[0], axis, OP(b, "Gather", repeats, INTS(b, axis)));
}

OPERATORS(tile) = {
    {.name = "Tile",
     .oldest = 1,
     .newest_since = EVERY_AXIS,
     .traits = OP_REARRANGES,
     .infer = infer,
     .upgrade = upgrade,
     .expand = expand},
    END_OF_OPERATORS,
};
