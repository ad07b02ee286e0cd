#include "cpu/quantized_windows.h"

#include <string.h>

bool is_pointwise(const Sliding *sliding) {
    const WindowAxis *axes[] = {&sliding->down.window, &sliding->across.window};
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        if (axes[i]->stride != 1 || axes[i]->input != axes[i]->output || axes[i]->before)
            return false;
    return sliding->taps == 1 && sliding->groups == 1;
}

/* The same run of bytes for each of several windows. */
typedef struct Runs {
    int64_t count, bytes, source_stride, target_stride;
} Runs;

static inline void copy_in_chunks(Runs runs, const uint8_t *source, uint8_t *target, size_t chunk) {
    size_t last = (size_t)runs.bytes - chunk;
    for (int64_t i = 0; i < runs.count;
         i++, source += runs.source_stride, target += runs.target_stride) {
        for (size_t at = 0; at < last; at += chunk)
            memcpy(target + at, source + at, chunk);
        memcpy(target + last, source + last, chunk);
    }
}

/* Short runs would take less time than the call to memcpy. */
static void copy_runs(Runs runs, const uint8_t *source, uint8_t *target) {
    enum { WORD = 4, VECTOR = 16, LONG = 128 };
    if (runs.bytes >= LONG || runs.bytes < WORD)
        copy_in_chunks(runs, source, target, (size_t)runs.bytes);
    else if (runs.bytes >= VECTOR)
        copy_in_chunks(runs, source, target, VECTOR);
    else
        copy_in_chunks(runs, source, target, WORD);
}

static void fill_runs(Runs runs, uint8_t byte, uint8_t *target) {
    for (int64_t i = 0; i < runs.count && runs.bytes; i++)
        memset(target + i * runs.target_stride, byte, (size_t)runs.bytes);
}

/* Neighbours in one row of the output, whose windows have the same taps inside the image. */
typedef struct Neighbours {
    int64_t image, y, x, count;
    Range inside; /* across */
} Neighbours;

static void gather_kernel_row(const Sliding *s, const WindowRows *w, const Neighbours *n,
                              int64_t tap_row, uint8_t *target) {
    const WindowAxis *down = &s->down.window, *across = &s->across.window;
    int64_t y = n->y * down->stride - down->before + tap_row * down->dilation;
    int64_t channels = w->channels.count, pixel = s->source_channels;
    Range inside = y >= 0 && y < down->input ? n->inside : (Range){0};
    Runs runs = {n->count, across->kernel * channels, across->stride * pixel, w->row_stride};
    if (inside.count < across->kernel)
        fill_runs(runs, w->padding, target);
    int64_t together = across->dilation == 1 && channels == pixel ? inside.count : 1;
    runs.bytes = together * channels;
    for (int64_t tap = inside.first; tap < inside.first + inside.count; tap += together) {
        int64_t x = n->x * across->stride - across->before + tap * across->dilation;
        int64_t at = ((n->image * down->input + y) * across->input + x) * pixel + w->channels.first;
        copy_runs(runs, w->image + at, target + tap * channels);
    }
}

static Neighbours neighbours_from(const Sliding *s, int64_t pixel, int64_t most) {
    const WindowAxis *across = &s->across.window;
    int64_t line = pixel / across->output, x = pixel % across->output;
    Neighbours n = {line / s->down.window.output, line % s->down.window.output, x, 1,
                    taps_inside(&s->across, s->across.phases, x)};
    if (n.inside.count == across->kernel) {
        int64_t last = (across->input - 1 - s->across.highest) / across->stride;
        n.count = MIN(MIN(last + 1, across->output) - x, most);
    }
    return n;
}

void gather_windows(const Sliding *sliding, const WindowRows *windows) {
    int64_t kernel_row = sliding->across.window.kernel * windows->channels.count;
    for (int64_t done = 0; done < windows->pixels.count;) {
        Neighbours n =
            neighbours_from(sliding, windows->pixels.first + done, windows->pixels.count - done);
        for (int64_t tap_row = 0; tap_row < sliding->down.window.kernel; tap_row++)
            gather_kernel_row(sliding, windows, &n, tap_row,
                              windows->rows + done * windows->row_stride + tap_row * kernel_row);
        done += n.count;
    }
}
