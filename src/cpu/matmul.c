/* MatMul. A task owns a rectangle of the output. It packs a block of B that fits in L2, unless B is
 * frozen and packed already, and runs all its rows of A past that block. */
#include "cpu/lower.h"
#include "cpu/pack.h"
#include "cpu/tall_product.h"

#include "ir/eval.h"
#include "simd/pairs.h"

enum {
    DEEPEST_BLOCK = 768,
    /* Rows between epilogues; also how many of a transposed A are turned upright at a time. */
    STRIP_ROWS = 8 * TILE_ROWS,
    DEEPEST_TRANSPOSED_BLOCK = 256,
    /* With fewer rows than this, a task spends much of its time on fetching B. */
    AMPLE_ROWS = 1024,
    /* Up to this many rows, packing B would take longer than it saves. */
    FEW_ROWS = 4 * TILE_ROWS,
    LEAST_TASK_FLOPS = 1 << 17,

};

typedef struct MatMul {
    int64_t rows, depth, columns;
    bool is_a_transposed, is_b_transposed, reads_b_in_place;
    bool is_paired; /* in bfloat16 */
    const float *packed;
    bool outgrows_caches; /* B does */
    int batch_rank;
    int64_t batch_shape[MAX_RANK], a_strides[MAX_RANK], b_strides[MAX_RANK]; /* in matrices */
    int64_t batches, batches_per_task;
    int64_t block_rows, block_depth, block_columns, row_blocks, column_blocks;
    int64_t strip_offset, paired_offset; /* in a thread's scratch */
} MatMul;

static bool accepts(const Node *node) {
    return node->inputs[1]->facts.rank >= 2;
}

static Matrix stored_matrix(const float *data, int64_t rows, int64_t columns, bool is_transposed) {
    return is_transposed ? (Matrix){data, 1, rows} : (Matrix){data, columns, 1};
}

static void describe_batches(const Setup *setup, MatMul *m) {
    Tensor a = *setup->inputs[0], b = *setup->inputs[1];
    a.rank = MAX(a.rank - 2, 0);
    b.rank -= 2;
    m->batches = 1;
    if (tensor_count(&b) == 1 && !m->is_a_transposed) {
        m->rows *= tensor_count(&a);
        return;
    }
    m->batch_rank = MAX(a.rank, b.rank);
    tensor_broadcast_strides(&a, m->batch_rank, m->a_strides);
    tensor_broadcast_strides(&b, m->batch_rank, m->b_strides);
    for (int axis = 0; axis < m->batch_rank; axis++)
        m->batches *= m->batch_shape[axis] = setup->output->shape[axis];
}

/* Cuts columns before rows, since each block of rows fetches B again. */
static void choose_blocks(MatMul *m, int threads) {
    int64_t panel = simd()->panel_width, panels = MAX(divide_up(m->columns, panel), 1);
    int64_t budget = l2_floats(m->is_a_transposed ? 0.3 : 0.4) * (m->is_paired ? 2 : 1);
    int64_t deepest =
        MIN(m->is_a_transposed ? DEEPEST_TRANSPOSED_BLOCK : DEEPEST_BLOCK, budget / 128);
    m->block_depth = even_size(m->depth, deepest, m->is_paired ? PAIRED_GROUP : FLOATS_PER_LINE);
    double flops = 2.0 * (double)m->rows * (double)m->depth * (double)m->columns;
    int64_t sharers = m->batches >= 2 * (int64_t)threads
                          ? 1
                          : (int64_t)MAX(MIN(flops / LEAST_TASK_FLOPS, threads), 1);
    int64_t column_blocks = divide_up(panels, MAX(budget / m->block_depth / panel, 1));
    if (m->rows < AMPLE_ROWS * sharers && m->rows < 2 * m->columns)
        column_blocks = MIN(round_up(column_blocks, sharers), panels);
    if (panels % (column_blocks + 1) == 0 && panels % column_blocks != 0)
        column_blocks++;
    m->block_columns = divide_up(panels, column_blocks) * panel;
    m->column_blocks = divide_up(m->columns, m->block_columns);

    int64_t row_blocks = m->column_blocks >= 3 * sharers ? 1 : MAX(m->rows / AMPLE_ROWS, 1);
    while (row_blocks * m->column_blocks % sharers != 0 &&
           row_blocks * m->column_blocks < 4 * sharers)
        row_blocks++;
    m->block_rows = round_up(MAX(divide_up(m->rows, row_blocks), 1), TILE_ROWS);
    m->row_blocks = divide_up(m->rows, m->block_rows);
    bool is_one_block = m->row_blocks * m->column_blocks == 1;
    m->batches_per_task =
        is_one_block ? items_per_task(m->batches, (int64_t)MIN(flops / 16, INT32_MAX), threads) : 1;
}

