/* Logic and shifts on the bits of integers, and BitCast. */
#include "ir/builder.h"
#include "ir/eval.h"
#include "ops/elementwise/binary.h"

#include <inttypes.h>
#include <string.h>

#define LOGIC(name, operator)                                                                      \
    static int64_t name(int64_t a, int64_t b, bool is_signed) {                                    \
        (void)is_signed;                                                                           \
        return (int64_t)((uint64_t)a operator(uint64_t) b);                                        \
    }

LOGIC(and_bits, &)
LOGIC(or_bits, |)
LOGIC(xor_bits, ^)

static void expand_not(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0];
    results[0] = OP(b, "BitwiseXor", x, build_cast(b, build_int(b, -1), x->facts.dtype));
}

/* Elements arrive extended to 64 bits, so shifting by a narrower type's width empties it too. */
static int64_t shift_left(int64_t x, int64_t places, bool is_signed) {
    (void)is_signed;
    return (uint64_t)places < 64 ? (int64_t)((uint64_t)x << places) : 0;
}

static int64_t shift_right(int64_t x, int64_t places, bool is_signed) {
    uint64_t fill = is_signed && x < 0 ? UINT64_MAX : 0;
    return (int64_t)((uint64_t)places < 64 ? (((uint64_t)x ^ fill) >> places) ^ fill : fill);
}

static const Binary *shift_of(const Node *node) {
    static const Binary LEFT = {.integer = shift_left}, RIGHT = {.integer = shift_right};
    const char *direction = node_string(node, "direction", "");
    if (!strcmp(direction, "LEFT"))
        return &LEFT;
    return strcmp(direction, "RIGHT") ? NULL : &RIGHT;
}

static Status infer_shift(Infer *in) {
    if (!shift_of(in->node))
        return INFER_FAIL(in, "its direction must be LEFT or RIGHT");
    return binary_infer_as(in, shift_of(in->node));
}

static Status eval_shift(const Eval *e) {
    return binary_eval_as(e, shift_of(e->node));
}

static Status infer_bit_cast(Infer *in) {
    const Facts *x = in->inputs[0];
    int64_t to = node_int(in->node, "to", 0);
    if (to <= 0 || to > INT16_MAX || dtype_bits((DType)to) != dtype_bits(x->dtype))
        return INFER_FAIL(in, "%" PRId64 " is not a data type of %d bits", to,
                          dtype_bits(x->dtype));
    return infer_output(in, 0, (DType)to, x->rank, x->dims);
}

OPERATORS(bitwise) = {
    BINARY("BitwiseAnd", 18, NULL, BINARY_DETAILS(NULL, and_bits)),
    BINARY("BitwiseOr", 18, NULL, BINARY_DETAILS(NULL, or_bits)),
    BINARY("BitwiseXor", 18, NULL, BINARY_DETAILS(NULL, xor_bits)),
    {.name = "BitwiseNot", .oldest = 18, .infer = infer_like_input, .expand = expand_not},
    {.name = "BitShift",
     .oldest = 11,
     .traits = OP_ELEMENTWISE,
     .infer = infer_shift,
     .eval = eval_shift},
    {.name = "BitCast",
     .oldest = 26,
     .traits = OP_ANY_TYPE | OP_QUANTIZES,
     .infer = infer_bit_cast,
     .eval = eval_copy,
     .no_grad = "it reads the bits of a number as those of another"},
    END_OF_OPERATORS,
};
