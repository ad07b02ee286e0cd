/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 9. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET9_H
#define SARD_GENERATED_OPSET9_H

#include <sard/generated/opset8.h>

#undef SARD_OPSET
#define SARD_OPSET 9

/* https://onnx.ai/onnx/operators/onnx__Acosh.html#acosh-9
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Acosh_v9_args;
static inline sard_value *sard_Acosh_v9(sard_builder *b, const sard_Acosh_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Acosh", 9);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Acosh
#define sard_Acosh(...) SARD_TYPED_(sard_Acosh_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Asinh.html#asinh-9
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Asinh_v9_args;
static inline sard_value *sard_Asinh_v9(sard_builder *b, const sard_Asinh_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Asinh", 9);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Asinh
#define sard_Asinh(...) SARD_TYPED_(sard_Asinh_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Atanh.html#atanh-9
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Atanh_v9_args;
static inline sard_value *sard_Atanh_v9(sard_builder *b, const sard_Atanh_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Atanh", 9);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Atanh
#define sard_Atanh(...) SARD_TYPED_(sard_Atanh_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__BatchNormalization.html#batchnormalization-9
 * Outputs: Y (T), mean (T, optional), var (T, optional), saved_mean (T, optional), saved_var (T,
 *     optional) */
typedef struct {
    sard_optional_float epsilon; /* default 1e-05 */
    sard_optional_float momentum; /* default 0.9 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *scale; /* T */
    sard_value *B; /* T */
    sard_value *mean; /* T */
    sard_value *var; /* T */
} sard_BatchNormalization_v9_args;
static inline sard_value *sard_BatchNormalization_v9(sard_builder *b,
        const sard_BatchNormalization_v9_args *args) {
    sard_typed_call call = SARD_CALL_("BatchNormalization", 9);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->scale, args->B, args->mean, args->var);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(epsilon, FLOAT), SARD_SCALAR_ARG_(momentum, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_BatchNormalization
#define sard_BatchNormalization(...) SARD_TYPED_(sard_BatchNormalization_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Cast.html#cast-9
 * Outputs: output (T2) */
typedef struct {
    sard_dtype to; /* required */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_Cast_v9_args;
static inline sard_value *sard_Cast_v9(sard_builder *b, const sard_Cast_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Cast", 9);
    int64_t to = args->to;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(to));
    return sard_op_typed(b, &call);
}
#undef sard_Cast
#define sard_Cast(...) SARD_TYPED_(sard_Cast_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Compress.html#compress-9
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* optional */
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *condition; /* tensor(bool) */
} sard_Compress_v9_args;
static inline sard_value *sard_Compress_v9(sard_builder *b, const sard_Compress_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Compress", 9);
    SARD_CALL_INPUTS_(args->input, args->condition);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Compress
#define sard_Compress(...) SARD_TYPED_(sard_Compress_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Constant.html#constant-9
 * Outputs: output (T) */
typedef struct {
    const sard_tensor *value; /* required */
    sard_call_site site;
} sard_Constant_v9_args;
static inline sard_value *sard_Constant_v9(sard_builder *b, const sard_Constant_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Constant", 9);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(value, TENSOR));
    return sard_op_typed(b, &call);
}
#undef sard_Constant
#define sard_Constant(...) SARD_TYPED_(sard_Constant_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ConstantOfShape.html#constantofshape-9
 * Outputs: output (T2) */
typedef struct {
    const sard_tensor *value; /* optional */
    sard_call_site site;
    sard_value *input; /* tensor(int64) */
} sard_ConstantOfShape_v9_args;
static inline sard_value *sard_ConstantOfShape_v9(sard_builder *b,
        const sard_ConstantOfShape_v9_args *args) {
    sard_typed_call call = SARD_CALL_("ConstantOfShape", 9);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(value, TENSOR));
    return sard_op_typed(b, &call);
}
#undef sard_ConstantOfShape
#define sard_ConstantOfShape(...) SARD_TYPED_(sard_ConstantOfShape_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Cosh.html#cosh-9
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Cosh_v9_args;
static inline sard_value *sard_Cosh_v9(sard_builder *b, const sard_Cosh_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Cosh", 9);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Cosh
#define sard_Cosh(...) SARD_TYPED_(sard_Cosh_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Erf.html#erf-9
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Erf_v9_args;
static inline sard_value *sard_Erf_v9(sard_builder *b, const sard_Erf_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Erf", 9);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Erf
#define sard_Erf(...) SARD_TYPED_(sard_Erf_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__EyeLike.html#eyelike-9
 * Outputs: output (T2) */
typedef struct {
    sard_dtype dtype; /* optional */
    sard_optional_int k; /* default 0 */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_EyeLike_v9_args;
static inline sard_value *sard_EyeLike_v9(sard_builder *b, const sard_EyeLike_v9_args *args) {
    sard_typed_call call = SARD_CALL_("EyeLike", 9);
    int64_t dtype = args->dtype;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(dtype), SARD_SCALAR_ARG_(k, INT));
    return sard_op_typed(b, &call);
}
#undef sard_EyeLike
#define sard_EyeLike(...) SARD_TYPED_(sard_EyeLike_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Flatten.html#flatten-9
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_Flatten_v9_args;
static inline sard_value *sard_Flatten_v9(sard_builder *b, const sard_Flatten_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Flatten", 9);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Flatten
#define sard_Flatten(...) SARD_TYPED_(sard_Flatten_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Gemm.html#gemm-9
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
} sard_Gemm_v9_args;
static inline sard_value *sard_Gemm_v9(sard_builder *b, const sard_Gemm_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Gemm", 9);
    SARD_CALL_INPUTS_(args->A, args->B, args->C);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT), SARD_SCALAR_ARG_(beta, FLOAT),
            SARD_SCALAR_ARG_(transA, INT), SARD_SCALAR_ARG_(transB, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Gemm
#define sard_Gemm(...) SARD_TYPED_(sard_Gemm_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Greater.html#greater-9
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Greater_v9_args;
static inline sard_value *sard_Greater_v9(sard_builder *b, const sard_Greater_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Greater", 9);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Greater
#define sard_Greater(...) SARD_TYPED_(sard_Greater_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__IsNaN.html#isnan-9
 * Outputs: Y (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T1 */
} sard_IsNaN_v9_args;
static inline sard_value *sard_IsNaN_v9(sard_builder *b, const sard_IsNaN_v9_args *args) {
    sard_typed_call call = SARD_CALL_("IsNaN", 9);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_IsNaN
#define sard_IsNaN(...) SARD_TYPED_(sard_IsNaN_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Less.html#less-9
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Less_v9_args;
static inline sard_value *sard_Less_v9(sard_builder *b, const sard_Less_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Less", 9);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Less
#define sard_Less(...) SARD_TYPED_(sard_Less_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MatMul.html#matmul-9
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_MatMul_v9_args;
static inline sard_value *sard_MatMul_v9(sard_builder *b, const sard_MatMul_v9_args *args) {
    sard_typed_call call = SARD_CALL_("MatMul", 9);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_MatMul
#define sard_MatMul(...) SARD_TYPED_(sard_MatMul_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MaxUnpool.html#maxunpool-9
 * Outputs: output (T1) */
typedef struct {
    sard_ints kernel_shape; /* required */
    sard_ints pads; /* optional */
    sard_ints strides; /* optional */
    sard_call_site site;
    sard_value *X; /* T1 */
    sard_value *I_; /* tensor(int64) */
    sard_value *output_shape; /* tensor(int64), optional */
} sard_MaxUnpool_v9_args;
static inline sard_value *sard_MaxUnpool_v9(sard_builder *b, const sard_MaxUnpool_v9_args *args) {
    sard_typed_call call = SARD_CALL_("MaxUnpool", 9);
    SARD_CALL_INPUTS_(args->X, args->I_, args->output_shape);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_LIST_ARG_(pads, INTS),
            SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_MaxUnpool
#define sard_MaxUnpool(...) SARD_TYPED_(sard_MaxUnpool_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MeanVarianceNormalization.html#meanvariancenormalization-9
 * Outputs: Y (T) */
typedef struct {
    sard_ints axes; /* default [0, 2, 3] */
    sard_call_site site;
    sard_value *X; /* T */
} sard_MeanVarianceNormalization_v9_args;
static inline sard_value *sard_MeanVarianceNormalization_v9(sard_builder *b,
        const sard_MeanVarianceNormalization_v9_args *args) {
    sard_typed_call call = SARD_CALL_("MeanVarianceNormalization", 9);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_MeanVarianceNormalization
#define sard_MeanVarianceNormalization(...) SARD_TYPED_(sard_MeanVarianceNormalization_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__NonZero.html#nonzero-9
 * Outputs: Y (tensor(int64)) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_NonZero_v9_args;
static inline sard_value *sard_NonZero_v9(sard_builder *b, const sard_NonZero_v9_args *args) {
    sard_typed_call call = SARD_CALL_("NonZero", 9);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_NonZero
#define sard_NonZero(...) SARD_TYPED_(sard_NonZero_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__OneHot.html#onehot-9
 * Outputs: output (T3) */
typedef struct {
    sard_optional_int axis; /* default -1 */
    sard_call_site site;
    sard_value *indices; /* T1 */
    sard_value *depth; /* T2 */
    sard_value *values; /* T3 */
} sard_OneHot_v9_args;
static inline sard_value *sard_OneHot_v9(sard_builder *b, const sard_OneHot_v9_args *args) {
    sard_typed_call call = SARD_CALL_("OneHot", 9);
    SARD_CALL_INPUTS_(args->indices, args->depth, args->values);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_OneHot
#define sard_OneHot(...) SARD_TYPED_(sard_OneHot_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__PRelu.html#prelu-9
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *slope; /* T */
} sard_PRelu_v9_args;
static inline sard_value *sard_PRelu_v9(sard_builder *b, const sard_PRelu_v9_args *args) {
    sard_typed_call call = SARD_CALL_("PRelu", 9);
    SARD_CALL_INPUTS_(args->X, args->slope);
    return sard_op_typed(b, &call);
}
#undef sard_PRelu
#define sard_PRelu(...) SARD_TYPED_(sard_PRelu_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Scan.html#scan-9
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
} sard_Scan_v9_args;
static inline sard_value *sard_Scan_v9(sard_builder *b, const sard_Scan_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Scan", 9);
    call.outputs = args->outputs;
    call.variadic = args->initial_state_and_scan_inputs;
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(body, GRAPH), SARD_SCALAR_ARG_(num_scan_inputs, INT),
            SARD_LIST_ARG_(scan_input_axes, INTS), SARD_LIST_ARG_(scan_input_directions, INTS),
            SARD_LIST_ARG_(scan_output_axes, INTS), SARD_LIST_ARG_(scan_output_directions, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_Scan
#define sard_Scan(...) SARD_TYPED_(sard_Scan_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Scatter.html#scatter-9
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* Tind */
    sard_value *updates; /* T */
} sard_Scatter_v9_args;
static inline sard_value *sard_Scatter_v9(sard_builder *b, const sard_Scatter_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Scatter", 9);
    SARD_CALL_INPUTS_(args->data, args->indices, args->updates);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Scatter
#define sard_Scatter(...) SARD_TYPED_(sard_Scatter_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Shrink.html#shrink-9
 * Outputs: output (T) */
typedef struct {
    sard_optional_float bias; /* default 0.0 */
    sard_optional_float lambd; /* default 0.5 */
    sard_call_site site;
    sard_value *input; /* T */
} sard_Shrink_v9_args;
static inline sard_value *sard_Shrink_v9(sard_builder *b, const sard_Shrink_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Shrink", 9);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(bias, FLOAT), SARD_SCALAR_ARG_(lambd, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_Shrink
#define sard_Shrink(...) SARD_TYPED_(sard_Shrink_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sign.html#sign-9
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Sign_v9_args;
static inline sard_value *sard_Sign_v9(sard_builder *b, const sard_Sign_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Sign", 9);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Sign
#define sard_Sign(...) SARD_TYPED_(sard_Sign_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sinh.html#sinh-9
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
} sard_Sinh_v9_args;
static inline sard_value *sard_Sinh_v9(sard_builder *b, const sard_Sinh_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Sinh", 9);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Sinh
#define sard_Sinh(...) SARD_TYPED_(sard_Sinh_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__TfIdfVectorizer.html#tfidfvectorizer-9
 * Outputs: Y (tensor(float)) */
typedef struct {
    sard_optional_int max_gram_length; /* required */
    sard_optional_int max_skip_count; /* required */
    sard_optional_int min_gram_length; /* required */
    const char *mode; /* required */
    sard_ints ngram_counts; /* required */
    sard_ints ngram_indexes; /* required */
    sard_ints pool_int64s; /* optional */
    sard_names pool_strings; /* optional */
    sard_floats weights; /* optional */
    sard_call_site site;
    sard_value *X; /* T */
} sard_TfIdfVectorizer_v9_args;
static inline sard_value *sard_TfIdfVectorizer_v9(sard_builder *b,
        const sard_TfIdfVectorizer_v9_args *args) {
    sard_typed_call call = SARD_CALL_("TfIdfVectorizer", 9);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(max_gram_length, INT),
            SARD_SCALAR_ARG_(max_skip_count, INT), SARD_SCALAR_ARG_(min_gram_length, INT),
            SARD_POINTER_ARG_(mode, STRING), SARD_LIST_ARG_(ngram_counts, INTS),
            SARD_LIST_ARG_(ngram_indexes, INTS), SARD_LIST_ARG_(pool_int64s, INTS),
            SARD_LIST_ARG_(pool_strings, STRINGS), SARD_LIST_ARG_(weights, FLOATS));
    return sard_op_typed(b, &call);
}
#undef sard_TfIdfVectorizer
#define sard_TfIdfVectorizer(...) SARD_TYPED_(sard_TfIdfVectorizer_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Upsample.html#upsample-9
 * Outputs: Y (T) */
typedef struct {
    const char *mode; /* default "nearest" */
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *scales; /* tensor(float) */
} sard_Upsample_v9_args;
static inline sard_value *sard_Upsample_v9(sard_builder *b, const sard_Upsample_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Upsample", 9);
    SARD_CALL_INPUTS_(args->X, args->scales);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_Upsample
#define sard_Upsample(...) SARD_TYPED_(sard_Upsample_v9, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Where.html#where-9
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *condition; /* tensor(bool) */
    sard_value *X; /* T */
    sard_value *Y; /* T */
} sard_Where_v9_args;
static inline sard_value *sard_Where_v9(sard_builder *b, const sard_Where_v9_args *args) {
    sard_typed_call call = SARD_CALL_("Where", 9);
    SARD_CALL_INPUTS_(args->condition, args->X, args->Y);
    return sard_op_typed(b, &call);
}
#undef sard_Where
#define sard_Where(...) SARD_TYPED_(sard_Where_v9, SARD_OPSET, __VA_ARGS__, )

#endif
