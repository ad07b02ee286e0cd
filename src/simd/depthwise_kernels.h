/* Depthwise convolution with the usual filters. One vector of channels slides along a row with its
 * weights in registers, and each column of the image is loaded once for all the windows over it.
 * That takes half the instructions of the general kernel in window_kernels.h. */
#ifndef SARD_SIMD_DEPTHWISE_KERNELS_H
#define SARD_SIMD_DEPTHWISE_KERNELS_H

#include "simd/lanes.h"

typedef struct FilterShape {
    int height, width, stride;
} FilterShape;

/* Each step takes `stride` more columns and starts one window. A window's age is in steps. */
typedef struct Slide {
    const float *rows[LARGEST_FILTER]; /* at the column in hand */
    int64_t steps[LARGEST_FILTER], column;
    Vec weights[LARGEST_FILTER][LARGEST_FILTER];
    Vec by_age[LARGEST_FILTER]; /* the sum so far; for the gradient, dy */
    const float *image_ahead, *grid_ahead;
    int64_t image_ahead_step, grid_ahead_step;
} Slide;

INLINED int oldest_age(FilterShape shape) {
    return (shape.width - 1) / shape.stride;
}

#define FOR_TAPS(statement)                                                                        \
    UNROLLED for (int i = 0; i < shape.height; i++) {                                              \
        UNROLLED for (int j = 0; j < shape.width; j++) {                                           \
            float *tap = r->weights[i] + j * r->weight_step;                                       \
            statement;                                                                             \
        }                                                                                          \
    }

/* The next row is prefetched in the order of memory, so each vector of channels has its share. */
INLINED void start_slide(const FilterRow *r, FilterShape shape, Part part, Slide *s) {
    static const float PADDING[LANES];
    s->column = r->first_column;
    UNROLLED for (int i = 0; i < shape.height; i++) {
        s->steps[i] = r->rows[i] ? r->channels : 0;
        s->rows[i] = r->rows[i] ? r->rows[i] + part.at + MAX(s->column, 0) * r->channels : PADDING;
    }
    int area = shape.stride * shape.stride;
    s->image_ahead = r->image_ahead ? r->image_ahead + part.at * r->pixels * area : PADDING;
    s->grid_ahead = r->grid_ahead ? r->grid_ahead + part.at * r->pixels : PADDING;
    s->image_ahead_step = r->image_ahead ? LANES * area : 0;
    s->grid_ahead_step = r->grid_ahead ? LANES : 0;
}

INLINED void take_step(const FilterRow *r, FilterShape shape, Part part, bool is_gradient,
                       Vec youngest, Slide *s) {
    UNROLLED for (int age = oldest_age(shape); age > 0; age--) s->by_age[age] = s->by_age[age - 1];
    s->by_age[0] = youngest;
    part.at = 0;
    UNROLLED for (int phase = 0; phase < shape.stride; phase++) {
        if (__builtin_expect((uint64_t)s->column++ >= (uint64_t)r->width, 0))
            continue;
        UNROLLED for (int i = 0; i < shape.height; i++) {
            Vec x = load(s->rows[i], part);
            s->rows[i] += s->steps[i];
            UNROLLED for (int j = phase; j < shape.width; j += shape.stride) {
                Vec *weight = &s->weights[i][j], *window = &s->by_age[j / shape.stride];
                if (is_gradient)
                    *weight = vec_fma(x, *window, *weight);
                else
                    *window = vec_fma(x, *weight, *window);
            }
        }
    }
}

INLINED void fetch_ahead(FilterShape shape, Slide *s) {
    UNROLLED for (int at = 0; at < LANES * shape.stride * shape.stride; at += FLOATS_PER_LINE)
        __builtin_prefetch(s->image_ahead + at, 0, 2);
    __builtin_prefetch(s->grid_ahead, 0, 2);
    s->image_ahead += s->image_ahead_step;
    s->grid_ahead += s->grid_ahead_step;
}

