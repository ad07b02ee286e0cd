/* ai.sard.Recurrence and its gradient: see ir/recurrence.h. Each expands into a Scan for each
 * direction. */
#include "ir/body.h"
#include "ir/infer.h"
#include "ops/recurrent/step.h"

enum { MOST_OPERANDS = RECURRENCE_GRAD_DLAST_C + 1 };

static const Cell *cell_of(const Node *node) {
    return &CELLS[recurrence_cell(node)];
}

static int64_t hidden_of(const Node *node) {
    return node_int(node, "hidden_size", 0);
}

typedef enum Form { GATES, WEIGHTS, BIAS, LIVENESS, STATE, RECORD, OUTPUT } Form;

/* Input 0 of either operator has the form GATES. */
static DimList shape_of(const Infer *in, Form form) {
    int64_t units = hidden_of(in->node), gates = cell_of(in->node)->gates;
    Dim directions = dim_of(count_directions(in->node)), hidden = dim_of(units);
    Dim steps = in->inputs[0]->dims[1], batch = in->inputs[0]->dims[2];
    const DimList shapes[] = {
        [GATES] = {4, {directions, steps, batch, dim_of(gates * units)}},
        [WEIGHTS] = {3, {directions, dim_of(gates * units), hidden}},
        [BIAS] = {2, {directions, dim_of(2 * gates * units)}},
        [LIVENESS] = {3, {steps, batch, dim_of(1)}},
        [STATE] = {3, {directions, batch, hidden}},
        [RECORD] = {4, {directions, steps, batch, hidden}},
        [OUTPUT] = {4, {steps, batch, directions, hidden}},
    };
    return shapes[form];
}

static Status infer_forms(Infer *in, const Form *inputs, const Form *outputs) {
    for (int i = 0; i < in->input_count; i++) {
        DimList shape = shape_of(in, inputs[i]);
        if (in->inputs[i])
            TRY(infer_same_shape(in, in->inputs[i], shape.count, shape.at));
    }
    for (int i = 0; i < in->output_count; i++) {
        DimList shape = shape_of(in, outputs[i]);
        TRY(infer_output(in, i, in->inputs[0]->dtype, shape.count, shape.at));
    }
    return SARD_OK;
}

static Status infer(Infer *in) {
    return infer_forms(in, (Form[MOST_OPERANDS]){GATES, WEIGHTS, BIAS, LIVENESS, STATE, STATE},
                       (Form[MOST_OPERANDS]){GATES, OUTPUT, STATE, RECORD, RECORD, STATE});
}

static Status infer_grad(Infer *in) {
    Form last = recurrence_cell(in->node) == CELL_LSTM ? STATE : GATES;
    return infer_forms(
        in, (Form[MOST_OPERANDS]){GATES, WEIGHTS, RECORD, LIVENESS, RECORD, OUTPUT, STATE, STATE},
        (Form[MOST_OPERANDS]){GATES, BIAS, STATE, last});
}

static double flops(const Infer *in) {
    return 2 * (double)facts_fixed_count(in->inputs[0]) * (double)hidden_of(in->node);
}

static Value *of_direction(Builder *b, const Node *node, int input, int direction) {
    return build_direction(b, node, node_input(node, input), 0, direction);
}

/* A state as each step found it, from its history as each step left it. */
static Value *build_record(Builder *b, Value *first, Value *history, bool is_reversed) {
    Value *parts[2];
    parts[is_reversed] = OP(b, "Unsqueeze", first, INTS(b, 0));
    parts[!is_reversed] = history;
    return OP(b, "Slice", build_concat(b, 0, parts, 2), INTS(b, is_reversed),
              INTS(b, is_reversed ? INT64_MAX : -1));
}

/* Gates are recorded by running the cell again, on all steps at once, so that a graph which does
 * not read them does not pay for them. */
