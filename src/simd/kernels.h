/* Float32 kernels. Each is written once, in a *_kernels.h file, over the Vec type of a vec_*.h
 * file, and compiled once for each instruction set. They take pointers and counts, know no graphs
 * and no threads, and need no alignment beyond a float's; `copy` and `transpose` read from any
 * address. Strides count elements. */
#ifndef SARD_SIMD_KERNELS_H
#define SARD_SIMD_KERNELS_H

#include "base/error.h"
#include "base/opcode.h"
#include "simd/cells.h"

enum { TILE_ROWS = 6, FLOATS_PER_LINE = 16 };

/* A rectangle of a row-major matrix. */
typedef struct Region {
    const float *data;
    int64_t rows, columns, row_stride;
} Region;

enum { MAX_AHEAD = 2, MAX_COMPANIONS = 2 };

/* The commonest epilogues, for a kernel to apply before a result leaves its register:
 *     y = clip(y + bias + addend); or y = 0 where the gate is not strictly between the bounds. */
typedef struct Finish {
    const float *output;        /* the start of the whole tensor */
    const float *bias;          /* by its last axis; or NULL, as the next two may be */
    const float *addend, *gate; /* laid out like it */
    bool clips, has_ceiling;
    float low, high;
    /* The output is too large for the caches, so it is written past them. That saves reading it. */
    bool streams;
} Finish;

/* C = A B, or C += A B.
 *
 * B is packed: panels of `panel_width` columns, each stored row after row. A is read where it lies,
 * by broadcasting its elements: element k of segment s of row i is
 *     a[row offset i + segments[s] + k * a_step].
 * So one kernel serves a matrix, its transpose, and a convolution's windows. */
typedef struct Product {
    int64_t rows, columns;
    int64_t segment_count, depth; /* B has segment_count * depth rows */
    const int64_t *segments;
    const float *a;
    const int64_t *a_rows; /* offsets; NULL to step by a_row_stride */
    int64_t a_row_stride, a_step;
    const float *b;
    int64_t panel_stride;
    int64_t b_step; /* from row to row of a panel, if it is read in place; else zero */
    float *c;
    const int64_t *c_rows; /* likewise */
    int64_t c_row_stride;
    bool accumulates;
    const Finish *finish; /* or NULL */
    int64_t first_column; /* of C, for the finish */
    /* B is not in cache, so each panel in turn is used for all rows while the next is fetched. */
    bool is_b_cold;
    bool is_b_remote;     /* it comes from memory on every run; needs one segment, and B packed */
    const float *b_after; /* the panel to fetch during the last, or NULL */
    /* Prefetched bit by bit between the multiply-adds, where waiting for memory costs nothing: what
     * the next call needs, and tensors laid out like C that an epilogue will read or write. */
    Region ahead[MAX_AHEAD];
    bool is_c_cached;                        /* else C is prefetched too */
    const float *companions[MAX_COMPANIONS]; /* NULL after the last */
} Product;

/* A rectangle to copy, or to copy transposed. */
typedef struct Block {
    int64_t rows, columns; /* of the source */
    const float *source;
    int64_t source_stride;
    float *target;
    int64_t target_stride;
    const int64_t *target_rows; /* for a transpose: offsets to use instead of target_stride */
    int64_t padded_width;       /* if larger than a target row, zeros fill the row up to it */
} Block;

/* A slot of an elementwise program, over a rectangle. A stride or step of zero broadcasts. */
typedef struct Access {
    void *data;
    int64_t row_stride, step; /* step is 0 or 1 */
    bool streams; /* the rectangle is dense, and the one behind it is worth prefetching */
} Access;

/* A run of channels-last pixels whose windows all have the same taps inside the image. */
typedef struct Run {
    int64_t pixels, channels, tap_count;
    const int64_t *image_offsets, *taps; /* by tap; the second counts through the whole window */
    int64_t image_step, grid_step;       /* from one pixel to the next */
    const float *image;                  /* what the windows slide over */
    float *image_gradient;               /* laid out as `image` */
    float *grid;                         /* one pixel for each window */
    float *weights;
    /* The tap that each window of a MaxPool chose: laid out as the grid, or for its gradient as the
     * image. */
    uint16_t *grid_choices;
    const uint16_t *image_choices;
    float scale;
    const Finish *finish; /* of a depthwise convolution; or NULL */
} Run;

