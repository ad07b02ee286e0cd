#include "ops/control/bodies.h"
#include "ir/downgrade.h"

#include "ir/collection.h"

enum { SEQUENCES_PASS_SINCE = 13 };
enum { MOST_PASSES = 8 };

bool control_differs_at(const Node *node, int opset) {
    return passes_later_collections(node, opset, SEQUENCES_PASS_SINCE);
}

Status find_body(const Infer *in, const char *name, int inputs, int outputs, const Graph **body) {
    *body = node_attr(in->node, name)->graph;
    if ((*body)->inputs.count != (size_t)inputs || (*body)->outputs.count != (size_t)outputs)
        return INFER_FAIL(in, "its %s must have %d inputs and %d outputs, but has %zu and %zu",
                          name, inputs, outputs, (*body)->inputs.count, (*body)->outputs.count);
    return SARD_OK;
}

Status check_one_element(const Infer *in, int index, const char *what) {
    const Facts *facts = infer_input(in, index);
    int64_t count = facts ? facts_fixed_count(facts) : 1;
    if ((facts && facts->kind != VALUE_TENSOR) || (count != -1 && count != 1))
        return INFER_FAIL(in, "its %s must have one element", what);
    return SARD_OK;
}

static bool is_empty_sequence(const Facts *facts) {
    return facts->kind == VALUE_SEQUENCE && facts->items && dim_is(facts->items->length, 0);
}

/* A loop may start on an optional, and go on with what such a one holds. */
static ValueKind held_kind(const Facts *facts) {
    return facts->kind == VALUE_OPTIONAL ? facts->item_kind : facts->kind;
}

Status join_facts(const Infer *in, const Facts *a, const Facts *b, Facts *joined) {
    if ((a->dtype && b->dtype && a->dtype != b->dtype) ||
        (!facts_are_untyped(a) && !facts_are_untyped(b) && held_kind(a) != held_kind(b)))
        return INFER_FAIL(in, "a value must have one type, but may be %s or %s", facts_text(a).text,
                          facts_text(b).text);
    /* An empty sequence says nothing of the items' shape. */
    a = is_empty_sequence(a) ? b : a;
    b = is_empty_sequence(b) ? a : b;
    int rank = a->rank == b->rank ? a->rank : UNKNOWN_RANK;
    Dim *dims = NEW_ARRAY(in->arena, Dim, MAX(rank, 0));
    TRY_MEMORY(dims, in->error);
    for (int axis = 0; axis < rank; axis++)
        dims[axis] =
            dim_equal(a->dims[axis], b->dims[axis]) ? a->dims[axis] : dim_unknown(in->symbols);
    const Facts *typed = facts_are_untyped(a) || b->kind == VALUE_OPTIONAL ? b : a;
    *joined = (Facts){typed->kind, typed->item_kind, a->dtype ? a->dtype : b->dtype, rank, dims};
    return SARD_OK;
}

/* Whether what was assumed of a carried value holds of its successor too. A size that differs from
 * the initial one has been widened already, and stands for any. */
static bool still_holds(const Facts *initial, const Facts *assumed, const Facts *next) {
    if (is_empty_sequence(assumed))
        return false;
    if (assumed->rank == UNKNOWN_RANK)
        return true;
    bool holds = assumed->rank == next->rank;
    for (int axis = 0; holds && axis < assumed->rank; axis++)
        holds = dim_equal(assumed->dims[axis], next->dims[axis]) ||
                (is_empty_sequence(initial) ? !dim_is_determined(assumed->dims[axis])
                                            : !dim_equal(assumed->dims[axis], initial->dims[axis]));
    return holds;
}

static bool nests_further(const Graph *body) {
    for (size_t i = 0; i < body->nodes.count; i++)
        if (body->nodes.items[i]->function || next_subgraph(&(Subgraphs){body->nodes.items[i]}))
            return true;
    return false;
}

/* Ranks hardly ever follow from sizes, so they are kept if the carried ones were. */
static Status forget_sizes(const Infer *in, Facts *facts, size_t count, bool keeps_ranks) {
    for (size_t i = 0; i < count; i++) {
        int rank = keeps_ranks ? facts[i].rank : UNKNOWN_RANK;
        Dim *dims = NEW_ARRAY(in->arena, Dim, MAX(rank, 0));
        TRY_MEMORY(dims, in->error);
        for (int axis = 0; axis < rank; axis++)
            dims[axis] = dim_unknown(in->symbols);
        facts[i] = (Facts){facts[i].kind, facts[i].item_kind, facts[i].dtype, rank, dims};
    }
    return SARD_OK;
}

Status infer_repeated(Infer *in, const Graph *body, Carried carried, Facts *inputs,
                      Facts **outputs) {
    Facts *assumed = inputs + carried.first_input;
    in->body_inputs = inputs;
    for (int i = 0; i < carried.count; i++)
        if (!is_empty_sequence(&assumed[i]))
            assumed[i] = facts_without_contents(&assumed[i]);
    const Facts *initial = arena_copy(in->arena, assumed, (size_t)carried.count * sizeof *assumed);
    TRY_MEMORY(initial, in->error);
    bool keeps_ranks = true;
    /* Repeating at each level of nested bodies would take exponential time. */
    for (int pass = nests_further(body) ? 1 : MOST_PASSES; pass > 0; pass--) {
        TRY(infer_subgraph(in, body, inputs, true, outputs));
        bool holds = true;
        keeps_ranks = true;
        for (int i = 0; i < carried.count; i++) {
            const Facts *next = &(*outputs)[carried.first_output + i];
            holds &= still_holds(&initial[i], &assumed[i], next);
            keeps_ranks &= assumed[i].rank == next->rank || assumed[i].rank == UNKNOWN_RANK;
            TRY(join_facts(in, &assumed[i], next, &assumed[i]));
        }
        if (holds)
            return SARD_OK;
    }
    TRY(forget_sizes(in, assumed, (size_t)carried.count, keeps_ranks));
    return forget_sizes(in, *outputs, body->outputs.count, keeps_ranks);
}

Status infer_stacked(Infer *in, int index, const Facts *item, int64_t axis, Dim length) {
    if (item->kind != VALUE_TENSOR)
        return INFER_FAIL(in, "its output %d is stacked, so cannot be %s", index,
                          kind_text(item->kind));
    if (item->rank == UNKNOWN_RANK)
        return infer_output_like(in, index, item);
    int position;
    TRY(infer_axis(in, axis, item->rank + 1, &position));
    Dim dims[MAX_RANK + 1];
    for (int i = 0; i <= item->rank; i++)
        dims[i] = i == position ? length : item->dims[i - (i > position)];
    return infer_output(in, index, item->dtype, item->rank + 1, dims);
}

Status wrap_optionals(const Compute *c) {
    for (int i = 0; i < c->output_count; i++) {
        Tensor held = c->outputs[i];
        if (c->node->outputs[i]->facts.kind != VALUE_OPTIONAL || held.dtype == SARD_OPTIONAL)
            continue;
        TRY(collection_new(SARD_OPTIONAL, 1, c->arena, &c->outputs[i], c->error));
        TRY(collection_store(&c->outputs[i], 0, &held, c->error));
    }
    return SARD_OK;
}
