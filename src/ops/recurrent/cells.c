/* RNN, GRU and LSTM: the step of each, and its gradient with the usual activations. */
#include "ops/recurrent/step.h"

static Value *one_minus(Builder *b, Value *x) {
    return OP(b, "Sub", build_scalar_like(b, x, 1), x);
}

/* These two take the activation's result. */

static Value *through_sigmoid(Builder *b, Value *dy, Value *y) {
    return OP(b, "Mul", dy, OP(b, "Mul", y, one_minus(b, y)));
}

static Value *through_tanh(Builder *b, Value *dy, Value *y) {
    return OP(b, "Mul", dy, one_minus(b, OP(b, "Mul", y, y)));
}

static void build_rnn(Step *step) {
    Value *sum =
        OP(step->body, "Add", step->projected, build_recurrence(step, step->states[0], 0, 1));
    step->states[0] = step->gates[0] = build_gate(step, 0, sum);
}

static void build_rnn_back(StepBack *step) {
    step->dprojected = through_tanh(step->body, step->dstates[0], step->gates[0]);
    step->dstates[0] = OP(step->body, "MatMul", step->dprojected, step->weights);
}

enum { UPDATE, RESET, CANDIDATE, GRU_GATES };

static void build_gru(Step *step) {
    Builder *b = step->body;
    Value *h = step->states[0], **gates = step->gates, *given[GRU_GATES], *recurrent[GRU_GATES];
    bool resets_after = step->cell->kind == CELL_GRU_RESET_AFTER;
    int computed = resets_after ? GRU_GATES : CANDIDATE;
    split_gates(b, step->projected, given, GRU_GATES);
    split_gates(b, build_recurrence(step, h, 0, computed), recurrent, computed);
    for (int gate = UPDATE; gate <= RESET; gate++)
        gates[gate] = build_gate(step, 0, OP(b, "Add", given[gate], recurrent[gate]));
    step->inner = resets_after ? recurrent[CANDIDATE] : OP(b, "Mul", gates[RESET], h);
    Value *remembered = resets_after ? OP(b, "Mul", gates[RESET], step->inner)
                                     : build_recurrence(step, step->inner, CANDIDATE, GRU_GATES);
    gates[CANDIDATE] = build_gate(step, 1, OP(b, "Add", given[CANDIDATE], remembered));
    Value *kept = OP(b, "Mul", gates[UPDATE], OP(b, "Sub", h, gates[CANDIDATE]));
    step->states[0] = OP(b, "Add", gates[CANDIDATE], kept);
}

/* Sets the gradients of the update's and the candidate's sums, and gives h's through the blend. */
static Value *build_blend_back(const StepBack *step, Value **dsums) {
    Builder *b = step->body;
    Value *dh = step->dstates[0], *update = step->gates[UPDATE],
          *candidate = step->gates[CANDIDATE];
    dsums[UPDATE] =
        through_sigmoid(b, OP(b, "Mul", dh, OP(b, "Sub", step->before, candidate)), update);
    dsums[CANDIDATE] = through_tanh(b, OP(b, "Mul", dh, one_minus(b, update)), candidate);
    return OP(b, "Mul", dh, update);
}

static Value *weights_of_gates(const StepBack *step, int first, int end) {
    Builder *b = step->outer;
    return OP(b, "Slice", step->weights, INTS(b, first * step->hidden),
              INTS(b, end * step->hidden));
}

static void build_gru_back(StepBack *step) {
    Builder *b = step->body;
    Value *dsums[GRU_GATES], *reset = step->gates[RESET], *direct = build_blend_back(step, dsums);
    Value *dinner = OP(b, "MatMul", dsums[CANDIDATE], weights_of_gates(step, CANDIDATE, GRU_GATES));
    dsums[RESET] = through_sigmoid(b, OP(b, "Mul", dinner, step->before), reset);
    step->dprojected = build_concat(b, -1, dsums, GRU_GATES);
    Value *through_gates = OP(b, "MatMul", build_concat(b, -1, dsums, CANDIDATE),
                              weights_of_gates(step, 0, CANDIDATE));
    step->dstates[0] =
        OP(b, "Add", through_gates, OP(b, "Add", direct, OP(b, "Mul", dinner, reset)));
}

