/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 25. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET25_H
#define SARD_GENERATED_OPSET25_H

#include <sard/generated/opset24.h>

#undef SARD_OPSET
#define SARD_OPSET 25

/* https://onnx.ai/onnx/operators/onnx__Attention.html#attention-25
 * Outputs: Y (T1), present_key (T1, optional), present_value (T2, optional), qk_matmul_output (T1,
 *     optional) */
typedef struct {
    sard_optional_int is_causal; /* default 0 */
    sard_optional_int kv_num_heads; /* optional */
    sard_optional_int left_window_size; /* default -1 */
    sard_optional_int q_num_heads; /* optional */
    sard_optional_int qk_matmul_output_mode; /* default 0 */
    sard_optional_int right_window_size; /* default -1 */
    sard_optional_float scale; /* optional */
    sard_optional_float softcap; /* default 0.0 */
    sard_dtype softmax_precision; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *Q; /* T1 */
    sard_value *K; /* T1 */
    sard_value *V; /* T2 */
    sard_value *attn_mask; /* U, optional */
    sard_value *past_key; /* T1, optional */
    sard_value *past_value; /* T2, optional */
    sard_value *nonpad_kv_seqlen; /* tensor(int64), optional */
} sard_Attention_v25_args;
static inline sard_value *sard_Attention_v25(sard_builder *b, const sard_Attention_v25_args *args) {
    sard_typed_call call = SARD_CALL_("Attention", 25);
    call.outputs = args->outputs;
    int64_t softmax_precision = args->softmax_precision;
    SARD_CALL_INPUTS_(args->Q, args->K, args->V, args->attn_mask, args->past_key, args->past_value,
            args->nonpad_kv_seqlen);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(is_causal, INT), SARD_SCALAR_ARG_(kv_num_heads, INT),
            SARD_SCALAR_ARG_(left_window_size, INT), SARD_SCALAR_ARG_(q_num_heads, INT),
            SARD_SCALAR_ARG_(qk_matmul_output_mode, INT), SARD_SCALAR_ARG_(right_window_size, INT),
            SARD_SCALAR_ARG_(scale, FLOAT), SARD_SCALAR_ARG_(softcap, FLOAT),
            SARD_DTYPE_ARG_(softmax_precision));
    return sard_op_typed(b, &call);
}
#undef sard_Attention
#define sard_Attention(...) SARD_TYPED_(sard_Attention_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Cast.html#cast-25
 * Outputs: output (T2) */
