/* Scan's gradient: a Scan the other way. Products with a captured weight are taken out of it, and
 * done for all steps at once. */
#include "ir/gradients.h"
#include "ops/control/scan.h"
#include "ops/control/unwind.h"

typedef LIST(int64_t) Settings;

/* How a Scan that is being built goes through its scanned inputs, or its stacked outputs. */
typedef struct Ways {
    Settings axes, directions;
} Ways;

static void add_way(Builder *b, Ways *ways, int64_t axis, int64_t direction) {
    builder_check_memory(b, LIST_PUSH(b->graph->arena, &ways->axes, axis) &&
                                LIST_PUSH(b->graph->arena, &ways->directions, direction));
}

static Value *add_scanned(Builder *body, ValueList *inputs, Ways *ways, Value *whole, int64_t axis,
                          int64_t direction) {
    Infer in = {.symbols = body->graph->symbols, .arena = body->graph->arena, .error = body->error};
    Facts slice = UNKNOWN_FACTS;
    Dim length = dim_unknown(in.symbols);
    if (body->status == SARD_OK)
        builder_check(body, infer_slice(&in, &whole->facts, axis, &slice, &length));
    push_value(body, inputs, whole);
    add_way(body, ways, axis, direction);
    return body_input(body, &slice);
}

static Value **build_scan(Builder *body, const ValueList *inputs, const Ways *in, const Ways *out) {
    int scanned = (int)in->axes.count, stacked = (int)out->axes.count;
    Attr attrs[] = {attr_body("body", body),
                    attr_int("num_scan_inputs", scanned),
                    attr_ints("scan_input_axes", scanned, in->axes.items),
                    attr_ints("scan_input_directions", scanned, in->directions.items),
                    attr_ints("scan_output_axes", stacked, out->axes.items),
                    attr_ints("scan_output_directions", stacked, out->directions.items)};
    return build_many(body->outer, "Scan", (Attrs){attrs, COUNT_OF(attrs) - (stacked ? 0 : 2)},
                      inputs, body->graph->outputs.count);
}

/* Scans the node's own inputs, in its own order or the opposite one. */
static void scan_inputs(Builder *body, const Node *node, bool is_reversed, ValueList *inputs,
                        Ways *ways, Value **slices) {
    for (int carried = scan_carried(node).count, i = carried; i < node->input_count; i++)
        slices[i] = add_scanned(
            body, inputs, ways, node->inputs[i], scan_setting(node, "scan_input_axes", i - carried),
            (scan_setting(node, "scan_input_directions", i - carried) != 0) != is_reversed);
}

/* Scans again, and stacks each carried value as each step found it. */
static Value **replay(Builder *b, const Node *node, const Graph *forward) {
    int carried = scan_carried(node).count;
    Builder body = body_builder(b);
    Value **inputs = build_value_array(&body, forward->inputs.count);
    Value **results = build_value_array(&body, forward->outputs.count);
    ValueList given = {0};
    Ways in = {0}, out = {0};
    if (!builder_check(b, body.status))
        return NULL;
    for (int i = 0; i < carried; i++) {
        inputs[i] = body_input(&body, &node->inputs[i]->facts);
        push_value(&body, &given, node->inputs[i]);
        add_way(&body, &out, 0, 0);
    }
    scan_inputs(&body, node, false, &given, &in, inputs);
    replay_body(&body, forward, body_sources(&body, node, forward, inputs), results);
    for (int i = 0; i < 2 * carried; i++)
        body_output(&body, i < carried ? results[i] : inputs[i - carried]);
    results = build_scan(&body, &given, &in, &out);
    return results ? results + carried : NULL;
}

static const Value *before_identity(const Value *value) {
    return produced_by(value, "Identity") ? value->producer->inputs[0] : value;
}

