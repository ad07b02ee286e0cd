/* MatMulInteger and ConvInteger with a frozen weight. A convolution's rows are its windows. */
#include "cpu/quantized.h"
#include "cpu/quantized_windows.h"

/* A task has a strip of rows, which it stages, and a block of columns. A byte of the weight serves
 * enough multiply-adds in one strip that it may come from beyond L2 for each. */
enum {
    INPUT_ZERO = 2,
    TALLEST_STRIP = 11 * TILE_ROWS,
    SHORTEST_SHARED_STRIP = 4 * TILE_ROWS,
    WIDEST_BLOCK = 768,
    EPILOGUE_COLUMNS = 128,
    LEAST_TASK_PRODUCTS = 1 << 17,
    DEPTHWISE_STRIP_BYTES = 1 << 15,
};

typedef struct Plan {
    IntegerProduct product;
    bool has_windows;
    Sliding sliding; /* if so */
    uint8_t flip;    /* makes the input unsigned */
    int64_t rows, columns, row_bytes;
    int64_t strip_rows, block_columns, column_blocks;
    int64_t sums_offset, windows_offset; /* in a thread's scratch */
} Plan;

/* Threads share out rows if they can, as they do in the layers before and after. */
static void choose_blocks(Plan *p, int threads) {
    const PackedLevels *w = p->product.groups[0];
    double products = (double)p->rows * (double)w->depth * (double)p->columns;
    int64_t sharers = (int64_t)MAX(MIN(products / LEAST_TASK_PRODUCTS, threads), 1);
    int64_t tallest = TALLEST_STRIP, blocks = divide_up(p->columns, WIDEST_BLOCK);
    if (p->product.is_depthwise)
        tallest = MIN(round_up(divide_up(DEPTHWISE_STRIP_BYTES, p->row_bytes), TILE_ROWS), tallest);
    int64_t strips = MAX(divide_up(p->rows, tallest), 1);
    if (p->product.is_depthwise)
        strips = MAX(strips, sharers), blocks = 1;
    else if (p->rows >= SHORTEST_SHARED_STRIP * sharers &&
             (strips >= sharers ||
              w->depth * p->columns <= (int64_t)sizeof(float) * l2_floats(0.5)))
        strips = round_up(strips, sharers);
    else
        blocks = round_up(blocks, sharers);
    p->strip_rows = MAX(divide_up(p->rows, strips), 1);
    if (strips > sharers)
        p->strip_rows = round_up(p->strip_rows, TILE_ROWS);
    int64_t unit = p->product.group_count > 1 ? w->columns : quantized_simd()->panel_width;
    p->block_columns = divide_up(divide_up(p->columns, unit), blocks) * unit;
    p->column_blocks = divide_up(p->columns, p->block_columns);
}

static Status bind(Setup *setup) {
    const Tensor *x = setup->inputs[0];
    Plan p = {*(const IntegerProduct *)setup->lowered->packed, .flip = flip_of(x->dtype)};
    const PackedLevels *w = p.product.groups[0];
    p.columns = w->columns * p.product.group_count;
    p.rows = tensor_count(setup->output) / p.columns;
    p.row_bytes = p.product.is_depthwise ? w->depth * w->columns : w->depth_words * BYTES_PER_WORD;
    if (setup->lowered->output == LAYOUT_CHANNELS_LAST) {
        TRY(sliding_init(&p.sliding, setup, x, setup->output,
                         setup->inputs[WEIGHT_INPUT]->shape + 2, FORWARDS));
        p.has_windows = !is_pointwise(&p.sliding);
    }
    choose_blocks(&p, setup->threads);
    size_t *bytes = &setup->thread_scratch_bytes;
    reserve_floats(bytes, p.strip_rows * w->depth_words * quantized_simd()->staged_words);
    p.sums_offset = reserve_floats(bytes, p.strip_rows);
    if (p.has_windows)
        p.windows_offset = reserve_floats(
            bytes, divide_up(p.strip_rows * p.row_bytes + CACHE_LINE, BYTES_PER_WORD));
    return setup_keep(setup, &p, sizeof p);
}

/* A task's rows, for one group. */
typedef struct Strip {
    Range rows;
    uint8_t zero; /* the input's, as it is stored */
    uint32_t *scratch;
    const void *staged;
} Strip;