/* An odd number of cache lines, so that the rows do not crowd any cache set. */
static int64_t strip_stride(const MatMul *m) {
    return (divide_up(m->block_depth, FLOATS_PER_LINE) | 1) * FLOATS_PER_LINE;
}

static void run_tall(const Job *job) {
    run_tall_product(job, job->parameters);
}

/* A small result has too few columns to pay for turning A once for each thread. */
static bool is_tall(const MatMul *m) {
    return m->is_a_transposed && !m->is_b_transposed && !m->packed && !m->is_paired &&
           m->batches == 1 && m->depth >= 2 * MIN(m->rows, m->columns) &&
           m->rows * m->columns <= l2_floats(0.3) && tall_product_fits(m->rows, m->columns);
}

static Status bind(Setup *setup) {
    const Tensor *a = setup->inputs[0], *b = setup->inputs[1];
    MatMul m = {
        .rows = a->rank > 1 ? a->shape[a->rank - 2] : 1,
        .depth = a->shape[a->rank - 1],
        .columns = b->shape[b->rank - 1],
        .is_a_transposed = setup->lowered->inputs[0] != LAYOUT_PLAIN,
        .is_b_transposed = setup->lowered->inputs[1] != LAYOUT_PLAIN,
        .packed = setup->lowered->packed,
    };
    describe_batches(setup, &m);
    m.is_paired = setup->lowered->may_round && (m.packed || m.rows > FEW_ROWS);
    if (is_tall(&m)) {
        TallProduct tall = plan_tall_product(setup, m.depth, m.rows, m.columns);
        setup->run = run_tall;
        return setup_keep(setup, &tall, sizeof tall);
    }
    m.reads_b_in_place = !m.is_b_transposed && m.rows <= FEW_ROWS && m.columns % simd()->lanes == 0;
    m.outgrows_caches = m.depth * m.columns > setup->threads * l2_floats(0.85);
    choose_blocks(&m, setup->threads);
    setup->stores_once = m.depth <= m.block_depth;
    reserve_floats(&setup->thread_scratch_bytes,
                   m.packed ? 0 : packed_floats(m.block_depth, m.block_columns));
    m.strip_offset = reserve_floats(&setup->thread_scratch_bytes,
                                    m.is_a_transposed ? strip_stride(&m) * STRIP_ROWS : 0);
    m.paired_offset = reserve_floats(&setup->thread_scratch_bytes,
                                     m.is_paired ? strip_stride(&m) * STRIP_ROWS : 0);
    return setup_keep(setup, &m, sizeof m);
}

/* A task's part of one matrix of the batch. */
typedef struct Rectangle {
    int64_t batch, b_index;
    Matrix a, b;
    Range rows, columns;
    float *scratch;
} Rectangle;

static int64_t stored_depth(int64_t depth, bool is_paired) {
    return is_paired ? paired_depth(depth) : depth;
}

