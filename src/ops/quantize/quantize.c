/* QuantizeLinear, DequantizeLinear and DynamicQuantizeLinear; and FakeQuantize, which is one of the
 * quantizers followed by its inverse, and has the straight-through gradient. */
#include "ir/downgrade.h"
#include "ir/minifloat.h"
#include "ops/quantize/granularity.h"
#include "ops/quantize/types.h"

#include <inttypes.h>

enum { PER_AXIS_SINCE = 13, WIDE_LEVELS_SINCE = 21 };
enum { BLOCK = 256 };

/* The attribute `name`, which must be one of the types in `allowed` if it is set. */
static Status infer_type_attr(const Infer *in, const char *name, uint64_t allowed, DType *dtype) {
    int64_t value = node_int(in->node, name, 0);
    if (value < 0 || value >= 64 || (value && !(allowed & SCHEMA_TYPE(value))))
        return INFER_FAIL(in, "its %s cannot be %" PRId64, name, value);
    *dtype = value ? (DType)value : *dtype;
    return SARD_OK;
}

static Status infer_result(Infer *in, DType dtype) {
    const Facts *x = in->inputs[INPUT_DATA];
    if (node_attr(in->node, "output_dtype"))
        TRY(infer_type_attr(in, "output_dtype", node_schema(in->node)->outputs[0].dtypes, &dtype));
    TRY(granularity_check(in));
    return infer_output(in, 0, dtype, x->rank, x->dims);
}

static Status infer_quantize(Infer *in) {
    const Facts *zero = infer_input(in, INPUT_ZERO);
    DType precision = SARD_UNDEFINED;
    TRY(infer_type_attr(in, "precision", SCHEMA_FLOATS, &precision));
    TRY(infer_result(in, zero ? zero->dtype : SARD_UINT8));
    if (zero && zero->dtype != in->outputs[0].dtype)
        return INFER_FAIL(in, "its output_dtype is not the type of its zero point");
    return SARD_OK;
}

static void round_to(DType dtype, double *reals, int64_t count) {
    double rounded[BLOCK];
    narrow_from_reals(dtype, reals, count, rounded);
    widen_to_reals(dtype, rounded, count, reals);
}

static DType division_type(const Eval *e) {
    DType x = e->inputs[INPUT_DATA]->dtype, scale = e->inputs[INPUT_SCALE]->dtype;
    if (node_int(e->node, "precision", 0))
        return (DType)node_int(e->node, "precision", 0);
    if (dtype_is(scale, TYPES_FLOAT))
        return scale;
    return x == SARD_INT32 ? SARD_FLOAT64 : SARD_FLOAT32;
}

/* NaN becomes the lowest integer. */
static void to_integers(TypeRange range, const double *zeros, double *reals, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        double level = round_to_even(reals[i]) + zeros[i];
        reals[i] = level > range.lowest ? MIN(level, range.highest) : range.lowest;
    }
}

static void to_floats(double largest, const double *zeros, double *reals, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        double level = zeros[i] == 0 ? reals[i] : reals[i] + zeros[i];
        reals[i] = fabs(level) > largest ? copysign(largest, level) : level;
    }
}

static Status eval_quantize(const Eval *e) {
    const Tensor *x = e->inputs[INPUT_DATA], *y = e->outputs[0];
    DType precision = division_type(e);
    TypeRange range = dtype_range(y->dtype);
    double largest = node_int(e->node, "saturate", 1) ? range.highest : INFINITY;
    Granularity granularity;
    TRY(granularity_of(e, &granularity));
    for (int64_t start = 0, total = tensor_count(x); start < total; start += BLOCK) {
        int64_t count = MIN(total - start, BLOCK);
        double reals[BLOCK], scales[BLOCK], zeros[BLOCK];
        granularity_fill(&granularity, start, count, scales, zeros);
        widen_to_reals(x->dtype, tensor_element(x, start), count, reals);
        if (x->dtype != precision)
            round_to(precision, reals, count);
        if (e->inputs[INPUT_SCALE]->dtype != precision)
            round_to(precision, scales, count);
        for (int64_t i = 0; i < count; i++)
            reals[i] /= scales[i];
        round_to(precision, reals, count);
        if (dtype_is(y->dtype, TYPES_NARROW_FLOAT))
            to_floats(largest, zeros, reals, count);
        else
            to_integers(range, zeros, reals, count);
        narrow_from_reals(y->dtype, reals, count, tensor_element(y, start));
    }
    return SARD_OK;
}

static Status infer_dequantize(Infer *in) {
    DType scale = in->inputs[INPUT_SCALE]->dtype;
    return infer_result(in, dtype_is(scale, TYPES_FLOAT) ? scale : SARD_FLOAT32);
}

