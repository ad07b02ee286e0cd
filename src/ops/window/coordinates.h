/* Coordinates of the elements of a box, and of the taps of a window, as nodes. */
#ifndef SARD_OPS_WINDOW_COORDINATES_H
#define SARD_OPS_WINDOW_COORDINATES_H

#include "ops/window/sliding.h"

/* Of a box whose `rank` sizes are the vector `sizes`. `count` is a vector of one element. */
typedef struct BoxLayout {
    Value *strides, *count;
} BoxLayout;

BoxLayout build_box_layout(Builder *b, Value *sizes, int rank);
/* [elements, rank], in row-major order. */
Value *build_coordinates(Builder *b, Value *sizes, int rank);
/* [taps, windows, rank]: where each tap of each window falls in the padded input. */
Value *build_tap_coordinates(Builder *b, const Settings *settings, Extents extents);

#endif
