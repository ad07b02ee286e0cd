#include "cpu/pack.h"

#include "simd/pairs.h"

/* Going through a few rows at a time reads a row-major source nearly in order. */
enum { ROWS_AT_ONCE = 8 };

int64_t packed_floats(int64_t rows, int64_t columns) {
    return rows * round_up(columns, simd()->panel_width);
}

void pack_panels(Matrix matrix, int64_t rows, int64_t columns, float *packed) {
    const Kernels *kernels = simd();
    int64_t panel = kernels->panel_width;
    bool is_row_major = matrix.column_stride == 1;
    int64_t height = is_row_major && columns > panel ? ROWS_AT_ONCE : rows;
    for (int64_t row = 0; row < rows; row += height) {
        for (int64_t column = 0; column < columns; column += panel) {
            int64_t down = MIN(rows - row, height), across = MIN(columns - column, panel);
            Block block = {
                .rows = is_row_major ? down : across,
                .columns = is_row_major ? across : down,
                .source = matrix_at(matrix, row, column).data,
                .source_stride = is_row_major ? matrix.row_stride : matrix.column_stride,
                .target = packed + column * rows + row * panel,
                .target_stride = panel,
                .padded_width = round_up(across, kernels->lanes),
            };
            (is_row_major ? kernels->copy : kernels->transpose)(&block);
        }
    }
}

void pack_paired_panels(Matrix matrix, int64_t rows, int64_t columns, float *packed) {
    enum { WIDEST_PANEL = 64 };
    _Alignas(CACHE_LINE) float plain[PAIRED_GROUP * WIDEST_PANEL] = {0};
    int64_t panel = simd()->panel_width;
    for (int64_t column = 0; column < columns; column += panel) {
        for (int64_t row = 0; row < rows; row += PAIRED_GROUP) {
            int64_t down = MIN(rows - row, PAIRED_GROUP);
            pack_panels(matrix_at(matrix, row, column), down, MIN(columns - column, panel), plain);
            float *target = packed + column * paired_depth(rows) + row / 2 * panel;
            pair_kernels()->pair_up(&(Block){1, down * panel, plain, 0, target},
                                    PAIRED_GROUP / 2 * panel);
        }
    }
}

Product plain_product(int64_t rows, int64_t depth, int64_t columns, const float *packed) {
    static const int64_t ONE_SEGMENT[] = {0};
    return (Product){.rows = rows,
                     .columns = columns,
                     .segment_count = 1,
                     .depth = depth,
                     .segments = ONE_SEGMENT,
                     .a_step = 1,
                     .b = packed,
                     .panel_stride = depth * simd()->panel_width};
}
