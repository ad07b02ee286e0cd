/* What operators share that combine broadcast inputs two at a time, from left to right. */
#ifndef SARD_OPS_ELEMENTWISE_BINARY_H
#define SARD_OPS_ELEMENTWISE_BINARY_H

#include "ir/op.h"

/* An operator's `details`. */
typedef struct Binary {
    double (*real)(double a, double b);
    int64_t (*integer)(int64_t a, int64_t b, bool is_signed);
    /* On symbolic sizes; false if the result is not known. May be NULL. */
    bool (*size)(Symbols *symbols, Dim a, Dim b, Dim *result);
    bool gives_bool;
} Binary;

/* Before this opset, the attribute `axis` may say where the right operand lines up. */
enum { NUMPY_BROADCASTING = 7 };

Status binary_infer(Infer *in);
void binary_upgrade(Builder *b, const Node *node, Value **results);
Status binary_eval(const Eval *e);
/* For an operator whose attributes choose the function. */
Status binary_infer_as(Infer *in, const Binary *binary);
Status binary_eval_as(const Eval *e, const Binary *binary);

/* The contents of a small input as broadcast to `count` elements, where that needs no strides. */
bool broadcast_contents(const Facts *input, int64_t count, DimList *contents);

#define BINARY(op_name, since, gradient, ...)                                                      \
    {                                                                                              \
        .name = (op_name), .oldest = (since), .traits = OP_ELEMENTWISE, .infer = binary_infer,     \
        .newest_since = NUMPY_BROADCASTING, .upgrade = binary_upgrade, .eval = binary_eval,        \
        .grad = (gradient), __VA_ARGS__                                                            \
    }
#define BINARY_DETAILS(...)                                                                        \
    .details = &(const Binary) {                                                                   \
        __VA_ARGS__                                                                                \
    }

#endif
