#include "ops/window/sliding.h"

#include <inttypes.h>
#include <string.h>

enum { INDICES = 1, OUTPUT_SHAPE };

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0], *stated = infer_input(in, OUTPUT_SHAPE);
    TRY(window_check_attrs(in, x->rank - 2));
    TRY(infer_same_shape(in, in->inputs[INDICES], x->rank, x->dims));
    if (stated) {
        TRY(infer_same_shape(in, stated, 1, (Dim[]){dim_of(x->rank)}));
        return infer_output_shaped_by(in, 0, x->dtype, stated);
    }
    DimList shape = facts_shape(x);
    Dim kernel[MAX_SPATIAL];
    for (int i = 0; i < x->rank - 2; i++)
        kernel[i] = dim_of(window_attr(in->node, "kernel_shape", i, 0));
    TRY(window_infer_transposed(in, x->rank - 2, x->dims + 2, kernel, shape.at + 2));
    return infer_output(in, 0, x->dtype, shape.count, shape.at);
}

static Status eval(const Eval *e) {
    const Tensor *x = e->inputs[0], *y = e->outputs[0];
    const int64_t *indices = eval_ints(e, e->inputs[INDICES]);
    int64_t count = tensor_count(x), size = tensor_count(y);
    size_t width = dtype_width(x->dtype);
    TRY_MEMORY(indices, e->error);
    memset(y->data, 0, tensor_bytes(y));
    for (int64_t i = 0; i < count; i++) {
        if (indices[i] < 0 || indices[i] >= size)
            return EVAL_FAIL(e, "index %" PRId64 " is outside an output of %" PRId64 " elements",
                             indices[i], size);
        memcpy((char *)y->data + (size_t)indices[i] * width,
               (const char *)x->data + (size_t)i * width, width);
    }
    return SARD_OK;
}

static void grad(const Grad *g) {
    Builder *b = g->builder;
    Value *dx = OP(b, "Gather", OP(b, "Reshape", g->dy[0], INTS(b, -1)), g->node->inputs[INDICES]);
    g->dx[0] = build_reshape_like(b, dx, g->node->inputs[0]);
}

OPERATORS(max_unpool) = {
    {.name = "MaxUnpool", .oldest = 9, .infer = infer, .eval = eval, .grad = grad},
    END_OF_OPERATORS,
};
