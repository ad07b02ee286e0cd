#include "ops/control/bodies.h"

enum { MOST_PASSES = 8 };

Status find_body(const Infer *in, const char *name, int inputs, int outputs, const Graph **body) {
    *body = node_attr(in->node, name)->graph;
    if ((*body)->inputs.count != (size_t)inputs || (*body)->outputs.count != (size_t)outputs)
        return INFER_FAIL(in, "its %s must have %d inputs and %d outputs, but has %zu and %zu",
                          name, inputs, outputs, (*body)->inputs.count, (*body)->outputs.count);
    return SARD_OK;
}

Status join_facts(const Infer *in, const Facts *a, const Facts *b, Facts *joined) {
    if (a->dtype != SARD_UNDEFINED && b->dtype != SARD_UNDEFINED && a->dtype != b->dtype)
        return INFER_FAIL(in, "a value must have one type, but may be %s or %s", facts_text(a).text,
                          facts_text(b).text);
    int rank = a->rank == b->rank ? a->rank : UNKNOWN_RANK;
    Dim *dims = NEW_ARRAY(in->arena, Dim, MAX(rank, 0));
    TRY_MEMORY(dims, in->error);
    for (int axis = 0; axis < rank; axis++)
        dims[axis] =
            dim_equal(a->dims[axis], b->dims[axis]) ? a->dims[axis] : dim_unknown(in->symbols);
    *joined = (Facts){.kind = a->kind == VALUE_TENSOR ? b->kind : a->kind,
                      .dtype = a->dtype == SARD_UNDEFINED ? b->dtype : a->dtype,
                      .rank = rank,
                      .dims = dims};
    return SARD_OK;
}

/* Whether what was assumed of a carried value holds of its successor too. A size that differs from
 * the initial one has been widened already, and stands for any. */
static bool still_holds(const Facts *initial, const Facts *assumed, const Facts *next) {
    if (assumed->rank == UNKNOWN_RANK)
        return true;
    bool holds = assumed->rank == next->rank;
    for (int axis = 0; holds && axis < assumed->rank; axis++)
        holds = dim_equal(assumed->dims[axis], next->dims[axis]) ||
                !dim_equal(assumed->dims[axis], initial->dims[axis]);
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
        facts[i] =
            (Facts){.kind = facts[i].kind, .dtype = facts[i].dtype, .rank = rank, .dims = dims};
    }
    return SARD_OK;
}

Status infer_repeated(const Infer *in, const Graph *body, Carried carried, Facts *inputs,
                      Facts **outputs) {
    Facts *assumed = inputs + carried.first_input;
    for (int i = 0; i < carried.count; i++) {
        assumed[i].contents = NULL;
        assumed[i].data = NULL;
    }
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
    if (item->rank == UNKNOWN_RANK)
        return infer_output_like(in, index, item);
    int position;
    TRY(infer_axis(in, axis, item->rank + 1, &position));
    Dim dims[MAX_RANK + 1];
    for (int i = 0; i <= item->rank; i++)
        dims[i] = i == position ? length : item->dims[i - (i > position)];
    return infer_output(in, index, item->dtype, item->rank + 1, dims);
}
