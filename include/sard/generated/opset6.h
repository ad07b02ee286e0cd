/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 6. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET6_H
#define SARD_GENERATED_OPSET6_H

#include <sard/typed.h>

#define SARD_OPSET 6

/* https://onnx.ai/onnx/operators/onnx__Abs.html#abs-6
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Abs_v6_args;
static inline sard_value *sard_Abs_v6(sard_builder *b, const sard_Abs_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Abs", 6);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_Abs(...) SARD_TYPED_(sard_Abs_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Add.html#add-6
 * Outputs: C (T) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_optional_int broadcast; /* default 0 */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Add_v6_args;
static inline sard_value *sard_Add_v6(sard_builder *b, const sard_Add_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Add", 6);
    SARD_CALL_INPUTS_(args->A, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(broadcast, INT));
    return sard_op_typed(b, &call);
}
#define sard_Add(...) SARD_TYPED_(sard_Add_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__And.html#and-1
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_optional_int broadcast; /* default 0 */
    sard_call_site site;
    sard_value *A; /* tensor(bool) */
    sard_value *B; /* tensor(bool) */
} sard_And_v1_args;
static inline sard_value *sard_And_v1(sard_builder *b, const sard_And_v1_args *args) {
    sard_typed_call call = SARD_CALL_("And", 1);
    SARD_CALL_INPUTS_(args->A, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(broadcast, INT));
    return sard_op_typed(b, &call);
}
#define sard_And(...) SARD_TYPED_(sard_And_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ArgMax.html#argmax-1
 * Outputs: reduced (tensor(int64)) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ArgMax_v1_args;
