/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 29. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET29_H
#define SARD_GENERATED_OPSET29_H

#include <sard/generated/opset28.h>

#undef SARD_OPSET
#define SARD_OPSET 29

/* https://onnx.ai/onnx/operators/onnx__CausalConvWithState.html#causalconvwithstate-29
 * Outputs: output (T), present_state (T) */
typedef struct {
    const char *activation; /* default "none" */
    sard_optional_int dilation; /* default 1 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *weight; /* T */
    sard_value *bias; /* T, optional */
    sard_value *past_state; /* T, optional */
} sard_CausalConvWithState_v29_args;
static inline sard_value *sard_CausalConvWithState_v29(sard_builder *b,
        const sard_CausalConvWithState_v29_args *args) {
    sard_typed_call call = SARD_CALL_("CausalConvWithState", 29);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->input, args->weight, args->bias, args->past_state);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(activation, STRING), SARD_SCALAR_ARG_(dilation, INT));
    return sard_op_typed(b, &call);
}
#undef sard_CausalConvWithState
#define sard_CausalConvWithState(...) SARD_TYPED_(sard_CausalConvWithState_v29, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__DequantizePacked.html#dequantizepacked-29
 * Outputs: y (T) */
typedef struct {
    const char *format; /* required */
    sard_ints shape; /* required */
    sard_dtype output_dtype; /* default float32 */
    sard_call_site site;
    sard_value *x; /* tensor(uint8) */
} sard_DequantizePacked_v29_args;
static inline sard_value *sard_DequantizePacked_v29(sard_builder *b,
        const sard_DequantizePacked_v29_args *args) {
    sard_typed_call call = SARD_CALL_("DequantizePacked", 29);
    int64_t output_dtype = args->output_dtype;
    SARD_CALL_INPUTS_(args->x);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(format, STRING), SARD_LIST_ARG_(shape, INTS),
            SARD_DTYPE_ARG_(output_dtype));
    return sard_op_typed(b, &call);
}
#undef sard_DequantizePacked
#define sard_DequantizePacked(...) SARD_TYPED_(sard_DequantizePacked_v29, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Expm1.html#expm1-29
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Expm1_v29_args;
static inline sard_value *sard_Expm1_v29(sard_builder *b, const sard_Expm1_v29_args *args) {
    sard_typed_call call = SARD_CALL_("Expm1", 29);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Expm1
#define sard_Expm1(...) SARD_TYPED_(sard_Expm1_v29, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GatherND.html#gathernd-29
 * Outputs: output (T) */
typedef struct {
    sard_optional_int batch_dims; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* Tind */
} sard_GatherND_v29_args;
static inline sard_value *sard_GatherND_v29(sard_builder *b, const sard_GatherND_v29_args *args) {
    sard_typed_call call = SARD_CALL_("GatherND", 29);
    SARD_CALL_INPUTS_(args->data, args->indices);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(batch_dims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_GatherND
#define sard_GatherND(...) SARD_TYPED_(sard_GatherND_v29, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GeGLU.html#geglu-29
 * Outputs: Y (T) */
typedef struct {
    const char *approximate; /* default "none" */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_GeGLU_v29_args;
static inline sard_value *sard_GeGLU_v29(sard_builder *b, const sard_GeGLU_v29_args *args) {
    sard_typed_call call = SARD_CALL_("GeGLU", 29);
    SARD_CALL_INPUTS_(args->A, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(approximate, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_GeGLU
#define sard_GeGLU(...) SARD_TYPED_(sard_GeGLU_v29, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Gemm.html#gemm-29
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 1.0 */
    sard_optional_float beta; /* default 1.0 */
    sard_optional_int transA; /* default 0 */
    sard_optional_int transB; /* default 0 */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
    sard_value *C; /* T, optional */
} sard_Gemm_v29_args;
static inline sard_value *sard_Gemm_v29(sard_builder *b, const sard_Gemm_v29_args *args) {
    sard_typed_call call = SARD_CALL_("Gemm", 29);
    SARD_CALL_INPUTS_(args->A, args->B, args->C);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT), SARD_SCALAR_ARG_(beta, FLOAT),
            SARD_SCALAR_ARG_(transA, INT), SARD_SCALAR_ARG_(transB, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Gemm
#define sard_Gemm(...) SARD_TYPED_(sard_Gemm_v29, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GroupedMatMul.html#groupedmatmul-29
 * Outputs: output (T) */
typedef struct {
    sard_optional_int transB; /* default 0 */
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *weights; /* T */
    sard_value *group_indices; /* Tind */
    sard_value *bias; /* T, optional */
} sard_GroupedMatMul_v29_args;
static inline sard_value *sard_GroupedMatMul_v29(sard_builder *b,
        const sard_GroupedMatMul_v29_args *args) {
    sard_typed_call call = SARD_CALL_("GroupedMatMul", 29);
    SARD_CALL_INPUTS_(args->input, args->weights, args->group_indices, args->bias);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(transB, INT));
    return sard_op_typed(b, &call);
}
#undef sard_GroupedMatMul
#define sard_GroupedMatMul(...) SARD_TYPED_(sard_GroupedMatMul_v29, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__HammingWindow.html#hammingwindow-29
 * Outputs: output (T2) */
typedef struct {
    sard_optional_float alpha; /* default 0.54 */
    sard_optional_float beta; /* default 0.46 */
    sard_dtype output_datatype; /* default float32 */
    sard_optional_int periodic; /* default 1 */
    sard_call_site site;
    sard_value *size; /* T1 */
} sard_HammingWindow_v29_args;
static inline sard_value *sard_HammingWindow_v29(sard_builder *b,
        const sard_HammingWindow_v29_args *args) {
    sard_typed_call call = SARD_CALL_("HammingWindow", 29);
    int64_t output_datatype = args->output_datatype;
    SARD_CALL_INPUTS_(args->size);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT), SARD_SCALAR_ARG_(beta, FLOAT),
            SARD_DTYPE_ARG_(output_datatype), SARD_SCALAR_ARG_(periodic, INT));
    return sard_op_typed(b, &call);
}
#undef sard_HammingWindow
#define sard_HammingWindow(...) SARD_TYPED_(sard_HammingWindow_v29, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LinearAttention.html#linearattention-29
 * Outputs: output (T), present_state (S), states (S, optional) */
typedef struct {
    sard_optional_int kv_num_heads; /* required */
    sard_optional_int q_num_heads; /* required */
    sard_optional_int chunk_size; /* default 64 */
    sard_optional_float scale; /* default 0.0 */
    const char *update_rule; /* default "gated_delta" */
    sard_optional_int v_num_heads; /* default 0 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *query; /* T */
    sard_value *key; /* T */
    sard_value *value; /* T */
    sard_value *past_state; /* S, optional */
    sard_value *decay; /* T, optional */
    sard_value *beta; /* T, optional */
} sard_LinearAttention_v29_args;
static inline sard_value *sard_LinearAttention_v29(sard_builder *b,
        const sard_LinearAttention_v29_args *args) {
    sard_typed_call call = SARD_CALL_("LinearAttention", 29);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->query, args->key, args->value, args->past_state, args->decay,
            args->beta);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(kv_num_heads, INT), SARD_SCALAR_ARG_(q_num_heads, INT),
            SARD_SCALAR_ARG_(chunk_size, INT), SARD_SCALAR_ARG_(scale, FLOAT),
            SARD_POINTER_ARG_(update_rule, STRING), SARD_SCALAR_ARG_(v_num_heads, INT));
    return sard_op_typed(b, &call);
}
#undef sard_LinearAttention
#define sard_LinearAttention(...) SARD_TYPED_(sard_LinearAttention_v29, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Log1p.html#log1p-29
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Log1p_v29_args;
static inline sard_value *sard_Log1p_v29(sard_builder *b, const sard_Log1p_v29_args *args) {
    sard_typed_call call = SARD_CALL_("Log1p", 29);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Log1p
#define sard_Log1p(...) SARD_TYPED_(sard_Log1p_v29, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LogCumSumExp.html#logcumsumexp-29
 * Outputs: Y (T) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_LogCumSumExp_v29_args;
static inline sard_value *sard_LogCumSumExp_v29(sard_builder *b,
        const sard_LogCumSumExp_v29_args *args) {
    sard_typed_call call = SARD_CALL_("LogCumSumExp", 29);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_LogCumSumExp
#define sard_LogCumSumExp(...) SARD_TYPED_(sard_LogCumSumExp_v29, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MeanVarianceNormalization.html#meanvariancenormalization-29
 * Outputs: Y (T) */
typedef struct {
    sard_ints axes; /* default [0, 2, 3] */
    sard_optional_float epsilon; /* default 1e-09 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_MeanVarianceNormalization_v29_args;
static inline sard_value *sard_MeanVarianceNormalization_v29(sard_builder *b,
        const sard_MeanVarianceNormalization_v29_args *args) {
    sard_typed_call call = SARD_CALL_("MeanVarianceNormalization", 29);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(epsilon, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_MeanVarianceNormalization
#define sard_MeanVarianceNormalization(...) SARD_TYPED_(sard_MeanVarianceNormalization_v29, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Pack.html#pack-29
 * Outputs: Y (TStorage) */
typedef struct {
    sard_optional_int axis; /* default -1 */
    sard_optional_int bits; /* optional */
    sard_optional_int group_size; /* optional */
    sard_dtype output_type; /* default uint8 */
    sard_optional_int radix; /* optional */
    sard_call_site site;
    sard_value *X; /* tensor(uint8) */
} sard_Pack_v29_args;
static inline sard_value *sard_Pack_v29(sard_builder *b, const sard_Pack_v29_args *args) {
    sard_typed_call call = SARD_CALL_("Pack", 29);
    int64_t output_type = args->output_type;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(bits, INT),
            SARD_SCALAR_ARG_(group_size, INT), SARD_DTYPE_ARG_(output_type),
            SARD_SCALAR_ARG_(radix, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Pack
#define sard_Pack(...) SARD_TYPED_(sard_Pack_v29, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ScatterElements.html#scatterelements-29
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    const char *reduction; /* default "none" */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* Tind */
    sard_value *updates; /* T */
} sard_ScatterElements_v29_args;
static inline sard_value *sard_ScatterElements_v29(sard_builder *b,
        const sard_ScatterElements_v29_args *args) {
    sard_typed_call call = SARD_CALL_("ScatterElements", 29);
    SARD_CALL_INPUTS_(args->data, args->indices, args->updates);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_POINTER_ARG_(reduction, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_ScatterElements
#define sard_ScatterElements(...) SARD_TYPED_(sard_ScatterElements_v29, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ScatterND.html#scatternd-29
 * Outputs: output (T) */
typedef struct {
    const char *reduction; /* default "none" */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* Tind */
    sard_value *updates; /* T */
} sard_ScatterND_v29_args;
static inline sard_value *sard_ScatterND_v29(sard_builder *b, const sard_ScatterND_v29_args *args) {
    sard_typed_call call = SARD_CALL_("ScatterND", 29);
    SARD_CALL_INPUTS_(args->data, args->indices, args->updates);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(reduction, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_ScatterND
#define sard_ScatterND(...) SARD_TYPED_(sard_ScatterND_v29, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Unpack.html#unpack-29
 * Outputs: Y (tensor(uint8)) */
typedef struct {
    sard_optional_int axis; /* default -1 */
    sard_optional_int bits; /* optional */
    sard_optional_int group_size; /* optional */
    sard_optional_int radix; /* optional */
    sard_call_site site;
    sard_value *X; /* TStorage */
    sard_value *count; /* tensor(int64) */
} sard_Unpack_v29_args;
static inline sard_value *sard_Unpack_v29(sard_builder *b, const sard_Unpack_v29_args *args) {
    sard_typed_call call = SARD_CALL_("Unpack", 29);
    SARD_CALL_INPUTS_(args->X, args->count);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(bits, INT),
            SARD_SCALAR_ARG_(group_size, INT), SARD_SCALAR_ARG_(radix, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Unpack
#define sard_Unpack(...) SARD_TYPED_(sard_Unpack_v29, SARD_OPSET, __VA_ARGS__, )

#endif
