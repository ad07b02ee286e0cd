/* Written by tools/generate_operators.py from onnx 1.24.0. Do not edit.
 * ONNX opset 20. <sard/typed.h> explains the calls. */
#ifndef SARD_GENERATED_OPSET20_H
#define SARD_GENERATED_OPSET20_H

#include <sard/generated/opset19.h>

#undef SARD_OPSET
#define SARD_OPSET 20

/* https://onnx.ai/onnx/operators/onnx__AffineGrid.html#affinegrid-20
 * Outputs: grid (T1) */
typedef struct {
    sard_optional_int align_corners; /* default 0 */
    sard_call_site site;
    sard_value *theta; /* T1 */
    sard_value *size; /* tensor(int64) */
} sard_AffineGrid_v20_args;
static inline sard_value *sard_AffineGrid_v20(sard_builder *b,
        const sard_AffineGrid_v20_args *args) {
    sard_typed_call call = SARD_CALL_("AffineGrid", 20);
    SARD_CALL_INPUTS_(args->theta, args->size);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(align_corners, INT));
    return sard_op_typed(b, &call);
}
#undef sard_AffineGrid
#define sard_AffineGrid(...) SARD_TYPED_(sard_AffineGrid_v20, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ConstantOfShape.html#constantofshape-20
 * Outputs: output (T2) */
typedef struct {
    const sard_tensor *value; /* optional */
    sard_call_site site;
    sard_value *input; /* tensor(int64) */
} sard_ConstantOfShape_v20_args;
static inline sard_value *sard_ConstantOfShape_v20(sard_builder *b,
        const sard_ConstantOfShape_v20_args *args) {
    sard_typed_call call = SARD_CALL_("ConstantOfShape", 20);
    SARD_CALL_INPUTS_(args->input);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(value, TENSOR));
    return sard_op_typed(b, &call);
}
#undef sard_ConstantOfShape
#define sard_ConstantOfShape(...) SARD_TYPED_(sard_ConstantOfShape_v20, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__DFT.html#dft-20
 * Outputs: output (T1) */
typedef struct {
    sard_optional_int inverse; /* default 0 */
    sard_optional_int onesided; /* default 0 */
    sard_call_site site;
    sard_value *input; /* T1 */
    sard_value *dft_length; /* T2, optional */
    sard_value *axis; /* tensor(int64), optional */
} sard_DFT_v20_args;
static inline sard_value *sard_DFT_v20(sard_builder *b, const sard_DFT_v20_args *args) {
    sard_typed_call call = SARD_CALL_("DFT", 20);
    SARD_CALL_INPUTS_(args->input, args->dft_length, args->axis);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(inverse, INT), SARD_SCALAR_ARG_(onesided, INT));
    return sard_op_typed(b, &call);
}
#undef sard_DFT
#define sard_DFT(...) SARD_TYPED_(sard_DFT_v20, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__Gelu.html#gelu-20
 * Outputs: Y (T) */