enum { LARGEST_FILTER = 7 };

/* A row of a depthwise convolution, channels-last, whose taps lie side by side along it. */
typedef struct FilterRow {
    int64_t pixels, channels, width;
    int64_t first_column; /* of the first window; those outside the image are padding */
    const float *rows[LARGEST_FILTER]; /* of the image, by row of taps; NULL for padding */
    float *weights[LARGEST_FILTER];    /* likewise */
    int64_t weight_step;
    float *grid; /* one pixel for each window */
    int64_t grid_step;
    float *grid_sums;     /* for the weights' gradient: by channel, added to */
    const Finish *finish; /* or NULL; it does not stream */
    const float *image_ahead,
        *grid_ahead; /* to prefetch as much as it reads anew of each; or NULL */
} FilterRow;

typedef void (*RowFilter)(const FilterRow *row);

enum { GROUP_POINTS = 8 * TILE_ROWS };

/* Some windows of a convolution whose groups have `size` channels, a factor of a vector's lanes. */
typedef struct GroupWindows {
    int64_t points, channels, size;
    int64_t tap_count, all_taps;
    const int64_t *taps; /* they count through the whole window */
    /* GROUP_POINTS for each tap. They can be read up to a multiple of TILE_ROWS. */
    const float *const *pixels;
    float *const *grid; /* a pixel for each point */
    /* By vector of channels, tap and flip: the weight from lane i to lane i ^ flip. */
    float *weights;
    float *grid_sums;                 /* for the weights' gradient: by channel, added to */
    const Finish *finish;             /* or NULL */
    int64_t pixels_ahead, grid_ahead; /* from a pixel to one to prefetch */
} GroupWindows;

/* Winograd's F(4x4, 3x3) works on squares of 6x6 points. */
enum { WINOGRAD_TILE = 4, WINOGRAD_TAPS = 3, WINOGRAD_SPAN = WINOGRAD_TILE + WINOGRAD_TAPS - 1 };

typedef enum Transform {
    TRANSFORM_INPUT,           /* 6x6 pixels to points */
    TRANSFORM_FILTER,          /* 3x3 taps to points */
    TRANSFORM_OUTPUT,          /* points to 4x4 pixels */
    TRANSFORM_OUTPUT_GRADIENT, /* 4x4 pixels to points */
    TRANSFORM_FILTER_GRADIENT, /* points to 3x3 taps */
} Transform;

/* A square of pixels or taps, and its points. Each of them is a run of `length` floats. */
typedef struct Square {
    int64_t length;
    float *points;
    int64_t point_stride;
    int64_t panel_stride; /* if not zero, each point is one row of a packed matrix */
    int64_t ahead;        /* from a pixel to one to prefetch */
    const Finish *finish; /* of an output, with the bias of these channels */
    /* Row by row. An output's are NULL past the image's edge. */
    float *cells[WINOGRAD_SPAN * WINOGRAD_SPAN];
} Square;

typedef struct SoftmaxRows {
    int64_t rows, length, row_stride;
    const float *x;
    float *y; /* may be x */
    float scale;
    const float *mask;                  /* added after scaling; may be NULL */
    int64_t mask_row_stride, mask_step; /* the step is 0 or 1 */
    bool zeroes_nan;
} SoftmaxRows;

/* Some keys or values of one head, a vector as long as they are for each query, and the scores
 * between the two. */
typedef struct KeyRows {
    int64_t queries, count, size; /* there is at least one query */
    const float *rows;
    int64_t row_stride;
    int64_t ahead; /* from each row to one to prefetch */
    float *vectors, *scores;
    int64_t vector_stride, score_stride; /* from query to query */
} KeyRows;

typedef struct NormRows {
    int64_t rows, length;
    float epsilon;
    const float *x, *scale, *bias; /* the bias may be NULL */
    const float *dy;
    float *result;         /* y, or dx */
    float *dscale, *dbias; /* added to */
    bool has_no_mean;      /* it is taken to be zero */
} NormRows;

typedef struct Term {
    int64_t offset;
    float weight;
} Term;

/* Row i of the target is a weighted sum of runs of the source: terms starts[i] to starts[i+1]. */
typedef struct Blend {
    int64_t rows, columns;
    const int64_t *starts;
    const Term *terms;
    const float *source;
    float *target;
} Blend;