static void expand_direction(Builder *b, const Node *node, int direction, Value **results) {
    const Cell *cell = cell_of(node);
    Activation activations[MOST_ACTIVATIONS];
    if (!builder_check(b, read_activations(node, cell->activations, 1, activations, b->error)))
        return;
    Value *bias = of_direction(b, node, RECURRENCE_BIAS, direction), *scanned[2 * MOST_STATES];
    Step step = {b, b, node, cell, hidden_of(node), activations};
    step.recurrence.matrix =
        build_swap_last_axes(b, of_direction(b, node, RECURRENCE_WEIGHTS, direction));
    step.recurrence_bias = build_gates(b, step.hidden, bias, cell->gates, 2 * cell->gates);
    step.projected = OP(b, "Add", of_direction(b, node, RECURRENCE_PROJECTED, direction),
                        build_gates(b, step.hidden, bias, 0, cell->gates));
    for (int i = 0; i < cell->states; i++)
        step.states[i] = of_direction(b, node, RECURRENCE_FIRST_H + i, direction);
    bool is_reversed = runs_in_reverse(node, direction);
    scan_cell(&step, node_input(node, RECURRENCE_IS_LIVE), is_reversed, scanned);
    for (int i = 0; i < cell->states; i++) {
        results[i ? RECURRENCE_LAST_C : RECURRENCE_LAST_H] = scanned[i];
        step.states[i] = build_record(b, step.states[i], scanned[cell->states + i], is_reversed);
    }
    results[RECURRENCE_Y] = scanned[cell->states];
    results[RECURRENCE_BEFORE] = step.states[0];
    cell->build(&step);
    results[RECURRENCE_GATES] = build_concat(b, -1, step.gates, cell->gates);
    results[RECURRENCE_INNER] = step.inner;
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *parts[2][MOST_OPERANDS] = {0};
    for (int direction = 0; direction < count_directions(node); direction++)
        expand_direction(b, node, direction, parts[direction]);
    for (int i = 0; i < node->output_count && b->status == SARD_OK; i++) {
        Value *both[] = {parts[0][i], parts[1][i]};
        results[i] = i == RECURRENCE_Y
                         ? build_y(b, node, both, node_input(node, RECURRENCE_IS_LIVE))
                         : build_joined_directions(b, node, both, 0);
    }
}

/* The inputs of the backward Scan, which is being built. */
typedef struct Operands {
    Value *at[MOST_OPERANDS];
    int count;
} Operands;

/* NULL gives NULL. */
static Value *add_scanned(Builder *body, Operands *inputs, Value *whole) {
    return whole ? body_input_row(body, inputs->at[inputs->count++] = whole) : NULL;
}

/* `otherwise` may be NULL, for zero. */
static Value *where_live(Builder *b, Value *is_live, Value *x, Value *otherwise) {
    return is_live ? OP(b, "Where", is_live, x, otherwise ? otherwise : build_scalar_like(b, x, 0))
                   : x;
}

/* Sets the gradients of the first states, then DPROJECTED, then DRECURRENT if that differs. */
static void scan_back(Builder *b, const Node *node, int direction, Value **results) {
    const Cell *cell = cell_of(node);
    Builder body = body_builder(b);
    StepBack step = {b, &body, hidden_of(node),
                     of_direction(b, node, RECURRENCE_GRAD_WEIGHTS, direction)};
    Operands inputs = {.count = cell->states};
    Value *carried[MOST_STATES] = {0};
    for (int i = 0; i < cell->states; i++) {
        inputs.at[i] = of_direction(b, node, RECURRENCE_GRAD_DLAST_H + i, direction);
        carried[i] = step.dstates[i] = body_input(&body, &inputs.at[i]->facts);
    }
    Value *gates = of_direction(b, node, RECURRENCE_GRAD_GATES, direction);
    Value *dy = build_direction(b, node, node->inputs[RECURRENCE_GRAD_DY], 2, direction);
    split_gates(&body, add_scanned(&body, &inputs, gates), step.gates, cell->gates);
    step.before =
        add_scanned(&body, &inputs, of_direction(b, node, RECURRENCE_GRAD_BEFORE, direction));
    step.inner =
        add_scanned(&body, &inputs, of_direction(b, node, RECURRENCE_GRAD_INNER, direction));
    step.dstates[0] = OP(&body, "Add", carried[0], add_scanned(&body, &inputs, dy));
    Value *is_live = add_scanned(&body, &inputs, node_input(node, RECURRENCE_GRAD_IS_LIVE));
    cell->build_back(&step);
    for (int i = 0; i < cell->states; i++)
        body_output(&body, where_live(&body, is_live, step.dstates[i], carried[i]));
    body_output(&body, where_live(&body, is_live, step.dprojected, NULL));
    if (step.drecurrent)
        body_output(&body, where_live(&body, is_live, step.drecurrent, NULL));
    build_steps(&body, inputs.at, inputs.count, cell->states,
                cell->states + 1 + (step.drecurrent != NULL), !runs_in_reverse(node, direction),
                results);
}

