/* What convolutions and pools share: a walk for their reference kernels, and the geometry of
 * ir/window.h as nodes, for gradients whose sizes may be symbolic. */
#ifndef SARD_OPS_WINDOW_SLIDING_H
#define SARD_OPS_WINDOW_SLIDING_H

#include "ir/builder.h"
#include "ir/eval.h"
#include "ir/window.h"

enum { IN_PADDING = -1, PAST_PADDING = -2 };

/* Visits the taps of a window, its elements, in row-major order. */
typedef struct Taps {
    Window window;
    int64_t inputs, outputs, count; /* the elements of one plane, and of the window */
    int64_t current;
    /* By output position: where in an input plane the tap falls, IN_PADDING or PAST_PADDING. */
    int64_t *sources;
} Taps;

Status taps_init(const Eval *e, Window window, Taps *taps);
/* Moves to the first tap, or the next; false after the last. */
bool taps_next(Taps *taps);

/* A node's settings, with defaults filled in. */
typedef struct Settings {
    int rank;
    int64_t strides[MAX_SPATIAL], dilations[MAX_SPATIAL], pads[2 * MAX_SPATIAL];
} Settings;

Settings settings_of(const Node *node, int rank);

/* Vectors of spatial sizes, named as in WindowAxis. */
typedef struct Extents {
    Value *input, *kernel, *output;
} Extents;

/* Elements first to end - 1 of a vector. */
Value *build_part(Builder *b, Value *vector, int first, int end);
Value *build_spatial_sizes(Builder *b, Value *x);
/* How many elements the windows span, from the first tap of the first to the last of the last. */
Value *build_span(Builder *b, const Settings *settings, Extents extents);
/* The part of `total`, taken as zero if negative, that automatic padding puts in front. */
Value *build_leading_share(Builder *b, const Node *node, Value *total);
/* The padding in front of each spatial axis of a convolution or a pool. */
Value *build_leading_pads(Builder *b, const Node *node, const Settings *settings, Extents extents);
/* x, with `before` zeros in front of each spatial axis, then cut or filled with zeros to `sizes`.
 */
Value *build_framed(Builder *b, Value *x, Value *before, Value *sizes);
/* The gradient for the input, of spatial sizes `sizes`, of a convolution with the node's window. */
Value *build_spread(Builder *b, const Node *node, Value *dy, Value *w, Value *sizes);

#endif
