/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 27. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET27_H
#define SARD_GENERATED_OPSET27_H

#include <sard/generated/opset26.h>

#undef SARD_OPSET
#define SARD_OPSET 27

/* https://onnx.ai/onnx/operators/onnx__CausalConvWithState.html#causalconvwithstate-27
 * Outputs: output (T), present_state (T) */
typedef struct {
    const char *activation; /* default "none" */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *weight; /* T */
    sard_value *bias; /* T, optional */
    sard_value *past_state; /* T, optional */
} sard_CausalConvWithState_v27_args;
static inline sard_value *sard_CausalConvWithState_v27(sard_builder *b,
        const sard_CausalConvWithState_v27_args *args) {
    sard_typed_call call = SARD_CALL_("CausalConvWithState", 27);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->input, args->weight, args->bias, args->past_state);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(activation, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_CausalConvWithState
#define sard_CausalConvWithState(...) SARD_TYPED_(sard_CausalConvWithState_v27, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LinearAttention.html#linearattention-27
 * Outputs: output (T), present_state (S) */
typedef struct {
    sard_optional_int kv_num_heads; /* required */
    sard_optional_int q_num_heads; /* required */
    sard_optional_int chunk_size; /* default 64 */
    sard_optional_float scale; /* default 0.0 */
    const char *update_rule; /* default "gated_delta" */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *query; /* T */
    sard_value *key; /* T */
    sard_value *value; /* T */
    sard_value *past_state; /* S, optional */
    sard_value *decay; /* T, optional */
    sard_value *beta; /* T, optional */
} sard_LinearAttention_v27_args;
static inline sard_value *sard_LinearAttention_v27(sard_builder *b,
        const sard_LinearAttention_v27_args *args) {
    sard_typed_call call = SARD_CALL_("LinearAttention", 27);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->query, args->key, args->value, args->past_state, args->decay,
            args->beta);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(kv_num_heads, INT), SARD_SCALAR_ARG_(q_num_heads, INT),
            SARD_SCALAR_ARG_(chunk_size, INT), SARD_SCALAR_ARG_(scale, FLOAT),
            SARD_POINTER_ARG_(update_rule, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_LinearAttention
#define sard_LinearAttention(...) SARD_TYPED_(sard_LinearAttention_v27, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Range.html#range-27
 * Outputs: output (T) */
typedef struct {
    sard_dtype stash_type; /* default float32 */
    sard_call_site site;
    sard_value *start; /* T */
    sard_value *limit; /* T */
    sard_value *delta; /* T */
} sard_Range_v27_args;
static inline sard_value *sard_Range_v27(sard_builder *b, const sard_Range_v27_args *args) {
    sard_typed_call call = SARD_CALL_("Range", 27);
    int64_t stash_type = args->stash_type;
    SARD_CALL_INPUTS_(args->start, args->limit, args->delta);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(stash_type));
    return sard_op_typed(b, &call);
}
#undef sard_Range
#define sard_Range(...) SARD_TYPED_(sard_Range_v27, SARD_OPSET, __VA_ARGS__, )

#endif
