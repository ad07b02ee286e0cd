/* Quantizing to bytes, and exact products of bytes. */
#ifndef SARD_SIMD_QUANTIZED_BYTE_KERNELS_H
#define SARD_SIMD_QUANTIZED_BYTE_KERNELS_H

#include "simd/quantized_words.h"

INLINED void widen_range(Vec x, Vec *lowest, Vec *highest) {
    *lowest = vec_min(x, *lowest);
    *highest = vec_max(x, *highest);
}

static void find_extremes(int64_t count, const float *x, float *extremes) {
    enum { CHAINS = 4, STRIDE = CHAINS * LANES };
    Vec low[CHAINS], high[CHAINS];
    UNROLLED for (int i = 0; i < CHAINS; i++) {
        low[i] = vec_splat(extremes[0]);
        high[i] = vec_splat(extremes[1]);
    }
    for (; count >= STRIDE; count -= STRIDE, x += STRIDE) {
        UNROLLED for (int64_t i = 0; i < CHAINS; i++)
            widen_range(vec_load(x + i * LANES), &low[i], &high[i]);
    }
    FOR_PARTS(part, count, widen_range(within(part, load(x, part), extremes[0]), low, high));
    UNROLLED for (int i = 1; i < CHAINS; i++) {
        low[0] = vec_min(low[i], low[0]);
        high[0] = vec_max(high[i], high[0]);
    }
    extremes[0] = -vec_largest(vec_sub(vec_zero(), low[0]));
    extremes[1] = vec_largest(high[0]);
}

INLINED void quantize_part(Part part, int64_t count, const float *x, ByteScale by, uint8_t *y) {
    Vec level = vec_add(vec_round(vec_div(load(x, part), vec_splat(by.scale))), vec_splat(by.zero));
    LaneBytes bytes = bytes_of_vec(vec_min(vec_max(level, vec_zero()), vec_splat(UINT8_MAX)));
    bytes ^= by.flip;
    memcpy(y + part.at, &bytes, part.is_whole ? sizeof bytes : (size_t)(count - part.at));
}

static void to_bytes(int64_t count, const float *x, ByteScale by, uint8_t *y) {
    FOR_PARTS(part, count, quantize_part(part, count, x, by, y));
}

static void from_bytes(int64_t count, const uint8_t *restrict x, ByteScale by, float *restrict y) {
    for (int64_t i = 0; i < count; i++)
        y[i] = ((float)(x[i] ^ by.flip) - by.zero) * by.scale;
}

INLINED void stage_word(const uint8_t *source, size_t bytes, uint32_t flips, uint32_t *staged,
                        int steps) {
    uint32_t word = 0;
    memcpy(&word, source, bytes);
    UNROLLED for (int step = 0; step < steps; step++) staged[step] =
        staged_word(word ^ flips, step, steps);
}

/* What pads a row does not matter, since B has zeros there. */
INLINED void stage_rows(const ByteRows *r, int steps) {
    int64_t depth = r->depth, whole = depth / BYTES_PER_WORD, rest = depth % BYTES_PER_WORD;
    uint8_t flip = r->flip;
    uint32_t flips = flip * 0x01010101U;
    for (int64_t row = 0; row < r->rows; row++) {
        const uint8_t *restrict source = r->source + row * depth;
        uint32_t *restrict staged = r->staged + row * (whole + (rest > 0)) * steps;
        for (int64_t i = 0; i < whole; i++)
            stage_word(source + i * BYTES_PER_WORD, BYTES_PER_WORD, flips, staged + i * steps,
                       steps);
        if (rest)
            stage_word(source + depth - rest, (size_t)rest, flips, staged + whole * steps, steps);
        if (!r->sums)
            continue;
        uint32_t sum = 0;
        for (int64_t k = 0; k < depth; k++)
            sum += (uint8_t)(source[k] ^ flip);
        r->sums[row] = sum;
    }
}

INLINED bool takes_fewer_steps(bool is_b_small) {
    return STEPS_IF_SMALL < STEPS && is_b_small;
}

static void stage_bytes(const ByteRows *r) {
    if (takes_fewer_steps(r->is_b_small))
        stage_rows(r, STEPS_IF_SMALL);
    else
        stage_rows(r, STEPS);
}

/* Up to TILE_ROWS rows, and one panel. */
typedef struct ByteTile {
    int64_t row, column;
    const uint32_t *b;
    const uint32_t *ahead; /* a quarter of a panel, to prefetch */
} ByteTile;

