/* Loop. Like ONNX Runtime, it heeds its body's condition even if it was given none to start with.
 */
#include "ir/eval.h"
#include "ops/control/repeat.h"
#include "ops/control/unwind.h"

enum { TRIP_COUNT, CONDITION, FIRST_CARRIED };

static bool is_true(const Facts *condition) {
    IntList value;
    return facts_ints(condition, &value) && value.count == 1 && value.at[0];
}

/* The trip count, if nothing can end the loop before it. */
static Dim count_runs(const Infer *in, const Facts *next_condition) {
    const Facts *condition = infer_input(in, CONDITION);
    DimList trips;
    if ((!condition || is_true(condition)) && is_true(next_condition) &&
        facts_contents(infer_input(in, TRIP_COUNT), &trips) && trips.count == 1)
        return dim_max(in->symbols, trips.at[0], dim_of(0));
    return dim_unknown(in->symbols);
}

static Carried carried_by(const Node *node) {
    return (Carried){FIRST_CARRIED, 1, MAX(node->input_count - FIRST_CARRIED, 0)};
}

/* The run's number and the condition are scalars, or else vectors of one element. */
static int control_rank(const Graph *body, int input) {
    return body->inputs.items[input].declared->facts.rank == 1;
}

static Status infer(Infer *in) {
    static const Dim ONE = {1, NULL};
    int carried = carried_by(in->node).count;
    TRY(check_one_element(in, TRIP_COUNT, "trip count"));
    TRY(check_one_element(in, CONDITION, "condition"));
    if (in->output_count < carried)
        return INFER_FAIL(in, "it carries %d values, but has only %d outputs", carried,
                          in->output_count);
    const Graph *body;
    TRY(find_body(in, "body", FIRST_CARRIED + carried, 1 + in->output_count, &body));
    Facts *inputs = NEW_ARRAY(in->arena, Facts, body->inputs.count), *outputs;
    TRY_MEMORY(inputs, in->error);
    /* Inside, the condition is true. */
    for (int i = 0; i < FIRST_CARRIED; i++)
        inputs[i] = (Facts){.dtype = i == CONDITION ? SARD_BOOL : SARD_INT64,
                            .rank = control_rank(body, i),
                            .dims = &ONE,
                            .contents = i == CONDITION ? &ONE : NULL};
    for (int i = FIRST_CARRIED; i < in->input_count; i++)
        inputs[i] = *in->inputs[i];
    TRY(infer_repeated(in, body, carried_by(in->node), inputs, &outputs));
    if (outputs[0].dtype != SARD_UNDEFINED && outputs[0].dtype != SARD_BOOL)
        return INFER_FAIL(in, "the first output of its body is the condition, and cannot be %s",
                          dtype_name(outputs[0].dtype));
    Dim runs = count_runs(in, &outputs[0]);
    for (int i = 0; i < carried; i++)
        in->outputs[i] = facts_without_contents(&inputs[FIRST_CARRIED + i]);
    for (int i = carried; i < in->output_count; i++)
        TRY(infer_stacked(in, i, &outputs[1 + i], 0, runs));
    return SARD_OK;
}

static Status drive(Repeater *r) {
    Eval e = compute_as_eval(r->c);
    const Tensor *trips = eval_input(&e, TRIP_COUNT), *condition = eval_input(&e, CONDITION);
    int64_t most = trips ? tensor_int_at(trips, 0) : INT64_MAX;
    bool goes_on = !condition || tensor_int_at(condition, 0);
    r->inputs[TRIP_COUNT] = (Tensor){SARD_INT64, control_rank(r->body, TRIP_COUNT), {1}, &r->runs};
    r->inputs[CONDITION] = (Tensor){SARD_BOOL, control_rank(r->body, CONDITION), {1}, &goes_on};
    while (goes_on && r->runs < most) {
        TRY(repeat_once(r));
        if (r->outputs[0].dtype != SARD_BOOL || tensor_count(&r->outputs[0]) != 1)
            return EVAL_FAIL(r->c, "the condition that its body gives must be one boolean");
        goes_on = tensor_int_at(&r->outputs[0], 0);
    }
    r->inputs[CONDITION].data = NULL;
    return SARD_OK;
}

static Status compute(const Compute *c) {
    Carried carried = carried_by(c->node);
    TRY(repeat(c, carried, carried.count ? c->inputs + FIRST_CARRIED : NULL, drive));
    return wrap_optionals(c);
}

/* A carried value whose shape may change is recorded in a sequence, any other in a stack. */
static bool needs_sequence(const Node *node, int carried) {
    const Facts *last = &node->outputs[carried]->facts;
    return last->kind == VALUE_TENSOR &&
           !facts_same_shape(&node->inputs[FIRST_CARRIED + carried]->facts, last);
}

static bool needs_stack(const Node *node, int carried) {
    return node->outputs[carried]->facts.kind == VALUE_TENSOR && !needs_sequence(node, carried);
}

