/* Comparisons and logic on broadcast inputs. */
#include "ir/downgrade.h"
#include "ir/eval.h"
#include "ops/elementwise/binary.h"

#include <string.h>

enum { EQUAL_FLOATS_SINCE = 11 };

#define COMPARISON(name, operator)                                                                 \
    static double name(double a, double b) {                                                       \
        return a operator b;                                                                       \
    }                                                                                              \
    static int64_t name##_ints(int64_t a, int64_t b, bool is_signed) {                             \
        return is_signed ? a operator b : (uint64_t)a operator(uint64_t) b;                        \
    }

COMPARISON(equal, ==)
COMPARISON(unequal, !=)
COMPARISON(less, <)
COMPARISON(less_or_equal, <=)
COMPARISON(greater, >)
COMPARISON(greater_or_equal, >=)

static int64_t both(int64_t a, int64_t b, bool is_signed) {
    (void)is_signed;
    return a && b;
}

static int64_t either(int64_t a, int64_t b, bool is_signed) {
    (void)is_signed;
    return a || b;
}

static bool is_negative(Dim dim) {
    return dim_is_fixed(dim) && dim.constant < 0;
}

/* Exporters compare each size of a shape with -1 before they expand to it. */
static bool equal_sizes(Symbols *symbols, Dim a, Dim b, Dim *result) {
    (void)symbols;
    *result = dim_of(dim_equal(a, b));
    return dim_equal(a, b) || dim_differ(a, b) || (is_negative(a) && dim_is_nonnegative(b)) ||
           (is_negative(b) && dim_is_nonnegative(a));
}

static Status eval_equal(const Eval *e) {
    const Tensor *y = e->outputs[0];
    if (e->inputs[0]->dtype != SARD_STRING)
        return binary_eval(e);
    const Tensor *left = eval_broadcast(e, e->inputs[0], y),
                 *right = eval_broadcast(e, e->inputs[1], y);
    TRY_MEMORY(left && right, e->error);
    const String *a = left->data, *b = right->data;
    for (int64_t i = 0, count = tensor_count(y); i < count; i++)
        ((uint8_t *)y->data)[i] =
            a[i].size == b[i].size && (!a[i].size || !memcmp(a[i].data, b[i].data, a[i].size));
    return SARD_OK;
}

/* Before opset 11 it takes no floats. NaN is neither less nor greater, yet not equal. */
static void downgrade_equal(Builder *b, const Node *node, int opset, Value **results) {
    Value *left = node->inputs[0], *right = node->inputs[1];
    if (!dtype_is(left->facts.dtype, TYPES_FLOAT) || opset >= EQUAL_FLOATS_SINCE) {
        build_respelled(b, node, opset, NO_ATTRS, node->inputs, 2, results);
        return;
    }
    Value *is_apart = OP(b, "Or", OP(b, "Less", left, right), OP(b, "Greater", left, right));
    Value *has_nan = OP(b, "Or", OP(b, "IsNaN", left), OP(b, "IsNaN", right));
    results[0] = OP(b, "Not", OP(b, "Or", is_apart, has_nan));
}

static void downgrade_or_equal(Builder *b, const Node *node, int opset, Value **results) {
    Value *left = node->inputs[0], *right = node->inputs[1];
    const char *strictly = node_is(node, "LessOrEqual") ? "Less" : "Greater";
    (void)opset;
    results[0] = OP(b, "Or", OP(b, strictly, left, right), OP(b, "Equal", left, right));
}

#define PREDICATE(name, since, ...)                                                                \
    BINARY(name, since, NULL, BINARY_DETAILS(__VA_ARGS__, .gives_bool = true))
#define OR_EQUAL(name, ...)                                                                        \
    BINARY(name, 12, NULL, .downgrade = downgrade_or_equal,                                        \
           BINARY_DETAILS(__VA_ARGS__, .gives_bool = true))

OPERATORS(compare) = {
    {.name = "Equal",
     .oldest = 1,
     .newest_since = NUMPY_BROADCASTING,
     .traits = OP_ELEMENTWISE | OP_ANY_TYPE,
     .infer = binary_infer,
     .upgrade = binary_upgrade,
     .downgrade = downgrade_equal,
     .eval = eval_equal,
     BINARY_DETAILS(equal, equal_ints, equal_sizes, .gives_bool = true)},
    PREDICATE("Less", 1, less, less_ints),
    OR_EQUAL("LessOrEqual", less_or_equal, less_or_equal_ints),
    PREDICATE("Greater", 1, greater, greater_ints),
    OR_EQUAL("GreaterOrEqual", greater_or_equal, greater_or_equal_ints),
    PREDICATE("And", 1, NULL, both),
    PREDICATE("Or", 1, NULL, either),
    PREDICATE("Xor", 1, unequal, unequal_ints),
    END_OF_OPERATORS,
};
