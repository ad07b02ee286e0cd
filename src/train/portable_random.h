/* The draws of base/random.h as standard ONNX, so that another runtime drops the same elements. */
#ifndef SARD_TRAIN_PORTABLE_RANDOM_H
#define SARD_TRAIN_PORTABLE_RANDOM_H

#include "ir/builder.h"

Value *build_uint64(Builder *b, uint64_t value);
/* random_bits, on tensors of uint64. */
Value *build_random_bits(Builder *b, Value *key, Value *index);
/* Spells each KeyedDropout out. Only for a model that changes the key from run to run. */
Status spell_out_dropout(Graph **graph, Error *error);
/* Spells each out over a RandomUniformLike, whose mask a gradient then shares. */
Status draw_dropout_masks(Graph **graph, Error *error);

#endif
