/* The rules that only a model pass may have, since they ask it who reads a value. */
#ifndef SARD_REWRITE_MODEL_RULES_H
#define SARD_REWRITE_MODEL_RULES_H

#include "rewrite/match.h"
#include "rewrite/model_pass.h"
#include "rewrite/stages.h"

/* FOLD_CONSTANTS takes the pass's context for this. */
typedef struct FoldBudget {
    int64_t *bytes_left; /* by which the file may still grow */
} FoldBudget;

extern const Rule LIFT_CONSTANTS, FOLD_CONSTANTS, INLINE_BRANCHES;
extern const Rule DROP_NEUTRAL, DROP_DROPOUT;
extern const Rule CANCEL_TRANSPOSES, MERGE_RESHAPES, FIX_SHAPES, GATHER_SIZES;
extern const Rule MERGE_CASTS, MERGE_CONCATS, MERGE_SLICES, KEEP_REDUCED_AXES;
extern const Rule FUSE_BATCH_NORM, FUSE_SCALE_AND_SHIFT, FUSE_PAD, FUSE_GEMM;

/* Rules that run only on request. Their names start with "lower-". */
enum { LOWERING_COUNT = 12 };
extern const Rule LOWERINGS[LOWERING_COUNT];

/* The value's producer, if it is that operator, its shapes are known, and nothing else reads it. */
static inline const Node *only_feeds(Builder *b, const Value *value, const char *name) {
    const Node *node = produced_by(value, name);
    return node && facts_are_known(&value->facts) && rule_readers(b, value) <= 1 ? node : NULL;
}

#endif
