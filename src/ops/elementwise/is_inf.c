#include "ir/builder.h"
#include "ir/infer.h"

#include <math.h>

static Status infer(Infer *in) {
    return infer_output(in, 0, SARD_BOOL, in->inputs[0]->rank, in->inputs[0]->dims);
}

static void expand(Builder *b, const Node *node, Value **results) {
    bool wants_positive = node_int(node, "detect_positive", 1) != 0;
    bool wants_negative = node_int(node, "detect_negative", 1) != 0;
    Value *x = node->inputs[0];
    if (dtype_bits(x->facts.dtype) < dtype_bits(SARD_FLOAT16))
        x = build_cast(b, x, SARD_FLOAT32);
    if (wants_positive && wants_negative)
        x = OP(b, "Abs", x);
    /* Nothing equals NaN. */
    double wanted = wants_positive ? INFINITY : wants_negative ? -INFINITY : NAN;
    results[0] = OP(b, "Equal", x, build_scalar_like(b, x, wanted));
}

OPERATORS(is_inf) = {
    {.name = "IsInf",
     .oldest = 10,
     .traits = OP_ELEMENTWISE | OP_FLAT,
     .infer = infer,
     .expand = expand},
    END_OF_OPERATORS,
};
