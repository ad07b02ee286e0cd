#include "ops/vision/sampler.h"

#include <math.h>
#include <string.h>

/* So that the waiting taps stay in the cache while the channels go by. */
enum { MOST_WAITING_TAPS = 1024 };

Status infer_check_image(const Infer *in) {
    const Facts *x = in->inputs[0];
    if (x->rank < 3)
        return INFER_FAIL(in, "its input needs a batch axis, a channel axis and a spatial axis");
    for (int axis = 2; axis < x->rank; axis++)
        if (dim_is(x->dims[axis], 0))
            return INFER_FAIL(in, "its input has no pixels to sample");
    return SARD_OK;
}

Status sampler_init(Sampler *sampler, const Eval *e, bool takes_maximum) {
    const Tensor *x = e->inputs[0];
    *sampler = (Sampler){e, takes_maximum, x->dtype == SARD_FLOAT32 ? x->data : eval_reals(e, x)};
    TRY_MEMORY(sampler->pixels || !tensor_count(x), e->error);
    return SARD_OK;
}

void sampler_start(Sampler *sampler, int64_t item, int64_t image) {
    sampler->item = item;
    sampler->image = image;
    sampler->next_point = 0;
}

static inline double pixel_at(const void *pixels, bool are_floats, int64_t index) {
    float pixel;
    if (!are_floats)
        return ((const double *)pixels)[index];
    memcpy(&pixel, (const char *)pixels + (size_t)index * sizeof pixel, sizeof pixel);
    return pixel;
}

/* Inlined with constant flags, so that the inner loop tests neither. */
static inline __attribute__((always_inline)) void combine(const Sampler *sampler, bool are_floats,
                                                          bool takes_maximum, int64_t plane,
                                                          double *results) {
    const Tap *taps = sampler->taps.items;
    size_t tap = 0;
    for (int point = 0; point < sampler->waiting; point++) {
        double result = takes_maximum && tap < sampler->ends[point] ? -INFINITY : 0;
        for (; tap < sampler->ends[point]; tap++) {
            double term =
                taps[tap].weight * pixel_at(sampler->pixels, are_floats, plane + taps[tap].at);
            result = takes_maximum ? MAX(term, result) : result + term;
        }
        results[point] = result;
    }
}

static void compute_waiting(Sampler *sampler) {
    const Tensor *x = sampler->e->inputs[0], *y = sampler->e->outputs[0];
    int64_t pixels = tensor_span(x, 2, x->rank), points = tensor_span(y, 2, y->rank);
    int64_t channels = x->shape[1], first = sampler->next_point - sampler->waiting;
    double results[SAMPLER_BATCH];
    for (int64_t channel = 0; channel < channels; channel++) {
        int64_t plane = (sampler->image * channels + channel) * pixels;
        if (x->dtype != SARD_FLOAT32)
            combine(sampler, false, sampler->takes_maximum, plane, results);
        else if (sampler->takes_maximum)
            combine(sampler, true, true, plane, results);
        else
            combine(sampler, true, false, plane, results);
        narrow_from_reals(y->dtype, results, sampler->waiting,
                          tensor_element(y, (sampler->item * channels + channel) * points + first));
    }
    sampler->taps.count = 0;
    sampler->waiting = 0;
}

/* Recurses once for each spatial axis. */
static bool add_combinations(Sampler *sampler, const TapSpan *axes, int axis, Tap outer) {
    const Tensor *x = sampler->e->inputs[0];
    for (size_t i = 0; i < axes[axis].count; i++) {
        Tap own = axes[axis].taps[i];
        Tap tap = {outer.at * x->shape[axis + 2] + own.at, outer.weight * own.weight};
        bool is_added = axis + 3 < x->rank ? add_combinations(sampler, axes, axis + 1, tap)
                                           : LIST_PUSH(sampler->e->scratch, &sampler->taps, tap);
        if (!is_added)
            return false;
    }
    return true;
}

Status sampler_add(Sampler *sampler, const TapSpan *axes) {
    const Tensor *y = sampler->e->outputs[0];
    TRY_MEMORY(add_combinations(sampler, axes, 0, (Tap){0, 1}), sampler->e->error);
    sampler->ends[sampler->waiting++] = sampler->taps.count;
    if (++sampler->next_point == tensor_span(y, 2, y->rank) || sampler->waiting == SAMPLER_BATCH ||
        sampler->taps.count >= MOST_WAITING_TAPS)
        compute_waiting(sampler);
    return SARD_OK;
}
