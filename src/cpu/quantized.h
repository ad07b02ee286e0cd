/* Products whose frozen weight stays in 4 or 8 bits. */
#ifndef SARD_CPU_QUANTIZED_H
#define SARD_CPU_QUANTIZED_H

#include "cpu/lower.h"
#include "simd/quantized.h"

/* A matrix of integers as a file stores it. Strides count elements. */
typedef struct Levels {
    const uint8_t *data;
    int bits;
    bool is_signed;
    int64_t depth, columns, depth_stride, column_stride;
} Levels;

/* The scales or zero points of a matrix of levels. A stride of zero broadcasts. */
typedef struct ByBlock {
    const Tensor *tensor; /* NULL for zeros */
    int64_t block_stride, column_stride;
} ByBlock;

/* A weight in the form that simd/quantized.h describes. Unsigned levels and their zero points have
 * been moved down by half their range. */
typedef struct PackedLevels {
    int bits;
    int64_t depth, columns, panels;
    int64_t depth_words, block_words, blocks;
    uint32_t *words;
    uint32_t *zeros; /* NULL if all are 0 */
    float *scales;   /* for a float product */
    uint32_t *sums;  /* for an integer product */
    bool is_small;   /* likewise: see ByteProduct */
} PackedLevels;

static inline int levels_per_word(int bits) {
    return WORD_BITS / MAX(bits, NIBBLE_BITS);
}

/* What makes a byte of this type unsigned, and adds as much to its zero point. */
static inline uint8_t flip_of(DType dtype) {
    return dtype == SARD_INT8 ? 1 << (BYTE_BITS - 1) : 0;
}

/* These give NULL when memory runs out. A block is whole words, or the whole depth. */
const PackedLevels *pack_for_integers(const Levels *levels, ByBlock zeros, Pool *pool,
                                      Arena *arena);
const PackedLevels *pack_for_floats(const Levels *levels, int64_t block_size, ByBlock scales,
                                    ByBlock zeros, Pool *pool, Arena *arena);
/* For `weigh_bytes`: the depth is the taps. */
const PackedLevels *pack_for_depthwise(const Levels *levels, ByBlock zeros, Pool *pool,
                                       Arena *arena);

BlockPanel block_panel(const PackedLevels *weight, int64_t panel);

static inline const QuantizedKernels *quantized_simd(void) {
    return quantized_kernels_chosen();
}

/* The weight of a MatMulInteger or a ConvInteger, and what the kernel does with its sums. */
typedef struct IntegerProduct {
    const PackedLevels *const *groups; /* a convolution's depth goes tap by tap */
    int64_t group_count;
    bool is_depthwise; /* then all its groups are packed as one */
    SumsFinish finish;
} IntegerProduct;

/* The kernels of lowered nodes whose `packed` is an IntegerProduct. The second takes an epilogue.
 */
extern const Kernel INTEGER_PRODUCT, INTEGER_PRODUCT_TO_FLOAT;
/* The same for a PackedLevels. The second sums over the weight's columns, not over its depth. */
extern const Kernel BLOCK_MATMUL, BLOCK_MATMUL_TRANSPOSED;

/* Gives products to those kernels. It must run before constants are folded at large. */
Status lower_quantized(Graph **graph, Pool *pool, Error *error);

#endif
