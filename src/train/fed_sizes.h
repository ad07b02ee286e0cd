/* The symbolic sizes of a graph under construction, worked out for one request's feeds. */
#ifndef SARD_TRAIN_FED_SIZES_H
#define SARD_TRAIN_FED_SIZES_H

#include "runtime/import.h"

/* With `examples`, that stands for the size named EXAMPLES_SIZE. The values serve only the sizes
 * that the graph has by now. False when memory runs out. */
bool fed_sizes(const Graph *graph, const sard_feeds *feeds, int64_t examples, SizeValues *sizes);
/* The product of the value's first `axes` sizes; 0 if one depends on data. */
double fed_span(const Value *value, int axes, SizeValues *sizes);
/* Such a node's result is known before the run, so it keeps nothing that it reads. */
bool gives_sizes(const Node *node);

#endif
