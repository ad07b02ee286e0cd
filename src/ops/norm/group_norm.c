/* GroupNormalization, and InstanceNormalization, which has a group for each channel. */
#include "ops/norm/moments.h"

#include <inttypes.h>

enum { X, SCALE, BIAS };

static Status infer(Infer *in) {
    const Facts *x = in->inputs[X];
    int64_t groups = node_int(in->node, "num_groups", 1);
    if (x->rank < 2)
        return INFER_FAIL(in, "its input needs a batch axis and a channel axis");
    if (groups < 1 || (dim_is_fixed(x->dims[1]) && x->dims[1].constant % groups != 0))
        return INFER_FAIL(in, "%s channels do not form %" PRId64 " groups",
                          dim_text(x->dims[1]).text, groups);
    for (int i = SCALE; i <= BIAS; i++)
        TRY(infer_same_shape(in, in->inputs[i], 1, &x->dims[1]));
    return infer_like_input(in);
}

static Value *scale_channels(Builder *b, const Node *node, Value *standardised) {
    const Facts *x = &node->inputs[X]->facts;
    Value *y = build_affine(b, standardised, build_per_channel(b, node->inputs[SCALE], x->rank),
                            build_per_channel(b, node->inputs[BIAS], x->rank));
    return build_cast(b, y, x->dtype);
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
    results[0] = scale_channels(b, node, build_reshape_like(b, m.standardised, x));
}

#define PER_CHANNEL .roles = {[SCALE] = ROLE_WEIGHT, ROLE_WEIGHT}, .infer = infer

OPERATORS(group_norm) = {
    {.name = "InstanceNormalization", .oldest = 6, PER_CHANNEL, .expand = expand_instances},
    {.name = "GroupNormalization", .oldest = 21, PER_CHANNEL, .expand = expand_groups},
    END_OF_OPERATORS,
};