static void add_control_inputs(Builder *body, const Graph *like, Value **inputs) {
    static const Dim ONE = {1, NULL};
    for (int i = 0; i < FIRST_CARRIED; i++)
        inputs[i] = body_input(body, &(Facts){.dtype = i == CONDITION ? SARD_BOOL : SARD_INT64,
                                              .rank = like ? control_rank(like, i) : 0,
                                              .dims = &ONE});
}

/* Runs the loop again. Sets a record for each carried tensor, and gives the number of runs. */
static Value *build_records(Builder *b, const Node *node, Value **records) {
    const Graph *forward = node_attr(node, "body")->graph;
    int count = carried_by(node).count;
    Builder body = body_builder(b);
    Value **inputs = build_value_array(&body, forward->inputs.count);
    Value **results = build_value_array(&body, forward->outputs.count);
    ValueList initial = {0};
    if (!builder_check(b, body.status))
        return &b->placeholder;
    add_control_inputs(&body, forward, inputs);
    for (int i = 0; i < FIRST_CARRIED + count; i++)
        push_value(b, &initial, node_input(node, i));
    for (int i = 0; i < count; i++)
        inputs[FIRST_CARRIED + i] = body_input(&body, &node->outputs[i]->facts);
    replay_body(&body, forward, body_sources(&body, node, forward, inputs), results);
    for (int i = 0; i <= count; i++)
        body_output(&body, results[i]);
    for (int i = 0; i < count; i++) {
        if (!needs_sequence(node, i))
            continue;
        Attrs type = ATTRS(attr_int("dtype", node->outputs[i]->facts.dtype));
        Value *empty = build_value(b, "SequenceEmpty", type, NULL, 0);
        push_value(b, &initial, empty);
        body_output(&body, OP(&body, "SequenceInsert", body_input(&body, &empty->facts),
                              inputs[FIRST_CARRIED + i]));
    }
    for (int i = 0; i < count; i++)
        if (needs_stack(node, i))
            body_output(&body, inputs[FIRST_CARRIED + i]);
    body_output(&body, inputs[TRIP_COUNT]);
    Attr attr = attr_body("body", &body);
    results = build_many(b, "Loop", ATTRS(attr), &initial, attr.graph->outputs.count - 1);
    if (!results)
        return &b->placeholder;
    results += count;
    for (int i = 0; i < count; i++)
        records[i] = needs_sequence(node, i) ? *results++ : NULL;
    for (int i = 0; i < count; i++)
        records[i] = needs_stack(node, i) ? *results++ : records[i];
    return OP(b, "Gather", build_shape(b, *results), build_int(b, 0));
}

/* A carried collection has no record: it is an error only if the gradient turns out to read it. */
static Value *build_recorded(Builder *step, const Value *carried, Value *record, Value *run) {
    if (!record)
        return build_source(step, &carried->facts);
    return OP(step, record->facts.kind == VALUE_SEQUENCE ? "SequenceAt" : "Gather", record, run);
}

static void grad(const Grad *g) {
    Builder *b = g->builder;
    const Node *node = g->node;
    Carried carried = carried_by(node);
    Unwinding u;
    Value **records = build_value_array(b, (size_t)carried.count), *control[FIRST_CARRIED];
    Value *runs = records ? build_records(b, node, records) : NULL;
    if (!records || !unwinding_init(&u, g, carried))
        return;
    Builder *step = &u.step;
    push_value(b, &u.initial, runs);
    push_value(b, &u.initial, build_scalar(b, SARD_BOOL, 1));
    add_control_inputs(step, NULL, control);
    unwinding_add_inputs(&u);

    Value *run = OP(step, "Sub", OP(b, "Sub", runs, build_int(b, 1)), control[TRIP_COUNT]);
    Value *given[] = {run, build_scalar(step, SARD_BOOL, 1)};
    for (int i = 0; i < FIRST_CARRIED; i++)
        u.sources[i] =
            control_rank(u.forward, i) ? OP(step, "Unsqueeze", given[i], INTS(step, 0)) : given[i];
    for (int i = 0; i < node->output_count; i++) {
        if (i < carried.count)
            u.sources[FIRST_CARRIED + i] = build_recorded(step, node->outputs[i], records[i], run);
        else if (g->dy[i])
            u.dy[1 + i] = OP(step, "Gather", g->dy[i], run);
    }
    body_output(step, control[CONDITION]);
    g->through_body(step, u.forward, u.sources, u.dy, u.needs, u.dx);
    unwinding_add_outputs(&u);
    Attr attr = attr_body("body", step);
    unwinding_finish(&u,
                     build_many(b, "Loop", ATTRS(attr), &u.initial, attr.graph->outputs.count - 1));
}

OPERATORS(loop) = {
    {.name = "Loop",
     .oldest = 1,
     .traits = OP_INFERS_FROM_LESS,
     .infer = infer,
     .differs_at = control_differs_at,
     .compute = compute,
     .grad = grad},
    END_OF_OPERATORS,
};
