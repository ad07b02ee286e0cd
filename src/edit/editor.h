/* What every edit of a user's model shares. An edit changes a copy in place, through a builder that
 * spells nodes in the model's own opset. Afterwards the copy is sorted, and loses what the edit
 * left unused and the hints that it made wrong. */
#ifndef SARD_EDIT_EDITOR_H
#define SARD_EDIT_EDITOR_H

#include "edit/uses.h"
#include "ir/builder.h"

typedef struct Editor {
    Builder b; /* what fails below fails here, and sticks */
    Model *model;
    Graph *graph;
    Error *error;
    Arena scratch;
    Uses uses;         /* as they were before the edit */
    const char *scope; /* the start of new nodes' names */
    Map taken;         /* the names of values and nodes, in all graphs */
    Map stale_hints;
    ValueList unused;  /* what no output needed before the edit */
    bool drops_unused; /* all of that but its prints; else it stays */
} Editor;

typedef Status (*Edit)(Editor *e, const void *request);

Status edit_model(const Model *source, Edit edit, const void *request, Model **edited,
                  Error *error);
/* The same, but if that fails and the model has functions, tries again with their calls inlined. */
Status edit_through_functions(const Model *source, Edit edit, const void *request, Model **edited,
                              Error *error);
/* A model without functions, whose calls have become their nodes. */
Status inline_all_functions(const Model *source, Model **inlined, Error *error);

/* Flags by id the outputs, `kept` and all that they depend on, and sorts the nodes for them. */
Status edit_find_needed(Editor *e, ValueList kept, bool **is_needed, NodeList *nodes);
/* The prints that no output needed before the edit, and that read only what one still needs. */
Status edit_find_side_prints(Editor *e, ValueList *prints);

/* `wanted`, or a name like it that no graph has. It is taken from then on. */
const char *edit_unused_name(Editor *e, const char *wanted);
/* A new initializer, marked as a parameter, that borrows the tensor's data. */
Value *edit_parameter(Editor *e, const char *name, const Tensor *tensor);
/* Makes one of the builder's constants an initializer. Any that is read in the end becomes one. */
void edit_store_constant(Editor *e, Value *value);
/* Uniform within the bound, or zeros. NULL if the edit has failed. */
Tensor *edit_random_tensor(Editor *e, const Tensor *like, double bound, uint64_t key);
/* Sets metadata of a constant; NULL removes the key. */
void edit_mark(Editor *e, Value *constant, const char *key, const char *text);

/* Gives the value's producer a new output in its place, and returns that. */
Value *edit_detach(Editor *e, Value *value);
/* Makes `value` the output of the node that computes `result`, which nothing may read. Whatever
 * defined it before no longer does. */
void edit_redefine(Editor *e, Value *value, Value *result);
void edit_drop_hint(Editor *e, const Value *value);
/* Gives the port this type and shape. The rest of its declaration stays. */
void edit_declare(Editor *e, Port *port, const Facts *facts);

/* Replaces the node's subgraphs with copies, and calls `change` on each with the values that it
 * captures. */
typedef void (*SubgraphEdit)(Editor *e, Graph *subgraph, Value *const *captured,
                             const void *context);
void edit_subgraphs(Editor *e, Node *node, SubgraphEdit change, const void *context);
/* `names` maps old names to new ones. */
void edit_rename(Editor *e, const Map *names);

#endif
