/* Packing a frozen matrix of levels into panels of words. A task has one panel. */
#include "cpu/quantized.h"

#include <string.h>

typedef struct Packing {
    Levels levels;
    ByBlock scales, zeros;
    PackedLevels *packed;
} Packing;

/* What is taken off a level to make it signed. */
static int centre_of(const Levels *levels) {
    return levels->is_signed ? 0 : 1 << (levels->bits - 1);
}

static int signed_level(const Levels *levels, int64_t k, int64_t column) {
    int64_t bit = (k * levels->depth_stride + column * levels->column_stride) * levels->bits;
    int half = 1 << (levels->bits - 1);
    int code = levels->data[bit / BYTE_BITS] >> (bit % BYTE_BITS) & (2 * half - 1);
    return (levels->is_signed ? code ^ half : code) - half;
}

static uint32_t word_at(const Levels *levels, int bits, int64_t k, int64_t column) {
    int64_t count = MIN(levels->depth - k, WORD_BITS / bits);
    int64_t bit = (k + column * levels->column_stride) * bits;
    uint32_t word = 0, mask = (1U << bits) - 1;
    if (levels->depth_stride == 1 && count * levels->bits == WORD_BITS && bit % BYTE_BITS == 0) {
        memcpy(&word, levels->data + bit / BYTE_BITS, sizeof word);
        return word ^ UINT32_MAX / mask * (uint32_t)centre_of(levels);
    }
    for (int i = 0; i < count; i++)
        word |= ((uint32_t)signed_level(levels, k + i, column) & mask) << (i * bits);
    return word;
}

static Range columns_of(const PackedLevels *packed, int64_t panel) {
    return piece(packed->columns, quantized_simd()->panel_width, panel);
}

static void pack_words(const Packing *p, int64_t panel) {
    PackedLevels packed = *p->packed;
    Levels levels = p->levels;
    Range columns = columns_of(&packed, panel);
    int64_t width = quantized_simd()->panel_width, step = levels_per_word(packed.bits);
    uint32_t *row = packed.words + panel * packed.depth_words * width;
    for (int64_t k = 0; k < packed.depth; k += step, row += width)
        for (int64_t j = 0; j < width; j++)
            row[j] = j < columns.count ? word_at(&levels, packed.bits, k, columns.first + j) : 0;
}

static int64_t parameter_index(ByBlock parameter, int64_t block, int64_t column) {
    return block * parameter.block_stride + column * parameter.column_stride;
}

/* A zero point may be stored in more bits than the levels are, but has their sign. */
static int signed_zero(const Packing *p, int64_t index) {
    const Tensor *tensor = p->zeros.tensor;
    if (!tensor)
        return -centre_of(&p->levels);
    Levels zeros = {tensor->data, dtype_bits(tensor->dtype), p->levels.is_signed,
                    .depth_stride = 1};
    return signed_level(&zeros, index, 0) + centre_of(&zeros) - centre_of(&p->levels);
}

static bool has_zeros(const Packing *p) {
    for (int64_t i = 0, count = p->zeros.tensor ? tensor_count(p->zeros.tensor) : 1; i < count; i++)
        if (signed_zero(p, i))
            return true;
    return false;
}

static uint32_t sum_of_bytes(uint32_t word) {
    return (uint32_t)((int8_t)word + (int8_t)(word >> BYTE_BITS) + (int8_t)(word >> 2 * BYTE_BITS) +
                      (int8_t)(word >> 3 * BYTE_BITS));
}

static void pack_integer_panel(void *context, int64_t panel, int thread) {
    (void)thread;
    const Packing *p = context;
    PackedLevels packed = *p->packed;
    Range columns = columns_of(&packed, panel);
    int64_t width = quantized_simd()->panel_width;
    const uint32_t *row = packed.words + panel * packed.depth_words * width;
    pack_words(p, panel);
    for (int64_t k = 0; k < packed.depth_words; k++, row += width)
        for (int64_t j = 0; j < columns.count; j++)
            packed.sums[columns.first + j] += sum_of_bytes(row[j]);
    for (int64_t j = columns.first; packed.zeros && j < columns.first + columns.count; j++) {
        packed.zeros[j] = (uint32_t)signed_zero(p, parameter_index(p->zeros, 0, j));
        packed.sums[j] -= packed.zeros[j] * (uint32_t)packed.depth;
    }
}

static void pack_depthwise_panel(void *context, int64_t panel, int thread) {
    (void)thread;
    const Packing *p = context;
    PackedLevels packed = *p->packed;
    Range columns = columns_of(&packed, panel);
    int64_t width = quantized_simd()->panel_width;
    for (int64_t j = 0, column = columns.first; j < columns.count; j++, column++) {
        int zero = signed_zero(p, parameter_index(p->zeros, 0, column));
        for (int64_t tap = 0; tap < packed.depth; tap++) {
            int level = signed_level(&p->levels, tap, column) - zero;
            memcpy(packed.words + (panel * packed.depth + tap) * width + j, &(float){(float)level},
                   sizeof(float));
            packed.sums[column] += (uint32_t)level;
        }
    }
}

