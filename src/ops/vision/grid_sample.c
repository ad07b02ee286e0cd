/* GridSample, and SamplePixels, whose grid counts pixels, lists the outermost axis first, and may
 * have any rank. Both extend the image without end, by the padding mode, and interpolate in that.
 */
#include "ir/downgrade.h"
#include "ir/schema.h"
#include "ops/index/positions.h"
#include "ops/vision/sampler.h"
#include "ops/vision/sampling.h"

#include <math.h>
#include <string.h>

enum { GRID = 1, MOST_TAPS = 4, IMAGE_RANK = 4, MODES_RENAMED = 20 };

/* Beyond any image, and safe to convert to an integer. */
static const double FARTHEST = 0x1p40;

typedef enum Padding { PADDING_ZEROS, PADDING_BORDER, PADDING_REFLECTION, PADDING_INVALID } Padding;

typedef struct Interpolation {
    const char *name, *old_name;
    int taps;
    int taps_before; /* the pixel at or below the coordinate */
    /* The taps' weights are polynomials in the coordinate's fraction: by power, then by tap. */
    double coefficients[MOST_TAPS][MOST_TAPS];
} Interpolation;

static const Interpolation INTERPOLATIONS[] = {
    {"nearest", "nearest", 1, 0, {{1}}},
    {"linear", "bilinear", 2, 0, {{1, 0}, {-1, 1}}},
    /* Keys' kernel, with a = -0.75. */
    {"cubic",
     "bicubic",
     4,
     1,
     {{0, 1, 0, 0}, {-0.75, 0, 0.75, 0}, {1.5, -2.25, 1.5, -0.75}, {-0.75, 1.25, -1.25, 0.75}}},
};

static const Interpolation *const LINEAR = &INTERPOLATIONS[1];

typedef struct Method {
    const Interpolation *interpolation; /* linear for a mode that `infer` refuses */
    Padding padding;
    bool aligns_corners, counts_pixels;
} Method;

static bool is_chosen(const Interpolation *interpolation, const Node *node) {
    const char *mode = node_string(node, "mode", LINEAR->name);
    return !strcmp(mode, interpolation->name) || !strcmp(mode, interpolation->old_name);
}

static Method method_of(const Node *node) {
    static const char *const PADDINGS[] = {"zeros", "border", "reflection"};
    Method method = {.interpolation = LINEAR,
                     .aligns_corners = node_int(node, "align_corners", 0),
                     .counts_pixels = op_is_internal(node->op)};
    for (size_t i = 0; i < COUNT_OF(INTERPOLATIONS); i++)
        if (is_chosen(&INTERPOLATIONS[i], node))
            method.interpolation = &INTERPOLATIONS[i];
    while (method.padding != PADDING_INVALID &&
           strcmp(node_string(node, "padding_mode", "zeros"), PADDINGS[method.padding]) != 0)
        method.padding++;
    return method;
}

/* Which of a point's `rank` coordinates is for an axis, and the reverse. */
static int grid_column(const Method *method, int axis, int rank) {
    return method->counts_pixels ? axis : rank - 1 - axis;
}

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0], *grid = in->inputs[GRID];
    Method method = method_of(in->node);
    if (!is_chosen(method.interpolation, in->node))
        return INFER_FAIL(in, "the mode '%s' is not nearest, linear or cubic",
                          node_string(in->node, "mode", ""));
    if (method.padding == PADDING_INVALID)
        return INFER_FAIL(in, "the padding_mode '%s' is not zeros, border or reflection",
                          node_string(in->node, "padding_mode", ""));
    TRY(infer_check_image(in));
    if ((!method.counts_pixels && grid->rank != x->rank) || dim_differ(grid->dims[0], x->dims[0]) ||
        dim_differ(facts_dim(grid, -1), dim_of(x->rank - 2)))
        return INFER_FAIL(in,
                          "its grid must have the input's rank and batch, and end in a size of %d",
                          x->rank - 2);
    DimList shape = {2, {x->dims[0], x->dims[1]}};
    for (int axis = 1; axis < grid->rank - 1; axis++)
        shape.at[shape.count++] = grid->dims[axis];
    return infer_output(in, 0, x->dtype, shape.count, shape.at);
}

static void respell(Builder *b, const Node *node, Value **results) {
    Method method = method_of(node);
    results[0] =
        OP_WITH(b, "GridSample",
                ATTRS(attr_string("mode", method.interpolation->name),
                      attr_string("padding_mode", node_string(node, "padding_mode", "zeros")),
                      attr_int("align_corners", method.aligns_corners)),
                node->inputs[0], node->inputs[GRID]);
}

static double in_pixels(const Method *method, DType dtype, double coordinate, int64_t size) {
    if (method->counts_pixels)
        return coordinate;
    double extent = (double)(size - method->aligns_corners);
    double doubled = as_computed(dtype, as_computed(dtype, coordinate + 1) * extent);
    return as_computed(dtype, doubled - !method->aligns_corners) / 2;
}

