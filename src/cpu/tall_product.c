#include "cpu/tall_product.h"

#include "cpu/pack.h"
#include <string.h>

enum {
    BAND_DEPTH = 64,
    UPRIGHT_STRIDE = BAND_DEPTH + FLOATS_PER_LINE, /* an odd number of cache lines */
    MOST_BLOCK_ROWS = 384,
    LEAST_TASK_FLOPS = 1 << 18,
    ROWS_PER_TOTAL = 16,
};

/* A factor that is read in place is read in whole vectors. */
bool tall_product_fits(int64_t left_width, int64_t right_width) {
    return MIN(left_width, right_width) > 0 && MAX(left_width, right_width) % simd()->lanes == 0;
}

TallProduct plan_tall_product(Setup *setup, int64_t depth, int64_t left_width,
                              int64_t right_width) {
    TallProduct t = {depth, MIN(left_width, right_width), MAX(left_width, right_width),
                     left_width > right_width};
    t.block_rows = even_size(t.narrow, MOST_BLOCK_ROWS, FLOATS_PER_LINE);
    t.block_columns = even_size(t.wide, l2_floats(0.5) / t.block_rows, simd()->panel_width);
    t.row_blocks = divide_up(t.narrow, t.block_rows);
    t.column_blocks = divide_up(t.wide, t.block_columns);

    double flops = 2.0 * (double)depth * (double)t.narrow * (double)t.wide;
    int64_t sharers = (int64_t)MAX(MIN(flops / LEAST_TASK_FLOPS, setup->threads), 1);
    int64_t blocks = t.row_blocks * t.column_blocks, slices = 1;
    while (slices * blocks % sharers != 0 && slices * blocks < 4 * sharers)
        slices++;
    t.slice_depth = MAX(divide_up(depth, slices), BAND_DEPTH);
    t.slices = MAX(divide_up(depth, t.slice_depth), 1);
    /* The sums of the left factor's columns lie behind the products'. */
    t.slice_floats = round_up((t.narrow + 1) * t.wide, FLOATS_PER_LINE);
    reserve_floats(&setup->scratch_bytes, t.slices * t.slice_floats);
    reserve_floats(&setup->thread_scratch_bytes, t.block_rows * UPRIGHT_STRIDE);
    return t;
}

typedef struct Work {
    const Job *job;
    const TallProduct *tall;
    const float *narrow, *wide;
    bool sums_left, is_narrow_cached, is_wide_cached;
    float *sums;
    int64_t slices;
} Work;

static Region band_of(const float *factor, int64_t width, Range band, Range columns) {
    if (band.count <= 0)
        return (Region){0};
    return (Region){factor + band.first * width + columns.first, band.count, columns.count, width};
}

/* Rows that follow each other are prefetched as one, so that no cache line is asked for twice. */
static Region joined(Region region) {
    return region.columns == region.row_stride
               ? (Region){region.data, 1, region.rows * region.columns}
               : region;
}

/* A block of the sums, and a part of the depth. */
typedef struct Share {
    Range rows, columns, depth;
    float *sums;
    bool accumulates;
} Share;

static void add_share(const Work *w, Share share, int thread) {
    const TallProduct *t = w->tall;
    Range rows = share.rows, columns = share.columns, depth = share.depth;
    float *upright = job_scratch(w->job, thread);
    Range of_left = t->is_left_wide ? columns : rows, of_right = t->is_left_wide ? rows : columns;
    float *left_sums = w->sums_left && of_right.first == 0
                           ? share.sums + t->narrow * t->wide + of_left.first
                           : NULL;
    if (left_sums && !share.accumulates)
        memset(left_sums, 0, (size_t)of_left.count * sizeof *left_sums);

    int64_t step = even_size(depth.count, BAND_DEPTH, 1), end = depth.first + depth.count;
    for (int64_t k = depth.first; k == depth.first || k < end; k += step) {
        Range band = {k, MIN(end - k, step)}, next = {k + step, MIN(end - k - step, step)};
        Region a = band_of(w->narrow, t->narrow, band, rows),
               b = band_of(w->wide, t->wide, band, columns);
        simd()->transpose(
            &(Block){a.rows, a.columns, a.data, a.row_stride, upright, UPRIGHT_STRIDE});
        Product product =
            plain_product(rows.count, band.count, columns.count, b.data ? b.data : upright);
        product.a = upright;
        product.a_row_stride = UPRIGHT_STRIDE;
        product.b_step = t->wide;
        product.panel_stride = simd()->panel_width;
        product.c = share.sums + rows.first * t->wide + columns.first;
        product.c_row_stride = t->wide;
        product.accumulates = product.is_c_cached = share.accumulates || k > depth.first;
        if (!w->is_narrow_cached)
            product.ahead[0] = joined(band_of(w->narrow, t->narrow, next, rows));
        if (!w->is_wide_cached)
            product.ahead[1] = joined(band_of(w->wide, t->wide, next, columns));
        simd()->multiply(&product);
        if (left_sums)
            simd()->add_rows(t->is_left_wide ? &b : &a, left_sums);
    }
}

