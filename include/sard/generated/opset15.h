/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 15. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET15_H
#define SARD_GENERATED_OPSET15_H

#include <sard/generated/opset14.h>

#undef SARD_OPSET
#define SARD_OPSET 15

/* https://onnx.ai/onnx/operators/onnx__BatchNormalization.html#batchnormalization-15
 * Outputs: Y (T), running_mean (T2, optional), running_var (T2, optional) */
typedef struct {
    sard_optional_float epsilon; /* default 1e-05 */
    sard_optional_float momentum; /* default 0.9 */
    sard_optional_int training_mode; /* default 0 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *scale; /* T1 */
    sard_value *B; /* T1 */
    sard_value *input_mean; /* T2 */
    sard_value *input_var; /* T2 */
} sard_BatchNormalization_v15_args;
static inline sard_value *sard_BatchNormalization_v15(sard_builder *b,
        const sard_BatchNormalization_v15_args *args) {
    sard_typed_call call = SARD_CALL_("BatchNormalization", 15);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->scale, args->B, args->input_mean, args->input_var);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(epsilon, FLOAT), SARD_SCALAR_ARG_(momentum, FLOAT),
            SARD_SCALAR_ARG_(training_mode, INT));
    return sard_op_typed(b, &call);
}
#undef sard_BatchNormalization
#define sard_BatchNormalization(...) SARD_TYPED_(sard_BatchNormalization_v15, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Bernoulli.html#bernoulli-15
 * Outputs: output (T2) */
typedef struct {
    sard_dtype dtype; /* optional */
    sard_optional_float seed; /* optional */
    sard_call_site site;
    sard_value *input; /* T1 */
} sard_Bernoulli_v15_args;
static inline sard_value *sard_Bernoulli_v15(sard_builder *b, const sard_Bernoulli_v15_args *args) {
    sard_typed_call call = SARD_CALL_("Bernoulli", 15);
    int64_t dtype = args->dtype;
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(dtype), SARD_SCALAR_ARG_(seed, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_Bernoulli
#define sard_Bernoulli(...) SARD_TYPED_(sard_Bernoulli_v15, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__CastLike.html#castlike-15
 * Outputs: output (T2) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T1 */
    sard_value *target_type; /* T2 */
} sard_CastLike_v15_args;
static inline sard_value *sard_CastLike_v15(sard_builder *b, const sard_CastLike_v15_args *args) {
    sard_typed_call call = SARD_CALL_("CastLike", 15);
    SARD_CALL_INPUTS_(args->input, args->target_type);
    return sard_op_typed(b, &call);
}
#undef sard_CastLike
#define sard_CastLike(...) SARD_TYPED_(sard_CastLike_v15, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Optional.html#optional-15
 * Outputs: output (O) */
typedef struct {
    const sard_type *type; /* optional */
    sard_call_site site;
    sard_value *input; /* V, optional */
} sard_Optional_v15_args;
static inline sard_value *sard_Optional_v15(sard_builder *b, const sard_Optional_v15_args *args) {
    sard_typed_call call = SARD_CALL_("Optional", 15);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(type, TYPE_PROTO));
    return sard_op_typed(b, &call);
}
#undef sard_Optional
#define sard_Optional(...) SARD_TYPED_(sard_Optional_v15, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__OptionalGetElement.html#optionalgetelement-15
 * Outputs: output (V) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* O */
} sard_OptionalGetElement_v15_args;
static inline sard_value *sard_OptionalGetElement_v15(sard_builder *b,
        const sard_OptionalGetElement_v15_args *args) {
    sard_typed_call call = SARD_CALL_("OptionalGetElement", 15);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_OptionalGetElement
#define sard_OptionalGetElement(...) SARD_TYPED_(sard_OptionalGetElement_v15, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__OptionalHasElement.html#optionalhaselement-15
 * Outputs: output (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* O */
} sard_OptionalHasElement_v15_args;
static inline sard_value *sard_OptionalHasElement_v15(sard_builder *b,
        const sard_OptionalHasElement_v15_args *args) {
    sard_typed_call call = SARD_CALL_("OptionalHasElement", 15);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_OptionalHasElement
#define sard_OptionalHasElement(...) SARD_TYPED_(sard_OptionalHasElement_v15, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Pow.html#pow-15
 * Outputs: Z (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *Y; /* T1 */
} sard_Pow_v15_args;
static inline sard_value *sard_Pow_v15(sard_builder *b, const sard_Pow_v15_args *args) {
    sard_typed_call call = SARD_CALL_("Pow", 15);
    SARD_CALL_INPUTS_(args->X, args->Y);
    return sard_op_typed(b, &call);
}
#undef sard_Pow
#define sard_Pow(...) SARD_TYPED_(sard_Pow_v15, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Shape.html#shape-15
 * Outputs: shape (tensor(int64)) */
typedef struct {
    sard_optional_int end; /* optional */
    sard_optional_int start; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
} sard_Shape_v15_args;
static inline sard_value *sard_Shape_v15(sard_builder *b, const sard_Shape_v15_args *args) {
    sard_typed_call call = SARD_CALL_("Shape", 15);
    SARD_CALL_INPUTS_(args->data);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(end, INT), SARD_SCALAR_ARG_(start, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Shape
#define sard_Shape(...) SARD_TYPED_(sard_Shape_v15, SARD_OPSET, __VA_ARGS__, )

#endif
