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

INLINED LaneBytes nearest_bytes(Vec scaled, float zero, uint8_t flip) {
    Vec level = vec_add(vec_round(scaled), vec_splat(zero));
    return bytes_of_vec(vec_min(vec_max(level, vec_zero()), vec_splat(UINT8_MAX))) ^ flip;
}

INLINED void store_bytes(uint8_t *row, Part part, int64_t count, LaneBytes bytes) {
    if (part.is_whole) {
        memcpy(row + part.at, &bytes, sizeof bytes);
        return;
    }
#ifdef SARD_SIMD_AVX512
    (void)count;
    _mm_mask_storeu_epi8(row + part.at, part.mask, (__m128i)bytes);
#else
    uint8_t spilled[LANES];
    memcpy(spilled, &bytes, sizeof bytes);
    memcpy(row + part.at, spilled, (size_t)(count - part.at));
#endif
}

INLINED void quantize_part(Part part, int64_t count, const float *x, ByteScale by, uint8_t *y) {
    Vec scaled = vec_div(load(x, part), vec_splat(by.scale));
    store_bytes(y, part, count, nearest_bytes(scaled, by.zero, by.flip));
}

static void to_bytes(int64_t count, const float *x, ByteScale by, uint8_t *y) {
    FOR_PARTS(part, count, quantize_part(part, count, x, by, y));
}

static void from_bytes(int64_t count, const uint8_t *restrict x, ByteScale by, float *restrict y) {
    for (int64_t i = 0; i < count; i++)
        y[i] = ((float)(x[i] ^ by.flip) - by.zero) * by.scale;
}

static void flip_bytes(int64_t count, uint8_t flip, uint8_t *x) {
    for (int64_t i = 0; i < count; i++)
        x[i] ^= flip;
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
    uint32_t flips = r->flip * 0x01010101U;
    for (int64_t row = 0; row < r->rows; row++) {
        const uint8_t *restrict source = r->source + row * r->source_stride;
        uint32_t *restrict staged = r->staged + row * (whole + (rest > 0)) * steps;
        for (int64_t i = 0; i < whole; i++)
            stage_word(source + i * BYTES_PER_WORD, BYTES_PER_WORD, flips, staged + i * steps,
                       steps);
        if (rest)
            stage_word(source + depth - rest, (size_t)rest, flips, staged + whole * steps, steps);
    }
}

INLINED uint32_t sum_of_bytes(const uint8_t *row, int64_t count, uint8_t flip) {
#ifdef SARD_SIMD_AVX512
    __m512i sums = {0}, zeros = {0}, flips = _mm512_set1_epi8((char)flip);
    for (; count >= (int64_t)sizeof sums; count -= (int64_t)sizeof sums, row += sizeof sums)
        sums += _mm512_sad_epu8(_mm512_loadu_si512(row) ^ flips, zeros);
    sums += _mm512_sad_epu8(_mm512_mask_loadu_epi8(flips, (1ULL << count) - 1, row) ^ flips, zeros);
    return (uint32_t)_mm512_reduce_add_epi64(sums);
#else
    uint32_t sum = 0;
    for (int64_t k = 0; k < count; k++)
        sum += (uint8_t)(row[k] ^ flip);
    return sum;
#endif
}

INLINED bool takes_fewer_steps(bool is_b_small) {
    return STEPS_IF_SMALL < STEPS && is_b_small;
}

static const uint32_t *stage_bytes(const ByteRows *r) {
    for (int64_t row = 0; r->sums && row < r->rows; row++)
        r->sums[row] = sum_of_bytes(r->source + row * r->source_stride, r->depth, r->flip);
    bool is_in_words = r->source_stride == round_up(r->depth, BYTES_PER_WORD) &&
                       (uintptr_t)r->source % BYTES_PER_WORD == 0;
    if (is_in_words && !r->flip && (STEPS == 1 || takes_fewer_steps(r->is_b_small)))
        return (const void *)r->source;
    if (takes_fewer_steps(r->is_b_small))
        stage_rows(r, STEPS_IF_SMALL);
    else
        stage_rows(r, STEPS);
    return r->staged;
}

/* Up to TILE_ROWS rows, and one panel. */
typedef struct ByteTile {
    int64_t row, column;
    const uint32_t *b;
    const uint32_t *ahead; /* a quarter of a panel, to prefetch */
} ByteTile;

enum { TILES_PER_PREFETCH = 4 };

/* One vector of columns, for `rows` rows from `row` on. */
INLINED void store_part(const ByteProduct *p, int64_t row, int rows, Part part, Words *sums) {
    const SumsFinish f = p->finish;
    int64_t stride = p->c_row_stride, columns = p->columns;
    Words excess = words_load(p->b_sums + part.at) * p->a_zero;
    if (f.bias)
        excess -= words_load(f.bias + part.at);
    UNROLLED for (int i = 0; i < rows; i++) sums[i] -= excess;
    if (p->b_zeros)
        UNROLLED for (int i = 0; i < rows; i++) sums[i] -=
            words_load(p->b_zeros + part.at) * p->a_sums[row + i];
    if (f.gives != GIVES_INTEGERS)
        UNROLLED for (int i = 0; i < rows; i++) sums[i] =
            (SameBits){.vec = vec_of_signed((SignedWords)sums[i])}.words;
    if (f.gives != GIVES_BYTES) {
        float *c = (float *)p->c + row * stride;
        UNROLLED for (int i = 0; i < rows; i++)
            store(c + i * stride, part, (SameBits){sums[i]}.vec);
        return;
    }
    uint8_t *c = (uint8_t *)p->c + row * stride;
    Vec multipliers = vec_load(f.multipliers + part.at);
    UNROLLED for (int i = 0; i < rows; i++)
        store_bytes(c + i * stride, part, columns,
                    nearest_bytes(vec_mul((SameBits){sums[i]}.vec, multipliers), f.zero, f.flip));
}

