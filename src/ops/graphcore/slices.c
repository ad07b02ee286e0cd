/* The operators of ai.graphcore that make, reshape and cut tensors. */
#include "ops/graphcore/composite.h"

#include <inttypes.h>

/* PopART has its own numbers for the types. */
static void expand_init(Builder *b, const Node *node, Value **results) {
    static const DType TYPES[] = {
        [6] = SARD_INT32, [8] = SARD_UINT32, [11] = SARD_FLOAT32, [12] = SARD_FLOAT16};
    int64_t code = int_setting(node, "data_type"), contents = int_setting(node, "init_type");
    if (require(b, (uint64_t)code < COUNT_OF(TYPES) && TYPES[code],
                "its data_type must be 6, 8, 11 or 12, not %" PRId64, code) &&
        require(b, contents == 0 || contents == 1, "its init_type must be 0 or 1"))
        results[0] =
            OP(b, "Expand", build_scalar(b, TYPES[code], 0), build_attr_ints(b, node, "shape"));
}

static void expand_reshape(Builder *b, const Node *node, Value **results) {
    results[0] = OP(b, "Reshape", node->inputs[0], build_attr_ints(b, node, "shape"));
}

static void expand_slice(Builder *b, const Node *node, Value **results) {
    const Attr *axes = node_attr(node, "axes");
    results[0] = OP(b, "Slice", node->inputs[0], build_attr_ints(b, node, "starts"),
                    build_attr_ints(b, node, "ends"),
                    axes && axes->count ? build_attr_ints(b, node, "axes") : NULL);
}

static void expand_depth_to_space(Builder *b, const Node *node, Value **results) {
    results[0] = OP_WITH(b, "DepthToSpace",
                         ATTRS(attr_int("blocksize", int_setting(node, "blocksize")),
                               attr_string("mode", string_setting(node, "mode"))),
                         node->inputs[0]);
}

/* Along the whole axis, backwards if the step is negative. */
static Value *stepped(Builder *b, Value *x, int axis, int64_t step) {
    return OP(b, "Slice", x, INTS(b, step < 0 ? -1 : 0), INTS(b, step < 0 ? INT64_MIN : INT64_MAX),
              INTS(b, axis), INTS(b, step));
}

static void expand_reverse(Builder *b, const Node *node, Value **results) {
    const Attr *axes = node_attr(node, "dimensions");
    uint32_t mask;
    results[0] = node->inputs[0];
    require_axes(b, axes, results[0]->facts.rank, &mask);
    for (size_t i = 0; axes && i < axes->count; i++)
        if (require(b, axes->ints[i] >= 0, "its dimensions cannot be negative"))
            results[0] = stepped(b, results[0], (int)axes->ints[i], -1);
}

static void expand_subsample(Builder *b, const Node *node, Value **results) {
    const Attr *strides = node_attr(node, "strides");
    int rank = node->inputs[0]->facts.rank;
    results[0] = node->inputs[0];
    if (!require(b, strides->count == (size_t)rank, "it needs a stride for each of %d axes", rank))
        return;
    for (int axis = 0; axis < rank; axis++)
        if (require(b, strides->ints[axis] > 0, "its strides must be positive") &&
            strides->ints[axis] > 1)
            results[0] = stepped(b, results[0], axis, strides->ints[axis]);
}

/* A window at a run-time offset, cut one axis at a time. Gather refuses one that does not fit. */
typedef struct Cuts {
    int count, axes[MAX_RANK];
    Value *positions[MAX_RANK];
    Value *parts[MAX_RANK + 1]; /* the input, what is left after each cut, and so the window */
} Cuts;

