/* The cells of RNN, GRU and LSTM, and their gradients. */
#ifndef SARD_SIMD_CELL_KERNELS_H
#define SARD_SIMD_CELL_KERNELS_H

#include "simd/cells.h"
#include "simd/functions.h"

enum { GRU_UPDATE, GRU_RESET, GRU_CANDIDATE };
enum { LSTM_INPUT, LSTM_OUTPUT, LSTM_FORGET, LSTM_CONTENT };

/* Some units of one example. */
typedef struct Spot {
    const CellSizes *sizes;
    int64_t row;
    Part part;
} Spot;

INLINED Vec load_state(const float *states, Spot at) {
    return load(states + at.row * at.sizes->hidden, at.part);
}

INLINED void store_state(float *states, Spot at, Vec x) {
    store(states + at.row * at.sizes->hidden, at.part, x);
}

INLINED Vec load_gate(const float *gates, int gate, Spot at) {
    return load(gates + at.row * at.sizes->width + gate * at.sizes->hidden, at.part);
}

INLINED void store_gate(float *gates, int gate, Spot at, Vec x) {
    store(gates + at.row * at.sizes->width + gate * at.sizes->hidden, at.part, x);
}

INLINED Vec input_term(const CellStep *s, int gate, Spot at) {
    return vec_add(load_gate(s->projected, gate, at),
                   load(s->bias + gate * s->sizes.hidden, at.part));
}

INLINED Vec recurrent_term(const CellStep *s, int gate, Spot at) {
    return vec_add(load(s->products + (gate * s->sizes.rows + at.row) * CELL_UNITS, at.part),
                   load(s->bias + s->sizes.width + gate * s->sizes.hidden, at.part));
}

INLINED Vec gate_sum(const CellStep *s, int gate, Spot at) {
    return vec_add(input_term(s, gate, at), recurrent_term(s, gate, at));
}

INLINED Vec recorded(const CellStep *s, int gate, Spot at, Vec activated) {
    store_gate(s->gates, gate, at, activated);
    return activated;
}

INLINED Vec sigmoid_gate(const CellStep *s, int gate, Spot at) {
    return recorded(s, gate, at, vec_sigmoid(gate_sum(s, gate, at)));
}

INLINED Vec tanh_gate(const CellStep *s, int gate, Spot at) {
    return recorded(s, gate, at, vec_tanh(gate_sum(s, gate, at)));
}

INLINED void give_h(const CellStep *s, Spot at, Vec h) {
    store_state(s->next_h, at, h);
    store(s->y + at.row * s->sizes.y_stride, at.part, h);
}

INLINED void give_blend(const CellStep *s, Spot at, Vec update, Vec candidate) {
    give_h(s, at, vec_fma(update, vec_sub(load_state(s->h, at), candidate), candidate));
}

INLINED void step_rnn(const CellStep *s, Spot at) {
    give_h(s, at, tanh_gate(s, 0, at));
}

INLINED void step_gru_gates(const CellStep *s, Spot at) {
    sigmoid_gate(s, GRU_UPDATE, at);
    store_state(s->inner, at, vec_mul(sigmoid_gate(s, GRU_RESET, at), load_state(s->h, at)));
}

INLINED void step_gru_candidate(const CellStep *s, Spot at) {
    give_blend(s, at, load_gate(s->gates, GRU_UPDATE, at), tanh_gate(s, GRU_CANDIDATE, at));
}

INLINED void step_gru_reset_after(const CellStep *s, Spot at) {
    Vec inner = recurrent_term(s, GRU_CANDIDATE, at), given = input_term(s, GRU_CANDIDATE, at);
    Vec reset = sigmoid_gate(s, GRU_RESET, at), update = sigmoid_gate(s, GRU_UPDATE, at);
    store_state(s->inner, at, inner);
    give_blend(s, at, update,
               recorded(s, GRU_CANDIDATE, at, vec_tanh(vec_fma(reset, inner, given))));
}

