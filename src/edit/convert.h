/* Converting a model to another opset or float type. */
#ifndef SARD_EDIT_CONVERT_H
#define SARD_EDIT_CONVERT_H

#include "edit/parameters.h"
#include "ir/builder.h"
#include "ir/model.h"
#include <sard/edit.h>

/* Older opsets broadcast by attribute, and ONNX Runtime does not load them. */
enum { OLDEST_TARGET = 7 };

/* convert.c */

Status convert_model(const Model *model, const sard_convert_options *options, Model **converted,
                     Error *error);
/* Replaces an export with one that ONNX Runtime loads, if its opset is too new for that and its
 * nodes can be converted. */
Status convert_export(Model **model, Error *error);

/* convert_node.c */

typedef struct Converter {
    int opset;
    bool expands_extensions;
    int depth; /* of the replacements in progress */
} Converter;

typedef enum Outcome {
    NODE_KEPT,      /* at most its opset has changed */
    NODE_RESPELLED, /* in place */
    NODE_REPLACED,  /* by `results` */
    NODE_REFUSED,   /* the builder has failed, with a reason that does not name the node */
} Outcome;

/* Whether it is one of the other domains that ONNX defines, such as ai.onnx.ml. */
bool domain_is_companion(const char *domain);
/* For a builder's `intercept`, which gets what stands for the node in turn. The node's subgraphs
 * are the caller's to convert. */
Outcome convert_node(Converter *c, Builder *b, Node *node, Value **results);
/* Whether a node of a function's body, of which no types are known, is valid there as it is. */
bool node_is_valid_at(const Node *node, int opset);
/* PopART takes any integers where ONNX wants certain ones: it gathers by UINT32, and compares
 * ArgMax's result with INT32 labels. Casts such inputs, and leaves a valid node as it is. */
void mend_integer_inputs(Builder *b, Node *node);

/* convert_floats.c */

/* Changes the types in a model that a model pass has just made, and that has no functions. It
 * leaves dead nodes, and values without names of their own, so another pass must follow. */
Status retype_floats(Model *model, const sard_convert_options *options, Error *error);

#endif
