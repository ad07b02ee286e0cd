/* Who reads each value of a graph. */
#ifndef SARD_EDIT_USES_H
#define SARD_EDIT_USES_H

#include "ir/model.h"
#include "ir/op.h"

typedef struct Use {
    Node *node;
    int index;
    const struct Use *next;   /* in the graph's order */
    const struct Uses *scope; /* those of the node's graph */
} Use;

typedef struct Uses {
    const Use **first;    /* by value id */
    const Use **captured; /* the same for nodes inside subgraphs, at any depth */
} Uses;

bool find_uses(const Graph *graph, Arena *arena, Uses *uses);

InputRole use_role(const Use *use);

/* The first use in `role` of the value, or of what it becomes by being reshaped, transposed or
 * cast, also in a subgraph; or NULL. */
const Use *find_use_as(const Uses *uses, const Value *value, InputRole role);

#endif
