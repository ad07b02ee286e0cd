/* ONNX's Gradient operator differentiates a part of the graph around it, which it gives by name. */
#ifndef SARD_RUNTIME_GRADIENT_NODES_H
#define SARD_RUNTIME_GRADIENT_NODES_H

#include "ir/builder.h"

/* From here on, the builder builds the gradient in place of such a node of `graph`. */
void replace_gradient_nodes(Builder *b, const Graph *graph);

#endif
