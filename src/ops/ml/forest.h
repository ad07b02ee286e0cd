/* Decision trees in the form that they run in, read from either of ONNX's two encodings. */
#ifndef SARD_OPS_ML_FOREST_H
#define SARD_OPS_ML_FOREST_H

#include "ops/ml/scores.h"

/* How a feature compares with a threshold. A branch has a bit for each outcome. */
typedef enum Outcome { IS_LESS, IS_EQUAL, IS_GREATER, IS_MISSING } Outcome;

/* The index of a branch, or the complement of that of a leaf. */
typedef int32_t Link;

typedef struct Branch {
    union {
        double threshold;
        const double *members; /* they end with a NaN */
    };
    Link next[2]; /* if the test fails, and if it holds */
    int32_t feature;
    uint8_t holds_for; /* outcomes */
    bool tests_membership;
} Branch;

typedef struct Vote {
    int64_t target;
    double weight;
} Vote;

/* Numbered as TreeEnsemble does. */
typedef enum Aggregate { AGGREGATE_AVERAGE, AGGREGATE_SUM, AGGREGATE_MIN, AGGREGATE_MAX } Aggregate;

typedef struct Forest {
    int64_t tree_count, branch_count, leaf_count, vote_count;
    Link *roots;
    Branch *branches;
    int32_t *first_vote; /* by leaf, and one more */
    Vote *votes;
    int64_t features; /* the fewest that a row may have */
    int64_t targets;  /* set by the caller */
} Forest;

/* These check every index, and that no path is a cycle. Subtrees may be shared. */
/* TreeEnsemble's lists. */
Status forest_read_indexed(const Prepare *p, Forest *forest);
/* Nodes known by tree and id. `prefix` starts the names of the votes: "class" or "target". */
Status forest_read_labelled(const Prepare *p, const char *prefix, Forest *forest);
/* A list of reals that may be an attribute of floats or, with "_as_tensor" added, a tensor. */
Status forest_reals(const Prepare *p, const char *name, Tensor *reals);

#endif
