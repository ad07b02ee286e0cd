/* While a graph is analysed, its small constant results are computed, since sizes may follow from
 * them in ways that inference does not track: through floats, for one. */
#ifndef SARD_IR_SMALL_CONSTANTS_H
#define SARD_IR_SMALL_CONSTANTS_H

#include "ir/graph.h"

typedef struct SmallConstants {
    Arena arena;
    ValueList values;
} SmallConstants;

/* Gives the outputs of an inferred node their data, if that is quick. Integers also get contents.
 */
void compute_small_constants(SmallConstants *constants, const Node *node, Graph *graph);
/* Takes the data away again: a value that has any is taken for a weight or a Constant. */
void forget_small_constants(SmallConstants *constants);

#endif
