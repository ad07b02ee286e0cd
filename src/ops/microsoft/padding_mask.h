/* The masks of ONNX Runtime's Attention and MultiHeadAttention. An int32 padding mask is one of
 *
 *     [batch]                  how many keys count
 *     [2 * batch]              where the keys that count end, and then where they start
 *     [3 * batch + 2]          how many keys count, and then offsets that only packed kernels read
 *     [batch, keys]            positive where a key counts
 *     [batch, queries, keys]   the same for each query
 *
 * The other keys are not hidden: mask_filter_value is added to their scores. */
#ifndef SARD_OPS_MICROSOFT_PADDING_MASK_H
#define SARD_OPS_MICROSOFT_PADDING_MASK_H

#include "ops/attention/attend.h"

/* In both, `mask` may be NULL. */
Status infer_padding_mask(const Infer *in, const Facts *mask, const AttentionShape *shape);
/* Also hides later keys if the node is unidirectional; the first query is at `offset`. */
void attending_add_masks(Builder *b, const Node *node, Attending *a, Value *mask, Value *offset);

#endif
