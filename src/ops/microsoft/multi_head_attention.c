/* ONNX Runtime's MultiHeadAttention. An input of rank 5, [batch, length, heads, parts, size], holds
 * several of the queries, keys and values. */
#include "ir/schema.h"
#include "ops/microsoft/padding_mask.h"

enum { QUERY, KEY, VALUE, BIAS, MASK, SCORE_BIAS, PAST_KEY, PAST_VALUE, PAST_LENGTH, INDIRECTION };
enum { Y, PRESENT_KEY, PRESENT_VALUE, SCORES };
enum { PARTS = 3, PART_AXIS = 3, STACKED_RANK = 5 };

/* The input that holds a part: its own, or else the last one before it. */
static int holder_of(const Node *node, int part) {
    while (!node_input(node, part))
        part--;
    return part;
}

static Status infer_part(const Infer *in, int part, HeadShape *shape) {
    int holder = holder_of(in->node, part);
    const Facts *x = in->inputs[holder];
    int64_t heads;
    TRY(infer_head_count(in, "num_heads", &heads));
    if (holder == VALUE || holder_of(in->node, VALUE) != holder) {
        if (holder != part)
            return INFER_FAIL(in, "it has values but no keys");
        if (part == QUERY)
            TRY(infer_rank(in, x, "query", 3));
        TRY(infer_heads(in, x, "num_heads", shape));
        return dim_differ(shape->heads, dim_of(heads))
                   ? INFER_FAIL(in, "an input has %s heads, which is not num_heads",
                                dim_text(shape->heads).text)
                   : SARD_OK;
    }
    TRY(infer_rank(in, x, holder == QUERY ? "query, without keys," : "key, without values,",
                   STACKED_RANK));
    *shape = (HeadShape){x->dims[0], x->dims[1], dim_of(heads), x->dims[4]};
    return infer_same_shape(
        in, x, STACKED_RANK,
        (Dim[]){shape->batch, shape->length, shape->heads, dim_of(PARTS - holder), shape->size});
}

static Status check_bias(const Infer *in, const Facts *bias, const AttentionShape *shape) {
    Dim sizes = dim_add(in->symbols, dim_add(in->symbols, shape->query.size, shape->key.size),
                        shape->value.size);
    Dim length = dim_multiply(in->symbols, shape->query.heads, sizes);
    return bias ? infer_same_shape(in, bias, 1, &length) : SARD_OK;
}

static Status infer(Infer *in) {
    DType dtype = in->inputs[QUERY]->dtype;
    AttentionShape shape;
    TRY(infer_refuse(in, infer_input(in, PAST_LENGTH), "past_sequence_length"));
    TRY(infer_refuse(in, infer_input(in, INDIRECTION), "cache_indirection"));
    TRY(infer_refuse(in, has_output(in->node, SCORES), "output qk"));
    TRY(infer_part(in, QUERY, &shape.query));
    TRY(infer_part(in, KEY, &shape.key));
    TRY(infer_part(in, VALUE, &shape.value));
    TRY(infer_attention(in, &shape));
    TRY(check_bias(in, infer_input(in, BIAS), &shape));
    TRY(infer_past(in, infer_input(in, PAST_KEY), infer_input(in, PAST_VALUE), &shape));
    TRY(infer_padding_mask(in, infer_input(in, MASK), &shape));
    TRY(infer_score_bias(in, infer_input(in, SCORE_BIAS), &shape));
    TRY(infer_output_by_head(in, PRESENT_KEY, dtype, shape.key));
    TRY(infer_output_by_head(in, PRESENT_VALUE, dtype, shape.value));
    return infer_packed_output(in, Y, dtype, attended_shape(&shape));
}

static Value *packed_part(Builder *b, const Node *node, int part) {
    int holder = holder_of(node, part);
    Value *x = node->inputs[holder];
    if (x->facts.rank == STACKED_RANK)
        return build_packed_heads(b, OP_WITH(b, "Gather", ATTRS(attr_int("axis", PART_AXIS)), x,
                                             build_int(b, part - holder)));
    return x->facts.rank == 4 ? build_packed_heads(b, build_swapped_heads(b, x)) : x;
}

