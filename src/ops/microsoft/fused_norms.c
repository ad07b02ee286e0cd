/* ONNX Runtime's normalisations, most of them fused with the sum that comes before. */
#include "ir/schema.h"
#include "ops/attention/forms.h"

enum { X, SKIP, GAMMA };
enum { Y, MEAN, INVERSE_DEVIATION, SUM };

static const float SKIP_EPSILON = 1e-12F;

static Attr epsilon_of(const Node *node, float fallback) {
    return attr_float("epsilon", node_float(node, "epsilon", fallback));
}

/* Every input from `first` to `end` - 1 that is there has one element for each feature. */
static Status check_vectors(const Infer *in, int first, int end, Dim features) {
    for (int i = first; i < MIN(end, in->input_count); i++)
        if (in->inputs[i])
            TRY(infer_same_shape(in, in->inputs[i], 1, &features));
    return SARD_OK;
}

/* 1 / sqrt(the mean square + epsilon) */
static Value *inverse_magnitude(Builder *b, Value *x, uint32_t axes, Attr epsilon) {
    Value *mean_square = build_reduce(b, "ReduceMean", OP(b, "Mul", x, x), axes, true);
    return OP(b, "Reciprocal",
              OP(b, "Sqrt", OP(b, "Add", mean_square, build_scalar_like(b, x, epsilon.real))));
}

static Status infer_skip(Infer *in) {
    const Facts *x = in->inputs[X];
    if (x->rank < 2)
        return INFER_FAIL(in, "its input must have rank 2 or more");
    TRY(infer_broadcasts_to(in, in->inputs[SKIP], x->rank, x->dims));
    TRY(check_vectors(in, GAMMA, in->input_count, facts_dim(x, -1)));
    DimList rows = facts_shape(x);
    rows.at[x->rank - 1] = dim_of(1);
    TRY(infer_output(in, MEAN, SARD_FLOAT32, rows.count, rows.at));
    TRY(infer_output(in, INVERSE_DEVIATION, SARD_FLOAT32, rows.count, rows.at));
    TRY(infer_output_like(in, SUM, x));
    return infer_like_input(in);
}

static Value *widened_input(Builder *b, const Node *node, int index) {
    return node_input(node, index) ? build_widened(b, node->inputs[index]) : NULL;
}

/* The statistics are worked out apart, so that they cost nothing unless they are read. */
static void expand_skip(Builder *b, const Node *node, Value **results) {
    bool is_centred = node_is(node, "com.microsoft.SkipLayerNormalization");
    const Facts *x = &node->inputs[X]->facts;
    Attr epsilon = epsilon_of(node, SKIP_EPSILON);
    uint32_t features = 1U << (x->rank - 1);
    Value *biased =
        build_plus(b, widened_input(b, node, X), widened_input(b, node, GAMMA + 1 + is_centred));
    Value *sum = build_reshape_like(b, OP(b, "Add", biased, widened_input(b, node, SKIP)), biased);
    Value *y = OP_WITH(b, is_centred ? "LayerNormalization" : "RMSNormalization", ATTRS(epsilon),
                       sum, widened_input(b, node, GAMMA),
                       is_centred ? widened_input(b, node, GAMMA + 1) : NULL);
    Value *mean = build_reduce(b, "ReduceMean", sum, features, true);
    Value *inverse =
        inverse_magnitude(b, is_centred ? OP(b, "Sub", sum, mean) : sum, features, epsilon);
    Value *outputs[] = {
        build_cast(b, y, x->dtype),
        build_cast(b, is_centred ? mean : build_filled_like(b, mean, 0), SARD_FLOAT32),
        build_cast(b, inverse, SARD_FLOAT32), build_cast(b, sum, x->dtype)};
    set_results(node, outputs, results);
}

static Status infer_simplified(Infer *in) {
    const Facts *x = in->inputs[X];
    int64_t stash = node_int(in->node, "stash_type", SARD_FLOAT32);
    TRY(op_find("RMSNormalization")->infer(in));
    if (stash != SARD_FLOAT32 && stash != SARD_FLOAT64)
        return INFER_FAIL(in, "its stash_type must be float32 or float64");
    DimList rows = facts_shape(x);
    for (int axis = normalised_axis(node_int(in->node, "axis", -1), x->rank); axis < x->rank;
         axis++)
        rows.at[axis] = dim_of(1);
    return infer_output(in, 1, (DType)stash, rows.count, rows.at);
}

