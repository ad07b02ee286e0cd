/* ResizeGrad(dy, roi, scales, sizes, shape) takes Resize's attributes, and gives that shape. */
#include "ops/index/positions.h"
#include "ops/resize/kernels.h"
#include "ops/resize/taps.h"

enum { GRAD_SHAPE = RESIZE_SIZES + 1 };

static Status infer(Infer *in) {
    return infer_output_shaped_by(in, 0, in->inputs[0]->dtype, in->inputs[GRAD_SHAPE]);
}

static Value *picked(Builder *b, Value *list, Value *positions) {
    return list ? OP(b, "Gather", list, positions) : NULL;
}

/* Resizing the rows of an identity matrix gives the weight of each input in each output. */
static Value *build_weights(Builder *b, const Node *node, const IntList *axes, int index) {
    static const char *const KEPT[] = {
        "mode",          "nearest_mode",    "coordinate_transformation_mode",
        "cubic_coeff_a", "exclude_outside", "antialias"};
    static const int64_t COLUMNS = 1;
    Attr attrs[1 + COUNT_OF(KEPT)] = {attr_ints("axes", 1, &COLUMNS)};
    size_t count = 1;
    for (size_t i = 0; i < COUNT_OF(KEPT); i++)
        if (node_attr(node, KEPT[i]))
            attrs[count++] = *node_attr(node, KEPT[i]);
    Value *size = OP(b, "Gather", node->inputs[GRAD_SHAPE], build_int(b, axes->at[index]));
    Value *identity = build_cast(b, build_diagonal(b, size, size, 0), node->inputs[0]->facts.dtype);
    Value *roi = picked(b, node->inputs[RESIZE_ROI], INTS(b, index, axes->count + index));
    return OP_WITH(b, "Resize", ((Attrs){attrs, count}), identity, roi,
                   picked(b, node->inputs[RESIZE_SCALES], INTS(b, index)),
                   picked(b, node->inputs[RESIZE_SIZES], INTS(b, index)));
}

static bool is_unchanged(const Node *node, const ResizeOptions *options, int index) {
    const Value *scales = node->inputs[RESIZE_SCALES];
    int64_t axis = options->axes.at[index];
    if (options->mapping == MAP_CROP)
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
    if (node->inputs[RESIZE_SIZES] && options.aspect != ASPECT_STRETCH)
        builder_fail(b, SARD_UNSUPPORTED,
                     "the gradient of a Resize that keeps the aspect ratio cannot be exported");
    results[0] = node->inputs[0];
    for (int index = 0; index < options.axes.count; index++) {
        if (is_unchanged(node, &options, index))
            continue;
        int64_t swap[MAX_RANK], resized = options.axes.at[index];
        for (int axis = 0; axis < rank; axis++)
            swap[axis] = axis == resized ? rank - 1 : axis == rank - 1 ? resized : axis;
        Value *weights = build_swap_last_axes(b, build_weights(b, node, &options.axes, index));
        Value *product = OP(b, "MatMul", build_transpose(b, results[0], swap), weights);
        results[0] = build_transpose(b, product, swap);
    }
}

OPERATORS(resize_grad) = {
    {.name = "ai.sard.ResizeGrad", .infer = infer, .eval = eval_resize_grad, .expand = expand},
    END_OF_OPERATORS,
};
