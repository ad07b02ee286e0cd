/* The inputs in which exporters leave the old batch size: lists of sizes, constants and indices. */
#include "edit/batch_planner.h"
#include "ir/infer.h"

enum { RESIZE_SIZES = 3, RECURRENT_LENGTHS = 4 };
enum { SLICE_STARTS = 1, SLICE_ENDS = 2, SLICE_AXES = 3 };

Status scale_sizes(Planner *p, int input, uint32_t entries) {
    const Value *vector = node_input(p->node, input);
    DimList sizes, old;
    if (!vector || !facts_contents(&vector->facts, &sizes) ||
        !facts_contents(&p->old[vector->id], &old))
        return SARD_OK;
    Repair fix = {SCALE_SIZES, .input = input};
    for (int i = 0; i < sizes.count; i++) {
        if (!(entries >> i & 1) || !dim_equal(sizes.at[i], old.at[i]) || dim_is(old.at[i], 0))
            continue;
        sizes.at[i] = grown(p, sizes.at[i]);
        fix.entries |= 1U << i;
    }
    Facts facts = vector->facts;
    facts.data = NULL;
    facts.contents = arena_copy(&p->e->scratch, sizes.at, sizeof sizes.at);
    TRY_MEMORY(facts.contents, p->e->error);
    return fix.entries ? plan_repair(p, fix, &facts) : SARD_OK;
}

/* If the input lacks the batch, but has a fixed size on that axis that could hold it. */
static Status repeat(Planner *p, int input, int axis, Dim outer) {
    const Value *value = node_input(p->node, input);
    if (!value || place_of(p, value)->is_batched || axis < 0 || axis >= value->facts.rank)
        return SARD_OK;
    Dim size = value->facts.dims[axis];
    if (!dim_is_fixed(size) || !dim_is_fixed(outer) || dim_is(size, 0) ||
        !divides(p, dim_of(outer.constant * p->plan->size), size))
        return SARD_OK;
    Facts facts;
    TRY(grow_facts(p, &value->facts, axis, &facts));
    return plan_repair(p, (Repair){REPEAT, .input = input, .place = {true, false, axis, outer}},
                       &facts);
}

/* Gives the batch to the other inputs, on the same axis counted from the front or the back. */
static Status repeat_others(Planner *p, int first, bool broadcasts) {
    Placement lead = *place_of(p, p->lead);
    for (int i = first; i < p->node->input_count; i++) {
        const Value *other = p->node->inputs[i];
        int axis = lead.axis + (other && broadcasts ? other->facts.rank - p->lead->facts.rank : 0);
        if (other && axis >= 0 && axis < other->facts.rank &&
            !(broadcasts && dim_is(other->facts.dims[axis], 1)))
            TRY(repeat(p, i, axis, lead.outer));
    }
    return SARD_OK;
}

static int find_axis(const Planner *p, const IntList *axes) {
    for (int i = 0; i < axes->count; i++)
        if (normalised_axis(axes->at[i], p->lead->facts.rank) == place_of(p, p->lead)->axis)
            return i;
    return -1;
}

static bool works_along_batch(const Planner *p, int64_t default_axis) {
    return find_axis(p, &(IntList){1, {node_int(p->node, "axis", default_axis)}}) == 0;
}

static IntList listed_ints(const Attr *attr) {
    IntList list = {0};
    for (; attr && list.count < (int)MIN(attr->count, MAX_RANK); list.count++)
        list.at[list.count] = attr->ints[list.count];
    return list;
}

/* Until opset 10 the bounds are attributes, so only a Slice of the whole batch can follow it. */
static Status prepare_old_slice(Planner *p, const Attr *given) {
    IntList axes = listed_ints(node_attr(p->node, "axes")), ends = listed_ints(given);
    int axis = place_of(p, p->lead)->axis, entry = axes.count ? find_axis(p, &axes) : axis;
    Dim size = p->old[p->lead->id].dims[axis];
    if (entry < 0 || entry >= ends.count || !dim_is_fixed(size) || ends.at[entry] < size.constant)
        return SARD_OK;
    ends.at[entry] = INT32_MAX;
    Arena *arena = p->e->graph->arena;
    Attr *attrs = attrs_copy(arena, p->node->attrs, 0);
    const int64_t *kept = arena_copy(arena, ends.at, sizeof ends.at);
    TRY_MEMORY(attrs && kept, p->e->error);
    attrs[given - p->node->attrs.items] = attr_ints("ends", ends.count, kept);
    p->trial.attrs.items = attrs;
    return plan_repair(p, (Repair){SET_ATTRIBUTES, .attrs = p->trial.attrs}, NULL);
}

static Status prepare_slice(Planner *p) {
    if (node_attr(p->node, "ends"))
        return prepare_old_slice(p, node_attr(p->node, "ends"));
    const Value *given = node_input(p->node, SLICE_AXES);
    IntList axes, bounds;
    int entry = place_of(p, p->lead)->axis;
    Dim size = p->old[p->lead->id].dims[entry];
    if (given)
        entry = facts_ints(&given->facts, &axes) ? find_axis(p, &axes) : -1;
    for (int i = SLICE_STARTS; entry >= 0 && i <= SLICE_ENDS; i++)
        if (node_input(p->node, i) && facts_ints(&p->node->inputs[i]->facts, &bounds) &&
            entry < bounds.count && bounds.at[entry] % p->plan->size == 0 &&
            bounds.at[entry] > -INT32_MAX && bounds.at[entry] < INT32_MAX && dim_is_fixed(size))
            TRY(scale_sizes(p, i, 1U << entry));
    return SARD_OK;
}

