/* ONNX Runtime's GroupQueryAttention. Each example's new keys and values go into the cache behind
 * its own past ones. The present is as long as the past or as total_sequence_length, whichever is
 * more, so one formula serves a cache that grows and one of fixed length. */
#include "ir/schema.h"
#include "ops/attention/attend.h"
#include "ops/attention/rotation.h"

#include <math.h>
#include <string.h>

enum {
    QUERY,
    KEY,
    VALUE,
    PAST_KEY,
    PAST_VALUE,
    LAST_POSITIONS,
    TOTAL_LENGTH,
    COS,
    SIN,
    POSITIONS,
    SCORE_BIAS,
    SINKS,
    KEY_SCALE,
    VALUE_SCALE,
    QUERY_NORM,
    KEY_NORM,
    QUERY_COUNTS
};
enum { Y, PRESENT_KEY, PRESENT_VALUE, SCORES };
enum { PARTS = 3 };

static bool is_quantized(const Infer *in, const char *attribute, int scale) {
    return strcmp(node_string(in->node, attribute, "NONE"), "NONE") != 0 || infer_input(in, scale);
}

static Status check_settings(const Infer *in) {
    const Node *node = in->node;
    int64_t window = node_int(node, "local_window_size", UNBOUNDED);
    TRY(infer_refuse(in, is_quantized(in, "k_quant_type", KEY_SCALE), "k_quant_type and k_scale"));
    TRY(infer_refuse(in, is_quantized(in, "v_quant_type", VALUE_SCALE),
                     "v_quant_type and v_scale"));
    TRY(infer_refuse(in, node_int(node, "kv_cache_bit_width", 0), "kv_cache_bit_width"));
    TRY(infer_refuse(in, node_int(node, "sliding_window_cache", 0), "sliding_window_cache"));
    TRY(infer_refuse(in, node_int(node, "qk_output", 0) || has_output(node, SCORES), "qk_output"));
    TRY(infer_refuse(in, infer_input(in, QUERY_NORM) || infer_input(in, KEY_NORM),
                     "q_norm_weight and k_norm_weight"));
    if (window != UNBOUNDED && (window < 1 || !node_int(node, "causal", 1)))
        return INFER_FAIL(in, "its local_window_size must be -1, or positive in a causal node");
    return SARD_OK;
}

static Status infer_parts(const Infer *in, AttentionShape *shape) {
    const Facts *const *x = in->inputs;
    int64_t heads, key_heads;
    TRY(infer_rank(in, x[QUERY], "query", 3));
    TRY(infer_head_count(in, "num_heads", &heads));
    TRY(infer_head_count(in, "kv_num_heads", &key_heads));
    if (!x[KEY] != !x[VALUE])
        return INFER_FAIL(in, "it needs both key and value, or neither");
    HeadShape query = {x[QUERY]->dims[0], x[QUERY]->dims[1], dim_of(heads)};
    TRY(infer_share(in, x[QUERY]->dims[2], x[KEY] ? heads : heads + 2 * key_heads, &query.size));
    *shape = (AttentionShape){query, query, query};
    shape->key.heads = shape->value.heads = dim_of(key_heads);
    Dim packed[] = {query.batch, query.length,
                    dim_multiply(in->symbols, query.size, dim_of(key_heads))};
    for (int i = KEY; i <= VALUE && x[i]; i++)
        TRY(infer_same_shape(in, x[i], 3, packed));
    return infer_attention(in, shape);
}

static Status infer_present_length(Infer *in, AttentionShape *shape) {
    const Facts *past = in->inputs[PAST_KEY], *total = in->inputs[TOTAL_LENGTH];
    DimList contents;
    TRY(infer_past(in, past, in->inputs[PAST_VALUE], shape));
    TRY(infer_broadcasts_to(in, total, 1, (Dim[]){dim_of(1)}));
    in->awaits_data = !facts_contents(total, &contents) || contents.count != 1;
    Dim length = in->awaits_data ? dim_unknown(in->symbols) : contents.at[0];
    shape->key.length = shape->value.length =
        past ? dim_max(in->symbols, length, past->dims[2]) : length;
    return SARD_OK;
}

static Status check_rotation(const Infer *in, HeadShape query) {
    const Facts *cos = infer_input(in, COS), *sin = infer_input(in, SIN),
                *positions = infer_input(in, POSITIONS);
    if (!cos || !sin)
        return INFER_FAIL(in, "do_rotary needs cos_cache and sin_cache");
    TRY(infer_rank(in, cos, "cos_cache", 2));
    TRY(infer_rotation(in, cos, sin, 2, dim_add(in->symbols, cos->dims[1], cos->dims[1]),
                       query.size));
    return positions ? infer_same_shape(in, positions, 2, (Dim[]){query.batch, query.length})
                     : SARD_OK;
}

