/* The order of execution.
 *
 * The forward and backward passes keep the order they were built in, which is the stack order that
 * keeps few tensors alive. Each update moves up to just behind the last node that it must follow,
 * so that its gradient is consumed while it is in cache and never waits for the others. */
#include "runtime/plan.h"

#include <stdlib.h>

typedef struct Placed {
    Node *node;
    size_t position, follows; /* `follows` is the position of the node that it comes behind */
} Placed;

typedef struct Scheduler {
    size_t *ready_after;     /* by value id */
    size_t *last_read_after; /* by the id of a variable's value */
    const Value **storage;   /* by value id: the variable that it is, or may be a view of */
    size_t barrier;          /* behind the last node that may fail */
} Scheduler;

static const Value *storage_of(const Scheduler *scheduler, const Value *value) {
    return !value || value->variable ? value : scheduler->storage[value->id];
}

/* A size that depends on data is bound on arrival, a subgraph is planned then, and both may fail.
 */
static bool may_fail(const Node *node) {
    for (int i = 0; i < node->output_count; i++) {
        const Facts *facts = &node->outputs[i]->facts;
        for (int axis = 0; axis < facts->rank; axis++)
            if (!dim_is_determined(facts->dims[axis]))
                return true;
        if (!facts_are_known(facts))
            return true;
    }
    return node->op->compute || node_has_trait(node, OP_CUSTOM) ||
           (node->op->effect == EFFECT_ORDERED && !node_has_trait(node, OP_OVERWRITES));
}

static size_t earliest_place(const Scheduler *scheduler, const Node *node) {
    size_t follows = scheduler->barrier;
    for (int i = 0; i < node_read_count(node); i++)
        if (node->inputs[i])
            follows = MAX(follows, scheduler->ready_after[node->inputs[i]->id]);
    for (int i = 0; i < node->output_count; i++)
        if (node->outputs[i]->overwrites)
            follows = MAX(follows, scheduler->last_read_after[node->outputs[i]->overwrites->id]);
    return follows;
}

static void record(Scheduler *scheduler, const Node *node, size_t follows) {
    for (int i = 0; i < node_read_count(node); i++) {
        const Value *variable = storage_of(scheduler, node->inputs[i]);
        if (variable)
            scheduler->last_read_after[variable->id] =
                MAX(scheduler->last_read_after[variable->id], follows);
    }
    for (int i = 0; i < node->output_count; i++)
        scheduler->ready_after[node->outputs[i]->id] = follows;
    if (node_has_trait(node, OP_VIEW))
        scheduler->storage[node->outputs[0]->id] = storage_of(scheduler, node->inputs[0]);
}

static int compare_places(const void *left, const void *right) {
    const Placed *a = left, *b = right;
    if (a->follows != b->follows)
        return a->follows < b->follows ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

/* Relies on the order that a step is built in: all updates come after the other nodes, and within
 * them every reader of a variable comes before its overwrite. */
Status schedule(Graph *graph, Error *error) {
    size_t count = graph->nodes.count, values = graph->values.count;
    Placed *places = NEW_ARRAY(graph->arena, Placed, count);
    Scheduler scheduler = {NEW_ARRAY(graph->arena, size_t, values),
                           NEW_ARRAY(graph->arena, size_t, values),
                           NEW_ARRAY(graph->arena, const Value *, values), 0};
    TRY_MEMORY(places && scheduler.ready_after && scheduler.last_read_after && scheduler.storage,
               error);
    for (size_t position = 0; position < count; position++) {
        Node *node = graph->nodes.items[position];
        size_t follows = node->phase == PHASE_UPDATE ? earliest_place(&scheduler, node) : position;
        places[position] = (Placed){node, position, follows};
        record(&scheduler, node, follows);
        if (may_fail(node))
            scheduler.barrier = MAX(scheduler.barrier, follows);
    }
    qsort(places, count, sizeof *places, compare_places);
    for (size_t position = 0; position < count; position++)
        graph->nodes.items[position] = places[position].node;
    return SARD_OK;
}
