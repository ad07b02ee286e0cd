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

/* The whole input meets only numbers by channel, and is never reshaped: so it may keep whatever
 * layout a back end gives it. */
typedef struct Grouping {
    Value *x;
    int64_t groups; /* zero for one a channel */
    bool has_group_weights;
} Grouping;

/* A vector: the groups, and the channels in each. */
static Value *group_sizes(Builder *b, const Grouping *g) {
    Value *groups = INTS(b, g->groups);
    return build_concat(b, 0, VALUES(groups, OP(b, "Div", build_sizes(b, g->x, 1, 2), groups)));
}

/* The mean of each group, for each of its channels. */
static Value *group_means(Builder *b, const Grouping *g, Value *x) {
    Value *means = build_reduce(b, "ReduceMean", x, axis_range(2, x->facts.rank), true);
    if (!g->groups)
        return means;
    Value *shape = build_concat(b, 0, VALUES(build_sizes(b, x, 0, 1), group_sizes(b, g)));
    Value *pooled =
        build_reduce(b, "ReduceMean", build_reshape(b, means, shape), axis_range(2, 3), true);
    return build_reshape_like(b, OP(b, "Expand", pooled, shape), means);
}

static Value *channel_weights(Builder *b, const Grouping *g, Value *weights) {
    if (g->has_group_weights) {
        Value *repeated =
            OP(b, "Expand", OP(b, "Unsqueeze", weights, INTS(b, 1)), group_sizes(b, g));
        weights = build_reshape(b, repeated, build_sizes(b, g->x, 1, 2));
    }
    return build_per_channel(b, weights, g->x->facts.rank);
}

static Value *normalised(Builder *b, const Node *node, const Grouping *g) {
    Value *wide = build_widened(b, g->x), *centred = OP(b, "Sub", wide, group_means(b, g, wide));
    Value *variance = group_means(b, g, OP(b, "Mul", centred, centred));
    Value *factor = build_affine(b, build_inverse_deviation(b, node, variance),
                                 channel_weights(b, g, node->inputs[SCALE]), NULL);
    Value *y = build_affine(b, centred, factor, channel_weights(b, g, node->inputs[BIAS]));
    return build_cast(b, y, g->x->facts.dtype);
}

/* PyTorch spells a group normalisation as this one, of the input reshaped to [batch, groups, -1].
 */
static Value *before_grouping(const Value *x) {
    const Node *reshape = produced_by(x, "Reshape");
    const Facts *source = reshape ? &reshape->inputs[0]->facts : NULL;
    const Dim *dims = x->facts.dims;
    bool is_grouped = source && source->rank > 2 && dim_equal(source->dims[0], dims[0]) &&
                      dim_is_fixed(source->dims[1]) && dim_is_fixed(dims[1]) &&
                      dims[1].constant > 0 && source->dims[1].constant % dims[1].constant == 0;
    return is_grouped ? reshape->inputs[0] : NULL;
}

static void expand_instances(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[X], *source = before_grouping(x);
    if (!source) {
        results[0] = normalised(b, node, &(Grouping){x});
        return;
    }
    Value *y = normalised(b, node, &(Grouping){source, x->facts.dims[1].constant, true});
    results[0] = build_reshape_like(b, y, x);
}

static void expand_groups(Builder *b, const Node *node, Value **results) {
    Grouping g = {node->inputs[X], node_int(node, "num_groups", 1), has_group_weights(node)};
    results[0] = normalised(b, node, &g);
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
