#include "cpu/bands.h"

#include <string.h>

Bands choose_bands(const Sliding *s, int64_t points, int64_t least_count) {
    int64_t height = MAX(s->down.points, 1), images = MAX(s->images, 1);
    /* A band shorter than its halo would mostly copy rows that its neighbours copy too. */
    int64_t halo = (s->down.highest - s->down.lowest) / s->down.source_stride;
    int64_t rows = MAX(MAX(points / MAX(s->across.points, 1), halo), 1);
    Bands bands = {1, height, 1};
    if (rows >= height && images >= least_count) {
        bands.images = even_size(images, MIN(rows / height, images / least_count), 1);
    } else {
        int64_t pieces = round_up(divide_up(height, rows), divide_up(least_count, images));
        bands.rows = divide_up(height, pieces);
        bands.per_image = divide_up(height, bands.rows);
    }
    bands.count = divide_up(s->images, bands.images) * bands.per_image;
    return bands;
}

Band band_at(const Sliding *s, const Bands *bands, int64_t index) {
    return (Band){piece(s->images, bands->images, index / bands->per_image),
                  piece(s->down.points, bands->rows, index % bands->per_image)};
}

Range target_rows(const Sliding *s, Band band) {
    int64_t top = band.rows.first * s->down.target_stride;
    int64_t height = MIN(band.rows.count * s->down.target_stride, s->down.target_size - top);
    return (Range){band.images.first * s->down.target_size + top, band.images.count * height};
}

static int64_t extent(const Axis *axis, int64_t points) {
    return MAX(points - 1, 0) * axis->source_stride + axis->highest - axis->lowest + 1;
}

static bool axis_needs_padding(const Axis *axis) {
    return axis->lowest < 0 || axis->lowest + extent(axis, axis->points) > axis->source_size;
}

bool needs_padding(const Sliding *s) {
    return axis_needs_padding(&s->down) || axis_needs_padding(&s->across);
}

Stage stage_in_place(const Sliding *s) {
    int64_t row = s->across.source_size * s->source_channels;
    return (Stage){s->source_channels, row, s->down.source_size * row};
}

/* Saturates, so that absurd padding ends as a failed allocation. */
static int64_t times(int64_t a, int64_t b) {
    static const int64_t LARGEST = INT64_MAX >> 8;
    return b && a > LARGEST / b ? LARGEST : a * b;
}

Stage stage_in_scratch(const Sliding *s, const Bands *bands, int64_t pixel_stride) {
    int64_t row = times(extent(&s->across, s->across.points), MAX(pixel_stride, 1));
    int64_t image = times(extent(&s->down, bands->rows), row);
    return (Stage){pixel_stride, row, image, times(bands->images, image)};
}

static void zero(float *target, int64_t count) {
    memset(target, 0, (size_t)count * sizeof *target);
}

static void stage_row(const Sliding *s, const Stage *stage, int64_t channels, const float *source,
                      float *target) {
    int64_t width = extent(&s->across, s->across.points), lowest = s->across.lowest;
    int64_t left = MIN(MAX(-lowest, 0), width),
            right = MAX(MIN(s->across.source_size - lowest, width), left);
    Block block = {right - left,
                   channels,
                   source + MAX(lowest, 0) * s->source_channels,
                   s->source_channels,
                   target + left * stage->pixel,
                   stage->pixel};
    if (channels == s->source_channels && channels == stage->pixel)
        block = (Block){1, block.rows * channels, block.source, 0, block.target};
    zero(target, left * stage->pixel);
    simd()->copy(&block);
    zero(target + right * stage->pixel, (width - right) * stage->pixel);
}

const float *stage_band(const Sliding *s, const Stage *stage, Band band, Range channels,
                        const float *source, float *scratch) {
    Stage stored = stage_in_place(s);
    int64_t top = band.rows.first * s->down.source_stride + s->down.lowest,
            height = extent(&s->down, band.rows.count);
    source += band.images.first * stored.image + channels.first;
    if (!stage->floats)
        return source + top * stored.row + s->across.lowest * stored.pixel;
    for (int64_t image = 0; image < band.images.count; image++) {
        for (int64_t y = top; y < top + height; y++) {
            float *target = scratch + image * stage->image + (y - top) * stage->row;
            if (y < 0 || y >= s->down.source_size)
                zero(target, stage->row);
            else
                stage_row(s, stage, channels.count, source + image * stored.image + y * stored.row,
                          target);
        }
    }
    return scratch;
}

Region source_under(const Sliding *s, Band band, Range channels, const float *source) {
    int64_t height = s->down.source_size,
            top = band.rows.first * s->down.source_stride + s->down.lowest;
    int64_t first = MIN(MAX(top, 0), height),
            end = MAX(MIN(top + extent(&s->down, band.rows.count), height), first);
    int64_t pixels = ((band.images.count - 1) * height + end - first) * s->across.source_size;
    source += (band.images.first * height + first) * s->across.source_size * s->source_channels +
              channels.first;
    return (Region){source, pixels, channels.count, s->source_channels};
}
