/* Rotary position embedding: pairs of a head's features turn by angles that depend on position. */
#ifndef SARD_OPS_ATTENTION_ROTATION_H
#define SARD_OPS_ATTENTION_ROTATION_H

#include "ops/attention/forms.h"

typedef struct Rotation {
    Value *cos, *sin;    /* [batch or 1, length, pairs] */
    bool is_interleaved; /* a pair is two neighbours, not one feature from each half */
    Value *turned;       /* how many of the first features turn; NULL if all do */
} Rotation;

/* Checks that `turned` of `size` features form pairs. */
Status infer_turned_features(const Infer *in, Dim turned, Dim size);
/* Checks that the tables have the same shape, of `rank`, and turn `turned` of `size` features. */
Status infer_rotation(const Infer *in, const Facts *cos, const Facts *sin, int rank, Dim turned,
                      Dim size);
/* Reads each token's row of two tables of [positions, pairs]. */
Rotation rotation_at(Builder *b, Value *cos_table, Value *sin_table, Value *positions);
/* Takes the node's attributes `interleaved` and `rotary_embedding_dim`. */
void rotation_configure(Builder *b, const Node *node, Rotation *rotation);
/* [examples, length] of consecutive positions, from one first position or one for each example. */
Value *build_token_positions(Builder *b, Value *first, Value *length);
/* `x` is by head if `head_axis` is 1, and by position if it is 2. */
Value *build_rotated(Builder *b, Value *x, int head_axis, const Rotation *rotation);
/* The same for x that is by head, or is packed with this many heads. */
Value *build_rotated_heads(Builder *b, Value *x, Value *heads, const Rotation *rotation);

#endif
