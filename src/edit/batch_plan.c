/* Follows the batch by inferring every node again with the batch PROBE times as large: the axis
 * that grows holds it. So only operators that can have a size baked in need a rule here.
 *
 * With a batch of 1 a Reshape can be read in several ways: [L, 1, E] to [L, H, D] may mean
 * [L * batch, H, D] or [L, batch * H, D]. The likeliest is tried first, and the others when a later
 * node does not fit. */
#include "edit/batch.h"
#include "ir/analyse.h"
#include "ir/schema.h"
#include <string.h>

enum { PROBE = 101, CHOICES_REVISITED = 12, RESIZE_SIZES = 3, RECURRENT_LENGTHS = 4 };
enum { SLICE_STARTS = 1, SLICE_ENDS = 2, SLICE_AXES = 3 };

/* All Reshapes between the same two shapes are read alike. */
typedef struct Choice {
    int taken, count;
} Choice;

typedef struct Planner {
    Editor *e;
    BatchPlan *plan;
    Symbols *symbols;
    const Facts *old; /* by value id; the values hold the probe's facts */
    bool *varies;     /* by value id: its shape or its contents follow the batch size */
    Map choices;
    LIST(Choice *) met; /* in this pass, the latest last */
    Node *node;
    Node trial;        /* the node with its inputs repaired */
    const Value *lead; /* its first input that has a batch, or NULL */
} Planner;

static bool is_any(const Node *node, const char *const *types) {
    while (*types && strcmp(node->type, *types) != 0)
        types++;
    return *types != NULL;
}

#define IS_ANY(node, ...) is_any(node, (const char *[]){__VA_ARGS__, NULL})

static Placement *place_of(const Planner *p, const Value *value) {
    return &p->plan->places[value->id];
}

static Dim grown(const Planner *p, Dim size) {
    return dim_multiply(p->symbols, size, dim_of(PROBE));
}

static bool divides(const Planner *p, Dim divisor, Dim size) {
    return !dim_is(divisor, 0) &&
           dim_equal(dim_multiply(p->symbols, dim_floor_divide(p->symbols, size, divisor), divisor),
                     size);
}

/* The old facts, with the batch's axis grown. */
static Status grow_facts(const Planner *p, const Facts *old, int axis, Facts *facts) {
    *facts = (Facts){.kind = old->kind, .dtype = old->dtype, .rank = old->rank, .dims = old->dims};
    if (axis >= old->rank)
        return SARD_OK;
    Dim *dims = arena_copy(&p->e->scratch, old->dims, (size_t)old->rank * sizeof *dims);
    TRY_MEMORY(dims, p->e->error);
    dims[axis] = grown(p, dims[axis]);
    facts->dims = dims;
    return SARD_OK;
}

static Status resist(const Planner *p, const char *cause) {
    return FAIL(p->e->error, SARD_UNSUPPORTED, "%s: %s", node_text(p->node).text, cause);
}

/* Records the repair, and gives the trial a stand-in for the input as it will be. */
static Status repair(Planner *p, Repair fix, const Facts *facts) {
    Arena *scratch = &p->e->scratch;
    fix.node = p->node;
    TRY_MEMORY(LIST_PUSH(scratch, &p->plan->repairs, fix), p->e->error);
    if (facts) {
        p->trial.inputs[fix.input] = arena_copy(scratch, &(Value){.facts = *facts}, sizeof(Value));
        TRY_MEMORY(p->trial.inputs[fix.input], p->e->error);
    }
    return SARD_OK;
}

