/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 22. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET22_H
#define SARD_GENERATED_OPSET22_H

#include <sard/generated/opset21.h>

#undef SARD_OPSET
#define SARD_OPSET 22

/* https://onnx.ai/onnx/operators/onnx__Acos.html#acos-22
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Acos_v22_args;
static inline sard_value *sard_Acos_v22(sard_builder *b, const sard_Acos_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Acos", 22);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Acos
#define sard_Acos(...) SARD_TYPED_(sard_Acos_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Acosh.html#acosh-22
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Acosh_v22_args;
static inline sard_value *sard_Acosh_v22(sard_builder *b, const sard_Acosh_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Acosh", 22);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Acosh
#define sard_Acosh(...) SARD_TYPED_(sard_Acosh_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Asin.html#asin-22
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Asin_v22_args;
static inline sard_value *sard_Asin_v22(sard_builder *b, const sard_Asin_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Asin", 22);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Asin
#define sard_Asin(...) SARD_TYPED_(sard_Asin_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Asinh.html#asinh-22
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Asinh_v22_args;
static inline sard_value *sard_Asinh_v22(sard_builder *b, const sard_Asinh_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Asinh", 22);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Asinh
#define sard_Asinh(...) SARD_TYPED_(sard_Asinh_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Atan.html#atan-22
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Atan_v22_args;
static inline sard_value *sard_Atan_v22(sard_builder *b, const sard_Atan_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Atan", 22);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Atan
#define sard_Atan(...) SARD_TYPED_(sard_Atan_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Atanh.html#atanh-22
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Atanh_v22_args;
static inline sard_value *sard_Atanh_v22(sard_builder *b, const sard_Atanh_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Atanh", 22);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Atanh
#define sard_Atanh(...) SARD_TYPED_(sard_Atanh_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__AveragePool.html#averagepool-22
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
} sard_AveragePool_v22_args;
static inline sard_value *sard_AveragePool_v22(sard_builder *b,
        const sard_AveragePool_v22_args *args) {
    sard_typed_call call = SARD_CALL_("AveragePool", 22);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_SCALAR_ARG_(ceil_mode, INT), SARD_SCALAR_ARG_(count_include_pad, INT),
            SARD_LIST_ARG_(dilations, INTS), SARD_LIST_ARG_(pads, INTS),
            SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_AveragePool
#define sard_AveragePool(...) SARD_TYPED_(sard_AveragePool_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Bernoulli.html#bernoulli-22
 * Outputs: output (T2) */
