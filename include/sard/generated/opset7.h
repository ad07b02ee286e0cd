/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 7. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET7_H
#define SARD_GENERATED_OPSET7_H

#include <sard/generated/opset6.h>

#undef SARD_OPSET
#define SARD_OPSET 7

/* https://onnx.ai/onnx/operators/onnx__Acos.html#acos-7
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Acos_v7_args;
static inline sard_value *sard_Acos_v7(sard_builder *b, const sard_Acos_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Acos", 7);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Acos
#define sard_Acos(...) SARD_TYPED_(sard_Acos_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Add.html#add-7
 * Outputs: C (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Add_v7_args;
static inline sard_value *sard_Add_v7(sard_builder *b, const sard_Add_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Add", 7);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Add
#define sard_Add(...) SARD_TYPED_(sard_Add_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__And.html#and-7
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* tensor(bool) */
    sard_value *B; /* tensor(bool) */
} sard_And_v7_args;
static inline sard_value *sard_And_v7(sard_builder *b, const sard_And_v7_args *args) {
    sard_typed_call call = SARD_CALL_("And", 7);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_And
#define sard_And(...) SARD_TYPED_(sard_And_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Asin.html#asin-7
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Asin_v7_args;
static inline sard_value *sard_Asin_v7(sard_builder *b, const sard_Asin_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Asin", 7);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Asin
#define sard_Asin(...) SARD_TYPED_(sard_Asin_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Atan.html#atan-7
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Atan_v7_args;
static inline sard_value *sard_Atan_v7(sard_builder *b, const sard_Atan_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Atan", 7);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Atan
#define sard_Atan(...) SARD_TYPED_(sard_Atan_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__AveragePool.html#averagepool-7
 * Outputs: Y (T) */
typedef struct {
    sard_ints kernel_shape; /* required */
    const char *auto_pad; /* default "NOTSET" */
    sard_optional_int count_include_pad; /* default 0 */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_AveragePool_v7_args;
static inline sard_value *sard_AveragePool_v7(sard_builder *b,
        const sard_AveragePool_v7_args *args) {
    sard_typed_call call = SARD_CALL_("AveragePool", 7);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_SCALAR_ARG_(count_include_pad, INT), SARD_LIST_ARG_(pads, INTS),
            SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_AveragePool
#define sard_AveragePool(...) SARD_TYPED_(sard_AveragePool_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__BatchNormalization.html#batchnormalization-7
 * Outputs: Y (T), mean (T, optional), var (T, optional), saved_mean (T, optional), saved_var (T,
 *     optional) */
typedef struct {
    sard_optional_float epsilon; /* default 1e-05 */
    sard_optional_float momentum; /* default 0.9 */
    sard_optional_int spatial; /* default 1 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *scale; /* T */
    sard_value *B; /* T */
    sard_value *mean; /* T */
    sard_value *var; /* T */
} sard_BatchNormalization_v7_args;
static inline sard_value *sard_BatchNormalization_v7(sard_builder *b,
        const sard_BatchNormalization_v7_args *args) {
    sard_typed_call call = SARD_CALL_("BatchNormalization", 7);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->scale, args->B, args->mean, args->var);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(epsilon, FLOAT), SARD_SCALAR_ARG_(momentum, FLOAT),
            SARD_SCALAR_ARG_(spatial, INT));
    return sard_op_typed(b, &call);
}
#undef sard_BatchNormalization
#define sard_BatchNormalization(...) SARD_TYPED_(sard_BatchNormalization_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Cos.html#cos-7
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Cos_v7_args;
static inline sard_value *sard_Cos_v7(sard_builder *b, const sard_Cos_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Cos", 7);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Cos
#define sard_Cos(...) SARD_TYPED_(sard_Cos_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Div.html#div-7
 * Outputs: C (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Div_v7_args;
static inline sard_value *sard_Div_v7(sard_builder *b, const sard_Div_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Div", 7);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Div
#define sard_Div(...) SARD_TYPED_(sard_Div_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Dropout.html#dropout-7
 * Outputs: output (T), mask (T, optional) */
typedef struct {
    sard_optional_float ratio; /* default 0.5 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *data; /* T */
} sard_Dropout_v7_args;
static inline sard_value *sard_Dropout_v7(sard_builder *b, const sard_Dropout_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Dropout", 7);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(ratio, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_Dropout
#define sard_Dropout(...) SARD_TYPED_(sard_Dropout_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Equal.html#equal-7
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Equal_v7_args;
static inline sard_value *sard_Equal_v7(sard_builder *b, const sard_Equal_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Equal", 7);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Equal
#define sard_Equal(...) SARD_TYPED_(sard_Equal_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GRU.html#gru-7
 * Outputs: Y (T, optional), Y_h (T, optional) */
typedef struct {
    sard_floats activation_alpha; /* optional */
    sard_floats activation_beta; /* optional */
    sard_names activations; /* optional */
    sard_optional_float clip; /* optional */
    const char *direction; /* default "forward" */
    sard_optional_int hidden_size; /* optional */
    sard_optional_int linear_before_reset; /* default 0 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *W; /* T */
    sard_value *R; /* T */
    sard_value *B; /* T, optional */
    sard_value *sequence_lens; /* tensor(int32), optional */
    sard_value *initial_h; /* T, optional */
} sard_GRU_v7_args;
static inline sard_value *sard_GRU_v7(sard_builder *b, const sard_GRU_v7_args *args) {
    sard_typed_call call = SARD_CALL_("GRU", 7);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->W, args->R, args->B, args->sequence_lens, args->initial_h);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(activation_alpha, FLOATS),
            SARD_LIST_ARG_(activation_beta, FLOATS), SARD_LIST_ARG_(activations, STRINGS),
            SARD_SCALAR_ARG_(clip, FLOAT), SARD_POINTER_ARG_(direction, STRING),
            SARD_SCALAR_ARG_(hidden_size, INT), SARD_SCALAR_ARG_(linear_before_reset, INT));
    return sard_op_typed(b, &call);
}
#undef sard_GRU
#define sard_GRU(...) SARD_TYPED_(sard_GRU_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Gemm.html#gemm-7
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 1.0 */
    sard_optional_float beta; /* default 1.0 */
    sard_optional_int transA; /* default 0 */
    sard_optional_int transB; /* default 0 */
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
    sard_value *C; /* T */
} sard_Gemm_v7_args;
static inline sard_value *sard_Gemm_v7(sard_builder *b, const sard_Gemm_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Gemm", 7);
    SARD_CALL_INPUTS_(args->A, args->B, args->C);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT), SARD_SCALAR_ARG_(beta, FLOAT),
            SARD_SCALAR_ARG_(transA, INT), SARD_SCALAR_ARG_(transB, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Gemm
#define sard_Gemm(...) SARD_TYPED_(sard_Gemm_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Greater.html#greater-7
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Greater_v7_args;
static inline sard_value *sard_Greater_v7(sard_builder *b, const sard_Greater_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Greater", 7);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Greater
#define sard_Greater(...) SARD_TYPED_(sard_Greater_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LSTM.html#lstm-7
 * Outputs: Y (T, optional), Y_h (T, optional), Y_c (T, optional) */
typedef struct {
    sard_floats activation_alpha; /* optional */
    sard_floats activation_beta; /* optional */
    sard_names activations; /* optional */
    sard_optional_float clip; /* optional */
    const char *direction; /* default "forward" */
    sard_optional_int hidden_size; /* optional */
    sard_optional_int input_forget; /* default 0 */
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
} sard_LSTM_v7_args;
static inline sard_value *sard_LSTM_v7(sard_builder *b, const sard_LSTM_v7_args *args) {
    sard_typed_call call = SARD_CALL_("LSTM", 7);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->W, args->R, args->B, args->sequence_lens, args->initial_h,
            args->initial_c, args->P);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(activation_alpha, FLOATS),
            SARD_LIST_ARG_(activation_beta, FLOATS), SARD_LIST_ARG_(activations, STRINGS),
            SARD_SCALAR_ARG_(clip, FLOAT), SARD_POINTER_ARG_(direction, STRING),
            SARD_SCALAR_ARG_(hidden_size, INT), SARD_SCALAR_ARG_(input_forget, INT));
    return sard_op_typed(b, &call);
}
#undef sard_LSTM
#define sard_LSTM(...) SARD_TYPED_(sard_LSTM_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Less.html#less-7
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Less_v7_args;
static inline sard_value *sard_Less_v7(sard_builder *b, const sard_Less_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Less", 7);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Less
#define sard_Less(...) SARD_TYPED_(sard_Less_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Mul.html#mul-7
 * Outputs: C (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Mul_v7_args;
static inline sard_value *sard_Mul_v7(sard_builder *b, const sard_Mul_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Mul", 7);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Mul
#define sard_Mul(...) SARD_TYPED_(sard_Mul_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Multinomial.html#multinomial-7
 * Outputs: output (T2) */
typedef struct {
    sard_dtype dtype; /* default int32 */
    sard_optional_int sample_size; /* default 1 */
    sard_optional_float seed; /* optional */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_Multinomial_v7_args;
static inline sard_value *sard_Multinomial_v7(sard_builder *b,
        const sard_Multinomial_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Multinomial", 7);
    int64_t dtype = args->dtype;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(dtype), SARD_SCALAR_ARG_(sample_size, INT),
            SARD_SCALAR_ARG_(seed, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_Multinomial
#define sard_Multinomial(...) SARD_TYPED_(sard_Multinomial_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Or.html#or-7
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* tensor(bool) */
    sard_value *B; /* tensor(bool) */
} sard_Or_v7_args;
static inline sard_value *sard_Or_v7(sard_builder *b, const sard_Or_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Or", 7);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Or
#define sard_Or(...) SARD_TYPED_(sard_Or_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__PRelu.html#prelu-7
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *slope; /* T */
} sard_PRelu_v7_args;
static inline sard_value *sard_PRelu_v7(sard_builder *b, const sard_PRelu_v7_args *args) {
    sard_typed_call call = SARD_CALL_("PRelu", 7);
    SARD_CALL_INPUTS_(args->X, args->slope);
    return sard_op_typed(b, &call);
}
#undef sard_PRelu
#define sard_PRelu(...) SARD_TYPED_(sard_PRelu_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Pow.html#pow-7
 * Outputs: Z (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *Y; /* T */
} sard_Pow_v7_args;
static inline sard_value *sard_Pow_v7(sard_builder *b, const sard_Pow_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Pow", 7);
    SARD_CALL_INPUTS_(args->X, args->Y);
    return sard_op_typed(b, &call);
}
#undef sard_Pow
#define sard_Pow(...) SARD_TYPED_(sard_Pow_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RNN.html#rnn-7
 * Outputs: Y (T, optional), Y_h (T, optional) */
typedef struct {
    sard_floats activation_alpha; /* optional */
    sard_floats activation_beta; /* optional */
    sard_names activations; /* default ["Tanh", "Tanh"] */
    sard_optional_float clip; /* optional */
    const char *direction; /* default "forward" */
    sard_optional_int hidden_size; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *W; /* T */
    sard_value *R; /* T */
    sard_value *B; /* T, optional */
    sard_value *sequence_lens; /* tensor(int32), optional */
    sard_value *initial_h; /* T, optional */
} sard_RNN_v7_args;
static inline sard_value *sard_RNN_v7(sard_builder *b, const sard_RNN_v7_args *args) {
    sard_typed_call call = SARD_CALL_("RNN", 7);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->W, args->R, args->B, args->sequence_lens, args->initial_h);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(activation_alpha, FLOATS),
            SARD_LIST_ARG_(activation_beta, FLOATS), SARD_LIST_ARG_(activations, STRINGS),
            SARD_SCALAR_ARG_(clip, FLOAT), SARD_POINTER_ARG_(direction, STRING),
            SARD_SCALAR_ARG_(hidden_size, INT));
    return sard_op_typed(b, &call);
}
#undef sard_RNN
#define sard_RNN(...) SARD_TYPED_(sard_RNN_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sin.html#sin-7
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Sin_v7_args;
static inline sard_value *sard_Sin_v7(sard_builder *b, const sard_Sin_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Sin", 7);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Sin
#define sard_Sin(...) SARD_TYPED_(sard_Sin_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sub.html#sub-7
 * Outputs: C (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Sub_v7_args;
static inline sard_value *sard_Sub_v7(sard_builder *b, const sard_Sub_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Sub", 7);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Sub
#define sard_Sub(...) SARD_TYPED_(sard_Sub_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Tan.html#tan-7
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Tan_v7_args;
static inline sard_value *sard_Tan_v7(sard_builder *b, const sard_Tan_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Tan", 7);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Tan
#define sard_Tan(...) SARD_TYPED_(sard_Tan_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Upsample.html#upsample-7
 * Outputs: Y (T) */
typedef struct {
    sard_floats scales; /* required */
    const char *mode; /* default "nearest" */
    sard_call_site site;
    sard_value *X; /* T */
} sard_Upsample_v7_args;
static inline sard_value *sard_Upsample_v7(sard_builder *b, const sard_Upsample_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Upsample", 7);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(scales, FLOATS), SARD_POINTER_ARG_(mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_Upsample
#define sard_Upsample(...) SARD_TYPED_(sard_Upsample_v7, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Xor.html#xor-7
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* tensor(bool) */
    sard_value *B; /* tensor(bool) */
} sard_Xor_v7_args;
static inline sard_value *sard_Xor_v7(sard_builder *b, const sard_Xor_v7_args *args) {
    sard_typed_call call = SARD_CALL_("Xor", 7);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Xor
#define sard_Xor(...) SARD_TYPED_(sard_Xor_v7, SARD_OPSET, __VA_ARGS__, )

#endif
