/* DeformConv samples the input at every tap of every window, and multiplies that by the weight. */
#include "ops/window/coordinates.h"

#include <inttypes.h>

enum { WEIGHT = 1, OFFSET, BIAS, MASK };

/* The shape is that of a Conv of the input, the weight and the bias. */
static Status infer_as_conv(Infer *in) {
    Infer conv = *in;
    conv.inputs = (const Facts *[]){in->inputs[0], in->inputs[WEIGHT], infer_input(in, BIAS)};
    conv.input_count = 3;
    return op_find("Conv")->infer(&conv);
}

static Status infer(Infer *in) {
    TRY(infer_as_conv(in));
    const Facts *x = in->inputs[0], *mask = infer_input(in, MASK);
    int64_t groups = node_int(in->node, "offset_group", 1);
    if (groups < 1 || groups > INT32_MAX ||
        (dim_is_fixed(x->dims[1]) && x->dims[1].constant % groups != 0))
        return INFER_FAIL(in, "the input's %s channels do not form %" PRId64 " offset groups",
                          dim_text(x->dims[1]).text, groups);
    Dim taps = dim_product(in->symbols, in->inputs[WEIGHT]->dims + 2, x->rank - 2);
    DimList shape = facts_shape(&in->outputs[0]);
    shape.at[1] = dim_multiply(in->symbols, taps, dim_of(groups));
    if (mask)
        TRY(infer_same_shape(in, mask, shape.count, shape.at));
    shape.at[1] = dim_multiply(in->symbols, shape.at[1], dim_of(x->rank - 2));
    return infer_same_shape(in, in->inputs[OFFSET], shape.count, shape.at);
}

#define RESHAPED(b, x, ...) build_reshape(b, x, build_concat(b, 0, VALUES(__VA_ARGS__)))

/* Sizes are vectors of one element. */
typedef struct Geometry {
    Settings settings;
    Extents extents;
    Value *batch, *taps, *windows;
} Geometry;

static Geometry geometry_of(Builder *b, const Node *node) {
    Value *x = node->inputs[0], *w = node->inputs[WEIGHT];
    int rank = x->facts.rank - 2;
    Settings settings = settings_of(node, rank);
    Value *one = build_int(b, 1);
    Extents extents = {build_spatial_sizes(b, x), build_spatial_sizes(b, w), one};
    Value *pads =
        OP(b, "Add", build_ints(b, rank, settings.pads), build_ints(b, rank, settings.pads + rank));
    Value *room =
        OP(b, "Sub", OP(b, "Add", extents.input, pads), build_span(b, &settings, extents));
    extents.output = OP(b, "Add", OP(b, "Div", room, build_ints(b, rank, settings.strides)), one);
    return (Geometry){settings, extents, build_sizes(b, x, 0, 1),
                      build_box_layout(b, extents.kernel, rank).count,
                      build_box_layout(b, extents.output, rank).count};
}

/* [batch * offset groups, channels of a group, taps, windows] */
static Value *build_columns(Builder *b, const Node *node, const Geometry *geometry) {
    Value *x = node->inputs[0], *mask = node_input(node, MASK);
    Value *taps = geometry->taps, *windows = geometry->windows;
    Value *groups = INTS(b, node_int(node, "offset_group", 1));
    Value *images = OP(b, "Mul", geometry->batch, groups);
    int rank = geometry->settings.rank;
    Value *offsets =
        RESHAPED(b, build_widened(b, node->inputs[OFFSET]), images, taps, INTS(b, rank), windows);
    Value *undeformed =
        OP(b, "Sub", build_tap_coordinates(b, &geometry->settings, geometry->extents),
           build_ints(b, rank, geometry->settings.pads));
    Value *grid = OP(b, "Add", build_swap_last_axes(b, offsets),
                     build_cast(b, undeformed, offsets->facts.dtype));
    Value *depth = OP(b, "Div", build_sizes(b, x, 1, 2), groups);
    Value *columns =
        OP(b, "ai.sard.SamplePixels", RESHAPED(b, x, images, depth, geometry->extents.input), grid);
    return mask ? OP(b, "Mul", columns, RESHAPED(b, mask, images, INTS(b, 1), taps, windows))
                : columns;
}

static void expand(Builder *b, const Node *node, Value **results) {
    Geometry geometry = geometry_of(b, node);
    Value *w = node->inputs[WEIGHT], *bias = node_input(node, BIAS);
    Value *groups = INTS(b, node_int(node, "group", 1)), *filters = build_sizes(b, w, 0, 1);
    Value *filter_size = OP(b, "Mul", build_sizes(b, w, 1, 2), geometry.taps);
    Value *columns = RESHAPED(b, build_columns(b, node, &geometry), geometry.batch, groups,
                              filter_size, geometry.windows);
    Value *y = OP(b, "MatMul", RESHAPED(b, w, groups, OP(b, "Div", filters, groups), filter_size),
                  columns);
    y = RESHAPED(b, y, geometry.batch, filters, geometry.extents.output);
    Value *spatial_axes = build_axes(b, axis_range(1, geometry.settings.rank + 1));
    results[0] = bias ? OP(b, "Add", y, OP(b, "Unsqueeze", bias, spatial_axes)) : y;
}

OPERATORS(deform_conv) = {
    {.name = "DeformConv",
     .oldest = 19,
     .roles = {[WEIGHT] = ROLE_WEIGHT, [BIAS] = ROLE_WEIGHT},
     .infer = infer,
     .expand = expand},
    END_OF_OPERATORS,
};
