/* Finding and changing nodes wherever they are: in a graph, or in its subgraphs at any depth. */
#ifndef SARD_IR_DEEP_H
#define SARD_IR_DEEP_H

#include "ir/model.h"

typedef bool (*NodeTest)(const Node *node);

typedef struct NodeEdit {
    NodeTest applies;
    bool (*apply)(Node *node, Arena *arena); /* false when memory runs out */
} NodeEdit;

/* Whether the node passes the test, or one in its subgraphs does. */
bool node_holds(const Node *node, NodeTest test);
bool graph_holds(const Graph *graph, NodeTest test);

/* Changes a node that the caller owns. Subgraphs may be shared, so those that change are copied.
 * False when memory runs out. */
bool node_edit_deep(Node *node, const NodeEdit *edit, Arena *arena);
/* The graph itself if the edit applies nowhere, else a changed copy; NULL when memory runs out. */
const Graph *graph_edited(const Graph *graph, const NodeEdit *edit, Arena *arena);
/* A copy of the model for the caller to change and analyse, which the arena holds. */
Status model_copy_held(const Model *model, Arena *arena, Model **copy, Error *error);
/* If the edit applies anywhere, replaces the model with a changed copy that the arena holds. */
Status model_edit_deep(const Model **model, const NodeEdit *edit, Arena *arena, Error *error);

#endif
