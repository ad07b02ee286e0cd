/* Model-local functions. A call is a node whose `function` is set; nothing runs or differentiates
 * one, since whatever computes inlines them first. */
#ifndef SARD_IR_FUNCTION_H
#define SARD_IR_FUNCTION_H

#include "ir/model.h"
#include "ir/schema.h"

typedef struct Function {
    const char *name, *domain, *overload; /* the last two are NULL where the file has none */
    Graph *body;
    /* What a call is checked against. An attribute of kind 0 may be of any. */
    Schema schema;
    OpsetList opsets;
    Bytes unknown;
    const char *ill_defined; /* a value that the body defines twice or never, or NULL */
    size_t inlined_nodes;    /* zero until it is measured */
    int depth;               /* of the calls and subgraphs inside it */
} Function;

/* An index of functions by domain, name and overload. Adding gives false when memory runs out. */
bool functions_add(Map *index, Arena *arena, const Function *function);
const Function *functions_find(const Map *index, const char *domain, const char *name,
                               const char *overload);

/* Makes the schema take the body's inputs and outputs, and these attributes. */
void function_set_schema(Function *function, const SchemaAttr *attrs, size_t attr_count);
/* Refuses a function that calls itself, nests too deep or would inline to too many nodes. */
Status function_measure(Function *function, Error *error);
/* Refuses a model whose calls together would inline to too many nodes. */
Status check_inlined_size(const Model *model, Error *error);

/* Replaces each call in the graph, and in its subgraphs, with the function's nodes. The graph's
 * values keep their ids. Declarations are not renamed, so the graph is not for saving. */
Status graph_inline_calls(Graph *graph, Error *error);
/* The model with its calls inlined, held by the arena: itself, if it has no functions. */
Status model_inline(const Model *model, Arena *arena, const Model **inlined, Error *error);

#endif
