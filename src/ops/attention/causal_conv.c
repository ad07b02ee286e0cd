/* A depthwise convolution along time that carries the samples it still needs from call to call. */
#include "ops/attention/forms.h"

#include <string.h>

enum { X, WEIGHTS, BIAS, PAST };
enum { Y, PRESENT };

static bool has_activation(const Node *node, const char *name) {
    return !strcmp(node_string(node, "activation", "none"), name);
}

static Status infer_history(const Infer *in, Dim taps, Dim *history) {
    int64_t dilation = node_int(in->node, "dilation", 1);
    if (dilation < 1 || dim_is(taps, 0))
        return INFER_FAIL(in, "its kernel size and dilation must be positive");
    *history = dim_multiply(in->symbols, dim_add(in->symbols, taps, dim_of(-1)), dim_of(dilation));
    if (dim_is_fixed(taps) && !dim_is_fixed(*history))
        return INFER_FAIL(in, "its dilated kernel is too long");
    return SARD_OK;
}

static Status infer(Infer *in) {
    const Facts *x = in->inputs[X], *weights = in->inputs[WEIGHTS];
    const Facts *bias = infer_input(in, BIAS), *past = infer_input(in, PAST);
    if (!has_activation(in->node, "none") && !has_activation(in->node, "silu") &&
        !has_activation(in->node, "swish"))
        return INFER_FAIL(in, "its activation must be 'none', 'silu' or 'swish', not '%s'",
                          node_string(in->node, "activation", ""));
    TRY(infer_rank(in, x, "input", 3));
    TRY(infer_rank(in, weights, "weight", 3));
    TRY(infer_same_shape(in, weights, 3, (Dim[]){x->dims[1], dim_of(1), weights->dims[2]}));
    Dim state[] = {x->dims[0], x->dims[1], dim_of(0)};
    TRY(infer_history(in, weights->dims[2], &state[2]));
    if (bias)
        TRY(infer_same_shape(in, bias, 1, &x->dims[1]));
    if (past)
        TRY(infer_same_shape(in, past, 3, state));
    TRY(infer_output(in, PRESENT, x->dtype, 3, state));
    return infer_like_input(in);
}

static Value *convolved(Builder *b, const Node *node, Value *samples) {
    Value *x = node->inputs[X], *weights = node->inputs[WEIGHTS], *bias = node_input(node, BIAS);
    Dim channels = dim_is_fixed(x->facts.dims[1]) ? x->facts.dims[1] : weights->facts.dims[0];
    int64_t dilation = node_int(node, "dilation", 1);
    if (!dim_is_fixed(channels))
        return builder_fail(b, SARD_UNSUPPORTED, "its number of channels must be fixed");
    /* Conv refuses both. */
    if (dim_is(channels, 0) || dim_is(x->facts.dims[2], 0))
        return x;
    Value *y = OP_WITH(
        b, "Conv",
        ATTRS(attr_int("group", channels.constant), attr_ints("dilations", 1, &dilation)),
        build_widened(b, samples), build_widened(b, weights), bias ? build_widened(b, bias) : NULL);
    y = build_reshape_like(b, y, x);
    return build_cast(b, has_activation(node, "none") ? y : build_swish(b, y, 1), x->facts.dtype);
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[X], *past = node_input(node, PAST);
    if (!past) {
        Value *gaps = OP(b, "Sub", build_size_of(b, node->inputs[WEIGHTS], 2), INTS(b, 1));
        Value *history = OP(b, "Mul", gaps, INTS(b, node_int(node, "dilation", 1)));
        past = build_zeros(b, x->facts.dtype,
                           build_concat(b, 0, VALUES(build_sizes(b, x, 0, 2), history)));
    }
    Value *samples = build_concat(b, 2, VALUES(past, x));
    results[Y] = convolved(b, node, samples);
    results[PRESENT] = build_slice_along(b, samples, 2, build_size_of(b, x, 2), NULL);
}

OPERATORS(causal_conv) = {
    {.name = "CausalConvWithState",
     .oldest = 27,
     .roles = {[WEIGHTS] = ROLE_WEIGHT, ROLE_WEIGHT},
     .infer = infer,
     .expand = expand},
    END_OF_OPERATORS,
};