typedef struct {
    sard_dtype to; /* required */
    const char *round_mode; /* default "up" */
    sard_optional_int saturate; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_Cast_v25_args;
static inline sard_value *sard_Cast_v25(sard_builder *b, const sard_Cast_v25_args *args) {
    sard_typed_call call = SARD_CALL_("Cast", 25);
    int64_t to = args->to;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(to), SARD_POINTER_ARG_(round_mode, STRING),
            SARD_SCALAR_ARG_(saturate, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Cast
#define sard_Cast(...) SARD_TYPED_(sard_Cast_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__CastLike.html#castlike-25
 * Outputs: output (T2) */
typedef struct {
    const char *round_mode; /* default "up" */
    sard_optional_int saturate; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T1 */
    sard_value *target_type; /* T2 */
} sard_CastLike_v25_args;
static inline sard_value *sard_CastLike_v25(sard_builder *b, const sard_CastLike_v25_args *args) {
    sard_typed_call call = SARD_CALL_("CastLike", 25);
    SARD_CALL_INPUTS_(args->input, args->target_type);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(round_mode, STRING), SARD_SCALAR_ARG_(saturate, INT));
    return sard_op_typed(b, &call);
}
#undef sard_CastLike
#define sard_CastLike(...) SARD_TYPED_(sard_CastLike_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Constant.html#constant-25
 * Outputs: output (T) */
typedef struct {
    const sard_sparse_tensor *sparse_value; /* optional */
    const sard_tensor *value; /* optional */
    sard_optional_float value_float; /* optional */
    sard_floats value_floats; /* optional */
    sard_optional_int value_int; /* optional */
    sard_ints value_ints; /* optional */
    const char *value_string; /* optional */
    sard_names value_strings; /* optional */
    sard_call_site site;
} sard_Constant_v25_args;
static inline sard_value *sard_Constant_v25(sard_builder *b, const sard_Constant_v25_args *args) {
    sard_typed_call call = SARD_CALL_("Constant", 25);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(sparse_value, SPARSE_TENSOR),
            SARD_POINTER_ARG_(value, TENSOR), SARD_SCALAR_ARG_(value_float, FLOAT),
            SARD_LIST_ARG_(value_floats, FLOATS), SARD_SCALAR_ARG_(value_int, INT),
            SARD_LIST_ARG_(value_ints, INTS), SARD_POINTER_ARG_(value_string, STRING),
            SARD_LIST_ARG_(value_strings, STRINGS));
    return sard_op_typed(b, &call);
}
#undef sard_Constant
#define sard_Constant(...) SARD_TYPED_(sard_Constant_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ConstantOfShape.html#constantofshape-25
 * Outputs: output (T2) */
typedef struct {
    const sard_tensor *value; /* optional */
    sard_call_site site;
    sard_value *input; /* tensor(int64) */
} sard_ConstantOfShape_v25_args;
static inline sard_value *sard_ConstantOfShape_v25(sard_builder *b,
        const sard_ConstantOfShape_v25_args *args) {
    sard_typed_call call = SARD_CALL_("ConstantOfShape", 25);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(value, TENSOR));
    return sard_op_typed(b, &call);
}
#undef sard_ConstantOfShape
#define sard_ConstantOfShape(...) SARD_TYPED_(sard_ConstantOfShape_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__DequantizeLinear.html#dequantizelinear-25
 * Outputs: y (T3) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_optional_int block_size; /* default 0 */
    sard_dtype output_dtype; /* optional */
    sard_call_site site;
    sard_value *x; /* T1 */
    sard_value *x_scale; /* T2 */
    sard_value *x_zero_point; /* T1, optional */
} sard_DequantizeLinear_v25_args;
static inline sard_value *sard_DequantizeLinear_v25(sard_builder *b,
        const sard_DequantizeLinear_v25_args *args) {
    sard_typed_call call = SARD_CALL_("DequantizeLinear", 25);
    int64_t output_dtype = args->output_dtype;
    SARD_CALL_INPUTS_(args->x, args->x_scale, args->x_zero_point);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(block_size, INT),
            SARD_DTYPE_ARG_(output_dtype));
    return sard_op_typed(b, &call);
}
#undef sard_DequantizeLinear
#define sard_DequantizeLinear(...) SARD_TYPED_(sard_DequantizeLinear_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Flatten.html#flatten-25
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_Flatten_v25_args;
static inline sard_value *sard_Flatten_v25(sard_builder *b, const sard_Flatten_v25_args *args) {
    sard_typed_call call = SARD_CALL_("Flatten", 25);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Flatten
#define sard_Flatten(...) SARD_TYPED_(sard_Flatten_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Identity.html#identity-25
 * Outputs: output (V) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* V */
} sard_Identity_v25_args;
static inline sard_value *sard_Identity_v25(sard_builder *b, const sard_Identity_v25_args *args) {
    sard_typed_call call = SARD_CALL_("Identity", 25);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Identity
#define sard_Identity(...) SARD_TYPED_(sard_Identity_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__If.html#if-25
 * Outputs: outputs (V, variadic) */
typedef struct {
    sard_builder *else_branch; /* required */
    sard_builder *then_branch; /* required */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *cond; /* tensor(bool) */
} sard_If_v25_args;
static inline sard_value *sard_If_v25(sard_builder *b, const sard_If_v25_args *args) {
    sard_typed_call call = SARD_CALL_("If", 25);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->cond);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(else_branch, GRAPH),
            SARD_POINTER_ARG_(then_branch, GRAPH));
    return sard_op_typed(b, &call);
}
#undef sard_If
#define sard_If(...) SARD_TYPED_(sard_If_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Loop.html#loop-25
 * Outputs: v_final_and_scan_outputs (V, variadic) */
typedef struct {
    sard_builder *body; /* required */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *M; /* tensor(int64), optional */
    sard_value *cond; /* tensor(bool), optional */
    sard_values v_initial; /* V, variadic */
} sard_Loop_v25_args;
static inline sard_value *sard_Loop_v25(sard_builder *b, const sard_Loop_v25_args *args) {
    sard_typed_call call = SARD_CALL_("Loop", 25);
    call.outputs = args->outputs;
    call.variadic = args->v_initial;
    SARD_CALL_INPUTS_(args->M, args->cond);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(body, GRAPH));
    return sard_op_typed(b, &call);
}
#undef sard_Loop
#define sard_Loop(...) SARD_TYPED_(sard_Loop_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Pad.html#pad-25
 * Outputs: output (T) */
typedef struct {
    const char *mode; /* default "constant" */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *pads; /* tensor(int64) */
    sard_value *constant_value; /* T, optional */
    sard_value *axes; /* Tind, optional */
} sard_Pad_v25_args;
static inline sard_value *sard_Pad_v25(sard_builder *b, const sard_Pad_v25_args *args) {
    sard_typed_call call = SARD_CALL_("Pad", 25);
    SARD_CALL_INPUTS_(args->data, args->pads, args->constant_value, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_Pad
#define sard_Pad(...) SARD_TYPED_(sard_Pad_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__QuantizeLinear.html#quantizelinear-25
 * Outputs: y (T3) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_optional_int block_size; /* default 0 */
    sard_dtype output_dtype; /* optional */
    sard_dtype precision; /* optional */
    sard_optional_int saturate; /* default 1 */
    sard_call_site site;
    sard_value *x; /* T1 */
    sard_value *y_scale; /* T2 */
    sard_value *y_zero_point; /* T3, optional */
} sard_QuantizeLinear_v25_args;
static inline sard_value *sard_QuantizeLinear_v25(sard_builder *b,
        const sard_QuantizeLinear_v25_args *args) {
    sard_typed_call call = SARD_CALL_("QuantizeLinear", 25);
    int64_t output_dtype = args->output_dtype;
    int64_t precision = args->precision;
    SARD_CALL_INPUTS_(args->x, args->y_scale, args->y_zero_point);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(block_size, INT),
            SARD_DTYPE_ARG_(output_dtype), SARD_DTYPE_ARG_(precision),
            SARD_SCALAR_ARG_(saturate, INT));
    return sard_op_typed(b, &call);
}
#undef sard_QuantizeLinear
#define sard_QuantizeLinear(...) SARD_TYPED_(sard_QuantizeLinear_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Reshape.html#reshape-25
 * Outputs: reshaped (T) */
