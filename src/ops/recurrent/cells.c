/* RNN, GRU and LSTM: the step of each. */
#include "ops/quantize/types.h"
#include "ops/recurrent/layer.h"

static void build_rnn(Step *step) {
    Value *sum =
        OP(step->body, "Add", step->projected, build_recurrence(step, step->states[0], 0, 1));
    step->states[0] = build_gate(step, 0, sum);
}

/* A gradient joins the parts of a Split in one pass, but would pad and add those of Slices. */
static void split_gates(const Step *step, Value *all, Value **gates, int count) {
    build_node(step->body, "Split", ATTRS(attr_int("axis", -1), attr_int("num_outputs", count)),
               VALUES(all), gates, count);
}

enum { UPDATE, RESET, CANDIDATE, GRU_GATES };

static void build_gru(Step *step) {
    Builder *b = step->body;
    Value *h = step->states[0], *given[GRU_GATES], *recurrent[GRU_GATES];
    bool resets_after = node_int(step->node, "linear_before_reset", 0);
    int computed = resets_after ? GRU_GATES : CANDIDATE;
    split_gates(step, step->projected, given, GRU_GATES);
    split_gates(step, build_recurrence(step, h, 0, computed), recurrent, computed);
    Value *update = build_gate(step, 0, OP(b, "Add", given[UPDATE], recurrent[UPDATE]));
    Value *reset = build_gate(step, 0, OP(b, "Add", given[RESET], recurrent[RESET]));
    Value *remembered = resets_after
                            ? OP(b, "Mul", reset, recurrent[CANDIDATE])
                            : build_recurrence(step, OP(b, "Mul", reset, h), CANDIDATE, GRU_GATES);
    Value *candidate = build_gate(step, 1, OP(b, "Add", given[CANDIDATE], remembered));
    step->states[0] = OP(b, "Add", candidate, OP(b, "Mul", update, OP(b, "Sub", h, candidate)));
}

enum { INPUT, OUTPUT, FORGET, NEW_CONTENT, LSTM_GATES };

static Value *build_peeping_gate(const Step *step, Value *const *sums, int gate, Value *cell) {
    Builder *b = step->body;
    Value *peephole = build_gates(step, step->outer, step->peepholes, gate, gate + 1);
    return build_gate(
        step, 0, peephole ? OP(b, "Add", sums[gate], OP(b, "Mul", peephole, cell)) : sums[gate]);
}

static void build_lstm(Step *step) {
    Builder *b = step->body;
    Value *cell = step->states[1], *sums[LSTM_GATES];
    Value *recurrent = build_recurrence(step, step->states[0], 0, LSTM_GATES);
    split_gates(step, OP(b, "Add", step->projected, recurrent), sums, LSTM_GATES);
    Value *input = build_peeping_gate(step, sums, INPUT, cell);
    Value *forget = node_int(step->node, "input_forget", 0)
                        ? OP(b, "Sub", build_scalar_like(b, input, 1), input)
                        : build_peeping_gate(step, sums, FORGET, cell);
    Value *added = OP(b, "Mul", input, build_gate(step, 1, sums[NEW_CONTENT]));
    cell = step->states[1] = OP(b, "Add", OP(b, "Mul", forget, cell), added);
    Value *output = build_peeping_gate(step, sums, OUTPUT, cell);
    step->states[0] = OP(b, "Mul", output, build_activation(b, step->activations[2], cell));
}

static const Cell RNN = {1, 1, {"Tanh"}, build_rnn};
static const Cell GRU = {GRU_GATES, 1, {"Sigmoid", "Tanh"}, build_gru};
static const Cell LSTM = {LSTM_GATES, 2, {"Sigmoid", "Tanh", "Tanh"}, build_lstm};

#define LAYER(cell) .oldest = 1, .infer = infer_layer, .expand = expand_layer, .details = &(cell)
#define FLOAT_WEIGHTS .roles = {[1] = ROLE_WEIGHT, ROLE_WEIGHT, ROLE_WEIGHT, [7] = ROLE_WEIGHT}

OPERATORS(cells) = {
    {.name = "RNN", LAYER(RNN), FLOAT_WEIGHTS},
    {.name = "GRU", LAYER(GRU), FLOAT_WEIGHTS},
    {.name = "LSTM", LAYER(LSTM), FLOAT_WEIGHTS},
    {.name = "com.microsoft.DynamicQuantizeLSTM",
     LAYER(LSTM),
     .roles = {[3] = ROLE_WEIGHT, [7] = ROLE_WEIGHT},
     .schema = SCHEMA(SCHEMA_INPUTS(12, {"X", FLOAT32_TYPE, 0}, {"W", BYTE_TYPES, 1},
                                    {"R", BYTE_TYPES, 1}, {"B", FLOAT32_TYPE, 0, true},
                                    {"sequence_lens", SCHEMA_TYPE(SARD_INT32), 4, true},
                                    {"initial_h", FLOAT32_TYPE, 0, true},
                                    {"initial_c", FLOAT32_TYPE, 0, true},
                                    {"P", FLOAT32_TYPE, 0, true}, {"W_scale", FLOAT32_TYPE, 0},
                                    {"W_zero_point", BYTE_TYPES, 1}, {"R_scale", FLOAT32_TYPE, 0},
                                    {"R_zero_point", BYTE_TYPES, 1}),
                      SCHEMA_OUTPUTS(0, {FLOAT32_TYPE, 0}, {FLOAT32_TYPE, 0}, {FLOAT32_TYPE, 0}),
                      SCHEMA_ATTRS({"activation_alpha", ATTR_FLOATS},
                                   {"activation_beta", ATTR_FLOATS}, {"activations", ATTR_STRINGS},
                                   {"clip", ATTR_FLOAT}, {"direction", ATTR_STRING},
                                   {"hidden_size", ATTR_INT}, {"input_forget", ATTR_INT}))},
    END_OF_OPERATORS,
};
