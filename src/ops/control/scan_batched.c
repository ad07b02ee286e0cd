/* Scan in opset 8: a Scan over the batch, of a Scan over each example's own length. */
#include "ops/control/scan.h"
#include "ops/control/unwind.h"

enum { LENGTHS, FIRST_GIVEN };

Status infer_batched_scan(Infer *in) {
    int given = in->input_count - FIRST_GIVEN;
    int64_t scanned = node_int(in->node, "num_scan_inputs", 0);
    const Attr *directions = node_attr(in->node, "directions");
    if (scanned < 1 || scanned > given || given - scanned > in->output_count ||
        (directions && directions->count != (size_t)scanned))
        return INFER_FAIL(in, "its attributes do not fit its %d inputs and %d outputs", given,
                          in->output_count);
    int carried = given - (int)scanned;
    const Graph *body;
    TRY(find_body(in, "body", given, in->output_count, &body));
    Facts *inputs = NEW_ARRAY(in->arena, Facts, given), *outputs;
    TRY_MEMORY(inputs, in->error);
    Dim batch = dim_unknown(in->symbols), length = dim_unknown(in->symbols);
    for (int i = 0; i < given; i++) {
        TRY(infer_slice(in, in->inputs[FIRST_GIVEN + i], 0, &inputs[i], &batch));
        Facts example = inputs[i];
        if (i >= carried)
            TRY(infer_slice(in, &example, 0, &inputs[i], &length));
    }
    TRY(infer_repeated(in, body, (Carried){0, 0, carried}, inputs, &outputs));
    for (int i = 0; i < in->output_count; i++) {
        in->outputs[i] = inputs[MIN(i, given - 1)];
        if (i >= carried)
            TRY(infer_stacked(in, i, &outputs[i], 0, length));
        Facts example = in->outputs[i];
        TRY(infer_stacked(in, i, &example, 0, batch));
    }
    return SARD_OK;
}

static Attr copy_body(Builder *b, const Node *node, Value *const *examples, int carried) {
    const Graph *source = node_attr(node, "body")->graph;
    Builder body = body_builder(b);
    Value **inputs = build_value_array(&body, source->inputs.count);
    Value **results = build_value_array(&body, source->outputs.count);
    for (int i = 0; results && i < (int)source->inputs.count; i++)
        inputs[i] = i < carried ? body_input(&body, &examples[i]->facts)
                                : body_input_row(&body, examples[i]);
    if (results)
        inline_body(&body, source, body_sources(&body, node, source, inputs), results);
    for (size_t i = 0; results && i < source->outputs.count; i++)
        body_output(&body, results[i]);
    return attr_body("body", &body);
}

/* Zeros fill a stacked output up to the longest length. */
static Value *build_padded(Builder *b, Value *stacked, Value *missing) {
    Value *pads = build_concat(b, 0, VALUES(INTS(b, 0), missing));
    return OP(b, "Pad", stacked, pads, NULL, INTS(b, 0));
}

void upgrade_batched_scan(Builder *b, const Node *node, Value **results) {
    int given = node->input_count - FIRST_GIVEN;
    int scanned = (int)node_int(node, "num_scan_inputs", 0), carried = given - scanned;
    Builder each = body_builder(b);
    ValueList batches = {0}, examples = {0};
    Value *length = NULL, *missing = NULL;
    if (node->inputs[LENGTHS]) {
        push_value(b, &batches, node->inputs[LENGTHS]);
        length = OP(&each, "Unsqueeze", body_input_row(&each, node->inputs[LENGTHS]), INTS(b, 0));
        missing = OP(&each, "Sub", build_sizes(b, node->inputs[given], 1, 2), length);
    }
    for (int i = 0; i < given; i++) {
        Value *example = body_input_row(&each, node->inputs[FIRST_GIVEN + i]);
        if (length && i >= carried)
            example = OP(&each, "Slice", example, INTS(b, 0), length, INTS(b, 0));
        push_value(b, &batches, node->inputs[FIRST_GIVEN + i]);
        push_value(&each, &examples, example);
    }
    if (!builder_check(b, each.status) || !examples.items)
        return;
    const Attr *directions = node_attr(node, "directions");
    Attr attrs[] = {
        copy_body(&each, node, examples.items, carried), attr_int("num_scan_inputs", scanned),
        attr_ints("scan_input_directions", scanned, directions ? directions->ints : NULL)};
    Value **parts = build_many(&each, "Scan", (Attrs){attrs, directions ? 3 : 2}, &examples,
                               (size_t)node->output_count);
    for (int i = 0; parts && i < node->output_count; i++)
        body_output(&each,
                    missing && i >= carried ? build_padded(&each, parts[i], missing) : parts[i]);
    build_node(b, "Scan",
               ATTRS(attr_body("body", &each), attr_int("num_scan_inputs", (int64_t)batches.count)),
               batches.items, (int)batches.count, results, node->output_count);
}
