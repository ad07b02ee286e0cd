/* Float products with a weight that has a scale for each block. */
#ifndef SARD_SIMD_QUANTIZED_BLOCK_KERNELS_H
#define SARD_SIMD_QUANTIZED_BLOCK_KERNELS_H

#include "simd/quantized_words.h"

/* A weight is read once, from memory, and the processor's own prefetching stops at each page. */
enum { WORDS_AHEAD = 1024 };

INLINED Vec block_scale(const BlockPanel *b, int64_t block, int64_t vec) {
    return vec_load(b->scales + block * PANEL_WORDS + vec * LANES);
}

INLINED Vec block_zero(const BlockPanel *b, int64_t block, int64_t vec) {
    if (!b->zeros)
        return vec_zero();
    return level_of(words_load(b->zeros + block / BYTES_PER_WORD * PANEL_WORDS + vec * LANES),
                    BYTE_BITS, (int)(block % BYTES_PER_WORD));
}

INLINED const uint32_t *fetch_words(const BlockPanel *b, int64_t index) {
    const uint32_t *words = b->words + index * PANEL_WORDS;
    if (b->words_end - words > WORDS_AHEAD + PANEL_WORDS) {
        UNROLLED for (int i = 0; i < PANEL_WORDS; i += FLOATS_PER_LINE)
            __builtin_prefetch(words + WORDS_AHEAD + i, 0, 2);
    }
    return words;
}

/* One row alone would wait for each multiply-add, so it has two sums that take turns. */
INLINED int chains_per_row(int rows) {
    return rows == 1 ? 2 : 1;
}

/* Adds A's part times the levels of one row of words. */
INLINED void multiply_words(const float *a, int64_t stride, const uint32_t *source,
                            Vec sums[FEW_ROWS][TILE_VECS], int rows, int bits) {
    Words words[TILE_VECS];
    UNROLLED for (int64_t j = 0; j < TILE_VECS; j++) words[j] = words_load(source + j * LANES);
    UNROLLED for (int field = 0; field < WORD_BITS / bits; field++) {
        Vec levels[TILE_VECS];
        UNROLLED for (int j = 0; j < TILE_VECS; j++) levels[j] = level_of(words[j], bits, field);
        UNROLLED for (int i = 0; i < rows; i++) {
            Vec factor = vec_splat(a[i * stride + field]),
                *sum = sums[i + field % chains_per_row(rows)];
            UNROLLED for (int j = 0; j < TILE_VECS; j++) sum[j] =
                vec_fma(factor, levels[j], sum[j]);
        }
    }
}

/* The zero and the scale are applied to a block's sum, not to each level. */
INLINED void multiply_block(const FewRows *p, const BlockPanel *b, int64_t block,
                            Vec totals[FEW_ROWS][TILE_VECS], int rows, int bits) {
    Vec sums[FEW_ROWS][TILE_VECS];
    UNROLLED for (int i = 0; i < rows * chains_per_row(rows); i++) {
        UNROLLED for (int j = 0; j < TILE_VECS; j++) sums[i][j] = vec_zero();
    }
    int64_t first = block * b->block_words, end = MIN(first + b->block_words, b->depth_words);
    for (int64_t k = first; k < end; k++)
        multiply_words(p->a + k * (WORD_BITS / bits), p->a_row_stride, fetch_words(b, k), sums,
                       rows, bits);
    UNROLLED for (int j = 0; j < TILE_VECS; j++) {
        Vec zero = block_zero(b, block, j), scale = block_scale(b, block, j);
        UNROLLED for (int i = 0; i < rows; i++) {
            Vec sum = chains_per_row(rows) > 1 ? vec_add(sums[0][j], sums[1][j]) : sums[i][j];
            if (b->zeros)
                sum = vec_fma(zero, vec_splat(-p->a_sums[i * p->a_row_stride + block]), sum);
            totals[i][j] = vec_fma(sum, scale, totals[i][j]);
        }
    }
}

INLINED void multiply_rows(const FewRows *p, const BlockPanel *b, int rows, int bits) {
    Vec totals[FEW_ROWS][TILE_VECS];
    UNROLLED for (int i = 0; i < rows; i++) {
        UNROLLED for (int j = 0; j < TILE_VECS; j++) totals[i][j] = vec_zero();
    }
    for (int64_t block = 0; block * b->block_words < b->depth_words; block++)
        multiply_block(p, b, block, totals, rows, bits);
    UNROLLED for (int i = 0; i < rows; i++) {
        UNROLLED for (int64_t j = 0; j < TILE_VECS; j++) {
            int64_t at = j * LANES;
            if (at < p->columns)
                store(p->c + i * p->c_row_stride, last_part(at, MIN(p->columns, at + LANES)),
                      totals[i][j]);
        }
    }
}

#define FEW_ROWS_KERNEL(rows)                                                                      \
    static void multiply_##rows##_rows(const FewRows *p, const BlockPanel *b) {                    \
        if (b->bits == NIBBLE_BITS)                                                                \
            multiply_rows(p, b, rows, NIBBLE_BITS);                                                \
        else                                                                                       \
            multiply_rows(p, b, rows, BYTE_BITS);                                                  \
    }
FEW_ROWS_KERNEL(1)
FEW_ROWS_KERNEL(2)
FEW_ROWS_KERNEL(3)
FEW_ROWS_KERNEL(4)

static void multiply_few(const FewRows *p, const BlockPanel *b) {
    static void (*const BY_ROWS[FEW_ROWS])(const FewRows *, const BlockPanel *) = {
        multiply_1_rows, multiply_2_rows, multiply_3_rows, multiply_4_rows};
    BY_ROWS[p->rows - 1](p, b);
}

INLINED void dequantize_words(const BlockPanel *b, int64_t first, int64_t end, float *target,
                              int64_t stride, int bits) {
    for (int64_t k = first, block = first / b->block_words; k < end; k++) {
        block += k == (block + 1) * b->block_words;
        const uint32_t *source = fetch_words(b, k);
        UNROLLED for (int64_t j = 0; j < TILE_VECS; j++) {
            Words words = words_load(source + j * LANES);
            Vec zero = block_zero(b, block, j), scale = block_scale(b, block, j);
            UNROLLED for (int field = 0; field < WORD_BITS / bits; field++)
                vec_store(target + field * stride + j * LANES,
                          vec_mul(vec_sub(level_of(words, bits, field), zero), scale));
        }
        target += WORD_BITS / bits * stride;
    }
}

static void dequantize(const BlockPanel *b, int64_t first, int64_t count, float *target,
                       int64_t target_stride) {
    BlockPanel panel = *b; /* which the stores then cannot be taken to change */
    if (panel.bits == NIBBLE_BITS)
        dequantize_words(&panel, first, first + count, target, target_stride, NIBBLE_BITS);
    else
        dequantize_words(&panel, first, first + count, target, target_stride, BYTE_BITS);
}

#endif
