/* Windows that treat each channel by itself: depthwise convolution and pooling. Channels are last,
 * so a vector is one pixel's neighbouring channels. */
#ifndef SARD_SIMD_WINDOW_KERNELS_H
#define SARD_SIMD_WINDOW_KERNELS_H

#include "simd/functions.h"
#include <math.h>
#include <string.h>

enum { PIXELS_AT_ONCE = 8, PIXELS_PER_SUM = 32 };

INLINED void finish_pixels(const Run *run, int64_t first, int count, Part part, Vec *sums) {
    const Finish *f = run->finish;
    int64_t at = run->grid - f->output + first * run->grid_step;
    if (f->bias)
        UNROLLED for (int i = 0; i < count; i++) sums[i] = vec_add(sums[i], load(f->bias, part));
    if (f->addend)
        UNROLLED for (int i = 0; i < count; i++) sums[i] =
            vec_add(sums[i], load(f->addend + at + i * run->grid_step, part));
    if (f->clips)
        UNROLLED for (int i = 0; i < count; i++) sums[i] = clipped(f, sums[i]);
    if (f->gate)
        UNROLLED for (int i = 0; i < count; i++) sums[i] =
            gated(f, sums[i], load(f->gate + at + i * run->grid_step, part));
}

/* Several pixels at once share each weight, and hide the latency of the multiply-adds. */
INLINED void weigh_pixels(const Run *run, int64_t first, int count, Part part) {
    Vec sums[PIXELS_AT_ONCE];
    UNROLLED for (int i = 0; i < count; i++) sums[i] = vec_zero();
    for (int64_t tap = 0; tap < run->tap_count; tap++) {
        const float *image = run->image + (first * run->image_step + run->image_offsets[tap]);
        Vec weight = load(run->weights + run->taps[tap] * run->channels, part);
        UNROLLED for (int i = 0; i < count; i++) sums[i] =
            vec_fma(load(image + i * run->image_step, part), weight, sums[i]);
    }
    if (run->finish)
        finish_pixels(run, first, count, part, sums);
    if (run->finish && run->finish->streams && part.is_whole)
        UNROLLED for (int i = 0; i < count; i++)
            vec_stream(run->grid + (first + i) * run->grid_step + part.at, sums[i]);
    else
        UNROLLED for (int i = 0; i < count; i++)
            store(run->grid + (first + i) * run->grid_step, part, sums[i]);
}

INLINED int64_t weigh_in_groups(const Run *run, int64_t first, int count) {
    for (; first + count <= run->pixels; first += count)
        FOR_PARTS(part, run->channels, weigh_pixels(run, first, count, part));
    return first;
}

static void depthwise(const Run *given) {
    const Run run = *given;
    int64_t done = weigh_in_groups(&run, 0, PIXELS_AT_ONCE);
    done = weigh_in_groups(&run, done, 4);
    done = weigh_in_groups(&run, done, 2);
    weigh_in_groups(&run, done, 1);
}

enum { MOST_TAPS_AT_ONCE = 9 };

INLINED void correlate_taps(const Run *run, int64_t first_tap, int count, Part part) {
    Vec sums[MOST_TAPS_AT_ONCE];
    UNROLLED for (int t = 0; t < count; t++) sums[t] = vec_zero();
    for (int64_t pixel = 0; pixel < run->pixels; pixel++) {
        const float *image = run->image + pixel * run->image_step;
        Vec dy = load(run->grid + pixel * run->grid_step, part);
        UNROLLED for (int t = 0; t < count; t++) sums[t] =
            vec_fma(load(image + run->image_offsets[first_tap + t], part), dy, sums[t]);
    }
    UNROLLED for (int t = 0; t < count; t++)
        add_to(run->weights + run->taps[first_tap + t] * run->channels, part, sums[t]);
}

INLINED int64_t correlate_in_groups(const Run *run, int64_t first_tap, int count) {
    for (; first_tap + count <= run->tap_count; first_tap += count)
        FOR_PARTS(part, run->channels, correlate_taps(run, first_tap, count, part));
    return first_tap;
}

static void depthwise_weight_grad(const Run *given) {
    for (int64_t first = 0; first < given->pixels; first += PIXELS_PER_SUM) {
        Run run = *given;
        run.pixels = MIN(given->pixels - first, PIXELS_PER_SUM);
        run.image += first * run.image_step;
        run.grid += first * run.grid_step;
        int64_t done = correlate_in_groups(&run, 0, MOST_TAPS_AT_ONCE);
        done = correlate_in_groups(&run, done, 6);
        done = correlate_in_groups(&run, done, 4);
        correlate_in_groups(&run, done, 1);
    }
}

enum { POOLED_AT_ONCE = 4 };

/* Calls the function on groups of the run's pixels, which share the work of going through taps. */
#define FOR_POOLED(function)                                                                       \
    const Run run = *given;                                                                        \
    int64_t pixel = 0;                                                                             \
    for (; pixel + POOLED_AT_ONCE <= run.pixels; pixel += POOLED_AT_ONCE)                          \
        FOR_PARTS(part, run.channels, function(&run, pixel, POOLED_AT_ONCE, part));                \
    for (; pixel < run.pixels; pixel++)                                                            \
        FOR_PARTS(part, run.channels, function(&run, pixel, 1, part));

