/* ResizeGrad(dy, roi, scales, sizes, shape) takes Resize's attributes, and gives that shape. */
#include "ir/resizing.h"
#include "ops/index/positions.h"
#include "ops/resize/kernels.h"

static Status infer(Infer *in) {
    return infer_output_shaped_by(in, 0, in->inputs[0]->dtype, in->inputs[RESIZE_GRAD_SHAPE]);
}

static Value *picked(Builder *b, Value *list, Value *positions) {
    return list ? OP(b, "Gather", list, positions) : NULL;
}

static bool keeps_aspect(const Node *node, const ResizeOptions *options) {
    return node->inputs[RESIZE_SIZES] && options->aspect != ASPECT_STRETCH;
}

/* A Resize like the node's, of `count` axes from the second on. */
static Value *resize_columns(Builder *b, const Node *node, int count, Value *x, Value *roi,
                             Value *chosen) {
    static const char *const KEPT[] = {"mode",
                                       "nearest_mode",
                                       "coordinate_transformation_mode",
                                       "cubic_coeff_a",
                                       "exclude_outside",
                                       "antialias",
                                       "keep_aspect_ratio_policy"};
    static const int64_t AXES[] = {1, 2};
    Attr attrs[1 + COUNT_OF(KEPT)] = {attr_ints("axes", count, AXES)};
    size_t used = 1;
    for (size_t i = 0; i < COUNT_OF(KEPT); i++)
        if (node_attr(node, KEPT[i]))
            attrs[used++] = *node_attr(node, KEPT[i]);
    return OP_WITH(b, "Resize", ((Attrs){attrs, used}), x, roi,
                   picked(b, node->inputs[RESIZE_SCALES], chosen),
                   picked(b, node->inputs[RESIZE_SIZES], chosen));
}

/* Where the aspect ratio is kept, one axis sets the scale of all. So a third axis stands in for
 * that one, along which the identity is repeated. */
static Value *resize_with_leader(Builder *b, const Node *node, const ResizeOptions *options,
                                 int index, Value *identity, Value *roi) {
    Value *from = picked(b, node->inputs[RESIZE_GRAD_SHAPE],
                         build_ints(b, options->axes.count, options->axes.at));
    Value *ratios = OP(b, "Div", build_cast(b, node->inputs[RESIZE_SIZES], SARD_FLOAT64),
                       build_cast(b, from, SARD_FLOAT64));
    Value *leader = OP(b, options->aspect == ASPECT_NOT_LARGER ? "ArgMin" : "ArgMax", ratios);
    Value *repeated =
        OP(b, "Expand", OP(b, "Unsqueeze", identity, INTS(b, 2)), picked(b, from, leader));
    if (roi) {
        Value *whole = build_cast(b, INTS(b, 0, 1), roi->facts.dtype);
        roi = picked(b, build_concat(b, 0, VALUES(roi, whole)), INTS(b, 0, 2, 1, 3));
    }
    Value *resized = resize_columns(b, node, 2, repeated, roi,
                                    build_concat(b, 0, VALUES(INTS(b, index), leader)));
    return OP_WITH(b, "Gather", ATTRS(attr_int("axis", 2)), resized, build_int(b, 0));
}

/* Resizing the rows of an identity matrix gives the weight of each input in each output. */
static Value *build_weights(Builder *b, const Node *node, const ResizeOptions *options, int index) {
    const IntList *axes = &options->axes;
    Value *size = OP(b, "Gather", node->inputs[RESIZE_GRAD_SHAPE], build_int(b, axes->at[index]));
    Value *identity = build_cast(b, build_diagonal(b, size, size, 0), node->inputs[0]->facts.dtype);
    Value *roi = picked(b, node->inputs[RESIZE_ROI], INTS(b, index, axes->count + index));
    return keeps_aspect(node, options) ? resize_with_leader(b, node, options, index, identity, roi)
                                       : resize_columns(b, node, 1, identity, roi, INTS(b, index));
}

static bool is_unchanged(const Node *node, const ResizeOptions *options, int index) {
    const Value *scales = node->inputs[RESIZE_SCALES];
    int64_t axis = options->axes.at[index];
    if (options->mapping == MAP_CROP || keeps_aspect(node, options))
        return false;
    if (scales)
        return scales->facts.data && tensor_real_at(scales->facts.data, index) == 1;
    return dim_equal(node->inputs[0]->facts.dims[axis], node->outputs[0]->facts.dims[axis]);
}

static void expand(Builder *b, const Node *node, Value **results) {
    int rank = node->inputs[0]->facts.rank;
    ResizeOptions options;
    if (!builder_check(b, resize_options(node, rank, &options, b->error)))
        return;
    results[0] = node->inputs[0];
    for (int index = 0; index < options.axes.count; index++) {
        if (is_unchanged(node, &options, index))
            continue;
        int64_t swap[MAX_RANK], resized = options.axes.at[index];
        for (int axis = 0; axis < rank; axis++)
            swap[axis] = axis == resized ? rank - 1 : axis == rank - 1 ? resized : axis;
        Value *weights = build_swap_last_axes(b, build_weights(b, node, &options, index));
        Value *product = OP(b, "MatMul", build_transpose(b, results[0], swap), weights);
        results[0] = build_transpose(b, product, swap);
    }
}

OPERATORS(resize_grad) = {
    {.name = "ai.sard.ResizeGrad", .infer = infer, .eval = eval_resize_grad, .expand = expand},
    END_OF_OPERATORS,
};