/* The pixel that stands at an index of the extended axis; -1 for a zero. */
static int64_t pixel_for(const Method *method, int64_t index, int64_t size) {
    if (index >= 0 && index < size)
        return index;
    if (method->padding != PADDING_REFLECTION)
        return method->padding == PADDING_ZEROS ? -1 : index < 0 ? 0 : size - 1;
    int64_t period = MAX(2 * (size - method->aligns_corners), 1);
    int64_t phase = (index % period + period) % period;
    return MIN(phase, period - phase - !method->aligns_corners);
}

/* Inlined with a constant interpolation, so that its polynomials are worked out in place. */
static inline __attribute__((always_inline)) TapSpan find_taps(const Method *method,
                                                               const Interpolation *interpolation,
                                                               double coordinate, int64_t size,
                                                               Tap *taps) {
    if (isnan(coordinate)) {
        taps[0] = (Tap){0, coordinate};
        return (TapSpan){taps, 1};
    }
    coordinate = MIN(MAX(coordinate, -FARTHEST), FARTHEST);
    double whole = interpolation->taps == 1 ? nearbyint(coordinate) : floor(coordinate);
    size_t count = 0;
#pragma GCC unroll 2
    for (int i = 0; i < interpolation->taps; i++) {
        Tap tap = {pixel_for(method, (int64_t)whole + i - interpolation->taps_before, size), 0};
        for (int power = interpolation->taps - 1; power >= 0; power--)
            tap.weight = tap.weight * (coordinate - whole) + interpolation->coefficients[power][i];
        if (tap.at >= 0)
            taps[count++] = tap;
    }
    return (TapSpan){taps, count};
}

static Status eval(const Eval *e) {
    const Tensor *x = e->inputs[0], *grid = e->inputs[GRID];
    const double *point = eval_reals(e, grid);
    TRY_MEMORY(point, e->error);
    Method method = method_of(e->node);
    int rank = x->rank - 2;
    Sampler sampler;
    TRY(sampler_init(&sampler, e, false));
    for (int64_t image = 0; image < x->shape[0]; image++) {
        sampler_start(&sampler, image, image);
        for (int64_t left = tensor_span(grid, 1, grid->rank - 1); left > 0; left--, point += rank) {
            Tap taps[MAX_SPATIAL][MOST_TAPS];
            TapSpan axes[MAX_SPATIAL];
            for (int axis = 0; axis < rank; axis++) {
                int64_t size = x->shape[axis + 2];
                double given = point[grid_column(&method, axis, rank)];
                double at = in_pixels(&method, grid->dtype, given, size);
                axes[axis] = method.interpolation == LINEAR
                                 ? find_taps(&method, LINEAR, at, size, taps[axis])
                                 : find_taps(&method, method.interpolation, at, size, taps[axis]);
            }
            TRY(sampler_add(&sampler, axes));
        }
    }
    return SARD_OK;
}

/* The taps' weights, or with `derives` their derivatives. */
static Value *build_polynomials(Builder *b, const Interpolation *interpolation, Value *fraction,
                                bool derives) {
    Value *sum = NULL;
    for (int power = interpolation->taps - 1; power >= derives; power--) {
        Value *row[MOST_TAPS];
        for (int i = 0; i < interpolation->taps; i++) {
            double coefficient = interpolation->coefficients[power][i] * (derives ? power : 1);
            row[i] = OP(b, "Unsqueeze", build_scalar_like(b, fraction, coefficient), INTS(b, 0));
        }
        Value *term = build_concat(b, 0, row, interpolation->taps);
        sum = sum ? OP(b, "Add", OP(b, "Mul", sum, fraction), term) : term;
    }
    return sum;
}

static Value *build_reflected(Builder *b, const Method *method, Value *indices, Value *size) {
    Value *extent = OP(b, "Sub", size, build_int(b, method->aligns_corners));
    Value *period = OP(b, "Max", OP(b, "Mul", extent, build_int(b, 2)), build_int(b, 1));
    Value *phase = OP(b, "Mod", indices, period);
    Value *turning = OP(b, "Sub", period, build_int(b, !method->aligns_corners));
    return OP(b, "Min", phase, OP(b, "Sub", turning, phase));
}

/* A coordinate of every point in pixels, and how fast that changes with the grid. */
static Value *build_coordinate(Builder *b, const Node *node, int axis, Value **rate) {
    Method method = method_of(node);
    Value *x = node->inputs[0], *grid = build_widened(b, node->inputs[GRID]);
    Value *given = OP_WITH(b, "Gather", ATTRS(attr_int("axis", -1)), grid,
                           INTS(b, grid_column(&method, axis, x->facts.rank - 2)));
    *rate = build_scalar_like(b, grid, 1);
    if (method.counts_pixels)
        return given;
    Value *extent = OP(b, "Sub", build_axis_size(b, x, axis, grid->facts.dtype),
                       build_scalar_like(b, grid, method.aligns_corners));
    *rate = OP(b, "Mul", extent, build_scalar_like(b, grid, 0.5));
    return OP(b, "Sub", OP(b, "Mul", OP(b, "Add", given, build_scalar_like(b, grid, 1)), *rate),
              build_scalar_like(b, grid, method.aligns_corners ? 0 : 0.5));
}

