/* MultiConv: independent convolutions in one node. */
#include "ops/graphcore/composite.h"
#include "ops/norm/moments.h"

typedef enum List { STRIDES, DILATIONS, INPUT_DILATIONS, PADS, OUTPUT_PADS, LISTS } List;

static const char *const LIST_NAMES[] = {"strides", "dilations", "inDilations", "pads", "outPads"};

static int entries_per_axis(List list) {
    return list >= PADS ? 2 : 1;
}

/* One convolution's share of a list, which follows that of `axes_before` spatial axes. */
static IntList share_of(const Node *node, List list, int axes_before, int axes) {
    const Attr *attr = node_attr(node, LIST_NAMES[list]);
    IntList share = {axes * entries_per_axis(list)};
    for (int i = 0; i < share.count; i++)
        share.at[i] = attr && attr->count ? attr->ints[axes_before * entries_per_axis(list) + i]
                                          : list < PADS;
    return share;
}

/* Puts step - 1 zeros between neighbours along the axis. */
static Value *spread(Builder *b, Value *x, int axis, int64_t step) {
    int rank = x->facts.rank;
    Value *padded = OP(b, "Pad", OP(b, "Unsqueeze", x, INTS(b, axis + 1)), INTS(b, 0, step - 1),
                       NULL, INTS(b, axis + 1));
    Value *length = OP(b, "Mul", build_sizes(b, x, axis, axis + 1), INTS(b, step));
    Value *shape = JOIN(b, build_sizes(b, x, 0, axis), length, build_sizes(b, x, axis + 1, rank));
    return build_between(b, build_reshape(b, padded, shape), axis, INTS(b, 0), INTS(b, 1 - step));
}

static int64_t groups_of(Builder *b, const Facts *x, const Facts *w) {
    if (!dim_is_fixed(x->dims[1]) || !dim_is_fixed(w->dims[1]))
        builder_fail(b, SARD_UNSUPPORTED, "its channels are not fixed");
    return MAX(x->dims[1].constant / MAX(w->dims[1].constant, 1), 1);
}

static Value *convolve(Builder *b, const Node *node, Value *x, Value *w, Value *bias,
                       int axes_before) {
    int rank = x->facts.rank, axes = rank - 2;
    IntList lists[LISTS];
    for (List list = STRIDES; list < LISTS; list++)
        lists[list] = share_of(node, list, axes_before, axes);
    int64_t groups = groups_of(b, &x->facts, &w->facts);
    for (int i = 0; i < axes; i++)
        if (require(b, lists[INPUT_DILATIONS].at[i] > 0, "its inDilations must be positive") &&
            lists[INPUT_DILATIONS].at[i] > 1)
            x = spread(b, x, 2 + i, lists[INPUT_DILATIONS].at[i]);
    Attrs attrs = ATTRS(attr_int("group", groups), attr_ints("strides", axes, lists[STRIDES].at),
                        attr_ints("dilations", axes, lists[DILATIONS].at),
                        attr_ints("pads", 2 * axes, lists[PADS].at));
    bool pads_output = false;
    for (int i = 0; i < 2 * axes; i++)
        pads_output |= lists[OUTPUT_PADS].at[i] != 0;
    if (!pads_output)
        return OP_WITH(b, "Conv", attrs, x, w, bias);
    Value *y = OP(b, "Pad", OP_WITH(b, "Conv", attrs, x, w),
                  build_ints(b, 2 * axes, lists[OUTPUT_PADS].at), NULL,
                  build_axes(b, axis_range(2, rank)));
    return bias ? OP(b, "Add", y, build_per_channel(b, bias, rank)) : y;
}

static bool check_operands(Builder *b, const Node *node, int stride) {
    int count = node->output_count, axes = 0;
    if (!require(b,
                 node_int(node, "numConvs", count) == count &&
                     node->input_count >= stride * (count - 1) + 2 &&
                     node->input_count <= stride * count,
                 "it needs X, W and a slot for a bias for each of its %d outputs", count))
        return false;
    for (int i = 0; i < count; i++) {
        const Value *x = node_input(node, stride * i), *w = node_input(node, stride * i + 1);
        if (!x || !w || x->facts.rank < 3 || w->facts.rank != x->facts.rank)
            return require(b, false, "convolution %d needs an X and a W of one rank, of 3 or more",
                           i);
        axes += x->facts.rank - 2;
    }
    for (List list = STRIDES; list < LISTS; list++) {
        const Attr *attr = node_attr(node, LIST_NAMES[list]);
        int wanted = axes * entries_per_axis(list);
        require(b, !attr || !attr->count || attr->count == (size_t)wanted,
                "its %s must be empty or have %d entries", LIST_NAMES[list], wanted);
    }
    return b->status == SARD_OK;
}

/* Once its biases have been split off, a node has no slots for them. */
static void expand(Builder *b, const Node *node, Value **results) {
    int stride = node->input_count > 2 * node->output_count ? 3 : 2;
    if (!check_operands(b, node, stride))
        return;
    for (int i = 0, axes = 0; i < node->output_count; i++) {
        Value *x = node_input(node, stride * i),
              *bias = stride == 3 ? node_input(node, 3 * i + 2) : NULL;
        results[i] = convolve(b, node, x, node_input(node, stride * i + 1), bias, axes);
        axes += x->facts.rank - 2;
    }
}

OPERATORS(graphcore_multi_conv) = {
    {COMPOSITE(MultiConv, expand), .roles = {[1] = ROLE_WEIGHT,
                                             ROLE_WEIGHT,
                                             ROLE_WEIGHT,
                                             ROLE_WEIGHT,
                                             ROLE_WEIGHT,
                                             ROLE_WEIGHT,
                                             ROLE_WEIGHT}},
    END_OF_OPERATORS,
};
