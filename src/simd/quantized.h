/* Kernels for 8-bit activations, and for weights of 4 and 8 bits. Like the float32 ones, each is
 * written once and compiled for every instruction set.
 *
 * A packed weight is panels of `panel_width` columns, as many as a float32 panel has. A panel is
 * rows of words, one word for each column. A word holds the signed levels of 4 or 8 successive
 * positions along the depth, the first in its lowest bits. */
#ifndef SARD_SIMD_QUANTIZED_H
#define SARD_SIMD_QUANTIZED_H

#include "simd/kernels.h"

enum { NIBBLE_BITS = 4, BYTE_BITS = 8, WORD_BITS = 32, BYTES_PER_WORD = 4, FEW_ROWS = 4 };

/* Two products of a byte and such a level sum to no more than 16 bits hold. */
enum { LARGEST_SMALL_LEVEL = 64 };

/* A byte stands for ((byte ^ flip) - zero) * scale. */
typedef struct ByteScale {
    float scale, zero;
    uint8_t flip;
} ByteScale;

/* Rows of bytes, to be copied into the form in which `multiply_bytes` reads them. */
typedef struct ByteRows {
    int64_t rows, depth;
    const uint8_t *source;
    uint8_t flip;     /* is XORed into each byte */
    uint32_t *staged; /* up to `staged_words` for each word of a row */
    uint32_t *sums;   /* of each row; may be NULL */
    bool is_b_small;  /* as in the product */
    int64_t source_stride;
} ByteRows;

/* What becomes of exact sums. The arrays go by column, and may be read up to a vector too far. */
typedef struct SumsFinish {
    const uint32_t *bias; /* or NULL */
    enum { GIVES_INTEGERS, GIVES_FLOATS, GIVES_BYTES } gives;
    /* For bytes: the floats are multiplied by these, and then rounded as `to_bytes` does. */
    const float *multipliers;
    float zero;
    uint8_t flip;
} SumsFinish;

/* C = (A - a_zero) (B - b_zeros), where A is unsigned and B signed. Sums are exact, modulo 2^32. */
typedef struct ByteProduct {
    int64_t rows, columns, depth_words;
    const uint32_t *a, *a_sums; /* as staged; the sums only if there are b_zeros */
    uint32_t a_zero;
    const uint32_t *b, *b_end; /* what lies between may be prefetched */
    /* By column, for whole panels. The sums are of B - b_zeros. The zeros may be NULL. */
    const uint32_t *b_sums, *b_zeros;
    void *c;
    int64_t c_row_stride;
    SumsFinish finish;
    bool is_b_small; /* no level is beyond LARGEST_SMALL_LEVEL, either way */
} ByteProduct;

/* So many products of two bytes' differences sum exactly in a float. */
enum { MOST_DEPTHWISE_TAPS = 256 };

/* The windows of a depthwise convolution: a row of unsigned bytes for each tap of each row of C.
 * They may be read up to a vector too far. */
typedef struct ByteWindows {
    const uint8_t *data;
    int64_t row_stride, tap_stride;
} ByteWindows;

/* One panel of a weight whose element is (level - zero) * scale, with a scale and a zero for each
 * block of a column. A block is whole words. */
typedef struct BlockPanel {
    int bits;
    int64_t depth_words, block_words;
    const uint32_t *words, *words_end; /* what lies between may be prefetched */
    const float *scales;               /* a row for each block */
    const uint32_t *zeros;             /* bytes, packed as levels are; may be NULL */
} BlockPanel;

/* C = A B, for up to FEW_ROWS rows and one panel. */
typedef struct FewRows {
    int64_t rows, columns;
    const float *a;                     /* padded with zeros to whole words */
    const float *a_sums;                /* of each block; only if B has zeros */
    int64_t a_row_stride, c_row_stride; /* the first is also that of the sums */
    float *c;
} FewRows;

typedef struct QuantizedKernels {
    const char *name; /* of the float32 kernels that they go with */
    int panel_width, staged_words;

    /* Widens the range from extremes[0] to extremes[1] to cover x. NaN is passed over. */
    void (*find_extremes)(int64_t count, const float *x, float *extremes);
    /* Rounds to even, and saturates. NaN gives the lowest level. */
    void (*to_bytes)(int64_t count, const float *x, ByteScale by, uint8_t *y);
    void (*from_bytes)(int64_t count, const uint8_t *x, ByteScale by, float *y);

    void (*flip_bytes)(int64_t count, uint8_t flip, uint8_t *x);
    /* Gives `staged`; or the source, if it has that form already. */
    const uint32_t *(*stage_bytes)(const ByteRows *rows);
    void (*multiply_bytes)(const ByteProduct *product);
    /* Each column has windows of its own, in place of A. A word of B is one tap's level, less its
     * zero point, as a float. */
    void (*weigh_bytes)(const ByteProduct *product, const ByteWindows *windows);

    void (*multiply_few)(const FewRows *product, const BlockPanel *b);
    /* Writes out the rows of `count` words, from word `first` on. */
    void (*dequantize)(const BlockPanel *b, int64_t first, int64_t count, float *target,
                       int64_t target_stride);
} QuantizedKernels;

/* Those that this processor has, best first; NULL past the last. */
const QuantizedKernels *quantized_kernels_available(int index);
/* The best of those that go with kernels_chosen(). */
const QuantizedKernels *quantized_kernels_chosen(void);

#endif
