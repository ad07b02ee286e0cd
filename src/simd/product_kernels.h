/* The one GEMM micro-kernel. */
#ifndef SARD_SIMD_PRODUCT_KERNELS_H
#define SARD_SIMD_PRODUCT_KERNELS_H

#include "simd/lanes.h"

enum {
    PANEL_WIDTH = TILE_VECS * LANES,
    /* A span is what one turn prefetches. Turns are spaced out, since a core can wait for only a
     * dozen cache lines at once. */
    SPAN = MAX(PANEL_WIDTH, FLOATS_PER_LINE),
    LINES_PER_SPAN = SPAN / FLOATS_PER_LINE,
    STEPS_PER_TURN = 2,

    MAX_SPANS = 64,
};

/* Up to TILE_ROWS rows of A and C, and one panel of B. */
typedef struct Tile {
    const float *a[TILE_ROWS];
    float *c[TILE_ROWS];
    const float *b;
    int64_t column, width;
    int64_t span_count;
    const float *spans[MAX_SPANS];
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

/* Adds one column of A times one row of B. */
INLINED void multiply_step(const float *const *a, int64_t k, const float *b,
                           Vec sums[TILE_ROWS][TILE_VECS], int rows, int vecs) {
    Vec row[TILE_VECS];
    UNROLLED for (int j = 0; j < vecs; j++) row[j] = vec_load(b + (int64_t)j * LANES);
    UNROLLED for (int i = 0; i < rows; i++) {
        Vec factor = vec_splat(a[i][k]);
        UNROLLED for (int j = 0; j < vecs; j++) sums[i][j] = vec_fma(factor, row[j], sums[i][j]);
    }
}

INLINED void multiply_tile(const Product *p, const Tile *tile, int rows, int vecs) {
    Vec sums[TILE_ROWS][TILE_VECS];
    const float *a[TILE_ROWS], *b = tile->b;
    UNROLLED for (int i = 0; i < rows; i++) {
        a[i] = tile->a[i];
        UNROLLED for (int j = 0; j < vecs; j++) sums[i][j] = vec_zero();
    }
    uint64_t turn = 0, turns = (uint64_t)tile->span_count * LINES_PER_SPAN;
    for (int64_t segment = 0, a_step = p->a_step; segment < p->segment_count; segment++) {
        int64_t k = p->segments[segment];
        int64_t left = p->depth;
        for (; left >= STEPS_PER_TURN; left -= STEPS_PER_TURN, turn++) {
            if (turn < turns)
                __builtin_prefetch(tile->spans[turn / LINES_PER_SPAN] +
                                       turn % LINES_PER_SPAN * FLOATS_PER_LINE,
                                   0, 2);
            UNROLLED for (int step = 0; step < STEPS_PER_TURN;
                          step++, k += a_step, b += PANEL_WIDTH)
                multiply_step(a, k, b, sums, rows, vecs);
        }
        for (; left > 0; left--, k += a_step, b += PANEL_WIDTH)
            multiply_step(a, k, b, sums, rows, vecs);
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
    TILES_OF_HEIGHT(EACH, 2)                                                                       \
    TILES_OF_HEIGHT(EACH, 3)                                                                       \
    TILES_OF_HEIGHT(EACH, 4) TILES_OF_HEIGHT(EACH, 5) TILES_OF_HEIGHT(EACH, 6)

enum { TILE_WIDTHS = 4 };

ALL_TILES(TILE_KERNEL)

static const TileKernel TILE_KERNELS[] = {ALL_TILES(TILE_KERNEL_NAME)};

/* Deals the spans of the regions ahead out among a product's tiles. */
typedef struct Lookahead {
    Region left; /* of the region in hand */
    int next_region;
    int64_t column, per_tile;
    int64_t turns; /* how many spans one tile has time for */
} Lookahead;

/* Rows that follow on from each other are one, so that narrow ones do not each take a span. */
INLINED Region as_long_rows(Region region) {
    bool is_dense = region.rows > 0 && region.row_stride == region.columns;
    return is_dense ? (Region){region.data, 1, region.rows * region.columns} : region;
}

static Lookahead start_lookahead(const Product *p) {
    Lookahead ahead = {
        .turns = MIN(p->segment_count * (p->depth / STEPS_PER_TURN) / LINES_PER_SPAN, MAX_SPANS)};
    int64_t spans = 0, tiles = divide_up(p->rows, TILE_ROWS) * divide_up(p->columns, PANEL_WIDTH);
    for (int i = 0; i < MAX_AHEAD; i++)
        spans +=
            as_long_rows(p->ahead[i]).rows * divide_up(as_long_rows(p->ahead[i]).columns, SPAN);
    ahead.per_tile = spans && tiles ? divide_up(spans, tiles) : 0;
    return ahead;
}

/* NULL when every region is done. */
INLINED const float *next_span(const Product *p, Lookahead *ahead) {
    while (ahead->left.rows <= 0) {
        if (ahead->next_region == MAX_AHEAD)
            return NULL;
        ahead->left = as_long_rows(p->ahead[ahead->next_region++]);
    }
    const float *span = ahead->left.data + ahead->column;
    ahead->column += SPAN;
    if (ahead->column >= ahead->left.columns) {
        ahead->column = 0;
        ahead->left.data += ahead->left.row_stride;
        ahead->left.rows--;
    }
    return span;
}

INLINED void list_spans(const Product *p, int64_t height, Lookahead *ahead, Tile *tile) {
    int64_t count = 0;
    for (int i = 0; !p->is_c_cached && i < height; i++)
        tile->spans[count++] = tile->c[i] + tile->column;
    for (int which = 0; which < MAX_COMPANIONS && p->companions[which] && count < ahead->turns;
         which++)
        for (int i = 0; i < height; i++)
            tile->spans[count++] = p->companions[which] + (tile->c[i] - p->c) + tile->column;
    for (int64_t end = MIN(count + ahead->per_tile, ahead->turns);
         count < end && (tile->spans[count] = next_span(p, ahead));)
        count++;
    tile->span_count = count;
}

/* A strip of A stays in L1 while the panels of B stream past it from L2. */
static void multiply(const Product *p) {
    Lookahead ahead = start_lookahead(p);
    Tile tile;
    for (int64_t row = 0, height; row < p->rows; row += height) {
        /* Two middling tiles at the end beat a full one and a thin one. */
        int64_t left = p->rows - row;
        height = left <= TILE_ROWS ? left : MIN((left + 1) / 2, TILE_ROWS);
        for (int i = 0; i < height; i++) {
            tile.a[i] = p->a + (p->a_rows ? p->a_rows[row + i] : (row + i) * p->a_row_stride);
            tile.c[i] = p->c + (p->c_rows ? p->c_rows[row + i] : (row + i) * p->c_row_stride);
        }
        tile.b = p->b;
        for (tile.column = 0; tile.column < p->columns;
             tile.column += PANEL_WIDTH, tile.b += p->panel_stride) {
            tile.width = MIN(p->columns - tile.column, PANEL_WIDTH);
            list_spans(p, height, &ahead, &tile);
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