/* With `derives`, the weights are replaced by their derivatives with respect to the grid. */
static AxisTaps build_axis_taps(Builder *b, const Node *node, Value *x, int axis, bool derives) {
    Method method = method_of(node);
    const Interpolation *interpolation = method.interpolation;
    Value *rate, *coordinate = build_coordinate(b, node, axis, &rate);
    coordinate = OP(b, "Min", OP(b, "Max", coordinate, build_scalar_like(b, rate, -FARTHEST)),
                    build_scalar_like(b, rate, FARTHEST));
    Value *whole = OP(b, interpolation->taps == 1 ? "Round" : "Floor", coordinate);
    Value *steps = OP(b, "Sub", build_counting(b, build_int(b, interpolation->taps)),
                      build_int(b, interpolation->taps_before));
    Value *indices = OP(b, "Add", build_cast(b, whole, SARD_INT64), steps);
    if (method.padding == PADDING_REFLECTION)
        indices = build_reflected(b, &method, indices, build_axis_size(b, x, axis, SARD_INT64));
    Value *clamped = build_clamped_indices(b, x, axis, indices);
    Value *weights = build_polynomials(b, interpolation, OP(b, "Sub", coordinate, whole), derives);
    weights = build_cast(b, derives ? OP(b, "Mul", weights, rate) : weights, x->facts.dtype);
    if (method.padding == PADDING_ZEROS)
        weights =
            OP(b, "Where", OP(b, "Equal", clamped, indices), weights, build_scalar_like(b, x, 0));
    return (AxisTaps){clamped, OP(b, "Expand", weights, build_shape(b, clamped))};
}

static Sampling sampling_of(Builder *b, const Node *node) {
    Value *x = build_widened(b, node->inputs[0]);
    Value *images = OP(b, "Unsqueeze", build_positions(b, build_sizes(b, x, 0, 1)),
                       build_axes(b, axis_range(1, node->inputs[GRID]->facts.rank)));
    Sampling sampling = {x, images, .rank = node->inputs[0]->facts.rank - 2};
    for (int axis = 0; axis < sampling.rank; axis++)
        sampling.axes[axis] = build_axis_taps(b, node, x, axis, false);
    return sampling;
}

static void expand_pixels(Builder *b, const Node *node, Value **results) {
    Sampling sampling = sampling_of(b, node);
    results[0] = build_cast(b, build_sampled(b, &sampling), node->inputs[0]->facts.dtype);
}

static Value *grid_gradient(Builder *b, const Node *node, const Sampling *sampling, Value *dy) {
    Method method = method_of(node);
    Value *grid = node->inputs[GRID], *columns[MAX_SPATIAL];
    if (method.interpolation->taps == 1)
        return build_filled_like(b, grid, 0);
    Value *dweights = build_weight_gradient(b, sampling, dy);
    for (int axis = 0; axis < sampling->rank; axis++)
        columns[grid_column(&method, axis, sampling->rank)] = build_motion_gradient(
            b, sampling, dweights, axis, build_axis_taps(b, node, sampling->x, axis, true).weights);
    Value *dgrid = build_concat(b, -1, columns, sampling->rank);
    return build_cast(b, build_reshape_like(b, dgrid, grid), grid->facts.dtype);
}

static void grad(const Grad *g) {
    Builder *b = g->builder;
    Sampling sampling = sampling_of(b, g->node);
    Value *dy = build_widened(b, g->dy[0]);
    if (g->needs[0])
        g->dx[0] = build_cast(b, build_pixel_gradient(b, &sampling, dy), g->dy[0]->facts.dtype);
    if (g->needs[GRID])
        g->dx[GRID] = grid_gradient(b, g->node, &sampling, dy);
}

#define SAMPLES .infer = infer, .eval = eval, .grad = grad

static void downgrade(Builder *b, const Node *node, int opset, Value **results) {
    if (node->inputs[0]->facts.rank != IMAGE_RANK)
        builder_fail(b, SARD_UNSUPPORTED, "opset %d samples only images of two axes", opset);
    build_respelled(b, node, opset,
                    ATTRS(attr_string("mode", method_of(node).interpolation->old_name)),
                    node->inputs, node->input_count, results);
}

OPERATORS(grid_sample) = {
    {.name = "GridSample",
     .oldest = 16,
     .newest_since = MODES_RENAMED,
     SAMPLES,
     .upgrade = respell,
     .downgrade = downgrade},
    {.name = "com.microsoft.GridSample",
     .oldest = 1,
     .schema = SCHEMA(SCHEMA_INPUTS(2, {"X", SCHEMA_FLOATS}, {"Grid", SCHEMA_FLOATS}),
                      SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS}),
                      SCHEMA_ATTRS({"align_corners", ATTR_INT}, {"mode", ATTR_STRING},
                                   {"padding_mode", ATTR_STRING})),
     .infer = infer,
     .expand = respell},
    {.name = "ai.sard.SamplePixels", SAMPLES, .expand = expand_pixels},
    END_OF_OPERATORS,
};
