/* Convolutions and pools run channels-last, between two Transposes. These rules move the second one
 * down through whatever does not care, until it meets the next first one and both cancel. */
#include "runtime/lowering.h"

#include "ir/infer.h"
#include "ir/padding.h"
#include "ir/resizing.h"
#include "rewrite/match.h"
#include "rewrite/stages.h"

/* Marks the Transposes that may sink. Sinking the user's own could go round in circles. */
#define RESTORES_LAYOUT "__restores_layout"
/* Marks the others that are ours. */
#define CHANGES_LAYOUT "__changes_layout"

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
        if (layout == LAYOUT_POSITIONS_FIRST && axis < 2)
            order.at[axis] = 1 - axis;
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

static Value *shape_channels_last(Builder *b, Value *shape, int rank) {
    return OP(b, "Gather", shape, build_ints(b, rank, layout_order(LAYOUT_CHANNELS_LAST, rank).at));
}

static Value *build_layout_change(Builder *b, Value *x, const IntList *perm, const char *mark) {
    return OP_WITH(b, "Transpose",
                   ATTRS(attr_ints("perm", perm->count, perm->at), attr_int(mark, 1)), x);
}

/* What is broadcast is rearranged while it is still small. */
Value *build_channels_last(Builder *b, Value *x) {
    int rank = MAX(x->facts.rank, 0);
    IntList order = layout_order(LAYOUT_CHANNELS_LAST, rank);
    const Node *expand = produced_by(x, "Expand");
    if (!expand || expand->inputs[0]->facts.rank != rank ||
        facts_fixed_count(&expand->inputs[1]->facts) != rank)
        return build_layout_change(b, x, &order, CHANGES_LAYOUT);
    return OP(b, "Expand", build_layout_change(b, expand->inputs[0], &order, CHANGES_LAYOUT),
              shape_channels_last(b, expand->inputs[1], rank));
}

/* Where each of the operator's axes is stored. */
static IntList stored_places(int rank) {
    IntList order = layout_order(LAYOUT_CHANNELS_LAST, MAX(rank, 0));
    return perm_inverse(&order);
}

Value *build_channels_first(Builder *b, Value *x) {
    IntList places = stored_places(x->facts.rank);
    return build_layout_change(b, x, &places, RESTORES_LAYOUT);
}

