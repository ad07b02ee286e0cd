/* Writes a run of positions into each example of a cache. */
#include "ops/attention/forms.h"
#include "ops/index/positions.h"

#include <string.h>

enum { CACHE, UPDATE, STARTS };

static bool has_mode(const Node *node, const char *mode) {
    return !strcmp(node_string(node, "mode", "linear"), mode);
}

static Status infer(Infer *in) {
    const Facts *cache = in->inputs[CACHE], *update = in->inputs[UPDATE],
                *starts = infer_input(in, STARTS);
    int axis;
    if (!has_mode(in->node, "linear") && !has_mode(in->node, "circular"))
        return INFER_FAIL(in, "its mode must be 'linear' or 'circular', not '%s'",
                          node_string(in->node, "mode", ""));
    TRY(infer_axis(in, node_int(in->node, "axis", -2), cache->rank, &axis));
    if (axis == 0)
        return INFER_FAIL(in, "its axis cannot be the batch axis");
    TRY(infer_rank(in, update, "update", cache->rank));
    DimList shape = facts_shape(cache);
    shape.at[axis] = update->dims[axis];
    TRY(infer_same_shape(in, update, shape.count, shape.at));
    Dim spare = dim_subtract(in->symbols, cache->dims[axis], update->dims[axis]);
    if (dim_is_fixed(spare) && spare.constant < 0)
        return INFER_FAIL(in, "its update is longer than its cache");
    if (starts)
        TRY(infer_same_shape(in, starts, 1, cache->dims));
    return infer_like_input(in);
}

/* The cache is taken as a list of rows, one for each index of the axes up to the written one. */
static void expand(Builder *b, const Node *node, Value **results) {
    Value *cache = node->inputs[CACHE], *update = node->inputs[UPDATE],
          *starts = node_input(node, STARTS);
    int axis = normalised_axis(node_int(node, "axis", -2), cache->facts.rank);
    Value *capacity = build_size_of(b, cache, axis);
    Value *positions = build_counting_along(b, build_size_of(b, update, axis), axis, axis + 1);
    if (starts)
        positions = OP(b, "Add", positions, build_by_example(b, starts, axis + 1));
    positions = has_mode(node, "circular") ? OP(b, "Mod", positions, capacity)
                                           : build_checked_indices(b, positions, capacity);
    Value *sequences = build_with_axis(b, build_positions(b, build_sizes(b, cache, 0, axis)), -1);
    Value *rows = OP(b, "Add", OP(b, "Mul", sequences, capacity), positions);

    Attrs into_rows = ATTRS(attr_int("axis", axis + 1));
    Value *flat_rows = OP_WITH(b, "Flatten", into_rows, rows);
    Value *written = OP(b, "ScatterND", OP_WITH(b, "Flatten", into_rows, cache), flat_rows,
                        OP_WITH(b, "Flatten", into_rows, update));
    results[0] = build_reshape_like(b, written, cache);
}

OPERATORS(tensor_scatter) = {
    {.name = "TensorScatter", .oldest = 24, .infer = infer, .expand = expand},
    END_OF_OPERATORS,
};
