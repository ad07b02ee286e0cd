/* The rewrite driver.
 *
 * A pass copies a graph node by node through a builder, and offers each node to the rules as it
 * arrives. A rule looks back at the node's producers, which are in their final form already, and
 * builds a replacement; what it builds is offered to the rules in turn. So one pass reaches a fixed
 * point in near-linear time, and a rule that gives up half way leaves only dead nodes, which are
 * pruned. Equal pure nodes are merged on the way. */
#ifndef SARD_REWRITE_REWRITE_H
#define SARD_REWRITE_REWRITE_H

#include "ir/builder.h"

/* NULL if the rule set `results`; otherwise why it does not apply. */
typedef const char *Refusal;
#define APPLIED NULL

typedef struct Rule {
    const char *name;
    const char *root; /* the operator that it starts from; NULL for any */
    Refusal (*apply)(Builder *b, const Node *node, Value **results);
    /* What it does, for users. A rule that has one can be skipped, by a node or altogether. */
    const char *summary;
} Rule;

/* The annotation by which a node opts out of rules: their names, or "*". */
#define SKIP_RULES_ANNOTATION "__skip_rules"

/* Whether an attribute has the name among its strings, each of which may list several with commas
 * between them. `attr` may be NULL. */
bool attr_lists(const Attr *attr, const char *name);
bool node_opts_out(const Node *node, const char *rule);

/* Whether the plan that the graph belongs to goes without the rule. */
bool graph_skips(const Graph *graph, const Rule *rule);
/* Sets `is_on` to `state` for the rules that match. A glob that matches none is an error. */
Status switch_rules(const Rule *const *rules, size_t count, sard_names globs, bool state,
                    bool *is_on, Error *error);

/* Not a rule that can be applied, but what the driver's merging is called. */
extern const Rule MERGE_DUPLICATES;

/* Tried in order; NULL ends the list. */
typedef const Rule *const RuleList[];

/* Replaces a sorted graph with a rewritten one in the same arena. Inputs and outputs keep their
 * places. Rules get `context` from rule_context. */
Status rewrite(Graph **graph, const Rule *const *rules, const void *context, Error *error);
const void *rule_context(const Builder *b);
/* For rules that share their `apply`. Ask before building anything. */
const Rule *rule_in_progress(const Builder *b);

/* Carries values and nodes from one graph into a builder's. */
typedef struct Copier {
    Builder *builder;
    Value **copies; /* by the source's ids */
} Copier;

Status copier_init(Copier *copier, Builder *builder, const Graph *source);
/* A value that no node produces is copied when it is first asked for. NULL gives NULL. */
Value *copy_of(Copier *copier, const Value *value);
void copy_node(Copier *copier, const Node *node);
/* Starts, and finishes, a copy of `source`: its inputs; its outputs, and the pruning. */
void copy_inputs(Copier *copier, const Graph *source);
Status copy_outputs(Copier *copier, const Graph *source);

/* For a pass: puts a new graph with the same inputs in place of `*graph`, and readies the copier
 * and its builder. */
Status start_copy(Copier *copier, Builder *builder, Graph **graph, Error *error);

/* Builds `node` again with other inputs. */
void rebuild_with(Builder *b, const Node *node, Value *const *inputs, Value **results);
/* The node's attributes with this one set, in the builder's arena. */
Attrs attrs_with(Builder *b, const Node *node, Attr attr);

#endif
