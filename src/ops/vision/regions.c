#include "ops/vision/regions.h"

#include "ops/index/positions.h"

#include <inttypes.h>
#include <math.h>

Status infer_regions(Infer *in, int columns, const int64_t *bins) {
    const Facts *x = in->inputs[0], *regions = in->inputs[REGIONS];
    if (x->rank != 4)
        return INFER_FAIL(in, "its input must have the shape [batch, channels, height, width]");
    TRY(infer_check_image(in));
    if (regions->rank != 2 || dim_differ(regions->dims[1], dim_of(columns)))
        return INFER_FAIL(in, "its rois must have the shape [regions, %d]", columns);
    if (bins[0] < 1 || bins[1] < 1)
        return INFER_FAIL(in, "its output's height and width must be positive");
    return infer_output(in, 0, x->dtype, 4,
                        (Dim[]){regions->dims[0], x->dims[1], dim_of(bins[0]), dim_of(bins[1])});
}

static Status check_region(const Eval *e, int64_t number, const double *region, int64_t image) {
    if (image < 0 || image >= e->inputs[0]->shape[0])
        return EVAL_FAIL(e,
                         "region %" PRId64 " is in image %" PRId64 ", but the batch has %" PRId64,
                         number, image, e->inputs[0]->shape[0]);
    for (int64_t i = 0; i < e->inputs[REGIONS]->shape[1]; i++)
        if (!isfinite(region[i]))
            return EVAL_FAIL(e, "region %" PRId64 " is not finite", number);
    return SARD_OK;
}

static TapSpan taps_of_bin(const BinTaps *bins, int64_t bin) {
    size_t count = bins->starts[bin + 1] - bins->starts[bin];
    return (TapSpan){count ? bins->taps.items + bins->starts[bin] : NULL, count};
}

Status eval_regions(const Eval *e, const int64_t *images, BinFinder find, bool takes_maximum) {
    const int64_t *shape = e->outputs[0]->shape;
    const double *region = eval_reals(e, e->inputs[REGIONS]);
    BinTaps rows = {.starts = NEW_ARRAY(e->scratch, size_t, shape[2] + 1)};
    BinTaps columns = {.starts = NEW_ARRAY(e->scratch, size_t, shape[3] + 1)};
    TRY_MEMORY(images && region && rows.starts && columns.starts, e->error);
    Sampler sampler;
    TRY(sampler_init(&sampler, e, takes_maximum));
    for (int64_t i = 0; i < shape[0]; i++, region += e->inputs[REGIONS]->shape[1]) {
        TRY(check_region(e, i, region, images[i]));
        rows.taps.count = columns.taps.count = 0;
        TRY(find(e, region, 0, &rows));
        TRY(find(e, region, 1, &columns));
        sampler_start(&sampler, i, images[i]);
        for (int64_t row = 0; row < shape[2]; row++)
            for (int64_t column = 0; column < shape[3]; column++)
                TRY(sampler_add(
                    &sampler, (TapSpan[]){taps_of_bin(&rows, row), taps_of_bin(&columns, column)}));
    }
    return SARD_OK;
}

Value *build_region_column(Builder *b, Value *regions, int column) {
    Value *values = OP_WITH(b, "Gather", ATTRS(attr_int("axis", 1)), regions, build_int(b, column));
    return OP(b, "Unsqueeze", values, INTS(b, 1, 2, 3));
}

Value *build_bin_numbers(Builder *b, const Node *node, int axis, DType dtype) {
    Value *numbers = build_counting(b, build_axis_size(b, node->outputs[0], axis, SARD_INT64));
    return OP(b, "Unsqueeze", build_cast(b, numbers, dtype),
              build_axes(b, axis_range(1, 3 - axis)));
}

Value *build_counting_to_largest(Builder *b, Value *counts) {
    Value *largest = OP_WITH(b, "ReduceMax", ATTRS(attr_int("keepdims", 0)), counts);
    largest = OP(b, "Max", largest, build_scalar_like(b, counts, 1));
    return build_cast(b, build_counting(b, build_cast(b, largest, SARD_INT64)),
                      counts->facts.dtype);
}