enum { TILES_PER_PREFETCH = 4 };

INLINED void store_sums(const ByteProduct *p, const ByteTile *tile, int rows, int64_t at,
                        Words sums[TILE_ROWS][TILE_VECS]) {
    int64_t column = tile->column + at * LANES, stride = p->c_row_stride;
    if (column >= p->columns)
        return;
    Mask mask = mask_first((int)MIN(p->columns - column, LANES));
    bool is_whole = column + LANES <= p->columns, gives_floats = p->gives_floats;
    Words excess = words_load(p->b_sums + column) * p->a_zero;
    const uint32_t *a_sums = p->b_zeros ? p->a_sums + tile->row : NULL;
    float *c = (float *)p->c + tile->row * stride;
    UNROLLED for (int i = 0; i < rows; i++) {
        Words sum = sums[i][at] - excess;
        if (a_sums)
            sum -= words_load(p->b_zeros + column) * a_sums[i];
        store(c + i * stride, (Part){column, is_whole, mask},
              gives_floats ? vec_of_signed((SignedWords)sum) : (SameBits){sum}.vec);
    }
}

INLINED void multiply_byte_tile(const ByteProduct *p, const ByteTile *tile, int rows, int steps) {
    Words sums[TILE_ROWS][TILE_VECS];
    int64_t words = p->depth_words, stride = words * steps;
    const uint32_t *a = p->a + tile->row * stride, *b = tile->b, *ahead = tile->ahead;
    UNROLLED for (int i = 0; i < rows; i++) {
        UNROLLED for (int j = 0; j < TILE_VECS; j++) sums[i][j] = (Words){0};
    }
    for (int64_t k = 0; k < words; k++, a += steps, b += PANEL_WORDS) {
        __builtin_prefetch(ahead + k * (PANEL_WORDS / TILES_PER_PREFETCH), 0, 2);
        UNROLLED for (int step = 0; step < steps; step++) {
            Words row[TILE_VECS];
            UNROLLED for (int64_t j = 0; j < TILE_VECS; j++) row[j] =
                factor_of(words_load(b + j * LANES), step, steps);
            UNROLLED for (int i = 0; i < rows; i++) {
                Words factor = words_splat(a[i * stride + step]);
                UNROLLED for (int j = 0; j < TILE_VECS; j++) sums[i][j] =
                    add_products(sums[i][j], factor, row[j], steps);
            }
        }
    }
    UNROLLED for (int j = 0; j < TILE_VECS; j++) store_sums(p, tile, rows, j, sums);
}

/* Every height of tile is a function of its own, so that its sums stay in registers. */
#define BYTE_TILE(rows)                                                                            \
    static void multiply_##rows##_byte_rows(const ByteProduct *p, const ByteTile *tile) {          \
        if (takes_fewer_steps(p->is_b_small))                                                      \
            multiply_byte_tile(p, tile, rows, STEPS_IF_SMALL);                                     \
        else                                                                                       \
            multiply_byte_tile(p, tile, rows, STEPS);                                              \
    }
BYTE_TILE(1)
BYTE_TILE(2)
BYTE_TILE(3)
BYTE_TILE(4)
BYTE_TILE(5)
BYTE_TILE(6)

/* A panel stays in the nearest cache that holds it while the rows go past, and the next arrives. */
static void multiply_bytes(const ByteProduct *p) {
    static void (*const TILES[TILE_ROWS])(const ByteProduct *, const ByteTile *) = {
        multiply_1_byte_rows, multiply_2_byte_rows, multiply_3_byte_rows,
        multiply_4_byte_rows, multiply_5_byte_rows, multiply_6_byte_rows};
    int64_t panel = p->depth_words * PANEL_WORDS;
    for (ByteTile tile = {.b = p->b}; tile.column < p->columns;
         tile.column += PANEL_WORDS, tile.b += panel) {
        const uint32_t *next = p->b_end - tile.b > panel ? tile.b + panel : tile.b;
        for (int64_t index = 0; index * TILE_ROWS < p->rows; index++) {
            tile.row = index * TILE_ROWS;
            tile.ahead =
                index < TILES_PER_PREFETCH ? next + index * (panel / TILES_PER_PREFETCH) : tile.b;
            TILES[MIN(p->rows - tile.row, TILE_ROWS) - 1](p, &tile);
        }
    }
}

#endif
