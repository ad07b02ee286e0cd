/* The one GEMM micro-kernel. */
#ifndef SARD_SIMD_PRODUCT_KERNELS_H
#define SARD_SIMD_PRODUCT_KERNELS_H

#include "simd/lanes.h"

#ifndef MULTIPLY_ADD /* else the factors are not plain floats */
#define MULTIPLY_ADD vec_accumulate
#endif

enum {
    PANEL_WIDTH = TILE_VECS * LANES,
    /* Each turn of the inner loop prefetches one cache line. More at once would stall it, since a
     * core can wait for only a dozen. */
    STEPS_PER_TURN = 4,
    MAX_LINES = 192,
    STREAMS = 8,
    SHORTEST_STREAM = 1024, /* floats: a page */
    MOST_STREAMING_ROWS = 4,
};

/* Up to TILE_ROWS rows of A and C, and one panel of B. */
typedef struct Tile {
    const float *a[TILE_ROWS];
    float *c[TILE_ROWS];
    const float *b;
    int64_t column, width;
    const float *next_b; /* to prefetch, two lines a turn */
    int64_t next_b_step;
    int64_t line_count;
    const float *lines[MAX_LINES]; /* to prefetch */
} Tile;

/* Runs the statement on each `sum` of the tile, with the `part` and the `row` of C that it is for.
 */
#define FOR_SUMS(statement)                                                                        \
    UNROLLED for (int i = 0; i < rows; i++) {                                                      \
        float *row = c[i] + tile->column;                                                          \
        UNROLLED for (int j = 0; j < vecs; j++) {                                                  \
            int64_t at = (int64_t)j * LANES;                                                       \
            Part part = is_ragged && j == vecs - 1 ? last_part(at, tile->width) : whole_part(at);  \
            Vec *sum = &sums[i][j];                                                                \
            (void)row, (void)part, statement;                                                      \
        }                                                                                          \
    }

INLINED void store_rows(const Product *p, const Tile *tile, float *const *c, Vec (*sums)[TILE_VECS],
                        int rows, int vecs, bool is_ragged) {
    if (p->accumulates)
        FOR_SUMS(*sum = vec_add(load(row, part), *sum))
    if (p->finish) {
        const Finish f = *p->finish;
        if (f.bias)
            FOR_SUMS(*sum = vec_add(*sum, load(f.bias + p->first_column + tile->column, part)))
        if (f.addend)
            FOR_SUMS(*sum = vec_add(*sum, load(f.addend + (row - f.output), part)))
        if (f.clips)
            FOR_SUMS(*sum = clipped(&f, *sum))
        if (f.gate)
            FOR_SUMS(*sum = gated(&f, *sum, load(f.gate + (row - f.output), part)))
        if (f.streams && !is_ragged) {
            FOR_SUMS(vec_stream(row + part.at, *sum))
            return;
        }
    }
    FOR_SUMS(store(row, part, *sum))
}

/* For a tile that is both short and ragged. Those are too rare for code of their own. */
static __attribute__((noinline)) void store_corner(const Product *p, const Tile *tile,
                                                   Vec (*sums)[TILE_VECS], int rows) {
    UNROLLED for (int vecs = 1; vecs <= TILE_VECS; vecs++) {
        if (vecs == divide_up(tile->width, LANES))
            ROLLED for (int i = 0; i < rows; i++)
                store_rows(p, tile, tile->c + i, sums + i, 1, vecs, true);
    }
}

INLINED void store_tile(const Product *p, const Tile *tile, Vec (*sums)[TILE_VECS], int rows,
                        int vecs) {
    if (LANES == 1 || tile->width == (int64_t)vecs * LANES) {
        store_rows(p, tile, tile->c, sums, rows, vecs, false);
    } else if (rows == TILE_ROWS) {
        store_rows(p, tile, tile->c, sums, rows, vecs, true);
    } else {
        Vec in_memory[TILE_ROWS][TILE_VECS];
        UNROLLED for (int i = 0; i < rows; i++) {
            UNROLLED for (int j = 0; j < vecs; j++) in_memory[i][j] = sums[i][j];
        }
        store_corner(p, tile, in_memory, rows);
    }
}

/* Adds one column of A times one row of B. */
INLINED void multiply_step(const float *const *a, int64_t k, const float *b,
                           Vec sums[TILE_ROWS][TILE_VECS], int rows, int vecs) {
    Vec row[TILE_VECS];
    UNROLLED for (int j = 0; j < vecs; j++) row[j] = vec_load(b + (int64_t)j * LANES);
    UNROLLED for (int i = 0; i < rows; i++) {
        Vec factor = vec_splat(a[i][k]);
        UNROLLED for (int j = 0; j < vecs; j++) sums[i][j] =
            MULTIPLY_ADD(factor, row[j], sums[i][j]);
    }
}

