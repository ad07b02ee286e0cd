#include "ir/downgrade.h"
#include "ir/eval.h"
#include "ir/padding.h"
#include "ops/index/positions.h"

#include <string.h>

enum { PADS_AS_INPUT = 11, WRAPS_SINCE = 19 };

/* Far more than any tensor's size, yet small enough that sums do not overflow. */
static const int64_t LARGEST_PAD = INT64_MAX / 4;

static const char *mode_name(const Node *node) {
    return node_string(node, "mode", "constant");
}

static const char *pads_name(const Node *node) {
    return node->opset == 1 ? "paddings" : "pads";
}

static Status pad_size(const Infer *in, Dim before, Dim after, Dim *size) {
    if (MIN(before.constant, after.constant) < -LARGEST_PAD ||
        MAX(before.constant, after.constant) > LARGEST_PAD)
        return INFER_FAIL(in, "a pad is too large");
    Dim padded = dim_add(in->symbols, *size, dim_add(in->symbols, before, after));
    bool is_fixed = dim_is_fixed(*size) && dim_is_fixed(before) && dim_is_fixed(after);
    if (is_fixed && pad_border(in->node) != BORDER_CONSTANT && padded.constant > 0 &&
        size->constant <= -MIN(before.constant, 0) - MIN(after.constant, 0))
        return INFER_FAIL(in, "the mode '%s' cannot pad an empty axis", mode_name(in->node));
    *size = padded;
    return SARD_OK;
}

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0], *value = infer_input(in, PAD_VALUE);
    if (pad_border(in->node) == BORDER_UNKNOWN)
        return INFER_FAIL(in, "the mode '%s' is not constant, reflect, edge or wrap",
                          mode_name(in->node));
    if (value && facts_fixed_count(value) > 1)
        return INFER_FAIL(in, "its value must have one element");
    DimList pads = {0}, shape = facts_shape(x);
    IntList fixed_pads, axes;
    ListState pads_state, axes_state;
    TRY(infer_list(in, pads_name(in->node), PADS_AS_INPUT, PAD_WIDTHS, &fixed_pads, &pads_state));
    TRY(infer_list(in, "axes", PADS_AS_INPUT, PAD_AXES, &axes, &axes_state));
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
    bool is_known = pads_state == LIST_KNOWN || facts_contents(infer_input(in, PAD_WIDTHS), &pads);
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
    return opset < WRAPS_SINCE && pad_border(node) == BORDER_WRAP;
}

static void downgrade(Builder *b, const Node *node, int opset, Value **results) {
    Value *x = node->inputs[0], *pads = node->inputs[PAD_WIDTHS],
          *value = node_input(node, PAD_VALUE);
    Attr axes = attr_from_ints(b, "axes", node_input(node, PAD_AXES));
    if (differs_at(node, opset))
        builder_fail(b, SARD_UNSUPPORTED, "opset %d lacks the mode 'wrap'", opset);
    if (node_input(node, PAD_AXES))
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
    Pool *pool;
    const Tensor *output;
    Interior box;
    int64_t strides[MAX_RANK];
} Filled;

static void *corner_at(const Filled *filled, int axis, int64_t position) {
    int64_t offset = offset_at(filled->output->rank, filled->box.start, filled->strides);
    return tensor_element(filled->output,
                          offset + (position - filled->box.start[axis]) * filled->strides[axis]);
}

/* Writes `count` layers of the box's cross-section, from `position` along the axis. */
static void write_layers(const Filled *filled, int axis, int64_t position, int64_t count,
                         const void *source, const int64_t *source_strides) {
    const Tensor *output = filled->output;
    int64_t shape[MAX_RANK];
    memcpy(shape, filled->box.shape, sizeof shape);
    shape[axis] = count;
    copy_strided(filled->pool, dtype_width(output->dtype), output->rank, shape, source,
                 source_strides, corner_at(filled, axis, position), filled->strides);
}

static Filled copy_interior(const Eval *e) {
    const Tensor *x = e->inputs[0], *y = e->outputs[0];
    Filled filled = {e->pool, y,
                     pad_interior(x, y, e->inputs[PAD_WIDTHS], eval_input(e, PAD_AXES))};
    int64_t strides[MAX_RANK];
    tensor_strides(x, strides);
    tensor_strides(filled.output, filled.strides);
    write_layers(&filled, 0, filled.box.start[0], filled.box.shape[0],
                 tensor_element(x, offset_at(x->rank, filled.box.skipped, strides)), strides);
    return filled;
}

