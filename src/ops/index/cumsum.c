#include "ir/builder.h"
#include "ir/eval.h"

#include <inttypes.h>

enum { BLOCK = 256 };

/* `length` rows of `width` neighbouring elements, each `step` on from the last. */
typedef struct Scan {
    int64_t first, step, length, width;
    bool is_exclusive;
} Scan;

static Status infer(Infer *in) {
    IntList given;
    int axis;
    if (facts_shape_is_fixed(in->inputs[1]) && facts_fixed_count(in->inputs[1]) != 1)
        return INFER_FAIL(in, "its axis must be a scalar");
    if (facts_ints(in->inputs[1], &given))
        TRY(infer_axis(in, given.at[0], in->inputs[0]->rank, &axis));
    return infer_like_input(in);
}

static void scan_reals(const Tensor *x, const Tensor *y, Scan scan) {
    double sums[BLOCK] = {0}, terms[BLOCK];
    for (int64_t row = 0, at = scan.first; row < scan.length; row++, at += scan.step) {
        widen_to_reals(x->dtype, tensor_element(x, at), scan.width, terms);
        for (int64_t i = 0; i < scan.width; i++) {
            double before = sums[i];
            sums[i] += terms[i];
            terms[i] = scan.is_exclusive ? before : sums[i];
        }
        narrow_from_reals(y->dtype, terms, scan.width, tensor_element(y, at));
    }
}

static void scan_ints(const Tensor *x, const Tensor *y, Scan scan) {
    uint64_t sums[BLOCK] = {0};
    int64_t terms[BLOCK];
    for (int64_t row = 0, at = scan.first; row < scan.length; row++, at += scan.step) {
        widen_to_ints(x->dtype, tensor_element(x, at), scan.width, terms);
        for (int64_t i = 0; i < scan.width; i++) {
            uint64_t before = sums[i];
            sums[i] += (uint64_t)terms[i];
            terms[i] = (int64_t)(scan.is_exclusive ? before : sums[i]);
        }
        narrow_from_ints(y->dtype, terms, scan.width, tensor_element(y, at));
    }
}

static Status eval(const Eval *e) {
    const Tensor *x = e->inputs[0];
    int64_t given = tensor_int_at(e->inputs[1], 0);
    if (given < -x->rank || given >= x->rank)
        return EVAL_FAIL(e, "axis %" PRId64 " is out of range for rank %d", given, x->rank);
    int axis = normalised_axis(given, x->rank);
    int64_t length = x->shape[axis], inner = tensor_span(x, axis + 1, x->rank);
    bool is_reversed = node_int(e->node, "reverse", 0) != 0;
    Scan scan = {.step = is_reversed ? -inner : inner,
                 .length = length,
                 .is_exclusive = node_int(e->node, "exclusive", 0) != 0};
    for (int64_t start = 0, total = tensor_count(x); start < total; start += length * inner) {
        for (int64_t column = 0; column < inner; column += BLOCK) {
            scan.first = start + column + (is_reversed ? (length - 1) * inner : 0);
            scan.width = MIN(inner - column, BLOCK);
            (dtype_is(x->dtype, TYPES_FLOAT) ? scan_reals : scan_ints)(x, e->outputs[0], scan);
        }
    }
    return SARD_OK;
}

static void grad(const Grad *g) {
    Attrs attrs = ATTRS(attr_int("exclusive", node_int(g->node, "exclusive", 0)),
                        attr_int("reverse", !node_int(g->node, "reverse", 0)));
    g->dx[0] = OP_WITH(g->builder, "CumSum", attrs, g->dy[0], g->node->inputs[1]);
}

OPERATORS(cumsum) = {
    {.name = "CumSum", .oldest = 11, .infer = infer, .eval = eval, .grad = grad},
    END_OF_OPERATORS,
};
