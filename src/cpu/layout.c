/* Convolutions and pools run channels-last, between two Transposes. These rules move the second one
 * down through whatever does not care, until it meets the next first one and both cancel. */
#include "cpu/lower.h"

#include "ir/infer.h"
#include "rewrite/match.h"

/* Marks the Transposes that may sink. Sinking the user's own could go round in circles. */
#define RESTORES_LAYOUT "__restores_layout"

IntList layout_order(Layout layout, int rank) {
    IntList order = {.count = rank};
    for (int axis = 0; axis < rank; axis++) {
        order.at[axis] = axis;
        if (layout == LAYOUT_CHANNELS_LAST && axis > 0)
            order.at[axis] = axis == rank - 1 ? 1 : axis + 1;
        if (layout == LAYOUT_LAST_AXES_SWAPPED && axis >= rank - 2)
            order.at[axis] = 2 * rank - 3 - axis;
        if (layout == LAYOUT_HEADS_FIRST && (axis == 1 || axis == 2))
            order.at[axis] = 3 - axis;
    }
    return order;
}

Tensor logical_shape(const Tensor *stored, Layout layout) {
    Tensor logical = *stored;
    IntList order = layout_order(layout, stored->rank);
    for (int axis = 0; axis < stored->rank; axis++)
        logical.shape[order.at[axis]] = stored->shape[axis];
    return logical;
}

Value *build_channels_last(Builder *b, Value *x) {
    return build_transpose(b, x, layout_order(LAYOUT_CHANNELS_LAST, x->facts.rank).at);
}

/* Where each of the operator's axes is stored. */
static IntList stored_places(int rank) {
    IntList order = layout_order(LAYOUT_CHANNELS_LAST, MAX(rank, 0));
    return perm_inverse(&order);
}

Value *build_channels_first(Builder *b, Value *x) {
    IntList places = stored_places(x->facts.rank);
    return OP_WITH(b, "Transpose",
                   ATTRS(attr_ints("perm", places.count, places.at), attr_int(RESTORES_LAYOUT, 1)),
                   x);
}

/* The channels-last value that `value` was restored from, or NULL. */
static Value *match_restored(const Value *value) {
    if (!value)
        return NULL;
    IntList perm, places = stored_places(value->facts.rank);
    Value *stored = match_transpose(value, &perm);
    for (int axis = 0; stored && axis < perm.count; axis++)
        if (perm.at[axis] != places.at[axis])
            return NULL;
    return stored && node_attr(value->producer, RESTORES_LAYOUT) ? stored : NULL;
}

static bool has_restored_input(const Node *node) {
    int rank = node->outputs[0]->facts.rank;
    for (int i = 0; i < node->input_count; i++)
        if (match_restored(node->inputs[i]) && node->inputs[i]->facts.rank == rank)
            return true;
    return false;
}

static Value **inputs_channels_last(Builder *b, const Node *node) {
    Value **inputs = NEW_ARRAY(b->graph->arena, Value *, node->input_count);
    int rank = node->outputs[0]->facts.rank;
    for (int i = 0; builder_check_memory(b, inputs != NULL) && i < node->input_count; i++) {
        Value *x = inputs[i] = node->inputs[i];
        if (!x || facts_fixed_count(&x->facts) == 1)
            continue;
        if (x->facts.rank < rank)
            x = OP(b, "Unsqueeze", x, build_axes(b, axis_range(0, rank - x->facts.rank)));
        inputs[i] = build_channels_last(b, x);
    }
    return b->status == SARD_OK ? inputs : NULL;
}

static Refusal sink_through_elementwise(Builder *b, const Node *node, Value **results) {
    if (!node_has_trait(node, OP_ELEMENTWISE) || node->output_count != 1 ||
        !has_restored_input(node))
        return "it is not elementwise on a channels-last value";
    if (facts_fixed_count(&node->outputs[0]->facts) == 1)
        return "one element has no layout";
    Value **inputs = inputs_channels_last(b, node);
    if (inputs) {
        rebuild_with(b, node, inputs, results);
        results[0] = build_channels_first(b, results[0]);
    }
    return APPLIED;
}

static Refusal sink_through_concat(Builder *b, const Node *node, Value **results) {
    if (!has_restored_input(node))
        return "no input is channels-last";
    int rank = node->outputs[0]->facts.rank;
    int axis = (int)stored_places(rank).at[normalised_axis(node_int(node, "axis", 0), rank)];
    Value **inputs = inputs_channels_last(b, node);
    if (inputs)
        results[0] = build_channels_first(b, build_concat(b, axis, inputs, node->input_count));
    return APPLIED;
}

static Refusal sink_through_reduction(Builder *b, const Node *node, Value **results) {
    bool is_reduction =
        node_is(node, "ReduceSum") || node_is(node, "ReduceMean") || node_is(node, "ReduceMax");
    Value *stored = is_reduction ? match_restored(node->inputs[0]) : NULL;
    uint32_t axes, stored_axes = 0;
    if (!stored || !match_reduced_axes(node, &axes))
        return "it does not reduce known axes of a channels-last value";
    int rank = stored->facts.rank;
    bool keeps_dims = node_int(node, "keepdims", 1);
    if (!keeps_dims && !(axes >> 1 & 1) && (~axes & axis_range(2, rank)))
        return "the axes that remain would be out of order";
    for (int axis = 0; axis < rank; axis++)
        stored_axes |= (axes >> axis & 1) << stored_places(rank).at[axis];
    Value *reduced = build_reduce(b, node->op->name, stored, stored_axes, keeps_dims);
    results[0] = keeps_dims ? build_channels_first(b, reduced) : reduced;
    return APPLIED;
}

const Rule SINK_THROUGH_ELEMENTWISE = {"sink-through-elementwise", NULL, sink_through_elementwise};
const Rule SINK_THROUGH_CONCAT = {"sink-through-concat", "Concat", sink_through_concat};
const Rule SINK_THROUGH_REDUCTION = {"sink-through-reduction", NULL, sink_through_reduction};
