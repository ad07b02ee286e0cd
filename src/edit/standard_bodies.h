/* The stages leave subgraphs as they are until they run. An export cannot wait for that. */
#ifndef SARD_EDIT_STANDARD_BODIES_H
#define SARD_EDIT_STANDARD_BODIES_H

#include "ir/graph.h"

/* Expands sard's own operators, and gives each node new subgraphs in which that is done too, every
 * node has its newest spelling, and every output has a node of its own. */
Status standardise_with_bodies(Graph **graph, Error *error);

#endif
