/* Working out as much as can be known of a graph's values, whether or not sard could run it. */
#ifndef SARD_IR_ANALYSE_H
#define SARD_IR_ANALYSE_H

#include "ir/infer.h"

/* Like node_infer, but it also looks through a call of a function, and is content with the types
 * that the schema fixes where sard lacks the operator or an input's shape. */
Status node_analyse(Node *node, Graph *graph, Error *error);

/* Sets the facts of the nodes' outputs, from those that the other values have. Unless it is
 * strict, a node that is not valid only leaves its outputs unknown. */
Status graph_analyse(Graph *graph, bool is_strict, Error *error);

/* The facts of a subgraph's outputs, given those of its inputs. The subgraph does not change. */
Status infer_subgraph(const Infer *in, const Graph *body, const Facts *inputs, bool is_strict,
                      Facts **outputs);

#endif
