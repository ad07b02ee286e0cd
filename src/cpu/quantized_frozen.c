/* Reading frozen weights before constants are folded. */
#include "cpu/quantized_lower.h"

#include "ir/eval.h"
#include "rewrite/match.h"

enum { MOST_INPUTS = 5, LONGEST_DERIVATION = 6 };

static bool is_frozen_within(const Value *value, int steps) {
    const Node *node = value ? value->producer : NULL;
    if (!value || value->facts.data)
        return true;
    if (!node || !steps || !node->op->eval || node->op->effect != EFFECT_NONE ||
        node->output_count != 1 || node->input_count > MOST_INPUTS ||
        !facts_shape_is_fixed(&value->facts))
        return false;
    for (int i = 0; i < node->input_count; i++)
        if (!is_frozen_within(node->inputs[i], steps - 1))
            return false;
    return true;
}

bool is_frozen(const Value *value) {
    return is_frozen_within(value, LONGEST_DERIVATION);
}

Status evaluate_frozen(const Value *value, Arena *scratch, Error *error, const Tensor **result) {
    *result = value->facts.data;
    if (*result)
        return SARD_OK;
    const Node *node = value->producer;
    const Tensor *inputs[MOST_INPUTS] = {0};
    for (int i = 0; i < node->input_count; i++)
        if (node->inputs[i])
            TRY(evaluate_frozen(node->inputs[i], scratch, error, &inputs[i]));
    Tensor *tensor = NEW(scratch, Tensor);
    TRY_MEMORY(tensor, error);
    TRY(facts_to_tensor(&value->facts, tensor, error));
    tensor->data = arena_buffer(scratch, tensor_bytes(tensor));
    TRY_MEMORY(tensor->data, error);
    *result = tensor;
    return node_eval(&(Eval){node, inputs, node->input_count, result, 1, scratch, error, scratch});
}

bool is_frozen_matrix(const Value *value) {
    DType dtype = value->facts.dtype;
    return value->facts.rank == 2 && facts_fixed_count(&value->facts) > 0 &&
           dtype_is(dtype, TYPES_INTEGER | TYPES_NARROW_SIGNED | TYPES_NARROW_UNSIGNED) &&
           dtype_bits(dtype) <= BYTE_BITS && is_frozen(value);
}

/* What SplitBytes would spread out is read where it lies. A Slice of it only trims its rows. */
Status read_levels(const Value *matrix, int depth_axis, Arena *scratch, Error *error,
                   Levels *levels) {
    const Value *trimmed = match_input(matrix, "Slice", 0);
    const Node *split = produced_by(trimmed ? trimmed : matrix, "ai.sard.SplitBytes");
    const Tensor *stored;
    TRY(evaluate_frozen(split ? split->inputs[0] : matrix, scratch, error, &stored));
    int64_t strides[] = {(split ? split->outputs[0] : matrix)->facts.dims[1].constant, 1};
    *levels =
        (Levels){stored->data,
                 split ? (int)node_int(split, "bits", NIBBLE_BITS) : dtype_bits(stored->dtype),
                 dtype_is(stored->dtype, TYPES_SIGNED | TYPES_NARROW_SIGNED),
                 matrix->facts.dims[depth_axis].constant,
                 matrix->facts.dims[!depth_axis].constant,
                 strides[depth_axis],
                 strides[!depth_axis]};
    return SARD_OK;
}

Value *build_shape_only(Builder *b, const Value *weight) {
    Facts facts = facts_without_contents(&weight->facts);
    return build_source(b, &facts);
}
