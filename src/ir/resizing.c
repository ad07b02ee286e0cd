#include "ir/resizing.h"

#include <math.h>
#include <string.h>

/* Up to here, a float32 places a coordinate well within an element. */
static const double FLOAT_COORDINATES = 0x1p20;

/* What happens to one axis. */
typedef struct Stretch {
    double from, to; /* sizes */
    Scale scale;
    double crop_start, crop_end;
} Stretch;

/* `names` ends with NULL, and its first is the default. */
static Status choose(const Node *node, const char *attribute, const char *const *names, int *choice,
                     Error *error) {
    const char *name = node_string(node, attribute, names[0]);
    for (*choice = 0; names[*choice]; ++*choice)
        if (!strcmp(names[*choice], name))
            return SARD_OK;
    return FAIL(error, SARD_INVALID_MODEL, "there is no %s '%s'", attribute, name);
}

static Status read_axes(const Node *node, int rank, IntList *axes, Error *error) {
    const Attr *given = node_attr(node, "axes");
    if (given && given->count > (size_t)rank)
        return FAIL(error, SARD_INVALID_MODEL, "it names more axes than the input has");
    axes->count = given ? (int)given->count : rank;
    for (int i = 0; i < axes->count; i++)
        axes->at[i] = given ? given->ints[i] : i;
    uint32_t mask;
    TRY(infer_axes(&(Infer){.error = error}, axes, rank, &mask));
    for (int i = 0; i < axes->count; i++)
        axes->at[i] = normalised_axis(axes->at[i], rank);
    return SARD_OK;
}

Status resize_options(const Node *node, int rank, ResizeOptions *options, Error *error) {
    static const char *const FILTERS[] = {"nearest", "linear", "cubic", NULL};
    static const char *const ROUNDINGS[] = {"round_prefer_floor", "round_prefer_ceil", "floor",
                                            "ceil", NULL};
    static const char *const ASPECTS[] = {"stretch", "not_larger", "not_smaller", NULL};
    static const char *const MAPPINGS[] = {
        "half_pixel",    "half_pixel_symmetric", "pytorch_half_pixel", "tf_half_pixel_for_nn",
        "align_corners", "asymmetric",           "tf_crop_and_resize", NULL};
    int filter = FILTER_LINEAR, rounding, aspect, mapping;
    if (!node_is(node, "Upsample") || strcmp(node_string(node, "mode", ""), "bilinear") != 0)
        TRY(choose(node, "mode", FILTERS, &filter, error));
    TRY(choose(node, "nearest_mode", ROUNDINGS, &rounding, error));
    TRY(choose(node, "keep_aspect_ratio_policy", ASPECTS, &aspect, error));
    TRY(choose(node, "coordinate_transformation_mode", MAPPINGS, &mapping, error));
    *options = (ResizeOptions){
        .filter = (Filter)filter,
        .rounding = (Rounding)rounding,
        .aspect = (Aspect)aspect,
        .mapping = (Mapping)mapping,
        .antialiases = node_int(node, "antialias", 0) != 0,
        .excludes_outside = node_int(node, "exclude_outside", 0) != 0,
        .cubic_coefficient = node_float(node, "cubic_coeff_a", -0.75),
    };
    return read_axes(node, rank, &options->axes, error);
}

Scale common_scale(const ResizeOptions *options, const int64_t *input_shape, const int64_t *sizes) {
    Scale chosen = {1, 1};
    for (int i = 0; i < options->axes.count; i++) {
        Scale scale = {(double)sizes[i], (double)input_shape[options->axes.at[i]]};
        bool is_smaller =
            scale.numerator * chosen.denominator < chosen.numerator * scale.denominator;
        if (i == 0 || is_smaller == (options->aspect == ASPECT_NOT_LARGER))
            chosen = scale;
    }
    return chosen;
}

static Stretch stretch_of(const Eval *e, const ResizeOptions *options, const Tensor *x,
                          const Tensor *y, int index) {
    const Tensor *scales = eval_input(e, RESIZE_SCALES);
    double from = (double)x->shape[options->axes.at[index]],
           to = (double)y->shape[options->axes.at[index]];
    Stretch stretch = {from, to, {to, from}, 0, 1};
    if (scales && tensor_count(scales) > 0) {
        stretch.scale = (Scale){tensor_real_at(scales, index), 1};
    } else if (options->aspect != ASPECT_STRETCH) {
        int64_t sizes[MAX_RANK];
        widen_to_ints(SARD_INT64, e->inputs[RESIZE_SIZES]->data, options->axes.count, sizes);
        stretch.scale = common_scale(options, x->shape, sizes);
    }
    if (options->mapping == MAP_CROP) {
        stretch.crop_start = tensor_real_at(e->inputs[RESIZE_ROI], index);
        stretch.crop_end = tensor_real_at(e->inputs[RESIZE_ROI], options->axes.count + index);
    }
    return stretch;
}

