/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 10. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET10_H
#define SARD_GENERATED_OPSET10_H

#include <sard/generated/opset9.h>

#undef SARD_OPSET
#define SARD_OPSET 10

/* https://onnx.ai/onnx/operators/onnx__AveragePool.html#averagepool-10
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
} sard_AveragePool_v10_args;
static inline sard_value *sard_AveragePool_v10(sard_builder *b,
        const sard_AveragePool_v10_args *args) {
    sard_typed_call call = SARD_CALL_("AveragePool", 10);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_SCALAR_ARG_(ceil_mode, INT), SARD_SCALAR_ARG_(count_include_pad, INT),
            SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_AveragePool
#define sard_AveragePool(...) SARD_TYPED_(sard_AveragePool_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ConvInteger.html#convinteger-10
 * Outputs: y (tensor(int32)) */
typedef struct {
    const char *auto_pad; /* default "NOTSET" */
    sard_ints dilations; /* optional */
    sard_optional_int group; /* default 1 */
    sard_ints kernel_shape; /* optional */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *x; /* T1 */
    sard_value *w; /* T2 */
    sard_value *x_zero_point; /* T1, optional */
    sard_value *w_zero_point; /* T2, optional */
} sard_ConvInteger_v10_args;
static inline sard_value *sard_ConvInteger_v10(sard_builder *b,
        const sard_ConvInteger_v10_args *args) {
    sard_typed_call call = SARD_CALL_("ConvInteger", 10);
    SARD_CALL_INPUTS_(args->x, args->w, args->x_zero_point, args->w_zero_point);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(auto_pad, STRING), SARD_LIST_ARG_(dilations, INTS),
            SARD_SCALAR_ARG_(group, INT), SARD_LIST_ARG_(kernel_shape, INTS),
            SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_ConvInteger
#define sard_ConvInteger(...) SARD_TYPED_(sard_ConvInteger_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__DequantizeLinear.html#dequantizelinear-10
 * Outputs: y (tensor(float)) */
typedef struct {
    sard_call_site site;
    sard_value *x; /* T */
    sard_value *x_scale; /* tensor(float) */
    sard_value *x_zero_point; /* T, optional */
} sard_DequantizeLinear_v10_args;
static inline sard_value *sard_DequantizeLinear_v10(sard_builder *b,
        const sard_DequantizeLinear_v10_args *args) {
    sard_typed_call call = SARD_CALL_("DequantizeLinear", 10);
    SARD_CALL_INPUTS_(args->x, args->x_scale, args->x_zero_point);
    return sard_op_typed(b, &call);
}
#undef sard_DequantizeLinear
#define sard_DequantizeLinear(...) SARD_TYPED_(sard_DequantizeLinear_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Dropout.html#dropout-10
 * Outputs: output (T), mask (tensor(bool), optional) */
typedef struct {
    sard_optional_float ratio; /* default 0.5 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *data; /* T */
} sard_Dropout_v10_args;
static inline sard_value *sard_Dropout_v10(sard_builder *b, const sard_Dropout_v10_args *args) {
    sard_typed_call call = SARD_CALL_("Dropout", 10);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(ratio, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_Dropout
#define sard_Dropout(...) SARD_TYPED_(sard_Dropout_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__IsInf.html#isinf-10
 * Outputs: Y (tensor(bool)) */
typedef struct {
    sard_optional_int detect_negative; /* default 1 */
    sard_optional_int detect_positive; /* default 1 */
    sard_call_site site;
    sard_value *X; /* T1 */
} sard_IsInf_v10_args;
static inline sard_value *sard_IsInf_v10(sard_builder *b, const sard_IsInf_v10_args *args) {
    sard_typed_call call = SARD_CALL_("IsInf", 10);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(detect_negative, INT),
            SARD_SCALAR_ARG_(detect_positive, INT));
    return sard_op_typed(b, &call);
}
#undef sard_IsInf
#define sard_IsInf(...) SARD_TYPED_(sard_IsInf_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MatMulInteger.html#matmulinteger-10
 * Outputs: Y (tensor(int32)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T1 */
    sard_value *B; /* T2 */
    sard_value *a_zero_point; /* T1, optional */
    sard_value *b_zero_point; /* T2, optional */
} sard_MatMulInteger_v10_args;
static inline sard_value *sard_MatMulInteger_v10(sard_builder *b,
        const sard_MatMulInteger_v10_args *args) {
    sard_typed_call call = SARD_CALL_("MatMulInteger", 10);
    SARD_CALL_INPUTS_(args->A, args->B, args->a_zero_point, args->b_zero_point);
    return sard_op_typed(b, &call);
}
#undef sard_MatMulInteger
#define sard_MatMulInteger(...) SARD_TYPED_(sard_MatMulInteger_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MaxPool.html#maxpool-10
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
} sard_MaxPool_v10_args;
static inline sard_value *sard_MaxPool_v10(sard_builder *b, const sard_MaxPool_v10_args *args) {
    sard_typed_call call = SARD_CALL_("MaxPool", 10);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_SCALAR_ARG_(ceil_mode, INT), SARD_LIST_ARG_(dilations, INTS),
            SARD_LIST_ARG_(pads, INTS), SARD_SCALAR_ARG_(storage_order, INT),
            SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_MaxPool
#define sard_MaxPool(...) SARD_TYPED_(sard_MaxPool_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Mod.html#mod-10
 * Outputs: C (T) */
typedef struct {
    sard_optional_int fmod; /* default 0 */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Mod_v10_args;
static inline sard_value *sard_Mod_v10(sard_builder *b, const sard_Mod_v10_args *args) {
    sard_typed_call call = SARD_CALL_("Mod", 10);
    SARD_CALL_INPUTS_(args->A, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(fmod, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Mod
#define sard_Mod(...) SARD_TYPED_(sard_Mod_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__NonMaxSuppression.html#nonmaxsuppression-10
 * Outputs: selected_indices (tensor(int64)) */
typedef struct {
    sard_optional_int center_point_box; /* default 0 */
    sard_call_site site;
    sard_value *boxes; /* tensor(float) */
    sard_value *scores; /* tensor(float) */
    sard_value *max_output_boxes_per_class; /* tensor(int64), optional */
    sard_value *iou_threshold; /* tensor(float), optional */
    sard_value *score_threshold; /* tensor(float), optional */
} sard_NonMaxSuppression_v10_args;
static inline sard_value *sard_NonMaxSuppression_v10(sard_builder *b,
        const sard_NonMaxSuppression_v10_args *args) {
    sard_typed_call call = SARD_CALL_("NonMaxSuppression", 10);
    SARD_CALL_INPUTS_(args->boxes, args->scores, args->max_output_boxes_per_class,
            args->iou_threshold, args->score_threshold);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(center_point_box, INT));
    return sard_op_typed(b, &call);
}
#undef sard_NonMaxSuppression
#define sard_NonMaxSuppression(...) SARD_TYPED_(sard_NonMaxSuppression_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__QLinearConv.html#qlinearconv-10
 * Outputs: y (T3) */
typedef struct {
    const char *auto_pad; /* default "NOTSET" */
    sard_ints dilations; /* optional */
    sard_optional_int group; /* default 1 */
    sard_ints kernel_shape; /* optional */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *x; /* T1 */
    sard_value *x_scale; /* tensor(float) */
    sard_value *x_zero_point; /* T1 */
    sard_value *w; /* T2 */
    sard_value *w_scale; /* tensor(float) */
    sard_value *w_zero_point; /* T2 */
    sard_value *y_scale; /* tensor(float) */
    sard_value *y_zero_point; /* T3 */
    sard_value *B; /* tensor(int32), optional */
} sard_QLinearConv_v10_args;
static inline sard_value *sard_QLinearConv_v10(sard_builder *b,
        const sard_QLinearConv_v10_args *args) {
    sard_typed_call call = SARD_CALL_("QLinearConv", 10);
    SARD_CALL_INPUTS_(args->x, args->x_scale, args->x_zero_point, args->w, args->w_scale,
            args->w_zero_point, args->y_scale, args->y_zero_point, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(auto_pad, STRING), SARD_LIST_ARG_(dilations, INTS),
            SARD_SCALAR_ARG_(group, INT), SARD_LIST_ARG_(kernel_shape, INTS),
            SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_QLinearConv
#define sard_QLinearConv(...) SARD_TYPED_(sard_QLinearConv_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__QLinearMatMul.html#qlinearmatmul-10
 * Outputs: y (T3) */
typedef struct {
    sard_call_site site;
    sard_value *a; /* T1 */
    sard_value *a_scale; /* tensor(float) */
    sard_value *a_zero_point; /* T1 */
    sard_value *b; /* T2 */
    sard_value *b_scale; /* tensor(float) */
    sard_value *b_zero_point; /* T2 */
    sard_value *y_scale; /* tensor(float) */
    sard_value *y_zero_point; /* T3 */
} sard_QLinearMatMul_v10_args;
static inline sard_value *sard_QLinearMatMul_v10(sard_builder *b,
        const sard_QLinearMatMul_v10_args *args) {
    sard_typed_call call = SARD_CALL_("QLinearMatMul", 10);
    SARD_CALL_INPUTS_(args->a, args->a_scale, args->a_zero_point, args->b, args->b_scale,
            args->b_zero_point, args->y_scale, args->y_zero_point);
    return sard_op_typed(b, &call);
}
#undef sard_QLinearMatMul
#define sard_QLinearMatMul(...) SARD_TYPED_(sard_QLinearMatMul_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__QuantizeLinear.html#quantizelinear-10
 * Outputs: y (T2) */
typedef struct {
    sard_call_site site;
    sard_value *x; /* T1 */
    sard_value *y_scale; /* tensor(float) */
    sard_value *y_zero_point; /* T2, optional */
} sard_QuantizeLinear_v10_args;
static inline sard_value *sard_QuantizeLinear_v10(sard_builder *b,
        const sard_QuantizeLinear_v10_args *args) {
    sard_typed_call call = SARD_CALL_("QuantizeLinear", 10);
    SARD_CALL_INPUTS_(args->x, args->y_scale, args->y_zero_point);
    return sard_op_typed(b, &call);
}
#undef sard_QuantizeLinear
#define sard_QuantizeLinear(...) SARD_TYPED_(sard_QuantizeLinear_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Resize.html#resize-10
 * Outputs: Y (T) */
typedef struct {
    const char *mode; /* default "nearest" */
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *scales; /* tensor(float) */
} sard_Resize_v10_args;
static inline sard_value *sard_Resize_v10(sard_builder *b, const sard_Resize_v10_args *args) {
    sard_typed_call call = SARD_CALL_("Resize", 10);
    SARD_CALL_INPUTS_(args->X, args->scales);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_Resize
#define sard_Resize(...) SARD_TYPED_(sard_Resize_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReverseSequence.html#reversesequence-10
 * Outputs: Y (T) */
typedef struct {
    sard_optional_int batch_axis; /* default 1 */
    sard_optional_int time_axis; /* default 0 */
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *sequence_lens; /* tensor(int64) */
} sard_ReverseSequence_v10_args;
static inline sard_value *sard_ReverseSequence_v10(sard_builder *b,
        const sard_ReverseSequence_v10_args *args) {
    sard_typed_call call = SARD_CALL_("ReverseSequence", 10);
    SARD_CALL_INPUTS_(args->input, args->sequence_lens);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(batch_axis, INT), SARD_SCALAR_ARG_(time_axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReverseSequence
#define sard_ReverseSequence(...) SARD_TYPED_(sard_ReverseSequence_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RoiAlign.html#roialign-10
 * Outputs: Y (T1) */
typedef struct {
    const char *mode; /* default "avg" */
    sard_optional_int output_height; /* default 1 */
    sard_optional_int output_width; /* default 1 */
    sard_optional_int sampling_ratio; /* default 0 */
    sard_optional_float spatial_scale; /* default 1.0 */
    sard_call_site site;
    sard_value *X; /* T1 */
    sard_value *rois; /* T1 */
    sard_value *batch_indices; /* tensor(int64) */
} sard_RoiAlign_v10_args;
static inline sard_value *sard_RoiAlign_v10(sard_builder *b, const sard_RoiAlign_v10_args *args) {
    sard_typed_call call = SARD_CALL_("RoiAlign", 10);
    SARD_CALL_INPUTS_(args->X, args->rois, args->batch_indices);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(mode, STRING), SARD_SCALAR_ARG_(output_height, INT),
            SARD_SCALAR_ARG_(output_width, INT), SARD_SCALAR_ARG_(sampling_ratio, INT),
            SARD_SCALAR_ARG_(spatial_scale, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_RoiAlign
#define sard_RoiAlign(...) SARD_TYPED_(sard_RoiAlign_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Slice.html#slice-10
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *starts; /* Tind */
    sard_value *ends; /* Tind */
    sard_value *axes; /* Tind, optional */
    sard_value *steps; /* Tind, optional */
} sard_Slice_v10_args;
static inline sard_value *sard_Slice_v10(sard_builder *b, const sard_Slice_v10_args *args) {
    sard_typed_call call = SARD_CALL_("Slice", 10);
    SARD_CALL_INPUTS_(args->data, args->starts, args->ends, args->axes, args->steps);
    return sard_op_typed(b, &call);
}
#undef sard_Slice
#define sard_Slice(...) SARD_TYPED_(sard_Slice_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__StringNormalizer.html#stringnormalizer-10
 * Outputs: Y (tensor(string)) */
typedef struct {
    const char *case_change_action; /* default "NONE" */
    sard_optional_int is_case_sensitive; /* default 0 */
    const char *locale; /* optional */
    sard_names stopwords; /* optional */
    sard_call_site site;
    sard_value *X; /* tensor(string) */
} sard_StringNormalizer_v10_args;
static inline sard_value *sard_StringNormalizer_v10(sard_builder *b,
        const sard_StringNormalizer_v10_args *args) {
    sard_typed_call call = SARD_CALL_("StringNormalizer", 10);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(case_change_action, STRING),
            SARD_SCALAR_ARG_(is_case_sensitive, INT), SARD_POINTER_ARG_(locale, STRING),
            SARD_LIST_ARG_(stopwords, STRINGS));
    return sard_op_typed(b, &call);
}
#undef sard_StringNormalizer
#define sard_StringNormalizer(...) SARD_TYPED_(sard_StringNormalizer_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ThresholdedRelu.html#thresholdedrelu-10
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 1.0 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_ThresholdedRelu_v10_args;
static inline sard_value *sard_ThresholdedRelu_v10(sard_builder *b,
        const sard_ThresholdedRelu_v10_args *args) {
    sard_typed_call call = SARD_CALL_("ThresholdedRelu", 10);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_ThresholdedRelu
#define sard_ThresholdedRelu(...) SARD_TYPED_(sard_ThresholdedRelu_v10, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__TopK.html#topk-10
 * Outputs: Values (T), Indices (tensor(int64)) */
typedef struct {
    sard_optional_int axis; /* default -1 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *K; /* tensor(int64) */
} sard_TopK_v10_args;
static inline sard_value *sard_TopK_v10(sard_builder *b, const sard_TopK_v10_args *args) {
    sard_typed_call call = SARD_CALL_("TopK", 10);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->K);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_TopK
#define sard_TopK(...) SARD_TYPED_(sard_TopK_v10, SARD_OPSET, __VA_ARGS__, )

#undef sard_Upsample
#define sard_Upsample(...) sard_Upsample_is_deprecated_from_opset_10

#endif
