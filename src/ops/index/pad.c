/* Negative pads crop, and do so first: a reflection never sees what was cropped. */
#include "ir/downgrade.h"
#include "ir/eval.h"
#include "ops/index/positions.h"

#include <string.h>

enum { PADS_AS_INPUT = 11, WRAPS_SINCE = 19 };
enum { PADS = 1, VALUE, AXES };

typedef enum Mode { MODE_CONSTANT, MODE_REFLECT, MODE_EDGE, MODE_WRAP, MODE_UNKNOWN } Mode;

/* Far more than any tensor's size, yet small enough that sums do not overflow. */
static const int64_t LARGEST_PAD = INT64_MAX / 4;

static const char *mode_name(const Node *node) {
    return node_string(node, "mode", "constant");
}

static const char *pads_name(const Node *node) {
    return node->opset == 1 ? "paddings" : "pads";
}

static Mode mode_of(const Node *node) {
    static const char *const NAMES[MODE_UNKNOWN] = {"constant", "reflect", "edge", "wrap"};
    int mode = 0;
    while (mode < MODE_UNKNOWN && strcmp(mode_name(node), NAMES[mode]) != 0)
        mode++;
    return (Mode)mode;
}

static Status pad_size(const Infer *in, Dim before, Dim after, Dim *size) {
    if (MIN(before.constant, after.constant) < -LARGEST_PAD ||
        MAX(before.constant, after.constant) > LARGEST_PAD)
        return INFER_FAIL(in, "a pad is too large");
    Dim padded = dim_add(in->symbols, *size, dim_add(in->symbols, before, after));
    bool is_fixed = dim_is_fixed(*size) && dim_is_fixed(before) && dim_is_fixed(after);
    if (is_fixed && mode_of(in->node) != MODE_CONSTANT && padded.constant > 0 &&
        size->constant <= -MIN(before.constant, 0) - MIN(after.constant, 0))
        return INFER_FAIL(in, "the mode '%s' cannot pad an empty axis", mode_name(in->node));
    *size = padded;
    return SARD_OK;
}

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0], *value = infer_input(in, VALUE);
    if (mode_of(in->node) == MODE_UNKNOWN)
        return INFER_FAIL(in, "the mode '%s' is not constant, reflect, edge or wrap",
                          mode_name(in->node));
    if (value && facts_fixed_count(value) > 1)
        return INFER_FAIL(in, "its value must have one element");
    DimList pads = {0}, shape = facts_shape(x);
    IntList fixed_pads, axes;
    ListState pads_state, axes_state;
    TRY(infer_list(in, pads_name(in->node), PADS_AS_INPUT, PADS, &fixed_pads, &pads_state));
    TRY(infer_list(in, "axes", PADS_AS_INPUT, AXES, &axes, &axes_state));
    if (axes_state == LIST_UNKNOWN || fixed_pads.count < 0)
        return infer_output_unsized(in, 0, x->dtype, x->rank);
    for (; axes_state == LIST_ABSENT && axes.count < x->rank; axes.count++)
        axes.at[axes.count] = axes.count;
    uint32_t padded;
    TRY(infer_axes(in, &axes, x->rank, &padded));
    if (fixed_pads.count != 2 * axes.count)
        return INFER_FAIL(in, "it needs %d pads, not %d", 2 * axes.count, fixed_pads.count);
    for (int i = 0; pads_state == LIST_KNOWN && i < fixed_pads.count; i++)
        pads.at[i] = dim_of(fixed_pads.at[i]);
    bool is_known = pads_state == LIST_KNOWN || facts_contents(infer_input(in, PADS), &pads);
    for (int i = 0; i < axes.count; i++) {
        Dim *size = &shape.at[normalised_axis(axes.at[i], x->rank)];
        if (is_known)
            TRY(pad_size(in, pads.at[i], pads.at[axes.count + i], size));
        else
            *size = dim_unknown(in->symbols);
    }
    return infer_output(in, 0, x->dtype, shape.count, shape.at);
}

static Value *build_pad(Builder *b, const char *mode, Value *x, Value *pads, Value *value,
                        Value *axes) {
    return OP_WITH(b, "Pad", ATTRS(attr_string("mode", mode)), x, pads, value, axes);
}

static void upgrade(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0], *value = build_scalar_like(b, x, node_float(node, "value", 0));
    results[0] =
        build_pad(b, mode_name(node), x, build_attr_ints(b, node, pads_name(node)), value, NULL);
}

static bool differs_at(const Node *node, int opset) {
    return opset < WRAPS_SINCE && mode_of(node) == MODE_WRAP;
}

static void downgrade(Builder *b, const Node *node, int opset, Value **results) {
    Value *x = node->inputs[0], *pads = node->inputs[PADS], *value = node_input(node, VALUE);
    Attr axes = attr_from_ints(b, "axes", node_input(node, AXES));
    if (differs_at(node, opset))
        builder_fail(b, SARD_UNSUPPORTED, "opset %d lacks the mode 'wrap'", opset);
    if (node_input(node, AXES))
        pads = build_for_all_axes(b, x, &axes, pads, INTS(b, 0), 2);
    if (opset >= PADS_AS_INPUT)
        build_respelled(b, node, opset, NO_ATTRS, VALUES(x, pads, value), results);
    else
        build_respelled(b, node, opset,
                        ATTRS(attr_from_ints(b, "pads", pads), attr_from_float(b, "value", value)),
                        &x, 1, results);
}

/* The box of the output that is filled so far. It starts as the input, and grows axis by axis. */
typedef struct Filled {
    const Tensor *output;
    int64_t strides[MAX_RANK], start[MAX_RANK], shape[MAX_RANK];
} Filled;