static double unscaled(const ResizeOptions *options, Scale scale, double position) {
    double exact = position * scale.denominator / scale.numerator;
    /* A scale such as 1.1 is inexact in float32, which must not tip the choice of a neighbour. */
    return options->filter == FILTER_NEAREST && fabs(exact) < FLOAT_COORDINATES ? (float)exact
                                                                                : exact;
}

static double source_coordinate(const ResizeOptions *options, const Stretch *s, double position) {
    double centred = unscaled(options, s->scale, position + 0.5), last = s->from - 1;
    switch (options->mapping) {
    case MAP_HALF_PIXEL_SYMMETRIC:
        return unscaled(options, s->scale, position + 0.5 - s->to / 2) + last / 2;
    case MAP_PYTORCH_HALF_PIXEL:
        return s->to > 1 ? centred - 0.5 : 0;
    case MAP_TF_HALF_PIXEL:
        return centred;
    case MAP_ALIGN_CORNERS:
        return s->to > 1 ? position * last / (s->to - 1) : 0;
    case MAP_ASYMMETRIC:
        return unscaled(options, s->scale, position);
    case MAP_CROP:
        if (s->to == 1)
            return (s->crop_start + s->crop_end) * last / 2;
        return s->crop_start * last + position * (s->crop_end - s->crop_start) * last / (s->to - 1);
    default:
        return centred - 0.5;
    }
}

static double rounded(Rounding rounding, double coordinate) {
    if (rounding == ROUND_DOWN || rounding == ROUND_UP)
        return rounding == ROUND_DOWN ? floor(coordinate) : ceil(coordinate);
    return rounding == ROUND_HALF_UP ? floor(coordinate + 0.5) : ceil(coordinate - 0.5);
}

static double filter_weight(const ResizeOptions *options, double distance) {
    double a = options->cubic_coefficient, d = fabs(distance);
    if (options->filter != FILTER_CUBIC)
        return MAX(1 - d, 0);
    if (d < 1)
        return ((a + 2) * d - (a + 3)) * d * d + 1;
    return d < 2 ? a * (((d - 5) * d + 8) * d - 4) : 0;
}

/* `narrowing` is less than 1 where antialiasing widens the filter. */
static void set_taps(const ResizeOptions *options, const Taps *taps, int64_t output,
                     double coordinate, double narrowing, int64_t size) {
    int64_t *positions = taps->positions + output * taps->count;
    double *weights = taps->weights + output * taps->count, total = 0;
    if (options->filter == FILTER_NEAREST)
        coordinate = MIN(MAX(rounded(options->rounding, coordinate), 0), (double)(size - 1));
    int64_t position = (int64_t)floor(coordinate) - (taps->count - 1) / 2;
    for (int64_t i = 0; i < taps->count; i++, position++) {
        positions[i] = MIN(MAX(position, 0), size - 1);
        if (positions[i] == position || !options->excludes_outside)
            weights[i] = filter_weight(options, ((double)position - coordinate) * narrowing);
        total += weights[i];
    }
    for (int64_t i = 0; i < taps->count && total != 0; i++)
        weights[i] /= total;
}

Status find_taps(const Eval *e, const ResizeOptions *options, const Tensor *x, const Tensor *y,
                 int index, Taps *taps) {
    Stretch stretch = stretch_of(e, options, x, y, index);
    double scale = stretch.scale.numerator / stretch.scale.denominator;
    int64_t axis = options->axes.at[index];
    *taps = (Taps){.length = y->shape[axis]};
    if (scale == 1 && stretch.crop_start == 0 && stretch.crop_end == 1)
        return SARD_OK;
    double narrowing =
        options->antialiases && options->filter != FILTER_NEAREST ? MIN(scale, 1) : 1;
    double reach = (options->filter == FILTER_CUBIC ? 2 : 1) / narrowing;
    taps->count = options->filter == FILTER_NEAREST ? 1 : 2 * (int64_t)ceil(reach);
    taps->positions = NEW_ARRAY(e->scratch, int64_t, taps->length * taps->count);
    taps->weights = eval_zeros(e, taps->length * taps->count);
    taps->is_outside = NEW_ARRAY(e->scratch, bool, taps->length);
    TRY_MEMORY(taps->positions && taps->weights && taps->is_outside, e->error);
    for (int64_t i = 0; i < taps->length; i++) {
        double coordinate = source_coordinate(options, &stretch, (double)i);
        taps->is_outside[i] =
            options->mapping == MAP_CROP && !(coordinate >= 0 && coordinate <= stretch.from - 1);
        if (!taps->is_outside[i])
            set_taps(options, taps, i, coordinate, narrowing, x->shape[axis]);
    }
    return SARD_OK;
}
