/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 12. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET12_H
#define SARD_GENERATED_OPSET12_H

#include <sard/generated/opset11.h>

#undef SARD_OPSET
#define SARD_OPSET 12

/* https://onnx.ai/onnx/operators/onnx__ArgMax.html#argmax-12
 * Outputs: reduced (tensor(int64)) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int select_last_index; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ArgMax_v12_args;
static inline sard_value *sard_ArgMax_v12(sard_builder *b, const sard_ArgMax_v12_args *args) {
    sard_typed_call call = SARD_CALL_("ArgMax", 12);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(select_last_index, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ArgMax
#define sard_ArgMax(...) SARD_TYPED_(sard_ArgMax_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ArgMin.html#argmin-12
 * Outputs: reduced (tensor(int64)) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int select_last_index; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ArgMin_v12_args;
static inline sard_value *sard_ArgMin_v12(sard_builder *b, const sard_ArgMin_v12_args *args) {
    sard_typed_call call = SARD_CALL_("ArgMin", 12);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(select_last_index, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ArgMin
#define sard_ArgMin(...) SARD_TYPED_(sard_ArgMin_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Celu.html#celu-12
 * Outputs: Y (tensor(float)) */
typedef struct {
    sard_optional_float alpha; /* default 1.0 */
    sard_call_site site;
    sard_value *X; /* tensor(float) */
} sard_Celu_v12_args;
static inline sard_value *sard_Celu_v12(sard_builder *b, const sard_Celu_v12_args *args) {
    sard_typed_call call = SARD_CALL_("Celu", 12);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_Celu
#define sard_Celu(...) SARD_TYPED_(sard_Celu_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Clip.html#clip-12
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *min; /* T, optional */
    sard_value *max; /* T, optional */
} sard_Clip_v12_args;
static inline sard_value *sard_Clip_v12(sard_builder *b, const sard_Clip_v12_args *args) {
    sard_typed_call call = SARD_CALL_("Clip", 12);
    SARD_CALL_INPUTS_(args->input, args->min, args->max);
    return sard_op_typed(b, &call);
}
#undef sard_Clip
#define sard_Clip(...) SARD_TYPED_(sard_Clip_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Constant.html#constant-12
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
} sard_Constant_v12_args;
static inline sard_value *sard_Constant_v12(sard_builder *b, const sard_Constant_v12_args *args) {
    sard_typed_call call = SARD_CALL_("Constant", 12);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(sparse_value, SPARSE_TENSOR),
            SARD_POINTER_ARG_(value, TENSOR), SARD_SCALAR_ARG_(value_float, FLOAT),
            SARD_LIST_ARG_(value_floats, FLOATS), SARD_SCALAR_ARG_(value_int, INT),
            SARD_LIST_ARG_(value_ints, INTS), SARD_POINTER_ARG_(value_string, STRING),
            SARD_LIST_ARG_(value_strings, STRINGS));
    return sard_op_typed(b, &call);
}
#undef sard_Constant
#define sard_Constant(...) SARD_TYPED_(sard_Constant_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Dropout.html#dropout-12
 * Outputs: output (T), mask (tensor(bool), optional) */
