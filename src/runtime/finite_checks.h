/* Puts checks for NaN and infinity around each node of a model as it is imported. They stand before
 * any rewrite, so they speak of the user's nodes whatever those turn into. */
#ifndef SARD_RUNTIME_FINITE_CHECKS_H
#define SARD_RUNTIME_FINITE_CHECKS_H

#include "rewrite/rewrite.h"

typedef struct FiniteChecks FiniteChecks;

/* For copying the sorted `nodes` of `graph`. Checks the inputs and weights that are copied already.
 * It lives in the arena of the copier's graph. */
Status finite_checks_new(Copier *copier, const Graph *graph, const NodeList *nodes,
                         FiniteChecks **checks);
/* As copy_node. Fails at once for a stored weight that is not finite. */
void copy_checked_node(FiniteChecks *checks, const Node *node);

/* Replaces a subgraph's sorted copy with a checked one. What it is given was checked outside. */
Status add_body_checks(Graph **graph, Error *error);

/* For an input that only a loss reads. */
Value *build_checked_target(Builder *b, Value *input);

#endif
