/* Resizing is separable: along each axis, an output element is a weighted sum of a few input
 * elements, its taps. Resize and its gradient both work from them, and so do back ends. */
#ifndef SARD_IR_RESIZING_H
#define SARD_IR_RESIZING_H

#include "ir/eval.h"

enum { RESIZE_ROI = 1, RESIZE_SCALES, RESIZE_SIZES, RESIZE_GRAD_SHAPE };

typedef enum Filter { FILTER_NEAREST, FILTER_LINEAR, FILTER_CUBIC } Filter;
typedef enum Rounding { ROUND_HALF_DOWN, ROUND_HALF_UP, ROUND_DOWN, ROUND_UP } Rounding;
typedef enum Aspect { ASPECT_STRETCH, ASPECT_NOT_LARGER, ASPECT_NOT_SMALLER } Aspect;

typedef enum Mapping {
    MAP_HALF_PIXEL,
    MAP_HALF_PIXEL_SYMMETRIC,
    MAP_PYTORCH_HALF_PIXEL,
    MAP_TF_HALF_PIXEL,
    MAP_ALIGN_CORNERS,
    MAP_ASYMMETRIC,
    MAP_CROP,
} Mapping;

/* A node's attributes. */
typedef struct ResizeOptions {
    Filter filter;
    Rounding rounding;
    Aspect aspect;
    Mapping mapping;
    bool antialiases, excludes_outside;
    double cubic_coefficient;
    IntList axes; /* to which the roi, scales and sizes refer; none is negative */
} ResizeOptions;

/* Whether every output element is a copy of an input element. */
static inline bool resize_only_picks(const ResizeOptions *options) {
    return options->filter == FILTER_NEAREST && options->mapping != MAP_CROP;
}

/* A fraction, so that a coordinate half way between two elements comes out exactly there. */
typedef struct Scale {
    double numerator, denominator;
} Scale;

/* For each of `length` outputs, `count` positions in the input and their weights. */
typedef struct Taps {
    int64_t length, count;
    int64_t *positions;
    double *weights;
    bool *is_outside; /* by output: it lies beyond the input, and its weights are zero */
} Taps;

Status resize_options(const Node *node, int rank, ResizeOptions *options, Error *error);
/* The one scale of all resized axes, when the aspect ratio is kept. */
Scale common_scale(const ResizeOptions *options, const int64_t *input_shape, const int64_t *sizes);
/* The taps from x to y along options->axes.at[index]; `count` is zero if that axis is unchanged. */
Status find_taps(const Eval *e, const ResizeOptions *options, const Tensor *x, const Tensor *y,
                 int index, Taps *taps);

#endif
