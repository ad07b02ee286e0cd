/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 11. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET11_H
#define SARD_GENERATED_OPSET11_H

#include <sard/generated/opset10.h>

#undef SARD_OPSET
#define SARD_OPSET 11

/* https://onnx.ai/onnx/operators/onnx__ArgMax.html#argmax-11
 * Outputs: reduced (tensor(int64)) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ArgMax_v11_args;
static inline sard_value *sard_ArgMax_v11(sard_builder *b, const sard_ArgMax_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ArgMax", 11);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ArgMax
#define sard_ArgMax(...) SARD_TYPED_(sard_ArgMax_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ArgMin.html#argmin-11
 * Outputs: reduced (tensor(int64)) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ArgMin_v11_args;
static inline sard_value *sard_ArgMin_v11(sard_builder *b, const sard_ArgMin_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ArgMin", 11);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ArgMin
#define sard_ArgMin(...) SARD_TYPED_(sard_ArgMin_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__AveragePool.html#averagepool-11
 * Outputs: Y (T) */
typedef struct {
    sard_ints kernel_shape; /* required */
    const char *auto_pad; /* default "NOTSET" */
    sard_optional_int ceil_mode; /* default 0 */
    sard_optional_int count_include_pad; /* default 0 */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_AveragePool_v11_args;
static inline sard_value *sard_AveragePool_v11(sard_builder *b,
        const sard_AveragePool_v11_args *args) {
    sard_typed_call call = SARD_CALL_("AveragePool", 11);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_SCALAR_ARG_(ceil_mode, INT), SARD_SCALAR_ARG_(count_include_pad, INT),
            SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_AveragePool
#define sard_AveragePool(...) SARD_TYPED_(sard_AveragePool_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__BitShift.html#bitshift-11
 * Outputs: Z (T) */
typedef struct {
    const char *direction; /* required */
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *Y; /* T */
} sard_BitShift_v11_args;
static inline sard_value *sard_BitShift_v11(sard_builder *b, const sard_BitShift_v11_args *args) {
    sard_typed_call call = SARD_CALL_("BitShift", 11);
    SARD_CALL_INPUTS_(args->X, args->Y);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(direction, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_BitShift
#define sard_BitShift(...) SARD_TYPED_(sard_BitShift_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Clip.html#clip-11
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *min; /* T, optional */
    sard_value *max; /* T, optional */
} sard_Clip_v11_args;
static inline sard_value *sard_Clip_v11(sard_builder *b, const sard_Clip_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Clip", 11);
    SARD_CALL_INPUTS_(args->input, args->min, args->max);
    return sard_op_typed(b, &call);
}
#undef sard_Clip
#define sard_Clip(...) SARD_TYPED_(sard_Clip_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Compress.html#compress-11
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *condition; /* tensor(bool) */
} sard_Compress_v11_args;
static inline sard_value *sard_Compress_v11(sard_builder *b, const sard_Compress_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Compress", 11);
    SARD_CALL_INPUTS_(args->input, args->condition);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Compress
#define sard_Compress(...) SARD_TYPED_(sard_Compress_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Concat.html#concat-11
 * Outputs: concat_result (T) */
typedef struct {
    sard_optional_int axis; /* required */
    sard_call_site site;
    sard_values inputs; /* T, variadic */
} sard_Concat_v11_args;
static inline sard_value *sard_Concat_v11(sard_builder *b, const sard_Concat_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Concat", 11);
    call.variadic = args->inputs;
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Concat
#define sard_Concat(...) SARD_TYPED_(sard_Concat_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ConcatFromSequence.html#concatfromsequence-11
 * Outputs: concat_result (T) */
typedef struct {
    sard_optional_int axis; /* required */
    sard_optional_int new_axis; /* default 0 */
    sard_call_site site;
    sard_value *input_sequence; /* S */
} sard_ConcatFromSequence_v11_args;
static inline sard_value *sard_ConcatFromSequence_v11(sard_builder *b,
        const sard_ConcatFromSequence_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ConcatFromSequence", 11);
    SARD_CALL_INPUTS_(args->input_sequence);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(new_axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ConcatFromSequence
#define sard_ConcatFromSequence(...) SARD_TYPED_(sard_ConcatFromSequence_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Constant.html#constant-11
 * Outputs: output (T) */
typedef struct {
    const sard_sparse_tensor *sparse_value; /* optional */
    const sard_tensor *value; /* optional */
    sard_call_site site;
} sard_Constant_v11_args;
static inline sard_value *sard_Constant_v11(sard_builder *b, const sard_Constant_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Constant", 11);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(sparse_value, SPARSE_TENSOR),
            SARD_POINTER_ARG_(value, TENSOR));
    return sard_op_typed(b, &call);
}
#undef sard_Constant
#define sard_Constant(...) SARD_TYPED_(sard_Constant_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Conv.html#conv-11
 * Outputs: Y (T) */
typedef struct {
    const char *auto_pad; /* default "NOTSET" */
    sard_ints dilations; /* optional */
    sard_optional_int group; /* default 1 */
    sard_ints kernel_shape; /* optional */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *W; /* T */
    sard_value *B; /* T, optional */
} sard_Conv_v11_args;
static inline sard_value *sard_Conv_v11(sard_builder *b, const sard_Conv_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Conv", 11);
    SARD_CALL_INPUTS_(args->X, args->W, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(auto_pad, STRING), SARD_LIST_ARG_(dilations, INTS),
            SARD_SCALAR_ARG_(group, INT), SARD_LIST_ARG_(kernel_shape, INTS),
            SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_Conv
#define sard_Conv(...) SARD_TYPED_(sard_Conv_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ConvTranspose.html#convtranspose-11
 * Outputs: Y (T) */
typedef struct {
    const char *auto_pad; /* default "NOTSET" */
    sard_ints dilations; /* optional */
    sard_optional_int group; /* default 1 */
    sard_ints kernel_shape; /* optional */
    sard_ints output_padding; /* optional */
    sard_ints output_shape; /* optional */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *W; /* T */
    sard_value *B; /* T, optional */
} sard_ConvTranspose_v11_args;
static inline sard_value *sard_ConvTranspose_v11(sard_builder *b,
        const sard_ConvTranspose_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ConvTranspose", 11);
    SARD_CALL_INPUTS_(args->X, args->W, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(auto_pad, STRING), SARD_LIST_ARG_(dilations, INTS),
            SARD_SCALAR_ARG_(group, INT), SARD_LIST_ARG_(kernel_shape, INTS),
            SARD_LIST_ARG_(output_padding, INTS), SARD_LIST_ARG_(output_shape, INTS),
            SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_ConvTranspose
#define sard_ConvTranspose(...) SARD_TYPED_(sard_ConvTranspose_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__CumSum.html#cumsum-11
 * Outputs: y (T) */
typedef struct {
    sard_optional_int exclusive; /* default 0 */
    sard_optional_int reverse; /* default 0 */
    sard_call_site site;
    sard_value *x; /* T */
    sard_value *axis; /* T2 */
} sard_CumSum_v11_args;
static inline sard_value *sard_CumSum_v11(sard_builder *b, const sard_CumSum_v11_args *args) {
    sard_typed_call call = SARD_CALL_("CumSum", 11);
    SARD_CALL_INPUTS_(args->x, args->axis);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(exclusive, INT), SARD_SCALAR_ARG_(reverse, INT));
    return sard_op_typed(b, &call);
}
#undef sard_CumSum
#define sard_CumSum(...) SARD_TYPED_(sard_CumSum_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__DepthToSpace.html#depthtospace-11
 * Outputs: output (T) */
typedef struct {
    sard_optional_int blocksize; /* required */
    const char *mode; /* default "DCR" */
    sard_call_site site;
    sard_value *input; /* T */
} sard_DepthToSpace_v11_args;
static inline sard_value *sard_DepthToSpace_v11(sard_builder *b,
        const sard_DepthToSpace_v11_args *args) {
    sard_typed_call call = SARD_CALL_("DepthToSpace", 11);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(blocksize, INT), SARD_POINTER_ARG_(mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_DepthToSpace
#define sard_DepthToSpace(...) SARD_TYPED_(sard_DepthToSpace_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Det.html#det-11
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Det_v11_args;
static inline sard_value *sard_Det_v11(sard_builder *b, const sard_Det_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Det", 11);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Det
#define sard_Det(...) SARD_TYPED_(sard_Det_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__DynamicQuantizeLinear.html#dynamicquantizelinear-11
 * Outputs: y (tensor(uint8)), y_scale (tensor(float)), y_zero_point (tensor(uint8)) */
typedef struct {
    sard_outputs outputs;
    sard_call_site site;
    sard_value *x; /* tensor(float) */
} sard_DynamicQuantizeLinear_v11_args;
static inline sard_value *sard_DynamicQuantizeLinear_v11(sard_builder *b,
        const sard_DynamicQuantizeLinear_v11_args *args) {
    sard_typed_call call = SARD_CALL_("DynamicQuantizeLinear", 11);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->x);
    return sard_op_typed(b, &call);
}
#undef sard_DynamicQuantizeLinear
#define sard_DynamicQuantizeLinear(...) SARD_TYPED_(sard_DynamicQuantizeLinear_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Equal.html#equal-11
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Equal_v11_args;
static inline sard_value *sard_Equal_v11(sard_builder *b, const sard_Equal_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Equal", 11);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Equal
#define sard_Equal(...) SARD_TYPED_(sard_Equal_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Flatten.html#flatten-11
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_Flatten_v11_args;
static inline sard_value *sard_Flatten_v11(sard_builder *b, const sard_Flatten_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Flatten", 11);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Flatten
#define sard_Flatten(...) SARD_TYPED_(sard_Flatten_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Gather.html#gather-11
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* Tind */
} sard_Gather_v11_args;
static inline sard_value *sard_Gather_v11(sard_builder *b, const sard_Gather_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Gather", 11);
    SARD_CALL_INPUTS_(args->data, args->indices);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Gather
#define sard_Gather(...) SARD_TYPED_(sard_Gather_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GatherElements.html#gatherelements-11
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* Tind */
} sard_GatherElements_v11_args;
static inline sard_value *sard_GatherElements_v11(sard_builder *b,
        const sard_GatherElements_v11_args *args) {
    sard_typed_call call = SARD_CALL_("GatherElements", 11);
    SARD_CALL_INPUTS_(args->data, args->indices);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_GatherElements
#define sard_GatherElements(...) SARD_TYPED_(sard_GatherElements_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GatherND.html#gathernd-11
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* tensor(int64) */
} sard_GatherND_v11_args;
static inline sard_value *sard_GatherND_v11(sard_builder *b, const sard_GatherND_v11_args *args) {
    sard_typed_call call = SARD_CALL_("GatherND", 11);
    SARD_CALL_INPUTS_(args->data, args->indices);
    return sard_op_typed(b, &call);
}
#undef sard_GatherND
#define sard_GatherND(...) SARD_TYPED_(sard_GatherND_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Gemm.html#gemm-11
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
} sard_Gemm_v11_args;
static inline sard_value *sard_Gemm_v11(sard_builder *b, const sard_Gemm_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Gemm", 11);
    SARD_CALL_INPUTS_(args->A, args->B, args->C);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT), SARD_SCALAR_ARG_(beta, FLOAT),
            SARD_SCALAR_ARG_(transA, INT), SARD_SCALAR_ARG_(transB, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Gemm
#define sard_Gemm(...) SARD_TYPED_(sard_Gemm_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Hardmax.html#hardmax-11
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_Hardmax_v11_args;
static inline sard_value *sard_Hardmax_v11(sard_builder *b, const sard_Hardmax_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Hardmax", 11);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Hardmax
#define sard_Hardmax(...) SARD_TYPED_(sard_Hardmax_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__If.html#if-11
 * Outputs: outputs (V, variadic) */
typedef struct {
    sard_builder *else_branch; /* required */
    sard_builder *then_branch; /* required */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *cond; /* tensor(bool) */
} sard_If_v11_args;
static inline sard_value *sard_If_v11(sard_builder *b, const sard_If_v11_args *args) {
    sard_typed_call call = SARD_CALL_("If", 11);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->cond);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(else_branch, GRAPH),
            SARD_POINTER_ARG_(then_branch, GRAPH));
    return sard_op_typed(b, &call);
}
#undef sard_If
#define sard_If(...) SARD_TYPED_(sard_If_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LogSoftmax.html#logsoftmax-11
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_LogSoftmax_v11_args;
static inline sard_value *sard_LogSoftmax_v11(sard_builder *b,
        const sard_LogSoftmax_v11_args *args) {
    sard_typed_call call = SARD_CALL_("LogSoftmax", 11);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_LogSoftmax
#define sard_LogSoftmax(...) SARD_TYPED_(sard_LogSoftmax_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Loop.html#loop-11
 * Outputs: v_final_and_scan_outputs (V, variadic) */
typedef struct {
    sard_builder *body; /* required */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *M; /* tensor(int64), optional */
    sard_value *cond; /* tensor(bool), optional */
    sard_values v_initial; /* V, variadic */
} sard_Loop_v11_args;
static inline sard_value *sard_Loop_v11(sard_builder *b, const sard_Loop_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Loop", 11);
    call.outputs = args->outputs;
    call.variadic = args->v_initial;
    SARD_CALL_INPUTS_(args->M, args->cond);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(body, GRAPH));
    return sard_op_typed(b, &call);
}
#undef sard_Loop
#define sard_Loop(...) SARD_TYPED_(sard_Loop_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LpPool.html#lppool-11
 * Outputs: Y (T) */
typedef struct {
    sard_ints kernel_shape; /* required */
    const char *auto_pad; /* default "NOTSET" */
    sard_optional_int p; /* default 2 */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_LpPool_v11_args;
static inline sard_value *sard_LpPool_v11(sard_builder *b, const sard_LpPool_v11_args *args) {
    sard_typed_call call = SARD_CALL_("LpPool", 11);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_SCALAR_ARG_(p, INT), SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_LpPool
#define sard_LpPool(...) SARD_TYPED_(sard_LpPool_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MaxPool.html#maxpool-11
 * Outputs: Y (T), Indices (tensor(int64), optional) */
typedef struct {
    sard_ints kernel_shape; /* required */
    const char *auto_pad; /* default "NOTSET" */
    sard_optional_int ceil_mode; /* default 0 */
    sard_ints dilations; /* optional */
    sard_ints pads; /* optional */
    sard_optional_int storage_order; /* default 0 */
    sard_ints strides; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
} sard_MaxPool_v11_args;
static inline sard_value *sard_MaxPool_v11(sard_builder *b, const sard_MaxPool_v11_args *args) {
    sard_typed_call call = SARD_CALL_("MaxPool", 11);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_SCALAR_ARG_(ceil_mode, INT), SARD_LIST_ARG_(dilations, INTS),
            SARD_LIST_ARG_(pads, INTS), SARD_SCALAR_ARG_(storage_order, INT),
            SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_MaxPool
#define sard_MaxPool(...) SARD_TYPED_(sard_MaxPool_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MaxUnpool.html#maxunpool-11
 * Outputs: output (T1) */
typedef struct {
    sard_ints kernel_shape; /* required */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *X; /* T1 */
    sard_value *I_; /* tensor(int64) */
    sard_value *output_shape; /* tensor(int64), optional */
} sard_MaxUnpool_v11_args;
static inline sard_value *sard_MaxUnpool_v11(sard_builder *b, const sard_MaxUnpool_v11_args *args) {
    sard_typed_call call = SARD_CALL_("MaxUnpool", 11);
    SARD_CALL_INPUTS_(args->X, args->I_, args->output_shape);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_LIST_ARG_(pads, INTS),
            SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_MaxUnpool
#define sard_MaxUnpool(...) SARD_TYPED_(sard_MaxUnpool_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__NonMaxSuppression.html#nonmaxsuppression-11
 * Outputs: selected_indices (tensor(int64)) */
typedef struct {
    sard_optional_int center_point_box; /* default 0 */
    sard_call_site site;
    sard_value *boxes; /* tensor(float) */
    sard_value *scores; /* tensor(float) */
    sard_value *max_output_boxes_per_class; /* tensor(int64), optional */
    sard_value *iou_threshold; /* tensor(float), optional */
    sard_value *score_threshold; /* tensor(float), optional */
} sard_NonMaxSuppression_v11_args;
static inline sard_value *sard_NonMaxSuppression_v11(sard_builder *b,
        const sard_NonMaxSuppression_v11_args *args) {
    sard_typed_call call = SARD_CALL_("NonMaxSuppression", 11);
    SARD_CALL_INPUTS_(args->boxes, args->scores, args->max_output_boxes_per_class,
            args->iou_threshold, args->score_threshold);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(center_point_box, INT));
    return sard_op_typed(b, &call);
}
#undef sard_NonMaxSuppression
#define sard_NonMaxSuppression(...) SARD_TYPED_(sard_NonMaxSuppression_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__OneHot.html#onehot-11
 * Outputs: output (T3) */
typedef struct {
    sard_optional_int axis; /* default -1 */
    sard_call_site site;
    sard_value *indices; /* T1 */
    sard_value *depth; /* T2 */
    sard_value *values; /* T3 */
} sard_OneHot_v11_args;
static inline sard_value *sard_OneHot_v11(sard_builder *b, const sard_OneHot_v11_args *args) {
    sard_typed_call call = SARD_CALL_("OneHot", 11);
    SARD_CALL_INPUTS_(args->indices, args->depth, args->values);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_OneHot
#define sard_OneHot(...) SARD_TYPED_(sard_OneHot_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Pad.html#pad-11
 * Outputs: output (T) */
typedef struct {
    const char *mode; /* default "constant" */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *pads; /* tensor(int64) */
    sard_value *constant_value; /* T, optional */
} sard_Pad_v11_args;
static inline sard_value *sard_Pad_v11(sard_builder *b, const sard_Pad_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Pad", 11);
    SARD_CALL_INPUTS_(args->data, args->pads, args->constant_value);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_Pad
#define sard_Pad(...) SARD_TYPED_(sard_Pad_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Range.html#range-11
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *start; /* T */
    sard_value *limit; /* T */
    sard_value *delta; /* T */
} sard_Range_v11_args;
static inline sard_value *sard_Range_v11(sard_builder *b, const sard_Range_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Range", 11);
    SARD_CALL_INPUTS_(args->start, args->limit, args->delta);
    return sard_op_typed(b, &call);
}
#undef sard_Range
#define sard_Range(...) SARD_TYPED_(sard_Range_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceL1.html#reducel1-11
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceL1_v11_args;
static inline sard_value *sard_ReduceL1_v11(sard_builder *b, const sard_ReduceL1_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceL1", 11);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceL1
#define sard_ReduceL1(...) SARD_TYPED_(sard_ReduceL1_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceL2.html#reducel2-11
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceL2_v11_args;
static inline sard_value *sard_ReduceL2_v11(sard_builder *b, const sard_ReduceL2_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceL2", 11);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceL2
#define sard_ReduceL2(...) SARD_TYPED_(sard_ReduceL2_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceLogSum.html#reducelogsum-11
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceLogSum_v11_args;
static inline sard_value *sard_ReduceLogSum_v11(sard_builder *b,
        const sard_ReduceLogSum_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceLogSum", 11);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceLogSum
#define sard_ReduceLogSum(...) SARD_TYPED_(sard_ReduceLogSum_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceLogSumExp.html#reducelogsumexp-11
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceLogSumExp_v11_args;
static inline sard_value *sard_ReduceLogSumExp_v11(sard_builder *b,
        const sard_ReduceLogSumExp_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceLogSumExp", 11);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceLogSumExp
#define sard_ReduceLogSumExp(...) SARD_TYPED_(sard_ReduceLogSumExp_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMax.html#reducemax-11
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceMax_v11_args;
static inline sard_value *sard_ReduceMax_v11(sard_builder *b, const sard_ReduceMax_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMax", 11);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceMax
#define sard_ReduceMax(...) SARD_TYPED_(sard_ReduceMax_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMean.html#reducemean-11
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceMean_v11_args;
static inline sard_value *sard_ReduceMean_v11(sard_builder *b,
        const sard_ReduceMean_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMean", 11);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceMean
#define sard_ReduceMean(...) SARD_TYPED_(sard_ReduceMean_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMin.html#reducemin-11
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceMin_v11_args;
static inline sard_value *sard_ReduceMin_v11(sard_builder *b, const sard_ReduceMin_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMin", 11);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceMin
#define sard_ReduceMin(...) SARD_TYPED_(sard_ReduceMin_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceProd.html#reduceprod-11
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceProd_v11_args;
static inline sard_value *sard_ReduceProd_v11(sard_builder *b,
        const sard_ReduceProd_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceProd", 11);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceProd
#define sard_ReduceProd(...) SARD_TYPED_(sard_ReduceProd_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceSum.html#reducesum-11
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceSum_v11_args;
static inline sard_value *sard_ReduceSum_v11(sard_builder *b, const sard_ReduceSum_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceSum", 11);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceSum
#define sard_ReduceSum(...) SARD_TYPED_(sard_ReduceSum_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceSumSquare.html#reducesumsquare-11
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceSumSquare_v11_args;
static inline sard_value *sard_ReduceSumSquare_v11(sard_builder *b,
        const sard_ReduceSumSquare_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceSumSquare", 11);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceSumSquare
#define sard_ReduceSumSquare(...) SARD_TYPED_(sard_ReduceSumSquare_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Resize.html#resize-11
 * Outputs: Y (T1) */
typedef struct {
    const char *coordinate_transformation_mode; /* default "half_pixel" */
    sard_optional_float cubic_coeff_a; /* default -0.75 */
    sard_optional_int exclude_outside; /* default 0 */
    sard_optional_float extrapolation_value; /* default 0.0 */
    const char *mode; /* default "nearest" */
    const char *nearest_mode; /* default "round_prefer_floor" */
    sard_call_site site;
    sard_value *X; /* T1 */
    sard_value *roi; /* T2 */
    sard_value *scales; /* tensor(float) */
    sard_value *sizes; /* tensor(int64), optional */
} sard_Resize_v11_args;
static inline sard_value *sard_Resize_v11(sard_builder *b, const sard_Resize_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Resize", 11);
    SARD_CALL_INPUTS_(args->X, args->roi, args->scales, args->sizes);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(coordinate_transformation_mode, STRING),
            SARD_SCALAR_ARG_(cubic_coeff_a, FLOAT), SARD_SCALAR_ARG_(exclude_outside, INT),
            SARD_SCALAR_ARG_(extrapolation_value, FLOAT), SARD_POINTER_ARG_(mode, STRING),
            SARD_POINTER_ARG_(nearest_mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_Resize
#define sard_Resize(...) SARD_TYPED_(sard_Resize_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Round.html#round-11
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Round_v11_args;
static inline sard_value *sard_Round_v11(sard_builder *b, const sard_Round_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Round", 11);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Round
#define sard_Round(...) SARD_TYPED_(sard_Round_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Scan.html#scan-11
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
} sard_Scan_v11_args;
static inline sard_value *sard_Scan_v11(sard_builder *b, const sard_Scan_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Scan", 11);
    call.outputs = args->outputs;
    call.variadic = args->initial_state_and_scan_inputs;
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(body, GRAPH), SARD_SCALAR_ARG_(num_scan_inputs, INT),
            SARD_LIST_ARG_(scan_input_axes, INTS), SARD_LIST_ARG_(scan_input_directions, INTS),
            SARD_LIST_ARG_(scan_output_axes, INTS), SARD_LIST_ARG_(scan_output_directions, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_Scan
#define sard_Scan(...) SARD_TYPED_(sard_Scan_v11, SARD_OPSET, __VA_ARGS__, )

#undef sard_Scatter
#define sard_Scatter(...) sard_Scatter_is_deprecated_from_opset_11

/* https://onnx.ai/onnx/operators/onnx__ScatterElements.html#scatterelements-11
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* Tind */
    sard_value *updates; /* T */
} sard_ScatterElements_v11_args;
static inline sard_value *sard_ScatterElements_v11(sard_builder *b,
        const sard_ScatterElements_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ScatterElements", 11);
    SARD_CALL_INPUTS_(args->data, args->indices, args->updates);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ScatterElements
#define sard_ScatterElements(...) SARD_TYPED_(sard_ScatterElements_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ScatterND.html#scatternd-11
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* tensor(int64) */
    sard_value *updates; /* T */
} sard_ScatterND_v11_args;
static inline sard_value *sard_ScatterND_v11(sard_builder *b, const sard_ScatterND_v11_args *args) {
    sard_typed_call call = SARD_CALL_("ScatterND", 11);
    SARD_CALL_INPUTS_(args->data, args->indices, args->updates);
    return sard_op_typed(b, &call);
}
#undef sard_ScatterND
#define sard_ScatterND(...) SARD_TYPED_(sard_ScatterND_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__SequenceAt.html#sequenceat-11
 * Outputs: tensor (T) */
typedef struct {
    sard_call_site site;
    sard_value *input_sequence; /* S */
    sard_value *position; /* I */
} sard_SequenceAt_v11_args;
static inline sard_value *sard_SequenceAt_v11(sard_builder *b,
        const sard_SequenceAt_v11_args *args) {
    sard_typed_call call = SARD_CALL_("SequenceAt", 11);
    SARD_CALL_INPUTS_(args->input_sequence, args->position);
    return sard_op_typed(b, &call);
}
#undef sard_SequenceAt
#define sard_SequenceAt(...) SARD_TYPED_(sard_SequenceAt_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__SequenceConstruct.html#sequenceconstruct-11
 * Outputs: output_sequence (S) */
typedef struct {
    sard_call_site site;
    sard_values inputs; /* T, variadic */
} sard_SequenceConstruct_v11_args;
static inline sard_value *sard_SequenceConstruct_v11(sard_builder *b,
        const sard_SequenceConstruct_v11_args *args) {
    sard_typed_call call = SARD_CALL_("SequenceConstruct", 11);
    call.variadic = args->inputs;
    return sard_op_typed(b, &call);
}
#undef sard_SequenceConstruct
#define sard_SequenceConstruct(...) SARD_TYPED_(sard_SequenceConstruct_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__SequenceEmpty.html#sequenceempty-11
 * Outputs: output (S) */
typedef struct {
    sard_dtype dtype; /* optional */
    sard_call_site site;
} sard_SequenceEmpty_v11_args;
static inline sard_value *sard_SequenceEmpty_v11(sard_builder *b,
        const sard_SequenceEmpty_v11_args *args) {
    sard_typed_call call = SARD_CALL_("SequenceEmpty", 11);
    int64_t dtype = args->dtype;
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(dtype));
    return sard_op_typed(b, &call);
}
#undef sard_SequenceEmpty
#define sard_SequenceEmpty(...) SARD_TYPED_(sard_SequenceEmpty_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__SequenceErase.html#sequenceerase-11
 * Outputs: output_sequence (S) */
typedef struct {
    sard_call_site site;
    sard_value *input_sequence; /* S */
    sard_value *position; /* I, optional */
} sard_SequenceErase_v11_args;
static inline sard_value *sard_SequenceErase_v11(sard_builder *b,
        const sard_SequenceErase_v11_args *args) {
    sard_typed_call call = SARD_CALL_("SequenceErase", 11);
    SARD_CALL_INPUTS_(args->input_sequence, args->position);
    return sard_op_typed(b, &call);
}
#undef sard_SequenceErase
#define sard_SequenceErase(...) SARD_TYPED_(sard_SequenceErase_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__SequenceInsert.html#sequenceinsert-11
 * Outputs: output_sequence (S) */
typedef struct {
    sard_call_site site;
    sard_value *input_sequence; /* S */
    sard_value *tensor; /* T */
    sard_value *position; /* I, optional */
} sard_SequenceInsert_v11_args;
static inline sard_value *sard_SequenceInsert_v11(sard_builder *b,
        const sard_SequenceInsert_v11_args *args) {
    sard_typed_call call = SARD_CALL_("SequenceInsert", 11);
    SARD_CALL_INPUTS_(args->input_sequence, args->tensor, args->position);
    return sard_op_typed(b, &call);
}
#undef sard_SequenceInsert
#define sard_SequenceInsert(...) SARD_TYPED_(sard_SequenceInsert_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__SequenceLength.html#sequencelength-11
 * Outputs: length (tensor(int64)) */
typedef struct {
    sard_call_site site;
    sard_value *input_sequence; /* S */
} sard_SequenceLength_v11_args;
static inline sard_value *sard_SequenceLength_v11(sard_builder *b,
        const sard_SequenceLength_v11_args *args) {
    sard_typed_call call = SARD_CALL_("SequenceLength", 11);
    SARD_CALL_INPUTS_(args->input_sequence);
    return sard_op_typed(b, &call);
}
#undef sard_SequenceLength
#define sard_SequenceLength(...) SARD_TYPED_(sard_SequenceLength_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Slice.html#slice-11
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *starts; /* Tind */
    sard_value *ends; /* Tind */
    sard_value *axes; /* Tind, optional */
    sard_value *steps; /* Tind, optional */
} sard_Slice_v11_args;
static inline sard_value *sard_Slice_v11(sard_builder *b, const sard_Slice_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Slice", 11);
    SARD_CALL_INPUTS_(args->data, args->starts, args->ends, args->axes, args->steps);
    return sard_op_typed(b, &call);
}
#undef sard_Slice
#define sard_Slice(...) SARD_TYPED_(sard_Slice_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Softmax.html#softmax-11
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_Softmax_v11_args;
static inline sard_value *sard_Softmax_v11(sard_builder *b, const sard_Softmax_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Softmax", 11);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Softmax
#define sard_Softmax(...) SARD_TYPED_(sard_Softmax_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Split.html#split-11
 * Outputs: outputs (T, variadic) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_ints split; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *input; /* T */
} sard_Split_v11_args;
static inline sard_value *sard_Split_v11(sard_builder *b, const sard_Split_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Split", 11);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_LIST_ARG_(split, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_Split
#define sard_Split(...) SARD_TYPED_(sard_Split_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__SplitToSequence.html#splittosequence-11
 * Outputs: output_sequence (S) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *split; /* I, optional */
} sard_SplitToSequence_v11_args;
static inline sard_value *sard_SplitToSequence_v11(sard_builder *b,
        const sard_SplitToSequence_v11_args *args) {
    sard_typed_call call = SARD_CALL_("SplitToSequence", 11);
    SARD_CALL_INPUTS_(args->input, args->split);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_SplitToSequence
#define sard_SplitToSequence(...) SARD_TYPED_(sard_SplitToSequence_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Squeeze.html#squeeze-11
 * Outputs: squeezed (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_call_site site;
    sard_value *data; /* T */
} sard_Squeeze_v11_args;
static inline sard_value *sard_Squeeze_v11(sard_builder *b, const sard_Squeeze_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Squeeze", 11);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_Squeeze
#define sard_Squeeze(...) SARD_TYPED_(sard_Squeeze_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__TopK.html#topk-11
 * Outputs: Values (T), Indices (tensor(int64)) */
typedef struct {
    sard_optional_int axis; /* default -1 */
    sard_optional_int largest; /* default 1 */
    sard_optional_int sorted; /* default 1 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *K; /* tensor(int64) */
} sard_TopK_v11_args;
static inline sard_value *sard_TopK_v11(sard_builder *b, const sard_TopK_v11_args *args) {
    sard_typed_call call = SARD_CALL_("TopK", 11);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->K);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(largest, INT),
            SARD_SCALAR_ARG_(sorted, INT));
    return sard_op_typed(b, &call);
}
#undef sard_TopK
#define sard_TopK(...) SARD_TYPED_(sard_TopK_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Unique.html#unique-11
 * Outputs: Y (T), indices (tensor(int64), optional), inverse_indices (tensor(int64), optional),
 *     counts (tensor(int64), optional) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_optional_int sorted; /* default 1 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
} sard_Unique_v11_args;
static inline sard_value *sard_Unique_v11(sard_builder *b, const sard_Unique_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Unique", 11);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(sorted, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Unique
#define sard_Unique(...) SARD_TYPED_(sard_Unique_v11, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Unsqueeze.html#unsqueeze-11
 * Outputs: expanded (T) */
typedef struct {
    sard_ints axes; /* required */
    sard_call_site site;
    sard_value *data; /* T */
} sard_Unsqueeze_v11_args;
static inline sard_value *sard_Unsqueeze_v11(sard_builder *b, const sard_Unsqueeze_v11_args *args) {
    sard_typed_call call = SARD_CALL_("Unsqueeze", 11);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_Unsqueeze
#define sard_Unsqueeze(...) SARD_TYPED_(sard_Unsqueeze_v11, SARD_OPSET, __VA_ARGS__, )

#endif