static void expand_simplified(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[X];
    int axis = normalised_axis(node_int(node, "axis", -1), x->facts.rank);
    results[Y] = OP_WITH(b, "RMSNormalization", node->attrs, x, node->inputs[1]);
    if (node->output_count > 1) {
        Value *inverse = inverse_magnitude(b, build_widened(b, x), axis_range(axis, x->facts.rank),
                                           epsilon_of(node, 1e-5F));
        results[1] = build_cast(b, inverse, node->outputs[1]->facts.dtype);
    }
}

enum { WORDS, SEGMENTS, WORD_TABLE, POSITION_TABLE, SEGMENT_TABLE, SCALE, SHIFT, MASK, POSITIONS };
enum { LENGTHS = 1, EMBEDDED };

static Status infer_embed(Infer *in) {
    const Facts *const *x = in->inputs, *mask = infer_input(in, MASK),
                       *positions = infer_input(in, POSITIONS);
    TRY(infer_rank(in, x[WORDS], "input_ids", 2));
    TRY(infer_rank(in, x[WORD_TABLE], "word_embedding", 2));
    Dim shape[] = {x[WORDS]->dims[0], x[WORDS]->dims[1], x[WORD_TABLE]->dims[1]};
    if (!x[SEGMENTS] != !x[SEGMENT_TABLE])
        return INFER_FAIL(in, "it needs both segment_ids and segment_embedding, or neither");
    for (int i = POSITION_TABLE; i <= SEGMENT_TABLE && x[i]; i++) {
        TRY(infer_rank(in, x[i], i == POSITION_TABLE ? "position_embedding" : "segment_embedding",
                       2));
        TRY(infer_same_shape(in, x[i], 2, (Dim[]){x[i]->dims[0], shape[2]}));
    }
    TRY(check_vectors(in, SCALE, SHIFT + 1, shape[2]));
    if (x[SEGMENTS])
        TRY(infer_same_shape(in, x[SEGMENTS], 2, shape));
    if (mask)
        TRY(infer_same_shape(in, mask, 2, shape));
    if (positions)
        TRY(infer_broadcasts_to(in, positions, 2, shape));
    TRY(infer_output(in, LENGTHS, SARD_INT32, 1, shape));
    TRY(infer_output(in, EMBEDDED, x[WORD_TABLE]->dtype, 3, shape));
    return infer_output(in, Y, x[WORD_TABLE]->dtype, 3, shape);
}

static Value *look_up(Builder *b, Value *table, Value *indices) {
    return table ? build_widened(b, OP(b, "Gather", table, indices)) : NULL;
}

static void expand_embed(Builder *b, const Node *node, Value **results) {
    Value *const *x = node->inputs, *mask = node_input(node, MASK),
                 *positions = node_input(node, POSITIONS);
    DType dtype = x[WORD_TABLE]->facts.dtype;
    if (!positions)
        positions = build_counting_along(b, build_size_of(b, x[WORDS], 1), 0, 1);
    Value *sum =
        OP(b, "Add", look_up(b, x[WORD_TABLE], x[WORDS]), look_up(b, x[POSITION_TABLE], positions));
    sum = build_plus(b, sum, look_up(b, x[SEGMENT_TABLE], x[SEGMENTS]));
    Value *y = OP_WITH(b, "LayerNormalization", ATTRS(epsilon_of(node, SKIP_EPSILON)), sum,
                       build_widened(b, x[SCALE]), build_widened(b, x[SHIFT]));
    Value *is_word = mask ? OP(b, "Equal", mask, build_scalar_like(b, mask, 1)) : NULL;
    Value *lengths =
        mask ? build_reduce(b, "ReduceSum", build_cast(b, is_word, SARD_INT32), 1U << 1, false)
             : build_zeros(b, SARD_INT32, build_size_of(b, x[WORDS], 0));
    set_results(node, (Value *[]){build_cast(b, y, dtype), lengths, build_cast(b, sum, dtype)},
                results);
}

static Status infer_groups(Infer *in) {
    const Facts *x = in->inputs[X];
    int64_t activation = node_int(in->node, "activation", 0);
    if (activation != 0 && activation != 1)
        return INFER_FAIL(in, "its activation must be 0, for none, or 1, for SiLU");
    TRY(infer_rank(in, x, "X", 4));
    Dim channels = x->dims[node_int(in->node, "channels_last", 1) ? 3 : 1], group_size;
    TRY(infer_share(in, channels, node_int(in->node, "groups", 0), &group_size));
    TRY(check_vectors(in, 1, in->input_count, channels));
    return infer_like_input(in);
}

