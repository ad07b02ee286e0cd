/* One step of a recurrent cell, as a graph, and the Scan that repeats it. */
#ifndef SARD_OPS_RECURRENT_STEP_H
#define SARD_OPS_RECURRENT_STEP_H

#include "ir/recurrence.h"
#include "ops/recurrent/activation.h"

enum { MOST_STATES = 2, MOST_GATES = 4 };

/* One direction's W or R, as a right factor: [inputs, gates * hidden]. */
typedef struct Factor {
    Value *matrix;
    Value *scale, *zero; /* if the matrix is quantized */
} Factor;

/* One step of one direction. Its weights are values of the outer builder. */
typedef struct Step {
    Builder *outer, *body;
    const Node *node;
    const struct Cell *cell;
    int64_t hidden;
    const Activation *activations;
    Factor recurrence;
    Value *recurrence_bias, *peepholes; /* or NULL */
    Value *projected;                   /* x W' + Wb: [batch, gates * hidden] */
    Value *states[MOST_STATES];         /* for the cell to replace; the first is h */
    Value *gates[MOST_GATES], *inner;   /* for the cell to set: see ir/recurrence.h */
} Step;

/* The gradient of a step of ai.sard.Recurrence. */
typedef struct StepBack {
    Builder *outer, *body;
    int64_t hidden;
    Value *weights; /* R, of the outer builder: [gates * hidden, hidden] */
    Value *gates[MOST_GATES], *before, *inner;
    Value *dstates[MOST_STATES];    /* for the cell to replace */
    Value *dprojected, *drecurrent; /* for it to set; the second only if they differ */
} StepBack;

typedef struct Cell {
    CellKind kind;
    int gates, states;
    const char *activations[MOST_ACTIVATIONS / 2 + 1];
    void (*build)(Step *step);
    void (*build_back)(StepBack *step);
} Cell;

/* By kind. */
extern const Cell CELLS[];

/* Takes one of the node's directions from an axis; NULL gives NULL. */
Value *build_direction(Builder *b, const Node *node, Value *both, int axis, int direction);
Value *build_joined_directions(Builder *b, const Node *node, Value *const *parts, int axis);
/* [steps, batch, directions, hidden], from each direction's history of h. */
Value *build_y(Builder *b, const Node *node, Value *const *histories, Value *is_live);

Value *build_product(Builder *b, Value *x, Factor w);
/* The bias may be NULL. */
Value *build_biased(Builder *b, Value *x, Value *bias);
/* Gates first to end - 1 of the last axis; NULL gives NULL. */
Value *build_gates(Builder *b, int64_t hidden, Value *all, int first, int end);
void split_gates(Builder *b, Value *all, Value **gates, int count);
/* h R' + Rb for those gates. */
Value *build_recurrence(const Step *step, Value *h, int first, int end);
/* Clips the gate, if the layer says so, and applies one of the direction's activations. */
Value *build_gate(const Step *step, int activation, Value *x);

/* Finishes the body as a Scan over the first axis of the inputs that follow the carried ones. */
void build_steps(Builder *body, Value *const *inputs, int count, int carried, int outputs,
                 bool is_reversed, Value **results);
/* `whole` has the first states and all steps' projected inputs, and no body. `is_live` may be NULL.
 * Sets the last of each state, and then the history of each. A gradient reads those. */
void scan_cell(const Step *whole, Value *is_live, bool is_reversed, Value **results);

#endif
