#include "cpu/sweep.h"

#include "base/stop.h"
#include "cpu/lower.h"
#include "cpu/pack.h"
#include "rewrite/match.h"

enum {
    /* With fewer rows, a product waits for R even from L2, so it is R that must be shared out. */
    LEAST_GROUP_ROWS = 4,
    MOST_GROUP_ROWS = 16 * TILE_ROWS,
    /* The multiply-adds in a slice's step that pay for the threads' meeting. */
    LEAST_SLICE_WORK = 1 << 17,
};

static const struct {
    int count;
    Stage at[2];
} STAGES[] = {
    [CELL_RNN] = {1, {{FORMULA_RNN, 0, 1}}},
    [CELL_GRU] = {2, {{FORMULA_GRU_GATES, 0, 2}, {FORMULA_GRU_CANDIDATE, 2, 3}}},
    [CELL_GRU_RESET_AFTER] = {1, {{FORMULA_GRU_RESET_AFTER, 0, 3}}},
    [CELL_LSTM] = {1, {{FORMULA_LSTM, 0, 4}}},
};

static void share_out(Sweep *s, int64_t threads) {
    int64_t weights = s->width * s->hidden, room = l2_floats(0.85);
    int64_t slices = MAX(MIN(divide_up(weights, room), threads), 1);
    s->together = slices == 1 || slices * s->directions <= threads ? s->directions : 1;
    int64_t spare = MAX(threads / (slices * s->together), 1);
    int64_t groups = MAX(MIN(spare, s->batch / LEAST_GROUP_ROWS), 1);
    groups *= MAX(divide_up(s->batch, groups * MOST_GROUP_ROWS), 1);
    s->group_rows = MAX(divide_up(s->batch, groups), 1);
    s->groups = divide_up(s->batch, s->group_rows);

    int64_t work = weights / s->stage_count * MAX(s->group_rows, LEAST_GROUP_ROWS);
    slices = MAX(slices, MIN(threads / (s->together * groups), work / LEAST_SLICE_WORK));
    s->slice_units = round_up(MAX(divide_up(s->hidden, slices), 1), FLOATS_PER_LINE);
    s->slices = divide_up(s->hidden, s->slice_units);
    s->outgrows_l2 = s->width * s->slice_units > l2_floats(1);
}

static int64_t packed_gate_floats(int64_t hidden) {
    return packed_floats(hidden, hidden);
}

Sweep plan_sweep(Setup *setup) {
    const int64_t *shape = setup->inputs[0]->shape;
    CellKind kind = recurrence_cell(setup->node);
    Sweep s = {.kind = kind,
               .gates = STAGES[kind].at[STAGES[kind].count - 1].end_gate,
               .stage_count = STAGES[kind].count,
               .stages = STAGES[kind].at,
               .directions = shape[0],
               .steps = shape[1],
               .batch = shape[2],
               .hidden = setup->inputs[RECURRENCE_WEIGHTS]->shape[2],
               .width = shape[3],
               .is_reversed = {runs_in_reverse(setup->node, 0), runs_in_reverse(setup->node, 1)},
               .frozen = setup->node->payload};
    share_out(&s, setup->threads);
    reserve_floats(&setup->scratch_bytes,
                   s.frozen ? 0 : s.directions * s.gates * packed_gate_floats(s.hidden));
    return s;
}

typedef struct Packing {
    const float *weights;
    float *packed;
    int64_t hidden;
    bool is_transposed;
} Packing;

static void pack_gate(void *context, int64_t gate, int thread) {
    (void)thread;
    const Packing *p = context;
    const float *square = p->weights + gate * p->hidden * p->hidden;
    pack_panels(p->is_transposed ? (Matrix){square, 1, p->hidden} : (Matrix){square, p->hidden, 1},
                p->hidden, p->hidden, p->packed + gate * packed_gate_floats(p->hidden));
}

/* One parallel loop: some turns of some directions. */
typedef struct Round {
    const Job *job;
    Turn take_turn;
    const float *packed;
    int64_t first_direction;
    Range turns;
} Round;

static void run_share(void *context, int64_t task, int thread) {
    const Round *round = context;
    const Sweep *s = round->job->parameters;
    Share share = {.direction = round->first_direction + task / s->groups / s->slices,
                   .group = task % s->groups,
                   .slice = task / s->groups % s->slices};
    share.rows = piece(s->batch, s->group_rows, share.group);
    share.units = piece(s->hidden, s->slice_units, share.slice);
    share.packed = round->packed + share.direction * s->gates * packed_gate_floats(s->hidden);
    int64_t work = share.rows.count * share.units.count;
    for (int64_t i = 0; i < round->turns.count && !gives_up(work); i++)
        round->take_turn(round->job, &share, round->turns.first + i, thread);
}

void run_sweep(const Job *job, bool is_transposed, Turn take_turn) {
    const Sweep *s = job->parameters;
    int64_t turns = s->steps * s->stage_count;
    Round round = {job, take_turn, s->frozen ? s->frozen : job->call->scratch};
    if (!s->frozen)
        pool_run(job->call->pool, s->directions * s->gates, pack_gate,
                 &(Packing){job_input(job, RECURRENCE_WEIGHTS), job->call->scratch, s->hidden,
                            is_transposed});
    for (; round.first_direction < s->directions; round.first_direction += s->together)
        for (round.turns = (Range){0, s->slices > 1 ? 1 : turns};
             round.turns.first < turns && !stop_is_due(); round.turns.first += round.turns.count)
            pool_run(job->call->pool, s->together * s->slices * s->groups, run_share, &round);
}

CellSizes cell_sizes(const Job *job, const Share *share, int64_t time, int64_t units) {
    _Static_assert((int)RECURRENCE_IS_LIVE == (int)RECURRENCE_GRAD_IS_LIVE, "one index for both");
    const Sweep *s = job->parameters;
    const bool *is_live = (const bool *)job_input(job, RECURRENCE_IS_LIVE);
    return (CellSizes){.rows = share->rows.count,
                       .units = units,
                       .hidden = s->hidden,
                       .width = s->width,
                       .y_stride = s->directions * s->hidden,
                       .is_live = is_live ? is_live + time * s->batch + share->rows.first : NULL};
}

/* The weight's value stays as a shape without data, so that nothing copies it to align it. */
static Refusal pack_recurrence(Builder *b, const Node *node, Value **results) {
    Facts facts = node->inputs[RECURRENCE_WEIGHTS]->facts;
    if (!facts.data || !tensor_count(facts.data))
        return "it has no frozen weight";
    int64_t hidden = facts.data->shape[2], gates = tensor_count(facts.data) / hidden / hidden;
    size_t bytes = (size_t)(gates * packed_gate_floats(hidden)) * sizeof(float);
    Packing packing = {facts.data->data, arena_buffer(b->graph->arena, bytes), hidden, true};
    if (!builder_check_memory(b, packing.packed != NULL))
        return APPLIED;
    const Freezing *freezing = rule_context(b);
    read_once_next(freezing->weights, (Bytes){facts.data->data, tensor_bytes(facts.data)});
    pool_run(freezing->pool, gates, pack_gate, &packing);
    facts.data = NULL;
    Value *inputs[MAX_KERNEL_INPUTS];
    for (int i = 0; i < node->input_count; i++)
        inputs[i] = i == RECURRENCE_WEIGHTS ? build_source(b, &facts) : node->inputs[i];
    Node like = *node;
    like.inputs = inputs;
    like.payload = packing.packed;
    build_like(b, &like, results);
    return APPLIED;
}

const Rule PACK_RECURRENCE = {"pack-recurrence", "ai.sard.Recurrence", pack_recurrence};
