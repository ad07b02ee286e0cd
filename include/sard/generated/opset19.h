/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 19. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET19_H
#define SARD_GENERATED_OPSET19_H

#include <sard/generated/opset18.h>

#undef SARD_OPSET
#define SARD_OPSET 19

/* https://onnx.ai/onnx/operators/onnx__AveragePool.html#averagepool-19
 * Outputs: Y (T) */
typedef struct {
    sard_ints kernel_shape; /* required */
    const char *auto_pad; /* default "NOTSET" */
    sard_optional_int ceil_mode; /* default 0 */
    sard_optional_int count_include_pad; /* default 0 */
    sard_ints dilations; /* optional */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_AveragePool_v19_args;
static inline sard_value *sard_AveragePool_v19(sard_builder *b,
        const sard_AveragePool_v19_args *args) {
    sard_typed_call call = SARD_CALL_("AveragePool", 19);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_SCALAR_ARG_(ceil_mode, INT), SARD_SCALAR_ARG_(count_include_pad, INT),
            SARD_LIST_ARG_(dilations, INTS), SARD_LIST_ARG_(pads, INTS),
            SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_AveragePool
#define sard_AveragePool(...) SARD_TYPED_(sard_AveragePool_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Cast.html#cast-19
 * Outputs: output (T2) */
typedef struct {
    sard_dtype to; /* required */
    sard_optional_int saturate; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_Cast_v19_args;
static inline sard_value *sard_Cast_v19(sard_builder *b, const sard_Cast_v19_args *args) {
    sard_typed_call call = SARD_CALL_("Cast", 19);
    int64_t to = args->to;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(to), SARD_SCALAR_ARG_(saturate, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Cast
#define sard_Cast(...) SARD_TYPED_(sard_Cast_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__CastLike.html#castlike-19
 * Outputs: output (T2) */
typedef struct {
    sard_optional_int saturate; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T1 */
    sard_value *target_type; /* T2 */
} sard_CastLike_v19_args;
static inline sard_value *sard_CastLike_v19(sard_builder *b, const sard_CastLike_v19_args *args) {
    sard_typed_call call = SARD_CALL_("CastLike", 19);
    SARD_CALL_INPUTS_(args->input, args->target_type);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(saturate, INT));
    return sard_op_typed(b, &call);
}
#undef sard_CastLike
#define sard_CastLike(...) SARD_TYPED_(sard_CastLike_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Constant.html#constant-19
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
} sard_Constant_v19_args;
static inline sard_value *sard_Constant_v19(sard_builder *b, const sard_Constant_v19_args *args) {
    sard_typed_call call = SARD_CALL_("Constant", 19);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(sparse_value, SPARSE_TENSOR),
            SARD_POINTER_ARG_(value, TENSOR), SARD_SCALAR_ARG_(value_float, FLOAT),
            SARD_LIST_ARG_(value_floats, FLOATS), SARD_SCALAR_ARG_(value_int, INT),
            SARD_LIST_ARG_(value_ints, INTS), SARD_POINTER_ARG_(value_string, STRING),
            SARD_LIST_ARG_(value_strings, STRINGS));
    return sard_op_typed(b, &call);
}
#undef sard_Constant
#define sard_Constant(...) SARD_TYPED_(sard_Constant_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__DeformConv.html#deformconv-19
 * Outputs: Y (T) */
typedef struct {
    sard_ints dilations; /* optional */
    sard_optional_int group; /* default 1 */
    sard_ints kernel_shape; /* optional */
    sard_optional_int offset_group; /* default 1 */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *W; /* T */
    sard_value *offset; /* T */
    sard_value *B; /* T, optional */
    sard_value *mask; /* T, optional */
} sard_DeformConv_v19_args;
static inline sard_value *sard_DeformConv_v19(sard_builder *b,
        const sard_DeformConv_v19_args *args) {
    sard_typed_call call = SARD_CALL_("DeformConv", 19);
    SARD_CALL_INPUTS_(args->X, args->W, args->offset, args->B, args->mask);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(dilations, INTS), SARD_SCALAR_ARG_(group, INT),
            SARD_LIST_ARG_(kernel_shape, INTS), SARD_SCALAR_ARG_(offset_group, INT),
            SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_DeformConv
#define sard_DeformConv(...) SARD_TYPED_(sard_DeformConv_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__DequantizeLinear.html#dequantizelinear-19
 * Outputs: y (T2) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_call_site site;
    sard_value *x; /* T1 */
    sard_value *x_scale; /* T2 */
    sard_value *x_zero_point; /* T1, optional */
} sard_DequantizeLinear_v19_args;
static inline sard_value *sard_DequantizeLinear_v19(sard_builder *b,
        const sard_DequantizeLinear_v19_args *args) {
    sard_typed_call call = SARD_CALL_("DequantizeLinear", 19);
    SARD_CALL_INPUTS_(args->x, args->x_scale, args->x_zero_point);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_DequantizeLinear
#define sard_DequantizeLinear(...) SARD_TYPED_(sard_DequantizeLinear_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Equal.html#equal-19
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Equal_v19_args;
static inline sard_value *sard_Equal_v19(sard_builder *b, const sard_Equal_v19_args *args) {
    sard_typed_call call = SARD_CALL_("Equal", 19);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Equal
#define sard_Equal(...) SARD_TYPED_(sard_Equal_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Identity.html#identity-19
 * Outputs: output (V) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* V */
} sard_Identity_v19_args;
static inline sard_value *sard_Identity_v19(sard_builder *b, const sard_Identity_v19_args *args) {
    sard_typed_call call = SARD_CALL_("Identity", 19);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Identity
#define sard_Identity(...) SARD_TYPED_(sard_Identity_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__If.html#if-19
 * Outputs: outputs (V, variadic) */
typedef struct {
    sard_builder *else_branch; /* required */
    sard_builder *then_branch; /* required */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *cond; /* tensor(bool) */
} sard_If_v19_args;
static inline sard_value *sard_If_v19(sard_builder *b, const sard_If_v19_args *args) {
    sard_typed_call call = SARD_CALL_("If", 19);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->cond);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(else_branch, GRAPH),
            SARD_POINTER_ARG_(then_branch, GRAPH));
    return sard_op_typed(b, &call);
}
#undef sard_If
#define sard_If(...) SARD_TYPED_(sard_If_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Loop.html#loop-19
 * Outputs: v_final_and_scan_outputs (V, variadic) */
typedef struct {
    sard_builder *body; /* required */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *M; /* tensor(int64), optional */
    sard_value *cond; /* tensor(bool), optional */
    sard_values v_initial; /* V, variadic */
} sard_Loop_v19_args;
static inline sard_value *sard_Loop_v19(sard_builder *b, const sard_Loop_v19_args *args) {
    sard_typed_call call = SARD_CALL_("Loop", 19);
    call.outputs = args->outputs;
    call.variadic = args->v_initial;
    SARD_CALL_INPUTS_(args->M, args->cond);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(body, GRAPH));
    return sard_op_typed(b, &call);
}
#undef sard_Loop
#define sard_Loop(...) SARD_TYPED_(sard_Loop_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Pad.html#pad-19
 * Outputs: output (T) */
typedef struct {
    const char *mode; /* default "constant" */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *pads; /* tensor(int64) */
    sard_value *constant_value; /* T, optional */
    sard_value *axes; /* Tind, optional */
} sard_Pad_v19_args;
static inline sard_value *sard_Pad_v19(sard_builder *b, const sard_Pad_v19_args *args) {
    sard_typed_call call = SARD_CALL_("Pad", 19);
    SARD_CALL_INPUTS_(args->data, args->pads, args->constant_value, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_Pad
#define sard_Pad(...) SARD_TYPED_(sard_Pad_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__QuantizeLinear.html#quantizelinear-19
 * Outputs: y (T2) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_optional_int saturate; /* default 1 */
    sard_call_site site;
    sard_value *x; /* T1 */
    sard_value *y_scale; /* T1 */
    sard_value *y_zero_point; /* T2, optional */
} sard_QuantizeLinear_v19_args;
static inline sard_value *sard_QuantizeLinear_v19(sard_builder *b,
        const sard_QuantizeLinear_v19_args *args) {
    sard_typed_call call = SARD_CALL_("QuantizeLinear", 19);
    SARD_CALL_INPUTS_(args->x, args->y_scale, args->y_zero_point);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(saturate, INT));
    return sard_op_typed(b, &call);
}
#undef sard_QuantizeLinear
#define sard_QuantizeLinear(...) SARD_TYPED_(sard_QuantizeLinear_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Reshape.html#reshape-19
 * Outputs: reshaped (T) */
typedef struct {
    sard_optional_int allowzero; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *shape; /* tensor(int64) */
} sard_Reshape_v19_args;
static inline sard_value *sard_Reshape_v19(sard_builder *b, const sard_Reshape_v19_args *args) {
    sard_typed_call call = SARD_CALL_("Reshape", 19);
    SARD_CALL_INPUTS_(args->data, args->shape);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(allowzero, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Reshape
#define sard_Reshape(...) SARD_TYPED_(sard_Reshape_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Resize.html#resize-19
 * Outputs: Y (T1) */
typedef struct {
    sard_optional_int antialias; /* default 0 */
    sard_ints axes; /* optional */
    const char *coordinate_transformation_mode; /* default "half_pixel" */
    sard_optional_float cubic_coeff_a; /* default -0.75 */
    sard_optional_int exclude_outside; /* default 0 */
    sard_optional_float extrapolation_value; /* default 0.0 */
    const char *keep_aspect_ratio_policy; /* default "stretch" */
    const char *mode; /* default "nearest" */
    const char *nearest_mode; /* default "round_prefer_floor" */
    sard_call_site site;
    sard_value *X; /* T1 */
    sard_value *roi; /* T2, optional */
    sard_value *scales; /* tensor(float), optional */
    sard_value *sizes; /* tensor(int64), optional */
} sard_Resize_v19_args;
static inline sard_value *sard_Resize_v19(sard_builder *b, const sard_Resize_v19_args *args) {
    sard_typed_call call = SARD_CALL_("Resize", 19);
    SARD_CALL_INPUTS_(args->X, args->roi, args->scales, args->sizes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(antialias, INT), SARD_LIST_ARG_(axes, INTS),
            SARD_POINTER_ARG_(coordinate_transformation_mode, STRING),
            SARD_SCALAR_ARG_(cubic_coeff_a, FLOAT), SARD_SCALAR_ARG_(exclude_outside, INT),
            SARD_SCALAR_ARG_(extrapolation_value, FLOAT),
            SARD_POINTER_ARG_(keep_aspect_ratio_policy, STRING), SARD_POINTER_ARG_(mode, STRING),
            SARD_POINTER_ARG_(nearest_mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_Resize
#define sard_Resize(...) SARD_TYPED_(sard_Resize_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Scan.html#scan-19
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
} sard_Scan_v19_args;
static inline sard_value *sard_Scan_v19(sard_builder *b, const sard_Scan_v19_args *args) {
    sard_typed_call call = SARD_CALL_("Scan", 19);
    call.outputs = args->outputs;
    call.variadic = args->initial_state_and_scan_inputs;
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(body, GRAPH), SARD_SCALAR_ARG_(num_scan_inputs, INT),
            SARD_LIST_ARG_(scan_input_axes, INTS), SARD_LIST_ARG_(scan_input_directions, INTS),
            SARD_LIST_ARG_(scan_output_axes, INTS), SARD_LIST_ARG_(scan_output_directions, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_Scan
#define sard_Scan(...) SARD_TYPED_(sard_Scan_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Shape.html#shape-19
 * Outputs: shape (tensor(int64)) */
typedef struct {
    sard_optional_int end; /* optional */
    sard_optional_int start; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_Shape_v19_args;
static inline sard_value *sard_Shape_v19(sard_builder *b, const sard_Shape_v19_args *args) {
    sard_typed_call call = SARD_CALL_("Shape", 19);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(end, INT), SARD_SCALAR_ARG_(start, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Shape
#define sard_Shape(...) SARD_TYPED_(sard_Shape_v19, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Size.html#size-19
 * Outputs: size (tensor(int64)) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
} sard_Size_v19_args;
static inline sard_value *sard_Size_v19(sard_builder *b, const sard_Size_v19_args *args) {
    sard_typed_call call = SARD_CALL_("Size", 19);
    SARD_CALL_INPUTS_(args->data);
    return sard_op_typed(b, &call);
}
#undef sard_Size
#define sard_Size(...) SARD_TYPED_(sard_Size_v19, SARD_OPSET, __VA_ARGS__, )

#endif
