/* The transforms of Winograd's F(4x4, 3x3), on the points 0, 1, -1, 1/2, -2 and infinity, which
 * round less than the usual 2 and -2. With d an input and g a filter, their correlation is
 * A' ((G g) * (B' d)). A square X becomes M X M' for one such matrix, on a vector of channels. */
#ifndef SARD_SIMD_WINOGRAD_KERNELS_H
#define SARD_SIMD_WINOGRAD_KERNELS_H

#include "simd/functions.h"
#include "simd/product_kernels.h"

INLINED Vec add_times(Vec sum, float weight, Vec x) {
    return vec_fma(vec_splat(weight), x, sum);
}

INLINED void apply_b_transposed(const Vec *d, Vec *p) {
    Vec odd = vec_sub(d[3], d[1]), even = vec_sub(d[4], d[2]);
    p[0] = add_times(vec_add(vec_sub(d[0], d[2]), even), 1.5F, odd);
    p[1] = add_times(vec_add(even, odd), 1.5F, vec_add(d[3], d[2]));
    p[2] = add_times(vec_sub(even, odd), 1.5F, vec_sub(d[3], d[2]));
    p[3] = add_times(even, 2, odd);
    p[4] = add_times(even, -0.5F, odd);
    p[5] = add_times(vec_sub(vec_sub(d[5], d[3]), odd), 1.5F, even);
}

/* The values of the polynomial y. */
INLINED void apply_a(const Vec *y, Vec *p) {
    Vec even = vec_add(y[0], y[2]), odd = vec_add(y[1], y[3]);
    p[0] = y[0];
    p[1] = vec_add(even, odd);
    p[2] = vec_sub(even, odd);
    p[3] = add_times(add_times(y[0], 0.25F, y[2]), 0.5F, add_times(y[1], 0.25F, y[3]));
    p[4] = add_times(add_times(y[0], 4, y[2]), -2, add_times(y[1], 4, y[3]));
    p[5] = y[3];
}

INLINED void apply_a_transposed(const Vec *p, Vec *y) {
    Vec sum = vec_add(p[1], p[2]), difference = vec_sub(p[1], p[2]);
    y[0] = vec_add(vec_add(p[0], sum), vec_add(p[3], p[4]));
    y[1] = add_times(add_times(difference, 0.5F, p[3]), -2, p[4]);
    y[2] = add_times(add_times(sum, 0.25F, p[3]), 4, p[4]);
    y[3] = add_times(add_times(vec_add(difference, p[5]), 0.125F, p[3]), -8, p[4]);
}

/* The values of the polynomial g, each times its share in the interpolation. */
INLINED void apply_g(const Vec *g, Vec *p) {
    Vec even = vec_add(g[0], g[2]);
    p[0] = g[0];
    p[1] = times(vec_add(g[1], even), 1.0F / 3);
    p[2] = times(vec_sub(g[1], even), 1.0F / 3);
    p[3] = times(add_times(add_times(g[2], 2, g[1]), 4, g[0]), -4.0F / 15);
    p[4] = times(add_times(add_times(g[0], -2, g[1]), 4, g[2]), 1.0F / 15);
    p[5] = g[2];
}

INLINED void apply_g_transposed(const Vec *p, Vec *g) {
    Vec even = times(vec_sub(p[1], p[2]), 1.0F / 3), odd = times(vec_add(p[1], p[2]), 1.0F / 3);
    g[0] = add_times(add_times(vec_add(p[0], even), -16.0F / 15, p[3]), 1.0F / 15, p[4]);
    g[1] = add_times(add_times(odd, -8.0F / 15, p[3]), -2.0F / 15, p[4]);
    g[2] = add_times(add_times(vec_add(p[5], even), -4.0F / 15, p[3]), 4.0F / 15, p[4]);
}

