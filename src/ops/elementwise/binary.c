#include "ops/elementwise/binary.h"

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

Status binary_infer(Infer *in) {
    return binary_infer_as(in, in->node->op->details);
}

Status binary_infer_as(Infer *in, const Binary *binary) {
    DimList shape;
    TRY(infer_broadcast_inputs(in, &shape));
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
