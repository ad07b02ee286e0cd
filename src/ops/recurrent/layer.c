#include "ops/recurrent/layer.h"

#include "ir/body.h"
#include "ir/infer.h"
#include <string.h>

enum { X, W, R, BIAS, LENGTHS, FIRST_STATE, PEEPHOLES = FIRST_STATE + MOST_STATES };
enum { W_SCALE = PEEPHOLES + 1, W_ZERO, R_SCALE, R_ZERO };
enum { PEEPHOLE_GATES = 3 };

/* Quantized weights are stored transposed. */
static bool is_quantized(const Node *node) {
    return node->input_count > W_SCALE;
}

static int inner_axis(const Node *node) {
    return is_quantized(node) ? 1 : 2;
}

static bool has_direction(const Node *node, const char *name) {
    return !strcmp(node_string(node, "direction", "forward"), name);
}

static int count_directions(const Node *node) {
    return has_direction(node, "bidirectional") ? 2 : 1;
}

static Status check_shape(const Infer *in, int index, int rank, const Dim *dims) {
    return infer_input(in, index) ? infer_same_shape(in, in->inputs[index], rank, dims) : SARD_OK;
}

static Status check_settings(const Infer *in) {
    const Node *node = in->node;
    Activation activations[MOST_ACTIVATIONS];
    if (count_directions(node) == 1 && !has_direction(node, "forward") &&
        !has_direction(node, "reverse"))
        return INFER_FAIL(in, "'%s' names no direction", node_string(node, "direction", ""));
    if (in->inputs[X]->rank != 3 || in->inputs[R]->rank != 3)
        return INFER_FAIL(in, "its inputs X and R must have rank 3");
    if (node_float(node, "clip", 1) <= 0)
        return INFER_FAIL(in, "its attribute 'clip' must be positive");
    return read_activations(node, ((const Cell *)node->op->details)->activations,
                            count_directions(node), activations, in->error);
}

/* `sizes` are the directions, the gates' width, and the size of what the weights multiply. */
static Status check_weights(const Infer *in, int index, const Dim *sizes) {
    if (!is_quantized(in->node))
        return check_shape(in, index, 3, sizes);
    int scale = index == W ? W_SCALE : R_SCALE;
    for (int i = scale; i <= scale + 1; i++)
        TRY(check_shape(in, i, in->inputs[i]->rank > 1 ? 2 : 1, sizes));
    return check_shape(in, index, 3, (Dim[]){sizes[0], sizes[2], sizes[1]});
}

Status infer_layer(Infer *in) {
    const Cell *cell = in->node->op->details;
    const Facts *x = in->inputs[X];
    TRY(check_settings(in));
    bool is_batch_first = node_int(in->node, "layout", 0);
    const Attr *given = node_attr(in->node, "hidden_size");
    if (given && (given->integer < 0 || given->integer > INT32_MAX))
        return INFER_FAIL(in, "its hidden_size is out of range");
    Dim hidden = given ? dim_of(given->integer) : in->inputs[R]->dims[inner_axis(in->node)];
    Dim steps = x->dims[is_batch_first], batch = x->dims[!is_batch_first];
    Dim directions = dim_of(count_directions(in->node));
    Dim width = dim_multiply(in->symbols, hidden, dim_of(cell->gates));
    const Dim *state =
        is_batch_first ? (Dim[]){batch, directions, hidden} : (Dim[]){directions, batch, hidden};
    TRY(check_weights(in, R, (Dim[]){directions, width, hidden}));
    TRY(check_weights(in, W, (Dim[]){directions, width, x->dims[2]}));
    TRY(check_shape(in, BIAS, 2, (Dim[]){directions, dim_add(in->symbols, width, width)}));
    TRY(check_shape(in, LENGTHS, 1, &batch));
    TRY(check_shape(
        in, PEEPHOLES, 2,
        (Dim[]){directions, dim_multiply(in->symbols, hidden, dim_of(PEEPHOLE_GATES))}));
    for (int i = 0; i < cell->states; i++) {
        TRY(check_shape(in, FIRST_STATE + i, 3, state));
        TRY(infer_output(in, 1 + i, x->dtype, 3, state));
    }
    return infer_output(in, 0, x->dtype, 4,
                        is_batch_first ? (Dim[]){batch, steps, directions, hidden}
                                       : (Dim[]){steps, directions, batch, hidden});
}

