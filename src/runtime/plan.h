/* A plan is a graph lowered and scheduled for one back end. A binding fixes a plan's sizes: a flat
 * list of kernel calls, and a place for every tensor. Both are immutable, and shared between runs.
 *
 * Where a size depends on data a binding ends, and the next segment is bound on arrival. */
#ifndef SARD_RUNTIME_PLAN_H
#define SARD_RUNTIME_PLAN_H

#include "runtime/backend.h"

typedef struct Plan {
    const Graph *graph; /* its nodes are in the order of execution */
    const Backend *backend;
    Pool *pool;
    /* By value id: the last node to read it; past the end for an output. */
    const size_t *last_reader;
    struct Nested **bodies; /* by the id of a node's first output; NULL if no node has any */
    /* What stays on the back end's device, if it has one. */
    struct Residents *constants, *variables;
} Plan;

/* For Plan.last_reader, in the graph's arena. NULL when memory runs out. */
const size_t *find_last_readers(const Graph *graph);

/* Everything lives in the graph's arena. */
Status plan_init(Plan *plan, Graph *graph, const Backend *backend, Pool *pool, Error *error);

/* Reorders the forward pass, if its nodes have priorities. */
Status order_by_priority(Graph *graph, Error *error);
/* Orders the nodes so that a variable is overwritten after its last reader and after every ordered
 * effect, and otherwise as early as it can be. */
Status schedule(Graph *graph, Error *error);

typedef enum Residence { IN_FIXED_MEMORY, IN_INPUT, IN_ARENA, IN_ROOM } Residence;

/* A value under one binding. */
typedef struct Slot {
    Facts facts;
    Tensor tensor; /* has its data if it is in fixed memory */
    Residence region;
    size_t index; /* of the input, the arena's buffer or the room */
} Slot;

/* A part of the arena that one value and its views share. */
typedef struct Buffer {
    size_t bytes, offset;
    size_t last_reader;
    bool is_released;
} Buffer;

typedef struct BoundStep {
    Step step;
    size_t position; /* of its node in the plan */
} BoundStep;

typedef struct Binding {
    Slot **slots; /* by value id; NULL for a value that is not bound yet */
    SizeValues sizes;
    LIST(BoundStep) steps;
    LIST(Buffer) buffers;
    size_t end; /* the first node that is not bound */
    /* If that node has `compute`: its outputs as far as `infer` knew them. */
    const Tensor *foreseen;
    size_t arena_bytes, thread_scratch_bytes;
    double flops;
    const struct Route *route; /* NULL without a device */
} Binding;

/* NULL unless the value lies in the arena. */
static inline Buffer *binding_buffer(const Binding *binding, const Value *value) {
    const Slot *slot = value ? binding->slots[value->id] : NULL;
    return slot && slot->region == IN_ARENA ? &binding->buffers.items[slot->index] : NULL;
}

/* Binds from the start, to the shapes of the graph's inputs. Fails if they break an assumption. */
Status bind_first_segment(const Plan *plan, const Tensor *inputs, Arena *arena, Binding *binding,
                          Error *error);
/* Binds on from `binding->end`. Every slot of the binding must be in fixed memory by now. If that
 * node has `compute`, it has run, and `computed` are its outputs. */
Status bind_next_segment(const Plan *plan, const Tensor *computed, Arena *arena, Binding *binding,
                         Error *error);

/* For an output of `compute` that is not as it was inferred. */
Status fail_computed(const Node *node, int index, const Tensor *computed, Error *error);

/* Gives each buffer and each step's scratch an offset, by live range. */
Status plan_memory(Binding *binding, size_t alignment, Arena *arena, Error *error);

/* The memory of one run. It only grows, so that a steady state allocates nothing. */
typedef struct Workspace {
    char *memory;
    size_t capacity;
    Arena run;     /* reset before each run */
    Arena scratch; /* reset after each step */
    struct DeviceSpace *device_space;
    bool keeps_results;            /* this run's may stay on the device */
    char *const *result_addresses; /* this run's, as in a Handover */
    struct Room *rooms;            /* this run's, as in a Growth */
} Workspace;

void workspace_free(Workspace *workspace);

/* What a run shares with the runs of its subgraphs. */
typedef struct Watch {
    const sard_compute_options *hooks;
    uint64_t body_runs; /* so far */
} Watch;

/* `outputs` point into the workspace, the plan or the inputs. An input that the host
 * must read is fetched from its device. */
Status plan_run(const Plan *plan, const Binding *binding, Tensor *inputs, Workspace *workspace,
                Watch *watch, Tensor *outputs, Error *error);

#endif
