#include "cpu/winograd_tiles.h"

#include <string.h>

static int64_t tiles_along(const Axis *axis) {
    return divide_up(axis->target_size, WINOGRAD_TILE);
}

int64_t count_tiles(const Sliding *s) {
    return s->images * tiles_along(&s->down) * tiles_along(&s->across);
}

int64_t odd_lines(int64_t floats) {
    return (divide_up(floats, FLOATS_PER_LINE) | 1) * FLOATS_PER_LINE;
}

int64_t spare_floats(const Sliding *s) {
    return MAX(s->source_channels, s->target_channels);
}

/* A tile's top left corner in the target. */
typedef struct Corner {
    int64_t image, y, x;
} Corner;

static Corner corner_of(const Sliding *s, int64_t tile) {
    int64_t down = tiles_along(&s->down), across = tiles_along(&s->across), row = tile / across;
    return (Corner){row / down, row % down * WINOGRAD_TILE, tile % across * WINOGRAD_TILE};
}

typedef struct Image {
    float *data, *outside; /* what stands in for a pixel past the edge */
    int64_t height, width, channels;
} Image;

static inline void list_pixels(const Image *image, Corner corner, int side, float **pixels) {
    for (int64_t y = corner.y; y < corner.y + side; y++) {
        for (int64_t x = corner.x; x < corner.x + side; x++) {
            bool is_inside = y >= 0 && y < image->height && x >= 0 && x < image->width;
            *pixels++ =
                is_inside ? image->data + ((corner.image * image->height + y) * image->width + x) *
                                              image->channels
                          : image->outside;
        }
    }
}

void list_points(float *first, int64_t stride, int count, float **points) {
    for (int i = 0; i < count; i++)
        points[i] = first + i * stride;
}

static Image target_image(const Sliding *s, const float *data, float *outside) {
    return (Image){(float *)data, outside, s->down.target_size, s->across.target_size,
                   s->target_channels};
}

void transform_inputs(const Sliding *s, const float *source, Range tiles, Range channels,
                      Points points, float *spare) {
    Image image = {(float *)source + channels.first, spare, s->down.source_size,
                   s->across.source_size, s->source_channels};
    Squares squares = {.length = channels.count};
    memset(spare, 0, (size_t)channels.count * sizeof *spare);
    for (int64_t i = 0; i < tiles.count; i++) {
        Corner corner = corner_of(s, tiles.first + i);
        list_pixels(&image,
                    (Corner){corner.image, corner.y + s->down.lowest, corner.x + s->across.lowest},
                    WINOGRAD_SPAN, squares.sources);
        list_points(points.data + i * points.row_stride, points.point_stride, POINTS,
                    squares.targets);
        simd()->winograd(TRANSFORM_INPUT, &squares);
    }
}

void transform_output_gradients(const Sliding *s, const float *dy, Range tiles, Range filters,
                                Points points, float *spare) {
    Image image = target_image(s, dy + filters.first, spare);
    Squares squares = {.length = filters.count, .panel_stride = points.panel_stride};
    memset(spare, 0, (size_t)filters.count * sizeof *spare);
    for (int64_t i = 0; i < tiles.count; i++) {
        list_pixels(&image, corner_of(s, tiles.first + i), WINOGRAD_TILE, squares.sources);
        list_points(points.data + i * points.row_stride, points.point_stride, POINTS,
                    squares.targets);
        simd()->winograd(TRANSFORM_OUTPUT_GRADIENT, &squares);
    }
}

void add_bias_gradient(Points points, int64_t tiles, int64_t filters, float *sums) {
    enum {
        POINT_OF_SUM = WINOGRAD_SPAN + 1
    }; /* a polynomial's value at 1 is the sum of its terms */
    const float *panel = points.data + POINT_OF_SUM * points.point_stride;
    for (int64_t done = 0; done < filters; done += points.row_stride, panel += points.panel_stride)
        simd()->add_rows(
            &(Region){panel, tiles, MIN(filters - done, points.row_stride), points.row_stride},
            sums + done);
}

/* Finishes the pixels of `count` tiles that lie side by side and end with the one at `last`. */
static void finish_tiles(const Job *job, const Sliding *s, Corner last, int64_t count,
                         Range filters) {
    int64_t left = last.x - (count - 1) * WINOGRAD_TILE, width = s->across.target_size;
    for (int64_t y = last.y; y < MIN(last.y + WINOGRAD_TILE, s->down.target_size); y++)
        finish_rows(job, (last.image * s->down.target_size + y) * width + left,
                    MIN(last.x + WINOGRAD_TILE, width) - left, filters.first, filters.count);
}

void transform_outputs(const Job *job, const Sliding *s, Range tiles, Range filters, Points points,
                       float *spare) {
    Image image = target_image(s, job->output + filters.first, spare);
    Squares squares = {.length = filters.count};
    for (int64_t i = 0, finished = 0; i < tiles.count; i++) {
        Corner corner = corner_of(s, tiles.first + i);
        list_points(points.data + i * points.row_stride, points.point_stride, POINTS,
                    squares.sources);
        list_pixels(&image, corner, WINOGRAD_TILE, squares.targets);
        simd()->winograd(TRANSFORM_OUTPUT, &squares);
        if (i + 1 == tiles.count || corner.x + WINOGRAD_TILE >= image.width) {
            finish_tiles(job, s, corner, i + 1 - finished, filters);
            finished = i + 1;
        }
    }
}

void store_filters(const Sliding *s, Points sums, int64_t channels, int64_t filters, float *scratch,
                   float *gradient) {
    Squares squares = {.length = filters};
    for (int64_t first = 0; first < channels; first += CHANNELS_AT_ONCE) {
        int64_t count = MIN(channels - first, CHANNELS_AT_ONCE);
        for (int64_t i = 0; i < count; i++) {
            list_points(sums.data + (first + i) * sums.row_stride, sums.point_stride, POINTS,
                        squares.sources);
            list_points(scratch + i * TAPS * filters, filters, TAPS, squares.targets);
            simd()->winograd(TRANSFORM_FILTER_GRADIENT, &squares);
        }
        simd()->transpose(&(Block){count * TAPS, filters, scratch, filters, gradient + first * TAPS,
                                   s->source_channels * TAPS});
    }
}
