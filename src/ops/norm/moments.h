/* The formulas that the normalisations share. They compute in float32 or wider. */
#ifndef SARD_OPS_NORM_MOMENTS_H
#define SARD_OPS_NORM_MOMENTS_H

#include "ir/builder.h"
#include "ir/infer.h"

/* The statistics keep the reduced axes, with size 1. */
typedef struct Moments {
    Value *mean, *variance, *inverse_deviation;
    Value *centred, *standardised;
} Moments;

/* 1 / sqrt(variance + the node's epsilon) */
Value *build_inverse_deviation(Builder *b, const Node *node, Value *variance);
Moments build_moments(Builder *b, const Node *node, Value *x, uint32_t axes);
/* With the mean taken to be zero, and left NULL. */
Moments build_moments_about_zero(Builder *b, const Node *node, Value *x, uint32_t axes);
/* x * scale + bias, in x's type. The bias may be NULL. */
Value *build_affine(Builder *b, Value *x, Value *scale, Value *bias);
/* A vector as [channels, 1, ...], so that it broadcasts along axis 1 of a tensor of `rank`. */
Value *build_per_channel(Builder *b, Value *vector, int rank);

#endif