static void expand_groups(Builder *b, const Node *node, Value **results) {
    bool is_channels_last = node_int(node, "channels_last", 1) != 0;
    Value *x = widened_input(b, node, X);
    if (is_channels_last)
        x = build_transpose(b, x, (const int64_t[]){0, 3, 1, 2});
    Value *y =
        OP_WITH(b, "GroupNormalization",
                ATTRS(attr_int("num_groups", node_int(node, "groups", 0)), epsilon_of(node, 1e-5F)),
                x, build_cast(b, node->inputs[1], x->facts.dtype),
                build_cast(b, node->inputs[2], x->facts.dtype));
    if (node_int(node, "activation", 0))
        y = build_swish(b, y, 1);
    if (is_channels_last && b->status == SARD_OK)
        y = build_transpose(b, y, (const int64_t[]){0, 2, 3, 1});
    results[0] = build_cast(b, y, node->inputs[X]->facts.dtype);
}

#define FLOAT32 SCHEMA_TYPE(SARD_FLOAT32)
#define INT32 SCHEMA_TYPE(SARD_INT32)
#define SKIP_NORM(...)                                                                             \
    .oldest = 1, .roles = {[GAMMA] = ROLE_WEIGHT, ROLE_WEIGHT, ROLE_WEIGHT}, .infer = infer_skip,  \
    .expand = expand_skip,                                                                         \
    .schema = SCHEMA(                                                                              \
        SCHEMA_INPUTS(3, {"input", SCHEMA_FLOATS}, {"skip", SCHEMA_FLOATS},                        \
                      {"gamma", SCHEMA_FLOATS}, __VA_ARGS__),                                      \
        SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS, X}, {FLOAT32, -1}, {FLOAT32, -1}, {SCHEMA_FLOATS, X}),   \
        SCHEMA_ATTRS({"epsilon", ATTR_FLOAT}))

OPERATORS(fused_norms) = {
    {.name = "com.microsoft.SkipLayerNormalization",
     SKIP_NORM({"beta", SCHEMA_FLOATS, X, true}, {"bias", SCHEMA_FLOATS, X, true})},
    {.name = "com.microsoft.SkipSimplifiedLayerNormalization",
     SKIP_NORM({"bias", SCHEMA_FLOATS, X, true})},
    /* ONNX Runtime has this one in ONNX's own domain. */
    {.name = "SimplifiedLayerNormalization",
     .oldest = 1,
     .roles = {[1] = ROLE_WEIGHT},
     .schema = SCHEMA(SCHEMA_INPUTS(2, {"X", SCHEMA_FLOATS}, {"scale", SCHEMA_FLOATS, -1}),
                      SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS, 1}, {SCHEMA_FLOATS, -1}),
                      SCHEMA_ATTRS({"axis", ATTR_INT}, {"epsilon", ATTR_FLOAT},
                                   {"stash_type", ATTR_INT})),
     .infer = infer_simplified,
     .expand = expand_simplified},
    {.name = "com.microsoft.EmbedLayerNormalization",
     .oldest = 1,
     .roles = {[WORD_TABLE] = ROLE_WEIGHT, ROLE_WEIGHT, ROLE_WEIGHT},
     .schema = SCHEMA(
         SCHEMA_INPUTS(7, {"input_ids", INT32}, {"segment_ids", INT32, WORDS, true},
                       {"word_embedding", SCHEMA_FLOATS, WORD_TABLE},
                       {"position_embedding", SCHEMA_FLOATS, WORD_TABLE},
                       {"segment_embedding", SCHEMA_FLOATS, WORD_TABLE, true},
                       {"gamma", SCHEMA_FLOATS, WORD_TABLE}, {"beta", SCHEMA_FLOATS, WORD_TABLE},
                       {"mask", INT32, WORDS, true}, {"position_ids", INT32, WORDS, true}),
         SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS, WORD_TABLE}, {INT32, WORDS},
                        {SCHEMA_FLOATS, WORD_TABLE}),
         SCHEMA_ATTRS({"epsilon", ATTR_FLOAT}, {"mask_index_type", ATTR_INT})),
     .infer = infer_embed,
     .expand = expand_embed},
    {.name = "com.microsoft.GroupNorm",
     .oldest = 1,
     .roles = {[1] = ROLE_WEIGHT, ROLE_WEIGHT},
     .schema = SCHEMA(SCHEMA_INPUTS(3, {"X", SCHEMA_FLOATS}, {"gamma", SCHEMA_FLOATS, 1},
                                    {"beta", SCHEMA_FLOATS, 1}),
                      SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS, X}),
                      SCHEMA_ATTRS({"activation", ATTR_INT, true}, {"channels_last", ATTR_INT},
                                   {"epsilon", ATTR_FLOAT}, {"groups", ATTR_INT, true})),
     .infer = infer_groups,
     .expand = expand_groups},
    END_OF_OPERATORS,
};
