#include "cpu/pack.h"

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
