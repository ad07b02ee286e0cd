/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 16. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET16_H
#define SARD_GENERATED_OPSET16_H

#include <sard/generated/opset15.h>

#undef SARD_OPSET
#define SARD_OPSET 16

/* https://onnx.ai/onnx/operators/onnx__GreaterOrEqual.html#greaterorequal-16
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_GreaterOrEqual_v16_args;
static inline sard_value *sard_GreaterOrEqual_v16(sard_builder *b,
        const sard_GreaterOrEqual_v16_args *args) {
    sard_typed_call call = SARD_CALL_("GreaterOrEqual", 16);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_GreaterOrEqual
#define sard_GreaterOrEqual(...) SARD_TYPED_(sard_GreaterOrEqual_v16, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GridSample.html#gridsample-16
 * Outputs: Y (T1) */
typedef struct {
    sard_optional_int align_corners; /* default 0 */
    const char *mode; /* default "bilinear" */
    const char *padding_mode; /* default "zeros" */
    sard_call_site site;
    sard_value *X; /* T1 */
    sard_value *grid; /* T2 */
} sard_GridSample_v16_args;
static inline sard_value *sard_GridSample_v16(sard_builder *b,
        const sard_GridSample_v16_args *args) {
    sard_typed_call call = SARD_CALL_("GridSample", 16);
    SARD_CALL_INPUTS_(args->X, args->grid);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(align_corners, INT), SARD_POINTER_ARG_(mode, STRING),
            SARD_POINTER_ARG_(padding_mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_GridSample
#define sard_GridSample(...) SARD_TYPED_(sard_GridSample_v16, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Identity.html#identity-16
 * Outputs: output (V) */
typedef struct {
    sard_call_site site;
    sard_value *input; /* V */
} sard_Identity_v16_args;
static inline sard_value *sard_Identity_v16(sard_builder *b, const sard_Identity_v16_args *args) {
    sard_typed_call call = SARD_CALL_("Identity", 16);
    SARD_CALL_INPUTS_(args->input);
    return sard_op_typed(b, &call);
}
#undef sard_Identity
#define sard_Identity(...) SARD_TYPED_(sard_Identity_v16, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__If.html#if-16
 * Outputs: outputs (V, variadic) */
typedef struct {
    sard_builder *else_branch; /* required */
    sard_builder *then_branch; /* required */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *cond; /* tensor(bool) */
} sard_If_v16_args;
static inline sard_value *sard_If_v16(sard_builder *b, const sard_If_v16_args *args) {
    sard_typed_call call = SARD_CALL_("If", 16);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->cond);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(else_branch, GRAPH),
            SARD_POINTER_ARG_(then_branch, GRAPH));
    return sard_op_typed(b, &call);
}
#undef sard_If
#define sard_If(...) SARD_TYPED_(sard_If_v16, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LeakyRelu.html#leakyrelu-16
 * Outputs: Y (T) */
