/* Only floats carry gradients, so a path through quantized values would count as zero. The fuse
 * stage replaces the paths that have a gradient; this finds any that is left. */
#ifndef SARD_REWRITE_QUANTIZED_PATHS_H
#define SARD_REWRITE_QUANTIZED_PATHS_H

#include "ir/op.h"

bool is_quantizer(const Node *node);
/* Fails, naming the quantizer, if `of` depends through one on a value that `varies`, by id. */
Status check_quantized_paths(const Graph *graph, const bool *varies, const Value *of, Error *error);

#endif