Value *build_gates(const Step *step, Builder *b, Value *all, int first, int end) {
    return all ? OP(b, "Slice", all, INTS(b, first * step->hidden), INTS(b, end * step->hidden),
                    INTS(b, -1))
               : NULL;
}

static Value *build_biased(Builder *b, Value *x, Value *bias) {
    return bias ? OP(b, "Add", x, bias) : x;
}

static Value *build_product(Builder *b, Value *x, Factor w) {
    return w.scale ? OP(b, "ai.sard.DynamicMatMul", x, w.matrix, w.scale, w.zero)
                   : OP(b, "MatMul", x, w.matrix);
}

Value *build_recurrence(const Step *step, Value *h, int first, int end) {
    bool is_whole = end - first == ((const Cell *)step->node->op->details)->gates;
    Factor weights = step->recurrence;
    Value *bias = step->recurrence_bias;
    if (!is_whole) {
        weights.matrix = build_gates(step, step->outer, weights.matrix, first, end);
        bias = build_gates(step, step->outer, bias, first, end);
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

typedef struct Layer {
    Builder *b;
    const Node *node;
    const Cell *cell;
    int64_t hidden;
    bool is_batch_first;
    Activation activations[MOST_ACTIVATIONS];
    Value *x;       /* [steps, batch, inputs] */
    Value *is_live; /* [steps, batch, 1], if the examples have lengths of their own */
} Layer;

static Value *of_direction(const Layer *layer, int input, int axis, int direction) {
    Builder *b = layer->b;
    Value *both = node_input(layer->node, input);
    if (!both)
        return NULL;
    both = build_widened(b, both);
    return count_directions(layer->node) == 1
               ? OP(b, "Squeeze", both, INTS(b, axis))
               : OP_WITH(b, "Gather", ATTRS(attr_int("axis", axis)), both, build_int(b, direction));
}

static Factor build_factor(const Layer *layer, int input, int scale, int direction) {
    Value *matrix = of_direction(layer, input, 0, direction);
    if (!is_quantized(layer->node))
        return (Factor){build_swap_last_axes(layer->b, matrix)};
    return (Factor){matrix, of_direction(layer, scale, 0, direction),
                    of_direction(layer, scale + 1, 0, direction)};
}

static Value *build_initial(const Layer *layer, int state, int direction) {
    Builder *b = layer->b;
    Value *given = of_direction(layer, FIRST_STATE + state, layer->is_batch_first, direction);
    if (given)
        return given;
    Value *shape =
        build_concat(b, 0, VALUES(build_sizes(b, layer->x, 1, 2), INTS(b, layer->hidden)));
    return OP(b, "Expand", build_scalar_like(b, layer->x, 0), shape);
}

/* Sets the last of each state, and then the history of each. A gradient reads those. */
static void scan_direction(const Layer *layer, int direction, Value **results) {
    Builder *b = layer->b, body = body_builder(b);
    int gates = layer->cell->gates, states = layer->cell->states, count = 0;
    int per_direction = 0;
    while (layer->cell->activations[per_direction])
        per_direction++;
    Step step = {b, &body, layer->node, layer->hidden,
                 layer->activations + (ptrdiff_t)direction * per_direction};
    Value *bias = of_direction(layer, BIAS, 0, direction), *inputs[MOST_STATES + 2];
    step.recurrence = build_factor(layer, R, R_SCALE, direction);
    step.recurrence_bias = build_gates(&step, b, bias, gates, 2 * gates);
    step.peepholes = of_direction(layer, PEEPHOLES, 0, direction);
    Value *before[MOST_STATES];
    for (; count < states; count++) {
        inputs[count] = build_initial(layer, count, direction);
        before[count] = step.states[count] = body_input(&body, &inputs[count]->facts);
    }
    Factor weights = build_factor(layer, W, W_SCALE, direction);
    inputs[count] =
        build_biased(b, build_product(b, layer->x, weights), build_gates(&step, b, bias, 0, gates));
    step.projected = body_input_row(&body, inputs[count++]);
    layer->cell->build(&step);
    if (layer->is_live) {
        Value *is_live = body_input_row(&body, inputs[count++] = layer->is_live);
        for (int i = 0; i < states; i++)
            step.states[i] = OP(&body, "Where", is_live, step.states[i], before[i]);
    }
    for (int i = 0; i < 2 * states; i++)
        body_output(&body, step.states[i % states]);
    int64_t is_reversed = direction || has_direction(layer->node, "reverse");
    int64_t directions[] = {is_reversed, is_reversed};
    build_node(b, "Scan",
               ATTRS(attr_body("body", &body), attr_int("num_scan_inputs", count - states),
                     attr_ints("scan_input_directions", count - states, directions),
                     attr_ints("scan_output_directions", states, directions)),
               inputs, count, results, 2 * states);
}

static Value *build_liveness(Builder *b, Value *x, Value *lengths) {
    Value *count = OP(b, "Gather", build_shape(b, x), build_int(b, 0));
    Value *steps = OP(b, "Range", build_int(b, 0), count, build_int(b, 1));
    return OP(b, "Less", OP(b, "Unsqueeze", steps, INTS(b, 1, 2)), lengths);
}

/* Past an example's length the outputs are zero, and so is the last state of an empty one. */
static Value *build_output(const Layer *layer, int output, Value *(*scanned)[2 * MOST_STATES],
                           Value *lengths) {
    Builder *b = layer->b;
    int directions = count_directions(layer->node), axis = output ? layer->is_batch_first : 1;
    Value *parts[2];
    for (int i = 0; i < directions; i++) {
        Value *part = scanned[i][output ? output - 1 : layer->cell->states];
        if (lengths)
            part =
                OP(b, "Where", output ? OP(b, "Greater", lengths, build_int(b, 0)) : layer->is_live,
                   part, build_scalar_like(b, part, 0));
        parts[i] = OP(b, "Unsqueeze", part, INTS(b, axis));
    }
    Value *joined = directions == 1 ? parts[0] : build_concat(b, axis, parts, directions);
    if (!output && layer->is_batch_first)
        joined = build_transpose(b, joined, (int64_t[]){2, 0, 1, 3});
    return build_cast(b, joined, layer->node->inputs[X]->facts.dtype);
}

void expand_layer(Builder *b, const Node *node, Value **results) {
    Dim hidden = node->inputs[R]->facts.dims[inner_axis(node)];
    Layer layer = {b, node, node->op->details, node_int(node, "hidden_size", hidden.constant),
                   node_int(node, "layout", 0)};
    if (!dim_is_fixed(hidden) && !node_attr(node, "hidden_size"))
        builder_fail(b, SARD_UNSUPPORTED, "its hidden size must be fixed");
    if (b->status != SARD_OK ||
        !builder_check(b, read_activations(node, layer.cell->activations, count_directions(node),
                                           layer.activations, b->error)))
        return;
    layer.x = build_widened(b, node->inputs[X]);
    if (layer.is_batch_first)
        layer.x = build_transpose(b, layer.x, (int64_t[]){1, 0, 2});
    Value *lengths = node_input(node, LENGTHS), *scanned[2][2 * MOST_STATES];
    if (lengths) {
        lengths = OP(b, "Unsqueeze", build_cast(b, lengths, SARD_INT64), INTS(b, 1));
        layer.is_live = build_liveness(b, layer.x, lengths);
    }
    for (int direction = 0; direction < count_directions(node); direction++)
        scan_direction(&layer, direction, scanned[direction]);
    for (int i = 0; i < node->output_count; i++)
        results[i] = build_output(&layer, i, scanned, lengths);
}
