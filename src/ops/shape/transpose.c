#include "ir/builder.h"
#include "ir/eval.h"

static int64_t source_axis(const Node *node, int axis, int rank) {
    const Attr *perm = node_attr(node, "perm");
    return perm ? perm->ints[axis] : rank - 1 - axis;
}

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0];
    const Attr *perm = node_attr(in->node, "perm");
    Dim dims[MAX_RANK];
    uint32_t seen = 0;
    for (int axis = 0; axis < x->rank && (!perm || perm->count == (size_t)x->rank); axis++) {
        int64_t source = source_axis(in->node, axis, x->rank);
        if (source < 0 || source >= x->rank)
            break;
        seen |= 1U << source;
        dims[axis] = x->dims[source];
    }
    if (perm && (seen != axis_range(0, x->rank) || perm->count != (size_t)x->rank))
        return INFER_FAIL(in, "%s is not an order of %d axes",
                          ints_text(perm->ints, (int64_t)perm->count).text, x->rank);
    return infer_output(in, 0, x->dtype, x->rank, dims);
}

static Status eval(const Eval *e) {
    const Tensor *x = e->inputs[0];
    int64_t dense[MAX_RANK], strides[MAX_RANK];
    tensor_strides(x, dense);
    for (int axis = 0; axis < x->rank; axis++)
        strides[axis] = dense[source_axis(e->node, axis, x->rank)];
    gather_strided(e->pool, x->data, strides, e->outputs[0]);
    return SARD_OK;
}

static void grad(const Grad *g) {
    int rank = g->dy[0]->facts.rank;
    int64_t inverse[MAX_RANK];
    for (int axis = 0; axis < rank; axis++)
        inverse[source_axis(g->node, axis, rank)] = axis;
    g->dx[0] = build_transpose(g->builder, g->dy[0], inverse);
}

OPERATORS(transpose) = {
    {.name = "Transpose",
     .oldest = 1,
     .traits = OP_REARRANGES | OP_MOVES_DATA,
     .infer = infer,
     .eval = eval,
     .grad = grad},
    END_OF_OPERATORS,
};
