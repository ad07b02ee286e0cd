#include "ir/builder.h"
#include "ir/infer.h"

enum { SHAPE = 1 };

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0];
    IntList axes;
    ListState state;
    uint32_t mask;
    TRY(infer_list(in, "axes", INT32_MAX, 0, &axes, &state));
    for (; state == LIST_ABSENT && axes.count < x->rank; axes.count++)
        axes.at[axes.count] = axes.count;
    TRY(infer_axes(in, &axes, x->rank, &mask));
    TRY(infer_same_shape(in, in->inputs[SHAPE], 1, (Dim[]){dim_of(axes.count)}));
    DimList wanted, shape = facts_shape(x);
    bool is_known = facts_contents(in->inputs[SHAPE], &wanted);
    for (int i = 0; i < axes.count; i++)
        shape.at[normalised_axis(axes.at[i], x->rank)] =
            is_known ? wanted.at[i] : dim_unknown(in->symbols);
    return infer_output(in, 0, x->dtype, shape.count, shape.at);
}

/* Half of what `larger` has more than `smaller`, rounded down; zero if it has less. */
static Value *half_excess(Builder *b, Value *larger, Value *smaller) {
    return OP(b, "Div", OP(b, "Max", OP(b, "Sub", larger, smaller), build_int(b, 0)),
              build_int(b, 2));
}

/* Negative pads crop. */
static void expand(Builder *b, const Node *node, Value **results) {
    Value *x = node->inputs[0], *wanted = build_cast(b, node->inputs[SHAPE], SARD_INT64);
    Value *axes = build_attr_ints(b, node, "axes");
    Value *sizes = axes ? OP(b, "Gather", build_shape(b, x), axes) : build_shape(b, x);
    Value *before = OP(b, "Sub", half_excess(b, wanted, sizes), half_excess(b, sizes, wanted));
    Value *after = OP(b, "Sub", OP(b, "Sub", wanted, sizes), before);
    results[0] = OP(b, "Pad", x, build_concat(b, 0, VALUES(before, after)), NULL, axes);
}

OPERATORS(center_crop_pad) = {
    {.name = "CenterCropPad", .oldest = 18, .infer = infer, .expand = expand},
    END_OF_OPERATORS,
};
