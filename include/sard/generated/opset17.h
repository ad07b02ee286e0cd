/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 17. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET17_H
#define SARD_GENERATED_OPSET17_H

#include <sard/generated/opset16.h>

#undef SARD_OPSET
#define SARD_OPSET 17

/* https://onnx.ai/onnx/operators/onnx__BlackmanWindow.html#blackmanwindow-17
 * Outputs: output (T2) */
typedef struct {
    sard_dtype output_datatype; /* default float32 */
    sard_optional_int periodic; /* default 1 */
    sard_call_site site;
    sard_value *size; /* T1 */
} sard_BlackmanWindow_v17_args;
static inline sard_value *sard_BlackmanWindow_v17(sard_builder *b,
        const sard_BlackmanWindow_v17_args *args) {
    sard_typed_call call = SARD_CALL_("BlackmanWindow", 17);
    int64_t output_datatype = args->output_datatype;
    SARD_CALL_INPUTS_(args->size);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(output_datatype), SARD_SCALAR_ARG_(periodic, INT));
    return sard_op_typed(b, &call);
}
#undef sard_BlackmanWindow
#define sard_BlackmanWindow(...) SARD_TYPED_(sard_BlackmanWindow_v17, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__DFT.html#dft-17
 * Outputs: output (T1) */
typedef struct {
    sard_optional_int axis; /* default 1 */
    sard_optional_int inverse; /* default 0 */
    sard_optional_int onesided; /* default 0 */
    sard_call_site site;
    sard_value *input; /* T1 */
    sard_value *dft_length; /* T2, optional */
} sard_DFT_v17_args;
static inline sard_value *sard_DFT_v17(sard_builder *b, const sard_DFT_v17_args *args) {
    sard_typed_call call = SARD_CALL_("DFT", 17);
    SARD_CALL_INPUTS_(args->input, args->dft_length);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(inverse, INT),
            SARD_SCALAR_ARG_(onesided, INT));
    return sard_op_typed(b, &call);
}
#undef sard_DFT
#define sard_DFT(...) SARD_TYPED_(sard_DFT_v17, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__HammingWindow.html#hammingwindow-17
 * Outputs: output (T2) */
typedef struct {
    sard_dtype output_datatype; /* default float32 */
    sard_optional_int periodic; /* default 1 */
    sard_call_site site;
    sard_value *size; /* T1 */
} sard_HammingWindow_v17_args;
static inline sard_value *sard_HammingWindow_v17(sard_builder *b,
        const sard_HammingWindow_v17_args *args) {
    sard_typed_call call = SARD_CALL_("HammingWindow", 17);
    int64_t output_datatype = args->output_datatype;
    SARD_CALL_INPUTS_(args->size);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(output_datatype), SARD_SCALAR_ARG_(periodic, INT));
    return sard_op_typed(b, &call);
}
#undef sard_HammingWindow
#define sard_HammingWindow(...) SARD_TYPED_(sard_HammingWindow_v17, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__HannWindow.html#hannwindow-17
 * Outputs: output (T2) */
typedef struct {
    sard_dtype output_datatype; /* default float32 */
    sard_optional_int periodic; /* default 1 */
    sard_call_site site;
    sard_value *size; /* T1 */
} sard_HannWindow_v17_args;
static inline sard_value *sard_HannWindow_v17(sard_builder *b,
        const sard_HannWindow_v17_args *args) {
    sard_typed_call call = SARD_CALL_("HannWindow", 17);
    int64_t output_datatype = args->output_datatype;
    SARD_CALL_INPUTS_(args->size);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(output_datatype), SARD_SCALAR_ARG_(periodic, INT));
    return sard_op_typed(b, &call);
}
#undef sard_HannWindow
#define sard_HannWindow(...) SARD_TYPED_(sard_HannWindow_v17, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__LayerNormalization.html#layernormalization-17
 * Outputs: Y (T), Mean (U, optional), InvStdDev (U, optional) */
