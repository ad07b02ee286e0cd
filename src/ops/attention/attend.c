#include "ops/attention/attend.h"

#include <math.h>

enum { BATCH, POSITION, HEAD, FEATURE };

/* Wider than any sequence, yet it cannot overflow when added to a position. */
static const int64_t WIDEST_WINDOW = INT64_MAX / 4;

static Status check_equal(const Infer *in, Dim a, Dim b, const char *what) {
    if (dim_differ(a, b))
        return INFER_FAIL(in, "%s, %s and %s, differ", what, dim_text(a).text, dim_text(b).text);
    return SARD_OK;
}

Status infer_attention(const Infer *in, const AttentionShape *shape) {
    HeadShape q = shape->query, k = shape->key, v = shape->value;
    TRY(check_equal(in, q.batch, k.batch, "the batch sizes of the queries and keys"));
    TRY(check_equal(in, q.size, k.size, "the head sizes of the queries and keys"));
    TRY(check_equal(in, k.batch, v.batch, "the batch sizes of the keys and values"));
    TRY(check_equal(in, k.length, v.length, "the lengths of the keys and values"));
    TRY(check_equal(in, k.heads, v.heads, "the numbers of key and value heads"));
    if (dim_is(k.heads, 0) || (dim_is_fixed(q.heads) && dim_is_fixed(k.heads) &&
                               q.heads.constant % k.heads.constant != 0))
        return INFER_FAIL(in, "%s query heads cannot share %s key heads evenly",
                          dim_text(q.heads).text, dim_text(k.heads).text);
    return SARD_OK;
}

static Status lengthen(const Infer *in, const Facts *past, Dim length, HeadShape *shape) {
    TRY(infer_same_shape(in, past, 4, (Dim[]){shape->batch, shape->heads, length, shape->size}));
    shape->length = dim_add(in->symbols, shape->length, length);
    return SARD_OK;
}

Status infer_past(const Infer *in, const Facts *keys, const Facts *values, AttentionShape *shape) {
    if (!keys != !values)
        return INFER_FAIL(in, "it needs both past_key and past_value, or neither");
    if (!keys)
        return SARD_OK;
    TRY(infer_rank(in, keys, "past_key", 4));
    TRY(lengthen(in, keys, keys->dims[2], &shape->key));
    return lengthen(in, values, keys->dims[2], &shape->value);
}

Status infer_score_bias(const Infer *in, const Facts *bias, const AttentionShape *shape) {
    HeadShape q = shape->query;
    Dim scores[] = {q.batch, q.heads, q.length, shape->key.length};
    return bias ? infer_broadcasts_to(in, bias, SCORE_RANK, scores) : SARD_OK;
}

Status infer_softmax_precision(const Infer *in) {
    int64_t precision = node_int(in->node, "softmax_precision", SARD_FLOAT32);
    if (precision != SARD_FLOAT32 && precision != SARD_FLOAT64 && precision != SARD_FLOAT16 &&
        precision != SARD_BFLOAT16)
        return INFER_FAIL(in,
                          "its softmax_precision must be float16, bfloat16, float32 or float64");
    return SARD_OK;
}

HeadShape attended_shape(const AttentionShape *shape) {
    HeadShape result = shape->query;
    result.size = shape->value.size;
    return result;
}

Attending attending(const Node *node, Value *query, Value *key, Value *value) {
    bool is_double = query->facts.dtype == SARD_FLOAT64 || value->facts.dtype == SARD_FLOAT64;
    double scale = node_float(node, "scale", 0);
    return (Attending){query,
                       key,
                       value,
                       is_double ? SARD_FLOAT64 : SARD_FLOAT32,
                       scale != 0,
                       scale,
                       node_float(node, "softcap", 0)};
}

Attending attending_in_onnx(const Node *node, Value *query, Value *key, Value *value) {
    Attending a = attending(node, query, key, value);
    a.has_scale = node_attr(node, "scale") != NULL;
    if (node_int(node, "softmax_precision", 0) == SARD_FLOAT64)
        a.dtype = SARD_FLOAT64;
    return a;
}

Value *build_present(Builder *b, Value *past, Value **x) {
    Value *present = build_swapped_heads(b, *x);
    if (past) {
        present = build_concat(b, 2, VALUES(past, present));
        *x = build_swapped_heads(b, present);
    }
    return present;
}

void attending_add_bias(Builder *b, Attending *a, Value *term) {
    if (term)
        a->bias = build_plus(b, a->bias, build_cast(b, term, a->dtype));
}

