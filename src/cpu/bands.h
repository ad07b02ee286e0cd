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

/* How a kernel works on one band at a time, on one thread, as a member of a pipeline. */
typedef struct Banded {
    const Sliding *sliding;
    /* Bits of its inputs: those that its windows slide over, and those shaped like the target. */
    unsigned windowed_inputs, aligned_inputs;
    Bands largest;                   /* that `run` takes; without rows, any */
    int64_t resident_floats;         /* that it goes through for every band, such as weights */
    int64_t scratch_floats;          /* that it touches of the thread's scratch */
    int64_t sum_floats;              /* if its outputs are sums over all bands, and not images */
    void (*prepare)(const Job *job); /* before any band, with the pool; may be NULL */
    void (*run)(const Job *job, Band band, int thread, float *sums);
    void (*store_sums)(const Job *job, float *sums);
} Banded;

/* A weight's gradient reads dy, and then the input. */
static inline Banded weight_grad_bands(const Sliding *s) {
    return (Banded){s, .windowed_inputs = 1 << 1, .aligned_inputs = 1 << 0};
}

/* The rows of the target under a band, counted through all images. */
Range target_rows(const Sliding *s, Band band);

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
