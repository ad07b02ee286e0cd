/* Turns a graph that the stages made into a model that any runtime loads. */
#ifndef SARD_EDIT_EXPORT_H
#define SARD_EDIT_EXPORT_H

#include "ir/model.h"

/* `graph` lives in `model`'s arena, and becomes its graph. Its inputs are named and its outputs are
 * declared by name. A variable becomes an initializer under its own name; one that stands for a
 * constant of `source` keeps that one's metadata, and stays an input if it was one. */
Status export_graph(Graph *graph, const Model *source, Model *model, Error *error);

#endif