/* Gives them unsigned. */
static uint8_t *gather(const Job *job, const Strip *strip, int64_t group) {
    const Plan *p = job->parameters;
    int64_t channels = p->sliding.source_channels / p->product.group_count;
    uint8_t *rows = (uint8_t *)(strip->scratch + p->windows_offset);
    gather_windows(&p->sliding, &(WindowRows){(const uint8_t *)job_input(job, 0),
                                              strip->zero,
                                              strip->rows,
                                              {group * channels, channels},
                                              rows,
                                              p->row_bytes});
    if (p->flip)
        quantized_simd()->flip_bytes(strip->rows.count * p->row_bytes, p->flip, rows);
    return rows;
}

static const void *stage(const Job *job, const Strip *strip, int64_t group) {
    const Plan *p = job->parameters;
    const PackedLevels *w = p->product.groups[group];
    if (p->product.is_depthwise)
        return gather(job, strip, group);
    ByteRows rows = {strip->rows.count, w->depth, .staged = strip->scratch,
                     .sums = w->zeros ? strip->scratch + p->sums_offset : NULL,
                     .is_b_small = w->is_small};
    if (p->has_windows) {
        rows.source = gather(job, strip, group);
        rows.source_stride = p->row_bytes;
    } else {
        rows.source = (const uint8_t *)job_input(job, 0) + strip->rows.first * w->depth;
        rows.source_stride = w->depth;
        rows.flip = p->flip;
    }
    return quantized_simd()->stage_bytes(&rows);
}

/* The columns are of one group, and start on one of its panels. */
static void multiply(const Job *job, const Strip *strip, Range columns) {
    const Plan *p = job->parameters;
    const QuantizedKernels *kernels = quantized_simd();
    const PackedLevels *w = p->product.groups[columns.first / p->product.groups[0]->columns];
    int64_t at = columns.first % w->columns, first = strip->rows.first * p->columns + columns.first;
    SumsFinish finish = p->product.finish;
    finish.bias = finish.bias ? finish.bias + columns.first : NULL;
    finish.multipliers = finish.multipliers ? finish.multipliers + columns.first : NULL;
    ByteProduct product = {
        .rows = strip->rows.count,
        .columns = columns.count,
        .depth_words = w->depth_words,
        .a = strip->staged,
        .a_sums = strip->scratch + p->sums_offset,
        .a_zero = strip->zero ^ p->flip,
        .b = w->words + at * w->depth_words,
        .b_end = w->words + w->panels * kernels->panel_width * w->depth_words,
        .b_sums = w->sums + at,
        .b_zeros = w->zeros ? w->zeros + at : NULL,
        .c = finish.gives == GIVES_BYTES ? (void *)((uint8_t *)job->output + first)
                                         : job->output + first,
        .c_row_stride = p->columns,
        .finish = finish,
        .is_b_small = w->is_small,
    };
    if (p->product.is_depthwise)
        kernels->weigh_bytes(&product, &(ByteWindows){(const uint8_t *)strip->staged + at,
                                                      p->row_bytes, p->columns});
    else
        kernels->multiply_bytes(&product);
}

static void run_task(void *context, int64_t task, int thread) {
    const Job *job = context;
    const Plan *p = job->parameters;
    const uint8_t *zero = (const uint8_t *)job_input(job, INPUT_ZERO);
    Strip strip = {piece(p->rows, p->strip_rows, task / p->column_blocks), zero ? *zero : 0,
                   job_scratch(job, thread)};
    Range block = piece(p->columns, p->block_columns, task % p->column_blocks);
    int64_t group_columns = p->product.groups[0]->columns, end = block.first + block.count;
    for (int64_t at = block.first, finished = at; at < end;) {
        int64_t count = MIN(MIN(end - at, group_columns - at % group_columns), EPILOGUE_COLUMNS);
        if (at == block.first || at % group_columns == 0)
            strip.staged = stage(job, &strip, at / group_columns);
        multiply(job, &strip, (Range){at, count});
        at += count;
        if (at == end || at - finished >= EPILOGUE_COLUMNS) {
            finish_rows(job, strip.rows.first, strip.rows.count, finished, at - finished);
            finished = at;
        }
    }
}

static void run(const Job *job) {
    const Plan *p = job->parameters;
    job_run(job, divide_up(p->rows, p->strip_rows) * p->column_blocks, run_task);
}

const Kernel INTEGER_PRODUCT = {"MatMulInteger", NULL, bind, run, .gives_integers = true};
const Kernel INTEGER_PRODUCT_TO_FLOAT = {"MatMulInteger", NULL, bind, run, .takes_epilogue = true};
