/* Rules that leave at most one Transpose where there were several steps. */
#include "rewrite/match.h"
#include "rewrite/stages.h"

static Refusal merge_transposes(Builder *b, const Node *node, Value **results) {
    IntList outer, inner;
    Value *middle = match_transpose(node->outputs[0], &outer);
    if (middle && perm_is_identity(&outer)) {
        results[0] = middle;
        return APPLIED;
    }
    Value *source = match_transpose(middle, &inner);
    if (!source)
        return "the input is not a Transpose";
    for (int axis = 0; axis < outer.count; axis++)
        outer.at[axis] = inner.at[outer.at[axis]];
    results[0] = build_transpose(b, source, outer.at);
    return APPLIED;
}

static bool same_last_two_sizes(const Facts *a, const Facts *b) {
    return a->rank >= 2 && b->rank >= 2 && dim_equal(facts_dim(a, -1), facts_dim(b, -1)) &&
           dim_equal(facts_dim(a, -2), facts_dim(b, -2));
}

/* PyTorch's exporter transposes attention's keys by merging the leading axes, swapping the last
 * two, and splitting the leading ones again. */
static Refusal transpose_through_reshapes(Builder *b, const Node *node, Value **results) {
    IntList perm;
    Value *merged = match_transpose(node->inputs[0], &perm);
    Value *source = match_input(merged, "Reshape", 0);
    if (!source || !perm_swaps_last_axes(&perm) ||
        !same_last_two_sizes(&source->facts, &merged->facts))
        return "the input is not a swap of the last two axes under a Reshape that keeps them";
    Value *swapped = build_swap_last_axes(b, source);
    if (!facts_same_shape(&swapped->facts, &node->outputs[0]->facts))
        return "the leading axes are not restored";
    results[0] = swapped;
    return APPLIED;
}

const Rule MERGE_TRANSPOSES = {"merge-transposes", "Transpose", merge_transposes,
                               "Makes one Transpose of two, or none."};
const Rule TRANSPOSE_THROUGH_RESHAPES = {"transpose-through-reshapes", "Reshape",
                                         transpose_through_reshapes,
                                         "Drops the Reshapes around a swap of the last two axes."};
