/* The state of a model pass in one graph, shared by the files that make up the pass. */
#ifndef SARD_REWRITE_SCOPE_H
#define SARD_REWRITE_SCOPE_H

#include "rewrite/driver.h"
#include "rewrite/model_pass.h"

/* A rewritten graph. Its values have the names that they would like, or none, and include the dead
 * ones; what it captures is told only by position. */
typedef struct Unnamed {
    Graph graph;
    const Graph *source;
} Unnamed;

typedef struct Note {
    /* By live nodes, by outputs, and by the nodes of the source that are still to come. */
    size_t readers;
    size_t live_outputs; /* on a node's first output: how many of its outputs have readers */
    Standing standing;
    Value *outer; /* what a capture stands for */
    bool is_input, is_output;
} Note;

typedef struct Scope {
    Driver driver; /* first, since the scope is the builder's interceptor */
    Builder builder;
    ModelPass *pass;
    Model *model;
    struct Scope *outer;
    int nesting;
    bool has_spare_outputs; /* of the source's node in hand, only the first is read */
    LIST(Note) notes;       /* by value id */
    Note spare;             /* given out when memory runs out */
    ValueList pending;
    Map large_constants, sizes;
} Scope;

static inline Scope *scope_of(const Builder *b) {
    return b->interceptor;
}

/* scope.c. A note lasts until the next is asked for. */
Note *note_of(Scope *scope, const Value *value);
/* A node lives while any of its outputs has a reader, and then reads its inputs. */
void add_readers(Scope *scope, Value *value, size_t count);
void remove_reader(Scope *scope, Value *value);
/* Adds a node that no rule is offered. */
void scope_keep_node(Scope *scope, const Node *like, Value **results);
bool scope_intercept(Builder *b, Node *node, Value **results);

/* model_pass.c: gives the node rewritten subgraphs, and what those capture. */
Status rewrite_bodies(Scope *scope, Node *node);

/* naming.c. */

/* Gives the node attributes of its own, and lists where they point to graphs, up to a NULL. NULL
 * when memory runs out. */
const void ***own_bodies(Node *node, Arena *arena);
/* Fills the model's empty graph. */
Status name_model(Model *model, const Unnamed *main, Error *error);

#endif
