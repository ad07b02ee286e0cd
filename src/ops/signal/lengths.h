/* Lengths, which the signal operators take as scalar inputs. */
#ifndef SARD_OPS_SIGNAL_LENGTHS_H
#define SARD_OPS_SIGNAL_LENGTHS_H

#include "ir/builder.h"
#include "ir/infer.h"

Status infer_check_scalar(const Infer *in, int index, const char *name);
/* The value of input `index`, which must be `least` or more. */
Status infer_length(Infer *in, int index, const char *name, int64_t least, Dim *length);
/* How many frequencies of a real signal are not mirror images of others. */
Dim onesided_length(Symbols *symbols, Dim length);
/* A tensor of one integer, as an int64 scalar. */
Value *build_length(Builder *b, Value *length);

#endif