Value *build_plain_again(Builder *b, Value *x) {
    IntList places = stored_places(x->facts.rank);
    return build_layout_change(b, x, &places, CHANGES_LAYOUT);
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

bool converts_by_one_scale(const Node *node) {
    bool is_static = node_is(node, "QuantizeLinear") || node_is(node, "DequantizeLinear");
    return is_static
               ? facts_fixed_count(&node->inputs[1]->facts) == 1 && !node_int(node, "block_size", 0)
               : node_is(node, "DynamicQuantizeLinear");
}

static Refusal sink_through_quantizer(Builder *b, const Node *node, Value **results) {
    Value *stored = converts_by_one_scale(node) ? match_restored(node->inputs[0]) : NULL;
    if (!stored)
        return "it does not convert a channels-last value by one scale";
    rebuild_with(b, node, (Value *[]){stored, node_input(node, 1), node_input(node, 2)}, results);
    results[0] = build_channels_first(b, results[0]);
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

static Refusal sink_through_split(Builder *b, const Node *node, Value **results) {
    Value *stored = match_restored(node->inputs[0]);
    if (!stored)
        return "its input is not channels-last";
    int rank = stored->facts.rank;
    int64_t axis = stored_places(rank).at[normalised_axis(node_int(node, "axis", 0), rank)];
    build_node(b, "Split", attrs_with(b, node, attr_int("axis", axis)),
               VALUES(stored, node_input(node, 1)), results, node->output_count);
    for (int i = 0; i < node->output_count; i++)
        results[i] = build_channels_first(b, results[i]);
    return APPLIED;
}

/* An operator whose settings refer to a list of axes, so that only the list need change. */
typedef struct AlongAxes {
    const char *op;
    int axes_input;        /* 0 if it is an attribute, as Resize's */
    int settings_per_axis; /* in input 1, which tells how many axes an omitted list stands for */
    int shape_input;       /* of a gradient */
} AlongAxes;

enum { SLICE_AXES = 3, SLICE_GRAD_SHAPE = 5, MOST_INPUTS };

static const AlongAxes ALONG_AXES[] = {
    {"Slice", SLICE_AXES, 1},
    {"ai.sard.SliceGrad", SLICE_AXES, 1, SLICE_GRAD_SHAPE},
    {"Pad", PAD_AXES, 2},
    {"ai.sard.PadGrad", PAD_AXES, 2, PAD_GRAD_SHAPE},
    {"Resize"},
    {"ai.sard.ResizeGrad", .shape_input = RESIZE_GRAD_SHAPE},
};

static bool find_stored_axes(const Node *node, const AlongAxes *along, int rank, IntList *axes) {
    if (!match_list(node, "axes", along->axes_input ? along->axes_input : MOST_INPUTS, axes))
        return false;
    int64_t count = rank;
    if (along->axes_input)
        count = facts_fixed_count(&node->inputs[1]->facts) / along->settings_per_axis;
    else if (node_attr(node, "axes"))
        count = axes->count;
    if (count < 1 || count > rank || (axes->count && axes->count != count))
        return false;
    for (int i = 0; i < count; i++) {
        int64_t axis = axes->count ? axes->at[i] : i;
        if (axis < -rank || axis >= rank)
            return false;
        axes->at[i] = stored_places(rank).at[normalised_axis(axis, rank)];
    }
    axes->count = (int)count;
    return true;
}

static Refusal sink_through_axes(Builder *b, const Node *node, Value **results) {
    Value *inputs[MOST_INPUTS] = {match_restored(node_input(node, 0))};
    if (!inputs[0])
        return "its input is not channels-last";
    const AlongAxes *along = ALONG_AXES, *end = ALONG_AXES + COUNT_OF(ALONG_AXES);
    while (along < end && !node_is(node, along->op))
        along++;
    IntList axes;
    int rank = inputs[0]->facts.rank;
    if (along == end || !find_stored_axes(node, along, rank, &axes))
        return "it does not work along a known list of axes";
    for (int i = 1; i < node->input_count; i++)
        inputs[i] = node->inputs[i];
    if (along->shape_input)
        inputs[along->shape_input] = shape_channels_last(b, inputs[along->shape_input], rank);
    Attrs attrs = node->attrs;
    if (along->axes_input)
        inputs[along->axes_input] = build_ints(b, axes.count, axes.at);
    else
        attrs = attrs_with(b, node, attr_ints("axes", axes.count, axes.at));
    int count = MAX(node->input_count, along->axes_input + 1);
    results[0] = build_channels_first(b, build_value(b, along->op, attrs, inputs, count));
    return APPLIED;
}

/* Whether `split` is x with its channels as a matrix of fixed size, and `perm` transposes that. */
static bool shuffles_channels(const Facts *x, const Facts *split, const IntList *perm) {
    if (split->rank != x->rank + 1 || perm->at[1] != 2 || perm->at[2] != 1 ||
        !dim_is_fixed(split->dims[1]) || !dim_is_fixed(split->dims[2]) ||
        split->dims[1].constant < 1 || split->dims[2].constant < 1)
        return false;
    for (int axis = 0; axis < split->rank; axis += axis ? 1 : 3)
        if (perm->at[axis] != axis || !dim_equal(split->dims[axis], x->dims[axis ? axis - 1 : 0]))
            return false;
    return dim_is(x->dims[1], split->dims[1].constant * split->dims[2].constant);
}

static Refusal sink_through_shuffle(Builder *b, const Node *node, Value **results) {
    IntList perm;
    Value *split = match_transpose(node->inputs[0], &perm), *x = match_input(split, "Reshape", 0);
    Value *stored = match_restored(x);
    if (!stored || !shuffles_channels(&x->facts, &split->facts, &perm) ||
        !facts_same_shape(&x->facts, &node->outputs[0]->facts))
        return "it does not end a shuffle of the channels of a channels-last value";
    int last = x->facts.rank - 1;
    int64_t shape[MAX_RANK] = {0}; /* a zero keeps the size */
    shape[last] = split->facts.dims[1].constant;
    shape[last + 1] = split->facts.dims[2].constant;
    Value *swapped =
        build_swap_last_axes(b, OP(b, "Reshape", stored, build_ints(b, last + 2, shape)));
    shape[last] *= shape[last + 1];
    results[0] = build_channels_first(b, OP(b, "Reshape", swapped, build_ints(b, last + 1, shape)));
    return APPLIED;
}

/* As is left around a group normalisation. Either Reshape alone would force the plain layout. */
static Refusal undo_reshape(Builder *b, const Node *node, Value **results) {
    (void)b;
    Value *x = match_input(node->inputs[0], "Reshape", 0);
    if (!x || !facts_same_shape(&x->facts, &node->outputs[0]->facts))
        return "it does not undo a Reshape";
    results[0] = x;
    return APPLIED;
}

/* A bias, a scale or a pooled image is the same bytes in both layouts. */
static Refusal drop_idle_layout(Builder *b, const Node *node, Value **results) {
    IntList perm;
    Value *x = match_transpose(node->outputs[0], &perm);
    if (!x || !(node_attr(node, CHANGES_LAYOUT) || node_attr(node, RESTORES_LAYOUT)))
        return "it is not a change of layout";
    uint32_t ones_before = 0, ones_after = 0;
    for (int axis = 0, previous = -1; axis < perm.count; axis++) {
        if (dim_is(x->facts.dims[perm.at[axis]], 1)) {
            ones_before |= 1U << perm.at[axis];
            ones_after |= 1U << axis;
        } else if (perm.at[axis] < previous) {
            return "it moves elements";
        } else {
            previous = (int)perm.at[axis];
        }
    }
    if (!ones_before)
        return "it is the identity";
    results[0] = OP(b, "Unsqueeze", OP(b, "Squeeze", x, build_axes(b, ones_before)),
                    build_axes(b, ones_after));
    return APPLIED;
}

static const Rule SINK_THROUGH_SPLIT = {"sink-through-split", "Split", sink_through_split};
static const Rule SINK_THROUGH_AXES = {"sink-through-axes", NULL, sink_through_axes};
static const Rule SINK_THROUGH_SHUFFLE = {"sink-through-shuffle", "Reshape", sink_through_shuffle};
static const Rule UNDO_RESHAPE = {"undo-reshape", "Reshape", undo_reshape};
const Rule DROP_IDLE_LAYOUT = {"drop-idle-layout", "Transpose", drop_idle_layout};
static const Rule SINK_THROUGH_ELEMENTWISE = {"sink-through-elementwise", NULL,
                                              sink_through_elementwise};
static const Rule SINK_THROUGH_QUANTIZER = {"sink-through-quantizer", NULL, sink_through_quantizer};
static const Rule SINK_THROUGH_CONCAT = {"sink-through-concat", "Concat", sink_through_concat};
static const Rule SINK_THROUGH_REDUCTION = {"sink-through-reduction", NULL, sink_through_reduction};

Status lay_out_graph(Graph **graph, const Rule *lower, const void *context, Error *error) {
    RuleList rules = {TIDYING_RULES,
                      lower,
                      &SINK_THROUGH_ELEMENTWISE,
                      &SINK_THROUGH_QUANTIZER,
                      &SINK_THROUGH_REDUCTION,
                      &SINK_THROUGH_CONCAT,
                      &SINK_THROUGH_SPLIT,
                      &SINK_THROUGH_AXES,
                      &SINK_THROUGH_SHUFFLE,
                      &UNDO_RESHAPE,
                      NULL};
    return rewrite(graph, rules, context, error);
}
