/* ONNX Runtime's Attention and QAttention: self-attention with its projection in front. */
#include "ir/schema.h"
#include "ops/attention/rotation.h"
#include "ops/microsoft/padding_mask.h"

enum { X, WEIGHTS, BIAS };
enum { MASK = BIAS + 1, PAST, SCORE_BIAS };
enum { X_SCALE = BIAS + 1, WEIGHT_SCALE, QUANTIZED_MASK, X_ZERO, WEIGHT_ZERO, QUANTIZED_PAST };
enum { Y, PRESENT };
enum { QUERY, KEY, VALUE, PARTS };

static const double ROTARY_BASE = 10000;

static Status infer_widths(const Infer *in, Dim total, Dim *widths) {
    const Attr *given = node_attr(in->node, "qkv_hidden_sizes");
    if (!given) {
        TRY(infer_share(in, total, PARTS, &widths[QUERY]));
        widths[KEY] = widths[VALUE] = widths[QUERY];
        return SARD_OK;
    }
    bool fits = given->count == PARTS;
    for (int i = 0; fits && i < PARTS; i++) {
        fits = given->ints[i] > 0 && given->ints[i] <= INT32_MAX;
        widths[i] = dim_of(given->ints[i]);
    }
    if (!fits ||
        dim_differ(total, dim_of(given->ints[QUERY] + given->ints[KEY] + given->ints[VALUE])))
        return INFER_FAIL(in, "its qkv_hidden_sizes must be three sizes that add up to %s",
                          dim_text(total).text);
    return SARD_OK;
}

static Status infer_projection(const Infer *in, AttentionShape *shape) {
    const Facts *x = in->inputs[X], *weights = in->inputs[WEIGHTS], *bias = infer_input(in, BIAS);
    HeadShape *parts[] = {&shape->query, &shape->key, &shape->value};
    Dim widths[PARTS];
    int64_t heads;
    TRY(infer_rank(in, x, "input", 3));
    TRY(infer_rank(in, weights, "weights", 2));
    TRY(infer_same_shape(in, weights, 2, (Dim[]){x->dims[2], weights->dims[1]}));
    if (bias)
        TRY(infer_same_shape(in, bias, 1, &weights->dims[1]));
    TRY(infer_head_count(in, "num_heads", &heads));
    TRY(infer_widths(in, weights->dims[1], widths));
    for (int i = 0; i < PARTS; i++) {
        *parts[i] = (HeadShape){x->dims[0], x->dims[1], dim_of(heads)};
        TRY(infer_share(in, widths[i], heads, &parts[i]->size));
    }
    return infer_attention(in, shape);
}

/* The past and the present hold keys and values together, as [2, batch, heads, length, size]. */
static Status infer_state(Infer *in, DType dtype, const Facts *past, AttentionShape *shape) {
    HeadShape *key = &shape->key;
    if ((past || in->output_count > PRESENT) && dim_differ(key->size, shape->value.size))
        return INFER_FAIL(in, "a past or present needs keys and values of one size");
    if (past) {
        TRY(infer_rank(in, past, "past", 5));
        TRY(infer_same_shape(in, past, 5,
                             (Dim[]){dim_of(2), key->batch, key->heads, past->dims[3], key->size}));
        key->length = dim_add(in->symbols, key->length, past->dims[3]);
    }
    return infer_output(in, PRESENT, dtype, 5,
                        (Dim[]){dim_of(2), key->batch, key->heads, key->length, key->size});
}

static Status infer_attending(Infer *in, DType dtype, int mask, int past, AttentionShape *shape) {
    int64_t turned = node_int(in->node, "rotary_embedding_dim", 0);
    TRY(infer_refuse(in, node_int(in->node, "past_present_share_buffer", 0),
                     "past_present_share_buffer"));
    TRY(infer_projection(in, shape));
    if (node_int(in->node, "do_rotary", 0))
        TRY(infer_turned_features(in, turned ? dim_of(turned) : shape->key.size, shape->key.size));
    TRY(infer_state(in, dtype, infer_input(in, past), shape));
    TRY(infer_padding_mask(in, infer_input(in, mask), shape));
    return infer_packed_output(in, Y, dtype, attended_shape(shape));
}

