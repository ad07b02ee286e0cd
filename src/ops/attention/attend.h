/* Scaled dot-product attention, as every attention operator expands to it. Queries, keys and values
 * are by position. Scores are [batch, query heads, queries, keys], and a bias broadcasts to them.
 */
#ifndef SARD_OPS_ATTENTION_ATTEND_H
#define SARD_OPS_ATTENTION_ATTEND_H

#include "ops/attention/forms.h"

enum { SCORE_RANK = 4, QUERY_AXIS = 2, KEY_AXIS = 3, UNBOUNDED = -1 };

typedef struct AttentionShape {
    HeadShape query, key, value;
} AttentionShape;

/* Checks that they fit together. Adjacent query heads may share a key head. */
Status infer_attention(const Infer *in, const AttentionShape *shape);
/* Checks past keys and values, which are by head and may both be NULL, and adds their length. */
Status infer_past(const Infer *in, const Facts *keys, const Facts *values, AttentionShape *shape);
/* `bias` may be NULL. */
Status infer_score_bias(const Infer *in, const Facts *bias, const AttentionShape *shape);
Status infer_softmax_precision(const Infer *in);
HeadShape attended_shape(const AttentionShape *shape);

typedef struct Attending {
    Value *query, *key, *value;
    DType dtype; /* to compute in */
    bool has_scale;
    double scale;   /* without one, 1 / sqrt(head size) */
    double softcap; /* if positive, scores are squashed to within it, before the bias is added */
    Value *bias;    /* may be NULL */
    bool may_hide_all_keys; /* a query whose bias is all -inf then gives zeros */
    Value *sinks;           /* one more score for each head, whose value is zero; may be NULL */
} Attending;

/* In float32 or wider, with the node's attributes `scale`, unless it is zero, and `softcap`. */
Attending attending(const Node *node, Value *query, Value *key, Value *value);
/* In ONNX's own operators a scale of zero counts, and softmax_precision may ask for float64. */
Attending attending_in_onnx(const Node *node, Value *query, Value *key, Value *value);
/* Puts `past`, which is by head and may be NULL, in front of `*x`. Gives the whole, by head. */
Value *build_present(Builder *b, Value *past, Value **x);

/* Adds to the bias; `term` may be NULL. */
void attending_add_bias(Builder *b, Attending *a, Value *term);
/* Adds `penalty` to the bias wherever `is_allowed` is false. */
void attending_allow(Builder *b, Attending *a, Value *is_allowed, double penalty);
/* Query i is at position offset + i, and sees the keys from `before` it to `after` it. The offset
 * is a vector with one int64 for each example, or broadcasts to the scores. Either bound may be
 * UNBOUNDED. */
void attending_limit_window(Builder *b, Attending *a, Value *offset, int64_t before, int64_t after);
/* The keys' positions, along the last axis of the scores. */
Value *build_key_positions(Builder *b, const Attending *a);
/* The bias, lengthened with -inf to the number of keys. */
Value *build_padded_bias(Builder *b, const Attending *a, Value *bias);

/* The result, by position and in a->dtype. It runs on the tuned kernel where that can do it. */
Value *build_attention(Builder *b, const Attending *a);
/* The same in steps. */
Value *build_scores(Builder *b, const Attending *a);
Value *build_capped_scores(Builder *b, const Attending *a);
Value *build_probabilities(Builder *b, const Attending *a);
Value *build_mixed_values(Builder *b, const Attending *a, Value *probabilities);

#endif
