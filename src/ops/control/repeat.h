/* Running the body of a Loop or a Scan again and again, and stacking what it gives. */
#ifndef SARD_OPS_CONTROL_REPEAT_H
#define SARD_OPS_CONTROL_REPEAT_H

#include "ops/control/bodies.h"

/* The results of all runs for one output, one behind the other. */
typedef struct Stack {
    int64_t axis;     /* of the output, along which the runs lie */
    bool is_reversed; /* only if the number of runs is known */
    Tensor item;
    char *data;
    int64_t capacity;
} Stack;

typedef struct Repeater {
    const Compute *c;
    const Graph *body;
    Carried carried;
    Tensor *inputs, *outputs; /* the body's */
    Stack *stacks;            /* by the node's outputs */
    int64_t runs, expected_runs;
    Arena turns[2]; /* a run's results last through the next run */
} Repeater;

/* Calls `drive`, which sets the inputs that are not carried and calls repeat_once, as often as it
 * likes. Then sets the node's outputs. `initial` are the carried values to start from. */
Status repeat(const Compute *c, Carried carried, const Tensor *const *initial,
              Status (*drive)(Repeater *r));
Status repeat_once(Repeater *r);

/* Sets `part`, in scratch memory unless it has its data, to the elements at `index` of `axis`. */
Status take_slice(const Compute *c, const Tensor *whole, int axis, int64_t index, Tensor *part);

#endif