typedef struct {
    const char *approximate; /* default "none" */
    sard_call_site site;
    sard_value *X; /* T */
} sard_Gelu_v20_args;
static inline sard_value *sard_Gelu_v20(sard_builder *b, const sard_Gelu_v20_args *args) {
    sard_typed_call call = SARD_CALL_("Gelu", 20);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(approximate, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_Gelu
#define sard_Gelu(...) SARD_TYPED_(sard_Gelu_v20, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__GridSample.html#gridsample-20
 * Outputs: Y (T1) */
typedef struct {
    sard_optional_int align_corners; /* default 0 */
    const char *mode; /* default "linear" */
    const char *padding_mode; /* default "zeros" */
    sard_call_site site;
    sard_value *X; /* T1 */
    sard_value *grid; /* T2 */
} sard_GridSample_v20_args;
static inline sard_value *sard_GridSample_v20(sard_builder *b,
        const sard_GridSample_v20_args *args) {
    sard_typed_call call = SARD_CALL_("GridSample", 20);
    SARD_CALL_INPUTS_(args->X, args->grid);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(align_corners, INT), SARD_POINTER_ARG_(mode, STRING),
            SARD_POINTER_ARG_(padding_mode, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_GridSample
#define sard_GridSample(...) SARD_TYPED_(sard_GridSample_v20, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ImageDecoder.html#imagedecoder-20
 * Outputs: image (tensor(uint8)) */
typedef struct {
    const char *pixel_format; /* default "RGB" */
    sard_call_site site;
    sard_value *encoded_stream; /* tensor(uint8) */
} sard_ImageDecoder_v20_args;
static inline sard_value *sard_ImageDecoder_v20(sard_builder *b,
        const sard_ImageDecoder_v20_args *args) {
    sard_typed_call call = SARD_CALL_("ImageDecoder", 20);
    SARD_CALL_INPUTS_(args->encoded_stream);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(pixel_format, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_ImageDecoder
#define sard_ImageDecoder(...) SARD_TYPED_(sard_ImageDecoder_v20, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__IsInf.html#isinf-20
 * Outputs: Y (tensor(bool)) */
typedef struct {
    sard_optional_int detect_negative; /* default 1 */
    sard_optional_int detect_positive; /* default 1 */
    sard_call_site site;
    sard_value *X; /* T1 */
} sard_IsInf_v20_args;
static inline sard_value *sard_IsInf_v20(sard_builder *b, const sard_IsInf_v20_args *args) {
    sard_typed_call call = SARD_CALL_("IsInf", 20);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(detect_negative, INT),
            SARD_SCALAR_ARG_(detect_positive, INT));
    return sard_op_typed(b, &call);
}
#undef sard_IsInf
#define sard_IsInf(...) SARD_TYPED_(sard_IsInf_v20, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__IsNaN.html#isnan-20
 * Outputs: Y (tensor(bool)) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* T1 */
} sard_IsNaN_v20_args;
static inline sard_value *sard_IsNaN_v20(sard_builder *b, const sard_IsNaN_v20_args *args) {
    sard_typed_call call = SARD_CALL_("IsNaN", 20);
    SARD_CALL_INPUTS_(args->X);
    return sard_op_typed(b, &call);
}
#undef sard_IsNaN
#define sard_IsNaN(...) SARD_TYPED_(sard_IsNaN_v20, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMax.html#reducemax-20
 * Outputs: reduced (T) */
typedef struct {
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int noop_with_empty_axes; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_ReduceMax_v20_args;
static inline sard_value *sard_ReduceMax_v20(sard_builder *b, const sard_ReduceMax_v20_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMax", 20);
    SARD_CALL_INPUTS_(args->data, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(noop_with_empty_axes, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceMax
#define sard_ReduceMax(...) SARD_TYPED_(sard_ReduceMax_v20, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__ReduceMin.html#reducemin-20
 * Outputs: reduced (T) */
typedef struct {
    sard_optional_int keepdims; /* default 1 */
    sard_optional_int noop_with_empty_axes; /* default 0 */
    sard_call_site site;
    sard_value *data; /* T */
    sard_value *axes; /* tensor(int64), optional */
} sard_ReduceMin_v20_args;
static inline sard_value *sard_ReduceMin_v20(sard_builder *b, const sard_ReduceMin_v20_args *args) {
    sard_typed_call call = SARD_CALL_("ReduceMin", 20);
    SARD_CALL_INPUTS_(args->data, args->axes);
    SARD_CALL_ATTRIBUTES_(SARD_SCALAR_ARG_(keepdims, INT),
            SARD_SCALAR_ARG_(noop_with_empty_axes, INT));
    return sard_op_typed(b, &call);
}
#undef sard_ReduceMin
#define sard_ReduceMin(...) SARD_TYPED_(sard_ReduceMin_v20, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__RegexFullMatch.html#regexfullmatch-20
 * Outputs: Y (tensor(bool)) */
typedef struct {
    const char *pattern; /* optional */
    sard_call_site site;
    sard_value *X; /* tensor(string) */
} sard_RegexFullMatch_v20_args;
static inline sard_value *sard_RegexFullMatch_v20(sard_builder *b,
        const sard_RegexFullMatch_v20_args *args) {
    sard_typed_call call = SARD_CALL_("RegexFullMatch", 20);
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(pattern, STRING));
    return sard_op_typed(b, &call);
}
#undef sard_RegexFullMatch
#define sard_RegexFullMatch(...) SARD_TYPED_(sard_RegexFullMatch_v20, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__StringConcat.html#stringconcat-20
 * Outputs: Z (tensor(string)) */
typedef struct {
    sard_call_site site;
    sard_value *X; /* tensor(string) */
    sard_value *Y; /* tensor(string) */
} sard_StringConcat_v20_args;
static inline sard_value *sard_StringConcat_v20(sard_builder *b,
        const sard_StringConcat_v20_args *args) {
    sard_typed_call call = SARD_CALL_("StringConcat", 20);
    SARD_CALL_INPUTS_(args->X, args->Y);
    return sard_op_typed(b, &call);
}
#undef sard_StringConcat
#define sard_StringConcat(...) SARD_TYPED_(sard_StringConcat_v20, SARD_OPSET, __VA_ARGS__, )

/* https://onnx.ai/onnx/operators/onnx__StringSplit.html#stringsplit-20
 * Outputs: Y (tensor(string)), Z (tensor(int64)) */
typedef struct {
    const char *delimiter; /* optional */
    sard_optional_int maxsplit; /* optional */
    sard_outputs outputs;
    sard_call_site site;
    sard_value *X; /* tensor(string) */
} sard_StringSplit_v20_args;
static inline sard_value *sard_StringSplit_v20(sard_builder *b,
        const sard_StringSplit_v20_args *args) {
    sard_typed_call call = SARD_CALL_("StringSplit", 20);
    call.outputs = args->outputs;
    SARD_CALL_INPUTS_(args->X);
    SARD_CALL_ATTRIBUTES_(SARD_POINTER_ARG_(delimiter, STRING), SARD_SCALAR_ARG_(maxsplit, INT));
    return sard_op_typed(b, &call);
}
#undef sard_StringSplit
#define sard_StringSplit(...) SARD_TYPED_(sard_StringSplit_v20, SARD_OPSET, __VA_ARGS__, )

#endif