static Status check_extras(const Infer *in, AttentionShape shape) {
    const Facts *bias = infer_input(in, SCORE_BIAS), *sinks = infer_input(in, SINKS),
                *counts = infer_input(in, QUERY_COUNTS);
    const Facts *last = in->inputs[LAST_POSITIONS];
    /* Some exporters give it as [batch, 1]. */
    if (dim_differ(dim_product(in->symbols, last->dims, last->rank), shape.query.batch))
        return INFER_FAIL(in, "its seqlens_k must have one element for each example");
    if (node_int(in->node, "do_rotary", 0))
        TRY(check_rotation(in, shape.query));
    if (sinks)
        TRY(infer_same_shape(in, sinks, 1, &shape.query.heads));
    if (counts)
        TRY(infer_same_shape(in, counts, 1, &shape.query.batch));
    if (!bias)
        return SARD_OK;
    TRY(infer_rank(in, bias, "attention_bias", SCORE_RANK));
    shape.key.length = bias->dims[KEY_AXIS];
    return infer_score_bias(in, bias, &shape);
}

static Status infer(Infer *in) {
    DType dtype = in->inputs[QUERY]->dtype;
    AttentionShape shape;
    TRY(check_settings(in));
    TRY(infer_parts(in, &shape));
    TRY(infer_present_length(in, &shape));
    TRY(check_extras(in, shape));
    TRY(infer_output_by_head(in, PRESENT_KEY, dtype, shape.key));
    TRY(infer_output_by_head(in, PRESENT_VALUE, dtype, shape.value));
    return infer_packed_output(in, Y, dtype, shape.query);
}

static Attending split_parts(Builder *b, const Node *node) {
    int64_t heads = node_int(node, "num_heads", 1), key_heads = node_int(node, "kv_num_heads", 1);
    Value *parts[PARTS];
    for (int i = 0; i < PARTS && node->inputs[KEY]; i++)
        parts[i] = build_split_heads(b, node->inputs[i], INTS(b, i == QUERY ? heads : key_heads));
    if (!node->inputs[KEY]) {
        Value *all = build_split_heads(b, node->inputs[QUERY], INTS(b, heads + 2 * key_heads));
        build_node(b, "Split", ATTRS(attr_int("axis", 2)),
                   VALUES(all, INTS(b, heads, key_heads, key_heads)), parts, PARTS);
    }
    return attending(node, parts[QUERY], parts[KEY], parts[VALUE]);
}

/* Where things are in the cache. */
typedef struct Extent {
    Value *capacity;
    Value *first, *end; /* of each example's new tokens, padding apart */
} Extent;

static Extent find_extent(Builder *b, const Node *node) {
    Value *const *x = node->inputs, *counts = node_input(node, QUERY_COUNTS);
    Value *capacity = build_cast(b, build_reshape(b, x[TOTAL_LENGTH], INTS(b, 1)), SARD_INT64);
    if (x[PAST_KEY])
        capacity = OP(b, "Max", capacity, build_size_of(b, x[PAST_KEY], 2));
    Value *last = build_reshape(b, x[LAST_POSITIONS], build_size_of(b, x[QUERY], 0));
    Value *end = OP(b, "Add", build_checked_indices(b, last, capacity), INTS(b, 1));
    Value *count = counts ? build_cast(b, counts, SARD_INT64) : build_size_of(b, x[QUERY], 1);
    return (Extent){capacity, OP(b, "Max", OP(b, "Sub", end, count), INTS(b, 0)), end};
}

static void rotate(Builder *b, const Node *node, const Extent *extent, Attending *a) {
    Value *cos = node->inputs[COS], *positions = node_input(node, POSITIONS);
    if (!positions) {
        /* Padding may run past the end of the tables. */
        Value *last = build_by_example(b, OP(b, "Sub", extent->end, INTS(b, 1)), 2);
        positions = OP(
            b, "Min", build_token_positions(b, extent->first, build_size_of(b, a->query, 1)), last);
    }
    Rotation rotation = rotation_at(b, cos, node->inputs[SIN], positions);
    rotation.is_interleaved = node_int(node, "rotary_interleaved", 0) != 0;
    rotation.turned = OP(b, "Mul", build_size_of(b, cos, 1), INTS(b, 2));
    a->query = build_rotated(b, a->query, 2, &rotation);
    a->key = build_rotated(b, a->key, 2, &rotation);
}

/* Gathers the present from a row of zeros, the new rows and the past ones, in that order: a past
 * that is too short is then an index out of range. Unused rows become zeros, since whatever they
 * held, a NaN perhaps, would otherwise be multiplied into the result. */