static void expand_grad_direction(Builder *b, const Node *node, int direction, Value **results) {
    Value *scanned[MOST_STATES + 2] = {0};
    scan_back(b, node, direction, scanned);
    Value *dprojected = scanned[cell_of(node)->states];
    Value *drecurrent = scanned[cell_of(node)->states + 1];
    Value *dbias = build_reduce(b, "ReduceSum", dprojected, axis_range(0, 2), false);
    Value *drecurrence_bias =
        drecurrent ? build_reduce(b, "ReduceSum", drecurrent, axis_range(0, 2), false) : dbias;
    results[RECURRENCE_DPROJECTED] = dprojected;
    results[RECURRENCE_DBIAS] = build_concat(b, 0, VALUES(dbias, drecurrence_bias));
    results[RECURRENCE_DFIRST_H] = scanned[0];
    results[RECURRENCE_DFIRST_C] = drecurrent ? drecurrent : scanned[1];
}

static void expand_grad(Builder *b, const Node *node, Value **results) {
    Value *parts[2][MOST_OPERANDS] = {0};
    for (int direction = 0; direction < count_directions(node); direction++)
        expand_grad_direction(b, node, direction, parts[direction]);
    for (int i = 0; i < node->output_count; i++)
        results[i] = build_joined_directions(b, node, (Value *[]){parts[0][i], parts[1][i]}, 0);
}

/* The node's expansion as a body, with an input for each that the node has. */
static const Graph *build_expanded_body(Builder *b, const Node *node) {
    Builder body = body_builder(b);
    Value *inputs[MOST_OPERANDS] = {0}, *results[MOST_OPERANDS] = {0};
    Node within = *node;
    within.inputs = inputs;
    for (int i = 0; i < node->input_count; i++)
        inputs[i] = node->inputs[i] ? body_input(&body, &node->inputs[i]->facts) : NULL;
    node->op->expand(&body, &within, results);
    for (int i = 0; i < node->output_count && body.status == SARD_OK; i++)
        body_output(&body, results[i]);
    return attr_body("body", &body).graph;
}

/* For second derivatives. What the body captures is constant. */
static void grad_of_expansion(const Grad *g) {
    Builder *b = g->builder;
    const Node *node = g->node;
    const Graph *body = build_expanded_body(b, node);
    size_t count = b->status == SARD_OK ? (size_t)body_source_count(body) : 0, source = 0;
    Value **sources = build_value_array(b, count), **dx = build_value_array(b, count);
    bool *needs = NEW_ARRAY(b->graph->arena, bool, count);
    if (!builder_check_memory(b, needs != NULL))
        return;
    for (int i = 0; i < node->input_count; i++) {
        if (node->inputs[i]) {
            needs[source] = g->needs[i];
            sources[source++] = node->inputs[i];
        }
    }
    for (; source < count; source++)
        sources[source] = body->captured.items[source - body->inputs.count];
    g->through_body(b, body, sources, g->dy, needs, dx);
    for (int i = 0; i < node->input_count; dx += node->inputs[i++] != NULL)
        if (g->needs[i])
            g->dx[i] = *dx ? *dx : build_filled_like(b, node->inputs[i], 0);
}