INLINED void weigh_row(const FilterRow *r, const Finish *f, FilterShape shape, Part part) {
    Slide s;
    start_slide(r, shape, part, &s);
    FOR_TAPS(s.weights[i][j] = load(tap, part))
    Vec bias = f->bias ? load(f->bias, part) : vec_zero();
    UNROLLED for (int age = 0; age <= oldest_age(shape); age++) s.by_age[age] = bias;
    for (int step = 0; step < oldest_age(shape); step++)
        take_step(r, shape, part, false, bias, &s);
    for (float *y = r->grid, *end = y + r->pixels * r->grid_step; y != end; y += r->grid_step) {
        take_step(r, shape, part, false, bias, &s);
        fetch_ahead(shape, &s);
        Vec sum = s.by_age[oldest_age(shape)];
        if (f->addend)
            sum = vec_add(sum, load(f->addend + (y - f->output), part));
        if (f->gate)
            sum = gated(f, sum, load(f->gate + (y - f->output), part));
        else if (f->clips)
            sum = clipped(f, sum);
        store(y, part, sum);
    }
}

INLINED void correlate_row(const FilterRow *r, const Finish *f, FilterShape shape, Part part) {
    (void)f;
    Slide s;
    start_slide(r, shape, part, &s);
    FOR_TAPS((void)tap; s.weights[i][j] = vec_zero())
    Vec total = vec_zero();
    UNROLLED for (int age = 0; age <= oldest_age(shape); age++) s.by_age[age] = vec_zero();
    for (float *y = r->grid, *end = y + r->pixels * r->grid_step; y != end; y += r->grid_step) {
        Vec dy = load(y, part);
        total = vec_add(total, dy);
        take_step(r, shape, part, true, dy, &s);
        fetch_ahead(shape, &s);
    }
    for (int step = 0; step < oldest_age(shape); step++)
        take_step(r, shape, part, true, vec_zero(), &s);
    FOR_TAPS(add_to(tap, part, s.weights[i][j]))
    add_to(r->grid_sums, part, total);
}

#define ROW_KERNEL(function, height, width, stride)                                                \
    static void function##_##height##_##width##_##stride(const FilterRow *given) {                 \
        const FilterRow row = *given;                                                              \
        const Finish finish = row.finish ? *row.finish : (Finish){0};                              \
        FOR_PARTS(part, row.channels,                                                              \
                  function(&row, &finish, (FilterShape){height, width, stride}, part));            \
    }
#define RETURN_IF_SHAPED(function, h, w, s)                                                        \
    if (height == (h) && width == (w) && stride == (s))                                            \
        return function##_##h##_##w##_##s;

#define USUAL_FILTERS(EACH, function)                                                              \
    EACH(function, 3, 3, 1)                                                                        \
    EACH(function, 3, 3, 2) EACH(function, 5, 5, 1) EACH(function, 5, 5, 2) EACH(function, 7, 7, 1)
/* What a stride of 2 leaves of them in each phase of the input's gradient. */
#define PHASE_FILTERS(EACH, function)                                                              \
    EACH(function, 1, 1, 1)                                                                        \
    EACH(function, 1, 2, 1)                                                                        \
    EACH(function, 2, 1, 1) EACH(function, 2, 2, 1) EACH(function, 2, 3, 1) EACH(function, 3, 2, 1)

USUAL_FILTERS(ROW_KERNEL, weigh_row)
PHASE_FILTERS(ROW_KERNEL, weigh_row)
USUAL_FILTERS(ROW_KERNEL, correlate_row)

static RowFilter find_row_filter(int64_t height, int64_t width, int64_t stride, bool is_gradient) {
    if (is_gradient) {
        USUAL_FILTERS(RETURN_IF_SHAPED, correlate_row)
        return NULL;
    }
    USUAL_FILTERS(RETURN_IF_SHAPED, weigh_row)
    PHASE_FILTERS(RETURN_IF_SHAPED, weigh_row)
    return NULL;
}

#endif
