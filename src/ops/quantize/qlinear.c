/* The com.microsoft operators that are a float operator between DequantizeLinear and
 * QuantizeLinear. Each operand is three inputs: its levels, its scale and its zero point. */
#include "ops/quantize/counterpart.h"
#include "ops/quantize/types.h"

#include <string.h>

enum { OPERAND_INPUTS = 3, VARIADIC = 0, SOFTMAX_OVER_ONE_AXIS = 13 };

typedef struct Wrapped {
    const char *name;
    int operands; /* they precede the output's scale and zero point, unless they are VARIADIC */
} Wrapped;

typedef struct Places {
    int first_operand, operands, output_scale;
} Places;

static Places places_of(const Node *node) {
    int operands = ((const Wrapped *)node->op->details)->operands;
    if (operands == VARIADIC)
        return (Places){2, (node->input_count - 2) / OPERAND_INPUTS, 0};
    return (Places){0, operands, operands * OPERAND_INPUTS};
}

/* The order of axes that brings the channels to the second place, or back to the last. */
static void channel_order(int rank, bool is_to_last, int64_t *order) {
    for (int axis = 0; axis < rank; axis++)
        order[axis] = axis == 0 ? 0 : 1 + (axis - 1 + (is_to_last ? 1 : rank - 2)) % (rank - 1);
}

static Facts with_channels_moved(const Facts *x, bool is_to_last, Dim *dims) {
    int64_t order[MAX_RANK];
    channel_order(x->rank, is_to_last, order);
    for (int axis = 0; axis < x->rank; axis++)
        dims[axis] = x->dims[order[axis]];
    return (Facts){.dtype = x->dtype, .rank = x->rank, .dims = dims};
}

static Status infer_channels_last(Infer *in, const char *name) {
    Dim dims[MAX_RANK];
    Facts x = with_channels_moved(in->inputs[0], false, dims);
    TRY(infer_as_counterpart(in, name, (const Facts *[]){&x}, 1, x.dtype));
    Facts y = with_channels_moved(&in->outputs[0], true, dims);
    return infer_output(in, 0, y.dtype, y.rank, y.dims);
}

static Status infer(Infer *in) {
    const Wrapped *wrapped = in->node->op->details;
    Places places = places_of(in->node);
    if (wrapped->operands == VARIADIC && (in->input_count - 2) % OPERAND_INPUTS)
        return INFER_FAIL(in, "each of its operands needs a scale and a zero point");
    const Facts **operands = NEW_ARRAY(in->arena, const Facts *, places.operands);
    TRY_MEMORY(operands, in->error);
    for (int i = 0; i < places.operands; i++) {
        int first = places.first_operand + i * OPERAND_INPUTS;
        operands[i] = in->inputs[first];
        if (!operands[i] || operands[i]->dtype != operands[0]->dtype)
            return INFER_FAIL(in, "its operands must be given, and of one type");
        TRY(infer_parameter(in, first + 1, dim_of(1)));
    }
    const Facts *zero = infer_input(in, places.output_scale + 1);
    if (zero && zero->dtype != operands[0]->dtype)
        return INFER_FAIL(in, "its output's zero point must have the type of its operands");
    TRY(infer_parameter(in, places.output_scale, dim_of(1)));
    if (node_int(in->node, "channels_last", 0))
        return infer_channels_last(in, wrapped->name);
    return infer_as_counterpart(in, wrapped->name, operands, places.operands, operands[0]->dtype);
}

static Value *move_channels(Builder *b, const Node *node, Value *x, bool is_to_last) {
    int64_t order[MAX_RANK];
    channel_order(x->facts.rank, is_to_last, order);
    return node_int(node, "channels_last", 0) ? build_transpose(b, x, order) : x;
}

static Attrs standard_attrs(Builder *b, const Node *node) {
    Attr *kept = NEW_ARRAY(b->graph->arena, Attr, node->attrs.count);
    size_t count = 0;
    for (size_t i = 0; builder_check_memory(b, kept != NULL) && i < node->attrs.count; i++) {
        const Attr *attr = &node->attrs.items[i];
        if (strcmp(attr->name, "channels_last") != 0 && strcmp(attr->name, "opset") != 0)
            kept[count++] = *attr;
    }
    return (Attrs){kept, count};
}

