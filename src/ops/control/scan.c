/* Scan: its types and shapes. Opset 8's, which has a batch axis, is another operator. */
#include "ops/control/bodies.h"

#include <inttypes.h>

static Status check_length(const Infer *in, const char *name, int count) {
    const Attr *attr = node_attr(in->node, name);
    if (attr && attr->count != (size_t)count)
        return INFER_FAIL(in, "its attribute '%s' must have %d items, not %zu", name, count,
                          attr->count);
    return SARD_OK;
}

static int64_t axis_of(const Infer *in, const char *name, int index) {
    const Attr *attr = node_attr(in->node, name);
    return attr ? attr->ints[index] : 0;
}

/* One step's part of a scanned input. `length` becomes the best known number of steps. */
static Status slice_of(const Infer *in, const Facts *whole, int64_t axis, Facts *slice,
                       Dim *length) {
    *slice = (Facts){.dtype = whole->dtype, .rank = UNKNOWN_RANK};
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
    int64_t scanned = node_int(in->node, "num_scan_inputs", 0);
    if (scanned < 1 || scanned > in->input_count || in->input_count - scanned > in->output_count)
        return INFER_FAIL(in, "with %d inputs and %d outputs, it cannot scan %" PRId64,
                          in->input_count, in->output_count, scanned);
    int carried = in->input_count - (int)scanned;
    TRY(check_length(in, "scan_input_axes", (int)scanned));
    TRY(check_length(in, "scan_output_axes", in->output_count - carried));
    const Graph *body;
    TRY(find_body(in, "body", in->input_count, in->output_count, &body));
    Facts *inputs = NEW_ARRAY(in->arena, Facts, in->input_count), *outputs;
    TRY_MEMORY(inputs, in->error);
    Dim length = dim_unknown(in->symbols);
    for (int i = 0; i < carried; i++)
        inputs[i] = *in->inputs[i];
    for (int i = carried; i < in->input_count; i++)
        TRY(slice_of(in, in->inputs[i], axis_of(in, "scan_input_axes", i - carried), &inputs[i],
                     &length));
    TRY(infer_repeated(in, body, (Carried){0, 0, carried}, inputs, &outputs));
    for (int i = 0; i < carried; i++)
        in->outputs[i] = inputs[i];
    for (int i = carried; i < in->output_count; i++)
        TRY(infer_stacked(in, i, &outputs[i], axis_of(in, "scan_output_axes", i - carried),
                          length));
    return SARD_OK;
}

OPERATORS(scan) = {
    {.name = "Scan", .oldest = 9, .traits = OP_INFERS_FROM_LESS | OP_SHAPES_ONLY, .infer = infer},
    END_OF_OPERATORS,
};