typedef struct {
    sard_dtype dtype; /* optional */
    sard_optional_float seed; /* optional */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_Bernoulli_v22_args;
static inline sard_value *sard_Bernoulli_v22(sard_builder *b, const sard_Bernoulli_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Bernoulli", 22);
    int64_t dtype = args->dtype;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(dtype), SARD_SCALAR_ARG_(seed, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_Bernoulli
#define sard_Bernoulli(...) SARD_TYPED_(sard_Bernoulli_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Conv.html#conv-22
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
} sard_Conv_v22_args;
static inline sard_value *sard_Conv_v22(sard_builder *b, const sard_Conv_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Conv", 22);
    SARD_CALL_INPUTS_(args->X, args->W, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(auto_pad, STRING), SARD_LIST_ARG_(dilations, INTS),
            SARD_SCALAR_ARG_(group, INT), SARD_LIST_ARG_(kernel_shape, INTS),
            SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_Conv
#define sard_Conv(...) SARD_TYPED_(sard_Conv_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ConvTranspose.html#convtranspose-22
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
} sard_ConvTranspose_v22_args;
static inline sard_value *sard_ConvTranspose_v22(sard_builder *b,
        const sard_ConvTranspose_v22_args *args) {
    sard_typed_call call = SARD_CALL_("ConvTranspose", 22);
    SARD_CALL_INPUTS_(args->X, args->W, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(auto_pad, STRING), SARD_LIST_ARG_(dilations, INTS),
            SARD_SCALAR_ARG_(group, INT), SARD_LIST_ARG_(kernel_shape, INTS),
            SARD_LIST_ARG_(output_padding, INTS), SARD_LIST_ARG_(output_shape, INTS),
            SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_ConvTranspose
#define sard_ConvTranspose(...) SARD_TYPED_(sard_ConvTranspose_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Cos.html#cos-22
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Cos_v22_args;
static inline sard_value *sard_Cos_v22(sard_builder *b, const sard_Cos_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Cos", 22);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Cos
#define sard_Cos(...) SARD_TYPED_(sard_Cos_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Cosh.html#cosh-22
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Cosh_v22_args;
static inline sard_value *sard_Cosh_v22(sard_builder *b, const sard_Cosh_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Cosh", 22);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Cosh
#define sard_Cosh(...) SARD_TYPED_(sard_Cosh_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__DeformConv.html#deformconv-22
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
} sard_DeformConv_v22_args;
static inline sard_value *sard_DeformConv_v22(sard_builder *b,
        const sard_DeformConv_v22_args *args) {
    sard_typed_call call = SARD_CALL_("DeformConv", 22);
    SARD_CALL_INPUTS_(args->X, args->W, args->offset, args->B, args->mask);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(dilations, INTS), SARD_SCALAR_ARG_(group, INT),
            SARD_LIST_ARG_(kernel_shape, INTS), SARD_SCALAR_ARG_(offset_group, INT),
            SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_DeformConv
#define sard_DeformConv(...) SARD_TYPED_(sard_DeformConv_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Det.html#det-22
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Det_v22_args;
static inline sard_value *sard_Det_v22(sard_builder *b, const sard_Det_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Det", 22);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Det
#define sard_Det(...) SARD_TYPED_(sard_Det_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Dropout.html#dropout-22
 * Outputs: output (T), mask (tensor(bool), optional) */
typedef struct {
    sard_optional_int seed; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *ratio; /* T1, optional */
    sard_value *training_mode; /* tensor(bool), optional */
} sard_Dropout_v22_args;
static inline sard_value *sard_Dropout_v22(sard_builder *b, const sard_Dropout_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Dropout", 22);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->data, args->ratio, args->training_mode);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(seed, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Dropout
#define sard_Dropout(...) SARD_TYPED_(sard_Dropout_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Elu.html#elu-22
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 1.0 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_Elu_v22_args;
static inline sard_value *sard_Elu_v22(sard_builder *b, const sard_Elu_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Elu", 22);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_Elu
#define sard_Elu(...) SARD_TYPED_(sard_Elu_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__EyeLike.html#eyelike-22
 * Outputs: output (T2) */
typedef struct {
    sard_dtype dtype; /* optional */
    sard_optional_int k; /* default 0 */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_EyeLike_v22_args;
static inline sard_value *sard_EyeLike_v22(sard_builder *b, const sard_EyeLike_v22_args *args) {
    sard_typed_call call = SARD_CALL_("EyeLike", 22);
    int64_t dtype = args->dtype;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(dtype), SARD_SCALAR_ARG_(k, INT));
    return sard_op_typed(b, &call);
}
#undef sard_EyeLike
#define sard_EyeLike(...) SARD_TYPED_(sard_EyeLike_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GRU.html#gru-22
 * Outputs: Y (T, optional), Y_h (T, optional) */
typedef struct {
    sard_floats activation_alpha; /* optional */
    sard_floats activation_beta; /* optional */
    sard_names activations; /* optional */
    sard_optional_float clip; /* optional */
    const char *direction; /* default "forward" */
    sard_optional_int hidden_size; /* optional */
    sard_optional_int layout; /* default 0 */
    sard_optional_int linear_before_reset; /* default 0 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *W; /* T */
    sard_value *R; /* T */
    sard_value *B; /* T, optional */
    sard_value *sequence_lens; /* tensor(int32), optional */
    sard_value *initial_h; /* T, optional */
} sard_GRU_v22_args;
static inline sard_value *sard_GRU_v22(sard_builder *b, const sard_GRU_v22_args *args) {
    sard_typed_call call = SARD_CALL_("GRU", 22);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->W, args->R, args->B, args->sequence_lens, args->initial_h);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(activation_alpha, FLOATS),
            SARD_LIST_ARG_(activation_beta, FLOATS), SARD_LIST_ARG_(activations, STRINGS),
            SARD_SCALAR_ARG_(clip, FLOAT), SARD_POINTER_ARG_(direction, STRING),
            SARD_SCALAR_ARG_(hidden_size, INT), SARD_SCALAR_ARG_(layout, INT),
            SARD_SCALAR_ARG_(linear_before_reset, INT));
    return sard_op_typed(b, &call);
}
#undef sard_GRU
#define sard_GRU(...) SARD_TYPED_(sard_GRU_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GlobalAveragePool.html#globalaveragepool-22
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_GlobalAveragePool_v22_args;
static inline sard_value *sard_GlobalAveragePool_v22(sard_builder *b,
        const sard_GlobalAveragePool_v22_args *args) {
    sard_typed_call call = SARD_CALL_("GlobalAveragePool", 22);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_GlobalAveragePool
#define sard_GlobalAveragePool(...) SARD_TYPED_(sard_GlobalAveragePool_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GlobalLpPool.html#globallppool-22
 * Outputs: Y (T) */
typedef struct {
    sard_optional_int p; /* default 2 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_GlobalLpPool_v22_args;
static inline sard_value *sard_GlobalLpPool_v22(sard_builder *b,
        const sard_GlobalLpPool_v22_args *args) {
    sard_typed_call call = SARD_CALL_("GlobalLpPool", 22);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(p, INT));
    return sard_op_typed(b, &call);
}
#undef sard_GlobalLpPool
#define sard_GlobalLpPool(...) SARD_TYPED_(sard_GlobalLpPool_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GlobalMaxPool.html#globalmaxpool-22
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_GlobalMaxPool_v22_args;
static inline sard_value *sard_GlobalMaxPool_v22(sard_builder *b,
        const sard_GlobalMaxPool_v22_args *args) {
    sard_typed_call call = SARD_CALL_("GlobalMaxPool", 22);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_GlobalMaxPool
#define sard_GlobalMaxPool(...) SARD_TYPED_(sard_GlobalMaxPool_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GridSample.html#gridsample-22
 * Outputs: Y (T1) */
typedef struct {
    sard_optional_int align_corners; /* default 0 */
    const char *mode; /* default "linear" */
    const char *padding_mode; /* default "zeros" */
    sard_call_site site;
    sard_value *X; /* T1 */
    sard_value *grid; /* T2 */
} sard_GridSample_v22_args;
static inline sard_value *sard_GridSample_v22(sard_builder *b,
        const sard_GridSample_v22_args *args) {
    sard_typed_call call = SARD_CALL_("GridSample", 22);
    SARD_CALL_INPUTS_(args->X, args->grid);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(align_corners, INT), SARD_POINTER_ARG_(mode, STRING),
            SARD_POINTER_ARG_(padding_mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_GridSample
#define sard_GridSample(...) SARD_TYPED_(sard_GridSample_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__HardSigmoid.html#hardsigmoid-22
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 0.2 */
    sard_optional_float beta; /* default 0.5 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_HardSigmoid_v22_args;
static inline sard_value *sard_HardSigmoid_v22(sard_builder *b,
        const sard_HardSigmoid_v22_args *args) {
    sard_typed_call call = SARD_CALL_("HardSigmoid", 22);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT), SARD_SCALAR_ARG_(beta, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_HardSigmoid
#define sard_HardSigmoid(...) SARD_TYPED_(sard_HardSigmoid_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__HardSwish.html#hardswish-22
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_HardSwish_v22_args;
static inline sard_value *sard_HardSwish_v22(sard_builder *b, const sard_HardSwish_v22_args *args) {
    sard_typed_call call = SARD_CALL_("HardSwish", 22);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_HardSwish
#define sard_HardSwish(...) SARD_TYPED_(sard_HardSwish_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__InstanceNormalization.html#instancenormalization-22
 * Outputs: output (T) */
typedef struct {
    sard_optional_float epsilon; /* default 1e-05 */
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *scale; /* T */
    sard_value *B; /* T */
} sard_InstanceNormalization_v22_args;
static inline sard_value *sard_InstanceNormalization_v22(sard_builder *b,
        const sard_InstanceNormalization_v22_args *args) {
    sard_typed_call call = SARD_CALL_("InstanceNormalization", 22);
    SARD_CALL_INPUTS_(args->input, args->scale, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(epsilon, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_InstanceNormalization
#define sard_InstanceNormalization(...) SARD_TYPED_(sard_InstanceNormalization_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LSTM.html#lstm-22
 * Outputs: Y (T, optional), Y_h (T, optional), Y_c (T, optional) */
typedef struct {
    sard_floats activation_alpha; /* optional */
    sard_floats activation_beta; /* optional */
    sard_names activations; /* optional */
    sard_optional_float clip; /* optional */
    const char *direction; /* default "forward" */
    sard_optional_int hidden_size; /* optional */
    sard_optional_int input_forget; /* default 0 */
    sard_optional_int layout; /* default 0 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *W; /* T */
    sard_value *R; /* T */
    sard_value *B; /* T, optional */
    sard_value *sequence_lens; /* tensor(int32), optional */
    sard_value *initial_h; /* T, optional */
    sard_value *initial_c; /* T, optional */
    sard_value *P; /* T, optional */
} sard_LSTM_v22_args;
static inline sard_value *sard_LSTM_v22(sard_builder *b, const sard_LSTM_v22_args *args) {
    sard_typed_call call = SARD_CALL_("LSTM", 22);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->W, args->R, args->B, args->sequence_lens, args->initial_h,
            args->initial_c, args->P);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(activation_alpha, FLOATS),
            SARD_LIST_ARG_(activation_beta, FLOATS), SARD_LIST_ARG_(activations, STRINGS),
            SARD_SCALAR_ARG_(clip, FLOAT), SARD_POINTER_ARG_(direction, STRING),
            SARD_SCALAR_ARG_(hidden_size, INT), SARD_SCALAR_ARG_(input_forget, INT),
            SARD_SCALAR_ARG_(layout, INT));
    return sard_op_typed(b, &call);
}
#undef sard_LSTM
#define sard_LSTM(...) SARD_TYPED_(sard_LSTM_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LpNormalization.html#lpnormalization-22
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default -1 */
    sard_optional_int p; /* default 2 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_LpNormalization_v22_args;
static inline sard_value *sard_LpNormalization_v22(sard_builder *b,
        const sard_LpNormalization_v22_args *args) {
    sard_typed_call call = SARD_CALL_("LpNormalization", 22);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(p, INT));
    return sard_op_typed(b, &call);
}
#undef sard_LpNormalization
#define sard_LpNormalization(...) SARD_TYPED_(sard_LpNormalization_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LpPool.html#lppool-22
 * Outputs: Y (T) */
typedef struct {
    sard_ints kernel_shape; /* required */
    const char *auto_pad; /* default "NOTSET" */
    sard_optional_int ceil_mode; /* default 0 */
    sard_ints dilations; /* optional */
    sard_optional_int p; /* default 2 */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_LpPool_v22_args;
static inline sard_value *sard_LpPool_v22(sard_builder *b, const sard_LpPool_v22_args *args) {
    sard_typed_call call = SARD_CALL_("LpPool", 22);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_SCALAR_ARG_(ceil_mode, INT), SARD_LIST_ARG_(dilations, INTS),
            SARD_SCALAR_ARG_(p, INT), SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_LpPool
#define sard_LpPool(...) SARD_TYPED_(sard_LpPool_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MaxPool.html#maxpool-22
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
} sard_MaxPool_v22_args;
static inline sard_value *sard_MaxPool_v22(sard_builder *b, const sard_MaxPool_v22_args *args) {
    sard_typed_call call = SARD_CALL_("MaxPool", 22);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_SCALAR_ARG_(ceil_mode, INT), SARD_LIST_ARG_(dilations, INTS),
            SARD_LIST_ARG_(pads, INTS), SARD_SCALAR_ARG_(storage_order, INT),
            SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_MaxPool
#define sard_MaxPool(...) SARD_TYPED_(sard_MaxPool_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MaxRoiPool.html#maxroipool-22
 * Outputs: Y (T) */
typedef struct {
    sard_ints pooled_shape; /* required */
    sard_optional_float spatial_scale; /* default 1.0 */
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *rois; /* T */
} sard_MaxRoiPool_v22_args;
static inline sard_value *sard_MaxRoiPool_v22(sard_builder *b,
        const sard_MaxRoiPool_v22_args *args) {
    sard_typed_call call = SARD_CALL_("MaxRoiPool", 22);
    SARD_CALL_INPUTS_(args->X, args->rois);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(pooled_shape, INTS),
            SARD_SCALAR_ARG_(spatial_scale, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_MaxRoiPool
#define sard_MaxRoiPool(...) SARD_TYPED_(sard_MaxRoiPool_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MaxUnpool.html#maxunpool-22
 * Outputs: output (T1) */
typedef struct {
    sard_ints kernel_shape; /* required */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *X; /* T1 */
    sard_value *I_; /* tensor(int64) */
    sard_value *output_shape; /* tensor(int64), optional */
} sard_MaxUnpool_v22_args;
static inline sard_value *sard_MaxUnpool_v22(sard_builder *b, const sard_MaxUnpool_v22_args *args) {
    sard_typed_call call = SARD_CALL_("MaxUnpool", 22);
    SARD_CALL_INPUTS_(args->X, args->I_, args->output_shape);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_LIST_ARG_(pads, INTS),
            SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_MaxUnpool
#define sard_MaxUnpool(...) SARD_TYPED_(sard_MaxUnpool_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Mish.html#mish-22
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Mish_v22_args;
static inline sard_value *sard_Mish_v22(sard_builder *b, const sard_Mish_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Mish", 22);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Mish
#define sard_Mish(...) SARD_TYPED_(sard_Mish_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Multinomial.html#multinomial-22
 * Outputs: output (T2) */
typedef struct {
    sard_dtype dtype; /* default int32 */
    sard_optional_int sample_size; /* default 1 */
    sard_optional_float seed; /* optional */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_Multinomial_v22_args;
static inline sard_value *sard_Multinomial_v22(sard_builder *b,
        const sard_Multinomial_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Multinomial", 22);
    int64_t dtype = args->dtype;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(dtype), SARD_SCALAR_ARG_(sample_size, INT),
            SARD_SCALAR_ARG_(seed, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_Multinomial
#define sard_Multinomial(...) SARD_TYPED_(sard_Multinomial_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__NegativeLogLikelihoodLoss.html#negativeloglikelihoodloss-22
 * Outputs: loss (T) */
typedef struct {
    sard_optional_int ignore_index; /* optional */
    const char *reduction; /* default "mean" */
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *target; /* Tind */
    sard_value *weight; /* T, optional */
} sard_NegativeLogLikelihoodLoss_v22_args;
static inline sard_value *sard_NegativeLogLikelihoodLoss_v22(sard_builder *b,
        const sard_NegativeLogLikelihoodLoss_v22_args *args) {
    sard_typed_call call = SARD_CALL_("NegativeLogLikelihoodLoss", 22);
    SARD_CALL_INPUTS_(args->input, args->target, args->weight);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(ignore_index, INT),
            SARD_POINTER_ARG_(reduction, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_NegativeLogLikelihoodLoss
#define sard_NegativeLogLikelihoodLoss(...) SARD_TYPED_(sard_NegativeLogLikelihoodLoss_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RNN.html#rnn-22
 * Outputs: Y (T, optional), Y_h (T, optional) */
typedef struct {
    sard_floats activation_alpha; /* optional */
    sard_floats activation_beta; /* optional */
    sard_names activations; /* default ["Tanh", "Tanh"] */
    sard_optional_float clip; /* optional */
    const char *direction; /* default "forward" */
    sard_optional_int hidden_size; /* optional */
    sard_optional_int layout; /* default 0 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *W; /* T */
    sard_value *R; /* T */
    sard_value *B; /* T, optional */
    sard_value *sequence_lens; /* tensor(int32), optional */
    sard_value *initial_h; /* T, optional */
} sard_RNN_v22_args;
static inline sard_value *sard_RNN_v22(sard_builder *b, const sard_RNN_v22_args *args) {
    sard_typed_call call = SARD_CALL_("RNN", 22);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->W, args->R, args->B, args->sequence_lens, args->initial_h);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(activation_alpha, FLOATS),
            SARD_LIST_ARG_(activation_beta, FLOATS), SARD_LIST_ARG_(activations, STRINGS),
            SARD_SCALAR_ARG_(clip, FLOAT), SARD_POINTER_ARG_(direction, STRING),
            SARD_SCALAR_ARG_(hidden_size, INT), SARD_SCALAR_ARG_(layout, INT));
    return sard_op_typed(b, &call);
}
#undef sard_RNN
#define sard_RNN(...) SARD_TYPED_(sard_RNN_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RandomNormal.html#randomnormal-22
 * Outputs: output (T) */
typedef struct {
    sard_ints shape; /* required */
    sard_dtype dtype; /* default float32 */
    sard_optional_float mean; /* default 0.0 */
    sard_optional_float scale; /* default 1.0 */
    sard_optional_float seed; /* optional */
    sard_call_site site;
} sard_RandomNormal_v22_args;
static inline sard_value *sard_RandomNormal_v22(sard_builder *b,
        const sard_RandomNormal_v22_args *args) {
    sard_typed_call call = SARD_CALL_("RandomNormal", 22);
    int64_t dtype = args->dtype;
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(shape, INTS), SARD_DTYPE_ARG_(dtype),
            SARD_SCALAR_ARG_(mean, FLOAT), SARD_SCALAR_ARG_(scale, FLOAT),
            SARD_SCALAR_ARG_(seed, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_RandomNormal
#define sard_RandomNormal(...) SARD_TYPED_(sard_RandomNormal_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RandomNormalLike.html#randomnormallike-22
 * Outputs: output (T2) */
typedef struct {
    sard_dtype dtype; /* optional */
    sard_optional_float mean; /* default 0.0 */
    sard_optional_float scale; /* default 1.0 */
    sard_optional_float seed; /* optional */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_RandomNormalLike_v22_args;
static inline sard_value *sard_RandomNormalLike_v22(sard_builder *b,
        const sard_RandomNormalLike_v22_args *args) {
    sard_typed_call call = SARD_CALL_("RandomNormalLike", 22);
    int64_t dtype = args->dtype;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(dtype), SARD_SCALAR_ARG_(mean, FLOAT),
            SARD_SCALAR_ARG_(scale, FLOAT), SARD_SCALAR_ARG_(seed, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_RandomNormalLike
#define sard_RandomNormalLike(...) SARD_TYPED_(sard_RandomNormalLike_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RandomUniform.html#randomuniform-22
 * Outputs: output (T) */
typedef struct {
    sard_ints shape; /* required */
    sard_dtype dtype; /* default float32 */
    sard_optional_float high; /* default 1.0 */
    sard_optional_float low; /* default 0.0 */
    sard_optional_float seed; /* optional */
    sard_call_site site;
} sard_RandomUniform_v22_args;
static inline sard_value *sard_RandomUniform_v22(sard_builder *b,
        const sard_RandomUniform_v22_args *args) {
    sard_typed_call call = SARD_CALL_("RandomUniform", 22);
    int64_t dtype = args->dtype;
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(shape, INTS), SARD_DTYPE_ARG_(dtype),
            SARD_SCALAR_ARG_(high, FLOAT), SARD_SCALAR_ARG_(low, FLOAT),
            SARD_SCALAR_ARG_(seed, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_RandomUniform
#define sard_RandomUniform(...) SARD_TYPED_(sard_RandomUniform_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RandomUniformLike.html#randomuniformlike-22
 * Outputs: output (T2) */
typedef struct {
    sard_dtype dtype; /* optional */
    sard_optional_float high; /* default 1.0 */
    sard_optional_float low; /* default 0.0 */
    sard_optional_float seed; /* optional */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_RandomUniformLike_v22_args;
static inline sard_value *sard_RandomUniformLike_v22(sard_builder *b,
        const sard_RandomUniformLike_v22_args *args) {
    sard_typed_call call = SARD_CALL_("RandomUniformLike", 22);
    int64_t dtype = args->dtype;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(dtype), SARD_SCALAR_ARG_(high, FLOAT),
            SARD_SCALAR_ARG_(low, FLOAT), SARD_SCALAR_ARG_(seed, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_RandomUniformLike
#define sard_RandomUniformLike(...) SARD_TYPED_(sard_RandomUniformLike_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RoiAlign.html#roialign-22
 * Outputs: Y (T1) */
typedef struct {
    const char *coordinate_transformation_mode; /* default "half_pixel" */
    const char *mode; /* default "avg" */
    sard_optional_int output_height; /* default 1 */
    sard_optional_int output_width; /* default 1 */
    sard_optional_int sampling_ratio; /* default 0 */
    sard_optional_float spatial_scale; /* default 1.0 */
    sard_call_site site;
    sard_value *X; /* T1 */
    sard_value *rois; /* T1 */
    sard_value *batch_indices; /* tensor(int64) */
} sard_RoiAlign_v22_args;
static inline sard_value *sard_RoiAlign_v22(sard_builder *b, const sard_RoiAlign_v22_args *args) {
    sard_typed_call call = SARD_CALL_("RoiAlign", 22);
    SARD_CALL_INPUTS_(args->X, args->rois, args->batch_indices);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(coordinate_transformation_mode, STRING),
            SARD_POINTER_ARG_(mode, STRING), SARD_SCALAR_ARG_(output_height, INT),
            SARD_SCALAR_ARG_(output_width, INT), SARD_SCALAR_ARG_(sampling_ratio, INT),
            SARD_SCALAR_ARG_(spatial_scale, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_RoiAlign
#define sard_RoiAlign(...) SARD_TYPED_(sard_RoiAlign_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Round.html#round-22
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Round_v22_args;
static inline sard_value *sard_Round_v22(sard_builder *b, const sard_Round_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Round", 22);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Round
#define sard_Round(...) SARD_TYPED_(sard_Round_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Selu.html#selu-22
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 1.6732632 */
    sard_optional_float gamma; /* default 1.050701 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_Selu_v22_args;
static inline sard_value *sard_Selu_v22(sard_builder *b, const sard_Selu_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Selu", 22);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT), SARD_SCALAR_ARG_(gamma, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_Selu
#define sard_Selu(...) SARD_TYPED_(sard_Selu_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sin.html#sin-22
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Sin_v22_args;
static inline sard_value *sard_Sin_v22(sard_builder *b, const sard_Sin_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Sin", 22);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Sin
#define sard_Sin(...) SARD_TYPED_(sard_Sin_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sinh.html#sinh-22
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Sinh_v22_args;
static inline sard_value *sard_Sinh_v22(sard_builder *b, const sard_Sinh_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Sinh", 22);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Sinh
#define sard_Sinh(...) SARD_TYPED_(sard_Sinh_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Softplus.html#softplus-22
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Softplus_v22_args;
static inline sard_value *sard_Softplus_v22(sard_builder *b, const sard_Softplus_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Softplus", 22);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Softplus
#define sard_Softplus(...) SARD_TYPED_(sard_Softplus_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Softsign.html#softsign-22
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Softsign_v22_args;
static inline sard_value *sard_Softsign_v22(sard_builder *b, const sard_Softsign_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Softsign", 22);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Softsign
#define sard_Softsign(...) SARD_TYPED_(sard_Softsign_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Tan.html#tan-22
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Tan_v22_args;
static inline sard_value *sard_Tan_v22(sard_builder *b, const sard_Tan_v22_args *args) {
    sard_typed_call call = SARD_CALL_("Tan", 22);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Tan
#define sard_Tan(...) SARD_TYPED_(sard_Tan_v22, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ThresholdedRelu.html#thresholdedrelu-22
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 1.0 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_ThresholdedRelu_v22_args;
static inline sard_value *sard_ThresholdedRelu_v22(sard_builder *b,
        const sard_ThresholdedRelu_v22_args *args) {
    sard_typed_call call = SARD_CALL_("ThresholdedRelu", 22);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_ThresholdedRelu
#define sard_ThresholdedRelu(...) SARD_TYPED_(sard_ThresholdedRelu_v22, SARD_OPSET, __VA_ARGS__, )

#endif