typedef struct {
    sard_optional_float alpha; /* default 0.01 */
    sard_call_site site;
    sard_value *X; /* T */
} sard_LeakyRelu_v16_args;
static inline sard_value *sard_LeakyRelu_v16(sard_builder *b, const sard_LeakyRelu_v16_args *args) {
    sard_typed_call call = SARD_CALL_("LeakyRelu", 16);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(alpha, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_LeakyRelu
#define sard_LeakyRelu(...) SARD_TYPED_(sard_LeakyRelu_v16, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LessOrEqual.html#lessorequal-16
 * Outputs: C (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *A; /* T */
    sard_value *B; /* T */
} sard_LessOrEqual_v16_args;
static inline sard_value *sard_LessOrEqual_v16(sard_builder *b,
        const sard_LessOrEqual_v16_args *args) {
    sard_typed_call call = SARD_CALL_("LessOrEqual", 16);
    SARD_CALL_INPUTS_(args->A, args->B);
    return sard_op_typed(b, &call);
}
#undef sard_LessOrEqual
#define sard_LessOrEqual(...) SARD_TYPED_(sard_LessOrEqual_v16, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Loop.html#loop-16
 * Outputs: v_final_and_scan_outputs (V, variadic) */
typedef struct {
    sard_builder *body; /* required */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *M; /* tensor(int64), optional */
    sard_value *cond; /* tensor(bool), optional */
    sard_values v_initial; /* V, variadic */
} sard_Loop_v16_args;
static inline sard_value *sard_Loop_v16(sard_builder *b, const sard_Loop_v16_args *args) {
    sard_typed_call call = SARD_CALL_("Loop", 16);
    call.outputs = args->outputs;
    call.variadic = args->v_initial;
    SARD_CALL_INPUTS_(args->M, args->cond);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(body, GRAPH));
    return sard_op_typed(b, &call);
}
#undef sard_Loop
#define sard_Loop(...) SARD_TYPED_(sard_Loop_v16, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__PRelu.html#prelu-16
 * Outputs: Y (T) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *slope; /* T */
} sard_PRelu_v16_args;
static inline sard_value *sard_PRelu_v16(sard_builder *b, const sard_PRelu_v16_args *args) {
    sard_typed_call call = SARD_CALL_("PRelu", 16);
    SARD_CALL_INPUTS_(args->X, args->slope);
    return sard_op_typed(b, &call);
}
#undef sard_PRelu
#define sard_PRelu(...) SARD_TYPED_(sard_PRelu_v16, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RoiAlign.html#roialign-16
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
} sard_RoiAlign_v16_args;
static inline sard_value *sard_RoiAlign_v16(sard_builder *b, const sard_RoiAlign_v16_args *args) {
    sard_typed_call call = SARD_CALL_("RoiAlign", 16);
    SARD_CALL_INPUTS_(args->X, args->rois, args->batch_indices);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(coordinate_transformation_mode, STRING),
            SARD_POINTER_ARG_(mode, STRING), SARD_SCALAR_ARG_(output_height, INT),
            SARD_SCALAR_ARG_(output_width, INT), SARD_SCALAR_ARG_(sampling_ratio, INT),
            SARD_SCALAR_ARG_(spatial_scale, FLOAT));
    return sard_op_typed(b, &call);
}
#undef sard_RoiAlign
#define sard_RoiAlign(...) SARD_TYPED_(sard_RoiAlign_v16, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Scan.html#scan-16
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
} sard_Scan_v16_args;
static inline sard_value *sard_Scan_v16(sard_builder *b, const sard_Scan_v16_args *args) {
    sard_typed_call call = SARD_CALL_("Scan", 16);
    call.outputs = args->outputs;
    call.variadic = args->initial_state_and_scan_inputs;
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(body, GRAPH), SARD_SCALAR_ARG_(num_scan_inputs, INT),
            SARD_LIST_ARG_(scan_input_axes, INTS), SARD_LIST_ARG_(scan_input_directions, INTS),
            SARD_LIST_ARG_(scan_output_axes, INTS), SARD_LIST_ARG_(scan_output_directions, INTS));
    return sard_op_typed(b, &call);
}
#undef sard_Scan
#define sard_Scan(...) SARD_TYPED_(sard_Scan_v16, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ScatterElements.html#scatterelements-16
 * Outputs: output (T) */
typedef struct {
    sard_optional_int axis; /* default 0 */
    const char *reduction; /* default "none" */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* Tind */
    sard_value *updates; /* T */
} sard_ScatterElements_v16_args;
static inline sard_value *sard_ScatterElements_v16(sard_builder *b,
        const sard_ScatterElements_v16_args *args) {
    sard_typed_call call = SARD_CALL_("ScatterElements", 16);
    SARD_CALL_INPUTS_(args->data, args->indices, args->updates);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_POINTER_ARG_(reduction, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_ScatterElements
#define sard_ScatterElements(...) SARD_TYPED_(sard_ScatterElements_v16, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ScatterND.html#scatternd-16
 * Outputs: output (T) */
typedef struct {
    const char *reduction; /* default "none" */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *indices; /* tensor(int64) */
    sard_value *updates; /* T */
} sard_ScatterND_v16_args;
static inline sard_value *sard_ScatterND_v16(sard_builder *b, const sard_ScatterND_v16_args *args) {
    sard_typed_call call = SARD_CALL_("ScatterND", 16);
    SARD_CALL_INPUTS_(args->data, args->indices, args->updates);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(reduction, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_ScatterND
#define sard_ScatterND(...) SARD_TYPED_(sard_ScatterND_v16, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Where.html#where-16
 * Outputs: output (T) */
typedef struct {
    sard_call_site site;
    sard_value *condition; /* tensor(bool) */
    sard_value *X; /* T */
    sard_value *Y; /* T */
} sard_Where_v16_args;
static inline sard_value *sard_Where_v16(sard_builder *b, const sard_Where_v16_args *args) {
    sard_typed_call call = SARD_CALL_("Where", 16);
    SARD_CALL_INPUTS_(args->condition, args->X, args->Y);
    return sard_op_typed(b, &call);
}
#undef sard_Where
#define sard_Where(...) SARD_TYPED_(sard_Where_v16, SARD_OPSET, __VA_ARGS__, )

#endif
