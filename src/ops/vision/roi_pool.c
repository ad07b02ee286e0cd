/* MaxRoiPool. A region's row is its image, x1, y1, x2, y2, and both corners lie inside it. The
 * geometry is in float32 whatever the type, since its rounding decides where bins end. */
#include "ops/vision/regions.h"

#include <math.h>

static Status infer(Infer *in) {
    const Attr *shape = node_attr(in->node, "pooled_shape");
    if (shape->count != 2)
        return INFER_FAIL(in, "its pooled_shape must be a height and a width");
    return infer_regions(in, 5, shape->ints);
}

static float corner(const Eval *e, double given) {
    float scaled = (float)given * (float)node_float(e->node, "spatial_scale", 1);
    return copysignf(floorf(fabsf(scaled) + 0.5F), scaled);
}

static int64_t clamped(float edge, int64_t size) {
    return edge >= (float)size ? size : edge > 0 ? (int64_t)edge : 0;
}

static Status find_bins(const Eval *e, const double *region, int axis, BinTaps *found) {
    int64_t bins = e->outputs[0]->shape[axis + 2], size = e->inputs[0]->shape[axis + 2];
    float start = corner(e, region[2 - axis]);
    float extent = fmaxf(corner(e, region[4 - axis]) - start + 1, 1) / (float)bins;
    for (int64_t bin = 0; bin < bins; bin++) {
        int64_t end = clamped(start + ceilf((float)(bin + 1) * extent), size);
        for (int64_t at = clamped(start + floorf((float)bin * extent), size); at < end; at++)
            TRY_MEMORY(LIST_PUSH(e->scratch, &found->taps, ((Tap){at, 1})), e->error);
        found->starts[bin + 1] = found->taps.count;
    }
    return SARD_OK;
}

static Status eval(const Eval *e) {
    const Tensor *regions = e->inputs[REGIONS];
    int64_t *images = NEW_ARRAY(e->scratch, int64_t, regions->shape[0]);
    for (int64_t i = 0; images && i < regions->shape[0]; i++)
        images[i] = tensor_int_at(regions, i * regions->shape[1]);
    return eval_regions(e, images, find_bins, true);
}

static Value *build_corner(Builder *b, const Node *node, int column) {
    Value *regions = build_cast(b, node->inputs[REGIONS], SARD_FLOAT32);
    Value *scaled = OP(b, "Mul", build_region_column(b, regions, column),
                       build_scalar_like(b, regions, node_float(node, "spatial_scale", 1)));
    Value *raised = OP(b, "Add", OP(b, "Abs", scaled), build_scalar_like(b, regions, 0.5));
    return OP(b, "Mul", OP(b, "Sign", scaled), OP(b, "Floor", raised));
}

/* Every bin gets as many taps as the largest has, by repeating its last. */
static AxisTaps build_axis_taps(Builder *b, const Node *node, Value *x, int axis) {
    Value *start = build_corner(b, node, 2 - axis), *one = build_scalar(b, SARD_FLOAT32, 1);
    Value *length = OP(b, "Add", OP(b, "Sub", build_corner(b, node, 4 - axis), start), one);
    Value *extent = OP(b, "Div", OP(b, "Max", length, one),
                       build_axis_size(b, node->outputs[0], axis, SARD_FLOAT32));
    Value *bins = build_bin_numbers(b, node, axis, SARD_FLOAT32);
    Value *first = OP(b, "Add", start, OP(b, "Floor", OP(b, "Mul", bins, extent)));
    Value *end = OP(b, "Add", start, OP(b, "Ceil", OP(b, "Mul", OP(b, "Add", bins, one), extent)));
    first = OP(b, "Max", first, build_scalar(b, SARD_FLOAT32, 0));
    end = OP(b, "Min", end, build_axis_size(b, x, axis, SARD_FLOAT32));
    Value *steps = build_counting_to_largest(b, OP(b, "Sub", end, first));
    Value *taps = OP(b, "Min", OP(b, "Add", first, steps), OP(b, "Sub", end, one));
    return (AxisTaps){build_clamped_indices(b, x, axis, taps),
                      build_cast(b, OP(b, "GreaterOrEqual", taps, first), x->facts.dtype)};
}

static void grad(const Grad *g) {
    Builder *b = g->builder;
    Value *x = build_widened(b, g->node->inputs[0]), *regions = g->node->inputs[REGIONS];
    Sampling sampling = {x, build_cast(b, build_region_column(b, regions, 0), SARD_INT64),
                         .takes_maximum = true, .rank = 2};
    for (int axis = 0; axis < 2; axis++)
        sampling.axes[axis] = build_axis_taps(b, g->node, x, axis);
    g->dx[0] = build_cast(b, build_pixel_gradient(b, &sampling, build_widened(b, g->dy[0])),
                          g->dy[0]->facts.dtype);
    g->dx[REGIONS] = build_filled_like(b, regions, 0);
}

OPERATORS(roi_pool) = {
    {.name = "MaxRoiPool", .oldest = 1, .infer = infer, .eval = eval, .grad = grad},
    END_OF_OPERATORS,
};