INLINED void store_sums(const ByteProduct *p, int64_t row, int rows, int64_t column, Words *sums) {
    if (column + LANES <= p->columns)
        store_part(p, row, rows, whole_part(column), sums);
    else if (column < p->columns)
        store_part(p, row, rows, last_part(column, p->columns), sums);
}

/* Short tiles are too few for code of their own. */
static __attribute__((noinline)) void store_few_sums(const ByteProduct *p, int64_t row, int rows,
                                                     int64_t column, Words *sums) {
    ROLLED for (int i = 0; i < rows; i++) store_sums(p, row + i, 1, column, sums + i);
}

INLINED void multiply_byte_tile(const ByteProduct *p, const ByteTile *tile, int rows, int vecs,
                                int steps) {
    Words sums[TILE_VECS][TILE_ROWS];
    int64_t words = p->depth_words, stride = words * steps;
    const uint32_t *a = p->a + tile->row * stride, *b = tile->b, *ahead = tile->ahead;
    UNROLLED for (int i = 0; i < rows; i++) {
        UNROLLED for (int j = 0; j < vecs; j++) sums[j][i] = (Words){0};
    }
    for (int64_t k = 0; k < words; k++, a += steps, b += PANEL_WORDS) {
        __builtin_prefetch(ahead + k * (PANEL_WORDS / TILES_PER_PREFETCH), 0, 2);
        UNROLLED for (int step = 0; step < steps; step++) {
            Words row[TILE_VECS];
            UNROLLED for (int64_t j = 0; j < vecs; j++) row[j] =
                factor_of(words_load(b + j * LANES), step, steps);
            UNROLLED for (int i = 0; i < rows; i++) {
                Words factor = words_splat(a[i * stride + step]);
                UNROLLED for (int j = 0; j < vecs; j++) sums[j][i] =
                    add_products(sums[j][i], factor, row[j], steps);
            }
        }
    }
    UNROLLED for (int64_t j = 0; j < vecs; j++) {
        Words column[TILE_ROWS];
        UNROLLED for (int i = 0; i < rows; i++) column[i] = sums[j][i];
        if (rows == TILE_ROWS)
            store_sums(p, tile->row, rows, tile->column + j * LANES, column);
        else
            store_few_sums(p, tile->row, rows, tile->column + j * LANES, column);
    }
}

/* Every shape of tile is a function of its own, so that its sums stay in registers. */
#define BYTE_TILE(name, rows, vecs)                                                                \
    static void name(const ByteProduct *p, const ByteTile *tile) {                                 \
        if (takes_fewer_steps(p->is_b_small))                                                      \
            multiply_byte_tile(p, tile, rows, vecs, STEPS_IF_SMALL);                               \
        else                                                                                       \
            multiply_byte_tile(p, tile, rows, vecs, STEPS);                                        \
    }
BYTE_TILE(multiply_1_byte_rows, 1, TILE_VECS)
BYTE_TILE(multiply_2_byte_rows, 2, TILE_VECS)
BYTE_TILE(multiply_3_byte_rows, 3, TILE_VECS)
BYTE_TILE(multiply_4_byte_rows, 4, TILE_VECS)
BYTE_TILE(multiply_5_byte_rows, 5, TILE_VECS)
BYTE_TILE(multiply_6_byte_rows, 6, TILE_VECS)
BYTE_TILE(multiply_half_panel, TILE_ROWS, TILE_VECS / 2)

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
            int64_t height = MIN(p->rows - tile.row, TILE_ROWS);
            bool is_narrow = height == TILE_ROWS && p->columns - tile.column <= PANEL_WORDS / 2;
            (is_narrow ? multiply_half_panel : TILES[height - 1])(p, &tile);
        }
    }
}

INLINED void weigh_rows(const ByteProduct *p, const ByteWindows *w, int64_t row, int rows,
                        int64_t column) {
    int64_t taps = p->depth_words, stride = w->row_stride;
    const uint8_t *a = w->data + row * stride + column;
    const uint32_t *b = p->b + column / PANEL_WORDS * PANEL_WORDS * taps + column % PANEL_WORDS;
    Vec sums[TILE_ROWS];
    Words whole[TILE_ROWS];
    UNROLLED for (int i = 0; i < rows; i++) sums[i] = vec_zero();
    for (int64_t tap = 0; tap < taps; tap++, a += w->tap_stride, b += PANEL_WORDS) {
        Vec weight = (SameBits){words_load(b)}.vec;
        UNROLLED for (int i = 0; i < rows; i++) sums[i] =
            vec_fma(vec_of_bytes(a + i * stride), weight, sums[i]);
    }
    UNROLLED for (int i = 0; i < rows; i++) whole[i] = (Words)signed_of_vec(sums[i]);
    store_sums(p, row, rows, column, whole);
}

static void weigh_bytes(const ByteProduct *product, const ByteWindows *windows) {
    const ByteProduct p = *product;
    const ByteWindows w = *windows;
    int64_t row = 0;
    for (; row + TILE_ROWS <= p.rows; row += TILE_ROWS)
        for (int64_t column = 0; column < p.columns; column += LANES)
            weigh_rows(&p, &w, row, TILE_ROWS, column);
    for (; row < p.rows; row++)
        for (int64_t column = 0; column < p.columns; column += LANES)
            weigh_rows(&p, &w, row, 1, column);
}

#endif