/* With so few rows the time goes on waiting for B. A core fetches a fifth more from memory in
 * several streams than in one, so this goes through several parts of the depth at once. */
INLINED void multiply_in_streams(const Product *p, const float *const *a, const float *b,
                                 Vec sums[TILE_ROWS][TILE_VECS], int rows, int vecs) {
    int64_t part = p->depth / STREAMS, first = p->segments[0];
    for (int64_t start = 0; start < part; start++)
        for (int64_t k = start; k < STREAMS * part; k += part)
            multiply_step(a, first + k * p->a_step, b + k * PANEL_WIDTH, sums, rows, vecs);
    for (int64_t k = STREAMS * part; k < p->depth; k++)
        multiply_step(a, first + k * p->a_step, b + k * PANEL_WIDTH, sums, rows, vecs);
}

#define NEXT_STEP (multiply_step(a, k, b, sums, rows, vecs), k += a_step, b += b_step)

INLINED void multiply_in_order(const Product *p, const Tile *tile, const float *const *a,
                               Vec sums[TILE_ROWS][TILE_VECS], int rows, int vecs, int64_t a_step,
                               int64_t b_step) {
    const float *b = tile->b;
    const float *const *line = tile->lines, *const *last_line = line + tile->line_count;
    const float *next_b = tile->next_b;
    for (int64_t segment = 0; segment < p->segment_count; segment++) {
        int64_t k = p->segments[segment];
        const float *end = b + p->depth * b_step;
        for (const float *last_turn = b + (p->depth & -STEPS_PER_TURN) * b_step; b != last_turn;) {
            if (line != last_line)
                __builtin_prefetch(*line++, 0, 2);
            if (next_b) {
                __builtin_prefetch(next_b, 0, 2);
                __builtin_prefetch(next_b + FLOATS_PER_LINE, 0, 2);
                next_b += tile->next_b_step;
            }
            if (rows < TILE_ROWS) { /* these are few, so their code is kept short */
                ROLLED for (int step = 0; step < STEPS_PER_TURN; step++) NEXT_STEP;
                continue;
            }
            _Static_assert(STEPS_PER_TURN == 4, "GCC would unroll the outer loop too, if asked");
            NEXT_STEP;
            NEXT_STEP;
            NEXT_STEP;
            NEXT_STEP;
        }
        while (b != end)
            NEXT_STEP;
    }
}

