/* What the gradients of Loop and Scan share.
 *
 * Both run the body forwards once more, to record the carried values as each run found them, and
 * then backwards: each step builds the body on the recorded values, and its gradient. The steps
 * carry the gradients of the carried values, and the sums so far for what the body captures. */
#ifndef SARD_OPS_CONTROL_UNWIND_H
#define SARD_OPS_CONTROL_UNWIND_H

#include "ir/body.h"
#include "ops/control/bodies.h"

typedef struct Unwinding {
    const Grad *g;
    const Graph *forward;
    Carried carried;
    Builder step;      /* the backward body */
    ValueList initial; /* what the backward node starts to carry */
    /* By the forward body's sources, for the caller to complete where they are inputs. */
    Value **sources, **dx;
    bool *needs;
    Value **dy;   /* by its outputs, for the caller to complete where they are stacked */
    Value **sums; /* by its sources: an input of the backward body */
} Unwinding;

bool unwinding_init(Unwinding *u, const Grad *g, Carried carried);
/* The three parts of the backward body, to be called where its inputs and outputs have their place,
 * and once its node is built. The caller sets `dx` before the second. `results` are the node's
 * outputs. */
void unwinding_add_inputs(Unwinding *u);
void unwinding_add_outputs(Unwinding *u);
void unwinding_finish(const Unwinding *u, Value *const *results);

/* For a capture whose gradient the caller sums in another way. */
void unwinding_drop_sum(Unwinding *u, int source);

void push_value(Builder *b, ValueList *list, Value *value);
/* Builds a node of any number of inputs and outputs; NULL after a failure. */
Value **build_many(Builder *b, const char *name, Attrs attrs, const ValueList *inputs,
                   size_t output_count);

#endif