void attending_allow(Builder *b, Attending *a, Value *is_allowed, double penalty) {
    attending_add_bias(b, a,
                       OP(b, "Where", is_allowed, build_scalar(b, a->dtype, 0),
                          build_scalar(b, a->dtype, penalty)));
}

Value *build_key_positions(Builder *b, const Attending *a) {
    return build_counting_along(b, build_size_of(b, a->key, POSITION), KEY_AXIS, SCORE_RANK);
}

void attending_limit_window(Builder *b, Attending *a, Value *offset, int64_t before,
                            int64_t after) {
    Value *steps =
        build_counting_along(b, build_size_of(b, a->query, POSITION), QUERY_AXIS, SCORE_RANK);
    Value *queries = OP(b, "Add", steps, build_by_example(b, offset, SCORE_RANK));
    Value *keys = build_key_positions(b, a);
    if (before != UNBOUNDED) {
        Value *first = OP(b, "Sub", queries, build_int(b, MIN(before, WIDEST_WINDOW)));
        attending_allow(b, a, OP(b, "GreaterOrEqual", keys, first), -INFINITY);
    }
    if (after != UNBOUNDED) {
        Value *last = OP(b, "Add", queries, build_int(b, MIN(after, WIDEST_WINDOW)));
        attending_allow(b, a, OP(b, "LessOrEqual", keys, last), -INFINITY);
    }
}

static bool same_size(const Value *x, int x_axis, const Value *y, int y_axis) {
    return x_axis < x->facts.rank && y_axis < y->facts.rank &&
           dim_equal(x->facts.dims[x_axis], y->facts.dims[y_axis]);
}

static bool has_size_one(const Value *x, int axis) {
    return axis < x->facts.rank && dim_is(x->facts.dims[axis], 1);
}

Value *build_padded_bias(Builder *b, const Attending *a, Value *bias) {
    int last = bias->facts.rank - 1;
    if (last < 0 || same_size(bias, last, a->key, POSITION))
        return bias;
    Value *missing = OP(b, "Sub", build_size_of(b, a->key, POSITION), build_size_of(b, bias, last));
    Value *shape = build_concat(b, 0, VALUES(build_sizes(b, bias, 0, last), missing));
    return build_concat(
        b, last, VALUES(bias, OP(b, "Expand", build_scalar_like(b, bias, -INFINITY), shape)));
}

/* The queries, and the factor that their scores still need, which is exact as a float attribute or
 * else as good as the scores. */
static Value *scaled_queries(Builder *b, const Attending *a, double *scale) {
    Value *query = build_cast(b, a->query, a->dtype);
    *scale = a->has_scale ? a->scale : 1;
    if (a->has_scale || b->status != SARD_OK)
        return query;
    Dim size = query->facts.dims[FEATURE];
    if (a->dtype == SARD_FLOAT64 || !dim_is_fixed(size))
        return OP(b, "Div", query,
                  OP(b, "Sqrt", build_cast(b, build_size_of(b, query, FEATURE), a->dtype)));
    *scale = 1 / sqrt((double)MAX(size.constant, 1));
    return query;
}

static bool shares_heads(const Attending *a) {
    return !same_size(a->query, HEAD, a->key, HEAD);
}

/* The query heads that share a key head become more rows of that one, so that no key or value is
 * copied: [batch, heads * group, rows, columns] becomes [batch, heads, group * rows, columns]. */
static Value *stacked(Builder *b, Value *x, Value *heads) {
    Value *rows = OP(b, "Mul", OP(b, "Div", build_size_of(b, x, 1), heads), build_size_of(b, x, 2));
    return build_reshape(
        b, x,
        build_concat(b, 0, VALUES(build_size_of(b, x, 0), heads, rows, build_size_of(b, x, 3))));
}

static Value *stack_groups(Builder *b, const Attending *a, Value *x) {
    return shares_heads(a) ? stacked(b, x, build_size_of(b, a->key, HEAD)) : x;
}

static Value *unstack_groups(Builder *b, const Attending *a, Value *x) {
    if (!shares_heads(a))
        return x;
    return build_reshape(
        b, x,
        build_concat(b, 0,
                     VALUES(build_size_of(b, x, 0), build_size_of(b, a->query, HEAD),
                            build_size_of(b, a->query, POSITION), build_size_of(b, x, 3))));
}

/* A bias that is the same for all heads is repeated only for the heads of one group. */
static Value *stack_bias(Builder *b, const Attending *a, Value *bias) {
    bool is_common = has_size_one(bias, 1);
    if (!shares_heads(a) || (is_common && has_size_one(bias, QUERY_AXIS)))
        return bias;
    Value *one = INTS(b, 1), *heads = build_size_of(b, a->query, HEAD),
          *key_heads = build_size_of(b, a->key, HEAD);
    Value *repeats = is_common ? OP(b, "Div", heads, key_heads) : heads;
    Value *shape =
        build_concat(b, 0, VALUES(one, repeats, build_size_of(b, a->query, POSITION), one));
    return stacked(b, OP(b, "Expand", bias, shape), is_common ? one : key_heads);
}

