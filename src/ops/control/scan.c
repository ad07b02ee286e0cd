/* Scan. */
#include "ops/control/scan.h"

#include "ir/gradients.h"
#include "ops/control/repeat.h"
#include "ops/control/unwind.h"
#include <inttypes.h>

static Status check_length(const Infer *in, const char *name, int count) {
    const Attr *attr = node_attr(in->node, name);
    if (attr && attr->count != (size_t)count)
        return INFER_FAIL(in, "its attribute '%s' must have %d items, not %zu", name, count,
                          attr->count);
    return SARD_OK;
}

/* An axis or a direction. */
static int64_t setting(const Node *node, const char *name, int index) {
    const Attr *attr = node_attr(node, name);
    return attr ? attr->ints[index] : 0;
}

static Carried carried_by(const Node *node) {
    return (Carried){0, 0, node->input_count - (int)node_int(node, "num_scan_inputs", 0)};
}

Status infer_slice(const Infer *in, const Facts *whole, int64_t axis, Facts *slice, Dim *length) {
    *slice = (Facts){.dtype = whole->dtype, .rank = UNKNOWN_RANK};
    if (whole->kind != VALUE_TENSOR)
        return INFER_FAIL(in, "it cannot scan %s", kind_text(whole->kind));
    if (whole->rank == UNKNOWN_RANK)
        return SARD_OK;
    int position;
    TRY(infer_axis(in, axis, whole->rank, &position));
    if (dim_differ(*length, whole->dims[position]))
        return INFER_FAIL(in, "its scanned inputs have the lengths %s and %s",
                          dim_text(*length).text, dim_text(whole->dims[position]).text);
    *length = dim_is_fixed(*length) ? *length : whole->dims[position];
    Dim *dims = NEW_ARRAY(in->arena, Dim, whole->rank);
    TRY_MEMORY(dims, in->error);
    slice->rank = whole->rank - 1;
    slice->dims = dims;
    for (int i = 0; i < slice->rank; i++)
        dims[i] = whole->dims[i + (i >= position)];
    return SARD_OK;
}

static Status infer(Infer *in) {
    if (in->node->opset < SCAN_UNBATCHED_SINCE)
        return infer_batched_scan(in);
    int64_t scanned = node_int(in->node, "num_scan_inputs", 0);
    if (scanned < 1 || scanned > in->input_count || in->input_count - scanned > in->output_count)
        return INFER_FAIL(in, "with %d inputs and %d outputs, it cannot scan %" PRId64,
                          in->input_count, in->output_count, scanned);
    int carried = in->input_count - (int)scanned;
    TRY(check_length(in, "scan_input_axes", (int)scanned));
    TRY(check_length(in, "scan_input_directions", (int)scanned));
    TRY(check_length(in, "scan_output_axes", in->output_count - carried));
    TRY(check_length(in, "scan_output_directions", in->output_count - carried));
    const Graph *body;
    TRY(find_body(in, "body", in->input_count, in->output_count, &body));
    Facts *inputs = NEW_ARRAY(in->arena, Facts, in->input_count), *outputs;
    TRY_MEMORY(inputs, in->error);
    Dim length = dim_unknown(in->symbols);
    for (int i = 0; i < carried; i++)
        inputs[i] = *in->inputs[i];
    for (int i = carried; i < in->input_count; i++)
        TRY(infer_slice(in, in->inputs[i], setting(in->node, "scan_input_axes", i - carried),
                        &inputs[i], &length));
    TRY(infer_repeated(in, body, (Carried){0, 0, carried}, inputs, &outputs));
    for (int i = 0; i < carried; i++)
        in->outputs[i] = facts_without_contents(&inputs[i]);
    for (int i = carried; i < in->output_count; i++)
        TRY(infer_stacked(in, i, &outputs[i], setting(in->node, "scan_output_axes", i - carried),
                          length));
    return SARD_OK;
}

static int scanned_axis(const Compute *c, int carried, int input) {
    return normalised_axis(setting(c->node, "scan_input_axes", input - carried),
                           c->inputs[input]->rank);
}

