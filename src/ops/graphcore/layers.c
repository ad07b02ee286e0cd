/* The normalisations, the LSTM and the dropout of ai.graphcore. */
#include "ops/graphcore/composite.h"
#include "ops/norm/moments.h"

#include <inttypes.h>

enum { X, SCALE, BIAS, MEAN, VARIANCE };

static bool check_channels(Builder *b, const Node *node) {
    const Facts *x = &node->inputs[X]->facts;
    if (!require(b, x->rank >= 2, "its input X needs an axis of channels"))
        return false;
    for (int i = SCALE; i < node->input_count; i++)
        require_shape(b, node, i, 1, x->dims + 1);
    return b->status == SARD_OK;
}

static Value *scaled_and_shifted(Builder *b, const Node *node, Value *standardised) {
    const Facts *x = &node->inputs[X]->facts;
    Value *y = build_affine(b, standardised, build_per_channel(b, node->inputs[SCALE], x->rank),
                            build_per_channel(b, node->inputs[BIAS], x->rank));
    return build_cast(b, y, x->dtype);
}

static void expand_group_norm(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[X];
    int64_t groups = int_setting(node, "num_groups");
    if (!check_channels(b, node) ||
        !require(b,
                 groups > 0 &&
                     (!dim_is_fixed(x->facts.dims[1]) || x->facts.dims[1].constant % groups == 0),
                 "its num_groups, %" PRId64 ", must divide the channels", groups))
        return;
    Value *rows = OP(b, "Mul", build_sizes(b, x, 0, 1), INTS(b, groups));
    Value *grouped =
        build_reshape(b, x,
                      JOIN(b, rows, OP(b, "Div", build_sizes(b, x, 1, 2), INTS(b, groups)),
                           build_sizes(b, x, 2, x->facts.rank)));
    Moments m = build_moments(b, node, grouped, axis_range(1, x->facts.rank));
    results[0] = scaled_and_shifted(b, node, build_reshape_like(b, m.standardised, x));
    for (int i = 1; i < node->output_count; i++)
        results[i] = build_cast(b, build_reshape(b, i == 1 ? m.mean : m.inverse_deviation, rows),
                                x->facts.dtype);
}

static Value *blended(Builder *b, Value *running, Value *current, double momentum) {
    Value *kept = OP(b, "Mul", running, build_scalar_like(b, running, momentum));
    return build_affine(b, current, build_scalar_like(b, current, 1 - momentum), kept);
}

static void expand_batch_norm(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[X];
    if (!check_channels(b, node))
        return;
    if (node->output_count == 1) {
        results[0] = build_value(b, "BatchNormalization",
                                 ATTRS(attr_float("epsilon", float_setting(node, "epsilon"))),
                                 node->inputs, node->input_count);
        return;
    }
    Moments m = build_moments(b, node, x, axis_range(0, x->facts.rank) & ~2U);
    results[0] = scaled_and_shifted(b, node, m.standardised);
    Value *one = build_scalar_like(b, m.mean, 1);
    Value *count =
        build_cast(b, OP(b, "Div", OP(b, "Size", x), OP(b, "Size", m.mean)), one->facts.dtype);
    Value *correction = OP(b, "Div", count, OP(b, "Max", OP(b, "Sub", count, one), one));
    Value *statistics[] = {NULL, m.mean, OP(b, "Mul", m.variance, correction), m.mean, m.variance};
    for (int i = 1; i < node->output_count; i++) {
        Value *running = node->inputs[i % 2 ? MEAN : VARIANCE];
        Value *current =
            build_cast(b, build_reshape_like(b, statistics[i], running), running->facts.dtype);
        results[i] =
            i <= 2 ? blended(b, running, current, float_setting(node, "momentum")) : current;
    }
}

enum { WEIGHTS = 1, BIASES, STATE, LENGTHS, GATES = 4 };

static bool check_lstm(Builder *b, const Node *node) {
    if (!require_rank(b, node, X, 3) || !require_rank(b, node, WEIGHTS, 3))
        return false;
    const Dim *x = node->inputs[X]->facts.dims;
    Dim gates = dim_of(GATES), hidden = node->inputs[WEIGHTS]->facts.dims[2];
    require_shape(b, node, WEIGHTS, 3,
                  (Dim[]){gates, dim_add(b->graph->symbols, x[2], hidden), hidden});
    require_shape(b, node, BIASES, 2, (Dim[]){gates, hidden});
    require_shape(b, node, STATE, 3, (Dim[]){dim_of(2), x[1], hidden});
    if (require_shape(b, node, LENGTHS, 1, x + 1) && !dim_is_fixed(hidden))
        builder_fail(b, SARD_UNSUPPORTED, "its hidden size is not fixed");
    return b->status == SARD_OK;
}

