/* Attention's two products for few queries. They read keys and values where they lie. */
#ifndef SARD_SIMD_KEY_KERNELS_H
#define SARD_SIMD_KEY_KERNELS_H

#include "simd/lanes.h"

enum { MIXED_VECS = 4 };

/* Only the first query has to wait for memory. */
INLINED Vec load_key_row(const KeyRows *k, const float *row, Part part, bool is_first) {
    if (is_first && (LANES % FLOATS_PER_LINE == 0 || part.at % FLOATS_PER_LINE == 0))
        __builtin_prefetch(row + k->ahead + part.at, 0, 2);
    return load(row, part);
}

/* Of up to LANES keys. One transposition sums the lanes of all their products. */
INLINED Vec dot_products(const KeyRows *k, const float *query, const float *keys, int64_t count,
                         bool is_first) {
    Vec sums[LANES];
    UNROLLED for (int i = 0; i < LANES; i++) sums[i] = vec_zero();
    FOR_PARTS(part, k->size, {
        Vec factor = load(query, part);
        const float *key = keys;
        UNROLLED for (int i = 0; i < LANES; i++) {
            sums[i] = vec_fma(factor, load_key_row(k, key, part, is_first), sums[i]);
            key += i + 1 < count ? k->row_stride : 0;
        }
    });
    vec_transpose(sums);
    UNROLLED for (int i = 1; i < LANES; i++) sums[0] = vec_add(sums[0], sums[i]);
    return sums[0];
}

INLINED void score_query(const KeyRows *k, int64_t query, bool is_first) {
    FOR_PARTS(part, k->count,
              store(k->scores + query * k->score_stride, part,
                    dot_products(k, k->vectors + query * k->vector_stride,
                                 k->rows + part.at * k->row_stride,
                                 part.is_whole ? LANES : k->count - part.at, is_first)));
}

static void score_keys(const KeyRows *k) {
    score_query(k, 0, true);
    for (int64_t query = 1; query < k->queries; query++)
        score_query(k, query, false);
}

/* `width` vectors of the result, from `part` on. */
INLINED void mix_columns(const KeyRows *k, int64_t query, Part part, int width, bool is_first) {
    float *result = k->vectors + query * k->vector_stride;
    const float *scores = k->scores + query * k->score_stride, *row = k->rows;
    Part parts[MIXED_VECS];
    Vec sums[MIXED_VECS];
    UNROLLED for (int j = 0; j < width; j++) {
        parts[j] = j ? whole_part(part.at + (int64_t)j * LANES) : part;
        sums[j] = vec_zero();
    }
    for (int64_t i = 0; i < k->count; i++, row += k->row_stride) {
        UNROLLED for (int j = 0; j < width; j++) sums[j] =
            vec_fma(vec_splat(scores[i]), load_key_row(k, row, parts[j], is_first), sums[j]);
    }
    UNROLLED for (int j = 0; j < width; j++) add_to(result, parts[j], sums[j]);
}

INLINED void mix_query(const KeyRows *k, int64_t query, bool is_first) {
    enum { WIDE = MIXED_VECS * LANES };
    int64_t at = 0;
    for (; at + WIDE <= k->size; at += WIDE)
        mix_columns(k, query, whole_part(at), MIXED_VECS, is_first);
    for (; at + LANES <= k->size; at += LANES)
        mix_columns(k, query, whole_part(at), 1, is_first);
    if (at < k->size)
        mix_columns(k, query, last_part(at, k->size), 1, is_first);
}

static void mix_values(const KeyRows *k) {
    mix_query(k, 0, true);
    for (int64_t query = 1; query < k->queries; query++)
        mix_query(k, query, false);
}

#endif
