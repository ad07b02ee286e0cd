/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 14. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET14_H
#define SARD_GENERATED_OPSET14_H

#include <sard/generated/opset13.h>

#undef SARD_OPSET
#define SARD_OPSET 14

/* https://onnx.ai/onnx/operators/onnx__Add.html#add-14
 * Outputs: C (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Add_v14_args;
static inline sard_value *sard_Add_v14(sard_builder *b, const sard_Add_v14_args *args) {
    sard_typed_call call = SARD_CALL_("Add", 14);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Add
#define sard_Add(...) SARD_TYPED_(sard_Add_v14, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__BatchNormalization.html#batchnormalization-14
 * Outputs: Y (T), running_mean (U, optional), running_var (U, optional) */
typedef struct {
    sard_optional_float epsilon; /* default 1e-05 */
    sard_optional_float momentum; /* default 0.9 */
    sard_optional_int training_mode; /* default 0 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *scale; /* T */
    sard_value *B; /* T */
    sard_value *input_mean; /* U */
    sard_value *input_var; /* U */
} sard_BatchNormalization_v14_args;
static inline sard_value *sard_BatchNormalization_v14(sard_builder *b,
        const sard_BatchNormalization_v14_args *args) {
    sard_typed_call call = SARD_CALL_("BatchNormalization", 14);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->scale, args->B, args->input_mean, args->input_var);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(epsilon, FLOAT), SARD_SCALAR_ARG_(momentum, FLOAT),
            SARD_SCALAR_ARG_(training_mode, INT));
    return sard_op_typed(b, &call);
}
#undef sard_BatchNormalization
#define sard_BatchNormalization(...) SARD_TYPED_(sard_BatchNormalization_v14, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__CumSum.html#cumsum-14
 * Outputs: y (T) */
typedef struct {
    sard_optional_int exclusive; /* default 0 */
    sard_optional_int reverse; /* default 0 */
    sard_call_site site;
    sard_value *x; /* T */
    sard_value *axis; /* T2 */
} sard_CumSum_v14_args;
static inline sard_value *sard_CumSum_v14(sard_builder *b, const sard_CumSum_v14_args *args) {
    sard_typed_call call = SARD_CALL_("CumSum", 14);
    SARD_CALL_INPUTS_(args->x, args->axis);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(exclusive, INT), SARD_SCALAR_ARG_(reverse, INT));
    return sard_op_typed(b, &call);
}
#undef sard_CumSum
#define sard_CumSum(...) SARD_TYPED_(sard_CumSum_v14, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Div.html#div-14
 * Outputs: C (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Div_v14_args;
static inline sard_value *sard_Div_v14(sard_builder *b, const sard_Div_v14_args *args) {
    sard_typed_call call = SARD_CALL_("Div", 14);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Div
#define sard_Div(...) SARD_TYPED_(sard_Div_v14, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GRU.html#gru-14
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
} sard_GRU_v14_args;
static inline sard_value *sard_GRU_v14(sard_builder *b, const sard_GRU_v14_args *args) {
    sard_typed_call call = SARD_CALL_("GRU", 14);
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
#define sard_GRU(...) SARD_TYPED_(sard_GRU_v14, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__HardSwish.html#hardswish-14
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_HardSwish_v14_args;
static inline sard_value *sard_HardSwish_v14(sard_builder *b, const sard_HardSwish_v14_args *args) {
    sard_typed_call call = SARD_CALL_("HardSwish", 14);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_HardSwish
#define sard_HardSwish(...) SARD_TYPED_(sard_HardSwish_v14, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Identity.html#identity-14
 * Outputs: output (V) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* V */
} sard_Identity_v14_args;
static inline sard_value *sard_Identity_v14(sard_builder *b, const sard_Identity_v14_args *args) {
    sard_typed_call call = SARD_CALL_("Identity", 14);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Identity
#define sard_Identity(...) SARD_TYPED_(sard_Identity_v14, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LSTM.html#lstm-14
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
} sard_LSTM_v14_args;
static inline sard_value *sard_LSTM_v14(sard_builder *b, const sard_LSTM_v14_args *args) {
    sard_typed_call call = SARD_CALL_("LSTM", 14);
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
#define sard_LSTM(...) SARD_TYPED_(sard_LSTM_v14, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Mul.html#mul-14
 * Outputs: C (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Mul_v14_args;
static inline sard_value *sard_Mul_v14(sard_builder *b, const sard_Mul_v14_args *args) {
    sard_typed_call call = SARD_CALL_("Mul", 14);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Mul
#define sard_Mul(...) SARD_TYPED_(sard_Mul_v14, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RNN.html#rnn-14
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
} sard_RNN_v14_args;
static inline sard_value *sard_RNN_v14(sard_builder *b, const sard_RNN_v14_args *args) {
    sard_typed_call call = SARD_CALL_("RNN", 14);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X, args->W, args->R, args->B, args->sequence_lens, args->initial_h);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(activation_alpha, FLOATS),
            SARD_LIST_ARG_(activation_beta, FLOATS), SARD_LIST_ARG_(activations, STRINGS),
            SARD_SCALAR_ARG_(clip, FLOAT), SARD_POINTER_ARG_(direction, STRING),
            SARD_SCALAR_ARG_(hidden_size, INT), SARD_SCALAR_ARG_(layout, INT));
    return sard_op_typed(b, &call);
}
#undef sard_RNN
#define sard_RNN(...) SARD_TYPED_(sard_RNN_v14, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Relu.html#relu-14
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
} sard_Relu_v14_args;
static inline sard_value *sard_Relu_v14(sard_builder *b, const sard_Relu_v14_args *args) {
    sard_typed_call call = SARD_CALL_("Relu", 14);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_Relu
#define sard_Relu(...) SARD_TYPED_(sard_Relu_v14, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Reshape.html#reshape-14
 * Outputs: reshaped (T) */
typedef struct {
    sard_optional_int allowzero; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *shape; /* tensor(int64) */
} sard_Reshape_v14_args;
static inline sard_value *sard_Reshape_v14(sard_builder *b, const sard_Reshape_v14_args *args) {
    sard_typed_call call = SARD_CALL_("Reshape", 14);
    SARD_CALL_INPUTS_(args->data, args->shape);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(allowzero, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Reshape
#define sard_Reshape(...) SARD_TYPED_(sard_Reshape_v14, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sub.html#sub-14
 * Outputs: C (T) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_Sub_v14_args;
static inline sard_value *sard_Sub_v14(sard_builder *b, const sard_Sub_v14_args *args) {
    sard_typed_call call = SARD_CALL_("Sub", 14);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_Sub
#define sard_Sub(...) SARD_TYPED_(sard_Sub_v14, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Trilu.html#trilu-14
 * Outputs: output (T) */
typedef struct {
    sard_optional_int upper; /* default 1 */
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *k; /* tensor(int64), optional */
} sard_Trilu_v14_args;
static inline sard_value *sard_Trilu_v14(sard_builder *b, const sard_Trilu_v14_args *args) {
    sard_typed_call call = SARD_CALL_("Trilu", 14);
    SARD_CALL_INPUTS_(args->input, args->k);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(upper, INT));
    return sard_op_typed(b, &call);
}
#undef sard_Trilu
#define sard_Trilu(...) SARD_TYPED_(sard_Trilu_v14, SARD_OPSET, __VA_ARGS__, )

#endif