/* From forget, input, cell, output to ONNX's input, output, forget, cell. */
static Value *in_standard_order(Builder *b, Value *gates) {
    return build_gather(b, gates, 0, INTS(b, 1, 3, 0, 2));
}

static void expand_lstm(Builder *b, const Node *node, Value **results) {
    if (!check_lstm(b, node))
        return;
    Value *x = node->inputs[X], *w = node->inputs[WEIGHTS], *biases = node_input(node, BIASES);
    Value *state = node_input(node, STATE), *lengths = node_input(node, LENGTHS), *outputs[3];
    int64_t hidden = w->facts.dims[2].constant;
    Value *rows = INTS(b, 1, GATES * hidden), *width = build_sizes(b, x, 2, 3);
    w = build_reshape(b, build_swap_last_axes(b, in_standard_order(b, w)),
                      JOIN(b, rows, build_sizes(b, w, 1, 2)));
    if (biases) {
        biases = build_reshape(b, in_standard_order(b, biases), rows);
        biases = build_concat(b, 1, VALUES(biases, build_filled_like(b, biases, 0)));
    }
    build_node(b, "LSTM", ATTRS(attr_int("hidden_size", hidden)),
               VALUES(x, build_between(b, w, 2, INTS(b, 0), width),
                      build_between(b, w, 2, width, build_sizes(b, w, 2, 3)), biases,
                      lengths ? build_cast(b, lengths, SARD_INT32) : NULL,
                      state ? build_gather(b, state, 0, INTS(b, 0)) : NULL,
                      state ? build_gather(b, state, 0, INTS(b, 1)) : NULL),
               outputs, 3);
    bool is_full = int_setting(node, "output_full_sequence");
    results[0] = OP(b, "Squeeze", outputs[!is_full], INTS(b, is_full));
    results[1] = OP(b, "Squeeze", outputs[2], INTS(b, 0));
}

static void expand_shaped_dropout(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[X];
    double ratio = float_setting(node, "ratio");
    Value *ones = OP(b, "Expand", build_scalar_like(b, x, 1), build_attr_ints(b, node, "shape"));
    if (!require(b, ratio >= 0 && ratio < 1, "its ratio must be at least 0 and less than 1") ||
        !builder_check(
            b, infer_broadcasts_to(&(Infer){.error = b->error, .symbols = b->graph->symbols},
                                   &ones->facts, x->facts.rank, x->facts.dims)))
        return;
    results[0] = OP(b, "Mul", x,
                    OP_WITH(b, "Dropout", ATTRS(attr_int(DROPS_IN_TRAINING_ANNOTATION, 1)), ones,
                            build_scalar(b, SARD_FLOAT32, ratio)));
}

static void expand_normalize_image(Builder *b, const Node *node, Value **results) {
    Value *image = node->inputs[0];
    Dim colours = dim_of(3);
    if (!require(b, image->facts.rank && !dim_differ(facts_dim(&image->facts, -1), colours),
                 "its image must end in an axis of 3 channels") ||
        !require_shape(b, node, 1, 1, &colours) || !require_shape(b, node, 2, 1, &colours))
        return;
    DType dtype = dtype_is(image->facts.dtype, TYPES_FLOAT) ? image->facts.dtype : SARD_FLOAT16;
    DType wide = dtype == SARD_FLOAT64 ? dtype : SARD_FLOAT32;
    Value *y = OP(b, "Mul", build_cast(b, image, wide),
                  build_scalar(b, wide, float_setting(node, "scale")));
    y = build_affine(b, OP(b, "Sub", y, build_cast(b, node->inputs[1], wide)), node->inputs[2],
                     NULL);
    results[0] = build_cast(b, OP(b, "Pad", y, INTS(b, 0, 1), NULL, INTS(b, -1)), dtype);
}

OPERATORS(graphcore_layers) = {
    {COMPOSITE(GroupNormalization, expand_group_norm),
     .roles = {[SCALE] = ROLE_WEIGHT, ROLE_WEIGHT}},
    {COMPOSITE(BatchNormalization, expand_batch_norm),
     .roles = {[SCALE] = ROLE_WEIGHT, ROLE_WEIGHT, ROLE_STATISTIC, ROLE_STATISTIC}},
    {COMPOSITE(LSTM, expand_lstm), .roles = {[WEIGHTS] = ROLE_WEIGHT, ROLE_WEIGHT, ROLE_OPERAND}},
    {COMPOSITE(ShapedDropout, expand_shaped_dropout), .roles = {ROLE_OPERAND}},
    {COMPOSITE(NormalizeImage, expand_normalize_image)},
    END_OF_OPERATORS,
};
