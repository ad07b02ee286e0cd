/* The device-independent stages, and the rules that they and the back ends are made of. */
#ifndef SARD_REWRITE_STAGES_H
#define SARD_REWRITE_STAGES_H

#include "rewrite/rewrite.h"

/* Raises nodes to their newest spelling, expands the operators that exist only as an expansion,
 * folds small constants and drops idle nodes. */
Status normalise(Graph **graph, Error *error);
/* Recognises LayerNorm, GELU and attention however an exporter spelled them. It runs before
 * differentiation, so that they get fused backward operators too. */
Status fuse(Graph **graph, Error *error);
/* Only the part of `fuse` without which quantized models have no gradient. */
Status fuse_quantized(Graph **graph, Error *error);
/* Expands sard's own operators into standard ONNX. */
Status standardise(Graph **graph, Error *error);

/* A subgraph as a normalised graph of its own, whose inputs are like `sources`. inline_body takes
 * it in the subgraph's place. */
Status normalised_body(const Graph *body, Value *const *sources, Graph *around, Graph **graph,
                       Error *error);

extern const Rule INLINE_BRANCH, TAKE_KNOWN_ITEM, JOIN_KNOWN_ITEMS, UNWRAP_OPTIONAL,
    DROP_COLLECTION_IDENTITY;
extern const Rule SERIALISE_MATMUL;
extern const Rule UPGRADE, EXPAND_COMPOSITE, EXPAND_INTERNAL;
extern const Rule FOLD_SMALL_CONSTANTS, FOLD_ALL_CONSTANTS;
extern const Rule DROP_IDLE, DROP_PRINTS, MERGE_TRANSPOSES, TRANSPOSE_THROUGH_RESHAPES;
extern const Rule FUSE_STANDARD_RMS_NORM; /* for files, which cannot name sard's own operator */
extern const Rule FUSE_LAYER_NORM, FUSE_LAYER_NORM_BIAS, FUSE_RMS_NORM, FUSE_GELU, FUSE_ATTENTION;
extern const Rule WIDEN_HALF, FUSE_SOFTMAX, FUSE_LOG_SOFTMAX;
extern const Rule FUSE_FAKE_QUANTIZE, FUSE_DYNAMIC_PRODUCT;

/* Tidying that every later pass repeats, since replacements make new work for it. */
#define TIDYING_RULES &FOLD_SMALL_CONSTANTS, &EXPAND_COMPOSITE, &DROP_IDLE, &MERGE_TRANSPOSES

/* Runs the operator's `expand`, unless an input's rank is unknown: the runtime defers such a node.
 */
Refusal expand_node(Builder *b, const Node *node, Value **results);
/* Folds a node whose result inference has found: a Constant, or the Shape of something fixed. */
Refusal fold_inferred(Builder *b, const Node *node, Value **results);
/* Folds a node whose results are not far larger than its inputs, or have at most `elements`. */
Refusal fold_node(Builder *b, const Node *node, int64_t elements, Value **results);

#endif
