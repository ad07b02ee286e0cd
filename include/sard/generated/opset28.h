/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 28. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET28_H
#define SARD_GENERATED_OPSET28_H

#include <sard/generated/opset27.h>

#undef SARD_OPSET
#define SARD_OPSET 28

/* https://onnx.ai/onnx/operators/onnx__BitShift.html#bitshift-28
 * Outputs: Z (T) */
typedef struct {
    const char *direction; /* required */
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *Y; /* T */
} sard_BitShift_v28_args;
static inline sard_value *sard_BitShift_v28(sard_builder *b, const sard_BitShift_v28_args *args) {
    sard_typed_call call = SARD_CALL_("BitShift", 28);
    SARD_CALL_INPUTS_(args->X, args->Y);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(direction, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_BitShift
#define sard_BitShift(...) SARD_TYPED_(sard_BitShift_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Cast.html#cast-28
 * Outputs: output (T2) */
typedef struct {
    sard_dtype to; /* required */
    const char *round_mode; /* default "up" */
    sard_optional_int saturate; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_Cast_v28_args;
static inline sard_value *sard_Cast_v28(sard_builder *b, const sard_Cast_v28_args *args) {
    sard_typed_call call = SARD_CALL_("Cast", 28);
    int64_t to = args->to;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(to), SARD_POINTER_ARG_(round_mode, STRING),
            SARD_SCALAR_ARG_(saturate, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Cast
#define sard_Cast(...) SARD_TYPED_(sard_Cast_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Celu.html#celu-28
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 1.0 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_Celu_v28_args;
static inline sard_value *sard_Celu_v28(sard_builder *b, const sard_Celu_v28_args *args) {
    sard_typed_call call = SARD_CALL_("Celu", 28);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_Celu
#define sard_Celu(...) SARD_TYPED_(sard_Celu_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Compress.html#compress-28
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *condition; /* tensor(bool) */
} sard_Compress_v28_args;
static inline sard_value *sard_Compress_v28(sard_builder *b, const sard_Compress_v28_args *args) {
    sard_typed_call call = SARD_CALL_("Compress", 28);
    SARD_CALL_INPUTS_(args->input, args->condition);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Compress
#define sard_Compress(...) SARD_TYPED_(sard_Compress_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__DepthToSpace.html#depthtospace-28
 * Outputs: output (T) */
typedef struct {
    sard_optional_int blocksize; /* required */
    const char *mode; /* default "DCR" */
    sard_call_site site;
    sard_value *input; /* T */
} sard_DepthToSpace_v28_args;
static inline sard_value *sard_DepthToSpace_v28(sard_builder *b,
        const sard_DepthToSpace_v28_args *args) {
    sard_typed_call call = SARD_CALL_("DepthToSpace", 28);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(blocksize, INT), SARD_POINTER_ARG_(mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_DepthToSpace
#define sard_DepthToSpace(...) SARD_TYPED_(sard_DepthToSpace_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__DequantizeLinear.html#dequantizelinear-28
 * Outputs: y (T3) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_optional_int block_size; /* default 0 */
    sard_dtype output_dtype; /* optional */
    sard_call_site site;
    sard_value *x; /* T1 */
    sard_value *x_scale; /* T2 */
    sard_value *x_zero_point; /* T1, optional */
} sard_DequantizeLinear_v28_args;
static inline sard_value *sard_DequantizeLinear_v28(sard_builder *b,
        const sard_DequantizeLinear_v28_args *args) {
    sard_typed_call call = SARD_CALL_("DequantizeLinear", 28);
    int64_t output_dtype = args->output_dtype;
    SARD_CALL_INPUTS_(args->x, args->x_scale, args->x_zero_point);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(block_size, INT),
            SARD_DTYPE_ARG_(output_dtype));
    return sard_op_typed(b, &call);
}
#undef sard_DequantizeLinear
#define sard_DequantizeLinear(...) SARD_TYPED_(sard_DequantizeLinear_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Einsum.html#einsum-28
 * Outputs: Output (T) */
typedef struct {
    const char *equation; /* required */
    sard_call_site site;
    sard_values Inputs; /* T, variadic */
} sard_Einsum_v28_args;
static inline sard_value *sard_Einsum_v28(sard_builder *b, const sard_Einsum_v28_args *args) {
    sard_typed_call call = SARD_CALL_("Einsum", 28);
    call.variadic = args->Inputs;
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(equation, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_Einsum
#define sard_Einsum(...) SARD_TYPED_(sard_Einsum_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Mod.html#mod-28
 * Outputs: C (T) */
typedef struct {
    sard_optional_int fmod; /* default 0 */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Mod_v28_args;
static inline sard_value *sard_Mod_v28(sard_builder *b, const sard_Mod_v28_args *args) {
    sard_typed_call call = SARD_CALL_("Mod", 28);
    SARD_CALL_INPUTS_(args->A, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(fmod, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Mod
#define sard_Mod(...) SARD_TYPED_(sard_Mod_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__OneHot.html#onehot-28
 * Outputs: output (T3) */
typedef struct {
    sard_optional_int axis; /* default -1 */
    sard_call_site site;
    sard_value *indices; /* T1 */
    sard_value *depth; /* T2 */
    sard_value *values; /* T3 */
} sard_OneHot_v28_args;
static inline sard_value *sard_OneHot_v28(sard_builder *b, const sard_OneHot_v28_args *args) {
    sard_typed_call call = SARD_CALL_("OneHot", 28);
    SARD_CALL_INPUTS_(args->indices, args->depth, args->values);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_OneHot
#define sard_OneHot(...) SARD_TYPED_(sard_OneHot_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Optional.html#optional-28
 * Outputs: output (O) */
typedef struct {
    const sard_type *type; /* optional */
    sard_call_site site;
    sard_value *input; /* V, optional */
} sard_Optional_v28_args;
static inline sard_value *sard_Optional_v28(sard_builder *b, const sard_Optional_v28_args *args) {
    sard_typed_call call = SARD_CALL_("Optional", 28);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(type, TYPE_PROTO));
    return sard_op_typed(b, &call);
}
#undef sard_Optional
#define sard_Optional(...) SARD_TYPED_(sard_Optional_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__OptionalGetElement.html#optionalgetelement-28
 * Outputs: output (V) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* O */
} sard_OptionalGetElement_v28_args;
static inline sard_value *sard_OptionalGetElement_v28(sard_builder *b,
        const sard_OptionalGetElement_v28_args *args) {
    sard_typed_call call = SARD_CALL_("OptionalGetElement", 28);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_OptionalGetElement
#define sard_OptionalGetElement(...) SARD_TYPED_(sard_OptionalGetElement_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__OptionalHasElement.html#optionalhaselement-28
 * Outputs: output (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* O, optional */
} sard_OptionalHasElement_v28_args;
static inline sard_value *sard_OptionalHasElement_v28(sard_builder *b,
        const sard_OptionalHasElement_v28_args *args) {
    sard_typed_call call = SARD_CALL_("OptionalHasElement", 28);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_OptionalHasElement
#define sard_OptionalHasElement(...) SARD_TYPED_(sard_OptionalHasElement_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__QuantizeLinear.html#quantizelinear-28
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
} sard_QuantizeLinear_v28_args;
static inline sard_value *sard_QuantizeLinear_v28(sard_builder *b,
        const sard_QuantizeLinear_v28_args *args) {
    sard_typed_call call = SARD_CALL_("QuantizeLinear", 28);
    int64_t output_dtype = args->output_dtype;
    int64_t precision = args->precision;
    SARD_CALL_INPUTS_(args->x, args->y_scale, args->y_zero_point);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(block_size, INT),
            SARD_DTYPE_ARG_(output_dtype), SARD_DTYPE_ARG_(precision),
            SARD_SCALAR_ARG_(saturate, INT));
    return sard_op_typed(b, &call);
}
#undef sard_QuantizeLinear
#define sard_QuantizeLinear(...) SARD_TYPED_(sard_QuantizeLinear_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceLogSum.html#reducelogsum-28
 * Outputs: reduced (T) */
typedef struct {
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int noop_with_empty_axes; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_ReduceLogSum_v28_args;
static inline sard_value *sard_ReduceLogSum_v28(sard_builder *b,
        const sard_ReduceLogSum_v28_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceLogSum", 28);
    SARD_CALL_INPUTS_(args->data, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(noop_with_empty_axes, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceLogSum
#define sard_ReduceLogSum(...) SARD_TYPED_(sard_ReduceLogSum_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceLogSumExp.html#reducelogsumexp-28
 * Outputs: reduced (T) */
typedef struct {
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int noop_with_empty_axes; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_ReduceLogSumExp_v28_args;
static inline sard_value *sard_ReduceLogSumExp_v28(sard_builder *b,
        const sard_ReduceLogSumExp_v28_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceLogSumExp", 28);
    SARD_CALL_INPUTS_(args->data, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(noop_with_empty_axes, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceLogSumExp
#define sard_ReduceLogSumExp(...) SARD_TYPED_(sard_ReduceLogSumExp_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReverseSequence.html#reversesequence-28
 * Outputs: Y (T) */
typedef struct {
    sard_optional_int batch_axis; /* default 1 */
    sard_optional_int time_axis; /* default 0 */
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *sequence_lens; /* tensor(int64) */
} sard_ReverseSequence_v28_args;
static inline sard_value *sard_ReverseSequence_v28(sard_builder *b,
        const sard_ReverseSequence_v28_args *args) {
    sard_typed_call call = SARD_CALL_("ReverseSequence", 28);
    SARD_CALL_INPUTS_(args->input, args->sequence_lens);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(batch_axis, INT), SARD_SCALAR_ARG_(time_axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReverseSequence
#define sard_ReverseSequence(...) SARD_TYPED_(sard_ReverseSequence_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__SpaceToDepth.html#spacetodepth-28
 * Outputs: output (T) */
typedef struct {
    sard_optional_int blocksize; /* required */
    const char *mode; /* default "DCR" */
    sard_call_site site;
    sard_value *input; /* T */
} sard_SpaceToDepth_v28_args;
static inline sard_value *sard_SpaceToDepth_v28(sard_builder *b,
        const sard_SpaceToDepth_v28_args *args) {
    sard_typed_call call = SARD_CALL_("SpaceToDepth", 28);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(blocksize, INT), SARD_POINTER_ARG_(mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_SpaceToDepth
#define sard_SpaceToDepth(...) SARD_TYPED_(sard_SpaceToDepth_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__SwiGLU.html#swiglu-28
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 1.0 */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_SwiGLU_v28_args;
static inline sard_value *sard_SwiGLU_v28(sard_builder *b, const sard_SwiGLU_v28_args *args) {
    sard_typed_call call = SARD_CALL_("SwiGLU", 28);
    SARD_CALL_INPUTS_(args->A, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_SwiGLU
#define sard_SwiGLU(...) SARD_TYPED_(sard_SwiGLU_v28, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Unique.html#unique-28
 * Outputs: Y (T), indices (tensor(int64), optional), inverse_indices (tensor(int64), optional),
 *     counts (tensor(int64), optional) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_optional_int sorted; /* default 1 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
} sard_Unique_v28_args;
static inline sard_value *sard_Unique_v28(sard_builder *b, const sard_Unique_v28_args *args) {
    sard_typed_call call = SARD_CALL_("Unique", 28);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(sorted, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Unique
#define sard_Unique(...) SARD_TYPED_(sard_Unique_v28, SARD_OPSET, __VA_ARGS__, )

#endif
