#include "ir/builder.h"
#include "ir/minifloat.h"
#include "ops/elementwise/cast_text.h"

#include <inttypes.h>
#include <strings.h>

enum { TYPE_AS_NUMBER = 6, LAST_NAMED_TYPE = SARD_UINT64, LARGEST_EXPONENT = 127 };

/* The first version names its target as TensorProto does. */
static int64_t target_of(const Node *node) {
    if (node->opset >= TYPE_AS_NUMBER)
        return node_int(node, "to", 0);
    const char *name = node_string(node, "to", "");
    for (int dtype = 0; dtype <= LAST_NAMED_TYPE; dtype++)
        if (!strcasecmp(name, dtype_name((DType)dtype)))
            return dtype;
    if (!strcasecmp(name, "double"))
        return SARD_FLOAT64;
    return strcasecmp(name, "float") ? SARD_UNDEFINED : SARD_FLOAT32;
}

static bool rounds(const Node *node, const char *mode) {
    return !strcmp(node_string(node, "round_mode", "up"), mode);
}

static Status infer_as(Infer *in, DType dtype) {
    if (!rounds(in->node, "up") && !rounds(in->node, "down") && !rounds(in->node, "nearest"))
        return INFER_FAIL(in, "its round_mode must be up, down or nearest");
    return infer_output(in, 0, dtype, in->inputs[0]->rank, in->inputs[0]->dims);
}

static Status infer(Infer *in) {
    int64_t to = target_of(in->node);
    if (to <= 0 || to > INT16_MAX || (to != SARD_STRING && !dtype_bits((DType)to)))
        return INFER_FAIL(in, "%" PRId64 " is not a data type", to);
    if (to != SARD_STRING && !dtype_is((DType)to, TYPES_ANY | TYPES_NARROW))
        return INFER_FAIL(in, "nothing can be cast to %s", dtype_name((DType)to));
    TRY(infer_as(in, (DType)to));
    return to == SARD_BOOL && in->inputs[0]->dtype != SARD_BOOL ? SARD_OK : infer_same_contents(in);
}

static void upgrade(Builder *b, const Node *node, Value **results) {
    results[0] = build_cast(b, node->inputs[0], (DType)target_of(node));
}

/* Narrowing rounds to the nearest power of two, so the other modes are applied before it. */
static void round_to_powers(const Node *node, double *reals, int64_t count) {
    bool is_nearest = rounds(node, "nearest"), is_up = rounds(node, "up");
    double least = power_of_two(-LARGEST_EXPONENT);
    for (int64_t i = 0; i < count; i++) {
        double size = fabs(reals[i]);
        if (!is_nearest && isnormal(size)) {
            double below = power_of_two(exponent_of(size));
            size = is_up && size > below ? 2 * below : below;
        }
        reals[i] = size < least && node_int(node, "saturate", 1) ? least : size;
    }
}

static Status to_narrow_float(const Eval *e, const Tensor *x) {
    DType dtype = e->outputs[0]->dtype;
    bool is_exponent = dtype == SARD_FLOAT8_E8M0FNU;
    double largest = is_exponent ? power_of_two(LARGEST_EXPONENT) : dtype_range(dtype).highest;
    double *reals = eval_reals(e, x);
    int64_t count = tensor_count(x);
    TRY_MEMORY(reals, e->error);
    if (is_exponent)
        round_to_powers(e->node, reals, count);
    if (node_int(e->node, "saturate", 1))
        for (int64_t i = 0; i < count; i++)
            reals[i] = fabs(reals[i]) > largest ? copysign(largest, reals[i]) : reals[i];
    return eval_store_reals(e, 0, reals);
}

static Status convert(const Eval *e, const Tensor *x) {
    if (dtype_is(e->outputs[0]->dtype, TYPES_NARROW_FLOAT))
        return to_narrow_float(e, x);
    tensor_convert(x, e->outputs[0]);
    return SARD_OK;
}

static Status parse(const Eval *e) {
    Tensor like = *e->outputs[0];
    if (like.dtype != SARD_UINT64)
        like.dtype = dtype_is(like.dtype, TYPES_INTEGER) ? SARD_INT64 : SARD_FLOAT64;
    const Tensor *numbers = tensor_new_like(e->scratch, &like);
    TRY_MEMORY(numbers, e->error);
    TRY(cast_from_text(e, e->inputs[0], numbers));
    return convert(e, numbers);
}

static Status eval(const Eval *e) {
    const Tensor *x = e->inputs[0], *y = e->outputs[0];
    if (x->dtype == y->dtype)
        return eval_copy(e);
    if (y->dtype == SARD_STRING)
        return cast_to_text(e, x, y);
    return x->dtype == SARD_STRING ? parse(e) : convert(e, x);
}

static void grad(const Grad *g) {
    g->dx[0] = build_cast(g->builder, g->dy[0], g->node->inputs[0]->facts.dtype);
}

static Status infer_like(Infer *in) {
    return infer_as(in, in->inputs[1]->dtype);
}

static void expand_like(Builder *b, const Node *node, Value **results) {
    DType dtype = node->inputs[1]->facts.dtype;
    Attr attrs[3] = {attr_int("to", dtype)};
    size_t count = 1;
    if (dtype_is(dtype, TYPES_NARROW_FLOAT))
        attrs[count++] = attr_int("saturate", node_int(node, "saturate", 1));
    if (dtype == SARD_FLOAT8_E8M0FNU)
        attrs[count++] = attr_string("round_mode", node_string(node, "round_mode", "up"));
    results[0] = build_value(b, "Cast", (Attrs){attrs, count}, node->inputs, 1);
}

static void expand_narrow(Builder *b, const Node *node, Value **results) {
    results[0] = build_cast(b, node->inputs[0], node->outputs[0]->facts.dtype);
}

/* The expansion needs no ranks. */
static void downgrade_like(Builder *b, const Node *node, int opset, Value **results) {
    (void)opset;
    if (node->inputs[1]->facts.dtype == SARD_UNDEFINED)
        builder_fail(b, SARD_UNSUPPORTED, "the type to cast to is not known");
    expand_like(b, node, results);
}

OPERATORS(cast) = {
    /* A Cast from float32 to half precision, whose rounding a reader may skip. */
    {.name = "ai.sard.Narrow",
     .traits = OP_REARRANGES | OP_ANY_TYPE,
     .infer = infer,
     .expand = expand_narrow,
     .grad = grad},
    {.name = "Cast",
     .oldest = 1,
     .newest_since = TYPE_AS_NUMBER,
     .traits = OP_ELEMENTWISE | OP_REARRANGES | OP_ANY_TYPE,
     .infer = infer,
     .upgrade = upgrade,
     .eval = eval,
     .grad = grad},
    {.name = "CastLike",
     .oldest = 15,
     .traits = OP_REARRANGES,
     .infer = infer_like,
     .downgrade = downgrade_like,
     .expand = expand_like},
    END_OF_OPERATORS,
};
