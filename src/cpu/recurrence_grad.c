/* RecurrenceGrad. A turn applies the cell's gradient to a slice's units, and multiplies what that
 * gives into a share of the gradient of all of h. The next turn adds the slices' shares up. So less
 * crosses between cores than if each read all the gates. */
#include "cpu/pack.h"
#include "cpu/sweep.h"

typedef struct SweepBack {
    Sweep sweep;
    /* In the scratch. */
    int64_t shares; /* [parity of the turn, slice, D, B, H] */
    int64_t dbias;  /* [group, D, 2 G H] */
} SweepBack;

static int64_t state_floats(const Sweep *s) {
    return s->directions * s->batch * s->hidden;
}

static int64_t bias_floats(const Sweep *s) {
    return 2 * s->directions * s->width;
}

static Status bind(Setup *setup) {
    SweepBack back = {plan_sweep(setup)};
    const Sweep *s = &back.sweep;
    back.shares = reserve_floats(&setup->scratch_bytes, 2 * s->slices * state_floats(s));
    back.dbias = reserve_floats(&setup->scratch_bytes, s->groups * bias_floats(s));
    return setup_keep(setup, &back, sizeof back);
}

/* What the turn of this number reads. */
static float *shares_for(const Job *job, int64_t turn) {
    const SweepBack *back = job->parameters;
    return (float *)job->call->scratch + back->shares +
           turn % 2 * back->sweep.slices * state_floats(&back->sweep);
}

static float *dbias_of(const Job *job, int64_t group) {
    const SweepBack *back = job->parameters;
    return (float *)job->call->scratch + back->dbias + group * bias_floats(&back->sweep);
}

static CellStepBack aim_cell(const Job *job, const Share *share, int64_t turn) {
    const Sweep *s = job->parameters;
    int64_t time = time_of(s, share->direction, s->steps - 1 - turn / s->stage_count);
    int64_t unit = share->units.first, state = state_row(s, share) * s->hidden + unit;
    int64_t record = record_row(s, share, time) * s->hidden + unit;
    int64_t gates = record_row(s, share, time) * s->width + unit;
    return (CellStepBack){
        .sizes = cell_sizes(job, share, time, share->units.count),
        .shares = shares_for(job, turn) + state,
        .share_count = turn ? s->slices : 0,
        .share_stride = state_floats(s),
        .gates = job_input(job, RECURRENCE_GRAD_GATES) + gates,
        .h = job_input(job, RECURRENCE_GRAD_BEFORE) + record,
        .inner = floats_at(job_input(job, RECURRENCE_GRAD_INNER), record),
        .dy = job_input(job, RECURRENCE_GRAD_DY) + y_row(s, share, time) * s->hidden + unit,
        .dprojected = job_output(job, RECURRENCE_DPROJECTED) + gates,
        .drecurrent =
            s->kind == CELL_GRU_RESET_AFTER ? job_output(job, RECURRENCE_DRECURRENT) + gates : NULL,
        .dh = job_output(job, RECURRENCE_DFIRST_H) + state,
        .dc = s->kind == CELL_LSTM ? job_output(job, RECURRENCE_DFIRST_C) + state : NULL,
        .dbias = dbias_of(job, share->group) + 2 * share->direction * s->width + unit,
    };
}

/* Beside its own gate, each product prefetches one of the other things that the cell will read. */
static Region read_by(const CellStepBack *cell, int gate) {
    const CellSizes *n = &cell->sizes;
    const Region regions[] = {{cell->dy, n->rows, n->units, n->y_stride},
                              {cell->inner, n->rows, n->units, n->hidden},
                              {cell->h, cell->dc ? 0 : n->rows, n->units, n->hidden},
                              {0}};
    return regions[gate];
}

/* It goes to and fro over the gates, to start on the part of R that is still in the cache. */
static void take_turn(const Job *job, const Share *share, int64_t turn, int thread) {
    (void)thread;
    const Sweep *s = job->parameters;
    const Stage *stage = &s->stages[s->stage_count - 1 - turn % s->stage_count];
    CellStepBack cell = aim_cell(job, share, turn);
    simd()->step_cells_back(stage->formula, &cell);

    int64_t panel = simd()->panel_width, gate_floats = packed_floats(s->hidden, s->hidden);
    CellStepBack next =
        aim_cell(job, share, MIN(turn + s->stage_count, s->steps * s->stage_count - 1));
    Product product = plain_product(share->rows.count, share->units.count, s->hidden, NULL);
    product.panel_stride = s->hidden * panel;
    product.a_row_stride = s->width;
    product.c = shares_for(job, turn + 1) + share->slice * state_floats(s) +
                state_row(s, share) * s->hidden;
    product.c_row_stride = s->hidden;
    product.is_b_cold = product.is_b_remote = s->outgrows_l2;
    int way = turn / s->stage_count % 2 ? -1 : 1;
    for (int left = stage->end_gate - stage->first_gate; left-- > 0;) {
        int gate = way < 0 ? stage->first_gate + left : stage->end_gate - 1 - left;
        product.a = (cell.drecurrent ? cell.drecurrent : cell.dprojected) + gate * s->hidden;
        product.b = share->packed + gate * gate_floats + share->units.first * panel;
        product.b_after = left ? product.b + way * gate_floats : NULL;
        product.ahead[0] =
            (Region){next.gates + gate * s->hidden, product.rows, share->units.count, s->width};
        product.ahead[1] = read_by(&next, gate);
        simd()->multiply(&product);
        product.accumulates = product.is_c_cached = true;
    }
}

static void run(const Job *job) {
    const Sweep *s = job->parameters;
    int64_t floats = state_floats(s), biases = bias_floats(s);
    if (biases == 0)
        return;
    memset(job_output(job, RECURRENCE_DBIAS), 0, (size_t)biases * sizeof(float));
    if (floats == 0)
        return;
    for (int i = 0; i <= (s->kind == CELL_LSTM); i++)
        memcpy(job_output(job, RECURRENCE_DFIRST_H + i),
               job_input(job, RECURRENCE_GRAD_DLAST_H + i), (size_t)floats * sizeof(float));
    if (s->steps == 0)
        return;
    memset(dbias_of(job, 0), 0, (size_t)(s->groups * biases) * sizeof(float));
    run_sweep(job, false, take_turn);
    simd()->add_rows(
        &(Region){shares_for(job, s->steps * s->stage_count), s->slices, floats, floats},
        job_output(job, RECURRENCE_DFIRST_H));
    simd()->add_rows(&(Region){dbias_of(job, 0), s->groups, biases, biases},
                     job_output(job, RECURRENCE_DBIAS));
}

const Kernel RECURRENCE_GRAD = {"ai.sard.RecurrenceGrad", NULL, bind, run,
                                .may_reuse = 1 << RECURRENCE_GRAD_GATES};