/* The output that stacks a carried value as each step left it, or -1. */
static int find_history(const Node *node, const Graph *forward, int carried) {
    int first = scan_carried(node).count;
    const Value *next = before_identity(forward->outputs.items[carried].value);
    for (int i = first; i < node->output_count; i++)
        if (before_identity(forward->outputs.items[i].value) == next &&
            !scan_setting(node, "scan_output_axes", i - first))
            return i;
    return -1;
}

/* Recurrent layers stack their states anyway, so there the records are only a step out of place. */
static Value *build_record(Builder *b, const Node *node, const Graph *forward, int carried,
                           Value ***replayed, bool *is_reversed) {
    int history = find_history(node, forward, carried);
    *is_reversed = history >= 0 &&
                   scan_setting(node, "scan_output_directions", history - scan_carried(node).count);
    if (history < 0) {
        *replayed = *replayed ? *replayed : replay(b, node, forward);
        return *replayed ? (*replayed)[carried] : &b->placeholder;
    }
    Value *parts[2];
    parts[*is_reversed] = OP(b, "Unsqueeze", node->inputs[carried], INTS(b, 0));
    parts[!*is_reversed] = node->outputs[history];
    return OP(b, "Slice", build_concat(b, 0, parts, 2), INTS(b, *is_reversed),
              INTS(b, *is_reversed ? INT64_MAX : -1), INTS(b, 0));
}

static void scan_gradients(Unwinding *u, Ways *in) {
    const Node *node = u->g->node;
    Value **replayed = NULL;
    for (int i = 0; i < node->output_count; i++) {
        int stacked = i - u->carried.count;
        bool is_reversed;
        if (stacked < 0) {
            Value *record =
                build_record(u->g->builder, node, u->forward, i, &replayed, &is_reversed);
            u->sources[i] = add_scanned(&u->step, &u->initial, in, record, 0, !is_reversed);
        } else if (u->g->dy[i]) {
            u->dy[i] = add_scanned(&u->step, &u->initial, in, u->g->dy[i],
                                   scan_setting(node, "scan_output_axes", stacked),
                                   !scan_setting(node, "scan_output_directions", stacked));
        }
    }
}

/* The backward Scan under construction. */
typedef struct Backward {
    Unwinding u;
    Ways in, out;
} Backward;

/* The outer value that is the same in every step, or NULL. */
static Value *invariant_of(Builder *step, const Value *value) {
    for (size_t i = 0; i < step->graph->captures.count; i++)
        if (step->graph->captures.items[i] == value)
            return step->graph->captured.items[i];
    return value->facts.data ? build_constant(step->outer, value->facts.data) : NULL;
}

static bool hoist_invariant(Builder *step, const Node *node, Value **results) {
    Node outer = *node;
    outer.inputs = build_value_array(step, (size_t)node_read_count(node));
    bool is_invariant = outer.inputs && node->op->effect == EFFECT_NONE && !node->op->compute;
    for (int i = 0; is_invariant && i < node->input_count; i++) {
        outer.inputs[i] = node->inputs[i] ? invariant_of(step, node->inputs[i]) : NULL;
        is_invariant = outer.inputs[i] || !node->inputs[i];
    }
    outer.phase = step->outer->phase;
    if (is_invariant)
        build_like(step->outer, &outer, results);
    return is_invariant;
}

/* A scanned matrix times a weight is a step's part of the whole's product. */
static bool hoist_product(Backward *backward, const Node *node, Value **results) {
    Builder *step = &backward->u.step;
    const PortList *ports = &step->graph->inputs;
    const Port *port = node_is(node, "MatMul") ? ports_find(ports, node->inputs[0]) : NULL;
    Value *weight = port ? invariant_of(step, node->inputs[1]) : NULL;
    size_t first_scanned = ports->count - backward->in.axes.count;
    if (!weight || weight->facts.rank != 2 || node->inputs[0]->facts.rank != 2 ||
        port < ports->items + first_scanned)
        return false;
    size_t input = (size_t)(port - ports->items), scanned = input - first_scanned;
    if (backward->in.axes.items[scanned] != 0)
        return false;
    Value *whole = OP(step->outer, "MatMul", backward->u.initial.items[input], weight);
    results[0] = add_scanned(step, &backward->u.initial, &backward->in, whole, 0,
                             backward->in.directions.items[scanned]);
    return true;
}

