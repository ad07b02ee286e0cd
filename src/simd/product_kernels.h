/* The one GEMM micro-kernel. */
#ifndef SARD_SIMD_PRODUCT_KERNELS_H
#define SARD_SIMD_PRODUCT_KERNELS_H

#include "simd/lanes.h"

enum { PANEL_WIDTH = TILE_VECS * LANES, FLOATS_PER_LINE = 16 };

/* Up to TILE_ROWS rows of A and C, and one panel of B. */
typedef struct Tile {
    const float *a[TILE_ROWS];
    float *c[TILE_ROWS];
    const float *b;
    int64_t column, width;
} Tile;

INLINED void store_tile(const Product *p, const Tile *tile, Vec sums[TILE_ROWS][TILE_VECS],
                        int rows, int vecs, bool is_ragged) {
    UNROLLED for (int i = 0; i < rows; i++) {
        float *c = tile->c[i] + tile->column;
        UNROLLED for (int j = 0; j < vecs; j++) {
            int64_t at = (int64_t)j * LANES;
            Part part = is_ragged && j == vecs - 1 ? last_part(at, tile->width) : whole_part(at);
            store(c, part, p->accumulates ? vec_add(load(c, part), sums[i][j]) : sums[i][j]);
        }
    }
}

INLINED void multiply_tile(const Product *p, const Tile *tile, int rows, int vecs) {
    Vec sums[TILE_ROWS][TILE_VECS];
    const float *a[TILE_ROWS], *b = tile->b;
    UNROLLED for (int i = 0; i < rows; i++) {
        a[i] = tile->a[i];
        UNROLLED for (int j = 0; j < vecs; j++) {
            sums[i][j] = vec_zero();
            if (j * LANES % FLOATS_PER_LINE == 0)
                __builtin_prefetch(tile->c[i] + tile->column + (int64_t)j * LANES, 1);
        }
    }
    for (int64_t segment = 0, a_step = p->a_step; segment < p->segment_count; segment++) {
        int64_t k = p->segments[segment];
        for (const float *end = b + p->depth * PANEL_WIDTH; b != end;
             b += PANEL_WIDTH, k += a_step) {
            Vec row[TILE_VECS];
            UNROLLED for (int j = 0; j < vecs; j++) row[j] = vec_load(b + (int64_t)j * LANES);
            UNROLLED for (int i = 0; i < rows; i++) {
                Vec factor = vec_splat(a[i][k]);
                UNROLLED for (int j = 0; j < vecs; j++) sums[i][j] =
                    vec_fma(factor, row[j], sums[i][j]);
            }
        }
    }
    if (tile->width == (int64_t)vecs * LANES)
        store_tile(p, tile, sums, rows, vecs, false);
    else
        store_tile(p, tile, sums, rows, vecs, true);
}

/* Every shape of tile is a function of its own, so that its sums stay in registers. */
typedef void (*TileKernel)(const Product *p, const Tile *tile);

#define TILE_KERNEL(rows, vecs)                                                                    \
    static void multiply_##rows##_by_##vecs(const Product *p, const Tile *tile) {                  \
        multiply_tile(p, tile, rows, MIN(vecs, TILE_VECS));                                        \
    }
#define TILE_KERNEL_NAME(rows, vecs) multiply_##rows##_by_##vecs,
#define TILES_OF_HEIGHT(EACH, rows) EACH(rows, 1) EACH(rows, 2) EACH(rows, 3) EACH(rows, 4)
#define ALL_TILES(EACH)                                                                            \
    TILES_OF_HEIGHT(EACH, 1)                                                                       \
    TILES_OF_HEIGHT(EACH, 2) TILES_OF_HEIGHT(EACH, 3) TILES_OF_HEIGHT(EACH, 4)                     \
        TILES_OF_HEIGHT(EACH, 5) TILES_OF_HEIGHT(EACH, 6)

enum { TILE_WIDTHS = 4 };

ALL_TILES(TILE_KERNEL)

static const TileKernel TILE_KERNELS[] = {ALL_TILES(TILE_KERNEL_NAME)};

/* A strip of A stays in L1 while the panels of B stream past it from L2. */
static void multiply(const Product *p) {
    for (int64_t row = 0, height; row < p->rows; row += height) {
        /* Two middling tiles at the end beat a full one and a thin one. */
        int64_t left = p->rows - row;
        height = left <= TILE_ROWS ? left : MIN((left + 1) / 2, TILE_ROWS);
        Tile tile = {.b = p->b};
        for (int i = 0; i < height; i++) {
            tile.a[i] = p->a + (p->a_rows ? p->a_rows[row + i] : (row + i) * p->a_row_stride);
            tile.c[i] = p->c + (p->c_rows ? p->c_rows[row + i] : (row + i) * p->c_row_stride);
        }
        for (; tile.column < p->columns; tile.column += PANEL_WIDTH, tile.b += p->panel_stride) {
            tile.width = MIN(p->columns - tile.column, PANEL_WIDTH);
            TILE_KERNELS[(height - 1) * TILE_WIDTHS + (tile.width - 1) / LANES](p, &tile);
        }
    }
}

static double saturate(int64_t rounds) {
    enum { CHAINS = 12 };
    volatile float opaque = 1; /* keeps the compiler from working out or dropping the sums */
    Vec sums[CHAINS], factor = vec_splat(opaque * 0.5F);
    UNROLLED for (int i = 0; i < CHAINS; i++) sums[i] = vec_splat(opaque);
    for (int64_t round = 0; round < rounds; round++) {
        UNROLLED for (int i = 0; i < CHAINS; i++) sums[i] = vec_fma(sums[i], factor, factor);
    }
    UNROLLED for (int i = 0; i < CHAINS; i++) opaque = opaque + vec_sum(sums[i]);
    return 2.0 * CHAINS * LANES * (double)rounds;
}

#endif