/* The sum of dsums' factor over the steps and examples of each direction. */
static Value *build_weight_gradient(Builder *b, Value *dsums, Value *factor) {
    Value *rows = OP(b, "Mul", build_sizes(b, dsums, 1, 2), build_sizes(b, dsums, 2, 3));
    Value *stacks[] = {dsums, factor};
    for (int i = 0; i < 2; i++)
        stacks[i] = build_reshape(b, stacks[i],
                                  build_concat(b, 0,
                                               VALUES(build_sizes(b, stacks[i], 0, 1), rows,
                                                      build_sizes(b, stacks[i], 3, 4))));
    return OP(b, "MatMul", build_swap_last_axes(b, stacks[0]), stacks[1]);
}

static Value *build_dweights(Builder *b, const Node *node, Value *const *gradients) {
    Value *before = node->outputs[RECURRENCE_BEFORE], *dsums = gradients[RECURRENCE_DPROJECTED];
    if (recurrence_cell(node) == CELL_GRU_RESET_AFTER)
        dsums = gradients[RECURRENCE_DRECURRENT];
    if (recurrence_cell(node) != CELL_GRU)
        return build_weight_gradient(b, dsums, before);
    int candidate = cell_of(node)->gates - 1;
    Value *dgates = build_gates(b, hidden_of(node), dsums, 0, candidate);
    Value *dcandidate = build_gates(b, hidden_of(node), dsums, candidate, candidate + 1);
    Value *of_gates = build_weight_gradient(b, dgates, before);
    Value *of_candidate = build_weight_gradient(b, dcandidate, node->outputs[RECURRENCE_INNER]);
    return build_concat(b, 1, VALUES(of_gates, of_candidate));
}

/* NULL if there is no such output. */
static Value *gradient_or_zeros(const Grad *g, int output) {
    if (output >= g->node->output_count)
        return NULL;
    return g->dy[output] ? g->dy[output]
                         : build_filled_like(g->builder, g->node->outputs[output], 0);
}

static void grad(const Grad *g) {
    const Node *node = g->node;
    CellKind kind = recurrence_cell(node);
    Value *inner = kind == CELL_RNN ? NULL : node->outputs[RECURRENCE_INNER];
    if (g->dy[RECURRENCE_GATES] || g->dy[RECURRENCE_BEFORE] || (inner && g->dy[RECURRENCE_INNER])) {
        grad_of_expansion(g);
        return;
    }
    Value *gradients[MOST_OPERANDS] = {0};
    build_node(g->builder, "ai.sard.RecurrenceGrad", node->attrs,
               VALUES(node->outputs[RECURRENCE_GATES], node->inputs[RECURRENCE_WEIGHTS],
                      node->outputs[RECURRENCE_BEFORE], node_input(node, RECURRENCE_IS_LIVE), inner,
                      gradient_or_zeros(g, RECURRENCE_Y), gradient_or_zeros(g, RECURRENCE_LAST_H),
                      gradient_or_zeros(g, RECURRENCE_LAST_C)),
               gradients,
               RECURRENCE_DFIRST_C + (kind == CELL_LSTM || kind == CELL_GRU_RESET_AFTER));
    g->dx[RECURRENCE_PROJECTED] = gradients[RECURRENCE_DPROJECTED];
    g->dx[RECURRENCE_BIAS] = gradients[RECURRENCE_DBIAS];
    for (int i = 0; i < cell_of(node)->states; i++)
        g->dx[RECURRENCE_FIRST_H + i] = gradients[RECURRENCE_DFIRST_H + i];
    if (g->needs[RECURRENCE_WEIGHTS])
        g->dx[RECURRENCE_WEIGHTS] = build_dweights(g->builder, node, gradients);
}

OPERATORS(recurrence) = {
    {.name = "ai.sard.Recurrence", .infer = infer, .expand = expand, .grad = grad, .flops = flops},
    {.name = "ai.sard.RecurrenceGrad",
     .infer = infer_grad,
     .expand = expand_grad,
     .grad = grad_of_expansion,
     .flops = flops},
    END_OF_OPERATORS,
};