static Product fetch_b(const MatMul *m, const Rectangle *r, int64_t k, int64_t depth) {
    Product product =
        plain_product(0, stored_depth(depth, m->is_paired), r->columns.count, r->scratch);
    if (m->packed) {
        int64_t all = stored_depth(m->depth, m->is_paired), panel = simd()->panel_width;
        product.panel_stride = all * panel;
        product.b = m->packed + r->b_index * packed_floats(all, m->columns) +
                    r->columns.first * all + stored_depth(k, m->is_paired) * panel;
        product.is_b_cold = true;
        product.is_b_remote = m->outgrows_caches;
        product.b_after = k + depth < m->depth ? product.b + product.depth * panel : NULL;
    } else if (m->reads_b_in_place) {
        product.b = matrix_at(r->b, k, r->columns.first).data;
        product.b_step = r->b.row_stride;
        product.panel_stride = simd()->panel_width;
    } else {
        (m->is_paired ? pack_paired_panels : pack_panels)(matrix_at(r->b, k, r->columns.first),
                                                          depth, r->columns.count, r->scratch);
    }
    return product;
}

static void fetch_a(const MatMul *m, const Rectangle *r, int64_t row, int64_t k, Product *product) {
    Matrix a = matrix_at(r->a, row, k);
    int64_t depth = MIN(m->depth - k, m->block_depth), stride = strip_stride(m);
    if (m->is_a_transposed) {
        float *strip = r->scratch + m->strip_offset;
        simd()->transpose(&(Block){depth, product->rows, a.data, a.column_stride, strip, stride});
        a = (Matrix){strip, stride, 1};
    }
    if (m->is_paired) {
        float *strip = r->scratch + m->paired_offset;
        pair_kernels()->pair_up(&(Block){product->rows, depth, a.data, a.row_stride, strip, stride},
                                PAIRED_GROUP / 2);
        a = (Matrix){strip, stride, 1};
    }
    product->a = a.data;
    product->a_row_stride = a.row_stride;
}

static Region region_of(Matrix matrix, int64_t rows, int64_t columns) {
    return matrix.column_stride == 1 ? (Region){matrix.data, rows, columns, matrix.row_stride}
                                     : (Region){matrix.data, columns, rows, matrix.column_stride};
}

/* The strip of A that follows the one at this row and depth. */
static Region next_strip(const MatMul *m, const Rectangle *r, int64_t row, int64_t k) {
    int64_t end = r->rows.first + r->rows.count;
    row += STRIP_ROWS;
    if (row >= end) {
        row = r->rows.first;
        k += m->block_depth;
    }
    if (k >= m->depth)
        return (Region){0};
    return region_of(matrix_at(r->a, row, k), MIN(end - row, STRIP_ROWS),
                     MIN(m->depth - k, m->block_depth));
}

static void multiply_rectangle(const Job *job, const Rectangle *r) {
    const MatMul *m = job->parameters;
    void (*multiply)(const Product *) = m->is_paired ? pair_kernels()->multiply : simd()->multiply;
    for (int64_t k = 0; k < MAX(m->depth, 1); k += m->block_depth) {
        Product product = fetch_b(m, r, k, MIN(m->depth - k, m->block_depth));
        bool is_last = k + m->block_depth >= m->depth;
        product.accumulates = k > 0;
        product.c_row_stride = m->columns;
        product.finish = is_last ? job_finish(job) : NULL;
        product.first_column = r->columns.first;
        for (int64_t row = r->rows.first, end = row + r->rows.count; row < end; row += STRIP_ROWS) {
            int64_t output_row = r->batch * m->rows + row;
            product.rows = MIN(end - row, STRIP_ROWS);
            product.c = job->output + output_row * m->columns + r->columns.first;
            product.ahead[0] = next_strip(m, r, row, k);

            if (is_last)
                prefetch_for_epilogue(job, &product);
            fetch_a(m, r, row, k, &product);
            multiply(&product);
            product.is_b_cold = false;
            if (is_last && !product.finish)
                finish_rows(job, output_row, product.rows, r->columns.first, r->columns.count);
        }
    }
}

