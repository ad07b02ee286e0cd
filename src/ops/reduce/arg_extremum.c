#include "ir/eval.h"

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0];
    int reduced;
    TRY(infer_axis(in, node_int(in->node, "axis", 0), x->rank, &reduced));
    if (dim_is(x->dims[reduced], 0))
        return INFER_FAIL(in, "axis %d is empty", reduced);
    DimList shape = {0};
    for (int axis = 0; axis < x->rank; axis++)
        if (axis != reduced || node_int(in->node, "keepdims", 1))
            shape.at[shape.count++] = axis == reduced ? dim_of(1) : x->dims[axis];
    return infer_output(in, 0, SARD_INT64, shape.count, shape.at);
}

/* Positive, zero or negative. Integers that are too close for a double are told apart exactly. */
static int compare(const Tensor *x, const double *reals, int64_t a, int64_t b) {
    if (reals[a] != reals[b] || !dtype_is(x->dtype, TYPES_INTEGER))
        return reals[a] > reals[b] ? 1 : (reals[a] == reals[b] ? 0 : -1);
    int64_t difference = (int64_t)((uint64_t)tensor_int_at(x, a) - (uint64_t)tensor_int_at(x, b));
    return (difference > 0) - (difference < 0);
}

static Status eval(const Eval *e) {
    const Tensor *x = e->inputs[0];
    int axis = normalised_axis(node_int(e->node, "axis", 0), x->rank);
    int64_t length = x->shape[axis], inner = tensor_span(x, axis + 1, x->rank),
            count = tensor_count(e->outputs[0]);
    bool is_max = node_is(e->node, "ArgMax");
    int least_margin = node_int(e->node, "select_last_index", 0) ? 0 : 1;
    double *reals = eval_reals(e, x);
    int64_t *best = NEW_ARRAY(e->scratch, int64_t, count);
    TRY_MEMORY(reals && best, e->error);
    for (int64_t i = 0; i < count; i++) {
        int64_t start = i / inner * length * inner + i % inner;
        for (int64_t k = 1; k < length; k++) {
            int64_t candidate = start + k * inner, holder = start + best[i] * inner;
            if ((is_max ? compare(x, reals, candidate, holder)
                        : compare(x, reals, holder, candidate)) >= least_margin)
                best[i] = k;
        }
    }
    return eval_store_ints(e, 0, best);
}

OPERATORS(arg_extremum) = {
    {.name = "ArgMax", .oldest = 1, .infer = infer, .eval = eval},
    {.name = "ArgMin", .oldest = 1, .infer = infer, .eval = eval},
    END_OF_OPERATORS,
};
