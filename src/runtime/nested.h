/* The subgraphs of a plan's nodes. Each has an engine of its own, which plans it when it is first
 * run: a branch that is never taken costs nothing, and may even be wrong for these shapes. */
#ifndef SARD_RUNTIME_NESTED_H
#define SARD_RUNTIME_NESTED_H

#include "runtime/plan.h"

/* Sets plan->bodies. They are freed with the graph's arena. */
Status nest_bodies(Plan *plan, Graph *graph, Error *error);

Status run_nested(const Plan *plan, Watch *watch, const Compute *c, const Graph *body,
                  const Tensor *inputs, Arena *arena, Tensor *outputs);

/* Rules and kernels need to know ranks. From a node whose input has a rank that depends on data,
 * this moves the nodes into a subgraph, which is planned when the data is there. */
Status defer_unranked(Graph **graph, Error *error);

#endif