INLINED void apply(Transform transform, const Vec *line, Vec *result) {
    if (transform == TRANSFORM_INPUT)
        apply_b_transposed(line, result);
    else if (transform == TRANSFORM_FILTER)
        apply_g(line, result);
    else if (transform == TRANSFORM_OUTPUT)
        apply_a_transposed(line, result);
    else if (transform == TRANSFORM_OUTPUT_GRADIENT)
        apply_a(line, result);
    else
        apply_g_transposed(line, result);
}

INLINED void spread_to_points(Transform transform, int side, const Square *square, Part part) {
    Vec line[WINOGRAD_SPAN], result[WINOGRAD_SPAN], half[WINOGRAD_SPAN][WINOGRAD_SPAN];
    int64_t ahead = square->ahead, stride = square->point_stride;
    UNROLLED for (int column = 0; column < side; column++) {
        UNROLLED for (int i = 0; i < side; i++) {
            const float *cell = square->cells[i * side + column];
            line[i] = load(cell, part);
            if (transform != TRANSFORM_FILTER && column >= side - WINOGRAD_TILE)
                __builtin_prefetch(cell + part.at + ahead, 0, 2);
        }
        apply(transform, line, result);
        UNROLLED for (int i = 0; i < WINOGRAD_SPAN; i++) half[i][column] = result[i];
    }
    if (square->panel_stride)
        part.at = part.at / PANEL_WIDTH * square->panel_stride + part.at % PANEL_WIDTH;
    float *point = square->points;
    for (int row = 0; row < WINOGRAD_SPAN; row++) {
        apply(transform, half[row], result);
        UNROLLED for (int j = 0; j < WINOGRAD_SPAN; j++, point += stride)
            store(point, part, result[j]);
    }
}

INLINED void gather_from_points(Transform transform, int side, const Square *square,
                                const Finish *finish, Part part) {
    Vec line[WINOGRAD_SPAN], result[WINOGRAD_SPAN], half[WINOGRAD_SPAN][WINOGRAD_SPAN];
    const float *point = square->points;
    int64_t ahead = square->ahead, stride = square->point_stride;
    for (int row = 0; row < WINOGRAD_SPAN; row++) {
        UNROLLED for (int j = 0; j < WINOGRAD_SPAN; j++, point += stride) line[j] =
            load(point, part);
        apply(transform, line, result);
        UNROLLED for (int j = 0; j < side; j++) half[j][row] = result[j];
    }
    Vec bias = finish && finish->bias ? load(finish->bias, part) : vec_zero();
    for (int column = 0; column < side; column++) {
        apply(transform, half[column], result);
        UNROLLED for (int i = 0; i < side; i++) {
            float *cell = square->cells[i * side + column];
            if (!finish)
                store(cell, part, result[i]);
            else if (cell)
                store_finished(finish, ahead, cell, part, vec_add(result[i], bias));
        }
    }
}

static void transform_output(const Square *square) {
    const Finish finish = *square->finish;
    FOR_PARTS(part, square->length,
              gather_from_points(TRANSFORM_OUTPUT, WINOGRAD_TILE, square, &finish, part));
}

static void winograd(Transform transform, const Square *square) {
    switch (transform) {
    case TRANSFORM_INPUT:
        FOR_PARTS(part, square->length,
                  spread_to_points(TRANSFORM_INPUT, WINOGRAD_SPAN, square, part));
        break;
    case TRANSFORM_FILTER:
        FOR_PARTS(part, square->length,
                  spread_to_points(TRANSFORM_FILTER, WINOGRAD_TAPS, square, part));
        break;
    case TRANSFORM_OUTPUT:
        transform_output(square);
        break;
    case TRANSFORM_OUTPUT_GRADIENT:
        FOR_PARTS(part, square->length,
                  spread_to_points(TRANSFORM_OUTPUT_GRADIENT, WINOGRAD_TILE, square, part));
        break;
    case TRANSFORM_FILTER_GRADIENT:
        FOR_PARTS(part, square->length,
                  gather_from_points(TRANSFORM_FILTER_GRADIENT, WINOGRAD_TAPS, square, NULL, part));
        break;
    }
}

#endif
