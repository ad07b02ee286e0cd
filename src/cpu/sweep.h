/* What the kernels of Recurrence and RecurrenceGrad share: going through the steps with R packed
 * once, and each thread's part of it kept in its L2.
 *
 * Directions and groups of examples are independent, so a task takes one through all steps. If R is
 * too large for that, or those are too few, the hidden units are cut into slices as well, and the
 * threads meet after every product. */
#ifndef SARD_CPU_SWEEP_H
#define SARD_CPU_SWEEP_H

#include "cpu/kernel.h"
#include "ir/recurrence.h"
#include "simd/cells.h"

/* A product for some of the gates, and the formula that goes with it. */
typedef struct Stage {
    Formula formula;
    int first_gate, end_gate;
} Stage;

typedef struct Sweep {
    CellKind kind;
    int gates, stage_count;
    const Stage *stages; /* of one step */
    int64_t directions, steps, batch, hidden, width;
    bool is_reversed[2];
    int64_t together; /* how many directions run at once */
    int64_t group_rows, groups, slice_units, slices;
    bool outgrows_l2;    /* a slice of R does */
    const float *frozen; /* R, packed; or NULL, if each run packs it at the start of the scratch */
} Sweep;

/* A task's part of each step. */
typedef struct Share {
    int64_t direction, group, slice;
    Range rows, units;
    const float *packed; /* its direction's R */
} Share;

/* Each step has a turn for each stage. */
typedef void (*Turn)(const Job *job, const Share *share, int64_t turn, int thread);

/* Reserves the start of the scratch. */
Sweep plan_sweep(Setup *setup);
/* The job's parameters start with a Sweep. Each gate's part of R is packed as a matrix of its own:
 * `is_transposed` for the forward product. */
void run_sweep(const Job *job, bool is_transposed, Turn take_turn);

/* These number the rows of a tensor of [D, B, ...], of [D, T, B, ...] and of [T, B, D, ...]. */

static inline int64_t state_row(const Sweep *s, const Share *share) {
    return share->direction * s->batch + share->rows.first;
}

static inline int64_t record_row(const Sweep *s, const Share *share, int64_t time) {
    return (share->direction * s->steps + time) * s->batch + share->rows.first;
}

static inline int64_t y_row(const Sweep *s, const Share *share, int64_t time) {
    return (time * s->batch + share->rows.first) * s->directions + share->direction;
}

/* Where on the axis of time a direction takes its step of this number. */
static inline int64_t time_of(const Sweep *s, int64_t direction, int64_t step) {
    return s->is_reversed[direction] ? s->steps - 1 - step : step;
}

/* NULL gives NULL. */
static inline float *floats_at(const float *data, int64_t offset) {
    return data ? (float *)data + offset : NULL;
}

/* NULL if the node has no such output. */
static inline float *optional_output(const Job *job, int index) {
    return index < job->call->io.output_count ? job_output(job, index) : NULL;
}

CellSizes cell_sizes(const Job *job, const Share *share, int64_t time, int64_t units);

/* Packs the R of a Recurrence once, if it is frozen. The rule's context is the pool. */
extern const Rule PACK_RECURRENCE;

#endif
