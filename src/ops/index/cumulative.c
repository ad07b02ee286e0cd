/* Running sums, products and log-sum-exps along an axis. */
#include "ir/builder.h"
#include "ir/eval.h"

#include <inttypes.h>
#include <math.h>

enum { BLOCK = 256 };

typedef struct Accumulator {
    double identity;
    double (*real)(double total, double x);
    uint64_t (*integer)(uint64_t total, uint64_t x);
} Accumulator;

/* `length` rows of `width` neighbouring elements, each `step` on from the last. */
typedef struct Scan {
    int64_t first, step, length, width;
    bool is_exclusive;
    const Accumulator *accumulator;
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

static Status infer_logarithmic(Infer *in) {
    int axis;
    TRY(infer_axis(in, node_int(in->node, "axis", 0), in->inputs[0]->rank, &axis));
    return infer_like_input(in);
}

static double add(double total, double x) {
    return total + x;
}
static double multiply(double total, double x) {
    return total * x;
}
static uint64_t add_ints(uint64_t total, uint64_t x) {
    return total + x;
}
static uint64_t multiply_ints(uint64_t total, uint64_t x) {
    return total * x;
}

/* Equal infinities have no difference. */
static double add_logarithms(double total, double x) {
    return total == x ? x + M_LN2 : MAX(total, x) + log1p(exp(-fabs(total - x)));
}

static void scan_reals(const Tensor *x, const Tensor *y, Scan scan) {
    double totals[BLOCK], terms[BLOCK];
    for (int64_t i = 0; i < scan.width; i++)
        totals[i] = scan.accumulator->identity;
    for (int64_t row = 0, at = scan.first; row < scan.length; row++, at += scan.step) {
        widen_to_reals(x->dtype, tensor_element(x, at), scan.width, terms);
        for (int64_t i = 0; i < scan.width; i++) {
            double before = totals[i];
            totals[i] = scan.accumulator->real(before, terms[i]);
            terms[i] = scan.is_exclusive ? before : totals[i];
        }
        narrow_from_reals(y->dtype, terms, scan.width, tensor_element(y, at));
    }
}

static void scan_ints(const Tensor *x, const Tensor *y, Scan scan) {
    uint64_t totals[BLOCK];
    int64_t terms[BLOCK];
    for (int64_t i = 0; i < scan.width; i++)
        totals[i] = (uint64_t)scan.accumulator->identity;
    for (int64_t row = 0, at = scan.first; row < scan.length; row++, at += scan.step) {
        widen_to_ints(x->dtype, tensor_element(x, at), scan.width, terms);
        for (int64_t i = 0; i < scan.width; i++) {
            uint64_t before = totals[i];
            totals[i] = scan.accumulator->integer(before, (uint64_t)terms[i]);
            terms[i] = (int64_t)(scan.is_exclusive ? before : totals[i]);
        }
        narrow_from_ints(y->dtype, terms, scan.width, tensor_element(y, at));
    }
}

static Status eval(const Eval *e) {
    const Tensor *x = e->inputs[0];
    int64_t given =
        eval_input(e, 1) ? tensor_int_at(e->inputs[1], 0) : node_int(e->node, "axis", 0);
    if (given < -x->rank || given >= x->rank)
        return EVAL_FAIL(e, "axis %" PRId64 " is out of range for rank %d", given, x->rank);
    int axis = normalised_axis(given, x->rank);
    int64_t length = x->shape[axis], inner = tensor_span(x, axis + 1, x->rank);
    bool is_reversed = node_int(e->node, "reverse", 0) != 0;
    Scan scan = {.step = is_reversed ? -inner : inner,
                 .length = length,
                 .is_exclusive = node_int(e->node, "exclusive", 0) != 0,
                 .accumulator = e->node->op->details};
    for (int64_t start = 0, total = tensor_count(x); start < total; start += length * inner) {
        for (int64_t column = 0; column < inner; column += BLOCK) {
            scan.first = start + column + (is_reversed ? (length - 1) * inner : 0);
            scan.width = MIN(inner - column, BLOCK);
            (dtype_is(x->dtype, TYPES_FLOAT) ? scan_reals : scan_ints)(x, e->outputs[0], scan);
        }
    }
    return SARD_OK;
}

/* For each element, the sum of `terms` over the results that it is part of. */
static Value *sum_over_results(const Grad *g, Value *terms) {
    Attrs attrs = ATTRS(attr_int("exclusive", node_int(g->node, "exclusive", 0)),
                        attr_int("reverse", !node_int(g->node, "reverse", 0)));
    return OP_WITH(g->builder, "CumSum", attrs, terms, g->node->inputs[1]);
}

static void sum_grad(const Grad *g) {
    g->dx[0] = sum_over_results(g, g->dy[0]);
}

/* A factor is divided out of the results. A line's first zero cannot be, so it is left out of a
 * second product; the factors after it change nothing. */
static void product_grad(const Grad *g) {
    Builder *b = g->builder;
    Value *x = g->node->inputs[0], *axis = g->node->inputs[1], *dy = g->dy[0];
    Value *one = build_scalar_like(b, x, 1),
          *is_zero = OP(b, "Equal", x, build_scalar_like(b, x, 0));
    Value *zeros = OP_WITH(b, "CumSum", ATTRS(attr_int("reverse", node_int(g->node, "reverse", 0))),
                           build_cast(b, is_zero, SARD_INT64), axis);
    Value *is_first_zero = OP(b, "And", is_zero, OP(b, "Equal", zeros, build_int(b, 1)));
    Value *others =
        OP_WITH(b, "CumProd", g->node->attrs, OP(b, "Where", is_first_zero, one, x), axis);
    Value *divided = OP(b, "Div", sum_over_results(g, OP(b, "Mul", dy, g->node->outputs[0])),
                        OP(b, "Where", is_zero, one, x));
    g->dx[0] =
        OP(b, "Where", is_first_zero, sum_over_results(g, OP(b, "Mul", dy, others)), divided);
}

static Value *flipped(Builder *b, Value *x, int64_t axis) {
    return OP(b, "Slice", x, INTS(b, -1), INTS(b, INT64_MIN), INTS(b, axis), INTS(b, -1));
}

/* The sum over j from i on of max(dy[j], 0) exp(x[i] - y[j]), in logarithms so that nothing
 * overflows. A finite stand-in for log 0 keeps NaN out of second derivatives. */
static Value *positive_share(const Grad *g, Value *dy) {
    Builder *b = g->builder;
    int64_t axis = node_int(g->node, "axis", 0);
    Value *x = build_widened(b, g->node->inputs[0]), *y = build_widened(b, g->node->outputs[0]);
    Value *counts = OP(b, "And", OP(b, "Not", OP(b, "LessOrEqual", dy, build_scalar_like(b, x, 0))),
                       OP(b, "Greater", y, build_scalar_like(b, x, -INFINITY)));
    Value *logarithm = OP(b, "Log", OP(b, "Where", counts, dy, build_scalar_like(b, x, 1)));
    Value *terms =
        OP(b, "Where", counts, OP(b, "Sub", logarithm, y), build_scalar_like(b, x, -1e30));
    Value *sums = OP_WITH(b, "LogCumSumExp", g->node->attrs, flipped(b, terms, axis));
    return OP(b, "Exp", OP(b, "Add", x, flipped(b, sums, axis)));
}

static void logarithmic_grad(const Grad *g) {
    Builder *b = g->builder;
    Value *dy = build_widened(b, g->dy[0]), *gain = positive_share(g, dy);
    g->dx[0] = build_cast(b, OP(b, "Sub", gain, positive_share(g, OP(b, "Neg", dy))),
                          g->dy[0]->facts.dtype);
}

#define ACCUMULATOR(...)                                                                           \
    .eval = eval, .details = &(const Accumulator) {                                                \
        __VA_ARGS__                                                                                \
    }

OPERATORS(cumulative) = {
    {.name = "CumSum",
     .oldest = 11,
     .infer = infer,
     .grad = sum_grad,
     ACCUMULATOR(0, add, add_ints)},
    {.name = "CumProd",
     .oldest = 26,
     .infer = infer,
     .grad = product_grad,
     ACCUMULATOR(1, multiply, multiply_ints)},
    {.name = "LogCumSumExp",
     .oldest = 29,
     .infer = infer_logarithmic,
     .grad = logarithmic_grad,
     ACCUMULATOR(-INFINITY, add_logarithms)},
    END_OF_OPERATORS,
};
