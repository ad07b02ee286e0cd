/* Sizes, slices and heads, for the expansions of the transformer operators.
 *
 * Heads are "packed" as [batch, length, heads * size], "by position" as [batch, length, heads,
 * size], or "by head" as [batch, heads, length, size]. A size that is a Value is a vector of one.
 */
#ifndef SARD_OPS_ATTENTION_FORMS_H
#define SARD_OPS_ATTENTION_FORMS_H

#include "ir/builder.h"
#include "ir/infer.h"

typedef struct HeadShape {
    Dim batch, length, heads, size;
} HeadShape;

/* One of `parts` equal shares. */
Status infer_share(const Infer *in, Dim total, int64_t parts, Dim *share);
Status infer_rank(const Infer *in, const Facts *x, const char *name, int rank);
/* The attribute, which must be there and be positive. */
Status infer_head_count(const Infer *in, const char *attribute, int64_t *heads);
/* Of a tensor that is by head, or is packed with as many heads as the attribute says. */
Status infer_heads(const Infer *in, const Facts *x, const char *attribute, HeadShape *shape);
Status infer_packed_output(Infer *in, int index, DType dtype, HeadShape shape);
Status infer_output_by_head(Infer *in, int index, DType dtype, HeadShape shape);

/* For a node that sets the option although sard lacks it. */
Status infer_refuse(const Infer *in, bool is_set, const char *option);

/* False if the node omits it. */
bool has_output(const Node *node, int index);
/* Passes on as many of an expansion's outputs as the node has. */
void set_results(const Node *node, Value *const *outputs, Value **results);

Value *build_size_of(Builder *b, Value *x, int axis);
/* 0 to size - 1 along one axis of a tensor of `rank`, whose other sizes are 1. */
Value *build_counting_along(Builder *b, Value *size, int axis, int rank);
/* The indices as int64. A run fails unless each is from 0 to size - 1. */
Value *build_checked_indices(Builder *b, Value *indices, Value *size);
/* A vector as [its length, 1, ...], or a scalar as [1, ...]. */
Value *build_by_example(Builder *b, Value *x, int rank);
Value *build_with_axis(Builder *b, Value *x, int axis);
Value *build_zeros(Builder *b, DType dtype, Value *shape);
/* Elements first to end - 1 of an axis; NULL stands for its start or its end. */
Value *build_slice_along(Builder *b, Value *x, int axis, Value *first, Value *end);
/* Either term may be NULL. */
Value *build_plus(Builder *b, Value *x, Value *y);
Value *build_swish(Builder *b, Value *x, double alpha);

/* From packed to by position, and back. */
Value *build_split_heads(Builder *b, Value *x, Value *heads);
Value *build_packed_heads(Builder *b, Value *x);
/* From by position to by head, or back. */
Value *build_swapped_heads(Builder *b, Value *x);
/* From packed, with as many heads as the attribute says, or from by head. */
Value *build_by_position(Builder *b, const Node *node, Value *x, const char *attribute);

#endif