static Status eval_dequantize(const Eval *e) {
    const Tensor *x = e->inputs[INPUT_DATA], *y = e->outputs[0];
    Granularity granularity;
    TRY(granularity_of(e, &granularity));
    for (int64_t start = 0, total = tensor_count(x); start < total; start += BLOCK) {
        int64_t count = MIN(total - start, BLOCK);
        double reals[BLOCK], scales[BLOCK], zeros[BLOCK];
        granularity_fill(&granularity, start, count, scales, zeros);
        widen_to_reals(x->dtype, tensor_element(x, start), count, reals);
        for (int64_t i = 0; i < count; i++)
            reals[i] = (reals[i] - zeros[i]) * scales[i];
        narrow_from_reals(y->dtype, reals, count, tensor_element(y, start));
    }
    return SARD_OK;
}

static void grad_dequantize(const Grad *g) {
    Builder *b = g->builder;
    const Node *node = g->node;
    Value *scale = node->inputs[INPUT_SCALE], *ones = build_filled_like(b, scale, 1);
    Value *levels =
        build_dequantized_as(b, node, node->inputs[INPUT_DATA], ones, node_input(node, INPUT_ZERO));
    Value *dy = build_cast(b, g->dy[0], scale->facts.dtype);
    g->dx[INPUT_SCALE] = build_sum_by_scale(b, node, OP(b, "Mul", dy, levels));
}

static Status infer_dynamic(Infer *in) {
    const Facts *x = in->inputs[0];
    TRY(infer_output(in, 1, SARD_FLOAT32, 0, NULL));
    TRY(infer_output(in, 2, SARD_UINT8, 0, NULL));
    return infer_output(in, 0, SARD_UINT8, x->rank, x->dims);
}

static float float_at(const char *data, int64_t index) {
    float value;
    memcpy(&value, data + index * (int64_t)sizeof value, sizeof value);
    return value;
}

/* Of the elements and zero. It goes several at a time, so that the compiler can use vectors. */
static void find_extremes(const char *data, int64_t count, float *lowest, float *highest) {
    enum { LANES = 8 };
    float low[LANES] = {0}, high[LANES] = {0};
    int64_t done = 0;
    for (; done + LANES <= count; done += LANES) {
        for (int lane = 0; lane < LANES; lane++) {
            low[lane] = MIN(float_at(data, done + lane), low[lane]);
            high[lane] = MAX(float_at(data, done + lane), high[lane]);
        }
    }
    *lowest = *highest = 0;
    for (int lane = 0; lane < LANES; lane++) {
        float last = done + lane < count ? float_at(data, done + lane) : 0;
        *lowest = fminf(*lowest, fminf(low[lane], last));
        *highest = fmaxf(*highest, fmaxf(high[lane], last));
    }
}

static uint8_t to_byte(float quotient, float zero) {
    float level = quotient + 0x1.8p23F - 0x1.8p23F + zero;
    return (uint8_t)(level > 0 ? MIN(level, (float)UINT8_MAX) : 0);
}

static Status eval_dynamic(const Eval *e) {
    const char *x = e->inputs[0]->data;
    uint8_t *y = e->outputs[0]->data;
    int64_t count = tensor_count(e->inputs[0]);
    float lowest, highest;
    find_extremes(x, count, &lowest, &highest);
    float scale = highest > lowest ? (highest - lowest) / UINT8_MAX : 1;
    float zero = to_byte(-lowest / scale, 0);
    for (int64_t i = 0; i < count; i++)
        y[i] = to_byte(float_at(x, i) / scale, zero);
    TRY(eval_store_reals(e, 1, &(double){scale}));
    return eval_store_reals(e, 2, &(double){zero});
}

/* FakeQuantize has QuantizeLinear's inputs and attributes. With no scale, it is dynamic. */
static Status infer_fake(Infer *in) {
    if (in->input_count > INPUT_SCALE)
        TRY(granularity_check(in));
    return infer_like_input(in);
}

static void expand_fake(Builder *b, const Node *node, Value **results) {
    Value *parts[] = {NULL, node_input(node, INPUT_SCALE), node_input(node, INPUT_ZERO)};
    bool is_dynamic = !parts[INPUT_SCALE];
    build_node(b, is_dynamic ? "DynamicQuantizeLinear" : "QuantizeLinear", node->attrs,
               node->inputs, node->input_count, parts, is_dynamic ? 3 : 1);
    results[0] =
        build_dequantized_as(b, node, parts[INPUT_DATA], parts[INPUT_SCALE], parts[INPUT_ZERO]);
}

/* Where quantizing x does not saturate. */
static Value *is_in_range(Builder *b, const Node *node, Value *scale) {
    Value *x = node->inputs[INPUT_DATA], *zero = node_input(node, INPUT_ZERO);
    int64_t stated = node_int(node, "output_dtype", 0);
    DType dtype = zero ? zero->facts.dtype : stated ? (DType)stated : SARD_UINT8;
    Value *level = build_widened(b, OP(b, "Div", x, scale));
    if (!dtype_is(dtype, TYPES_NARROW_FLOAT))
        level = OP(b, "Round", level);
    if (zero)
        level =
            OP(b, "Add", level, build_spread_parameter(b, node, build_cast(b, zero, SARD_FLOAT32)));
    TypeRange range = dtype_range(dtype);
    return OP(b, "And", OP(b, "GreaterOrEqual", level, build_scalar_like(b, level, range.lowest)),
              OP(b, "LessOrEqual", level, build_scalar_like(b, level, range.highest)));
}