static Status drive(Repeater *r) {
    const Compute *c = r->c;
    int carried = r->carried.count;
    int64_t length = c->inputs[carried]->shape[scanned_axis(c, carried, carried)];
    for (r->expected_runs = length; r->runs < length;) {
        for (int i = carried; i < c->input_count; i++) {
            bool is_reversed = setting(c->node, "scan_input_directions", i - carried);
            TRY(take_slice(c, c->inputs[i], scanned_axis(c, carried, i),
                           is_reversed ? length - 1 - r->runs : r->runs, &r->inputs[i]));
        }
        TRY(repeat_once(r));
    }
    return SARD_OK;
}

static Status compute(const Compute *c) {
    Repeater r;
    Carried carried = carried_by(c->node);
    TRY(repeat(c, carried, c->inputs, drive, &r));
    for (int i = carried.count; i < c->output_count; i++)
        TRY(finish_stack(&r, i, setting(c->node, "scan_output_axes", i - carried.count),
                         setting(c->node, "scan_output_directions", i - carried.count)));
    return SARD_OK;
}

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
    for (int carried = carried_by(node).count, i = carried; i < node->input_count; i++)
        slices[i] = add_scanned(
            body, inputs, ways, node->inputs[i], setting(node, "scan_input_axes", i - carried),
            (setting(node, "scan_input_directions", i - carried) != 0) != is_reversed);
}

/* Scans again, and stacks each carried value as each step found it. */
static Value **replay(Builder *b, const Node *node, const Graph *forward) {
    int carried = carried_by(node).count;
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
    int first = carried_by(node).count;
    const Value *next = before_identity(forward->outputs.items[carried].value);
    for (int i = first; i < node->output_count; i++)
        if (before_identity(forward->outputs.items[i].value) == next &&
            !setting(node, "scan_output_axes", i - first))
            return i;
    return -1;
}

/* Recurrent layers stack their states anyway, so there the records are only a step out of place. */
static Value *build_record(Builder *b, const Node *node, const Graph *forward, int carried,
                           Value ***replayed, bool *is_reversed) {
    int history = find_history(node, forward, carried);
    *is_reversed =
        history >= 0 && setting(node, "scan_output_directions", history - carried_by(node).count);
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
                                   setting(node, "scan_output_axes", stacked),
                                   !setting(node, "scan_output_directions", stacked));
        }
    }
}

static void grad(const Grad *g) {
    const Node *node = g->node;
    Unwinding u;
    Ways in = {0}, out = {0};
    if (!unwinding_init(&u, g, carried_by(node)))
        return;
    int carried = u.carried.count;
    unwinding_add_inputs(&u);
    size_t summed = u.initial.count;
    scan_gradients(&u, &in);
    scan_inputs(&u.step, node, true, &u.initial, &in, u.sources);
    for (int i = carried; i < node->input_count; i++)
        u.needs[i] = g->needs[i];
    unwinding_add_outputs(&u);
    for (int i = carried; i < node->input_count; i++) {
        if (!g->needs[i])
            continue;
        body_output(&u.step, u.dx[i] ? u.dx[i] : build_zero_gradient(&u.step, u.sources[i]));
        add_way(&u.step, &out, setting(node, "scan_input_axes", i - carried),
                !setting(node, "scan_input_directions", i - carried));
    }
    Value **results = build_scan(&u.step, &u.initial, &in, &out);
    unwinding_finish(&u, results);
    for (int i = carried; results && i < node->input_count; i++)
        g->dx[i] = g->needs[i] ? results[summed++] : NULL;
}

OPERATORS(scan) = {
    {.name = "Scan",
     .oldest = 8,
     .newest_since = SCAN_UNBATCHED_SINCE,
     .traits = OP_INFERS_FROM_LESS,
     .infer = infer,
     .upgrade = upgrade_batched_scan,
     .compute = compute,
     .grad = grad},
    END_OF_OPERATORS,
};