static inline sard_value *sard_ArgMax_v1(sard_builder *b, const sard_ArgMax_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ArgMax", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#define sard_ArgMax(...) SARD_TYPED_(sard_ArgMax_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ArgMin.html#argmin-1
 * Outputs: reduced (tensor(int64)) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ArgMin_v1_args;
static inline sard_value *sard_ArgMin_v1(sard_builder *b, const sard_ArgMin_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ArgMin", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#define sard_ArgMin(...) SARD_TYPED_(sard_ArgMin_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__AveragePool.html#averagepool-1
 * Outputs: Y (T) */
typedef struct {
    sard_ints kernel_shape; /* required */
    const char *auto_pad; /* default "NOTSET" */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_AveragePool_v1_args;
static inline sard_value *sard_AveragePool_v1(sard_builder *b,
        const sard_AveragePool_v1_args *args) {
    sard_typed_call call = SARD_CALL_("AveragePool", 1);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#define sard_AveragePool(...) SARD_TYPED_(sard_AveragePool_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__BatchNormalization.html#batchnormalization-6
 * Outputs: Y (T), mean (T, optional), var (T, optional), saved_mean (T, optional), saved_var (T,
 *     optional) */
typedef struct {
    sard_optional_float epsilon; /* default 1e-05 */
    sard_optional_int is_test; /* default 0 */
    sard_optional_float momentum; /* default 0.9 */
    sard_optional_int spatial; /* default 1 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *scale; /* T */
    sard_value *B; /* T */
    sard_value *mean; /* T */
    sard_value *var; /* T */
} sard_BatchNormalization_v6_args;
static inline sard_value *sard_BatchNormalization_v6(sard_builder *b,
        const sard_BatchNormalization_v6_args *args) {
    sard_typed_call call = SARD_CALL_("BatchNormalization", 6);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->scale, args->B, args->mean, args->var);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(epsilon, FLOAT), SARD_SCALAR_ARG_(is_test, INT),
            SARD_SCALAR_ARG_(momentum, FLOAT), SARD_SCALAR_ARG_(spatial, INT));
    return sard_op_typed(b, &call);
}
#define sard_BatchNormalization(...) SARD_TYPED_(sard_BatchNormalization_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Cast.html#cast-6
 * Outputs: output (T2) */
typedef struct {
    sard_dtype to; /* required */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_Cast_v6_args;
static inline sard_value *sard_Cast_v6(sard_builder *b, const sard_Cast_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Cast", 6);
    int64_t to = args->to;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(to));
    return sard_op_typed(b, &call);
}
#define sard_Cast(...) SARD_TYPED_(sard_Cast_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Ceil.html#ceil-6
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Ceil_v6_args;
static inline sard_value *sard_Ceil_v6(sard_builder *b, const sard_Ceil_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Ceil", 6);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_Ceil(...) SARD_TYPED_(sard_Ceil_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Clip.html#clip-6
 * Outputs: output (T) */
typedef struct {
    sard_optional_float max; /* default 3.4028235e+38 */
    sard_optional_float min; /* default -3.4028235e+38 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_Clip_v6_args;
static inline sard_value *sard_Clip_v6(sard_builder *b, const sard_Clip_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Clip", 6);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(max, FLOAT), SARD_SCALAR_ARG_(min, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_Clip(...) SARD_TYPED_(sard_Clip_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Concat.html#concat-4
 * Outputs: concat_result (T) */
typedef struct {
    sard_optional_int axis; /* required */
    sard_call_site site;
    sard_values inputs; /* T, variadic */
} sard_Concat_v4_args;
static inline sard_value *sard_Concat_v4(sard_builder *b, const sard_Concat_v4_args *args) {
    sard_typed_call call = SARD_CALL_("Concat", 4);
    call.variadic = args->inputs;
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#define sard_Concat(...) SARD_TYPED_(sard_Concat_v4, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Constant.html#constant-1
 * Outputs: output (T) */
typedef struct {
    const sard_tensor *value; /* required */
    sard_call_site site;
} sard_Constant_v1_args;
static inline sard_value *sard_Constant_v1(sard_builder *b, const sard_Constant_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Constant", 1);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(value, TENSOR));
    return sard_op_typed(b, &call);
}
#define sard_Constant(...) SARD_TYPED_(sard_Constant_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Conv.html#conv-1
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
} sard_Conv_v1_args;
static inline sard_value *sard_Conv_v1(sard_builder *b, const sard_Conv_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Conv", 1);
    SARD_CALL_INPUTS_(args->X, args->W, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(auto_pad, STRING), SARD_LIST_ARG_(dilations, INTS),
            SARD_SCALAR_ARG_(group, INT), SARD_LIST_ARG_(kernel_shape, INTS),
            SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#define sard_Conv(...) SARD_TYPED_(sard_Conv_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ConvTranspose.html#convtranspose-1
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
} sard_ConvTranspose_v1_args;
static inline sard_value *sard_ConvTranspose_v1(sard_builder *b,
        const sard_ConvTranspose_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ConvTranspose", 1);
    SARD_CALL_INPUTS_(args->X, args->W, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(auto_pad, STRING), SARD_LIST_ARG_(dilations, INTS),
            SARD_SCALAR_ARG_(group, INT), SARD_LIST_ARG_(kernel_shape, INTS),
            SARD_LIST_ARG_(output_padding, INTS), SARD_LIST_ARG_(output_shape, INTS),
            SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#define sard_ConvTranspose(...) SARD_TYPED_(sard_ConvTranspose_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__DepthToSpace.html#depthtospace-1
 * Outputs: output (T) */
typedef struct {
    sard_optional_int blocksize; /* required */
    sard_call_site site;
    sard_value *input; /* T */
} sard_DepthToSpace_v1_args;
static inline sard_value *sard_DepthToSpace_v1(sard_builder *b,
        const sard_DepthToSpace_v1_args *args) {
    sard_typed_call call = SARD_CALL_("DepthToSpace", 1);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(blocksize, INT));
    return sard_op_typed(b, &call);
}
#define sard_DepthToSpace(...) SARD_TYPED_(sard_DepthToSpace_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Div.html#div-6
 * Outputs: C (T) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_optional_int broadcast; /* default 0 */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Div_v6_args;
static inline sard_value *sard_Div_v6(sard_builder *b, const sard_Div_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Div", 6);
    SARD_CALL_INPUTS_(args->A, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(broadcast, INT));
    return sard_op_typed(b, &call);
}
#define sard_Div(...) SARD_TYPED_(sard_Div_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Dropout.html#dropout-6
 * Outputs: output (T), mask (T, optional) */
typedef struct {
    sard_optional_int is_test; /* default 0 */
    sard_optional_float ratio; /* default 0.5 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *data; /* T */
} sard_Dropout_v6_args;
static inline sard_value *sard_Dropout_v6(sard_builder *b, const sard_Dropout_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Dropout", 6);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(is_test, INT), SARD_SCALAR_ARG_(ratio, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_Dropout(...) SARD_TYPED_(sard_Dropout_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Elu.html#elu-6
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 1.0 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_Elu_v6_args;
static inline sard_value *sard_Elu_v6(sard_builder *b, const sard_Elu_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Elu", 6);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_Elu(...) SARD_TYPED_(sard_Elu_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Equal.html#equal-1
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_optional_int broadcast; /* default 0 */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Equal_v1_args;
static inline sard_value *sard_Equal_v1(sard_builder *b, const sard_Equal_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Equal", 1);
    SARD_CALL_INPUTS_(args->A, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(broadcast, INT));
    return sard_op_typed(b, &call);
}
#define sard_Equal(...) SARD_TYPED_(sard_Equal_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Exp.html#exp-6
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Exp_v6_args;
static inline sard_value *sard_Exp_v6(sard_builder *b, const sard_Exp_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Exp", 6);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#define sard_Exp(...) SARD_TYPED_(sard_Exp_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Flatten.html#flatten-1
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_Flatten_v1_args;
static inline sard_value *sard_Flatten_v1(sard_builder *b, const sard_Flatten_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Flatten", 1);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#define sard_Flatten(...) SARD_TYPED_(sard_Flatten_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Floor.html#floor-6
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Floor_v6_args;
static inline sard_value *sard_Floor_v6(sard_builder *b, const sard_Floor_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Floor", 6);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_Floor(...) SARD_TYPED_(sard_Floor_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GRU.html#gru-3
 * Outputs: Y (T, optional), Y_h (T, optional) */
typedef struct {
    sard_floats activation_alpha; /* optional */
    sard_floats activation_beta; /* optional */
    sard_names activations; /* optional */
    sard_optional_float clip; /* optional */
    const char *direction; /* default "forward" */
    sard_optional_int hidden_size; /* optional */
    sard_optional_int linear_before_reset; /* default 0 */
    sard_optional_int output_sequence; /* default 0 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *W; /* T */
    sard_value *R; /* T */
    sard_value *B; /* T, optional */
    sard_value *sequence_lens; /* tensor(int32), optional */
    sard_value *initial_h; /* T, optional */
} sard_GRU_v3_args;
static inline sard_value *sard_GRU_v3(sard_builder *b, const sard_GRU_v3_args *args) {
    sard_typed_call call = SARD_CALL_("GRU", 3);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->W, args->R, args->B, args->sequence_lens, args->initial_h);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(activation_alpha, FLOATS),
            SARD_LIST_ARG_(activation_beta, FLOATS), SARD_LIST_ARG_(activations, STRINGS),
            SARD_SCALAR_ARG_(clip, FLOAT), SARD_POINTER_ARG_(direction, STRING),
            SARD_SCALAR_ARG_(hidden_size, INT), SARD_SCALAR_ARG_(linear_before_reset, INT),
            SARD_SCALAR_ARG_(output_sequence, INT));
    return sard_op_typed(b, &call);
}
#define sard_GRU(...) SARD_TYPED_(sard_GRU_v3, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Gather.html#gather-1
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* Tind */
} sard_Gather_v1_args;
static inline sard_value *sard_Gather_v1(sard_builder *b, const sard_Gather_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Gather", 1);
    SARD_CALL_INPUTS_(args->data, args->indices);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#define sard_Gather(...) SARD_TYPED_(sard_Gather_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Gemm.html#gemm-6
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 1.0 */
    sard_optional_float beta; /* default 1.0 */
    sard_optional_int broadcast; /* default 0 */
    sard_optional_int transA; /* default 0 */
    sard_optional_int transB; /* default 0 */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
    sard_value *C; /* T */
} sard_Gemm_v6_args;
static inline sard_value *sard_Gemm_v6(sard_builder *b, const sard_Gemm_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Gemm", 6);
    SARD_CALL_INPUTS_(args->A, args->B, args->C);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT), SARD_SCALAR_ARG_(beta, FLOAT),
            SARD_SCALAR_ARG_(broadcast, INT), SARD_SCALAR_ARG_(transA, INT),
            SARD_SCALAR_ARG_(transB, INT));
    return sard_op_typed(b, &call);
}
#define sard_Gemm(...) SARD_TYPED_(sard_Gemm_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GlobalAveragePool.html#globalaveragepool-1
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_GlobalAveragePool_v1_args;
static inline sard_value *sard_GlobalAveragePool_v1(sard_builder *b,
        const sard_GlobalAveragePool_v1_args *args) {
    sard_typed_call call = SARD_CALL_("GlobalAveragePool", 1);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_GlobalAveragePool(...) SARD_TYPED_(sard_GlobalAveragePool_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GlobalLpPool.html#globallppool-2
 * Outputs: Y (T) */
typedef struct {
    sard_optional_int p; /* default 2 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_GlobalLpPool_v2_args;
static inline sard_value *sard_GlobalLpPool_v2(sard_builder *b,
        const sard_GlobalLpPool_v2_args *args) {
    sard_typed_call call = SARD_CALL_("GlobalLpPool", 2);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(p, INT));
    return sard_op_typed(b, &call);
}
#define sard_GlobalLpPool(...) SARD_TYPED_(sard_GlobalLpPool_v2, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GlobalMaxPool.html#globalmaxpool-1
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_GlobalMaxPool_v1_args;
static inline sard_value *sard_GlobalMaxPool_v1(sard_builder *b,
        const sard_GlobalMaxPool_v1_args *args) {
    sard_typed_call call = SARD_CALL_("GlobalMaxPool", 1);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_GlobalMaxPool(...) SARD_TYPED_(sard_GlobalMaxPool_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Greater.html#greater-1
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_optional_int broadcast; /* default 0 */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Greater_v1_args;
static inline sard_value *sard_Greater_v1(sard_builder *b, const sard_Greater_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Greater", 1);
    SARD_CALL_INPUTS_(args->A, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(broadcast, INT));
    return sard_op_typed(b, &call);
}
#define sard_Greater(...) SARD_TYPED_(sard_Greater_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__HardSigmoid.html#hardsigmoid-6
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 0.2 */
    sard_optional_float beta; /* default 0.5 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_HardSigmoid_v6_args;
static inline sard_value *sard_HardSigmoid_v6(sard_builder *b,
        const sard_HardSigmoid_v6_args *args) {
    sard_typed_call call = SARD_CALL_("HardSigmoid", 6);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT), SARD_SCALAR_ARG_(beta, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_HardSigmoid(...) SARD_TYPED_(sard_HardSigmoid_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Hardmax.html#hardmax-1
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_Hardmax_v1_args;
static inline sard_value *sard_Hardmax_v1(sard_builder *b, const sard_Hardmax_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Hardmax", 1);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#define sard_Hardmax(...) SARD_TYPED_(sard_Hardmax_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Identity.html#identity-1
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Identity_v1_args;
static inline sard_value *sard_Identity_v1(sard_builder *b, const sard_Identity_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Identity", 1);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#define sard_Identity(...) SARD_TYPED_(sard_Identity_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__If.html#if-1
 * Outputs: outputs (V, variadic) */
typedef struct {
    sard_builder *else_branch; /* required */
    sard_builder *then_branch; /* required */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *cond; /* tensor(bool) */
} sard_If_v1_args;
static inline sard_value *sard_If_v1(sard_builder *b, const sard_If_v1_args *args) {
    sard_typed_call call = SARD_CALL_("If", 1);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->cond);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(else_branch, GRAPH),
            SARD_POINTER_ARG_(then_branch, GRAPH));
    return sard_op_typed(b, &call);
}
#define sard_If(...) SARD_TYPED_(sard_If_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__InstanceNormalization.html#instancenormalization-6
 * Outputs: output (T) */
typedef struct {
    sard_optional_float epsilon; /* default 1e-05 */
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *scale; /* T */
    sard_value *B; /* T */
} sard_InstanceNormalization_v6_args;
static inline sard_value *sard_InstanceNormalization_v6(sard_builder *b,
        const sard_InstanceNormalization_v6_args *args) {
    sard_typed_call call = SARD_CALL_("InstanceNormalization", 6);
    SARD_CALL_INPUTS_(args->input, args->scale, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(epsilon, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_InstanceNormalization(...) SARD_TYPED_(sard_InstanceNormalization_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LRN.html#lrn-1
 * Outputs: Y (T) */
typedef struct {
    sard_optional_int size; /* required */
    sard_optional_float alpha; /* default 0.0001 */
    sard_optional_float beta; /* default 0.75 */
    sard_optional_float bias; /* default 1.0 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_LRN_v1_args;
static inline sard_value *sard_LRN_v1(sard_builder *b, const sard_LRN_v1_args *args) {
    sard_typed_call call = SARD_CALL_("LRN", 1);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(size, INT), SARD_SCALAR_ARG_(alpha, FLOAT),
            SARD_SCALAR_ARG_(beta, FLOAT), SARD_SCALAR_ARG_(bias, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_LRN(...) SARD_TYPED_(sard_LRN_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LSTM.html#lstm-1
 * Outputs: Y (T, optional), Y_h (T, optional), Y_c (T, optional) */
typedef struct {
    sard_floats activation_alpha; /* optional */
    sard_floats activation_beta; /* optional */
    sard_names activations; /* optional */
    sard_optional_float clip; /* optional */
    const char *direction; /* default "forward" */
    sard_optional_int hidden_size; /* optional */
    sard_optional_int input_forget; /* default 0 */
    sard_optional_int output_sequence; /* default 0 */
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
} sard_LSTM_v1_args;
static inline sard_value *sard_LSTM_v1(sard_builder *b, const sard_LSTM_v1_args *args) {
    sard_typed_call call = SARD_CALL_("LSTM", 1);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->W, args->R, args->B, args->sequence_lens, args->initial_h,
            args->initial_c, args->P);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(activation_alpha, FLOATS),
            SARD_LIST_ARG_(activation_beta, FLOATS), SARD_LIST_ARG_(activations, STRINGS),
            SARD_SCALAR_ARG_(clip, FLOAT), SARD_POINTER_ARG_(direction, STRING),
            SARD_SCALAR_ARG_(hidden_size, INT), SARD_SCALAR_ARG_(input_forget, INT),
            SARD_SCALAR_ARG_(output_sequence, INT));
    return sard_op_typed(b, &call);
}
#define sard_LSTM(...) SARD_TYPED_(sard_LSTM_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LeakyRelu.html#leakyrelu-6
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 0.01 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_LeakyRelu_v6_args;
static inline sard_value *sard_LeakyRelu_v6(sard_builder *b, const sard_LeakyRelu_v6_args *args) {
    sard_typed_call call = SARD_CALL_("LeakyRelu", 6);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_LeakyRelu(...) SARD_TYPED_(sard_LeakyRelu_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Less.html#less-1
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_optional_int broadcast; /* default 0 */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Less_v1_args;
static inline sard_value *sard_Less_v1(sard_builder *b, const sard_Less_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Less", 1);
    SARD_CALL_INPUTS_(args->A, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(broadcast, INT));
    return sard_op_typed(b, &call);
}
#define sard_Less(...) SARD_TYPED_(sard_Less_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Log.html#log-6
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Log_v6_args;
static inline sard_value *sard_Log_v6(sard_builder *b, const sard_Log_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Log", 6);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#define sard_Log(...) SARD_TYPED_(sard_Log_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LogSoftmax.html#logsoftmax-1
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_LogSoftmax_v1_args;
static inline sard_value *sard_LogSoftmax_v1(sard_builder *b, const sard_LogSoftmax_v1_args *args) {
    sard_typed_call call = SARD_CALL_("LogSoftmax", 1);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#define sard_LogSoftmax(...) SARD_TYPED_(sard_LogSoftmax_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Loop.html#loop-1
 * Outputs: v_final_and_scan_outputs (V, variadic) */
typedef struct {
    sard_builder *body; /* required */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *M; /* tensor(int64), optional */
    sard_value *cond; /* tensor(bool), optional */
    sard_values v_initial; /* V, variadic */
} sard_Loop_v1_args;
static inline sard_value *sard_Loop_v1(sard_builder *b, const sard_Loop_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Loop", 1);
    call.outputs = args->outputs;
    call.variadic = args->v_initial;
    SARD_CALL_INPUTS_(args->M, args->cond);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(body, GRAPH));
    return sard_op_typed(b, &call);
}
#define sard_Loop(...) SARD_TYPED_(sard_Loop_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LpNormalization.html#lpnormalization-1
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default -1 */
    sard_optional_int p; /* default 2 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_LpNormalization_v1_args;
static inline sard_value *sard_LpNormalization_v1(sard_builder *b,
        const sard_LpNormalization_v1_args *args) {
    sard_typed_call call = SARD_CALL_("LpNormalization", 1);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(p, INT));
    return sard_op_typed(b, &call);
}
#define sard_LpNormalization(...) SARD_TYPED_(sard_LpNormalization_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LpPool.html#lppool-2
 * Outputs: Y (T) */
typedef struct {
    sard_ints kernel_shape; /* required */
    const char *auto_pad; /* default "NOTSET" */
    sard_optional_int p; /* default 2 */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_LpPool_v2_args;
static inline sard_value *sard_LpPool_v2(sard_builder *b, const sard_LpPool_v2_args *args) {
    sard_typed_call call = SARD_CALL_("LpPool", 2);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_SCALAR_ARG_(p, INT), SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#define sard_LpPool(...) SARD_TYPED_(sard_LpPool_v2, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MatMul.html#matmul-1
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_MatMul_v1_args;
static inline sard_value *sard_MatMul_v1(sard_builder *b, const sard_MatMul_v1_args *args) {
    sard_typed_call call = SARD_CALL_("MatMul", 1);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#define sard_MatMul(...) SARD_TYPED_(sard_MatMul_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Max.html#max-6
 * Outputs: max (T) */
typedef struct {
    sard_call_site site;
    sard_values data_0; /* T, variadic */
} sard_Max_v6_args;
static inline sard_value *sard_Max_v6(sard_builder *b, const sard_Max_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Max", 6);
    call.variadic = args->data_0;
    return sard_op_typed(b, &call);
}
#define sard_Max(...) SARD_TYPED_(sard_Max_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MaxPool.html#maxpool-1
 * Outputs: Y (T) */
typedef struct {
    sard_ints kernel_shape; /* required */
    const char *auto_pad; /* default "NOTSET" */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_MaxPool_v1_args;
static inline sard_value *sard_MaxPool_v1(sard_builder *b, const sard_MaxPool_v1_args *args) {
    sard_typed_call call = SARD_CALL_("MaxPool", 1);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_LIST_ARG_(pads, INTS), SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#define sard_MaxPool(...) SARD_TYPED_(sard_MaxPool_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MaxRoiPool.html#maxroipool-1
 * Outputs: Y (T) */
typedef struct {
    sard_ints pooled_shape; /* required */
    sard_optional_float spatial_scale; /* default 1.0 */
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *rois; /* T */
} sard_MaxRoiPool_v1_args;
static inline sard_value *sard_MaxRoiPool_v1(sard_builder *b, const sard_MaxRoiPool_v1_args *args) {
    sard_typed_call call = SARD_CALL_("MaxRoiPool", 1);
    SARD_CALL_INPUTS_(args->X, args->rois);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(pooled_shape, INTS),
            SARD_SCALAR_ARG_(spatial_scale, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_MaxRoiPool(...) SARD_TYPED_(sard_MaxRoiPool_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Mean.html#mean-6
 * Outputs: mean (T) */
typedef struct {
    sard_call_site site;
    sard_values data_0; /* T, variadic */
} sard_Mean_v6_args;
static inline sard_value *sard_Mean_v6(sard_builder *b, const sard_Mean_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Mean", 6);
    call.variadic = args->data_0;
    return sard_op_typed(b, &call);
}
#define sard_Mean(...) SARD_TYPED_(sard_Mean_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Min.html#min-6
 * Outputs: min (T) */
typedef struct {
    sard_call_site site;
    sard_values data_0; /* T, variadic */
} sard_Min_v6_args;
static inline sard_value *sard_Min_v6(sard_builder *b, const sard_Min_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Min", 6);
    call.variadic = args->data_0;
    return sard_op_typed(b, &call);
}
#define sard_Min(...) SARD_TYPED_(sard_Min_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Mul.html#mul-6
 * Outputs: C (T) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_optional_int broadcast; /* default 0 */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Mul_v6_args;
static inline sard_value *sard_Mul_v6(sard_builder *b, const sard_Mul_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Mul", 6);
    SARD_CALL_INPUTS_(args->A, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(broadcast, INT));
    return sard_op_typed(b, &call);
}
#define sard_Mul(...) SARD_TYPED_(sard_Mul_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Neg.html#neg-6
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Neg_v6_args;
static inline sard_value *sard_Neg_v6(sard_builder *b, const sard_Neg_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Neg", 6);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_Neg(...) SARD_TYPED_(sard_Neg_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Not.html#not-1
 * Outputs: Y (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* tensor(bool) */
} sard_Not_v1_args;
static inline sard_value *sard_Not_v1(sard_builder *b, const sard_Not_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Not", 1);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_Not(...) SARD_TYPED_(sard_Not_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Or.html#or-1
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_optional_int broadcast; /* default 0 */
    sard_call_site site;
    sard_value *A; /* tensor(bool) */
    sard_value *B; /* tensor(bool) */
} sard_Or_v1_args;
static inline sard_value *sard_Or_v1(sard_builder *b, const sard_Or_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Or", 1);
    SARD_CALL_INPUTS_(args->A, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(broadcast, INT));
    return sard_op_typed(b, &call);
}
#define sard_Or(...) SARD_TYPED_(sard_Or_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__PRelu.html#prelu-6
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *slope; /* T */
} sard_PRelu_v6_args;
static inline sard_value *sard_PRelu_v6(sard_builder *b, const sard_PRelu_v6_args *args) {
    sard_typed_call call = SARD_CALL_("PRelu", 6);
    SARD_CALL_INPUTS_(args->X, args->slope);
    return sard_op_typed(b, &call);
}
#define sard_PRelu(...) SARD_TYPED_(sard_PRelu_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Pad.html#pad-2
 * Outputs: output (T) */
typedef struct {
    sard_ints pads; /* required */
    const char *mode; /* default "constant" */
    sard_optional_float value; /* default 0.0 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_Pad_v2_args;
static inline sard_value *sard_Pad_v2(sard_builder *b, const sard_Pad_v2_args *args) {
    sard_typed_call call = SARD_CALL_("Pad", 2);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(pads, INTS), SARD_POINTER_ARG_(mode, STRING),
            SARD_SCALAR_ARG_(value, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_Pad(...) SARD_TYPED_(sard_Pad_v2, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Pow.html#pow-1
 * Outputs: Z (T) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_optional_int broadcast; /* default 0 */
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *Y; /* T */
} sard_Pow_v1_args;
static inline sard_value *sard_Pow_v1(sard_builder *b, const sard_Pow_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Pow", 1);
    SARD_CALL_INPUTS_(args->X, args->Y);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(broadcast, INT));
    return sard_op_typed(b, &call);
}
#define sard_Pow(...) SARD_TYPED_(sard_Pow_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RNN.html#rnn-1
 * Outputs: Y (T, optional), Y_h (T, optional) */
typedef struct {
    sard_floats activation_alpha; /* optional */
    sard_floats activation_beta; /* optional */
    sard_names activations; /* default ["Tanh", "Tanh"] */
    sard_optional_float clip; /* optional */
    const char *direction; /* default "forward" */
    sard_optional_int hidden_size; /* optional */
    sard_optional_int output_sequence; /* default 0 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *W; /* T */
    sard_value *R; /* T */
    sard_value *B; /* T, optional */
    sard_value *sequence_lens; /* tensor(int32), optional */
    sard_value *initial_h; /* T, optional */
} sard_RNN_v1_args;
static inline sard_value *sard_RNN_v1(sard_builder *b, const sard_RNN_v1_args *args) {
    sard_typed_call call = SARD_CALL_("RNN", 1);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->W, args->R, args->B, args->sequence_lens, args->initial_h);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(activation_alpha, FLOATS),
            SARD_LIST_ARG_(activation_beta, FLOATS), SARD_LIST_ARG_(activations, STRINGS),
            SARD_SCALAR_ARG_(clip, FLOAT), SARD_POINTER_ARG_(direction, STRING),
            SARD_SCALAR_ARG_(hidden_size, INT), SARD_SCALAR_ARG_(output_sequence, INT));
    return sard_op_typed(b, &call);
}
#define sard_RNN(...) SARD_TYPED_(sard_RNN_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RandomNormal.html#randomnormal-1
 * Outputs: output (T) */
typedef struct {
    sard_ints shape; /* required */
    sard_dtype dtype; /* default float32 */
    sard_optional_float mean; /* default 0.0 */
    sard_optional_float scale; /* default 1.0 */
    sard_optional_float seed; /* optional */
    sard_call_site site;
} sard_RandomNormal_v1_args;
static inline sard_value *sard_RandomNormal_v1(sard_builder *b,
        const sard_RandomNormal_v1_args *args) {
    sard_typed_call call = SARD_CALL_("RandomNormal", 1);
    int64_t dtype = args->dtype;
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(shape, INTS), SARD_DTYPE_ARG_(dtype),
            SARD_SCALAR_ARG_(mean, FLOAT), SARD_SCALAR_ARG_(scale, FLOAT),
            SARD_SCALAR_ARG_(seed, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_RandomNormal(...) SARD_TYPED_(sard_RandomNormal_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RandomNormalLike.html#randomnormallike-1
 * Outputs: output (T2) */
typedef struct {
    sard_dtype dtype; /* optional */
    sard_optional_float mean; /* default 0.0 */
    sard_optional_float scale; /* default 1.0 */
    sard_optional_float seed; /* optional */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_RandomNormalLike_v1_args;
static inline sard_value *sard_RandomNormalLike_v1(sard_builder *b,
        const sard_RandomNormalLike_v1_args *args) {
    sard_typed_call call = SARD_CALL_("RandomNormalLike", 1);
    int64_t dtype = args->dtype;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(dtype), SARD_SCALAR_ARG_(mean, FLOAT),
            SARD_SCALAR_ARG_(scale, FLOAT), SARD_SCALAR_ARG_(seed, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_RandomNormalLike(...) SARD_TYPED_(sard_RandomNormalLike_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RandomUniform.html#randomuniform-1
 * Outputs: output (T) */
typedef struct {
    sard_ints shape; /* required */
    sard_dtype dtype; /* default float32 */
    sard_optional_float high; /* default 1.0 */
    sard_optional_float low; /* default 0.0 */
    sard_optional_float seed; /* optional */
    sard_call_site site;
} sard_RandomUniform_v1_args;
static inline sard_value *sard_RandomUniform_v1(sard_builder *b,
        const sard_RandomUniform_v1_args *args) {
    sard_typed_call call = SARD_CALL_("RandomUniform", 1);
    int64_t dtype = args->dtype;
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(shape, INTS), SARD_DTYPE_ARG_(dtype),
            SARD_SCALAR_ARG_(high, FLOAT), SARD_SCALAR_ARG_(low, FLOAT),
            SARD_SCALAR_ARG_(seed, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_RandomUniform(...) SARD_TYPED_(sard_RandomUniform_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RandomUniformLike.html#randomuniformlike-1
 * Outputs: output (T2) */
typedef struct {
    sard_dtype dtype; /* optional */
    sard_optional_float high; /* default 1.0 */
    sard_optional_float low; /* default 0.0 */
    sard_optional_float seed; /* optional */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_RandomUniformLike_v1_args;
static inline sard_value *sard_RandomUniformLike_v1(sard_builder *b,
        const sard_RandomUniformLike_v1_args *args) {
    sard_typed_call call = SARD_CALL_("RandomUniformLike", 1);
    int64_t dtype = args->dtype;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(dtype), SARD_SCALAR_ARG_(high, FLOAT),
            SARD_SCALAR_ARG_(low, FLOAT), SARD_SCALAR_ARG_(seed, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_RandomUniformLike(...) SARD_TYPED_(sard_RandomUniformLike_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Reciprocal.html#reciprocal-6
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Reciprocal_v6_args;
static inline sard_value *sard_Reciprocal_v6(sard_builder *b, const sard_Reciprocal_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Reciprocal", 6);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_Reciprocal(...) SARD_TYPED_(sard_Reciprocal_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceL1.html#reducel1-1
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceL1_v1_args;
static inline sard_value *sard_ReduceL1_v1(sard_builder *b, const sard_ReduceL1_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceL1", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#define sard_ReduceL1(...) SARD_TYPED_(sard_ReduceL1_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceL2.html#reducel2-1
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceL2_v1_args;
static inline sard_value *sard_ReduceL2_v1(sard_builder *b, const sard_ReduceL2_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceL2", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#define sard_ReduceL2(...) SARD_TYPED_(sard_ReduceL2_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceLogSum.html#reducelogsum-1
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceLogSum_v1_args;
static inline sard_value *sard_ReduceLogSum_v1(sard_builder *b,
        const sard_ReduceLogSum_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceLogSum", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#define sard_ReduceLogSum(...) SARD_TYPED_(sard_ReduceLogSum_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceLogSumExp.html#reducelogsumexp-1
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceLogSumExp_v1_args;
static inline sard_value *sard_ReduceLogSumExp_v1(sard_builder *b,
        const sard_ReduceLogSumExp_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceLogSumExp", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#define sard_ReduceLogSumExp(...) SARD_TYPED_(sard_ReduceLogSumExp_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMax.html#reducemax-1
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceMax_v1_args;
static inline sard_value *sard_ReduceMax_v1(sard_builder *b, const sard_ReduceMax_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMax", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#define sard_ReduceMax(...) SARD_TYPED_(sard_ReduceMax_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMean.html#reducemean-1
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceMean_v1_args;
static inline sard_value *sard_ReduceMean_v1(sard_builder *b, const sard_ReduceMean_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMean", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#define sard_ReduceMean(...) SARD_TYPED_(sard_ReduceMean_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMin.html#reducemin-1
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceMin_v1_args;
static inline sard_value *sard_ReduceMin_v1(sard_builder *b, const sard_ReduceMin_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMin", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#define sard_ReduceMin(...) SARD_TYPED_(sard_ReduceMin_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceProd.html#reduceprod-1
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceProd_v1_args;
static inline sard_value *sard_ReduceProd_v1(sard_builder *b, const sard_ReduceProd_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceProd", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#define sard_ReduceProd(...) SARD_TYPED_(sard_ReduceProd_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceSum.html#reducesum-1
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceSum_v1_args;
static inline sard_value *sard_ReduceSum_v1(sard_builder *b, const sard_ReduceSum_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceSum", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#define sard_ReduceSum(...) SARD_TYPED_(sard_ReduceSum_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceSumSquare.html#reducesumsquare-1
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceSumSquare_v1_args;
static inline sard_value *sard_ReduceSumSquare_v1(sard_builder *b,
        const sard_ReduceSumSquare_v1_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceSumSquare", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#define sard_ReduceSumSquare(...) SARD_TYPED_(sard_ReduceSumSquare_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Relu.html#relu-6
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Relu_v6_args;
static inline sard_value *sard_Relu_v6(sard_builder *b, const sard_Relu_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Relu", 6);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_Relu(...) SARD_TYPED_(sard_Relu_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Reshape.html#reshape-5
 * Outputs: reshaped (T) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *shape; /* tensor(int64) */
} sard_Reshape_v5_args;
static inline sard_value *sard_Reshape_v5(sard_builder *b, const sard_Reshape_v5_args *args) {
    sard_typed_call call = SARD_CALL_("Reshape", 5);
    SARD_CALL_INPUTS_(args->data, args->shape);
    return sard_op_typed(b, &call);
}
#define sard_Reshape(...) SARD_TYPED_(sard_Reshape_v5, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Selu.html#selu-6
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 1.6732632 */
    sard_optional_float gamma; /* default 1.050701 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_Selu_v6_args;
static inline sard_value *sard_Selu_v6(sard_builder *b, const sard_Selu_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Selu", 6);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT), SARD_SCALAR_ARG_(gamma, FLOAT));
    return sard_op_typed(b, &call);
}
#define sard_Selu(...) SARD_TYPED_(sard_Selu_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Shape.html#shape-1
 * Outputs: shape (tensor(int64)) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
} sard_Shape_v1_args;
static inline sard_value *sard_Shape_v1(sard_builder *b, const sard_Shape_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Shape", 1);
    SARD_CALL_INPUTS_(args->data);
    return sard_op_typed(b, &call);
}
#define sard_Shape(...) SARD_TYPED_(sard_Shape_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sigmoid.html#sigmoid-6
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Sigmoid_v6_args;
static inline sard_value *sard_Sigmoid_v6(sard_builder *b, const sard_Sigmoid_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Sigmoid", 6);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_Sigmoid(...) SARD_TYPED_(sard_Sigmoid_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Size.html#size-1
 * Outputs: size (tensor(int64)) */
typedef struct {
    sard_call_site site;
    sard_value *data; /* T */
} sard_Size_v1_args;
static inline sard_value *sard_Size_v1(sard_builder *b, const sard_Size_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Size", 1);
    SARD_CALL_INPUTS_(args->data);
    return sard_op_typed(b, &call);
}
#define sard_Size(...) SARD_TYPED_(sard_Size_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Slice.html#slice-1
 * Outputs: output (T) */
typedef struct {
    sard_ints ends; /* required */
    sard_ints starts; /* required */
    sard_ints axes; /* optional */
    sard_call_site site;
    sard_value *data; /* T */
} sard_Slice_v1_args;
static inline sard_value *sard_Slice_v1(sard_builder *b, const sard_Slice_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Slice", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(ends, INTS), SARD_LIST_ARG_(starts, INTS),
            SARD_LIST_ARG_(axes, INTS));
    return sard_op_typed(b, &call);
}
#define sard_Slice(...) SARD_TYPED_(sard_Slice_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Softmax.html#softmax-1
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_Softmax_v1_args;
static inline sard_value *sard_Softmax_v1(sard_builder *b, const sard_Softmax_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Softmax", 1);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#define sard_Softmax(...) SARD_TYPED_(sard_Softmax_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Softplus.html#softplus-1
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Softplus_v1_args;
static inline sard_value *sard_Softplus_v1(sard_builder *b, const sard_Softplus_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Softplus", 1);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_Softplus(...) SARD_TYPED_(sard_Softplus_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Softsign.html#softsign-1
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Softsign_v1_args;
static inline sard_value *sard_Softsign_v1(sard_builder *b, const sard_Softsign_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Softsign", 1);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#define sard_Softsign(...) SARD_TYPED_(sard_Softsign_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__SpaceToDepth.html#spacetodepth-1
 * Outputs: output (T) */
typedef struct {
    sard_optional_int blocksize; /* required */
    sard_call_site site;
    sard_value *input; /* T */
} sard_SpaceToDepth_v1_args;
static inline sard_value *sard_SpaceToDepth_v1(sard_builder *b,
        const sard_SpaceToDepth_v1_args *args) {
    sard_typed_call call = SARD_CALL_("SpaceToDepth", 1);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(blocksize, INT));
    return sard_op_typed(b, &call);
}
#define sard_SpaceToDepth(...) SARD_TYPED_(sard_SpaceToDepth_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Split.html#split-2
 * Outputs: outputs (T, variadic) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_ints split; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *input; /* T */
} sard_Split_v2_args;
static inline sard_value *sard_Split_v2(sard_builder *b, const sard_Split_v2_args *args) {
    sard_typed_call call = SARD_CALL_("Split", 2);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_LIST_ARG_(split, INTS));
    return sard_op_typed(b, &call);
}
#define sard_Split(...) SARD_TYPED_(sard_Split_v2, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sqrt.html#sqrt-6
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Sqrt_v6_args;
static inline sard_value *sard_Sqrt_v6(sard_builder *b, const sard_Sqrt_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Sqrt", 6);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#define sard_Sqrt(...) SARD_TYPED_(sard_Sqrt_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Squeeze.html#squeeze-1
 * Outputs: squeezed (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_call_site site;
    sard_value *data; /* T */
} sard_Squeeze_v1_args;
static inline sard_value *sard_Squeeze_v1(sard_builder *b, const sard_Squeeze_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Squeeze", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS));
    return sard_op_typed(b, &call);
}
#define sard_Squeeze(...) SARD_TYPED_(sard_Squeeze_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sub.html#sub-6
 * Outputs: C (T) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_optional_int broadcast; /* default 0 */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Sub_v6_args;
static inline sard_value *sard_Sub_v6(sard_builder *b, const sard_Sub_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Sub", 6);
    SARD_CALL_INPUTS_(args->A, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(broadcast, INT));
    return sard_op_typed(b, &call);
}
#define sard_Sub(...) SARD_TYPED_(sard_Sub_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sum.html#sum-6
 * Outputs: sum (T) */
typedef struct {
    sard_call_site site;
    sard_values data_0; /* T, variadic */
} sard_Sum_v6_args;
static inline sard_value *sard_Sum_v6(sard_builder *b, const sard_Sum_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Sum", 6);
    call.variadic = args->data_0;
    return sard_op_typed(b, &call);
}
#define sard_Sum(...) SARD_TYPED_(sard_Sum_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Tanh.html#tanh-6
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Tanh_v6_args;
static inline sard_value *sard_Tanh_v6(sard_builder *b, const sard_Tanh_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Tanh", 6);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#define sard_Tanh(...) SARD_TYPED_(sard_Tanh_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Tile.html#tile-6
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *repeats; /* tensor(int64) */
} sard_Tile_v6_args;
static inline sard_value *sard_Tile_v6(sard_builder *b, const sard_Tile_v6_args *args) {
    sard_typed_call call = SARD_CALL_("Tile", 6);
    SARD_CALL_INPUTS_(args->input, args->repeats);
    return sard_op_typed(b, &call);
}
#define sard_Tile(...) SARD_TYPED_(sard_Tile_v6, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__TopK.html#topk-1
 * Outputs: Values (T), Indices (tensor(int64)) */
typedef struct {
    sard_optional_int k; /* required */
    sard_optional_int axis; /* default -1 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
} sard_TopK_v1_args;
static inline sard_value *sard_TopK_v1(sard_builder *b, const sard_TopK_v1_args *args) {
    sard_typed_call call = SARD_CALL_("TopK", 1);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(k, INT), SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#define sard_TopK(...) SARD_TYPED_(sard_TopK_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Transpose.html#transpose-1
 * Outputs: transposed (T) */
typedef struct {
    sard_ints perm; /* optional */
    sard_call_site site;
    sard_value *data; /* T */
} sard_Transpose_v1_args;
static inline sard_value *sard_Transpose_v1(sard_builder *b, const sard_Transpose_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Transpose", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(perm, INTS));
    return sard_op_typed(b, &call);
}
#define sard_Transpose(...) SARD_TYPED_(sard_Transpose_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Unsqueeze.html#unsqueeze-1
 * Outputs: expanded (T) */
typedef struct {
    sard_ints axes; /* required */
    sard_call_site site;
    sard_value *data; /* T */
} sard_Unsqueeze_v1_args;
static inline sard_value *sard_Unsqueeze_v1(sard_builder *b, const sard_Unsqueeze_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Unsqueeze", 1);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS));
    return sard_op_typed(b, &call);
}
#define sard_Unsqueeze(...) SARD_TYPED_(sard_Unsqueeze_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Upsample.html#upsample-1
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float height_scale; /* required */
    sard_optional_float width_scale; /* required */
    const char *mode; /* default "nearest" */
    sard_call_site site;
    sard_value *X; /* T */
} sard_Upsample_v1_args;
static inline sard_value *sard_Upsample_v1(sard_builder *b, const sard_Upsample_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Upsample", 1);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(height_scale, FLOAT),
            SARD_SCALAR_ARG_(width_scale, FLOAT), SARD_POINTER_ARG_(mode, STRING));
    return sard_op_typed(b, &call);
}
#define sard_Upsample(...) SARD_TYPED_(sard_Upsample_v1, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Xor.html#xor-1
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_optional_int broadcast; /* default 0 */
    sard_call_site site;
    sard_value *A; /* tensor(bool) */
    sard_value *B; /* tensor(bool) */
} sard_Xor_v1_args;
static inline sard_value *sard_Xor_v1(sard_builder *b, const sard_Xor_v1_args *args) {
    sard_typed_call call = SARD_CALL_("Xor", 1);
    SARD_CALL_INPUTS_(args->A, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(broadcast, INT));
    return sard_op_typed(b, &call);
}
#define sard_Xor(...) SARD_TYPED_(sard_Xor_v1, SARD_OPSET, __VA_ARGS__, )

#endif