static bool cut_window(Builder *b, const Node *node, Cuts *cuts) {
    const Attr *axes = node_attr(node, "axes"), *sizes = node_attr(node, "sizes");
    const Facts *x = &node->inputs[0]->facts;
    int64_t offset_count = facts_fixed_count(&node->inputs[1]->facts);
    uint32_t mask;
    if (!require_axes(b, axes, x->rank, &mask) ||
        !require(b,
                 sizes->count == axes->count &&
                     (offset_count < 0 || (size_t)offset_count == axes->count),
                 "it needs a size and an offset for each of its %zu axes", axes->count))
        return false;
    *cuts = (Cuts){(int)axes->count, .parts = {node->inputs[0]}};
    Value *offsets =
        build_reshape(b, build_cast(b, node->inputs[1], SARD_INT64), INTS(b, cuts->count));
    for (int i = 0; i < cuts->count; i++) {
        int axis = cuts->axes[i] = normalised_axis(axes->ints[i], x->rank);
        int64_t size = sizes->ints[i];
        require(b, size >= 0 && (!dim_is_fixed(x->dims[axis]) || size <= x->dims[axis].constant),
                "a window of %" PRId64 " does not fit axis %d", size, axis);
        cuts->positions[i] = OP(b, "Add", build_count(b, build_int(b, size)),
                                build_gather(b, offsets, 0, build_int(b, i)));
        cuts->parts[i + 1] = build_gather(b, cuts->parts[i], axis, cuts->positions[i]);
    }
    return b->status == SARD_OK;
}

static Value *with_window(Builder *b, const Cuts *cuts, Value *window) {
    int rank = cuts->parts[0]->facts.rank;
    for (int i = cuts->count; i-- > 0;) {
        uint32_t others = axis_range(0, rank) & ~(1U << cuts->axes[i]);
        Value *positions = cuts->positions[i];
        positions = others ? OP(b, "Unsqueeze", positions, build_axes(b, others)) : positions;
        window =
            OP_WITH(b, "ScatterElements", ATTRS(attr_int("axis", cuts->axes[i])), cuts->parts[i],
                    OP(b, "Expand", positions, build_shape(b, window)), window);
    }
    return window;
}

/* The update may leave out axes along which the window has one element. */
static Value *update_for(Builder *b, const Node *node, Value *window) {
    if (node->inputs[2]->facts.rank >= window->facts.rank)
        require_shape(b, node, 2, window->facts.rank, window->facts.dims);
    return build_reshape_like(b, node->inputs[2], window);
}

static void expand_dynamic_slice(Builder *b, const Node *node, Value **results) {
    Cuts cuts;
    if (cut_window(b, node, &cuts))
        results[0] = cuts.parts[cuts.count];
}

static void expand_dynamic_write(Builder *b, const Node *node, Value **results) {
    Cuts cuts;
    if (!cut_window(b, node, &cuts))
        return;
    Value *old = cuts.parts[cuts.count];
    Value *window = node_input(node, 2) ? update_for(b, node, old) : build_filled_like(b, old, 0);
    bool adds = node_is(node, GRAPHCORE_DOMAIN ".DynamicAdd");
    results[0] = with_window(b, &cuts, adds ? OP(b, "Add", old, window) : window);
}

OPERATORS(graphcore_slices) = {
    {COMPOSITE(Init, expand_init)},
    {COMPOSITE(Reshape, expand_reshape), .traits = OP_REARRANGES},
    {COMPOSITE(Slice, expand_slice), .traits = OP_REARRANGES},
    {COMPOSITE(DepthToSpace, expand_depth_to_space), .traits = OP_REARRANGES},
    {COMPOSITE(Reverse, expand_reverse), .traits = OP_REARRANGES},
    {COMPOSITE(Subsample, expand_subsample), .traits = OP_REARRANGES},
    {COMPOSITE(DynamicSlice, expand_dynamic_slice), .roles = {ROLE_WEIGHT}},
    {COMPOSITE(DynamicUpdate, expand_dynamic_write), .roles = {ROLE_OPERAND, [2] = ROLE_OPERAND}},
    {COMPOSITE(DynamicAdd, expand_dynamic_write), .roles = {ROLE_OPERAND, [2] = ROLE_OPERAND}},
    {COMPOSITE(DynamicZero, expand_dynamic_write), .roles = {ROLE_OPERAND}},
    END_OF_OPERATORS,
};
