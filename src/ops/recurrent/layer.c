/* RNN, GRU and LSTM. One product projects the inputs of all steps. The usual cells then go to
 * ai.sard.Recurrence, and the others into a Scan for each direction. */
#include "ir/infer.h"
#include "ops/quantize/types.h"
#include "ops/recurrent/step.h"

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

static Status infer(Infer *in) {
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

/* NULL if it is omitted. */
static Value *wide_input(const Layer *layer, int input) {
    Value *given = node_input(layer->node, input);
    return given ? build_widened(layer->b, given) : NULL;
}

static Value *of_direction(const Layer *layer, int input, int direction) {
    return build_direction(layer->b, layer->node, wide_input(layer, input), 0, direction);
}

static Factor build_factor(const Layer *layer, int input, int scale, int direction) {
    Value *matrix = of_direction(layer, input, direction);
    if (!is_quantized(layer->node))
        return (Factor){build_swap_last_axes(layer->b, matrix)};
    return (Factor){matrix, of_direction(layer, scale, direction),
                    of_direction(layer, scale + 1, direction)};
}

static Value *build_zeros(const Layer *layer, Value *shape) {
    return OP(layer->b, "Expand", build_scalar_like(layer->b, layer->x, 0), shape);
}

static Value *swap_first_axes(Builder *b, Value *x) {
    return build_transpose(b, x, (int64_t[]){1, 0, 2, 3});
}

/* [directions, batch, hidden] */
static Value *build_first_state(const Layer *layer, int state) {
    Builder *b = layer->b;
    Value *given = wide_input(layer, FIRST_STATE + state);
    if (given)
        return layer->is_batch_first ? swap_first_axes(b, given) : given;
    Value *directions = INTS(b, count_directions(layer->node)), *hidden = INTS(b, layer->hidden);
    return build_zeros(
        layer, build_concat(b, 0, VALUES(directions, build_sizes(b, layer->x, 1, 2), hidden)));
}

static void scan_direction(const Layer *layer, int direction, Value **results) {
    Builder *b = layer->b;
    const Cell *cell = layer->cell;
    int per_direction = 0;
    while (cell->activations[per_direction])
        per_direction++;
    Value *bias = of_direction(layer, BIAS, direction);
    Step step = {b,    NULL,          layer->node,
                 cell, layer->hidden, layer->activations + (ptrdiff_t)direction * per_direction};
    step.recurrence = build_factor(layer, R, R_SCALE, direction);
    step.recurrence_bias = build_gates(b, step.hidden, bias, cell->gates, 2 * cell->gates);
    step.peepholes = of_direction(layer, PEEPHOLES, direction);
    for (int i = 0; i < cell->states; i++)
        step.states[i] = build_direction(b, layer->node, build_first_state(layer, i), 0, direction);
    Value *product = build_product(b, layer->x, build_factor(layer, W, W_SCALE, direction));
    step.projected = build_biased(b, product, build_gates(b, step.hidden, bias, 0, cell->gates));
    scan_cell(&step, layer->is_live, runs_in_reverse(layer->node, direction), results);
}

/* These two set y, as [steps, batch, directions, hidden], and then the last of each state. */

static void build_scans(const Layer *layer, Value **outputs) {
    Builder *b = layer->b;
    Value *scanned[2][2 * MOST_STATES] = {0};
    int states = layer->cell->states;
    for (int direction = 0; direction < count_directions(layer->node); direction++)
        scan_direction(layer, direction, scanned[direction]);
    outputs[0] = build_y(b, layer->node, (Value *[]){scanned[0][states], scanned[1][states]},
                         layer->is_live);
    for (int i = 0; i < states; i++)
        outputs[1 + i] =
            build_joined_directions(b, layer->node, (Value *[]){scanned[0][i], scanned[1][i]}, 0);
}

static Value *project_all_directions(const Layer *layer) {
    Builder *b = layer->b;
    int directions = count_directions(layer->node);
    Value *weights = directions == 1 ? of_direction(layer, W, 0) : wide_input(layer, W);
    Value *rows = OP_WITH(b, "Flatten", ATTRS(attr_int("axis", 2)), layer->x);
    Value *shape = build_concat(b, 0,
                                VALUES(INTS(b, directions), build_sizes(b, layer->x, 0, 2),
                                       INTS(b, layer->cell->gates * layer->hidden)));
    return build_reshape(b, OP(b, "MatMul", rows, build_swap_last_axes(b, weights)), shape);
}

static void build_usual_recurrence(const Layer *layer, Value **outputs) {
    Builder *b = layer->b;
    const Cell *cell = layer->cell;
    Value *bias = wide_input(layer, BIAS), *results[RECURRENCE_LAST_C + 1] = {0};
    if (!bias)
        bias = build_zeros(layer,
                           INTS(b, count_directions(layer->node), 2 * layer->hidden * cell->gates));
    Value *inputs[] = {project_all_directions(layer),
                       wide_input(layer, R),
                       bias,
                       layer->is_live,
                       build_first_state(layer, 0),
                       cell->states > 1 ? build_first_state(layer, 1) : NULL};
    build_node(b, "ai.sard.Recurrence",
               ATTRS(attr_int("cell", cell->kind), attr_int("hidden_size", layer->hidden),
                     attr_string("direction", node_string(layer->node, "direction", "forward"))),
               inputs, COUNT_OF(inputs), results,
               RECURRENCE_INNER + (cell->kind != CELL_RNN) + (cell->kind == CELL_LSTM));
    outputs[0] = results[RECURRENCE_Y];
    outputs[1] = results[RECURRENCE_LAST_H];
    outputs[2] = results[RECURRENCE_LAST_C];
}

static bool is_usual(const Layer *layer) {
    const Node *node = layer->node;
    return !is_quantized(node) && !node_input(node, PEEPHOLES) && !node_attr(node, "clip") &&
           !node_int(node, "input_forget", 0) &&
           are_default_activations(layer->activations, layer->cell->activations,
                                   count_directions(node));
}

static Value *build_liveness(Builder *b, Value *x, Value *lengths) {
    Value *count = OP(b, "Gather", build_shape(b, x), build_int(b, 0));
    Value *steps = OP(b, "Range", build_int(b, 0), count, build_int(b, 1));
    return OP(b, "Less", OP(b, "Unsqueeze", steps, INTS(b, 1, 2)), lengths);
}

/* The last state of an empty example is zero. */
static Value *finish_output(const Layer *layer, int index, Value *output, Value *lengths) {
    Builder *b = layer->b;
    if (index > 0 && lengths)
        output = OP(b, "Where", OP(b, "Greater", lengths, build_int(b, 0)), output,
                    build_scalar_like(b, output, 0));
    if (layer->is_batch_first)
        output = swap_first_axes(b, output);
    else if (index == 0 && count_directions(layer->node) == 1)
        output = OP(b, "Unsqueeze", OP(b, "Squeeze", output, INTS(b, 2)), INTS(b, 1));
    else if (index == 0)
        output = build_transpose(b, output, (int64_t[]){0, 2, 1, 3});
    return build_cast(b, output, layer->node->inputs[X]->facts.dtype);
}

static void expand(Builder *b, const Node *node, Value **results) {
    Dim hidden = node->inputs[R]->facts.dims[inner_axis(node)];
    const Cell *cell =
        node_int(node, "linear_before_reset", 0) ? &CELLS[CELL_GRU_RESET_AFTER] : node->op->details;
    Layer layer = {b, node, cell, node_int(node, "hidden_size", hidden.constant),
                   node_int(node, "layout", 0)};
    if (!dim_is_fixed(hidden) && !node_attr(node, "hidden_size"))
        builder_fail(b, SARD_UNSUPPORTED, "its hidden size must be fixed");
    if (b->status != SARD_OK ||
        !builder_check(b, read_activations(node, cell->activations, count_directions(node),
                                           layer.activations, b->error)))
        return;
    layer.x = wide_input(&layer, X);
    if (layer.is_batch_first)
        layer.x = swap_first_axes(b, layer.x);
    Value *lengths = node_input(node, LENGTHS), *outputs[1 + MOST_STATES] = {0};
    if (lengths) {
        lengths = OP(b, "Unsqueeze", build_cast(b, lengths, SARD_INT64), INTS(b, 1));
        layer.is_live = build_liveness(b, layer.x, lengths);
    }
    (is_usual(&layer) ? build_usual_recurrence : build_scans)(&layer, outputs);
    for (int i = 0; i < node->output_count; i++)
        results[i] = finish_output(&layer, i, outputs[i], lengths);
}

#define LAYER(kind) .oldest = 1, .infer = infer, .expand = expand, .details = &CELLS[kind]
#define FLOAT_WEIGHTS .roles = {[1] = ROLE_WEIGHT, ROLE_WEIGHT, ROLE_WEIGHT, [7] = ROLE_WEIGHT}

OPERATORS(layer) = {
    {.name = "RNN", LAYER(CELL_RNN), FLOAT_WEIGHTS},
    {.name = "GRU", LAYER(CELL_GRU), FLOAT_WEIGHTS},
    {.name = "LSTM", LAYER(CELL_LSTM), FLOAT_WEIGHTS},
    {.name = "com.microsoft.DynamicQuantizeLSTM",
     LAYER(CELL_LSTM),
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
