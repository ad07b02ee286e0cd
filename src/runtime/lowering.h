/* What back ends share of lowering: nodes whose operands are stored in another order of axes, and
 * the rules that any of them gains by. */
#ifndef SARD_RUNTIME_LOWERING_H
#define SARD_RUNTIME_LOWERING_H

#include "rewrite/rewrite.h"

/* How a lowered node stores an operand, against the order that its operator defines. */
typedef enum Layout {
    LAYOUT_PLAIN,
    LAYOUT_LAST_AXES_SWAPPED,
    LAYOUT_CHANNELS_LAST,
    LAYOUT_HEADS_FIRST,     /* axes 1 and 2 of four are swapped, as in a decoder's cache */
    LAYOUT_POSITIONS_FIRST, /* axes 0 and 1, as in a cache that grows; offered with the last */
} Layout;

enum { MAX_KERNEL_INPUTS = 8, MAX_LAID_OUT = 3 };

/* The payload of a LOWERED_OP node. */
typedef struct Lowered {
    const struct Kernel *kernel; /* each back end has its own kind */
    const Node *source;          /* for its operator and attributes */
    Layout inputs[MAX_LAID_OUT], output;
    const void *packed; /* a frozen weight in the kernel's own form, in place of that input */
    /* The graph gives gradients out. Rounding in its forward pass decides on which side of a Relu
     * an activation falls, which moves them by a visible step; so that pass must round little. */
    bool is_careful;
    bool may_round; /* its factors, to bfloat16 */
    DType dtype;    /* of the output, if not as the operator infers it */
} Lowered;

extern const Op LOWERED_OP;

/* A LOWERED_OP node in place of `node`. */
Value *build_lowered(Builder *b, const Node *node, const Lowered *lowered, Value **inputs,
                     int input_count);

/* Stored axis i is the operator's axis at[i]. */
IntList layout_order(Layout layout, int rank);
Tensor logical_shape(const Tensor *stored, Layout layout);

/* A layout change is a Transpose, which other rules then sink and cancel. */
Value *build_channels_last(Builder *b, Value *x);
Value *build_channels_first(Builder *b, Value *x);
/* As the last, but it does not sink: for the gradient of a weight, whose layout is the file's. */
Value *build_plain_again(Builder *b, Value *x);

/* Whether it quantizes or dequantizes all elements alike, and so does not care for their layout. */
bool converts_by_one_scale(const Node *node);

/* Gives the input as `*layout` stores it. If that is only on offer and does not fit, it becomes
 * LAYOUT_PLAIN. */
Value *lay_out(Builder *b, Value *input, Layout *layout);

/* Respells what is cheaper written otherwise. */
Status prepare_lowering(Graph **graph, Error *error);
/* Applies the back end's rule, and sinks and cancels the changes of layout that it leaves. */
Status lay_out_graph(Graph **graph, const Rule *lower, const void *context, Error *error);
/* For afterwards. */
extern const Rule DROP_IDLE_LAYOUT;
/* For a lowering that asks for shapes itself. */
extern const Rule DETACH_SIZES;

#endif
