/* The geometry that convolutions, pools and their gradients share, on channels-last images.
 *
 * Each of them gathers: a target pixel is made from the source pixels at a list of offsets, its
 * taps. Forwards, the source is the input. For an input's gradient the source is dy, and a stride
 * of s splits the target into s phases, each a gather with its own taps. A 1-D node has a height
 * of 1. */
#ifndef SARD_CPU_SLIDING_H
#define SARD_CPU_SLIDING_H

#include "cpu/kernel.h"
#include "ir/window.h"

typedef struct Tap {
    int64_t offset; /* point i reads source position i * source_stride + offset */
    int64_t index;  /* in the kernel */
} Tap;

/* Point i writes target position i * target_stride + the phase's number. */
typedef struct AxisPhase {
    int64_t points, tap_count;
    const Tap *taps; /* by offset */
} AxisPhase;

typedef struct Axis {
    WindowAxis window;
    int64_t source_size, target_size, source_stride, target_stride;
    int64_t points;          /* of the first phase, which has the most */
    int64_t lowest, highest; /* of all offsets */
    int64_t phase_count;
    const AxisPhase *phases;
} Axis;

typedef struct Sliding {
    int64_t images, source_channels, target_channels, groups;
    int64_t taps; /* of the whole kernel */
    Axis down, across;
} Sliding;

typedef enum Direction { FORWARDS, BACKWARDS } Direction;

/* Whether the node's output has one or two spatial axes. */
bool has_planar_windows(const Node *node);

/* `x` has the shape of the forward node's input, and `y` that of its output. */
Status sliding_init(Sliding *sliding, const Setup *setup, const Tensor *x, const Tensor *y,
                    const int64_t *kernel, Direction direction);

/* The phase's taps that fall inside the source at this point. */
Range taps_inside(const Axis *axis, const AxisPhase *phase, int64_t point);

/* For kernels that treat channels apart: calls `visit` on each run of one target row. */
typedef struct RowWalk {
    const Sliding *sliding;
    void (*visit)(const Run *run);
    Run run;          /* with the addresses of whole tensors, and the weights as [taps, channels] */
    int64_t *offsets; /* scratch of row_walk_bytes */
    /* For an average: what a window's sum is divided by. */
    enum { DIVIDE_BY_NOTHING, DIVIDE_BY_INSIDE, DIVIDE_BY_PADDED, DIVIDE_BY_WINDOW } divisor;
} RowWalk;

size_t row_walk_bytes(const Sliding *sliding);
/* `row` counts target rows through all images. */
void walk_row(const RowWalk *walk, int64_t row);

#endif