INLINED void step_lstm_memory(const CellStep *s, Spot at) {
    Vec added = vec_mul(sigmoid_gate(s, LSTM_INPUT, at), tanh_gate(s, LSTM_CONTENT, at));
    Vec forget = sigmoid_gate(s, LSTM_FORGET, at);
    store_state(s->next_c, at, vec_fma(forget, load_state(s->inner, at), added));
}

INLINED void step_lstm_output(const CellStep *s, Spot at) {
    Vec shown = vec_tanh(load_state(s->next_c, at));
    give_h(s, at, vec_mul(sigmoid_gate(s, LSTM_OUTPUT, at), shown));
}

/* A product reads a GRU's `inner`, so that must be finite even here. */
INLINED void skip_step(const CellStep *s, Formula formula, Spot at) {
    store_state(s->next_h, at, load_state(s->h, at));
    store(s->y + at.row * s->sizes.y_stride, at.part, vec_zero());
    if (formula == FORMULA_LSTM)
        store_state(s->next_c, at, load_state(s->inner, at));
    else if (formula == FORMULA_GRU_GATES)
        store_state(s->inner, at, vec_zero());
}

/* Runs the statement with `at` set to each vector of the row. */
#define FOR_SPOTS(statement)                                                                       \
    FOR_PARTS(part, s.sizes.units, {                                                               \
        const Spot at = ((Spot){&s.sizes, row, part});                                             \
        statement;                                                                                 \
    })

static void step_cells(Formula formula, const CellStep *given) {
    const CellStep s = *given;
    for (int64_t row = 0; row < s.sizes.rows; row++) {
        if (s.sizes.is_live && !s.sizes.is_live[row]) {
            FOR_SPOTS(skip_step(&s, formula, at));
        } else if (formula == FORMULA_RNN) {
            FOR_SPOTS(step_rnn(&s, at));
        } else if (formula == FORMULA_GRU_GATES) {
            FOR_SPOTS(step_gru_gates(&s, at));
        } else if (formula == FORMULA_GRU_CANDIDATE) {
            FOR_SPOTS(step_gru_candidate(&s, at));
        } else if (formula == FORMULA_GRU_RESET_AFTER) {
            FOR_SPOTS(step_gru_reset_after(&s, at));
        } else { /* in one loop, the chain from the sums to h is too long to overlap the next */
            FOR_SPOTS(step_lstm_memory(&s, at));
            FOR_SPOTS(step_lstm_output(&s, at));
        }
    }
}

/* These two take the activation's result. */

INLINED Vec through_sigmoid(Vec dy, Vec y) {
    return vec_mul(dy, vec_mul(y, one_minus(y)));
}

INLINED Vec through_tanh(Vec dy, Vec y) {
    return vec_mul(dy, one_minus(vec_mul(y, y)));
}

INLINED Vec sum_of_shares(const CellStepBack *s, Spot at) {
    Vec sum = vec_zero();
    for (int64_t i = 0; i < s->share_count; i++)
        sum = vec_add(sum, load_state(s->shares + i * s->share_stride, at));
    return sum;
}

INLINED Vec whole_dh(const CellStepBack *s, Spot at) {
    return vec_add(vec_add(load_state(s->dh, at), sum_of_shares(s, at)),
                   load(s->dy + at.row * s->sizes.y_stride, at.part));
}

INLINED void give_dterms(const CellStepBack *s, int gate, Spot at, Vec dinput, Vec drecurrent) {
    store_gate(s->dprojected, gate, at, dinput);
    if (s->drecurrent)
        store_gate(s->drecurrent, gate, at, drecurrent);
    add_to(s->dbias + gate * s->sizes.hidden, at.part, dinput);
    add_to(s->dbias + s->sizes.width + gate * s->sizes.hidden, at.part, drecurrent);
}

INLINED void give_dsum(const CellStepBack *s, int gate, Spot at, Vec dsum) {
    give_dterms(s, gate, at, dsum, dsum);
}

INLINED void step_back_rnn(const CellStepBack *s, Spot at) {
    give_dsum(s, 0, at, through_tanh(whole_dh(s, at), load_gate(s->gates, 0, at)));
    store_state(s->dh, at, vec_zero());
}

