/* The operands of ai.sard.Recurrence and ai.sard.RecurrenceGrad, which back ends need too.
 *
 * Recurrence is a recurrent layer with the usual activations, less the product of its inputs with
 * W. Its attributes are "cell", a CellKind, and ONNX's "hidden_size" and "direction". The shapes
 * below are in directions D, steps T, examples B, gates G and hidden units H. */
#ifndef SARD_IR_RECURRENCE_H
#define SARD_IR_RECURRENCE_H

#include "ir/graph.h"
#include <string.h>

typedef enum CellKind {
    CELL_RNN,
    CELL_GRU,
    CELL_GRU_RESET_AFTER, /* with linear_before_reset */
    CELL_LSTM
} CellKind;

enum {
    RECURRENCE_PROJECTED, /* x W': [D, T, B, G H] */
    RECURRENCE_WEIGHTS,   /* R: [D, G H, H] */
    RECURRENCE_BIAS,      /* [D, 2 G H] */
    RECURRENCE_IS_LIVE,   /* [T, B, 1], or absent. Where false, a step keeps its states. */
    RECURRENCE_FIRST_H,   /* [D, B, H] */
    RECURRENCE_FIRST_C,   /* an LSTM's */
};

/* GATES, BEFORE and INNER are records for the gradient. They mean nothing where a step is not live.
 */
enum {
    RECURRENCE_GATES, /* after their activations: [D, T, B, G H] */
    RECURRENCE_Y,     /* [T, B, D, H]; zero where a step is not live */
    RECURRENCE_LAST_H,
    RECURRENCE_BEFORE, /* h as each step found it: [D, T, B, H] */
    /* Shaped likewise; an RNN has none. An LSTM's is c as each step found it. A GRU's is reset * h,
     * or, if it resets after, what the reset gate multiplies. */
    RECURRENCE_INNER,
    RECURRENCE_LAST_C,
};

enum {
    RECURRENCE_GRAD_GATES,
    RECURRENCE_GRAD_WEIGHTS,
    RECURRENCE_GRAD_BEFORE,
    RECURRENCE_GRAD_IS_LIVE,
    RECURRENCE_GRAD_INNER,
    RECURRENCE_GRAD_DY,
    RECURRENCE_GRAD_DLAST_H,
    RECURRENCE_GRAD_DLAST_C,
};

enum {
    RECURRENCE_DPROJECTED,
    RECURRENCE_DBIAS,
    RECURRENCE_DFIRST_H,
    RECURRENCE_DFIRST_C,
    /* The gradient of h R', if the cell resets after. For the others it equals DPROJECTED. */
    RECURRENCE_DRECURRENT = RECURRENCE_DFIRST_C,
};

static inline CellKind recurrence_cell(const Node *node) {
    return (CellKind)node_int(node, "cell", CELL_RNN);
}

/* These three serve ONNX's layers too. */

static inline bool has_direction(const Node *node, const char *name) {
    return !strcmp(node_string(node, "direction", "forward"), name);
}

static inline int count_directions(const Node *node) {
    return has_direction(node, "bidirectional") ? 2 : 1;
}

static inline bool runs_in_reverse(const Node *node, int direction) {
    return direction || has_direction(node, "reverse");
}

#endif