typedef struct {
    sard_optional_int allowzero; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *shape; /* tensor(int64) */
} sard_Reshape_v25_args;
static inline sard_value *sard_Reshape_v25(sard_builder *b, const sard_Reshape_v25_args *args) {
    sard_typed_call call = SARD_CALL_("Reshape", 25);
    SARD_CALL_INPUTS_(args->data, args->shape);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(allowzero, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Reshape
#define sard_Reshape(...) SARD_TYPED_(sard_Reshape_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Scan.html#scan-25
 * Outputs: final_state_and_scan_outputs (V, variadic) */
typedef struct {
    sard_builder *body; /* required */
    sard_optional_int num_scan_inputs; /* required */
    sard_ints scan_input_axes; /* optional */
    sard_ints scan_input_directions; /* optional */
    sard_ints scan_output_axes; /* optional */
    sard_ints scan_output_directions; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_values initial_state_and_scan_inputs; /* V, variadic */
} sard_Scan_v25_args;
static inline sard_value *sard_Scan_v25(sard_builder *b, const sard_Scan_v25_args *args) {
    sard_typed_call call = SARD_CALL_("Scan", 25);
    call.outputs = args->outputs;
    call.variadic = args->initial_state_and_scan_inputs;
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(body, GRAPH), SARD_SCALAR_ARG_(num_scan_inputs, INT),
            SARD_LIST_ARG_(scan_input_axes, INTS), SARD_LIST_ARG_(scan_input_directions, INTS),
            SARD_LIST_ARG_(scan_output_axes, INTS), SARD_LIST_ARG_(scan_output_directions, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_Scan
#define sard_Scan(...) SARD_TYPED_(sard_Scan_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Shape.html#shape-25
 * Outputs: shape (tensor(int64)) */
typedef struct {
    sard_optional_int end; /* optional */
    sard_optional_int start; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_Shape_v25_args;
static inline sard_value *sard_Shape_v25(sard_builder *b, const sard_Shape_v25_args *args) {
    sard_typed_call call = SARD_CALL_("Shape", 25);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(end, INT), SARD_SCALAR_ARG_(start, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Shape
#define sard_Shape(...) SARD_TYPED_(sard_Shape_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Size.html#size-25
 * Outputs: size (tensor(int64)) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
} sard_Size_v25_args;
static inline sard_value *sard_Size_v25(sard_builder *b, const sard_Size_v25_args *args) {
    sard_typed_call call = SARD_CALL_("Size", 25);
    SARD_CALL_INPUTS_(args->data);
    return sard_op_typed(b, &call);
}
#undef sard_Size
#define sard_Size(...) SARD_TYPED_(sard_Size_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Squeeze.html#squeeze-25
 * Outputs: squeezed (T) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_Squeeze_v25_args;
static inline sard_value *sard_Squeeze_v25(sard_builder *b, const sard_Squeeze_v25_args *args) {
    sard_typed_call call = SARD_CALL_("Squeeze", 25);
    SARD_CALL_INPUTS_(args->data, args->axes);
    return sard_op_typed(b, &call);
}
#undef sard_Squeeze
#define sard_Squeeze(...) SARD_TYPED_(sard_Squeeze_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Transpose.html#transpose-25
 * Outputs: transposed (T) */
typedef struct {
    sard_ints perm; /* optional */
    sard_call_site site;
    sard_value *data; /* T */
} sard_Transpose_v25_args;
static inline sard_value *sard_Transpose_v25(sard_builder *b, const sard_Transpose_v25_args *args) {
    sard_typed_call call = SARD_CALL_("Transpose", 25);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(perm, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_Transpose
#define sard_Transpose(...) SARD_TYPED_(sard_Transpose_v25, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Unsqueeze.html#unsqueeze-25
 * Outputs: expanded (T) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64) */
} sard_Unsqueeze_v25_args;
static inline sard_value *sard_Unsqueeze_v25(sard_builder *b, const sard_Unsqueeze_v25_args *args) {
    sard_typed_call call = SARD_CALL_("Unsqueeze", 25);
    SARD_CALL_INPUTS_(args->data, args->axes);
    return sard_op_typed(b, &call);
}
#undef sard_Unsqueeze
#define sard_Unsqueeze(...) SARD_TYPED_(sard_Unsqueeze_v25, SARD_OPSET, __VA_ARGS__, )

#endif
