/* Arithmetic on gradients. That of a sequence is a sequence, item by item. */
#ifndef SARD_IR_GRADIENTS_H
#define SARD_IR_GRADIENTS_H

#include "ir/builder.h"

Value *build_zero_gradient(Builder *b, Value *of);
/* Either may be NULL, for zero. */
Value *build_gradient_sum(Builder *b, Value *x, Value *y);

/* An input of a SequenceMap's body, for the items of `sequence`. */
Value *body_input_item(Builder *body, const Value *sequence);

#endif
