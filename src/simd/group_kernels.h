/* Convolution in groups so narrow that one vector holds several. Within a group, channel c meets
 * the channels c ^ flip, for each flip below the group's size. So it is a sum of depthwise
 * convolutions, one for each flip, whose lanes are swapped only when they are complete. */
#ifndef SARD_SIMD_GROUP_KERNELS_H
#define SARD_SIMD_GROUP_KERNELS_H

#include "simd/lanes.h"

enum { FEWEST_FLIPS = 2, MOST_GROUP_TAPS = 5 };

INLINED float *group_weights(const GroupWindows *w, Part part, int64_t tap, int64_t flip) {
    return w->weights + part.at * w->all_taps * w->size + (w->taps[tap] * w->size + flip) * LANES;
}

INLINED void weigh_flips(const GroupWindows *w, Part part, int first_flip, int flips, Vec *totals) {
    Vec sums[TILE_ROWS][TILE_VECS], weights[TILE_VECS];
    UNROLLED for (int i = 0; i < TILE_ROWS; i++) {
        UNROLLED for (int j = 0; j < flips; j++) sums[i][j] = vec_zero();
    }
    for (int64_t tap = 0; tap < w->tap_count; tap++) {
        const float *row = group_weights(w, part, tap, first_flip);
        UNROLLED for (int j = 0; j < flips; j++) weights[j] = vec_load(row + (int64_t)j * LANES);
        UNROLLED for (int i = 0; i < TILE_ROWS; i++) {
            Vec x = load(w->pixels[tap * GROUP_POINTS + i], part);
            UNROLLED for (int j = 0; j < flips; j++) sums[i][j] =
                vec_accumulate(x, weights[j], sums[i][j]);
        }
    }
    UNROLLED for (int j = 0; j < flips; j++) {
        UNROLLED for (int i = 0; i < TILE_ROWS; i++) totals[i] =
            vec_add(totals[i], vec_swap_lanes(sums[i][j], first_flip + j));
    }
}

INLINED void weigh_tile(const GroupWindows *w, const Finish *f, Part part, int flips) {
    Vec totals[TILE_ROWS], bias = f->bias ? load(f->bias, part) : vec_zero();
    UNROLLED for (int i = 0; i < TILE_ROWS; i++) totals[i] = bias;
    for (int flip = 0; flip < w->size; flip += flips)
        weigh_flips(w, part, flip, flips, totals);
    ROLLED for (int64_t i = 0, count = MIN(w->points, TILE_ROWS); i < count; i++)
        store_finished(f, w->grid_ahead, w->grid[i], part, totals[i]);
    for (int i = 0; w->tap_count && i < TILE_ROWS; i++)
        __builtin_prefetch(
            w->pixels[(w->tap_count - 1) * GROUP_POINTS + i] + part.at + w->pixels_ahead, 0, 2);
}

static void weigh_groups(const GroupWindows *given) {
    if (LANES == 1)
        return; /* no group is so narrow */
    GroupWindows w = *given;
    const Finish finish = w.finish ? *w.finish : (Finish){w.grid[0]};
    for (; w.points > 0; w.points -= TILE_ROWS, w.pixels += TILE_ROWS, w.grid += TILE_ROWS) {
        if (w.size < TILE_VECS)
            FOR_PARTS(part, w.channels, weigh_tile(&w, &finish, part, FEWEST_FLIPS));
        else
            FOR_PARTS(part, w.channels, weigh_tile(&w, &finish, part, TILE_VECS));
    }
}

INLINED void correlate_flips(const GroupWindows *w, Part part, int64_t first_tap, int taps,
                             int first_flip, int flips) {
    Vec sums[MOST_GROUP_TAPS][TILE_VECS], dy[TILE_VECS];
    UNROLLED for (int t = 0; t < taps; t++) {
        UNROLLED for (int j = 0; j < flips; j++) sums[t][j] = vec_zero();
    }
    const float *const *pixels = w->pixels + first_tap * GROUP_POINTS;
    for (int64_t i = 0; i < w->points; i++) {
        UNROLLED for (int j = 0; j < flips; j++) dy[j] =
            vec_swap_lanes(load(w->grid[i], part), first_flip + j);
        __builtin_prefetch(w->grid[i] + part.at + w->grid_ahead, 0, 2);
        __builtin_prefetch(pixels[(taps - 1L) * GROUP_POINTS + i] + part.at + w->pixels_ahead, 0,
                           2);
        UNROLLED for (int t = 0; t < taps; t++) {
            Vec x = load(pixels[(int64_t)t * GROUP_POINTS + i], part);
            UNROLLED for (int j = 0; j < flips; j++) sums[t][j] =
                vec_accumulate(x, dy[j], sums[t][j]);
        }
    }
    UNROLLED for (int t = 0; t < taps; t++) {
        float *row = group_weights(w, part, first_tap + t, first_flip);
        UNROLLED for (int j = 0; j < flips; j++)
            add_to(row, whole_part((int64_t)j * LANES), sums[t][j]);
    }
}

INLINED void correlate_vector(const GroupWindows *w, Part part, int flips) {
    Vec total = vec_zero();
    for (int64_t i = 0; i < w->points; i++)
        total = vec_add(total, load(w->grid[i], part));
    add_to(w->grid_sums, part, total);
    for (int flip = 0; flip < w->size; flip += flips) {
        int64_t tap = 0;
        for (; tap + MOST_GROUP_TAPS <= w->tap_count; tap += MOST_GROUP_TAPS)
            correlate_flips(w, part, tap, MOST_GROUP_TAPS, flip, flips);
        for (; tap + MOST_GROUP_TAPS - 1 <= w->tap_count; tap += MOST_GROUP_TAPS - 1)
            correlate_flips(w, part, tap, MOST_GROUP_TAPS - 1, flip, flips);
        for (; tap < w->tap_count; tap++)
            correlate_flips(w, part, tap, 1, flip, flips);
    }
}

static void correlate_groups(const GroupWindows *given) {
    if (LANES == 1)
        return;
    const GroupWindows w = *given;
    if (w.size < TILE_VECS)
        FOR_PARTS(part, w.channels, correlate_vector(&w, part, FEWEST_FLIPS));
    else
        FOR_PARTS(part, w.channels, correlate_vector(&w, part, TILE_VECS));
}

#endif
