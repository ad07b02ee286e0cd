/* GroupNormalization, and InstanceNormalization, which has a group for each channel. */
#include "ir/downgrade.h"
#include "ops/norm/moments.h"

#include <inttypes.h>

enum { X, SCALE, BIAS };
enum { CHANNEL_WEIGHTS_SINCE = 21 };

static bool has_group_weights(const Node *node) {
    return node_is(node, "GroupNormalization") && node->opset < CHANNEL_WEIGHTS_SINCE;
}

static Status infer(Infer *in) {
    const Facts *x = in->inputs[X];
    int64_t groups = node_int(in->node, "num_groups", 1);
    if (x->rank < 2)
        return INFER_FAIL(in, "its input needs a batch axis and a channel axis");
    if (groups < 1 || (dim_is_fixed(x->dims[1]) && x->dims[1].constant % groups != 0))
        return INFER_FAIL(in, "%s channels do not form %" PRId64 " groups",
                          dim_text(x->dims[1]).text, groups);
    Dim weights = has_group_weights(in->node) ? dim_of(groups) : x->dims[1];
    for (int i = SCALE; i <= BIAS; i++)
        TRY(infer_same_shape(in, in->inputs[i], 1, &weights));
    return infer_like_input(in);
}

/* Scales and shifts along axis 1. */
static Value *scale_channels(Builder *b, const Node *node, Value *standardised) {
    int rank = standardised->facts.rank;
    Value *y = build_affine(b, standardised, build_per_channel(b, node->inputs[SCALE], rank),
                            build_per_channel(b, node->inputs[BIAS], rank));
    return build_cast(b, y, node->inputs[X]->facts.dtype);
}

static void expand_instances(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[X];
    Moments m = build_moments(b, node, x, axis_range(2, x->facts.rank));
    results[0] = scale_channels(b, node, m.standardised);
}

static void expand_groups(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[X], *groups = INTS(b, node_int(node, "num_groups", 1));
    int rank = x->facts.rank;
    Value *shape = build_concat(b, 0,
                                VALUES(build_sizes(b, x, 0, 1), groups,
                                       OP(b, "Div", build_sizes(b, x, 1, 2), groups),
                                       build_sizes(b, x, 2, rank)));
    Moments m = build_moments(b, node, build_reshape(b, x, shape), axis_range(2, rank + 1));
    results[0] = has_group_weights(node)
                     ? build_reshape_like(b, scale_channels(b, node, m.standardised), x)
                     : scale_channels(b, node, build_reshape_like(b, m.standardised, x));
}

static bool differs_at(const Node *node, int opset) {
    return node_crosses(node, opset, CHANNEL_WEIGHTS_SINCE);
}

#define PER_CHANNEL .roles = {[SCALE] = ROLE_WEIGHT, ROLE_WEIGHT}, .infer = infer

OPERATORS(group_norm) = {
    {.name = "InstanceNormalization", .oldest = 1, PER_CHANNEL, .expand = expand_instances},
    {.name = "GroupNormalization",
     .oldest = 18,
     PER_CHANNEL,
     .differs_at = differs_at,
     .expand = expand_groups},
    END_OF_OPERATORS,
};