static void build_gru_reset_after_back(StepBack *step) {
    Builder *b = step->body;
    Value *dsums[GRU_GATES], *reset = step->gates[RESET], *direct = build_blend_back(step, dsums);
    dsums[RESET] = through_sigmoid(b, OP(b, "Mul", dsums[CANDIDATE], step->inner), reset);
    step->dprojected = build_concat(b, -1, dsums, GRU_GATES);
    dsums[CANDIDATE] = OP(b, "Mul", dsums[CANDIDATE], reset);
    step->drecurrent = build_concat(b, -1, dsums, GRU_GATES);
    step->dstates[0] = OP(b, "Add", OP(b, "MatMul", step->drecurrent, step->weights), direct);
}

enum { INPUT, OUTPUT, FORGET, NEW_CONTENT, LSTM_GATES };

static Value *build_peeping_gate(const Step *step, Value *const *sums, int gate, Value *cell) {
    Builder *b = step->body;
    Value *peephole = build_gates(step->outer, step->hidden, step->peepholes, gate, gate + 1);
    return build_gate(
        step, 0, peephole ? OP(b, "Add", sums[gate], OP(b, "Mul", peephole, cell)) : sums[gate]);
}

static Value *build_next_cell(Builder *b, Value *const *gates, Value *cell) {
    Value *added = OP(b, "Mul", gates[INPUT], gates[NEW_CONTENT]);
    return OP(b, "Add", OP(b, "Mul", gates[FORGET], cell), added);
}

static void build_lstm(Step *step) {
    Builder *b = step->body;
    Value *cell = step->inner = step->states[1], **gates = step->gates, *sums[LSTM_GATES];
    Value *recurrent = build_recurrence(step, step->states[0], 0, LSTM_GATES);
    split_gates(b, OP(b, "Add", step->projected, recurrent), sums, LSTM_GATES);
    gates[INPUT] = build_peeping_gate(step, sums, INPUT, cell);
    gates[FORGET] = node_int(step->node, "input_forget", 0)
                        ? one_minus(b, gates[INPUT])
                        : build_peeping_gate(step, sums, FORGET, cell);
    gates[NEW_CONTENT] = build_gate(step, 1, sums[NEW_CONTENT]);
    cell = step->states[1] = build_next_cell(b, gates, cell);
    gates[OUTPUT] = build_peeping_gate(step, sums, OUTPUT, cell);
    step->states[0] = OP(b, "Mul", gates[OUTPUT], build_activation(b, step->activations[2], cell));
}

static void build_lstm_back(StepBack *step) {
    Builder *b = step->body;
    Value *dh = step->dstates[0], **gates = step->gates, *dsums[LSTM_GATES];
    Value *shown = OP(b, "Tanh", build_next_cell(b, gates, step->inner));
    Value *dcell =
        OP(b, "Add", step->dstates[1], through_tanh(b, OP(b, "Mul", dh, gates[OUTPUT]), shown));
    dsums[INPUT] = through_sigmoid(b, OP(b, "Mul", dcell, gates[NEW_CONTENT]), gates[INPUT]);
    dsums[OUTPUT] = through_sigmoid(b, OP(b, "Mul", dh, shown), gates[OUTPUT]);
    dsums[FORGET] = through_sigmoid(b, OP(b, "Mul", dcell, step->inner), gates[FORGET]);
    dsums[NEW_CONTENT] = through_tanh(b, OP(b, "Mul", dcell, gates[INPUT]), gates[NEW_CONTENT]);
    step->dprojected = build_concat(b, -1, dsums, LSTM_GATES);
    step->dstates[0] = OP(b, "MatMul", step->dprojected, step->weights);
    step->dstates[1] = OP(b, "Mul", dcell, gates[FORGET]);
}

const Cell CELLS[] = {
    {CELL_RNN, 1, 1, {"Tanh"}, build_rnn, build_rnn_back},
    {CELL_GRU, GRU_GATES, 1, {"Sigmoid", "Tanh"}, build_gru, build_gru_back},
    {CELL_GRU_RESET_AFTER,
     GRU_GATES,
     1,
     {"Sigmoid", "Tanh"},
     build_gru,
     build_gru_reset_after_back},
    {CELL_LSTM, LSTM_GATES, 2, {"Sigmoid", "Tanh", "Tanh"}, build_lstm, build_lstm_back},
};
