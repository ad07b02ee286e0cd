/* A quantized operator has the shapes and the gradient of its counterpart on floats. */
#ifndef SARD_OPS_QUANTIZE_COUNTERPART_H
#define SARD_OPS_QUANTIZE_COUNTERPART_H

#include "ir/builder.h"
#include "ir/infer.h"

/* Output 0 gets `dtype`, and the shape that the operator `name` gives with these inputs and the
 * node's attributes. */
Status infer_as_counterpart(Infer *in, const char *name, const Facts *const *inputs, int count,
                            DType dtype);
/* The gradients of the operator `name` on two inputs, with the node's attributes. */
void grad_as_counterpart(const Grad *g, const char *name, Value **inputs, Value *dy);

/* Checks that an input, if it is there, has one element, or else is a vector of `size`. */
Status infer_parameter(const Infer *in, int index, Dim size);

#endif
