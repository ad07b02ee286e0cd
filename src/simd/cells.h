/* The elementwise part of a step of a recurrent layer, for some hidden units of some examples.
 * Tensors are laid out as in ir/recurrence.h, and each pointer is to the first such unit. */
#ifndef SARD_SIMD_CELLS_H
#define SARD_SIMD_CELLS_H

#include "base/error.h"

/* A GRU that resets first has two products in a step, and a formula to go with each. */
typedef enum Formula {
    FORMULA_RNN,
    FORMULA_GRU_GATES,
    FORMULA_GRU_CANDIDATE,
    FORMULA_GRU_RESET_AFTER,
    FORMULA_LSTM,
} Formula;

/* The products come in pieces of at most this many units. */
enum { CELL_UNITS = 64 };

typedef struct CellSizes {
    int64_t rows, units;
    int64_t hidden, width; /* of a row of states, and of gates */
    int64_t y_stride;
    const bool *is_live; /* by row; or NULL */
} CellSizes;

typedef struct CellStep {
    CellSizes sizes;
    const float *products; /* h R': [gate, row, CELL_UNITS] */
    const float *projected, *bias, *h;
    float *gates; /* may be `projected` */
    float *inner, *y, *next_h, *next_c;
} CellStep;

/* The gradient of h is `dh` plus the `shares`, which are products that the last formula led to. */
typedef struct CellStepBack {
    CellSizes sizes;
    const float *shares;
    int64_t share_count, share_stride;
    const float *gates, *h, *inner, *dy;
    float *dprojected; /* may be `gates` */
    float *drecurrent;
    float *dh, *dc; /* replaced */
    float *dbias;   /* added to */
} CellStepBack;

#endif
