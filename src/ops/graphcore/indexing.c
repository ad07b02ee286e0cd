/* The operators of ai.graphcore that gather, scatter and sort. */
#include "ops/graphcore/composite.h"

#include <inttypes.h>
#include <math.h>

/* With several groups, axis 0 of both inputs counts them. */
static bool read_grouping(Builder *b, const Node *node, bool *is_grouped, int *axis) {
    int64_t groups = int_setting(node, "group_size");
    *is_grouped = groups > 1;
    if (!require_axis(b, int_setting(node, "axis"), node->inputs[0]->facts.rank, axis) ||
        !require(b, groups > 0, "its group_size must be positive"))
        return false;
    for (int i = 0; *is_grouped && i < 2; i++) {
        const Facts *facts = &node->inputs[i]->facts;
        require(b, facts->rank && !dim_differ(facts->dims[0], dim_of(groups)),
                "its inputs must start with an axis of %" PRId64 " groups", groups);
    }
    return require(b, !*is_grouped || *axis != 0, "its axis cannot be that of the groups");
}

/* Moves the axes `middle` to `end` - 1 in front of those from 1 on. */
static Value *moved_forward(Builder *b, Value *x, int middle, int end) {
    int64_t perm[MAX_RANK] = {0};
    for (int axis = 1; axis < x->facts.rank; axis++)
        perm[axis] = axis < end ? 1 + (axis + middle - 2) % (end - 1) : axis;
    return build_transpose(b, x, perm);
}

static void expand_grouped_gather(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0], *indices = build_cast(b, node->inputs[1], SARD_INT64);
    bool is_grouped;
    int axis;
    if (!read_grouping(b, node, &is_grouped, &axis))
        return;
    if (!is_grouped) {
        results[0] = build_gather(b, x, axis, indices);
        return;
    }
    int rank = indices->facts.rank;
    Value *picked =
        OP_WITH(b, "GatherND", ATTRS(attr_int("batch_dims", 1)),
                moved_forward(b, x, axis, axis + 1), OP(b, "Unsqueeze", indices, INTS(b, -1)));
    results[0] = moved_forward(b, picked, rank, rank + axis - 1);
}

/* A vector for each group lies along the axis. Any other lower rank lacks the last axes. */
static Value *broadcast_indices(Builder *b, Value *indices, Value *source, int axis,
                                bool is_grouped) {
    int rank = source->facts.rank, own = indices->facts.rank;
    uint32_t added = axis_range(own, rank);
    if (own == 1 + is_grouped)
        added = axis_range(is_grouped, rank) & ~(1U << axis);
    Value *aligned = added ? OP(b, "Unsqueeze", indices, build_axes(b, added)) : indices;
    Value *whole = OP(b, "Expand", aligned, build_shape(b, source));
    require(
        b,
        !facts_contradict(&(Facts){.dtype = SARD_INT64, .rank = rank, .dims = source->facts.dims},
                          &whole->facts),
        "its indices must broadcast to the source");
    return whole;
}

typedef enum Combination { SUM, MAXIMUM, MINIMUM, PRODUCT, LAST } Combination;

static Value *scatter(Builder *b, int axis, Combination how, Value *x, Value *indices,
                      Value *source) {
    static const char *const STANDARD[] = {"add", "max", "min", "mul", "none"};
    return OP_WITH(b, "ScatterElements",
                   ATTRS(attr_int("axis", axis), attr_string("reduction", STANDARD[how])), x,
                   indices, source);
}

/* A slot that is sent nothing ends as zero, or as one in a product. */
static Value *neutral_slots(Builder *b, const Node *node, int axis, Combination how,
                            Value *indices) {
    Value *source = node->inputs[0];
    Value *shape = JOIN(b, build_sizes(b, source, 0, axis), INTS(b, int_setting(node, "axis_size")),
                        build_sizes(b, source, axis + 1, source->facts.rank));
    Value *slots = OP(b, "Expand", build_scalar_like(b, source, how == PRODUCT), shape);
    if (how != MAXIMUM && how != MINIMUM)
        return slots;
    TypeRange range = source->facts.dtype == SARD_INT32 ? dtype_range(SARD_INT32)
                                                        : (TypeRange){-INFINITY, INFINITY};
    Value *loser = build_scalar_like(b, source, how == MAXIMUM ? range.lowest : range.highest);
    return scatter(b, axis, LAST, slots, indices, OP(b, "Expand", loser, build_shape(b, indices)));
}