/* Rounding counts as the identity. A dynamic range covers the input, and counts as constant. */
static void grad_fake(const Grad *g) {
    Builder *b = g->builder;
    const Node *node = g->node;
    Value *x = node->inputs[INPUT_DATA], *dy = g->dy[0];
    g->dx[INPUT_DATA] = dy;
    if (node->input_count == 1)
        return;
    Value *scale = build_spread_parameter(b, node, node->inputs[INPUT_SCALE]);
    Value *passes = is_in_range(b, node, scale), *nothing = build_scalar_like(b, x, 0);
    g->dx[INPUT_DATA] = OP(b, "Where", passes, dy, nothing);
    if (!g->needs[INPUT_SCALE])
        return;
    Value *moved = OP(b, "Sub", node->outputs[0], OP(b, "Where", passes, x, nothing));
    g->dx[INPUT_SCALE] = build_sum_by_scale(b, node, OP(b, "Mul", dy, OP(b, "Div", moved, scale)));
}

static void expand_to_standard(Builder *b, const Node *node, Value **results) {
    results[0] = build_value(b, node->type, node->attrs, node->inputs, node->input_count);
}

/* The defaults of `axis` and `block_size` do not show that a node needs them. */
static bool differs_at(const Node *node, int opset) {
    const Facts *scale = &node->inputs[1]->facts;
    bool has_wide_levels = dtype_is(node->inputs[0]->facts.dtype, TYPES_INTEGER) &&
                           dtype_bits(node->inputs[0]->facts.dtype) == 16;
    return (opset < PER_AXIS_SINCE && node->opset >= PER_AXIS_SINCE &&
            facts_fixed_count(scale) != 1) ||
           (opset < WIDE_LEVELS_SINCE && has_wide_levels);
}

/* With one scale, the axis does not matter. */
static void downgrade(Builder *b, const Node *node, int opset, Value **results) {
    if (differs_at(node, opset))
        builder_fail(b, SARD_UNSUPPORTED, "opset %d lacks its kind of quantization", opset);
    build_respelled(b, node, opset, opset < PER_AXIS_SINCE ? ATTRS(attr_omitted("axis")) : NO_ATTRS,
                    node->inputs, node->input_count, results);
}

#define MICROSOFT_LEVELS                                                                           \
    (BYTE_TYPES | NIBBLE_TYPES | SCHEMA_TYPE(SARD_INT16) | SCHEMA_TYPE(SARD_UINT16))

OPERATORS(quantize) = {
    {.name = "QuantizeLinear",
     .oldest = 10,
     .traits = OP_QUANTIZES,
     .roles = {ROLE_WEIGHT},
     .infer = infer_quantize,
     .differs_at = differs_at,
     .downgrade = downgrade,
     .eval = eval_quantize,
     .no_grad = "it has one only together with a DequantizeLinear"},
    {.name = "DequantizeLinear",
     .oldest = 10,
     .infer = infer_dequantize,
     .differs_at = differs_at,
     .downgrade = downgrade,
     .eval = eval_dequantize,
     .grad = grad_dequantize},
    {.name = "DynamicQuantizeLinear",
     .oldest = 11,
     .traits = OP_QUANTIZES,
     .infer = infer_dynamic,
     .eval = eval_dynamic,
     .no_grad = "it has one only together with the product or DequantizeLinear that reads it"},
    {.name = "ai.sard.FakeQuantize", .infer = infer_fake, .expand = expand_fake, .grad = grad_fake},
    {.name = "com.microsoft.QuantizeLinear",
     .oldest = 1,
     .roles = {ROLE_WEIGHT},
     .schema = SCHEMA(SCHEMA_INPUTS(2, {"x", SCALE_TYPES, 0}, {"y_scale", SCALE_TYPES, 0},
                                    {"y_zero_point", MICROSOFT_LEVELS, 2, true}),
                      SCHEMA_OUTPUTS(1, {MICROSOFT_LEVELS, 2}), SCHEMA_ATTRS({"axis", ATTR_INT})),
     .infer = infer_quantize,
     .expand = expand_to_standard},
    {.name = "com.microsoft.DequantizeLinear",
     .oldest = 1,
     .schema = SCHEMA(SCHEMA_INPUTS(2, {"x", MICROSOFT_LEVELS | SCHEMA_TYPE(SARD_INT32), 0},
                                    {"x_scale", SCALE_TYPES, 1},
                                    {"x_zero_point", MICROSOFT_LEVELS | SCHEMA_TYPE(SARD_INT32), 0,
                                     true}),
                      SCHEMA_OUTPUTS(1, {SCALE_TYPES, 1}), SCHEMA_ATTRS({"axis", ATTR_INT})),
     .infer = infer_dequantize,
     .expand = expand_to_standard},
    END_OF_OPERATORS,
};