static bool hoist(Builder *step, Node *node, Value **results) {
    return hoist_invariant(step, node, results) || hoist_product(step->interceptor, node, results);
}

/* Sets the factors, if the gradient is a' b for two matrices. */
static bool match_outer_product(const Value *gradient, Value **factors) {
    const Node *product = produced_by(gradient, "MatMul");
    const Node *swap = product ? produced_by(product->inputs[0], "Transpose") : NULL;
    const Attr *perm = swap ? node_attr(swap, "perm") : NULL;
    if (!swap || swap->inputs[0]->facts.rank != 2 || product->inputs[1]->facts.rank != 2 ||
        (perm && perm->ints[0] == 0))
        return false;
    factors[0] = swap->inputs[0];
    factors[1] = product->inputs[1];
    return true;
}

/* The sum of a' b over the steps is one product of the stacked a and b. Gives those by source. */
static Value **defer_products(Unwinding *u) {
    int count = body_source_count(u->forward);
    Value **factors = build_value_array(&u->step, 2 * (size_t)count);
    for (int i = (int)u->forward->inputs.count; factors && i < count; i++)
        if (u->needs[i] && match_outer_product(u->dx[i], factors + 2L * i))
            unwinding_drop_sum(u, i);
    return factors;
}

static Value *build_rows(Builder *b, Value *stack) {
    return OP_WITH(b, "Flatten", ATTRS(attr_int("axis", 2)), stack);
}

static void stack_outputs(Backward *backward, Value *const *factors) {
    Unwinding *u = &backward->u;
    const Node *node = u->g->node;
    for (int i = u->carried.count; i < node->input_count; i++) {
        if (!u->needs[i])
            continue;
        body_output(&u->step, u->dx[i] ? u->dx[i] : build_zero_gradient(&u->step, u->sources[i]));
        add_way(&u->step, &backward->out,
                scan_setting(node, "scan_input_axes", i - u->carried.count),
                !scan_setting(node, "scan_input_directions", i - u->carried.count));
    }
    for (int i = 0; factors && i < 2 * body_source_count(u->forward); i++) {
        if (factors[i]) {
            body_output(&u->step, factors[i]);
            add_way(&u->step, &backward->out, 0, 0);
        }
    }
}

void grad_scan(const Grad *g) {
    Builder *b = g->builder;
    const Node *node = g->node;
    Backward backward = {0};
    Unwinding *u = &backward.u;
    if (!unwinding_init(u, g, scan_carried(node)))
        return;
    unwinding_add_inputs(u);
    scan_gradients(u, &backward.in);
    scan_inputs(&u->step, node, true, &u->initial, &backward.in, u->sources);
    for (int i = u->carried.count; i < node->input_count; i++)
        u->needs[i] = g->needs[i];
    u->step.intercept = hoist;
    u->step.interceptor = &backward;
    g->through_body(&u->step, u->forward, u->sources, u->dy, u->needs, u->dx);
    u->step.intercept = NULL;
    Value **factors = defer_products(u);
    unwinding_add_outputs(u);
    stack_outputs(&backward, factors);

    Value **results = build_scan(&u->step, &u->initial, &backward.in, &backward.out);
    if (!results)
        return;
    unwinding_finish(u, results);
    results += u->initial.count - backward.in.axes.count;
    for (int i = u->carried.count; i < node_read_count(node); i++) {
        if (i < node->input_count && g->needs[i])
            g->dx[i] = *results++;
        if (!factors[2L * i])
            continue;
        Value *left = build_swap_last_axes(b, build_rows(b, *results++));
        g->dx[i] = OP(b, "MatMul", left, build_rows(b, *results++));
    }
}