INLINED void multiply_tile(const Product *p, const Tile *tile, int rows, int vecs) {
    Vec sums[TILE_ROWS][TILE_VECS];
    const float *a[TILE_ROWS];
    UNROLLED for (int i = 0; i < rows; i++) {
        a[i] = tile->a[i];
        UNROLLED for (int j = 0; j < vecs; j++) sums[i][j] = vec_zero();
    }
    if (rows <= MOST_STREAMING_ROWS && p->is_b_remote && p->rows == rows &&
        p->depth / STREAMS * PANEL_WIDTH >= SHORTEST_STREAM)
        multiply_in_streams(p, a, tile->b, sums, rows, vecs);
    else if (rows == TILE_ROWS && p->a_step == 1 && !p->b_step) /* the usual steps, as constants */
        multiply_in_order(p, tile, a, sums, rows, vecs, 1, PANEL_WIDTH);
    else
        multiply_in_order(p, tile, a, sums, rows, vecs, p->a_step,
                          p->b_step ? p->b_step : PANEL_WIDTH);
    store_tile(p, tile, sums, rows, vecs);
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

/* Deals the cache lines of the regions ahead out among a product's tiles. */
typedef struct Lookahead {
    Region left; /* of the region in hand */
    int next_region;
    int64_t column, per_tile;
    int64_t turns; /* how many lines one tile has time for */
} Lookahead;

static Lookahead start_lookahead(const Product *p) {
    Lookahead ahead = {.turns = MIN(p->segment_count * (p->depth / STEPS_PER_TURN), MAX_LINES)};
    int64_t lines = 0, tiles = divide_up(p->rows, TILE_ROWS) * divide_up(p->columns, PANEL_WIDTH);
    for (int i = 0; i < MAX_AHEAD; i++)
        lines += p->ahead[i].rows * divide_up(p->ahead[i].columns, FLOATS_PER_LINE);
    ahead.per_tile = lines && tiles ? divide_up(lines, tiles) : 0;
    return ahead;
}

/* Lists lines of the regions ahead from `line` up to `end`, and gives where it stopped. */
INLINED const float **list_ahead(const Product *p, Lookahead *ahead, const float **line,
                                 const float **end) {
    while (line < end && (ahead->left.rows > 0 || ahead->next_region < MAX_AHEAD)) {
        if (ahead->left.rows <= 0) {
            ahead->left = p->ahead[ahead->next_region++];
            continue;
        }
        for (; line < end && ahead->column < ahead->left.columns; ahead->column += FLOATS_PER_LINE)
            *line++ = ahead->left.data + ahead->column;
        if (ahead->column >= ahead->left.columns) {
            ahead->column = 0;
            ahead->left.data += --ahead->left.rows ? ahead->left.row_stride : 0;
        }
    }
    return line;
}

/* Lists the lines under the tile of a tensor that is laid out like C. */
INLINED const float **list_tile(const Product *p, const Tile *tile, int64_t height,
                                const float *tensor, const float **line) {
    for (int i = 0; i < height; i++) {
        const float *row = tensor + (tile->c[i] - p->c) + tile->column;
        UNROLLED for (int j = 0; j < PANEL_WIDTH; j += FLOATS_PER_LINE) line[j / FLOATS_PER_LINE] =
            row + j;
        line += divide_up(tile->width, FLOATS_PER_LINE);
    }
    return line;
}

INLINED void list_lines(const Product *p, int64_t height, Lookahead *ahead, Tile *tile) {
    const float **line = tile->lines, **end = line + ahead->turns;
    if (!p->is_c_cached && !(p->finish && p->finish->streams) && line < end)
        line = list_tile(p, tile, height, p->c, line);
    for (int which = 0; which < MAX_COMPANIONS && p->companions[which] && line < end; which++)
        line = list_tile(p, tile, height, p->companions[which], line);
    line = list_ahead(p, ahead, line, line + MIN(end - line, ahead->per_tile));
    tile->line_count = line - tile->lines;
}

/* Two middling tiles at the end beat a full one and a thin one. */
INLINED int64_t aim_at_rows(const Product *p, int64_t row, Tile *tile) {
    int64_t left = p->rows - row,
            height = left <= TILE_ROWS ? left : MIN((left + 1) / 2, TILE_ROWS);
    for (int i = 0; i < height; i++) {
        tile->a[i] = p->a + (p->a_rows ? p->a_rows[row + i] : (row + i) * p->a_row_stride);
        tile->c[i] = p->c + (p->c_rows ? p->c_rows[row + i] : (row + i) * p->c_row_stride);
    }
    return height;
}

INLINED void multiply_at(const Product *p, int64_t height, Lookahead *ahead, Tile *tile) {
    tile->width = MIN(p->columns - tile->column, PANEL_WIDTH);

    list_lines(p, height, ahead, tile);
    TILE_KERNELS[(height - 1) * TILE_WIDTHS + (tile->width - 1) / LANES](p, tile);
}

/* The tiles of one panel share out the fetching of the next. If they are too few for all of it,
 * they fetch its start. */
static void multiply_cold(const Product *p) {
    Lookahead ahead = start_lookahead(p);
    int64_t turns = p->segment_count * (p->depth / STEPS_PER_TURN);
    int64_t share = divide_up((int64_t)STEPS_PER_TURN * PANEL_WIDTH, divide_up(p->rows, TILE_ROWS));
    Tile tile;
    tile.b = p->b;
    tile.next_b_step = MIN(share, 2L * FLOATS_PER_LINE);
    for (tile.column = 0; tile.column < p->columns;
         tile.column += PANEL_WIDTH, tile.b += p->panel_stride) {
        tile.next_b =
            tile.column + PANEL_WIDTH < p->columns ? tile.b + p->panel_stride : p->b_after;
        for (int64_t row = 0, height; row < p->rows; row += height) {
            height = aim_at_rows(p, row, &tile);
            multiply_at(p, height, &ahead, &tile);
            tile.next_b = tile.next_b ? tile.next_b + turns * tile.next_b_step : NULL;
        }
    }
}

/* A strip of A stays in L1 while the panels of B stream past it from L2. */
static void multiply(const Product *p) {
    if (p->is_b_cold && p->rows > TILE_ROWS) {
        multiply_cold(p);
        return;
    }
    Lookahead ahead = start_lookahead(p);
    Tile tile;
    tile.next_b = NULL;
    for (int64_t row = 0, height; row < p->rows; row += height) {
        height = aim_at_rows(p, row, &tile);
        tile.b = p->b;
        for (tile.column = 0; tile.column < p->columns;
             tile.column += PANEL_WIDTH, tile.b += p->panel_stride)
            multiply_at(p, height, &ahead, &tile);
    }
}

#endif