static Status infer(Infer *in) {
    AttentionShape shape;
    TRY(infer_attending(in, in->inputs[X]->dtype, MASK, PAST, &shape));
    return infer_score_bias(in, infer_input(in, SCORE_BIAS), &shape);
}

static Status infer_quantized(Infer *in) {
    AttentionShape shape;
    TRY(infer_attending(in, in->inputs[BIAS]->dtype, QUANTIZED_MASK, QUANTIZED_PAST, &shape));
    for (int i = X_SCALE; i < MIN(in->input_count, QUANTIZED_PAST); i++) {
        Dim most = i == WEIGHT_SCALE || i == WEIGHT_ZERO ? in->inputs[WEIGHTS]->dims[1] : dim_of(1);
        if (in->inputs[i] && i != QUANTIZED_MASK)
            TRY(infer_broadcasts_to(in, in->inputs[i], 1, &most));
    }
    return SARD_OK;
}

static Attending split_projection(Builder *b, const Node *node, Value *projected) {
    Value *widths = build_attr_ints(b, node, "qkv_hidden_sizes"), *parts[PARTS];
    if (!widths) {
        Value *third = OP(b, "Div", build_size_of(b, projected, 2), INTS(b, PARTS));
        widths = build_concat(b, 0, VALUES(third, third, third));
    }
    build_node(b, "Split", ATTRS(attr_int("axis", 2)), VALUES(projected, widths), parts, PARTS);
    for (int i = 0; i < PARTS; i++)
        parts[i] = build_by_position(b, node, parts[i], "num_heads");
    return attending(node, parts[QUERY], parts[KEY], parts[VALUE]);
}

/* With no tables to read, pair i of n turns by position / ROTARY_BASE ^ (i / n). */
static void rotate(Builder *b, const Node *node, Attending *a, Value *offset) {
    Rotation rotation = {0};
    rotation_configure(b, node, &rotation);
    Value *pairs =
        OP(b, "Div", rotation.turned ? rotation.turned : build_size_of(b, a->key, 3), INTS(b, 2));
    Value *exponents = OP(b, "Div", build_cast(b, build_counting_along(b, pairs, 0, 1), a->dtype),
                          build_cast(b, pairs, a->dtype));
    Value *positions = build_token_positions(b, offset, build_size_of(b, a->key, 1));
    Value *angles = OP(b, "Div", build_with_axis(b, build_cast(b, positions, a->dtype), -1),
                       OP(b, "Pow", build_scalar(b, a->dtype, ROTARY_BASE), exponents));
    rotation.cos = OP(b, "Cos", angles);
    rotation.sin = OP(b, "Sin", angles);
    a->query = build_rotated(b, a->query, 2, &rotation);
    a->key = build_rotated(b, a->key, 2, &rotation);
}

/* Half `index` of the present. */
static Value *remembered(Builder *b, Value *past, int index, Value **x) {
    return build_with_axis(
        b, build_present(b, past ? OP(b, "Gather", past, build_int(b, index)) : NULL, x), 0);
}

