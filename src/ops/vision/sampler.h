/* The kernel of operators whose every output combines a few weighted pixels, its taps. They are
 * found once, axis by axis, and then applied to all channels. */
#ifndef SARD_OPS_VISION_SAMPLER_H
#define SARD_OPS_VISION_SAMPLER_H

#include "ir/eval.h"
#include "ir/window.h"

typedef struct Tap {
    int64_t at;
    double weight;
} Tap;

typedef struct TapSpan {
    const Tap *taps;
    size_t count;
} TapSpan;

enum { SAMPLER_BATCH = 256 };

/* Reads input 0, [images, channels, axes...], and writes output 0, [items, channels, points...]. */
typedef struct Sampler {
    const Eval *e;
    bool takes_maximum;    /* of the weighted pixels, not their sum. Without taps either is zero. */
    const void *pixels;    /* floats if the input has them, or else doubles */
    int64_t plane, points; /* of one channel of the input, and of the output */
    int64_t image, item, next_point;
    /* The points that wait to be computed. */
    Tap *taps;
    size_t tap_count, capacity;
    size_t ends[SAMPLER_BATCH];
    int waiting;
} Sampler;

/* Checks that the input has a batch axis, a channel axis, and pixels. */
Status infer_check_image(const Infer *in);

Status sampler_init(Sampler *sampler, const Eval *e, bool takes_maximum);
/* Starts on an item of the output. Every point of it must then be added, in order. */
void sampler_start(Sampler *sampler, int64_t item, int64_t image);
/* The point's taps are all combinations of one tap from each spatial axis. */
Status sampler_add(Sampler *sampler, const TapSpan *axes);

/* Rounds as a computation on `dtype` would. Geometry must: it decides which pixels are read. */
static inline double as_computed(DType dtype, double value) {
    return dtype == SARD_FLOAT64 ? value : (float)value;
}

#endif
