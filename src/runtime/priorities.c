/* The annotation __schedule_priority: of the forward nodes that are ready, the highest runs first.
 */
#include "runtime/plan.h"

#include <math.h>

#define PRIORITY "__schedule_priority"

typedef struct Waiter {
    struct Turn *turn;
    const struct Waiter *next;
} Waiter;

typedef struct Turn {
    Node *node;
    double priority;
    int awaited; /* inputs that are yet to be computed */
    const Waiter *waiters;
} Turn;

typedef struct Heap {
    Turn **items;
    size_t count;
} Heap;

static double priority_of(const Node *node) {
    const Attr *attr = node_attr(node, PRIORITY);
    if (attr && attr->kind == ATTR_INT)
        return (double)attr->integer;
    return attr && attr->kind == ATTR_FLOAT && !isnan(attr->real) ? attr->real : 0;
}

/* Turns lie in the graph's order, which settles ties. */
static bool precedes(const Turn *a, const Turn *b) {
    return a->priority != b->priority ? a->priority > b->priority : a < b;
}

static void push(Heap *heap, Turn *turn) {
    size_t at = heap->count++;
    for (; at && precedes(turn, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = turn;
}

static Turn *pop(Heap *heap) {
    Turn *first = heap->items[0], *last = heap->items[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && precedes(heap->items[child + 1], heap->items[child]);
        if (!precedes(heap->items[child], last))
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
    return first;
}

static bool enlist(Turn *turn, Turn **makers, Arena *arena) {
    const Node *node = turn->node;
    for (int i = 0; i < node_read_count(node); i++) {
        Turn *maker = node->inputs[i] ? makers[node->inputs[i]->id] : NULL;
        if (!maker)
            continue;
        maker->waiters = arena_copy(arena, &(Waiter){turn, maker->waiters}, sizeof(Waiter));
        turn->awaited++;
        if (!maker->waiters)
            return false;
    }
    for (int i = 0; i < node->output_count; i++)
        makers[node->outputs[i]->id] = turn;
    return true;
}

Status order_by_priority(Graph *graph, Error *error) {
    Node **nodes = graph->nodes.items;
    size_t count = 0;
    bool has_priorities = false;
    for (; count < graph->nodes.count && nodes[count]->phase == PHASE_FORWARD; count++)
        has_priorities |= priority_of(nodes[count]) != 0;
    if (!has_priorities)
        return SARD_OK;
    Turn *turns = NEW_ARRAY(graph->arena, Turn, count);
    Turn **makers = NEW_ARRAY(graph->arena, Turn *, graph->values.count);
    Heap ready = {NEW_ARRAY(graph->arena, Turn *, count)};
    TRY_MEMORY(turns && makers && ready.items, error);
    for (size_t i = 0; i < count; i++) {
        turns[i] = (Turn){nodes[i], priority_of(nodes[i])};
        TRY_MEMORY(enlist(&turns[i], makers, graph->arena), error);
        if (!turns[i].awaited)
            push(&ready, &turns[i]);
    }
    while (ready.count) {
        const Turn *turn = pop(&ready);
        *nodes++ = turn->node;
        for (const Waiter *waiter = turn->waiters; waiter; waiter = waiter->next)
            if (!--waiter->turn->awaited)
                push(&ready, waiter->turn);
    }
    return SARD_OK;
}
