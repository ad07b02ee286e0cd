/* Matching a small graph, the pattern, backwards from one node of a model. */
#ifndef SARD_REWRITE_PATTERN_H
#define SARD_REWRITE_PATTERN_H

#include "rewrite/model_pass.h"

/* On a node of a pattern: the attributes that may have any value; "*" for all that it omits. */
#define ANY_ATTRIBUTES_ANNOTATION "__any_attributes"

/* It bounds the matcher's recursion. */
enum { MOST_PATTERN_NODES = 256 };

typedef struct Pattern {
    const Graph *graph;
    NodeList nodes; /* producers first, so the root is last; constants are not among them */
    const size_t *last_readers; /* by value id: one more than that node's place; 0 for none */
} Pattern;

typedef struct Match {
    Value **values;     /* by the ids of the pattern's values */
    const Node **nodes; /* by the places of the pattern's nodes */
    Phrase reason;      /* why there is none */
} Match;

/* `root` is an output of the pattern's last node. */
Status pattern_init(Pattern *pattern, const Graph *graph, Value *root, Error *error);
bool pattern_starts_at(const Pattern *pattern, const Node *node);
/* For a node that it starts at. The match's arrays are given. */
bool pattern_match(Builder *b, const Pattern *pattern, const Node *node, Match *match);

#endif
