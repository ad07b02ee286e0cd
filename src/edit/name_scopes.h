/* The tree of modules that a graph's nodes came from, as their names or metadata tell it. */
#ifndef SARD_EDIT_NAME_SCOPES_H
#define SARD_EDIT_NAME_SCOPES_H

#include "ir/graph.h"

/* Where PyTorch's exporter lists the modules around a node, and last the node's own name. */
#define NAME_SCOPES_KEY "pkg.torch.onnx.name_scopes"

/* Deeper scopes count as part of the last. */
enum { DEEPEST_SCOPE = 16 };

/* All zeros is an empty root. */
typedef struct NameScope {
    const char *name;
    Map by_name;
    LIST(struct NameScope *) children;
    NodeList nodes; /* its own */
    size_t total;   /* with those of its children */
} NameScope;

/* Files the node under its scope. False when memory runs out. */
bool name_scopes_add(NameScope *root, Node *node, Arena *arena);

#endif