typedef struct {
    sard_optional_int axis; /* default -1 */
    sard_optional_float epsilon; /* default 1e-05 */
    sard_dtype stash_type; /* default float32 */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* T */
    sard_value *Scale; /* T */
    sard_value *B; /* T, optional */
} sard_LayerNormalization_v17_args;
static inline sard_value *sard_LayerNormalization_v17(sard_builder *b,
        const sard_LayerNormalization_v17_args *args) {
    sard_typed_call call = SARD_CALL_("LayerNormalization", 17);
    call.outputs = args->outputs;
    int64_t stash_type = args->stash_type;
    SARD_CALL_INPUTS_(args->X, args->Scale, args->B);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(axis, INT), SARD_SCALAR_ARG_(epsilon, FLOAT),
            SARD_DTYPE_ARG_(stash_type));
    return sard_op_typed(b, &call);
}
#undef sard_LayerNormalization
#define sard_LayerNormalization(...) SARD_TYPED_(sard_LayerNormalization_v17, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__MelWeightMatrix.html#melweightmatrix-17
 * Outputs: output (T3) */
typedef struct {
    sard_dtype output_datatype; /* default float32 */
    sard_call_site site;
    sard_value *num_mel_bins; /* T1 */
    sard_value *dft_length; /* T1 */
    sard_value *sample_rate; /* T1 */
    sard_value *lower_edge_hertz; /* T2 */
    sard_value *upper_edge_hertz; /* T2 */
} sard_MelWeightMatrix_v17_args;
static inline sard_value *sard_MelWeightMatrix_v17(sard_builder *b,
        const sard_MelWeightMatrix_v17_args *args) {
    sard_typed_call call = SARD_CALL_("MelWeightMatrix", 17);
    int64_t output_datatype = args->output_datatype;
    SARD_CALL_INPUTS_(args->num_mel_bins, args->dft_length, args->sample_rate,
            args->lower_edge_hertz, args->upper_edge_hertz);
    SARD_CALL_ATTRIBUTES_(SARD_DTYPE_ARG_(output_datatype));
    return sard_op_typed(b, &call);
}
#undef sard_MelWeightMatrix
#define sard_MelWeightMatrix(...) SARD_TYPED_(sard_MelWeightMatrix_v17, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__STFT.html#stft-17
 * Outputs: output (T1) */
typedef struct {
    sard_optional_int onesided; /* default 1 */
    sard_call_site site;
    sard_value *signal; /* T1 */
    sard_value *frame_step; /* T2 */
    sard_value *window; /* T1, optional */
    sard_value *frame_length; /* T2, optional */
} sard_STFT_v17_args;
static inline sard_value *sard_STFT_v17(sard_builder *b, const sard_STFT_v17_args *args) {
    sard_typed_call call = SARD_CALL_("STFT", 17);
    SARD_CALL_INPUTS_(args->signal, args->frame_step, args->window, args->frame_length);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(onesided, INT));
    return sard_op_typed(b, &call);
}
#undef sard_STFT
#define sard_STFT(...) SARD_TYPED_(sard_STFT_v17, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__SequenceMap.html#sequencemap-17
 * Outputs: out_sequence (S, variadic) */
typedef struct {
    sard_builder *body; /* required */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *input_sequence; /* S */
    sard_values additional_inputs; /* V, variadic */
} sard_SequenceMap_v17_args;
static inline sard_value *sard_SequenceMap_v17(sard_builder *b,
        const sard_SequenceMap_v17_args *args) {
    sard_typed_call call = SARD_CALL_("SequenceMap", 17);
    call.outputs = args->outputs;
    call.variadic = args->additional_inputs;
    SARD_CALL_INPUTS_(args->input_sequence);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(body, GRAPH));
    return sard_op_typed(b, &call);
}
#undef sard_SequenceMap
#define sard_SequenceMap(...) SARD_TYPED_(sard_SequenceMap_v17, SARD_OPSET, __VA_ARGS__, )

#endif