static void run_task(void *context, int64_t task, int thread) {
    const Job *job = context;
    enum { BATCHES_BETWEEN_CHECKS = 16 };
    const MatMul *m = job->parameters;
    Rectangle r = {
        .columns = piece(m->columns, m->block_columns, task % m->column_blocks),
        .rows = piece(m->rows, m->block_rows, task / m->column_blocks % m->row_blocks),
        .scratch = job_scratch(job, thread),
    };
    Range batches = piece(m->batches, m->batches_per_task, task / m->column_blocks / m->row_blocks);
    for (r.batch = batches.first; r.batch < batches.first + batches.count; r.batch++) {
        int64_t index[MAX_RANK];
        index_of_offset(m->batch_rank, m->batch_shape, r.batch, index);
        int64_t a_index = offset_at(m->batch_rank, index, m->a_strides);
        r.b_index = offset_at(m->batch_rank, index, m->b_strides);
        r.a = stored_matrix(job_input(job, 0) + a_index * m->rows * m->depth, m->rows, m->depth,
                            m->is_a_transposed);
        if (!m->packed)
            r.b = stored_matrix(job_input(job, 1) + r.b_index * m->depth * m->columns, m->depth,
                                m->columns, m->is_b_transposed);
        multiply_rectangle(job, &r);
        if ((r.batch + 1) % BATCHES_BETWEEN_CHECKS == 0 && stop_is_due())
            return;
    }
}

static void run(const Job *job) {
    const MatMul *m = job->parameters;
    job_run(job, divide_up(m->batches, m->batches_per_task) * m->row_blocks * m->column_blocks,
            run_task);
}

typedef struct Packing {
    const float *weights;
    float *packed;
    int64_t depth, columns, blocks, block_columns;
    bool is_transposed, is_paired;
} Packing;

static void pack_task(void *context, int64_t task, int thread) {
    (void)thread;
    const Packing *p = context;
    int64_t batch = task / p->blocks;
    Range columns = piece(p->columns, p->block_columns, task % p->blocks);
    Matrix b = stored_matrix(p->weights + batch * p->depth * p->columns, p->depth, p->columns,
                             p->is_transposed);
    int64_t stored = stored_depth(p->depth, p->is_paired);
    (p->is_paired ? pack_paired_panels : pack_panels)(
        matrix_at(b, 0, columns.first), p->depth, columns.count,
        p->packed + batch * packed_floats(stored, p->columns) + columns.first * stored);
}

static const float *pack(const Lowered *lowered, const Tensor *weight, Pool *pool, Arena *arena) {
    enum { COLUMNS_PER_TASK = 256 };
    Tensor b = logical_shape(weight, lowered->inputs[WEIGHT_INPUT]);
    int64_t batches = tensor_span(&b, 0, b.rank - 2), depth = b.shape[b.rank - 2],
            columns = b.shape[b.rank - 1];
    int64_t floats = batches * packed_floats(stored_depth(depth, lowered->may_round), columns);
    Packing packing = {b.data,
                       arena_buffer(arena, (size_t)floats * sizeof(float)),
                       depth,
                       columns,
                       divide_up(columns, COLUMNS_PER_TASK),
                       COLUMNS_PER_TASK,
                       lowered->inputs[WEIGHT_INPUT] != LAYOUT_PLAIN,
                       lowered->may_round};
    if (packing.packed)
        pool_run(pool, batches * packing.blocks, pack_task, &packing);
    return packing.packed;
}

const Kernel MATMUL = {"MatMul",
                       accepts,
                       bind,
                       run,
                       pack,
                       {LAYOUT_LAST_AXES_SWAPPED, LAYOUT_LAST_AXES_SWAPPED},
                       .takes_epilogue = true};
