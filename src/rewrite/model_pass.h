/* Rewriting a user's model into a model, as opposed to the runtime's private graph.
 *
 * It is the same pass as in rewrite.h, but a node that no rule touches keeps its spelling, names,
 * metadata and annotations, and may be of an operator that sard lacks. Subgraphs are rewritten too,
 * and see the facts of what they capture; the bodies of functions stay as they are. A replacement
 * takes over the names of the outputs that it replaces.
 *
 * Rules meet nodes as the model spells them, and build theirs in the newest spelling as anywhere
 * else. The pass spells those at the model's opset; if it cannot, the rule has declined.
 *
 * Facts are only what holds for every input: no sizes are assumed equal, stored shapes are not
 * believed, and an initializer that may be fed has no data. */
#ifndef SARD_REWRITE_MODEL_PASS_H
#define SARD_REWRITE_MODEL_PASS_H

#include "ir/model.h"
#include "rewrite/rewrite.h"

/* How much of a stored tensor's identity must survive. */
typedef enum Standing {
    STANDING_CONSTANT,   /* none */
    STANDING_PARAMETER,  /* it is not merged with an equal tensor */
    STANDING_MARKED,     /* nor do its facts have its data, so that nothing folds it */
    STANDING_OVERRIDABLE /* it is only an input's default */
} Standing;

/* Not a rule that can be applied, but what ModelPass.drops_unused is called. */
extern const Rule DROP_UNUSED;

typedef struct ModelPass {
    const Rule *const *rules;
    const void *context;
    int opset; /* of ONNX's own domain in the result; 0 for the source's */
    /* In place of the rules: is offered every node, as Builder.intercept is, and must leave it
     * spelled at that opset or replace it. */
    bool (*convert)(Builder *b, Node *node, Value **results);
    /* May give each node of the source other inputs, before it is checked. */
    void (*mend)(Builder *b, Node *node);
    /* Otherwise only what a rule has left unused goes. */
    bool drops_unused;
    /* Nodes, constants, and vectors that hold the same sizes. */
    bool merges_duplicates;
    /* Initializers that are inputs too stop being inputs. */
    bool freezes_initializers;
    /* A rule that fails has only declined. */
    bool forgives_rules;
    /* A node of the main graph that is not valid is an error, rather than kept. */
    bool is_strict;
    /* Rules also get nodes without an `op`: those that sard lacks at that opset, or finds wrong. */
    bool offers_unknown_nodes;
    const Standing *standings; /* by the ids of the main graph's values; may be NULL */
    size_t *hits;              /* by rule, added to; may be NULL */
    size_t dropped, merged;    /* added to */
} ModelPass;

Status rewrite_model(const Model *source, ModelPass *pass, Model **result, Error *error);

/* For the rules of such a pass. */

/* The model being made. Its graph is not there yet, but it may gain imports and functions. */
Model *rule_model(const Builder *b);
/* How many nodes and outputs read the value, the source's node in hand among them. What a rule in
 * progress has built is not counted yet. */
size_t rule_readers(Builder *b, const Value *value);
/* Whether nothing reads the other outputs of the node being replaced, so any value will do. */
bool rule_needs_one_output(const Builder *b, const Node *node);
Standing rule_standing(Builder *b, const Value *value);
/* The tensor of a constant or a parameter, even a marked one; NULL for any other value. */
const Tensor *rule_weight(Builder *b, const Value *value);

/* A constant that is merged with an equal one, unless `standing` forbids it. */
Value *build_stored(Builder *b, const StoredTensor *stored, Standing standing);
/* A constant made from the constant `origin`, with its metadata and standing. Borrows the data. */
Value *build_derived(Builder *b, const Tensor *tensor, const Value *origin);
/* Like build_like, for a node of any operator that is spelled as in some model. */
void build_spelled(Builder *b, const Node *like, Value **results);
/* The node, which has one output and no subgraphs, with other inputs and attributes. */
Value *build_variant(Builder *b, const Node *node, Attrs attrs, Value *const *inputs, int count);
/* Copies in a sorted graph. `copies`, by its ids, has the values for its inputs and captures. */
void build_graph(Builder *b, const Graph *graph, Value **copies, Value **results);

/* Spells the node at another opset of ONNX's domain, in place, if it means the same there once
 * lists have become attributes and defaults are left out. Otherwise gives false and changes
 * nothing. */
bool respell(Builder *b, Node *node, int opset);

#endif
