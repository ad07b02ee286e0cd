#include "ops/elementwise/binary.h"

#include "ir/builder.h"
#include "ir/eval.h"

enum { BLOCK = 256 };

bool broadcast_contents(const Facts *input, int64_t count, DimList *contents) {
    if (count < 0 || count > MAX_CONTENTS || !facts_contents(input, contents) ||
        (contents->count != 1 && contents->count != count))
        return false;
    for (int i = contents->count; i < count; i++)
        contents->at[i] = contents->at[0];
    contents->count = (int)count;
    return true;
}

static Status infer_sizes(Infer *in, const Binary *binary) {
    int64_t count = facts_fixed_count(&in->outputs[0]);
    DimList result, operand;
    if (!binary->size || !broadcast_contents(in->inputs[0], count, &result))
        return SARD_OK;
    for (int input = 1; input < in->input_count; input++) {
        if (!broadcast_contents(in->inputs[input], count, &operand))
            return SARD_OK;
        for (int i = 0; i < count; i++) {
            /* Fixed operands give an unknown only by overflowing, and then the kernel wraps. */
            bool are_fixed = dim_is_fixed(result.at[i]) && dim_is_fixed(operand.at[i]);
            if (!binary->size(in->symbols, result.at[i], operand.at[i], &result.at[i]) ||
                (are_fixed && !dim_is_fixed(result.at[i])))
                return SARD_OK;
        }
    }
    return infer_contents(in, 0, &result);
}

/* How many axes of the left operand follow those that an old node's right operand lines up with. */
static int trailing_axes(const Node *node, const Facts *left, const Facts *right) {
    int64_t axis = node_int(node, "axis", 0);
    if (axis < -left->rank || axis > left->rank)
        return -1;
    return left->rank - normalised_axis(axis, left->rank) - right->rank;
}

static bool is_lined_up(const Node *node, const Facts *right) {
    return node_int(node, "broadcast", 0) && node_attr(node, "axis") &&
           facts_fixed_count(right) != 1;
}

static Status infer_shape(const Infer *in, DimList *shape) {
    if (in->input_count != 2 || !is_lined_up(in->node, in->inputs[1]))
        return infer_broadcast_inputs(in, shape);
    int trailing = trailing_axes(in->node, in->inputs[0], in->inputs[1]);
    if (trailing < 0)
        return INFER_FAIL(in, "its second input does not fit in its first at that axis");
    *shape = facts_shape(in->inputs[1]);
    while (trailing-- > 0)
        shape->at[shape->count++] = dim_of(1);
    return infer_broadcast(in, shape, in->inputs[0]->rank, in->inputs[0]->dims);
}

void binary_upgrade(Builder *b, const Node *node, Value **results) {
    Value *left = node->inputs[0], *right = node_input(node, 1);
    int trailing = right && is_lined_up(node, &right->facts)
                       ? trailing_axes(node, &left->facts, &right->facts)
                       : 0;
    if (trailing <= 0) {
        results[0] = build_value(b, node->op->name, NO_ATTRS, node->inputs, node->input_count);
        return;
    }
    Value *added = build_axes(b, axis_range(right->facts.rank, right->facts.rank + trailing));
    results[0] = OP(b, node->op->name, left, OP(b, "Unsqueeze", right, added));
}

Status binary_infer(Infer *in) {
    return binary_infer_as(in, in->node->op->details);
}

Status binary_infer_as(Infer *in, const Binary *binary) {
    DimList shape;
    TRY(infer_shape(in, &shape));
    TRY(infer_output(in, 0, binary->gives_bool ? SARD_BOOL : in->inputs[0]->dtype, shape.count,
                     shape.at));
    return infer_sizes(in, binary);
}

static void combine_reals(const Eval *e, const Binary *binary, const Tensor **inputs, int64_t start,
                          int64_t count) {
    double result[BLOCK], operand[BLOCK];
    widen_to_reals(inputs[0]->dtype, tensor_element(inputs[0], start), count, result);
    for (int input = 1; input < e->input_count; input++) {
        widen_to_reals(inputs[input]->dtype, tensor_element(inputs[input], start), count, operand);
        for (int64_t i = 0; i < count; i++)
            result[i] = binary->real(result[i], operand[i]);
    }
    narrow_from_reals(e->outputs[0]->dtype, result, count, tensor_element(e->outputs[0], start));
}

static void combine_ints(const Eval *e, const Binary *binary, const Tensor **inputs, int64_t start,
                         int64_t count) {
    bool is_signed = dtype_is(inputs[e->input_count - 1]->dtype, TYPES_SIGNED);
    int64_t result[BLOCK], operand[BLOCK];
    widen_to_ints(inputs[0]->dtype, tensor_element(inputs[0], start), count, result);
    for (int input = 1; input < e->input_count; input++) {
        widen_to_ints(inputs[input]->dtype, tensor_element(inputs[input], start), count, operand);
        for (int64_t i = 0; i < count; i++)
            result[i] = binary->integer(result[i], operand[i], is_signed);
    }
    narrow_from_ints(e->outputs[0]->dtype, result, count, tensor_element(e->outputs[0], start));
}

Status binary_eval(const Eval *e) {
    return binary_eval_as(e, e->node->op->details);
}

Status binary_eval_as(const Eval *e, const Binary *binary) {
    const Tensor **inputs = NEW_ARRAY(e->scratch, const Tensor *, e->input_count);
    bool has_reals = false;
    TRY_MEMORY(inputs, e->error);
    for (int i = 0; i < e->input_count; i++) {
        inputs[i] = eval_broadcast(e, e->inputs[i], e->outputs[0]);
        TRY_MEMORY(inputs[i], e->error);
        has_reals |= dtype_is(inputs[i]->dtype, TYPES_FLOAT);
    }
    for (int64_t start = 0, total = tensor_count(e->outputs[0]); start < total; start += BLOCK)
        (has_reals ? combine_reals : combine_ints)(e, binary, inputs, start,
                                                   MIN(total - start, BLOCK));
    return SARD_OK;
}