/* Scales those of the entries that do not follow the batch already. */
static Status scale_sizes(Planner *p, int input, uint32_t entries) {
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
    return fix.entries ? repair(p, fix, &facts) : SARD_OK;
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
    return repair(p, (Repair){REPEAT, .input = input, .place = {true, false, axis, outer}}, &facts);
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

static Status prepare_slice(Planner *p) {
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
    IntList axes = {0};
    for (; given && axes.count < (int)MIN(given->count, MAX_RANK); axes.count++)
        axes.at[axes.count] = given->ints[axes.count];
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
static Status prepare_expanded_constant(Planner *p) {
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
static Status prepare_indices(Planner *p) {
    const Value *indices = p->node->inputs[1], *updates = node_input(p->node, 2);
    Placement data = *place_of(p, p->lead), place = *place_of(p, indices);
    bool has_tuples = IS_ANY(p->node, "GatherND", "ScatterND");
    int rank = indices->facts.rank - has_tuples;
    if (place.counts_examples)
        return SARD_OK;
    if (rank < 1 || !dim_is(data.outer, 1))
        return resist(p, "it picks from the batch by position");
    if (!place.is_batched) {
        place = updates && place_of(p, updates)->is_batched ? *place_of(p, updates)
                                                            : (Placement){true, .outer = dim_of(1)};
        size_t before = p->plan->repairs.count;
        TRY(repeat(p, 1, place.axis < rank ? place.axis : -1, place.outer));
        if (p->plan->repairs.count == before)
            return resist(p, "its indices have no axis for the batch");
    }
    TRY(repeat(p, 2, place.axis, place.outer));
    return repair(p, (Repair){OFFSET, .input = 1, .place = place}, NULL);
}

static Status prepare_tuples(Planner *p) {
    const Facts *indices = &p->node->inputs[1]->facts;
    Placement data = *place_of(p, p->lead);
    int64_t shared = node_int(p->node, "batch_dims", 0);
    if (data.axis < shared)
        return repeat(p, 1, data.axis, data.outer);
    Dim depth = indices->rank > 0 ? facts_dim(indices, -1) : dim_of(0);
    return dim_is_fixed(depth) && data.axis < shared + depth.constant ? prepare_indices(p)
                                                                      : SARD_OK;
}

/* Repairs the inputs that a node other than a Reshape could have the old size baked into. */
static Status prepare_inputs(Planner *p) {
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
        return node_is(node, "ScatterND") ? resist(p, "it writes the batch into a constant")
                                          : SARD_OK;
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
        return works_along_batch(p, 0) ? prepare_indices(p) : SARD_OK;
    if (IS_ANY(node, "GatherND", "ScatterND"))
        return prepare_tuples(p);
    bool mixes =
        IS_ANY(node, "Softmax", "LogSoftmax") && works_along_batch(p, p->lead->facts.rank - 1);
    return mixes ? resist(p, "it normalises over the batch") : SARD_OK;
}

/* Whether the batch of the node's first input can lie on this axis of the same elements. */
static bool fits_view(const Planner *p, const Facts *view, int axis, Placement *place) {
    Placement from = *place_of(p, p->lead);
    Dim before = dim_multiply(
        p->symbols, dim_product(p->symbols, p->old[p->lead->id].dims, from.axis), from.outer);
    Dim prefix = dim_product(p->symbols, view->dims, axis);
    if (!divides(p, prefix, before))
        return false;
    *place =
        (Placement){true, from.counts_examples, axis, dim_floor_divide(p->symbols, before, prefix)};
    return !dim_is_determined(view->dims[axis]) ||
           divides(p, dim_multiply(p->symbols, place->outer, dim_of(p->plan->size)),
                   view->dims[axis]);
}

/* Best is the axis that grows by itself because of a Shape node; then one just as long as the
 * batch; then one left open; then the later of two, unless it is the last, which holds features. */
static int likelihood(const Planner *p, const Facts *view, int axis) {
    const Value *target = node_is(p->node, "Reshape") ? p->node->inputs[1] : NULL;
    DimList sizes, old;
    bool is_known = target && facts_contents(&target->facts, &sizes) &&
                    facts_contents(&p->old[target->id], &old);
    if (is_known && !dim_equal(sizes.at[axis], old.at[axis]))
        return 4 * MAX_RANK;
    if (axis == view->rank - 1 && axis > 0 && !dim_is(view->dims[axis], p->plan->size))
        return 0;
    if (dim_is(view->dims[axis], p->plan->size))
        return 4 * MAX_RANK - 1 - axis;
    return is_known && dim_is(sizes.at[axis], -1) ? 2 * MAX_RANK : 1 + axis;
}

static Status find_choice(Planner *p, const Facts *view, int count, Choice **choice) {
    Arena *scratch = &p->e->scratch;
    Placement from = *place_of(p, p->lead);
    const char *key =
        arena_format(scratch, "%s %d %s %s", facts_shape_text(&p->old[p->lead->id]).text, from.axis,
                     dim_text(from.outer).text, facts_shape_text(view).text);
    TRY_MEMORY(key, p->e->error);
    *choice = map_get_name(&p->choices, key);
    if (!*choice) {
        *choice = arena_copy(scratch, &(Choice){0, count}, sizeof(Choice));
        TRY_MEMORY(*choice && map_put_name(&p->choices, scratch, key, *choice), p->e->error);
    }
    TRY_MEMORY(count < 2 || LIST_PUSH(scratch, &p->met, *choice), p->e->error);
    return SARD_OK;
}

static Status choose_placement(Planner *p, const Facts *view, Placement *chosen) {
    Placement options[MAX_RANK], option;
    int count = 0;
    for (int axis = 0; axis < view->rank; axis++) {
        if (!fits_view(p, view, axis, &option))
            continue;
        int at = count++;
        for (; at && likelihood(p, view, options[at - 1].axis) < likelihood(p, view, axis); at--)
            options[at] = options[at - 1];
        options[at] = option;
    }
    if (!count)
        return resist(p, "no axis of its output can hold the batch");
    Choice *choice;
    TRY(find_choice(p, view, count, &choice));
    *chosen = options[choice->taken % count];
    return SARD_OK;
}

static bool is_fixed_beside(const Facts *facts, int open_axis) {
    for (int axis = 0; axis < facts->rank; axis++)
        if (axis != open_axis && !dim_is_fixed(facts->dims[axis]))
            return false;
    return true;
}

/* A Squeeze without axes would take a batch of 1 away. */
static Status plan_view(Planner *p) {
    Value *output = p->node->outputs[0];
    const Facts *view = &p->old[output->id];
    Placement *place = place_of(p, output);
    Facts wanted;
    TRY(choose_placement(p, view, place));
    TRY(grow_facts(p, view, place->axis, &wanted));
    bool squeezes_all =
        node_is(p->node, "Squeeze") && !node_input(p->node, 1) && !node_attr(p->node, "axes");
    bool is_right = node_analyse(&p->trial, p->e->graph, p->e->error) == SARD_OK &&
                    facts_same_shape(&output->facts, &wanted) && !squeezes_all;
    output->facts = wanted;
    if (is_right)
        return SARD_OK;
    if (is_fixed_beside(view, place->axis))
        return repair(p, (Repair){SET_SHAPE, .input = 1, .place = *place}, NULL);
    if (!node_is(p->node, "Reshape"))
        return resist(p, "it takes the batch's axis away");
    DimList sizes;
    bool is_open =
        facts_contents(&p->node->inputs[1]->facts, &sizes) && dim_is(sizes.at[place->axis], -1);
    return is_open ? SARD_OK : scale_sizes(p, 1, 1U << place->axis);
}

/* The axis that grew; -1 if none did. One whose size is not known is taken to, if no other has. */
static Status find_grown_axis(const Planner *p, const Value *output, int *grown_axis) {
    const Facts *old = &p->old[output->id], *facts = &output->facts;
    int guess = p->lead ? place_of(p, p->lead)->axis : -1, vague = -1;
    *grown_axis = -1;
    if (old->rank < 0 || facts->rank != old->rank) {
        *grown_axis = old->rank < 0 || guess < old->rank ? guess : -1;
        return SARD_OK;
    }
    for (int axis = 0; axis < old->rank; axis++) {
        Dim before = old->dims[axis], after = facts->dims[axis];
        if (dim_equal(before, after))
            continue;
        if (dim_equal(grown(p, before), after) && *grown_axis >= 0)
            return resist(p, "two axes of its output grow with the batch");
        if (dim_equal(grown(p, before), after))
            *grown_axis = axis;
        else if (dim_is_fixed(before) && dim_is_fixed(after))
            return resist(p, "its output does not grow in proportion to the batch");
        else if (vague < 0 || axis == guess)
            vague = axis;
    }
    if (*grown_axis < 0 && p->lead)
        *grown_axis = vague;
    return SARD_OK;
}

/* Joining, tiling or cutting along the batch's axis changes what lies outside the batch. */
static Dim outer_size(const Planner *p, const Facts *output, int axis) {
    Placement lead = p->lead ? *place_of(p, p->lead) : (Placement){0};
    if (!p->lead || lead.axis >= p->lead->facts.rank || axis >= output->rank)
        return dim_of(1);
    Placement view;
    if (IS_ANY(p->node, "Gather", "GatherND") && p->lead == p->node->inputs[0] &&
        p->trial.inputs[1] != p->node->inputs[1])
        return dim_of(1);
    if (node_is(p->node, "Flatten") && fits_view(p, output, axis, &view))
        return view.outer;
    Dim from = p->old[p->lead->id].dims[lead.axis];
    Dim total = dim_multiply(p->symbols, lead.outer, output->dims[axis]);
    bool rescales = IS_ANY(p->node, "Concat", "Tile", "Split", "Slice") && divides(p, from, total);
    return rescales ? dim_floor_divide(p->symbols, total, from) : lead.outer;
}

static Status place_outputs(Planner *p) {
    const Node *node = p->node;
    bool counts = node_is(node, "Range"), keeps_batch = false;
    for (int i = 0; i < node->input_count; i++)
        counts |= node->inputs[i] && place_of(p, node->inputs[i])->counts_examples;
    for (int i = 0; i < node->output_count; i++) {
        Value *output = node->outputs[i];
        const Facts *old = &p->old[output->id];
        int axis;
        TRY(find_grown_axis(p, output, &axis));
        if (axis < 0)
            continue;
        *place_of(p, output) = (Placement){true, counts && dtype_is(old->dtype, TYPES_SIGNED), axis,
                                           outer_size(p, old, axis)};
        TRY(grow_facts(p, old, axis, &output->facts));
        keeps_batch = true;
    }
    if (p->lead && !keeps_batch && !IS_ANY(node, "Shape", "Size", "CastLike"))
        return resist(p, "it combines the examples, or keeps only some");
    return SARD_OK;
}

static Status plan_node(Planner *p, Node *node) {
    bool varies = false;
    p->node = node;
    p->lead = NULL;
    for (int i = node_read_count(node) - 1; i >= 0; i--) {
        const Value *input = node->inputs[i];
        varies |= input && p->varies[input->id];
        p->lead = input && place_of(p, input)->is_batched ? input : p->lead;
    }
    for (int i = 0; i < node->output_count; i++) {
        Value *output = node->outputs[i];
        output->facts = p->old[output->id];
        p->varies[output->id] = varies;
        *place_of(p, output) = (Placement){0};
    }
    if (!varies)
        return SARD_OK;
    /* The rules below count on a node that was valid. */
    const Schema *schema = node->op ? node_schema(node) : NULL;
    if (schema && schema_check(schema, node, p->e->error) != SARD_OK) {
        error_name_node(p->e->error, node, NULL);
        return SARD_INVALID_MODEL;
    }
    p->trial = *node;
    p->trial.inputs =
        arena_copy(&p->e->scratch, node->inputs, (size_t)node_read_count(node) * sizeof(Value *));
    TRY_MEMORY(p->trial.inputs, p->e->error);
    if (p->lead && place_of(p, p->lead)->axis < p->lead->facts.rank &&
        node->outputs[0]->facts.rank >= 0) {
        if (p->lead == node->inputs[0] && (node_is(node, "Reshape") || node_is(node, "Squeeze")))
            return plan_view(p);
        TRY(prepare_inputs(p));
    } else if (!p->lead && node_is(node, "Expand")) {
        TRY(prepare_expanded_constant(p));
    }
    TRY(node_analyse(&p->trial, p->e->graph, p->e->error));
    return place_outputs(p);
}

/* Gives the number of nodes that fit; if that is not all, `*status` says why. */
static size_t plan_nodes(Planner *p, const NodeList *nodes, Status *status) {
    size_t count = 0;
    p->met.count = p->plan->repairs.count = 0;
    *status = SARD_OK;
    while (count < nodes->count && (*status = plan_node(p, nodes->items[count])) == SARD_OK)
        count++;
    return count;
}

/* Reads one of the latest Reshapes in another way, such that more nodes fit. */
static bool revisit(Planner *p, const NodeList *nodes, size_t reached) {
    Choice *latest[CHOICES_REVISITED];
    Status status;
    size_t count = MIN(p->met.count, CHOICES_REVISITED);
    for (size_t i = 0; i < count; i++)
        latest[i] = p->met.items[p->met.count - 1 - i];
    for (size_t i = 0; i < count; i++) {
        Choice *choice = latest[i];
        /* The last step comes back to where it was. */
        for (int step = 1; step <= choice->count; step++) {
            choice->taken = (choice->taken + 1) % choice->count;
            if (step < choice->count && plan_nodes(p, nodes, &status) > reached)
                return true;
        }
    }
    return false;
}

static Status search(Planner *p, const NodeList *nodes) {
    Status status;
    size_t reached = plan_nodes(p, nodes, &status);
    for (bool has_hope = true; has_hope && reached < nodes->count;) {
        has_hope = revisit(p, nodes, reached);
        reached = plan_nodes(p, nodes, &status);
    }
    return status;
}

Status plan_batch(Editor *e, BatchPlan *plan) {
    const ValueList *values = &e->graph->values;
    bool *is_needed;
    NodeList nodes;
    Facts *old = NEW_ARRAY(&e->scratch, Facts, values->count);
    Planner p = {e, plan, e->graph->symbols, old, NEW_ARRAY(&e->scratch, bool, values->count)};
    TRY_MEMORY(old && p.varies, e->error);
    TRY(edit_find_needed(e, (ValueList){0}, &is_needed, &nodes));
    for (size_t id = 0; id < values->count; id++) {
        old[id] = values->items[id]->facts;
        p.varies[id] = plan->places[id].is_batched;
        if (p.varies[id])
            TRY(grow_facts(&p, &old[id], plan->places[id].axis, &values->items[id]->facts));
    }
    Status status = search(&p, &nodes);
    for (size_t id = 0; id < values->count; id++)
        values->items[id]->facts = old[id];
    if (status != SARD_OK && status != SARD_OUT_OF_MEMORY)
        error_add_context(e->error, "a node resists a batch %d times as large", PROBE);
    return status;
}