typedef struct {
    sard_optional_int seed; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *ratio; /* T1, optional */
    sard_value *training_mode; /* tensor(bool), optional */
} sard_Dropout_v12_args;
static inline sard_value *sard_Dropout_v12(sard_builder *b, const sard_Dropout_v12_args *args) {
    sard_typed_call call = SARD_CALL_("Dropout", 12);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->data, args->ratio, args->training_mode);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(seed, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Dropout
#define sard_Dropout(...) SARD_TYPED_(sard_Dropout_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Einsum.html#einsum-12
 * Outputs: Output (T) */
typedef struct {
    const char *equation; /* required */
    sard_call_site site;
    sard_values Inputs; /* T, variadic */
} sard_Einsum_v12_args;
static inline sard_value *sard_Einsum_v12(sard_builder *b, const sard_Einsum_v12_args *args) {
    sard_typed_call call = SARD_CALL_("Einsum", 12);
    call.variadic = args->Inputs;
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(equation, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_Einsum
#define sard_Einsum(...) SARD_TYPED_(sard_Einsum_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GatherND.html#gathernd-12
 * Outputs: output (T) */
typedef struct {
    sard_optional_int batch_dims; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* tensor(int64) */
} sard_GatherND_v12_args;
static inline sard_value *sard_GatherND_v12(sard_builder *b, const sard_GatherND_v12_args *args) {
    sard_typed_call call = SARD_CALL_("GatherND", 12);
    SARD_CALL_INPUTS_(args->data, args->indices);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(batch_dims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_GatherND
#define sard_GatherND(...) SARD_TYPED_(sard_GatherND_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GreaterOrEqual.html#greaterorequal-12
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_GreaterOrEqual_v12_args;
static inline sard_value *sard_GreaterOrEqual_v12(sard_builder *b,
        const sard_GreaterOrEqual_v12_args *args) {
    sard_typed_call call = SARD_CALL_("GreaterOrEqual", 12);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_GreaterOrEqual
#define sard_GreaterOrEqual(...) SARD_TYPED_(sard_GreaterOrEqual_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LessOrEqual.html#lessorequal-12
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_LessOrEqual_v12_args;
static inline sard_value *sard_LessOrEqual_v12(sard_builder *b,
        const sard_LessOrEqual_v12_args *args) {
    sard_typed_call call = SARD_CALL_("LessOrEqual", 12);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_LessOrEqual
#define sard_LessOrEqual(...) SARD_TYPED_(sard_LessOrEqual_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Max.html#max-12
 * Outputs: max (T) */
typedef struct {
    sard_call_site site;
    sard_values data_0; /* T, variadic */
} sard_Max_v12_args;
static inline sard_value *sard_Max_v12(sard_builder *b, const sard_Max_v12_args *args) {
    sard_typed_call call = SARD_CALL_("Max", 12);
    call.variadic = args->data_0;
    return sard_op_typed(b, &call);
}
#undef sard_Max
#define sard_Max(...) SARD_TYPED_(sard_Max_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MaxPool.html#maxpool-12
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
} sard_MaxPool_v12_args;
static inline sard_value *sard_MaxPool_v12(sard_builder *b, const sard_MaxPool_v12_args *args) {
    sard_typed_call call = SARD_CALL_("MaxPool", 12);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_SCALAR_ARG_(ceil_mode, INT), SARD_LIST_ARG_(dilations, INTS),
            SARD_LIST_ARG_(pads, INTS), SARD_SCALAR_ARG_(storage_order, INT),
            SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_MaxPool
#define sard_MaxPool(...) SARD_TYPED_(sard_MaxPool_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Min.html#min-12
 * Outputs: min (T) */
typedef struct {
    sard_call_site site;
    sard_values data_0; /* T, variadic */
} sard_Min_v12_args;
static inline sard_value *sard_Min_v12(sard_builder *b, const sard_Min_v12_args *args) {
    sard_typed_call call = SARD_CALL_("Min", 12);
    call.variadic = args->data_0;
    return sard_op_typed(b, &call);
}
#undef sard_Min
#define sard_Min(...) SARD_TYPED_(sard_Min_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__NegativeLogLikelihoodLoss.html#negativeloglikelihoodloss-12
 * Outputs: loss (T) */
typedef struct {
    sard_optional_int ignore_index; /* optional */
    const char *reduction; /* default "mean" */
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *target; /* Tind */
    sard_value *weight; /* T, optional */
} sard_NegativeLogLikelihoodLoss_v12_args;
static inline sard_value *sard_NegativeLogLikelihoodLoss_v12(sard_builder *b,
        const sard_NegativeLogLikelihoodLoss_v12_args *args) {
    sard_typed_call call = SARD_CALL_("NegativeLogLikelihoodLoss", 12);
    SARD_CALL_INPUTS_(args->input, args->target, args->weight);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(ignore_index, INT),
            SARD_POINTER_ARG_(reduction, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_NegativeLogLikelihoodLoss
#define sard_NegativeLogLikelihoodLoss(...) SARD_TYPED_(sard_NegativeLogLikelihoodLoss_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Pow.html#pow-12
 * Outputs: Z (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *Y; /* T1 */
} sard_Pow_v12_args;
static inline sard_value *sard_Pow_v12(sard_builder *b, const sard_Pow_v12_args *args) {
    sard_typed_call call = SARD_CALL_("Pow", 12);
    SARD_CALL_INPUTS_(args->X, args->Y);
    return sard_op_typed(b, &call);
}
#undef sard_Pow
#define sard_Pow(...) SARD_TYPED_(sard_Pow_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMax.html#reducemax-12
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceMax_v12_args;
static inline sard_value *sard_ReduceMax_v12(sard_builder *b, const sard_ReduceMax_v12_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMax", 12);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceMax
#define sard_ReduceMax(...) SARD_TYPED_(sard_ReduceMax_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMin.html#reducemin-12
 * Outputs: reduced (T) */
typedef struct {
    sard_ints axes; /* optional */
    sard_optional_int keepdims; /* default 1 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_ReduceMin_v12_args;
static inline sard_value *sard_ReduceMin_v12(sard_builder *b, const sard_ReduceMin_v12_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMin", 12);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(axes, INTS), SARD_SCALAR_ARG_(keepdims, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceMin
#define sard_ReduceMin(...) SARD_TYPED_(sard_ReduceMin_v12, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__SoftmaxCrossEntropyLoss.html#softmaxcrossentropyloss-12
 * Outputs: output (T), log_prob (T, optional) */
typedef struct {
    sard_optional_int ignore_index; /* optional */
    const char *reduction; /* default "mean" */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *scores; /* T */
    sard_value *labels; /* Tind */
    sard_value *weights; /* T, optional */
} sard_SoftmaxCrossEntropyLoss_v12_args;
static inline sard_value *sard_SoftmaxCrossEntropyLoss_v12(sard_builder *b,
        const sard_SoftmaxCrossEntropyLoss_v12_args *args) {
    sard_typed_call call = SARD_CALL_("SoftmaxCrossEntropyLoss", 12);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->scores, args->labels, args->weights);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(ignore_index, INT),
            SARD_POINTER_ARG_(reduction, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_SoftmaxCrossEntropyLoss
#define sard_SoftmaxCrossEntropyLoss(...) SARD_TYPED_(sard_SoftmaxCrossEntropyLoss_v12, SARD_OPSET, __VA_ARGS__, )

#endif
