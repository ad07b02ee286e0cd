/* A convolution works band by band: a few rows of points of one image, or a few whole images. The
 * source pixels under a band are staged in a thread's scratch with their zero padding written out.
 * That brings them into L2, and makes every window the same list of offsets. */
#ifndef SARD_CPU_BANDS_H
#define SARD_CPU_BANDS_H

#include "cpu/sliding.h"

typedef struct Bands {
    int64_t images, rows; /* of a full band; `rows` is all of them if images > 1 */
    int64_t per_image, count;
} Bands;

typedef struct Band {
    Range images, rows;
} Band;

/* Bands of about `points` points or fewer, and if it can be at least `least_count` of them. */
Bands choose_bands(const Sliding *s, int64_t points, int64_t least_count);
Band band_at(const Sliding *s, const Bands *bands, int64_t index);

/* Strides, in floats, of the source as a band sees it. */
typedef struct Stage {
    int64_t pixel, row, image;
    int64_t floats; /* of scratch; zero if the source is read in place */
} Stage;

bool needs_padding(const Sliding *s);
Stage stage_in_place(const Sliding *s);
Stage stage_in_scratch(const Sliding *s, const Bands *bands, int64_t pixel_stride);

/* Gives the address of what the band's first point reads at the lowest offsets. */
const float *stage_band(const Sliding *s, const Stage *stage, Band band, Range channels,
                        const float *source, float *scratch);

/* The pixels that staging the band will read. */
Region source_under(const Sliding *s, Band band, Range channels, const float *source);

static inline int64_t tap_offset(const Sliding *s, const Stage *stage, Tap high, Tap wide) {
    return (high.offset - s->down.lowest) * stage->row +
           (wide.offset - s->across.lowest) * stage->pixel;
}

#endif