static void *corner_at(const Filled *filled, int axis, int64_t position) {
    int64_t offset = offset_at(filled->output->rank, filled->start, filled->strides);
    return tensor_element(filled->output,
                          offset + (position - filled->start[axis]) * filled->strides[axis]);
}

/* Writes `count` layers of the box's cross-section, from `position` along the axis. */
static void write_layers(const Filled *filled, int axis, int64_t position, int64_t count,
                         const void *source, const int64_t *source_strides) {
    const Tensor *output = filled->output;
    int64_t shape[MAX_RANK];
    memcpy(shape, filled->shape, sizeof shape);
    shape[axis] = count;
    copy_strided(dtype_width(output->dtype), output->rank, shape, source, source_strides,
                 corner_at(filled, axis, position), filled->strides);
}

static Filled copy_interior(const Eval *e) {
    const Tensor *x = e->inputs[0], *axes = eval_input(e, AXES);
    Filled filled = {.output = e->outputs[0]};
    int64_t before[MAX_RANK] = {0}, skipped[MAX_RANK], strides[MAX_RANK];
    for (int64_t i = 0; i < tensor_count(e->inputs[PADS]) / 2; i++)
        before[normalised_axis(axes ? tensor_int_at(axes, i) : i, x->rank)] =
            tensor_int_at(e->inputs[PADS], i);
    for (int axis = 0; axis < x->rank; axis++) {
        int64_t size = filled.output->shape[axis];
        skipped[axis] = MIN(MAX(-before[axis], 0), x->shape[axis]);
        filled.start[axis] = MIN(MAX(before[axis], 0), size);
        filled.shape[axis] = MIN(x->shape[axis] - skipped[axis], size - filled.start[axis]);
    }
    tensor_strides(x, strides);
    tensor_strides(filled.output, filled.strides);
    write_layers(&filled, 0, filled.start[0], filled.shape[0],
                 tensor_element(x, offset_at(x->rank, skipped, strides)), strides);
    return filled;
}

/* Which of `size` elements stands at a position outside them. */
static int64_t source_position(Mode mode, int64_t position, int64_t size) {
    if (mode == MODE_EDGE || size == 1)
        return position < 0 ? 0 : size - 1;
    int64_t period = mode == MODE_WRAP ? size : 2 * (size - 1);
    int64_t phase = (position % period + period) % period;
    return phase < size ? phase : period - phase;
}

static void fill_border(const Eval *e, const Filled *filled, int axis, int64_t first, int64_t end) {
    static const int64_t ZEROS[MAX_RANK] = {0};
    Mode mode = mode_of(e->node);
    if (mode == MODE_CONSTANT) {
        const Tensor *value = eval_input(e, VALUE);
        write_layers(filled, axis, first, end - first,
                     value && tensor_count(value) ? value->data : ZEROS, ZEROS);
        return;
    }
    int64_t start = filled->start[axis];
    for (int64_t position = first; position < end; position++) {
        int64_t source = start + source_position(mode, position - start, filled->shape[axis]);
        write_layers(filled, axis, position, 1, corner_at(filled, axis, source), filled->strides);
    }
}

static Status eval(const Eval *e) {
    const Tensor *y = e->outputs[0];
    Filled filled = copy_interior(e);
    for (int axis = y->rank - 1; axis >= 0; axis--) {
        fill_border(e, &filled, axis, 0, filled.start[axis]);
        fill_border(e, &filled, axis, filled.start[axis] + filled.shape[axis], y->shape[axis]);
        filled.start[axis] = 0;
        filled.shape[axis] = y->shape[axis];
    }
    return SARD_OK;
}

static Value *value_gradient(const Grad *g) {
    Builder *b = g->builder;
    Value *x = g->node->inputs[0], *value = g->node->inputs[VALUE];
    if (mode_of(g->node) != MODE_CONSTANT)
        return build_filled_like(b, value, 0);
    Value *is_border = build_pad(b, "constant", build_filled_like(b, x, 0), g->node->inputs[PADS],
                                 build_scalar_like(b, x, 1), node_input(g->node, AXES));
    Value *sum = build_reduce(b, "ReduceSum", OP(b, "Mul", g->dy[0], is_border),
                              axis_range(0, x->facts.rank), false);
    return build_reshape_like(b, sum, value);
}

static void grad(const Grad *g) {
    Builder *b = g->builder;
    Value *x = g->node->inputs[0], *pads = g->node->inputs[PADS], *axes = node_input(g->node, AXES);
    if (node_input(g->node, VALUE) && g->needs[VALUE])
        g->dx[VALUE] = value_gradient(g);
    if (g->needs[0] && mode_of(g->node) == MODE_CONSTANT) {
        g->dx[0] =
            build_pad(b, "constant", g->dy[0], OP(b, "Sub", build_int(b, 0), pads), NULL, axes);
    } else if (g->needs[0]) {
        Value *shape = build_shape(b, x);
        Value *positions =
            build_pad(b, mode_name(g->node), build_positions(b, shape), pads, NULL, axes);
        g->dx[0] = build_sum_at_positions(b, g->dy[0], positions, shape);
    }
}

OPERATORS(pad) = {
    {.name = "Pad",
     .oldest = 1,
     .newest_since = PADS_AS_INPUT,
     .traits = OP_REARRANGES | OP_MOVES_DATA,
     .infer = infer,
     .upgrade = upgrade,
     .downgrade = downgrade,
     .differs_at = differs_at,
     .eval = eval,
     .grad = grad},
    END_OF_OPERATORS,
};
