/* A user's operator: an Op whose functions call the user's. */
#ifndef SARD_API_CUSTOM_H
#define SARD_API_CUSTOM_H

#include "api/api.h"
#include "ir/builder.h"
#include "ir/infer.h"
#include "ir/schema.h"

/* It lasts as long as the process, since any model may refer to it. */
typedef struct CustomOp {
    Op op;               /* its `details` lead here */
    sard_operator given; /* whose strings and attributes are gone */
    Schema schema;
    sard_builder *owner; /* of all this memory */
} CustomOp;

static inline const sard_operator *definition_of(const Node *node) {
    return &((const CustomOp *)node->op->details)->given;
}

/* custom_kernel.c */
Status custom_infer(Infer *in);
Status custom_eval(const Eval *e);

/* custom_build.c */
Status custom_infer_by_expanding(Infer *in);
void custom_expand(Builder *b, const Node *node, Value **results);
void custom_grad(const Grad *g);

#endif