static void attend(Builder *b, const Node *node, Attending *a, Value *mask, Value *past,
                   Value **results) {
    Value *offset = past ? build_size_of(b, past, 3) : INTS(b, 0);
    if (node_int(node, "do_rotary", 0))
        rotate(b, node, a, offset);
    Value *keys = remembered(b, past, 0, &a->key), *values = remembered(b, past, 1, &a->value);
    attending_add_masks(b, node, a, mask, offset);
    results[Y] =
        build_packed_heads(b, build_cast(b, build_attention(b, a), node->outputs[Y]->facts.dtype));
    if (node->output_count > PRESENT)
        results[PRESENT] = build_concat(b, 0, VALUES(keys, values));
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *product = OP(b, "MatMul", node->inputs[X], node->inputs[WEIGHTS]);
    Attending a = split_projection(b, node, build_plus(b, product, node_input(node, BIAS)));
    attending_add_bias(b, &a, node_input(node, SCORE_BIAS));
    attend(b, node, &a, node_input(node, MASK), node_input(node, PAST), results);
}

static void expand_quantized(Builder *b, const Node *node, Value **results) {
    Value *const *x = node->inputs;
    Value *sums = OP(b, "MatMulInteger", x[X], x[WEIGHTS], node_input(node, X_ZERO),
                     node_input(node, WEIGHT_ZERO));
    Value *scale = OP(b, "Mul", build_widened(b, x[X_SCALE]), build_widened(b, x[WEIGHT_SCALE]));
    Value *product = OP(b, "Mul", build_cast(b, sums, scale->facts.dtype), scale);
    Attending a = split_projection(
        b, node, OP(b, "Add", build_cast(b, product, x[BIAS]->facts.dtype), x[BIAS]));
    attend(b, node, &a, node_input(node, QUANTIZED_MASK), node_input(node, QUANTIZED_PAST),
           results);
}

#define INT32 SCHEMA_TYPE(SARD_INT32)
#define BYTES (SCHEMA_TYPE(SARD_INT8) | SCHEMA_TYPE(SARD_UINT8))
#define ATTRIBUTES(...)                                                                            \
    SCHEMA_ATTRS({"do_rotary", ATTR_INT}, {"mask_filter_value", ATTR_FLOAT},                       \
                 {"num_heads", ATTR_INT, true}, {"past_present_share_buffer", ATTR_INT},           \
                 {"unidirectional", ATTR_INT}, __VA_ARGS__)

OPERATORS(projected_attention) = {
    {.name = "com.microsoft.Attention",
     .oldest = 1,
     .roles = {[WEIGHTS] = ROLE_WEIGHT, ROLE_WEIGHT},
     .schema = SCHEMA(
         SCHEMA_INPUTS(2, {"input", SCHEMA_FLOATS}, {"weights", SCHEMA_FLOATS},
                       {"bias", SCHEMA_FLOATS, X, true}, {"mask_index", INT32, -1, true},
                       {"past", SCHEMA_FLOATS, X, true}, {"attention_bias", SCHEMA_FLOATS, X, true},
                       {"past_sequence_length", INT32, -1, true}),
         SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS, X}, {SCHEMA_FLOATS, X}),
         ATTRIBUTES({"qkv_hidden_sizes", ATTR_INTS}, {"rotary_embedding_dim", ATTR_INT},
                    {"scale", ATTR_FLOAT})),
     .infer = infer,
     .expand = expand},
    {.name = "com.microsoft.QAttention",
     .oldest = 1,
     .roles = {[BIAS] = ROLE_WEIGHT},
     .schema =
         SCHEMA(SCHEMA_INPUTS(5, {"input", BYTES}, {"weight", BYTES, WEIGHTS},
                              {"bias", SCHEMA_FLOATS, BIAS}, {"input_scale", SCHEMA_FLOATS, BIAS},
                              {"weight_scale", SCHEMA_FLOATS, BIAS},
                              {"mask_index", INT32, -1, true}, {"input_zero_point", BYTES, X, true},
                              {"weight_zero_point", BYTES, WEIGHTS, true},
                              {"past", SCHEMA_FLOATS, BIAS, true}),
                SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS, BIAS}, {SCHEMA_FLOATS, BIAS}),
                ATTRIBUTES({"scale", ATTR_FLOAT})),
     .infer = infer_quantized,
     .expand = expand_quantized},
    END_OF_OPERATORS,
};
