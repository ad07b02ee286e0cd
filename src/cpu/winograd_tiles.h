/* Winograd's transforms between an image's tiles and their 36 points. */
#ifndef SARD_CPU_WINOGRAD_TILES_H
#define SARD_CPU_WINOGRAD_TILES_H

#include "cpu/sliding.h"

enum {
    POINTS = WINOGRAD_SPAN * WINOGRAD_SPAN,
    TAPS = WINOGRAD_TAPS * WINOGRAD_TAPS,
    CHANNELS_AT_ONCE = FLOATS_PER_LINE,
};

/* A matrix for each point, whose rows are tiles or source channels. */
typedef struct Points {
    float *data;
    int64_t row_stride, point_stride;
    int64_t panel_stride; /* if not zero, the matrices are packed */
} Points;

/* With a dilation of d, a tile's pixels lie d apart, and d tiles interleave. */
int64_t tiles_along(int64_t size, int64_t dilation);
/* Of the target, through all images. */
int64_t count_tiles(const Sliding *s);
/* An odd number of cache lines, so that rows this far apart do not crowd one cache set. */
int64_t odd_lines(int64_t floats);
void list_taps(float *first, int64_t stride, Square *square);

/* `spare` stands in for the pixels past an image's edge. */
int64_t spare_floats(const Sliding *s);
void transform_inputs(const Sliding *s, const float *source, Range tiles, Range channels,
                      Points points, float *spare);
void transform_output_gradients(const Sliding *s, const float *dy, Range tiles, Range filters,
                                Points points, float *spare);
/* Adds dy to the bias's sums, from the packed points that the last wrote. */
void add_bias_gradient(Points points, int64_t tiles, int64_t filters, float *sums);
/* Writes the job's output, and applies its epilogue. */
void transform_outputs(const Job *job, const Sliding *s, Range tiles, Range filters, Points points);

/* Turns sums by channel and filter into that corner of the weights' gradient which starts at
 * `gradient`. `scratch` takes CHANNELS_AT_ONCE * TAPS floats for each filter. */
void store_filters(const Sliding *s, Points sums, int64_t channels, int64_t filters, float *scratch,
                   float *gradient);

#endif
