/* A convolution's product has a column for each filter of a group, so groups of a few filters leave
 * most lanes idle. Where no other kernel takes them, neighbouring groups are merged into one, with
 * zeros for the weights between them. */
#include "cpu/lower.h"

extern const Kernel CONV, CONV_INPUT_GRAD, CONV_WEIGHT_GRAD;

enum {
    MOST_MERGED = 64,
    GROUP_OVERHEAD = 64, /* staging and storing a pixel of one group, in multiply-adds of vectors */
};

/* A weight is [groups * rows, columns, taps...]. */
typedef struct Groups {
    const Facts *weight;
    int64_t count, rows, columns, taps, merged;
} Groups;

static double cost_of(const Groups *g, int64_t merged, bool is_backward) {
    int64_t sources = is_backward ? g->rows : g->columns,
            targets = is_backward ? g->columns : g->rows;
    double vectors = (double)divide_up(merged * targets, simd()->lanes);
    return ((double)(merged * sources * g->taps) * vectors + GROUP_OVERHEAD) / (double)merged;
}

static Groups choose_groups(const Facts *weight, int64_t count, bool is_backward) {
    int64_t filters = weight->dims[0].constant, columns = weight->dims[1].constant;
    Groups g = {
        weight, count, filters / count, columns, facts_fixed_count(weight) / filters / columns, 1};
    for (int64_t merged = 2; merged <= MIN(count, MOST_MERGED); merged++)
        if (count % merged == 0 &&
            cost_of(&g, merged, is_backward) < cost_of(&g, g.merged, is_backward))
            g.merged = merged;
    return g;
}

static Value *build_weight_shape(Builder *b, const Groups *g, int64_t merged) {
    int64_t shape[MAX_RANK];
    for (int axis = 0; axis < g->weight->rank; axis++)
        shape[axis] = g->weight->dims[axis].constant * (axis == 1 ? merged : 1);
    return build_ints(b, g->weight->rank, shape);
}

enum { SOURCE_GROUP_AXIS = 3, BLOCK_RANK = 5 };

/* Gives [merged group, target group, row, source group, rest], with zeros where those two differ.
 * `weight` has one source group, or all of them. */
static Value *build_diagonal(Builder *b, const Groups *g, Value *weight) {
    int64_t numbers[MOST_MERGED];
    for (int64_t i = 0; i < g->merged; i++)
        numbers[i] = i;
    Value *group = build_ints(b, (int)g->merged, numbers);
    Value *is_own =
        OP(b, "Equal", build_reshape(b, group, build_ints(b, 4, (int64_t[]){-1, 1, 1, 1})),
           build_reshape(b, group, build_ints(b, 2, (int64_t[]){-1, 1})));
    int64_t shape[BLOCK_RANK] = {g->count / g->merged, g->merged, g->rows, -1,
                                 g->columns * g->taps};
    Value *blocks = build_reshape(b, weight, build_ints(b, BLOCK_RANK, shape));
    return OP(b, "Where", is_own, blocks, build_scalar(b, SARD_FLOAT32, 0));
}

Refusal merge_thin_groups(Builder *b, const Node *node, const Kernel *kernel, Value **results) {
    bool gives_weight = kernel == &CONV_WEIGHT_GRAD;
    int64_t count = node_int(node, "group", 1);
    if ((kernel != &CONV && kernel != &CONV_INPUT_GRAD && !gives_weight) || count < 2)
        return "it is not a general convolution in groups";
    const Facts *weight = &(gives_weight ? node->outputs[0] : node->inputs[WEIGHT_INPUT])->facts;
    if (facts_fixed_count(weight) <= 0)
        return "its weight's size is not known";
    Groups g = choose_groups(weight, count, kernel == &CONV_INPUT_GRAD);
    if (g.merged == 1)
        return "its groups fill their vectors well enough";
    Value *shape = build_weight_shape(b, &g, g.merged);
    Value *inputs[] = {node->inputs[0], node->inputs[1],
                       gives_weight ? shape : node_input(node, 2)};
    if (!gives_weight)
        inputs[WEIGHT_INPUT] = build_reshape(b, build_diagonal(b, &g, inputs[WEIGHT_INPUT]), shape);
    Node like = *node;
    like.attrs = attrs_with(b, node, attr_int("group", count / g.merged));
    rebuild_with(b, &like, inputs, results);
    if (gives_weight) {
        Value *own = build_reduce(b, "ReduceSum", build_diagonal(b, &g, results[0]),
                                  1U << SOURCE_GROUP_AXIS, false);
        results[0] = build_reshape(b, own, build_weight_shape(b, &g, 1));
    }
    return APPLIED;
}