static Status prepare_resize(Planner *p) {
    const Attr *given = node_attr(p->node, "axes");
    IntList axes = listed_ints(given);
    int entry = given ? find_axis(p, &axes) : place_of(p, p->lead)->axis;
    return entry < 0 ? SARD_OK : scale_sizes(p, RESIZE_SIZES, 1U << entry);
}

static Status prepare_expand(Planner *p) {
    DimList sizes;
    if (!facts_contents(&p->node->inputs[1]->facts, &sizes))
        return SARD_OK;
    int entry = place_of(p, p->lead)->axis + sizes.count - p->lead->facts.rank;
    return entry < 0 || dim_is(sizes.at[entry], 1) ? SARD_OK : scale_sizes(p, 1, 1U << entry);
}

/* Such as a recurrent layer's first state: stored for the old batch, then expanded to any. */
Status prepare_expanded_constant(Planner *p) {
    const Value *x = p->node->inputs[0], *target = p->node->inputs[1];
    DimList sizes, old;
    if (!facts_contents(&target->facts, &sizes) || !facts_contents(&p->old[target->id], &old))
        return SARD_OK;
    for (int back = 1; back <= MIN(sizes.count, x->facts.rank); back++)
        if (!dim_equal(sizes.at[sizes.count - back], old.at[old.count - back]) &&
            !dim_is(facts_dim(&x->facts, -back), 1))
            return repeat(p, 0, x->facts.rank - back, dim_of(1));
    return SARD_OK;
}

/* Indices along the batch, such as arange(batch) in a mask's lookup, have been folded into
 * constants. Those of the first example serve for all, with an offset. */
static Status prepare_indices(Planner *p, Placement data) {
    const Value *indices = p->node->inputs[1], *updates = node_input(p->node, 2);
    Placement place = *place_of(p, indices);
    bool has_tuples = IS_ANY(p->node, "GatherND", "ScatterND");
    int rank = indices->facts.rank - has_tuples;
    if (place.counts_examples)
        return SARD_OK;
    if (rank < 1 || !dim_is(data.outer, 1))
        return plan_resists(p, "it picks from the batch by position");
    if (!place.is_batched) {
        place = updates && place_of(p, updates)->is_batched ? *place_of(p, updates)
                                                            : (Placement){true, .outer = dim_of(1)};
        size_t before = p->plan->repairs.count;
        TRY(repeat(p, 1, place.axis < rank ? place.axis : -1, place.outer));
        if (p->plan->repairs.count == before)
            return plan_resists(p, "its indices have no axis for the batch");
    }
    TRY(repeat(p, 2, place.axis, place.outer));
    return plan_repair(p, (Repair){OFFSET, .input = 1, .place = place, .data_axis = data.axis},
                       NULL);
}

static Status prepare_tuples(Planner *p, Placement data) {
    const Facts *indices = &p->node->inputs[1]->facts;
    int64_t shared = node_int(p->node, "batch_dims", 0);
    if (data.axis < shared)
        return repeat(p, 1, data.axis, data.outer);
    Dim depth = indices->rank > 0 ? facts_dim(indices, -1) : dim_of(0);
    return dim_is_fixed(depth) && data.axis < shared + depth.constant ? prepare_indices(p, data)
                                                                      : SARD_OK;
}

/* Such as zeros that are filled part by part. */
static Status prepare_scatter_into_constant(Planner *p) {
    Placement data = {.is_batched = true, .outer = dim_of(1)};
    TRY(repeat(p, 0, data.axis, data.outer));
    if (p->trial.inputs[0] == p->node->inputs[0])
        return plan_resists(p, "it writes the batch into a tensor that has no axis for it");
    return prepare_tuples(p, data);
}

Status prepare_inputs(Planner *p) {
    const Node *node = p->node;
    bool leads = p->lead == node->inputs[0];
    if (node_has_trait(node, OP_ELEMENTWISE) || node_is(node, "Attention"))
        return repeat_others(p, 0, true);
    if (node_is(node, "MatMul"))
        return place_of(p, p->lead)->axis < p->lead->facts.rank - 2 ? repeat_others(p, 0, true)
                                                                    : SARD_OK;
    if (node_is(node, "Gemm"))
        return leads ? repeat_others(p, 2, true) : SARD_OK;
    if (IS_ANY(node, "Concat", "GatherElements", "ScatterElements", "GridSample"))
        return repeat_others(p, 0, false);
    if (!leads)
        return node_is(node, "ScatterND") ? prepare_scatter_into_constant(p) : SARD_OK;
    if (IS_ANY(node, "LSTM", "GRU", "RNN")) {
        Placement lead = *place_of(p, p->lead);
        TRY(repeat(p, RECURRENT_LENGTHS, 0, lead.outer));
        TRY(repeat(p, RECURRENT_LENGTHS + 1, lead.axis, lead.outer));
        return repeat(p, RECURRENT_LENGTHS + 2, lead.axis, lead.outer);
    }
    if (node_is(node, "Slice"))
        return prepare_slice(p);
    if (node_is(node, "Split"))
        return works_along_batch(p, 0) ? scale_sizes(p, 1, UINT32_MAX) : SARD_OK;
    if (node_is(node, "Resize"))
        return prepare_resize(p);
    if (node_is(node, "Expand"))
        return prepare_expand(p);
    if (node_is(node, "Gather"))
        return works_along_batch(p, 0) ? prepare_indices(p, *place_of(p, p->lead)) : SARD_OK;
    if (IS_ANY(node, "GatherND", "ScatterND"))
        return prepare_tuples(p, *place_of(p, p->lead));
    bool mixes =
        IS_ANY(node, "Softmax", "LogSoftmax") && works_along_batch(p, p->lead->facts.rank - 1);
    return mixes ? plan_resists(p, "it normalises over the batch") : SARD_OK;
}
