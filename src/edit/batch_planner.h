/* What the files that follow the batch through a graph share. */
#ifndef SARD_EDIT_BATCH_PLANNER_H
#define SARD_EDIT_BATCH_PLANNER_H

#include "edit/batch.h"

/* A prime that few sizes are multiples of. */
enum { PROBE = 101 };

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

bool is_any_type(const Node *node, const char *const *types);
#define IS_ANY(node, ...) is_any_type(node, (const char *[]){__VA_ARGS__, NULL})

static inline Placement *place_of(const Planner *p, const Value *value) {
    return &p->plan->places[value->id];
}

static inline Dim grown(const Planner *p, Dim size) {
    return dim_multiply(p->symbols, size, dim_of(PROBE));
}

static inline bool divides(const Planner *p, Dim divisor, Dim size) {
    return !dim_is(divisor, 0) &&
           dim_equal(dim_multiply(p->symbols, dim_floor_divide(p->symbols, size, divisor), divisor),
                     size);
}

/* The old facts, with the batch's axis grown. */
Status grow_facts(const Planner *p, const Facts *old, int axis, Facts *facts);
/* Fails, naming the node. */
Status plan_resists(const Planner *p, const char *cause);
/* Records the repair. With `facts`, the trial gets a stand-in for the input as it will be. */
Status plan_repair(Planner *p, Repair fix, const Facts *facts);
/* Repairs those of the entries that do not follow the batch already. */
Status scale_sizes(Planner *p, int input, uint32_t entries);

/* Repairs the inputs that a node other than a Reshape could have the old size baked into. */
Status prepare_inputs(Planner *p);
/* The same for an Expand whose sizes follow the batch, though its input has none. */
Status prepare_expanded_constant(Planner *p);

/* Whether the batch of the node's first input can lie on this axis of the same elements. */
bool fits_view(const Planner *p, const Facts *view, int axis, Placement *place);
/* Places the output of a Reshape or a Squeeze, and repairs the node to match. */
Status plan_view(Planner *p);

#endif