static Share block_at(const TallProduct *t, int64_t block) {
    return (Share){piece(t->narrow, t->block_rows, block / t->column_blocks),
                   piece(t->wide, t->block_columns, block % t->column_blocks)};
}

static void sum_block(void *context, int64_t task, int thread) {
    const Work *w = context;
    const TallProduct *t = w->tall;
    int64_t blocks = t->row_blocks * t->column_blocks, slice = task / blocks;
    Share share = block_at(t, task % blocks);
    share.depth = piece(t->depth, t->slice_depth, slice);
    share.sums = w->sums + slice * t->slice_floats;
    add_share(w, share, thread);
}

/* Adds the other slices' floats from `first` on to those of the first slice. */
static float *total(const Work *w, int64_t first, int64_t count) {
    const TallProduct *t = w->tall;
    float *sums = w->sums + first;
    if (w->slices > 1)
        simd()->add_rows(&(Region){sums + t->slice_floats, w->slices - 1, count, t->slice_floats},
                         sums);
    return sums;
}

static void store_rows(void *context, int64_t task, int thread) {
    (void)thread;
    const Work *w = context;
    const TallProduct *t = w->tall;
    Range rows = piece(t->narrow, ROWS_PER_TOTAL, task);
    Block block = {rows.count, t->wide, total(w, rows.first * t->wide, rows.count * t->wide),
                   t->wide};
    block.target = w->job->output + rows.first * (t->is_left_wide ? 1 : t->wide);
    block.target_stride = t->is_left_wide ? t->narrow : t->wide;
    (t->is_left_wide ? simd()->transpose : simd()->copy)(&block);
    if (t->is_left_wide)
        finish_rows(w->job, 0, t->wide, rows.first, rows.count);
    else
        finish_rows(w->job, rows.first, rows.count, 0, t->wide);
}

static Work work_on(const Job *job, const TallProduct *t) {
    const float *left = job_input(job, 0), *right = job_input(job, 1);
    return (Work){job,
                  t,
                  t->is_left_wide ? right : left,
                  t->is_left_wide ? left : right,
                  job_bias_gradient(job) != NULL,
                  t->is_left_wide ? job->is_source_cached : job->are_operands_cached,
                  t->is_left_wide ? job->are_operands_cached : job->is_source_cached};
}

void add_to_tall_product(const Job *job, const TallProduct *t, Range depth, int thread,
                         float *sums) {
    Work w = work_on(job, t);
    for (int64_t block = 0; block < t->row_blocks * t->column_blocks; block++) {
        Share share = block_at(t, block);
        add_share(&w, (Share){share.rows, share.columns, depth, sums, true}, thread);
    }
}

void store_tall_product(const Job *job, const TallProduct *t, float *sums, int64_t slices) {
    Work w = work_on(job, t);
    w.sums = sums;
    w.slices = slices;
    pool_run(job->call->pool, divide_up(t->narrow, ROWS_PER_TOTAL), store_rows, &w);
    int64_t left_width = t->is_left_wide ? t->wide : t->narrow;
    if (w.sums_left)
        memcpy(job_bias_gradient(job), total(&w, t->narrow * t->wide, left_width),
               (size_t)left_width * sizeof *sums);
}

void run_tall_product(const Job *job, const TallProduct *t) {
    Work w = work_on(job, t);
    w.sums = job->call->scratch;
    pool_run(job->call->pool, t->slices * t->row_blocks * t->column_blocks, sum_block, &w);
    store_tall_product(job, t, w.sums, t->slices);
}
