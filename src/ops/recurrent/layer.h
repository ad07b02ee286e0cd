/* What RNN, GRU and LSTM share. For each direction, one product projects the inputs of all steps,
 * and a Scan runs the cell over them. */
#ifndef SARD_OPS_RECURRENT_LAYER_H
#define SARD_OPS_RECURRENT_LAYER_H

#include "ops/recurrent/activation.h"

enum { MOST_STATES = 2 };

/* One direction's W or R, as a right factor: [inputs, gates * hidden]. */
typedef struct Factor {
    Value *matrix;
    Value *scale, *zero; /* if the matrix is quantized */
} Factor;

/* One step of one direction. Its weights are values of the outer builder. */
typedef struct Step {
    Builder *outer, *body;
    const Node *node;
    int64_t hidden;
    const Activation *activations;
    Factor recurrence;
    Value *recurrence_bias, *peepholes; /* or NULL */
    Value *projected;                   /* x W' + Wb: [batch, gates * hidden] */
    Value *states[MOST_STATES];         /* for the cell to replace; the first is h */
} Step;

typedef struct Cell {
    int gates, states;
    const char *activations[MOST_ACTIVATIONS / 2 + 1];
    void (*build)(Step *step);
} Cell;

/* For an operator whose `details` is a Cell. */
Status infer_layer(Infer *in);
void expand_layer(Builder *b, const Node *node, Value **results);

/* Gates first to end - 1 of the last axis; NULL gives NULL. */
Value *build_gates(const Step *step, Builder *b, Value *all, int first, int end);
/* h R' + Rb for those gates. */
Value *build_recurrence(const Step *step, Value *h, int first, int end);
/* Clips the gate, if the layer says so, and applies one of the direction's activations. */
Value *build_gate(const Step *step, int activation, Value *x);

#endif
