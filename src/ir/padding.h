/* The geometry of Pad, which back ends need too. Negative pads crop, and do so first: a reflection
 * never sees what was cropped. */
#ifndef SARD_IR_PADDING_H
#define SARD_IR_PADDING_H

#include "ir/graph.h"

/* The inputs of Pad. PadGrad has the shape of its result in place of the value. */
enum { PAD_WIDTHS = 1, PAD_VALUE, PAD_AXES, PAD_GRAD_SHAPE = PAD_VALUE };

typedef enum Border {
    BORDER_CONSTANT,
    BORDER_REFLECT,
    BORDER_EDGE,
    BORDER_WRAP,
    BORDER_UNKNOWN
} Border;

/* Where the part of the input that is not cropped lies, in the input and in the output. */
typedef struct Interior {
    int64_t skipped[MAX_RANK], start[MAX_RANK], shape[MAX_RANK];
} Interior;

Border pad_border(const Node *node);
/* `axes` may be NULL. */
Interior pad_interior(const Tensor *x, const Tensor *y, const Tensor *pads, const Tensor *axes);
/* Which of `size` elements stands at a position, inside them or outside. */
int64_t border_source(Border border, int64_t position, int64_t size);

#endif
