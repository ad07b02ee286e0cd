/* Recomputation: the backward pass computes forward values again, instead of keeping them. */
#ifndef SARD_TRAIN_RECOMPUTE_H
#define SARD_TRAIN_RECOMPUTE_H

#include "ir/graph.h"
#include "runtime/feeds.h"

typedef enum Recomputation {
    RECOMPUTE_MARKED, /* the nodes annotated __recompute */
    RECOMPUTE_HALF,   /* also the first half of the forward pass */
    RECOMPUTE_ALL,
    RECOMPUTATIONS
} Recomputation;

/* Rewrites a differentiated graph. The feeds' sizes decide which values are still kept. */
Status recompute(Graph **graph, Recomputation extent, const sard_feeds *feeds, Error *error);

#endif
