#include "ir/downgrade.h"
#include "ir/infer.h"
#include "ops/index/positions.h"

enum { INDICES, DEPTH, OFF_AND_ON };
enum { NEGATIVE_INDICES_WRAP = 11 };

static bool has_other_count(const Facts *facts, int64_t count) {
    return facts_shape_is_fixed(facts) && facts_fixed_count(facts) != count;
}

static Status infer(Infer *in) {
    const Facts *indices = in->inputs[INDICES];
    if (has_other_count(in->inputs[DEPTH], 1) || has_other_count(in->inputs[OFF_AND_ON], 2))
        return INFER_FAIL(in, "it needs one depth and two values");
    int added;
    TRY(infer_axis(in, node_int(in->node, "axis", -1), indices->rank + 1, &added));
    DimList depth, shape = {.count = indices->rank + 1};
    if (!facts_contents(in->inputs[DEPTH], &depth)) {
        const Tensor *data = in->inputs[DEPTH]->data;
        depth.at[0] = data ? dim_of(tensor_int_at(data, 0)) : dim_unknown(in->symbols);
    }
    for (int axis = 0; axis < shape.count; axis++)
        shape.at[axis] = axis == added ? depth.at[0] : indices->dims[axis - (axis > added)];
    return infer_output(in, 0, in->inputs[OFF_AND_ON]->dtype, shape.count, shape.at);
}

static void expand(Builder *b, const Node *node, Value **results) {
    int rank = node->inputs[INDICES]->facts.rank + 1;
    int axis = normalised_axis(node_int(node, "axis", -1), rank);
    Value *indices = build_cast(b, node->inputs[INDICES], SARD_INT64);
    Value *depth =
        build_reshape(b, build_cast(b, node->inputs[DEPTH], SARD_INT64), build_axes(b, 0));
    Value *values = build_reshape(b, node->inputs[OFF_AND_ON], INTS(b, 2));
    if (node->opset >= NEGATIVE_INDICES_WRAP)
        indices = OP(b, "Where", OP(b, "Less", indices, build_int(b, 0)),
                     OP(b, "Add", indices, depth), indices);
    Value *classes = build_counting(b, depth);
    if (axis + 1 < rank)
        classes = OP(b, "Unsqueeze", classes, build_axes(b, axis_range(1, rank - axis)));
    Value *is_on = OP(b, "Equal", OP(b, "Unsqueeze", indices, INTS(b, axis)), classes);
    results[0] = OP(b, "Where", is_on, OP(b, "Gather", values, build_int(b, 1)),
                    OP(b, "Gather", values, build_int(b, 0)));
}

static bool differs_at(const Node *node, int opset) {
    return node_crosses(node, opset, NEGATIVE_INDICES_WRAP);
}

OPERATORS(one_hot) = {
    {.name = "OneHot",
     .oldest = 9,
     .traits = OP_AXES_OF_OUTPUT,
     .infer = infer,
     .differs_at = differs_at,
     .expand = expand},
    END_OF_OPERATORS,
};
