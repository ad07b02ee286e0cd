/* A tensor as text, laid out as NumPy's array2string does. */
#ifndef SARD_OPS_GRAPHCORE_TENSOR_TEXT_H
#define SARD_OPS_GRAPHCORE_TENSOR_TEXT_H

#include "ir/tensor.h"

enum { MOST_DIGITS = 100 };

typedef enum FloatFormat { FLOATS_AUTO, FLOATS_FIXED, FLOATS_SCIENTIFIC, FLOATS_FREE } FloatFormat;

typedef struct TextFormat {
    int64_t threshold;  /* more elements than this are summarised; 0: never */
    int64_t edge_items; /* kept at each end of a summarised axis */
    int64_t line_width; /* 0: lines never wrap */
    int digits;         /* of a float, without its exponent; 0: as it likes, and no padding */
    FloatFormat floats;
    char separator, open, close;
} TextFormat;

/* NULL when memory runs out. */
const char *tensor_text(const Tensor *tensor, const TextFormat *format, Arena *arena);

#endif
