/* MatMul with a frozen weight that has a scale for each block. Few rows are multiplied as the
 * levels are unpacked in registers. For more, a task dequantizes a block that fits in L2, and runs
 * its rows past that with the float32 kernel. */
#include "cpu/pack.h"
#include "cpu/quantized.h"

#include <string.h>

enum {
    MOST_UNPACKING_ROWS = 2 * FEW_ROWS,
    DEEPEST_BLOCK = 768,
    STRIP_ROWS = 8 * TILE_ROWS,
    /* With fewer rows than this, a task spends a visible part of its time on dequantizing. */
    AMPLE_ROWS = 512,
};

typedef struct BlockMatMul {
    const PackedLevels *weight;
    bool is_transposed;
    int64_t rows, depth, columns;
    int64_t block_rows, block_depth, block_columns, column_blocks;
    int64_t padded_depth, row_stride; /* of few rows, each followed by the sums of its blocks */
    int64_t panel_offset;             /* in a thread's scratch */
} BlockMatMul;

static float sum_of(const float *x, int64_t count) {
    enum { CHAINS = 4 };
    float sums[CHAINS] = {0};
    for (int64_t k = 0; k < count; k += CHAINS)
        for (int i = 0; i < CHAINS; i++)
            sums[i] += x[k + i];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

static void stage_row(const BlockMatMul *m, const float *x, float *row) {
    const PackedLevels *w = m->weight;
    memcpy(row, x, (size_t)m->depth * sizeof *x);
    memset(row + m->depth, 0, (size_t)(m->padded_depth - m->depth) * sizeof *x);
    for (int64_t block = 0; w->zeros && block < w->blocks; block++) {
        Range part = piece(m->padded_depth, w->block_words * levels_per_word(w->bits), block);
        row[m->padded_depth + block] = sum_of(row + part.first, part.count);
    }
}

static void unpacking_task(void *context, int64_t task, int thread) {
    (void)thread;
    const Job *job = context;
    const BlockMatMul *m = job->parameters;
    Range columns = piece(m->columns, m->block_columns, task);
    int64_t width = quantized_simd()->panel_width;
    for (int64_t at = columns.first; at < columns.first + columns.count; at += width) {
        BlockPanel panel = block_panel(m->weight, at / width);
        for (int64_t row = 0; row < m->rows; row += FEW_ROWS) {
            const float *a = (const float *)job->call->scratch + row * m->row_stride;
            FewRows product = {MIN(m->rows - row, FEW_ROWS),
                               MIN(m->columns - at, width),
                               a,
                               a + m->padded_depth,
                               m->row_stride,
                               m->columns,
                               job->output + row * m->columns + at};
            quantized_simd()->multiply_few(&product, &panel);
        }
    }
    finish_rows(job, 0, m->rows, columns.first, columns.count);
}

static void run_unpacking(const Job *job) {
    const BlockMatMul *m = job->parameters;
    for (int64_t row = 0; row < m->rows; row++)
        stage_row(m, job_input(job, 0) + row * m->depth,
                  (float *)job->call->scratch + row * m->row_stride);
    job_run(job, divide_up(m->columns, m->block_columns), unpacking_task);
}

static void bind_unpacking(Setup *setup, BlockMatMul *m) {
    const PackedLevels *w = m->weight;
    int64_t width = quantized_simd()->panel_width;
    m->padded_depth = w->depth_words * levels_per_word(w->bits);
    m->row_stride = m->padded_depth + w->blocks;
    m->block_columns = items_per_task(w->panels, w->depth_words * width, setup->threads) * width;
    reserve_floats(&setup->scratch_bytes, m->rows * m->row_stride);
    setup->run = run_unpacking;
}

/* The rows `depths` of one of the weight's panels, which start on a word. */
static void dequantize_panel(const PackedLevels *w, int64_t panel, Range depths, float *target) {
    BlockPanel source = block_panel(w, panel);
    int64_t step = levels_per_word(w->bits);
    quantized_simd()->dequantize(&source, depths.first / step, divide_up(depths.count, step),
                                 target, quantized_simd()->panel_width);
}

/* Makes a block of the right-hand factor, in panels of `block_depth` rows. */
static void dequantize_block(const BlockMatMul *m, Range depths, Range columns, float *scratch) {
    int64_t width = quantized_simd()->panel_width;
    for (int64_t j = 0; j < columns.count; j += width) {
        float *target = scratch + j * m->block_depth, *square = scratch + m->panel_offset;
        Range across = {columns.first + j, MIN(columns.count - j, width)};
        if (!m->is_transposed)
            dequantize_panel(m->weight, across.first / width, depths, target);
        /* A panel may be narrower than a word is deep. */
        int64_t skipped = across.first % levels_per_word(m->weight->bits);
        for (int64_t k = 0; m->is_transposed && k < depths.count; k += width) {
            dequantize_panel(m->weight, (depths.first + k) / width,
                             (Range){across.first - skipped, across.count + skipped}, square);
            pack_panels((Matrix){square + skipped * width, 1, width}, MIN(depths.count - k, width),
                        across.count, target + k * width);
        }
    }
}

static void dequantizing_task(void *context, int64_t task, int thread) {
    const Job *job = context;
    const BlockMatMul *m = job->parameters;
    Range rows = piece(m->rows, m->block_rows, task / m->column_blocks),
          columns = piece(m->columns, m->block_columns, task % m->column_blocks);
    float *scratch = job_scratch(job, thread);
    for (int64_t k = 0; k < m->depth; k += m->block_depth) {
        Product product = plain_product(0, m->block_depth, columns.count, scratch);
        product.depth = MIN(m->depth - k, m->block_depth);
        product.accumulates = k > 0;
        product.a_row_stride = m->depth;
        product.c_row_stride = m->columns;
        dequantize_block(m, (Range){k, product.depth}, columns, scratch);
        for (int64_t row = rows.first, end = row + rows.count; row < end; row += STRIP_ROWS) {
            product.rows = MIN(end - row, STRIP_ROWS);
            product.a = job_input(job, 0) + row * m->depth + k;
            product.c = job->output + row * m->columns + columns.first;
            simd()->multiply(&product);
            if (k + product.depth == m->depth)
                finish_rows(job, row, product.rows, columns.first, columns.count);
        }
    }
}

static void run(const Job *job) {
    const BlockMatMul *m = job->parameters;
    job_run(job, divide_up(m->rows, m->block_rows) * m->column_blocks, dequantizing_task);
}

/* Blocks start on a word and on a panel, whichever way round the weight is. */
static void bind_dequantizing(Setup *setup, BlockMatMul *m) {
    int64_t width = quantized_simd()->panel_width;
    int64_t unit = MAX(width, levels_per_word(NIBBLE_BITS)), units = divide_up(m->columns, unit);
    m->block_depth = even_size(m->depth, DEEPEST_BLOCK, unit);
    int64_t blocks = divide_up(units, MAX(l2_floats(0.25) / m->block_depth / unit, 1));
    m->block_columns = divide_up(units, round_up(blocks, setup->threads)) * unit;
    m->column_blocks = divide_up(m->columns, m->block_columns);
    int64_t row_blocks = MAX(m->rows / AMPLE_ROWS, divide_up(setup->threads, m->column_blocks));
    m->block_rows = round_up(MAX(divide_up(m->rows, row_blocks), 1), TILE_ROWS);
    reserve_floats(&setup->thread_scratch_bytes, m->block_depth * m->block_columns);
    m->panel_offset = reserve_floats(&setup->thread_scratch_bytes, unit * width);
}

static Status bind(Setup *setup) {
    const Tensor *x = setup->inputs[0], *w = setup->inputs[WEIGHT_INPUT];
    BlockMatMul m = {setup->lowered->packed, setup->lowered->kernel == &BLOCK_MATMUL_TRANSPOSED,
                     tensor_span(x, 0, x->rank - 1), w->shape[0], w->shape[1]};
    if (m.rows <= MOST_UNPACKING_ROWS && !m.is_transposed)
        bind_unpacking(setup, &m);
    else
        bind_dequantizing(setup, &m);
    return setup_keep(setup, &m, sizeof m);
}

const Kernel BLOCK_MATMUL = {"QuantizedMatMul", NULL, bind, run, .takes_epilogue = true};
const Kernel BLOCK_MATMUL_TRANSPOSED = {"QuantizedMatMul", NULL, bind, run, .takes_epilogue = true};