static int64_t zero_rows(const PackedLevels *packed) {
    return divide_up(packed->blocks, BYTES_PER_WORD);
}

static void pack_float_panel(void *context, int64_t panel, int thread) {
    (void)thread;
    const Packing *p = context;
    PackedLevels packed = *p->packed;
    Range columns = columns_of(&packed, panel);
    int64_t width = quantized_simd()->panel_width;
    pack_words(p, panel);
    for (int64_t block = 0; block < packed.blocks; block++) {
        float *scales = packed.scales + (panel * packed.blocks + block) * width;
        int64_t zeros = (panel * zero_rows(&packed) + block / BYTES_PER_WORD) * width;
        for (int64_t j = 0, column = columns.first; j < columns.count; j++, column++) {
            int64_t index = parameter_index(p->scales, block, column);
            memcpy(scales + j,
                   (const char *)p->scales.tensor->data + sizeof *scales * (size_t)index,
                   sizeof *scales);
            if (packed.zeros)
                packed.zeros[zeros + j] |=
                    (uint32_t)(uint8_t)signed_zero(p, parameter_index(p->zeros, block, column))
                    << (block % BYTES_PER_WORD * BYTE_BITS);
        }
    }
}

/* A zeroed word or float for each column, `rows` times over. */
static void *new_rows(const PackedLevels *packed, int64_t rows, Arena *arena) {
    size_t bytes =
        (size_t)(rows * packed->panels * quantized_simd()->panel_width) * sizeof(uint32_t);
    void *memory = arena_buffer(arena, bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

static bool start_packing(Packing *p, int64_t block_size, Arena *arena) {
    PackedLevels packed = {MAX(p->levels.bits, NIBBLE_BITS), p->levels.depth, p->levels.columns};
    packed.panels = divide_up(packed.columns, quantized_simd()->panel_width);
    packed.depth_words = divide_up(packed.depth, levels_per_word(packed.bits));
    packed.block_words = divide_up(block_size, levels_per_word(packed.bits));
    packed.blocks = divide_up(packed.depth, block_size);
    packed.words = new_rows(&packed, packed.depth_words, arena);
    if (has_zeros(p) && !(packed.zeros = new_rows(&packed, zero_rows(&packed), arena)))
        return false;
    p->packed = arena_copy(arena, &packed, sizeof packed);
    return packed.words && p->packed;
}

static bool has_small_levels(const PackedLevels *packed) {
    const int8_t *level = (const int8_t *)packed->words;
    int64_t count =
        packed->panels * quantized_simd()->panel_width * packed->depth_words * BYTES_PER_WORD;
    for (int64_t i = 0; i < count; i++)
        if (level[i] < -LARGEST_SMALL_LEVEL || level[i] > LARGEST_SMALL_LEVEL)
            return false;
    return true;
}

const PackedLevels *pack_for_integers(const Levels *levels, ByBlock zeros, Pool *pool,
                                      Arena *arena) {
    Packing p = {*levels, .zeros = zeros};
    if (!start_packing(&p, levels->depth, arena) ||
        !(p.packed->sums = new_rows(p.packed, 1, arena)))
        return NULL;
    pool_run(pool, p.packed->panels, pack_integer_panel, &p);
    p.packed->is_small = quantized_simd()->staged_words > 1 && has_small_levels(p.packed);
    return p.packed;
}

const PackedLevels *pack_for_depthwise(const Levels *levels, ByBlock zeros, Pool *pool,
                                       Arena *arena) {
    PackedLevels packed = {WORD_BITS, levels->depth, levels->columns, .depth_words = levels->depth};
    packed.panels = divide_up(packed.columns, quantized_simd()->panel_width);
    packed.words = new_rows(&packed, packed.depth, arena);
    packed.sums = new_rows(&packed, 1, arena);
    if (!packed.words || !packed.sums)
        return NULL;
    pool_run(pool, packed.panels, pack_depthwise_panel,
             &(Packing){*levels, .zeros = zeros, .packed = &packed});
    return arena_copy(arena, &packed, sizeof packed);
}

const PackedLevels *pack_for_floats(const Levels *levels, int64_t block_size, ByBlock scales,
                                    ByBlock zeros, Pool *pool, Arena *arena) {
    Packing p = {*levels, scales, zeros};
    if (!start_packing(&p, block_size, arena) ||
        !(p.packed->scales = new_rows(p.packed, p.packed->blocks, arena)))
        return NULL;
    pool_run(pool, p.packed->panels, pack_float_panel, &p);
    return p.packed;
}

BlockPanel block_panel(const PackedLevels *weight, int64_t panel) {
    int64_t width = quantized_simd()->panel_width, first = panel * width;
    return (BlockPanel){weight->bits,
                        weight->depth_words,
                        weight->block_words,
                        weight->words + first * weight->depth_words,
                        weight->words + weight->panels * width * weight->depth_words,
                        weight->scales + first * weight->blocks,
                        weight->zeros ? weight->zeros + first * zero_rows(weight) : NULL};
}
