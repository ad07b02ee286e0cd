#include "cpu/winograd_tiles.h"

#include <string.h>

int64_t tiles_along(int64_t size, int64_t dilation) {
    int64_t whole = size / dilation / WINOGRAD_TILE * dilation;
    return whole + MIN(size - whole * WINOGRAD_TILE, dilation);
}

static int64_t tiles_of(const Axis *axis) {
    return tiles_along(axis->target_size, axis->window.dilation);
}

int64_t count_tiles(const Sliding *s) {
    return s->images * tiles_of(&s->down) * tiles_of(&s->across);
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

static int64_t start_of(const Axis *axis, int64_t tile) {
    return tile * WINOGRAD_TILE - tile % axis->window.dilation * (WINOGRAD_TILE - 1);
}

static Corner corner_of(const Sliding *s, int64_t tile) {
    int64_t down = tiles_of(&s->down), across = tiles_of(&s->across), row = tile / across;
    return (Corner){row / down, start_of(&s->down, row % down),
                    start_of(&s->across, tile % across)};
}

/* Zero after the last. */
static int64_t next_start(const Axis *axis, int64_t start) {
    int64_t dilation = axis->window.dilation;
    bool interleaves = dilation > 1 && (start + 1) % dilation != 0;
    start += 1 + (interleaves ? 0 : (WINOGRAD_TILE - 1) * dilation);
    return start < axis->target_size ? start : 0;
}

static Corner next_corner(const Sliding *s, Corner corner) {
    corner.x = next_start(&s->across, corner.x);
    corner.y = corner.x ? corner.y : next_start(&s->down, corner.y);
    corner.image += !corner.x && !corner.y;
    return corner;
}

typedef struct Image {
    float *data, *outside;                         /* what stands in for a pixel past the edge */
    int64_t height, width, channels, down, across; /* the last two are dilations */
} Image;

static int64_t offset_of(const Image *image, Corner corner) {
    return ((corner.image * image->height + corner.y) * image->width + corner.x) * image->channels;
}

static inline void list_pixels(const Image *image, Corner corner, int side, float **pixels) {
    int64_t row = offset_of(image, corner);
    for (int64_t i = 0; i < side; i++, row += image->down * image->width * image->channels) {
        int64_t y = corner.y + i * image->down;
        uint64_t width = y >= 0 && y < image->height ? (uint64_t)image->width : 0;
        for (int64_t j = 0, x = 0; j < side; j++, x += image->across)
            *pixels++ = (uint64_t)(corner.x + x) < width ? image->data + row + x * image->channels
                                                         : image->outside;
    }
}

void list_taps(float *first, int64_t stride, Square *square) {
    for (int i = 0; i < TAPS; i++)
        square->cells[i] = first + i * stride;
}

static Image target_image(const Sliding *s, const float *data, float *outside) {
    return (Image){(float *)data,
                   outside,
                   s->down.target_size,
                   s->across.target_size,
                   s->target_channels,
                   s->down.window.dilation,
                   s->across.window.dilation};
}

/* Tiles with this many channels in all take as long to transform as a pixel does to arrive. */
enum { CHANNELS_AHEAD = 256 };

/* Goes through tiles, and has each prefetch the pixels of a later one. */
typedef struct Walk {
    Corner corner, ahead;
    Square square;
} Walk;

static void start_walk(Walk *walk, const Sliding *s, Range tiles, Range channels, Points points) {
    walk->corner = corner_of(s, tiles.first);
    walk->ahead = corner_of(s, tiles.first + divide_up(CHANNELS_AHEAD, channels.count));
    walk->square = (Square){channels.count, points.data, points.point_stride, points.panel_stride};
}

static void step_walk(Walk *walk, const Sliding *s, Points points) {
    walk->corner = next_corner(s, walk->corner);
    walk->ahead = next_corner(s, walk->ahead);
    walk->square.points += points.row_stride;
}

static inline void aim_walk(Walk *walk, const Image *image, int64_t top, int64_t left, int side) {
    Corner corner = walk->corner;
    list_pixels(image, (Corner){corner.image, corner.y + top, corner.x + left}, side,
                walk->square.cells);
    walk->square.ahead = offset_of(image, walk->ahead) - offset_of(image, corner);
}

void transform_inputs(const Sliding *s, const float *source, Range tiles, Range channels,
                      Points points, float *spare) {
    Image image = {(float *)source + channels.first,
                   spare,
                   s->down.source_size,
                   s->across.source_size,
                   s->source_channels,
                   s->down.window.dilation,
                   s->across.window.dilation};
    memset(spare, 0, (size_t)channels.count * sizeof *spare);
    Walk walk;
    start_walk(&walk, s, tiles, channels, points);
    for (int64_t i = 0; i < tiles.count; i++, step_walk(&walk, s, points)) {
        aim_walk(&walk, &image, s->down.lowest, s->across.lowest, WINOGRAD_SPAN);
        simd()->winograd(TRANSFORM_INPUT, &walk.square);
    }
}

void transform_output_gradients(const Sliding *s, const float *dy, Range tiles, Range filters,
                                Points points, float *spare) {
    Image image = target_image(s, dy + filters.first, spare);
    memset(spare, 0, (size_t)filters.count * sizeof *spare);
    Walk walk;
    start_walk(&walk, s, tiles, filters, points);
    for (int64_t i = 0; i < tiles.count; i++, step_walk(&walk, s, points)) {
        aim_walk(&walk, &image, 0, 0, WINOGRAD_TILE);
        simd()->winograd(TRANSFORM_OUTPUT_GRADIENT, &walk.square);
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
static void finish_tiles(const Job *job, const Image *image, Corner last, int64_t count,
                         Range filters) {
    int64_t left = last.x - (count - 1) * WINOGRAD_TILE;
    int64_t right = MIN(last.x + WINOGRAD_TILE * image->across, image->width);
    int64_t bottom = MIN(last.y + WINOGRAD_TILE * image->down, image->height);
    int64_t run = image->across > 1 ? 1 : right - left;
    for (int64_t y = last.y; y < bottom; y += image->down)
        for (int64_t x = left; x < right; x += run * image->across)
            finish_rows(job, (last.image * image->height + y) * image->width + x, run,
                        filters.first, filters.count);
}

void transform_outputs(const Job *job, const Sliding *s, Range tiles, Range filters,
                       Points points) {
    Image image = target_image(s, job->output + filters.first, NULL);
    Finish finish = job_finish(job) ? *job_finish(job) : (Finish){job->output};
    finish.bias = finish.bias ? finish.bias + filters.first : NULL;
    Walk walk;
    start_walk(&walk, s, tiles, filters, points);
    walk.square.finish = &finish;
    for (int64_t i = 0, finished = 0; i < tiles.count; i++, step_walk(&walk, s, points)) {
        aim_walk(&walk, &image, 0, 0, WINOGRAD_TILE);
        simd()->winograd(TRANSFORM_OUTPUT, &walk.square);
        if (job->epilogue && !job_finish(job) &&
            (i + 1 == tiles.count || image.across > 1 ||
             walk.corner.x + WINOGRAD_TILE >= image.width)) {
            finish_tiles(job, &image, walk.corner, i + 1 - finished, filters);
            finished = i + 1;
        }
    }
}

void store_filters(const Sliding *s, Points sums, int64_t channels, int64_t filters, float *scratch,
                   float *gradient) {
    Square square = {filters, .point_stride = sums.point_stride};
    for (int64_t first = 0; first < channels; first += CHANNELS_AT_ONCE) {
        int64_t count = MIN(channels - first, CHANNELS_AT_ONCE);
        for (int64_t i = 0; i < count; i++) {
            square.points = sums.data + (first + i) * sums.row_stride;
            list_taps(scratch + i * TAPS * filters, filters, &square);
            simd()->winograd(TRANSFORM_FILTER_GRADIENT, &square);
        }
        simd()->transpose(&(Block){count * TAPS, filters, scratch, filters, gradient + first * TAPS,
                                   s->source_channels * TAPS});
    }
}
