/* Nodes that print. Each runs exactly once, whether or not anything reads its output. */
#ifndef SARD_IR_PRINTS_H
#define SARD_IR_PRINTS_H

#include "ir/deep.h"

#define GRAPHCORE_DOMAIN "ai.graphcore"
#define PRINT_OPERATOR GRAPHCORE_DOMAIN ".PrintTensor"
#define STORE_OPERATOR GRAPHCORE_DOMAIN ".CopyVarUpdate"
/* On a Dropout without a mode: a training step switches it on, unless told not to. */
#define DROPS_IN_TRAINING_ANNOTATION "__drops_in_training"
/* The annotation that keeps the name of an untitled node's input, which rewrites may change. */
#define PRINTED_NAME_ANNOTATION "__printed_name"

/* Whether the node prints or has OP_ALWAYS_RUNS, or one in its subgraphs does. */
bool node_prints(const Node *node);
/* Appends an output of each such node, so that a walk from `roots` finds them. */
bool add_print_roots(const Graph *graph, Arena *arena, ValueList *roots);
/* The same for only those that follow from initializers and the values that `given` has, by id.
 * The new list is in the arena. */
Status with_computable_prints(const Graph *graph, Value *const *given, Arena *arena,
                              ValueList *roots, Error *error);

/* Makes an Identity of each, for what is computed a second time. */
extern const NodeEdit SILENCE_PRINTS;
/* Gives PRINTED_NAME_ANNOTATION to those without a title. */
extern const NodeEdit LABEL_PRINTS;

/* Replaces the model, unless there are no names, with a copy that prints those values and their
 * gradients. The arena holds it, and values keep their ids. */
Status model_add_prints(const Model **model, sard_names names, Arena *arena, Error *error);

#endif
