/* ONNX Runtime's spellings of GELU, and the bias additions that it fuses around them. */
#include "ir/schema.h"
#include "ops/attention/forms.h"

enum { X, BIAS, SKIP };

static Status infer_biased(Infer *in) {
    const Facts *x = in->inputs[X], *bias = infer_input(in, BIAS), *skip = infer_input(in, SKIP);
    if (bias && x->rank < 1)
        return INFER_FAIL(in, "its input needs an axis for the bias to run along");
    if (bias)
        TRY(infer_same_shape(in, bias, 1, &x->dims[x->rank - 1]));
    if (skip)
        TRY(infer_same_shape(in, skip, x->rank, x->dims));
    return infer_like_input(in);
}

static Value *biased(Builder *b, const Node *node) {
    return build_plus(b, node->inputs[X], node_input(node, BIAS));
}

static void expand_exact(Builder *b, const Node *node, Value **results) {
    results[0] = OP(b, "Gelu", biased(b, node));
}

static void expand_fast(Builder *b, const Node *node, Value **results) {
    results[0] = OP_WITH(b, "Gelu", ATTRS(attr_string("approximate", "tanh")), biased(b, node));
}

static void expand_quick(Builder *b, const Node *node, Value **results) {
    results[0] = build_swish(b, node->inputs[X], node_float(node, "alpha", 1.702F));
}

static void expand_bias_add(Builder *b, const Node *node, Value **results) {
    results[0] = OP(b, "Add", biased(b, node), node->inputs[SKIP]);
}

static Status infer_split(Infer *in) {
    TRY(infer_biased(in));
    DimList shape = facts_shape(in->inputs[X]);
    TRY(infer_share(in, shape.at[shape.count - 1], 2, &shape.at[shape.count - 1]));
    return infer_output(in, 0, in->inputs[X]->dtype, shape.count, shape.at);
}

static void expand_split(Builder *b, const Node *node, Value **results) {
    int last = node->inputs[X]->facts.rank - 1;
    Value *x = biased(b, node), *half = OP(b, "Div", build_size_of(b, x, last), INTS(b, 2)),
          *halves[2];
    build_node(b, "Split", ATTRS(attr_int("axis", last)),
               VALUES(x, build_concat(b, 0, VALUES(half, half))), halves, 2);
    results[0] = OP(b, "Mul", halves[0], OP(b, "Gelu", halves[1]));
}

#define ONE_OUTPUT SCHEMA_OUTPUTS(1, {SCHEMA_FLOATS, X})
#define WITH_BIAS(least, is_optional)                                                              \
    .oldest = 1, .roles = {[BIAS] = ROLE_WEIGHT},                                                  \
    .schema = SCHEMA(                                                                              \
        SCHEMA_INPUTS(least, {"X", SCHEMA_FLOATS}, {"bias", SCHEMA_FLOATS, X, is_optional}),       \
        ONE_OUTPUT)

OPERATORS(gelu_variants) = {
    {.name = "com.microsoft.Gelu",
     .oldest = 1,
     .schema = SCHEMA(SCHEMA_INPUTS(1, {"X", SCHEMA_FLOATS}), ONE_OUTPUT),
     .infer = infer_like_input,
     .expand = expand_exact},
    {.name = "com.microsoft.QuickGelu",
     .oldest = 1,
     .schema = SCHEMA(SCHEMA_INPUTS(1, {"X", SCHEMA_FLOATS}), ONE_OUTPUT,
                      SCHEMA_ATTRS({"alpha", ATTR_FLOAT})),
     .infer = infer_like_input,
     .expand = expand_quick},
    {.name = "com.microsoft.BiasGelu",
     WITH_BIAS(2, false),
     .infer = infer_biased,
     .expand = expand_exact},
    {.name = "com.microsoft.FastGelu",
     WITH_BIAS(1, true),
     .infer = infer_biased,
     .expand = expand_fast},
    {.name = "com.microsoft.BiasSplitGelu",
     WITH_BIAS(2, false),
     .infer = infer_split,
     .expand = expand_split},
    {.name = "com.microsoft.BiasAdd",
     .oldest = 1,
     .roles = {[BIAS] = ROLE_WEIGHT},
     .schema = SCHEMA(SCHEMA_INPUTS(3, {"X", SCHEMA_FLOATS}, {"bias", SCHEMA_FLOATS},
                                    {"skip", SCHEMA_FLOATS}),
                      ONE_OUTPUT),
     .infer = infer_biased,
     .expand = expand_bias_add},
    END_OF_OPERATORS,
};