INLINED int64_t image_at(const Run *run, int64_t pixel, int64_t tap) {
    return pixel * run->image_step + run->image_offsets[tap];
}

/* A NaN anywhere in the window wins. */
INLINED void store_maxima(const Run *run, int64_t first, int count, Part part) {
    Vec largest[POOLED_AT_ONCE];
    UNROLLED for (int i = 0; i < count; i++) largest[i] = vec_splat(-INFINITY);
    for (int64_t tap = 0; tap < run->tap_count; tap++)
        UNROLLED for (int i = 0; i < count; i++) largest[i] =
            larger_or_nan(load(run->image + image_at(run, first + i, tap), part), largest[i]);
    UNROLLED for (int i = 0; i < count; i++)
        store(run->grid + (first + i) * run->grid_step, part, largest[i]);
}

static void max_pool(const Run *given){FOR_POOLED(store_maxima)}

INLINED Vec load_choices(const Run *run, const uint16_t *pixel, Part part) {
    uint16_t padded[LANES] = {0};
    if (!part.is_whole)
        memcpy(padded, pixel + part.at, (size_t)(run->channels - part.at) * sizeof *pixel);
    return vec_load_shorts(part.is_whole ? pixel + part.at : padded);
}

INLINED void store_choices(const Run *run, uint16_t *pixel, Part part, Vec choices) {
    uint16_t padded[LANES];
    vec_store_shorts(part.is_whole ? pixel + part.at : padded, choices);
    if (!part.is_whole)
        memcpy(pixel + part.at, padded, (size_t)(run->channels - part.at) * sizeof *pixel);
}

/* The first maximum, or the first NaN; so the taps go backwards, and each that is no less wins. */
INLINED void choose_taps(const Run *run, int64_t first, int count, Part part) {
    Vec largest[POOLED_AT_ONCE], chosen[POOLED_AT_ONCE];
    UNROLLED for (int i = 0; i < count; i++) largest[i] = vec_splat(-INFINITY),
                                             chosen[i] = vec_zero();
    for (int64_t tap = run->tap_count - 1; tap >= 0; tap--) {
        Vec number = vec_splat((float)run->taps[tap]);
        UNROLLED for (int i = 0; i < count; i++) {
            Vec x = load(run->image + image_at(run, first + i, tap), part);
            chosen[i] = vec_select(vec_less_or_equal(largest[i], x), number, chosen[i]);
            chosen[i] = vec_select(vec_is_nan(x), number, chosen[i]);
            largest[i] = larger_or_nan(x, largest[i]);
        }
    }
    UNROLLED for (int i = 0; i < count; i++)
        store_choices(run, run->grid_choices + (first + i) * run->grid_step, part, chosen[i]);
}

static void max_pool_choices(const Run *given){FOR_POOLED(choose_taps)}

INLINED void gather_chosen(const Run *run, int64_t first, int count, Part part) {
    Vec sums[POOLED_AT_ONCE];
    UNROLLED for (int i = 0; i < count; i++) sums[i] = vec_zero();
    for (int64_t tap = 0; tap < run->tap_count; tap++) {
        Vec number = vec_splat((float)run->taps[tap]);
        UNROLLED for (int i = 0; i < count; i++) {
            int64_t at = image_at(run, first + i, tap);
            Mask is_chosen = vec_equal(load_choices(run, run->image_choices + at, part), number);
            sums[i] = vec_select(is_chosen, vec_add(sums[i], load(run->image + at, part)), sums[i]);
        }
    }
    UNROLLED for (int i = 0; i < count; i++)
        store(run->grid + (first + i) * run->grid_step, part, sums[i]);
}

static void max_pool_grad(const Run *given){FOR_POOLED(gather_chosen)}

INLINED Vec window_average(const Run *run, int64_t pixel, Part part) {
    Vec sum = vec_zero();
    for (int64_t tap = 0; tap < run->tap_count; tap++)
        sum = vec_add(sum,
                      load(run->image + (pixel * run->image_step + run->image_offsets[tap]), part));
    return vec_mul(sum, vec_splat(run->scale));
}

static void average_pool(const Run *given) {
    const Run run = *given;
    for (int64_t pixel = 0; pixel < run.pixels; pixel++)
        FOR_PARTS(part, run.channels,
                  store(run.grid + pixel * run.grid_step, part, window_average(&run, pixel, part)));
}

INLINED void spread_over_window(const Run *run, int64_t pixel, Part part) {
    Vec share = vec_mul(load(run->grid + pixel * run->grid_step, part), vec_splat(run->scale));
    for (int64_t tap = 0; tap < run->tap_count; tap++)
        add_to(run->image_gradient + (pixel * run->image_step + run->image_offsets[tap]), part,
               share);
}

static void average_pool_grad(const Run *given) {
    const Run run = *given;
    for (int64_t pixel = 0; pixel < run.pixels; pixel++)
        FOR_PARTS(part, run.channels, spread_over_window(&run, pixel, part));
}

#endif
