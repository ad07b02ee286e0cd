/* A MatMul that is annotated so runs as several, each on a slice of its factors. */
#include "rewrite/stages.h"

#include "ir/body.h"
#include <inttypes.h>
#include <string.h>

#define MODE "__serialize_matmul_mode"

enum { MOST_PIECES = 1 << 16 };

/* Axes count from the end, and 0 is none. Pieces that are not joined are summed. */
typedef struct Slicing {
    const char *mode;
    int cut[2], joined;
} Slicing;

static const Slicing SLICINGS[] = {{"input_channels", {-2, 0}, -2},
                                   {"reducing_dim", {-1, -2}, 0},
                                   {"output_channels", {0, -1}, -1}};

static int64_t annotated_int(const Node *node, const char *name, int64_t fallback) {
    const Attr *attr = node_attr(node, name);
    return !attr ? fallback : attr->kind == ATTR_INT ? attr->integer : -1;
}

/* NULL after a failure. */
static Value **slices_of(Builder *b, Value *x, int axis, int64_t count) {
    Dim size = axis ? facts_dim(&x->facts, axis) : dim_of(0);
    if (count < 1 || count > MOST_PIECES || (dim_is_fixed(size) && size.constant % count != 0)) {
        builder_fail(b, SARD_INVALID_MODEL, "it cannot be serialised into %" PRId64 " equal pieces",
                     count);
        return NULL;
    }
    Value **slices = build_value_array(b, (size_t)count);
    for (int64_t i = 0; slices && i < count; i++) {
        Value *length =
            axis ? build_sizes(b, x, x->facts.rank + axis, x->facts.rank + axis + 1) : NULL;
        Value *ends[2];
        for (int side = 0; axis && side < 2; side++)
            ends[side] = OP(b, "Div", OP(b, "Mul", length, INTS(b, i + side)), INTS(b, count));
        slices[i] = axis ? OP(b, "Slice", x, ends[0], ends[1], INTS(b, axis)) : x;
    }
    return b->status == SARD_OK ? slices : NULL;
}

static Value *multiply_in_pieces(Builder *b, const Node *node, const Slicing *slicing) {
    int64_t count = annotated_int(node, "__serialize_matmul_factor", 1);
    bool widens = annotated_int(node, "__serialize_matmul_precision", 0) == 1;
    Value **left = slices_of(b, node->inputs[0], slicing->cut[0], count);
    Value **right = slices_of(b, node->inputs[1], slicing->cut[1], count), *sum = NULL;
    if (!left || !right)
        return &b->placeholder;
    for (int64_t i = 0; i < count; i++) {
        left[i] = OP_WITH(b, "MatMul", ATTRS(attr_string(MODE, "none")), left[i], right[i]);
        if (slicing->joined)
            continue;
        Value *term = widens ? build_widened(b, left[i]) : left[i];
        sum = sum ? OP(b, "Add", sum, term) : term;
    }
    return sum ? build_cast(b, sum, node->inputs[0]->facts.dtype)
               : build_concat(b, slicing->joined, left, (int)count);
}

static Refusal serialise(Builder *b, const Node *node, Value **results) {
    const Attr *mode = node_attr(node, MODE);
    const char *name = !mode ? "none" : mode->kind == ATTR_STRING ? mode->string : "";
    if (!strcmp(name, "none") || node->inputs[0]->facts.rank < 2 || node->inputs[1]->facts.rank < 2)
        return "it is no product of matrices with that annotation";
    for (const Slicing *slicing = SLICINGS; slicing < SLICINGS + COUNT_OF(SLICINGS); slicing++) {
        if (!strcmp(name, slicing->mode)) {
            results[0] = multiply_in_pieces(b, node, slicing);
            return APPLIED;
        }
    }
    results[0] =
        builder_fail(b, SARD_INVALID_MODEL,
                     "its " MODE " must be input_channels, reducing_dim or output_channels");
    return APPLIED;
}

const Rule SERIALISE_MATMUL = {"serialise-matmul", "MatMul", serialise};