/* A bias of full rank that leaves every query some key, so that no NaN arises. */
typedef struct SafeBias {
    Value *bias;
    Value *is_blind; /* the queries that had none; NULL if there can be no such */
} SafeBias;

static SafeBias safe_bias(Builder *b, const Attending *a) {
    if (!a->bias)
        return (SafeBias){NULL, NULL};
    uint32_t missing = axis_range(0, SCORE_RANK - a->bias->facts.rank);
    Value *bias = missing ? OP(b, "Unsqueeze", a->bias, build_axes(b, missing)) : a->bias;
    if (!a->may_hide_all_keys)
        return (SafeBias){bias, NULL};
    Value *largest = build_reduce(b, "ReduceMax", bias, 1U << KEY_AXIS, true);
    Value *is_blind = OP(b, "Equal", largest, build_scalar(b, a->dtype, -INFINITY));
    return (SafeBias){OP(b, "Where", is_blind, build_scalar(b, a->dtype, 0), bias), is_blind};
}

static Value *zero_where(Builder *b, Value *condition, Value *x) {
    return OP(b, "Where", condition, build_scalar_like(b, x, 0), x);
}

Value *build_scores(Builder *b, const Attending *a) {
    double scale;
    Value *query = stack_groups(b, a, build_swapped_heads(b, scaled_queries(b, a, &scale)));
    Value *key = build_swapped_heads(b, build_cast(b, a->key, a->dtype));
    Value *scores = OP(b, "MatMul", query, build_swap_last_axes(b, key));
    return unstack_groups(b, a, OP(b, "Mul", scores, build_scalar(b, a->dtype, scale)));
}

Value *build_capped_scores(Builder *b, const Attending *a) {
    Value *scores = build_scores(b, a), *cap = build_scalar(b, a->dtype, a->softcap);
    return a->softcap > 0 ? OP(b, "Mul", OP(b, "Tanh", OP(b, "Div", scores, cap)), cap) : scores;
}

static Value *softmax_with_sinks(Builder *b, const Attending *a, Value *scores) {
    Value *sinks = build_by_example(b, build_cast(b, a->sinks, a->dtype), SCORE_RANK - 1);
    Value *shape = build_concat(b, 0, VALUES(build_sizes(b, scores, 0, KEY_AXIS), INTS(b, 1)));
    Value *all = build_concat(b, KEY_AXIS, VALUES(OP(b, "Expand", sinks, shape), scores));
    return build_slice_along(b, OP(b, "Softmax", all), KEY_AXIS, INTS(b, 1), NULL);
}

Value *build_probabilities(Builder *b, const Attending *a) {
    SafeBias safe = safe_bias(b, a);
    Value *scores = build_plus(b, build_capped_scores(b, a), safe.bias);
    Value *probabilities = a->sinks ? softmax_with_sinks(b, a, scores) : OP(b, "Softmax", scores);
    return safe.is_blind ? zero_where(b, safe.is_blind, probabilities) : probabilities;
}

Value *build_mixed_values(Builder *b, const Attending *a, Value *probabilities) {
    Value *value = build_swapped_heads(b, build_cast(b, a->value, a->dtype));
    Value *mixed = OP(b, "MatMul", stack_groups(b, a, probabilities), value);
    return build_swapped_heads(b, unstack_groups(b, a, mixed));
}

Value *build_attention(Builder *b, const Attending *a) {
    if (a->softcap > 0 || a->sinks)
        return build_mixed_values(b, a, build_probabilities(b, a));
    double scale;
    SafeBias safe = safe_bias(b, a);
    Value *query = scaled_queries(b, a, &scale);
    if (shares_heads(a))
        query = build_swapped_heads(b, stack_groups(b, a, build_swapped_heads(b, query)));
    Value *y = OP_WITH(b, "ai.sard.Attention", ATTRS(attr_float("scale", scale)), query,
                       build_cast(b, a->key, a->dtype), build_cast(b, a->value, a->dtype),
                       safe.bias ? stack_bias(b, a, safe.bias) : NULL);
    if (shares_heads(a))
        y = build_swapped_heads(b, unstack_groups(b, a, build_swapped_heads(b, y)));
    return safe.is_blind ? zero_where(b, build_swapped_heads(b, safe.is_blind), y) : y;
}
