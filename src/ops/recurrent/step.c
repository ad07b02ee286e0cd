#include "ops/recurrent/step.h"

#include "ir/body.h"

Value *build_direction(Builder *b, const Node *node, Value *both, int axis, int direction) {
    if (!both)
        return NULL;
    return count_directions(node) == 1
               ? OP(b, "Squeeze", both, INTS(b, axis))
               : OP_WITH(b, "Gather", ATTRS(attr_int("axis", axis)), both, build_int(b, direction));
}

Value *build_joined_directions(Builder *b, const Node *node, Value *const *parts, int axis) {
    Value *first = OP(b, "Unsqueeze", parts[0], INTS(b, axis));
    return count_directions(node) == 1
               ? first
               : build_concat(b, axis, VALUES(first, OP(b, "Unsqueeze", parts[1], INTS(b, axis))));
}

Value *build_y(Builder *b, const Node *node, Value *const *histories, Value *is_live) {
    Value *y = build_joined_directions(b, node, histories, 2);
    if (!is_live)
        return y;
    return OP(b, "Where", OP(b, "Unsqueeze", is_live, INTS(b, 2)), y, build_scalar_like(b, y, 0));
}

Value *build_product(Builder *b, Value *x, Factor w) {
    return w.scale ? OP(b, "ai.sard.DynamicMatMul", x, w.matrix, w.scale, w.zero)
                   : OP(b, "MatMul", x, w.matrix);
}

Value *build_biased(Builder *b, Value *x, Value *bias) {
    return bias ? OP(b, "Add", x, bias) : x;
}

Value *build_gates(Builder *b, int64_t hidden, Value *all, int first, int end) {
    return all ? OP(b, "Slice", all, INTS(b, first * hidden), INTS(b, end * hidden), INTS(b, -1))
               : NULL;
}

/* A gradient joins the parts of a Split in one pass, but would pad and add those of Slices. */
void split_gates(Builder *b, Value *all, Value **gates, int count) {
    build_node(b, "Split", ATTRS(attr_int("axis", -1), attr_int("num_outputs", count)), VALUES(all),
               gates, count);
}

Value *build_recurrence(const Step *step, Value *h, int first, int end) {
    Factor weights = step->recurrence;
    Value *bias = step->recurrence_bias;
    if (end - first < step->cell->gates) {
        weights.matrix = build_gates(step->outer, step->hidden, weights.matrix, first, end);
        bias = build_gates(step->outer, step->hidden, bias, first, end);
    }
    return build_biased(step->body, build_product(step->body, h, weights), bias);
}

Value *build_gate(const Step *step, int activation, Value *x) {
    Builder *b = step->body;
    double clip = node_float(step->node, "clip", 0);
    if (clip > 0)
        x = OP(b, "Clip", x, build_scalar_like(b, x, -clip), build_scalar_like(b, x, clip));
    return build_activation(b, step->activations[activation], x);
}

void build_steps(Builder *body, Value *const *inputs, int count, int carried, int outputs,
                 bool is_reversed, Value **results) {
    enum { MOST_SCANNED = 5 };
    int64_t directions[MOST_SCANNED];
    for (int i = 0; i < MOST_SCANNED; i++)
        directions[i] = is_reversed;
    build_node(body->outer, "Scan",
               ATTRS(attr_body("body", body), attr_int("num_scan_inputs", count - carried),
                     attr_ints("scan_input_directions", count - carried, directions),
                     attr_ints("scan_output_directions", outputs - carried, directions)),
               inputs, count, results, outputs);
}

void scan_cell(const Step *whole, Value *is_live, bool is_reversed, Value **results) {
    Builder body = body_builder(whole->outer);
    Step step = *whole;
    int states = step.cell->states, count = 0;
    Value *inputs[MOST_STATES + 2], *before[MOST_STATES];
    step.body = &body;
    for (; count < states; count++) {
        inputs[count] = whole->states[count];
        before[count] = step.states[count] = body_input(&body, &inputs[count]->facts);
    }
    step.projected = body_input_row(&body, inputs[count++] = whole->projected);
    step.cell->build(&step);
    if (is_live) {
        Value *row_is_live = body_input_row(&body, inputs[count++] = is_live);
        for (int i = 0; i < states; i++)
            step.states[i] = OP(&body, "Where", row_is_live, step.states[i], before[i]);
    }
    for (int i = 0; i < 2 * states; i++)
        body_output(&body, step.states[i % states]);
    build_steps(&body, inputs, count, states, 2 * states, is_reversed, results);
}