/* Gives the gradient of the candidate's sum. */
INLINED Vec step_back_blend(const CellStepBack *s, Spot at) {
    Vec dh = whole_dh(s, at), update = load_gate(s->gates, GRU_UPDATE, at);
    Vec candidate = load_gate(s->gates, GRU_CANDIDATE, at);
    Vec dupdate = vec_mul(dh, vec_sub(load_state(s->h, at), candidate));
    give_dsum(s, GRU_UPDATE, at, through_sigmoid(dupdate, update));
    store_state(s->dh, at, vec_mul(dh, update));
    return through_tanh(vec_mul(dh, one_minus(update)), candidate);
}

/* Here the shares are of the gradient of `inner`. */
INLINED void step_back_gru_gates(const CellStepBack *s, Spot at) {
    Vec dinner = sum_of_shares(s, at), reset = load_gate(s->gates, GRU_RESET, at);
    give_dsum(s, GRU_RESET, at, through_sigmoid(vec_mul(dinner, load_state(s->h, at)), reset));
    store_state(s->dh, at, vec_fma(dinner, reset, load_state(s->dh, at)));
}

INLINED void step_back_gru_reset_after(const CellStepBack *s, Spot at) {
    Vec reset = load_gate(s->gates, GRU_RESET, at), dsum = step_back_blend(s, at);
    give_dsum(s, GRU_RESET, at, through_sigmoid(vec_mul(dsum, load_state(s->inner, at)), reset));
    give_dterms(s, GRU_CANDIDATE, at, dsum, vec_mul(dsum, reset));
}

INLINED void step_back_lstm(const CellStepBack *s, Spot at) {
    Vec input = load_gate(s->gates, LSTM_INPUT, at), output = load_gate(s->gates, LSTM_OUTPUT, at);
    Vec forget = load_gate(s->gates, LSTM_FORGET, at);
    Vec content = load_gate(s->gates, LSTM_CONTENT, at), c = load_state(s->inner, at);
    Vec shown = vec_tanh(vec_fma(forget, c, vec_mul(input, content))), dh = whole_dh(s, at);
    Vec dc = vec_add(load_state(s->dc, at), through_tanh(vec_mul(dh, output), shown));
    give_dsum(s, LSTM_INPUT, at, through_sigmoid(vec_mul(dc, content), input));
    give_dsum(s, LSTM_OUTPUT, at, through_sigmoid(vec_mul(dh, shown), output));
    give_dsum(s, LSTM_FORGET, at, through_sigmoid(vec_mul(dc, c), forget));
    give_dsum(s, LSTM_CONTENT, at, through_tanh(vec_mul(dc, input), content));
    store_state(s->dc, at, vec_mul(dc, forget));
    store_state(s->dh, at, vec_zero());
}

INLINED void skip_step_back(const CellStepBack *s, Spot at) {
    store_state(s->dh, at, vec_add(load_state(s->dh, at), sum_of_shares(s, at)));
    for (int gate = 0; gate * s->sizes.hidden < s->sizes.width; gate++)
        give_dsum(s, gate, at, vec_zero());
}

static void step_cells_back(Formula formula, const CellStepBack *given) {
    const CellStepBack s = *given;
    for (int64_t row = 0; row < s.sizes.rows; row++) {
        if (s.sizes.is_live && !s.sizes.is_live[row])
            FOR_SPOTS(skip_step_back(&s, at));
        else if (formula == FORMULA_RNN)
            FOR_SPOTS(step_back_rnn(&s, at));
        else if (formula == FORMULA_GRU_GATES)
            FOR_SPOTS(step_back_gru_gates(&s, at));
        else if (formula == FORMULA_GRU_CANDIDATE)
            FOR_SPOTS(give_dsum(&s, GRU_CANDIDATE, at, step_back_blend(&s, at)));
        else if (formula == FORMULA_GRU_RESET_AFTER)
            FOR_SPOTS(step_back_gru_reset_after(&s, at));
        else
            FOR_SPOTS(step_back_lstm(&s, at));
    }
}

#endif
