/* left' * right, for two row-major matrices that are much taller than wide: a weight's gradient.
 * That is bound by memory, so each factor passes once, in short bands, while a block of the result
 * stays in L2. The wider factor is read in place; only the other is turned upright. */
#ifndef SARD_CPU_TALL_PRODUCT_H
#define SARD_CPU_TALL_PRODUCT_H

#include "cpu/kernel.h"

typedef struct TallProduct {
    int64_t depth, narrow, wide;
    bool is_left_wide;
    int64_t block_rows, block_columns, row_blocks, column_blocks; /* of narrow by wide sums */
    int64_t slices, slice_depth; /* each slice has sums of its own */
    int64_t slice_floats;
} TallProduct;

bool tall_product_fits(int64_t left_width, int64_t right_width);
TallProduct plan_tall_product(Setup *setup, int64_t depth, int64_t left_width, int64_t right_width);
/* The factors are the job's two inputs. Writes its output, and runs its epilogue. A bias's gradient
 * gets the sums of the left factor's columns. */
void run_tall_product(const Job *job, const TallProduct *tall);

/* The same in parts, on slices of sums that are the caller's. */
void add_to_tall_product(const Job *job, const TallProduct *tall, Range depth, int thread,
                         float *sums);
void store_tall_product(const Job *job, const TallProduct *tall, float *sums, int64_t slices);

#endif
