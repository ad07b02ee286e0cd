/* Recurrence. A turn multiplies all of h into the gates of a slice's units, a piece at a time, and
 * applies the cell to each piece. */
#include "cpu/pack.h"
#include "cpu/sweep.h"

static Status bind(Setup *setup) {
    Sweep s = plan_sweep(setup);
    reserve_floats(&setup->thread_scratch_bytes, s.gates * s.group_rows * CELL_UNITS);
    return setup_keep(setup, &s, sizeof s);
}

/* Where a state lies as the step of this number finds it. After the last, that is another output.
 */
static float *state_before(const Job *job, const Share *share, int64_t step, int record, int last) {
    const Sweep *s = job->parameters;
    if (step == s->steps)
        return floats_at(optional_output(job, last), state_row(s, share) * s->hidden);
    return floats_at(optional_output(job, record),
                     record_row(s, share, time_of(s, share->direction, step)) * s->hidden);
}

static float *h_before(const Job *job, const Share *share, int64_t step) {
    return state_before(job, share, step, RECURRENCE_BEFORE, RECURRENCE_LAST_H);
}

static float *inner_before(const Job *job, const Share *share, int64_t step) {
    return state_before(job, share, step, RECURRENCE_INNER, RECURRENCE_LAST_C);
}

static CellStep aim_cell(const Job *job, const Share *share, int64_t step, Range units) {
    const Sweep *s = job->parameters;
    int64_t time = time_of(s, share->direction, step), unit = units.first;
    int64_t gates = record_row(s, share, time) * s->width + unit;
    return (CellStep){
        .sizes = cell_sizes(job, share, time, units.count),
        .projected = job_input(job, RECURRENCE_PROJECTED) + gates,
        .bias = job_input(job, RECURRENCE_BIAS) + 2 * share->direction * s->width + unit,
        .h = h_before(job, share, step) + unit,
        .gates = job_output(job, RECURRENCE_GATES) + gates,
        .inner = floats_at(inner_before(job, share, step), unit),
        .y = job_output(job, RECURRENCE_Y) + y_row(s, share, time) * s->hidden + unit,
        .next_h = h_before(job, share, step + 1) + unit,
        .next_c = s->kind == CELL_LSTM ? inner_before(job, share, step + 1) + unit : NULL,
    };
}

/* Each gate's product prefetches one of the things that the cell will write. */
static Region written_by(const CellStep *cell, int gate) {
    const CellSizes *n = &cell->sizes;
    const float *inner = cell->next_c ? cell->next_c : cell->inner;
    const Region regions[] = {{cell->next_h, n->rows, n->units, n->hidden},
                              {cell->y, n->rows, n->units, n->y_stride},
                              {inner, n->rows, n->units, n->hidden},
                              {0}};
    return regions[gate];
}

/* A piece starts on a cache line, and so at the start of a panel or else within its only one. */
static void run_piece(const Job *job, const Share *share, int64_t turn, Range units,
                      float *products) {
    const Sweep *s = job->parameters;
    const Stage *stage = &s->stages[turn % s->stage_count];
    CellStep cell = aim_cell(job, share, turn / s->stage_count, units);
    int64_t in_panel = units.first % simd()->panel_width;
    int64_t gate_floats = packed_floats(s->hidden, s->hidden);
    const float *panel = share->packed + (units.first - in_panel) * s->hidden + in_panel;
    Product product = plain_product(share->rows.count, s->hidden, units.count, NULL);
    product.a = (stage->formula == FORMULA_GRU_CANDIDATE ? cell.inner : cell.h) - units.first;
    product.a_row_stride = s->hidden;
    product.c_row_stride = CELL_UNITS;
    product.is_c_cached = true;
    product.is_b_cold = product.is_b_remote = s->outgrows_l2;
    for (int gate = stage->first_gate; gate < stage->end_gate; gate++) {
        product.b = panel + gate * gate_floats;
        product.b_after = gate + 1 < stage->end_gate ? product.b + gate_floats : NULL;
        product.c = products + gate * product.rows * CELL_UNITS;
        product.ahead[0] =
            (Region){cell.projected + gate * s->hidden, product.rows, units.count, s->width};
        product.ahead[1] = written_by(&cell, gate);
        simd()->multiply(&product);
    }
    cell.products = products;
    simd()->step_cells(stage->formula, &cell);
}

/* Going to and fro, a step starts on the part of R that is surest to be still in the cache. */
static void take_turn(const Job *job, const Share *share, int64_t turn, int thread) {
    const Sweep *s = job->parameters;
    int64_t end = share->units.first + share->units.count;
    int64_t first = share->units.first / CELL_UNITS, last = (end - 1) / CELL_UNITS;
    for (int64_t i = 0; i <= last - first; i++) {
        int64_t index = turn / s->stage_count % 2 ? last - i : first + i;
        int64_t start = MAX(index * CELL_UNITS, share->units.first);
        run_piece(job, share, turn, (Range){start, MIN((index + 1) * CELL_UNITS, end) - start},
                  job_scratch(job, thread));
    }
}

static void run(const Job *job) {
    const Sweep *s = job->parameters;
    int64_t floats = s->batch * s->hidden;
    if (floats == 0)
        return;
    for (Share whole = {0}; whole.direction < s->directions; whole.direction++) {
        int64_t at = whole.direction * floats;
        size_t bytes = (size_t)floats * sizeof(float);
        memcpy(h_before(job, &whole, 0), job_input(job, RECURRENCE_FIRST_H) + at, bytes);
        if (s->kind == CELL_LSTM)
            memcpy(inner_before(job, &whole, 0), job_input(job, RECURRENCE_FIRST_C) + at, bytes);
    }
    run_sweep(job, true, take_turn);
}

const Kernel RECURRENCE = {"ai.sard.Recurrence", NULL, bind, run,
                           .may_reuse = 1 << RECURRENCE_PROJECTED};