static Value *on_floats(Builder *b, const Node *node, Value **operands, int count) {
    const Wrapped *wrapped = node->op->details;
    if (node_int(node, "opset", SOFTMAX_OVER_ONE_AXIS) >= SOFTMAX_OVER_ONE_AXIS)
        return build_value(b, wrapped->name, standard_attrs(b, node), operands, count);
    Value *rows =
        OP_WITH(b, "Flatten", ATTRS(attr_int("axis", node_int(node, "axis", -1))), operands[0]);
    return build_reshape_like(b, OP(b, "Softmax", rows), operands[0]);
}

static void expand(Builder *b, const Node *node, Value **results) {
    Places places = places_of(node);
    Value **operands = NEW_ARRAY(b->graph->arena, Value *, places.operands);
    if (!builder_check_memory(b, operands != NULL))
        return;
    Value *const *parts = node->inputs + places.first_operand;
    for (int i = 0; i < places.operands; i++, parts += OPERAND_INPUTS)
        operands[i] = move_channels(
            b, node, build_value(b, "DequantizeLinear", NO_ATTRS, parts, OPERAND_INPUTS), false);
    Value *y = move_channels(b, node, on_floats(b, node, operands, places.operands), true);
    Value *zero = node_input(node, places.output_scale + 1);
    results[0] = OP(b, "QuantizeLinear", y, node->inputs[places.output_scale],
                    zero ? zero : build_scalar_like(b, node->inputs[places.first_operand], 0));
}

#define PARAMETERS(name)                                                                           \
    {name "_scale", FLOAT32_TYPE, 1}, {                                                            \
        name "_zero_point", BYTE_TYPES, 0, true                                                    \
    }
#define OPERAND(name) {name, BYTE_TYPES, 0}, PARAMETERS(name)
#define RESULT SCHEMA_OUTPUTS(1, {BYTE_TYPES, 0})
#define ONE_OPERAND SCHEMA_INPUTS(4, OPERAND("X"), PARAMETERS("Y")), RESULT
#define TWO_OPERANDS SCHEMA_INPUTS(7, OPERAND("A"), OPERAND("B"), PARAMETERS("C")), RESULT
#define QLINEAR(type, operands, ...)                                                               \
    {                                                                                              \
        .name = "com.microsoft.QLinear" type, .oldest = 1, .schema = SCHEMA(__VA_ARGS__),          \
        .infer = infer, .expand = expand, .details = &(const Wrapped){type, operands},             \
    }

OPERATORS(qlinear) = {
    QLINEAR("Add", 2, TWO_OPERANDS),
    QLINEAR("Mul", 2, TWO_OPERANDS),
    QLINEAR("Sigmoid", 1, ONE_OPERAND),
    QLINEAR("LeakyRelu", 1, ONE_OPERAND, SCHEMA_ATTRS({"alpha", ATTR_FLOAT})),
    QLINEAR("Softmax", 1, ONE_OPERAND, SCHEMA_ATTRS({"axis", ATTR_INT}, {"opset", ATTR_INT, true})),
    QLINEAR("GlobalAveragePool", 1, ONE_OPERAND, SCHEMA_ATTRS({"channels_last", ATTR_INT})),
    QLINEAR("AveragePool", 1, ONE_OPERAND,
            SCHEMA_ATTRS({"auto_pad", ATTR_STRING}, {"ceil_mode", ATTR_INT},
                         {"channels_last", ATTR_INT}, {"count_include_pad", ATTR_INT},
                         {"kernel_shape", ATTR_INTS, true}, {"pads", ATTR_INTS},
                         {"strides", ATTR_INTS})),
    QLINEAR("Concat", VARIADIC, .min_inputs = 5, .max_inputs = INT32_MAX, .input_count = 3,
            .inputs = SCHEMA_ROWS(SchemaInput, {"Y_scale", FLOAT32_TYPE, 0},
                                  {"Y_zero_point", BYTE_TYPES, 1},
                                  {"inputs", BYTE_TYPES | FLOAT32_TYPE, -1}),
            SCHEMA_OUTPUTS(1, {BYTE_TYPES, 1}), SCHEMA_ATTRS({"axis", ATTR_INT, true})),
    END_OF_OPERATORS,
};
