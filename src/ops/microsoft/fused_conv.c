/* ONNX Runtime's FusedConv: activation(Conv(x, w, bias) + addend). */
#include "ir/builder.h"
#include "ir/infer.h"
#include "ir/schema.h"

#include <string.h>

enum { BIAS = 2, ADDEND };

typedef struct Activation {
    const char *name;
    size_t parameter_count;
} Activation;

static const Activation ACTIVATIONS[] = {{"Identity", 0},    {"Relu", 0},      {"Sigmoid", 0},
                                         {"Tanh", 0},        {"HardSwish", 0}, {"LeakyRelu", 1},
                                         {"HardSigmoid", 2}, {"Clip", 2}};

static const char *activation_name(const Node *node) {
    return node_string(node, "activation", "Identity");
}

/* NULL if sard lacks it. */
static const Activation *activation_of(const Node *node) {
    for (size_t i = 0; i < COUNT_OF(ACTIVATIONS); i++)
        if (!strcmp(activation_name(node), ACTIVATIONS[i].name))
            return &ACTIVATIONS[i];
    return NULL;
}

static Status infer(Infer *in) {
    const Activation *activation = activation_of(in->node);
    const Attr *parameters = node_attr(in->node, "activation_params");
    if (!activation)
        return FAIL(in->error, SARD_UNSUPPORTED, "sard does not support its activation '%s'",
                    activation_name(in->node));
    if ((parameters ? parameters->count : 0) < activation->parameter_count)
        return INFER_FAIL(in, "its activation %s needs %zu activation_params", activation->name,
                          activation->parameter_count);
    TRY(op_find("Conv")->infer(in));
    const Facts *addend = infer_input(in, ADDEND);
    return addend ? infer_same_shape(in, addend, in->outputs[0].rank, in->outputs[0].dims)
                  : SARD_OK;
}

static Value *activated(Builder *b, const Node *node, Value *x) {
    const Activation *activation = activation_of(node);
    Attr attrs[] = {attr_float("alpha", 0), attr_float("beta", 0)};
    for (size_t i = 0; i < activation->parameter_count; i++)
        attrs[i].real = node_attr(node, "activation_params")->reals[i];
    if (!strcmp(activation->name, "Clip"))
        return OP(b, "Clip", x, build_scalar_like(b, x, attrs[0].real),
                  build_scalar_like(b, x, attrs[1].real));
    return OP_WITH(b, activation->name, ((Attrs){attrs, activation->parameter_count}), x);
}

static void expand(Builder *b, const Node *node, Value **results) {
    static const char *const KEPT[] = {"auto_pad", "dilations", "group", "pads", "strides"};
    Attr attrs[COUNT_OF(KEPT)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(KEPT); i++)
        if (node_attr(node, KEPT[i]))
            attrs[count++] = *node_attr(node, KEPT[i]);
    Value *y = OP_WITH(b, "Conv", ((Attrs){attrs, count}), node->inputs[0], node->inputs[1],
                       node_input(node, BIAS));
    Value *addend = node_input(node, ADDEND);
    results[0] = activated(b, node, addend ? OP(b, "Add", y, addend) : y);
}

OPERATORS(fused_conv) = {
    {.name = "com.microsoft.FusedConv",
     .oldest = 1,
     .roles = {[1] = ROLE_WEIGHT, ROLE_WEIGHT},
     .schema = SCHEMA(SCHEMA_INPUTS(2, {"X", SCHEMA_FLOATS}, {"W", SCHEMA_FLOATS},
                                    {"B", SCHEMA_FLOATS, 0, true}, {"Z", SCHEMA_FLOATS, 0, true}),
                      SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS}),
                      SCHEMA_ATTRS({"activation", ATTR_STRING}, {"activation_params", ATTR_FLOATS},
                                   {"auto_pad", ATTR_STRING}, {"dilations", ATTR_INTS},
                                   {"group", ATTR_INT}, {"kernel_shape", ATTR_INTS},
                                   {"pads", ATTR_INTS}, {"strides", ATTR_INTS})),
     .infer = infer,
     .expand = expand},
    END_OF_OPERATORS,
};
