/* Broadcasting, and its reverse. */
#include "ir/builder.h"
#include "ir/eval.h"

static Status infer(Infer *in) {
    const Facts *x = in->inputs[0];
    DimList shape, contents;
    TRY(infer_output_shaped_by(in, 0, x->dtype, in->inputs[1]));
    if (in->outputs[0].rank == UNKNOWN_RANK)
        return SARD_OK;
    /* A fixed size of the input may settle an unknown one, but that awaits its check. */
    if (!facts_contents(in->inputs[1], &shape))
        shape = facts_shape(&in->outputs[0]);
    TRY(infer_broadcast(in, &shape, x->rank, x->dims));
    TRY(infer_output(in, 0, x->dtype, shape.count, shape.at));
    int64_t count = facts_fixed_count(&in->outputs[0]);
    if (!facts_contents(x, &contents) || contents.count != 1 || count < 0 || count > MAX_CONTENTS)
        return infer_same_contents(in);
    for (contents.count = 0; contents.count < count; contents.count++)
        contents.at[contents.count] = contents.at[0];
    return infer_contents(in, 0, &contents);
}

static Status eval(const Eval *e) {
    int64_t strides[MAX_RANK];
    tensor_broadcast_strides(e->inputs[0], e->outputs[0]->rank, strides);
    gather_strided(e->pool, e->inputs[0]->data, strides, e->outputs[0]);
    return SARD_OK;
}

static void grad(const Grad *g) {
    g->dx[0] = build_unbroadcast(g->builder, g->dy[0], g->node->inputs[0]);
}

static const Tensor *fill_value(const Node *node) {
    static const float ZERO = 0;
    static const Tensor DEFAULT = {.dtype = SARD_FLOAT32, .data = (void *)&ZERO};
    const Attr *value = node_attr(node, "value");
    return value ? &value->tensor->tensor : &DEFAULT;
}

static Status infer_filled(Infer *in) {
    const Tensor *value = fill_value(in->node);
    if (tensor_count(value) != 1)
        return INFER_FAIL(in, "its value must have one element");
    TRY(infer_output_shaped_by(in, 0, value->dtype, in->inputs[0]));
    DimList contents = {0};
    int64_t count = facts_fixed_count(&in->outputs[0]);
    for (; contents.count < MIN(count, MAX_CONTENTS); contents.count++)
        contents.at[contents.count] = dim_of(tensor_int_at(value, 0));
    return infer_contents(in, 0, &contents);
}

static void expand_filled(Builder *b, const Node *node, Value **results) {
    Tensor *scalar = arena_copy(b->graph->arena, fill_value(node), sizeof *scalar);
    if (!builder_check_memory(b, scalar != NULL))
        return;
    scalar->rank = 0;
    /* ONNX's Expand does not take the narrow types, but a float32 holds all their values. */
    Value *fill = build_constant(b, scalar);
    if (dtype_is(scalar->dtype, TYPES_NARROW))
        fill = build_cast(b, fill, SARD_FLOAT32);
    results[0] = build_cast(b, OP(b, "Expand", fill, node->inputs[0]), scalar->dtype);
}

/* Unbroadcast(x, shape) sums x down to a shape that broadcasts to x's. */
static Status infer_unbroadcast(Infer *in) {
    return infer_output_shaped_by(in, 0, in->inputs[0]->dtype, in->inputs[1]);
}

/* Splits an axis into the part that is summed and the part that is kept; one of them is 1. */
static Value *sum_down_to(Builder *b, Value *x, int axis, Value *kept) {
    Value *one = INTS(b, 1);
    Value *summed =
        OP(b, "Where", OP(b, "Equal", kept, one), build_sizes(b, x, axis, axis + 1), one);
    Value *shape = build_concat(b, 0,
                                VALUES(build_sizes(b, x, 0, axis), summed, kept,
                                       build_sizes(b, x, axis + 1, x->facts.rank)));
    return build_reduce(b, "ReduceSum", build_reshape(b, x, shape), 1U << axis, false);
}

static void expand_unbroadcast(Builder *b, const Node *node, Value **results) {
    const Facts *from = &node->inputs[0]->facts, *to = &node->outputs[0]->facts;
    Value *x =
        build_reduce(b, "ReduceSum", node->inputs[0], axis_range(0, from->rank - to->rank), false);
    for (int axis = 0; axis < to->rank; axis++)
        if (!dim_equal(facts_dim(from, axis - to->rank), to->dims[axis]))
            x = sum_down_to(b, x, axis, OP(b, "Gather", node->inputs[1], INTS(b, axis)));
    results[0] = build_reshape(b, x, node->inputs[1]);
}

OPERATORS(expand) = {
    {.name = "Expand",
     .oldest = 8,
     .traits = OP_VIEW | OP_REARRANGES | OP_MOVES_DATA,
     .infer = infer,
     .eval = eval,
     .grad = grad},
    {.name = "ConstantOfShape", .oldest = 9, .infer = infer_filled, .expand = expand_filled},
    {.name = "ai.sard.Unbroadcast",
     .traits = OP_VIEW,
     .infer = infer_unbroadcast,
     .expand = expand_unbroadcast},
    END_OF_OPERATORS,
};
