/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 8. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET8_H
#define SARD_GENERATED_OPSET8_H

#include <sard/generated/opset7.h>

#undef SARD_OPSET
#define SARD_OPSET 8

/* https://onnx.ai/onnx/operators/onnx__Expand.html#expand-8
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* T */
    sard_value *shape; /* tensor(int64) */
} sard_Expand_v8_args;
static inline sard_value *sard_Expand_v8(sard_builder *b, const sard_Expand_v8_args *args) {
    sard_typed_call call = SARD_CALL_("Expand", 8);
    SARD_CALL_INPUTS_(args->input, args->shape);
    return sard_op_typed(b, &call);
}
#undef sard_Expand
#define sard_Expand(...) SARD_TYPED_(sard_Expand_v8, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Max.html#max-8
 * Outputs: max (T) */
typedef struct {
    sard_call_site site;
    sard_values data_0; /* T, variadic */
} sard_Max_v8_args;
static inline sard_value *sard_Max_v8(sard_builder *b, const sard_Max_v8_args *args) {
    sard_typed_call call = SARD_CALL_("Max", 8);
    call.variadic = args->data_0;
    return sard_op_typed(b, &call);
}
#undef sard_Max
#define sard_Max(...) SARD_TYPED_(sard_Max_v8, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MaxPool.html#maxpool-8
 * Outputs: Y (T), Indices (tensor(int64), optional) */
typedef struct {
    sard_ints kernel_shape; /* required */
    const char *auto_pad; /* default "NOTSET" */
    sard_ints pads; /* optional */
    sard_optional_int storage_order; /* default 0 */
    sard_ints strides; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
} sard_MaxPool_v8_args;
static inline sard_value *sard_MaxPool_v8(sard_builder *b, const sard_MaxPool_v8_args *args) {
    sard_typed_call call = SARD_CALL_("MaxPool", 8);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_LIST_ARG_(kernel_shape, INTS), SARD_POINTER_ARG_(auto_pad, STRING),
            SARD_LIST_ARG_(pads, INTS), SARD_SCALAR_ARG_(storage_order, INT),
            SARD_LIST_ARG_(strides, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_MaxPool
#define sard_MaxPool(...) SARD_TYPED_(sard_MaxPool_v8, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Mean.html#mean-8
 * Outputs: mean (T) */
typedef struct {
    sard_call_site site;
    sard_values data_0; /* T, variadic */
} sard_Mean_v8_args;
static inline sard_value *sard_Mean_v8(sard_builder *b, const sard_Mean_v8_args *args) {
    sard_typed_call call = SARD_CALL_("Mean", 8);
    call.variadic = args->data_0;
    return sard_op_typed(b, &call);
}
#undef sard_Mean
#define sard_Mean(...) SARD_TYPED_(sard_Mean_v8, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Min.html#min-8
 * Outputs: min (T) */
typedef struct {
    sard_call_site site;
    sard_values data_0; /* T, variadic */
} sard_Min_v8_args;
static inline sard_value *sard_Min_v8(sard_builder *b, const sard_Min_v8_args *args) {
    sard_typed_call call = SARD_CALL_("Min", 8);
    call.variadic = args->data_0;
    return sard_op_typed(b, &call);
}
#undef sard_Min
#define sard_Min(...) SARD_TYPED_(sard_Min_v8, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Scan.html#scan-8
 * Outputs: final_state_and_scan_outputs (V, variadic) */
typedef struct {
    sard_builder *body; /* required */
    sard_optional_int num_scan_inputs; /* required */
    sard_ints directions; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *sequence_lens; /* tensor(int64), optional */
    sard_values initial_state_and_scan_inputs; /* V, variadic */
} sard_Scan_v8_args;
static inline sard_value *sard_Scan_v8(sard_builder *b, const sard_Scan_v8_args *args) {
    sard_typed_call call = SARD_CALL_("Scan", 8);
    call.outputs = args->outputs;
    call.variadic = args->initial_state_and_scan_inputs;
    SARD_CALL_INPUTS_(args->sequence_lens);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(body, GRAPH), SARD_SCALAR_ARG_(num_scan_inputs, INT),
            SARD_LIST_ARG_(directions, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_Scan
#define sard_Scan(...) SARD_TYPED_(sard_Scan_v8, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Sum.html#sum-8
 * Outputs: sum (T) */
typedef struct {
    sard_call_site site;
    sard_values data_0; /* T, variadic */
} sard_Sum_v8_args;
static inline sard_value *sard_Sum_v8(sard_builder *b, const sard_Sum_v8_args *args) {
    sard_typed_call call = SARD_CALL_("Sum", 8);
    call.variadic = args->data_0;
    return sard_op_typed(b, &call);
}
#undef sard_Sum
#define sard_Sum(...) SARD_TYPED_(sard_Sum_v8, SARD_OPSET, __VA_ARGS__, )

#endif
