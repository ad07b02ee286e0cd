#include "cpu/sliding.h"

bool has_planar_windows(const Node *node) {
    int rank = node->outputs[0]->facts.rank;
    return node->output_count == 1 && (rank == 3 || rank == 4);
}

static AxisPhase forward_phase(WindowAxis window, Tap *taps) {
    for (int64_t k = 0; k < window.kernel; k++)
        taps[k] = (Tap){k * window.dilation - window.before, k};
    return (AxisPhase){window.output, window.kernel, taps};
}

static AxisPhase backward_phase(WindowAxis window, int64_t number, Tap *taps) {
    AxisPhase phase = {divide_up(window.input - number, window.stride), 0, taps};
    for (int64_t k = window.kernel - 1; k >= 0; k--) {
        int64_t distance = number + window.before - k * window.dilation;
        if (distance % window.stride == 0)
            taps[phase.tap_count++] = (Tap){distance / window.stride, k};
    }
    return phase;
}

static bool axis_init(Axis *axis, WindowAxis window, Direction direction, Arena *arena) {
    *axis = direction == FORWARDS ? (Axis){window, window.input, window.output, window.stride, 1}
                                  : (Axis){window, window.output, window.input, 1, window.stride};
    axis->phase_count = MAX(MIN(axis->target_stride, axis->target_size), 1);
    AxisPhase *phases = NEW_ARRAY(arena, AxisPhase, axis->phase_count);
    Tap *first = NEW_ARRAY(arena, Tap, window.kernel), *next = first;
    if (!phases || !first)
        return false;
    for (int64_t number = 0; number < axis->phase_count; number++) {
        phases[number] = direction == FORWARDS ? forward_phase(window, next)
                                               : backward_phase(window, number, next);
        next += phases[number].tap_count;
    }
    axis->lowest = axis->highest = first->offset;
    for (const Tap *tap = first; tap < next; tap++) {
        axis->lowest = MIN(axis->lowest, tap->offset);
        axis->highest = MAX(axis->highest, tap->offset);
    }
    axis->points = phases[0].points;
    axis->phases = phases;
    return true;
}

Status sliding_init(Sliding *sliding, const Setup *setup, const Tensor *x, const Tensor *y,
                    const int64_t *kernel, Direction direction) {
    static const WindowAxis FLAT = {
        .input = 1, .output = 1, .kernel = 1, .stride = 1, .dilation = 1};
    Window window = node_is(setup->node, "ConvTranspose")
                        ? window_of_transposed(setup->node, y->rank - 2, y->shape + 2, kernel)
                        : window_of(setup->node, x->rank - 2, x->shape + 2, kernel);
    WindowAxis down = window.rank == 2 ? window.axes[0] : FLAT,
               across = window.axes[window.rank - 1];
    *sliding = (Sliding){
        .images = x->shape[0],
        .source_channels = (direction == FORWARDS ? x : y)->shape[1],
        .target_channels = (direction == FORWARDS ? y : x)->shape[1],
        .groups = node_int(setup->node, "group", 1),
        .taps = down.kernel * across.kernel,
    };
    TRY_MEMORY(axis_init(&sliding->down, down, direction, setup->arena) &&
                   axis_init(&sliding->across, across, direction, setup->arena),
               setup->error);
    return SARD_OK;
}

Range taps_inside(const Axis *axis, const AxisPhase *phase, int64_t point) {
    int64_t base = point * axis->source_stride, first = 0, end = phase->tap_count;
    while (first < end && base + phase->taps[first].offset < 0)
        first++;
    while (end > first && base + phase->taps[end - 1].offset >= axis->source_size)
        end--;
    return (Range){first, end - first};
}

size_t row_walk_bytes(const Sliding *sliding) {
    return 2 * (size_t)sliding->taps * sizeof(int64_t);
}

/* Where a window is, along one axis. */
typedef struct Place {
    const Axis *axis;
    const AxisPhase *phase;
    int64_t point;
    Range inside;
} Place;

static Place place_at(const Axis *axis, int64_t number, int64_t point) {
    return (Place){axis, &axis->phases[number], point,
                   taps_inside(axis, &axis->phases[number], point)};
}

/* Under ceil_mode a window may reach past the padding, and that part seldom counts. */
static int64_t taps_counted(const RowWalk *walk, Place place) {
    const WindowAxis *window = &place.axis->window;
    if (walk->divisor == DIVIDE_BY_WINDOW)
        return window->kernel;
    int64_t room = window->input + window->after - (place.point * window->stride - window->before);
    return walk->divisor == DIVIDE_BY_INSIDE
               ? place.inside.count
               : MIN(divide_up(room, window->dilation), window->kernel);
}

/* Every point that has all its taps inside joins the first such; the others go one by one. */
static int64_t run_length(Place across) {
    if (across.inside.count < across.phase->tap_count)
        return 1;
    int64_t end = across.phase->points;
    if (across.inside.count) {
        int64_t last_offset = across.phase->taps[across.inside.count - 1].offset;
        end =
            MIN(end, (across.axis->source_size - 1 - last_offset) / across.axis->source_stride + 1);
    }
    return end - across.point;
}

static void list_taps(const RowWalk *walk, int64_t image, Place down, Place across, Run *run) {
    const Sliding *s = walk->sliding;
    int64_t *image_offsets = walk->offsets, *taps = walk->offsets + s->taps;
    run->tap_count = 0;
    for (int64_t i = 0; i < down.inside.count; i++) {
        Tap high = down.phase->taps[down.inside.first + i];
        int64_t row =
            image * s->down.source_size + down.point * s->down.source_stride + high.offset;
        for (int64_t j = 0; j < across.inside.count; j++, run->tap_count++) {
            Tap wide = across.phase->taps[across.inside.first + j];
            int64_t column = across.point * s->across.source_stride + wide.offset;
            image_offsets[run->tap_count] = (row * s->across.source_size + column) * run->channels;
            taps[run->tap_count] = high.index * s->across.window.kernel + wide.index;
        }
    }
    run->image_offsets = image_offsets;
    run->taps = taps;
}

void walk_row(const RowWalk *walk, int64_t row) {
    /* With a large window, even one row can take too long to wait for. */
    enum { MANY_TAPS = 256, PIXELS_BETWEEN_CHECKS = 256 };
    const Sliding *s = walk->sliding;
    int64_t image = row / s->down.target_size, y = row % s->down.target_size;
    Place down = place_at(&s->down, y % s->down.target_stride, y / s->down.target_stride);
    Run run = walk->run;
    run.channels = s->target_channels;
    run.image_step = s->across.source_stride * run.channels;
    run.grid_step = s->across.target_stride * run.channels;
    for (int64_t number = 0; number < s->across.phase_count; number++) {
        for (int64_t point = 0; point < s->across.phases[number].points; point += run.pixels) {
            Place across = place_at(&s->across, number, point);
            run.pixels = run_length(across);
            if (s->taps > MANY_TAPS) {
                run.pixels = MIN(run.pixels, PIXELS_BETWEEN_CHECKS);
                if (gives_up(s->taps * run.pixels))
                    return;
            }
            list_taps(walk, image, down, across, &run);
            int64_t at =
                (row * s->across.target_size + number) * run.channels + point * run.grid_step;
            if (run.grid_choices)
                run.grid_choices = walk->run.grid_choices + at;
            else
                run.grid = walk->run.grid + at;
            if (walk->divisor != DIVIDE_BY_NOTHING)
                run.scale =
                    1 / (float)MAX(taps_counted(walk, down) * taps_counted(walk, across), 1);
            walk->visit(&run);
        }
    }
}
