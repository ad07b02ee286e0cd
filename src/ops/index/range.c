#include "ir/eval.h"
#include "ops/index/positions.h"

#include <math.h>

enum { START, LIMIT, DELTA };

static const double LONGEST = 0x1p62;

static Status infer_reals(Infer *in, double delta) {
    DType dtype = in->inputs[START]->dtype;
    double start, limit;
    if (!facts_scalar(in->inputs[START], &start) || !facts_scalar(in->inputs[LIMIT], &limit))
        return infer_output_unsized(in, 0, dtype, 1);
    double count = ceil((limit - start) / delta);
    if (!(count < LONGEST))
        return INFER_FAIL(in, "there are too many steps of %g from %g to %g", delta, start, limit);
    return infer_output(in, 0, dtype, 1, (Dim[]){dim_of((int64_t)MAX(count, 0))});
}

static Status infer_ints(Infer *in, int64_t delta) {
    Symbols *symbols = in->symbols;
    DType dtype = in->inputs[START]->dtype;
    DimList starts, limits, contents = {0};
    if (!facts_contents(in->inputs[START], &starts) || !facts_contents(in->inputs[LIMIT], &limits))
        return infer_output_unsized(in, 0, dtype, 1);
    Dim start = starts.at[0], limit = limits.at[0];
    Dim sign = dim_of(delta > 0 ? 1 : -1);
    Dim distance = dim_multiply(symbols, dim_subtract(symbols, limit, start), sign);
    Dim steps = dim_ceil_divide(symbols, distance, dim_multiply(symbols, dim_of(delta), sign));
    Dim count = dim_max(symbols, steps, dim_of(0));
    if (dim_is_fixed(start) && dim_is_fixed(limit) && !dim_is_fixed(count))
        return INFER_FAIL(in, "the range from %s to %s is too wide", dim_text(start).text,
                          dim_text(limit).text);
    TRY(infer_output(in, 0, dtype, 1, &count));
    if (!dim_is_fixed(count) || count.constant > MAX_CONTENTS)
        return SARD_OK;
    for (Dim next = start; contents.count < count.constant;
         next = dim_add(symbols, next, dim_of(delta)))
        contents.at[contents.count++] = next;
    return infer_contents(in, 0, &contents);
}

static Status infer(Infer *in) {
    for (int i = 0; i < in->input_count; i++)
        if (facts_shape_is_fixed(in->inputs[i]) && facts_fixed_count(in->inputs[i]) != 1)
            return INFER_FAIL(in, "its start, limit and delta must be scalars");
    IntList ints;
    double delta;
    bool is_integer = facts_ints(in->inputs[DELTA], &ints);
    if (!is_integer && !facts_scalar(in->inputs[DELTA], &delta))
        return infer_output_unsized(in, 0, in->inputs[START]->dtype, 1);
    if (is_integer ? ints.at[0] == 0 : delta == 0)
        return INFER_FAIL(in, "its delta is zero");
    return is_integer ? infer_ints(in, ints.at[0]) : infer_reals(in, delta);
}

static Status eval(const Eval *e) {
    const Tensor *y = e->outputs[0];
    if (dtype_is(y->dtype, TYPES_FLOAT)) {
        double start = tensor_real_at(e->inputs[START], 0),
               delta = tensor_real_at(e->inputs[DELTA], 0);
        double *reals = eval_zeros(e, y->shape[0]);
        TRY_MEMORY(reals, e->error);
        for (int64_t i = 0; i < y->shape[0]; i++)
            reals[i] = start + (double)i * delta;
        return eval_store_reals(e, 0, reals);
    }
    int64_t start = tensor_int_at(e->inputs[START], 0), delta = tensor_int_at(e->inputs[DELTA], 0);
    int64_t *ints = NEW_ARRAY(e->scratch, int64_t, y->shape[0]);
    TRY_MEMORY(ints, e->error);
    for (int64_t i = 0; i < y->shape[0]; i++)
        ints[i] = start + i * delta;
    return eval_store_ints(e, 0, ints);
}

static void grad(const Grad *g) {
    Builder *b = g->builder;
    Value *dy = g->dy[0], *const *inputs = g->node->inputs;
    if (g->needs[START])
        g->dx[START] = build_reshape_like(b, OP(b, "ReduceSum", dy), inputs[START]);
    if (g->needs[LIMIT])
        g->dx[LIMIT] = build_filled_like(b, inputs[LIMIT], 0);
    if (g->needs[DELTA]) {
        Value *steps = build_cast(b, build_counting(b, OP(b, "Size", dy)), dy->facts.dtype);
        g->dx[DELTA] =
            build_reshape_like(b, OP(b, "ReduceSum", OP(b, "Mul", dy, steps)), inputs[DELTA]);
    }
}

OPERATORS(range) = {
    {.name = "Range", .oldest = 11, .infer = infer, .eval = eval, .grad = grad},
    END_OF_OPERATORS,
};