static Value *updated_cache(Builder *b, const Extent *extent, Value *past, Value **x) {
    Value *fresh = build_swapped_heads(b, *x), *one = INTS(b, 1),
          *length = build_size_of(b, fresh, 2);
    Value *batch_and_heads = build_sizes(b, fresh, 0, 2);
    Value *zeros =
        build_zeros(b, fresh->facts.dtype,
                    build_concat(b, 0, VALUES(batch_and_heads, one, build_size_of(b, fresh, 3))));
    Value *rows = build_concat(b, 2, VALUES(zeros, fresh, past));

    Value *slots = build_counting_along(b, extent->capacity, 2, 4);
    Value *step = OP(b, "Sub", slots, build_by_example(b, extent->first, 4));
    Value *new_row =
        OP(b, "Where", OP(b, "Less", step, length), OP(b, "Add", step, one), INTS(b, 0));
    Value *past_row = OP(b, "Add", slots, OP(b, "Add", length, one));
    Value *chosen = OP(b, "Where", OP(b, "Less", step, INTS(b, 0)), past_row, new_row);
    Value *indices = OP(b, "Expand", chosen, build_concat(b, 0, VALUES(batch_and_heads, one, one)));
    Value *present = OP_WITH(b, "GatherND", ATTRS(attr_int("batch_dims", 2)), rows, indices);
    *x = build_swapped_heads(b, present);
    return present;
}

static void add_masks(Builder *b, const Node *node, const Extent *extent, Attending *a) {
    Value *bias = node_input(node, SCORE_BIAS),
          *ends = build_by_example(b, extent->end, SCORE_RANK);
    int64_t window = node_int(node, "local_window_size", UNBOUNDED);
    attending_allow(b, a, OP(b, "Less", build_key_positions(b, a), ends), -INFINITY);
    if (node_int(node, "causal", 1))
        attending_limit_window(b, a, extent->first, window == UNBOUNDED ? UNBOUNDED : window - 1,
                               0);
    if (bias)
        attending_add_bias(b, a, build_padded_bias(b, a, bias));
    a->may_hide_all_keys = bias || window != UNBOUNDED;
    a->sinks = node_input(node, SINKS);
    if (!a->sinks && node_int(node, "smooth_softmax", 0) == 1)
        a->sinks = build_scalar(b, a->dtype, 0);
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *outputs[SCORES + 1];
    Attending a = split_parts(b, node);
    Extent extent = find_extent(b, node);
    if (node_int(node, "do_rotary", 0))
        rotate(b, node, &extent, &a);
    outputs[PRESENT_KEY] = updated_cache(b, &extent, node->inputs[PAST_KEY], &a.key);
    outputs[PRESENT_VALUE] = updated_cache(b, &extent, node->inputs[PAST_VALUE], &a.value);
    add_masks(b, node, &extent, &a);
    outputs[Y] = build_packed_heads(
        b, build_cast(b, build_attention(b, &a), node->inputs[QUERY]->facts.dtype));
    outputs[SCORES] = outputs[Y]; /* nothing reads it */
    set_results(node, outputs, results);
}

#define INT32 SCHEMA_TYPE(SARD_INT32)
#define OPTIONAL(name)                                                                             \
    { name, SCHEMA_FLOATS, QUERY, true }

OPERATORS(group_query_attention) = {
    {.name = "com.microsoft.GroupQueryAttention",
     .oldest = 1,
     .schema = SCHEMA(
         SCHEMA_INPUTS(7, {"query", SCHEMA_FLOATS}, OPTIONAL("key"), OPTIONAL("value"),
                       OPTIONAL("past_key"), OPTIONAL("past_value"), {"seqlens_k", INT32, -1},
                       {"total_sequence_length", INT32, -1}, OPTIONAL("cos_cache"),
                       OPTIONAL("sin_cache"), {"position_ids", SCHEMA_TYPE(SARD_INT64), -1, true},
                       OPTIONAL("attention_bias"), OPTIONAL("head_sink"),
                       {"k_scale", SCHEMA_FLOATS, -1, true}, {"v_scale", SCHEMA_FLOATS, -1, true},
                       OPTIONAL("q_norm_weight"), OPTIONAL("k_norm_weight"),
                       {"query_seqlens", INT32, -1, true}),
         SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS}, {SCHEMA_FLOATS}, {SCHEMA_FLOATS}, {SCHEMA_FLOATS}),
         SCHEMA_ATTRS({"causal", ATTR_INT}, {"do_rotary", ATTR_INT}, {"k_norm_epsilon", ATTR_FLOAT},
                      {"k_quant_type", ATTR_STRING}, {"kv_cache_bit_width", ATTR_INT},
                      {"kv_num_heads", ATTR_INT, true}, {"local_window_size", ATTR_INT},
                      {"num_heads", ATTR_INT, true}, {"q_norm_epsilon", ATTR_FLOAT},
                      {"qk_norm_epsilon", ATTR_FLOAT}, {"qk_output", ATTR_INT},
                      {"rotary_interleaved", ATTR_INT}, {"scale", ATTR_FLOAT},
                      {"sliding_window_cache", ATTR_INT}, {"smooth_softmax", ATTR_INT},
                      {"softcap", ATTR_FLOAT}, {"v_quant_type", ATTR_STRING})),
     .infer = infer,
     .expand = expand},
    END_OF_OPERATORS,
};