static void expand_scatter_reduce(Builder *b, const Node *node, Value **results) {
    static const char *const NAMES[] = {"sum", "max", "min", "mul", "none", NULL};
    Value *source = node->inputs[0], *indices = build_cast(b, node->inputs[1], SARD_INT64);
    DimList shape = facts_shape(&source->facts);
    bool is_grouped;
    int axis, how;
    if (!read_grouping(b, node, &is_grouped, &axis) ||
        !require_choice(b, node, "reduction", NAMES, &how) ||
        !require(b, int_setting(node, "axis_size") > 0, "its axis_size must be positive"))
        return;
    shape.at[axis] = dim_of(int_setting(node, "axis_size"));
    require_shape(b, node, 2, shape.count, shape.at);
    if (int_setting(node, "enable_index_broadcast"))
        indices = broadcast_indices(b, indices, source, axis, is_grouped);
    else if (require_rank(b, node, 1, shape.count))
        source = OP(b, "Slice", source, build_ints(b, shape.count, (int64_t[MAX_RANK]){0}),
                    build_shape(b, indices));
    Value *slots = node_input(node, 2);
    slots = slots ? slots : neutral_slots(b, node, axis, (Combination)how, indices);
    results[0] = scatter(b, axis, (Combination)how, slots, indices, source);
}

static void expand_bucketize(Builder *b, const Node *node, Value **results) {
    if (!require_rank(b, node, 1, 1))
        return;
    Value *x = OP(b, "Unsqueeze", node->inputs[0], INTS(b, -1));
    Value *is_past =
        OP(b, int_setting(node, "right") ? "GreaterOrEqual" : "Greater", x, node->inputs[1]);
    results[0] = OP_WITH(b, "ReduceSum", ATTRS(attr_int("keepdims", 0)),
                         build_cast(b, is_past, SARD_INT32), INTS(b, node->inputs[0]->facts.rank));
}

static void sort_first(Builder *b, Value *x, int axis, Value *count, bool descends,
                       Value **results) {
    build_node(b, "TopK", ATTRS(attr_int("axis", axis), attr_int("largest", descends)),
               VALUES(x, count), results, 2);
    results[1] = build_cast(b, results[1], SARD_INT32);
}

static void expand_sort(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0];
    int axis;
    if (require_axis(b, int_setting(node, "axis"), x->facts.rank, &axis))
        sort_first(b, x, axis, build_sizes(b, x, axis, axis + 1), int_setting(node, "descending"),
                   results);
}

/* As [the other axes..., all of `axes` in one]. */
static Value *flattened_last(Builder *b, Value *x, uint32_t axes) {
    int64_t perm[MAX_RANK] = {0};
    int rank = x->facts.rank, kept = 0;
    for (int axis = 0; axis < rank; axis++)
        if (!(axes >> axis & 1))
            perm[kept++] = axis;
    Value *count = INTS(b, 1);
    for (int axis = 0, place = kept; axis < rank; axis++) {
        if (axes >> axis & 1) {
            perm[place++] = axis;
            count = OP(b, "Mul", count, build_sizes(b, x, axis, axis + 1));
        }
    }
    x = rank ? build_transpose(b, x, perm) : x;
    return build_reshape(b, x, JOIN(b, build_sizes(b, x, 0, kept), count));
}

static void expand_median(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0];
    uint32_t axes;
    if (!require_axes(b, node_attr(node, "axes"), x->facts.rank, &axes))
        return;
    axes = axes ? axes : axis_range(0, x->facts.rank);
    x = flattened_last(b, x, axes);
    int last = x->facts.rank - 1;
    Value *count = OP(b, "Add", build_sizes(b, x, last, last + 1), INTS(b, 1));
    sort_first(b, x, last, OP(b, "Div", count, INTS(b, 2)), false, results);
    for (int i = 0; i < 2; i++) {
        results[i] = build_gather(b, results[i], last, build_int(b, -1));
        if (axes && int_setting(node, "keepdims"))
            results[i] = OP(b, "Unsqueeze", results[i], build_axes(b, axes));
    }
}

OPERATORS(graphcore_indexing) = {
    {COMPOSITE(GroupedGather, expand_grouped_gather), .roles = {ROLE_WEIGHT}},
    {COMPOSITE(ScatterReduce, expand_scatter_reduce), .roles = {ROLE_OPERAND, [2] = ROLE_OPERAND}},
    {COMPOSITE(Bucketize, expand_bucketize)},
    {COMPOSITE(Sort, expand_sort), .roles = {ROLE_OPERAND}},
    {COMPOSITE(ReduceMedian, expand_median), .roles = {ROLE_OPERAND}},
    END_OF_OPERATORS,
};
