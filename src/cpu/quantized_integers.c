/* MatMulInteger with a frozen weight. */
#include "cpu/quantized.h"

/* A task has a strip of rows, which it stages, and a block of columns. A byte of the weight serves
 * enough multiply-adds in one strip that it may come from beyond L2 for each. */
enum {
    INPUT_ZERO = 2,
    TALLEST_STRIP = 11 * TILE_ROWS,
    SHORTEST_SHARED_STRIP = 4 * TILE_ROWS,
    WIDEST_BLOCK = 768,
    EPILOGUE_COLUMNS = 128,
    LEAST_TASK_PRODUCTS = 1 << 17,
};

typedef struct IntegerMatMul {
    const PackedLevels *weight;
    bool gives_floats;
    uint8_t flip; /* makes the input unsigned */
    int64_t rows, strip_rows, block_columns, column_blocks;
    int64_t sums_offset; /* in a thread's scratch */
} IntegerMatMul;

/* Threads share out rows if they can, as they do in the layers before and after. */
static void choose_blocks(IntegerMatMul *m, int threads) {
    const PackedLevels *w = m->weight;
    double products = (double)m->rows * (double)w->depth * (double)w->columns;
    int64_t sharers = (int64_t)MAX(MIN(products / LEAST_TASK_PRODUCTS, threads), 1);
    int64_t strips = MAX(divide_up(m->rows, TALLEST_STRIP), 1);
    int64_t blocks = divide_up(w->columns, WIDEST_BLOCK);
    if (m->rows >= SHORTEST_SHARED_STRIP * sharers)
        strips = round_up(strips, sharers);
    else
        blocks = round_up(blocks, sharers);
    m->strip_rows = MAX(divide_up(m->rows, strips), 1);
    m->block_columns = divide_up(w->panels, blocks) * quantized_simd()->panel_width;
    m->column_blocks = divide_up(w->columns, m->block_columns);
}

static Status bind_matmul(Setup *setup) {
    const Tensor *x = setup->inputs[0];
    IntegerMatMul m = {setup->lowered->packed, setup->output->dtype == SARD_FLOAT32,
                       flip_of(x->dtype), tensor_span(x, 0, x->rank - 1)};
    choose_blocks(&m, setup->threads);
    reserve_floats(&setup->thread_scratch_bytes,
                   m.strip_rows * m.weight->depth_words * quantized_simd()->staged_words);
    m.sums_offset = reserve_floats(&setup->thread_scratch_bytes, m.strip_rows);
    return setup_keep(setup, &m, sizeof m);
}

static void multiply_task(void *context, int64_t task, int thread) {
    const Job *job = context;
    const IntegerMatMul *m = job->parameters;
    const PackedLevels *w = m->weight;
    const QuantizedKernels *kernels = quantized_simd();
    Range rows = piece(m->rows, m->strip_rows, task / m->column_blocks),
          columns = piece(w->columns, m->block_columns, task % m->column_blocks);
    const uint8_t *x = (const uint8_t *)job_input(job, 0),
                  *zero = (const uint8_t *)job_input(job, INPUT_ZERO);
    uint32_t *staged = job_scratch(job, thread), *sums = w->zeros ? staged + m->sums_offset : NULL;
    kernels->stage_bytes(&(ByteRows){rows.count, w->depth, x + rows.first * w->depth, m->flip,
                                     staged, sums, w->is_small});
    for (int64_t at = columns.first, end = at + columns.count; at < end; at += EPILOGUE_COLUMNS) {
        ByteProduct product = {
            .rows = rows.count,
            .columns = MIN(end - at, EPILOGUE_COLUMNS),
            .depth_words = w->depth_words,
            .a = staged,
            .a_sums = sums,
            .a_zero = (zero ? *zero : 0) ^ m->flip,
            .b = w->words + at * w->depth_words,
            .b_end = w->words + w->panels * kernels->panel_width * w->depth_words,
            .b_sums = w->sums + at,
            .b_zeros = w->zeros ? w->zeros + at : NULL,
            .c = job->output + rows.first * w->columns + at,
            .c_row_stride = w->columns,
            .gives_floats = m->gives_floats,
            .is_b_small = w->is_small,
        };
        kernels->multiply_bytes(&product);
        finish_rows(job, rows.first, rows.count, at, product.columns);
    }
}

static void run_matmul(const Job *job) {
    const IntegerMatMul *m = job->parameters;
    job_run(job, divide_up(m->rows, m->strip_rows) * m->column_blocks, multiply_task);
}

const Kernel INTEGER_MATMUL = {"MatMulInteger", NULL, bind_matmul, run_matmul,
                               .gives_integers = true};
const Kernel INTEGER_MATMUL_TO_FLOAT = {"MatMulInteger", NULL, bind_matmul, run_matmul,
                                        .takes_epilogue = true};
