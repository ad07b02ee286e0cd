/* Scan. */
#include "ops/control/scan.h"

#include "ops/control/repeat.h"
#include <inttypes.h>

static Status check_length(const Infer *in, const char *name, int count) {
    const Attr *attr = node_attr(in->node, name);
    if (attr && attr->count != (size_t)count)
        return INFER_FAIL(in, "its attribute '%s' must have %d items, not %zu", name, count,
                          attr->count);
    return SARD_OK;
}

int64_t scan_setting(const Node *node, const char *name, int index) {
    const Attr *attr = node_attr(node, name);
    return attr ? attr->ints[index] : 0;
}

Carried scan_carried(const Node *node) {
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
        TRY(infer_slice(in, in->inputs[i], scan_setting(in->node, "scan_input_axes", i - carried),
                        &inputs[i], &length));
    TRY(infer_repeated(in, body, (Carried){0, 0, carried}, inputs, &outputs));
    for (int i = 0; i < carried; i++)
        in->outputs[i] = facts_without_contents(&inputs[i]);
    for (int i = carried; i < in->output_count; i++)
        TRY(infer_stacked(in, i, &outputs[i],
                          scan_setting(in->node, "scan_output_axes", i - carried), length));
    return SARD_OK;
}

static int scanned_axis(const Compute *c, int carried, int input) {
    return normalised_axis(scan_setting(c->node, "scan_input_axes", input - carried),
                           c->inputs[input]->rank);
}

static Status drive(Repeater *r) {
    const Compute *c = r->c;
    int carried = r->carried.count;
    int64_t length = c->inputs[carried]->shape[scanned_axis(c, carried, carried)];
    for (int i = carried; i < c->output_count; i++)
        r->stacks[i] = (Stack){scan_setting(c->node, "scan_output_axes", i - carried),
                               scan_setting(c->node, "scan_output_directions", i - carried)};
    for (r->expected_runs = length; r->runs < length;) {
        for (int i = carried; i < c->input_count; i++) {
            bool is_reversed = scan_setting(c->node, "scan_input_directions", i - carried);
            TRY(take_slice(c, c->inputs[i], scanned_axis(c, carried, i),
                           is_reversed ? length - 1 - r->runs : r->runs, &r->inputs[i]));
        }
        TRY(repeat_once(r));
    }
    return SARD_OK;
}

static Status compute(const Compute *c) {
    return repeat(c, scan_carried(c->node), c->inputs, drive);
}

OPERATORS(scan) = {
    {.name = "Scan",
     .oldest = 8,
     .newest_since = SCAN_UNBATCHED_SINCE,
     .traits = OP_INFERS_FROM_LESS,
     .infer = infer,
     .upgrade = upgrade_batched_scan,
     .compute = compute,
     .grad = grad_scan},
    END_OF_OPERATORS,
};
