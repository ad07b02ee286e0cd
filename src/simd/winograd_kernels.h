/* The transforms of Winograd's F(4x4, 3x3), on the points 0, 1, -1, 1/2, -2 and infinity, which
 * round less than the usual 2 and -2. Each is M X M' for a small constant M, on a vector of
 * channels. */
#ifndef SARD_SIMD_WINOGRAD_KERNELS_H
#define SARD_SIMD_WINOGRAD_KERNELS_H

#include "simd/product_kernels.h"

/* With d an input and g a filter, their correlation is A' ((G g) * (B' d)). */
static const float B_TRANSPOSED[WINOGRAD_SPAN][WINOGRAD_SPAN] = {
    {1, -1.5F, -2, 1.5F, 1, 0}, {0, -1, 0.5F, 2.5F, 1, 0},  {0, 1, -2.5F, 0.5F, 1, 0},
    {0, -2, -1, 2, 1, 0},       {0, 0.5F, -1, -0.5F, 1, 0}, {0, 1, -1.5F, -2, 1.5F, 1},
};
static const float G[WINOGRAD_SPAN][WINOGRAD_SPAN] = {
    {1, 0, 0},
    {1.0F / 3, 1.0F / 3, 1.0F / 3},
    {-1.0F / 3, 1.0F / 3, -1.0F / 3},
    {-16.0F / 15, -8.0F / 15, -4.0F / 15},
    {1.0F / 15, -2.0F / 15, 4.0F / 15},
    {0, 0, 1},
};
static const float A[WINOGRAD_SPAN][WINOGRAD_SPAN] = {
    {1, 0, 0, 0},   {1, 1, 1, 1}, {1, -1, 1, -1}, {1, 0.5F, 0.25F, 0.125F},
    {1, -2, 4, -8}, {0, 0, 0, 1},
};

typedef struct Factor {
    const float (*matrix)[WINOGRAD_SPAN];
    bool is_transposed;
    int outputs, inputs;
} Factor;

/* Unrolled on a constant matrix, so that its zeros cost nothing. */
INLINED Vec combine(Factor m, int output, const Vec *x) {
    Vec sum = vec_zero();
    UNROLLED for (int i = 0; i < m.inputs; i++) {
        float weight = m.is_transposed ? m.matrix[i][output] : m.matrix[output][i];
        sum = weight == 0 ? sum : vec_fma(x[i], vec_splat(weight), sum);
    }
    return sum;
}

INLINED void transform_part(Factor m, const Squares *squares, Part part) {
    Vec line[WINOGRAD_SPAN], half[WINOGRAD_SPAN][WINOGRAD_SPAN];
    for (int row = 0; row < m.inputs; row++) {
        UNROLLED for (int i = 0; i < m.inputs; i++) line[i] =
            load(squares->sources[row * m.inputs + i], part);
        UNROLLED for (int j = 0; j < m.outputs; j++) half[j][row] = combine(m, j, line);
    }
    if (squares->panel_stride)
        part.at = part.at / PANEL_WIDTH * squares->panel_stride + part.at % PANEL_WIDTH;
    for (int column = 0; column < m.outputs; column++) {
        UNROLLED for (int i = 0; i < m.outputs; i++)
            store(squares->targets[i * m.outputs + column], part, combine(m, i, half[column]));
    }
}

INLINED void transform_with(Factor m, const Squares *squares) {
    FOR_PARTS(part, squares->length, transform_part(m, squares, part));
}

static void winograd(Transform transform, const Squares *squares) {
    switch (transform) {
    case TRANSFORM_INPUT:
        transform_with((Factor){B_TRANSPOSED, false, WINOGRAD_SPAN, WINOGRAD_SPAN}, squares);
        break;
    case TRANSFORM_FILTER:
        transform_with((Factor){G, false, WINOGRAD_SPAN, WINOGRAD_TAPS}, squares);
        break;
    case TRANSFORM_OUTPUT:
        transform_with((Factor){A, true, WINOGRAD_TILE, WINOGRAD_SPAN}, squares);
        break;
    case TRANSFORM_OUTPUT_GRADIENT:
        transform_with((Factor){A, false, WINOGRAD_SPAN, WINOGRAD_TILE}, squares);
        break;
    case TRANSFORM_FILTER_GRADIENT:
        transform_with((Factor){G, true, WINOGRAD_TAPS, WINOGRAD_SPAN}, squares);
        break;
    }
}

#endif
