#include "ops/quantize/granularity.h"

#include <inttypes.h>

static int64_t block_size(const Node *node) {
    return node_int(node, "block_size", 0);
}

static int quantized_axis(const Node *node, int rank) {
    return normalised_axis(node_int(node, "axis", 1), rank);
}

static bool is_per_tensor(const Facts *scale) {
    return facts_fixed_count(scale) == 1;
}

static Status check_blocks(const Infer *in, const Facts *x, const Facts *scale, int axis) {
    DimList shape = facts_shape(x);
    shape.at[axis] = dim_ceil_divide(in->symbols, shape.at[axis], dim_of(block_size(in->node)));
    Facts expected = {.dtype = scale->dtype, .rank = shape.count, .dims = shape.at};
    if (facts_contradict(scale, &expected))
        return INFER_FAIL(in, "blocks of %" PRId64 " need a scale of the shape %s",
                          block_size(in->node), facts_shape_text(&expected).text);
    return SARD_OK;
}

Status granularity_check(const Infer *in) {
    const Facts *x = in->inputs[INPUT_DATA], *scale = in->inputs[INPUT_SCALE];
    const Facts *zero = infer_input(in, INPUT_ZERO);
    if (block_size(in->node) < 0 || block_size(in->node) > INT32_MAX)
        return INFER_FAIL(in, "its block_size, %" PRId64 ", is out of range", block_size(in->node));
    if (!facts_shape_is_fixed(scale) || (zero && !facts_shape_is_fixed(zero)))
        return SARD_OK;
    if (zero && !(is_per_tensor(scale) && is_per_tensor(zero)) && !facts_same_shape(scale, zero))
        return INFER_FAIL(in, "its zero point must have the shape of its scale");
    if (is_per_tensor(scale))
        return SARD_OK;
    int axis;
    TRY(infer_axis(in, node_int(in->node, "axis", 1), x->rank, &axis));
    if (block_size(in->node))
        return check_blocks(in, x, scale, axis);
    if (scale->rank != 1 || dim_differ(scale->dims[0], x->dims[axis]))
        return INFER_FAIL(in, "it needs one scale, or one for each of the %s positions on axis %d",
                          dim_text(x->dims[axis]).text, axis);
    return SARD_OK;
}

static Granularity layout_of(const Node *node, const Tensor *x, const Tensor *scale) {
    if (tensor_count(scale) == 1)
        return (Granularity){tensor_count(x), 1, tensor_count(x)};
    int axis = quantized_axis(node, x->rank);
    int64_t size = x->shape[axis], inner = tensor_span(x, axis + 1, x->rank);
    if (!block_size(node))
        return (Granularity){size, inner, 1, .block_stride = 1};
    return (Granularity){size, inner, block_size(node), scale->shape[axis] * inner, inner, 1};
}

Status granularity_of(const Eval *e, Granularity *granularity) {
    const Tensor *scale = e->inputs[INPUT_SCALE], *zero = eval_input(e, INPUT_ZERO);
    *granularity = layout_of(e->node, e->inputs[INPUT_DATA], scale);
    granularity->scales = eval_reals(e, scale);
    granularity->zeros = zero ? eval_reals(e, zero) : eval_zeros(e, tensor_count(scale));
    TRY_MEMORY(granularity->scales && granularity->zeros, e->error);
    return SARD_OK;
}

void granularity_fill(const Granularity *g, int64_t start, int64_t count, double *scales,
                      double *zeros) {
    int64_t step = g->inner > 1 ? g->inner_stride : 0;
    for (int64_t done = 0; done < count;) {
        int64_t j = (start + done) % g->inner, row = (start + done) / g->inner, i = row % g->size;
        int64_t at = row / g->size * g->outer_stride + i / g->block * g->block_stride + j * step;
        int64_t run = g->inner > 1 ? g->inner - j : MIN(g->block - i % g->block, g->size - i);
        for (int64_t end = MIN(done + run, count); done < end; done++, at += step) {
            scales[done] = g->scales[at];
            zeros[done] = g->zeros[at];
        }
    }
}

/* The axis, or -1 if one scale covers everything. */
static int axis_for_building(Builder *b, const Node *node) {
    const Facts *scale = &node->inputs[INPUT_SCALE]->facts;
    if (!facts_shape_is_fixed(scale))
        builder_fail(b, SARD_UNSUPPORTED, "the shape of its scale must be fixed");
    if (b->status != SARD_OK || is_per_tensor(scale))
        return -1;
    return quantized_axis(node, node->inputs[INPUT_DATA]->facts.rank);
}

Value *build_spread_parameter(Builder *b, const Node *node, Value *parameter) {
    Value *x = node->inputs[INPUT_DATA];
    int axis = axis_for_building(b, node), rank = x->facts.rank;
    if (axis < 0)
        return build_reshape(b, parameter, build_ints(b, 0, NULL));
    if (!block_size(node))
        return axis + 1 == rank
                   ? parameter
                   : OP(b, "Unsqueeze", parameter, build_axes(b, axis_range(1, rank - axis)));
    Value *size = OP(b, "Squeeze", build_sizes(b, x, axis, axis + 1));
    Value *positions = OP(b, "Range", build_int(b, 0), size, build_int(b, 1));
    return OP_WITH(b, "Gather", ATTRS(attr_int("axis", axis)), parameter,
                   OP(b, "Div", positions, build_int(b, block_size(node))));
}

static Value *sum_blocks(Builder *b, const Node *node, Value *terms, int axis) {
    Value *scale = node->inputs[INPUT_SCALE], *block = INTS(b, block_size(node));
    Value *whole = OP(b, "Mul", build_sizes(b, scale, axis, axis + 1), block);
    Value *missing = OP(b, "Sub", whole, build_sizes(b, terms, axis, axis + 1));
    Value *padded =
        OP(b, "Pad", terms, build_concat(b, 0, VALUES(INTS(b, 0), missing)), NULL, INTS(b, axis));
    Value *shape = build_concat(b, 0,
                                VALUES(build_sizes(b, scale, 0, axis + 1), block,
                                       build_sizes(b, scale, axis + 1, scale->facts.rank)));
    return build_reduce(b, "ReduceSum", build_reshape(b, padded, shape), 2U << axis, false);
}

Value *build_sum_by_scale(Builder *b, const Node *node, Value *terms) {
    int axis = axis_for_building(b, node);
    if (axis >= 0 && block_size(node))
        return sum_blocks(b, node, terms, axis);
    uint32_t summed = axis_range(0, terms->facts.rank) & ~axis_range(axis, axis + 1);
    return build_reshape_like(b, build_reduce(b, "ReduceSum", terms, summed, false),
                              node->inputs[INPUT_SCALE]);
}

Value *build_dequantized_as(Builder *b, const Node *node, Value *x, Value *scale, Value *zero) {
    Attrs attrs = ATTRS(attr_int("axis", node_int(node, "axis", 1)),
                        attr_int("block_size", block_size(node)));
    return OP_WITH(b, "DequantizeLinear", attrs, x, scale, zero);
}