/* Keys and values that come by head are from a cache, and have their bias already. */
static Attending biased_parts(Builder *b, const Node *node) {
    Value *bias = node_input(node, BIAS), *parts[PARTS], *widths[PARTS], *biases[PARTS] = {NULL};
    for (int i = 0; i < PARTS; i++) {
        parts[i] = packed_part(b, node, i);
        widths[i] = build_size_of(b, parts[i], 2);
    }
    if (bias)
        build_node(b, "Split", NO_ATTRS, VALUES(bias, build_concat(b, 0, widths, PARTS)), biases,
                   PARTS);
    for (int i = 0; i < PARTS; i++) {
        Value *given = node->inputs[holder_of(node, i)];
        parts[i] = build_by_position(
            b, node, given->facts.rank == 4 ? given : build_plus(b, parts[i], biases[i]),
            "num_heads");
    }
    return attending(node, parts[QUERY], parts[KEY], parts[VALUE]);
}

/* The first query is at the first new key. The last sees all keys, even if there are more of them.
 */
static Value *query_offsets(Builder *b, const Attending *a, Value *past) {
    Value *offset = past ? build_size_of(b, past, 2) : INTS(b, 0),
          *queries = build_size_of(b, a->query, 1);
    Value *steps = build_counting_along(b, queries, QUERY_AXIS, SCORE_RANK);
    Value *is_last = OP(b, "Equal", steps, OP(b, "Sub", queries, INTS(b, 1)));
    return OP(b, "Where", is_last, build_size_of(b, a->key, 1), offset);
}

static void expand(Builder *b, const Node *node, Value **results) {
    Value *past = node_input(node, PAST_KEY), *outputs[SCORES + 1];
    Attending a = biased_parts(b, node);
    outputs[PRESENT_KEY] = build_present(b, past, &a.key);
    outputs[PRESENT_VALUE] = build_present(b, node_input(node, PAST_VALUE), &a.value);
    attending_add_masks(b, node, &a, node_input(node, MASK), query_offsets(b, &a, past));
    attending_add_bias(b, &a, node_input(node, SCORE_BIAS));
    outputs[Y] = build_packed_heads(
        b, build_cast(b, build_attention(b, &a), node->inputs[QUERY]->facts.dtype));
    outputs[SCORES] = outputs[Y]; /* nothing reads it */
    set_results(node, outputs, results);
}

#define OPTIONAL_FLOATS(name)                                                                      \
    { name, SCHEMA_FLOATS, QUERY, true }
#define OPTIONAL_INTS(name)                                                                        \
    { name, SCHEMA_TYPE(SARD_INT32), -1, true }

OPERATORS(multi_head_attention) = {
    {.name = "com.microsoft.MultiHeadAttention",
     .oldest = 1,
     .roles = {[BIAS] = ROLE_WEIGHT},
     .schema = SCHEMA(
         SCHEMA_INPUTS(1, {"query", SCHEMA_FLOATS}, OPTIONAL_FLOATS("key"),
                       OPTIONAL_FLOATS("value"), OPTIONAL_FLOATS("bias"),
                       OPTIONAL_INTS("key_padding_mask"), OPTIONAL_FLOATS("attention_bias"),
                       OPTIONAL_FLOATS("past_key"), OPTIONAL_FLOATS("past_value"),
                       OPTIONAL_INTS("past_sequence_length"), OPTIONAL_INTS("cache_indirection")),
         SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS}, {SCHEMA_FLOATS}, {SCHEMA_FLOATS}, {SCHEMA_FLOATS, -1}),
         SCHEMA_ATTRS({"mask_filter_value", ATTR_FLOAT}, {"num_heads", ATTR_INT, true},
                      {"scale", ATTR_FLOAT}, {"unidirectional", ATTR_INT})),
     .infer = infer,
     .expand = expand},
    END_OF_OPERATORS,
};