static void fill_border(const Eval *e, const Filled *filled, int axis, int64_t first, int64_t end) {
    static const int64_t ZEROS[MAX_RANK] = {0};
    Border mode = pad_border(e->node);
    if (mode == BORDER_CONSTANT) {
        const Tensor *value = eval_input(e, PAD_VALUE);
        write_layers(filled, axis, first, end - first,
                     value && tensor_count(value) ? value->data : ZEROS, ZEROS);
        return;
    }
    int64_t start = filled->box.start[axis];
    for (int64_t position = first; position < end; position++) {
        int64_t source = start + border_source(mode, position - start, filled->box.shape[axis]);
        write_layers(filled, axis, position, 1, corner_at(filled, axis, source), filled->strides);
    }
}

static Status eval(const Eval *e) {
    const Tensor *y = e->outputs[0];
    Filled filled = copy_interior(e);
    for (int axis = y->rank - 1; axis >= 0; axis--) {
        fill_border(e, &filled, axis, 0, filled.box.start[axis]);
        fill_border(e, &filled, axis, filled.box.start[axis] + filled.box.shape[axis],
                    y->shape[axis]);
        filled.box.start[axis] = 0;
        filled.box.shape[axis] = y->shape[axis];
    }
    return SARD_OK;
}

static Value *value_gradient(const Grad *g) {
    Builder *b = g->builder;
    Value *x = g->node->inputs[0], *value = g->node->inputs[PAD_VALUE];
    if (pad_border(g->node) != BORDER_CONSTANT)
        return build_filled_like(b, value, 0);
    Value *is_border =
        build_pad(b, "constant", build_filled_like(b, x, 0), g->node->inputs[PAD_WIDTHS],
                  build_scalar_like(b, x, 1), node_input(g->node, PAD_AXES));
    Value *sum = build_reduce(b, "ReduceSum", OP(b, "Mul", g->dy[0], is_border),
                              axis_range(0, x->facts.rank), false);
    return build_reshape_like(b, sum, value);
}

static void grad(const Grad *g) {
    Builder *b = g->builder;
    Value *x = g->node->inputs[0], *pads = g->node->inputs[PAD_WIDTHS],
          *axes = node_input(g->node, PAD_AXES);
    if (node_input(g->node, PAD_VALUE) && g->needs[PAD_VALUE])
        g->dx[PAD_VALUE] = value_gradient(g);
    if (g->needs[0] && pad_border(g->node) == BORDER_CONSTANT) {
        g->dx[0] =
            build_pad(b, "constant", g->dy[0], OP(b, "Sub", build_int(b, 0), pads), NULL, axes);
    } else if (g->needs[0]) {
        g->dx[0] =
            OP_WITH(b, "ai.sard.PadGrad", g->node->attrs, g->dy[0], pads, build_shape(b, x), axes);
    }
}

/* PadGrad(dy, pads, shape, axes; mode) adds each element of dy where Pad took it from. */
static Status infer_pad_grad(Infer *in) {
    return infer_output_shaped_by(in, 0, in->inputs[0]->dtype, in->inputs[PAD_GRAD_SHAPE]);
}

static void expand_pad_grad(Builder *b, const Node *node, Value **results) {
    Value *shape = node->inputs[PAD_GRAD_SHAPE];
    Value *positions = build_pad(b, mode_name(node), build_positions(b, shape),
                                 node->inputs[PAD_WIDTHS], NULL, node_input(node, PAD_AXES));
    results[0] = build_sum_at_positions(b, node->inputs[0], positions, shape);
}

static void grad_pad_grad(const Grad *g) {
    g->dx[0] = build_pad(g->builder, mode_name(g->node), g->dy[0], g->node->inputs[PAD_WIDTHS],
                         NULL, node_input(g->node, PAD_AXES));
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
    {.name = "ai.sard.PadGrad",
     .infer = infer_pad_grad,
     .expand = expand_pad_grad,
     .grad = grad_pad_grad},
    END_OF_OPERATORS,
};