/* Element i is kept, and scaled, if the top 53 bits of draw first + i reach the threshold. */
typedef struct Dropping {
    int64_t count;
    const float *x;
    float *y;   /* may be x */
    bool *kept; /* may be NULL */
    uint64_t key;
    int64_t first, threshold;
    float scale;
} Dropping;

typedef struct Scaled {
    const float *data;
    float scale;
} Scaled;

/* With each of the first four scaled, and all of `count` elements:
 *     next_mean = mean + mean_share * gradient
 *     next_square = square + square_share * gradient^2
 *     next_weight = weight + rate * next_mean / (root_scale * sqrt(next_square) + epsilon) */
typedef struct AdamStep {
    int64_t count;
    Scaled gradient, weight, mean, square;
    float mean_share, square_share, root_scale, epsilon, rate;
    float *next_weight, *next_mean, *next_square;
} AdamStep;

typedef struct Kernels {
    const char *name;
    int lanes, panel_width;

    void (*multiply)(const Product *product);
    void (*copy)(const Block *block);
    void (*transpose)(const Block *block);
    void (*winograd)(Transform transform, const Square *square);

    void (*run_program)(const Instruction *code, size_t length, const Access *slots,
                        int operand_count, int64_t rows, int64_t columns);
    void (*adam)(const AdamStep *step);

    /* grid = the sum over taps of image * weights; then weights += the sum over pixels of image *
     * grid. */
    void (*depthwise)(const Run *run);
    void (*depthwise_weight_grad)(const Run *run);
    /* The same two for the usual filters; NULL for others. */
    RowFilter (*find_row_filter)(int64_t height, int64_t width, int64_t stride, bool is_gradient);
    /* And for narrow groups. */
    void (*weigh_groups)(const GroupWindows *windows);
    void (*correlate_groups)(const GroupWindows *windows);
    void (*max_pool)(const Run *run);
    void (*max_pool_choices)(const Run *run);
    /* The image is dy, and the grid gathers from the windows that chose it. */
    void (*max_pool_grad)(const Run *run);
    void (*average_pool)(const Run *run);
    /* Reads the grid, and adds to the image's gradient. */
    void (*average_pool_grad)(const Run *run);

    /* scores = vectors rows'; then vectors += scores rows. */
    void (*score_keys)(const KeyRows *keys);
    void (*mix_values)(const KeyRows *values);

    void (*softmax)(const SoftmaxRows *rows);
    /* dx = scale * y * (dy - y . dy); dx may be dy. */
    void (*softmax_grad)(int64_t length, const float *dy, const float *y, float scale, float *dx);
    float (*cross_entropy)(int64_t length, const float *scores, int64_t label);
    void (*layer_norm)(const NormRows *rows);
    void (*layer_norm_grad)(const NormRows *rows);
    void (*add_rows)(const Region *rows, float *sums);
    /* sums[j] = scale * the sum over i of x[i * columns + j] */
    void (*sum_rows)(int64_t rows, int64_t columns, const float *x, float scale, float *sums);
    /* The same sums of x times y, and the same with maxima. */
    void (*sum_products)(int64_t rows, int64_t columns, const float *x, const float *y, float scale,
                         float *sums);
    void (*max_rows)(int64_t rows, int64_t columns, const float *x, float *maxima);
    void (*step_cells)(Formula formula, const CellStep *step);
    void (*step_cells_back)(Formula formula, const CellStepBack *step);
    void (*blend)(const Blend *blend);
    void (*drop_out)(const Dropping *dropping);
    /* The halves are float16 or bfloat16. */
    void (*widen_halves)(bool is_bfloat, int64_t count, const uint16_t *x, float *y);
    void (*narrow_to_halves)(bool is_bfloat, int64_t count, const float *x, uint16_t *y);

    /* Runs independent multiply-adds on registers, to measure the peak. Gives the operations done.
     */
    double (*saturate)(int64_t rounds);
} Kernels;

/* The instruction sets that this processor has, best first; NULL past the last. */
const Kernels *kernels_available(int index);
/* The best of them, or the one that SARD_ISA names; NULL if it names none of them. */
const Kernels *kernels_chosen(void);

#endif
