/* Lowering a graph for the CPU: layouts, packed weights and fused programs. */
#ifndef SARD_CPU_LOWER_H
#define SARD_CPU_LOWER_H

#include "base/resident.h"
#include "cpu/kernel.h"
#include "rewrite/rewrite.h"

Status cpu_lower(const Backend *backend, Graph **graph, Pool *pool, Error *error);

/* The context of the rules that pack frozen weights. */
typedef struct Freezing {
    Pool *pool;
    ReadOnce *weights;
} Freezing;

/* The kernel of a node of the lowered graph, or NULL. */
const Kernel *kernel_of(const Node *node);

/* Moves an embedding's gradient into the update, if nothing else reads it, so that they fuse. */
Status defer_sparse_gradients(Graph *graph, Error *error);

/* For a node that has a kernel: attention that reads its keys and values from further back. */
Refusal find_cached_operands(Builder *b, const Node *node, Value **results);

Refusal merge_thin_groups(Builder *b, const Node *node, const Kernel *kernel, Value **results);

Status note_pool_choices(Graph **graph, Error *error);
Status recompute_activations(Graph **graph, Error *error);
Status merge_bias_gradients(Graph **graph, Error *error);

#endif
