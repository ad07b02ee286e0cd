/* How scales and zero points cover a tensor: one for all of it, one for each position on an axis,
 * or one for each block along an axis. A node says which by `axis`, `block_size` and the shapes. */
#ifndef SARD_OPS_QUANTIZE_GRANULARITY_H
#define SARD_OPS_QUANTIZE_GRANULARITY_H

#include "ir/builder.h"
#include "ir/eval.h"

/* The inputs of QuantizeLinear and DequantizeLinear. */
enum { INPUT_DATA, INPUT_SCALE, INPUT_ZERO };

Status granularity_check(const Infer *in);

/* The data as [outer, size, inner]. Element (o, i, j) has the parameters at
 * o * outer_stride + i / block * block_stride + j * inner_stride. */
typedef struct Granularity {
    int64_t size, inner, block;
    int64_t outer_stride, block_stride, inner_stride;
    const double *scales, *zeros;
} Granularity;

Status granularity_of(const Eval *e, Granularity *granularity);
/* The parameters of `count` elements of the data, from `start` on. */
void granularity_fill(const Granularity *g, int64_t start, int64_t count, double *scales,
                      double *zeros);

/* A parameter of the node, in a shape that broadcasts to its data's. */
Value *build_spread_parameter(Builder *b, const Node *node, Value *parameter);
/* The reverse: sums a value shaped like the data over what each scale covers. */
Value *build_sum_by_scale(Builder *b, const Node *node, Value *terms);
/* DequantizeLinear with the node's granularity. */
Value *build_dequantized_as(Builder *b, const Node *node, Value *x, Value *scale, Value *zero);

#endif
